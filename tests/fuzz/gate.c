/* A gate that parses has a metric and a finite bound, and judges values on the right side of it. */
#include "report/gate.h"
#include "fuzz.h"

#include <math.h>
#include <stdlib.h>

static void fuzz(struct text input)
{
    char *expression = text_copy(input);
    struct gate gate;
    struct error error;
    if (gate_parse(&gate, expression, &error)) {
        double step = 1 + fabs(gate.bound) / 2;
        assert(gate.metric.length && isfinite(gate.bound));
        assert(!gate_admits(&gate, NAN));
        assert(gate_admits(&gate, gate.bound - step) == (gate.comparison < EQUAL));
        assert(gate_admits(&gate, gate.bound + step) == (gate.comparison > EQUAL));
        assert(gate_admits(&gate, gate.bound) ==
               (gate.comparison != LESS && gate.comparison != GREATER));
    }
    free(expression);
}
