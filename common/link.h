/* The firmware's end of the link. The frames are described in hostside/hbsm4/platforms/frames.py. */
#ifndef LINK_H
#define LINK_H

#include <stddef.h>

#include "board.h"

typedef enum {
    FRAME_BANNER = 'B',
    FRAME_START = 'S',
    FRAME_READY = 'R',
    FRAME_DATA = 'D',
    FRAME_TEXT = 'T',
    FRAME_AGAIN = 'A',
    FRAME_EXIT = 'X',
    FRAME_FAULT = 'F',
    FRAME_FAILURE = 'E',
} frame_kind;

/* Announces the image, and returns when the host has asked this very image to start. */
void link_await_start(board_info board);

/* Sends a last frame, and repeats it whenever the host speaks. */
_Noreturn void link_finish(frame_kind kind, const void *payload, size_t length);

#endif
