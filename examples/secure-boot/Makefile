# Builds build/boot.elf and build/app.bin. README.md has the steps.
VARIANT ?= lms-sha256-w16-h10
IMPL ?= m4small
HARDENED ?= 1
KERNELS_IN_RAM ?=
HBSM4_DIR ?= ../..

CROSS_PREFIX ?= arm-none-eabi-
FLAGS := -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16 -Os -Wall -Wextra -Werror \
         -ffunction-sections -nostartfiles -Wl,--gc-sections
BOARD := board.c board.h

.DELETE_ON_ERROR:
.PHONY: all library
all: build/boot.elf build/app.bin

# Every time, since a setting may have changed.
library:
	@$(MAKE) --silent -C "$(HBSM4_DIR)" lib VARIANT="$(VARIANT)" IMPL=$(IMPL) VERIFY_ONLY=1 \
	    HARDENED=$(HARDENED) KERNELS_IN_RAM=$(KERNELS_IN_RAM) OUT="$(CURDIR)/build/hbs"

build/boot.elf: boot.c boot_key.h $(wildcard spare_key.h) $(BOARD) build/BOOT.ld library
	$(CROSS_PREFIX)gcc $(FLAGS) -Ibuild/hbs/include -T build/BOOT.ld boot.c board.c \
	    build/hbs/libhbs.a -o $@

build/app.bin: app.c $(BOARD) build/APPLICATION.ld
	$(CROSS_PREFIX)gcc $(FLAGS) -T build/APPLICATION.ld app.c board.c -o build/app.elf
	$(CROSS_PREFIX)objcopy -O binary build/app.elf $@

build/%.ld: memory.ld
	@mkdir -p build && sed 's/> IMAGE/> $*/' $< >$@

boot_key.h:
	$(error boot_key.h is missing: write it with `hbsm4 pubkey`, as README.md shows)
