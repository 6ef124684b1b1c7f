#include "link.h"

#include <stdbool.h>
#include <string.h>

enum {
    FLAG = 0x7E,
    ESCAPE = 0x7D,
    ESCAPE_BIT = 0x20,
    IDENTITY_BYTES = 4,
    HEADER_BYTES = IDENTITY_BYTES + 3,
    CHECKSUM_BYTES = 4,
    OVERHEAD = HEADER_BYTES + CHECKSUM_BYTES,
    BOUNDARY = -1,
    BUILD_ID_OFFSET = 16, /* past the note's three words and its name */
    BUFFER_BYTES = 512,
};

/* The CRC-32 register after any frame that ends in its own checksum. */
#define CRC_RESIDUE 0xDEBB20E3u

extern const uint8_t build_id_note[];

typedef struct {
    uint8_t header[HEADER_BYTES];
    const uint8_t *payload;
    size_t length;
    uint32_t checksum;
} frame;

typedef struct {
    uint8_t bytes[BUFFER_BYTES];
    size_t position, length;
} queue;

static queue input, output;
static frame last_sent;
static uint16_t next_to_send, last_received;

static uint32_t crc_update(uint32_t crc, const uint8_t *data, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        crc ^= data[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = (crc >> 1) ^ ((crc & 1) ? 0xEDB88320U : 0);
        }
    }
    return crc;
}

static void flush(void)
{
    board_write(output.bytes, output.length);
    output.length = 0;
}

static void put(uint8_t byte)
{
    if (output.length == BUFFER_BYTES) {
        flush();
    }
    output.bytes[output.length++] = byte;
}

static void put_escaped(const void *data, size_t length)
{
    for (const uint8_t *next = data; length > 0; next++, length--) {
        if (*next == FLAG || *next == ESCAPE) {
            put(ESCAPE);
            put(*next ^ ESCAPE_BIT);
        } else {
            put(*next);
        }
    }
}

static frame make_frame(frame_kind kind, uint16_t number, const void *payload, size_t length)
{
    frame made = {.payload = payload, .length = length};
    for (size_t i = 0; i < IDENTITY_BYTES; i++) {
        made.header[i] = build_id_note[BUILD_ID_OFFSET + i];
    }
    made.header[IDENTITY_BYTES] = (uint8_t)kind;
    made.header[IDENTITY_BYTES + 1] = (uint8_t)number;
    made.header[IDENTITY_BYTES + 2] = (uint8_t)(number >> 8);
    made.checksum = ~crc_update(crc_update(~0U, made.header, HEADER_BYTES), payload, length);
    return made;
}

static void transmit(const frame *sent)
{
    put(FLAG);
    put(FLAG);
    put_escaped(sent->header, HEADER_BYTES);
    put_escaped(sent->payload, sent->length);
    put_escaped(&sent->checksum, CHECKSUM_BYTES);
    put(FLAG);
    put(FLAG);
    flush();
}

static void send_numbered(frame_kind kind, const void *payload, size_t length)
{
    last_sent = make_frame(kind, next_to_send++, payload, length);
    transmit(&last_sent);
}

static void send_signal(frame_kind kind)
{
    frame signal = make_frame(kind, 0, NULL, 0);
    transmit(&signal);
}

static uint8_t get(void)
{
    if (input.position == input.length) {
        input.length = board_read(input.bytes, BUFFER_BYTES);
        input.position = 0;
    }
    return input.bytes[input.position++];
}

/* Returns a byte of a frame, or BOUNDARY. */
static int get_unescaped(void)
{
    uint8_t change = 0;
    uint8_t byte = get();
    if (byte == ESCAPE) {
        change = ESCAPE_BIT;
        byte = get();
    }
    return byte == FLAG ? BOUNDARY : byte ^ change;
}

/* Returns whether the next frame is whole, fits the payload buffer and is meant for this image. */
static bool receive(frame *received, uint8_t *payload, size_t capacity)
{
    size_t count = 0;
    uint32_t crc = ~0U;
    uint32_t recent = 0; /* the last four bytes, which may turn out to be the checksum */

    for (int next = get_unescaped(); next != BOUNDARY || count < OVERHEAD; next = get_unescaped()) {
        if (next == BOUNDARY) {
            /* Too short to be a frame: the gap between two flags, or noise. */
            count = 0;
            crc = ~0U;
            continue;
        }
        uint8_t byte = (uint8_t)next;
        if (count < HEADER_BYTES) {
            received->header[count] = byte;
        } else if (count >= OVERHEAD) {
            if (count - OVERHEAD >= capacity) {
                return false;
            }
            payload[count - OVERHEAD] = (uint8_t)recent;
        }
        crc = crc_update(crc, &byte, 1);
        recent = (recent >> 8) | ((uint32_t)byte << 24);
        count++;
    }
    received->length = count - OVERHEAD;
    return crc == CRC_RESIDUE &&
           memcmp(received->header, build_id_note + BUILD_ID_OFFSET, IDENTITY_BYTES) == 0;
}

void link_await_start(board_info board)
{
#ifdef BOARD_IS_CHIP
    static uint32_t description[4];
    description[3] = board_chip_id();
#else
    static uint32_t description[3];
#endif
    frame request;

    do {
        send_signal(FRAME_BANNER);
    } while (!receive(&request, NULL, 0) || request.header[IDENTITY_BYTES] != FRAME_START);
    description[0] = board.frequency_hz;
    description[1] = board.wait_states;
    description[2] = board.emulated;
    send_numbered(FRAME_READY, description, sizeof description);
}

void link_finish(frame_kind kind, const void *payload, size_t length)
{
    frame last = make_frame(kind, next_to_send, payload, length);
    for (;;) {
        frame ignored;
        transmit(&last);
        receive(&ignored, NULL, 0);
    }
}

size_t hal_receive(void *buffer, size_t capacity)
{
    for (;;) {
        frame request;
        if (!receive(&request, buffer, capacity)) {
            send_signal(FRAME_AGAIN);
            continue;
        }
        uint16_t number = request.header[IDENTITY_BYTES + 1] |
                          (uint16_t)(request.header[IDENTITY_BYTES + 2] << 8);
        if (number == (uint16_t)(last_received + 1)) {
            last_received = number;
            return request.length;
        }
        if (number == last_received) {
            /* With its first checksum, so that a payload that has changed since is not believed. */
            transmit(&last_sent);
        }
    }
}

void hal_send(const void *data, size_t length)
{
    send_numbered(FRAME_DATA, data, length);
}

void hal_send_str(const char *text)
{
    send_numbered(FRAME_TEXT, text, strlen(text));
}

void hal_fail(const char *reason)
{
    link_finish(FRAME_FAILURE, reason, strlen(reason));
}
