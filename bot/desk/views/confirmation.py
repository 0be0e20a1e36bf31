"""What a lawyer checks before confirming an NDA: its key terms, and the sentences that are least ordinary."""

from bot.desk.messages import Block, Line, block, bold, clip, line
from bot.desk.views.marking import differences, quoted
from schemas.handoffs import Cited
from schemas.protections import PROTECTIONS
from schemas.review import Review

_EXCEPTION = "Exception for "
_NEARLY_KNOWN_SHOWN = 3


def confirmation(review: Review, in_full: bool = False) -> list[Block]:
    """The key terms and unusual sentences. Unless `in_full`, exceptions are only listed and quotes are shorter."""
    near = [sentence for sentence in review.nearly_known if sentence.known]
    shown = near if in_full else near[:_NEARLY_KNOWN_SHOWN]
    doubtful = [each for each in review.worth_a_look if all(each.start != other.start for other in shown)]
    more = f" ({len(shown)} of {len(near)})" if len(shown) < len(near) else ""
    blocks = [
        _titled("Key terms", "", _key_terms(review, in_full)),
        _titled(
            f"Nearly known wording{more}",
            "how these differ from wording that Legal approved before",
            [_placed(each, each.page, differences(each.known, each.wording)) for each in shown],
        ),
        _titled(
            "Worth a look",
            "these sentences break no rule, but are the least usual",
            [_placed(each, each.page, quoted(each.quote, each.words, 900 if in_full else 260)) for each in doubtful],
        ),
        block(line("Every sentence is wording that Legal has approved before.") if review.new_sentences == 0 else None),
    ]
    return [each for each in blocks if each.lines]


def has_confirmation(review: Review) -> bool:
    return bool(review.protections or review.worth_a_look)


def place(section: str | None, page: int | None = None) -> str:
    return ", ".join(filter(None, [f"§{clip(section, 20)}" if section else "", f"p. {page}" if page else ""]))


def _key_terms(review: Review, in_full: bool) -> list[Line]:
    """A line for each protection. A sentence that gives several of them is quoted once."""
    by_sentence: dict[int, tuple[list[str], Cited]] = {}
    exceptions = []
    for name, protection in PROTECTIONS.items():
        if (cited := review.protections.get(name)) is None:
            continue
        if protection.title.startswith(_EXCEPTION) and not in_full:
            exceptions.append(protection.title.removeprefix(_EXCEPTION) + _bracketed(cited))
        else:
            by_sentence.setdefault(cited.start, ([], cited))[0].append(protection.title)
    lines = [
        line(f"{'; '.join(titles)}{_bracketed(cited)}: “{clip(cited.quote, 600 if in_full else 220)}”")
        for titles, cited in by_sentence.values()
    ]
    return lines + [line("Exceptions: ", ", ".join(exceptions), ".")] * bool(exceptions)


def _bracketed(cited: Cited) -> str:
    return f" ({place(cited.section)})" if cited.section else ""


def _placed(cited: Cited, page: int | None, quote: Line) -> Line:
    where = place(cited.section, page)
    return line(f"{where}: " if where else "", *quote.spans, quoted=True)


def _titled(title: str, hint: str, lines: list[Line]) -> Block:
    return block(line(bold(title), f" · {hint}" if hint else ""), *lines) if lines else Block()
