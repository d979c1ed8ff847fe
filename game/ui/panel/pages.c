/* Page transitions, which save and restore the focus and the scroll offset. */
#include "ui/panel/pages.h"

void pages_open(PanelPages *pages, PanelFocus *focus, PanelPage page, const char *text) {
    if (pages->current == PAGE_STACK) {
        pages->opener = focus->id;
        pages->stack_scroll = pages->scroll;
    }
    pages->current = page;
    pages->scroll = 0;
    text_field_set_text(&pages->field, text);
    /* A confirmation focuses Cancel, so that a repeated Enter cannot overwrite or discard. */
    focus_set(focus,
              control_id_from_button(page == PAGE_SAVE ? BUTTON_CONFIRM_SAVE : BUTTON_CANCEL));
}

void pages_close(PanelPages *pages, PanelFocus *focus) {
    pages->current = PAGE_STACK;
    pages->scroll = pages->stack_scroll;
    focus_set(focus, pages->opener);
}

void pages_go_back(PanelPages *pages, PanelFocus *focus) {
    TextField name = pages->field;
    if (pages->current == PAGE_OVERWRITE)
        pages_open(pages, focus, PAGE_SAVE, name.text);
    else
        pages_close(pages, focus);
}

bool pages_has_text_field(const PanelPages *pages) {
    return pages->current == PAGE_OPTIONS || pages->current == PAGE_SAVE;
}
