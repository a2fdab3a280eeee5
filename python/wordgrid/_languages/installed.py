"""Finding a language's Hunspell dictionary on this machine."""

import glob
import os
import re
import sys
from pathlib import Path

from .._errors import WordListError
from .._text import warn
from . import folders

OWN_FOLDER = "~/.local/share/hunspell"
EXTENSIONS = "4/user/uno_packages/cache/uno_packages/*/*/**"
# After those of DICPATH. Each may have variables and wildcards.
PLACES = (
    OWN_FOLDER,
    "~/Library/Spelling",
    f"{glob.escape(sys.prefix)}/share/hunspell*",
    "/usr/share/hunspell",
    "/usr/share/myspell",
    "/usr/share/myspell/dicts",
    "/usr/local/share/hunspell",
    "/opt/homebrew/share/hunspell",
    "/Library/Spelling",
    "/usr/lib*/libreoffice/share/extensions/dict-*",
    "/opt/libreoffice*/share/extensions/dict-*",
    "/Applications/LibreOffice.app/Contents/Resources/extensions/dict-*",
    "$ProgramFiles/LibreOffice/share/extensions/dict-*",
    f"~/.config/libreoffice/{EXTENSIONS}",
    f"~/Library/Application Support/LibreOffice/{EXTENSIONS}",
    f"$APPDATA/LibreOffice/{EXTENSIONS}",
)


def find(tag: str) -> Path:
    """Return the `.dic` for a language, and for its region if the tag names one."""
    code, *regions = _parts(tag.removesuffix(folders.WITH_MARKS))
    found = [_in_folder(folder, code) for folder in _folders()]
    paths = [path for paths in found for path in paths]
    if not paths:
        package = folders.setting(code, "debian_package") or f"hunspell-{code}"
        raise WordListError(
            f"no Hunspell dictionary for {tag!r} was found. Install LibreOffice's, or on Debian "
            f"the package {package}; or put its {code}.dic and {code}.aff in "
            f"{Path(OWN_FOLDER).expanduser()}, or in a folder that DICPATH names"
        )
    of_region = [path for path in paths if set(regions) <= set(_parts(path.stem)[1:])]
    if not of_region:
        warn(f"no Hunspell dictionary for {tag!r} was found, so {paths[0].name} stands in")
    return (of_region or paths)[0]


def _folders() -> list[str]:
    named = filter(None, os.environ.get("DICPATH", "").split(os.pathsep))
    patterns = (os.path.expandvars(os.path.expanduser(place)) for place in PLACES)
    usual = (sorted(glob.glob(pattern, recursive=True)) for pattern in patterns)
    return [*map(os.path.expanduser, named), *(folder for some in usual for folder in some)]


def _in_folder(folder: str, code: str) -> list[Path]:
    """Return a language's dictionaries in one folder, the most usual first."""
    region = (folders.setting(code, "region") or code).lower()

    def rank(path: Path) -> tuple[bool, bool, int, str]:
        # A name such as de_med is of a supplement, and not of a region.
        rest = _parts(path.stem)[1:]
        return rest[:1] != [region], bool(rest) and len(rest[0]) != 2, len(path.stem), path.stem

    paths = (path for path in Path(folder).glob(f"{code}*.dic") if _parts(path.stem)[0] == code)
    return sorted((path for path in paths if path.with_suffix(".aff").is_file()), key=rank)


def _parts(name: str) -> list[str]:
    return re.split("[-_]", name.lower())
