"""The file that records the finished units of a proof. docs/proofs.md has its format.

Lines are only ever added, so a kill can at worst cut the last one short, and that one is dropped.
"""

import codecs
import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from .._arguments import FilePath, whole_number
from . import json_text
from .writing import write_atomically

FORMAT, VERSION = "wordgrid-proof", 1
LINE_ENDS = b"\n", b"\r"

# Each is a value, and the numbers of the letters on the free cells.
Fillings: TypeAlias = list[tuple[int, bytes]]


class Checkpoint:
    """What a file holds for one question. Without a file yet, `group` is `None`."""

    def __init__(self, path: FilePath, question: str) -> None:
        self.path = Path(path)
        self.question = question
        self.group: int | None = None
        self.units: dict[int, Fillings] = {}
        self.letters: list[str] = []
        self.whole_bytes = 0
        if self.path.exists():
            with self.reading():
                if not self.path.is_file():
                    raise ValueError("it is a folder, a device or a pipe; name a file")
                if self.path.stat().st_size > 0:
                    self._read()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Report a fault in the file's content as a `ValueError` that names the file."""
        try:
            yield
        except (KeyError, TypeError, ValueError, OverflowError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise ValueError(f"the checkpoint {self.path} cannot be used: {cause}") from None

    def begin(self, letters: list[str], group: int) -> None:
        """Make the file ready for `add`."""
        if self.group is None:
            header = {"format": FORMAT, "version": VERSION, "question": self.question}
            write_atomically(self.path, _line(header | {"letters": letters, "group": group}))
        elif self.path.stat().st_size > self.whole_bytes:
            os.truncate(self.path, self.whole_bytes)

    def add(self, unit: int, fillings: Fillings) -> None:
        """Record a finished unit."""
        boards = [[value, letters.hex()] for value, letters in fillings]
        with self.path.open("ab") as file:
            file.write(_line({"unit": unit, "boards": boards}))
            file.flush()
            os.fsync(file.fileno())

    def _read(self) -> None:
        with self.path.open("rb") as file:
            start = file.readline(1 << 16)
            if FORMAT.encode() not in start:
                raise ValueError("it is not a proof's checkpoint, which is a UTF-8 file")
            first, *lines = (start + file.read()).splitlines(keepends=True)
        header = _record(first.removeprefix(codecs.BOM_UTF8), 1)
        if header["version"] != VERSION:
            raise ValueError(f"it has format version {header['version']}; upgrade wordgrid")
        if header["question"] != self.question:
            raise ValueError("it is for other words, `shape`, `rules`, `objective` or `at_least`")
        self.group = whole_number(header["group"], "group") % 2**64
        self.letters = header["letters"]
        self.whole_bytes = len(first)
        for number, line in enumerate(lines, 2):
            if not line.endswith(LINE_ENDS):
                break
            self.whole_bytes += len(line)
            if line.strip():
                record = _record(line, number)
                self.units[whole_number(record["unit"], "unit")] = [
                    (whole_number(value, "value"), bytes.fromhex(letters))
                    for value, letters in record["boards"]
                ]


def _line(record: dict[str, Any]) -> bytes:
    text = json.dumps(record, separators=(",", ":")).encode()
    return b"%08x %b\n" % (zlib.crc32(text), text)


def _record(line: bytes, number: int) -> Any:
    checksum, _, text = line.strip().partition(b" ")
    if checksum != b"%08x" % zlib.crc32(text) or not line.endswith(LINE_ENDS):
        remedy = "delete it, and its unit is done again" if number > 1 else "start a new file"
        raise ValueError(f"line {number} is damaged; {remedy}")
    return json_text.loads(text)
