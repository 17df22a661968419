#include "partial/envelope.h"

#include "base/base64.h"
#include "base/hash.h"
#include "base/unicode.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define OPENING "{\"mleval\":"
#define DATA_OPENING ",\"data\":\""
#define CLOSING ",\"check\":\"%016" PRIx64 "\"}"

enum { CLOSING_BYTES = sizeof ",\"check\":\"0123456789abcdef\"}" - 1 };

static int add_piece(const char *piece, size_t length, void *out)
{
    buffer_add(out, (struct text){piece, length});
    return 0;
}

void buffer_add_members(struct buffer *out, const json_t *object)
{
    if (json_dump_callback(object, add_piece, out, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_EMBED))
        out_of_memory();
}

json_t *json_of_text(struct text text)
{
    json_t *string = json_stringn(text.length ? text.data : "", text.length);
    if (string)
        return string;
    struct buffer printable = {0};
    buffer_add_printable(&printable, text);
    string = json_string(buffer_string(&printable));
    buffer_free(&printable);
    if (!string)
        out_of_memory();
    return string;
}

struct text text_of_json(const json_t *string)
{
    return json_is_string(string)
               ? (struct text){json_string_value(string), json_string_length(string)}
               : text_of("");
}

void envelope_add_check(struct buffer *out, size_t start)
{
    buffer_printf(out, CLOSING "\n", (uint64_t)XXH3_64bits(out->data + start, out->length - start));
}

void envelope_seal(struct buffer *out, struct address address, struct text members,
                   struct text data)
{
    size_t start = out->length;
    buffer_printf(out,
                  OPENING "%d,\"id\":\"%016" PRIx64 "\",\"line\":%" PRIu32 ",\"of\":%" PRIu32 ",",
                  SUMMARY_VERSION, address.id, address.line, address.lines);
    buffer_add(out, members);
    if (data.length) {
        buffer_add_string(out, DATA_OPENING);
        buffer_add_base64(out, data);
        buffer_add_byte(out, '"');
    }
    envelope_add_check(out, start);
}

static bool check_version(struct text line, struct error *error)
{
    if (!text_starts_with(line, OPENING))
        return fail(error, "\"%.*s\" is not a line of a summary; make those with --partial",
                    TEXT_SHOWN(line));
    struct text rest = text_after(line, strlen(OPENING));
    unsigned version = 0;
    for (size_t i = 0; i < MINIMUM(rest.length, 9) && is_digit(rest.data[i]); i++)
        version = 10 * version + (unsigned)(rest.data[i] - '0');
    return version <= SUMMARY_VERSION ||
           fail(error, "the summary has version %u, and this mleval reads up to %d; upgrade it",
                version, SUMMARY_VERSION);
}

static bool remove_check(struct text *line, struct error *error)
{
    char closing[CLOSING_BYTES + 1];
    struct text whole = *line;
    line->length -= MINIMUM(line->length, CLOSING_BYTES);
    snprintf(closing, sizeof closing, CLOSING, (uint64_t)XXH3_64bits(line->data, line->length));
    return text_ends_with(whole, closing) ||
           fail(error, "the line is cut short or damaged: its checksum does not match");
}

/* The data is nearly all of a line, and needs no parser. */
static struct text remove_data(struct text *line)
{
    const char *quote =
        text_ends_with(*line, "\"") ? memrchr(line->data, '"', line->length - 1) : NULL;
    if (!quote || !text_ends_with(text_between(line->data, quote + 1), DATA_OPENING))
        return text_of("");
    struct text data = text_between(quote + 1, line->data + line->length - 1);
    line->length -= data.length + 1 + strlen(DATA_OPENING);
    return data;
}

static bool read_address(struct address *address, json_t *members)
{
    const char *id;
    json_int_t version, line, lines;
    if (json_unpack(members, "{s:I,s:s,s:I,s:I}", "mleval", &version, "id", &id, "line", &line,
                    "of", &lines))
        return false;
    *address = (struct address){strtoull(id, NULL, 16), (uint32_t)line, (uint32_t)lines};
    return version == SUMMARY_VERSION && line >= 1 && line <= lines && lines >= 2 &&
           lines <= UINT32_MAX;
}

bool envelope_open(struct letter *letter, struct text line, struct error *error)
{
    *letter = (struct letter){0};
    if (!check_version(line, error) || !remove_check(&line, error))
        return false;
    letter->data = remove_data(&line);
    struct buffer object = {0};
    buffer_add(&object, line);
    buffer_add_byte(&object, '}');
    letter->members = json_loadb(object.data, object.length, JSON_REJECT_DUPLICATES, NULL);
    buffer_free(&object);
    return read_address(&letter->address, letter->members) || fail(error, MALFORMED);
}
