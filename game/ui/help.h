/* The help overlay, which lists every key binding. */
#pragma once

#include "ui/key_hints.h"
#include "ui/theme.h"

void help_draw_overlay(const Canvas *canvas, const Theme *theme, const KeyHints *keys);
