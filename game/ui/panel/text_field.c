/* Caret movement, insertion and deletion, by whole UTF-8 characters. */
#include "ui/panel/text_field.h"

#include <glib.h>

void text_field_set_text(TextField *field, const char *text) {
    *field = (TextField){};
    text_field_insert(field, text);
    field->is_selected = field->caret > 0;
}

static void erase_range(TextField *field, int start, int end) {
    memmove(field->text + start, field->text + end, strlen(field->text + end) + 1);
    field->caret = start;
}

void text_field_insert(TextField *field, const char *text) {
    if (field->is_selected)
        text_field_set_text(field, "");
    size_t length = strlen(text);
    if (strlen(field->text) + length >= sizeof field->text || !g_utf8_validate(text, -1, nullptr))
        return;
    char *tail = field->text + field->caret;
    memmove(tail + length, tail, strlen(tail) + 1);
    /* NOLINTNEXTLINE(bugprone-not-null-terminated-result): the moved tail has the terminator */
    memcpy(tail, text, length);
    field->caret += (int)length;
}

bool text_field_handle_key(TextField *field, const char *name, bool ctrl) {
    const char *tail = field->text + field->caret;
    int end = (int)strlen(field->text);
    int previous =
        field->is_selected || field->caret == 0 ? 0 : (int)(g_utf8_prev_char(tail) - field->text);
    int next = field->is_selected || !*tail ? end : (int)(g_utf8_next_char(tail) - field->text);
    bool select_all = ctrl && g_str_equal(name, "A");
    if (g_str_equal(name, "Left"))
        field->caret = previous;
    else if (g_str_equal(name, "Right"))
        field->caret = next;
    else if (g_str_equal(name, "Home"))
        field->caret = 0;
    else if (g_str_equal(name, "End") || select_all)
        field->caret = end;
    else if (g_str_equal(name, "Backspace"))
        erase_range(field, ctrl ? 0 : previous, field->caret);
    else if (g_str_equal(name, "Delete"))
        erase_range(field, field->is_selected ? 0 : field->caret, next);
    else
        return false;
    field->is_selected = select_all;
    return true;
}
