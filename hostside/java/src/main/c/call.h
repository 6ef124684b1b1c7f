/* What one call from Java borrows and makes. All of it is given back, and wiped, at `leave`. */
#ifndef HBS_JNI_CALL_H
#define HBS_JNI_CALL_H

#include <jni.h>

#include "hostside/native/hbs_pc.h"

enum { MOST_N = 64, MOST_BUFFERS = 8, MOST_LAYERS = 12 };

typedef struct {
    uint8_t *data;
    size_t length;
} buffer;

/* Once `failed` is set, a Java exception is pending, and the functions below do nothing. */
typedef struct {
    JNIEnv *env;
    bool failed;
    hbs_pc_shape shape;
    hbs_pc_level levels[MOST_LAYERS];
    size_t level_count;
    hbs_pc_set *set;
    hbs_pc_sizes sizes;
    hbs_pc_key *key;
    buffer buffers[MOST_BUFFERS];
    size_t buffer_count;
} call;

/* `set` is NULL if the library has no such set, and nothing is thrown for that. */
void describe_set(call *self, JNIEnv *env, jintArray numbers);
/* The same, but it throws. */
void enter(call *self, JNIEnv *env, jintArray numbers);
/* Both return a copy of `result`, or NULL after a failure. */
jbyteArray array_of(call *self, buffer result);
jbyteArray leave(call *self, buffer result);

/* Throws IllegalArgumentException unless `holds`. Returns whether the call goes on. */
bool require(call *self, bool holds, const char *problem);
bool is_allocated(call *self, const void *memory);

buffer zeros(call *self, size_t length);
buffer copy_of(call *self, jbyteArray array);
const uint8_t *copy_of_exactly(call *self, jbyteArray array, size_t length);

/* `root` may be NULL for building trees. */
void open_key(call *self, jbyteArray seeds, jbyteArray root);
bool has_layer(call *self, jint layer);
unsigned height_of(const call *self, unsigned layer);

/* Piece `number` of an hbsm4.Message; NULL after the last. */
jbyteArray piece_of(call *self, jobject message, jint number);
void feed_message(call *self, jobject message, void (*take)(void *, const uint8_t *, size_t),
                  void *taker);

#endif
