// Opens with k words that cover the commonest new letters, then plays candidates.

fn info() {
    #{ options: #{ k: #{ help: "How many words to open with", min: 0, max: 5, value: 2 } } }
}

fn guess(game) {
    let words = game.candidates;
    if game.turn > option("k") || words.len() <= 2 {
        return #{ guess: words.best_by(|word| words.entropy(word)), plan: "win" };
    }
    let counts = words.letter_counts();
    for turn in game.history {
        for letter in letters(turn.guess) { counts[letter] = 0; }
    }
    let best = game.allowed.common().best_by(|word| {
        distinct_letters(word).reduce(|sum, letter| sum + (counts[letter] ?? 0), 0)
    });
    #{ guess: best, plan: "cover" }
}
