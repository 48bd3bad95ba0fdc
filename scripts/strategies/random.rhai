// Any candidate, or in Hangman any letter: a baseline to beat.

fn guess(game) {
    let could_win = game.allowed.among(game.candidates);
    choose(if could_win.is_empty() { game.allowed } else { could_win })
}
