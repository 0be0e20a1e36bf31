"""The forms that change a rule of the playbook, or add one."""

from bot.desk.front import Request
from bot.desk.messages import Field, Form, clip
from governance.policy.playbook_advice import usable_keys
from schemas.playbook import Playbook, Rule

_SEVERITIES = {"hard": "Escalate at once", "review": "A lawyer reviews it"}
_BLANK_RULE = Rule(id="new", title="", explanation="")


def change(request: Request, playbook: Playbook, rule: Rule) -> Form:
    severity = rule.severity if rule.enabled else "off"
    fields = [
        *_thresholds(playbook, rule.id),
        _choice("severity", clip(rule.title, 150), _SEVERITIES | {"off": "Don't flag it"}, severity),
        *_exceptions(rule, usable_keys(playbook, rule)),
        *_wording(rule),
    ]
    return Form(title="Change a rule", submit="Save", action=request.action, value=request.value, fields=fields)


def add(request: Request, playbook: Playbook) -> Form:
    kinds = {"no": "Flag an NDA that says this", "yes": "Flag an NDA that does not say this"}
    fields = [
        Field(name="title", label="Title", hint="Such as: Deadline to report a leak"),
        Field(name="explanation", label="Why it matters", kind="paragraph", hint="The sender reads this."),
        Field(
            name="examples",
            label="Example sentences",
            kind="paragraph",
            hint="One on each line. Three that are worded differently work best.",
        ),
        _choice("required", "When to flag", kinds, "no"),
        _choice("severity", "What happens then", _SEVERITIES, "review"),
        *_exceptions(_BLANK_RULE, usable_keys(playbook, _BLANK_RULE)),
        *_wording(_BLANK_RULE),
    ]
    return Form(title="Add a rule", submit="Try it", action=request.action, value=request.value, fields=fields)


def _thresholds(playbook: Playbook, rule_id: str) -> list[Field]:
    abroad = ", ".join(playbook.accepted_jurisdictions)
    fields = {
        "long_term": Field(name="max_months", label="Longest term, in months", initial=str(playbook.max_months)),
        "short_term": Field(name="min_months", label="Shortest term, in months", initial=str(playbook.min_months)),
        "non_us_jurisdiction": Field(
            name="accepted_jurisdictions",
            label="Foreign laws that we accept",
            initial=abroad,
            hint="Separate them with commas. A country covers its provinces and states.",
            optional=True,
        ),
    }
    return [fields[rule_id]] if rule_id in fields else []


def _exceptions(rule: Rule, usable: set[str]) -> list[Field]:
    limits = rule.accept
    fields = {
        "only_if_binds_us": _flag("only_if_binds_us", "Accept it if it binds only them", rule.only_if_binds_us),
        "max_months": _figure("accept_max_months", "Accept it for up to this many months", limits.max_months),
        "min_hours": _figure("accept_min_hours", "Accept a deadline of at least this many hours", limits.min_hours),
        "mutual": _flag("accept_mutual", "Accept it when it is mutual", limits.mutual),
        "allows_advertisements": _flag(
            "accept_allows_advertisements", "Accept it if job advertisements are allowed", limits.allows_advertisements
        ),
    }
    return [field for key, field in fields.items() if key in usable]


def _wording(rule: Rule) -> list[Field]:
    senders = {"no": "Legal only", "yes": "The sender, without waiting for Legal"}
    return [
        Field(name="fallback", label="Fallback wording", kind="paragraph", initial=rule.fallback, optional=True),
        Field(
            name="positions",
            label="What to offer if they refuse it",
            kind="paragraph",
            initial="\n".join(" ".join(position.split()) for position in rule.positions[1:]),
            hint="One wording on each line, offered in turn. Only approvers see one before it is offered.",
            optional=True,
        ),
        _choice("self_serve", "Who may send this fix", senders, "yes" if rule.self_serve else "no"),
    ]


def _choice(name: str, label: str, options: dict[str, str], initial: str) -> Field:
    return Field(name=name, label=label, kind="choice", options=options, initial=initial)


def _flag(name: str, label: str, is_set: bool) -> Field:
    field = _choice(name, label, {"no": "No", "yes": "Yes"}, "yes" if is_set else "no")
    field.hint = "A clause is accepted only if it meets every limit that you set." if name.startswith("accept_") else ""
    return field


def _figure(name: str, label: str, value: int | None) -> Field:
    return Field(name=name, label=label, initial=str(value or ""), optional=True)
