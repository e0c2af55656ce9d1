"""The key events of many chapters: from the cache, or from a few requests at once."""

import json
import sys
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from multiprocessing.pool import ThreadPool
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from chapsum.errors import InputError, InputWarning
from chapsum.io.cache import look_up, store
from chapsum.io.terminal import printable
from chapsum.modeling.language_model.faults import (
    ChapterError,
    JunkError,
    NoReplyError,
    TooLongError,
    UnavailableError,
)
from chapsum.modeling.language_model.prompt import ASK_AGAIN, REPLY_TOKENS, SCHEMA, WHOLE_PROMPT, Part
from chapsum.modeling.language_model.replies import read_reply
from chapsum.modeling.language_model.settings import Settings
from chapsum.text.events import MAIN, TURNING_POINT, KeyEvent

if TYPE_CHECKING:
    from chapsum.modeling.language_model.server import Server

_CACHE = "language-model"
# Kept in the place of a reply, so that a later run finds the halves without asking for the whole again.
_IN_HALVES = "in halves"
_ROOM_FOR_REPLY = 1000
_SHORTEST_TO_HALVE = 700
_MOST_FAILURES_IN_A_ROW = 4
# More would let one chapter, by its model's zeal or by orders in its text, crowd the others out of a recap.
_MOST_TURNING_POINTS = 3
_WORDS_OF_A_NAME = 8


class Labeller:
    """Asks a model for key events, and pays for no text twice. `otherwise` says what a failure leads to."""

    def __init__(self, settings: Settings, otherwise: str) -> None:
        self._settings, self._otherwise = settings, otherwise
        self._longest = settings.context - _ROOM_FOR_REPLY
        self._server: Server | None = None
        # A cache that cannot be written must not cost a second request.
        self._known: dict[str, Any] = {}
        self._failed: set[str] = set()

    def fetch(self, texts: Sequence[str], titles: Sequence[str] = ()) -> None:
        """Say what the chapters will cost, and ask for those that are not in the cache."""
        named = dict(zip(texts, titles or map(_opening, texts), strict=True))
        needed = {text: parts for text in named if (parts := list(self._unread(Part.whole(text))))}
        self._announce(list(needed.values()), len(named) - len(needed))
        self._failed -= {*needed}
        failures = 0
        for text, fault in self._read_all(list(needed)):
            failures = failures + 1 if isinstance(fault, UnavailableError) else 0
            if failures == _MOST_FAILURES_IN_A_ROW:
                raise InputError(f"{self._settings.url}: the language model {fault}; run again to go on")
            if fault:
                self._failed.add(text)
                message = f"{named[text]}: the language model {fault}, so {self._otherwise}"
                warnings.warn(message, InputWarning, stacklevel=2)

    def events(self, text: str) -> list[KeyEvent] | None:
        """A chapter's events in its order, or None if the model failed on it."""
        whole = Part.whole(text)
        if text not in self._failed and any(self._unread(whole)):
            self.fetch([text])
        if text in self._failed:
            return None
        events = [
            KeyEvent(
                event["text"], event["weight"], tuple(tuple(map(whole.span, p)) for p in event["places"])
            )
            for event in self._read(whole)
        ]
        turning_points = [index for index, event in enumerate(events) if event.weight == TURNING_POINT]
        for index in turning_points[_MOST_TURNING_POINTS:]:
            events[index] = replace(events[index], weight=MAIN)
        return events

    def _announce(self, chapters: list[list[Part]], cached: int) -> None:
        parts = [part for chapter in chapters for part in chapter]
        requests = "1 request" if len(parts) == 1 else f"{len(parts):,} requests"
        cost = f"{requests} to {self._settings.model} at {self._settings.url}"
        if parts:
            sent = round(sum(part.tokens for part in parts), -2)
            cost += f", about {sent:,} tokens in and {REPLY_TOKENS * len(parts):,} out"
        if cached:
            cost += f"; {cached:,} {'chapter is' if cached == 1 else 'chapters are'} in the cache"
        tqdm.write(f"chapsum: {printable(cost)}", file=sys.stderr)

    def _read_all(self, texts: list[str]) -> Iterator[tuple[str, ChapterError | None]]:
        def read(text: str) -> tuple[str, ChapterError | None]:
            try:
                self._read(Part.whole(text))
            except ChapterError as fault:
                return text, fault
            return text, None

        if not texts:
            return
        self._connected()
        # Unlike those of concurrent.futures, these threads do not hold up Ctrl-C until their replies come.
        with ThreadPool(min(self._settings.parallel, len(texts))) as pool:
            done = pool.imap_unordered(read, texts)
            yield from tqdm(done, total=len(texts), unit=" chapters", disable=None, leave=False, delay=0.3)

    def _unread(self, part: Part) -> Iterator[Part]:
        known = self._look_up(part)
        if known == _IN_HALVES or (known is None and self._is_too_long(part)):
            for half in part.halves():
                yield from self._unread(half)
        elif known is None:
            yield part

    def _read(self, part: Part) -> list[dict[str, Any]]:
        known = self._look_up(part)
        if known is None and not self._is_too_long(part):
            known = self._ask(part)
        if isinstance(known, list):
            return known
        first, second = part.halves()
        records = self._read(first)
        # Only now, so that a server with a useless context leaves no mark for the next one.
        if known is None:
            self._keep(part, _IN_HALVES)
        return records + self._read(second)

    def _ask(self, part: Part) -> list[dict[str, Any]] | None:
        """The part's events, or None if it must be read in halves."""
        server = self._connected()
        try:
            try:
                records = read_reply(server.ask(part.question), part.numbers)
            except (JunkError, NoReplyError):
                # At a temperature of 0, the very same question would get the very same junk.
                records = read_reply(server.ask(f"{part.question} {ASK_AGAIN}"), part.numbers)
        except TooLongError:
            if not _can_halve(part):
                raise
            self._longest = min(self._longest, part.tokens - 1)
            return None
        self._keep(part, records)
        return records

    def _keep(self, part: Part, known: object) -> None:
        key = self._key(part)
        self._known[key] = known
        store(_CACHE, [key], known)

    def _is_too_long(self, part: Part) -> bool:
        return part.tokens > self._longest and _can_halve(part)

    def _look_up(self, part: Part) -> Any:
        if not part.numbers:
            return []
        key = self._key(part)
        known = self._known[key] if key in self._known else look_up(_CACHE, [key])
        if known == _IN_HALVES:
            return known
        try:
            return read_reply(json.dumps({"events": known}), part.numbers)
        except JunkError:
            return None

    def _key(self, part: Part) -> str:
        inputs = [self._settings.model, WHOLE_PROMPT, SCHEMA, part.question]
        return sha256(json.dumps(inputs).encode()).hexdigest()

    def _connected(self) -> "Server":
        """The client is slow to import, and a run that is all in the cache needs none."""
        if self._server is None:
            from chapsum.modeling.language_model.server import Server

            self._server = Server(self._settings)
        return self._server


def _can_halve(part: Part) -> bool:
    return len(part.numbers) > 1 and part.tokens >= _SHORTEST_TO_HALVE


def _opening(text: str) -> str:
    words = text.split(maxsplit=_WORDS_OF_A_NAME)[:_WORDS_OF_A_NAME]
    return f'the chapter that starts "{" ".join(words)}"'
