/* The whole of `play` inside the test's process, on SDL's dummy display, with simulated time. The
 * configuration directory is in the scratch directory. */
#pragma once

#include "commands/play/play.h"

/* Takes play's arguments as shell words, with paths from the scratch directory. It is closed
 * when the test ends. */
Play *play_driver_open(const char *arguments);
Play *play_driver_open_with_video(const char *video_driver, const char *arguments);
void play_driver_send_event(InputEvent event);
/* Presses and releases each of these space-separated keys, such as "Tab Down Ctrl+S". */
void play_driver_press_keys(const char *keys);
void play_driver_type_text(const char *text);
void play_driver_move_pointer(int x, int y);
void play_driver_set_button(int x, int y, bool down);
void play_driver_click_at(int x, int y);
void play_driver_drop_file(const char *path);
void play_driver_run_frame(double seconds);
/* Runs frames a sixtieth of a second apart, and returns how many of them were drawn. */
int play_driver_run_frames(double seconds);
