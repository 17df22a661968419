#include "base/base64.h"

#include <stdint.h>

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static void encode_group(const unsigned char *bytes, char *restrict out)
{
    uint32_t bits = (uint32_t)bytes[0] << 16 | (uint32_t)bytes[1] << 8 | bytes[2];
    for (int i = 0; i < 4; i++)
        out[i] = alphabet[bits >> (18 - 6 * i) & 63];
}

void buffer_add_base64(struct buffer *out, struct text bytes)
{
    size_t groups = bytes.length / 3, left = bytes.length % 3;
    char *room = buffer_room(out, 4 * groups + 4);
    for (size_t i = 0; i < groups; i++)
        encode_group((const unsigned char *)bytes.data + 3 * i, room + 4 * i);
    out->length += 4 * groups;
    if (!left)
        return;
    unsigned char last[3] = {0};
    memcpy(last, bytes.data + 3 * groups, left);
    encode_group(last, room + 4 * groups);
    out->length += left + 1;
    buffer_repeat(out, '=', 3 - left);
}

/* A character outside the alphabet makes the result negative. */
static int32_t decode_group(const int32_t *values, const char *text, char *restrict out)
{
    int32_t bits = 0;
    for (int i = 0; i < 4; i++)
        bits |= values[(unsigned char)text[i]] * (1 << (18 - 6 * i));
    for (int i = 0; i < 3; i++)
        out[i] = (char)((uint32_t)bits >> (16 - 8 * i));
    return bits;
}

bool buffer_add_unbase64(struct buffer *out, struct text text)
{
    size_t groups = text.length / 4;
    if (text.length % 4 || !groups)
        return !text.length;
    int32_t values[256], faults = 0;
    memset(values, 0xff, sizeof values);
    for (int32_t i = 0; i < 64; i++)
        values[(unsigned char)alphabet[i]] = i;
    char *room = buffer_room(out, 3 * groups), last[4];
    for (size_t i = 0; i + 1 < groups; i++)
        faults |= decode_group(values, text.data + 4 * i, room + 3 * i);
    size_t padding = text_ends_with(text, "==") ? 2 : text_ends_with(text, "=");
    memset(last, 'A', sizeof last);
    memcpy(last, text.data + text.length - 4, 4 - padding);
    faults |= decode_group(values, last, room + 3 * (groups - 1));
    out->length += 3 * groups - padding;
    return faults >= 0;
}
