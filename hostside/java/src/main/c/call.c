#include "hostside/java/src/main/c/call.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHAPE_WORDS = sizeof(hbs_pc_shape) / sizeof(jint),
    LEVEL_WORDS = sizeof(hbs_pc_level) / sizeof(jint)
};

static bool unless(call *self, bool holds, const char *exception, const char *problem)
{
    JNIEnv *env = self->env;
    if (!holds && !self->failed) {
        self->failed = true;
        jclass kind = (*env)->FindClass(env, exception);
        if (kind != NULL) {
            (*env)->ThrowNew(env, kind, problem);
        }
    }
    return holds && !self->failed;
}

bool require(call *self, bool holds, const char *problem)
{
    return unless(self, holds, "java/lang/IllegalArgumentException", problem);
}

bool is_allocated(call *self, const void *memory)
{
    return unless(self, memory != NULL, "java/lang/OutOfMemoryError", "hbsm4's native library");
}

void describe_set(call *self, JNIEnv *env, jintArray numbers)
{
    *self = (call){.env = env};
    const jsize words = (*env)->GetArrayLength(env, numbers) - SHAPE_WORDS;
    if (words >= LEVEL_WORDS && words <= MOST_LAYERS * LEVEL_WORDS) {
        (*env)->GetIntArrayRegion(env, numbers, 0, SHAPE_WORDS, (jint *)&self->shape);
        (*env)->GetIntArrayRegion(env, numbers, SHAPE_WORDS, words, (jint *)self->levels);
        self->level_count = (size_t)words / LEVEL_WORDS;
        self->set = hbs_pc_set_new(&self->shape, self->levels, self->level_count);
    }
    if (self->set != NULL) {
        self->sizes = hbs_pc_set_sizes(self->set);
    }
}

void enter(call *self, JNIEnv *env, jintArray numbers)
{
    describe_set(self, env, numbers);
    require(self, self->set != NULL, "the library has no such parameter set");
}

jbyteArray array_of(call *self, buffer result)
{
    JNIEnv *env = self->env;
    jbyteArray array = NULL;
    if (!self->failed && result.data != NULL) {
        array = (*env)->NewByteArray(env, (jsize)result.length);
    }
    if (array != NULL) {
        (*env)->SetByteArrayRegion(env, array, 0, (jsize)result.length, (jbyte *)result.data);
    }
    return array;
}

jbyteArray leave(call *self, buffer result)
{
    jbyteArray array = array_of(self, result);
    for (size_t i = 0; i < self->buffer_count; i++) {
        explicit_bzero(self->buffers[i].data, self->buffers[i].length);
        free(self->buffers[i].data);
    }
    hbs_pc_key_free(self->key);
    hbs_pc_set_free(self->set);
    return array;
}

buffer zeros(call *self, size_t length)
{
    if (!require(self, self->buffer_count < MOST_BUFFERS && length <= INT32_MAX, "too large")) {
        return (buffer){NULL, 0};
    }
    const buffer made = {calloc(length + 1, 1), length};
    if (!is_allocated(self, made.data)) {
        free(made.data);
        return (buffer){NULL, 0};
    }
    return self->buffers[self->buffer_count++] = made;
}

buffer copy_of(call *self, jbyteArray array)
{
    JNIEnv *env = self->env;
    if (!require(self, array != NULL, "an array is missing")) {
        return (buffer){NULL, 0};
    }
    const buffer copy = zeros(self, (size_t)(*env)->GetArrayLength(env, array));
    if (!self->failed) {
        (*env)->GetByteArrayRegion(env, array, 0, (jsize)copy.length, (jbyte *)copy.data);
    }
    return copy;
}

const uint8_t *copy_of_exactly(call *self, jbyteArray array, size_t length)
{
    const buffer copy = copy_of(self, array);
    require(self, copy.length == length, "an array has the wrong length");
    return copy.data;
}

void open_key(call *self, jbyteArray seeds, jbyteArray root)
{
    require(self, self->sizes.seeds > 0, "the set only verifies");
    const uint8_t *seed_bytes = copy_of_exactly(self, seeds, self->sizes.seeds);
    const uint8_t *root_bytes =
        root != NULL ? copy_of_exactly(self, root, self->shape.n) : zeros(self, self->shape.n).data;
    if (!self->failed) {
        self->key = hbs_pc_key_new(self->set, seed_bytes, root_bytes);
        is_allocated(self, self->key);
    }
}

bool has_layer(call *self, jint layer)
{
    return require(self, layer >= 0 && (uint32_t)layer < self->shape.layers, "no such layer");
}

unsigned height_of(const call *self, unsigned layer)
{
    return self->levels[self->level_count > 1 ? layer : 0].height;
}

jbyteArray piece_of(call *self, jobject message, jint number)
{
    static _Atomic(jmethodID) known;
    JNIEnv *env = self->env;
    if (self->failed) {
        return NULL;
    }
    if (known == NULL) {
        known = (*env)->GetMethodID(env, (*env)->GetObjectClass(env, message), "piece", "(I)[B");
    }
    jbyteArray piece = known != NULL ? (*env)->CallObjectMethod(env, message, known, number) : NULL;
    self->failed = (*env)->ExceptionCheck(env);
    return self->failed ? NULL : piece;
}

void feed_message(call *self, jobject message, void (*take)(void *, const uint8_t *, size_t),
                  void *taker)
{
    JNIEnv *env = self->env;
    jbyteArray piece = NULL;
    for (jint number = 0; (piece = piece_of(self, message, number)) != NULL; number++) {
        const jsize length = (*env)->GetArrayLength(env, piece);
        void *bytes = (*env)->GetPrimitiveArrayCritical(env, piece, NULL);
        if (bytes == NULL) {
            self->failed = (*env)->ExceptionCheck(env);
            is_allocated(self, bytes);
            return;
        }
        take(taker, bytes, (size_t)length);
        (*env)->ReleasePrimitiveArrayCritical(env, piece, bytes, JNI_ABORT);
        (*env)->DeleteLocalRef(env, piece);
    }
}
