/* The shader interpreter: allocates a program's storage, and executes its stages as a pass. */
#include "shader/interpreter.h"

/* The span length is chosen so that all registers fit in the L1 data cache. */
constexpr int REGISTER_BYTES = 32 << 10;
constexpr int MIN_SPAN = 2 * BLOCK;
constexpr int NOISE_SIZE = 256;

typedef struct {
    interpreter interpreter; /* the fields that are the same for every span */
    double *uniforms;
    ng_image history[2];
    int span;
} shader_state;

static int round_up_to_block(int length) {
    return (length + BLOCK - 1) / BLOCK * BLOCK;
}

/* ---- Allocation ---- */

static uint32_t generate_texel(const ng_job *job, int choice, int x, int y) {
    if (choice == TEXTURE_NOISE)
        return (uint32_t)ng_random(job->seed, y * NOISE_SIZE + x);
    return choice == TEXTURE_WHITE ? UINT32_MAX : 0;
}

/* Copies the texture with a one-texel wrapped border, so that sampling needs no wrap check. */
static bool load_texture(ng_job *job, int param, ng_image *texture) {
    const ng_image *image = get_param_image(job, param);
    int choice = ng_get_integer(job, param), size = choice == TEXTURE_NOISE ? NOISE_SIZE : 1;
    int width = image ? image->width : size, height = image ? image->height : size;
    if (!ng_pass_allocate_image(job, texture, width + 2, height + 2))
        return false;
    for (int y = 0; y < texture->height; y++) {
        uint32_t *row = ng_image_row(texture, y);
        int source_y = ng_wrap(y - 1, height);
        if (image)
            memcpy(row + 1, ng_image_row(image, source_y), width * sizeof *row);
        for (int x = 0; !image && x < width; x++)
            row[x + 1] = generate_texel(job, choice, x, source_y);
        row[0] = row[width];
        row[width + 1] = row[1];
    }
    return true;
}

static bool load_textures(ng_job *job, interpreter *vm) {
    ng_image *textures = ng_pass_allocate(job, job->effect->param_count * sizeof *textures);
    vm->textures = textures;
    for (int i = 0; textures && i < job->effect->param_count; i++) {
        if (job->effect->params[i].type == NG_FILE && !load_texture(job, i, &textures[i]))
            return false;
    }
    return textures != nullptr;
}

/* Returns the length of the equal spans that cover `width`. */
static int compute_span_length(int register_count, int width) {
    int cache_limit =
        REGISTER_BYTES / (int)sizeof(float) / ng_max(register_count, 1) / BLOCK * BLOCK;
    int max_length = ng_clamp(cache_limit, MIN_SPAN, MAX_SPAN);
    int span_count = (width + max_length - 1) / max_length;
    return round_up_to_block((width + span_count - 1) / span_count);
}

static size_t get_storage_size(const interpreter *vm, ng_storage_class storage) {
    return sizeof(float) * vm->strides[storage] * ng_get_program(vm->job)->slot_counts[storage];
}

static bool allocate_buffers(ng_job *job) {
    const ng_program *program = ng_get_program(job);
    shader_state *shader = job->state;
    interpreter *vm = &shader->interpreter;
    vm->job = job;
    vm->strides[STORAGE_UNIFORM] = 1;
    vm->strides[STORAGE_COLUMN] = vm->strides[STORAGE_BAND] = round_up_to_block(job->width);
    vm->strides[STORAGE_ROW] = round_up_to_block(job->height);
    shader->span = compute_span_length(program->slot_counts[STORAGE_REGISTER], job->width);
    vm->strides[STORAGE_REGISTER] = shader->span;
    /* One extra float, because an instruction's unused operands refer to uniform slot 0. */
    for (ng_storage_class storage = STORAGE_UNIFORM; storage <= STORAGE_ROW; storage++) {
        vm->bases[storage] = ng_pass_allocate(job, get_storage_size(vm, storage) + sizeof(float));
        if (!vm->bases[storage])
            return false;
    }
    for (int i = 0; program->reads_previous && i < NG_COUNT(shader->history); i++) {
        if (!ng_pass_allocate_image(job, &shader->history[i], job->width, job->height))
            return false;
    }
    shader->uniforms =
        ng_pass_allocate(job, sizeof(double) * (program->slot_counts[STORAGE_UNIFORM] + 1));
    size_t scratch = get_storage_size(vm, STORAGE_REGISTER) + get_storage_size(vm, STORAGE_BAND);
    return shader->uniforms && load_textures(job, vm) && ng_pass_allocate_per_worker(job, scratch);
}

/* ---- Execution ---- */

static double evaluate_uniform(const ng_job *job, const ng_instruction *instruction,
                               const double *values) {
    // clang-format off
    switch (instruction->op) {
    case OP_CONSTANT: return ng_get_program(job)->constants[instruction->out[0].index];
    case OP_PARAM: return ng_get_vector(job, instruction->immediate / 3)[instruction->immediate % 3];
    case OP_FILE: return (int)(instruction->immediate / 3);
    case OP_TIME: return job->time;
    case OP_DELTA: return job->elapsed;
    case OP_SIZE: return instruction->immediate ? job->height : job->width;
    case OP_SEED: return (uint32_t)ng_random(job->seed, 0);
    default: break;
    }
    // clang-format on
    return ng_op_evaluate(instruction->op, instruction->immediate, values[instruction->in[0].index],
                          values[instruction->in[1].index], values[instruction->in[2].index]);
}

static void run_frame_stage(const ng_job *job) {
    const shader_state *shader = job->state;
    const ng_stage *stage = &ng_get_program(job)->stages[FRAME_STAGE];
    for (auto instruction = stage->begin; instruction < stage->end; instruction++) {
        double value = evaluate_uniform(job, instruction, shader->uniforms);
        shader->uniforms[instruction->out[0].index] = value;
        float *single = get_address(&shader->interpreter, instruction->out[0]);
        if (ng_op_has_trait(instruction->op, IS_KEY))
            memcpy(single, &(uint32_t){(uint32_t)value}, sizeof *single);
        else
            *single = (float)value;
    }
}

/* `row` is nullptr for the column and row stages. */
static void run_stage(const ng_job *job, int stage_index, const ng_row *row, void *scratch) {
    const shader_state *shader = job->state;
    const ng_stage *stage = &ng_get_program(job)->stages[stage_index];
    const int extent = stage_index == ROW_STAGE ? job->height : job->width;
    interpreter vm = shader->interpreter;
    vm.row = row;
    vm.bases[STORAGE_REGISTER] = scratch;
    vm.bases[STORAGE_BAND] = (float *)((char *)scratch + get_storage_size(&vm, STORAGE_REGISTER));
    const interpreter origin = vm;
    for (vm.start = 0; vm.start < extent; vm.start += shader->span) {
        vm.length = ng_min(shader->span, extent - vm.start);
        vm.bases[STORAGE_COLUMN] = origin.bases[STORAGE_COLUMN] + vm.start;
        vm.bases[STORAGE_BAND] = origin.bases[STORAGE_BAND] + vm.start;
        int y = row ? row->y : stage_index == ROW_STAGE ? vm.start : 0;
        vm.bases[STORAGE_ROW] = origin.bases[STORAGE_ROW] + y;
        for (auto instruction = stage->begin; instruction < stage->end; instruction++) {
            instruction_handler *handler = arithmetic_handlers[instruction->op];
            (handler ? handler : sampling_handlers[instruction->op])(&vm, instruction);
        }
    }
}

static void prepare_frame(const ng_job *job) {
    shader_state *shader = job->state;
    shader->interpreter.previous = shader->history[(job->frame_count + 1) % 2];
    run_frame_stage(job);
    run_stage(job, ROW_STAGE, nullptr, ng_pass_get_worker_scratch(job, 0));
    run_stage(job, COLUMN_STAGE, nullptr, ng_pass_get_worker_scratch(job, 0));
}

static bool is_band_stale(const ng_job *job, int stage, const ng_row *row) {
    const interpreter *vm = &((const shader_state *)job->state)->interpreter;
    const float *keys =
        get_address(vm, (ng_slot){STORAGE_ROW, ng_get_program(job)->stages[stage].key});
    return !row->is_consecutive || load32(keys + row->y) != load32(keys + row->y - 1);
}

static void process_row(const ng_job *job, const ng_row *row) {
    const shader_state *shader = job->state;
    const ng_program *program = ng_get_program(job);
    for (int stage = BAND_STAGES; stage < BAND_STAGES + program->band_count; stage++) {
        if (is_band_stale(job, stage, row))
            run_stage(job, stage, row, row->scratch);
    }
    run_stage(job, PIXEL_STAGE, row, row->scratch);
    if (program->reads_previous)
        pixels_copy(ng_image_row(&shader->history[job->frame_count % 2], row->y), row->out,
                    job->width);
}

extern const ng_kernel ng_shader_kernel NG_PER_ISA(ng_shader_kernel);
const ng_kernel ng_shader_kernel = {.state_size = sizeof(shader_state),
                                    .allocate_buffers = allocate_buffers,
                                    .prepare_frame = prepare_frame,
                                    .process_row = process_row};
