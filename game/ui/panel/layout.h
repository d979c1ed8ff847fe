/* Panel layout: a flat list of controls, which drawing, hit testing and focus traversal all use. */
#pragma once

#include "effect_stack/pass_stack.h"
#include "ui/panel/pages.h"
#include "ui/panel/pass_list.h"

typedef struct {
    Theme theme;
    GArray *controls; /* the scrolling rows, then the footer buttons, then BUTTON_CLOSE */
    Rect bounds, header, text_field, viewport, caption, scrollbar_thumb;
    int content_height;
} PanelLayout;

/* Lays out the current page, and clamps pages->scroll to its content. */
void layout_build(PanelLayout *layout, PanelPages *pages, const PassList *passes,
                  const Stack *stack, int option_count);
/* Both return nullptr if there is no such control. A result is valid until layout_build. */
const Control *layout_find_control(const PanelLayout *layout, ControlId id);
const Control *layout_hit_test(const PanelLayout *layout, int x, int y);
/* The scroll distance that reveals `control` and, if they fit, its pass's parameters. */
int layout_get_reveal_distance(const PanelLayout *layout, const Control *control);

static inline Control *layout_get_control(const PanelLayout *layout, int index) {
    return &g_array_index(layout->controls, Control, index);
}

static inline int layout_to_pixels(const PanelLayout *layout, float points) {
    return theme_to_pixels(&layout->theme, points);
}
