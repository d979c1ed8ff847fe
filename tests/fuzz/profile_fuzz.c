/* Fuzzes the profile parser. */
#include <stdint.h>
#include <stdlib.h>

#include "save/profile.h"

/* Every setting of a parsed profile must be within its range. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(Profile) profile = profile_parse((const char *)data, size, nullptr);
    for (int i = 0; profile && i < SETTING_COUNT; i++) {
        double value = setting_get_value(&setting_table[i], profile_get_settings(profile));
        if (!(value >= setting_table[i].min && value <= setting_table[i].max))
            abort();
    }
    return 0;
}
