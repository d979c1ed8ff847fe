/* libnightglass: post-processing effects on the CPU.
 *
 * Output bytes depend on the input, the parameters, the clock and the seed, and never on the
 * instruction set, the thread count or the compiler. The library has no global state, opens no
 * files, and never prints or exits. Use each pipeline from one thread at a time. */
#ifndef NIGHTGLASS_H
#define NIGHTGLASS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define NG_VERSION "1.0.0"

#define NG_MAX_SIDE 16384
#define NG_MAX_PIXELS 64000000
#define NG_MAX_PASSES 1024
#define NG_MAX_THREADS 256
#define NG_MAX_LUT_SIDE 256
/* The memory limit for the textures, tables and history of one pipeline's passes. */
#define NG_MAX_PASS_BYTES ((size_t)2 << 30)

/* A call that fails returns false or NULL and stores the cause here. The pointer may be NULL. */
typedef struct {
    char message[256];
} ng_error;

/* ---- Images ---- */

/* Pixels are 0xAARRGGBB, which is B, G, R, A in memory. The stride counts pixels. */
typedef struct {
    uint32_t *pixels;
    int width, height;
    ptrdiff_t stride;
} ng_image;

/* Whether an image of this size is within NG_MAX_SIDE and NG_MAX_PIXELS. */
bool ng_size_check(int64_t width, int64_t height, ng_error *error);
/* Whether `image` has pixels, a size within the limits, and rows that do not overlap. */
bool ng_image_check(const ng_image *image, ng_error *error);
/* Allocates a zeroed image whose rows are aligned and padded to a multiple of 16 pixels. */
bool ng_image_create(ng_image *image, int width, int height, ng_error *error);
void ng_image_destroy(ng_image *image);

static inline uint32_t *ng_image_row(const ng_image *image, int y) {
    return image->pixels + y * image->stride;
}

/* The input of a pipeline. `planes` is optional and has the size of `color`; each of its pixels is
 * depth << 16 | heat << 8 | glow. Without it, heat and glow equal the luma, and the depth is
 * NG_PLAIN_DEPTH meters. */
typedef struct {
    ng_image color;
    ng_image planes;
} ng_frame;

#define NG_DEPTH_PER_METRE 256
#define NG_PLAIN_DEPTH 10

/* ---- Instruction sets ---- */

typedef enum {
    NG_SIMD_BEST,
    NG_SIMD_BASELINE,
    NG_SIMD_AVX2,
    NG_SIMD_AVX512,
    NG_SIMD_NEON,
    NG_SIMD_COUNT
} ng_simd;

const char *ng_simd_name(ng_simd simd);
bool ng_simd_supported(ng_simd simd);
/* Resolves NG_SIMD_BEST to the widest set that this CPU supports. Other values are unchanged. */
ng_simd ng_simd_resolve(ng_simd simd);

/* ---- Workers ---- */

/* A thread pool for parallel loops. Idle threads sleep. Use each from one thread at a time. */
typedef struct ng_workers ng_workers;
/* Processes items [begin, end). Calls with the same `worker` index are never concurrent. */
typedef void ng_task(void *context, int begin, int end, int worker);

/* `threads` includes the calling thread; 0 means one per core that the process may use. */
ng_workers *ng_workers_create(int threads, ng_error *error);
void ng_workers_destroy(ng_workers *workers);
int ng_workers_count(const ng_workers *workers);
/* Runs `task` over [0, count) in chunks of `grain` items, and returns when all are complete. Each
 * worker prefers adjacent chunks in ascending order. With NULL `workers`, the caller runs all. */
void ng_workers_run(ng_workers *workers, int count, int grain, ng_task *task, void *context);

/* ---- Assets: the values of file parameters ---- */

typedef struct ng_asset ng_asset;

/* Copies the image. Its alpha is ignored. */
ng_asset *ng_asset_from_picture(const ng_image *picture, ng_error *error);
/* Parses the text of a .cube file. The message of a syntax error starts with "line N: ". */
ng_asset *ng_asset_from_cube(const char *text, size_t length, ng_error *error);
/* Parses the text of an Autodesk .3dl file, with errors in the same format. */
ng_asset *ng_asset_from_3dl(const char *text, size_t length, ng_error *error);
size_t ng_asset_bytes(const ng_asset *asset);
/* Assets are reference-counted, and a pass retains those set on it. Both accept NULL. */
ng_asset *ng_asset_retain(ng_asset *asset);
void ng_asset_release(ng_asset *asset);

/* ---- Effects and their parameters ---- */

typedef enum { NG_NUMBER, NG_INTEGER, NG_BOOLEAN, NG_COLOR, NG_VEC2, NG_CHOICE, NG_FILE } ng_type;

/* A number, integer or boolean is v[0]; a vec2 is v[0..1]; a color is r, g, b. A choice is its
 * index in v[0]. A file is `asset`, or the built-in choice in v[0] if `asset` is NULL. */
typedef struct {
    double v[3];
    ng_asset *asset;
} ng_value;

typedef struct {
    const char *name;
    ng_type type;
    double initial[3];
    double min, max; /* of each component of a number, integer, color or vec2 */
    const char *help;
    const char *const *choices; /* NULL-terminated; for a choice, or a file's built-in values */
    bool takes_cube;     /* a file parameter that takes .cube and .3dl files as well as images */
    bool is_color_image; /* a file parameter whose image is shown: convert it to sRGB. Any other
                            image is data, and keeps its stored values */
} ng_param;

typedef struct {
    const char *name;
    const char *help;
    const ng_param *params;
    int param_count;
    const struct ng_kernel *kernel; /* private to the library */
} ng_effect;

const char *ng_type_name(ng_type type);
/* The number of elements of ng_value.v that the type uses. */
int ng_type_components(ng_type type);
ng_value ng_param_default(const ng_param *param);
/* The index of a choice, or -1. */
int ng_param_find_choice(const ng_param *param, const char *name);
/* Rejects NaN, a fractional value for an integer type, and any value out of range. */
bool ng_param_check(const ng_param *param, const ng_value *value, ng_error *error);
/* The nearest value in range, rounded for an integer type. NaN is preserved. */
ng_value ng_param_clamp(const ng_param *param, ng_value value);
/* The index of a parameter, or -1. */
int ng_effect_find_param(const ng_effect *effect, const char *name);

/* ---- Pipelines ---- */

typedef struct ng_pipeline ng_pipeline;
typedef struct ng_pass ng_pass;

typedef struct {
    ng_simd simd;
    ng_workers *workers; /* borrowed; NULL runs on the caller's thread */
    uint64_t seed;
} ng_options;

/* NULL options mean all zeros. */
ng_pipeline *ng_pipeline_create(const ng_options *options, ng_error *error);
void ng_pipeline_destroy(ng_pipeline *pipeline);

/* The built-in effects, then the registered ones. An invalid index or name returns NULL. */
int ng_pipeline_effect_count(const ng_pipeline *pipeline);
const ng_effect *ng_pipeline_effect(const ng_pipeline *pipeline, int index);
const ng_effect *ng_pipeline_find_effect(const ng_pipeline *pipeline, const char *name);

/* Appends an enabled pass with default values. */
ng_pass *ng_pipeline_add(ng_pipeline *pipeline, const char *effect, ng_error *error);
/* Removes and frees `pass`. Both functions ignore NULL and another pipeline's pass. */
void ng_pipeline_remove(ng_pipeline *pipeline, ng_pass *pass);
/* Moves `pass` to `index`, which is clamped to the list of passes. */
void ng_pipeline_move(ng_pipeline *pipeline, ng_pass *pass, int index);
int ng_pipeline_pass_count(const ng_pipeline *pipeline);
/* Returns NULL if `index` is out of range. */
ng_pass *ng_pipeline_pass(const ng_pipeline *pipeline, int index);

/* Allocates buffers of this size for every pass that is not parked, even a disabled one, so that
 * enabling it causes no frame-time spike. Optional: a run allocates the buffers that it needs. */
bool ng_pipeline_reserve(ng_pipeline *pipeline, int width, int height, ng_error *error);
/* Runs the enabled passes from `input` to `output`, which has the same size, does not overlap it
 * and is readable. Input alpha is ignored; output alpha is 255. `time` is in seconds. */
bool ng_pipeline_run(ng_pipeline *pipeline, const ng_frame *input, const ng_image *output,
                     double time, ng_error *error);
/* Clears the history of every pass, as a resize or a decrease of `time` does. */
void ng_pipeline_reset(ng_pipeline *pipeline);
/* Whether the next frame affects later ones. If not, it can be skipped. */
bool ng_pipeline_has_history(const ng_pipeline *pipeline);
/* A run polls this callback on the calling thread. If it returns true, the run fails and the output
 * is incomplete. NULL disables polling. */
typedef bool ng_interrupt(void *context);
void ng_pipeline_set_interrupt(ng_pipeline *pipeline, ng_interrupt *interrupt, void *context);
/* While `on` is true, each run times its passes for ng_pass_milliseconds. */
void ng_pipeline_set_profiling(ng_pipeline *pipeline, bool on);

/* ---- Passes ---- */

const ng_effect *ng_pass_effect(const ng_pass *pass);
/* A disabled pass costs nothing, and its history is cleared on the next run. */
void ng_pass_set_enabled(ng_pass *pass, bool enabled);
bool ng_pass_enabled(const ng_pass *pass);
/* A parked pass retains its index and values, but does not run and holds no buffers. */
void ng_pass_set_parked(ng_pass *pass, bool parked);
/* Blends the pass's output with its input; clamped to 0..1. */
void ng_pass_set_mix(ng_pass *pass, double mix);
double ng_pass_mix(const ng_pass *pass);
/* Sets a parameter by index. A rejected value changes nothing. */
bool ng_pass_set(ng_pass *pass, int param, ng_value value, ng_error *error);
/* Sets a number, integer, boolean or choice parameter by name. */
bool ng_pass_set_number(ng_pass *pass, const char *param, double number, ng_error *error);
/* The value's asset is borrowed. An index out of range returns zeros. */
ng_value ng_pass_get(const ng_pass *pass, int param);
/* Clears this pass's history. */
void ng_pass_reset(ng_pass *pass);
/* The time spent in this pass during the last profiled run. */
double ng_pass_milliseconds(const ng_pass *pass);

/* ---- Deterministic math: unlike libm, bit-identical on every system ---- */

#define NG_PI 3.14159265358979323846

double ng_sin(double x);
double ng_cos(double x);
double ng_tan(double x);
double ng_atan2(double y, double x);
double ng_exp(double x);
double ng_log(double x);
double ng_pow(double base, double exponent);
double ng_tanh(double x);
/* 64 random bits for each (seed, index). */
uint64_t ng_random(uint64_t seed, uint64_t index);
/* The same, as a number in [0, 1). */
double ng_random_unit(uint64_t seed, uint64_t index);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
