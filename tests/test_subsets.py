"""A test that is renamed must not drop out of the `quick` or `smoke` subset unnoticed."""

from pathlib import Path

import pytest

from tests.conftest import MARKED


@pytest.mark.parametrize("start", [start for starts in MARKED.values() for start in starts])
def test_each_listed_start_names_a_test(start):
    path, _, name = start.partition("::")
    files = Path(__file__).parent.glob(f"{path}*")

    assert any(file.is_file() and f"def {name or 'test_'}" in file.read_text("utf-8") for file in files)
