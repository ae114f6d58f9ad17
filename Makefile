# Needs only Python 3.11 or later. Each target installs what it needs into .venv.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := install --quiet --constraint constraints.txt --editable '.[dev]'
BENCH_INSTALL := $(subst [dev],[bench],$(INSTALL))
DASHBOARD := services/gateway/dealwright/gateway/static/index.html

.PHONY: help demo test bench lint format docs contracts install pins

help: ## List the targets
	@sed -n 's/^\([a-z]*\):.*## /\1\t/p' Makefile

demo: install ## Run the product with a sample company; ARGS='--port 8500' goes to the demo
	@$(BIN)/dealwright demo $(ARGS)

test: install ## Run the tests; ARGS='tests/cli -x' goes to pytest
	$(BIN)/pytest $(or $(ARGS),-n 3 --dist loadfile --no-loadscope-reorder)

bench: install ## Measure beside the peers; BENCH_ARGS='steps --json' picks and formats
	@$(BIN)/uv pip $(BENCH_INSTALL) --python $(BIN)/python || $(BIN)/pip $(BENCH_INSTALL)
	@$(BIN)/python -m benchmarks $(BENCH_ARGS)

lint: install ## Check style, types and the imports between services
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python web/build.py check

format: install ## Mend what can be mended of style
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/python web/build.py format

docs: install ## Rewrite the generated parts of the manual
	$(BIN)/python -m dealwright.cli.reference docs/reference/cli.md
	$(BIN)/python -m dealwright.infra.settings_page docs/reference/settings.md

contracts: install ## Rewrite docs/reference/contracts, and store a fixture of each new event
	$(BIN)/python -m tests.contracts.regenerate $(ARGS)

install: .venv/.installed $(DASHBOARD) ## Install the project and its tools

pins: | $(BIN)/uv ## Pin new dependencies in constraints.txt; ARGS=--upgrade moves them all
	$(BIN)/uv pip compile pyproject.toml --quiet --extra dev --extra bench --universal \
		--python-version 3.11 --no-header --no-annotate --output-file constraints.txt $(ARGS)

# uv is many times faster; pip knows the mirrors in pip.conf, which uv does not read.
.venv/.installed: pyproject.toml constraints.txt | $(BIN)/uv
	@echo "Installing into .venv, which takes a few minutes the first time"
	@$(BIN)/uv pip $(INSTALL) --compile-bytecode --python $(BIN)/python || $(BIN)/pip $(INSTALL)
	@touch $@

$(DASHBOARD): $(shell find web/src -type f ! -name schema.d.ts) \
		$(wildcard web/*.html web/*.ts web/package*.json) | .venv/.installed
	@echo "Building the dashboard, for which Node.js and its packages are downloaded the first time"
	@$(BIN)/python web/build.py

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Dealwright needs Python 3.11 or later: make PYTHON=python3.11")'
	@echo "Creating .venv, and downloading uv"
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --disable-pip-version-check uv
