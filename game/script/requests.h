/* What scripts request from the game: toasts, a prompt and actions. */
#pragma once

#include <glib.h>
#include <stdint.h>

constexpr int SCRIPT_MAX_TOASTS = 4;
constexpr int SCRIPT_TEXT_BYTES = 256;

/* Accumulates until the caller zeroes it. */
typedef struct {
    char toasts[SCRIPT_MAX_TOASTS][SCRIPT_TEXT_BYTES];
    int toast_count;
    unsigned total_toast_count; /* includes those that were overwritten */
    char prompt[SCRIPT_TEXT_BYTES];
    double prompt_seconds;
    bool has_prompt;
    uint32_t actions;
} ScriptRequests;

/* Overwrites the last toast if `toasts` is full. */
void requests_add_toast(ScriptRequests *requests, const char *format, ...) G_GNUC_PRINTF(2, 3);
