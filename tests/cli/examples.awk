# Usage: awk -f examples.awk PAGE
#
# Writes each example of a manual page or a Markdown file to example-N.sh in the current folder.
# In a block with `$ ` prompts the other lines are output, and go to example-N.wanted; a block
# without prompts is one script.

function start_example() {
    close(name ".sh")
    close(name ".wanted")
    name = sprintf("example-%03d", ++count)
}

function unescaped(line) {
    gsub(/\\&/, "", line)
    gsub(/\\-/, "-", line)
    gsub(/\\\(aq/, "'", line)
    gsub(/\\\(dq/, "\"", line)
    gsub(/\\e/, "\\", line)
    return line
}

function take(line) {
    if (first) {
        prompted = line ~ /^\$ /
        if (!prompted)
            start_example()
        first = 0
    }
    if (!prompted || continued) {
        print line >(name ".sh")
    } else if (sub(/^\$ /, "", line)) {
        start_example()
        print line >(name ".sh")
    } else {
        print line >(name ".wanted")
        return
    }
    continued = line ~ /[\\|]$/
}

/^\.Sh / { in_examples = $2 == "EXAMPLES" }
/^\.Ed/ || /^```$/ { in_block = 0 }
in_block { take(in_examples ? unescaped($0) : $0) }
in_examples && /^\.Dl / { first = 1; take(unescaped(substr($0, 5))) }
in_examples && /^\.Bd -literal/ || /^```console$/ { in_block = first = 1 }
