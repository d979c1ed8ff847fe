/* The settings' keys, labels, defaults and ranges. */
#include "save/profile.h"

const SettingDescriptor setting_table[SETTING_COUNT] = {
    {"volume", "Volume", offsetof(Settings, volume), 0.8, 0, 1, 0.05},
    {"mouse_speed", "Mouse speed", offsetof(Settings, mouse_speed), 1, 0.1, 3, 0.1},
    {"invert_look", "Invert looking up and down", offsetof(Settings, invert_look), 0, 0, 1, 0},
    {"brightness", "Brightness", offsetof(Settings, brightness), 1, 0.5, 2.5, 0.1},
    {"full_screen", "Full screen", offsetof(Settings, full_screen), 0, 0, 1, 0},
    {"half_resolution", "Half resolution, for speed", offsetof(Settings, half_resolution), 0, 0, 1,
     0},
    {"calm", "Tone down flashes and shaking", offsetof(Settings, calm), 0, 0, 1, 0},
};

double setting_get_value(const SettingDescriptor *setting, const Settings *settings) {
    const void *member = (const char *)settings + setting->offset;
    return setting->step > 0 ? *(const double *)member : *(const bool *)member;
}

void setting_set_value(const SettingDescriptor *setting, Settings *settings, double value) {
    void *member = (char *)settings + setting->offset;
    if (setting->step > 0)
        *(double *)member = CLAMP(value, setting->min, setting->max);
    else
        *(bool *)member = value > 0;
}
