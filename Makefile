# Every target sets up what it needs. `make help` lists them.
PYTHON ?= python3
STAGE ?= dev
ARGS ?=

SERVE := .venv-serve
DEV := .venv
PAGE_TOOLS := clients/web/node_modules/.package-lock.json
SDK_TOOLS := clients/typescript/node_modules/.package-lock.json
COMPILERS := build/compilers/.ready
ON_EACH_CORE := --numprocesses auto --maxprocesses 4 --dist worksteal

# Nothing but deploy and destroy may reach AWS.
OFFLINE := AWS_ACCESS_KEY_ID=testing AWS_SECRET_ACCESS_KEY=testing AWS_DEFAULT_REGION=us-east-1 \
	AWS_EC2_METADATA_DISABLED=true

.PHONY: help serve test test-slow lint format openapi examples package deploy destroy lint-template e2e clients \
	contract browser page lint-page arena train bench bench-solver soak

help: ## List the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1\t/p' Makefile | expand -t 15

# Python compiles a package's modules as it first imports them, which is far less work than compiling all at set-up.
unexport PYTHONDONTWRITEBYTECODE
PIP_INSTALL = $(@D)/bin/python -m pip install --quiet --disable-pip-version-check --no-compile

# The pinned pip comes first, because it installs the rest much faster than the one in Python 3.11.
define install
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: set PYTHON")'
	@echo "Setting up $(@D) ..."
	@test -x $(@D)/bin/pip || $(PYTHON) -m venv $(@D)
	@$(PIP_INSTALL) --constraint requirements/serve.txt pip
	@$(PIP_INSTALL) --requirement $<
	@touch $@
endef

$(DEV)/.ready: requirements/dev.txt requirements/serve.txt
	$(install)

.PRECIOUS: .venv-%/.ready
.venv-%/.ready: requirements/%.txt requirements/serve.txt
	$(install)

# Without --no-deps, Kotlin would bring a JDK of its own. `dart analyze` reads `version`, which the package lacks.
$(COMPILERS): requirements/compilers.txt
	@command -v micromamba >/dev/null || { echo "micromamba is needed, to install Kotlin and Dart" >&2; exit 1; }
	@echo "Setting up $(@D) ..."
	@rm -rf $(@D)
	@micromamba create --yes --quiet --no-deps --prefix "$(CURDIR)/$(@D)" --channel conda-forge --file $<
	@sed -n 's/^dart-sdk=//p' $< > $(@D)/version
	@touch $@

clients/%/node_modules/.package-lock.json: clients/%/package-lock.json
	npm --prefix clients/$* ci

serve: $(SERVE)/.ready ## Run the API on this machine; ARGS="--port 9000" passes options
	@exec $(SERVE)/bin/python -m chalicelib.local serve $(ARGS)

test: $(DEV)/.ready ## Run the tests
	$(DEV)/bin/pytest --quiet $(ON_EACH_CORE) $(ARGS)

test-slow: $(DEV)/.ready ## Run the tests that are too slow for `make test`
	$(DEV)/bin/pytest --quiet $(ON_EACH_CORE) -m slow $(ARGS)

lint: $(DEV)/.ready ## Run ruff, strict mypy and the import rules
	$(DEV)/bin/ruff check
	$(DEV)/bin/ruff format --check
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports --no-logo

format: $(DEV)/.ready ## Format the code
	$(DEV)/bin/ruff check --fix-only --quiet
	$(DEV)/bin/ruff format

page: $(SDK_TOOLS) $(PAGE_TOOLS) ## Regenerate the TypeScript SDK's types, and build the page (needs Node.js)
	npm --prefix clients/typescript run generate
	npm --prefix clients/web run build

lint-page: $(SDK_TOOLS) $(PAGE_TOOLS) ## Lint and type-check that SDK and the page; fail on drift (needs Node.js)
	npm --prefix clients/typescript run check
	npm --prefix clients/web run check

openapi: $(DEV)/.ready ## Regenerate openapi.yaml, and the SDKs' types from it
	$(DEV)/bin/python -m chalicelib.api > $(DEV)/openapi.$$$$ && mv $(DEV)/openapi.$$$$ openapi.yaml
	$(DEV)/bin/python clients/python/generate.py

examples: $(DEV)/.ready ## Record the document's examples from real calls, then regenerate it
	$(OFFLINE) $(DEV)/bin/python -m tests.contract.record_examples
	$(MAKE) openapi

package: .venv-deploy/.ready ## Build the Lambda zip and the template for STAGE
	$(OFFLINE) .venv-deploy/bin/python -m infra package --stage $(STAGE) $(ARGS)

deploy: .venv-deploy/.ready ## Deploy STAGE with your AWS credentials, and print its address
	.venv-deploy/bin/python -m infra deploy --stage $(STAGE) $(ARGS)

destroy: .venv-deploy/.ready ## Remove STAGE; asks before it deletes data, unless ARGS=--yes
	.venv-deploy/bin/python -m infra destroy --stage $(STAGE) $(ARGS)

lint-template: .venv-deploy/.ready ## Run cfn-lint on the merged template
	$(OFFLINE) .venv-deploy/bin/python -m infra lint

e2e: $(DEV)/.ready .venv-deploy/.ready .venv-emulator/.ready ## Deploy the package to an emulator and play on it
	$(OFFLINE) $(DEV)/bin/pytest --quiet $(ON_EACH_CORE) --dist loadgroup tests/e2e $(ARGS)

clients: $(DEV)/.ready .venv-clients/.ready $(COMPILERS) $(SDK_TOOLS) ## Play with each client (needs Node.js, a JDK and micromamba)
	$(DEV)/bin/pytest --quiet tests/clients $(ARGS)

contract: $(DEV)/.ready .venv-clients/.ready ## Lint openapi.yaml and run Schemathesis (needs Node.js)
	$(DEV)/bin/pytest --quiet tests/fuzz $(ARGS)

browser: .venv-browser/.ready $(PAGE_TOOLS) ## Play through the reference page (needs Node.js, Chromium, Firefox and WebKit)
	.venv-browser/bin/pytest --quiet $(ON_EACH_CORE) --confcutdir tests/browser tests/browser $(ARGS)

arena: $(DEV)/.ready ## Measure the computer players' win rates
	$(DEV)/bin/python -m benchmarks.arena $(ARGS)

train: $(DEV)/.ready ## Train a game's hard player from nothing; ARGS=gin names the game
	$(DEV)/bin/python -m training $(ARGS)

bench-solver: .venv-solver/.ready ## Check the meld solver and Gin against their peers
	.venv-solver/bin/python -m benchmarks.solver $(ARGS)

bench: .venv-bench/.ready .venv-deploy/.ready ## Measure speed and cost against the peers (needs Node.js)
	$(OFFLINE) PYTHONPATH=clients/python .venv-bench/bin/python -m benchmarks.peers $(ARGS)

soak: $(DEV)/.ready ## Simulate 100,000 moves under injected faults; ARGS="--moves N --jobs N"
	$(DEV)/bin/python -m tests.soak $(ARGS)
