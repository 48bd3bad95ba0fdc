// Boggle: words along the neighbouring cells of a grid.

// What a word scores, by its length.
const POINTS = [0, 0, 0, 1, 1, 2, 3, 5, 11];

fn info() {
    #{ options: #{ size: #{ help: "Cells along a side of a dealt board, 3 to 6", value: 4, min: 3, max: 6 } } }
}

fn help() {
    "Find words of three letters or more along neighbouring cells, diagonals included, using each cell at most once. "
    + "Q is QU. Three or four letters score 1, five 2, six 3, seven 5, and eight or more 11. "
    + "`--puzzle \"pers latg sine ters\"` sets the rows."
}

// The cells of these rows, and for each cell the places of its neighbours.
fn grid(rows) {
    let grid = #{ cells: [], links: [], width: rows[0].len() };
    for (row, y) in rows {
        for (letter, x) in row {
            let near = [];
            for down in max(y - 1, 0)..min(y + 2, rows.len()) {
                for across in max(x - 1, 0)..min(x + 2, row.len()) { near.push(down * row.len() + across); }
            }
            grid.cells.push(if letter == "q" { "qu" } else { letter });
            grid.links.push(near);
        }
    }
    grid
}

fn answers(words, grid) { words.find(#{ from: grid.cells, length: "3-" }).paths(grid.cells, grid.links) }

fn in_rows(items, width) {
    let rows = [];
    for start in range(0, items.len(), width) { rows.push(items.extract(start, width)); }
    rows
}

// The letters of common words make a fair board in any language. Of a few, the richest is dealt.
fn deal(game) {
    let size = game.options.size;
    let best = #{ words: 0 };
    for attempt in 0..200 {
        let pool = [];
        while pool.len() < size * size { pool += letters(choose(game.secrets)); }
        let rows = in_rows(shuffled(pool).extract(0, size * size), size);
        let words = answers(game.secrets, grid(rows)).len();
        if words > best.words { best = #{ words: words, rows: rows }; }
        if attempt >= 4 && best.words > 0 { break; }
    }
    if best.words == 0 { throw "This list has too few words for a board. Load another."; }
    let text = best.rows.reduce(|text, row| text + row.reduce(|line, letter| line + letter, " "), "");
    text.sub_string(1)
}

fn malformed(fault) { throw `${fault} Give the rows, with Q for QU: --puzzle "pers latg sine ters"`; }

fn rows_of(puzzle) {
    for mark in [",", "/", "-"] { puzzle.replace(mark, " "); }
    let texts = puzzle.to_lower().split();
    let rows = texts.map(|text| letters(text));
    for row in rows {
        for letter in row { if !is_letter(letter) { malformed(`'${letter}' is not a letter.`); } }
    }
    if rows.len() == 1 {
        let side = [3, 4, 5, 6].index_of(|side| side * side == rows[0].len()) + 3;
        if side > 2 { rows = in_rows(rows[0], side); }
    }
    if rows.len() !in 2..=10 { malformed(`A board has 2 to 10 rows, and this one has ${rows.len()}.`); }
    let width = rows.reduce(|width, row| min(width, row.len()), rows[0].len());
    if width > 10 { malformed("A row has 10 cells at most."); }
    for index in 0..rows.len() {
        // A row that is too long may have its QU spelled out.
        if rows[index].len() > width {
            texts[index].replace("qu", "q");
            rows[index] = letters(texts[index]);
        }
        if rows[index].len() != width {
            malformed(`The rows must be equally long, and row ${index + 1} has more than ${width} cells.`);
        }
    }
    rows
}

fn setup(game) {
    let grid = grid(rows_of(game.puzzle));
    let words = answers(game.words, grid);
    if words.is_empty() { throw "No word of the list is on this board. Check it, or load a longer list."; }
    let most = total(words);
    let goal = total(words.everyday());
    #{ grid: grid, words: words, left: words, found: [], points: 0, most: most, goal: if goal > 0 { goal } else { most } }
}

fn points(word) { global::POINTS[min(letters(word).len(), 8)] }

fn total(words) {
    let sum = 0;
    for word in words { sum += points(word); }
    sum
}

fn move(state, word) {
    if word !in state.left { throw `${word.to_upper()} ${objection(state, word)}.`; }
    state.left = state.left.except([word]);
    state.found.push(word);
    state.points += points(word);
    state
}

fn objection(state, word) {
    let cells = state.grid.cells;
    let stray = letters(word).find(|letter| !cells.some(|cell| letter in cell));
    if word in state.words { "has been found already" }
    else if letters(word).len() < 3 { "is too short: a word needs three letters" }
    else if stray != () { `has ${stray.to_upper()}, which is not on the board` }
    else if answers(word_list([word]), state.grid).is_empty() {
        "is not connected: its letters must be neighbours, each cell used once"
    } else { "is not in the word list" }
}

fn feedback(state) {
    let word = state.found[-1];
    `+${points(word)}` + if word in state.words.everyday() { "" } else { " (an obscure word)" }
}

fn status(state) { if state.left.is_empty() { "won" } else { "playing" } }

fn view(state) {
    let everyday = state.left.everyday().len();
    in_rows(state.grid.cells, state.grid.width).map(|row| tiles(row, "grey")) + [
        meter("Points", state.points, state.goal),
        paint(`Words left: ${everyday} everyday, ${state.left.len() - everyday} obscure`, "faint"),
        columns(state.found.map(|word| word.to_upper())),
    ]
}

fn facts(state) {
    let rows = in_rows(state.grid.cells, state.grid.width);
    let text = rows.reduce(|text, row| text + row.reduce(|line, cell| line + letters(cell)[0], " "), "");
    #{ puzzle: text.sub_string(1), points: state.points, max_points: state.most, everyday_points: state.goal }
}

fn candidates(state) { state.left }

// The words worth most, and everyday ones before all others.
fn hint(state) {
    let rated = [];
    for words in [state.left.everyday(), state.left.except(state.left.everyday())] {
        let longest = words.best_by(|word| letters(word).len(), words.len());
        for rating in longest { rated.push(#{ guess: rating.guess, points: points(rating.guess) }); }
    }
    rated
}

fn clue(state) {
    let best = letters(hint(state)[0].guess.to_upper());
    let clues = [`The best word left has ${best.len()} letters.`, `It begins with ${best[0]}.`, `It ends with ${best[-1]}.`];
    if best.len() > 4 { clues.push(`It begins with ${best[0]}${best[1]}${best[2]}.`); }
    clues
}

fn solve(state) {
    let everyday = state.left.everyday();
    let view = [];
    for group in [["Everyday words", everyday], ["Obscure words", state.left.except(everyday)]] {
        if group[1].is_empty() { continue; }
        view += [paint(`${group[0]}: ${group[1].len()}`, "strong"), columns(group[1].map(|word| word.to_upper()))];
    }
    #{ words: state.left, everyday: everyday, max_points: state.most, view: view }
}
