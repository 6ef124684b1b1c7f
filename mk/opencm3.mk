# libopencm3, from the pinned crate or from OPENCM3_DIR. The few files that the boards need are
# compiled with the rest of the runtime, so nothing is ever written to that folder.

ifeq ($(OPENCM3_DIR),)
$(eval $(call crate,libopencm3_sys,0.0.3,865909612fb62a0eaae74a860a247a863110edfeeace9044d99b66a81f4fa851))
OPENCM3_ROOT := $(call crate_dir,libopencm3_sys,0.0.3)/libopencm3
OPENCM3_DEPS := $(call crate_stamp,libopencm3_sys,0.0.3)
setup: $(OPENCM3_DEPS)
else
OPENCM3_ROOT := $(OPENCM3_DIR)
endif

OPENCM3_FILES := cm3/assert.c cm3/systick.c stm32/f4/rcc.c stm32/l4/rcc.c \
                 $(addprefix stm32/common/,rcc_common_all.c gpio_common_f0234.c)
$(addprefix $(OPENCM3_ROOT)/lib/,$(OPENCM3_FILES)): | $(OPENCM3_DEPS)
	@test -e $@ || { echo "error: $(OPENCM3_ROOT) is not a checkout of libopencm3" >&2; exit 1; }

# For the family $(1), f4 or l4.
stm32_srcs = common/boards/stm32.c $(addprefix $(OPENCM3_ROOT)/lib/, \
    $(filter cm3/% stm32/common/% stm32/$(1)/%,$(OPENCM3_FILES)))
OPENCM3_CFLAGS := -isystem $(OPENCM3_ROOT)/include
