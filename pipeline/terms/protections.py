"""Find the sentence that gives a protection."""

from schemas.handoffs import Clause


def best_proof(protection: str, clauses: list[Clause]) -> tuple[float, Clause | None]:
    """The probability that some clause gives it, and the likeliest one."""
    best = max(
        (c for c in clauses if not c.is_note), key=lambda clause: clause.types.get(protection, 0.0), default=None
    )
    return best.chance(protection) if best else 0.0, best
