/* Constants of the PNG file format. */
#pragma once

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

constexpr int CHUNK_HEADER_BYTES = 8; /* its length and its type */
constexpr int CHUNK_CRC_BYTES = 4;
