# wolfSSL, as a rival only: from the pinned crate or from WOLFSSL_DIR. See docs/peers.md.
# It is large, and under the GPL, so only `--peers` and `make setup-full` fetch it.

WOLFSSL_SHA256 := e04fb531435ec8ba1852ee9df66ab351cdb1e3aec1da4013787ae93efa3adac6

.PHONY: wolfssl

ifeq ($(WOLFSSL_DIR),)
$(eval $(call crate,wolfssl-sys,5.3.0,$(WOLFSSL_SHA256)))
WOLFSSL_ROOT := $(call crate_dir,wolfssl-sys,5.3.0)/wolfssl-src
wolfssl: $(call crate_stamp,wolfssl-sys,5.3.0)
else
WOLFSSL_ROOT := $(WOLFSSL_DIR)
endif

wolfssl:
	@echo 'root=$(WOLFSSL_ROOT)'

setup-full: wolfssl
