"""Writing files so that each has all its old content or all its new, and no input is lost."""

import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from .._arguments import FilePath

# The files that have been read within `protecting_inputs`.
_inputs = ContextVar[list[os.stat_result]]("inputs")


@contextmanager
def protecting_inputs() -> Iterator[None]:
    """Within this, no file that has been read can be replaced."""
    token = _inputs.set([])
    try:
        yield
    finally:
        _inputs.reset(token)


def protect(file: io.BufferedReader) -> None:
    """Record that a file is being read."""
    _inputs.get([]).append(os.fstat(file.fileno()))


def write_atomically(path: FilePath, content: bytes) -> None:
    """Write one file."""
    with staged(path, content):
        pass


@contextmanager
def staged(path: FilePath, content: bytes) -> Iterator[None]:
    """Write a temporary file, and put it in the place of `path` if the block ends with no error."""
    old = None
    # Unlike `exists`, `stat` raises the right error for a loop of symbolic links.
    with suppress(FileNotFoundError):
        old = os.stat(path)
    if old and not stat.S_ISREG(old.st_mode):
        # A device or a pipe cannot be replaced, and for a folder this raises the right error.
        Path(path).write_bytes(content)
        yield
        return
    if old and any(os.path.samestat(old, read) for read in _inputs.get([])):
        raise ValueError(f"{os.fspath(path)} is an input itself; name another file for the output")
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".{target.name[:64]}.{os.urandom(6).hex()}.tmp")
    try:
        with _errors_named(path), temporary.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
            if old:
                temporary.chmod(stat.S_IMODE(old.st_mode))
        yield
        with _errors_named(path):
            temporary.replace(target)
    finally:
        if temporary.exists():
            temporary.unlink()


@contextmanager
def _errors_named(path: FilePath) -> Iterator[None]:
    """Name the user's file in an error, and not the temporary one."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
