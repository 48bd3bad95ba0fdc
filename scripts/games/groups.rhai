// Groups: sort sixteen words into four hidden groups of four.

import "groups-puzzles" as shipped;

// A puzzle's groups go from the plainest to the trickiest, and have these colours.
const COLOURS = ["yellow", "green", "blue", "purple"];
const MISTAKES = 4;

fn help() {
    "Pick four words that belong together: type them, or their cells. Three of one group is \"one away\", and the fourth mistake loses. "
    + "The built-in puzzles are model-written, and `--puzzle 7` takes one by its number. A loaded list makes puzzles of its own, "
    + "if its clues name the groups. `--puzzle \"Fish: carp pike sole cod; ...\"` sets four groups."
}

// The words of the loaded list, by their clues.
fn listed_groups() {
    let groups = #{};
    for entry in list_clues() { groups[entry.clue] = (groups[entry.clue] ?? []) + [entry.word]; }
    groups
}

// Four groups of the loaded list if it has clues, and otherwise the number of a built-in puzzle.
fn deal(game) {
    let groups = listed_groups();
    if groups.is_empty() && (language() ?? "en") == "en" { return `${random(shipped::puzzles().len()) + 1}`; }
    let names = shuffled(filter(groups.keys(), |name| groups[name].len() >= 4)).extract(0, 4);
    if names.len() < 4 {
        throw "This list does not have four clues with four words each. Load one that has, or `load english` for the built-in puzzles.";
    }
    names.map(|name| `${name.split(";").join(",")}: ${shuffled(groups[name]).extract(0, 4).join(", ")}`).join("; ")
}

fn trimmed(text) { text.trim(); text }

// "Fish: carp pike sole cod". Commas between the words let them have spaces.
fn group_of(text) {
    let parts = text.split_rev(":", 2);
    let words = if "," in parts[0] { parts[0].split(",") } else { parts[0].split() };
    if parts.len() != 2 || words.len() != 4 {
        throw `"${trimmed(text)}" is not a group. Give its name, a colon and four words: "Fish: carp pike sole cod".`;
    }
    #{ name: trimmed(parts[1]), words: words.map(|word| trimmed(word).lowercase()) }
}

fn setup(game) {
    let puzzles = shipped::puzzles();
    let number = puzzles.index_of(|puzzle, index| game.puzzle == `${index + 1}`) + 1;
    let texts = (if number > 0 { puzzles[number - 1] } else { game.puzzle }).split(";");
    if texts.len() != 4 { throw `A puzzle is a number from 1 to ${puzzles.len()}, or four groups with semicolons between them.`; }
    let groups = texts.map(|text| group_of(text));
    let words = groups.reduce(|words, group| words + group.words, []);
    for (word, place) in words {
        if words.index_of(word) != place { throw `${word.uppercase()} is in the puzzle twice. Give sixteen different words.`; }
    }
    #{ number: number, groups: groups, words: shuffled(words), found: [], wrong: [], verdict: "" }
}

fn group_with(state, word) { state.groups.index_of(|group| word in group.words) }

fn is_left(state, word) { group_with(state, word) !in state.found }

// The places of the words that pass the test.
fn places(words, test) { words.map(|word, place| if test.call(word) { place }).filter(|place| place != ()) }

// The shell has made sure that the move names four cells, none of which is in a group that has been found.
fn move(state, cells) {
    let picked = cell_places(cells, 4).map(|place| state.words[place]);
    picked.sort();
    if picked in state.wrong { throw "You have tried those four. Pick others."; }
    let shares = state.groups.map(|group| picked.filter(|word| word in group.words).len());
    if 4 in shares {
        state.found.push(shares.index_of(4));
        state.verdict = "right";
    } else {
        state.wrong.push(picked);
        state.verdict = if 3 in shares { "one away" } else { "wrong" };
    }
    state
}

fn feedback(state) { state.verdict }

fn status(state) { if state.found.len() == 4 { "won" } else if state.wrong.len() == global::MISTAKES { "lost" } else { "playing" } }

fn described(state, index) {
    let group = state.groups[index];
    [paint(` ${group.name} `, global::COLOURS[index]), " " + group.words.join(", ").uppercase()]
}

fn view(state) {
    let colour = |word| if is_left(state, word) { "" } else { global::COLOURS[group_with(state, word)] };
    let rows = map(state.words.chunks(4), |row| tiles(row, row.map(colour)));
    let shown = if status(state) == "lost" { [0, 1, 2, 3] } else { state.found };
    let view = [cells(rows, 4, places(state.words, |word| !is_left(state, word)))];
    view += shown.map(|index| described(state, index));
    view.push(meter("Mistakes", state.wrong.len(), global::MISTAKES));
    if state.number > 0 { view.push(paint(`Puzzle ${state.number}, model-written`, "faint")); }
    view
}

fn unfound(state) { filter(state.groups, |group, index| index !in state.found) }

fn completions(state) { filter(state.words, |word| is_left(state, word)) }

fn facts(state) { #{ words: state.words, left: completions(state), misses: state.wrong.len(), max_misses: global::MISTAKES } }

fn solution(state) { state.groups.map(|group| group.name) }

fn cells_of(state, group) { cell_names(places(state.words, |word| word in group.words), 4) }

fn hint(state) { cells_of(state, unfound(state)[0]) }

fn clue(state) {
    let group = unfound(state)[0];
    [
        `${group.words[0].uppercase()} and ${group.words[1].uppercase()} belong together.`,
        `The group of ${group.words[0].uppercase()} is: ${group.name}.`,
    ]
}

fn solve(state) {
    let moves = unfound(state).map(|group| cells_of(state, group));
    #{ groups: state.groups, moves: moves, view: [0, 1, 2, 3].map(|index| described(state, index)) }
}
