use std::sync::Arc;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::{Shape, by_counts, seeded};
use crate::solver::space::kernel::Batch;
use crate::solver::space::lanes::{BLOCK, Block, Code, available_levels, with_code};
use crate::solver::space::rule::Role;
use crate::solver::{LENGTHS, Outcome, Space, score};
use crate::words::{Letter, Lexicon, WordId};

pub const VARIANTS: usize = 5;

/// What a rule tells a wrong guess.
type Told = Box<dyn Fn(WordId, WordId) -> u32>;

/// A space that is not Wordle's, with its rule written plainly.
pub fn variant(lexicon: Arc<Lexicon>, kind: usize, rng: &mut ChaCha8Rng) -> (Space, Told) {
    let (words, length) = (Arc::clone(&lexicon), lexicon.letters(WordId(0)).len());
    let spread = if rng.random_bool(0.5) { 1 } else { 300 };
    let mut random = |count, most| -> Vec<u16> {
        (0..count)
            .map(|_| rng.random_range(0..most) * spread)
            .collect()
    };
    let codes = match kind {
        0 => by_counts(length, |correct, misplaced| 100 * correct + misplaced),
        // An anagram scores as the win does.
        1 => by_counts(length, |correct, misplaced| correct + misplaced),
        2 => random(3usize.pow(length as u32), 20),
        3 => {
            let tile = |guess: Letter, secret: Letter| u8::from(guess <= secret);
            let told = move |guess, secret| {
                let pairs = words.letters(guess).iter().zip(words.letters(secret));
                pairs.fold(0, |code, (&guess, &secret)| {
                    code * 3 + u32::from(tile(guess, secret))
                })
            };
            return (Space::from_tiles(lexicon, 3, tile), Box::new(told));
        }
        _ => {
            let (ids, cells) = (Vec::from_iter(words.ids()), random(words.len().pow(2), 3));
            let space = Space::from_table(lexicon, &ids, &ids, cells.clone());
            let told = move |guess: WordId, secret: WordId| {
                cells[guess.index() * ids.len() + secret.index()].into()
            };
            return (space, Box::new(told));
        }
    };
    let space = Space::from_patterns(lexicon, codes.clone());
    let told = move |guess, secret| {
        codes[score(words.letters(guess), words.letters(secret)).0 as usize].into()
    };
    (space, Box::new(told))
}

fn assert_kernels_agree<C: Code>(space: &Space) {
    let words: Vec<_> = space.lexicon().ids().collect();
    let few: Vec<_> = words
        .iter()
        .copied()
        .step_by(words.len().div_ceil(12))
        .collect();
    let batch = Batch::<C>::new(space, words.clone());
    let [mut as_guess, mut as_secret] = [0; 2].map(|_| vec![Block::default(); batch.blocks()]);
    let mut first_block = vec![Block::default(); few.len()];
    batch.score_as_guesses(0, &few, &mut first_block);
    for (&word, first_block) in few.iter().zip(&first_block) {
        batch.score(word, Role::Guess, &mut as_guess);
        batch.score(word, Role::Secret, &mut as_secret);
        for (index, &other) in words.iter().enumerate() {
            let lane = |blocks: &[Block<C>]| blocks[index / BLOCK].0[index % BLOCK].into();
            assert_eq!(space.number(word, other), lane(&as_guess));
            assert_eq!(space.number(other, word), lane(&as_secret));
        }
        let used = ..words.len().min(BLOCK);
        assert!(first_block.0[used] == as_secret[0].0[used]);
    }
}

#[test]
fn the_kernels_equal_the_plain_scorer_at_every_length_on_every_instruction_set() {
    for length in LENGTHS {
        // Four letters make many repeats, and a thousand do not fit a byte.
        for (words, alphabet) in [(300, 4), (200, 26), (400, 1000)] {
            let shape = Shape {
                words,
                length,
                alphabet,
                heaviest: 1,
            };
            let lexicon = shape.draw(&mut seeded(length as u64));
            assert_eq!(lexicon.alphabet().len() > 256, alphabet > 256);
            for level in available_levels() {
                let space = Space::wordle(lexicon.clone()).on_level(level);
                with_code!(space, C => assert_kernels_agree::<C>(&space));
            }
        }
    }
}

#[test]
fn every_kind_of_space_tells_its_rules_codes_and_keeps_the_win_apart() {
    let shapes = [
        (1, 5),
        (2, 3),
        (4, 4),
        (5, 26),
        (5, 200),
        (6, 1000),
        (8, 5),
        (12, 3),
    ];
    for (kind, (length, alphabet)) in
        (0..VARIANTS).flat_map(|kind| shapes.map(|shape| (kind, shape)))
    {
        let rng = &mut seeded(length as u64);
        let lexicon = Shape {
            words: 200,
            length,
            alphabet,
            heaviest: 1,
        }
        .draw(rng);
        let words = Vec::from_iter(lexicon.ids());
        let (mut space, told) = variant(lexicon, kind, rng);
        for &guess in words.iter().step_by(17) {
            let win = space.outcome(guess, guess);
            for (&secret, outcome) in words.iter().zip(space.outcomes(guess, &words)) {
                assert!(secret == guess || (outcome < win && outcome.0 == told(guess, secret)));
            }
        }
        for level in available_levels() {
            space = space.on_level(level);
            with_code!(space, C => assert_kernels_agree::<C>(&space));
        }
    }
}

#[test]
fn a_table_need_not_be_square() {
    let lexicon = super::lexicon_of(["a", "bb", "ccc", "dddd"]);
    let (guesses, secrets) = ([3, 0, 2].map(WordId), [2, 0].map(WordId));
    let space = Space::from_table(lexicon, &guesses, &secrets, vec![7, 900, 7, 7, 7, 5]);
    let rows = guesses.map(|guess| space.outcomes(guess, &secrets));
    assert_eq!(rows.concat(), [7, 900, 7, 901, 901, 5].map(Outcome));
}

#[test]
fn a_space_from_counts_scores_as_one_from_every_pattern() {
    let shape = super::Shape {
        words: 60,
        length: 9,
        alphabet: 3,
        heaviest: 1,
    };
    let lexicon = shape.draw(&mut super::seeded(9));
    let words = Vec::from_iter(lexicon.ids());
    let plain = Space::from_patterns(
        lexicon.clone(),
        super::by_counts(9, |correct, misplaced| 10 * correct + misplaced),
    );
    let quick = Space::from_counts(lexicon, |correct, misplaced| {
        (10 * correct + misplaced) as u16
    });
    for &guess in &words {
        assert_eq!(quick.outcomes(guess, &words), plain.outcomes(guess, &words));
    }
}
