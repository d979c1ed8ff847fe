/* The game menu: a state machine over MenuScreen that handles input and returns requests. Its only
 * side effect is on the profile in memory. */
#pragma once

#include "audio/audio.h"
#include "ui/key_hints.h"
#include "ui/menu_page.h"

typedef enum {
    MENU_UP,
    MENU_DOWN,
    MENU_LEFT,
    MENU_RIGHT,
    MENU_ACCEPT, /* Enter, Space, the gamepad's A */
    MENU_BACK,   /* Esc, the gamepad's B or Start */
    MENU_POINTER_MOVE,
    MENU_POINTER_PRESS,
    MENU_POINTER_RELEASE
} MenuInputKind;

typedef struct {
    MenuInputKind kind;
    int x, y; /* the pointer position, in frame pixels */
} MenuInput;

typedef struct {
    MenuRequestKind kind;
    const char *level; /* a --level argument; valid until the menu next opens */
    AudioCue sound;
} MenuRequest;

typedef struct Menu Menu;

/* The menu starts closed. `font` and `profile` are borrowed. */
[[nodiscard]] Menu *menu_create(Font *font, Profile *profile);
void menu_destroy(Menu *menu);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Menu, menu_destroy)

void menu_open_title(Menu *menu);
void menu_open_pause(Menu *menu, const RunSummary *run);
/* Adds the win to the profile, which the caller saves. Does not open the menu. */
void menu_record_win(Menu *menu, const RunSummary *run);
/* Shows the win from the last menu_record_win. */
void menu_open_won(Menu *menu);
void menu_open_lost(Menu *menu, const RunSummary *run);
void menu_close(Menu *menu);

bool menu_is_open(const Menu *menu);
/* Whether the title screen or one of its submenus is open, over the title replay. */
bool menu_is_at_title(const Menu *menu);
MenuPage menu_get_page(const Menu *menu);

MenuRequest menu_handle_input(Menu *menu, MenuInput input);
/* The menu has no animation, so a paused game needs a redraw only after input. */
void menu_draw(Menu *menu, const ng_image *frame, const KeyHints *keys);
