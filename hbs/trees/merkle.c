#include "hbs/trees/merkle.h"

#include "hbs/ops/ops.h"

#if !HBS_READS
void hbs_merkle_up(hbs_climb *climb, const uint8_t *sibling)
{
    const bool is_right = (climb->at.index & 1U) != 0;
    climb->at.height++;
    climb->at.index >>= 1;
    hbs_node(climb->tree, &climb->at, climb->node, is_right ? sibling : climb->node,
             is_right ? climb->node : sibling);
}
#endif

void hbs_merkle_follow(hbs_climb *climb, hbs_at path, unsigned top)
{
    uint8_t room[HBS_ROOM(HBS_MAX_N)];
    while (climb->at.height < top && !hbs_read_has_failed(path)) {
        const size_t n = hbs_n(climb->tree->params);
        hbs_merkle_up(climb, hbs_fetch(hbs_after(path, climb->at.height * n), n, room));
    }
}

#if !HBS_READS
bool hbs_merkle_add(hbs_climb *climb, uint8_t *pending, unsigned top, const hbs_path *path)
{
    const size_t n = hbs_n(climb->tree->params);
    while (climb->at.height < top) {
        const uint32_t height = climb->at.height;
        if (HBS_SIGNS && path != NULL && ((path->leaf >> height) ^ 1U) == climb->at.index) {
            hbs_copy(path->nodes + height * n, climb->node, n);
        }
        if ((climb->at.index & 1U) == 0) {
            hbs_copy(pending + height * n, climb->node, n);
            return false;
        }
        hbs_merkle_up(climb, pending + height * n);
    }
    return true;
}
#endif
