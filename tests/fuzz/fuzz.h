/* What each libFuzzer harness defines, and how it reports a finding. */
#ifndef MLEVAL_TESTS_FUZZ_H
#define MLEVAL_TESTS_FUZZ_H

#include "base/text.h"

#include <stdint.h>

#undef NDEBUG
#include <assert.h>

static void fuzz(struct text input);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz((struct text){(const char *)data, size});
    return 0;
}

/* Takes a byte off the input, to choose a setting with. */
static inline unsigned take_choice(struct text *input)
{
    if (!input->length)
        return 0;
    return (unsigned char)input->data[--input->length];
}

#endif
