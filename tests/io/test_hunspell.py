"""Hunspell dictionaries. The `hunspell` program accepts every form that these tests expect."""

import shutil
import string
import subprocess

import pytest

import wordgrid as wg


@pytest.fixture
def forms(saved):
    def read(aff, entries, saved_as="utf-8", **options):
        saved(aff.replace(";", "\n").encode(saved_as), "xx.aff")
        dic = "\n".join(["9", *entries.split(";")]).encode(saved_as)
        return " ".join(wg.Dictionary.from_file(saved(dic, "xx.dic"), **options))

    return read


PLURAL = "SFX S Y 2;SFX S 0 s [^y];SFX S y ies [^aeiou]y;"
UN = "PFX U Y 1;PFX U 0 un .;"
CASES = {
    "conditions": (PLURAL, "cat/S;fly/S;day/S", "cat cats day flies fly"),
    "both ends": (PLURAL + UN, "do/SU", "do dos undo undos"),
    "no cross product": (PLURAL + UN.replace("Y", "N"), "do/SU", "do dos undo"),
    "two suffixes": (PLURAL + "SFX E Y 1;SFX E 0 er/S", "do/E", "do doer doers"),
    "a suffix allows a prefix": (UN + "SFX E Y 1;SFX E 0 ne/U .", "do/E", "do done undone"),
    "a prefix allows a suffix": (PLURAL + "PFX U Y 1;PFX U 0 un/S .", "do/U", "do undo undos"),
    "needs an affix": ("NEEDAFFIX n;" + PLURAL + "SFX E Y 1;SFX E 0 er/nS", "do/nE", "doers"),
    "circumfix": (
        "CIRCUMFIX x;PFX G Y 1;PFX G 0 ge/x .;SFX T Y 2;SFX T 0 t/Gx .;SFX T 0 e .",
        "mach/T",
        "gemacht mach mache",
    ),
    "forbidden": ("FORBIDDENWORD !;" + PLURAL, "ox/S;oxs/!;a/!;a;b;b/!;cat/S!;cats", "b cats ox"),
    "compounds": ("ONLYINCOMPOUND c;SFX S Y 1;SFX S 0 s/c .", "fug/cS;tag/S", "tag"),
    "full strip": ("FULLSTRIP;SFX P Y 1;SFX P go went go", "go/P", "go went"),
    "no full strip": ("SFX P Y 1;SFX P go went go", "go/P", "go"),
    "not letters": ("PFX L Y 1;PFX L 0 l' .;SFX C Y 1;SFX C 0 -ci .", "eau/LC", "eau"),
    "long flags": ("FLAG long;" + PLURAL.replace(" S ", " Pl "), "a/xxPl;b/xPlx", "a as b"),
    "numbers": ("FLAG num;" + PLURAL.replace(" S ", " 12 "), "a/1,12;b/1,2", "a as b"),
    "characters": ("SET UTF-8;FLAG UTF-8;" + PLURAL.replace(" S ", " é "), "a/é;b/è", "a as b"),
    "control bytes": (PLURAL.replace(" S ", " \x0b "), "a/\x06\x0b;b/\x06", "a as b"),
    "aliases": ("AF 2;AF U # 1;AF SU;" + PLURAL + UN, "a/1;b/2", "a b bs una unb unbs"),
    "conversions": ("SET UTF-8;ICONV 1;ICONV ij ĳ;OCONV 1;OCONV ĳ ij", "ĳs;bij", "ijs"),
    "ignored": ("SET UTF-8;IGNORE ´;" + PLURAL, "ca´t/S", "cat cats"),
    "two prefixes": (
        "COMPLEXPREFIXES;" + UN + "PFX R Y 1;PFX R 0 re/U d",
        "do/R",
        "do redo unredo",
    ),
    "a mistyped keyword": ("SFX S Y 2;SFX S 0 s .;SFK S 0 t .", "a/S", "a as at"),
    "a rule past the count": ("SFX S Y 1;SFX S 0 s .;SFX S 0 t .", "a/S", "a as"),
    "an open condition": ("FLAG short;SFX S Y 2x;SFX S 0 s [a;SFX S 0 t .", "a/S", "a at"),
    "rare words": ("WARN w;" + PLURAL, "a/Sw;b", "a as b"),
    "forbidden rare words": ("WARN w;FORBIDWARN;" + PLURAL, "a/Sw;b", "b"),
    # With no FLAG line a flag is a byte, so this suffix may follow itself.
    "a circumfix twice": (
        "SET UTF-8;CIRCUMFIX Ů;PFX Ú Y 1;PFX Ú B b/Ů B;SFX ý Y 1;SFX ý 0 ský/ÚŮ .",
        "Brod/ý",
        "brodský",
    ),
    "fields": (PLURAL, "cat/S po:noun;dog\tpo:noun;\ta note;ice cream;12", "cat cats dog"),
}


@pytest.mark.parametrize("name", CASES)
def test_forms(name, forms):
    aff, entries, expected = CASES[name]
    assert forms(aff, entries) == expected


@pytest.mark.skipif(not shutil.which("hunspell"), reason="needs the hunspell program")
@pytest.mark.parametrize("name", CASES)
def test_hunspell_accepts_the_forms(name, forms, tmp_path):
    words = forms(*CASES[name][:2]).encode()
    command = ["hunspell", "-i", "utf-8", "-l", "-d", tmp_path / "xx"]
    done = subprocess.run(command, input=words, capture_output=True, check=True, timeout=60)
    assert done.stdout == b""


@pytest.mark.parametrize(
    ("aff", "saved_as", "word"),
    [
        ("SET ISO8859-2", "iso8859-2", "żuk"),
        ("SET microsoft-cp1251", "cp1251", "жук"),
        ("TRY a", "utf-16", "café"),
        ("SET ISO8859-2", "utf-16", "żuk"),
        ("TRY a", "utf-8", "café"),
        ("SET UTF-8", "utf-8-sig", "café"),
    ],
)
def test_encodings(aff, saved_as, word, forms):
    assert forms(aff, word, saved_as) == word


def test_with_no_set_another_encoding_is_asked_for(forms):
    with pytest.raises(wg.WordListError, match=r"line 2.*encoding="):
        forms("TRY a", "café", "latin-1")
    assert forms("TRY a", "café", "latin-1", encoding="latin-1") == "café"


@pytest.mark.parametrize(
    ("dic", "aff", "says"),
    [("<html>\ncat\n", "SET UTF-8", "no .dic"), ("1\ncat\n", "<html>\nnot found", "its .aff")],
)
def test_other_files_are_refused(dic, aff, says, saved):
    saved(aff, "xx.aff")
    with pytest.raises(wg.WordListError, match=says):
        wg.Dictionary.from_file(saved(dic, "xx.dic"))


def test_stems(forms):
    aff = "NEEDAFFIX n;SFX I Y 2;SFX I 0 0 .;SFX I 0 x .;" + PLURAL
    assert forms(aff, "eau/nI;cat/S;pupp/nS", inflections=False) == "cat eau"


def test_too_many_forms(forms):
    def endings(flag, more):
        lines = (
            f"SFX {flag} 0 {c}{c * n}{more};" for c in string.ascii_lowercase for n in range(99)
        )
        return f"SFX {flag} Y {26 * 99};" + "".join(lines)

    files = endings("A", "/B") + endings("B", ""), "haz/A;kert/A"
    with pytest.raises(wg.WordListError, match=r"over 10 million forms.*inflections=False"):
        forms(*files)
    assert forms(*files, inflections=False) == "haz kert"


@pytest.mark.parametrize(
    ("aff", "line"),
    [
        ("SET UTF-8;SFX S Y many", 2),
        ("SET UTF-8;SFX S Y 2;SFX S 0 s .", 2),
        ("SFX S Y 2;SFX S 0 s .;SFX T Y 1;SFX T 0 t .", 3),
        ("SFX S Y 1;SFX S 0", 2),
        ("TRY a;SET klingon", 2),
    ],
)
def test_a_broken_aff_names_its_line(aff, line, forms):
    with pytest.raises(wg.WordListError, match=rf"xx\.dic: line {line} of its \.aff"):
        forms(aff, "cat")
