"""Slack's Web API and file host, on loopback. It refuses what Slack would refuse."""

import itertools
import json
import threading
import time
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import yaml

from testkit.slack.limits import Refused, check_message, check_view, require

BOT_TOKEN, APP_TOKEN, SIGNING_SECRET = "xoxb-test", "xapp-test", "test-signing-secret"
BOT, TEAM, INTAKE, LEGAL = "UBOT", "T1", "CINTAKE", "CLEGAL"
MANIFEST = yaml.safe_load((Path(__file__).parents[2] / "manifest.yml").read_text(encoding="utf-8"))
SIGN_IN_PAGE = b"<!DOCTYPE html><html><body>Sign in to Slack</body></html>"
# Each method's scope. {kind} is that of the conversation.
SCOPES = {
    "chat.delete": "chat:write",
    "chat.postEphemeral": "chat:write",
    "chat.postMessage": "chat:write",
    "chat.update": "chat:write",
    "conversations.history": "{kind}:history",
    "conversations.info": "{kind}:read",
    "conversations.list": "groups:read",
    "conversations.members": "{kind}:read",
    "conversations.open": "im:write",
    "conversations.replies": "{kind}:history",
    "files.completeUploadExternal": "files:write",
    "files.delete": "files:write",
    "files.getUploadURLExternal": "files:write",
    "files.info": "files:read",
    "reactions.add": "reactions:write",
    "usergroups.users.list": "usergroups:read",
    "users.info": "users:read",
}


class Retry(NamedTuple):
    seconds: int


class SlackStandIn:
    def __init__(self):
        self.scopes = set(MANIFEST["oauth_config"]["scopes"]["bot"])
        self.channels = {
            INTAKE: {"id": INTAKE, "name": "nda-intake", "is_private": False, "is_member": True},
            LEGAL: {"id": LEGAL, "name": "legal", "is_private": True, "is_member": True},
        }
        self.members, self.groups, self.guests = defaultdict(list), {}, set()
        self.deactivated, self.revoked = set(), False
        # An ending of a file's name → the error for an upload that has it, as a workspace's settings give.
        self.refused_files = {}
        self.messages, self.ephemerals, self.reactions = [], [], []
        self.files, self.contents, self.redirects = {}, {}, {}
        self.views, self.homes, self.triggers, self.posted_at = {}, {}, {}, {}
        # Every request as (path, Authorization), and every refusal as (method, error).
        self.requests, self.refusals = [], []
        # Method → what happens to its next calls: a status code, an error code, or "drop" after accepting it.
        self.faults = defaultdict(list)
        # Picks a fault when `faults` has none. It may also give Retry(seconds), or "hang" to never answer.
        self.weather = lambda _method, _arguments: None
        self.socket_url = None
        self._ids, self._lock = itertools.count(1), threading.RLock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), type("Handler", (Handler,), {"slack": self}), False)
        self._server.request_queue_size = 512
        self._server.server_bind()
        self._server.server_activate()
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def new_id(self, prefix):
        return f"{prefix}{next(self._ids):06d}"

    def add_file(self, name, data, **fields):
        file_id = self.new_id("F")
        self.contents[file_id] = data
        url = f"{self.url}/files/{file_id}"
        self.files[file_id] = {"id": file_id, "name": name, "size": len(data), "url_private_download": url} | fields
        return self.files[file_id]

    def add_message(self, channel, user, **fields):
        with self._lock:
            message = {"channel": channel, "user": user, "ts": self.new_id(f"{int(time.time())}.")}
            self.posted_at[message["ts"]] = time.monotonic()
            self.messages.append(message | {name: value for name, value in fields.items() if value})
            return self.messages[-1]

    def as_given(self, message):
        """Once a message has replies, it has its own `ts` as its `thread_ts`."""
        with self._lock:
            replies = [each for each in self.messages if each.get("thread_ts") == message["ts"]]
        return message | _thread_facts(message["ts"], replies)

    def delete(self, channel, ts):
        """Gives the event. A message with replies leaves a tombstone, and they stay under it."""
        with self._lock:
            message = self._find(channel, ts, "message_not_found")
            before, at = self.as_given(message), self.messages.index(message)
            event = {"type": "message", "hidden": True, "channel": channel, "ts": self.new_id(f"{int(time.time())}.")}
            if "latest_reply" not in before:
                del self.messages[at]
                return event | {"subtype": "message_deleted", "deleted_ts": ts, "previous_message": before}
            self.messages[at] = {"channel": channel, "ts": ts, "subtype": "tombstone", "user": "USLACKBOT"}
            after = self.as_given(self.messages[at])
            return event | {"subtype": "message_changed", "message": after, "previous_message": before}

    def delete_file(self, file_id):
        """Gives the event for the message that held it."""
        with self._lock:
            require(self.files.pop(file_id, None), "file_deleted")
            message = next(m for m in self.messages if file_id in [each["id"] for each in m.get("files", [])])
            before, tombstone = dict(message), {"id": file_id, "mode": "tombstone"}
            message["files"] = [tombstone if each["id"] == file_id else each for each in message["files"]]
            event = {"type": "message", "subtype": "message_changed", "hidden": True, "channel": message["channel"]}
            return event | {"ts": self.new_id("1."), "message": dict(message), "previous_message": before}

    def new_trigger(self):
        trigger = self.new_id("trigger-")
        self.triggers[trigger] = time.monotonic()
        return trigger

    def call(self, method, token, arguments):
        with self._lock:
            try:
                require(token == (APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN), "invalid_auth")
                require(not self.revoked, "token_revoked")
                require(hasattr(self, method.replace(".", "_")), "unknown_method")
                channel = arguments.get("channel") or arguments.get("channel_id")
                require(channel is None or self._is_visible(self.channels.get(channel)), "channel_not_found")
                scope = SCOPES.get(method, "").format(kind=self._kind(channel))
                require(not scope or scope in self.scopes, "missing_scope")
                return {"ok": True, **getattr(self, method.replace(".", "_"))(**arguments)}
            except Refused as refusal:
                self.refusals.append((method, str(refusal)))
                return {"ok": False, "error": str(refusal)}

    def _is_visible(self, channel):
        return channel and (channel.get("is_member", True) or not channel.get("is_private"))

    def _kind(self, channel):
        details = self.channels.get(channel, {})
        return "im" if details.get("is_im") else "groups" if details.get("is_private") else "channels"

    def _find(self, channel, ts, code):
        found = next((m for m in reversed(self.messages) if (m["ts"], m["channel"]) == (ts, channel)), None)
        require(found, code)
        return found

    def _require_member(self, channel):
        require(self.channels[channel].get("is_member", True), "not_in_channel")

    def _may_post(self, channel):
        self._require_member(channel)
        require(not self.channels[channel].get("is_archived"), "is_archived")

    def _post(self, channel, thread_ts, **fields):
        """A reply to a message that is gone lands at the top of the channel, with no error."""
        self._may_post(channel)
        there = thread_ts and any((m["ts"], m["channel"]) == (thread_ts, channel) for m in reversed(self.messages))
        return self.add_message(channel, BOT, bot_id="B1", thread_ts=thread_ts if there else None, **fields)

    def auth_test(self, **_):
        return {"url": "https://initech.slack.com/", "team": "Initech", "team_id": TEAM, "user_id": BOT, "bot_id": "B1"}

    def apps_connections_open(self, **_):
        return {"url": self.socket_url}

    def conversations_info(self, channel, **_):
        return {"channel": self.channels[channel]}

    def conversations_list(self, cursor="0", types="", **_):
        """One channel a page, so that paging is exercised."""
        require(types != "im" or "im:read" in self.scopes, "missing_scope")
        named, at = [each for each in self.channels.values() if ("name" in each) != (types == "im")], int(cursor)
        named = list(filter(self._is_visible, named))
        following = str(at + 1) if at + 1 < len(named) else ""
        return {"channels": named[at : at + 1], "response_metadata": {"next_cursor": following}}

    def conversations_members(self, channel, **_):
        return {"members": self.members[channel]}

    def conversations_open(self, users, **_):
        require(users[0] in "UW", "user_not_found")
        require(users not in self.deactivated, "user_disabled")
        return {"channel": self.channels.setdefault(f"D{users}", {"id": f"D{users}", "is_im": True})}

    def conversations_history(self, channel, include_all_metadata=False, oldest="0", **_):
        self._require_member(channel)
        top = [m for m in self.messages if m["channel"] == channel and "thread_ts" not in m and m["ts"] > str(oldest)]
        threads = defaultdict(list)
        for message in self.messages:
            threads[message.get("thread_ts")].append(message)
        given = [m | _thread_facts(m["ts"], threads[m["ts"]]) for m in reversed(top)]
        return {"messages": _listed(given, include_all_metadata)}

    def conversations_replies(self, channel, ts, include_all_metadata=False, **_):
        self._require_member(channel)
        replies = [m for m in self.messages if (m["channel"], m.get("thread_ts")) == (channel, ts)]
        first = self._find(channel, ts, "thread_not_found") | _thread_facts(ts, replies)
        return {"messages": _listed([first, *replies], include_all_metadata)}

    def usergroups_users_list(self, usergroup, **_):
        require(usergroup in self.groups, "no_such_subteam")
        return {"users": self.groups[usergroup]}

    def users_info(self, user, **_):
        require(user[0] in "UW", "user_not_found")
        state = {"deleted": user in self.deactivated}
        return {
            "user": {"real_name": user[1:].lower(), "id": user, "team_id": TEAM, "is_restricted": user in self.guests}
            | state
        }

    def reactions_add(self, channel, timestamp, name, **_):
        self._find(channel, timestamp, "message_not_found")
        require((channel, timestamp, name) not in self.reactions, "already_reacted")
        self.reactions.append((channel, timestamp, name))
        return {}

    def chat_postMessage(self, channel, text="", blocks=(), thread_ts=None, metadata=None, **options):
        require(text or blocks, "no_text")
        require("." not in (metadata or {}).get("event_type", ""), "invalid_metadata_format")
        check_message(blocks)
        fields = {"text": text, "blocks": blocks, "metadata": metadata, "options": options}
        posted = self._post(channel, thread_ts, **fields)
        return {"channel": channel, "ts": posted["ts"], "message": dict(posted)}

    def chat_delete(self, channel, ts, **_):
        self._require_member(channel)
        require(self._find(channel, ts, "message_not_found")["user"] == BOT, "cant_delete_message")
        self.delete(channel, ts)
        return {"channel": channel, "ts": ts}

    def chat_update(self, channel, ts, text="", blocks=(), **_):
        self._may_post(channel)
        require(len(text) <= 4000, "msg_too_long")
        check_message(blocks)
        message = self._find(channel, ts, "message_not_found")
        require(message["user"] == BOT, "cant_update_message")
        message.update(text=text, blocks=blocks)
        return {"channel": channel, "ts": ts}

    def chat_postEphemeral(self, channel, user, blocks=(), thread_ts=None, **_):
        self._may_post(channel)
        check_message(blocks)
        self.ephemerals.append({"channel": channel, "user": user, "blocks": blocks, "thread_ts": thread_ts})
        return {}

    def files_info(self, file, **_):
        require(file in self.files, "file_not_found")
        return {"file": self.files[file]}

    def files_delete(self, file, **_):
        require(self.files.get(file, {"user": BOT}).get("user") == BOT, "cant_delete_file")
        self.delete_file(file)
        return {}

    def files_getUploadURLExternal(self, filename, length, **_):
        require(int(length) > 0, "invalid_arguments")
        # Slack shows a web page as its source code.
        mode = "snippet" if filename.endswith((".html", ".txt")) else "hosted"
        file_id = self.add_file(filename, b"", size=int(length), user=BOT, mode=mode)["id"]
        return {"file_id": file_id, "upload_url": f"{self.url}/upload/{file_id}"}

    def files_completeUploadExternal(self, files, channel_id, thread_ts=None, **_):
        shared = [self.files[each["id"]] | each for each in json.loads(files)]
        for ending, error in self.refused_files.items():
            require(not any(each["name"].endswith(ending) for each in shared), error)
        self._post(channel_id, thread_ts, files=shared)
        return {"files": shared}

    def views_open(self, trigger_id, view, **_):
        require(time.monotonic() - self.triggers.pop(trigger_id, -3) < 3, "expired_trigger_id")
        return self._keep_view(self.new_id("V"), view)

    def views_update(self, view_id, view, **_):
        require(view_id in self.views, "not_found")
        return self._keep_view(view_id, view)

    def _keep_view(self, view_id, view):
        check_view(view)
        self.views[view_id] = view | {"id": view_id}
        return {"view": self.views[view_id]}

    def views_publish(self, user_id, view, **_):
        check_view(view)
        self.homes[user_id] = view
        return {}


def _thread_facts(ts, replies):
    users = list({reply["user"] or reply["bot_id"] for reply in replies})
    return {"thread_ts": ts, "latest_reply": replies[-1]["ts"], "reply_users": users} if replies else {}


def _listed(messages, with_metadata):
    return [{k: v for k, v in each.items() if with_metadata or k != "metadata"} for each in messages]


class Handler(BaseHTTPRequestHandler):
    slack: SlackStandIn

    def log_message(self, *_):
        pass

    def do_GET(self):
        url, authorization = urlsplit(self.path), self.headers.get("Authorization", "")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        kind, _, name = url.path[1:].partition("/")
        self.slack.requests.append((url.path, authorization))
        is_json = "json" in self.headers.get("Content-Type", "")
        sent = {} if kind != "api" else json.loads(body or "{}") if is_json else dict(parse_qsl(body.decode()))
        arguments, method = dict(parse_qsl(url.query)) | sent, name if kind == "api" else kind
        faults = self.slack.faults[method]
        fault = faults.pop(0) if faults else self.slack.weather(method, arguments)
        if isinstance(fault, Retry):
            return self._answer(b'{"ok": false, "error": "ratelimited"}', 429, {"Retry-After": str(fault.seconds)})
        if isinstance(fault, int):
            return self._answer(b"{}", fault, {"Retry-After": "0"})
        if kind == "files":
            return self._download(name, authorization)
        if kind == "upload":
            self.slack.contents[name] = body
            return self._answer(b"OK")
        if kind == "respond":
            self.slack.ephemerals.append({"user": name, **json.loads(body)})
            return self._answer(b"ok")
        if fault in (None, "drop", "hang"):
            answer = self.slack.call(name, authorization.removeprefix("Bearer "), arguments)
        else:
            answer = {"ok": False, "error": fault}
        headers = {"Content-Type": "application/json", "X-OAuth-Scopes": ",".join(self.slack.scopes)}
        if fault == "hang":
            self.rfile.read(1)  # Until the caller gives up.
        return None if fault in ("drop", "hang") else self._answer(json.dumps(answer).encode(), 200, headers)

    do_POST = do_GET

    def _download(self, file_id, authorization):
        if file_id in self.slack.redirects:
            return self._answer(b"", 302, {"Location": self.slack.redirects[file_id]})
        if authorization != f"Bearer {BOT_TOKEN}" or "files:read" not in self.slack.scopes:
            return self._answer(SIGN_IN_PAGE, 200, {"Content-Type": "text/html"})
        return self._answer(self.slack.contents[file_id])

    def _answer(self, body, status=200, headers=None):
        self.send_response(status)
        for name, value in {**(headers or {}), "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
