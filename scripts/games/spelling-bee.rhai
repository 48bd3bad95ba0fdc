// Spelling Bee: words from seven letters, one of which every word must have.

// Each rank, with the percentage of the everyday words' points at which it begins.
const RANKS = [
    [0, "Beginner"], [2, "Good Start"], [5, "Moving Up"], [8, "Good"], [15, "Solid"],
    [25, "Nice"], [40, "Great"], [50, "Amazing"], [70, "Genius"], [100, "Queen Bee"],
];

fn info() { #{} }

fn help() {
    "Make words of four letters or more from the hive. Each must have the centre letter, and may repeat letters. "
    + "Four letters score 1, a longer word its length, and one with all seven 7 more. "
    + "`--puzzle raegint` sets the letters, the centre first."
}

fn answers(words, hive) { words.find(#{ only: hive, has: hive[0], length: "4-" }) }

// The letters of a common word, if possible without S and with 20 to 50 common answers.
fn deal(game) {
    let hives = [];
    for word in shuffled(game.secrets.find(#{ length: "7-" })) {
        if distinct_letters(word).len() != 7 { continue; }
        hives.push(shuffled(distinct_letters(word)));
        if hives.len() == 50 || ("s" !in word && answers(game.secrets, hives[-1]).len() in 20..=50) { break; }
    }
    if hives.is_empty() { throw "No word of this list has seven different letters. Load another."; }
    hives[-1].reduce(|text, letter| text + letter, "")
}

fn malformed(fault) { throw `${fault} Give seven different letters, the centre first: --puzzle raegint`; }

fn setup(game) {
    let hive = letters(game.puzzle.to_lower()).filter(|letter| letter !in " ,-");
    for (letter, place) in hive {
        if !is_letter(letter) { malformed(`'${letter}' is not a letter.`); }
        if hive.index_of(letter) != place { malformed(`${letter.to_upper()} is there twice.`); }
    }
    if hive.len() != 7 { malformed(`The puzzle has ${hive.len()} letters.`); }
    let words = answers(game.words, hive);
    if words.is_empty() { throw "No word of the list fits these letters. Check them, or load a longer list."; }
    let pangrams = words.containing(hive);
    let most = total(words, pangrams);
    let goal = total(words.everyday(), pangrams);
    #{
        hive: hive, words: words, left: words, pangrams: pangrams, found: [],
        points: 0, most: most, goal: if goal > 0 { goal } else { most },
    }
}

fn points(word, pangrams) {
    let length = letters(word).len();
    if word in pangrams { length + 7 } else if length > 4 { length } else { 1 }
}

fn total(words, pangrams) { words.reduce(|sum, word| sum + points(word, pangrams), 0) }

fn move(state, word) {
    if word !in state.left { throw `${word.to_upper()} ${objection(state, word)}.`; }
    state.left = state.left.except([word]);
    state.found.push(word);
    state.points += points(word, state.pangrams);
    state
}

fn objection(state, word) {
    let hive = state.hive;
    let stray = letters(word).find(|letter| letter !in hive);
    if word in state.words { "has been found already" }
    else if letters(word).len() < 4 { "is too short: a word needs four letters" }
    else if stray != () { `has ${stray.to_upper()}, which is not in the hive` }
    else if hive[0] !in word { `lacks the centre letter, ${hive[0].to_upper()}` }
    else { "is not in the word list" }
}

fn feedback(state) {
    let word = state.found[-1];
    let pangram = if word in state.pangrams { ", a pangram!" } else { "" };
    let obscure = if word in state.words.everyday() { "" } else { " (an obscure word)" };
    `+${points(word, state.pangrams)}${pangram}${obscure}`
}

fn status(state) { if state.left.is_empty() { "won" } else { "playing" } }

fn rank(state) {
    let name = "";
    for rank in global::RANKS {
        if state.points * 100 >= rank[0] * state.goal { name = rank[1]; }
    }
    name
}

fn view(state) {
    let hive = state.hive;
    let everyday = state.left.everyday().len();
    [
        tiles([hive[1], hive[2]], "grey"),
        tiles([hive[3], hive[0], hive[4]], ["grey", "yellow", "grey"]),
        tiles([hive[5], hive[6]], "grey"),
        meter(rank(state), state.points, state.goal),
        paint(`Words left: ${everyday} everyday, ${state.left.len() - everyday} obscure`, "faint"),
        columns(state.found.map(|word| word.to_upper())),
    ]
}

fn facts(state) {
    #{
        puzzle: state.hive.reduce(|text, letter| text + letter, ""), rank: rank(state),
        points: state.points, max_points: state.most, everyday_points: state.goal,
    }
}

fn candidates(state) { state.left }

// The words worth most, and everyday ones before all others.
fn hint(state) {
    let pangrams = state.pangrams;
    let everyday = state.left.everyday();
    let best = everyday.best_by(|word| points(word, pangrams), everyday.len())
        + state.left.except(everyday).best_by(|word| points(word, pangrams), state.left.len());
    best.map(|rating| #{ guess: rating.guess, points: rating.score })
}

fn clue(state) {
    let pangrams = state.left.among(state.pangrams);
    let best = letters(hint(state)[0].guess.to_upper());
    [
        counts(state.left),
        `Pangrams left: ${pangrams.len()}, of which ${pangrams.everyday().len()} everyday.`,
        `The best word left has ${best.len()} letters, and begins with ${best[0]}.`,
        `It begins with ${best[0]}${best[1]} and ends with ${best[-1]}.`,
    ]
}

// A table of how many of the words have each first letter and length.
fn counts(words) {
    let cell = |text| { while text.len() < 4 { text = " " + text; } text };
    let longest = letters(words.best_by(|word| letters(word).len())).len();
    let firsts = words.letter_counts(0).keys();
    let lines = [" "] + firsts.map(|first| first.to_upper());
    for length in 4..=longest {
        let counts = words.of_length(length).letter_counts(0);
        lines[0] += cell.call(`${length}`);
        for (first, row) in firsts { lines[row + 1] += cell.call(`${counts[first] ?? "-"}`); }
    }
    lines.reduce(|table, line| table + "\n" + line, "Words left, by first letter and length:")
}

fn solve(state) {
    let pangrams = state.left.among(state.pangrams);
    let everyday = state.left.everyday();
    let view = listing("Everyday pangrams", pangrams.everyday()) + listing("Everyday words", everyday)
        + listing("Obscure words", state.left.except(everyday));
    #{ words: state.left, everyday: everyday, pangrams: pangrams, max_points: state.most, view: view }
}

fn listing(title, words) {
    if words.is_empty() { return []; }
    [paint(`${title}: ${words.len()}`, "strong"), columns(words.map(|word| word.to_upper()))]
}
