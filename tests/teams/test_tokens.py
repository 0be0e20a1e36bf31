"""Only Teams, speaking for our tenant, is heard; and our own tokens go nowhere else."""

import time

import jwt
import pytest

from bot.settings import load
from bot.teams.api import Api
from bot.teams.settings import TeamsSettings
from testkit.desk.chat import DANA, LEE
from testkit.desk.ndas import nda
from testkit.loopback import Answer, Loopback
from testkit.teams import keys
from testkit.teams.driver import MENTION
from testkit.teams.stand_in import CLIENT_ID, TENANT, guid

OTHER = guid("another tenant")


@pytest.fixture
def pause(chat):
    return chat.write(LEE, LEE, "pause")


def paused(office):
    return "bot.paused" in office.actions()


def test_a_bad_token_is_refused_and_a_good_one_is_not(office, chat, pause, monkeypatch):
    monkeypatch.setenv("DANGEROUSLY_ALLOW_UNAUTHENTICATED_REQUESTS", "true")
    office.start()
    good = {"aud": CLIENT_ID, "serviceurl": chat.service_url}
    bad = {
        "forged": keys.sign(keys.signing_key("someone else"), **good),
        "unsigned": jwt.encode(good | {"iss": keys.CONNECTOR}, None, "none", headers={"kid": "test"}),
        "expired": keys.sign(**good, exp=int(time.time()) - 600),
        "for another bot": keys.sign(**good | {"aud": guid("another bot")}),
        "from another issuer": keys.sign(**good, iss="https://issuer.example"),
        "for another service": keys.sign(**good | {"serviceurl": "https://service.example/"}),
        "no token at all": "nonsense",
    }

    assert {kind: chat.deliver(pause, token).status_code for kind, token in bad.items()} == dict.fromkeys(bad, 401)
    assert chat.client.post("/api/messages", json=pause).status_code == 401
    assert not paused(office)
    assert chat.deliver(pause, keys.sign(**good)).status_code == 200
    assert paused(office)


def test_a_token_that_another_tenant_issued_is_refused(office, chat, teams, pause):
    # The SDK lets this kind through, for Microsoft's agent platform.
    agents = "5a807f24-c9de-44ee-a3a7-329e88a00ffc"
    token = keys.sign(iss=f"{teams.url}/{OTHER}/v2.0", aud=CLIENT_ID, tid=OTHER, azp=agents)

    assert chat.deliver(pause, token).status_code == 403
    assert not paused(office)


def test_a_good_token_does_not_let_in_another_tenant_or_another_product(office, chat, pause):
    def of(in_conversation, in_channel_data):
        conversation = pause["conversation"] | {"tenantId": in_conversation}
        return pause | {"conversation": conversation, "channelData": {"tenant": {"id": in_channel_data}}}

    others = [of(OTHER, OTHER), of(TENANT, OTHER), of(OTHER, TENANT), of(None, None), pause | {"channelId": "webchat"}]

    assert [chat.deliver(activity).status_code for activity in others] == [403] * 5
    assert not paused(office)


def test_an_approver_is_known_by_their_entra_id_and_not_their_name(office, chat):
    typed = chat.write(DANA, DANA, "pause")
    typed["from"] |= {"name": LEE, "id": "29:lee"}

    chat.send(typed)

    assert "Only an approver" in chat.posts(DANA)[0].text
    assert not paused(office)


def test_a_body_that_is_no_activity_gets_a_plain_refusal(chat):
    bodies = [b"", b"not json", b"7", b"[" * 100_000, b" " * 2_000_001]

    assert [chat.client.post("/api/messages", content=body).status_code for body in bodies] == [400] * 4 + [413]


@pytest.fixture
def elsewhere():
    """Another host, and the calls that reach it."""
    calls = []
    server = Loopback(lambda call: calls.append(call) or Answer(200, nda().data))
    yield server.url, calls
    server.close()


def test_no_address_in_an_activity_or_an_answer_leads_us_to_another_host(office, chat, teams, elsewhere):
    chat.service_url, calls = elsewhere
    assert "find NAME" in chat.command(DANA, "help").text

    linked = chat.write(DANA, DANA, files=[nda()])
    linked["attachments"][0]["content"]["downloadUrl"] = chat.service_url
    assert "Not reviewed" in chat.said(chat.post(linked))

    teams.faults["download"].append(Answer(302, Location=chat.service_url))
    assert "Not reviewed" in chat.said(chat.upload(DANA, nda()))

    teams.faults["threads"].append(Answer(200, {"value": [], "@odata.nextLink": f"{chat.service_url}/next"}))
    list(office.desk.fronts["teams"].histories()[0].since(office.now))

    assert calls == []


def test_only_microsofts_hosts_count_as_the_connector(office, monkeypatch):
    monkeypatch.delenv("FIRSTREAD_TEAMS_API_URL")
    api, regional = Api(load(TeamsSettings)), "https://smba.trafficmanager.net/emea/"

    for url in (
        regional,
        "http://smba.trafficmanager.net/",
        "https://x.trafficmanager.net/",
        "https://xbotframework.com",
    ):
        api.use_service_url(url)
        assert api.service_url == regional


def test_a_group_chat_is_ignored(office, chat, teams):
    typed = chat.write(LEE, LEE, MENTION + "queue", [nda()])
    typed["conversation"] |= {"id": "19:group@thread.v2", "conversationType": "groupChat"}

    chat.send(typed)

    assert len(teams.messages) == 1
    assert "upload.received" not in office.actions()
