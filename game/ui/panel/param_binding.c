/* Reads and writes bound values. The mix and the exposure get descriptors like any parameter. */
#include "ui/panel/param_binding.h"
#include "effect_stack/edits.h"

static const ng_param mix_param = {
    .name = "mix", .initial = {1}, .max = 1, .help = "Blends the pass's output with its input"};

static const ng_param exposure_param = {
    .name = "exposure",
    .initial = {1},
    .max = STACK_MAX_EXPOSURE,
    .help = "Scales the game's light before it is cut to 8 bits; images ignore it"};

ParamBinding param_binding_resolve(Stack *stack, ControlId id) {
    if (id.pass == NO_PASS)
        return (ParamBinding){stack, nullptr, &exposure_param, id};
    Pass *pass = stack_get_pass(stack, id.pass);
    const ng_param *params = pass_get_effect(pass)->params;
    return (ParamBinding){stack, pass, id.index == PASS_MIX ? &mix_param : &params[id.index], id};
}

ng_value param_binding_get_value(const ParamBinding *binding) {
    if (!binding->pass)
        return (ng_value){.v = {stack_get_exposure(binding->stack)}};
    if (binding->id.index == PASS_MIX)
        return (ng_value){.v = {pass_get_mix(binding->pass)}};
    return pass_get_value(binding->pass, binding->id.index);
}

const char *param_binding_format(const ParamBinding *binding, ng_value value,
                                 char text[VALUE_TEXT_BYTES]) {
    const char *const *choices = binding->param->choices;
    switch (binding->id.kind) {
    case CONTROL_COLOR:
        return color_value_format(&value, text);
    case CONTROL_SWITCH:
        return value.v[0] != 0 ? "on" : "off";
    case CONTROL_CHOICE:
        if (value.asset)
            return "the script's file";
        return choices && choices[0] ? choices[(int)value.v[0]] : "none";
    default:
        return number_value_format(value.v[binding->id.component], text);
    }
}

static bool is_current_value(const ParamBinding *binding, ng_value value) {
    ng_value current = param_binding_get_value(binding);
    int component = binding->id.component;
    if (binding->id.kind == CONTROL_COLOR)
        return current.v[0] == value.v[0] && current.v[1] == value.v[1] &&
               current.v[2] == value.v[2];
    return current.asset == value.asset && current.v[component] == value.v[component];
}

static ng_value get_reset_value(const ParamBinding *binding) {
    if (binding->pass && binding->id.index != PASS_MIX) {
        ng_value initial = pass_get_initial_value(binding->pass, binding->id.index);
        if (!is_current_value(binding, initial))
            return initial;
    }
    return ng_param_default(binding->param);
}

bool param_binding_can_reset(const ParamBinding *binding) {
    return !is_current_value(binding, get_reset_value(binding));
}

static void set_value(const ParamBinding *binding, ng_value value, GError **error) {
    value = ng_param_clamp(binding->param, value);
    if (!binding->pass)
        stack_edit_exposure(binding->stack, value.v[0]);
    else if (binding->id.index == PASS_MIX)
        stack_edit_mix(binding->stack, binding->pass, value.v[0]);
    else
        (void)stack_edit_value(binding->stack, binding->pass, binding->id.index, value, error);
}

void param_binding_set_number(const ParamBinding *binding, double number, GError **error) {
    ng_value value = param_binding_get_value(binding);
    value.v[binding->id.component] = number;
    value.asset = nullptr;
    if (!is_current_value(binding, value))
        set_value(binding, value, error);
}

bool param_binding_set_text(const ParamBinding *binding, const char *text, GError **error) {
    ng_value value = param_binding_get_value(binding);
    char buffer[VALUE_TEXT_BYTES];
    /* The displayed text is rounded, and must not replace the exact value. */
    bool is_modified = !g_str_equal(text, param_binding_format(binding, value, buffer));
    bool is_color = binding->id.kind == CONTROL_COLOR;
    if (is_color && !color_value_parse(text, &value))
        return error_set(error, "“%s” is not a color such as #ffcc88.", text);
    if (!is_color && !number_value_parse(text, &value.v[binding->id.component]))
        return error_set(error, "“%s” is not a number.", text);
    if (is_modified)
        set_value(binding, value, error);
    return true;
}

void param_binding_step(const ParamBinding *binding, double steps, GError **error) {
    double number = param_binding_get_value(binding).v[binding->id.component];
    const char *const *choices = binding->param->choices;
    if (binding->id.kind == CONTROL_SLIDER) {
        Slider slider = slider_from_param(binding->param, binding->id.component);
        param_binding_set_number(binding, slider_step_value(&slider, number, steps), error);
    } else if (binding->id.kind == CONTROL_SWITCH) {
        param_binding_set_number(binding, steps > 0, error);
    } else if (binding->id.kind == CONTROL_CHOICE && choices && choices[0]) {
        int count = (int)g_strv_length((char **)choices);
        param_binding_set_number(binding, ((int)number + (steps > 0 ? 1 : -1) + count) % count,
                                 error);
    }
}

void param_binding_reset(const ParamBinding *binding, GError **error) {
    ng_value value = get_reset_value(binding);
    if (is_current_value(binding, value))
        return;
    if (binding->id.kind == CONTROL_SLIDER)
        param_binding_set_number(binding, value.v[binding->id.component], error);
    else
        set_value(binding, value, error);
}
