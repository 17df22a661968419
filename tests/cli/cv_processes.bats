#!/usr/bin/env bats
# What the commands of mleval-cv can see, and that nothing of them is left.

# shellcheck disable=SC2016,SC2154 # The models' variables are for their own shells.
load helpers
load commands
load cv

# A child, an orphan that ignores SIGTERM, and one in a session of its own. All are noted in `pids`.
BROOD='sleep 300 & echo $! >>pids
    (trap "" TERM; sleep 300 & echo $! >>pids)
    setsid sleep 300 & echo $! >>pids'

any_survivor() {
    local pid
    while read -r pid; do
        [ ! -e "/proc/$pid" ] || return 0
    done <pids
    return 1
}

assert_all_gone() {
    [ -s pids ] || complain "nothing ran" || return
    ! any_survivor || complain "a process is left" || return
    assert_tidy
}

# eventually COMMAND...: waits until it succeeds.
eventually() {
    for _ in $(seq 600); do
        "$@" && return
        sleep 0.05
    done
    complain "never true: $*"
}

both_runs_started() {
    [ -e pids ] && [ "$(wc -l <pids)" -eq 6 ]
}

no_survivor() {
    ! any_survivor
}

# Starts a race that hangs, and sets $racer. Job control keeps SIGINT from being ignored.
start_hanging() {
    rm -f pids
    set -m
    # Whatever started the tests may have left signals ignored, as nohup does.
    env --default-signal mleval-cv -j 2 -M "m=$BROOD; wait" --predictions saved.csv line.csv 3>&- &
    racer=$!
    set +m
    eventually both_runs_started
}

@test "a failure is shown with its fold and its last words, and the others finish" {
    race -j 3 -M 'bad=[ $MLEVAL_FOLD -lt 3 ] || { seq 100 >&2; printf "no\033[1m licence" >&2; exit 3; }
        '"$EXACT" -M "good=echo chatter >&2; $EXACT" --predictions saved.csv line.csv
    assert_model_failed "fold 3: exited with status 3" "| 92" "licence"
    [[ $stderr != *"| 91"* && $stderr != *chatter* && $stderr != *$'\033'* ]]
    assert_cell good rmse rank 1
    [ "$(cut -d, -f1 saved.csv | uniq | xargs)" = "model good (baseline)" ]
    race -M 'bad=kill -KILL $$' line.csv
    assert_model_failed "killed by signal 9"
    race -M bad=./absent line.csv
    assert_model_failed "status 127" "not found"
}

@test "a model that has failed runs no more folds, and earlier predictions are kept" {
    echo old >saved.csv
    race -j 1 -M 'bad=echo >>runs; false' --predictions saved.csv line.csv
    [ "$(wc -l <runs)" -eq 1 ]
    [ "$(cat saved.csv)" = old ]
}

@test "a model that hangs is stopped with all its descendants" {
    race -j 1 --timeout 1 -M "bad=$BROOD; wait" line.csv
    assert_model_failed "timed out after 1 s"
    assert_all_gone
    race -j 1 --timeout 0.2 -M 'bad=exec >&- 2>&-; sleep 300' line.csv
    assert_model_failed "timed out"
}

@test "a stopped model gets the chance to tidy up" {
    race -j 1 --timeout 1 -M 'bad=trap "touch tidied; exit" TERM; sleep 300 & wait' line.csv
    [ -e tidied ]
}

@test "grandchildren that hold the output neither delay a run nor outlive it" {
    race -k 2 -M "m=$BROOD; $EXACT" line.csv
    assert_success
    assert_cell m rmse mean 0
    assert_all_gone
}

@test "floods of output are cut short" {
    race -M bad=yes line.csv
    assert_model_failed "far more lines"
    race -M 'bad=cat /dev/zero' line.csv
    assert_model_failed "far too long"
    race -M "m=head -c 20000000 /dev/zero >&2; $EXACT" -k 2 line.csv
    assert_success
    race --timeout 0.3 -M 'bad=yes >&2' line.csv
    assert_model_failed "timed out"
    [ "${#stderr}" -lt 1000 ]
}

@test "a signal leaves no process and no file" {
    for signal in INT TERM HUP; do
        start_hanging
        kill -s $signal "$racer"
        status=0
        wait "$racer" || status=$?
        assert_status $((128 + $(kill -l $signal)))
        assert_all_gone
        [ ! -e saved.csv ]
    done
}

@test "even SIGKILL leaves no process" {
    start_hanging
    kill -s KILL "$racer"
    eventually no_survivor
    chmod -R u+rwx scratch
}

@test "a model sees its fold, an empty input and an empty folder, and no answers" {
    cat >look.sh <<'END'
set -e
[ "$(head -1 "$MLEVAL_TRAIN")" = id,pet,hint ]
[ "$(head -1 "$MLEVAL_TEST")" = id,hint ]
[ -z "$(awk -F, 'NF != 2' "$MLEVAL_TEST")" ]
[ "$MLEVAL_TARGET $MLEVAL_SEED $MLEVAL_PREDICT $MLEVAL_DELIMITER" = "pet 9 classes ," ]
[ "$(readlink /proc/self/fd/0)" = /dev/null ]
[ -z "$(ls -A "$TMPDIR")" ]
[ "$(ls -A "$(dirname "$MLEVAL_TEST")" | xargs)" = "test.csv tmp train.csv" ]
[ "$(stat -c %a "$(dirname "$MLEVAL_TEST")/..")" = 300 ]
[ -z "$(ls -l /proc/self/fd | grep -e pets.csv -e /scratch/)" ]
mkdir -p "$TMPDIR/deep/er" && chmod 0 "$TMPDIR/deep"
echo "$MLEVAL_FOLD" >>folds
END
    export MLEVAL_TARGET=stale
    race -a PET --seed 9 -M "m=sh -x look.sh && $HINT" pets.csv
    assert_success
    race -a 2 --seed 9 -M "m=sh -x look.sh && $HINT" < <(cat pets.csv)
    assert_success
    [ "$(sort folds | xargs)" = "1 1 2 2 3 3 4 4 5 5" ]
    assert_tidy
}

@test "the order of a sorted file does not give its classes away" {
    by_place='m=awk "NR > 1 { print NR <= 7 ? \"cat\" : NR <= 11 ? \"dog\" : \"eel\" }" "$MLEVAL_TEST"'
    race -a pet -M "$by_place" --keep-order pets.csv
    assert_cell m accuracy mean 1
    race -a pet -M "$by_place" pets.csv
    assert_cell m accuracy mean 0.39 0.4
}

@test "one model cannot spoil another's files" {
    race -j 1 -M "rude=$EXACT"'; sed -i d "$MLEVAL_TEST"; rm -f "$MLEVAL_TRAIN"' \
        -M 'next=test -s "$MLEVAL_TRAIN" && '"$EXACT" line.csv
    assert_success
    race -M 'm=chmod u+w "$MLEVAL_TRAIN"; echo 1,1 >>"$MLEVAL_TRAIN"; '"$EXACT" line.csv
    assert_error "wrote to MLEVAL_TRAIN"
    assert_tidy
}

@test "a fold's files are written once, and jobs bound the runs and the disk in use" {
    cat >note.sh <<'END'
stat -c "$MLEVAL_FOLD %i" "$MLEVAL_TRAIN" >>inodes
chmod u+r scratch/*
find scratch -maxdepth 2 -name 'fold-*' 2>/dev/null | wc -l >>folds
find scratch -maxdepth 2 -name 'run-*' 2>/dev/null | wc -l >>runs
END
    race -j 2 -k 10 -M "a=sh note.sh; $EXACT" -M "b=sh note.sh; $EXACT" line.csv
    assert_success
    [ "$(sort -u inodes | wc -l)" -eq 10 ]
    [ "$(sort -n folds runs | tail -1)" -le 2 ]
    [ "$(sort -n folds runs | head -1)" -ge 1 ]
}

@test "runs overlap" {
    mkfifo meeting
    race -j 2 -k 2 --timeout 60 line.csv \
        -M 'm=if [ $MLEVAL_FOLD = 1 ]; then cat meeting; else : >meeting; fi; '"$EXACT"
    assert_success
}

@test "names with spaces, quotes and substitutions stay text" {
    odd=$'it\'s "$(touch ran)" `touch ran`;'
    mkdir "$odd"
    { echo "x,\"${odd//\"/\"\"}\"" && sed 1d line.csv; } >"$odd.csv"
    ODD=$odd TMPDIR=$odd race -a "$odd" --predictions "$odd.out" "$odd.csv" \
        -M "$odd"'=[ "$MLEVAL_TARGET" = "$ODD" ] && cd / && '"$EXACT"
    assert_success
    assert_cell "$odd" rmse mean 0
    capture mleval-regress --by model -f tsv "$odd.out"
    assert_value "$odd/rmse" 0
    [ ! -e ran ]
    rmdir "$odd"
}

@test "a full disk is an error, and leaves nothing" {
    seq 20000 | awk 'BEGIN { print "x,y" } { print $1 "," $1 + 0.5 }' >long.csv
    capture bash -c 'ulimit -f 50; exec mleval-cv -M m=true long.csv'
    assert_error "File too large"
    assert_tidy
}

@test "a terminal is shown each failure at once, and how many runs are done" {
    capture on_terminal 80 "mleval-cv -j 1 -k 2 -M bad=false -M 'm=sleep 1; sed 1d \$MLEVAL_TEST' line.csv"
    [[ $output == *"exited with status 1"*"3 of 4 runs"* ]]
    [ "$(grep -c exited <<<"$output")" -eq 1 ]
}
