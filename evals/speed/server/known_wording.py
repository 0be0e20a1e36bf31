"""The cost of known wording as the record grows: `python -m evals.speed.server.known_wording [CASES]`."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from governance.cases import known_wording
from governance.record.store import Store
from governance.record.tables import Lesson
from schemas.wording import Wording
from testkit.desk.ndas import variant_sentences

_AT_ONCE, _TRIES = 500, 20


def main(cases: int) -> None:
    chance = Random(0)
    with TemporaryDirectory() as folder:
        store = Store(f"sqlite:///{folder}/record.db")
        for first in range(0, cases, _AT_ONCE):
            with store.write() as tx:
                for _ in range(min(_AT_ONCE, cases - first)):
                    known_wording.learn(tx, tx.add(Lesson()).id, variant_sentences(chance))
        library = known_wording.Library(store.read)

        def learn(sentences: list[Wording]) -> None:
            with store.write() as tx:
                known_wording.learn(tx, tx.add(Lesson()).id, sentences)

        steps: dict[str, Callable[[list[Wording]], object]] = {
            "Which sentences are known": lambda sentences: library.among([each.key for each in sentences]),
            "The nearest to every sentence": lambda sentences: library.nearest([each.text for each in sentences]),
            "Learning an approval": learn,
        }
        print(f"{cases:,} approved NDAs, {Path(folder, 'record.db').stat().st_size / 1e6:,.0f} MB")
        for name, step in steps.items():
            began = time.process_time()
            for _ in range(_TRIES):
                step(variant_sentences(chance))
            print(f"{name}: {(time.process_time() - began) / _TRIES * 1000:.1f} ms of CPU for one NDA")
        store.close()


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
