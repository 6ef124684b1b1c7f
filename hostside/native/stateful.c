/* Authentication paths from kept rows, and the steps of a stateful signature between two states. */
#include <string.h>

#include "hostside/native/handles.h"

enum { MOST_LOWEST = 9 };

bool hbs_pc_path(const hbs_pc_key *key, const hbs_pc_row *leaf, const hbs_pc_rows *rows,
                 const uint8_t *root, uint8_t *path)
{
    const size_t n = hbs_n(&key->params);
    const unsigned top =
        leaf->is_fors ? key->params.fors_height : hbs_height(&key->params, leaf->layer);
    if (rows->nodes == NULL || rows->lowest > MOST_LOWEST || rows->lowest > top) {
        return false;
    }
    uint8_t run[HBS_MAX_N << MOST_LOWEST];
    const uint32_t place = leaf->first & ((1U << top) - 1);
    const uint8_t *kept = rows->nodes;
    hbs_pc_row row = *leaf;
    row.count = 1U << rows->lowest;
    row.first &= ~(row.count - 1);
    if (rows->lowest == 0) {
        memcpy(run, kept + n * place, n);
    } else {
        hbs_pc_row_from_leaves(key, &row, run);
    }
    for (; row.height < top; path += n) {
        const uint32_t sibling = place >> row.height ^ 1;
        if (row.height < rows->lowest) {
            memcpy(path, run + n * (sibling & (row.count - 1)), n);
            row.count /= 2;
        } else {
            memcpy(path, kept + n * sibling, n);
            memcpy(run + n, run, n);
            memcpy(run + n * (sibling & 1), path, n);
            kept += n << (top - row.height);
        }
        row.height++;
        row.first /= 2;
        hbs_pc_row_from_children(key, &row, run, run);
    }
    return memcmp(run, root, n) == 0;
}

typedef struct {
    const hbs_pc_key *key;
    hbs_pc_get_rows get;
    void *context;
} supply;

static hbs_pc_rows rows_from(const supply *from, unsigned layer, uint64_t tree,
                             hbs_pc_source source)
{
    hbs_pc_rows rows = {NULL, 0};
    from->get(from->context, layer, tree, source, &rows);
    return rows;
}

static hbs_status write_path(const supply *from, unsigned layer, const hbs_pc_tree *tree,
                             uint64_t index, uint8_t *signature)
{
    const hbs_params *params = &from->key->params;
    const hbs_layer_span span = hbs_span_of(params, layer);
    const uint32_t place = hbs_leaf_of(params, layer, hbs_counter_of(params, layer, index));
    const hbs_pc_row leaf = {layer, tree->number, 0, place, 1, false, 0};
    uint8_t *path = signature + span.offset + span.path;
    hbs_pc_rows rows = rows_from(from, layer, tree->number, HBS_PC_KEPT);
    if (hbs_pc_path(from->key, &leaf, &rows, tree->root, path)) {
        return HBS_OK;
    }
    rows = rows_from(from, layer, tree->number, HBS_PC_LOST);
    return rows.nodes == NULL                                       ? HBS_ERR_STORAGE
           : hbs_pc_path(from->key, &leaf, &rows, tree->root, path) ? HBS_OK
                                                                    : HBS_ERR_KEY_DAMAGED;
}

/* After a split or a recovery, another file may sign this tree's root too. Both then sign the same
 * bytes, unless a fault changes the root. So the tree is built twice. */
static hbs_status start_tree(const supply *from, unsigned layer, uint64_t number, hbs_pc_tree *tree)
{
    const size_t n = hbs_n(&from->key->params);
    const unsigned top = hbs_height(&from->key->params, layer);
    uint8_t roots[2][HBS_MAX_N];
    for (unsigned turn = 0; turn < 2; turn++) {
        const hbs_pc_rows rows = rows_from(from, layer, number, turn ? HBS_PC_NEW : HBS_PC_TRIAL);
        if (rows.nodes == NULL || rows.lowest > top) {
            return HBS_ERR_STORAGE;
        }
        memcpy(roots[turn], rows.nodes + n * (((size_t)2 << (top - rows.lowest)) - 2), n);
    }
    if (memcmp(roots[0], roots[1], n) != 0) {
        return HBS_ERR_FAULT;
    }
    *tree = (hbs_pc_tree){.number = number};
    memcpy(tree->root, roots[0], n);
    return HBS_OK;
}

/* A root that gets signed comes from the state or straight from the seeds, never from kept rows.
 * Its signature is then stored with the state, and so is never made again. */
hbs_status hbs_pc_advance(const hbs_pc_key *key, uint64_t index, hbs_pc_tree *trees,
                          hbs_pc_get_rows get, void *context, uint8_t *signature)
{
    const supply from = {key, get, context};
    hbs_status status = HBS_OK;
    for (unsigned upper = hbs_layers(&key->params) - 1; upper > 0 && status == HBS_OK; upper--) {
        const uint64_t counter = hbs_counter_of(&key->params, upper, index);
        hbs_pc_tree *child = &trees[upper - 1];
        if (child->number != counter) {
            status = start_tree(&from, upper - 1, counter, child);
        }
        if (status == HBS_OK && !child->is_signed) {
            hbs_sign_root(&key->key, upper, counter, child->root,
                          signature + hbs_span_of(&key->params, upper).offset);
            status = write_path(&from, upper, &trees[upper], index, signature);
            child->is_signed = status == HBS_OK;
        }
    }
    return status == HBS_OK ? write_path(&from, 0, &trees[0], index, signature) : status;
}
