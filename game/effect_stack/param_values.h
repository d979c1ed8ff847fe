/* Helpers for effect parameters (ng_param) and their values (ng_value). */
#pragma once

#include "nightglass.h"

static inline ng_value value_from_number(double number) {
    return (ng_value){.v = {number}};
}

static inline bool values_are_equal(ng_value first, ng_value second) {
    return first.v[0] == second.v[0] && first.v[1] == second.v[1] && first.v[2] == second.v[2] &&
           first.asset == second.asset;
}

static inline bool param_is_numeric(const ng_param *param) {
    return param->type != NG_BOOLEAN && param->type != NG_CHOICE && param->type != NG_FILE;
}

/* The name of a choice or of a built-in file; "" for a file parameter without choices. */
static inline const char *param_get_choice_name(const ng_param *param, ng_value value) {
    return param->choices && param->choices[0] ? param->choices[(int)value.v[0]] : "";
}
