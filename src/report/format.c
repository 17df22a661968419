#include "report/format.h"

#define ADDRESS_OF(name) &name##_format,

const struct format *const formats[] = {EACH_FORMAT(ADDRESS_OF, ADDRESS_OF) NULL};
