PYTHON ?= python3
BIN := .venv/bin
# Options for pytest and for the benchmark, such as ARGS="--originals=DIR".
ARGS ?=

export VIRTUAL_ENV := $(CURDIR)/.venv
export PYO3_PYTHON := $(CURDIR)/$(BIN)/python
unexport CONDA_PREFIX

.PHONY: demo quick test test-rust test-python test-windows test-arm lint bench notices build
.PHONY: wheel-browser site test-node test-browser test-boards chromium

demo: build
	@$(BIN)/python examples/demo.py

# An incremental build, and the tests that are not marked slow.
quick: .venv/test.stamp
	$(BIN)/maturin develop --profile quick --locked
	$(BIN)/pytest -n auto -m "not slow" $(ARGS)

test: test-rust test-python

test-rust:
	cargo test --locked

test-python: .venv/test.stamp build
	$(BIN)/pytest -n auto $(ARGS)

wheel-browser: .venv/build.stamp
	site/build-wheel

# The reference is made from the docstrings of the native build.
site: .venv/site.stamp node_modules/.package-lock.json build wheel-browser
	$(BIN)/python site/build.py

test-node: node_modules/.package-lock.json wheel-browser
	site/test-in-node $(ARGS)

test-browser: .venv/browser.stamp chromium site
	$(BIN)/pytest tests/browser $(ARGS)

# The part of test-browser that needs no site.
test-boards: .venv/browser.stamp chromium build
	$(BIN)/pytest tests/browser/test_notebook.py $(ARGS)

chromium:
	command -v "$${CHROMIUM:-chromium}" || .ci/install-chromium

test-windows test-arm: test-%: .venv/build.stamp
	.ci/$* $(ARGS)

# Clippy links nothing, so it is spared compiling libFuzzer and optimising inrust's C++.
lint: export CXXFLAGS := -O0
lint: export CUSTOM_LIBFUZZER_PATH := unused/libFuzzer.a
lint: export CARGO_TARGET_DIR := $(CURDIR)/target
lint: .venv/test.stamp node_modules/.package-lock.json
	for crate in . fuzz benches/inrust benches/fit_policy; do (cd $$crate && cargo fmt --check) || exit; done
	cargo clippy --locked --all-targets --features python -- -D warnings
	.ci/check-casts
	for crate in fuzz benches/inrust benches/fit_policy; do (cd $$crate && cargo clippy --locked -- -D warnings) || exit; done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx biome ci --error-on-warnings
	npx tsc

bench: .venv/bench.stamp build
	$(BIN)/python benches/run.py $(ARGS)

# Needs cargo-about.
notices:
	cargo about generate --locked --fail --features python --config licenses/about.toml \
		--output-file licenses/NOTICES.txt licenses/about.hbs

# Runs every time: cargo knows best whether the extension is stale.
build: .venv/build.stamp
	$(BIN)/maturin develop --release --locked

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

$(BIN)/python:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet "pip>=25.1"

.venv/%.stamp: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --no-compile --group $*
	@touch $@
