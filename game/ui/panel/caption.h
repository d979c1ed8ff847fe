/* The panel's status area: context help and shortcuts for a control, or a status message. */
#pragma once

#include "effect_stack/pass_stack.h"
#include "ui/panel/layout.h"
#include "ui/panel/option_list.h"

typedef struct {
    char help[STATUS_TEXT_BYTES];
    const char *shortcuts;
} Caption;

Caption caption_describe(ControlId id, Stack *stack, const PanelPages *pages,
                         const OptionList *options);
/* Draws focus->status in place of `caption` if it is not empty. */
void caption_draw(const Canvas *canvas, const PanelLayout *layout, const PanelFocus *focus,
                  const Caption *caption);
