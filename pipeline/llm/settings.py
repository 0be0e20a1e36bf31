"""Which model each role uses. A role with no setting is embedded, whatever keys are in the environment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from schemas.findings import Role

ROLES: tuple[Role, ...] = ("extractor", "analyzer", "adversary", "critic")
VENDOR_URLS = {"openai": "https://api.openai.com/v1", "anthropic": "https://api.anthropic.com"}
_EFFORTS = {
    "openai": ("none", "minimal", "low", "medium", "high", "xhigh", "max"),
    "anthropic": ("low", "medium", "high", "xhigh", "max"),
}


class CouncilError(ValueError):
    """The council's settings can't be used. The message says which, and how to mend it."""


@dataclass(frozen=True)
class Seat:
    """One role's model, and how to reach it."""

    role: Role
    # The API format, "openai" or "anthropic". The server that receives the requests is `host`.
    vendor: str
    model: str
    base_url: str
    api_key: str = field(repr=False)
    # Seconds for the role's whole turn: every part, wait and retry.
    deadline: float = 90
    # The most clause text in one request.
    chunk_chars: int = 24_000
    # A model's hidden reasoning counts against this too. It is doubled after a reply that was cut off.
    output_tokens: int = 8_000
    # How long a reasoning model thinks. Sent only when set, since other models refuse the field.
    effort: str | None = None

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).netloc.rpartition("@")[2].lower().removesuffix(":443")


def seats_from(env: Mapping[str, str]) -> dict[Role, Seat]:
    env = {name: value.strip() for name, value in env.items() if value.strip()}
    seats = {role: _seat(role, env) for role in ROLES if env.get(_setting(role), "embedded").lower() != "embedded"}
    hosts = {seat.host for seat in seats.values()}
    allowed = env.get("FIRSTREAD_ALLOW_SINGLE_PROVIDER", "").lower() in ("1", "true", "yes")
    # A local address gets no exception, because it may be a gateway to an outside provider.
    if len(seats) == len(ROLES) and len(hosts) == 1 and not allowed:
        raise CouncilError(
            f"All four roles would go to {hosts.pop()}, which would then see the NDA and every step of its review. "
            "Give one role to another provider or to embedded, or set FIRSTREAD_ALLOW_SINGLE_PROVIDER=true."
        )
    return seats


def _setting(role: Role) -> str:
    return f"FIRSTREAD_{role.upper()}"


def _seat(role: Role, env: Mapping[str, str]) -> Seat:
    setting = _setting(role)
    vendor, _, model = env[setting].partition(":")
    vendor, model = vendor.strip().lower(), model.strip()
    if vendor not in VENDOR_URLS or not model:
        raise CouncilError(f"{setting} must be embedded, openai:MODEL or anthropic:MODEL.")
    # A role with its own server never gets the vendor's key.
    prefix = setting if f"{setting}_BASE_URL" in env else vendor.upper()
    base_url = env.get(f"{prefix}_BASE_URL", VENDOR_URLS[vendor]).rstrip("/")
    api_key = env.get(f"{setting}_API_KEY") or env.get(f"{prefix}_API_KEY")
    if not _is_url(base_url):
        raise CouncilError(f"{prefix}_BASE_URL must be a URL such as http://localhost:11434/v1.")
    if not api_key and base_url == VENDOR_URLS[vendor]:
        raise CouncilError(f"{setting} uses {vendor}, so set {prefix}_API_KEY.")
    deadline = _positive(env, "FIRSTREAD_MODEL_TIMEOUT", Seat.deadline)
    chunk_chars = int(_positive(env, "FIRSTREAD_MODEL_CHUNK_CHARS", Seat.chunk_chars))
    output_tokens = int(_positive(env, "FIRSTREAD_MODEL_OUTPUT_TOKENS", Seat.output_tokens))
    effort = _effort(role, vendor, env)
    return Seat(role, vendor, model, base_url, api_key or "none", deadline, chunk_chars, output_tokens, effort)


def _effort(role: Role, vendor: str, env: Mapping[str, str]) -> str | None:
    own = f"{_setting(role)}_EFFORT"
    name = own if own in env else "FIRSTREAD_MODEL_EFFORT"
    effort, allowed = env.get(name, "default").lower(), ("default", *_EFFORTS[vendor])
    if effort not in allowed:
        raise CouncilError(f"The {role} uses {vendor}, so {name} must be one of: {', '.join(allowed)}.")
    return None if effort == "default" else effort


def _is_url(text: str) -> bool:
    try:
        url = urlsplit(text)
        return url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0
    except ValueError:
        return False


def _positive(env: Mapping[str, str], name: str, default: float) -> float:
    try:
        value = float(env.get(name, default))
    except ValueError:
        value = 0
    if not 0 < value < float("inf"):
        raise CouncilError(f"{name} must be a number above zero, such as {default}.")
    return value
