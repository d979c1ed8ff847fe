/* Linear-scan register allocation and instruction emission. */
#include <stdlib.h>

#include "shader/schedule.h"

typedef struct {
    ng_schedule *schedule;
    ng_program *program;
    int *free_registers, free_count;
} register_allocator;

static ng_storage_class select_storage_class(const ng_schedule_entry *entry) {
    if (entry->stage == FRAME_STAGE)
        return STORAGE_UNIFORM;
    if (!entry->crosses_stages)
        return STORAGE_REGISTER;
    return entry->stage == COLUMN_STAGE ? STORAGE_COLUMN
           : entry->stage == ROW_STAGE  ? STORAGE_ROW
                                        : STORAGE_BAND;
}

static void allocate_slot(register_allocator *allocator, ng_schedule_entry *entry) {
    ng_storage_class storage = select_storage_class(entry);
    bool can_reuse = storage == STORAGE_REGISTER && allocator->free_count > 0;
    entry->slot = (ng_slot){storage, can_reuse ? allocator->free_registers[--allocator->free_count]
                                               : allocator->program->slot_counts[storage]++};
}

static void release_operand(register_allocator *allocator, ng_schedule_entry *entry) {
    entry->use_count--;
    if (!entry->use_count && entry->slot.storage == STORAGE_REGISTER &&
        allocator->schedule->is_optimized)
        allocator->free_registers[allocator->free_count++] = entry->slot.index;
}

/* A result may reuse an operand's register: an instruction reads each vector before writing it. */
static void emit_instruction(register_allocator *allocator, ng_schedule_entry *entry,
                             ng_instruction *instruction) {
    const ng_op op = entry->op;
    const bool is_color = ng_op_has_trait(op, IS_COLOR);
    *instruction = (ng_instruction){.op = op, .immediate = entry->node->immediate};
    for (int i = 0; i < ng_op_info[op].operand_count; i++) {
        ng_schedule_entry *operand = &allocator->schedule->entries[entry->in[i]];
        instruction->in[i] = operand->slot;
        if (operand->slot.storage == STORAGE_UNIFORM ||
            (operand->slot.storage == STORAGE_ROW && entry->stage != ROW_STAGE))
            instruction->scalar_mask |= 1 << i;
        release_operand(allocator, operand);
    }
    for (int i = 0; i < 3; i++) {
        ng_schedule_entry *result = i ? &allocator->schedule->entries[entry->channels[i]] : entry;
        if (is_color ? result->use_count > 0 : i == 0) {
            allocate_slot(allocator, result);
            instruction->out[i] = result->slot;
            instruction->result_mask |= 1 << i;
        }
    }
    allocator->program->reads_frame |= op == OP_SAMPLE || op == OP_SAMPLE_UV || op == OP_PLANE;
    allocator->program->reads_previous |= is_color && instruction->immediate == SOURCE_PREVIOUS;
}

static void emit_stages(register_allocator *allocator) {
    const ng_schedule *schedule = allocator->schedule;
    ng_program *program = allocator->program;
    ng_instruction *next = program->instructions;
    for (int stage = 0; stage <= PIXEL_STAGE; stage++) {
        program->stages[stage].begin = next;
        bool is_unused = stage >= BAND_STAGES + schedule->band_count && stage < PIXEL_STAGE;
        for (ng_schedule_entry *entry = schedule->entries + 1;
             !is_unused && entry < schedule->entries + schedule->count; entry++) {
            if (entry->stage != stage || entry->is_fused || entry->op == OP_CHANNEL)
                continue;
            if (stage == FRAME_STAGE)
                program->constants[next - program->instructions] = entry->node->number;
            emit_instruction(allocator, entry, next++);
        }
        program->stages[stage].end = next;
    }
    program->band_count = schedule->band_count;
    for (int band = 0; band < schedule->band_count; band++)
        program->stages[BAND_STAGES + band].key =
            schedule->entries[schedule->band_keys[band]].slot.index;
}

bool ng_allocate_registers(ng_schedule *schedule, ng_program *program) {
    register_allocator allocator = {schedule, program,
                                    .free_registers = calloc(schedule->count, sizeof(int))};
    program->instructions = calloc(schedule->count, sizeof *program->instructions);
    program->constants = calloc(schedule->count, sizeof *program->constants);
    bool has_memory = allocator.free_registers && program->instructions && program->constants;
    if (has_memory)
        emit_stages(&allocator);
    free(allocator.free_registers);
    return has_memory;
}
