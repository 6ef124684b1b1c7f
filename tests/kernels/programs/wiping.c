/* What walking a secret chain leaves on the dead stack and in s0-s15 must not depend on the seed.
 */
#include "hbs/ops/ops.h"
#include "twin.h"

#if HBS_SIGNS

enum { STACK_WORDS = 1024, FPU_WORDS = 16, RESIDUE_WORDS = FPU_WORDS + STACK_WORDS, STEPS = 1 };

static uint8_t public_seed[HBS_N], secret_seed[HBS_N], value[HBS_N];
static uint32_t residue[RESIDUE_WORDS];
static bool with_fors_leaf;

static __attribute__((noipa)) void walk_secret_chain(void)
{
    hbs_tree tree;
    hbs_ots ots;
    seed_tree(&tree, public_seed);
    hbs_open_tree(&tree, NULL, public_seed, secret_seed, 0, 0);
    hbs_open_ots(&ots, &tree, 1);
    hbs_secret_chain(&ots, value, 1, STEPS);
#if HBS_USES_SLH
    if (with_fors_leaf) {
        hbs_fors_value(&ots, HBS_ADDRESS_FORS_PRF, 1, value, secret_seed);
        hbs_fors_value(&ots, HBS_ADDRESS_FORS_TREE, 1, value, value);
    }
#endif
    hbs_wipe(&ots, sizeof ots);
    hbs_wipe(&tree, sizeof tree);
}

static __attribute__((noipa)) void collect_residue(void)
{
    volatile uint32_t *top;
    random_bytes(secret_seed, sizeof secret_seed);
    __asm__ volatile("mov %0, sp" : "=r"(top));
    for (size_t i = 1; i <= STACK_WORDS; i++) {
        *(top - i) = 0;
    }
    walk_secret_chain();
#ifdef __ARM_FP
    __asm__ volatile("vstm %0, {s0-s15}" : : "r"(residue) : "memory");
#endif
    for (size_t i = 1; i <= STACK_WORDS; i++) {
        residue[FPU_WORDS + i - 1] = *(top - i);
    }
}

/* Saved registers of the callers are in the residue too, so all runs start from one place. */
static void report_residue(void)
{
    static uint32_t previous[RESIDUE_WORDS];
    static volatile unsigned run;
    for (run = 0; run < 3; run++) {
        memcpy(previous, residue, sizeof residue);
        collect_residue();
    }
    for (unsigned i = 0; i < RESIDUE_WORDS; i++) {
        if (residue[i] != previous[i]) {
            report(i < FPU_WORDS ? "residue s%u" : "residue sp-%u",
                   i < FPU_WORDS ? i : 4 * (i - FPU_WORDS + 1));
        }
    }
}

void check_wiping(void)
{
    report_residue();
    if (HBS_USES_SLH) {
        with_fors_leaf = true;
        report_residue();
    }
}

#else

void check_wiping(void)
{
}

#endif
