/* The save file: the player's settings, progress and best times. */
#pragma once

#include "base/error.h"

#define PROFILE_FILE "profile.ini" /* for paths_get_user_config */

typedef struct {
    double volume;      /* 0 to 1 */
    double mouse_speed; /* a factor, 1 by default */
    double brightness;  /* a factor on the scene's exposure, 1 by default */
    bool invert_look;
    bool full_screen;
    bool calm; /* reduces flashes and camera shake */
    bool half_resolution;
} Settings;

/* Describes a member of Settings: a double, or a bool if `step` is 0. */
typedef struct {
    const char *key, *label;
    size_t offset;
    double default_value, min, max, step;
} SettingDescriptor;

constexpr int SETTING_COUNT = 7;
extern const SettingDescriptor setting_table[SETTING_COUNT];

double setting_get_value(const SettingDescriptor *setting, const Settings *settings);
/* Clamps the value to the setting's range. */
void setting_set_value(const SettingDescriptor *setting, Settings *settings, double value);

typedef struct {
    bool won;
    int best_ticks; /* 0 until a run has set one */
} LevelRecord;

typedef struct Profile Profile;

/* Always returns a profile. An invalid line is ignored alone. A file that is not a profile, or has
 * a newer version, is renamed. `notice` (free with g_free) reports either; otherwise it is nullptr.
 */
Profile *profile_load(const char *path, char **notice);
/* Merges the changes since the last save into the file, under a lock, and preserves other lines.
 * It does nothing if there are none, and never replaces a file that it cannot read. */
bool profile_save(Profile *profile, GError **error);
/* Reads a file's text into a profile that has no file. */
Profile *profile_parse(const char *text, size_t length, GError **error);
void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)

Settings *profile_get_settings(Profile *profile);
/* `level` is a shipped name or a path. All paths to one file map to one record. */
LevelRecord profile_get_record(const Profile *profile, const char *level);
/* Returns whether `ticks` is a new best time. An assisted run never sets one. */
bool profile_record_win(Profile *profile, const char *level, int ticks, bool assisted);
