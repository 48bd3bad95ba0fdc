// Waffle: swap letters until a grid spells three words across and three down.
//
// A grid is an array of 25 letters, row by row, with a space in each of its four holes.

const HOLES = [6, 8, 16, 18];
// The places of each word, in an order in which each crosses those before it.
const LINES = [[0, 1, 2, 3, 4], [0, 5, 10, 15, 20], [2, 7, 12, 17, 22], [4, 9, 14, 19, 24], [10, 11, 12, 13, 14], [20, 21, 22, 23, 24]];
// A dealt puzzle leaves the corners and the centre right, and mixes these.
const MIXED = [1, 2, 3, 5, 7, 9, 10, 11, 13, 14, 15, 17, 19, 21, 22, 23];

fn info() { #{ length: 5, guesses: 15, paper: "Move the letters so that the grid spells six words. One on black is right; a circled one belongs elsewhere in its row or column." } }

fn help() {
    "Swap two letters at a time, such as `b1 c4`, until the grid spells six words. Green is right, and yellow belongs elsewhere in one "
    + "of the tile's words. A dealt puzzle takes 10 swaps at best. `--puzzle \"START SOLUTION\"` gives each as 21 letters, row by row; "
    + "for a puzzle from elsewhere, the second half may be its 21 colours: g, y and b."
}

fn grid_of(letters) { for hole in global::HOLES { letters.insert(hole, " "); } letters }
fn written(grid) { grid.filter(|letter| letter != " ").join() }
fn blank() { grid_of(letters("_____________________")) }
fn along(grid, line) { line.map(|place| grid[place]) }
fn with_letters(grid, places, letters) { for (place, index) in places { grid[place] = letters[index]; } grid }
fn swapped(grid, a, b) { with_letters(grid, [a, b], [grid[b], grid[a]]) }

// Each tile has the better of the marks that Wordle would give it in its one or two words.
fn colours(grid, goal) {
    let marks = grid.map(|letter| if letter == " " { " " } else { "b" });
    for line in global::LINES {
        for (mark, index) in letters(wordle_score(along(grid, line), along(goal, line))) {
            if mark != "b" { marks[line[index]] = mark; }
        }
    }
    marks
}

// A shortest list of swaps that mends the `wrong` places. Some such list begins by mending any place that we like,
// and a swap that mends two is always right; but where several tiles have the letter that is needed, each must be tried.
fn fewest(grid, goal, wrong) {
    wrong.retain(|place| grid[place] != goal[place]);
    let choice = ();
    for place in wrong {
        let sources = wrong.filter(|other| grid[other] == goal[place]);
        let both = sources.find(|other| goal[other] == grid[place]);
        if both != () { sources = [both]; }
        if choice == () || sources.len() < choice.sources.len() { choice = #{ place: place, sources: sources }; }
        if sources.len() == 1 { break; }
    }
    if choice == () { return []; }
    let ways = map(choice.sources, |other| [[choice.place, other]] + fewest(swapped(grid, choice.place, other), goal, wrong));
    ways.reduce(|best, way| if way.len() < best.len() { way } else { best }, ways[0])
}

fn swaps(grid, goal) { fewest(grid, goal, grid.map(|letter, place| place)).map(|swap| cell_names(swap, 5)) }

// Six common words that cross, mixed until the best solution takes ten swaps.
fn deal(game) {
    for attempt in 0..3000 {
        let goal = blank();
        let words = [];
        for line in global::LINES {
            let fitting = game.secrets.matching(along(goal, line).join()).except(words);
            if fitting.is_empty() { break; }
            words.push(choose(fitting));
            goal = with_letters(goal, line, plain_letters(words[-1]));
        }
        if words.len() < 6 { continue; }
        for mixing in 0..20 {
            let grid = with_letters(goal, shuffled(global::MIXED), global::MIXED.map(|place| goal[place]));
            let puzzle = `${written(grid)} ${written(goal)}`;
            // Side by side, a Dutch I and J would be read back as one letter.
            if swaps(grid, goal).len() == 10 && plain_letters(puzzle).len() == 43 { return puzzle; }
        }
    }
    throw "This list has too few words of five letters for a waffle. Load a longer one.";
}

// Whether a line's word could be `word`. A yellow where two words cross may be the other's.
fn could_be(word, grid, marks, line) {
    let own = letters(wordle_score(along(grid, line), plain_letters(word)));
    line.all(|place, index| own[index] == marks[place] || (index % 2 == 0 && own[index] == "b" && marks[place] == "y"))
}

// Every way to finish `goal` with a word from each of the `lists`, so that `grid` would have these marks.
fn finished(goal, lists, grid, marks) {
    if common_letters(goal.join(), grid.join()) + count(goal.join(), "_") < 25 { return []; }
    if lists.is_empty() { return if colours(grid, goal) == marks { [goal] } else { [] }; }
    let line = global::LINES[6 - lists.len()];
    let words = lists.shift().matching(along(goal, line).join());
    words.reduce(|goals, word| goals + finished(with_letters(goal, line, plain_letters(word)), lists, grid, marks), [])
}

// The solution that has these marks: in everyday words if there is one.
fn solved(grid, marks, words) {
    let greens = grid.map(|letter, place| if marks[place] in "g " { letter } else { "_" });
    for pool in [words.everyday(), words] {
        let fitting = |line| pool.matching(along(greens, line).join()).find(#{ from: written(grid) }).filter(|word| could_be(word, grid, marks, line));
        let goals = finished(greens, global::LINES.map(fitting), grid, marks);
        if goals.len() == 1 { return goals[0]; }
        if goals.len() > 1 {
            let some = goals.extract(0, 3).map(|goal| written(goal)).join(" or ");
            throw `${goals.len()} solutions fit these colours, such as ${some}. Give the one that you mean, or the puzzle after a swap.`;
        }
    }
    throw "No six words of the list fit these letters and colours. Check them, or load a longer list.";
}

fn setup(game) {
    let halves = game.puzzle.split().map(|half| plain_letters(half));
    if halves.len() != 2 || halves.some(|half| half.len() != 21 || !half.all(|letter| is_letter(letter))) {
        throw "A puzzle is 21 letters, row by row, then a space, and then the 21 letters of its solution or its 21 colours (g, y, b).";
    }
    let grid = grid_of(halves[0]);
    let goal = if halves[1].all(|mark| mark in "gyb") { solved(grid, grid_of(halves[1]), game.words) } else { grid_of(halves[1]) };
    if common_letters(grid.join(), goal.join()) < grid.join().len() { throw "The two halves of the puzzle do not have the same letters. Check them."; }
    #{ grid: grid, goal: goal }
}

// The shell has made sure that the move names two tiles, and that neither is green.
fn move(state, cells) {
    let places = cell_places(cells, 5);
    if state.grid[places[0]] == state.grid[places[1]] { throw "Those two tiles have the same letter. Pick others."; }
    state.grid = swapped(state.grid, places[0], places[1]);
    state
}

fn status(state) { if state.grid == state.goal { "won" } else { "playing" } }

fn view(state) {
    let marks = colours(state.grid, state.goal);
    let greens = marks.map(|mark, place| if mark == "g" { place }).filter(|place| place != ());
    cells(state.grid.chunks(5).map(|row, index| tiles(row, marks.extract(5 * index, 5).join())), 2, greens)
}

fn facts(state) { #{ letters: written(state.grid), colours: written(colours(state.grid, state.goal)) } }

fn solution(state) { [0, 4, 5, 1, 2, 3].map(|index| along(state.goal, global::LINES[index]).join()) }

fn hint(state) {
    let swaps = swaps(state.grid, state.goal);
    #{ guess: swaps[0], expected: swaps.len(), proven: true }
}

fn clue(state) { solution(state).map(|word| `One of the words is ${word.uppercase()}.`) }

fn solve(state) {
    let swaps = swaps(state.grid, state.goal);
    let view = state.goal.chunks(5).map(|row| tiles(row)) + [`The fewest swaps: ${swaps.len()}, proven.`, columns(swaps)];
    #{ swaps: swaps, words: solution(state), proven: true, view: view }
}
