"""A guest may work for a counterparty. In Teams, a guest gets no answer at all."""

import pytest

from testkit.desk.chat import DANA, LEE, SAM
from testkit.desk.ndas import for_review


@pytest.mark.parametrize("command", ["playbook", "playbook non_solicit", "playbook history", "stats"])
def test_our_limits_and_figures_are_not_for_guests_unless_they_are_approvers(chat, slack, command):
    slack.guests |= {"USAM", "ULEE"}

    refused = [person for person in (DANA, SAM, LEE) if "guest account" in chat.command(person, command).text]

    assert refused == [SAM]


def test_someone_whom_slack_will_not_vouch_for_is_taken_for_a_guest(chat, slack):
    slack.faults["users.info"] = ["user_not_visible"]

    assert "guest account" in chat.command(DANA, "playbook").text


def test_a_guest_cannot_learn_our_positions_by_sending_an_nda_directly(chat, slack):
    slack.guests.add("USAM")

    guests, ours = chat.upload(SAM, for_review("Hooli"), direct=True), chat.upload(DANA, for_review(), direct=True)

    assert ("Non-solicit" in chat.said(guests), chat.files(guests)) == (False, [])
    assert "Non-solicit" in chat.said(ours)
    assert "Non-solicit" in chat.cards(LEE)[0].text
