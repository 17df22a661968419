#!/usr/bin/env bats
# The shape of the source tree.

load helpers

LAYERS='base input summary metrics stats partition report eval partial compare cv cli tools'

@test "every folder of src is a known layer" {
    for folder in "$ROOT"/src/*/; do
        contains "the list of layers" " $LAYERS " " $(basename "$folder") "
    done
}

@test "includes point one way" {
    cd "$ROOT/src"
    awk -v layers="$LAYERS" '
        BEGIN { for (i = split(layers, names); i > 0; i--) level[names[i]] = i }
        /^# *include "[^"]*\// {
            split($0, included, "[\"/]")
            split(substr(FILENAME, 3), including, "/")
            seen++
            if (!(included[2] in level) || level[included[2]] > level[including[1]]) {
                print FILENAME ":" FNR ": " $0
                wrong++
            }
        }
        END { exit wrong || !seen }' ./*/*.[ch]
}

@test "make check runs every bats file" {
    cd "$ROOT"
    for file in tests/cli/*.bats; do
        grep -qF "$file" tests/local.mk || complain "add $file to tests/local.mk"
    done
}
