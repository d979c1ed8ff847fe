/* Registers a compiled shader as an effect, with a deep copy of its description. */
#include "shader/effect.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "simd/memory.h"

NG_DECLARE_ISA_VARIANTS(const ng_kernel, ng_shader_kernel);

const char *const ng_graph_textures[] = {
    [TEXTURE_WHITE] = "white", [TEXTURE_BLACK] = "black", [TEXTURE_NOISE] = "noise", nullptr};

/* A bump allocator. With a null `block`, it only measures the size required. */
typedef struct {
    char *block;
    size_t used;
} arena;

static void *arena_copy(arena *pool, const void *source, size_t size) {
    void *copy = pool->block ? pool->block + pool->used : nullptr;
    pool->used += (size + alignof(max_align_t) - 1) & -alignof(max_align_t);
    return copy && size ? memcpy(copy, source, size) : copy;
}

static const char *copy_string(arena *pool, const char *text) {
    return arena_copy(pool, text ? text : "", text ? strlen(text) + 1 : 1);
}

static const char *const *copy_choices(arena *pool, const char *const *choices) {
    size_t count = 0;
    while (choices[count])
        count++;
    const char **copy = arena_copy(pool, choices, (count + 1) * sizeof *choices);
    for (size_t i = 0; i < count; i++) {
        const char *name = copy_string(pool, choices[i]);
        if (copy)
            copy[i] = name;
    }
    return copy;
}

static ng_effect copy_description(arena *pool, const ng_effect *source) {
    ng_param *params = arena_copy(pool, source->params, source->param_count * sizeof *params);
    for (int i = 0; i < source->param_count; i++) {
        ng_param param = source->params[i];
        param.name = copy_string(pool, param.name);
        param.help = copy_string(pool, param.help);
        param.choices = param.type == NG_FILE ? ng_graph_textures
                        : param.choices       ? copy_choices(pool, param.choices)
                                              : nullptr;
        param.takes_cube = false;
        if (params)
            params[i] = param;
    }
    const char *name = copy_string(pool, source->name), *help = copy_string(pool, source->help);
    return (ng_effect){name, help, params, source->param_count, nullptr};
}

static void destroy_shader(ng_effect *effect) {
    ng_program_destroy(&((ng_shader *)effect)->program);
    free(effect);
}

/* The shader and its description are one allocation. */
static ng_shader *create_shader(const ng_effect *description, ng_error *error) {
    arena measured = {.used = sizeof(ng_shader)};
    copy_description(&measured, description);
    ng_shader *shader = ng_allocate_zeroed(measured.used, error);
    if (shader)
        shader->effect = copy_description(&(arena){(char *)shader, sizeof *shader}, description);
    return shader;
}

static bool check_defaults(const ng_effect *effect, ng_error *error) {
    for (int i = 0; i < effect->param_count; i++) {
        ng_value initial = ng_param_default(&effect->params[i]);
        if (!ng_param_check(&effect->params[i], &initial, error))
            return false;
    }
    return true;
}

const ng_effect *ng_graph_define(ng_graph *graph, ng_expr color, const ng_effect *description,
                                 ng_pipeline *pipeline, ng_error *error) {
    if (color.kind == NG_EXPR_FAILED)
        return nullptr;
    if (color.kind != NG_EXPR_VECTOR || color.size < 3) {
        ng_set_error(error, "the shader must return a color (vec3 or vec4), not a %s",
                     ng_expr_type(color));
        return nullptr;
    }
    ng_shader *shader = create_shader(description, error);
    if (!shader)
        return nullptr;
    ng_effect *effect = &shader->effect;
    if (check_defaults(effect, error) &&
        ng_program_compile(&shader->program, graph, &color, effect, error)) {
        shader->kernel = *NG_SELECT_ISA_VARIANT(ng_shader_kernel, ng_pipeline_get_simd(pipeline));
        shader->kernel.reads_frame = shader->program.reads_frame;
        shader->kernel.has_history = shader->program.reads_previous;
        shader->kernel.destroy = destroy_shader;
        effect->kernel = &shader->kernel;
        if (ng_pipeline_register_effect(pipeline, effect, error))
            return effect;
    }
    destroy_shader(effect);
    return nullptr;
}
