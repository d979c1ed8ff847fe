/* Pointer input for the panel: hover, clicks, drags and the scroll wheel. */
#pragma once

#include "ui/panel/model.h"

typedef struct {
    int x, y;
    bool is_active;   /* it moved after the last key press; hover applies only then */
    bool has_dragged; /* it passed the drag threshold after the last press */
    int press_y, press_scroll;
} PanelPointer;

/* Returns nullptr if no control is hovered. */
const Control *pointer_get_hovered(const PanelPointer *pointer, const PanelLayout *layout);
/* Ends any drag, and disables hover until the next move. */
void pointer_deactivate(PanelPointer *pointer, PanelFocus *focus);
void pointer_handle_move(PanelPointer *pointer, PanelModel *model, int x, int y);
void pointer_handle_release(const PanelPointer *pointer, PanelModel *model);
/* Both return whether the pointer is inside the panel's bounds. */
bool pointer_handle_press(PanelPointer *pointer, PanelModel *model, int x, int y);
bool pointer_handle_wheel(const PanelPointer *pointer, PanelModel *model, double notches);
