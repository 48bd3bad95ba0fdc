// Bulls and Cows, on the 5,040 codes of four different digits.

fn words(options) {
    codes("0123456789", options.length ?? 4).filter(|code| distinct_letters(code).len() == code.len())
}

// Bulls are the tens and cows the ones.
fn score(guess, secret) {
    9 * same_places(guess, secret) + common_letters(guess, secret)
}

fn label(score) {
    counted(score / 10, "bull") + ", " + counted(score % 10, "cow")
}

fn counted(number, noun) {
    if number == 1 { `1 ${noun}` } else { `${number} ${noun}s` }
}

fn symmetric() { true }

fn help() {
    "Break a code of four different digits. A bull is a digit in the right place, "
    + "and a cow is one that belongs elsewhere. When assisting, type the two counts: `1 2`."
}
