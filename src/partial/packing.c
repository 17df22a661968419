#include "partial/packing.h"

#include <endian.h>
#include <stdint.h>

enum { WIDEST = sizeof(double), LARGEST_SMALL = UINT8_MAX - WIDEST };

void buffer_add_packed(struct buffer *out, const double *numbers, size_t count)
{
    char *start = buffer_room(out, count * (1 + WIDEST)), *end = start;
    for (size_t i = 0; i < count; i++) {
        double number = numbers[i];
        if (number >= 1 && number <= LARGEST_SMALL && number == (int)number) {
            *end++ = (char)(WIDEST + (int)number);
            continue;
        }
        uint64_t bits;
        memcpy(&bits, &number, sizeof bits);
        size_t length = bits ? WIDEST - (size_t)__builtin_ctzll(bits) / 8 : 0;
        bits = htobe64(bits);
        *end++ = (char)length;
        memcpy(end, &bits, sizeof bits);
        end += length;
    }
    out->length += (size_t)(end - start);
}

size_t unpack_numbers(struct buffer *bytes, double *numbers)
{
    memset(buffer_room(bytes, WIDEST), 0, WIDEST);
    size_t count = 0, at = 0;
    while (at < bytes->length) {
        size_t length = (unsigned char)bytes->data[at++];
        if (length > WIDEST) {
            numbers[count++] = (double)(length - WIDEST);
            continue;
        }
        uint64_t bits;
        memcpy(&bits, bytes->data + at, sizeof bits);
        bits = length ? be64toh(bits) & UINT64_MAX << 8 * (WIDEST - length) : 0;
        memcpy(&numbers[count++], &bits, sizeof bits);
        at += length;
    }
    return at == bytes->length ? count : SIZE_MAX;
}
