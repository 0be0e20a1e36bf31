"""How single lines of a message are put together."""

import pytest

from bot.desk.views.findings import what_changed
from bot.desk.views.own_paper import thread_start
from pipeline.outputs.compare import compare_versions
from pipeline.reading import read
from schemas.document import File
from testkit.desk.ndas import STANDARD


def text_of(blocks):
    return "\n".join("".join(span.text for span in line.spans) for block in blocks for line in block.lines)


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("State of Delaware.", "State of Texas.", "State of Delaware Texas. "),
        ("at least reasonable care", "at least slight care", "at least reasonable slight care"),
        ("at least reasonable care", "reasonable care", "protect it with at least reasonable care"),
    ],
)
def test_a_change_is_spaced_as_the_document_is(old, new, shown):
    versions = [read(File("nda.txt", text.encode())) for text in (STANDARD, STANDARD.replace(old, new))]

    assert shown in text_of(what_changed(compare_versions(*versions)))


def test_a_name_that_ends_in_a_full_stop_gets_no_second_one():
    assert ".." not in text_of(thread_start("Wayne Enterprises, Inc.").blocks)
