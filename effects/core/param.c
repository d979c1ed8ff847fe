/* Parameter descriptors: defaults, validation, clamping and lookup by name. */
#include <string.h>

#include "core/asset.h"
#include "core/error.h"
#include "simd/scalar_math.h"

const char *ng_type_name(ng_type type) {
    static const char *const names[] = {"number", "integer", "boolean", "color",
                                        "vec2",   "choice",  "file"};
    return names[type];
}

int ng_type_components(ng_type type) {
    return type == NG_COLOR ? 3 : type == NG_VEC2 ? 2 : 1;
}

static bool is_integral(ng_type type) {
    return type != NG_NUMBER && type != NG_COLOR && type != NG_VEC2;
}

static bool has_range(ng_type type) {
    return type == NG_INTEGER || !is_integral(type);
}

static double get_minimum(const ng_param *param) {
    return has_range(param->type) ? param->min : 0;
}

static double get_maximum(const ng_param *param) {
    if (has_range(param->type))
        return param->max;
    int last = param->type == NG_BOOLEAN;
    while (param->choices && param->choices[last] && param->choices[last + 1])
        last++;
    return last;
}

ng_value ng_param_default(const ng_param *param) {
    return (ng_value){.v = {param->initial[0], param->initial[1], param->initial[2]}};
}

int ng_param_find_choice(const ng_param *param, const char *name) {
    for (int i = 0; param->choices && param->choices[i]; i++) {
        if (!strcmp(param->choices[i], name))
            return i;
    }
    return -1;
}

bool ng_param_check(const ng_param *param, const ng_value *value, ng_error *error) {
    if (value->asset && param->type != NG_FILE)
        return ng_set_error(error, "%s takes a %s, not a file", param->name,
                            ng_type_name(param->type));
    if (value->asset && !value->asset->image.pixels && !param->takes_cube)
        return ng_set_error(error, "%s takes an image, not a .cube file", param->name);
    for (int i = 0; i < ng_type_components(param->type); i++) {
        double x = value->v[i];
        if (isnan(x))
            return ng_set_error(error, "%s is NaN", param->name);
        if (x < get_minimum(param) || x > get_maximum(param))
            return ng_set_error(error, "%s must be from %g to %g, not %g", param->name,
                                get_minimum(param), get_maximum(param), x);
        if (is_integral(param->type) && x != floor(x))
            return ng_set_error(error, "%s must be an integer, not %g", param->name, x);
    }
    return true;
}

ng_value ng_param_clamp(const ng_param *param, ng_value value) {
    for (int i = 0; i < ng_type_components(param->type); i++) {
        double x = is_integral(param->type) ? round(value.v[i]) : value.v[i];
        value.v[i] = isnan(x) ? x : ng_clamp_double(x, get_minimum(param), get_maximum(param));
    }
    return value;
}

int ng_effect_find_param(const ng_effect *effect, const char *name) {
    for (int i = 0; i < effect->param_count; i++) {
        if (!strcmp(effect->params[i].name, name))
            return i;
    }
    return -1;
}
