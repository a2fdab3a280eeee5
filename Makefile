PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
export VIRTUAL_ENV := $(abspath $(VENV))
export PYO3_PYTHON := $(abspath $(BIN)/python)
export PIP_QUIET := 1
# Compiling every module of the test tools takes longer than installing them, and few are used.
export PIP_COMPILE := 0

# Free-threaded CPython has no stable ABI, so its extension is named for the interpreter.
FREE_THREADED_SUFFIX := $(shell $(or $(wildcard $(BIN)/python),$(PYTHON)) -c \
	"from sysconfig import get_config_var as get; print(get('EXT_SUFFIX') if get('Py_GIL_DISABLED') else '')")
EXTENSION := python/wordgrid/_native$(or $(FREE_THREADED_SUFFIX),.abi3.so)
COMMA := ,
TEST_EXTRA := test$(if $(FREE_THREADED_SUFFIX),,$(COMMA)test-polars)
RUST_SOURCES := Cargo.toml Cargo.lock $(shell find src -name '*.rs')

# The Python and Rust checks run side by side if this make can keep their output apart.
SIDE_BY_SIDE := $(if $(filter output-sync,$(.FEATURES)),--jobs --output-sync=line)

.PHONY: run docs test test-page test-pyodide test-python test-rust lint lint-python lint-rust bench clean

run: $(EXTENSION)
	$(BIN)/wordgrid solve "trsn ohei cinv eade" --english small --rules big-boggle
	@$(BIN)/python -c "import wordgrid; print('Found by the', wordgrid.kernel(), 'kernel.')"

test:
	@$(MAKE) --no-print-directory $(SIDE_BY_SIDE) test-python test-rust

test-python: lint-python
	$(BIN)/pytest --numprocesses auto --maxprocesses 4

test-rust: lint-rust
	cargo test --locked

# This needs Node.js, and Chromium on the PATH or in CHROMIUM.
test-page: $(EXTENSION) $(VENV)/.page-tools node_modules/.package-lock.json
	npm run --silent check
	$(BIN)/pytest --numprocesses 2 tests/page

# This needs micromamba, and fetches a toolchain of over 3 GB into .pyodide.
test-pyodide:
	@$(MAKE) --no-print-directory --file tests/pyodide/Makefile

# The site goes to target/site.
docs: $(EXTENSION) $(VENV)/.docs-tools
	$(BIN)/python scripts/make_site.py

lint: lint-python lint-rust

lint-python: $(EXTENSION) $(VENV)/.tools
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy --strict python/wordgrid
	$(BIN)/python -m mypy.stubtest wordgrid._native --allowlist tests/stubtest-allowlist.txt

lint-rust: $(VENV)/.maturin
	cargo fmt --check
	rustfmt --check --edition 2024 fuzz/targets/*.rs
	cargo clippy --locked --all-targets --all-features -- -D warnings

# WORDS names word lists of one word a line. The first must be English.
WORDS ?= target/english.txt
bench: $(EXTENSION) $(WORDS)
	cargo bench --locked --bench kernels -- $(WORDS)
	$(BIN)/python benches/from_python.py $(firstword $(WORDS))

clean:
	rm -rf $(VENV) .pyodide target node_modules python/wordgrid/_native.*.so

target/english.txt: $(EXTENSION)
	mkdir -p target
	$(BIN)/python -c "import wordgrid; print(*wordgrid.Dictionary.english(), sep='\n')" > $@

$(VENV)/.maturin:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install "maturin>=1.9.4,<2"
	touch $@

$(EXTENSION): $(VENV)/.maturin pyproject.toml $(RUST_SOURCES)
	$(BIN)/maturin develop --release --locked
	touch $@

# This waits for the extension, so that it has nothing to build.
$(VENV)/.tools: $(VENV)/.maturin pyproject.toml | $(EXTENSION)
	$(BIN)/maturin develop --release --locked --quiet --extras $(TEST_EXTRA),lint
	touch $@

$(VENV)/.page-tools: $(VENV)/.tools
	$(BIN)/maturin develop --release --locked --quiet --extras test-page
	touch $@

$(VENV)/.docs-tools: $(VENV)/.tools
	$(BIN)/maturin develop --release --locked --quiet --extras docs
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
