"""Each mistake in setting up Teams is named, with how to mend it."""

import pytest

from bot.settings import SetupError
from bot.teams.connection import checks, connect
from bot.teams.package import PERMISSIONS
from testkit.desk.chat import DANA, KIM
from testkit.desk.ndas import nda
from testkit.loopback import Answer
from testkit.teams.driver import TeamsChat
from testkit.teams.stand_in import INTAKE, LEGAL, SECRET, guid


@pytest.fixture
def tenant(monkeypatch):
    chat = TeamsChat()
    for name, value in chat.environment().items():
        monkeypatch.setenv(name, value)
    yield chat.teams
    chat.close()


def failures():
    return " ".join(check.detail for check in checks() if check.outcome == "failed")


def test_a_sound_set_up_passes_and_nothing_is_posted(tenant):
    assert [check.outcome for check in checks()] == ["ok"] * 6
    assert tenant.messages == []


@pytest.mark.parametrize("setting", ["TEAMS_CLIENT_ID", "TEAMS_CLIENT_SECRET", "TEAMS_TENANT_ID"])
def test_a_wrong_credential_is_named(tenant, monkeypatch, setting):
    monkeypatch.setenv(setting, guid("wrong"))

    assert f"Check {setting}" in failures()
    assert SECRET not in failures()


@pytest.mark.parametrize("permission", [*PERMISSIONS, "Sites.Selected"])
def test_every_permission_is_needed_and_checked(tenant, permission):
    tenant.permissions.remove(permission)

    assert ("Sites.Selected" if permission == "Sites.Selected" else "allow its permissions") in failures()


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda teams: teams.teams[guid("legal")].update(visibility="public"), "private team of Legal's own"),
        (lambda teams: teams.channels[LEGAL].update(membershipType="private"), "Use a standard channel"),
        (lambda teams: teams.channels[INTAKE].update(membershipType="shared"), "shared channel or has guests"),
        (lambda teams: teams.members[INTAKE].append(teams.add_person("pat", "guest")), "has guests"),
        (lambda teams: teams.channels[INTAKE].update(isArchived=True), "archived"),
        (lambda teams: teams.members[LEGAL].remove(guid(KIM)), f"can't find {guid(KIM)}"),
        (lambda teams: teams.faults["folder"].append(Answer(404)), "Open its files once"),
        (lambda teams: teams.close(), "Check the network"),
    ],
)
def test_a_mistake_in_teams_is_named(tenant, mistake, advice):
    mistake(tenant)

    assert advice in failures()


@pytest.mark.parametrize(
    ("setting", "value", "advice"),
    [
        ("FIRSTREAD_TEAMS_APPROVERS", "", "FIRSTREAD_TEAMS_APPROVERS"),
        ("FIRSTREAD_TEAMS_APPROVERS", "lee@initech.example", "Object ID"),
        ("FIRSTREAD_TEAMS_LEGAL_CHANNEL", "#legal", "Copy link"),
        ("FIRSTREAD_TEAMS_LEGAL_CHANNEL", INTAKE, "two different channels"),
        ("TEAMS_CLIENT_SECRET", "", "TEAMS_CLIENT_SECRET"),
        ("TEAMS_TENANT_ID", "common", "TEAMS_TENANT_ID"),
        ("FIRSTREAD_TEAMS_API_URL", "http://proxy.example", "FIRSTREAD_TEAMS_API_URL"),
    ],
)
def test_it_will_not_start_with_a_wrong_setting(tenant, monkeypatch, setting, value, advice):
    monkeypatch.setenv(setting, value)

    with pytest.raises(SetupError, match=advice):
        connect()


def test_it_starts_before_microsoft_has_heard_of_it(office, teams):
    assert teams.calls == []


def test_a_channel_may_be_given_by_its_id(office, chat, monkeypatch):
    monkeypatch.setenv("FIRSTREAD_TEAMS_INTAKE_CHANNEL", INTAKE)
    office.start()

    assert "Looks standard" in chat.said(chat.upload(DANA, nda()))
