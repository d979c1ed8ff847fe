/* The appearance of pass rows, parameter rows, options and buttons. Lengths are in points. */
#include "ui/panel/control_view.h"

#include "ui/panel/widgets.h"

constexpr int INDENT = 10;
constexpr int OPTION_NAME_WIDTH = 176;

static int to_pixels(const ControlView *view, float points) {
    return theme_to_pixels(view->theme, points);
}

static Rect get_part(const ControlView *view, ControlPart part) {
    return control_get_part_rect(view->control, view->theme, part);
}

static Rect get_span(const ControlView *view, int left, int right) {
    return (Rect){left, view->control->rect.y, right - left, view->control->rect.height};
}

static void fill_box(const ControlView *view, Rect box, float radius, UiColor color) {
    canvas_fill_rounded_rect(view->canvas, box, to_pixels(view, radius), color);
}

static void stroke_box(const ControlView *view, Rect box, float radius, UiColor color) {
    canvas_stroke_rounded_rect(view->canvas, box, to_pixels(view, radius), to_pixels(view, 1),
                               color);
}

static void draw_text(const ControlView *view, Rect box, TextAlign align, UiColor color,
                      const char *text) {
    widget_draw_label(view->canvas, view->theme, box, align, color, text);
}

static void draw_icon(const ControlView *view, Rect box, Icon icon, UiColor color) {
    widget_draw_icon(view->canvas, view->theme, box, icon, color);
}

static void draw_icon_button(const ControlView *view, ControlPart part, Icon icon, UiColor color) {
    Rect box = rect_inset(get_part(view, part), to_pixels(view, 1), to_pixels(view, 3));
    if (box.width <= 0)
        return;
    if (view->hovered_part == part)
        fill_box(view, box, 4, COLOR_HOVER);
    draw_icon(view, box, icon, color);
}

static bool is_highlighted(const ControlView *view) {
    return view->is_focused || (view->is_hovered && view->focus->drag == DRAG_NONE);
}

void control_view_draw_highlight(const ControlView *view) {
    UiColor tint = view->focus->is_removal_pending ? COLOR_DANGER : COLOR_ACCENT;
    if (is_highlighted(view))
        fill_box(view, view->control->rect, THEME_RADIUS,
                 view->is_focused ? color_scale_alpha(tint, 0.13f)
                                  : color_scale_alpha(COLOR_SURFACE, 0.7f));
}

static void draw_pass_name(const ControlView *view, const Pass *pass, bool is_expanded, int right) {
    const char *name = pass_get_name(pass), *effect_name = pass_get_effect(pass)->name;
    int left = view->control->rect.x + get_part(view, PART_SWITCH).width;
    Rect arrow = get_span(view, left, left + to_pixels(view, 12));
    draw_icon(view, arrow, is_expanded ? ICON_DOWN : ICON_RIGHT, COLOR_DISABLED);
    Rect box = get_span(view, arrow.x + arrow.width + to_pixels(view, 6), right);
    TextStyle style = theme_get_text_style(view->theme, FONT_SIZE_SMALL + 1, COLOR_MUTED);
    if (pass_is_enabled(pass) && !pass_was_skipped(pass))
        style.color = pass_is_from_preset(pass) ? COLOR_INFO : COLOR_TEXT;
    style.bold = is_expanded;
    text_draw_in_rect(view->canvas, &style, box, name);
    box = get_span(view, box.x + text_measure_width(&style, name) + to_pixels(view, 8), right);
    if (!g_str_equal(name, effect_name) && box.width > to_pixels(view, 40))
        draw_text(view, box, ALIGN_LEFT, COLOR_DISABLED, effect_name);
}

void control_view_draw_pass(const ControlView *view, const PassList *passes, const Stack *stack) {
    int index = view->control->id.pass;
    const Pass *pass = stack_get_pass(stack, index);
    int name_right = get_part(view, is_highlighted(view) ? PART_MOVE_UP : PART_FIELD).x;
    widget_draw_switch(view->canvas, view->theme, get_part(view, PART_SWITCH),
                       pass_is_enabled(pass));
    draw_pass_name(view, pass, passes->expanded == index, name_right);
    if (is_highlighted(view)) {
        bool is_pending = view->is_focused && view->focus->is_removal_pending;
        draw_icon_button(view, PART_MOVE_UP, ICON_UP, COLOR_MUTED);
        draw_icon_button(view, PART_MOVE_DOWN, ICON_DOWN, COLOR_MUTED);
        draw_icon_button(view, PART_REMOVE, ICON_CROSS, is_pending ? COLOR_DANGER : COLOR_MUTED);
    }
    if (!pass_is_enabled(pass))
        return;
    char text[VALUE_TEXT_BYTES];
    float milliseconds = passes->milliseconds[index];
    g_ascii_formatd(text, sizeof text, milliseconds < 10 ? "%.2f" : "%.1f", milliseconds);
    g_strlcat(text, " ms", sizeof text);
    Rect box = get_part(view, PART_FIELD);
    box.width -= to_pixels(view, 6);
    bool is_idle = pass_was_skipped(pass);
    draw_text(view, box, ALIGN_RIGHT, is_idle ? COLOR_DISABLED : COLOR_TEXT,
              is_idle ? "idle" : text);
}

/* The label extends from the left edge of the row to `next_part`. */
static void draw_row_label(const ControlView *view, ControlPart next_part, const char *label) {
    int right = get_part(view, next_part).x - to_pixels(view, 6);
    Rect box = get_span(view, view->control->rect.x + to_pixels(view, INDENT), right);
    draw_text(view, box, ALIGN_LEFT, view->is_focused ? COLOR_TEXT : COLOR_MUTED, label);
}

static void draw_value_field(const ControlView *view, const char *text) {
    Rect box = rect_inset(get_part(view, PART_FIELD), 0, to_pixels(view, 2));
    if (view->is_focused && view->focus->is_editing) {
        widget_draw_text_field(view->canvas, view->theme, box, &view->focus->editor, "");
        return;
    }
    if (view->hovered_part == PART_FIELD)
        fill_box(view, box, 4, COLOR_HOVER);
    draw_text(view, rect_inset(box, to_pixels(view, 3), 0), ALIGN_RIGHT, COLOR_TEXT, text);
}

static void draw_dropdown(const ControlView *view, const char *label, const char *text) {
    draw_row_label(view, PART_FIELD, label);
    Rect box = rect_inset(get_part(view, PART_FIELD), 0, to_pixels(view, 2));
    fill_box(view, box, 4, view->hovered_part == PART_FIELD ? COLOR_HOVER : COLOR_SURFACE);
    box.width -= box.height;
    draw_icon(view, (Rect){box.x + box.width, box.y, box.height, box.height}, ICON_DOWN,
              COLOR_MUTED);
    draw_text(view, rect_inset(box, to_pixels(view, 8), 0), ALIGN_LEFT, COLOR_TEXT, text);
}

void control_view_draw_preset(const ControlView *view, const char *preset_name) {
    draw_dropdown(view, "preset", preset_name ? preset_name : "none");
}

static void draw_slider(const ControlView *view, const ParamBinding *binding, ng_value value) {
    static const char *const channel_labels[] = {"    red", "    green", "    blue"};
    const ng_param *param = binding->param;
    int component = binding->id.component;
    Slider slider = slider_from_param(param, component);
    double scale = binding->pass ? pass_get_scale(binding->pass, binding->id.index) : 1;
    SliderTrack track = {
        .value = (float)slider_get_position(&slider, value.v[component]),
        .origin = (float)slider_get_position(&slider, 0),
        .effective = (float)slider_get_position(&slider, value.v[component] * scale),
        .color = !binding->pass || pass_is_enabled(binding->pass) ? COLOR_ACCENT : COLOR_DISABLED,
        .is_focused = view->is_focused,
    };
    if (param->type == NG_COLOR) {
        value.v[component] = slider.min;
        track.gradient_start = color_value_to_pixel(&value);
        value.v[component] = slider.max;
        track.gradient_end = color_value_to_pixel(&value);
    }
    char label[TEXT_FIELD_BYTES];
    g_snprintf(label, sizeof label, param->type == NG_VEC2 ? "%s %c" : "%s", param->name,
               "xyz"[component]);
    draw_row_label(view, PART_TRACK, param->type == NG_COLOR ? channel_labels[component] : label);
    widget_draw_slider(view->canvas, view->theme, get_part(view, PART_TRACK), &track);
}

void control_view_draw_param(const ControlView *view, ParamBinding binding) {
    ng_value value = param_binding_get_value(&binding);
    char buffer[VALUE_TEXT_BYTES];
    const char *text = param_binding_format(&binding, value, buffer);
    if (binding.id.kind == CONTROL_SLIDER) {
        draw_slider(view, &binding, value);
        draw_value_field(view, text);
    } else if (binding.id.kind == CONTROL_COLOR) {
        Rect swatch = rect_inset(get_part(view, PART_TRACK), 0, to_pixels(view, 5));
        draw_row_label(view, PART_TRACK, binding.param->name);
        fill_box(view, swatch, 4, color_value_to_pixel(&value));
        stroke_box(view, swatch, 4, COLOR_BORDER);
        draw_value_field(view, text);
    } else if (binding.id.kind == CONTROL_SWITCH) {
        draw_row_label(view, PART_SWITCH, binding.param->name);
        widget_draw_switch(view->canvas, view->theme, get_part(view, PART_SWITCH), value.v[0] != 0);
    } else {
        const char *file = pass_get_file_path(binding.pass, binding.id.index);
        g_autofree char *file_name = file ? g_path_get_basename(file) : nullptr;
        draw_dropdown(view, binding.param->name, file ? file_name : text);
    }
    if ((view->is_focused || view->is_hovered) && param_binding_can_reset(&binding))
        draw_icon_button(view, PART_RESET, ICON_RESET, COLOR_MUTED);
}

void control_view_draw_option(const ControlView *view, const OptionList *options) {
    const OptionEntry *entry = option_list_get_entry(options, view->control->id.index);
    Rect row = view->control->rect, icon = get_span(view, row.x, row.x + row.height);
    int left = row.x + (options->source == OPTIONS_EFFECTS ? to_pixels(view, INDENT) : icon.width);
    int right = row.x + row.width - to_pixels(view, INDENT);
    int detail_x = *entry->detail ? row.x + to_pixels(view, OPTION_NAME_WIDTH) : right;
    if (entry->kind == ENTRY_DIRECTORY)
        draw_icon(view, icon, ICON_RIGHT, COLOR_DISABLED);
    else if (entry->is_current)
        draw_icon(view, icon, ICON_CHECK, COLOR_ACCENT);
    draw_text(view, get_span(view, left, detail_x), ALIGN_LEFT,
              entry->kind == ENTRY_DIRECTORY ? COLOR_INFO : COLOR_TEXT, entry->name);
    draw_text(view, get_span(view, detail_x, right), ALIGN_LEFT,
              color_scale_alpha(COLOR_MUTED, 0.8f), entry->detail);
}

void control_view_draw_button(const ControlView *view, const PanelHost *host, bool shows_idle) {
    ButtonId button = (ButtonId)view->control->id.index;
    Rect rect = view->control->rect;
    if (button == BUTTON_CLOSE) {
        fill_box(view, rect, THEME_RADIUS, view->is_hovered ? COLOR_HOVER : 0);
        draw_icon(view, rect, ICON_CROSS, COLOR_MUTED);
        return;
    }
    const ButtonInfo *info = &button_table[button];
    bool is_accented =
        button == BUTTON_CONFIRM_SAVE || host->is_command_active(host->context, info->command);
    UiColor background = view->is_hovered ? COLOR_HOVER : COLOR_SURFACE;
    fill_box(view, rect, THEME_RADIUS, is_accented ? COLOR_ACCENT : background);
    if (view->is_focused)
        stroke_box(view, rect, THEME_RADIUS, is_accented ? COLOR_TEXT : COLOR_ACCENT);
    bool is_destructive = button == BUTTON_OVERWRITE || button == BUTTON_CONFIRM_DISCARD;
    UiColor color = is_destructive ? COLOR_DANGER : is_accented ? COLOR_ON_ACCENT : COLOR_TEXT;
    draw_text(view, rect, ALIGN_CENTER, color,
              button == BUTTON_SHOW_IDLE && shows_idle ? "Hide idle passes" : info->label);
}
