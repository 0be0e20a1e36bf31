"""Do two unrelated NDAs in one message stay two? Tries every ordered pair of the standard and the modern NDAs.

python -m evals.accuracy.pairs
"""

from itertools import permutations

from evals.labels.data import DATA, standard_ndas
from pipeline.forms import missing_terms, pair_covers
from pipeline.reading import read
from schemas.document import File


def main() -> None:
    files = [File(f"{name}.txt", text.encode()) for name, text in standard_ndas("all").items()]
    files += [File(path.name, path.read_bytes()) for path in sorted((DATA / "modern").iterdir())]
    documents = [read(file) for file in files if not file.name.endswith(".jsonl")]
    pairs = list(permutations(documents, 2))
    joined = [(one.name, other.name) for one, other in pairs if pair_covers([one, other], []) != [one, other]]
    print(f"{len(pairs) - len(joined)} of {len(pairs)} ordered pairs of {len(documents)} files stay two", *joined)
    print("Taken for a cover page:", [document.name for document in documents if missing_terms(document)])


if __name__ == "__main__":
    main()
