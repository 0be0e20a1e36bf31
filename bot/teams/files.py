"""Fetch and deliver files: in a channel's SharePoint folder through Graph, and in a personal chat by one-off links."""

import re
from pathlib import PurePosixPath
from urllib.parse import quote, unquote

import httpx

from bot.desk import downloads
from bot.desk.front import FileRefused, Gone
from bot.teams.api import Api, Json, PermanentTeamsError, TeamsError, is_within
from bot.teams.channels import Channel
from schemas.document import File, Rejected

_NO_FILE = "Teams did not pass me the file itself. Attach it with the paperclip, by Upload from this device."
_SIGN_IN = "The download failed: SharePoint sent a web page in place of the file. Upload it again."

# A bad name or type, no permission, no folder, too large, and no room.
_REFUSALS = (400, 403, 404, 413, 507)


def files_in(message: Json) -> list[Json]:
    """The files of a channel message, as Graph gives it."""
    return [each for each in message.get("attachments") or [] if each.get("contentType") == "reference"]


def saved_name(name: str) -> str:
    """The name without the characters that SharePoint and OneDrive refuse."""
    return re.sub(r'["*:<>?/\\|]|^~\$', "_", name).strip(" .") or "file"


class Files:
    def __init__(self, api: Api, channels: dict[str, Channel]) -> None:
        self._api, self._channels = api, channels

    def download(self, handle: dict[str, str]) -> File:
        if "channel" not in handle:
            return self._fetch(handle["name"], handle["url"])
        channel = self._channels[handle["channel"]]
        name, url = (handle["name"], handle["url"]) if "url" in handle else _look_up(channel, handle)
        try:
            item = self._api.graph(_in_folder(channel, _path_in(channel, name, url)))
        except PermanentTeamsError as error:
            downloads.explain_failure(error.status, "SharePoint")
            raise
        downloads.require_small_enough(item.get("size", 0))
        return self._fetch(name, item.get("@microsoft.graph.downloadUrl", ""))

    def _fetch(self, name: str, link: str) -> File:
        """Download from a link that carries its own authorisation, so no token is sent."""
        url = httpx.URL(link)
        for _ in range(downloads.MOST_REDIRECTS):
            if not self._is_sharepoint(url):
                break
            with self._api.http.stream("GET", url) as response:
                if response.has_redirect_location:
                    url = url.join(response.headers["location"])
                    continue
                data = downloads.body(response, "SharePoint")
            # SharePoint marks a file as a download, even one that is a web page.
            if downloads.WEB_PAGE.match(data) and "attachment" not in response.headers.get("content-disposition", ""):
                raise Rejected(_SIGN_IN)
            return File(name, data)
        raise Rejected(_NO_FILE)

    def save_in(self, channel: Channel, file: File, token: str) -> str:
        """Save a file in the channel, and return its link. Each post has a folder, so a retry harms no other."""
        path = _in_folder(channel, f"firstread/{token}/{saved_name(file.name)}")
        try:
            return str(self._api.graph(f"{path}:/content", "PUT", file.data)["webUrl"])
        except TeamsError as error:
            if error.status in _REFUSALS:
                raise FileRefused(error.platform_code) from error
            raise

    def remove_from(self, channel: Channel, token: str) -> None:
        try:
            self._api.graph(_in_folder(channel, f"firstread/{token}"), "DELETE")
        except PermanentTeamsError as error:
            if error.status != 404:
                raise

    def save_for_person(self, upload_url: str, file: File) -> None:
        """Save a file in a person's OneDrive, by the link that Teams gives when they accept it."""
        if not self._is_sharepoint(httpx.URL(upload_url)):
            raise TeamsError("not_a_onedrive_link")
        whole = {"Content-Range": f"bytes 0-{len(file.data) - 1}/{len(file.data)}"}
        self._api.http.put(upload_url, content=file.data, headers=whole).raise_for_status()

    def _is_sharepoint(self, url: httpx.URL) -> bool:
        return is_within(url, (".sharepoint.com",)) or self._api.is_configured_host(url)


def _look_up(channel: Channel, handle: dict[str, str]) -> tuple[str, str]:
    """Get the name and address of a file that Graph could not describe when its message came."""
    try:
        message = channel.message(handle["thread"], handle["message"])
    except PermanentTeamsError as error:
        # Graph keeps a deleted message, so one that it can't find may be too new, and the job tries again.
        if error.status == 403:
            downloads.explain_failure(error.status, "Teams")
        raise
    for file in files_in(message):
        if file["id"].lower() == handle["id"]:
            return file.get("name") or "file", file.get("contentUrl") or ""
    raise Gone


def _path_in(channel: Channel, name: str, url: str) -> str:
    """A message can point to any file, and we can open some that its sender can't. Only the channel's own are read."""
    folder, address = unquote(channel.folder["webUrl"]).rstrip("/") + "/", unquote(url)
    path = PurePosixPath(address[len(folder) :])
    strays = path.is_absolute() or ".." in path.parts or "\\" in address
    if strays or not (path.name and address.lower().startswith(folder.lower())):
        raise Rejected(downloads.KEPT_ELSEWHERE)
    # Graph leaves these addresses unencoded, so a % in a name may be just that.
    return str(path.with_name(name) if url.endswith(f"/{name}") and name == saved_name(name) else path)


def _in_folder(channel: Channel, path: str) -> str:
    return f"drives/{channel.folder['parentReference']['driveId']}/items/{channel.folder['id']}:/{quote(path)}"
