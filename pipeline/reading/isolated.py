"""Read files in separate processes under a time and memory cap, so that one file can't stall or end the server.

A malicious file could take its worker over, so replies are JSON, never pickle, and are checked against a type.
"""

import os
import pickle
import queue
import resource
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from inspect import isfunction
from tempfile import TemporaryDirectory
from typing import Any, ParamSpec, TypeVar, get_type_hints

from pydantic import ConfigDict, TypeAdapter, ValidationError

from pipeline import reading
from pipeline.reading.cleaning.dictionary import ranks
from pipeline.reading.draft import Unreadable, unread
from pipeline.reading.intake.limits import MAX_UNPACKED_BYTES
from schemas.document import Document, File, Rejected

__all__ = ["IsolatedReader", "Unreadable"]

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
# A worker gets no token or key.
_PASSED_ON = ("PATH", "HOME", "LANG", "LC_ALL", "TESSDATA_PREFIX", "LD_LIBRARY_PATH")
# Enough for the largest archive that is allowed, unpacked and in base64.
_LONGEST_REPLY = MAX_UNPACKED_BYTES * 3 // 2


class IsolatedReader:
    """Safe to share between threads. A call waits while every worker is busy."""

    def __init__(self, workers: int = 2, seconds: float = 120, megabytes: int = 2048) -> None:
        self._seconds = seconds
        self._workers = [_Worker(megabytes) for _ in range(workers)]
        # Last in, first out: a quiet server keeps using the one worker that is warm.
        self._idle: queue.LifoQueue[_Worker] = queue.LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._workers[-1].start()

    def read(self, file: File) -> Document:
        try:
            return self.call(reading.read, file)
        except Unreadable as why:
            return Document(name=file.name, format="unknown", text="", notes=[unread(str(why))])

    def unpack(self, file: File) -> list[File]:
        try:
            return self.call(reading.unpack, file)
        except Unreadable:
            # Reading the unopened file will fail in the same way, which sends it to Legal unread.
            return [file]

    def call(self, function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        """Run a top-level function in a worker. Raises its `Rejected`, and `Unreadable` for any other failure.

        The function's return annotation says how its result is read back from JSON.
        """
        worker = self._idle.get()
        try:
            reply = worker.run(pickle.dumps((function, args, kwargs)), self._seconds)
            result, rejected, unreadable = _replies(function).validate_json(reply)
        except ValidationError:
            worker.stop()
            raise Unreadable("The program that reads files gave an invalid answer for this one.") from None
        finally:
            self._idle.put(worker)
        if rejected or unreadable:
            raise Rejected(rejected) if rejected else Unreadable(unreadable)
        return result  # type: ignore[no-any-return]

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()


@cache
def _replies(function: Callable[..., Any] | None) -> TypeAdapter[tuple[Any, str, str]]:
    """A reply's type: a result, a reason for rejection and a reason for failure. Only one of the three is set."""
    result = get_type_hints(function).get("return", Any) if isfunction(function) else Any
    as_text = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
    return TypeAdapter(tuple[result | None, str, str], config=as_text)  # type: ignore[valid-type]


class _Worker:
    def __init__(self, megabytes: int) -> None:
        self._megabytes = megabytes
        self._running: tuple[subprocess.Popen[bytes], TemporaryDirectory[str]] | None = None

    def start(self) -> "subprocess.Popen[bytes]":
        if self._running and self._running[0].poll() is None:
            return self._running[0]
        self.stop()
        folder = TemporaryDirectory(prefix="firstread-", ignore_cleanup_errors=True)
        environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        environment |= {"TMPDIR": folder.name, "PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve({self._megabytes})"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # A parser's error messages may quote the file, so they are discarded.
            stderr=subprocess.DEVNULL,
            env=environment,
            start_new_session=True,
        )
        self._running = process, folder
        return process

    def run(self, request: bytes, seconds: float) -> bytes:
        process = self.start()
        assert process.stdin and process.stdout
        late = threading.Event()

        def give_up() -> None:
            late.set()
            _kill(process)

        timer = threading.Timer(seconds, give_up)
        timer.start()
        try:
            with suppress(OSError, ValueError):
                pickle.dump(request, process.stdin)
                process.stdin.flush()
                if (reply := process.stdout.readline(_LONGEST_REPLY)).endswith(b"\n"):
                    return reply
            self.stop()
            late_reason = f"Reading the file took more than {seconds:g} seconds, and was stopped."
            raise Unreadable(late_reason if late.is_set() else "Reading the file crashed or ran out of memory.")
        finally:
            timer.cancel()
            timer.join()
            if late.is_set():
                self.stop()

    def stop(self) -> None:
        running, self._running = self._running, None
        if running:
            process, folder = running
            _kill(process)
            with suppress(OSError, ValueError), process:
                pass
            folder.cleanup()


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """End a worker, and any Tesseract or LibreOffice that it started."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)


def _serve(megabytes: int) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # macOS has no such limit.
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    for module in ("pipeline.reading.pdf", "pipeline.reading.office", "charset_normalizer"):
        import_module(module)
    ranks()
    with suppress(EOFError):
        while True:
            replies.write(_answer(pickle.load(sys.stdin.buffer)) + b"\n")
            replies.flush()


def _answer(request: bytes) -> bytes:
    rejected = unreadable = ""
    try:
        function, args, kwargs = pickle.loads(request)
        return _replies(function).dump_json((function(*args, **kwargs), "", ""))
    except Rejected as error:
        rejected = str(error)
    except Unreadable as error:
        unreadable = str(error)
    except MemoryError:
        unreadable = "Reading the file took too much memory, and was stopped."
    except Exception as error:
        # Only the error's type is given, since its message may quote the file.
        unreadable = f"Reading the file failed because of a fault on our side ({type(error).__name__})."
    return _replies(None).dump_json((None, rejected, unreadable))
