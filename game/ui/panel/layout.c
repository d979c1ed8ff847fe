/* Computes the rectangles of a page's regions and controls. Constants are in points. */
#include "ui/panel/layout.h"
#include "effect_stack/edits.h"

constexpr int PANEL_WIDTH = 392;
constexpr int PANEL_MARGIN = 10;
constexpr int PADDING = 10;
constexpr int GROUP_GAP = 8;
constexpr int BUTTON_GAP = 6;
constexpr int HEADER_HEIGHT = 42;
constexpr int TEXT_FIELD_HEIGHT = 32;
constexpr int CAPTION_HEIGHT = 76;
constexpr int DIALOG_HEIGHT = 108;
constexpr int BUTTON_HEIGHT = 30;
constexpr int PASS_HEIGHT = 29;
constexpr int ROW_HEIGHT = 26;
constexpr int CHANNEL_HEIGHT = 21;
constexpr int MIN_THUMB_HEIGHT = 24;

static void add_row(PanelLayout *layout, ControlId id, float height) {
    Rect rect = rect_inset(layout->viewport, layout_to_pixels(layout, PADDING), 0);
    rect.y += layout->content_height;
    rect.height = layout_to_pixels(layout, height);
    g_array_append_val(layout->controls, ((Control){id, rect, true}));
    layout->content_height += rect.height;
}

static void add_group_gap(PanelLayout *layout) {
    layout->content_height += layout_to_pixels(layout, GROUP_GAP);
}

static void add_param_rows(PanelLayout *layout, int pass, const ng_effect *effect) {
    static const ControlKind kinds[] = {
        [NG_NUMBER] = CONTROL_SLIDER, [NG_INTEGER] = CONTROL_SLIDER, [NG_BOOLEAN] = CONTROL_SWITCH,
        [NG_COLOR] = CONTROL_COLOR,   [NG_VEC2] = CONTROL_SLIDER,    [NG_CHOICE] = CONTROL_CHOICE,
        [NG_FILE] = CONTROL_CHOICE,
    };
    for (int index = 0; index < effect->param_count; index++) {
        const ng_param *param = &effect->params[index];
        add_row(layout, (ControlId){kinds[param->type], pass, index, 0}, ROW_HEIGHT);
        if (param->type == NG_VEC2)
            add_row(layout, (ControlId){CONTROL_SLIDER, pass, index, 1}, ROW_HEIGHT);
        for (int channel = 0; param->type == NG_COLOR && channel < 3; channel++)
            add_row(layout, (ControlId){CONTROL_SLIDER, pass, index, channel}, CHANNEL_HEIGHT);
    }
    add_row(layout, (ControlId){CONTROL_SLIDER, pass, PASS_MIX, 0}, ROW_HEIGHT);
    add_group_gap(layout);
}

static void add_stack_rows(PanelLayout *layout, const PassList *passes, const Stack *stack) {
    add_row(layout, (ControlId){.kind = CONTROL_PRESET, .pass = NO_PASS}, ROW_HEIGHT);
    add_row(layout, (ControlId){.kind = CONTROL_SLIDER, .pass = NO_PASS}, ROW_HEIGHT);
    add_group_gap(layout);
    bool has_idle_pass = false;
    for (int pass = 0; pass < stack_count_passes(stack); pass++) {
        has_idle_pass |= !pass_list_has_activated(passes, stack, pass);
        if (!pass_list_is_visible(passes, stack, pass))
            continue;
        add_row(layout, control_id_from_pass(pass), PASS_HEIGHT);
        if (pass == passes->expanded)
            add_param_rows(layout, pass, pass_get_effect(stack_get_pass(stack, pass)));
    }
    if (has_idle_pass) {
        add_group_gap(layout);
        add_row(layout, control_id_from_button(BUTTON_SHOW_IDLE), ROW_HEIGHT);
    }
    if (stack_is_edited(stack)) {
        add_group_gap(layout);
        add_row(layout, control_id_from_button(BUTTON_DISCARD), ROW_HEIGHT);
    }
}

static void add_button(PanelLayout *layout, ButtonId button, Rect rect) {
    g_array_append_val(layout->controls, ((Control){control_id_from_button(button), rect, false}));
}

static void add_footer_buttons(PanelLayout *layout, PanelPage page) {
    static const struct {
        ButtonId id;
        int weight; /* relative width; 0 terminates the row */
    } buttons[][6] = {
        [PAGE_STACK] = {{BUTTON_ADD, 5},
                        {BUTTON_SAVE, 5},
                        {BUTTON_SPLIT, 3},
                        {BUTTON_FREEZE, 4},
                        {BUTTON_STEP, 3}},
        [PAGE_OPTIONS] = {{BUTTON_CANCEL, 1}},
        [PAGE_SAVE] = {{BUTTON_CONFIRM_SAVE, 1}, {BUTTON_CANCEL, 1}},
        [PAGE_OVERWRITE] = {{BUTTON_OVERWRITE, 1}, {BUTTON_CANCEL, 1}},
        [PAGE_DISCARD] = {{BUTTON_CONFIRM_DISCARD, 1}, {BUTTON_CANCEL, 1}},
    };
    Rect row = rect_inset(layout->caption, layout_to_pixels(layout, PADDING), 0);
    int gap = layout_to_pixels(layout, BUTTON_GAP), total_weight = 0, used_weight = 0;
    for (auto button = buttons[page]; button->weight; button++)
        total_weight += button->weight;
    for (auto button = buttons[page]; button->weight; button++) {
        int left = (row.width + gap) * used_weight / total_weight;
        used_weight += button->weight;
        int right = (row.width + gap) * used_weight / total_weight - gap;
        add_button(layout, button->id,
                   (Rect){row.x + left, row.y + row.height, right - left,
                          layout_to_pixels(layout, BUTTON_HEIGHT)});
    }
}

/* From the top: header, text field, scrolling viewport, caption, footer buttons. */
static void compute_regions(PanelLayout *layout, const PanelPages *pages) {
    int margin = layout_to_pixels(layout, PANEL_MARGIN);
    int padding = layout_to_pixels(layout, PADDING), width = layout_to_pixels(layout, PANEL_WIDTH);
    bool is_dialog = pages->current != PAGE_STACK && pages->current != PAGE_OPTIONS;
    layout->header = (Rect){margin, margin, width, layout_to_pixels(layout, HEADER_HEIGHT)};
    int y = margin + layout->header.height + padding / 2;
    layout->text_field = (Rect){margin + padding, y + padding / 2, width - 2 * padding, 0};
    if (pages_has_text_field(pages)) {
        layout->text_field.height = layout_to_pixels(layout, TEXT_FIELD_HEIGHT);
        y += layout->text_field.height + padding;
    }
    int caption_height = layout_to_pixels(layout, is_dialog ? DIALOG_HEIGHT : CAPTION_HEIGHT);
    int footer_height = caption_height + layout_to_pixels(layout, BUTTON_HEIGHT) + padding;
    int height = is_dialog ? 0 : MAX(layout->theme.height - margin - footer_height - y, 0);
    layout->viewport = (Rect){margin, y, width, height};
    layout->caption = (Rect){margin, y + height, width, caption_height};
    layout->bounds = (Rect){margin, margin, width, y + height + footer_height - margin};
}

static void apply_scroll(PanelLayout *layout, int *scroll) {
    Rect viewport = layout->viewport;
    int max_scroll = MAX(layout->content_height - viewport.height, 0);
    *scroll = CLAMP(*scroll, 0, max_scroll);
    for (guint i = 0; i < layout->controls->len; i++)
        layout_get_control(layout, i)->rect.y -= *scroll;
    layout->scrollbar_thumb = (Rect){};
    if (max_scroll == 0)
        return;
    int width = layout_to_pixels(layout, PADDING);
    int height = MAX(viewport.height * viewport.height / layout->content_height,
                     layout_to_pixels(layout, MIN_THUMB_HEIGHT));
    int y = viewport.y + (int)((int64_t)(viewport.height - height) * *scroll / max_scroll);
    layout->scrollbar_thumb = (Rect){viewport.x + viewport.width - width, y, width, height};
}

void layout_build(PanelLayout *layout, PanelPages *pages, const PassList *passes,
                  const Stack *stack, int option_count) {
    compute_regions(layout, pages);
    g_array_set_size(layout->controls, 0);
    layout->content_height = 0;
    if (pages->current == PAGE_STACK)
        add_stack_rows(layout, passes, stack);
    for (int i = 0; pages->current == PAGE_OPTIONS && i < option_count; i++)
        add_row(layout, (ControlId){CONTROL_OPTION, NO_PASS, i, 0}, ROW_HEIGHT);
    apply_scroll(layout, &pages->scroll);
    add_footer_buttons(layout, pages->current);
    Rect header = layout->header;
    Rect corner = {header.x + header.width - header.height, header.y, header.height, header.height};
    int inset = layout_to_pixels(layout, 8);
    add_button(layout, BUTTON_CLOSE, rect_inset(corner, inset, inset));
}

const Control *layout_find_control(const PanelLayout *layout, ControlId id) {
    for (guint i = 0; i < layout->controls->len; i++)
        if (control_id_is_equal(layout_get_control(layout, i)->id, id))
            return layout_get_control(layout, i);
    return nullptr;
}

const Control *layout_hit_test(const PanelLayout *layout, int x, int y) {
    bool is_in_viewport = rect_contains_point(layout->viewport, x, y);
    for (guint i = 0; i < layout->controls->len; i++) {
        const Control *control = layout_get_control(layout, i);
        if ((is_in_viewport || !control->scrolls) && rect_contains_point(control->rect, x, y))
            return control;
    }
    return nullptr;
}

int layout_get_reveal_distance(const PanelLayout *layout, const Control *control) {
    if (!control->scrolls)
        return 0;
    const Control *last = control;
    /* The footer buttons have NO_PASS, which terminates the loop. */
    while (control->id.kind == CONTROL_PASS && last[1].id.pass == control->id.pass)
        last++;
    int overflow = last->rect.y + last->rect.height - layout->viewport.y - layout->viewport.height;
    return MIN(MAX(overflow, 0), control->rect.y - layout->viewport.y);
}
