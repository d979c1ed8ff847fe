/* Bounds-checked reading from a file in memory. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *data;
    size_t length, offset;
    bool is_truncated; /* set by a read past the end, and never cleared */
} ByteReader;

static inline size_t byte_reader_count_remaining(const ByteReader *reader) {
    return reader->offset < reader->length ? reader->length - reader->offset : 0;
}

/* The next `count` bytes, or null past the end. */
static inline const uint8_t *byte_reader_take(ByteReader *reader, size_t count) {
    if (reader->offset > reader->length || count > byte_reader_count_remaining(reader)) {
        reader->is_truncated = true;
        return nullptr;
    }
    reader->offset += count;
    return reader->data + reader->offset - count;
}

/* A little-endian integer of up to 4 bytes, or 0 past the end. */
static inline uint32_t byte_reader_read_le(ByteReader *reader, int byte_count) {
    const uint8_t *bytes = byte_reader_take(reader, byte_count);
    uint32_t value = 0;
    for (int i = 0; bytes && i < byte_count; i++)
        value |= (uint32_t)bytes[i] << 8 * i;
    return value;
}

/* The same, big-endian. */
static inline uint32_t byte_reader_read_be(ByteReader *reader, int byte_count) {
    const uint8_t *bytes = byte_reader_take(reader, byte_count);
    uint32_t value = 0;
    for (int i = 0; bytes && i < byte_count; i++)
        value = value << 8 | bytes[i];
    return value;
}

/* Sample `index` of a row whose samples have up to 16 bits, packed from each byte's high bit. */
static inline uint32_t unpack_sample(const uint8_t *row, size_t index, int bit_depth) {
    size_t end_bit = (index + 1) * bit_depth;
    uint32_t bits = 0;
    for (size_t byte = index * bit_depth / 8; byte * 8 < end_bit; byte++)
        bits = bits << 8 | row[byte];
    return bits >> (-end_bit % 8) & ((1u << bit_depth) - 1);
}
