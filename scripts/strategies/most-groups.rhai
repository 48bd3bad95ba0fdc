// The word that splits the candidates into the most groups.

fn guess(game) {
    let words = game.candidates;
    if words.len() <= 2 {
        return words.best_by(|word| words.weight(word));
    }
    // Every legal word is rated here, in Rhai. One that could win gets a little extra.
    game.allowed.best_by(|word| words.groups(word) + words.weight(word), 10)
}
