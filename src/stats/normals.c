#include "stats/normals.h"

#include <gsl/gsl_cdf.h>
#include <pthread.h>

enum { NORMALS = 1 << NORMAL_BITS };

static double normals[NORMALS];

static void tabulate(void)
{
    for (size_t i = 0; i < NORMALS / 2; i++) {
        normals[i] = gsl_cdf_ugaussian_Pinv(((double)i + 0.5) / NORMALS);
        normals[NORMALS - 1 - i] = -normals[i];
    }
}

const double *tabulated_normals(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, tabulate);
    return normals;
}
