#include "input/foreign.h"

#include "base/memory.h"
#include "input/dialect.h"

#define BYTES(literal)                                                                             \
    {                                                                                              \
        literal, sizeof(literal) - 1                                                               \
    }
#define FROM_UTF16 "iconv -f UTF-16 -t UTF-8 FILE"
#define FROM_WORKBOOK "soffice --headless --convert-to csv FILE"

static const struct format {
    struct text magic;
    const char *name, *conversion;
} formats[] = {
    {BYTES("\xff\xfe\0\0"), "UTF-32 text", "iconv -f UTF-32 -t UTF-8 FILE"},
    {BYTES("\0\0\xfe\xff"), "UTF-32 text", "iconv -f UTF-32 -t UTF-8 FILE"},
    {BYTES("\xff\xfe"), "UTF-16 text", FROM_UTF16},
    {BYTES("\xfe\xff"), "UTF-16 text", FROM_UTF16},
    {BYTES("PK\3\4"), "an xlsx or ods workbook, or another zip archive",
     FROM_WORKBOOK "` or `unzip -p FILE"},
    {BYTES("\xd0\xcf\x11\xe0"), "an xls workbook", FROM_WORKBOOK},
    {BYTES("PAR1\x15"), "a Parquet file", "duckdb -csv -c \"FROM read_parquet('FILE')\""},
    {BYTES("ARROW1\0"), "an Arrow file",
     "python -c \"import pandas; print(pandas.read_feather('FILE').to_csv())\""},
    {BYTES("\x93NUMPY"), "a NumPy array",
     "python -c \"import numpy; numpy.savetxt('/dev/stdout', numpy.load('FILE'))\""},
    {BYTES("SQLite format 3\0"), "an SQLite database",
     "sqlite3 -csv -header FILE 'SELECT * FROM name'"},
    {BYTES("\xfd"
           "7zXZ"),
     "xz data", "xz -dc FILE"},
    {BYTES("\x04\x22\x4d\x18"), "lz4 data", "lz4 -dc FILE"},
    {BYTES("\x1f\x8b"), "gzip data compressed twice", "gzip -dc FILE"},
};

static bool has_at(struct text bytes, size_t offset, struct text magic)
{
    return bytes.length >= offset + magic.length &&
           text_equal((struct text){bytes.data + offset, magic.length}, magic);
}

static bool refuse(const char *name, const char *conversion, struct error *error)
{
    return fail(error, "this is %s; convert it with `%s`", name, conversion);
}

/* An object, or an array of them, up to the colon after the first key. */
static bool is_json(struct text bytes)
{
    bytes = text_trim(bytes);
    if (text_starts_with(bytes, "["))
        bytes = text_trim(text_after(bytes, 1));
    if (!text_starts_with(bytes, "{"))
        return false;
    struct text rest = text_trim(text_after(bytes, 1)), before, key;
    return text_next_item(&rest, '"', &before) && !before.length &&
           text_next_item(&rest, '"', &key) && text_starts_with(text_trim(rest), ":");
}

bool expect_text_table(struct text first_bytes, struct error *error)
{
    const struct text nul = BYTES("\0");
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (has_at(first_bytes, 0, formats[i].magic))
            return refuse(formats[i].name, formats[i].conversion, error);
    if (text_starts_with(first_bytes, "BZh") && has_at(first_bytes, 4, text_of("1AY&SY")))
        return refuse("bzip2 data", "bzip2 -dc FILE", error);
    if (has_at(first_bytes, 257, text_of("ustar")) && has_at(first_bytes, 99, nul))
        return refuse("a tar archive", "tar -xOf FILE", error);
    if (has_at(first_bytes, 1, nul) && has_at(first_bytes, 3, nul) && first_bytes.data[0])
        return refuse("UTF-16 text", "iconv -f UTF-16LE -t UTF-8 FILE", error);
    if (has_at(first_bytes, 0, nul) && has_at(first_bytes, 2, nul) && first_bytes.data[1])
        return refuse("UTF-16 text", "iconv -f UTF-16BE -t UTF-8 FILE", error);
    if (is_json(without_mark(first_bytes)))
        return refuse("JSON", "duckdb -csv -c \"FROM read_json('FILE')\"", error);
    struct text line = first_line_of(first_bytes);
    if (memchr(line.data, '\0', line.length))
        return fail(error, "the first line holds NUL bytes, so this is not a text table");
    return true;
}
