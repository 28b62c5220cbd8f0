PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
READY := .venv/.ready

.PHONY: demo test lint lint-js bench pictures

demo: $(READY)
	$(BIN)/deckforge validate film
	$(BIN)/deckforge print film

test: $(READY)
	$(BIN)/pytest -q -n auto

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs Node. No lock file is kept, since one would hold download addresses.
lint-js:
	npm install --silent --no-package-lock --no-audit --no-fund
	npm run --silent lint

# Compiled first, as an installed package is.
bench: $(READY)
	$(BIN)/python -m pip install --quiet --editable ".[bench]"
	$(BIN)/python -m compileall -q deckforge
	$(BIN)/python benchmarks/speed/run.py $(DECK) $(if $(ONLY),--only $(ONLY)) \
		$(if $(ROUNDS),--rounds $(ROUNDS)) $(if $(RELEASE),--release $(RELEASE))

pictures: $(READY)
	$(BIN)/python -m docs.scripts

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
