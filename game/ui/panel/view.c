/* Draws the panel's background, header, viewport and scrollbar. Lengths are in points. */
#include "ui/panel/view.h"

#include "effect_stack/stack_presets.h"
#include "ui/panel/caption.h"
#include "ui/panel/control_view.h"
#include "ui/panel/widgets.h"

static const char *get_title(const PanelModel *model) {
    if (model->pages.current == PAGE_DISCARD)
        return "Discard edits";
    if (model->pages.current != PAGE_OPTIONS)
        return model->pages.current == PAGE_STACK ? "Effects" : "Save as a preset";
    if (model->options.source == OPTIONS_CHOICES)
        return param_binding_resolve(model->stack, model->pages.opener).param->name;
    return model->options.source == OPTIONS_EFFECTS ? "Add an effect" : "Presets";
}

static void draw_separator(const Canvas *canvas, const PanelLayout *layout, int y) {
    Rect line = {layout->bounds.x, y, layout->bounds.width, layout_to_pixels(layout, 1)};
    canvas_fill_rect(canvas, line, COLOR_SURFACE);
}

static void draw_header(const Canvas *canvas, const PanelModel *model) {
    const PanelLayout *layout = &model->layout;
    Rect box = rect_inset(layout->header, layout_to_pixels(layout, 18), 0);
    box.width -= layout_to_pixels(layout, 26);
    TextStyle heading = theme_get_text_style(&layout->theme, FONT_SIZE_BODY + 1, COLOR_TEXT);
    heading.bold = true;
    text_draw_in_rect(canvas, &heading, box, get_title(model));
    draw_separator(canvas, layout, box.y + box.height);
    if (model->pages.current != PAGE_STACK)
        return;
    int running_count = 0, pass_count = stack_count_passes(model->stack);
    float milliseconds = 0;
    for (int i = 0; i < pass_count; i++) {
        running_count += model->passes.milliseconds[i] > 0;
        milliseconds += model->passes.milliseconds[i];
    }
    char total[VALUE_TEXT_BYTES], summary[2 * VALUE_TEXT_BYTES];
    g_snprintf(summary, sizeof summary, "%d of %d running  ·  %s ms", running_count, pass_count,
               g_ascii_formatd(total, sizeof total, "%.2f", milliseconds));
    widget_draw_label(canvas, &layout->theme, box, ALIGN_RIGHT, COLOR_MUTED, summary);
}

/* The background of an expanded pass and its parameter rows. */
static void draw_group_box(const Canvas *canvas, const PanelLayout *layout, int pass) {
    const Control *first = layout_find_control(layout, control_id_from_pass(pass));
    if (!first)
        return;
    Rect last = layout_find_control(layout, (ControlId){CONTROL_SLIDER, pass, PASS_MIX, 0})->rect;
    Rect box = first->rect;
    box.height = last.y + last.height + layout_to_pixels(layout, 4) - box.y;
    canvas_fill_rounded_rect(canvas, box, layout_to_pixels(layout, THEME_RADIUS),
                             color_scale_alpha(COLOR_SURFACE, 0.55f));
}

static void draw_controls(const Canvas *canvas, const PanelModel *model,
                          const PanelPointer *pointer) {
    const PanelLayout *layout = &model->layout;
    Canvas viewport = canvas_intersect_clip(canvas, layout->viewport);
    draw_group_box(&viewport, layout, model->passes.expanded);
    bool is_list = model->pages.current == PAGE_OPTIONS;
    if (is_list ? model->options.entries->len == 0 : stack_count_passes(model->stack) == 0)
        widget_draw_label(&viewport, &layout->theme, layout->viewport, ALIGN_CENTER, COLOR_MUTED,
                          is_list ? "Nothing matches."
                                  : "No passes yet. Add an effect, or pick a preset.");
    const Control *hovered = pointer_get_hovered(pointer, layout);
    for (guint i = 0; i < layout->controls->len; i++) {
        const Control *control = layout_get_control(layout, i);
        if (control->scrolls && rect_intersect(control->rect, layout->viewport).height == 0)
            continue;
        ControlView view = {control->scrolls ? &viewport : canvas,
                            &layout->theme,
                            control,
                            &model->focus,
                            control_id_is_equal(control->id, model->focus.id),
                            control == hovered,
                            PART_ROW};
        if (view.is_hovered)
            view.hovered_part = control_hit_test(control, &layout->theme, pointer->x, pointer->y);
        if (control->scrolls)
            control_view_draw_highlight(&view);
        if (control->id.kind == CONTROL_PRESET)
            control_view_draw_preset(&view, stack_get_current_preset(model->stack));
        else if (control->id.kind == CONTROL_PASS)
            control_view_draw_pass(&view, &model->passes, model->stack);
        else if (control->id.kind == CONTROL_OPTION)
            control_view_draw_option(&view, &model->options);
        else if (control->id.kind == CONTROL_BUTTON)
            control_view_draw_button(&view, &model->host, model->passes.shows_idle);
        else
            control_view_draw_param(&view, param_binding_resolve(model->stack, control->id));
    }
}

void panel_view_draw(const Canvas *canvas, const PanelModel *model, const PanelPointer *pointer) {
    const PanelLayout *layout = &model->layout;
    const PanelFocus *focus = &model->focus;
    const Theme *theme = &layout->theme;
    int radius = theme_to_pixels(theme, THEME_RADIUS + 3), inset = theme_to_pixels(theme, 2);
    canvas_fill_rounded_rect(canvas, layout->bounds, radius, COLOR_PANEL);
    canvas_stroke_rounded_rect(canvas, layout->bounds, radius, theme_to_pixels(theme, 1),
                               COLOR_HOVER);
    draw_header(canvas, model);
    const char *filter_hint = model->options.directory ? "Type a name or a path" : "Type to search";
    if (pages_has_text_field(&model->pages))
        widget_draw_text_field(canvas, theme, layout->text_field, &model->pages.field,
                               model->pages.current == PAGE_SAVE ? "Name" : filter_hint);
    draw_controls(canvas, model, pointer);
    Rect thumb = rect_inset(layout->scrollbar_thumb, theme_to_pixels(theme, 3), inset);
    if (layout->scrollbar_thumb.height > 0)
        canvas_fill_rounded_rect(canvas, thumb, inset,
                                 focus->drag == DRAG_SCROLLBAR ? COLOR_MUTED : COLOR_BORDER);
    if (layout->viewport.height > 0)
        draw_separator(canvas, layout, layout->caption.y);
    const Control *hovered = pointer_get_hovered(pointer, layout);
    ControlId subject =
        hovered && focus->drag == DRAG_NONE && !focus->is_editing ? hovered->id : focus->id;
    Caption caption = caption_describe(subject, model->stack, &model->pages, &model->options);
    caption_draw(canvas, layout, focus, &caption);
}
