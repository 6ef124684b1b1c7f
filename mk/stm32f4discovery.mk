PLATFORM_SRCS := common/boards/stm32f4discovery.c $(call stm32_srcs,f4)
PLATFORM_LDSCRIPT := common/boards/stm32f4discovery.ld
PLATFORM_CFLAGS := -DBOARD_IS_CHIP -DSTM32F4 $(OPENCM3_CFLAGS)
PLATFORM_DEPS := $(OPENCM3_DEPS)
