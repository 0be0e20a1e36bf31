"""Every refusal in the table of who may do what. A refusal is private, and changes nothing."""

import pytest

from testkit.desk.chat import DANA, KIM, LEE, SAM, SeenForm
from testkit.desk.ndas import escalating, for_review, nda

APPROVERS_COMMANDS = [
    "pause",
    "resume",
    "autonomy",
    "autonomy 0",
    "autonomy 2 confirm",
    "claim NDA-1",
    "reopen NDA-1 because",
    "audit NDA-1",
    "list",
    "export",
    "template add",
    "template approve Ours",
    "template revoke Ours",
    "template remove Ours",
]
CARD_BUTTONS = ["Approve as is", "Request changes", "Reject", "Claim", "Draft redline", "Correct the findings"]


@pytest.fixture
def refused(office, chat):
    def check(act, why):
        before = office.actions(), chat.posts("legal")
        assert why in act().text
        assert (office.actions(), chat.posts("legal")) == before

    return check


def test_only_an_approver_uses_legals_commands(chat, refused):
    chat.upload(DANA, for_review())

    for words in APPROVERS_COMMANDS:
        refused(lambda words=words: chat.command(DANA, words), "Only an approver")


def test_only_an_approver_uses_legals_buttons(chat, refused):
    chat.upload(DANA, for_review())

    for label in CARD_BUTTONS:
        refused(lambda label=label: chat.click(DANA, chat.card(), label), "Only an approver")
    refused(lambda: chat.click(DANA, chat.command(LEE, "playbook"), "Change"), "Only an approver")
    chat.click(LEE, chat.card(), "Claim")
    refused(lambda: chat.click(KIM, chat.card(), "Release"), "who claimed it")
    chat.click(LEE, chat.card(), "Approve as is")
    refused(lambda: chat.click(DANA, chat.card(), "Reopen"), "Only an approver")


def test_a_form_is_checked_again_when_it_is_sent_in(chat, refused):
    chat.upload(DANA, for_review())
    forms = [chat.click(LEE, chat.card(), label) for label in ("Reject", "Request changes", "Correct the findings")]
    forms.append(chat.click(LEE, chat.command(LEE, "playbook"), "Change"))

    for form in forms:
        assert isinstance(form, SeenForm)
        answers = {"reason": "No"} if "reason" in form.fields else {}
        refused(lambda form=form, answers=answers: chat.submit(SAM, form, answers), "Only an approver")


@pytest.mark.settings(FIRSTREAD_SPOT_CHECK_SHARE="1")
def test_a_spot_check_is_for_another_approver(office, chat, refused):
    office.know(nda())
    chat.command(LEE, "autonomy 2 confirm")
    chat.upload(LEE, nda())

    refused(lambda: chat.click(SAM, chat.card(), "Agree"), "Only an approver")
    refused(lambda: chat.click(SAM, chat.card(), "Overturn"), "Only an approver")
    refused(lambda: chat.click(LEE, chat.card(), "Agree"), "your own upload")


def test_an_approver_does_not_decide_their_own_upload(chat, refused):
    chat.upload(LEE, for_review())

    for label in CARD_BUTTONS[:4]:
        answers = {"reason": "No"} if label == "Reject" else {}
        refused(
            lambda label=label, answers=answers: chat.fill_in(LEE, chat.card(), label, **answers), "your own upload"
        )
    assert chat.click(KIM, chat.card(), "Approve as is") is None


def test_the_only_approver_may_decide_their_own_upload(office, chat):
    for front in office.desk.fronts.values():
        front.approvers = lambda: [chat.user_id(LEE)]
    chat.upload(LEE, nda())

    assert chat.click(LEE, chat.card(), "Approve as is") is None


def test_only_the_sender_withdraws_adds_details_or_asks_for_a_lawyer(chat, refused):
    verdict = chat.verdict(chat.upload(DANA, nda()))

    for label in ("Withdraw", "Add purpose or deadline", "Ask a lawyer anyway"):
        for other in (SAM, LEE):
            refused(lambda label=label, other=other: chat.click(other, verdict, label), "Only the person who sent it")


def test_a_bystander_takes_no_redline_and_names_no_file(chat, refused):
    thread = chat.upload(DANA, for_review())
    refused(lambda: chat.click(SAM, chat.verdict(thread), "Redline"), "Only its sender or an approver")
    chat.click(LEE, chat.card(), "Approve as is")
    chat.upload(DANA, for_review(), thread=thread)

    question = chat.replies(thread)[-1]
    refused(lambda: chat.click(SAM, question, "The signed copy"), "Only its sender or an approver")
    refused(lambda: chat.click(DANA, question, "Legal's edit"), "Only an approver")
    refused(lambda: chat.click(LEE, question, "Legal's edit"), "posted it yourself")


def test_a_template_from_a_non_approver_is_an_ordinary_upload(chat):
    chat.upload(DANA, escalating(), direct=True, text="template add Ours")

    assert "not registered" in chat.command(DANA, "template").text


@pytest.mark.parametrize("is_copied_from_the_log", [False, True])
def test_only_an_admin_purges_or_sets_retention(office, chat, refused, is_copied_from_the_log):
    chat.upload(DANA, nda())
    chat.click(LEE, chat.card(), "Approve as is")
    refused(lambda: chat.command(DANA, "purge NDA-1 confirm"), "Only an admin")

    [platform] = office.desk.fronts
    office.settings.admins = f"{platform}:{chat.user_id(KIM)}" if is_copied_from_the_log else chat.user_id(KIM).upper()

    for words in ("purge NDA-1 confirm", "retention 30 confirm"):
        refused(lambda words=words: chat.command(LEE, words), "Only an admin")
    assert "is purged" in chat.command(KIM, "purge NDA-1 confirm").text


def test_what_the_state_of_things_rules_out_is_refused_with_its_cause(chat, refused):
    verdict = chat.verdict(chat.upload(DANA, for_review()))
    chat.click(LEE, chat.card(), "Claim")
    refused(lambda: chat.click(DANA, verdict, "Redline"), "Legal has taken this one up")
    chat.command(DANA, "lawyer NDA-1")

    def check(*tries):
        for user, words, why in tries:
            refused(lambda user=user, words=words: chat.command(user, words), why)

    check(
        (DANA, "lawyer NDA-1", "A lawyer already has it"),
        (DANA, "withdraw NDA-9", "no such case"),
        (DANA, "template Ours", "no template of that name"),
        (DANA, "playbook zzz", "no rule of that name"),
        (LEE, "reopen NDA-1 why not", "no decision to reopen"),
        (LEE, "resume", "not paused"),
        (LEE, "autonomy 1", "already at level 1"),
        (LEE, "autonomy 3 confirm", "0, 1 or 2"),
        (LEE, "retention 0", "retention off"),
    )
    chat.command(LEE, "pause")
    chat.command(DANA, "withdraw NDA-1")
    chat.command(LEE, "purge NDA-1 confirm")
    check(
        (KIM, "pause", "already paused"),
        (DANA, "withdraw NDA-1", "already closed"),
        (DANA, "lawyer NDA-1", "no longer waiting"),
        (LEE, "purge NDA-1 confirm", "already been purged"),
        (LEE, "reopen NDA-1 why not", "were purged"),
    )
