#include "stats/holm.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

void holm_adjust(const double *p, size_t count, double *adjusted)
{
    size_t tests = 0;
    for (size_t i = 0; i < count; i++) {
        tests += !isnan(p[i]);
        adjusted[i] = isnan(p[i]) ? INFINITY : p[i];
    }
    size_t *order = allocate(count, sizeof *order);
    gsl_sort_index(order, adjusted, 1, count);

    double largest = 0;
    for (size_t rank = 0; rank < tests; rank++) {
        largest = fmax(largest, (double)(tests - rank) * adjusted[order[rank]]);
        adjusted[order[rank]] = fmin(largest, 1);
    }
    for (size_t rank = tests; rank < count; rank++)
        adjusted[order[rank]] = NAN;
    free(order);
}
