/* The state machine over GameMode: the title, a level and its outcome, and the menus between. */
#pragma once

#include "commands/play/preferences.h"
#include "ui/menu.h"

typedef enum { GAME_MODE_TITLE, GAME_MODE_LEVEL, GAME_MODE_REPLAY, GAME_MODE_IMAGE } GameMode;

typedef struct {
    Session *session;
    Audio *audio;
    const Preferences *preferences;
    Menu *menu; /* owned */

    GameMode mode;
    bool is_streaming; /* standard input supplies the frames */
    bool is_frozen;    /* by the freeze command */
    bool is_unfocused; /* another window has the keyboard */
    bool is_quitting;
    bool was_frozen; /* during this run, which therefore sets no best time */
    bool is_win_recorded;
    double seconds_since_outcome;
} GameFlow;

/* Enters the mode that the options call for. */
void game_flow_start(GameFlow *flow, const SessionOptions *options);
bool game_flow_advance(GameFlow *flow, double seconds, GError **error);
void game_flow_handle_menu_input(GameFlow *flow, MenuInput input);
void game_flow_pause(GameFlow *flow);
void game_flow_restart_level(GameFlow *flow);
/* Uses a file that was dropped on the window. */
void game_flow_use_file(GameFlow *flow, const char *path);
/* Saves the win, once, if the level has been won. */
void game_flow_record_win(GameFlow *flow);
