/* Formats and draws the context help. */
#include "ui/panel/caption.h"

G_GNUC_PRINTF(2, 3)
static Caption format_caption(const char *shortcuts, const char *help_format, ...) {
    Caption caption = {.shortcuts = shortcuts};
    va_list arguments;
    va_start(arguments, help_format);
    g_vsnprintf(caption.help, sizeof caption.help, help_format, arguments);
    va_end(arguments);
    return caption;
}

static Caption describe_param(ParamBinding binding) {
    static const char *const shortcuts[] = {
        [CONTROL_SLIDER] = "← → adjust  ·  Enter types  ·  Backspace resets",
        [CONTROL_SWITCH] = "Space switches  ·  Backspace resets",
        [CONTROL_CHOICE] = "← → step  ·  Enter lists  ·  Backspace resets",
        [CONTROL_COLOR] = "Enter types #rrggbb  ·  Backspace resets"};
    const ng_param *param = binding.param;
    char min[VALUE_TEXT_BYTES], max[VALUE_TEXT_BYTES], value[VALUE_TEXT_BYTES];
    char range[3 * VALUE_TEXT_BYTES] = "", scale_note[3 * VALUE_TEXT_BYTES] = "";
    if (binding.id.kind == CONTROL_SLIDER) {
        g_snprintf(range, sizeof range, "%s to %s, ", number_value_format(param->min, min),
                   number_value_format(param->max, max));
        double scale = binding.pass ? pass_get_scale(binding.pass, binding.id.index) : 1;
        if (scale != 1)
            g_snprintf(scale_note, sizeof scale_note, " A script scales it by %s now.",
                       g_ascii_formatd(value, sizeof value, "%.2f", scale));
    }
    return format_caption(shortcuts[binding.id.kind], "%s (%sdefault %s).%s",
                          param->help && *param->help ? param->help : param->name, range,
                          param_binding_format(&binding, ng_param_default(param), value),
                          scale_note);
}

static Caption describe_pass(const Pass *pass) {
    const char *help = pass_get_effect(pass)->help;
    return format_caption("Space on/off  ·  → opens  ·  Ctrl+↑↓ moves  ·  Del removes", "%s%s",
                          help ? help : "",
                          pass_was_skipped(pass) ? ". Idle while its strength is zero." : "");
}

Caption caption_describe(ControlId id, Stack *stack, const PanelPages *pages,
                         const OptionList *options) {
    const char *dialog_shortcuts = "← → choose  ·  Esc goes back";
    if (pages->current == PAGE_SAVE)
        return (Caption){
            "The look is saved as one Lua file in your own directory, and joins the other presets.",
            "Enter saves  ·  Esc goes back"};
    if (pages->current == PAGE_OVERWRITE)
        return format_caption(dialog_shortcuts,
                              "There is a preset called “%s” already. Replace it with this look?",
                              pages->field.text);
    if (pages->current == PAGE_DISCARD)
        return (Caption){"Discard every edit that is not saved in a preset?", dialog_shortcuts};
    if (id.kind == CONTROL_BUTTON && button_table[id.index].help)
        return format_caption(button_table[id.index].shortcuts, "%s", button_table[id.index].help);
    if (id.kind == CONTROL_BUTTON)
        return (Caption){"", "Esc goes back"};
    if (id.kind == CONTROL_PRESET)
        return (Caption){"A named group of passes, shown in blue among the script's own.",
                         "← → step  ·  Enter lists"};
    if (id.kind == CONTROL_PASS)
        return describe_pass(stack_get_pass(stack, id.pass));
    if (id.kind == CONTROL_OPTION && options->directory)
        return format_caption("Enter picks  ·  Or drop a file on the window", "%s",
                              options->directory);
    if (id.kind == CONTROL_OPTION)
        return format_caption("Enter picks  ·  Esc goes back", "%s",
                              option_list_get_entry(options, id.index)->detail);
    return describe_param(param_binding_resolve(stack, id));
}

void caption_draw(const Canvas *canvas, const PanelLayout *layout, const PanelFocus *focus,
                  const Caption *caption) {
    Rect box =
        rect_inset(layout->caption, layout_to_pixels(layout, 18), layout_to_pixels(layout, 7));
    TextStyle style = theme_get_text_style(&layout->theme, FONT_SIZE_SMALL, COLOR_TEXT);
    if (*focus->status) {
        style.color =
            focus->is_status_error || focus->is_removal_pending ? COLOR_DANGER : COLOR_ACCENT;
        text_draw_wrapped(canvas, &style, box, focus->status);
        return;
    }
    int help_height = text_draw_wrapped(canvas, &style, box, caption->help);
    style = theme_get_text_style(&layout->theme, FONT_SIZE_SMALL - 1, COLOR_MUTED);
    int line_height = text_get_line_height(&style);
    Rect line = {box.x, box.y + box.height - line_height, box.width, line_height};
    /* The shortcuts are omitted if the help text needs their line. */
    if (help_height + line_height <= box.height)
        text_draw_in_rect(canvas, &style, line,
                          focus->is_editing ? "Enter applies  ·  Esc cancels" : caption->shortcuts);
}
