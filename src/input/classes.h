/* Which labels mean the same class, what the classes are called, and their order. */
#ifndef MLEVAL_INPUT_CLASSES_H
#define MLEVAL_INPUT_CLASSES_H

#include "base/dictionary.h"
#include "input/labels.h"
#include "input/spelling.h"

#define NO_CLASS UINT32_MAX

struct class_options {
    enum label_match match;
    const char *labels;   /* every class in order, comma-separated, or NULL */
    const char *positive; /* or NULL for the evident one */
    bool binary;          /* there must be two classes, one positive, though rows may lack one */
};

/* Where a label occurs in the rows that count. A label with neither bit has no class. */
enum { SEEN_ACTUAL = 1, SEEN_PREDICTED = 2 };

struct classes {
    size_t count;
    struct text *names;
    uint32_t *of_label;
    uint32_t positive; /* may be a class that no row has; NO_CLASS if there is none */
    bool listed;       /* by --labels, so that unseen classes count too */

    enum label_match match;
    struct dictionary keys;
    uint32_t *of_key;
    struct arena arena;
};

/* `seen` holds the bits of each label. Free the classes even after a failure. */
bool classes_settle(struct classes *classes, struct labels *labels, const uint8_t *seen,
                    const struct class_options *options, struct error *error);

/* The class that a user's spelling means, or NO_CLASS. */
uint32_t classes_find(const struct classes *classes, struct text spelling);

/* Gives a class another name, by which it is then found too. */
void classes_rename(struct classes *classes, uint32_t class, struct text name);

/* For a request that needs a positive class where there is none. */
bool fail_without_positive(const struct classes *classes, const char *need, struct error *error);

void error_append_classes(struct error *error, const struct classes *classes);
void classes_free(struct classes *classes);

/* Like text_next_item, for --labels, where double quotes keep a label with commas whole. */
bool next_listed_label(struct text *list, struct text *label);

#endif
