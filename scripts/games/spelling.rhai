// A spelling test: one try at the word that the clue describes.
//
// `test: true` has the shell show the clue, and in a quiz refuse all help and keep the marks for the end.

fn info() {
    #{
        secret: true,
        test: true,
        paper: "Write each word on its line.",
        options: #{ also: #{ help: "Other right answers, with slashes between them" } },
    }
}

fn help() {
    "Type the word. You have one try. Accents count, and capitals do not. "
    + "`quiz spelling` is a test of a whole list."
}

// Keyboards differ in their apostrophes, and a second space is no slip.
fn tidy(text) {
    text.replace("’", "'");
    text.replace("‘", "'");
    text.lowercase().split().join(" ")
}

fn setup(game) {
    let others = (option("also") ?? game.secret).split("/");
    #{ right: ([game.secret] + others).map(|answer| tidy(answer)), typed: () }
}

fn move(state, typed) {
    if !letters(typed).some(|letter| is_letter(letter)) && tidy(typed) !in state.right { throw "Type a word."; }
    state.typed = tidy(typed);
    state
}

fn status(state) {
    if state.typed == () { "playing" } else if state.typed in state.right { "won" } else { "lost" }
}

fn view(state) { if state.typed == () { [] } else { paint(state.typed.uppercase(), "strong") } }

fn completions(state) { [] }

fn hint(state) { state.right[0] }

fn test_accents_count_and_spaces_do_not() {
    let state = #{ right: ["café au lait"], typed: () };
    assert(status(move(state, " café  au lait")) == "won");
    assert(status(move(state, "cafe au lait")) == "lost");
}
