"""Gather the licences of the Rust crates that are built into the extension.

python scripts/make_notices.py
"""

import json
import subprocess
from pathlib import Path

ROOT = Path(__file__).parent.parent
PREFACE = """\
The extension of wordgrid is built from these Rust crates, and from Rust's standard library
(MIT OR Apache-2.0; Copyright (c) The Rust Project Contributors). Where a crate offers a choice of
licences, wordgrid takes the MIT licence.
"""


def cargo(arguments):
    command = ["cargo", *arguments.split(), "--locked", "--features", "python"]
    return subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout


def main():
    tree = cargo("tree --edges normal,no-proc-macro --prefix none").splitlines()[1:]
    used = {tuple(line.split()[:2]) for line in tree}
    parts = [PREFACE]
    for crate in json.loads(cargo("metadata --format-version 1"))["packages"]:
        if (crate["name"], f"v{crate['version']}") in used:
            files = sorted(Path(crate["manifest_path"]).parent.glob("LICEN[CS]E*"))
            taken = [file for file in files if not {"APACHE", "ZLIB"} & {*file.stem.split("-")}]
            assert taken, crate["name"]
            parts.append(f"{'=' * 80}\n{crate['name']} ({crate['license']})\n")
            parts += [file.read_text(encoding="utf-8") for file in taken]
    (ROOT / "RUST-CRATES.txt").write_text("\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main()
