"""How often pre-flight tells NDAs from other contracts: `python -m evals.accuracy.kinds [dev|test]`."""

import argparse

from evals.accuracy.playbook import share
from evals.labels.cuad import cuad_document
from evals.labels.data import cuad_labels, flag_labels, nda_document
from governance.policy.preflight import preflight
from pipeline.embedded.nda.kinds import classify_document
from schemas.document import Document


def kind_of(document: Document) -> str | None:
    return preflight(document, classify_document(document.text)).kind


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", default="test", choices=["dev", "test"])
    part = parser.parse_args().part
    ndas = [(kind_of(nda_document(row["id"])), row["kind"]) for row in flag_labels(part)]
    contracts = [(kind_of(cuad_document(row)), "other") for row in cuad_labels(part)]
    for title, pairs in {"Labelled NDAs": ndas, "CUAD contracts": contracts, "Both": ndas + contracts}.items():
        print(f"{title}: {share([(found == 'other') == (labelled == 'other') for found, labelled in pairs])}")
    print(f"Labelled NDAs, all four kinds: {share([found == labelled for found, labelled in ndas])}")
