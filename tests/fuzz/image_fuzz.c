/* Fuzzes the image decoders: a file is rejected, or its frames are converted to sRGB. */
#include <libdeflate.h>
#include <stdlib.h>

#include "image/byte_reader.h"
#include "image/color_profile.h"
#include "image/image_file.h"
#include "image/png_format.h"

/* Any mutation would fail the CRC, and never reach the APNG parser. */
static void repair_png_checksums(uint8_t *data, size_t size) {
    ByteReader file = {.data = data, .length = size};
    const uint8_t *signature = byte_reader_take(&file, strlen(PNG_SIGNATURE));
    if (!signature || memcmp(signature, PNG_SIGNATURE, strlen(PNG_SIGNATURE)) != 0)
        return;
    for (;;) {
        size_t checked_length = (size_t)byte_reader_read_be(&file, 4) + 4;
        const uint8_t *checked = byte_reader_take(&file, checked_length + CHUNK_CRC_BYTES);
        if (!checked)
            return;
        uint32_t crc = GUINT32_TO_BE(libdeflate_crc32(0, checked, checked_length));
        memcpy(data + file.offset - CHUNK_CRC_BYTES, &crc, sizeof crc);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree uint8_t *file = g_memdup2(data, size);
    repair_png_checksums(file, size);
    g_auto(ImageFrames) frames = {};
    g_autoptr(GError) error = nullptr;
    bool is_decoded = image_decode_frames(file, size, IMAGE_ALL_FRAMES, &frames, &error);
    if (is_decoded == (error != nullptr) || (is_decoded && frames.frames->len == 0))
        abort();
    for (guint i = 0; is_decoded && i < frames.frames->len; i++)
        color_profile_convert_to_srgb(image_frames_get(&frames, i), nullptr);
    return 0;
}
