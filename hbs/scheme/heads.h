/* A claim in both forms of the verifier (hbs/base/reading.h).
 *
 * A signature's *heads* are the few fields that are needed more than once: indices, randomizers and
 * HSS's lower keys. Storage may change between two reads, so the reading form keeps one copy of
 * them, which claim->signature then points to. Everything else is used once, and read then. */
#ifndef HBS_HEADS_H
#define HBS_HEADS_H

#include "hbs/base/reading.h"
#include "hbs/scheme/claim.h"
#include "hbs/scheme/lms_format.h"

/* An HSS layer's key, and its signature up to the chain values. Other schemes need less. */
enum { HBS_HEAD_BYTES = HBS_LMS_KEY_ROOT + HBS_LMS_SIG_RANDOMIZER + 2 * HBS_MAX_N };

/* Where an HSS layer's signature lies among the heads. Its key comes just before, as in memory. */
HBS_INLINE size_t hbs_head_place(const hbs_params *params, unsigned layer)
{
    return (size_t)(hbs_layers(params) - 1 - layer) * HBS_HEAD_BYTES;
}

#if HBS_READS

/* Every hbs_claim of the reading form is the first member of one of these. */
typedef struct {
    hbs_claim claim;
    hbs_at start; /* of what is parsed */
    hbs_at body;  /* past any HSS header */
    uint8_t *heads;
} hbs_held_claim;

HBS_INLINE const hbs_held_claim *hbs_held(const hbs_claim *claim)
{
    return (const hbs_held_claim *)(const void *)claim;
}

#define hbs_start_of(claim, input) (hbs_held(claim)->start)
#define hbs_body_of(claim) (hbs_held(claim)->body)

HBS_INLINE void hbs_set_body(hbs_claim *claim, hbs_at body)
{
    ((hbs_held_claim *)(void *)claim)->body = body;
    claim->signature = hbs_held(claim)->heads;
}

/* Copies `length` bytes from `offset` in the body to `place` among the heads. */
HBS_INLINE void hbs_keep_head(const hbs_claim *claim, size_t place, size_t offset, size_t length)
{
    hbs_fetch_into(hbs_held(claim)->heads + place, hbs_after(hbs_body_of(claim), offset), length);
}

#else

typedef struct {
    hbs_claim claim;
} hbs_held_claim;

#define hbs_start_of(claim, input) ((input)->signature)
#define hbs_body_of(claim) ((claim)->signature)
#define hbs_set_body(claim, body) ((claim)->signature = (body))
#define hbs_keep_head(claim, place, offset, length) ((void)0)

#endif

HBS_INLINE uint32_t hbs_word_at(hbs_at at)
{
    uint8_t room[HBS_ROOM(4)];
    return hbs_load_be32(hbs_fetch(at, 4, room));
}

#endif
