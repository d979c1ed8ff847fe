/* Layout and drawing of a menu page. */
#pragma once

#include "ui/key_hints.h"
#include "ui/menu_page.h"

Rect menu_get_item_rect(const Theme *theme, const MenuPage *page, int index);
Rect menu_get_slider_rect(const Theme *theme, const MenuPage *page, int index);
void menu_draw_page(const Canvas *canvas, const Theme *theme, const MenuPage *page,
                    const Settings *settings, const KeyHints *keys);
