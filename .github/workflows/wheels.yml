name: wheels

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    env:
      # Pinned, since each Rust release brings new lints.
      RUSTUP_TOOLCHAIN: "1.95.0"
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: make test
      - run: make test-page
        env:
          CHROMIUM: google-chrome
      - run: make docs
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: target/site

  wheel:
    strategy:
      fail-fast: false
      matrix:
        # The first builds the abi3 wheel, which serves every CPython that has a GIL.
        python: ["3.14", "3.14t"]
        platform:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
          - { runner: windows-11-arm, target: aarch64-pc-windows-msvc }
    runs-on: ${{ matrix.platform.runner }}
    env:
      TEST_EXTRA: ${{ matrix.python == '3.14t' && 'test' || 'test,test-polars' }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.platform.target }}
          manylinux: auto
          args: --release --locked --out dist ${{ matrix.python == '3.14t' && '--interpreter python3.14t' || '' }}
      - name: Test the installed wheel
        run: |
          wheels=(dist/*.whl)
          python -m pip install "${wheels[0]}[$TEST_EXTRA]"
          python -m pytest
      - name: Test every kernel that this CPU has
        if: matrix.python != '3.14t'
        run: cargo test --locked --target-dir "$RUNNER_TEMP/target"
      - name: Print the benchmark
        if: runner.arch == 'ARM64' && matrix.python != '3.14t'
        run: |
          words="$RUNNER_TEMP/english.txt"
          python -X utf8 -c "import wordgrid; print(*wordgrid.Dictionary.english(), sep='\n')" > "$words"
          cargo bench --locked --target-dir "$RUNNER_TEMP/target" --bench kernels -- "$words"
          python -X utf8 benches/from_python.py "$words"
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.platform.target }}-${{ matrix.python }}
          path: dist

  pyodide:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: make test-pyodide
        shell: bash -el {0}
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-pyodide
          path: .pyodide/dist
          include-hidden-files: true

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - name: Build from the sdist, and run the tests that it holds
        run: |
          archives=(dist/*.tar.gz)
          python -m pip install "${archives[0]}[test,test-polars]"
          tar xzf "${archives[0]}" -C "$RUNNER_TEMP"
          cd "$RUNNER_TEMP"/wordgrid-*/
          python -m pytest
      - uses: actions/upload-artifact@v7
        with:
          name: sdist
          path: dist
