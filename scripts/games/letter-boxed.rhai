// Letter Boxed: a chain of words that uses all twelve letters around a square.

// The most solutions that `solve` lists for programs, and shows of each kind to people.
const LISTED = 100000;
const SHOWN = 40;

fn info() { #{} }

fn help() {
    "Use all twelve letters in as few words as you can. A word has three letters or more, never takes two running "
    + "from one side, and begins with the last letter of the word before. "
    + "`--puzzle \"rme wcl kgt ipa\"` sets the four sides."
}

// Two common words that link and have twelve letters between them.
fn deal(game) {
    let words = game.secrets.find(#{ length: "5-" });
    for first in shuffled(words).extract(0, 300) {
        if distinct_letters(first).len() !in 7..=9 || arrange(first) == () { continue; }
        for second in shuffled(words.find(#{ pattern: letters(first)[-1] + "*" })) {
            if distinct_letters(first + second).len() != 12 || distinct_letters(second).len() > 9 { continue; }
            let puzzle = arrange(first + " " + second);
            if puzzle != () { return puzzle; }
        }
    }
    throw "No two words of this list make a puzzle. Load a longer one.";
}

// One try at putting the letters of `text` on four sides, so that no two running share one.
fn arrange(text) {
    let sides = ["", "", "", ""];
    for letter in shuffled(distinct_letters(text)) {
        let fits = |side| letters(side).len() < 3
            && letters(side + letter).all(|other| (letter + other) !in text && (other + letter) !in text);
        let open = [];
        for (side, place) in sides { if fits.call(side) { open.push(place); } }
        if open.is_empty() { return; }
        let place = choose(open);
        sides[place] += letter;
    }
    `${sides[0]} ${sides[1]} ${sides[2]} ${sides[3]}`
}

fn malformed(fault) { throw `${fault} Give four sides of three letters: --puzzle "rme wcl kgt ipa"`; }

// The twelve letters, side after side.
fn letters_of(puzzle) {
    for mark in [",", "/", "-"] { puzzle.replace(mark, " "); }
    let sides = puzzle.to_lower().split();
    let all = sides.reduce(|all, side| all + letters(side), []);
    for (letter, place) in all {
        if !is_letter(letter) { malformed(`'${letter}' is not a letter.`); }
        if all.index_of(letter) != place { malformed(`${letter.to_upper()} is there twice.`); }
    }
    for side in sides {
        if sides.len() > 1 && letters(side).len() != 3 {
            malformed(`The side ${side.to_upper()} does not have three letters.`);
        }
    }
    if all.len() != 12 { malformed(`The puzzle has ${all.len()} letters.`); }
    all
}

fn setup(game) {
    let box = letters_of(game.puzzle);
    let places = box.map(|letter, place| place);
    let links = box.map(|letter, from| places.filter(|to| to / 3 != from / 3));
    let words = game.words.find(#{ only: box, length: "3-" }).walks(box, links);
    if words.is_empty() { throw "No word of the list fits these sides. Check them, or load a longer list."; }
    #{ box: box, words: words, chain: [] }
}

fn last_letter(state) { if state.chain.is_empty() { "" } else { letters(state.chain[-1])[-1] } }

fn candidates(state) { state.words.find(#{ pattern: last_letter(state) + "*" }) }

fn move(state, word) {
    if word !in candidates(state) { throw `${word.to_upper()} ${objection(state, word)}.`; }
    state.chain.push(word);
    state
}

fn objection(state, word) {
    let spelled = letters(word);
    if spelled.len() < 3 { return "is too short: a word needs three letters"; }
    for (letter, place) in spelled {
        if letter !in state.box { return `has ${letter.to_upper()}, which is not on the square`; }
        if place > 0 && state.box.index_of(letter) / 3 == state.box.index_of(spelled[place - 1]) / 3 {
            return `takes ${spelled[place - 1].to_upper()} and then ${letter.to_upper()} from the same side`;
        }
    }
    if word.starts_with(last_letter(state)) { "is not in the word list" }
    else { `must begin with ${last_letter(state).to_upper()}, the last letter of ${state.chain[-1].to_upper()}` }
}

fn unused(state) {
    let played = state.words.among(state.chain);
    state.box.filter(|letter| played.containing(letter).is_empty())
}

fn status(state) { if unused(state).is_empty() { "won" } else { "playing" } }

fn written(chain) { chain.reduce(|text, word| `${text} ${word.to_upper()}`, "").sub_string(1) }

fn view(state) {
    let left = unused(state);
    let last = last_letter(state);
    let colour = |letter| if letter == " " { "" } else if letter == last { "yellow" }
        else if letter in left { "grey" } else { "green" };
    let box = state.box;
    let rows = [box.extract(0, 3)];
    for row in 0..3 { rows.push([box[9 + row], " ", " ", " ", box[3 + row]]); }
    rows.push(box.extract(6, 3));
    let parts = [];
    for row in rows { parts.push(tiles(row, row.map(colour))); }
    parts + [meter("Letters", 12 - left.len(), 12), columns(state.chain.map(|word| word.to_upper()))]
}

fn facts(state) {
    let text = state.box.reduce(|text, letter, place| text + (if place % 3 == 0 { " " } else { "" }) + letter, "");
    #{ puzzle: text.sub_string(1), unused: unused(state) }
}

// Some of the shortest ways to finish: by any words, and by everyday ones.
fn finishes(state, most) {
    let shortest = state.words.chains(state.box, state.chain, most);
    if shortest.is_empty() {
        let remedy = if state.chain.is_empty() { "Check the puzzle, or load a longer list" } else { "Try `undo`" };
        throw `No chain of listed words uses all the letters. ${remedy}.`;
    }
    #{ shortest: shortest, everyday: state.words.everyday().chains(state.box, state.chain, most) }
}

// The shortest first, and of equals, the everyday ones.
fn best_chains(state) {
    let ways = finishes(state, 200);
    let is_as_short = !ways.everyday.is_empty() && ways.everyday[0].len() == ways.shortest[0].len();
    if is_as_short { ways.everyday + ways.shortest } else { ways.shortest + ways.everyday }
}

fn hint(state) {
    let seen = #{};
    let hints = [];
    for chain in best_chains(state) {
        if chain[0] !in seen { hints.push(#{ guess: chain[0], expected: chain.len() }); }
        seen[chain[0]] = true;
    }
    hints
}

fn clue(state) {
    let ways = finishes(state, 1);
    let chain = ways.everyday.get(0) ?? ways.shortest[0];
    let next = letters(chain[0].to_upper());
    let kind = if ways.everyday.is_empty() { "" } else { "everyday " };
    [
        `It can be finished with ${chain.len()} ${kind}word${if chain.len() > 1 { "s" } else { "" }}.`,
        `The next of them has ${next.len()} letters, and ends with ${next[-1]}.`,
        `It begins with ${next[0]}${if next.len() > 3 { next[1] } else { "" }}.`,
    ]
}

fn solve(state) {
    let ways = finishes(state, global::LISTED);
    let view = listing("The shortest solutions in everyday words", ways.everyday);
    if ways.shortest != ways.everyday { view += listing("The shortest with obscure words too", ways.shortest); }
    #{ solutions: ways.shortest, everyday: ways.everyday, complete: ways.shortest.len() < global::LISTED, view: view }
}

fn listing(title, chains) {
    if chains.is_empty() { return []; }
    let more = if chains.len() == global::LISTED { " or more" } else { "" };
    let cut = if chains.len() > global::SHOWN { `, of which ${global::SHOWN} are shown` } else { "" };
    let shown = chains.extract(0, global::SHOWN).map(|chain| written(chain));
    [paint(`${title}: ${chains.len()}${more}${cut}`, "strong"), columns(shown)]
}
