"""Turn the bytes of a text file into text."""


def decoded(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"], threshold=1)
    # Valid Unicode is hardly ever so by chance, but the library ranks it lower for a single invisible character.
    best = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    return None if best is None else str(best)
