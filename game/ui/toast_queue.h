/* Toast notifications: short messages at the top of the frame that fade out. */
#pragma once

#include "ui/theme.h"

constexpr int TOAST_MAX_COUNT = 4;
constexpr int TOAST_TEXT_BYTES = 320;

typedef struct {
    char text[TOAST_TEXT_BYTES];
    float age, duration; /* seconds */
} Toast;

/* Zero-initialized. */
typedef struct {
    Toast items[TOAST_MAX_COUNT];
    int count;
} ToastQueue;

/* The duration grows with the length. A "Topic: value" text replaces a toast with that topic. */
void toast_queue_push(ToastQueue *queue, const char *text);
void toast_queue_advance(ToastQueue *queue, double seconds);
void toast_queue_draw(const ToastQueue *queue, const Canvas *canvas, const Theme *theme);
