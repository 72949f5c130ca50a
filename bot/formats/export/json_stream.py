"""Reading a large JSON file, which may be gzipped, one bounded value at a time."""

import codecs
import gzip
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from typing import IO, Any

import ijson  # type: ignore[import-untyped]

from bot.formats.encoding import NotText, encoding_of
from bot.model.refusals import Refusal

MB = 2**20
MAX_UNPACKED_BYTES = 200 * MB
MAX_VALUE_BYTES = 16 * MB
MAX_TOKEN_BYTES = 1 * MB  # a string, or a run of spaces
# The parser gives an event for each key, scalar and bracket.
MAX_EVENTS = 25_000_000
MAX_VALUE_EVENTS = 1_500_000
MAX_DEPTH = 100

_CHUNK = 2**16
_SLICE = 2**13  # so few events are alive at once that they start no garbage collection
_OPENING, _CLOSING = {"start_map", "start_array"}, {"end_map", "end_array"}

Event = tuple[str, Any]


class Malformed(ValueError):
    """The text is not JSON, or not of the shape that was asked for."""


class TooLarge(Refusal):
    def __init__(self, limit: str) -> None:
        super().__init__(f"An export can have at most {limit}, and this file has more.")


def unpacked_size(file: IO[bytes]) -> int:
    """Many times quicker than parsing, so a gzip bomb or a missing piece costs little."""
    return sum(map(len, _unpacked(file)))


class JsonStream:
    """After each key or element that it yields, the caller must read or skip that one value.

    `hooks` turn the value under a key of that name, at any depth, into something else.
    """

    def __init__(self, file: IO[bytes], hooks: dict[str, Callable[[Any], object]]) -> None:
        self._hooks = hooks
        self._events = chain.from_iterable(self._parse(file))
        self._ahead: Event | None = None
        self._bytes = self._count = 0
        self._value_began: tuple[int, int] | None = None

    def members(self) -> Iterator[str]:
        self._expect("start_map", "an object")
        while (event := self._next())[0] != "end_map":
            yield event[1]

    def elements(self) -> Iterator[None]:
        self._expect("start_array", "a list")
        while (event := self._next())[0] != "end_array":
            self._ahead = event
            yield

    def value(self) -> Any:
        self._value_began = self._bytes, self._count
        value = self._build()
        self._value_began = None
        return value

    def skip(self) -> None:
        if self._next()[0] in _OPENING:
            depth = 1
            for kind, _ in self._events:
                depth += (kind in _OPENING) - (kind in _CLOSING)
                if not depth:
                    return

    def _build(self) -> Any:
        """A loop and no recursion, since a large campaign has millions of events."""
        hooks = self._hooks
        outer: list[tuple[Any, Any]] = []  # each open container, with the key that it is filling
        container: Any = None
        key = None  # in a list, or outside any container
        for kind, value in chain([self._next()], self._events):
            if kind == "map_key":
                key = value
                continue
            if kind in _OPENING:
                if len(outer) == MAX_DEPTH:
                    raise TooLarge(f"{MAX_DEPTH} lists and objects within one another")
                outer.append((container, key))
                container, key = {} if kind == "start_map" else [], None
                continue
            built = value
            if kind in _CLOSING:
                built, (container, key) = container, outer.pop()
            if key is not None:
                container[key] = hooks[key](built) if key in hooks else built
            elif outer:
                container.append(built)
            else:
                break
        return built

    def _next(self) -> Event:
        event, self._ahead = self._ahead or next(self._events), None
        return event

    def _expect(self, kind: str, what: str) -> None:
        if self._next()[0] != kind:
            raise Malformed(f"expected {what}")

    def _parse(self, file: IO[bytes]) -> Iterator[list[Event]]:
        batch = ijson.sendable_list()
        parser = ijson.basic_parse_coro(batch, use_float=True)
        last_event_at = 0
        try:
            for chunk in _in_slices(_as_utf8(_unpacked(file))):
                parser.send(chunk)
                self._bytes += len(chunk)
                self._count += len(batch)
                last_event_at = self._bytes if batch else last_event_at
                self._require_bounded(self._bytes - last_event_at)
                yield batch
                batch.clear()
            parser.close()
        except ijson.JSONError as error:
            raise Malformed(str(error).partition("\n")[0].partition("\\n")[0]) from None
        finally:
            with suppress(ijson.JSONError):  # it may be left in the middle of the text
                parser.close()
        yield batch

    def _require_bounded(self, token_bytes: int) -> None:
        began_bytes, began_count = self._value_began or (self._bytes, self._count)
        if token_bytes > MAX_TOKEN_BYTES:
            raise TooLarge(f"{MAX_TOKEN_BYTES // MB} MB in one string or one run of spaces")
        if self._bytes - began_bytes > MAX_VALUE_BYTES:
            raise TooLarge(f"{MAX_VALUE_BYTES // MB} MB in one character or one table")
        if self._count - began_count > MAX_VALUE_EVENTS:
            raise TooLarge(f"{MAX_VALUE_EVENTS:,} keys and values in one character or one table")
        if self._count > MAX_EVENTS:
            raise TooLarge(f"{MAX_EVENTS:,} keys and values")


def _unpacked(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    is_gzip = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    source = gzip.GzipFile(fileobj=file, mode="rb") if is_gzip else file
    try:
        while chunk := source.read(_CHUNK):
            if source.tell() > MAX_UNPACKED_BYTES:
                raise TooLarge(f"{MAX_UNPACKED_BYTES // MB} MB once it is unpacked")
            yield chunk
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise Refusal(
            "The file is damaged or cut short: it could not be unpacked. If the export came in "
            "numbered pieces, send them all."
        ) from None


def _as_utf8(chunks: Iterator[bytes]) -> Iterator[bytes]:
    first = next(chunks, b"")
    try:
        # Never flushed, so that a file cut within a letter is reported as cut short.
        decoder = codecs.getincrementaldecoder(encoding_of(first))()
        for chunk in chain([first], chunks):
            if text := decoder.decode(chunk):
                yield text.encode()
    except UnicodeError:
        raise NotText from None


def _in_slices(chunks: Iterator[bytes]) -> Iterator[bytes]:
    return (chunk[at : at + _SLICE] for chunk in chunks for at in range(0, len(chunk), _SLICE))
