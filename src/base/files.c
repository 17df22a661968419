#include "base/files.h"

#include "base/buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

ssize_t read_fully(int descriptor, char *into, size_t size, off_t offset)
{
    size_t done = 0;
    while (done < size) {
        ssize_t got = offset < 0
                          ? read(descriptor, into + done, size - done)
                          : pread(descriptor, into + done, size - done, offset + (off_t)done);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return -1;
        done += got > 0 ? (size_t)got : 0;
    }
    return (ssize_t)done;
}

bool write_fully(int descriptor, struct text bytes)
{
    while (bytes.length) {
        ssize_t written = write(descriptor, bytes.data, bytes.length);
        if (written < 0 && errno != EINTR)
            return false;
        bytes = text_after(bytes, written > 0 ? (size_t)written : 0);
    }
    return true;
}

const char *temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

bool open_unlinked_file(int *descriptor, struct error *error)
{
    struct buffer path = {0};
    buffer_printf(&path, "%s/mleval-XXXXXX", temporary_folder());
    *descriptor = mkostemp(buffer_string(&path), O_CLOEXEC);
    if (*descriptor >= 0)
        unlink(path.data);
    else
        error_set(error, "cannot make a temporary file in %s: %s; set TMPDIR to another folder",
                  temporary_folder(), strerror(errno));
    buffer_free(&path);
    return *descriptor >= 0;
}
