IS_SUPPORTED := -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))'
# The first of these that is installed, and that Django supports.
PYTHON ?= $(shell for each in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$each $(IS_SUPPORTED) 2>/dev/null && echo $$each && exit; done; echo python3)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
TRANSLATIONS := $(patsubst %.po,%.mo,$(wildcard locale/*/LC_MESSAGES/*.po))
EXEMPT_SCRIPTS = $(shell grep -o 'static/js/[^"]*' tsconfig.exempt.json)
CHECKED_SCRIPTS = $(filter-out $(EXEMPT_SCRIPTS),$(shell find static/js -name '*.js'))
MANAGE := $(BIN)/python manage.py

.PHONY: run test test-slow test-random check bench messages translations

run: .venv/.runtime $(TRANSLATIONS)
	$(BIN)/zwielicht serve $(ARGS)

test: .venv/.dev $(TRANSLATIONS)
	$(BIN)/pytest --numprocesses auto -m "not slow" $(ARGS)

# Browsers, server processes, faults, and tests that try very many cases.
test-slow: .venv/.dev $(TRANSLATIONS)
	$(BIN)/pytest --numprocesses auto --dist loadfile -m slow $(ARGS)

# CI always plays the seed 1. SEEDS=7 plays a failed one again, and SEEDS=1-50 many.
SEEDS ?= $(shell now=$$(date +%s); echo $$now-$$((now + 3)))
test-random: .venv/.dev $(TRANSLATIONS)
	SEEDS=$(SEEDS) $(BIN)/pytest --numprocesses auto tests/random_play $(ARGS)

check: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint --lint templates
	node_modules/.bin/biome check --error-on-warnings biome.json $(CHECKED_SCRIPTS)
	node_modules/.bin/tsc --build
	$(MANAGE) check --settings tests.settings
	$(MANAGE) makemigrations --check --dry-run --settings tests.settings

bench: .venv/.dev $(TRANSLATIONS)
	$(BIN)/python -m benchmarks $(ARGS)

# Collects new texts into the .po files. Needs gettext.
messages: .venv/.runtime
	$(MANAGE) makemessages --settings tests.settings --locale de \
		--no-location --no-obsolete --no-wrap --ignore .venv --ignore tests

translations: $(TRANSLATIONS)

%.mo: %.po | .venv/.runtime
	$(BIN)/python -c 'import polib; polib.pofile("$<").save_as_mofile("$@")'

$(BIN)/pip:
	@$(PYTHON) $(IS_SUPPORTED) || { echo "Zwielicht needs Python 3.11 to 3.14. Choose one like this: make run PYTHON=python3.13" >&2; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Zwielicht into .venv"
	$(INSTALL) --editable . polib
	@touch $@

.venv/.dev: .venv/.runtime
	@echo "Installing the development tools into .venv"
	$(INSTALL) --editable '.[dev]'
	@touch $@

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --no-audit --no-fund
