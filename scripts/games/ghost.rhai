// Ghost: two players add letters in turn, and neither wants to finish a word.
//
// The script has only the rules. The opponent, `hint` and `solve` come from the search for two players.

// A shorter word may be spelled on the way, and ends nothing.
const SHORTEST = 4;

fn info() { #{ players: 2, letters: true } }

fn help() {
    "Add a letter in turn. Whoever completes a word of four letters or more, or makes a beginning that no such word has, loses. "
    + "`--puzzle st` sets the letters so far."
}

fn setup(game) {
    let state = #{ words: game.words, text: "", length: 0 };
    for letter in plain_letters(game.puzzle ?? "") { state = move(state, letter); }
    if status(state) != "playing" { throw `${ending(state)} Give letters that can go on, or load another list.`; }
    state
}

fn turn(state) { state.length % 2 + 1 }

fn move(state, letter) {
    if !is_letter(letter) { throw `'${letter}' is not a letter. Type one letter.`; }
    state.text += letter;
    state.length += 1;
    state
}

// Whether a word that is long enough begins with the text, or is it.
fn begins_word(words, text, length) {
    if length >= global::SHORTEST { return words.has_prefix(text); }
    words.next_letters(text).some(|letter| begins_word(words, text + letter, length + 1))
}

fn is_word(state) { state.length >= global::SHORTEST && state.text in state.words }

// Whoever added the last letter has lost, so the winner is the one who would be next.
fn status(state) {
    if is_word(state) || !begins_word(state.words, state.text, state.length) { turn(state) } else { "playing" }
}

// Every other letter loses at once, so the search need not try it.
fn promising(state) { state.words.next_letters(state.text) }

fn ending(state) {
    if is_word(state) { `${state.text.uppercase()} is a word.` }
    else if state.text == "" { "No word of the list has four letters or more." }
    else { `No word of four letters or more begins with ${state.text.uppercase()}.${way_on(state)}` }
}

// The likeliest word that could still be made before the last letter.
fn way_on(state) {
    let before = plain_letters(state.text).extract(0, state.length - 1).join();
    let words = state.words.find(#{ pattern: before + "*", length: `${global::SHORTEST}-` });
    if before == "" || words.is_empty() { return ""; }
    let weights = words.weights();
    ` ${before.uppercase()} could have become ${words[weights.index_of(weights.reduce(|most, weight| max(most, weight), 0.0))].uppercase()}.`
}

fn view(state) {
    let row = plain_letters(state.text);
    if status(state) != "playing" { return [tiles(row, "red"), ending(state)]; }
    [tiles(row + ["_"], row.map(|letter, place| ["blue", "orange"][place % 2]) + [""])]
}

fn facts(state) { #{ letters: state.text } }
