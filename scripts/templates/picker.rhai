// Picks secrets in which a letter comes twice.
//
// Try it:  wordle start --picker NAME.rhai

fn has_double(word) { distinct_letters(word).len() < letters(word).len() }

fn pick(words, game) { words.filter(|word| has_double(word)) }

// `plugin check NAME.rhai` runs every function whose name begins with `test_`.
fn test_doubles() {
    assert(has_double("otter"));
    assert(!has_double("crane"));
}
