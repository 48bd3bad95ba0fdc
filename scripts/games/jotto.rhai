// Jotto. `score` is the whole game; the other two hooks are optional.

fn score(guess, secret) {
    common_letters(guess, secret)
}

// Swapping the guess and the secret changes nothing, so half the table need not be asked for.
fn symmetric() { true }

fn help() {
    "Find the secret word. Each guess is told how many of its letters the secret has, in any place. "
    + "An anagram of the secret scores full marks too, so when assisting, type `won` for a win."
}
