/* The interface between the pipeline and an effect's kernel. passes/invert.c is a minimal one. */
#pragma once

#include "simd/isa.h"

/* The context of one pass, which every kernel callback receives. */
typedef struct {
    const ng_effect *effect;
    const ng_value *values;
    void *state; /* `state_size` bytes, zeroed before each allocate_buffers */
    int width, height;
    uint64_t seed;
    ng_workers *workers;

    /* Valid in prepare_frame and process_row: */
    ng_image input;  /* only if the kernel sets reads_frame */
    ng_image planes; /* `pixels` is null if the frame has no planes */
    void *scratch;   /* see ng_pass_reserve_scratch */
    double time;
    double elapsed;       /* seconds since this pass's previous frame; 0 on the first */
    uint64_t frame_count; /* frames since the last reset; 0 means no history */
} ng_job;

/* Rows are accessible up to ng_pad_width(width). The padding holds unspecified values. */
typedef struct {
    int y;
    const uint32_t *in;  /* may alias `out`, unless the kernel sets reads_frame */
    uint32_t *out;       /* to be filled with opaque pixels */
    void *scratch;       /* see ng_pass_allocate_per_worker */
    bool is_consecutive; /* this worker's previous row was y - 1, and `scratch` is unchanged */
} ng_row;

/* Only process_row is required. */
typedef struct ng_kernel {
    /* A row-local kernel is fused with the pass before it, and runs while the row is in cache. One
     * that reads other rows starts a new fused group. */
    bool reads_frame;
    /* Whether these values make a kernel row-local although it sets reads_frame. */
    bool (*is_row_local)(const ng_value *values);
    bool has_history; /* a frame depends on earlier frames */
    size_t state_size;
    /* Rejects values that the parameter table cannot exclude. */
    bool (*check_params)(const ng_value *values, ng_error *error);
    /* Whether the output equals the input for these values, so that the pass can be skipped. */
    bool (*is_identity)(const ng_value *values);
    /* Called when the frame size or a file parameter changes. False if an allocation fails. */
    bool (*allocate_buffers)(ng_job *job);
    /* Called after allocate_buffers, and after any parameter changes. */
    void (*apply_params)(const ng_job *job);
    /* Called once per frame. With reads_frame, it may call ng_parallel_for_rows. */
    void (*prepare_frame)(const ng_job *job);
    /* Called for each output row, on any worker. */
    void (*process_row)(const ng_job *job, const ng_row *row);
    /* Frees an effect that was created at run time. */
    void (*destroy)(ng_effect *effect);
} ng_kernel;

/* For allocate_buffers. The memory is zeroed and aligned, and valid until it is next called. */
[[nodiscard]] void *ng_pass_allocate(ng_job *job, size_t bytes);
[[nodiscard]] bool ng_pass_allocate_image(ng_job *job, ng_image *image, int width, int height);
/* Allocates each worker's ng_row.scratch. Call it at most once per allocate_buffers. */
[[nodiscard]] bool ng_pass_allocate_per_worker(ng_job *job, size_t bytes);
void *ng_pass_get_worker_scratch(const ng_job *job, int worker);
/* Sizes ng_job.scratch. All kernels that set reads_frame share it, so its contents are valid only
 * from prepare_frame to the last row. */
void ng_pass_reserve_scratch(ng_job *job, size_t bytes);

/* Runs `task` over `height` rows, with a grain size chosen for rows of `width` pixels. */
void ng_parallel_for_rows(ng_workers *workers, int width, int height, ng_task *task, void *context);

/* Adds an effect created at run time. On success the pipeline owns it, and destroys it last. */
bool ng_pipeline_register_effect(ng_pipeline *pipeline, ng_effect *effect, ng_error *error);
/* The resolved instruction set of the pipeline's kernels. */
ng_simd ng_pipeline_get_simd(const ng_pipeline *pipeline);

/* The is_identity of an effect whose first parameter is its strength. */
bool ng_is_zero_strength(const ng_value *values);

static inline double ng_get_number(const ng_job *job, int param) {
    return job->values[param].v[0];
}

static inline int ng_get_integer(const ng_job *job, int param) {
    return (int)job->values[param].v[0];
}

static inline const double *ng_get_vector(const ng_job *job, int param) {
    return job->values[param].v;
}

/* A length parameter, which is in pixels at 1080 lines, scaled to this frame's height. */
static inline double ng_get_length(const ng_job *job, int param) {
    return ng_get_number(job, param) * job->height / 1080;
}
