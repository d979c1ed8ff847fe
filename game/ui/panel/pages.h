/* Page navigation: the stack page, and the modal pages that open over it. */
#pragma once

#include "ui/panel/focus.h"

typedef enum { PAGE_STACK, PAGE_OPTIONS, PAGE_SAVE, PAGE_OVERWRITE, PAGE_DISCARD } PanelPage;

typedef struct {
    PanelPage current;
    int scroll;       /* in pixels */
    TextField field;  /* the option filter or the preset name */
    ControlId opener; /* the focus to restore on PAGE_STACK */
    int stack_scroll; /* the scroll offset to restore there */
} PanelPages;

/* `text` initializes pages->field, and must not point into it. */
void pages_open(PanelPages *pages, PanelFocus *focus, PanelPage page, const char *text);
void pages_close(PanelPages *pages, PanelFocus *focus);
/* Returns from PAGE_OVERWRITE to PAGE_SAVE, and from any other page to PAGE_STACK. */
void pages_go_back(PanelPages *pages, PanelFocus *focus);
bool pages_has_text_field(const PanelPages *pages);
