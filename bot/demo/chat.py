"""The demo's messages and files, which Slack or Teams would otherwise keep. Each is a file in one folder."""

from datetime import UTC, datetime
from pathlib import Path
from threading import RLock
from typing import Any
from uuid import uuid4

from pydantic import BaseModel

from bot.desk.front import Place
from bot.desk.messages import Message
from schemas.document import File


class SharedFile(BaseModel):
    id: str
    name: str
    size: int


class Post(BaseModel):
    id: str
    at: datetime
    author: str
    conversation: str
    # Empty at the top level.
    thread: str
    # What a person typed, or a file's caption.
    text: str = ""
    message: Message | None = None
    files: list[SharedFile] = []
    # For a private reply: who sees it, and the command that it answers.
    only_for: str = ""
    command: str = ""
    # The desk's name for a post, by which a retry finds it.
    token: str = ""
    acknowledged: bool = False
    deleted: bool = False

    @property
    def place(self) -> Place:
        """The thread to answer in: its own, or the one that it starts."""
        return Place(self.conversation, self.thread or self.id)


class Chat:
    """All the demo's posts and files. Safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, RLock()
        folder.mkdir(exist_ok=True)
        saved = [Post.model_validate_json(path.read_bytes()) for path in folder.glob("*.json")]
        self._posts = {post.id: post for post in sorted(saved, key=lambda post: int(post.id))}
        self._files = {file.id: file for post in saved for file in post.files}
        # Changes whenever a post does.
        self.revision = uuid4().hex

    def posts(self) -> list[Post]:
        """Every post, oldest first, including the emptied ones that were deleted."""
        with self._lock:
            return list(self._posts.values())

    def post(self, post_id: str | None) -> Post | None:
        """The post with this id, or None if it was deleted."""
        found = self._posts.get(post_id or "")
        return None if found is None or found.deleted else found

    def with_token(self, token: str) -> Post | None:
        return next((post for post in self.posts() if post.token == token and not post.deleted), None)

    def add(self, author: str, place: Place, **content: Any) -> Post:
        with self._lock:
            number = str(len(self._posts) + 1)
            return self._save(Post(id=number, at=datetime.now(UTC), author=author, **place._asdict(), **content))

    def change(self, post_id: str, **content: Any) -> None:
        with self._lock:
            if post := self.post(post_id):
                self._save(post.model_copy(update=content))

    def delete(self, post: Post) -> None:
        self.change(post.id, deleted=True, text="", message=None, files=[])
        for file in post.files:
            self._files.pop(file.id, None)
            (self._folder / file.id).unlink(missing_ok=True)

    def keep(self, file: File) -> SharedFile:
        shared = SharedFile(id=uuid4().hex, name=file.name, size=len(file.data))
        (self._folder / shared.id).write_bytes(file.data)
        self._files[shared.id] = shared
        return shared

    def shared(self, file_id: str) -> SharedFile | None:
        return self._files.get(file_id)

    def path_of(self, file: SharedFile) -> Path:
        return self._folder / file.id

    def open(self, file: SharedFile) -> File:
        return File(file.name, self.path_of(file).read_bytes())

    def _save(self, post: Post) -> Post:
        """Write to a temporary name and then rename, so that a crash leaves no half-written post."""
        draft = self._folder / f"{post.id}.draft"
        draft.write_text(post.model_dump_json(), encoding="utf-8")
        draft.replace(draft.with_suffix(".json"))
        self._posts[post.id], self.revision = post, uuid4().hex
        return post
