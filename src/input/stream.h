/* The bytes of one source, decompressed. */
#ifndef MLEVAL_INPUT_STREAM_H
#define MLEVAL_INPUT_STREAM_H

#include "input/codec.h"
#include "input/sources.h"

#include <stdint.h>

struct stream {
    struct source *source;
    int descriptor;
    bool owns_descriptor, spools, watches;
    bool seekable; /* a plain file, whose blocks threads may read in any order */
    bool sized;    /* a file, which is read up to the size that it had when opened */
    uint64_t size, taken;

    char magic[CODEC_MAGIC_BYTES];
    struct text pending; /* read from the descriptor but not yet passed on */
    bool drained;
    const struct codec *codec;
    void *codec_state;
    char *compressed;
    bool between_frames;
};

/* With `twice`, the source can be opened again later, and then gives the same bytes or fails.
 * Close the stream even after a failure. */
bool stream_open(struct stream *stream, struct source *source, bool twice, struct error *error);

/* Gives fewer than `size` bytes only at the end. */
bool stream_read(struct stream *stream, char *into, size_t size, size_t *got, struct error *error);
bool stream_read_at(const struct stream *stream, char *into, size_t size, uint64_t offset,
                    struct error *error);

/* Fails if a file that is read twice has changed since it was first opened. */
bool stream_verify(const struct stream *stream, struct error *error);
void stream_close(struct stream *stream);

#endif
