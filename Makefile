# The first Python here that pyproject.toml allows.
IS_SUPPORTED := import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))
PYTHON ?= $(shell for name in python3 python3.13 python3.12 python3.11; do \
	$$name -c '$(IS_SUPPORTED)' 2>/dev/null && echo $$name && break; done)
BIN := .venv/bin
SHARED := --numprocesses 2 --dist loadgroup

.PHONY: setup demo test test-slow test-hive test-cluster lint bench

setup: .venv/.ready

# uv can leave out dbt-hive's `kerberos`, which needs a compiler and is of no use without Kerberos.
.venv/.ready: pyproject.toml constraints.txt overrides.txt
	@$(or $(PYTHON),false) -c '$(IS_SUPPORTED)' || { \
		echo 'hivetrail needs Python 3.11, 3.12 or 3.13; install one, or name it with PYTHON=.'; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python \
		--constraint constraints.txt --override overrides.txt --editable '.[hive,notify,dev]'
	$(BIN)/python -m compileall -q src udfs
	touch $@

demo: setup
	$(BIN)/python -m examples.shop demo
	$(BIN)/hivetrail run --site demo/site demo/access.log
	@echo 'Explore it with: $(BIN)/hivetrail serve --site demo/site'

test: setup
	$(BIN)/pytest $(SHARED) -m 'not slow and not slow_hive and not cluster' $(ARGS)

test-slow: setup
	$(BIN)/pytest $(SHARED) -m 'slow and not slow_hive' $(ARGS)

test-hive: setup
	$(BIN)/pytest $(SHARED) -m slow_hive $(ARGS)

test-cluster: setup
	tests/cluster/isolated.sh $(BIN)/pytest -m cluster $(ARGS)

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/sqlfluff lint models
	$(BIN)/sqlfluff lint --templater jinja src

bench: setup
ifdef ARGS
	$(BIN)/python -m benchmarks.compare $(ARGS)
else
	$(BIN)/python -m benchmarks.compare
	$(BIN)/python -m benchmarks.compare 10000000 --forms crawled
	$(BIN)/python -m benchmarks.compare 1000000 --forms proxied declared json
	$(BIN)/python -m benchmarks.compare 100000 --days 400 --alone
	$(BIN)/python -m benchmarks.live
	$(BIN)/python -m benchmarks.sites
	$(BIN)/python -m benchmarks.compare 1000000 --engine hive --alone
endif
