# make lint, make test and make test-full.
# A fragment that generates files adds `generated-checks: <target that fails if they are stale>`.

.PHONY: lint lint-python generated-checks test test-full test-arm64
JUNIT_DIR ?= $(BUILD)/junit

test: setup
	$(MAKE) -j $(JOBS) java-test lint generated-checks
	$(VENV)/bin/pytest -q -n $(JOBS) -m 'not full' --junitxml $(JUNIT_DIR)/pytest.xml
	./test.py --quick --junit $(JUNIT_DIR)/target.xml

test-full: setup-full
	$(MAKE) -j $(JOBS) java-test lint generated-checks
	$(VENV)/bin/pytest -q -n $(JOBS) --junitxml $(JUNIT_DIR)/pytest.xml
	$(MAKE) test-arm64
	./test.py --junit $(JUNIT_DIR)/target.xml

# The library's own test programs for Linux on arm64, in qemu-user; and the PC's library compiled.
test-arm64: setup-full
	$(MAKE) --silent native HOST_CC=aarch64-linux-gnu-gcc NATIVE_OUT=$(BUILD)/libhbs-arm64.so
	HBS_PROCESSOR=aarch64 $(VENV)/bin/pytest -q -n $(JOBS) -m 'not full' \
	    $(patsubst %,tests/library/test_%.py,allowed_lists encodings hardened peripheral \
	                                         signing_state verifier)

generated-checks:

lint: lint-python lint-c

lint-python: | setup
	$(VENV)/bin/ruff check --quiet
	$(VENV)/bin/ruff format --quiet --diff
	$(VENV)/bin/lint-imports --no-cache --no-logo
	$(VENV)/bin/mypy --no-error-summary
