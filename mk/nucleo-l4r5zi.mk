PLATFORM_SRCS := common/boards/nucleo-l4r5zi.c $(call stm32_srcs,l4)
PLATFORM_LDSCRIPT := common/boards/nucleo-l4r5zi.ld
PLATFORM_CFLAGS := -DBOARD_IS_CHIP -DSTM32L4 $(OPENCM3_CFLAGS)
PLATFORM_DEPS := $(OPENCM3_DEPS)
