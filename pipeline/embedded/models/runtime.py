"""Load the networks and tokenizers that ship in the package. Both libraries are slow to import, so that waits too."""

import os
from functools import cache
from typing import TYPE_CHECKING, Any

from pipeline.embedded.models.linear import WEIGHTS

if TYPE_CHECKING:
    from tokenizers import Tokenizer


@cache
def load_tokenizer(name: str) -> "Tokenizer":
    from tokenizers import Tokenizer

    return Tokenizer.from_file(str(WEIGHTS / name))


@cache
def load_session(name: str) -> Any:
    # The library may report to its makers as it is imported, before it can be asked not to.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # Clauses are short, so reading several side by side wastes less than sharing out each one.
    options.intra_op_num_threads = 1
    # On a CPU this fused step is several times slower than the two that it replaces.
    slower = ["SkipLayerNormFusion"]
    return onnxruntime.InferenceSession(WEIGHTS / name, options, ["CPUExecutionProvider"], disabled_optimizers=slower)
