#include "input/codec.h"

#include "base/memory.h"

#include <stdlib.h>

#ifdef HAVE_ISAL
#include <isa-l/igzip_lib.h>

static void *create_gzip(void)
{
    struct inflate_state *state = allocate(1, sizeof *state);
    isal_inflate_init(state);
    return state;
}

static enum codec_step decode_gzip(void *opaque, struct text *input, char *output, size_t room,
                                   size_t *written)
{
    struct inflate_state *state = opaque;
    state->crc_flag = ISAL_GZIP;
    state->next_in = (uint8_t *)input->data;
    state->avail_in = (uint32_t)input->length;
    state->next_out = (uint8_t *)output;
    state->avail_out = (uint32_t)room;
    if (isal_inflate(state) != ISAL_DECOMP_OK)
        return CODEC_CORRUPT;
    *input = text_after(*input, input->length - state->avail_in);
    *written += room - state->avail_out;
    if (state->block_state != ISAL_BLOCK_FINISH)
        return CODEC_GOES_ON;
    isal_inflate_reset(state);
    return CODEC_ENDS_FRAME;
}

static const struct codec gzip = {"gzip", create_gzip, decode_gzip, free};
#else
static const struct codec gzip = {.name = "gzip"};
#endif

#ifdef HAVE_ZSTD
#include <zstd.h>
#include <zstd_errors.h>

static void *create_zstd(void)
{
    ZSTD_DCtx *state = ZSTD_createDCtx();
    if (!state)
        out_of_memory();
    /* By default it would refuse what `zstd --long=31` writes. */
    ZSTD_DCtx_setParameter(state, ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    return state;
}

// NOLINTNEXTLINE(readability-non-const-parameter): libzstd writes through `output`
static enum codec_step decode_zstd(void *state, struct text *input, char *output, size_t room,
                                   size_t *written)
{
    ZSTD_inBuffer from = {input->data, input->length, 0};
    ZSTD_outBuffer to = {output, room, 0};
    size_t left = ZSTD_decompressStream(state, &to, &from);
    if (ZSTD_getErrorCode(left) == ZSTD_error_memory_allocation)
        out_of_memory();
    *input = text_after(*input, from.pos);
    *written += to.pos;
    return ZSTD_isError(left) ? CODEC_CORRUPT : left ? CODEC_GOES_ON : CODEC_ENDS_FRAME;
}

static void destroy_zstd(void *state)
{
    ZSTD_freeDCtx(state);
}

static const struct codec zstd = {"zstd", create_zstd, decode_zstd, destroy_zstd};
#else
static const struct codec zstd = {.name = "zstd"};
#endif

const struct codec *codec_of(struct text first_bytes)
{
    if (text_starts_with(first_bytes, "\x1f\x8b"))
        return &gzip;
    /* pzstd opens with a skippable frame. */
    if (text_starts_with(first_bytes, "\x28\xb5\x2f\xfd") ||
        text_starts_with(first_bytes, "\x50\x2a\x4d\x18"))
        return &zstd;
    return NULL;
}
