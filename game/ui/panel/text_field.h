/* The editing state of a single-line UTF-8 text field. */
#pragma once

constexpr int TEXT_FIELD_BYTES = 256;

typedef struct {
    char text[TEXT_FIELD_BYTES];
    int caret;        /* a byte offset */
    bool is_selected; /* the whole text is selected, so an insertion replaces it */
} TextField;

/* Replaces the text and selects it. */
void text_field_set_text(TextField *field, const char *text);
/* Ignores `text` if it is invalid UTF-8 or does not fit. */
void text_field_insert(TextField *field, const char *text);
/* Handles Left, Right, Home, End, Backspace, Delete and Ctrl+A. Returns false for other keys. */
bool text_field_handle_key(TextField *field, const char *name, bool ctrl);
