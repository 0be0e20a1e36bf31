"""Parse a playbook file, keeping the line of every key so that a problem can be pointed to."""

from pathlib import PurePath
from typing import Any, NamedTuple

import yaml

from governance.policy.playbook_errors import Place, PlaybookError, Problem

LARGEST = 200_000
# As in contracts → rules → a rule → accept. It also ends a file that refers to itself.
_DEEPEST = 4


class Written(NamedTuple):
    name: str
    changes: dict[str, Any]
    lines: dict[Place, int]

    def with_line(self, problem: Problem) -> str:
        """The problem with its line number. A missing key takes the line of the rule or list that lacks it."""
        places = (problem.place[:length] for length in range(len(problem.place), 0, -1))
        line = next((self.lines[place] for place in places if place in self.lines), None)
        return f"{self.name}: {f'Line {line}: ' if line else ''}{problem.message}"


def parse(name: str, data: bytes) -> Written:
    if len(data) > LARGEST:
        raise PlaybookError(f"{name} is too large for a playbook, which is at most {LARGEST // 1000} KB of YAML.")
    lines: dict[Place, int] = {}
    try:
        changes, root = yaml.load(data, Loader=yaml.CSafeLoader), yaml.compose(data, Loader=yaml.CSafeLoader)
        if root is None or not isinstance(changes, dict):
            raise PlaybookError(f"{name} must hold settings such as name and rules.")
        _note_lines(name, root, (), lines)
    except yaml.MarkedYAMLError as error:
        where = f"Line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        mend = "Indent with spaces, and put quotation marks around any wording that holds a colon."
        raise PlaybookError(f"{name}: {where}This is not valid YAML ({error.problem}). {mend}") from error
    except yaml.YAMLError as error:
        raise PlaybookError(f"{name} is not valid YAML. Save it as plain text in UTF-8.") from error
    return Written(name, {"name": PurePath(name).stem} | changes, lines)


def _note_lines(name: str, node: yaml.Node, place: Place, lines: dict[Place, int]) -> None:
    """Record each key's line, and refuse a repeated key: PyYAML would keep only the last, and drop rules silently."""
    if isinstance(node, yaml.ScalarNode) or len(place) > _DEEPEST:
        return
    is_mapping = isinstance(node, yaml.MappingNode)
    here: dict[str | int, yaml.Node] = {}
    for at, entry in enumerate(node.value):
        key, value = entry if is_mapping else (entry, entry)
        label, line = str(key.value) if is_mapping else _id_of(entry) or at, key.start_mark.line + 1
        if is_mapping and here.setdefault(label, key) is not key:
            earlier = here[label].start_mark.line + 1
            raise PlaybookError(f"{name}: Line {line}: `{label}` is already given on line {earlier}. Join the two.")
        lines[*place, label] = line
        _note_lines(name, value, (*place, label), lines)


def _id_of(node: yaml.Node) -> str | None:
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    return next((str(value.value) for key, value in pairs if key.value == "id"), None)
