#!/usr/bin/env bats
# The manual is complete, and its examples work.

load helpers
load commands

# Where an example shows output, that is what it prints, up to a line of three dots.
check_example() {
    local wanted=${1%.sh}.wanted lines
    bash -e -o pipefail "$1" >got </dev/null || return
    [ -e "$wanted" ] || return 0
    lines=$(awk '$0 == "..." { print NR - 1; exit }' "$wanted")
    diff <(sed -n "1,${lines:-\$}p" "$wanted") <(sed -n "1,${lines:-\$}p" got)
}

# Each page gets a fresh copy of the samples, which are also there as data/ and examples/.
check_page() (
    mkdir "$(basename "$1").folder" && cd "$(basename "$1").folder" || exit
    cp -R "$DATA" "$DATA"/* .
    [ ! -d "$ROOT/examples" ] || cp -R "$ROOT/examples" "$ROOT/examples"/* .
    chmod -R u+w .
    awk -f "$ROOT/tests/cli/examples.awk" "$1"
    for example in example-*.sh; do
        [ ! -e "$example" ] || check_example "$example" || complain "in $1:" "$(cat "$example")" || exit
    done
)

plain_page() {
    sed 's/\\-/-/g; s/Fl -/--/g' "$@"
}

@test "every command has a page with examples" {
    for command in $(all_commands); do
        rm -f example-*
        awk -f "$ROOT/tests/cli/examples.awk" "$ROOT/man/$command.1"
        grep -q "$command" example-*.sh
    done
}

@test "the examples in the manual pages run" {
    for page in "$ROOT"/man/*.[1-9]; do
        check_page "$page"
    done
}

@test "the examples in the docs run" {
    for page in "$ROOT"/docs/*.md; do
        check_page "$page"
    done
}

@test "every option is in its command's page or a shared one" {
    for command in $(all_commands); do
        plain_page "$ROOT/man/$command.1" "$ROOT"/man/*.7 >pages
        for option in $(options_of "$command"); do
            grep -qE -- "--$option([^a-z-]|$)" pages || echo "$command --$option"
        done
    done | diff /dev/null -
}

@test "every metric has its formula in mleval(7)" {
    sed -n '/^\.Sh METRICS/,/^\.Sh ENVIRONMENT/s/^\.It Cm //p' "$ROOT/man/mleval.7" |
        tr -s ' ,' '\n' | sort -u >defined
    for command in confusion regress score; do
        "mleval-$command" --list-metrics -f tsv | sed 1d | cut -f 1
    done | sed -E 's/_(macro|micro|weighted)$//' | sort -u >listed
    grep -qx roc_auc listed
    comm -23 listed defined | diff /dev/null -
}

@test "the pages are clean under mandoc" {
    command -v mandoc >/dev/null || skip "mandoc is not installed"
    mandoc -T lint -W warning "$ROOT"/man/*.[1-9]
}
