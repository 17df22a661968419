#!/usr/bin/env bats
# Every metric against stored answers from scikit-learn and SciPy, and invariants over the tables.

load helpers
load oracle

@test "confusion metrics agree with scikit-learn" {
    assert_answers confusion
}

@test "confusion metrics by group and by fold" {
    assert_answers confusion_groups
}

@test "confusion metrics at a threshold" {
    assert_answers confusion_threshold
}

@test "confusion metrics that are undefined" {
    assert_answers confusion_undefined
}

@test "regression metrics agree with scikit-learn and SciPy" {
    assert_answers regress
}

@test "regression metrics by group and by fold" {
    assert_answers regress_groups
}

@test "regression metrics that are undefined" {
    assert_answers regress_undefined
}

@test "two-class score metrics agree with scikit-learn" {
    assert_answers score
}

@test "many-class score metrics agree with scikit-learn" {
    assert_answers score_classes
}

@test "score metrics by group and by fold" {
    assert_answers score_groups
}

@test "score metrics on margins, huge scores and one class" {
    assert_answers score_undefined
}

@test "curves agree with scikit-learn" {
    assert_answers score_curves
}

@test "the best threshold agrees with brute force" {
    assert_answers score_best
}

@test "every listed metric has a stored answer" {
    assert_every_metric_has_answers mleval-confusion
    assert_every_metric_has_answers mleval-regress
    assert_every_metric_has_answers mleval-score
}

@test "no metric depends on the order of the rows" {
    assert_row_order_is_ignored animals mleval-confusion
    assert_row_order_is_ignored binary mleval-confusion
    assert_row_order_is_ignored amounts mleval-regress
    assert_row_order_is_ignored tied_scores mleval-score
    assert_row_order_is_ignored tied_probabilities mleval-score -s 'p_*'
}

@test "no metric depends on what the classes are called" {
    assert_class_names_are_ignored animals mleval-confusion
    assert_class_names_are_ignored probabilities mleval-score -s 'p_*'
}

@test "for every metric, a weight is as good as repeating the row" {
    assert_weight_equals_repetition animals mleval-confusion
    assert_weight_equals_repetition binary mleval-confusion
    assert_weight_equals_repetition amounts mleval-regress
    assert_weight_equals_repetition tied_scores mleval-score
    assert_weight_equals_repetition tied_probabilities mleval-score -s 'p_*'
}

@test "every metric stays in its range" {
    assert_values_are_in_range animals mleval-confusion
    assert_values_are_in_range amounts mleval-regress
    assert_values_are_in_range backward_scores mleval-score
    assert_values_are_in_range probabilities mleval-score -s 'p_*'
}

# shellcheck disable=SC2016 # The dollars are awk's.
@test "every metric prefers a perfect model, in its own direction" {
    assert_perfect_is_best '$5 = $4' animals mleval-confusion
    assert_perfect_is_best '$5 = $4' amounts mleval-regress
    assert_perfect_is_best '$5 = $4' scores mleval-score
    assert_perfect_is_best 'for (i = 5; i <= NF; i++) $i = header[i] == "p_" $4' probabilities \
        mleval-score -s 'p_*'
}
