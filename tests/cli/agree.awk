# Usage: awk -f agree.awk WANTED GOT
#
# Holds one TSV report to another: numbers to 1e-12 relative, and all else exactly. Rows of
# metrics are matched by name, and GOT may have more of them; other rows are matched by position.

function magnitude(x) {
    return x < 0 ? -x : x
}

function is_number(text) {
    return text ~ /^-?[0-9.]+(e[-+]?[0-9]+)?$/
}

# The 1e-14 is for values near 0 that are a difference of two near 1, such as kappa.
function same_cell(a, b) {
    if (is_number(a) && is_number(b))
        return magnitude(a - b) <= 1e-12 * magnitude(a) + 1e-14
    return a "" == b ""
}

function same_row(a, b,    a_cells, b_cells, i) {
    i = split(a, a_cells)
    if (i != split(b, b_cells))
        return 0
    while (i > 0 && same_cell(a_cells[i], b_cells[i]))
        i--
    return i == 0
}

BEGIN { FS = "\t" }

NR == 1 { by_name = $NF == "value" }

{
    key = by_name ? substr($0, 1, length($0) - length($NF)) : FNR
    if (NR == FNR)
        wanted[keys[++wanted_rows] = key] = $0
    else
        got[key] = $0
}

END {
    if (wanted_rows < 2 || (!by_name && NR != 2 * wanted_rows)) {
        print "wanted " wanted_rows " rows, got " NR - wanted_rows
        exit 1
    }
    for (row = 1; row <= wanted_rows; row++) {
        key = keys[row]
        if (!same_row(wanted[key], got[key])) {
            print "wanted " wanted[key] "\n   got " got[key]
            wrong = 1
        }
    }
    exit wrong
}
