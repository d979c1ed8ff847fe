/* Instruction fusion: a peephole pass that merges an instruction into its only user. */
#include <string.h>

#include "shader/schedule.h"
#include "simd/scalar_math.h"

typedef enum { FIRST = 1, SECOND = 2, THIRD = 4, EITHER = FIRST | SECOND } operand_set;

/* If an operand of `outer` in operand_mask is `inner`, the pair becomes `fused`, whose operands
 * are those of `inner` followed by the remaining ones of `outer`. */
typedef struct {
    ng_op outer;
    operand_set operand_mask;
    ng_op inner, fused;
} fusion_rule;

static const fusion_rule rules[] = {
    {OP_ADD, EITHER, OP_MUL, OP_MUL_ADD},         {OP_SUB, FIRST, OP_MUL, OP_MUL_SUB},
    {OP_SUB, SECOND, OP_MUL, OP_NEG_MUL_ADD},     {OP_MUL, EITHER, OP_MUL, OP_MUL_MUL},
    {OP_ADD, EITHER, OP_ADD, OP_ADD_ADD},         {OP_MUL, EITHER, OP_ADD, OP_ADD_MUL},
    {OP_ADD, EITHER, OP_SUB, OP_SUB_ADD},         {OP_MUL, EITHER, OP_SUB, OP_SUB_MUL},
    {OP_MUL_ADD, THIRD, OP_MUL, OP_DOT},          {OP_MUL_SUB, THIRD, OP_MUL, OP_CROSS},
    {OP_SQRT, FIRST, OP_DOT, OP_LENGTH},          {OP_MIN, FIRST, OP_MAX, OP_CLAMP},
    {OP_ABS, FIRST, OP_SUB, OP_ABS_DIFF},         {OP_SMOOTH, FIRST, OP_SUB_MUL, OP_SMOOTHSTEP},
    {OP_SELECT, FIRST, OP_LT, OP_SELECT_LT},      {OP_SIN, FIRST, OP_ADD, OP_ADD_SIN},
    {OP_COS, FIRST, OP_ADD, OP_ADD_COS},          {OP_FRACT, FIRST, OP_ADD, OP_ADD_FRACT},
    {OP_FRACT, FIRST, OP_MUL, OP_MUL_FRACT},      {OP_EXP2, FIRST, OP_MUL, OP_MUL_EXP2},
    {OP_ADD, EITHER, OP_MUL_ADD, OP_MUL_ADD_ADD}, {OP_MUL, EITHER, OP_MUL_ADD, OP_MUL_ADD_MUL},
    {OP_MUL, EITHER, OP_MIX, OP_MIX_MUL},         {OP_DIV, SECOND, OP_MUL_ADD, OP_DIV_BY_MUL_ADD},
    {OP_DIV, FIRST, OP_MUL, OP_MUL_DIV},          {OP_SIN, FIRST, OP_MUL_ADD, OP_MUL_ADD_SIN},
    {OP_COS, FIRST, OP_MUL_ADD, OP_MUL_ADD_COS},  {OP_HASH, FIRST, OP_KEY_ADD, OP_HASH_SUM},
};

static bool has_single_use(const ng_schedule_entry *entry) {
    return entry->use_count == 1 && !entry->crosses_stages;
}

static void try_fusion(ng_schedule_entry *entries, ng_schedule_entry *outer,
                       const fusion_rule *rule, int position) {
    ng_schedule_entry *inner = &entries[outer->in[position]];
    if (!(rule->operand_mask >> position & 1) || inner->op != rule->inner || !has_single_use(inner))
        return;
    int count = ng_op_info[inner->op].operand_count;
    for (int i = 0; i < ng_op_info[outer->op].operand_count; i++) {
        if (i != position)
            inner->in[count++] = outer->in[i];
    }
    memcpy(outer->in, inner->in, sizeof outer->in);
    outer->op = rule->fused;
    inner->is_fused = true;
}

/* A separate coordinate instruction pays off only if it is hoisted or has several uses. */
static void fuse_coordinates(ng_schedule_entry *entries, ng_schedule_entry *sample) {
    ng_schedule_entry *x = &entries[sample->in[0]], *y = &entries[sample->in[1]];
    if (!has_single_use(x) || !has_single_use(y))
        return;
    sample->op = OP_SAMPLE_UV;
    sample->in[0] = x->in[0];
    sample->in[1] = y->in[0];
    x->is_fused = y->is_fused = true;
}

/* With the scalar operand of ADD and MUL second, fewer scalar masks need a specialized loop. */
static void canonicalize_operands(const ng_schedule_entry *entries, ng_schedule_entry *entry) {
    int first = entry->in[0];
    if ((entry->op == OP_ADD || entry->op == OP_MUL) && entries[first].stage <= ROW_STAGE &&
        entries[first].stage < entry->stage) {
        entry->in[0] = entry->in[1];
        entry->in[1] = first;
    }
}

void ng_fuse_instructions(ng_schedule *schedule) {
    for (int index = 1; index < schedule->count; index++) {
        ng_schedule_entry *entry = &schedule->entries[index];
        canonicalize_operands(schedule->entries, entry);
        if (entry->op == OP_SAMPLE)
            fuse_coordinates(schedule->entries, entry);
        for (int i = 0; i < NG_COUNT(rules) && entry->stage != FRAME_STAGE; i++) {
            for (int position = 0; position < 3 && entry->op == rules[i].outer; position++)
                try_fusion(schedule->entries, entry, &rules[i], position);
        }
    }
}
