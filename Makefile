# Each target sets up what it needs in .venv. PYTHON=... chooses the interpreter (3.11 or later).
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check -c constraints.txt -e
# Modules are compiled as they are first used, which spares minutes of installing; so keep the result.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test check

# For example: make run ARGS="--host 0.0.0.0 --port 8080"
run: .venv/serving-installed
	@$(BIN)/fourfold serve $(ARGS)

# For example: make test ARGS="tests/variants -k pop"
# Without Node, the accessibility tests skip.
test: .venv/all-installed $(if $(shell command -v npm),node_modules/installed)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

# Needs Node, for the JavaScript's types.
check: .venv/all-installed node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	PATH="$(CURDIR)/$(BIN):$$PATH" npm run check

.venv/created:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
		echo 'Fourfold needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12' >&2; \
		exit 1; }
	$(PYTHON) -m venv .venv
	@touch $@

.venv/serving-installed: .venv/created pyproject.toml constraints.txt
	@echo 'Installing Fourfold in .venv; this takes a minute, the first time only.'
	@$(INSTALL) .
	@touch $@

.venv/all-installed: .venv/created pyproject.toml constraints.txt
	@echo 'Installing Fourfold and its test tools in .venv.'
	@$(INSTALL) '.[dev]'
	@touch $@ .venv/serving-installed

node_modules/installed: package.json
	npm install --no-audit --no-fund --no-package-lock
	@touch $@
