/* What a label's spelling says: which class it means, and how to show it. */
#ifndef MLEVAL_INPUT_SPELLING_H
#define MLEVAL_INPUT_SPELLING_H

#include "base/buffer.h"

enum label_match { MATCH_CAREFUL, MATCH_LOOSE, MATCH_EXACT };

/* Appends a key that is equal for labels of one class. */
void buffer_add_class_key(struct buffer *key, struct text label, enum label_match match);

/* Appends the label, or for a whole number with a fraction or exponent, its plain digits. */
void buffer_add_class_name(struct buffer *name, struct text label, enum label_match match);

/* "1" for true and "0" for false, in any case; otherwise the label. */
struct text truth_as_number(struct text label);

enum label_kind { A_WORD, A_WHOLE_NUMBER, A_FRACTION };

enum label_kind label_kind(struct text label);

/* Whether two spellings of one number could be different codes, as 7 and 007 or 1.1 and 1.10. */
bool look_like_codes(struct text a, struct text b);

/* Whether the label is 1, true, yes or the like (1), their opposite (0), or neither (-1). */
int evident_side(struct text label);

/* Whether two labels are such a pair, the negative one first. */
bool is_evident_pair(struct text negative, struct text positive);

/* How libraries name a column of one class's scores. */
#define CLASS_COLUMN_PATTERNS "p_*,prob_*,proba_*,probability_*,.pred_*"

/* The usual opposite of a label, or NULL if it has no evident side. */
const char *evident_opposite(struct text label);

#endif
