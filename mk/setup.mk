# Prepares a Debian machine. Every target here does nothing when nothing is missing.
# Other fragments extend it with `setup: <prerequisite>`.

# Each entry is PACKAGE:PROBE, a command or a file that the package brings. Whatever the machine
# has from elsewhere is thus left alone.
LIB_PACKAGES := gcc-arm-none-eabi:arm-none-eabi-gcc python3:python3
BENCH_PACKAGES := $(LIB_PACKAGES) python3-venv:python3 gcc:gcc libc6-dev:/usr/include/stdio.h \
                  qemu-system-arm:qemu-system-arm
# Debian 12's plain `cargo` predates the sparse index; `cargo-web` is its current build.
CRATE_PACKAGES := cargo-web:cargo ca-certificates:update-ca-certificates
JAVA_PACKAGES := default-jdk-headless:javac maven:mvn gcc:gcc libc6-dev:/usr/include/stdio.h \
                 python3:python3
TEST_PACKAGES := $(BENCH_PACKAGES) $(CRATE_PACKAGES) $(JAVA_PACKAGES) clang:clang clang-tidy:clang-tidy \
                 g++:g++ lld:ld.lld cmake:cmake git:git \
                 valgrind:valgrind openssl:openssl stlink-tools:st-flash openocd:openocd \
                 chromium:chromium postgresql:/usr/lib/postgresql frama-c-base:frama-c
FULL_PACKAGES := texlive-latex-extra:/usr/share/texlive/texmf-dist/tex/latex/adjustbox \
                 qemu-user:qemu-aarch64 gcc-aarch64-linux-gnu:aarch64-linux-gnu-gcc \
                 libc6-dev-arm64-cross:/usr/aarch64-linux-gnu/include/stdio.h \
                 gcc-powerpc-linux-gnu:powerpc-linux-gnu-gcc \
                 libc6-dev-powerpc-cross:/usr/powerpc-linux-gnu/include/stdio.h \
                 gcc-riscv64-unknown-elf:riscv64-unknown-elf-gcc

install_packages = PYTHON=$(PYTHON) sh mk/install-packages.sh $(1)

.PHONY: setup setup-lib setup-bench setup-full setup-java test-packages bench-packages
setup: test-packages $(VENV)/.dev-installed
setup-bench: bench-packages $(VENV)/.installed
setup-full: setup
	@$(call install_packages,$(FULL_PACKAGES))
setup-java:
	@$(call install_packages,$(JAVA_PACKAGES))
setup-lib:
	@$(call install_packages,$(LIB_PACKAGES))
bench-packages:
	@$(call install_packages,$(BENCH_PACKAGES))
test-packages: bench-packages
	@$(call install_packages,$(TEST_PACKAGES))

# Unlike --constraint, the variable also pins the tools that pip builds the package with.
pip_install = PIP_CONSTRAINT=constraints.txt $(VENV)/bin/pip install --quiet --editable

$(VENV)/bin/pip: | bench-packages
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(VENV)/bin/pip
	$(pip_install) .
	@touch $@

$(VENV)/.dev-installed: pyproject.toml constraints.txt | $(VENV)/bin/pip
	$(pip_install) '.[dev,ledger]'
	@touch $@ $(VENV)/.installed
