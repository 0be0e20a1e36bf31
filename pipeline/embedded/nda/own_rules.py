"""Rules that Legal adds to a playbook: a clause fires one when it says much the same as the rule's examples."""

import numpy as np

from pipeline.embedded.models.encoder import encode
from pipeline.embedded.models.linear import Scores
from pipeline.embedded.nda.limits import hours_allowed
from pipeline.embedded.nda.positions import says_the_same
from pipeline.embedded.nda.rules import FIRES, Answer
from pipeline.embedded.nda.stance import Stance, stance, subject_words
from pipeline.text.clauses import lead_in_text
from pipeline.text.durations import find_durations
from schemas.handoffs import Clause
from schemas.playbook import Accept, Rule

_ALIKE = 0.45
_STEEPNESS = 30
_LIKELY, _SURE = 0.8, 0.98


def answer_own_rules(clauses: list[Clause], rules: list[Rule]) -> dict[str, Answer]:
    live = [clause for clause in clauses if not clause.unticked and not clause.is_heading]
    lead_ins = [lead_in_text(clause, clauses) for clause in live] if rules else []
    sentences = [f"{lead_in} {clause.text}" for lead_in, clause in zip(lead_ins, live, strict=False)]
    answers = {rule.id: _required(rule, sentences) for rule in rules if rule.required}
    flagging = [rule for rule in rules if not rule.required]
    if not flagging or not live:
        return answers | {rule.id: Answer(0.0, []) for rule in flagging}
    meanings = encode([clause.text for clause in live], lead_ins).meanings
    # Subtracting the document's average leaves what each clause is about. The 2 damps that in a very short one.
    usual = meanings.sum(axis=0) / (len(meanings) + 2)
    topics = _unit(meanings - usual)
    for rule in flagging:
        texts = [*rule.examples, *filter(None, [rule.description])]
        examples = _unit(encode(texts, [""] * len(texts)).meanings - usual)
        likeness = topics @ _unit(examples.mean(axis=0))
        chances = 1 / (1 + np.exp(_STEEPNESS * (_ALIKE - likeness)))
        # The encoder was trained on the usual risks, and can miss a new subject that is put in the examples' own words.
        subjects = list(map(subject_words, rule.examples))
        echoes = [any(_has_most_of(each, subject, at_least=2) for subject in subjects) for each in sentences]
        chances = np.maximum(chances, _LIKELY * np.array(echoes))
        for at in np.flatnonzero(chances >= FIRES):
            chances[at] *= not _differs(rule, sentences[at], live[at], clauses)
        firing = [live[at] for at in np.argsort(-chances) if chances[at] >= FIRES]
        answers[rule.id] = Answer(float(chances.max()), firing)
    return answers


def _differs(rule: Rule, sentence: str, clause: Clause, clauses: list[Clause]) -> bool:
    """Whether a clause on the rule's subject says the opposite, lacks the examples' deadline, or is our own fix."""
    subject = subject_words(" ".join(rule.examples))
    stances = {stance(example, subject) for example in rule.examples}
    opposite = {Stance.AFFIRMS: Stance.DENIES, Stance.DENIES: Stance.AFFIRMS}.get(stance(sentence, subject))
    lacks_period = rule.accept == Accept() and all(map(_sets_a_deadline, rule.examples))
    return (
        stances == {opposite}
        or (lacks_period and hours_allowed(sentence) is None and not find_durations(sentence))
        or (not rule.positions and bool(rule.fallback) and says_the_same(clause, rule.fallback, clauses))
    )


def _has_most_of(sentence: str, subject: frozenset[str], at_least: int = 1) -> bool:
    shared = len(subject_words(sentence) & subject)
    return shared >= at_least and 2 * shared > len(subject)


def _sets_a_deadline(example: str) -> bool:
    return bool(hours_allowed(example))


def _required(rule: Rule, sentences: list[str]) -> Answer:
    """Likeness of subject is too loose a proof: "its advisers" is much like "its affiliates". So words must match."""
    examples = [each for each in (*rule.examples, rule.fallback, *rule.positions) if each]
    wanted = [(subject, stance(example, subject)) for example in examples if (subject := subject_words(example))]
    # A word that most of the examples share is what the rule is about, and is enough alone.
    telling = {w for subject, _ in wanted for w in subject if 2 * sum(w in other for other, _ in wanted) > len(wanted)}

    def says(sentence: str, subject: frozenset[str], wanted_stance: Stance) -> bool:
        shared = subject_words(sentence) & subject
        if not _has_most_of(sentence, subject) and not (len(wanted) > 2 and telling and telling <= shared):
            return False
        found = stance(sentence, shared)
        return found is wanted_stance or (found, wanted_stance) == (Stance.NEEDS_CONSENT, Stance.DENIES)

    is_there = any(says(sentence, *each) for sentence in sentences for each in wanted)
    return Answer(1 - _SURE if is_there else _SURE, [])


def _unit(vectors: Scores) -> Scores:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True), dtype=np.float32)
