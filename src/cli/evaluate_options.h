/* The options of the commands that print metrics. */
#ifndef MLEVAL_CLI_EVALUATE_OPTIONS_H
#define MLEVAL_CLI_EVALUATE_OPTIONS_H

#include "cli/present.h"
#include "eval/views.h"

struct evaluate_settings {
    struct request request;
    struct presentation presentation;
    const struct view *view; /* printed in place of the report, or NULL */
    uint64_t min_rows;
    bool list_metrics;
};

struct evaluate_settings usual_evaluate_settings(void);
void evaluate_settings_free(struct evaluate_settings *settings);

/* Exits if the options contradict one another, and works out what follows from them. */
void finish_evaluate_settings(struct evaluate_settings *settings);

option_setter set_list; /* struct buffer, comma-separated */
option_setter set_gate; /* struct gates */

/* Exits as for bad usage. */
void refuse_if(bool condition, const char *message);

/* Exits unless --resamples, which may be 0, can tell a chance as small as `rarest`. */
void check_resamples(size_t resamples, double rarest);

/* Each of these has a `struct request` for its settings. */
extern const struct option_spec actual_options[];    /* --actual */
extern const struct option_spec predicted_options[]; /* --predicted */
extern const struct option_spec score_options[];     /* --score */
extern const struct option_spec weight_options[];    /* --weight */
extern const struct option_spec grouping_options[];  /* --by, --fold */
extern const struct option_spec truth_options[];     /* --truth, --id */
extern const struct option_spec threshold_options[]; /* --threshold */
extern const struct option_spec confusion_parameter_options[];
extern const struct option_spec regress_parameter_options[];
extern const struct option_spec calibration_options[]; /* --bins */
extern const struct option_spec max_fpr_options[];
extern const struct option_spec top_options[];
extern const struct option_spec resample_options[]; /* --resamples */
extern const struct option_spec best_options[];     /* --best, --subject-to and the costs */

/* These have a `struct evaluate_settings`. */
extern const struct option_spec metric_options[]; /* --metrics, --get, --require and the like */
extern const struct option_spec matrix_options[];
extern const struct option_spec curve_options[];

#endif
