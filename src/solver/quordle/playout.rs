//! Estimates for positions too large to search: sample secrets are played out by a quick rule.

use std::rc::Rc;

use super::field::{Field, Index, Outcomes};

/// How many of the likeliest candidates the quick rule compares.
const TRIES: usize = 16;
/// How many words of a large board it adds to those.
const FRESH_TRIES: usize = 32;
/// What a lost sample costs, in guesses. Losses are too rare in a sample to count for more.
const LOSS: f64 = 4.0;
/// What a move costs on a board besides its candidates, and what sorting a word costs, in steps.
const MOVE: usize = 8;
const SORT: usize = 8;

/// The running result of one guess's playouts. Every guess meets the same secrets in the same order.
pub(super) struct Trial {
    guess: Index,
    outcomes: Outcomes,
    /// Each board's candidates in the order of their outcomes, so that a sample finds its group.
    sorted: Vec<Rc<[Index]>>,
    pub samples: usize,
    guesses: f64,
    lost: f64,
}

impl Trial {
    pub fn new(field: &mut Field, guess: Index) -> Self {
        let outcomes = field.outcomes(guess);
        let sorted = field.for_each_board(|board| {
            let mut words = board.to_vec();
            words.sort_by_key(|&word| outcomes[word]);
            Rc::from(words)
        });
        field.spend(field.weights.len() * SORT);
        Self {
            guess,
            outcomes,
            sorted,
            samples: 0,
            guesses: 0.0,
            lost: 0.0,
        }
    }

    /// The candidates of the board `at` that its guess does not tell from `secret`.
    fn group(&self, at: usize, secret: Index) -> &[Index] {
        let (words, told) = (&self.sorted[at], self.outcomes[secret]);
        let words = &words[words.partition_point(|&word| self.outcomes[word] < told)..];
        &words[..words.partition_point(|&word| self.outcomes[word] == told)]
    }

    pub fn expected(&self) -> f64 {
        self.guesses / self.samples as f64
    }

    pub fn cost(&self) -> f64 {
        (self.guesses + LOSS * self.lost) / self.samples as f64
    }
}

/// One board in a playout.
#[derive(Default)]
struct Board {
    words: Vec<Index>,
    weight: f64,
    secret: Index,
}

pub(super) struct Playouts {
    guesses_left: u32,
    /// For each board: the running total of its weights, and the stride of its draws.
    draws: Vec<(Rc<[f64]>, f64)>,
    boards: Vec<Board>,
    tries: Vec<(f64, Index)>,
}

impl Playouts {
    pub fn new(field: &Field, guesses_left: Option<u32>) -> Self {
        // Strides that are roots of primes cover every board, and every pair of boards, evenly.
        let primes = (2u32..).filter(|&number| (2..number).all(|factor| number % factor != 0));
        let running = field.for_each_board(|board| {
            let mut total = 0.0;
            let add = |&word: &Index| {
                total += field.weights[word];
                total
            };
            board.iter().map(add).collect()
        });
        let strides = primes.map(|prime| f64::from(prime).sqrt());
        let draws: Vec<_> = running.into_iter().zip(strides).collect();
        Self {
            guesses_left: guesses_left.unwrap_or(u32::MAX),
            boards: draws.iter().map(|_| Board::default()).collect(),
            draws,
            tries: Vec::new(),
        }
    }

    /// Plays one more sample.
    pub fn extend(&mut self, field: &mut Field, trial: &mut Trial) {
        trial.samples += 1;
        // Each board takes a guess, and each guess is wasted but for the boards that it solves.
        // Counting its chances, and not its luck, keeps the mean and sheds most of the noise.
        trial.guesses += self.boards.len() as f64 + 1.0;
        let mut open = 0;
        for (at, (running, stride)) in self.draws.iter().enumerate() {
            let (words, last) = (&field.boards[at], running.len() - 1);
            trial.guesses -= field.chance(trial.guess, words, running[last]);
            let point = (trial.samples as f64 * stride).fract() * running[last];
            let secret = words[running[..last].partition_point(|&sum| sum <= point)];
            if secret != trial.guess {
                let board = &mut self.boards[open];
                board.secret = secret;
                trial.group(at, secret).clone_into(&mut board.words);
                board.weight = field.weight(&board.words);
                open += 1;
            }
        }
        let mut played = 1;
        while open > 0 {
            let guess = self.next_guess(field, open);
            trial.guesses += 1.0 - self.play(field, guess, &mut open);
            played += 1;
        }
        trial.lost += f64::from(u8::from(played > self.guesses_left));
    }

    /// Plays `guess` on the first `open` boards, and returns how many it was expected to solve.
    fn play(&mut self, field: &mut Field, guess: Index, open: &mut usize) -> f64 {
        let mut solved = 0.0;
        for at in (0..*open).rev() {
            let board = &mut self.boards[at];
            field.spend(MOVE + board.words.len());
            solved += field.chance(guess, &board.words, board.weight);
            if board.secret == guess {
                *open -= 1;
                self.boards.swap(at, *open);
            } else if board.words.len() > 1 {
                let outcomes = field.outcomes_if_worthwhile(guess, board.words.len());
                let outcome = |word| field.outcome(outcomes.as_deref(), guess, word);
                let told = outcome(board.secret);
                board.words.retain(|&word| outcome(word) == told);
                board.weight = field.weight(&board.words);
            }
        }
        solved
    }

    fn next_guess(&mut self, field: &mut Field, open: usize) -> Index {
        let boards = &self.boards[..open];
        if let Some(sure) = boards.iter().find(|board| board.words.len() == 1) {
            return sure.words[0];
        }
        self.tries.clear();
        for board in boards {
            let with_chance = |&word: &Index| (field.weights[word] / board.weight, word);
            (self.tries).extend(board.words.iter().take(TRIES).map(with_chance));
        }
        self.tries.sort_by(|left, right| right.0.total_cmp(&left.0));
        self.tries.truncate(TRIES);
        // The board that has been told least has the words with the most fresh letters.
        if let Some(largest) = boards
            .iter()
            .map(|board| &board.words)
            .max_by_key(|words| words.len())
            && largest.len() > TRIES
        {
            let spread = largest.iter().step_by(largest.len().div_ceil(FRESH_TRIES));
            self.tries.extend(spread.map(|&word| (0.0, word)));
        }
        let words = boards.iter().map(|board| board.words.len()).sum();
        let mut best = (f64::MIN, 0);
        for &(_, guess) in &self.tries {
            let boards = (boards.iter()).map(|board| (board.words.iter().copied(), board.weight));
            let promise = field.promise(guess, boards, words);
            if promise > best.0 {
                best = (promise, guess);
            }
        }
        best.1
    }
}
