// Swap letters until they spell the word.
//
// Try it:  NAME.rhai start, or on the board, play NAME.rhai

fn info() { #{ secret: true, length: 6, guesses: 8 } }

fn help() { "Swap two letters at a time, such as `a1 d1`, until they spell the secret. Green ones are right." }

// The state is whatever the game must remember.
fn setup(game) {
    let goal = plain_letters(game.secret);
    let row = shuffled(goal);
    if row == goal { row.push(row.shift()); }
    #{ goal: goal, row: row }
}

// Gives the next state. What it throws is the reason for refusing the move, which then costs nothing.
fn move(state, cells) {
    let places = cell_places(cells, state.row.len());
    let pair = places.map(|place| state.row[place]);
    if pair[0] == pair[1] { throw "Those two are the same letter."; }
    state.row[places[0]] = pair[1];
    state.row[places[1]] = pair[0];
    state
}

fn status(state) { if state.row == state.goal { "won" } else { "playing" } }

// One row of cells, of which a move picks two.
fn view(state) {
    let goal = state.goal;
    let colours = state.row.map(|letter, place| if letter == goal[place] { "green" } else { "" });
    cells([tiles(state.row, colours)], 2)
}

// `plugin check NAME.rhai` runs every function whose name begins with `test_`.
fn test_a_swap_can_win() {
    let state = #{ goal: ["o", "x"], row: ["x", "o"] };
    assert(status(move(state, "a1 b1")) == "won");
}
