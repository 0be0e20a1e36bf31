"""Fetch an uploaded file. The token goes only to Slack's own hosts and to the configured API."""

import re
from email.message import EmailMessage
from typing import Any

import httpx

from bot.desk import downloads
from bot.desk.front import Attachment, Gone
from bot.slack.api import Api, SlackError
from schemas.document import File, Rejected

_SLACK_DOMAINS = (".slack.com", ".slack-gov.com")
_FIELDS = (
    "id",
    "name",
    "mode",
    "size",
    "mimetype",
    "file_access",
    "is_external",
    "url_private_download",
    "url_private",
    "forwarded",
)
_SIGN_IN = (
    "The download failed: Slack sent its sign-in page in place of the file. "
    "Ask an admin to check my files:read permission with firstread doctor, then upload it again."
)
_NO_ACCESS = "Slack won't let me download it. Upload the file itself again."
_CANVAS = "That is a Slack canvas, which I can't read. Upload the NDA as a Word file or a PDF."
_CLOUD_LINK = re.compile(
    r"https://((?:[\w-]{1,63}\.){0,3}"
    r"(?:(?:docs|drive)\.google\.com|(?:box|dropbox|sharepoint)\.com|docusign\.(?:com|net)|1drv\.ms))/"
)
# Slack may turn a link into an external file after the event. With one key for both, the sender is told once.
_LINK_KEY = "link"


def attachment(file: dict[str, Any]) -> Attachment:
    handle = {field: str(file[field]) for field in _FIELDS if file.get(field)}
    return Attachment(_LINK_KEY if _is_external(handle) else file["id"], handle.get("name", "file"), handle)


def cloud_links(text: str) -> list[Attachment]:
    """A link to a cloud drive, as an attachment. It is never followed, but its sender must hear what to do."""
    found = _CLOUD_LINK.search(text)
    return [attachment({"name": f"a link to {found[1]}", "mode": "external"})] if found else []


class Downloader:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._api_url = httpx.URL(api.client.base_url)
        self._http = httpx.Client(timeout=30)

    def download(self, handle: dict[str, str]) -> File:
        try:
            return self._download(handle)
        except (Gone, Rejected) as error:
            # A forwarded file may be kept in a conversation that we are not in, and then looks deleted.
            if "forwarded" in handle and (isinstance(error, Gone) or str(error) == _SIGN_IN):
                raise Rejected(_NO_ACCESS) from error
            raise

    def _download(self, handle: dict[str, str]) -> File:
        if not _settled(handle):
            file = self._look_up(handle["id"])
            if file.get("mode") == "email":
                return self._as_email(file)
            handle = attachment(file).handle
        if handle.get("mode") == "tombstone":
            raise Gone
        if _is_external(handle):
            raise Rejected(downloads.KEPT_ELSEWHERE)
        if handle.get("mimetype") == "application/vnd.slack-docs":
            raise Rejected(_CANVAS)
        return File(handle.get("name", "file"), self._fetch(handle))

    def _fetch(self, file: dict[str, Any]) -> bytes:
        url = file.get("url_private_download") or file.get("url_private") or file.get("url")
        if not url or not self._is_slack(httpx.URL(url)):
            raise Rejected(_NO_ACCESS)
        size = int(file.get("size") or 0)
        downloads.require_small_enough(size)
        data = self._get(httpx.URL(url))
        if downloads.WEB_PAGE.match(data) and (len(data) != size if size else "html" not in file.get("mimetype", "")):
            # A revoked token gets that page too. This call then raises, and the download is tried again later.
            self._api.call("auth_test")
            raise Rejected(_SIGN_IN)
        return data

    def _as_email(self, file: dict[str, Any]) -> File:
        """Slack keeps an email's body and attachments apart. Put together, they are read as any other email is."""
        email, parts = EmailMessage(), file.get("attachments") or []
        downloads.require_small_enough(sum(part.get("size") or 0 for part in parts))
        email["From"], email["To"], email["Subject"] = "email@slack.invalid", "intake@slack.invalid", "An email"
        # Slack's plain text may be cut short, so it stands in only beside attachments.
        if parts:
            email.set_content(file.get("plain_text") or "")
        else:
            email.set_content(self._fetch(file), "text", "html", params={"charset": "utf-8"})
        for part in parts:
            kind = re.fullmatch(r"(image)/([\w.+-]+)", part.get("mimetype") or "")
            main, sub = kind.groups() if kind else ("application", "octet-stream")
            name = " ".join((part.get("filename") or "file").split())
            # With a content id, a picture that is only a logo is passed over.
            email.add_attachment(self._fetch(part), main, sub, filename=name, cid="<picture>" if kind else None)
        return File(f"{file.get('name') or 'email'}.eml", email.as_bytes())

    def _look_up(self, file_id: str) -> dict[str, Any]:
        try:
            return {"id": file_id, **self._api.call("files_info", file=file_id)["file"]}
        except SlackError as error:
            if error.platform_code in ("file_deleted", "file_not_found"):
                raise Gone from error
            if error.platform_code in ("access_denied", "not_visible"):
                raise Rejected(_NO_ACCESS) from error
            raise

    def _get(self, url: httpx.URL) -> bytes:
        """Redirects are followed by hand, to decide at each step who gets the token."""
        for _ in range(downloads.MOST_REDIRECTS):
            if not self._is_slack(url) and url.scheme != "https":
                break
            headers = {"Authorization": f"Bearer {self._api.client.token}"} if self._is_slack(url) else {}
            with self._http.stream("GET", url, headers=headers) as response:
                if not response.has_redirect_location:
                    return downloads.body(response, "Slack")
                url = url.join(response.headers["location"])
        raise Rejected("The download failed: it was redirected away from Slack. Upload the file itself again.")

    def _is_slack(self, url: httpx.URL) -> bool:
        ours = self._api_url
        configured = (url.scheme, url.host, url.port) == (ours.scheme, ours.host, ours.port)
        return configured or (url.scheme == "https" and f".{url.host}".endswith(_SLACK_DOMAINS))


def _is_external(handle: dict[str, str]) -> bool:
    return handle.get("mode") == "external" or "is_external" in handle


def _settled(handle: dict[str, str]) -> bool:
    """Whether the event describes the file fully. For Slack Connect or an email it may not, and we look it up."""
    has_url = "url_private_download" in handle or "url_private" in handle
    no_file = handle.get("mode") in ("tombstone", "external", "hidden_by_limit")
    return no_file or (has_url and handle.get("file_access") != "check_file_info" and handle.get("mode") != "email")
