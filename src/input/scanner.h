/* Finds where fields end, 64 bytes at a time, for as long as the quoting is regular. */
#ifndef MLEVAL_INPUT_SCANNER_H
#define MLEVAL_INPUT_SCANNER_H

#include "input/dialect.h"

#include <stdint.h>

/* The least room that `ends` must have for the scanner to start. */
enum { SCANNER_SLACK = 128 };

struct boundaries {
    size_t count;    /* field ends written */
    size_t row_ends; /* how many of them end a row */
    size_t lines;    /* line ends passed, those inside quotes too */
    size_t reached;  /* short of `to` if room ran out or `irregular` is set */
    bool irregular;  /* text follows a closing quote at `reached`, which is for libcsv to judge */
};

/* The vector code that scans. All give the same results; tests choose one to show that. */
enum scanner { SCANNER_BASELINE, SCANNER_AVX2, SCANNER_AVX512 };

/* This processor can run it and those before it. */
enum scanner best_scanner(void);

/* Writes the offset of each separator and line end in data[from..to), which starts a row and has
 * PADDING after it. CRLF ends at its LF. */
struct boundaries scan_boundaries(enum scanner scanner, const struct dialect *dialect,
                                  const char *data, size_t from, size_t to, uint32_t *ends,
                                  size_t room);

/* Where a row probably starts in data[from..to), which may begin anywhere; `to` if nowhere. */
size_t guess_row_start(const struct dialect *dialect, const char *data, size_t from, size_t to);

#endif
