/* Bytes in storage that is not mapped, such as SPI flash. hbs/verify.h includes this. */
#ifndef HBS_SOURCE_H
#define HBS_SOURCE_H

#include <stddef.h>
#include <stdint.h>

/* `read` fills `out` and returns 0. It is asked for one byte or more, and none past `bytes`. */
typedef struct {
    int (*read)(void *context, size_t offset, uint8_t *out, size_t length);
    void *context;
    size_t bytes;
} hbs_source;

#endif
