# results/: the records of one full run, and all that is written from them. See docs/results.md.
#   make results [FORCE=1]   measures what has no record of today's code, then writes the tables
#   make results-<group>     measures one group
#   make tables              only writes the tables, the plot and the figures in the docs

RESULT_GROUPS := paper portable portable-w16 portable-w256 small fastsign standard stateless draft \
                 encodings peers liboqs full-clock hashes signers sets-5 sets-0 sets-2 l4r5 \
                 cores cores-sets host speed

measure = $(VENV)/bin/hbsm4 bench --results results $(if $(FORCE),--force) >/dev/null
# The hashing share takes a second image and a second run, so only the cheaper sets get it.
measure_quickly = $(measure) --nohashing
measure_verification = $(measure_quickly) --verify-only
results_tool = $(VENV)/bin/python -m tools.results

# $(call listed,FILE,COLUMNS,PATTERN): the variants that a paper's figures name in matching rows.
listed = $(shell tail -n +2 results/$(1).csv | grep -E '$(3)' | cut -d, -f$(2) | tr , ' ')
PAPER_SETS = $(call listed,paper,1,.)
SHORT_PAPER_SETS = $(filter-out %-h10,$(PAPER_SETS))
TABLE_5_SETS := lms-sha256-w16-h10 xmss-simple-sha256-w16-h10
ascon_sets = lms-ascon-w16-$(1) xmss-simple-ascon-w16-$(1)
# Those with a hashing share: h = 5, and the sets of the paper's Tables 5 and 7.
COUNTED_SETS = $(filter %-h5 %-sha256-w16-h10-d2,$(PAPER_SETS)) $(call ascon_sets,h5) \
               $(TABLE_5_SETS)
# docs/findings.md tells chain steps from L-trees by a second value of w.
SECOND_W_SETS := xmss-robust-sha256-w4-h5 xmss-simple-sha256-w4-h5
X86_PAPER_SETS = $(call listed,paper-standard-sets,3,^[23])
SLH_DSA_SETS = $(call listed,paper-standard-sets,3,^5)
OTHER_LMS_SETS := $(foreach h,10 20,$(foreach w,4 16 256,lms-sha256-n192-w$(w)-h$(h))) \
                  lms-sha256-n192-w16-h15 lms-sha256-n192-w16-h25 lms-shake256-w16-h20 \
                  lms-shake256-n192-w16-h10 lms-shake256-n192-w16-h20
SIGNED_CS_SETS = $(call listed,paper-constant-sum,3-4,^12.*20/4-(192|256))
LMS_PEER_SETS := lms-sha256-w16-h5 lms-sha256-w256-h5 lms-sha256-w16-h10
PEER_SETS := $(LMS_PEER_SETS) lms-shake256-w16-h5 xmss-robust-sha256-w16-h10
STATELESS_PEER_SETS := slhdsa-sha2-128f slhdsa-shake-128f
SIGNER_SETS := $(PEER_SETS) hss-sha256-w16-h10-d2 xmssmt-robust-sha256-w16-h10-d2 \
               lms-sha256-n192-w16-h10 hss-sha256-w16-h20-d2
# results/full-clock.md compares the builds on these.
FULL_CLOCK_SETS := lms-sha256-w16-h10 lms-sha256-n192-w16-h10 xmss-robust-sha256-w16-h10 \
                   slhdsa-sha2-128s
HASH_SETS = $(filter-out xmss-simplepre-%,$(filter %-w16-h5,$(PAPER_SETS))) $(call ascon_sets,h5)
SHAKE_SETS := lms-shake256-w16-h20 lms-shake256-n192-w16-h10 lms-shake256-n192-w16-h20 \
              slhdsa-shake-128s
# For `hbsm4 choose`: every approved SHA-256 set. HSS has no end of them, so two trees stand for it.
sha256_sets = $(foreach w,2 4 16 256,$(foreach h,5 10 15 20 25,lms-$(1)-w$(w)-h$(h))) \
              $(foreach w,16 256,hss-$(1)-w$(w)-h20-d2) \
              $(addprefix xmss-robust-$(1)-w16-h,10 16 20) \
              $(addprefix xmssmt-robust-$(1)-w16-h,20-d2 20-d4 40-d2 40-d4 40-d8 60-d3 60-d6 60-d12)
APPROVED_SETS := $(call sha256_sets,sha256) $(call sha256_sets,sha256-n192) \
                 $(addprefix slhdsa-sha2-,128s 128f 192s 192f 256s 256f)
DRAFT_SETS := $(foreach hash,sha2 shake,$(foreach bits,128 192 256,slhdsa-$(hash)-$(bits)-24))
OTHER_CORES := cortex-m33 cortex-m0plus
CORE_SETS := lms-sha256-w16-h10 xmss-robust-sha256-w16-h10 slhdsa-sha2-128s
USUAL_SETS := $(foreach n,sha256 sha256-n192,$(foreach h,10 15 20,lms-$(n)-w16-h$(h)) \
                  lms-$(n)-w4-h10 lms-$(n)-w256-h10) hss-sha256-w16-h20-d2 slhdsa-sha2-256s
VERIFIERS := --impl m4 --impl m4compact --impl m4small
FULL_CLOCK := --clock 168MHz
L4R5_AT_FULL_CLOCK := --chip stm32l4r5 --clock 120MHz
WAITING_SETTINGS := '--wait-states 2' '$(FULL_CLOCK)' '$(L4R5_AT_FULL_CLOCK)'
DEVICE_SIGNER_SETS := $(addprefix lms-sha256-w16-,h5 h10) $(addprefix hss-sha256-w16-,h10-d2 h20-d2)

.PHONY: results tables tables-check remeasure-check $(RESULT_GROUPS:%=results-%)

# One after the other, since each group uses every core and the PC's timings need it idle.
results:
	@for group in $(RESULT_GROUPS); do $(MAKE) results-$$group || exit; done
	$(results_tool) prune
	$(MAKE) tables

$(RESULT_GROUPS:%=results-%) tables: | setup-bench
tables-check remeasure-check: | setup

results-paper:
	$(measure) $(COUNTED_SETS)
	$(measure_quickly) $(filter-out $(COUNTED_SETS),$(PAPER_SETS)) $(call ascon_sets,h10) \
	    $(SECOND_W_SETS)

results-portable:
	$(measure) --impl ref $(filter %-sha256-w16-h10-d2,$(PAPER_SETS)) $(TABLE_5_SETS)
	$(measure_quickly) --impl ref $(filter %-sha256-w16-h10,$(PAPER_SETS))
	$(measure_quickly) --impl ref --impl xkcp $(SHORT_PAPER_SETS) $(SECOND_W_SETS)

# The rest of the paper's Table 10 in ref. Each of the two takes about 20 minutes of one core.
results-portable-w16 results-portable-w256: results-portable-%:
	$(measure_quickly) --impl ref $(filter %-$*-h10,$(PAPER_SETS))

# A part of results-sets-0, which then skips these.
results-small:
	$(measure_verification) --impl m4small $(APPROVED_SETS)

results-fastsign:
	$(measure_quickly) --impl m4fastsign $(SIGNER_SETS)

results-standard:
	$(measure_verification) $(filter-out $(PAPER_SETS),$(X86_PAPER_SETS)) $(OTHER_LMS_SETS)

results-stateless:
	$(measure_quickly) --no-verify-only $(SLH_DSA_SETS) 'sphincsa-*'
	$(measure_verification) slhdsa-haraka-128f slhdsa-haraka-128s

results-draft:
	$(measure_verification) $(DRAFT_SETS)
	$(measure_verification) $(VERIFIERS) $(firstword $(DRAFT_SETS))
	$(measure_verification) $(VERIFIERS) $(firstword $(DRAFT_SETS)) $(FULL_CLOCK)

# Keys with taller trees or n = 512 take minutes, so those sets are measured in verification only.
results-encodings:
	$(measure_quickly) xmss-cs-sha256-w16-h5 'xmss*-wots*'
	$(measure_quickly) $(SIGNED_CS_SETS)
	$(measure_verification) $(filter-out $(SIGNED_CS_SETS),$(call listed,paper-constant-sum,3-4,^12))

results-peers:
	$(measure_quickly) --impl wolfssl $(PEER_SETS) $(STATELESS_PEER_SETS) ecdsa-p256
	$(measure_quickly) --impl wolfssl-small --impl m4small $(PEER_SETS) $(STATELESS_PEER_SETS)
	$(measure_quickly) --impl wolfssl-asm $(filter-out lms-shake256-%,$(PEER_SETS))
	$(measure_verification) --impl wolfssl --impl m4small slhdsa-sha2-128s slhdsa-shake-128s
	$(measure_quickly) --no-verify-only --impl m4small --impl m4compact $(LMS_PEER_SETS)
	$(measure_verification) --impl m4compact slhdsa-sha2-128f

results-liboqs:
	$(measure_quickly) --impl liboqs $(LMS_PEER_SETS) xmss-robust-sha256-w16-h10
	$(measure_verification) --impl liboqs lms-sha256-w256-h10 hss-sha256-w16-h20-d2 \
	    xmssmt-robust-sha256-w16-h20-d2
	$(measure_verification) --impl liboqs lms-sha256-w16-h10 xmss-robust-sha256-w16-h10 $(FULL_CLOCK)

results-full-clock:
	$(measure_verification) $(VERIFIERS) --impl wolfssl --impl wolfssl-asm $(FULL_CLOCK_SETS)
	$(measure_verification) $(VERIFIERS) --impl wolfssl --impl wolfssl-asm $(FULL_CLOCK_SETS) \
	    $(FULL_CLOCK)
	$(measure_verification) --impl m4 --impl wolfssl --impl wolfssl-asm $(FULL_CLOCK_SETS) \
	    $(FULL_CLOCK) --kernels-in-ram

# m4 has the same sets without wait states in other groups.
results-hashes:
	$(measure_verification) --impl m4 --impl m4compact $(HASH_SETS) $(SHAKE_SETS) $(FULL_CLOCK)
	$(measure_verification) --impl m4compact $(HASH_SETS) $(SHAKE_SETS)

# For `hbsm4 choose --sign-on device`, at every setting for which verifiers are measured.
results-signers:
	$(measure_quickly) --impl m4compactsign $(DEVICE_SIGNER_SETS)
	for setting in $(WAITING_SETTINGS); do \
	    $(measure_quickly) --impl m4compactsign --impl m4fastsign $(DEVICE_SIGNER_SETS) $$setting && \
	    $(measure_quickly) --impl m4compact lms-sha256-w16-h5 slhdsa-sha2-128f $$setting || exit; \
	done
	$(measure_quickly) --impl m4fastsign $(DEVICE_SIGNER_SETS) $(FULL_CLOCK) --kernels-in-ram
	$(measure_quickly) --impl m4fastsign lms-sha256-w256-h5 lms-shake256-w16-h5 \
	    xmssmt-robust-sha256-w16-h10-d2 $(FULL_CLOCK)

results-l4r5:
	$(measure_verification) $(VERIFIERS) $(L4R5_AT_FULL_CLOCK) $(APPROVED_SETS)

results-cores:
	for core in $(OTHER_CORES); do \
	    $(measure_verification) --core $$core $(VERIFIERS) --impl 'wolfssl*' $(CORE_SETS) || exit; \
	done
	$(measure_verification) --impl wolfssl-small $(lastword $(CORE_SETS))

# For `hbsm4 choose --core`.
results-cores-sets:
	for core in $(OTHER_CORES); do \
	    $(measure_verification) --core $$core --impl m4compact --impl m4small $(USUAL_SETS) || exit; \
	done

# The number is that of the flash wait states.
results-sets-0 results-sets-2 results-sets-5: results-sets-%:
	$(measure_verification) $(VERIFIERS) --wait-states $* $(APPROVED_SETS)

results-host:
	$(results_tool) host --verify-only $(X86_PAPER_SETS) $(SLH_DSA_SETS) ecdsa-p256
	$(measure) -p host --impl liboqs $(X86_PAPER_SETS) $(SLH_DSA_SETS)
	$(results_tool) pairs

results-speed: speed

tables:
	$(results_tool) write

generated-checks: tables-check remeasure-check

tables-check:
	$(results_tool) check

remeasure-check:
	$(results_tool) remeasure
