/* Queues, expires and draws toasts. Lengths are in points. */
#include "ui/toast_queue.h"

#include <string.h>

constexpr float FADE_SECONDS = 0.35f;
constexpr float MIN_SECONDS = 1.8f;
constexpr float SECONDS_PER_BYTE = 0.04f;
constexpr int TOP = 72;
constexpr int MAX_WIDTH = 620;
constexpr int PADDING_X = 16;
constexpr int PADDING_Y = 6;
constexpr int SPACING = 6;

static bool has_same_topic(const char *a, const char *b) {
    const char *colon = strstr(a, ": ");
    return colon ? strncmp(a, b, colon + 2 - a) == 0 : strcmp(a, b) == 0;
}

static void remove_toast(ToastQueue *queue, int index) {
    queue->count--;
    memmove(&queue->items[index], &queue->items[index + 1], (queue->count - index) * sizeof(Toast));
}

void toast_queue_push(ToastQueue *queue, const char *text) {
    int index = 0;
    while (index < queue->count && !has_same_topic(text, queue->items[index].text))
        index++;
    if (index == TOAST_MAX_COUNT) {
        remove_toast(queue, 0);
        index--;
    }
    queue->count = MAX(queue->count, index + 1);
    Toast *toast = &queue->items[index];
    g_strlcpy(toast->text, text, TOAST_TEXT_BYTES);
    toast->age = 0;
    toast->duration = MIN_SECONDS + SECONDS_PER_BYTE * (float)strlen(toast->text);
}

void toast_queue_advance(ToastQueue *queue, double seconds) {
    for (int i = queue->count - 1; i >= 0; i--) {
        queue->items[i].age += (float)seconds;
        if (queue->items[i].age >= queue->items[i].duration)
            remove_toast(queue, i);
    }
}

void toast_queue_draw(const ToastQueue *queue, const Canvas *canvas, const Theme *theme) {
    int y = theme_to_pixels(theme, TOP);
    for (const Toast *toast = queue->items; toast < queue->items + queue->count; toast++) {
        float opacity = (toast->duration - toast->age) / FADE_SECONDS;
        TextStyle style =
            theme_get_text_style(theme, FONT_SIZE_BODY, color_scale_alpha(COLOR_TEXT, opacity));
        style.align = ALIGN_CENTER;
        int width = MIN(text_measure_width(&style, toast->text), theme_to_pixels(theme, MAX_WIDTH));
        Rect box = {(theme->width - width) / 2, y + theme_to_pixels(theme, PADDING_Y), width,
                    text_measure_wrapped_height(&style, width, toast->text)};
        Rect backdrop =
            rect_inset(box, -theme_to_pixels(theme, PADDING_X), -theme_to_pixels(theme, PADDING_Y));
        canvas_fill_rounded_rect(canvas, backdrop, theme_to_pixels(theme, PADDING_X),
                                 color_scale_alpha(COLOR_PANEL, opacity));
        text_draw_wrapped(canvas, &style, box, toast->text);
        y += backdrop.height + theme_to_pixels(theme, SPACING);
    }
}
