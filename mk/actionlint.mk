# Checks the GitHub workflow. Debian 12 has no actionlint, so it comes from conda-forge, and
# `make test-full` leaves it out on a machine without micromamba.

ACTIONLINT_VERSION := 1.7.7
ACTIONLINT_DIR := $(THIRD_PARTY)/actionlint

.PHONY: lint-workflows
lint-workflows: $(ACTIONLINT_DIR)/bin/actionlint
	$< .github/workflows/*.yml
test-full: $(if $(shell command -v micromamba),lint-workflows)

$(ACTIONLINT_DIR)/bin/actionlint:
	micromamba create --quiet --yes --prefix $(abspath $(ACTIONLINT_DIR)) --channel conda-forge \
	    actionlint=$(ACTIONLINT_VERSION)
