/* The one program behind tests and benchmarks. The host lays out buffers in the target's RAM and
 * has the scheme's functions called on them; each call comes back with its cycles and its stack.
 * The other end is hostside/hbsm4/platforms/remote.py. */
#include <string.h>

#include "common/randombytes.h" /* an outside scheme has another of that name */
#include "hal.h"
#include "hashing.h"
#include "measure.h"
#include "scheme.h"

enum { DESCRIBE, ALLOCATE, WRITE, READ, CALL };
enum { WRITE_BYTES = 2048 };

typedef struct {
    uint32_t function;
    uint32_t mask_interrupts;
    const uint8_t *random;
    size_t random_length;
    uint32_t arguments[MEASURE_ARGUMENTS];
} call_request;

typedef struct {
    uint8_t *address;
    size_t length;
    uint8_t data[WRITE_BYTES];
} memory_request;

static void call(const call_request *request)
{
    static struct {
        measurement measured;
        hashing_totals hashing;
    } answer;

    if (request->function >= MUPQ_FUNCTIONS || !mupq_scheme_functions[request->function]) {
        hal_fail("the scheme lacks the function that was called");
    }
    randombytes_replay(request->random, request->random_length);
    hashing_reset();
    if (request->mask_interrupts) {
        __asm__ volatile("cpsid i" ::: "memory");
    }
    answer.measured = measure(mupq_scheme_functions[request->function], request->arguments);
    __asm__ volatile("cpsie i" ::: "memory");
    answer.hashing = hashing_read();
    hal_send(&answer, sizeof answer);
}

int main(void)
{
    static struct {
        uint32_t command;
        union {
            call_request call;
            memory_request memory;
        };
    } request;
    static void *allocated;

    for (;;) {
        hal_receive(&request, sizeof request);
        switch (request.command) {
        case DESCRIBE:
            hal_send(&mupq_scheme_sizes, sizeof mupq_scheme_sizes);
            break;
        case ALLOCATE:
            allocated = hal_allocate(request.memory.length);
            hal_send(&allocated, sizeof allocated);
            break;
        case WRITE:
            memcpy(request.memory.address, request.memory.data, request.memory.length);
            hal_send(NULL, 0);
            break;
        case READ:
            hal_send(request.memory.address, request.memory.length);
            break;
        case CALL:
            call(&request.call);
            break;
        default:
            hal_fail("unknown request");
        }
    }
}
