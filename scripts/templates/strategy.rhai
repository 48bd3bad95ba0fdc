// Plays the candidate whose feedback tells the most.
//
// Try it:  bench wordle --games 100 --strategy NAME.rhai --strategy entropy

fn guess(game) {
    let words = game.candidates;
    if words.len() <= 2 { return words[0]; }
    words.best_by(|word| words.entropy(word))
}
