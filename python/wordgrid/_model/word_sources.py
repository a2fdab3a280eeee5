"""Reading a dictionary from a file: compiled, Hunspell's, or a list."""

import itertools
from pathlib import Path
from typing import NamedTuple

from .. import _native
from .._errors import WordListError
from .._io import files, word_list
from .._io.word_list import hunspell
from .._languages import folders
from .._progress import is_watched, reporter

# A Hunspell dictionary with fewer bytes is read before a bar could be.
BYTES_FOR_A_BAR = 200_000
# How the compiled files start that always kept learners' marks. Those in Arabic name no language.
VERSIONS_WITH_MARKS = _native.COMPILED_MAGIC + b"\1", _native.COMPILED_MAGIC + b"\2"


class Options(NamedTuple):
    """How to read a file. All but the last are the arguments of `Dictionary.from_file`."""

    language: str | None = None
    encoding: str | None = None
    column: int | str | None = None
    proper_nouns: bool | None = None
    phrases: bool = False
    inflections: bool = True
    # Whether names may have no capital, as in some spelling checkers.
    hides_names: bool = False


def read(name: str, options: Options) -> _native.Dictionary:
    """Return the words of a file."""
    with files.reading(name, WordListError) as file:
        content = files.read_bytes(file)
        if content.startswith(_native.COMPILED_MAGIC[:4]):
            return _compiled(content, options)
        if aff := hunspell.aff_beside(name):
            return _hunspell(name, content, aff, options)
        text = files.decoded(content, options.encoding)
        del content
        if hunspell.DIC.search(name) and word_list.COUNT_LINE.match(text):
            options = _for_hunspell(options, hunspell.language_of(name))
        builder = _native.Builder(options.language, options.phrases)
        entries = word_list.entries(
            text, name, options.column, options.phrases, options.inflections
        )
        del text
        while batch := [entry for entry, _ in itertools.islice(entries, 1000)]:
            builder.add_lines("\n".join(batch))
        return _finished(builder, options)


def _compiled(content: bytes, options: Options) -> _native.Dictionary:
    words = _native.Dictionary.from_bytes(content)
    # To name a file's own language changes nothing, even if it keeps learners' marks.
    if options.language in (None, words.language):
        options = options._replace(language=words.tag)
    elif content.startswith(VERSIONS_WITH_MARKS):
        options = options._replace(language=_native.tag_of(options.language, words.alphabet()))
    if options.language == words.tag and options.proper_nouns is not False and not options.phrases:
        return words
    builder = _native.Builder(options.language, options.phrases)
    builder.add_dictionary(words)
    return _finished(builder, options)


def _hunspell(name: str, dic: bytes, aff_path: Path, options: Options) -> _native.Dictionary:
    with files.reading(aff_path, files.UnreadableError) as file:
        aff = files.read_bytes(file)
    options = _for_hunspell(options, hunspell.language_of(name, aff))
    has_symbols = folders.setting(options.language, "keepcase_marks_symbols")
    builder = _native.Builder(options.language, options.phrases)
    shows_bar = is_watched() and len(dic) >= BYTES_FOR_A_BAR
    with reporter(shows_bar, 2, "steps", passing=Path(name).name) as report:
        core_files = hunspell.for_core(dic, aff, options.encoding)
        builder.add_hunspell(
            *core_files, options.inflections, options.proper_nouns or not has_symbols
        )
        report(1)
        return _finished(builder, options)


def _for_hunspell(options: Options, language: str | None) -> Options:
    """Return the options, where those that were left out are what suits a spelling checker's."""
    language = options.language or language
    return options._replace(
        language=language, proper_nouns=bool(options.proper_nouns), hides_names=True
    )


def _finished(builder: _native.Builder, options: Options) -> _native.Dictionary:
    """Return a builder's words, without its names and abbreviations if those are not wanted."""
    names = _native.Builder(options.language, False)
    if options.proper_nouns is False:
        nouns_have_capitals = bool(folders.setting(options.language, "nouns_have_capitals"))
        builder.drop_proper_nouns(nouns_have_capitals)
        if options.language and (nouns_have_capitals or options.hides_names):
            names.add_words(folders.words(options.language, "names.txt"))
    words = builder.finish()
    if len(listed := names.finish()):
        words = words.difference(listed)
    if not len(words):
        raise WordListError(
            "it has no words" + " but proper nouns" * (options.proper_nouns is False)
        )
    return words
