// Find the word from how many of its letters are in the right place.
//
// Try it:  NAME.rhai start

fn info() { #{ counts: ["hit"], length: 4, guesses: 15, common: true } }

fn help() { "Each guess is told how many of its letters are in the right place." }

// What a guess is told. Hints, `assist`, `bench` and `solve` all follow from this.
fn score(guess, secret) { same_places(guess, secret) }

// `plugin check NAME.rhai` runs every function whose name begins with `test_`.
fn test_score() {
    assert(score("cold", "word") == 2);
}
