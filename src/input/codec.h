/* The compressed formats, each known by its first bytes. */
#ifndef MLEVAL_INPUT_CODEC_H
#define MLEVAL_INPUT_CODEC_H

#include "base/text.h"

enum { CODEC_MAGIC_BYTES = 4 };

enum codec_step { CODEC_GOES_ON, CODEC_ENDS_FRAME, CODEC_CORRUPT };

struct codec {
    const char *name;
    void *(*create)(void); /* NULL if the format was left out of this build */
    /* Takes what it can from `input`, and adds what it writes at `output` to `written`. */
    enum codec_step (*decode)(void *state, struct text *input, char *output, size_t room,
                              size_t *written);
    void (*destroy)(void *state);
};

/* NULL for anything that is not compressed. */
const struct codec *codec_of(struct text first_bytes);

#endif
