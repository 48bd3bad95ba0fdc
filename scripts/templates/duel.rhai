// Two players take words in turn, each beginning with the last letter of the one before.
//
// Try it:  NAME.rhai start --opponent hard, then `hint` and `solve`

fn info() { #{ players: 2, length: 4 } }

fn help() {
    "Take one of the words. It must begin with the last letter of the word before, and whoever cannot move loses. "
    + "If all are taken, it is a draw."
}

// Sixteen words that begin and end with a few common letters, so that many of them link.
fn setup(game) {
    let linking = game.secrets.find(#{ regex: "^[delrst].*[delrst]$" });
    #{ left: shuffled(if linking.is_empty() { game.secrets } else { linking }).extract(0, 16), taken: [] }
}

// Whose turn it is: 1 or 2.
fn turn(state) { state.taken.len() % 2 + 1 }

// The opponent, `hint` and `solve` search through these.
fn moves(state) {
    let first = if state.taken.is_empty() { "" } else { letters(state.taken[-1])[-1] };
    state.left.filter(|word| word.starts_with(first))
}

fn move(state, word) {
    state.left.retain(|other| other != word);
    state.taken.push(word);
    state
}

// "playing", "draw", or the number of the winner.
fn status(state) {
    if state.left.is_empty() { "draw" } else if moves(state).is_empty() { 3 - turn(state) } else { "playing" }
}

fn view(state) {
    [columns(state.left.map(|word| word.uppercase())), paint(state.taken.join(" > ").uppercase(), "faint")]
}

// `plugin check NAME.rhai` runs every function whose name begins with `test_`.
fn test_who_cannot_move_loses() {
    assert(status(move(#{ left: ["tide", "road"], taken: [] }, "tide")) == 1);
}
