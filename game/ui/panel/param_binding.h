/* Data binding between a control and its value: an effect parameter, a mix or the exposure. */
#pragma once

#include "effect_stack/pass_stack.h"
#include "ui/panel/control.h"
#include "ui/panel/slider.h"
#include "ui/panel/value_text.h"

/* Valid until the stack's passes change. */
typedef struct {
    Stack *stack;
    Pass *pass; /* nullptr for the exposure */
    const ng_param *param;
    ControlId id;
} ParamBinding;

/* `id` must be a slider, switch, choice or color control. */
ParamBinding param_binding_resolve(Stack *stack, ControlId id);
ng_value param_binding_get_value(const ParamBinding *binding);
/* Returns `text` or a string constant. */
const char *param_binding_format(const ParamBinding *binding, ng_value value,
                                 char text[VALUE_TEXT_BYTES]);
bool param_binding_can_reset(const ParamBinding *binding);

/* Sets the bound component, clamped to the parameter's range. */
void param_binding_set_number(const ParamBinding *binding, double number, GError **error);
/* Returns false if `text` is not a valid number or color. */
bool param_binding_set_text(const ParamBinding *binding, const char *text, GError **error);
/* Moves a slider by `steps`; a switch or a choice uses only the sign. */
void param_binding_step(const ParamBinding *binding, double steps, GError **error);
/* Restores the script's value or, if that is current, the effect's default. */
void param_binding_reset(const ParamBinding *binding, GError **error);
