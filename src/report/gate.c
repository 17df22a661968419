#include "report/gate.h"

#include "base/digits.h"
#include "base/unicode.h"
#include "input/number.h"
#include "report/notation.h"

static const char *const comparisons[] = {[LESS] = "<",
                                          [LESS_OR_EQUAL] = "<=",
                                          [EQUAL] = "==",
                                          [GREATER_OR_EQUAL] = ">=",
                                          [GREATER] = ">"};
static const char *const ends[] = {[GATE_VALUE] = "", [GATE_LOW] = ".low", [GATE_HIGH] = ".high"};

/* Takes the comparison off the end of `left`. The longest match wins. */
static bool take_comparison(struct gate *gate, struct text *left)
{
    size_t length = 0;
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        if (text_ends_with(*left, comparisons[i]) && strlen(comparisons[i]) > length) {
            length = strlen(comparisons[i]);
            gate->comparison = (enum comparison)i;
        }
    }
    left->length -= length;
    return length;
}

/* Read from the right, because a class may be called `>50K`. */
bool gate_parse(struct gate *gate, const char *expression, struct error *error)
{
    *gate = (struct gate){0};
    struct text left = text_of(expression);
    while (left.length && !strchr("<=>", left.data[left.length - 1]))
        left.length--;
    struct text bound = text_trim(text_of(expression + left.length));
    bool compares = take_comparison(gate, &left);
    left = text_trim(left);
    gate->end = text_ends_with(left, ends[GATE_LOW])    ? GATE_LOW
                : text_ends_with(left, ends[GATE_HIGH]) ? GATE_HIGH
                                                        : GATE_VALUE;
    gate->metric = (struct text){left.data, left.length - strlen(ends[gate->end])};
    if (!compares || !gate->metric.length || text_ends_with(left, "="))
        return fail(error,
                    "\"%s\" is not a metric, one of < <= == >= >, and a number; put it in quotes, "
                    "as in 'accuracy>=0.9'",
                    expression);
    if (!parse_number(bound, '.', &gate->bound))
        return fail(error, "\"%s\": \"%.*s\" is not a number", expression, TEXT_SHOWN(bound));
    return true;
}

static double as_printed(double value, enum grid_kind kind)
{
    struct buffer printed = {0};
    add_value(&printed, value, kind, 0);
    parse_number(buffer_text(&printed), '.', &value);
    buffer_free(&printed);
    return value;
}

static bool admits(const struct gate *gate, double value, enum grid_kind kind)
{
    if (value != gate->bound && fabs(value - gate->bound) <= 1e-14 * fabs(gate->bound))
        value = as_printed(value, kind);
    if (value < gate->bound)
        return gate->comparison < EQUAL;
    if (value > gate->bound)
        return gate->comparison > EQUAL;
    return value == gate->bound && gate->comparison != LESS && gate->comparison != GREATER;
}

bool gate_admits(const struct gate *gate, double value)
{
    return admits(gate, value, GRID_NUMBERS);
}

static struct value value_at(const struct gate *gate, const struct section *section, size_t place)
{
    const struct result *result = &section->results[place];
    if (gate->end == GATE_VALUE)
        return (struct value){.number = result->value, .reason = result->reason};
    const struct interval *interval = section->intervals ? &section->intervals[place] : NULL;
    if (!interval)
        return undefined("it has no interval");
    return (struct value){.number = gate->end == GATE_LOW ? interval->low : interval->high,
                          .reason = interval->reason ? interval->reason : "it has no interval"};
}

static void start_failure(struct buffer *out, const struct gate *gate, const struct report *report,
                          const struct section *section)
{
    buffer_add_string(out, "failed ");
    buffer_add_printable(out, gate->metric);
    buffer_printf(out, "%s%s", ends[gate->end], comparisons[gate->comparison]);
    buffer_add_exact(out, gate->bound);
    for (size_t i = 0; i < report->key_count; i++) {
        buffer_add_string(out, i ? ", " : " for ");
        buffer_add_printable(out, report->key_names[i]);
        buffer_add_byte(out, '=');
        add_key(out, section->keys[i], buffer_add_printable);
    }
    buffer_add_string(out, ": ");
}

static void check_section(const struct gate *gate, const struct report *report,
                          const struct section *section, struct buffer *failures)
{
    enum grid_kind kind = kind_of_metric(report->choices[gate->choice].metric);
    struct result_range places = results_of_choice(section, gate->choice);
    if (places.first == places.end) {
        start_failure(failures, gate, report, section);
        buffer_add_string(failures, "there is no such value\n");
    }
    for (size_t place = places.first; place < places.end; place++) {
        struct value value = value_at(gate, section, place);
        if (admits(gate, value.number, kind))
            continue;
        start_failure(failures, gate, report, section);
        add_result_name(failures, report, &section->results[place], buffer_add_printable);
        buffer_printf(failures, "%s is ", ends[gate->end]);
        add_value(failures, value.number, kind, 0);
        if (isnan(value.number) && value.reason)
            buffer_printf(failures, " (%s)", value.reason);
        buffer_add_byte(failures, '\n');
    }
}

static bool is_of_a_group(const struct report *report, const struct section *section)
{
    return report->key_count > report->has_folds && section->keys[0].kind != KEY_ALL;
}

bool gates_check(const struct gate *gates, size_t count, const struct report *report,
                 uint64_t min_rows, struct buffer *failures)
{
    size_t length_before = failures->length;
    for (size_t i = 0; count && i < report->section_count; i++) {
        const struct section *section = &report->sections[i];
        if (section->gated && (section->rows >= min_rows || !is_of_a_group(report, section)))
            for (size_t gate = 0; gate < count; gate++)
                check_section(&gates[gate], report, section, failures);
    }
    return failures->length == length_before;
}
