// The candidate whose letters are commonest in their places.

fn guess(game) {
    let words = game.candidates;
    let counts = letters(words[0]).map(|letter, place| words.letter_counts(place));
    words.best_by(|word| {
        let total = 0;
        for (letter, place) in letters(word) {
            total += counts[place][letter];
        }
        // A repeated letter tells less.
        total * distinct_letters(word).len()
    }, 10)
}
