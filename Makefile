# The entry points. The rules behind them are in mk/.
#   make bench       measure LMS and XMSS under QEMU, beside the paper's figures
#   make test        linters, unit tests and the quick tests on the emulated core
#   make test-full   the same, and everything that `make test` leaves out
#   make prove       prove the kernels right, and the verifiers free of memory errors
#   make lib VARIANT=<name> [IMPL=m4] [OUT=<dir>]   a static library for firmware
#   make java        the Java provider, build/java/hbsm4.jar
#   make lint        the linters alone; `make tidy/<file.c>` reads one C file
#   make results     measure again what has changed, and rewrite the tables in results/
#   make setup       Debian packages, .venv/ and third-party sources

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.DEFAULT_GOAL := help

BUILD ?= build
THIRD_PARTY ?= third_party
VENV := .venv
PYTHON ?= python3
JOBS ?= $(shell nproc)

# A fragment that sets PLATFORM_SRCS describes a platform, and is read only when that one is built.
PLATFORM_FRAGMENTS := $(shell grep -l '^PLATFORM_SRCS' mk/*.mk)
FIRST_FRAGMENTS := mk/setup.mk mk/crate.mk mk/library.mk
LAST_FRAGMENTS := mk/firmware.mk mk/lib.mk mk/tidy.mk
include $(FIRST_FRAGMENTS)
include $(filter-out $(FIRST_FRAGMENTS) $(LAST_FRAGMENTS) $(PLATFORM_FRAGMENTS) mk/presets.mk, \
                     $(sort $(wildcard mk/*.mk)))
include $(LAST_FRAGMENTS)

.PHONY: help bench clean
help:
	@sed -n 's/^#   //p' Makefile

bench: setup-bench
	$(VENV)/bin/hbsm4 bench lms-sha256-w16-h5 lms-sha256-w256-h5 \
	    $(foreach construction,robust simple simplepre,xmss-$(construction)-sha256-w16-h5)

clean:
	rm -rf $(BUILD)
