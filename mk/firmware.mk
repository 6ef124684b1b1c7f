# Builds one firmware image: `make image PROGRAM_SRCS=... [IMPL=... VARIANT=...] [PLATFORM=...]`.
#
# An image has three parts: the runtime (common/ and the platform), a scheme, and a program. Each
# part's objects live in a folder named after a digest of the compiler and the flags, and every
# file is renamed into place. So no build reuses another's objects by mistake, and any number of
# builds may run at once.
#
# The scheme is hbs/ if IMPL is given (with run-time parameters if VARIANT is not), the files in
# SCHEME_SRCS otherwise, or nothing.
#
# mk/$(PLATFORM).mk sets PLATFORM_SRCS and PLATFORM_LDSCRIPT, and may set PLATFORM_CFLAGS and
# PLATFORM_DEPS (what must exist before its sources are compiled). In the same way, any fragment
# may set IMPL_SRCS_<impl>, IMPL_CFLAGS_<impl>, IMPL_LDFLAGS_<impl> and IMPL_DEPS_<impl>.
#
# CLOCK_MHZ and WAIT_STATES replace those of a board's CLOCK=benchmark. KERNELS_IN_RAM=1 links with
# the scripts of common/kernels-in-ram/, and KERNEL_INPUTS names a scheme's own kernel-inputs.ld.

ifneq ($(filter image footprint lib,$(MAKECMDGOALS)),)

PLATFORM ?= mps2-an386
IMPL ?= $(if $(VARIANT),m4)
CLOCK ?= benchmark
STACK_BYTES ?= 32768
CROSS_PREFIX ?= arm-none-eabi-
TARGET_CC = $(CROSS_PREFIX)gcc
ARCH_FLAGS ?= -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16
WARNINGS ?= -Wall -Wextra -Werror
OPT ?= $(or $(call preset_optimisation,$(IMPL)),speed)

OPT_FLAGS_speed := -O3
OPT_FLAGS_size := -Os
OPT_FLAGS_debug := -O0 -g3
CLOCK_benchmark := CLOCK_BENCHMARK
CLOCK_fast := CLOCK_FAST

$(if $(OPT_FLAGS_$(OPT)),,$(error OPT must be speed, size or debug))
$(if $(filter mk/$(PLATFORM).mk,$(PLATFORM_FRAGMENTS)),,$(error there is no platform $(PLATFORM)))
include mk/$(PLATFORM).mk

FOOTPRINT_LDSCRIPT := common/footprint.ld
ifneq ($(KERNELS_IN_RAM),)
KERNEL_INPUTS ?= common/kernels-in-ram/kernel-inputs.ld
PLATFORM_LDSCRIPT := common/kernels-in-ram/$(PLATFORM).ld
FOOTPRINT_LDSCRIPT := common/kernels-in-ram/footprint.ld
KERNEL_SCRIPTS := common/kernels-in-ram/sections.ld $(KERNEL_INPUTS)
endif

quote = '$(subst ','\'',$(1))'
digest = $(firstword $(shell printf %s $(call quote,$(1)) | sha256sum | cut -c 1-16))
COMPILER := $(shell $(TARGET_CC) --version 2>/dev/null | head -n 1)
SECTION_FLAGS := -ffunction-sections -fdata-sections

# The flags that a record states: all that shapes the scheme's code, and no path.
CODE_FLAGS := $(strip $(ARCH_FLAGS) $(OPT_FLAGS_$(OPT)) $(SECTION_FLAGS) $(if $(LTO),-flto))

ifneq ($(IMPL),)
$(if $(filter $(IMPL),$(DEVICE_PRESETS)),,$(error IMPL must be one of: $(DEVICE_PRESETS)))
# Every file of hbs/ guards itself. Leaving out those that would compile to nothing saves time.
named = $(strip $(foreach part,$(1),$(findstring $(part),$(VARIANT))))
IDLE_SOURCES := $(UNUSED_SOURCES) \
                $(if $(call named,sha2 gimli ascon),backend/m4/keccak/) \
                $(if $(call named,shake keccak gimli ascon),backend/m4/sha256/) \
                $(if $(call named,sha2 shake keccak),backend/m4/ascon/ backend/m4/gimli/) \
                $(if $(call named,lms- hss- xmss),ops/slh scheme/slh scheme/fors api/slh)
SCHEME_SRCS := $(filter-out $(foreach start,$(IDLE_SOURCES),hbs/$(start)%), \
                            $(call sources_with,$(call preset_kernels,$(IMPL)))) \
               $(IMPL_SRCS_$(IMPL))
SCHEME_DEPS := $(IMPL_DEPS_$(IMPL))
LIBRARY_DEFINES := HBS_IMPL=$(call preset_macro,$(IMPL)) \
                   $(if $(filter-out 0,$(VERIFY_ONLY)),HBS_VERIFY_ONLY) \
                   $(if $(filter-out 0,$(HARDENED)),HBS_HARDENED) \
                   $(if $(NAMESPACE),HBS_NAMESPACE=$(NAMESPACE))
API_FLAGS := $(addprefix -D,$(LIBRARY_DEFINES)) $(IMPL_CFLAGS_$(IMPL))
ifeq ($(VARIANT),)
API_FLAGS += -DHBS_RUNTIME_PARAMS
else
API_HEADER := $(firstword $(wildcard crypto_sign/$(VARIANT)/api.h) \
                          $(BUILD)/api/$(call digest,$(VARIANT))/api.h)
API_FLAGS += -I$(dir $(API_HEADER))
SCHEME_DEPS += $(API_HEADER)
endif
endif

SCHEME_FLAGS := $(CODE_FLAGS) -std=gnu11 $(WARNINGS) -I. $(API_FLAGS) $(SCHEME_CFLAGS) -Icommon \
                $(if $(KERNELS_IN_RAM),-DHBS_KERNEL_SECTION=.hbs_kernels)
PROGRAM_FLAGS := $(SCHEME_FLAGS) $(PROGRAM_CFLAGS)
# The runtime is never measured, so one build of it serves every OPT.
RUNTIME_FLAGS := $(ARCH_FLAGS) $(RUNTIME_ARCH) -O2 $(SECTION_FLAGS) -std=gnu11 \
                 -Wall -Wextra -Werror -I. -Icommon -DBOARD_CLOCK=$(CLOCK_$(CLOCK)) \
                 $(CLOCK_MHZ:%=-DBENCHMARK_MHZ=%) $(WAIT_STATES:%=-DBENCHMARK_WAIT_STATES=%) \
                 $(if $(KERNELS_IN_RAM),-DKERNELS_IN_RAM) $(PLATFORM_CFLAGS)
RUNTIME_SRCS := $(addprefix common/,vectors.S startup.c link.c measure.c measure_call.S \
                                    randombytes.c) $(PLATFORM_SRCS)

# Runs a command that writes to $$partial, and renames that to the target.
atomically = { [ -d $(@D) ] || mkdir -p $(@D); } && partial=$@.$$$$ && \
             { $(1) && mv $$partial $@ || { rm -f $$partial; exit 1; }; }

define compile
@$(call atomically,$(TARGET_CC) $(1) -MMD -MP -MT $@ -MF $$partial.d -c $< -o $$partial && \
                   { [ ! -e $$partial.d ] || mv $$partial.d $@.d; })
endef

object_of = $(1)/$(subst ../,__/,$(2)).o

# $(1) is the part, $(2) its folder and $(3) a source file.
define object_rule
$(1)_OBJECTS += $(call object_of,$(2),$(3))
$(call object_of,$(2),$(3)): $(3) | $$($(1)_DEPS)
	$$(call compile,$$($(1)_FLAGS))
-include $(call object_of,$(2),$(3)).d
endef

RUNTIME_DEPS := $(PLATFORM_DEPS)
PROGRAM_DEPS := $(SCHEME_DEPS)
$(foreach part,RUNTIME SCHEME PROGRAM, \
    $(eval folder := $(BUILD)/objects/$(call digest,$(COMPILER) $($(part)_FLAGS))) \
    $(foreach source,$($(part)_SRCS),$(eval $(call object_rule,$(part),$(folder),$(source)))))

# The header is written again every time, but replaced only if it differs.
$(BUILD)/api/%/api.h: FORCE
	@mkdir -p $(@D) && partial=$@.$$$$ && trap 'rm -f $$partial' EXIT && \
	PYTHONPATH=hostside $(call quote,$(PYTHON)) -m hbsm4.variants $(call quote,$(VARIANT)) \
	    >$$partial && { cmp -s $$partial $@ || mv $$partial $@; }

LINK_FLAGS := $(CODE_FLAGS) -nostartfiles -Wl,--gc-sections $(addprefix -L,$(dir $(KERNEL_INPUTS)))
IMAGE_LINK := $(LINK_FLAGS) -Wl,--build-id=sha1,--defsym=STACK_BYTES=$(STACK_BYTES) \
              -T $(PLATFORM_LDSCRIPT) $(RUNTIME_OBJECTS) $(PROGRAM_OBJECTS) $(SCHEME_OBJECTS) \
              $(PROGRAM_LDFLAGS) $(IMPL_LDFLAGS_$(IMPL)) -lm
IMAGE := $(BUILD)/images/$(call digest,$(IMAGE_LINK))

$(IMAGE).elf: $(RUNTIME_OBJECTS) $(PROGRAM_OBJECTS) $(SCHEME_OBJECTS) $(PLATFORM_LDSCRIPT) \
              common/sections.ld $(KERNEL_SCRIPTS)
	@$(call atomically,$(TARGET_CC) $(IMAGE_LINK) -o $$partial)

$(IMAGE).bin: $(IMAGE).elf
	@$(call atomically,$(CROSS_PREFIX)objcopy -O binary $< $$partial)

# The functions in ROOTS and all that they reach, in the scheme and in libc, and nothing else.
FOOTPRINT_LINK := $(LINK_FLAGS) -T $(FOOTPRINT_LDSCRIPT) $(ROOTS:%=-Wl,--require-defined=%) \
                  $(PROGRAM_OBJECTS) $(SCHEME_OBJECTS) -lm
FOOTPRINT := $(BUILD)/images/$(call digest,$(FOOTPRINT_LINK)).elf

$(FOOTPRINT): $(PROGRAM_OBJECTS) $(SCHEME_OBJECTS) common/footprint.ld $(FOOTPRINT_LDSCRIPT) \
              $(KERNEL_SCRIPTS)
	@$(call atomically,$(TARGET_CC) $(FOOTPRINT_LINK) -o $$partial)

.PHONY: image footprint FORCE
image: $(IMAGE).bin
	@printf '%s\n' elf=$(IMAGE).elf $(call quote,compiler=$(COMPILER)) \
	    $(call quote,flags=$(CODE_FLAGS))
footprint: $(FOOTPRINT)
	@echo elf=$<

endif
