"""Know the words with which a paper's terms give way to its signatures."""

from pipeline.outputs.compare.blanks import SIGNING_MARK
from pipeline.outputs.redline.wording import says

CLOSING = (
    r"witness|duly (?:authori[sz]ed|executed)|sign(?:ed|ing) (?:below|and return)|please (?:confirm|sign|indicate)"
    r"|ha(?:ve|s) (?:been )?(?:executed|signed|caused|entered into this)|countersign|by (?:signing|clicking)"
    r"|^\W*(?:\d+\W+)?(?:signatures?|execut(?:ed|ion)|accepted|agreed|acknowledged|remainder of|we, the undersigned)\b"
)
_SIGNS_OFF = r"^\W*(?:(?:agreed|accepted|acknowledged)(?: to)?(?: and| by| as of|:)|very truly|sincerely|yours \w+ly)"


def is_for_signing(text: str) -> bool:
    return bool(SIGNING_MARK.search(text)) or says(_SIGNS_OFF, text)
