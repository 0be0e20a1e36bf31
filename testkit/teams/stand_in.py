"""Entra, the Bot Connector, Graph and SharePoint, as Microsoft documents them, for one tenant with two teams."""

import json
import re
from collections import defaultdict
from datetime import UTC, datetime
from itertools import count
from operator import itemgetter
from threading import RLock
from urllib.parse import parse_qsl, quote
from uuid import NAMESPACE_DNS, uuid5

from bot.teams.package import PERMISSIONS
from testkit.desk.chat import KIM, LEE, PEOPLE
from testkit.loopback import Answer, Loopback
from testkit.teams.keys import published_keys


def guid(name):
    return str(uuid5(NAMESPACE_DNS, name))


TENANT, CLIENT_ID, SECRET = guid("initech"), guid("firstread"), "a-test-secret"
INTAKE, LEGAL = "19:intake@thread.tacv2", "19:legal@thread.tacv2"
BOT = {"application": {"id": CLIENT_ID, "applicationIdentityType": "bot"}, "user": None}
TOKENS = {"https://api.botframework.com/.default": "for-connector", "https://graph.microsoft.com/.default": "for-graph"}
PAGE = 3

_TALK = r"/(?:teams|emea)/v3/conversations"
_CHANNEL = r"/v1\.0/teams/([^/]+)/channels/([^/]+)"
_ITEM = r"/v1\.0/drives/([^/]+)/items/folder:/([^:]+)"
# Each with the method that answers it, and the permission that it takes.
ROUTES = [
    (r"GET /([^/]+)/v2\.0/\.well-known/openid-configuration", "discover", None),
    (r"POST /([^/]+)/token", "sign_in", None),
    (r"GET (?:/v1/\.well-known|/[^/]+/discovery/v2\.0)/keys", "keys", None),
    (rf"POST {_TALK}", "open_chat", None),
    (rf"POST {_TALK}/([^/]+)/activities", "post", None),
    (rf"PUT {_TALK}/([^/]+)/activities/(\d+)", "update", None),
    (rf"DELETE {_TALK}/([^/]+)/activities/(\d+)", "delete", None),
    (rf"PUT {_TALK}/([^/]+)/activities/(\d+)/reactions/(\w+)", "react", None),
    (rf"GET {_TALK}/(a:[^/]+)/members", "chat_members", None),
    (rf"GET {_TALK}/([^/]+)/members/([^/]+)", "member", "ChannelMember.Read.Group"),
    (rf"GET {_TALK}/([^/]+)/pagedMembers", "roster", "ChannelMember.Read.Group"),
    (r"GET /(?:teams|emea)/v3/teams/([^/]+)", "team_details", None),
    (r"GET /v1\.0/teams/([^/]+)", "team", "TeamSettings.Read.Group"),
    (rf"GET {_CHANNEL}", "channel", "ChannelSettings.Read.Group"),
    (rf"GET {_CHANNEL}/filesFolder", "folder", "File.Read.Group"),
    (rf"GET {_CHANNEL}/messages", "threads", "ChannelMessage.Read.Group"),
    (rf"GET {_CHANNEL}/messages/(\d+)/replies", "replies", "ChannelMessage.Read.Group"),
    (rf"GET {_CHANNEL}/messages/(\d+)(?:/replies/(\d+))?", "message", "ChannelMessage.Read.Group"),
    (rf"GET {_ITEM}", "item", "Sites.Selected"),
    (rf"PUT {_ITEM}:/content", "save", "Sites.Selected"),
    (rf"DELETE {_ITEM}", "unsave", "Sites.Selected"),
    (r"GET /download/(\d+)", "download", None),
    (r"PUT /onedrive/(\d+)", "onedrive", None),
]


class TeamsStandIn:
    def __init__(self):
        self.permissions = {*PERMISSIONS, "Sites.Selected"}
        self.teams = {guid("sales"): {"visibility": "public"}, guid("legal"): {"visibility": "private"}}
        self.channels = {
            INTAKE: {"team": guid("sales"), "displayName": "nda-intake", "membershipType": "standard"},
            LEGAL: {"team": guid("legal"), "displayName": "legal", "membershipType": "standard"},
        }
        self.people = {}
        self.members = {INTAKE: [self.add_person(name) for name in PEOPLE], LEGAL: [guid(LEE), guid(KIM)]}
        # Who has added the app for themselves; the channels whose teams have removed it; and disabled accounts.
        self.installed, self.removed_from, self.deactivated = set(), set(), set()
        # Whether the app's tokens are refused, and the endings of the names that SharePoint blocks.
        self.revoked, self.refused_files = False, ()
        self.messages, self.reactions, self.calls, self.faults_of_ours = [], [], [], []
        # SharePoint's files by (channel, path), and what each one-off link holds.
        self.library, self.links = {}, {}
        # A route's name → what happens to its next calls: an Answer, or "drop" after accepting it.
        self.faults = defaultdict(list)
        self.clock = lambda: datetime.now(UTC)
        self._ids, self._lock = count(1_900_000_000_000), RLock()
        self._server = Loopback(self._answer)
        self.url, self.close = self._server.url, self._server.close

    def new_id(self):
        return str(next(self._ids))

    def add_person(self, name, role="user"):
        user = guid(name)
        self.people[user] = {
            "id": f"29:{name}",
            "name": name,
            "aadObjectId": user,
            "tenantId": TENANT,
            "userRole": role,
        }
        return user

    def timestamp(self):
        return self.clock().isoformat().replace("+00:00", "Z")

    def add_message(self, conversation, thread, sender, **fields):
        at = self.timestamp()
        stamps = {"createdDateTime": at, "lastModifiedDateTime": at, "deletedDateTime": None}
        message = {"id": self.new_id(), "conversation": conversation, "replyToId": thread, "from": sender, **stamps}
        self.messages.append(message | {"body": {"content": ""}, "attachments": []} | fields)
        return self.messages[-1]

    def link_to(self, data, kind="download"):
        self.links[key := self.new_id()] = data
        return f"{self.url}/{kind}/{key}"

    def folder_url(self, channel):
        return f"{self.url}/sites/{self.channels[channel]['displayName']}/Shared Documents/Channel"

    def _answer(self, call):
        with self._lock:
            self.calls.append(call)
            try:
                return self._route(call)
            except Answer as answer:
                return answer

    def _route(self, call):
        for pattern, name, permission in ROUTES:
            if match := re.fullmatch(pattern, f"{call.method} {call.path}"):
                wanted = "for-graph" if call.path[:5] == "/v1.0" else "for-connector" if "/v3/" in call.path else None
                self._require(call.headers["Authorization"] == (wanted and f"Bearer {wanted}"), 401, "wrong token")
                if wanted and self.revoked:
                    return Answer(401)
                closed = [name for each in self.removed_from for name in (each, self.channels[each]["team"])]
                if any(name in call.path for name in closed):
                    return Answer(403, {"error": {"code": "BotNotInConversationRoster"}})
                if "$top" in call.query:
                    self._require(int(call.query["$top"]) <= 50, 400, "too large a page")
                if permission and permission not in self.permissions:
                    return Answer(403)
                fault = self.faults[name].pop(0) if self.faults[name] else None
                if isinstance(fault, Answer):
                    return fault
                body = getattr(self, f"_{name}")(call, *match.groups())
                return Answer(0) if fault else body if isinstance(body, Answer) else Answer(200, body)
        return self._require(False, 404, f"no such route as {call.path}")

    def _require(self, sound, status, what):
        if not sound:
            self.faults_of_ours.append(what)
            raise Answer(status)

    def _discover(self, _call, tenant):
        if tenant != TENANT:
            return Answer(400, {"error": "invalid_tenant"})
        base = f"{self.url}/{tenant}"
        return {
            "issuer": f"{base}/v2.0",
            "authorization_endpoint": f"{base}/authorize",
            "token_endpoint": f"{base}/token",
        }

    def _sign_in(self, call, _tenant):
        form = dict(parse_qsl(call.data.decode()))
        if form["client_id"] != CLIENT_ID:
            return Answer(400, {"error": "unauthorized_client"})
        if form["client_secret"] != SECRET:
            return Answer(401, {"error": "invalid_client"})
        return {"access_token": TOKENS[form["scope"]], "token_type": "Bearer", "expires_in": 3599}

    def _keys(self, _call):
        return published_keys()

    def _open_chat(self, call):
        """An Entra id works only for someone who has added the app. The 29: id of a team's member always does."""
        in_a_team = {user for channel in self.members.keys() - self.removed_from for user in self.members[channel]}
        known = {self.people[user]["id"]: user for user in in_a_team | self.installed}
        known |= {user: user for user in self.installed}
        user = known.get(self._person_id(call.json["members"][0]["id"]))
        allowed = user and user not in self.deactivated and call.json["tenantId"] == TENANT
        return {"id": f"a:{user}"} if allowed else Answer(403)

    def _person_id(self, given):
        self._require(re.fullmatch(r"29:.+|[0-9a-f-]{36}", given), 400, "no person's id")
        return given

    def _activity(self, call):
        self._require(len(call.data.decode().encode("utf-16")) <= 80_000, 413, "too large")
        self._require(call.json["type"] == "message", 400, "not a message")
        as_graph_gives = [each | {"content": json.dumps(each["content"])} for each in call.json["attachments"]]
        return {"activity": call.json, "attachments": as_graph_gives}

    def _post(self, call, address):
        conversation, _, thread = address.partition(";messageid=")
        if conversation.startswith("a:"):
            self._require(not thread, 400, "a personal chat has no threads")
            if conversation.removeprefix("a:") in self.deactivated:
                return Answer(403)
            thread = call.json.get("replyToId")
        else:
            self._require("card.file" not in str(call.json["attachments"]), 400, "a file card in a channel")
        return {"id": self.add_message(conversation, thread or None, BOT, **self._activity(call))["id"]}

    def _ours(self, address, message_id):
        for message in self.messages:
            thread = "" if address.startswith("a:") else f";messageid={message['replyToId'] or message_id}"
            if (message["conversation"] + thread, message["id"], message["from"]) == (address, message_id, BOT):
                return message
        raise Answer(404)

    def _update(self, call, address, message_id):
        self._ours(address, message_id).update(self._activity(call))
        return {"id": message_id}

    def _delete(self, _call, address, message_id):
        self.messages.remove(self._ours(address, message_id))
        return b""

    def _react(self, _call, _address, message_id, reaction):
        self.reactions.append((message_id, reaction))
        return b""

    def _chat_members(self, _call, chat):
        return [self.people[chat.removeprefix("a:")]]

    def _member(self, _call, channel, user):
        if channel not in self.members:
            return Answer(404)
        is_member = self._person_id(user) in self.members[channel] and user not in self.deactivated
        return self.people[user] if is_member else Answer(404)

    def _roster(self, call, channel):
        self._require(50 <= int(call.query["pageSize"]) <= 500, 400, "a page size out of range")
        first, everyone = int(call.query.get("continuationToken", 0)), self.members[channel]
        following = str(first + PAGE) if first + PAGE < len(everyone) else None
        return {
            "members": [self.people[user] for user in everyone[first : first + PAGE]],
            "continuationToken": following,
        }

    def _team_details(self, _call, channel):
        return {"id": channel, "aadGroupId": self.channels[channel]["team"]}

    def _team(self, _call, team):
        everyone = [
            user for each, users in self.members.items() if self.channels[each]["team"] == team for user in users
        ]
        guests = sum(self.people[user]["userRole"] == "guest" for user in everyone)
        return {"summary": {"guestsCount": guests}} | self.teams[team]

    def _channel(self, _call, team, channel):
        if self.channels.get(channel, {}).get("team") != team:
            raise Answer(404)
        return self.channels[channel]

    def _folder(self, call, team, channel):
        self._channel(call, team, channel)
        drive = {"driveId": self.channels[channel]["displayName"]}
        return {"id": "folder", "webUrl": quote(self.folder_url(channel), "/:"), "parentReference": drive}

    def _under(self, channel, thread):
        return [each for each in self.messages if (each["conversation"], each["replyToId"]) == (channel, thread)]

    def _page(self, call, everything):
        first = int(call.query.get("$skiptoken", 0))
        link = {"@odata.nextLink": f"{self.url}{call.path}?$skiptoken={first + PAGE}"}
        return {"value": everything[first : first + PAGE]} | (link if first + PAGE < len(everything) else {})

    def _threads(self, call, _team, channel):
        posts = [post | {"replies": self._under(channel, post["id"])} for post in self._under(channel, None)]
        changed = itemgetter("lastModifiedDateTime", "id")
        posts.sort(key=lambda post: max(map(changed, (post, *post["replies"]))), reverse=True)
        return self._page(call, posts)

    def _replies(self, call, _team, channel, thread):
        return self._page(call, self._under(channel, thread)[::-1])

    def _message(self, _call, _team, channel, thread, reply):
        here = self._under(channel, thread if reply else None)
        return next((each for each in here if each["id"] == (reply or thread)), Answer(404))

    def _channel_of(self, drive):
        return next(channel for channel, about in self.channels.items() if about["displayName"] == drive)

    def _item(self, _call, drive, path):
        data = self.library.get((self._channel_of(drive), path))
        return Answer(404) if data is None else {"size": len(data), "@microsoft.graph.downloadUrl": self.link_to(data)}

    def _save(self, call, drive, path):
        self._require(not re.search(r'["*:<>?\\|]', path), 400, "a name that SharePoint refuses")
        if path.endswith(self.refused_files):
            return Answer(403, {"error": {"code": "accessDenied"}})
        self.library[self._channel_of(drive), path] = call.data
        return {"webUrl": quote(f"{self.folder_url(self._channel_of(drive))}/{path}", "/:")}

    def _unsave(self, _call, drive, folder):
        inside = [key for key in self.library if key[0] == self._channel_of(drive) and key[1].startswith(f"{folder}/")]
        for key in inside:
            del self.library[key]
        return Answer(204 if inside else 404)

    def _download(self, _call, key):
        return Answer(200, self.links[key], Content_Disposition="attachment")

    def _onedrive(self, call, key):
        self._require(call.headers["Content-Range"] == f"bytes 0-{len(call.data) - 1}/{len(call.data)}", 416, "range")
        self.links[key] = call.data
        return Answer(201, {})
