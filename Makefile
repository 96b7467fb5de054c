PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test lint bench windows windows-test

demo: $(VENV)/has-product
	$(BIN)/elobook demo

test: $(VENV)/has-test
	$(BIN)/python -m compileall -q ledger cli migrations
	$(BIN)/pytest -q -n auto

lint: $(VENV)/has-test $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/has-test
	$(BIN)/python -m benchmarks $(ARGS)

windows: $(VENV)/has-test
	$(BIN)/python windows/build.py

windows-test: windows
	xvfb-run --auto-servernum $(BIN)/pytest -q windows

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-%: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".$(if $(filter-out product,$*),[$*])"
	touch $@
