# The library for the PC, with run-time parameters: make native NATIVE_OUT=<file>.
# hbsm4/native/builder.py calls this, and names the file after all that goes into it.
# tools/build_hook.py calls it for the wheel.

include mk/library.mk

HOST_CC ?= cc
NATIVE_IMPL ?= X86
NATIVE_CFLAGS ?= -O3 -Werror
# The recipe reads it from the environment, so that any path will do.
NATIVE_OUT ?= libhbs.so
export NATIVE_OUT

NATIVE_SRCS = $(call sources_with,x86) $(sort $(wildcard hostside/native/*.c))
# Apple's linker has no such flag, and binds so anyway.
bind_locally = $(if $(findstring apple,$(shell $(HOST_CC) -dumpmachine)),,-Xlinker -Bsymbolic)

.PHONY: native
native:
	$(HOST_CC) -std=gnu11 -Wall -Wextra -fPIC -shared $(bind_locally) -fno-semantic-interposition \
	    -I. -DHBS_RUNTIME_PARAMS -DHBS_IMPL=HBS_IMPL_$(NATIVE_IMPL) $(NATIVE_CFLAGS) \
	    $(NATIVE_SRCS) -o "$$NATIVE_OUT"
