/* Writes every sound as a 16-bit mono WAV file in sounds/. */
#include "base/files.h"
#include "sounds/synth.h"

static void append_little_endian(GString *file, uint32_t number, int bytes) {
    for (int i = 0; i < bytes; i++)
        g_string_append_c(file, (char)(number >> 8 * i));
}

static bool write_sound(const char *directory, const SoundPatch *patch, GError **error) {
    constexpr int SAMPLE_BYTES = 2;
    int count;
    g_autofree int16_t *samples = synth_render(patch, &count);
    g_autoptr(GString) file = g_string_new("RIFF");
    append_little_endian(file, 36 + count * SAMPLE_BYTES, 4); /* the size of the rest */
    g_string_append(file, "WAVEfmt ");
    append_little_endian(file, 16, 4); /* the size of the fmt chunk */
    append_little_endian(file, 1, 2);  /* PCM */
    append_little_endian(file, 1, 2);  /* channel count */
    append_little_endian(file, SAMPLE_RATE, 4);
    append_little_endian(file, SAMPLE_RATE * SAMPLE_BYTES, 4);
    append_little_endian(file, SAMPLE_BYTES, 2);
    append_little_endian(file, 8 * SAMPLE_BYTES, 2);
    g_string_append(file, "data");
    append_little_endian(file, count * SAMPLE_BYTES, 4);
    for (int i = 0; i < count; i++)
        append_little_endian(file, (uint16_t)samples[i], SAMPLE_BYTES);
    g_autofree char *path = g_strdup_printf("%s/%s.wav", directory, patch->name);
    return files_write_unsynced(path, file->str, file->len, error);
}

static bool write_sounds(const char *directory, const SoundPatch *patches, GError **error) {
    for (; patches->name; patches++)
        if (!write_sound(directory, patches, error))
            return false;
    return true;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        g_printerr("usage: %s OUTPUT_DIRECTORY\n", argv[0]);
        return EXIT_STATUS_BAD_INPUT;
    }
    g_autofree char *directory = g_build_filename(argv[1], "sounds", nullptr);
    g_autoptr(GError) error = nullptr;
    if (files_create_directory(directory, &error) &&
        write_sounds(directory, event_patches, &error) &&
        write_sounds(directory, loop_patches, &error))
        return EXIT_STATUS_OK;
    g_printerr("%s\n", error->message);
    return EXIT_STATUS_BAD_INPUT;
}
