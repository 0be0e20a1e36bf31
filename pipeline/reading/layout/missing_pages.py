"""Pages that a file lacks, by its printed page numbers."""

import re
from itertools import pairwise

from pipeline.reading.draft import Line, unread
from schemas.document import ReadingNote

_PAGE_OF = re.compile(r"(?i)(?:\bpage |^)(\d{1,3}) ?(?:of|/) ?(\d{1,3})(?![\d/])")
_PAGE = re.compile(r"(?i)[-– ]*(?:page )?(\d{1,3})[-– ]*")


def missing_pages(furniture: list[Line], body: list[Line], page_count: int) -> list[ReadingNote]:
    counted = [(line.page, int(of[1]), int(of[2])) for line in furniture if (of := _PAGE_OF.search(line.text))]
    plain = [(line.page, int(bare[1])) for line in furniture if (bare := _PAGE.fullmatch(line.text))]
    missing: set[int] = set()
    for numbers in ([(page, number) for page, number, _ in counted], plain):
        for (page, number), (next_page, next_number) in pairwise(numbers):
            if next_page == page + 1 and next_number < number + 20:
                missing.update(range(number + 1, next_number))
    if counted:
        (first_page, first, _), (last_page, last, total) = counted[0], counted[-1]
        missing.update(range(1, first - first_page + 1), range(last + page_count - last_page + 1, total + 1))
    missing -= {int(line.text) for line in body if len(line.text) < 3 and line.text.isdecimal()}
    if not missing:
        return []
    listed = ", ".join(map(str, sorted(missing)[:10]))
    return [unread(f"Going by the printed page numbers, the file is missing page{'s' * (len(missing) > 1)} {listed}.")]
