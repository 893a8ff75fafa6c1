PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint build

run: build  ## Start the service; pass options as ARGS="--port 9000"
	@scripts/system-packages redis stockfish
	$(BIN)/matein serve $(ARGS)

test: build  ## More processes than cores, as many tests wait for a service
	@scripts/system-packages redis stockfish pgn-extract chromium curl jq openssl
	$(BIN)/pytest -q -n 3 --dist loadfile $(ARGS)

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

build: .venv/installed
	$(BIN)/python setup.py -q build_ext --inplace

.venv/installed: requirements.txt requirements-dev.txt
	@PYTHON=$(PYTHON) scripts/system-packages compiler python
	@echo "Installing the pinned Python packages into .venv"
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -r requirements.txt -r requirements-dev.txt
	@echo "Compiling the search"
	$(BIN)/python setup.py -q build_ext --inplace
	$(BIN)/pip install -q --no-deps --no-build-isolation --config-settings editable_mode=compat -e .
	touch $@
