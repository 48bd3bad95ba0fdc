// The most informative word, by the native ranking.

fn guess(game) {
    // Each entry has the word and its figures, so `hint` shows them as a table.
    game.candidates.rank(game.allowed, "entropy", 10)
}
