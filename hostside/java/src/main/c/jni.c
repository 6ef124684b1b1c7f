/* The methods of hbsm4.Native, over hostside/native/hbs_pc.h. Every length is checked here. */
#include <limits.h>
#include <string.h>

#include "hbs/options.h"
#include "hostside/java/src/main/c/call.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): it starts a definition. */
#define METHOD(type, name, ...)                                                                    \
    JNIEXPORT type JNICALL Java_hbsm4_Native_##name(                                               \
        JNIEnv *env, __attribute__((unused)) jclass owner, __VA_ARGS__)
/* NOLINTEND(bugprone-macro-parentheses) */

static const buffer NOTHING = {NULL, 0};

static void into_verifier(void *verifier, const uint8_t *piece, size_t length)
{
    hbs_pc_verifier_update(verifier, piece, length);
}

static void into_hash(void *hash, const uint8_t *piece, size_t length)
{
    hbs_pc_hash_update(hash, piece, length);
}

METHOD(jboolean, selectBackEnd, jstring name, jboolean cache_prefixes)
{
    const char *text = (*env)->GetStringUTFChars(env, name, NULL);
    if (text == NULL) {
        return false;
    }
    const bool selected = hbs_pc_backend_select(text);
    (*env)->ReleaseStringUTFChars(env, name, text);
    hbs_pc_backend_cache_prefixes(cache_prefixes);
    return selected;
}

METHOD(jint, signatureBytes, jintArray set)
{
    call self;
    describe_set(&self, env, set);
    const jint bytes = self.sizes.seeds > 0 ? (jint)self.sizes.signature : 0;
    leave(&self, NOTHING);
    return bytes;
}

METHOD(jint, verify, jintArray set, jbyteArray public_key, jbyteArray signature, jbyteArray context,
       jobject message)
{
    call self;
    enter(&self, env, set);
    hbs_status status = HBS_ERR_SIGNATURE_LENGTH;
    if (self.failed || (size_t)(*env)->GetArrayLength(env, signature) != self.sizes.signature) {
        leave(&self, NOTHING);
        return status;
    }
    const buffer key = copy_of(&self, public_key), bytes = copy_of(&self, signature);
    const buffer text = context != NULL ? copy_of(&self, context) : NOTHING;
    const hbs_pc_mode mode = {text.data, text.length, 0};
    hbs_pc_verifier *verifier =
        self.failed ? NULL
                    : hbs_pc_verifier_new(self.set, key.data, key.length, bytes.data, bytes.length);
    if (is_allocated(&self, verifier)) {
        status = hbs_pc_verifier_begin(verifier, false, context != NULL ? &mode : NULL);
    }
    if (status == HBS_OK) {
        feed_message(&self, message, into_verifier, verifier);
        status = self.failed ? HBS_ERR_NOT_BEGUN : hbs_pc_verifier_finish(verifier);
    }
    hbs_pc_verifier_free(verifier);
    leave(&self, NOTHING);
    return status;
}

METHOD(jbyteArray, publicKey, jintArray set, jbyteArray seeds, jbyteArray root)
{
    call self;
    enter(&self, env, set);
    open_key(&self, seeds, root);
    const buffer out = zeros(&self, self.sizes.public_key);
    if (!self.failed) {
        hbs_pc_key_public(self.key, out.data);
    }
    return leave(&self, out);
}

static bool is_in_tree(call *self, jint layer, jint height, jint first, size_t count)
{
    return has_layer(self, layer) &&
           require(self,
                   height >= 0 && (unsigned)height <= height_of(self, (unsigned)layer) &&
                       first >= 0 &&
                       (size_t)first + count <=
                           (size_t)1 << (height_of(self, (unsigned)layer) - (unsigned)height),
                   "the nodes are not in the tree");
}

METHOD(jbyteArray, row, jintArray set, jbyteArray seeds, jint layer, jlong tree, jint height,
       jint first, jint count)
{
    call self;
    enter(&self, env, set);
    open_key(&self, seeds, NULL);
    is_in_tree(&self, layer, height, first, (uint32_t)count);
    const buffer out = zeros(&self, (size_t)(uint32_t)count * self.shape.n);
    if (!self.failed) {
        const hbs_pc_row row = {(unsigned)layer,
                                (uint64_t)tree,
                                (unsigned)height,
                                (uint32_t)first,
                                (uint32_t)count,
                                false,
                                0};
        hbs_pc_row_from_leaves(self.key, &row, out.data);
    }
    return leave(&self, out);
}

METHOD(jbyteArray, rowsAbove, jintArray set, jbyteArray seeds, jint layer, jlong tree, jint height,
       jint first, jbyteArray lowest)
{
    call self;
    enter(&self, env, set);
    open_key(&self, seeds, NULL);
    const buffer given = copy_of(&self, lowest);
    const size_t n = self.failed ? 1 : self.shape.n, count = given.length / n;
    require(&self, __builtin_popcountl(count) == 1 && count * n == given.length, "not a whole row");
    is_in_tree(&self, layer, height, first, count);
    const buffer out = zeros(&self, 2 * given.length - n);
    if (!self.failed) {
        memcpy(out.data, given.data, given.length);
        hbs_pc_row row = {(unsigned)layer,
                          (uint64_t)tree,
                          (unsigned)height,
                          (uint32_t)first,
                          (uint32_t)count,
                          false,
                          0};
        for (uint8_t *children = out.data; row.count > 1; children += 2 * n * row.count) {
            row.height++;
            row.first /= 2;
            row.count /= 2;
            hbs_pc_row_from_children(self.key, &row, children + 2 * n * row.count, children);
        }
    }
    return leave(&self, out);
}

static bool is_stateful(call *self)
{
    return require(self, self->shape.scheme != HBS_SCHEME_SLHDSA, "the set is stateless");
}

typedef struct {
    call *self;
    jobject nodes;
} supply;

/* Asks hbsm4.KeptNodes, whose direct buffer stays in place while it holds on to it. */
static void get_rows(void *context, unsigned layer, uint64_t tree, hbs_pc_source source,
                     hbs_pc_rows *rows)
{
    const supply *from = context;
    call *self = from->self;
    JNIEnv *env = self->env;
    if (self->failed) {
        return;
    }
    jclass kind = (*env)->GetObjectClass(env, from->nodes);
    jmethodID method = (*env)->GetMethodID(env, kind, "rows", "(IJZZ)Ljava/nio/ByteBuffer;");
    (*env)->DeleteLocalRef(env, kind);
    jobject found = method == NULL ? NULL
                                   : (*env)->CallObjectMethod(env, from->nodes, method, (jint)layer,
                                                              (jlong)tree, source != HBS_PC_KEPT,
                                                              source != HBS_PC_TRIAL);
    self->failed = (*env)->ExceptionCheck(env);
    if (self->failed || found == NULL) {
        return;
    }
    const size_t count = (size_t)(*env)->GetDirectBufferCapacity(env, found) / self->shape.n;
    const unsigned top = height_of(self, layer), levels = (unsigned)__builtin_popcountl(count);
    if (require(self, levels - 1 <= top && count == ((size_t)1 << levels) - 1, "not whole rows")) {
        *rows = (hbs_pc_rows){(*env)->GetDirectBufferAddress(env, found), top + 1 - levels};
    }
    (*env)->DeleteLocalRef(env, found);
}

/* Copies element `number` of an array of arrays, which has this length or none. */
static bool take(call *self, jobjectArray arrays, unsigned number, uint8_t *place, size_t length)
{
    JNIEnv *env = self->env;
    jbyteArray array =
        self->failed ? NULL : (*env)->GetObjectArrayElement(env, arrays, (jsize)number);
    self->failed = (*env)->ExceptionCheck(env);
    const size_t given = array != NULL ? (size_t)(*env)->GetArrayLength(env, array) : 0;
    if (given > 0 && require(self, given == length, "a stored tree has the wrong length")) {
        (*env)->GetByteArrayRegion(env, array, 0, (jsize)length, (jbyte *)place);
    }
    (*env)->DeleteLocalRef(env, array);
    return given > 0;
}

static void give(call *self, jobjectArray arrays, unsigned number, buffer bytes)
{
    JNIEnv *env = self->env;
    jbyteArray array = array_of(self, bytes);
    if (array != NULL) {
        (*env)->SetObjectArrayElement(env, arrays, (jsize)number, array);
        (*env)->DeleteLocalRef(env, array);
    }
    self->failed = (*env)->ExceptionCheck(env);
}

METHOD(jbyteArray, advance, jintArray set, jbyteArray seeds, jlong index, jlongArray numbers,
       jobjectArray roots, jobjectArray parts, jobject nodes)
{
    call self;
    enter(&self, env, set);
    open_key(&self, seeds, NULL);
    const buffer frame = zeros(&self, self.sizes.signature);
    const unsigned layers = self.shape.layers;
    if (!is_stateful(&self) ||
        !require(&self, (unsigned)(*env)->GetArrayLength(env, numbers) == layers, "wrong layers")) {
        return leave(&self, NOTHING);
    }
    jlong counted[MOST_LAYERS];
    hbs_pc_tree trees[MOST_LAYERS] = {0};
    (*env)->GetLongArrayRegion(env, numbers, 0, (jsize)layers, counted);
    for (unsigned layer = 0; layer < layers; layer++) {
        trees[layer].number = (uint64_t)counted[layer];
        take(&self, roots, layer, trees[layer].root, self.shape.n);
        if (layer > 0) {
            const hbs_pc_span span = hbs_pc_layer_span(self.key, layer);
            trees[layer - 1].is_signed =
                take(&self, parts, layer - 1, frame.data + span.offset, span.bytes);
        }
    }
    supply from = {&self, nodes};
    const hbs_status status =
        self.failed ? HBS_ERR_STORAGE
                    : hbs_pc_advance(self.key, (uint64_t)index, trees, get_rows, &from, frame.data);
    require(&self, status != HBS_ERR_FAULT, "a tree came out differently twice");
    require(&self, status == HBS_OK, "the key's seeds do not give the root stored with them");
    for (unsigned layer = 0; layer + 1 < layers && !self.failed; layer++) {
        const hbs_pc_span span = hbs_pc_layer_span(self.key, layer + 1);
        counted[layer] = (jlong)trees[layer].number;
        give(&self, roots, layer, (buffer){trees[layer].root, self.shape.n});
        give(&self, parts, layer, (buffer){frame.data + span.offset, span.bytes});
    }
    if (!self.failed) {
        (*env)->SetLongArrayRegion(env, numbers, 0, (jsize)layers, counted);
    }
    return leave(&self, frame);
}

static void digest_under(call *self, uint64_t index, uint64_t attempt, jobject message,
                         uint8_t *randomizer, uint8_t *digest)
{
    hbs_pc_randomizer(self->key, index, attempt, randomizer);
    hbs_pc_hash *hash = hbs_pc_hash_new(self->key, index, randomizer);
    if (is_allocated(self, hash)) {
        feed_message(self, message, into_hash, hash);
        hbs_pc_hash_digest(hash, digest);
    }
    hbs_pc_hash_free(hash);
}

/* The library searches in vector lanes, if the message is one piece in memory. */
static uint64_t best_attempt(call *self, uint64_t index, uint64_t tries, jobject message)
{
    hbs_pc_best best = {0, UINT_MAX};
    if (piece_of(self, message, 1) == NULL) {
        const buffer whole = copy_of(self, piece_of(self, message, 0));
        return self->failed
                   ? 0
                   : hbs_pc_search_randomizers(self->key, index, whole.data, whole.length, 0, tries)
                         .attempt;
    }
    for (uint64_t attempt = 0; attempt < tries && !self->failed; attempt++) {
        uint8_t randomizer[MOST_N], digest[MOST_N] = {0};
        digest_under(self, index, attempt, message, randomizer, digest);
        const unsigned steps = hbs_pc_digest_steps(self->key, digest);
        best = steps < best.steps ? (hbs_pc_best){attempt, steps} : best;
    }
    return best.attempt;
}

METHOD(jbyteArray, sign, jintArray set, jbyteArray seeds, jbyteArray root, jlong index, jlong tries,
       jobject message, jbyteArray frame)
{
    call self;
    enter(&self, env, set);
    open_key(&self, seeds, root);
    const buffer out = copy_of(&self, frame);
    if (!is_stateful(&self) || !require(&self, out.length == self.sizes.signature, "wrong frame")) {
        return leave(&self, NOTHING);
    }
    uint8_t randomizer[MOST_N], digest[MOST_N] = {0};
    const uint64_t attempt =
        tries > 1 ? best_attempt(&self, (uint64_t)index, (uint64_t)tries, message) : 0;
    digest_under(&self, (uint64_t)index, attempt, message, randomizer, digest);
    if (!self.failed) {
        hbs_pc_sign_digest(self.key, (uint64_t)index, randomizer, digest, out.data);
    }
    return leave(&self, out);
}

typedef struct {
    call *self;
    jobject message;
} feeding;

static int feed(void *context, hbs_pc_hash *hash)
{
    const feeding *source = context;
    feed_message(source->self, source->message, into_hash, hash);
    return source->self->failed;
}

METHOD(jbyteArray, signStateless, jintArray set, jbyteArray secret_key, jbyteArray context,
       jbyteArray hedge, jobject message)
{
    call self;
    enter(&self, env, set);
    const uint8_t *key = copy_of_exactly(&self, secret_key, self.sizes.secret_key);
    const uint8_t *random = copy_of_exactly(&self, hedge, self.shape.n);
    const buffer text = copy_of(&self, context), out = zeros(&self, self.sizes.signature);
    const hbs_pc_mode mode = {text.data, text.length, 0};
    feeding source = {&self, message};
    const bool is_signed = !self.failed && hbs_pc_sign_stateless(self.set, out.data, key, &mode,
                                                                 random, feed, &source) == HBS_OK;
    return leave(&self, is_signed ? out : NOTHING);
}
