//! Symmetry, traps and group sizes cut the search short. None may change what it proves.

use rand::RngExt;
use rand::seq::{IndexedMutRandom, IndexedRandom, SliceRandom};

use super::exact::{mean, proven_means};
use super::naive::Naive;
use super::{Game, by_counts, lexicon_of, mastermind, seeded, weighted_lexicon};
use crate::platform::Watch;
use crate::solver::budget::Budget;
use crate::solver::{Mode, Search, Space};

/// One opener of each kind, or nothing if the game has no symmetry.
fn openers(game: &Game) -> String {
    let Some(symmetry) = game
        .problem()
        .symmetry(&Budget::unlimited(&Watch::default()))
    else {
        return String::new();
    };
    let mut guesses = game.allowed.clone();
    symmetry.keep_distinct(
        game.space.spelling(),
        &game.candidates,
        &mut guesses,
        |&guess| guess,
    );
    let spellings = guesses
        .iter()
        .map(|&guess| game.space.lexicon().spelling(guess));
    spellings.collect::<Vec<_>>().join(" ")
}

/// The same game as a table, after `change` has had its way with the cells.
fn as_table(game: &Game, change: impl FnOnce(&mut [u16])) -> Game {
    let words = &game.allowed;
    let rows = words
        .iter()
        .flat_map(|&guess| game.space.outcomes(guess, words));
    let mut cells: Vec<_> = rows.map(|outcome| outcome.0 as u16).collect();
    change(&mut cells);
    Game::new(Space::from_table(
        game.space.lexicon().clone(),
        words,
        words,
        cells,
    ))
}

/// Returns whether some strategy always wins.
fn assert_naive_search_agrees(game: &Game, seed: u64) -> bool {
    let problem = &game.problem();
    let (lost, guesses) = Naive::default().best(problem);
    let expected = Vec::from_iter((lost == 0).then(|| mean(problem, guesses)));
    assert_eq!(
        proven_means(problem, Search::default()),
        expected,
        "seed {seed}"
    );
    lost == 0
}

#[test]
fn symmetry_leaves_one_opener_of_each_shape() {
    for mut game in [mastermind(3, 4), as_table(&mastermind(3, 4), |_| {})] {
        assert_eq!(openers(&game), "000 001 012");
        // Without the candidate 000, the colour 0 is no longer like the others.
        game.candidates.remove(0);
        assert_eq!(openers(&game), "000 001 011 012 111 112 123");
    }
}

#[test]
fn one_odd_cell_weight_word_or_tile_breaks_a_symmetry() {
    let game = mastermind(2, 3);
    let codes = || {
        game.allowed
            .iter()
            .map(|&word| game.space.lexicon().spelling(word))
    };
    let on = |lexicon| {
        Game::new(Space::from_patterns(
            lexicon,
            by_counts(2, |black, white| 10 * black + white),
        ))
    };
    let symmetries = |game: Game, candidates: &[&str]| {
        let lexicon = game.space.lexicon().clone();
        let find = |word| lexicon.find(&lexicon.language().letters(word)).unwrap();
        openers(&Game {
            candidates: candidates.iter().copied().map(find).collect(),
            ..game
        })
    };
    // These candidates are the same under every renaming, so only the game itself can differ.
    let doubles = ["00", "11", "22"];
    assert_eq!(symmetries(mastermind(2, 3), &doubles), "00 01");
    assert_eq!(
        symmetries(as_table(&game, |cells| cells[9 + 2] += 1), &doubles),
        ""
    );
    let weights = codes().map(|code| (code.to_owned(), if code == "01" { 2.0 } else { 1.0 }));
    assert_eq!(
        symmetries(on(weighted_lexicon(&Vec::from_iter(weights))), &doubles),
        ""
    );
    assert_eq!(
        symmetries(
            on(lexicon_of(codes().filter(|&code| code != "01"))),
            &doubles
        ),
        ""
    );
    let peaks = Space::from_tiles(lexicon_of(codes()), 2, |guess, secret| {
        u8::from(guess < secret)
    });
    assert_eq!(symmetries(Game::new(peaks), &doubles), "00 01 02 11 12 22");
}

#[test]
fn games_on_codes_get_the_naive_optimum() {
    for seed in 0..60 {
        let rng = &mut seeded(seed);
        let (pegs, colours) = *[(3, 3), (2, 5), (4, 2)].choose(rng).unwrap();
        let mut game = mastermind(pegs, colours);
        let (lexicon, length) = (game.space.lexicon().clone(), pegs as usize);
        game = match seed % 6 {
            0 => game,
            1 => as_table(&game, |cells| *cells.choose_mut(rng).unwrap() = 0),
            2 => Game::new(Space::wordle(lexicon)),
            3 => Game::new(Space::from_patterns(
                lexicon,
                by_counts(length, |black, _| black),
            )),
            4 => Game::new(Space::from_tiles(lexicon, 2, |guess, secret| {
                u8::from(guess == secret)
            })),
            _ => Game::new(Space::from_patterns(
                lexicon,
                (0..3u16.pow(pegs)).map(|pattern| pattern % 4).collect(),
            )),
        };
        game.candidates
            .retain(|_| seed < 12 || rng.random_bool(0.8));
        game.guesses_left = Some(rng.random_range(3..=6)).filter(|&limit| limit < 6);
        assert_naive_search_agrees(&game, seed);
    }
}

#[test]
fn mastermind_takes_the_total_of_koyama_and_lai() {
    let game = mastermind(4, 6);
    let problem = &game.problem();
    assert_eq!(
        proven_means(problem, Search::default()),
        [mean(problem, 5625)]
    );
}

#[test]
fn large_families_get_the_naive_verdict() {
    let mut solvable = 0;
    for seed in 0..14 {
        let rng = &mut seeded(seed);
        let mut letters: Vec<_> = ('a'..='l').collect();
        let family = letters.iter().map(|letter| format!("{letter}xyz"));
        let mut words: Vec<_> = family.chain(["axzz", "bxzz"].map(String::from)).collect();
        let answers = lexicon_of(words.clone());
        for _ in 0..rng.random_range(3..12) {
            letters.shuffle(rng);
            words.push(letters[..4].iter().collect());
        }
        let lexicon = lexicon_of(words);
        let mut game = Game::new(Space::wordle(lexicon.clone()));
        game.candidates
            .retain(|&word| answers.find(lexicon.letters(word)).is_some());
        game.guesses_left = Some(rng.random_range(4..=6));
        game.mode = if seed % 8 == 0 {
            Mode::Hard
        } else {
            Mode::Normal
        };
        solvable += usize::from(assert_naive_search_agrees(&game, seed));
    }
    assert!(
        (2..13).contains(&solvable),
        "both verdicts are tested: {solvable}"
    );
}
