# Builds the wheel for Pyodide and tests it in Node. Run it as `make test-pyodide`, with micromamba.

TOOLS := $(abspath .pyodide)
PLATFORM := 2026_0
# The Makefile above points these at its own environment.
unexport VIRTUAL_ENV PYO3_PYTHON
export PATH := $(TOOLS)/toolchain/bin:$(PATH)
# Emscripten's package brings an older Binaryen than this Rust needs.
export EM_BINARYEN_ROOT := $(TOOLS)/binaryen
export CARGO_TARGET_DIR := $(TOOLS)/target
export MATURIN_PYEMSCRIPTEN_PLATFORM_VERSION := $(PLATFORM)

CREATE := micromamba create --quiet --yes --override-channels --channel conda-forge --prefix
PIP := $(TOOLS)/toolchain/bin/pip install --quiet --root-user-action ignore
# No earlier NumPy has a wheel for this platform on PyPI.
PACKAGES := hypothesis "numpy>=2.6" pypdf pytest tqdm typst

.PHONY: test
test: $(TOOLS)/.ready
	rm -rf $(TOOLS)/dist $(TOOLS)/site
	$(TOOLS)/toolchain/bin/maturin build --release --locked --target wasm32-unknown-emscripten --out $(TOOLS)/dist
	$(PIP) --target $(TOOLS)/site --platform pyemscripten_$(PLATFORM)_wasm32 --only-binary :all: \
		$(TOOLS)/dist/*.whl $(PACKAGES)
	$(TOOLS)/toolchain/bin/node tests/pyodide/run.mjs $(TOOLS) -rs -p no:cacheprovider $(TESTS)

$(TOOLS)/.ready: tests/pyodide/Makefile
	rm -rf $(TOOLS)/toolchain $(TOOLS)/binaryen
	$(CREATE) $(TOOLS)/toolchain rust=1.93.1 rust-std-wasm32-unknown-emscripten=1.93.1 emscripten=4.0.9 python=3.14 pip "nodejs>=24"
	$(CREATE) $(TOOLS)/binaryen binaryen=121
	$(PIP) "maturin>=1.17,<2"
	$(TOOLS)/toolchain/bin/npm install --silent --prefix $(TOOLS) pyodide@314.0.8
	touch $@
