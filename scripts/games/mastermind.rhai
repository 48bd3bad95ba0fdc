// Mastermind, with the colours 1 to 6.

fn words(options) {
    codes("123456", options.length ?? 4)
}

// Black pegs are the tens and white pegs the ones: numbers tabulate faster than strings.
fn score(guess, secret) {
    9 * same_places(guess, secret) + common_letters(guess, secret)
}

fn label(score) {
    `${score / 10} black, ${score % 10} white`
}

fn symmetric() { true }

fn help() {
    "Break a code of four digits from 1 to 6, which may repeat. A guess gets a black peg for each digit "
    + "in the right place, and a white peg for each other digit that the code has. "
    + "When assisting, type the two counts: `1 2`."
}
