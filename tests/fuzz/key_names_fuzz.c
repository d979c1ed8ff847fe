/* Fuzzes key_chord_parse: every parsed chord must round-trip through key_chord_format. */
#include "script/key_names.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(GError) error = nullptr;
    char name[KEY_CHORD_NAME_SIZE];
    KeyChord chord;
    KeyChord reparsed;
    if (text && key_chord_parse(text, &chord, &error) &&
        (!key_chord_parse(key_chord_format(chord, name), &reparsed, nullptr) ||
         reparsed.key != chord.key || reparsed.modifiers != chord.modifiers))
        abort();
    return 0;
}
