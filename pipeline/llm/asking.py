"""Put a role's questions to its model: concurrently, again after a bad reply, and all under one deadline."""

import asyncio
import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from pipeline.llm.parsing import CutOff, R, Unusable, parse
from pipeline.llm.prompts import Prompt
from pipeline.llm.providers import Completion, Request, Send, Unavailable, connect
from pipeline.llm.replies import Scope, wire_schema
from pipeline.llm.settings import Seat
from pipeline.llm.witness import announce
from schemas.handoffs import ModelCall

ATTEMPTS = 4
CONCURRENT_REQUESTS = 4


class Question(NamedTuple):
    prompt: Prompt
    # Already masked. Sent as JSON, so that a document's words can't pose as our instructions.
    material: dict[str, Any]
    scope: Scope
    # What the audit log says was sent. No document text.
    summary: str


class Turn:
    """One role's turn with its model. `calls` has every request, answered or not."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.calls: list[ModelCall] = []

    def ask(self, questions: Sequence[Question], reply: type[R]) -> list[R]:
        """A reply to each question, in order, or `Unavailable`."""
        announce([self._call(question) for question in questions])
        try:
            return asyncio.run(self._ask_all(questions, reply))
        except TimeoutError:
            raise Unavailable(f"did not answer within {self.seat.deadline:g} seconds") from None
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

    async def _ask_all(self, questions: Sequence[Question], reply: type[R]) -> list[R]:
        slots = asyncio.Semaphore(CONCURRENT_REQUESTS)

        async def ask_one(question: Question) -> R:
            async with slots:
                return await self._ask(send, question, reply)

        async with connect(self.seat) as send, asyncio.timeout(self.seat.deadline), asyncio.TaskGroup() as group:
            tasks = [group.create_task(ask_one(question)) for question in questions]
        return [task.result() for task in tasks]

    async def _ask(self, send: Send, question: Question, reply: type[R]) -> R:
        material = json.dumps(question.material, ensure_ascii=False)
        schema = wire_schema(reply, question.scope)
        request = Request(question.prompt.text, [_message("user", material)], schema, self.seat.output_tokens)
        for _ in range(ATTEMPTS):
            call = self._call(question)
            self.calls.append(call)
            completion = await send(request)
            call.input_tokens, call.output_tokens = completion.input_tokens, completion.output_tokens
            if completion.ending in ("refused", "malformed"):
                # Send the same request again. If the refusal stayed in the conversation, the model would repeat it.
                call.outcome = completion.ending
                continue
            try:
                if completion.ending == "cut off":
                    raise CutOff
                answer, call.outcome = parse(completion.text, reply, question.scope)
                return answer
            except Unusable as error:
                call.outcome = "cut off" if isinstance(error, CutOff) else "invalid"
                request = _with_error(request, completion, error)
                if isinstance(error, CutOff):
                    request = request._replace(max_tokens=2 * self.seat.output_tokens)
        raise Unavailable(f"gave no usable reply in {ATTEMPTS} tries (last reply: {call.outcome})")

    def _call(self, question: Question) -> ModelCall:
        return ModelCall(
            role=self.seat.role,
            provider=self.seat.host,
            model=self.seat.model,
            sent=question.summary,
            prompt=question.prompt.version,
        )


def _with_error(request: Request, completion: Completion, error: Unusable) -> Request:
    # A reply that ran on until it was cut off would fill the model's context.
    previous = completion.text[:500] if isinstance(error, CutOff) else completion.text
    correction = f"That reply can't be used. {error}\nSend the whole JSON object again, corrected."
    exchange = [_message("assistant", previous.strip() or "(nothing)"), _message("user", correction)]
    return request._replace(messages=[request.messages[0], *exchange])


def _message(role: str, content: str) -> dict[str, str]:
    return {"role": role, "content": content.encode(errors="replace").decode()}
