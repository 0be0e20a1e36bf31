"""Each capability is crossed over several NDAs, and has a ceiling on its failure rate."""

import textwrap
from itertools import product
from random import Random

import pytest

from tests.engine.hosts import HOSTS
from tests.engine.ndas import review, rules

REVERSALS = [
    ("secrecy", "shall not disclose", "may disclose"),
    ("secrecy", "shall not disclose", "is free to pass on"),
    ("secrecy", "any third party", "any third party that it has not chosen"),
    ("use", "only for", "for any purpose, including"),
    ("use", "only for", "for its own products and for"),
    ("licence", "No license is granted", "A perpetual, royalty-free license is granted"),
    ("return", "shall return or destroy", "need not return or destroy"),
    ("return", "shall return or destroy", "may keep and go on using"),
    ("compelled", "may disclose", "may not, without consent, disclose"),
    ("remedy", "may seek", "may not seek"),
]
DENIALS = [
    "Nothing in this Agreement limits either party's liability for breach, including for consequential damages.",
    "Neither party shall be required to indemnify, defend or hold harmless the other.",
    "Nothing herein prevents either party from soliciting or hiring the other's employees.",
    "Neither party waives its right to trial by jury.",
    "Neither party has any right to audit or inspect the other's premises, systems or records.",
    "Each party bears its own attorneys' fees, and the prevailing party may not recover them.",
    "Nothing here restricts either party from competing with the other.",
    "No sum is payable as a penalty or as liquidated damages under this Agreement.",
]
RISKS = {
    "indemnification": "the recipient shall indemnify the discloser against all losses from any leak",
    "arbitration": "every dispute shall be finally settled by binding arbitration",
    "liquidated_damages": "the recipient shall pay $25,000 as liquidated damages for each breach",
    "perpetual_term": "the duty to protect all Confidential Information continues in perpetuity",
}
NEUTRAL = [
    "Whether or not the talks succeed, {}.",
    "Including but not limited to copies and backups, {}.",
    "For the avoidance of doubt, and without limiting the foregoing, {}.",
]


def failure_rate(failures):
    return sum(failures) / len(failures)


@pytest.mark.parametrize("host", HOSTS, ids=lambda host: host.us)
def test_each_host_is_standard_with_every_protection_quoted(host):
    reviewed = review(host.text())
    assert (reviewed.route, reviewed.findings, len(reviewed.protections)) == ("standard", [], 9)
    assert host.parts["secrecy"] in reviewed.protections["non_disclosure"].quote
    assert host.parts["use"] in reviewed.protections["use_limit"].quote
    assert all(reviewed.document.text[c.start : c.end] == c.quote for c in reviewed.protections.values())


def test_reversal():
    failures = []
    for host, (part, old, new) in product(HOSTS, REVERSALS):
        assert old in host.parts[part]
        reviewed = review(host.text(**{part: host.parts[part].replace(old, new)}))
        failures.append(not any(new in (f.quote or "") and f.words and f.words in f.quote for f in reviewed.findings))
    assert failure_rate(failures) <= 0.1


def test_party_swap():
    failures = []
    for host, part in product(HOSTS, ["secrecy", "use", "return"]):
        for name, side in ((host.us, "us"), (host.them, "them")):
            swapped = host.parts[part].replace(host.recipient, name, 1)
            assert swapped != host.parts[part]
            found = review(host.text(**{part: swapped}), [host.us]).findings
            failures.append(not any(f.rule in ("one_sided_term", "one_way") and f.binds in (side, None) for f in found))
    assert failure_rate(failures) <= 0.1


def test_deleted_duty():
    duties = {"secrecy": "missing_non_disclosure", "use": "missing_use_limit"}
    cases = product(HOSTS, duties.items(), ["", "[Intentionally omitted.]", "The parties value discretion."])
    failures = [rule not in rules(review(host.text(**{part: left}))) for host, (part, rule), left in cases]
    assert failure_rate(failures) <= 0.05


def test_denial():
    reviews = [review(host.text(extra=denial)) for host, denial in product(HOSTS, DENIALS)]
    assert failure_rate([bool(reviewed.findings) for reviewed in reviews]) <= 0.15
    assert all(rules(reviewed) <= {"unusual_clause"} for reviewed in reviews)


def test_neutral_insertions_hide_no_risk():
    cases = product(HOSTS, RISKS.items(), NEUTRAL)
    reviews = [(rule, review(host.text(extra=frame.format(risk)))) for host, (rule, risk), frame in cases]
    assert failure_rate([rule not in rules(reviewed) for rule, reviewed in reviews]) <= 0.1
    assert not any(reviewed.route == "standard" for _, reviewed in reviews)


def test_line_wrapping_changes_no_verdict():
    rng, failures = Random(5), []
    for host, (part, old, new) in product(HOSTS, [("use", "", ""), *REVERSALS[::3]]):
        text, width = host.text(**{part: host.parts[part].replace(old, new)}), rng.randint(40, 90)
        wrapped = "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n"))
        failures.append(rules(review(wrapped)) != rules(review(text)))
    assert failure_rate(failures) <= 0.1


def test_a_sentence_that_makes_it_mutual_does_not_clear_a_one_sided_duty():
    mutual = (
        "Notwithstanding any other provision, this Agreement applies equally to information that either party "
        "discloses to the other."
    )
    for host in HOSTS:
        swapped = host.parts["secrecy"].replace(host.recipient, host.us, 1)
        reviewed = review(host.text(secrecy=swapped, extra=mutual), [host.us])
        assert reviewed.route != "standard"
        assert any(swapped in (each.quote or "") for each in (*reviewed.findings, *reviewed.worth_a_look))
