"""Text that is in an agreement's file, but is not part of the agreement."""

import re

from pipeline.forms.ticks import unticked
from pipeline.text.signing_pages import service_wording
from schemas.redline import COPY_NOTICE


def not_terms(text: str) -> list[tuple[int, int]]:
    """Options that were passed over, an e-signature service's own pages, and the header of our own Word copy."""
    our_header = [found.span() for found in re.finditer(re.escape(COPY_NOTICE), text)]
    return unticked(text) + service_wording(text) + our_header
