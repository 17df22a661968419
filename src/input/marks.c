#include "input/marks.h"

#include "input/batch.h"

static struct first_use *use_of(struct batch *batch, char mark)
{
    return mark == '.' ? &batch->marks.point : &batch->marks.comma;
}

void batch_note_mark(struct batch *batch, char mark, size_t row, size_t column)
{
    struct first_use *use = use_of(batch, mark);
    if (!use->found || row < use->row)
        *use = (struct first_use){true, row, column};
}

void batch_check_marks(struct batch *batch, char *mark)
{
    const struct first_use *point = &batch->marks.point, *comma = &batch->marks.comma;
    if (!point->found && !comma->found)
        return;
    if (!*mark)
        *mark = !point->found || (comma->found && comma->row <= point->row) ? ',' : '.';
    const struct first_use *other = *mark == '.' ? comma : point;
    if (!other->found || other->row >= batch->count)
        return;
    struct text value = batch_value(batch, other->row, other->column);
    batch_reject(batch, other->row, other->column,
                 "\"%.*s\" mixes the decimal marks: earlier numbers have a %s", TEXT_SHOWN(value),
                 *mark == '.' ? "point" : "comma");
}
