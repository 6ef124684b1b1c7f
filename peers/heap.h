/* wolfSSL's heap. Each signing key has one, and a verifier has none. */
#ifndef PEER_HEAP_H
#define PEER_HEAP_H

#include <stddef.h>
#include <stdint.h>

/* The stateful schemes keep nodes of each layer's tree, and below the top of its next one too. */
#define PEER_TREES (2 * PEER_LAYERS - 1)

typedef struct {
    uint32_t peak; /* first, where hostside/hbsm4/bench/peers/workloads.py reads it */
    uint32_t used;
    uint8_t bytes[PEER_TREES * 12 * 1024];
} peer_heap;

void *peer_allocate(peer_heap *heap, size_t size);

/* Also frees all later blocks: wolfSSL frees in reverse order. */
void peer_free(peer_heap *heap, void *block);

#endif
