#include "input/stream.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/progress.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    COMPRESSED_BYTES = 64 << 10,
    /* ISA-L cannot resume inside a gzip header, so a frame starts with this much at hand. */
    FRAME_HEADER_BYTES = 8 << 10,
    PIPE_BYTES = 1 << 20,
};

static bool fail_on_errno(const struct stream *stream, struct error *error)
{
    return fail(error, "%s: %s", stream->source->name, strerror(errno));
}

static bool fail_on_change(const struct stream *stream, struct error *error)
{
    return fail(error, "%s: the file changed while it was being read", stream->source->name);
}

static bool read_raw(struct stream *stream, char *into, size_t size, size_t *got,
                     struct error *error)
{
    /* A file's size saves the read that would find its end. */
    size_t asked = stream->sized ? MINIMUM(size, stream->size - stream->taken) : size;
    ssize_t count = stream->drained ? 0 : read_fully(stream->descriptor, into, asked, -1);
    if (count < 0)
        return fail_on_errno(stream, error);
    *got = (size_t)count;
    stream->taken += *got;
    progress_add(*got);
    stream->drained = *got < size;
    if (stream->spools && !write_fully(stream->source->spool, (struct text){into, *got}))
        return fail(error, "cannot keep a copy of %s in %s: %s; set TMPDIR to another folder",
                    stream->source->name, temporary_folder(), strerror(errno));
    return true;
}

static bool open_descriptor(struct stream *stream, struct error *error)
{
    struct source *source = stream->source;
    stream->descriptor = source->spool >= 0 ? source->spool : STDIN_FILENO;
    if (source->path && source->spool < 0) {
        stream->descriptor = open(source->path, O_RDONLY | O_CLOEXEC);
        stream->owns_descriptor = stream->descriptor >= 0;
    }
    if (stream->descriptor < 0 ||
        (source->was_read && lseek(stream->descriptor, source->start, SEEK_SET) < 0))
        return fail_on_errno(stream, error);
    return true;
}

static bool start_codec(struct stream *stream, struct error *error)
{
    if (!stream->codec->create)
        return fail(error, "%s: this build cannot read %s; pipe it through `%s -dc`",
                    stream->source->name, stream->codec->name, stream->codec->name);
    stream->codec_state = stream->codec->create();
    stream->compressed = allocate(COMPRESSED_BYTES, 1);
    stream->between_frames = true;
    stream->seekable = false;
    return true;
}

bool stream_open(struct stream *stream, struct source *source, bool twice, struct error *error)
{
    *stream = (struct stream){.source = source};
    struct stat status;
    if (!open_descriptor(stream, error))
        return false;
    if (fstat(stream->descriptor, &status) != 0)
        return fail_on_errno(stream, error);
    bool regular = S_ISREG(status.st_mode);
    if (!source->was_read) {
        source->status = status;
        source->start = regular && !source->path ? lseek(stream->descriptor, 0, SEEK_CUR) : 0;
        source->was_read = true;
    }
    stream->seekable = stream->sized = regular && status.st_size > source->start;
    stream->size = (uint64_t)(status.st_size - source->start);
    stream->watches = twice && regular && source->spool < 0;
    stream->spools = twice && !regular;
    if (stream->spools && !open_unlinked_file(&source->spool, error))
        return false;
#ifdef F_SETPIPE_SZ
    if (S_ISFIFO(status.st_mode))
        fcntl(stream->descriptor, F_SETPIPE_SZ, PIPE_BYTES);
#endif
    stream->pending.data = stream->magic;
    if (!stream_verify(stream, error) ||
        !read_raw(stream, stream->magic, sizeof stream->magic, &stream->pending.length, error))
        return false;
    stream->codec = codec_of(stream->pending);
    return !stream->codec || start_codec(stream, error);
}

static bool top_up(struct stream *stream, struct error *error)
{
    size_t kept = stream->pending.length, got = 0;
    memmove(stream->compressed, stream->pending.data, kept);
    bool ok = read_raw(stream, stream->compressed + kept, COMPRESSED_BYTES - kept, &got, error);
    stream->pending = (struct text){stream->compressed, kept + got};
    return ok;
}

static bool decompress(struct stream *stream, char *into, size_t size, size_t *got,
                       struct error *error)
{
    for (*got = 0; *got < size;) {
        if (stream->pending.length < FRAME_HEADER_BYTES && !top_up(stream, error))
            return false;
        if (stream->between_frames && !stream->pending.length)
            break;
        size_t had = stream->pending.length, written = *got;
        enum codec_step step = stream->codec->decode(stream->codec_state, &stream->pending,
                                                     into + *got, size - *got, got);
        stream->between_frames = step == CODEC_ENDS_FRAME;
        if (step == CODEC_CORRUPT)
            return fail(error, "%s: the %s data is corrupt", stream->source->name,
                        stream->codec->name);
        if (step == CODEC_GOES_ON && stream->pending.length == had && *got == written)
            return fail(error, "%s: the %s data is cut short", stream->source->name,
                        stream->codec->name);
    }
    return true;
}

bool stream_read(struct stream *stream, char *into, size_t size, size_t *got, struct error *error)
{
    if (stream->codec)
        return decompress(stream, into, size, got, error);
    size_t kept = MINIMUM(stream->pending.length, size);
    memcpy(into, stream->pending.data, kept);
    stream->pending = text_after(stream->pending, kept);
    if (!read_raw(stream, into + kept, size - kept, got, error))
        return false;
    *got += kept;
    return true;
}

bool stream_read_at(const struct stream *stream, char *into, size_t size, uint64_t offset,
                    struct error *error)
{
    ssize_t got = read_fully(stream->descriptor, into, size, stream->source->start + (off_t)offset);
    if (got < 0)
        return fail_on_errno(stream, error);
    progress_add((size_t)got);
    return (size_t)got == size || fail_on_change(stream, error);
}

static bool same_time(struct timespec a, struct timespec b)
{
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

bool stream_verify(const struct stream *stream, struct error *error)
{
    if (!stream->watches)
        return true;
    const struct stat *then = &stream->source->status;
    struct stat now;
    if (fstat(stream->descriptor, &now) != 0)
        return fail_on_errno(stream, error);
    bool same = now.st_dev == then->st_dev && now.st_ino == then->st_ino &&
                now.st_size == then->st_size && same_time(now.st_mtim, then->st_mtim) &&
                same_time(now.st_ctim, then->st_ctim);
    return same || fail_on_change(stream, error);
}

void stream_close(struct stream *stream)
{
    if (stream->owns_descriptor)
        close(stream->descriptor);
    if (stream->codec_state)
        stream->codec->destroy(stream->codec_state);
    free(stream->compressed);
}
