/* Stateless widgets: icon, switch, slider, text field and label. */
#pragma once

#include "ui/panel/text_field.h"
#include "ui/theme.h"

typedef enum { ICON_UP, ICON_DOWN, ICON_RIGHT, ICON_CROSS, ICON_RESET, ICON_CHECK } Icon;

typedef struct {
    float value, origin; /* positions in [0, 1]; the track is filled between them */
    float effective;     /* the position of the value after scaling by hooks */
    UiColor color;       /* of the filled part */
    UiColor gradient_start, gradient_end; /* replace the fill, unless gradient_end is 0 */
    bool is_focused;
} SliderTrack;

/* Each is centered in `box`. */
void widget_draw_icon(const Canvas *canvas, const Theme *theme, Rect box, Icon icon, UiColor color);
void widget_draw_switch(const Canvas *canvas, const Theme *theme, Rect box, bool is_on);
void widget_draw_slider(const Canvas *canvas, const Theme *theme, Rect box,
                        const SliderTrack *track);
void widget_draw_text_field(const Canvas *canvas, const Theme *theme, Rect box,
                            const TextField *field, const char *placeholder);
void widget_draw_label(const Canvas *canvas, const Theme *theme, Rect box, TextAlign align,
                       UiColor color, const char *text);
