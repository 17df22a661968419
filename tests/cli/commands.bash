# For checks that run over every command.

# shellcheck disable=SC2154 # helpers.bash sets ROOT.
all_commands() {
    local source
    for source in "$ROOT"/src/tools/*.c; do
        echo "mleval-$(basename "$source" .c)"
    done
}

# options_of COMMAND: its long options, without their dashes.
options_of() {
    "$1" --list-options | cut -f 1
}

# on_terminal COLUMNS COMMAND: runs a shell command with both its outputs on a terminal.
on_terminal() {
    TERM=${TERMINAL:-xterm-256color} SHELL=$BASH \
        script --quiet --return --command "stty cols $1 -onlcr; $2" /dev/null </dev/null
}
