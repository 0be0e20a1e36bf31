"""The two wire formats, on the vendors' own SDKs, which retry rate limits and outages as each vendor advises."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from types import ModuleType
from typing import Any, Literal, NamedTuple, cast

from pipeline.llm.settings import Seat

RETRIES = 4
# Gemini refuses a request that has the `store` field.
HOSTS_WITHOUT_STORE = ("generativelanguage.googleapis.com",)

Ending = Literal["complete", "cut off", "refused", "malformed"]
_OPENAI_ENDINGS: dict[str | None, Ending] = {"stop": "complete", "length": "cut off", "content_filter": "refused"}
_ANTHROPIC_ENDINGS: dict[str | None, Ending] = {
    "end_turn": "complete",
    "max_tokens": "cut off",
    "model_context_window_exceeded": "cut off",
    "refusal": "refused",
}

# At debug level this SDK logs whole requests, and so the NDA.
logging.getLogger("anthropic._base_client").addFilter(lambda record: record.levelno > logging.DEBUG)


class Request(NamedTuple):
    system: str
    messages: list[Any]
    schema: dict[str, Any]
    max_tokens: int


class Completion(NamedTuple):
    text: str
    ending: Ending
    input_tokens: int = 0
    output_tokens: int = 0


class Unavailable(Exception):
    """No usable answer came. The message never includes the provider's own, which may quote the NDA."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


Send = Callable[[Request], Awaitable[Completion]]


def connect(seat: Seat) -> AbstractAsyncContextManager[Send]:
    return {"openai": _openai, "anthropic": _anthropic}[seat.vendor](seat)


@asynccontextmanager
async def _openai(seat: Seat) -> AsyncIterator[Send]:
    import openai

    async def complete(request: Request) -> Completion:
        response = await client.chat.completions.create(
            model=seat.model,
            messages=[{"role": "system", "content": request.system}, *request.messages],
            response_format={
                "type": "json_schema",
                "json_schema": {"name": seat.role, "strict": True, "schema": request.schema},
            },
            max_completion_tokens=request.max_tokens,
            reasoning_effort=cast(Any, seat.effort or openai.omit),
            store=openai.omit if seat.host in HOSTS_WITHOUT_STORE else False,
        )
        choice, usage = response.choices[0], response.usage
        ending = "refused" if choice.message.refusal else _OPENAI_ENDINGS.get(choice.finish_reason, "malformed")
        tokens = (usage.prompt_tokens or 0, usage.completion_tokens or 0) if usage else (0, 0)
        return Completion(choice.message.content or "", ending, *tokens)

    async with openai.AsyncOpenAI(**_client_options(seat, openai)) as client:
        yield _guarded(complete, openai.APIError)


@asynccontextmanager
async def _anthropic(seat: Seat) -> AsyncIterator[Send]:
    import anthropic

    effort = {"effort": seat.effort} if seat.effort else {}

    async def complete(request: Request) -> Completion:
        message = await client.messages.create(
            model=seat.model,
            system=request.system,
            messages=request.messages,
            output_config=cast(Any, {"format": {"type": "json_schema", "schema": request.schema}, **effort}),
            max_tokens=request.max_tokens,
        )
        text = "".join(block.text for block in message.content if block.type == "text")
        ending = _ANTHROPIC_ENDINGS.get(message.stop_reason, "malformed")
        return Completion(text, ending, message.usage.input_tokens, message.usage.output_tokens)

    async with anthropic.AsyncAnthropic(**_client_options(seat, anthropic)) as client:
        yield _guarded(complete, anthropic.APIError)


def _guarded(complete: Send, sdk_error: type[Exception]) -> Send:
    async def send(request: Request) -> Completion:
        try:
            return await complete(request)
        except sdk_error as error:
            status = getattr(error, "status_code", None)
            raise Unavailable(f"answered with error {status}" if status else "could not be reached", status) from None
        except (AttributeError, LookupError, TypeError, ValueError):
            # The SDKs pass on whatever came with a 200, such as a proxy's own page.
            return Completion("", "malformed")

    return send


def _client_options(seat: Seat, sdk: ModuleType) -> dict[str, Any]:
    return {
        "api_key": seat.api_key,
        "base_url": seat.base_url,
        "timeout": sdk.Timeout(seat.deadline, connect=5),
        "max_retries": RETRIES,
        # A redirect would take the text and the key to a host that nobody chose.
        "http_client": sdk.DefaultAsyncHttpxClient(follow_redirects=False),
    }
