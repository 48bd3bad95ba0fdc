// Find the word from how many of its letters are in the right place.
//
// Try it:  NAME.rhai start

fn info() { #{ counts: ["hit"], length: 4, guesses: 15, common: true } }

fn help() { "Each guess is told how many of its letters are in the right place." }

// What a guess is told, from how many of Wordle's tiles would have each colour. Hints, `assist`, `bench` and `solve`
// all follow from this. For a rule that needs the two words, write `fn score(guess, secret)` in its place.
fn tally(green, yellow, grey) { [green] }

// `plugin check NAME.rhai` runs every function whose name begins with `test_`.
fn test_only_the_right_place_counts() {
    assert(tally(2, 1, 1) == [2]);
}
