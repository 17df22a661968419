/* The order in which labels are shown: numbers by value, and then other texts by their bytes. */
#ifndef MLEVAL_INPUT_ORDER_H
#define MLEVAL_INPUT_ORDER_H

#include "base/text.h"

#include <stdint.h>

/* The texts' indices, in that order. The caller frees them. */
uint32_t *order_of_texts(const struct text *texts, size_t count, unsigned jobs);

#endif
