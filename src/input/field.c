#include "input/field.h"

/* libcsv grows its buffer by a fixed step, and its own step is tiny. */
enum { BUFFER_STEP = 32 << 10 };

static void *grow(void *memory, size_t size)
{
    return reallocate(memory, size, 1);
}

static void on_field(void *value, size_t length, void *context)
{
    struct field_reader *reader = context;
    buffer_add(&reader->value, (struct text){value, length});
    reader->ended = true;
}

static void on_row(int terminator, void *context)
{
    (void)terminator;
    ((struct field_reader *)context)->ended = true;
}

static bool feed(struct field_reader *reader, struct text piece)
{
    return csv_parse(&reader->parser, piece.data, piece.length, on_field, on_row, reader) ==
           piece.length;
}

/* Strict mode refuses `5" disk` and lax mode lets `"a"b` swallow the rows after it, so each field
 * gets the mode that is right for it. */
static void begin_field(struct field_reader *reader, const struct dialect *dialect, bool quoted)
{
    if (!reader->started) {
        csv_init(&reader->parser, 0);
        csv_set_realloc_func(&reader->parser, grow);
        csv_set_blk_size(&reader->parser, BUFFER_STEP);
        reader->started = true;
    }
    csv_fini(&reader->parser, NULL, NULL, NULL);
    csv_set_opts(&reader->parser, CSV_REPALL_NL | (quoted ? CSV_STRICT : 0));
    csv_set_delim(&reader->parser, (unsigned char)dialect->separator);
    /* libcsv must have some quote, but it trims a tab before that could open a field. */
    csv_set_quote(&reader->parser, dialect->no_quotes ? '\t' : '"');
    reader->ended = false;
    reader->value.length = 0;
}

static bool opens_with_quote(const struct dialect *dialect, const char *at, const char *end)
{
    while (at < end && (*at == ' ' || *at == '\t') && *at != dialect->separator)
        at++;
    return at < end && *at == '"' && !dialect->no_quotes;
}

/* cqlsh escapes a quote without quoting the field. */
static void drop_backslashes_before_quotes(struct buffer *value)
{
    size_t kept = 0;
    for (size_t i = 0; i < value->length; i++)
        if (value->data[i] != '\\' || i + 1 == value->length || value->data[i + 1] != '"')
            value->data[kept++] = value->data[i];
    value->length = kept;
}

/* libcsv gives no offsets, so it is fed up to each byte that could end the field. It knows no
 * backslash either, so it is given the doubled quote that it does know. */
enum field_end field_read(struct field_reader *reader, const struct dialect *dialect,
                          struct text bytes, const char **stop)
{
    const char *piece = bytes.data, *end = bytes.data + bytes.length;
    while (dialect->separator == ' ' && piece < end && *piece == ' ')
        piece++;
    bool quoted = opens_with_quote(dialect, piece, end);
    begin_field(reader, dialect, quoted);
    const char *at = piece;
    for (; at < end && !reader->ended; at++) {
        bool ok = true;
        if (quoted && dialect->backslash && *at == '\\' && (at[1] == '"' || at[1] == '\\')) {
            ok = feed(reader, text_between(piece, at)) &&
                 feed(reader, text_of(at[1] == '"' ? "\"\"" : "\\"));
            piece = ++at + 1;
        } else if (*at == dialect->separator || is_line_end(*at)) {
            ok = feed(reader, text_between(piece, at + 1));
            piece = at + 1;
        }
        if (!ok)
            return FIELD_BAD_QUOTE;
    }
    if (!reader->ended)
        return FIELD_UNFINISHED;
    if (!quoted && dialect->backslash)
        drop_backslashes_before_quotes(&reader->value);
    *stop = at[-1] == '\r' && *at == '\n' ? at : at - 1;
    if (*stop == end)
        return FIELD_UNFINISHED;
    return is_line_end(**stop) ? FIELD_THEN_LINE_END : FIELD_THEN_MORE;
}

struct text field_value(struct field_reader *reader, const struct dialect *dialect, struct text raw)
{
    struct text value = text_trim(raw);
    if (dialect->no_quotes || !value.length)
        return value;
    bool quoted = value.data[0] == '"' && value.length >= 2;
    if (quoted)
        value = (struct text){value.data + 1, value.length - 2};
    if (!(quoted && memchr(value.data, '"', value.length)) &&
        !(dialect->backslash && memchr(value.data, '\\', value.length)))
        return text_trim(value);
    const char *stop;
    field_read(reader, dialect, (struct text){raw.data, raw.length + 1}, &stop);
    return text_trim(buffer_text(&reader->value));
}

void field_reader_free(struct field_reader *reader)
{
    if (reader->started)
        csv_free(&reader->parser);
    buffer_free(&reader->value);
}
