// Three set words that cover fifteen letters, then `entropy`.

const OPENERS = ["stare", "cloud", "pinky"];

fn guess(game) {
    if game.turn <= global::OPENERS.len() && game.candidates.len() > 2 {
        let opener = global::OPENERS[game.turn - 1];
        if opener in game.allowed { return opener; }
    }
    game.hint("entropy")
}
