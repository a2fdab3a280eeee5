PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
export VIRTUAL_ENV := $(abspath $(VENV))
export PYO3_PYTHON := $(abspath $(BIN)/python)

# Free-threaded CPython has no stable ABI, so its extension is named for the interpreter.
FREE_THREADED_SUFFIX := $(shell $(or $(wildcard $(BIN)/python),$(PYTHON)) -c \
	"from sysconfig import get_config_var as get; print(get('EXT_SUFFIX') if get('Py_GIL_DISABLED') else '')")
EXTENSION := python/wordgrid/_native$(or $(FREE_THREADED_SUFFIX),.abi3.so)
TEST_EXTRA := test$(if $(FREE_THREADED_SUFFIX),-free-threaded)
RUST_SOURCES := Cargo.toml Cargo.lock $(shell find src -name '*.rs')

.PHONY: run test lint bench clean

run: $(EXTENSION)
	$(BIN)/wordgrid solve "trsn ohei cinv eade" --english small --rules big-boggle
	@$(BIN)/python -c "import wordgrid; print('Found by the', wordgrid.kernel(), 'kernel.')"

test: lint
	cargo test --locked
	$(BIN)/pytest

lint: $(EXTENSION) $(VENV)/.tools
	cargo fmt --check
	rustfmt --check --edition 2024 fuzz/targets/*.rs
	cargo clippy --locked --all-targets --all-features -- -D warnings
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy --strict python/wordgrid
	$(BIN)/python -m mypy.stubtest wordgrid._native

# WORDS names word lists of one word a line. The first must be English.
WORDS ?= target/english.txt
bench: $(EXTENSION) $(WORDS)
	cargo bench --locked --bench kernels -- $(WORDS)
	$(BIN)/python benches/from_python.py $(firstword $(WORDS))

clean:
	rm -rf $(VENV) target python/wordgrid/_native.*.so

target/english.txt: $(EXTENSION)
	mkdir -p target
	$(BIN)/python -c "import wordgrid; print(*wordgrid.Dictionary.english(), sep='\n')" > $@

$(VENV)/.maturin:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet "maturin>=1.9.4,<2"
	touch $@

$(EXTENSION): $(VENV)/.maturin pyproject.toml $(RUST_SOURCES)
	$(BIN)/maturin develop --release --locked --quiet
	touch $@

$(VENV)/.tools: $(VENV)/.maturin pyproject.toml
	$(BIN)/maturin develop --release --locked --quiet --extras $(TEST_EXTRA),lint
	touch $@
