/* How the verifier gets at a signature's bytes. Its source is compiled twice: over memory, where
 * all of this is pointer arithmetic and costs nothing, and with HBS_READS over the caller's read
 * function (hbs/api/verify_from.c). */
#ifndef HBS_READING_H
#define HBS_READING_H

#include "hbs/base/bytes.h"
#include "hbs/source.h"

#ifndef HBS_READS
#define HBS_READS 0
#endif

#if HBS_READS

/* Marks the declaration of a function that exists in both forms. */
#define HBS_IN_BOTH_FORMS static HBS_NOINLINE /* or their stack frames would add up */

/* The size of a buffer for hbs_fetch. */
#define HBS_ROOM(bytes) (bytes)

typedef struct {
    const hbs_source *source;
    bool has_failed;
} hbs_reader;

/* A place in a signature. */
typedef struct {
    hbs_reader *reader;
    size_t offset;
} hbs_at;

HBS_INLINE hbs_at hbs_after(hbs_at at, size_t bytes)
{
    return (hbs_at){at.reader, at.offset + bytes};
}

HBS_INLINE bool hbs_read_has_failed(hbs_at at)
{
    return at.reader->has_failed;
}

/* From the first failure on, it gives zeros and asks the caller no more. */
static HBS_NOINLINE void hbs_fetch_into(uint8_t *out, hbs_at at, size_t length)
{
    const hbs_source *source = at.reader->source;
    if (at.reader->has_failed || source->read(source->context, at.offset, out, length) != 0) {
        at.reader->has_failed = true;
        hbs_zero(out, length);
    }
}

HBS_INLINE const uint8_t *hbs_fetch(hbs_at at, size_t length, uint8_t *room)
{
    hbs_fetch_into(room, at, length);
    return room;
}

#else

#define HBS_IN_BOTH_FORMS
#define HBS_ROOM(bytes) 1

typedef const uint8_t *hbs_at;

#define hbs_after(at, bytes) ((at) + (bytes))
#define hbs_read_has_failed(at) false
#define hbs_fetch_into(out, at, length) hbs_copy(out, at, length)
#define hbs_fetch(at, length, room) ((void)sizeof(room), at)

#endif

#endif
