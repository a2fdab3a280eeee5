"""Reading files: gzip, the size limit, decoding, and the lines of CSV."""

import csv
import gzip
import io
import json
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .._arguments import FilePath
from .._errors import InputError
from .._native import MAX_LIST_BYTES
from .writing import protect

CHUNK = 1 << 21
# The signs of a binary file. Text may have tabs, line ends, form feeds and DOS's end-of-file mark.
CONTROL_CHARACTERS = [chr(code) for code in (*range(9), *range(14, 26), 27)]
OTHER_LINE_ENDS = "\r\v\f\x85\u2028\u2029"
# Text pasted from a chat may be inside a Markdown code fence, on lines of its own or not.
FENCE = re.compile(r"(?m)^[^\S\n]*+```(?:[^`\n{\[]*+$|json)?|```[^\S\n]*+$")


class UnreadableError(InputError):
    """A fault in a file's content. `errors_named` adds the file's name and the public class."""


@contextmanager
def errors_named(path: FilePath, error: type[InputError]) -> Iterator[None]:
    """Raise faults in a file's content as `error`, with the file's name first."""
    try:
        yield
    except (EOFError, gzip.BadGzipFile, zlib.error) as cause:
        raise error(f"{os.fspath(path)}: the gzip data is damaged ({cause})") from None
    except (UnreadableError, error) as cause:
        raise error(f"{os.fspath(path)}: {cause}") from None


@contextmanager
def reading(path: FilePath, error: type[InputError]) -> Iterator[io.BufferedReader]:
    """Open a file, and name it in errors about its content."""
    with errors_named(path, error), Path(path).open("rb") as file:
        yield file


def _gunzipped(file: io.BufferedReader) -> io.BufferedReader | gzip.GzipFile:
    protect(file)
    return gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file


def read_bytes(file: io.BufferedReader) -> bytes:
    """Return the whole content of a file or a pipe, after gunzip, if it is within the limit."""
    stream = _gunzipped(file)
    size = os.fstat(file.fileno()).st_size
    chunks: list[bytes] = []
    read = 0
    while max(size, read) <= MAX_LIST_BYTES:
        chunks.append(stream.read(max(size + 1 - read, CHUNK)))
        read += len(chunks[-1])
        if not stream.peek(1) and read <= MAX_LIST_BYTES:
            return b"".join(chunks)
    raise UnreadableError(f"it is larger than {MAX_LIST_BYTES >> 20} MiB")


def marked_encoding(content: bytes) -> str:
    """Return the encoding that a byte-order mark names, or else UTF-8."""
    # The `json` module would also guess by the zero bytes, which a binary file has too.
    name = json.detect_encoding(content[:4])
    return name if name in ("utf-16", "utf-32") else "utf-8"


def decoded(content: bytes, encoding: str | None = None) -> str:
    """Return the text of a file, with line feeds for its line ends, and without code fences."""
    codec = encoding or marked_encoding(content)
    try:
        return _tidied(content.decode(codec), 1, codec)
    except UnicodeDecodeError as error:
        before = content[: error.start].decode(codec, "replace")
        raise _not_text(len(f"{before}.".splitlines()), codec) from None


def read_text(file: io.BufferedReader, encoding: str | None = None) -> str:
    """Return the whole text of a file."""
    return decoded(read_bytes(file), encoding)


def _tidied(text: str, first_line: int, codec: str) -> str:
    text = text.removeprefix("\ufeff").rstrip("\x1a")
    # Looking for one character is far quicker than a pattern is.
    for line_end in filter(text.__contains__, OTHER_LINE_ENDS):
        text = text.replace("\r\n", "\n").replace(line_end, "\n")
    for control in filter(text.__contains__, CONTROL_CHARACTERS):
        raise _not_text(first_line + text.count("\n", 0, text.find(control)), codec)
    return FENCE.sub("", text) if "`" in text else text


def _not_text(line: int, codec: str) -> UnreadableError:
    return UnreadableError(
        f"line {line} is not {codec} text; unpack an archive, save a spreadsheet as CSV, or name "
        'the encoding, as in `encoding="cp1252"` for English or French (cp1250 is for Polish and '
        "cp1251 for Russian, and a wrong one garbles letters)"
    )


class _Watched(io.RawIOBase):
    """A stream that tells when it is about to wait for more."""

    def __init__(self, stream: io.BufferedIOBase, before_reading: Callable[[], None]) -> None:
        self.stream = stream
        self.before_reading = before_reading

    def readable(self) -> bool:
        return True

    def read1(self, _size: int) -> bytes:
        self.before_reading()
        return self.stream.read1(CHUNK)


def arriving_lines(
    file: io.BufferedReader, encoding: str | None, before_reading: Callable[[], None]
) -> Iterator[str]:
    """Yield the lines of a file of any size, or of a pipe as they arrive."""
    stream = _gunzipped(file)
    codec = encoding or marked_encoding(stream.peek(4))
    watched = _Watched(stream, before_reading)
    count = 0
    for text in io.TextIOWrapper(watched, codec, "replace"):  # type: ignore[type-var]
        if "\ufffd" in text:
            raise _not_text(count + 1, codec)
        is_tidy = text.isascii() and text[:-1].isprintable() and "`" not in text
        lines = (text if is_tidy else _tidied(text, count + 1, codec)).splitlines()
        count += len(lines)
        yield from lines


def csv_row(line: str, later_lines: Iterable[str], delimiter: str) -> tuple[list[str], int]:
    """Return the cells of the row that starts with `line`, and how many lines it has."""
    if '"' not in line:
        return line.split(delimiter), 1
    lines = (f"{each}\n" for part in ([line], later_lines) for each in part)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    return next(reader), reader.line_num
