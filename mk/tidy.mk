# clang-tidy: `make lint-c` reads every C file, and `make tidy/<file.c>` reads one.
#
# Most files guard themselves, so each must be read in a configuration that uses its code. The table
# below gives that as TIDY, in one of two forms, with any further flags after it:
#   $(call on_core,IMPL,VARIANT)    $(call on_pc,IMPL,VARIANT)
# Without a variant, the parameters are set at run time. The narrowest matching line counts.

newlib_headers = $(dir $(filter %/newlib.h,$(shell echo | arm-none-eabi-gcc -M -include newlib.h -xc -)))
on_pc = -DHBS_IMPL=HBS_IMPL_$(1) $(if $(2),-Icrypto_sign/$(2),-DHBS_RUNTIME_PARAMS)
on_core = $(call on_pc,$(1),$(2)) --target=thumbv7em-none-eabihf -mcpu=cortex-m4 -Icommon \
          -munaligned-access -isystem $(newlib_headers) -DBOARD_CLOCK=CLOCK_FAST
usual_firmware = $(call on_core,M4,lms-sha256-w16-h5)

TIDY = $(usual_firmware)

# Run-time parameters bring in every scheme and hash of the portable code.
tidy/hbs/%: TIDY = $(call on_pc,REF)
tidy/hbs/api/api_%: TIDY = $(usual_firmware)
tidy/hbs/signing/tree_cache.c: TIDY = $(call on_pc,REF) -DHBS_TREE_CACHE=1
with_peripheral = $(call on_pc,REF) -Iexamples/hash-peripheral '-DHBS_BACKEND_FILE="backend.h"'
tidy/hbs/hash/peripheral.c: TIDY = $(with_peripheral)
tidy/examples/hash-peripheral/%: TIDY = $(with_peripheral)
tidy/hbs/scheme/witness.c tidy/hbs/signing/self_check.c tidy/hbs/api/verify.c: \
    TIDY = $(call on_pc,REF) -DHBS_HARDENED
tidy/hbs/api/slh_api.c: TIDY = $(call on_pc,REF,slhdsa-sha2-128f)
tidy/hbs/trees/encoding/constant_sum.c: TIDY = $(call on_pc,REF,xmss-cs-sha256-w16-h5)
tidy/hbs/backend/small/%: TIDY = $(call on_core,M4SMALL,xmss-robust-sha256-w16-h5)
tidy/hbs/backend/small/permutations.c: TIDY = $(call on_core,M4SMALL,lms-shake256-w16-h5)
tidy/hbs/backend/compact/%: TIDY = $(call on_core,M4COMPACT,lms-sha256-w16-h5)
tidy/hbs/backend/compact/xmss.c: TIDY = $(call on_core,M4COMPACT,xmss-robust-sha256-w16-h5)
tidy/hbs/backend/compact/slh.c: TIDY = $(call on_core,M4COMPACT,slhdsa-sha2-128f)
tidy/hbs/backend/compact/without_dsp.c tidy/hbs/backend/compact/thumb2.c: \
    TIDY = $(call on_core,M4COMPACT,lms-sha256-w16-h5) -mcpu=cortex-m3 -mfloat-abi=soft -mfpu=none
tidy/hbs/backend/small/thumb1_blocks.c: \
    TIDY = $(call on_core,M4SMALL,lms-sha256-w16-h5) -mcpu=cortex-m0 -mfloat-abi=soft -mfpu=none \
           -mno-unaligned-access
tidy/tools/prove/harness.c: TIDY = $(call on_core,REF,lms-sha256-w16-h5) -DINTERFACE=0
tidy/hbs/backend/x86/%: TIDY = $(call on_pc,X86)
tidy/hbs/backend/xkcp/%: TIDY = $(call on_core,XKCP)

tidy/hbs/backend/m4/%: TIDY = $(usual_firmware)
tidy/hbs/backend/m4/ascon/% tidy/hbs/backend/m4/interleaved.c: TIDY = $(call on_core,M4,lms-ascon-w16-h5)
tidy/hbs/backend/m4/gimli/% tidy/hbs/backend/m4/sponge/%: TIDY = $(call on_core,M4,lms-gimli-w16-h5)
tidy/hbs/backend/m4/sponge/xmss.c: TIDY = $(call on_core,M4,xmss-robust-gimli-w16-h5)
tidy/hbs/backend/m4/keccak/%: TIDY = $(call on_core,M4,lms-shake256-w16-h5)
tidy/hbs/backend/m4/keccak/xmss.c: TIDY = $(call on_core,M4,xmss-robust-shake256-w16-h5)
tidy/hbs/backend/m4/keccak/slh.c: TIDY = $(call on_core,M4,slhdsa-shake-128f)
tidy/hbs/backend/m4/sha256/xmss.c: TIDY = $(call on_core,M4,xmss-robust-sha256-w16-h5)
tidy/hbs/backend/m4/sha256/slh.c: TIDY = $(call on_core,M4,slhdsa-sha2-128f)

tidy/common/boards/%: TIDY = $(usual_firmware) $(OPENCM3_CFLAGS) -DSTM32F4
tidy/common/boards/nucleo-l4r5zi.c: TIDY = $(usual_firmware) $(OPENCM3_CFLAGS) -DSTM32L4
tidy/common/pqm4/%: TIDY = $(call on_core,M4)
tidy/mupq/pc_vectors.c: TIDY = -Icommon
tidy/mupq/hashing.c: TIDY = $(usual_firmware) -DHBS_PROFILE_HASHING
tidy/hostside/%: TIDY = $(call on_pc,REF)
tidy/hostside/java/%: TIDY = $(call on_pc,REF) $(jni_flags)
tidy/hostside/plugin/%: TIDY = -DPLUGIN_API=1
tidy/examples/secure-boot/boot.c: TIDY = $(usual_firmware) -I$(BUILD)/tidy -DHBS_HARDENED
tidy/examples/mcuboot/% tidy/tests/integration/mcuboot/%: \
    TIDY = $(usual_firmware) -Itests/integration/mcuboot

tidy/tests/compatibility/programs/allowed_list.c: TIDY = $(call on_pc,REF)
tidy/tests/harness/programs/stateless_vectors.c: TIDY = $(call on_core,M4)
tidy/tests/library/%: TIDY = $(call on_pc,REF)
tidy/tests/library/programs/sign_api.c: TIDY = $(call on_pc,REF,lms-sha256-w16-h5)
tidy/tests/library/programs/constant_sum.c: TIDY = $(call on_pc,REF,xmss-cs-sha256-w16-h5)
tidy/tests/library/programs/peripheral.c: TIDY = $(with_peripheral)
tidy/tests/library/programs/hardened.c tidy/tests/library/programs/hardened_stateless.c \
    tidy/tests/library/programs/reading.c: TIDY = $(call on_pc,REF) -DHBS_HARDENED
tidy/tests/schemes/%: TIDY = $(usual_firmware) -Icommon/pqm4 -DTOY_KEY_BYTES=64
tidy/tests/small/%: TIDY = $(call on_core,M4SMALL,xmss-robust-sha256-w16-h5) -Itests/kernels/programs
tidy/tests/x86/%: TIDY = $(call on_pc,X86)
tidy/tools/studies/wear.c: TIDY = $(call on_pc,REF)
tidy/tools/studies/kernels.c: TIDY = $(usual_firmware) -DSTUDY_FEW=5 -DSTUDY_MANY=15 -DSTUDY_BLOCK_BYTES=64

# hostside/hbsm4/bench/peers/wolfssl.py has the flags of a real build.
any_peer = $(usual_firmware) -isystem '$(WOLFSSL_ROOT)' -Ipeers/wolfssl -Ipeers -Imupq \
           -DWOLFSSL_USER_SETTINGS -DPEER_PUBLIC_KEY_BYTES=60 -DPEER_SIGNATURE_BYTES=2352 \
           -DPEER_SHA256 -DPEER_N=32 -DPEER_HEIGHT=10 -DPEER_LAYERS=1
tidy/peers/%: TIDY = $(any_peer)
tidy/peers/wolfssl/lms.c: TIDY = $(any_peer) -DPEER_LMS -DPEER_WIDTH=4
tidy/peers/wolfssl/xmss.c: TIDY = $(any_peer) -DPEER_XMSS -DPEER_NAME='"XMSS-SHA2_10_256"'
tidy/peers/wolfssl/slhdsa.c: TIDY = $(any_peer) -DPEER_SLHDSA -DPEER_NAME=SLHDSA_SHA2_128F
tidy/peers/wolfssl/ecdsa.c: TIDY = $(any_peer) -DPEER_ECDSA
tidy/peers/liboqs/%: TIDY = $(any_peer) -Ipeers/liboqs -isystem $(LIBOQS_ROOT)/include \
                            -isystem $(LIBOQS_ROOT)/src -DPEER_OID=1 -DPEER_TREE_TYPE=6 -DPEER_CHAIN_TYPE=3

tidy/%: % | setup
	@output=$$(clang-tidy --quiet $< -- -std=gnu11 -I. $(TIDY) 2>&1) || { echo "$$output"; exit 1; }

# The boot loader includes a public key that its user makes, so the linter gets a blank one.
tidy/examples/secure-boot/boot.c: $(BUILD)/tidy/boot_key.h
$(BUILD)/tidy/boot_key.h:
	@mkdir -p $(@D) && echo 'static const unsigned char boot_public_key[CRYPTO_PUBLICKEYBYTES];' >$@

.PHONY: lint-c lint-includes lint-without-wolfssl lint-without-liboqs
ifneq ($(filter lint lint-c,$(MAKECMDGOALS)),)
TIDY_SOURCES := $(shell find hbs common mupq hostside peers tests tools examples -name '*.c')
ifeq ($(shell test -d '$(WOLFSSL_ROOT)/wolfcrypt' && echo present),)
TIDY_SOURCES := $(filter-out $(patsubst %,peers/wolfssl/%.c,lms xmss slhdsa ecdsa random), \
                             $(TIDY_SOURCES))
lint-c: lint-without-wolfssl
endif
ifeq ($(wildcard $(LIBOQS_ROOT)/include/oqs),)
TIDY_SOURCES := $(filter-out peers/liboqs/%,$(TIDY_SOURCES))
lint-c: lint-without-liboqs
endif
lint-c: $(addprefix tidy/,$(TIDY_SOURCES))
endif

lint-c: lint-includes
lint-includes:
	python3 tools/include_order.py

lint-without-wolfssl lint-without-liboqs: lint-without-%:
	@echo "Skipped: clang-tidy on the files that include $*'s headers (make $* fetches them)"
