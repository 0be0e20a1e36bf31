"""Show and change the playbook."""

import re
from typing import Any

from rapidfuzz import process, utils

from bot.desk import outbox
from bot.desk.jobs.playbook_trial import advice_on
from bot.desk.messages import Form, Message, bold, clip, say
from bot.desk.requests.asker import Asker, number
from bot.desk.views import notices, rule_forms
from bot.desk.views import playbook as views
from governance.policy import playbook_drafts, playbook_history
from governance.policy.permissions import Refusal, require_approver
from governance.record.store import Transaction
from schemas.playbook import Accept, Playbook, Rule

_TERMS = {"max_months": "longest term", "min_months": "shortest term"}


def show(asker: Asker) -> Message:
    asker.require_no_outsiders()
    asker.require_no_guest()
    wanted = asker.request.value
    if wanted.lower() in ("add", "load"):
        require_approver(asker.actor, "change the playbook")
        return views.how_to_add()
    with asker.desk.store.read() as db:
        if wanted.lower() == "history":
            return views.history(playbook_history.history(db, 20), asker.desk.store.calendar)
        playbook = playbook_history.current(db)
    if wanted and number(wanted) is None:
        return views.in_full(_rule(playbook, wanted), asker.actor.approver)
    return views.overview(playbook, asker.actor.approver, asker.front.command_prefix, number(wanted) or 0)


def rule_form(asker: Asker) -> Form:
    playbook = _to_change(asker)
    return rule_forms.change(asker.request, playbook, _rule(playbook, asker.request.value))


def change_rule(asker: Asker) -> None:
    require_approver(asker.actor, "change the playbook")
    with asker.desk.write(asker.actor.person) as tx:
        playbook = playbook_history.current(tx.db)
        rule = _rule(playbook, asker.request.value)
        before = dict(rule) | {"accept": rule.accept.model_dump()}
        edits = {name: value for name, value in _answers(asker, rule).items() if value != before[name]}
        settings = {name: value for name, value in _settings(asker).items() if value != getattr(playbook, name)}
        changes = settings | {"rules": [{"id": rule.id, **edits}]}
        _require_an_effect(asker, tx, changes)
        changed = playbook_history.edit(tx, asker.actor, changes)
        _announce(asker, tx, f"{rule.title}, {_in_words(edits | settings, changed.rule(rule.id))}", changed)


def new_rule_form(asker: Asker) -> Form:
    return rule_forms.add(asker.request, _to_change(asker))


def draft_rule(asker: Asker) -> None:
    require_approver(asker.actor, "change the playbook")
    wording = {name: " ".join(asker.answer(name).split()) for name in ("title", "explanation")}
    examples = _lines(asker.answer("examples"))
    if not (all(wording.values()) and examples):
        raise Refusal("Give a title, why it matters, and at least one example sentence.")
    rule_id = re.sub(r"^(?![a-z])", "rule_", "_".join(re.findall(r"[a-z0-9]+", wording["title"].lower()))[:60])
    with asker.desk.write(asker.actor.person) as tx:
        playbook = playbook_history.current(tx.db)
        if any(rule_id == each.id or wording["title"] == each.title for each in playbook.rules + playbook.checks):
            raise Refusal("There is already a rule of that name. Change it, or choose another title.")
        answers = _answers(asker, Rule(id=rule_id, **wording))
        required = asker.answer("required") == "yes"
        changes = {"rules": [{"id": rule_id, "examples": examples, "required": required} | wording | answers]}
        _require_an_effect(asker, tx, changes)
        draft = playbook_drafts.propose(tx, asker.actor, changes)
        asker.desk.jobs.enqueue(tx, "try_playbook", "playbook", playbook_drafts.mark_of(draft))
        note = say("I am trying ", bold(clip(wording["title"], 80)), " on your past NDAs. It is not in force yet.")
        outbox.write_to(tx, tx.by, note)


def adopt_draft(asker: Asker) -> Message:
    with asker.desk.write(asker.actor.person) as tx:
        before = playbook_history.current(tx.db)
        changed = playbook_drafts.adopt(tx, asker.actor, asker.request.value)
        _announce(asker, tx, views.what_differs(before, changed), changed)
    return say(
        f"The new playbook is in force, as version {changed.version}. NDAs that were already read keep their findings."
    )


def discard_draft(asker: Asker) -> Message:
    with asker.desk.write(asker.actor.person) as tx:
        playbook_drafts.discard(tx, asker.actor, asker.request.value)
    return say("Discarded. The playbook has not changed.")


def _to_change(asker: Asker) -> Playbook:
    require_approver(asker.actor, "change the playbook")
    with asker.desk.store.read() as db:
        return playbook_history.current(db)


def _require_an_effect(asker: Asker, tx: Transaction, changes: dict[str, Any]) -> None:
    """Refuse a change that sets a key which would have no effect. Other such keys in the playbook are ignored."""
    (rule,) = changes["rules"]
    for problem in advice_on(asker.desk, playbook_history.amended(tx.db, changes)):
        place = problem.place
        if (place[1] == rule["id"] and place[2] in rule) if place[0] == "rules" else place[0] in changes:
            raise Refusal(problem.message)


def _announce(asker: Asker, tx: Transaction, what: str, changed: Playbook) -> None:
    outbox.announce(tx, list(asker.desk.fronts), "legal", notices.playbook_changed(tx.by, what, changed.version))


def _in_words(edits: dict[str, Any], rule: Rule) -> str:
    """Describe the edits for Legal's channel. Positions are not quoted, since not everyone there is an approver."""
    said = edits | {"accept": rule.accept.in_words() or "nothing", "positions": len(rule.positions)}
    said |= {"fallback": "a new wording"} if rule.positions else {}
    return ", ".join(
        f"{f'{_TERMS[name]} in months' if name in _TERMS else name.replace('_', '-')} → "
        + (", ".join(value) or "none" if isinstance(value := said[name], list) else str(value))
        for name in edits
    )


def _answers(asker: Asker, rule: Rule) -> dict[str, Any]:
    answers: dict[str, Any] = {}
    if severity := asker.answer("severity"):
        answers = {"enabled": False} if severity == "off" else {"enabled": True, "severity": severity}
    if "fallback" in asker.request.answers:
        later = _lines(asker.answer("positions")) if "positions" in asker.request.answers else rule.positions[1:]
        wordings = list(filter(None, [asker.answer("fallback"), *later]))
        keeps_one = len(wordings) == len(rule.positions) == 1
        answers |= {"fallback": "".join(wordings[:1]), "positions": wordings if later or keeps_one else []}
    answers |= {name: asker.answer(name) == "yes" for name in ("self_serve", "only_if_binds_us") if asker.answer(name)}
    limits = rule.accept.model_dump()
    for name, field in Accept.model_fields.items():
        if (key := f"accept_{name}") in asker.request.answers:
            limits[name] = (
                asker.answer(key) == "yes" if field.annotation is bool else _whole(asker.answer(key), "limit")
            )
    return answers | {"accept": {name: value for name, value in limits.items() if value}}


def _settings(asker: Asker) -> dict[str, Any]:
    settings: dict[str, Any] = {name: _whole(asker.answer(name), term) for name, term in _TERMS.items()}
    if "accepted_jurisdictions" in asker.request.answers:
        settings["accepted_jurisdictions"] = _lines(asker.answer("accepted_jurisdictions").replace(",", "\n"))
    return {name: value for name, value in settings.items() if value is not None}


def _whole(answer: str, what: str) -> int | None:
    if answer and not number(answer):
        raise Refusal(f"Give the {what} as a whole number, such as 24.")
    return number(answer)


def _lines(text: str) -> list[str]:
    return [each.strip() for each in text.splitlines() if each.strip()]


def _rule(playbook: Playbook, wanted: str) -> Rule:
    names = {name: rule for rule in playbook.rules for name in (rule.id, rule.title)}
    if wanted in names:
        return names[wanted]
    match = process.extractOne(wanted, list(names), processor=utils.default_process, score_cutoff=80)
    if match is None:
        raise Refusal("The playbook has no rule of that name.")
    return names[match[0]]
