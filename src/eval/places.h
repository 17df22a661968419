/* Which of a row's scores belongs to which class. A place is an index among the scores. */
#ifndef MLEVAL_EVAL_PLACES_H
#define MLEVAL_EVAL_PLACES_H

#include "input/classes.h"
#include "input/names.h"

#include <stdatomic.h>

/* How far from 1 the probabilities of a row may sum. */
#define SUM_TOLERANCE 0.01000001

/* With a score for each class, places and classes are numbered alike. A lone score is the positive
 * class's, whose place is 1; the other class has place 0. Zeroed, it stands for no scores. */
struct score_places {
    size_t width;
    uint32_t positive; /* a place, or NO_CLASS */
    const struct class_options *options;
    struct classes classes;     /* that the scores are for, unless there is a lone one */
    struct names names;         /* of those classes, since a column's name is matched loosely */
    _Atomic uint32_t *of_label; /* 1 more than the place, for the actual labels seen */
};

void places_for_lone_score(struct score_places *places, const struct class_options *options);

/* For scores of the named classes. Sets order[place] to the index of the place's name. */
bool places_for_classes(struct score_places *places, const struct text *names, size_t count,
                        const struct class_options *options, size_t *order, struct error *error);

/* Where there is a score for each class: the place of the class so spelled, or NO_CLASS. */
uint32_t place_of_name(const struct score_places *places, struct text name);

uint32_t places_look_up(struct score_places *places, struct labels *labels, uint32_t label);

/* The place of an actual label, or NO_CLASS if it has no score. From any thread. */
static inline uint32_t place_of_label(struct score_places *places, struct labels *labels,
                                      uint32_t label)
{
    uint32_t known = atomic_load_explicit(&places->of_label[label], memory_order_relaxed);
    return known ? known - 1 : places_look_up(places, labels, label);
}

/* Once all rows are in, checks the actual labels and gives the classes to report. */
bool places_settle(struct score_places *places, struct labels *labels, struct classes *classes,
                   struct error *error);

static inline bool places_have_two_sides(const struct score_places *places)
{
    return places->width <= 2 && places->positive != NO_CLASS;
}

void places_free(struct score_places *places);

#endif
