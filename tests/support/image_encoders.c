#include "support/image_encoders.h"

#include <png.h>
#include <stdio.h>
#include <webp/encode.h>

#include <jpeglib.h>

#include "support/shell.h"
#include "support/suite.h"

constexpr int EXIF_HEADER_BYTES = 6;

typedef struct {
    uint8_t bytes[32];
} Exif;

static Exif make_exif(uint8_t orientation) {
    return (Exif){{'E', 'x', 'i', 'f', 0,  0, 'M', 'M', 0, 42, 0, 0, 0,
                   8,   0,   1,   1,   18, 0, 3,   0,   0, 0,  1, 0, orientation}};
}

static void write_png(FILE *file, const ng_image *image, ImageMetadata metadata) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, image->width, image->height, 8, PNG_COLOR_TYPE_RGBA, 0, 0, 0);
    if (metadata.icc_profile)
        png_set_iCCP(png, info, "test", 0, g_bytes_get_data(metadata.icc_profile, nullptr),
                     g_bytes_get_size(metadata.icc_profile));
    png_write_info(png, info);
    Exif exif = make_exif(metadata.orientation);
    if (metadata.orientation)
        png_write_chunk(png, (png_const_bytep) "eXIf", exif.bytes + EXIF_HEADER_BYTES,
                        sizeof exif - EXIF_HEADER_BYTES);
    png_set_bgr(png);
    for (int y = 0; y < image->height; y++)
        png_write_row(png, (png_bytep)ng_image_row(image, y));
    png_write_end(png, nullptr);
    png_destroy_write_struct(&png, &info);
}

static void write_riff_chunk(FILE *file, const char *type, const void *data, uint32_t length) {
    fputs(type, file);
    fwrite(&length, sizeof length, 1, file);
    fwrite(data, 1, length, file);
    if (length % 2)
        fputc(0, file);
}

static void write_webp(FILE *file, const ng_image *image, ImageMetadata metadata) {
    enum { RIFF_HEADER_BYTES = 12, EXIF_FLAG = 0x08, ALPHA_FLAG = 0x10, ICC_FLAG = 0x20 };
    uint8_t *simple = nullptr;
    size_t length = WebPEncodeLosslessBGRA((uint8_t *)image->pixels, image->width, image->height,
                                           4 * image->stride, &simple);
    fwrite(simple, 1, RIFF_HEADER_BYTES, file);
    uint8_t features[10] = {ALPHA_FLAG | EXIF_FLAG | (metadata.icc_profile ? ICC_FLAG : 0)};
    memcpy(features + 4, &(int){image->width - 1}, 3);
    memcpy(features + 7, &(int){image->height - 1}, 3);
    write_riff_chunk(file, "VP8X", features, sizeof features);
    if (metadata.icc_profile)
        write_riff_chunk(file, "ICCP", g_bytes_get_data(metadata.icc_profile, nullptr),
                         g_bytes_get_size(metadata.icc_profile));
    fwrite(simple + RIFF_HEADER_BYTES, 1, length - RIFF_HEADER_BYTES, file);
    WebPFree(simple);
    Exif exif = make_exif(metadata.orientation);
    write_riff_chunk(file, "EXIF", exif.bytes + EXIF_HEADER_BYTES, sizeof exif - EXIF_HEADER_BYTES);
    uint32_t riff_length = ftell(file) - 8;
    ck_assert_int_eq(fseek(file, 4, SEEK_SET), 0);
    fwrite(&riff_length, sizeof riff_length, 1, file);
}

static void write_jpeg(FILE *file, const ng_image *image, ImageMetadata metadata) {
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = image->width;
    jpeg.image_height = image->height;
    jpeg.input_components = 4;
    jpeg.in_color_space = metadata.is_cmyk ? JCS_CMYK : JCS_EXT_BGRA;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, metadata.is_cmyk ? JCS_CMYK : JCS_RGB);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    Exif exif = make_exif(metadata.orientation);
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, exif.bytes, sizeof exif);
    if (metadata.icc_profile)
        jpeg_write_icc_profile(&jpeg, g_bytes_get_data(metadata.icc_profile, nullptr),
                               g_bytes_get_size(metadata.icc_profile));
    uint32_t *row = g_new(uint32_t, image->width);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++)
            row[x] = ng_image_row(image, y)[x] ^ (metadata.is_cmyk ? UINT32_MAX : 0);
        jpeg_write_scanlines(&jpeg, (JSAMPROW[]){(JSAMPROW)row}, 1);
    }
    g_free(row);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
}

void set_tiff_layout(TIFF *tiff, int width, int height, int photometric, int sample_count,
                     int bit_depth) {
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, height);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, photometric);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, sample_count);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, bit_depth);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
}

static void write_tiff(const char *path, const ng_image *image, ImageMetadata metadata) {
    TIFF *tiff = TIFFOpen(path, "w");
    set_tiff_layout(tiff, image->width, image->height,
                    metadata.is_cmyk ? PHOTOMETRIC_SEPARATED : PHOTOMETRIC_RGB, 4, 8);
    if (!metadata.is_cmyk)
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, (uint16_t[]){EXTRASAMPLE_UNASSALPHA});
    if (metadata.orientation)
        TIFFSetField(tiff, TIFFTAG_ORIENTATION, metadata.orientation);
    if (metadata.icc_profile)
        TIFFSetField(tiff, TIFFTAG_ICCPROFILE, (uint32_t)g_bytes_get_size(metadata.icc_profile),
                     g_bytes_get_data(metadata.icc_profile, nullptr));
    uint32_t *row = g_new(uint32_t, image->width);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            uint32_t pixel = ng_image_row(image, y)[x];
            row[x] = metadata.is_cmyk ? pixel : GUINT32_TO_BE(pixel << 8 | pixel >> 24);
        }
        TIFFWriteScanline(tiff, row, y, 0);
    }
    g_free(row);
    TIFFClose(tiff);
}

const char *write_test_image(const char *name, TestFormat format, const ng_image *image,
                             ImageMetadata metadata) {
    const char *path = scratch_get_path(name);
    if (format == FORMAT_TIFF) {
        write_tiff(path, image, metadata);
        return path;
    }
    FILE *file = fopen(path, "wbe");
    ck_assert_ptr_nonnull(file);
    (format == FORMAT_PNG    ? write_png
     : format == FORMAT_WEBP ? write_webp
                             : write_jpeg)(file, image, metadata);
    fclose(file);
    return path;
}
