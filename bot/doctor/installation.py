"""Everything that `firstread doctor` checks."""

from collections.abc import Callable
from contextlib import closing

from bot import platforms
from bot.doctor.checks import Check, Checks
from bot.docusign.settings import is_set_up
from bot.server.storage import open_store, require_not_moved
from bot.settings import Settings, SetupError
from governance.policy.playbook import PlaybookError
from pipeline.embedded.models.encoder import encode
from pipeline.embedded.models.meaning import score_words
from pipeline.llm.doctor import check_council
from pipeline.reading import missing_programs


def examine(settings: Settings) -> Checks:
    for subject, check in CHECKS.items():
        try:
            yield from check(settings)
        except (SetupError, PlaybookError) as error:
            yield Check("failed", subject, str(error))


def _chat(_settings: Settings) -> Checks:
    for platform in platforms.in_use():
        yield from platform.checks()


def _record(settings: Settings) -> Checks:
    with closing(open_store(settings)) as store:
        require_not_moved(store)
    yield Check("ok", "Record", f"In {store.engine.dialect.name}, at {store.place}.")


def _playbook(settings: Settings) -> Checks:
    playbook = settings.configured_playbook()
    yield Check("ok", "Playbook", f"{playbook.name}, with {len(playbook.active_rules)} rules.")


def _company(settings: Settings) -> Checks:
    if settings.company_names:
        yield Check("ok", "Company", "; ".join(settings.company_names))
    else:
        yield Check("warning", "Company", "Set FIRSTREAD_COMPANY, or I can't tell which party is us.")


def _engine(_settings: Settings) -> Checks:
    """Run the models once. A broken install would otherwise show only as every NDA going to Legal unread."""
    try:
        sentence = "Each party shall keep the other's information secret."
        encode([sentence], [""])
        score_words(sentence, "")
    except Exception as error:
        yield Check("failed", "Engine", f"Its model does not run ({error}). Install firstread in a new environment.")
    else:
        yield Check("ok", "Engine", "Its model runs.")


def _programs(_settings: Settings) -> Checks:
    missing = missing_programs()
    yield from (Check("warning", "File formats", sentence) for sentence in missing)
    if not missing:
        yield Check("ok", "File formats", "All can be read.")


def _models(_settings: Settings) -> Checks:
    for role in check_council():
        yield Check("ok" if role.ok else "failed", role.role.capitalize(), role.message)


def _docusign(_settings: Settings) -> Checks:
    if is_set_up():
        from bot.docusign.doctor import checks

        yield from checks()


CHECKS: dict[str, Callable[[Settings], Checks]] = {
    "Chat": _chat,
    "Record": _record,
    "Playbook": _playbook,
    "Company": _company,
    "Engine": _engine,
    "File formats": _programs,
    "Models": _models,
    "DocuSign": _docusign,
}
