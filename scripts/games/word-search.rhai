// Word search: words of the list lie along straight lines of a grid.
//
// A grid is an array of letters, row by row, and is as high as it is wide.

// The steps that a word may take, as [down, across]. A level has the first two, four or all eight.
const STEPS = [[0, 1], [1, 0], [1, 1], [-1, 1], [0, -1], [-1, 0], [-1, -1], [1, -1]];
const DIRECTIONS = #{ easy: 2, medium: 4, hard: 8 };
const WIDEST = 26;

fn info() {
    #{ options: #{
        level: #{ help: "Easy is across and down, medium adds diagonals, and hard goes backwards too", choices: ["easy", "medium", "hard"], value: "medium" },
        count: #{ help: "Words to hide; 10, or all of a list of up to 30", min: 1, max: 40 },
        blanks: #{ help: "Show only the first letter of each word to find", value: false },
    } }
}

fn help() {
    "Find the words, each of which is in the grid exactly once, along a straight line. A move is the line's two ends, such as "
    + "`a1 e5`, or the word. They come from the loaded list, or from `--puzzle \"otter heron newt\"`."
}

// The words to hide, the longest first.
fn chosen(game) {
    let words = if game.puzzle != () { distinct(game.puzzle.lowercase().split(",").join(" ").split()) } else {
        let is_short = game.secrets.len() <= 30;
        let handy = game.secrets.find(#{ length: "4-9" });
        shuffled(if is_short || handy.len() < 10 { game.secrets } else { handy }).extract(0, option("count") ?? if is_short { 30 } else { 10 })
    };
    if words.len() > 40 { throw `A grid holds 40 words at most, and these are ${words.len()}. Give fewer.`; }
    words.sort(|a, b| plain_letters(b).len() - plain_letters(a).len());
    words
}

fn plain(word) { plain_letters(word).join() }

fn fits(word) { plain_letters(word).len() in 2..=global::WIDEST && plain_letters(word).all(|letter| is_letter(letter)) }

// The grid with one more word, which may cross others; nothing if no room for it is found.
fn with_word(grid, width, letters) {
    for attempt in 0..200 {
        let step = global::STEPS[random(global::DIRECTIONS[option("level")])];
        let reach = step.map(|step| step * (letters.len() - 1));
        let start = reach.map(|reach| random(width - abs(reach)) - min(reach, 0));
        let places = letters.map(|letter, index| (start[0] + index * step[0]) * width + start[1] + index * step[1]);
        if !places.all(|place, index| grid[place] in ["", letters[index]]) { continue; }
        for (place, index) in places { grid[place] = letters[index]; }
        return grid;
    }
}

// A grid with the words alone. One that lies inside a longer word is there already.
fn laid_out(words, width) {
    let grid = [];
    grid.pad(width * width, "");
    for word in words {
        if word_list([plain(word)]).lines(grid, width).is_empty() { grid = with_word(grid, width, plain_letters(word)); }
        if grid == () { return; }
    }
    grid
}

// The grid with its gaps filled, so that the filling is part of no word to find and of nothing offensive.
fn filled(bare, width, words) {
    let pool = plain_letters(words.join()) + distinct(plain_letters(words.join()));
    let grid = bare.map(|letter| if letter == "" { choose(pool) } else { letter });
    let unwanted = [word_list(words.map(|word| plain(word))), offensive_words()];
    for attempt in 0..200 {
        let lines = unwanted[0].lines(grid, width) + unwanted[1].lines(grid, width);
        let gaps = lines.map(|line| line.places.filter(|place| bare[place] == "")).filter(|gaps| !gaps.is_empty());
        if gaps.is_empty() { return grid; }
        for places in gaps { let place = choose(places); grid[place] = choose(pool); }
    }
}

fn setup(game) {
    let all = chosen(game);
    let words = all.filter(|word| fits(word));
    if words.is_empty() { throw "A word to hide has 2 to 26 letters, and there is none. Give others."; }
    let roomy = sqrt(2.2 * plain_letters(words.join()).len()).to_int();
    let best = #{ hidden: [] };
    // Words that meet may spell another a second time, so a few layouts are tried, and later ones are wider.
    for attempt in 0..24 {
        let width = min(max(max(roomy, 6), plain_letters(words[0]).len()) + attempt / 4, global::WIDEST);
        let bare = laid_out(words, width);
        let grid = if bare != () { filled(bare, width, words) };
        if grid == () { continue; }
        let lines = words.map(|word| word_list([plain(word)]).lines(grid, width));
        let hidden = lines.map(|lines, index| if lines.len() == 1 { #{ word: words[index], places: lines[0].places } }).filter(|line| line != ());
        if hidden.len() > best.hidden.len() { best = #{ grid: grid, width: width, hidden: hidden }; }
        if hidden.len() == words.len() { break; }
    }
    if best.hidden.is_empty() { throw "These words do not go into one grid. Give others, or fewer with `--count`."; }
    best.hidden.sort(|a, b| precedes(a.word, b.word));
    let hidden = best.hidden.map(|line| line.word);
    best + #{ found: [], left_out: all.filter(|word| word !in hidden) }
}

fn unfound(state) { filter(state.hidden, |line| line.word !in state.found) }

fn candidates(state) { unfound(state).map(|line| line.word) }

fn ends(line) { [line.places[0], line.places[-1]] }

fn move(state, typed) {
    let picked = cell_places(typed, state.width);
    let is_meant = |line| plain(line.word) == plain(typed) || (!picked.is_empty() && ends(line).all(|end| end in picked));
    let line = unfound(state).find(is_meant);
    if line == () && state.hidden.some(is_meant) { throw "That word has been found already."; }
    if line == () { throw if picked.is_empty() { `${typed.uppercase()} is not one of the words.` } else { "No word has those two ends." }; }
    state.found.push(line.word);
    state
}

fn feedback(state) { state.found[-1].uppercase() }

fn status(state) { if state.found.len() == state.hidden.len() { "won" } else { "playing" } }

// The grid, with these lines in green.
fn drawn(state, lines) {
    let colours = state.grid.map(|letter| "");
    for line in lines { for place in line.places { colours[place] = "green"; } }
    cells(state.grid.chunks(state.width).map(|row, index| tiles(row, colours.extract(index * row.len(), row.len()))), "line")
}

fn shown(word) {
    if !option("blanks") { return word.uppercase(); }
    plain_letters(word).map(|letter, place| if place == 0 { letter.uppercase() } else { "_" }).join()
}

fn view(state) {
    let found = state.found;
    let view = [drawn(state, state.hidden.filter(|line| line.word in found)), meter("Found", found.len(), state.hidden.len())];
    view.push(columns(candidates(state).map(|word| shown(word))));
    if !state.left_out.is_empty() { view.push(paint(`Left out, as it cannot be there just once: ${state.left_out.join(", ").uppercase()}`, "faint")); }
    view
}

fn facts(state) { #{ rows: state.grid.chunks(state.width).map(|row| row.join()), found: state.found, left_out: state.left_out } }

fn hint(state) { unfound(state).map(|line| cell_names(ends(line), state.width)) }

fn clue(state) { unfound(state).map(|line| `${shown(line.word)} begins at ${cell_names([line.places[0]], state.width)}.`) }

fn solve(state) {
    let words = map(state.hidden, |line| #{ word: line.word, cells: cell_names(ends(line), state.width) });
    #{ words: words, view: [drawn(state, state.hidden), columns(words.map(|line| `${line.word.uppercase()} ${line.cells}`))] }
}
