#!/usr/bin/env bats
# What every command does with its command line.

load helpers
load commands

@test "--help has the usage, every option and examples, within 80 columns" {
    for command in $(all_commands); do
        capture "$command" --help
        assert_success
        assert_output_has "Usage: $command " "Examples:" "Exit status:"
        for option in $(options_of "$command"); do
            assert_output_has " --$option"
        done
        awk 'length > 80 { print; exit 1 }' <<<"$output"
        [ "$("$command" -h)" = "$output" ]
    done
}

@test "no command has an option or a letter twice" {
    for command in $(all_commands); do
        options_of "$command" | sort | uniq -d | diff /dev/null -
        "$command" --list-options | cut -f 2 | grep -v -- - | sort | uniq -d | diff /dev/null -
    done
}

@test "--version names the command and the release" {
    release=$(sed -n 's/^AC_INIT(\[mleval\], \[\(.*\)\])/\1/p' "$ROOT/configure.ac")
    for command in $(all_commands); do
        capture "$command" --version
        assert_success
        assert_output "$command (mleval) $release"
    done
}

@test "--help and --version fail on a full disk and on a closed output" {
    for command in $(all_commands); do
        for ending in '--help >/dev/full' '--version >/dev/full' '--help >&-'; do
            capture sh -c "$command $ending"
            assert_error "$command: cannot write standard output: "
        done
    done
}

@test "an unknown option points to --help" {
    for command in $(all_commands); do
        capture "$command" --nonesuch=1
        assert_error "$command: unknown option --nonesuch" "Try '$command --help'."
        capture "$command" -Z
        assert_error "unknown option -Z"
    done
}

@test "an option that is misused is named, with what it takes" {
    while IFS='|' read -r options message; do
        # shellcheck disable=SC2086 # One word for each option.
        capture mleval-regress "$DATA/diabetes_predictions.csv" $options
        assert_error "$message"
    done <<'END'
--format|--format needs an argument: FORMAT
-f|--format needs an argument: FORMAT
--quiet=yes|--quiet takes no argument
--d 3|--d could mean
-f xml|"xml" is not one of text, tsv, json, prometheus
-j 0|--jobs: "0" is not a whole number of 1 or more
-j -1|--jobs: "-1" is not a whole number
-j 2x|--jobs: "2x" is not a whole number
-j 99999999999999999999|is too large
--digits 18|at most 17 digits
--quantile nan|"nan" is not a number
--delta 0|0 is not above 0
-d ab|is not one ASCII character, tab or space
-d "|a quote or a line end cannot separate fields
-o a -o b|--output is given twice
--tag model|"model" is not NAME=VALUE
--tag a=1 --tag a=2|"a" is given twice
END
}

@test "options may follow operands, and -- ends them" {
    printf 'actual,predicted\n1,2\n' | tee plain.csv >./-f
    POSIXLY_CORRECT=1 capture mleval-regress plain.csv --get mae
    assert_output 1
    capture mleval-regress --get mae -- -f
    assert_output 1
}

@test "control characters in a message are spelled out" {
    capture mleval-regress -f $'\e[2J\n'
    assert_error '"\x1b[2J\n"'
}
