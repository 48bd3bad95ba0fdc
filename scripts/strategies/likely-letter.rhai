// For Hangman: the letter that is likeliest to be in the word.

// For when no listed word fits.
const BY_FREQUENCY = "etaoinsrhldcumfpgwybvkxjqz";

fn guess(game) {
    let chances = game.candidates.letter_chances();
    game.allowed.best_by(|letter| {
        let place = global::BY_FREQUENCY.index_of(letter);
        chances[letter] ?? if place < 0 { -1.0 } else { -place / 100.0 }
    }, 10)
}
