// Bulls and Cows, on the 5,040 codes of four different digits.

fn info() { #{ counts: ["bull", "cow"] } }

fn words(options) {
    codes("0123456789", options.length ?? 4).filter(|code| distinct_letters(code).len() == code.len())
}

fn mark(tiles) { [count(tiles, "g"), count(tiles, "y")] }

fn help() {
    "Break a code of four different digits. A bull is a digit in the right place, "
    + "and a cow is one that belongs elsewhere. When assisting, type the two counts: `1 2`."
}
