"""Decide whether a message is for the bot, and what it may mean."""

import re

from bot.desk.conversation.intents import LINK, Guess, Intent, words_in
from bot.desk.front import Remark

# How sure we must be that a message wants an answer, by whether it is a question.
_IN_OWN_THREAD = {True: 0.55, False: 0.8}
_QUESTION = re.compile(r"(?i)\?|^(?:any|when|where|who|what|how|why|is|are|can|could|do|does|did|has)\b")
_UNPROMPTED = 0.85
_SURE = 0.8
_WORTH_OFFERING = 0.03


def meanings(remark: Remark, guess: Guess, in_own_thread: bool, in_intake: bool) -> list[Intent]:
    """The intents to answer: one if the message is clear, up to three to offer if not, or none to stay silent."""
    best, is_question = guess.requests[0], bool(_QUESTION.search(LINK.sub("", remark.text)))
    only_a_link = words_in(remark.text) == ["xlink"]
    if not words_in(remark.text):
        return [Intent.FILE] if remark.has_files and remark.is_for_us else []
    if remark.is_for_us:
        if only_a_link:
            return [Intent.FILE]
        # "Thanks" and the like get no reply. Anything else that is said to the bot does.
        ends_it = guess.chances[Intent.THANKS] > 0.5 or (guess.chances[Intent.THANKS] > 0.25 > guess.wants_answer)
        return [] if ends_it else _likeliest(guess)
    if remark.names_others:
        return []
    if in_own_thread:
        if only_a_link:
            return [Intent.FILE]
        is_greeting = best is Intent.HELP and not is_question
        return _likeliest(guess) if guess.wants_answer > _IN_OWN_THREAD[is_question] and not is_greeting else []
    if in_intake and remark.starts_thread:
        unprompted = (Intent.PAPER, Intent.LOOKUP, Intent.FILE)
        is_plain = best in unprompted and guess.chances[best] > _UNPROMPTED
        return [Intent.FILE] if only_a_link else [best] * is_plain
    return []


def _likeliest(guess: Guess) -> list[Intent]:
    best, *others = guess.requests
    # These two intents get the same answer, so their chances are added together.
    twins = (Intent.STATUS, Intent.SIGN)
    if sum(guess.chances[each] for each in (twins if best in twins else [best])) > _SURE * max(guess.wants_answer, 0.7):
        return [best]
    return [
        best,
        others[0],
        *(each for each in others[1:2] if guess.chances[each] > _WORTH_OFFERING * guess.wants_answer),
    ]
