/* Every scanner finds the fields that libcsv finds. */
#include "fuzz.h"
#include "scanner_oracle.h"

static void fuzz(struct text input)
{
    struct dialect dialect = numbered_dialect(take_choice(&input));
    assert(scanners_agree_with_libcsv(&dialect, input));
}
