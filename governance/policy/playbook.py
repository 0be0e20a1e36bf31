"""Load a built-in playbook, or Legal's own changes to one."""

from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from governance.policy.playbook_errors import PlaybookError as PlaybookError
from governance.policy.playbook_errors import Problem, broken_safeguards, in_words, unknown_rule
from governance.policy.playbook_file import Written, parse
from schemas.playbook import Playbook, Rule

FOLDER = Path(__file__).parent / "playbooks"
BUILT_IN = ("nda", "contract")


def load_playbook(name_or_path: str = "nda") -> Playbook:
    if name_or_path in BUILT_IN:
        return _built_in(name_or_path).model_copy(deep=True)
    return from_written(read_file(name_or_path))


def read_file(path: str) -> Written:
    try:
        return parse(path, Path(path).read_bytes())
    except OSError as error:
        known = " and ".join(BUILT_IN)
        raise PlaybookError(f"{path}: {error.strerror}. The built-in playbooks are {known}.") from error


def from_written(written: Written) -> Playbook:
    changes = dict(written.changes)
    base = changes.pop("extends", changes.get("reads", "nda"))
    try:
        if base not in BUILT_IN:
            raise PlaybookError(Problem(("extends",), f"`extends` must be {' or '.join(BUILT_IN)}."))
        playbook = amend(_built_in(base), changes)
        if playbook.contracts:
            for_contracts(playbook)
    except PlaybookError as error:
        raise PlaybookError("\n".join(map(written.with_line, error.problems))) from error
    return playbook


def configured_playbook(name_or_path: str, contracts: str) -> Playbook:
    """The playbook that the settings name. It carries Legal's playbook for contracts, so one version covers both."""
    playbook = load_playbook(name_or_path)
    if contracts == "contract":
        return playbook
    if load_playbook(contracts).reads != "contract":
        raise PlaybookError(f"{contracts} is not a playbook for contracts. Start its file with `extends: contract`.")
    changes = read_file(contracts).changes
    changes.pop("extends", None)
    return amend(playbook, {"contracts": changes})


def for_contracts(playbook: Playbook) -> Playbook:
    """The playbook for contracts that goes with this one. The jurisdictions that Legal accepts carry over."""
    if playbook.reads == "contract":
        return playbook
    own = amend(_built_in("contract"), playbook.contracts)
    accepted = dict.fromkeys(playbook.accepted_jurisdictions + own.accepted_jurisdictions)
    return amend(own, {"accepted_jurisdictions": list(accepted)})


def built_in_rule(playbook: Playbook, rule_id: str) -> Rule | None:
    """The rule as it is shipped, which must not be changed. None for a rule of Legal's own."""
    return next((rule for rule in _built_in(playbook.reads).rules if rule.id == rule_id), None)


def amend(playbook: Playbook, changes: dict[str, Any]) -> Playbook:
    """Apply changes in the shape of a playbook file. Rules are matched by id, and a new id adds a rule."""
    if "checks" in changes:
        raise PlaybookError(Problem(("checks",), "`checks` are about the file itself, and can't be changed."))
    if changes.get("reads", playbook.reads) != playbook.reads:
        raise PlaybookError(Problem(("reads",), "`reads` can't be changed. Use `extends` to pick where to start."))
    rules = {rule.id: rule.model_dump() for rule in playbook.rules}
    changed_rules = changes.get("rules") or []
    if not isinstance(changed_rules, list) or not all(isinstance(r, dict) and "id" in r for r in changed_rules):
        raise PlaybookError(Problem(("rules",), "`rules` must be a list, and each rule must have an `id`."))
    for change in changed_rules:
        rule_id = str(change["id"])
        if rule_id not in rules and not change.get("examples"):
            raise PlaybookError(unknown_rule(rule_id, playbook))
        rules[rule_id] = _changed(rules.get(rule_id, {}), change)
    try:
        amended = Playbook.model_validate(playbook.model_dump() | changes | {"rules": list(rules.values())})
    except ValidationError as error:
        raise PlaybookError(*(in_words(each, list(rules)) for each in error.errors())) from error
    if problems := list(broken_safeguards(amended)):
        raise PlaybookError(*problems)
    return amended


def changes_between(old: Playbook, new: Playbook) -> dict[str, Any]:
    """The changes that make `old` read as `new` does. A rule that `new` lacks is switched off."""
    before = {rule.id: rule for rule in old.rules}
    rules = [{"id": rule.id, **edits} for rule in new.rules if (edits := _edits(before.pop(rule.id, None), rule))]
    rules += [{"id": rule.id, "enabled": False} for rule in before.values() if rule.enabled]
    kept = {"rules", "checks", *([] if new.contracts else ["contracts"])}
    return {key: value for key, value in _edits(old, new).items() if key not in kept} | {"rules": rules}


def _edits(old: Playbook | Rule | None, new: Playbook | Rule) -> dict[str, Any]:
    written = new.model_dump()
    return {
        key: written.get(key, {} if key == "accept" else value)
        for key, value in new
        if old is None or value != getattr(old, key)
    }


def _changed(rule: dict[str, Any], change: dict[str, Any]) -> dict[str, Any]:
    """The first position and the fallback are one wording, so a change to either changes both."""
    changed = rule | change
    positions = changed.get("positions")
    if isinstance(positions, list) and positions:
        if "fallback" not in change:
            changed["fallback"] = positions[0]
        elif "positions" not in change:
            changed["positions"] = [change["fallback"], *positions[1:]] if change["fallback"] else []
    return changed


@cache
def _built_in(name: str) -> Playbook:
    rules, checks = (parse(name, (FOLDER / f"{each}.yml").read_bytes()).changes for each in (name, "checks"))
    return Playbook.model_validate(checks | rules)
