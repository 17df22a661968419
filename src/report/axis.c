#include "report/axis.h"

#include <float.h>

struct axis axis_fitted(struct axis given, struct axis data)
{
    if (given.low != given.high)
        return given;
    if (data.low > data.high)
        data.low = data.high = 0;
    double size = fmax(fabs(data.low), fabs(data.high)), margin = data.high / 25 - data.low / 25;
    if (margin <= size * 1e-15 || margin < 1e-300)
        margin = size > 1e-290 ? size / 10 : 1;
    return (struct axis){given.label, fmax(data.low - margin, -DBL_MAX),
                         fmin(data.high + margin, DBL_MAX)};
}
