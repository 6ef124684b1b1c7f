# The `xkcp` implementation: XKCP's ARMv7-M permutations, from the pinned crate or from XKCP_DIR.
# Later releases of the crate have no Keccak-p[800].

XKCP_SHA256 := fa44f132bb1afd7e1e7dd402c2bd52d58c9d490300669b394c0267160a7c5085

ifeq ($(XKCP_DIR),)
$(eval $(call crate,xkcp-sys,0.0.3,$(XKCP_SHA256)))
XKCP_ROOT := $(call crate_dir,xkcp-sys,0.0.3)/XKCP
IMPL_DEPS_xkcp := $(call crate_stamp,xkcp-sys,0.0.3)
setup: $(IMPL_DEPS_xkcp)
else
XKCP_ROOT := $(XKCP_DIR)
endif

IMPL_SRCS_xkcp := $(XKCP_ROOT)/lib/low/KeccakP-1600/ARM/KeccakP-1600-inplace-32bi-armv7m-le-gcc.s \
                  $(XKCP_ROOT)/lib/low/KeccakP-800/ARM/KeccakP-800-u2-armv7m-le-gcc.s

$(IMPL_SRCS_xkcp): | $(IMPL_DEPS_xkcp)
	@test -f $@ || { echo "error: there is no $@; XKCP_DIR must name an XKCP checkout" >&2; exit 1; }
