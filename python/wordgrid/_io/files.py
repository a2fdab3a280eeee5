"""Bytes to text and back: gzip, encodings, line ends, the size limit and atomic writes."""

import codecs
import gzip
import io
import itertools
import os
import stat
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .._arguments import FilePath
from .._native import MAX_LIST_BYTES

CHUNK = 1 << 21
# A stream of unknown length is measured before more than this is kept of it.
HELD_UNMEASURED = 1 << 24
# UTF-32 comes first, since its mark starts with UTF-16's.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# No text has these. Tab, line ends, form feed and DOS's end-of-file mark are not among them.
CONTROL_CHARACTERS = [chr(code) for code in (*range(9), *range(14, 26), 27)]


class UnreadableError(ValueError):
    """What is wrong with a file's content, to be passed on by `naming`."""


@contextmanager
def naming(path: FilePath, error: type[ValueError]) -> Iterator[None]:
    """Raise what goes wrong with a file's content as `error`, with the file's name first."""
    try:
        yield
    except (UnreadableError, error) as cause:
        raise error(f"{os.fspath(path)}: {cause}") from None


@contextmanager
def reading(path: FilePath, error: type[ValueError]) -> Iterator[io.BufferedReader]:
    """Open a file, with `naming` for its errors."""
    with naming(path, error), Path(path).open("rb") as file:
        yield file


def stream_chunks(file: io.BufferedReader) -> Iterator[bytes]:
    """Yield the content of a file or a pipe as it arrives, after gunzip."""
    stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
    read = stream.read1 if stream is file else stream.read
    try:
        while chunk := read(CHUNK):
            yield chunk
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise UnreadableError(f"the gzip data is damaged ({error})") from None


def read_chunks(file: io.BufferedReader) -> list[bytes]:
    """Return the whole content of a file, after gunzip, if it is within the size limit."""
    too_large = UnreadableError(f"it is larger than {MAX_LIST_BYTES >> 20} MiB")
    status = os.fstat(file.fileno())
    can_reread = stat.S_ISREG(status.st_mode)
    if can_reread and status.st_size > MAX_LIST_BYTES:
        raise too_large
    start = file.tell() if can_reread else 0
    chunks, size = [], 0
    for chunk in stream_chunks(file):
        size += len(chunk)
        if size > MAX_LIST_BYTES:
            raise too_large
        if size <= max(HELD_UNMEASURED, status.st_size) or not can_reread:
            chunks.append(chunk)
    if sum(map(len, chunks)) < size:
        file.seek(start)
        return list(stream_chunks(file))
    return chunks


def text_blocks(chunks: Iterable[bytes], encoding: str | None = None) -> Iterator[str]:
    """Yield the text in blocks of whole lines, with each line ended by a line feed."""
    chunks = iter(chunks)
    first = next(chunks, b"")
    marked = next((name for mark, name in BYTE_ORDER_MARKS.items() if first.startswith(mark)), None)
    codec = encoding or marked or "utf-8"
    "".encode(codec)  # Refuses what is not a text encoding.
    decoder = codecs.getincrementaldecoder(codec)()
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    if not encoding and not marked:
        _refuse_binary(first[:4096].decode("latin-1"))

    unfinished: list[str] = []
    # Only an error needs the line, so a text's lines are counted no sooner than they must be.
    lines_before, uncounted = 0, ""
    for index, chunk in enumerate(itertools.chain([first], chunks, [b""])):
        try:
            text = newlines.decode(decoder.decode(chunk, not chunk), not chunk)
        except UnicodeError as error:
            raise _not_encoded(error, codec, lines_before + uncounted.count("\n")) from None
        _refuse_binary(text)
        if index == 0:
            text = text.removeprefix("\ufeff")
        if end := text.rfind("\n") + 1:
            yield "".join([*unfinished, text[:end]])
            lines_before, uncounted = lines_before + uncounted.count("\n"), text
            unfinished.clear()
        unfinished.append(text[end:])
    if last := "".join(unfinished).rstrip("\x1a"):
        yield last + "\n"


def read_text(file: io.BufferedReader, encoding: str | None = None) -> str:
    """Return the whole text of a file."""
    return "".join(text_blocks(read_chunks(file), encoding))


def _refuse_binary(text: str) -> None:
    if any(character in text for character in CONTROL_CHARACTERS):
        raise UnreadableError(
            "it has control characters, so it is a binary file; save a spreadsheet as CSV, "
            'and for UTF-16 with no byte-order mark, give encoding="utf-16-le"'
        )


def _not_encoded(error: UnicodeError, codec: str, lines_before: int) -> UnreadableError:
    before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
    good = before.decode(codec, errors="replace")
    line = lines_before + good.count("\n") + good.count("\r") - good.count("\r\n") + 1
    return UnreadableError(
        f'line {line} is not {codec}; name the file\'s encoding, as in encoding="cp1252"'
    )


def write_atomically(path: FilePath, content: bytes) -> None:
    """Write a file so that it has either all its old content or all its new."""
    if Path(path).exists() and not Path(path).is_file():
        # A device or a pipe cannot be replaced, and for a folder this raises the right error.
        Path(path).write_bytes(content)
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name[:64]}.{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
