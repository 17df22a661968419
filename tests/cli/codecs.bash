# gzip and zstd may each be left out of a build.

skip_unless_read() {
    if "$1" </dev/null | mleval-regress 2>&1 | grep -q "this build cannot read"; then
        skip "built without $1"
    fi
}
