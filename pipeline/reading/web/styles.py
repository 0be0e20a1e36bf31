"""The part of CSS that decides whether text shows, and how a list is numbered."""

import re
from collections import defaultdict
from operator import mul
from typing import NamedTuple

import cssselect
import tinycss2
from lxml import etree
from tinycss2.color3 import parse_color

from pipeline.reading.layout.contrast import LUMA, SMALLEST_POINTS, WHITE, blends_in
from pipeline.reading.office.package import Element

_WANTED = re.compile(
    "display|visibility|opacity|color|background(-color|-image)?|font(-size)?|left|top|text-indent|margin-(left|top)"
    "|(max-)?(height|width)|overflow|clip(-path)?|transform|list-style(-type)?|content|mso-hide|white-space"
    "|text-decoration(-line)?"
)
_LENGTH = re.compile(r"(?<![\w.])(-?(?:\d+\.?\d*|\.\d+))(px|pt|r?em|%|in|cm|mm|v[wh])?(?![\w.])")
_POINTS = {None: 0.75, "px": 0.75, "pt": 1, "in": 72, "cm": 28.3, "mm": 2.83, "rem": 12, "vw": 8, "vh": 8}
_MOST_RULES = 2000


class Look(NamedTuple):
    """What an element passes on to those inside it."""

    gone: bool = False
    ink: float = 0.0
    # None over a picture, whose colour is not known.
    ground: float | None = WHITE
    points: float = 12.0

    @property
    def unseen(self) -> bool:
        is_camouflaged = self.ground is not None and blends_in(self.ink, self.ground)
        return self.gone or self.points < SMALLEST_POINTS or is_camouflaged

    def styled(self, style: dict[str, str]) -> "Look":
        if not style:
            return self
        ink, fill = _brightness(style.get("color", "")), style.get("background-color") or style.get("background", "")
        ground = _brightness(fill if "(" in fill else fill.partition(" ")[0])
        pictured = re.search(r"url\(|gradient\(", fill + style.get("background-image", ""))
        size = style.get("font-size") or next(iter(re.findall(r"[\d.]+(?:p[xt]|r?em|%)", style.get("font", ""))), "")
        return Look(
            self.gone or _is_gone(style),
            self.ink if ink is None else ink,
            None if pictured else self.ground if ground is None else ground,
            self.points if (points := _points(size, self.points)) is None else points,
        )


class Styles:
    def __init__(self, root: Element, sheets: list[str]) -> None:
        self._rules: dict[tuple[Element, object], dict[str, str]] = defaultdict(dict)
        rules = [rule for sheet in sheets for rule in _selectors(sheet)][:_MOST_RULES]
        for selector, declarations in sorted(rules, key=lambda rule: rule[0].specificity()):
            try:
                matches = root.xpath(cssselect.HTMLTranslator().selector_to_xpath(selector))
            except (cssselect.ExpressionError, etree.XPathError):
                continue
            for element in matches:
                self._rules[element, selector.pseudo_element] |= declarations

    def of(self, element: Element) -> dict[str, str]:
        attributes = {"color": element.get("color"), "background-color": element.get("bgcolor")}
        style = {name: value for name, value in attributes.items() if value}
        if element.get("hidden") is not None:
            style["display"] = "none"
        inline = element.get("style")
        return style | self._rules.get((element, None), {}) | (_declarations(inline) if inline else {})

    def generated(self, element: Element, side: str) -> str:
        """The words that a style sheet writes before or after an element."""
        content = self._rules.get((element, side), {}).get("content", "")
        tokens = tinycss2.parse_component_value_list(content) if content else []
        return "".join(token.value for token in tokens if token.type == "string")


def _selectors(sheet: str | list[object]) -> list[tuple[cssselect.Selector, dict[str, str]]]:
    found = []
    for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
        if rule.type == "at-rule" and rule.content and tinycss2.serialize(rule.prelude).strip() in ("screen", "all"):
            found += _selectors(rule.content)
        elif rule.type == "qualified-rule" and (declarations := _declarations(rule.content)):
            try:
                found += [(selector, declarations) for selector in cssselect.parse(tinycss2.serialize(rule.prelude))]
            except cssselect.SelectorError:
                continue
    return found


def _declarations(block: str | list[object]) -> dict[str, str]:
    found = {}
    for entry in tinycss2.parse_blocks_contents(block):
        if entry.type == "declaration" and _WANTED.fullmatch(entry.lower_name):
            value = tinycss2.serialize(entry.value).strip()
            found[entry.lower_name] = value if entry.lower_name == "content" else value.lower()
    return found


def _is_gone(style: dict[str, str]) -> bool:
    def points(*names: str) -> list[float]:
        return [found for name in names if (found := _points(style.get(name, ""), 12)) is not None]

    colour = parse_color(style.get("color", ""))
    return (
        style.get("display") == "none"
        or style.get("visibility") in ("hidden", "collapse")
        or style.get("mso-hide") == "all"
        or getattr(colour, "alpha", 1) < 0.1
        or bool(re.fullmatch(r"0*(\.0\d*)?|\d%", style.get("opacity", "1")))
        or any(offset < -500 for offset in points("left", "top", "text-indent", "margin-left", "margin-top"))
        or (style.get("overflow") == "hidden" and any(size < 2 for size in points("height", "width", "max-height")))
        or bool(re.search(r"scale\(0\)|rect\([01]|inset\((50|100)%", " ".join(style.values())))
    )


def _points(length: str, inherited: float) -> float | None:
    if not (found := _LENGTH.fullmatch(length)):
        return None
    return float(found[1]) * {"em": inherited, "%": inherited / 100, **_POINTS}[found[2]]


def _brightness(value: str) -> float | None:
    colour = parse_color(value) if value else None
    if colour is None or getattr(colour, "alpha", 0) < 0.5:
        return None
    return float(WHITE * sum(map(mul, LUMA, colour)))
