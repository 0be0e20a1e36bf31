"""The requests that the page makes. Whoever is at this computer plays all three people."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Request, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from bot.demo import people, previews
from bot.demo.acts import Acts
from bot.demo.chat import Chat, SharedFile
from bot.demo.people import INTAKE, SENDER, User
from bot.demo.samples import SAMPLES
from bot.demo.samples.sending import SIGNED, send_sample
from bot.demo.settings import set_company
from bot.demo.state import State
from bot.desk.desk import Parser
from bot.desk.downloads import require_small_enough
from bot.desk.front import Place
from bot.desk.messages import Form, Message
from governance.policy.permissions import Refusal
from schemas.document import File

# The same limit as Slack's.
_LONGEST_MESSAGE = 40_000


class Said(BaseModel):
    user: User
    conversation: str
    thread: str = ""
    text: str = ""
    files: list[str] = []


class Clicked(BaseModel):
    user: User
    action: str
    value: str = ""
    # The post that has the button. None for the queue.
    post: str | None = None


class Submitted(BaseModel):
    user: User
    action: str
    value: str = ""
    answers: dict[str, str]


def chat_routes(acts: Acts, state: Callable[[str], State]) -> APIRouter:
    router, chat = APIRouter(), acts.chat

    @router.get("/state")
    def current_state(revision: str = "") -> State:
        return state(revision)

    @router.post("/messages")
    def say(said: Said) -> None:
        if len(said.text) > _LONGEST_MESSAGE:
            raise Refusal(f"A message can have {_LONGEST_MESSAGE:,} characters at most. Attach it as a file.")
        if not (said.text.strip() or said.files):
            raise Refusal("Type a message, or attach a file.")
        place = _place(chat, said.user, said.conversation, said.thread)
        acts.say(said.user, place, said.text, [_shared(chat, file_id) for file_id in said.files])

    @router.delete("/messages/{post_id}")
    def delete(post_id: str, user: User) -> None:
        if post := chat.post(post_id):
            if user not in (post.author, post.only_for):
                raise Refusal("Only its author can delete a message.")
            acts.delete(post)

    @router.post("/clicks")
    def click(clicked: Clicked) -> Message | Form | None:
        return acts.click(clicked.user, clicked.action, clicked.value, chat.post(clicked.post))

    @router.post("/forms")
    def submit(form: Submitted) -> Message | None:
        return acts.submit(form.user, form.action, form.value, form.answers)

    @router.post("/samples/{name}")
    def sample(name: str, conversation: Annotated[str, Body(embed=True)] = INTAKE) -> Place:
        if name not in (*SAMPLES, SIGNED):
            raise HTTPException(404, "There is no such sample.")
        return send_sample(acts, name, _place(chat, SENDER, conversation).conversation)

    @router.put("/company")
    def company(name: Annotated[str, Body(embed=True)]) -> None:
        set_company(acts.desk.settings, name)

    return router


def file_routes(chat: Chat, parser: Parser) -> APIRouter:
    router = APIRouter(prefix="/files")

    @router.post("")
    async def upload(request: Request, name: str) -> SharedFile:
        data = bytearray()
        async for chunk in request.stream():
            data += chunk
            require_small_enough(len(data))
        return await run_in_threadpool(chat.keep, File(name, bytes(data)))

    @router.get("/{file_id}")
    def download(file_id: str) -> FileResponse:
        """Serve the file as plain bytes. Under its own type, an HTML file would run as a part of this page."""
        file = _shared(chat, file_id)
        return FileResponse(chat.path_of(file), filename=file.name or "file", media_type="application/octet-stream")

    @router.get("/{file_id}/preview")
    def preview(file_id: str) -> previews.Preview:
        return parser.call(previews.preview, chat.open(_shared(chat, file_id)))

    @router.get("/{file_id}/pages/{index}")
    def page(file_id: str, index: int) -> Response:
        picture = parser.call(previews.page_picture, chat.open(_shared(chat, file_id)), index)
        return Response(picture, media_type="image/png")

    return router


def _place(chat: Chat, user: str, conversation: str, thread: str = "") -> Place:
    if conversation not in people.conversations_of(user):
        raise Refusal(f"{people.PEOPLE[user].name} is not in that conversation.")
    if thread and ((first := chat.post(thread)) is None or first.place != Place(conversation, thread)):
        raise Refusal("That thread is no longer there.")
    return Place(conversation, thread)


def _shared(chat: Chat, file_id: str) -> SharedFile:
    if file := chat.shared(file_id):
        return file
    raise HTTPException(404, "That file was deleted.")
