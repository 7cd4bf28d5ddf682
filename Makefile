PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
VENV_1 := build/datasette-1

# The docs to work on: any SOURCE of `doxydb convert`. The example comes with its earlier release.
ifndef DOCS
DOCS := examples/kettle/2.0/html
EARLIER ?= examples/kettle/1.0/html
endif
DB ?= build/api.db
OUT ?= build/artifact
PORT ?= 8001
DOXYGENS ?= doxygen
# More options for the command behind a target, such as ARGS="--base-url https://example.org/docs".
ARGS ?=

.PHONY: serve db diff artifact test coverage test-datasette-1 lint bench docs record record-builds clean

serve: $(VENV)/has-doxydb
	$(BIN)/doxydb serve $(if $(EARLIER),"$(EARLIER)") "$(DOCS)" --port $(PORT) $(ARGS)

db: $(VENV)/has-doxydb
	mkdir -p "$$(dirname "$(DB)")"
	$(if $(EARLIER),$(BIN)/doxydb convert "$(DB)" "$(EARLIER)" --replace)
	$(BIN)/doxydb convert "$(DB)" "$(DOCS)" --replace $(ARGS)

diff: $(VENV)/has-doxydb
	@test -n "$(EARLIER)" || { echo "Name the docs to compare with: make diff EARLIER=... DOCS=..."; exit 2; }
	$(BIN)/doxydb diff "$(EARLIER)" "$(DOCS)" $(ARGS)

artifact: $(VENV)/has-doxydb
	mkdir -p "$(OUT)"
	rm -f "$(OUT)/api.db.new"
	$(BIN)/doxydb convert "$(OUT)/api.db.new" "$(DOCS)" --strict $(ARGS)
	mv "$(OUT)/api.db.new" "$(OUT)/api.db"
	$(BIN)/doxydb export "$(OUT)/api.db" "$(OUT)/api.tag" --format tagfile
	$(BIN)/doxydb export "$(OUT)/api.db" "$(OUT)/objects.inv" --format inventory
	$(BIN)/doxydb export "$(OUT)/api.db" "$(OUT)/web" --format web

test: $(VENV)/has-extra-test
	$(BIN)/pytest -n auto $(ARGS)

coverage: $(VENV)/has-extra-test
	$(BIN)/pytest -n auto --cov $(ARGS)

# The plugin's tests again, in an environment that has the other major version of Datasette.
test-datasette-1:
	$(MAKE) VENV=$(VENV_1) $(VENV_1)/has-extra-test $(VENV_1)/has-extra-datasette-1
	$(VENV_1)/bin/datasette --version | grep 'version 1\.'
	$(VENV_1)/bin/pytest -n auto tests/web $(ARGS)

lint: $(VENV)/has-extra-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(VENV)/has-extra-bench
	$(BIN)/python -m benchmarks $(ARGS)

docs: $(VENV)/has-extra-test
	$(BIN)/python -m tests.support.manual

record: $(VENV)/has-extra-test
	$(BIN)/python -m tests.support.record $(DOXYGENS)

record-builds: $(VENV)/has-extra-test
	$(BIN)/python -m tests.support.record --builds $(firstword $(DOXYGENS))

clean:
	rm -rf build $(VENV)

$(VENV)/has-doxydb: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "doxydb needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	$(BIN)/python -m compileall -q convert
	@touch $@

$(VENV)/has-extra-%: $(VENV)/has-doxydb
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@
