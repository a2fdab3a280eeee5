"""Reading files: gzip, the size limit and decoding."""

import codecs
import gzip
import io
import itertools
import json
import os
import re
import stat
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .._arguments import FilePath
from .._errors import InputError
from .._native import MAX_LIST_BYTES
from .writing import protect

CHUNK = 1 << 21
# A gzip file that expands past this is read twice: to check its size, and then to keep it.
MAX_UNCHECKED_BYTES = 1 << 24
# The signs of a binary file. Text may have tabs, line ends, form feeds and DOS's end-of-file mark.
CONTROL_CHARACTERS = [chr(code) for code in (*range(9), *range(14, 26), 27)]
# Unicode's line ends besides LF and CR.
LINE_ENDS = "\v\f\x85\u2028\u2029"
# Text pasted from a chat may be inside a Markdown code fence, on lines of its own or not.
FENCE = re.compile(r"(?m)^[^\S\n]*+```(?:[^`\n{\[]*+$|json)?|```[^\S\n]*+$")
# How each kind of archive starts.
ARCHIVES = {
    "zip": rb"PK(\x03\x04|\x05\x06|\x07\x08)",
    "xz": rb"\xfd7zXZ\0",
    "lzma": rb"\]\0\0..\xff{8}",
    "lzip": rb"LZIP\x01",
    "lz4": rb"\x04\x22\x4d\x18",
    "bzip2": rb"BZh\d(1AY&SY|\x17rE8P)",
    "zstd": rb"\x28\xb5\x2f\xfd",
    "7z": rb"7z\xbc\xaf",
    "rar": rb"Rar!\x1a\x07",
    "tar": rb".{257}ustar(  )?\0",
    "gzip": rb"\x1f\x8b",
    "compress": rb"\x1f\x9d",
}


class UnreadableError(InputError):
    """A fault in a file's content. `errors_named` adds the file's name and the public class."""


@contextmanager
def errors_named(path: FilePath, error: type[InputError]) -> Iterator[None]:
    """Raise faults in a file's content as `error`, with the file's name first."""
    try:
        yield
    except (UnreadableError, error) as cause:
        raise error(f"{os.fspath(path)}: {cause}") from None


@contextmanager
def reading(path: FilePath, error: type[InputError]) -> Iterator[io.BufferedReader]:
    """Open a file, and name it in errors about its content."""
    with errors_named(path, error), Path(path).open("rb") as file:
        yield file


def stream_chunks(file: io.BufferedReader, *, full: bool = False) -> Iterator[bytes]:
    """Yield the content of a file or a pipe after gunzip, as it arrives or in `full` chunks."""
    stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
    read = stream.read1 if stream is file and not full else stream.read
    try:
        while chunk := read(CHUNK):
            yield chunk
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise UnreadableError(f"the gzip data is damaged ({error})") from None


def read_chunks(file: io.BufferedReader, *, full: bool = False) -> list[bytes]:
    """Return the whole content of a file, after gunzip, if it is within the size limit.

    A short first chunk keeps a list's header apart from its plain words, which read faster. With
    `full` chunks, a small file is just one, and joining them copies nothing.
    """
    too_large = UnreadableError(f"it is larger than {MAX_LIST_BYTES >> 20} MiB")
    protect(file)
    status = os.fstat(file.fileno())
    can_reread = stat.S_ISREG(status.st_mode)
    if can_reread and status.st_size > MAX_LIST_BYTES:
        raise too_large
    start = file.tell() if can_reread else 0
    chunks, size = [], 0
    for chunk in stream_chunks(file, full=full):
        size += len(chunk)
        if size > MAX_LIST_BYTES:
            raise too_large
        if size <= max(MAX_UNCHECKED_BYTES, status.st_size) or not can_reread:
            chunks.append(chunk)
    if sum(map(len, chunks)) < size:
        file.seek(start)
        return list(stream_chunks(file))
    return chunks


def text_blocks(chunks: Iterable[bytes], encoding: str | None = None) -> Iterator[str]:
    """Yield the text in blocks of whole lines, as it arrives. Every line ends in a line feed.

    Code fences are left out, but their lines still count.
    """
    chunks = iter(chunks)
    first = next(chunks, b"")
    _refuse_archive(first)
    codec = encoding or json.detect_encoding(first).removesuffix("-sig")
    "".encode(codec)  # Refuses a codec that is not for text, such as "hex".
    if not encoding and codec not in ("utf-16", "utf-32"):
        _refuse_binary(first[:4096].decode("latin-1"))
    # A TextIOWrapper would wait for a full block, which stalls a pipe.
    texts = codecs.iterdecode(itertools.chain([first], chunks), codec)
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    # A block's lines are counted when the next arrives, so a file of one block is never counted.
    lines_before, block, rest = 0, "", list[str]()
    try:
        for index, text in enumerate(map(newlines.decode, texts)):
            _refuse_binary(text)
            lines_before += block.count("\n")
            text = text if index else text.removeprefix("\ufeff")
            for line_end in LINE_ENDS:
                text = text.replace(line_end, "\n") if line_end in text else text
            end = text.rfind("\n") + 1
            block, rest = ("".join([*rest, text[:end]]), []) if end else ("", rest)
            if end < len(text):
                rest.append(text[end:])
            if block:
                yield _unfenced(block)
    except UnicodeError as error:
        raise _decoding_error(error, codec, lines_before + block.count("\n")) from None
    if last := ("".join(rest) + newlines.decode("", final=True)).rstrip("\x1a"):
        yield _unfenced(last.removesuffix("\n")) + "\n"


def _unfenced(text: str) -> str:
    return FENCE.sub("", text) if "`" in text else text


def read_text(file: io.BufferedReader, encoding: str | None = None) -> str:
    """Return the whole text of a file."""
    return "".join(text_blocks(read_chunks(file), encoding))


def _refuse_archive(start: bytes) -> None:
    for kind, signature in ARCHIVES.items():
        if re.match(signature, start, re.DOTALL):
            if kind == "zip" and (b"xl/work" in start or b"opendocument.spreadsheet" in start):
                raise UnreadableError("it is a spreadsheet; save it as CSV")
            raise UnreadableError(f"it is an archive ({kind}); unpack it first")


def _refuse_binary(text: str) -> None:
    if any(character in text for character in CONTROL_CHARACTERS):
        raise UnreadableError(
            "it has control characters, so it is a binary file; save a spreadsheet as CSV, "
            'and for UTF-16 with no byte-order mark, give `encoding="utf-16-le"`'
        )


def _decoding_error(error: UnicodeError, codec: str, lines_before: int) -> UnreadableError:
    before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
    good = before.decode(codec, errors="replace")
    line = lines_before + good.count("\n") + good.count("\r") - good.count("\r\n") + 1
    cause = f"line {line} is not {codec}; name the file's encoding, as in "
    caution = (
        " for English or French. The right one depends on the file's language (cp1250 for Polish,"
        " cp1251 for Russian), and a wrong one garbles letters with no error"
    )
    return UnreadableError(f'{cause}`encoding="cp1252"`{caution}')
