#include "base/parallel.h"
#include "input/labels.h"

#include "draw.h"

#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 4, TEXTS = 40000 };

struct race {
    struct labels *labels;
    uint32_t ids[THREADS][TEXTS];
};

/* Lengths on both sides of a short word's, with the differences in the last bytes. */
static struct text text_for(char room[static 64], int number)
{
    return (struct text){room, (size_t)snprintf(room, 64, "%*d", number % 24, number)};
}

static void add_all(void *context, size_t thread)
{
    struct race *race = context;
    char room[64];
    for (int i = 0; i < TEXTS; i++) {
        int number = thread % 2 ? i : TEXTS - 1 - i;
        race->ids[thread][number] = labels_add(race->labels, text_for(room, number));
    }
}

TEST(threads_that_race_agree_on_every_id)
{
    static struct race race;
    char room[64];
    race.labels = labels_create(LABELS_ARE_GROUPS);
    parallel_for(THREADS, THREADS, add_all, &race);
    assert_int_equal(labels_count(race.labels), TEXTS);
    for (int thread = 1; thread < THREADS; thread++)
        assert_memory_equal(race.ids[0], race.ids[thread], sizeof race.ids[0]);
    for (int i = 0; i < TEXTS; i++)
        assert_true(text_equal(labels_text(race.labels, race.ids[0][i]), text_for(room, i)));
    labels_free(race.labels);
}

TEST(texts_come_in_the_order_of_their_bytes)
{
    struct labels *labels = labels_create(LABELS_ARE_GROUPS);
    for (int i = 0; i < TEXTS; i++) {
        char room[24];
        size_t length = (size_t)draw_below(sizeof room);
        for (size_t at = 0; at < length; at++)
            room[at] = (char)(draw_below(8) ? 'a' : draw_below(2) ? '\0' : '\xff');
        labels_add(labels, (struct text){room, length});
    }
    uint32_t *order = labels_in_order(labels, 2);
    for (size_t i = 1; i < labels_count(labels); i++)
        assert_true(text_compare(labels_text(labels, order[i - 1]), labels_text(labels, order[i])) <
                    0);
    free(order);
    labels_free(labels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_that_race_agree_on_every_id),
        cmocka_unit_test(texts_come_in_the_order_of_their_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
