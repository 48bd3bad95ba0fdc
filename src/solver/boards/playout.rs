//! Estimates for positions too large to search: sample secrets are played out by a quick rule.

use std::rc::Rc;

use super::field::{Field, Index};

/// How many of the likeliest candidates the quick rule compares.
const TRIES: usize = 8;
/// What a lost sample costs, in guesses. Losses are too rare in a sample to count for more.
const LOSS: f64 = 4.0;
/// What a move costs besides its candidates, in steps.
const MOVE: usize = 30;

/// The running result of one guess's playouts. Every guess meets the same secrets in the same order.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub guess: Index,
    pub samples: usize,
    guesses: f64,
    lost: f64,
}

impl Trial {
    pub fn new(guess: Index) -> Self {
        Self {
            guess,
            samples: 0,
            guesses: 0.0,
            lost: 0.0,
        }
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
        let mut draws: Vec<(Rc<[f64]>, f64)> = Vec::new();
        for (at, prime) in (0..field.boards.len()).zip(primes) {
            let mut total = 0.0;
            let add = |&word: &Index| {
                total += field.weights[word];
                total
            };
            let running = match draws.last() {
                Some((same, _)) if Rc::ptr_eq(&field.boards[at], &field.boards[at - 1]) => {
                    same.clone()
                }
                _ => field.boards[at].iter().map(add).collect(),
            };
            draws.push((running, f64::from(prime).sqrt()));
        }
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
        for (at, (running, stride)) in self.draws.iter().enumerate() {
            let board = &mut self.boards[at];
            board.weight = running[running.len() - 1];
            let point = (trial.samples as f64 * stride).fract() * board.weight;
            let drawn = running[..running.len() - 1].partition_point(|&sum| sum <= point);
            board.secret = field.boards[at][drawn];
            board.words.clear();
            board.words.extend_from_slice(&field.boards[at]);
        }
        let (mut open, mut guess, mut played) = (self.boards.len(), trial.guess, 0);
        // Each board takes a guess, and each guess is wasted but for the boards that it solves.
        // Counting its chances, and not its luck, keeps the mean and sheds most of the noise.
        trial.guesses += open as f64;
        loop {
            played += 1;
            trial.guesses += 1.0 - self.play(field, guess, &mut open);
            if open == 0 {
                break;
            }
            guess = self.next_guess(field, open);
        }
        trial.lost += f64::from(u8::from(played > self.guesses_left));
    }

    /// Plays `guess` on the first `open` boards, and returns how many it was expected to solve.
    fn play(&mut self, field: &mut Field, guess: Index, open: &mut usize) -> f64 {
        let mut outcomes = None;
        let mut solved = 0.0;
        field.work += MOVE;
        for at in (0..*open).rev() {
            let board = &mut self.boards[at];
            if board.words.binary_search(&guess).is_ok() {
                solved += field.weights[guess] / board.weight;
            }
            if board.secret == guess {
                *open -= 1;
                self.boards.swap(at, *open);
            } else if board.words.len() > 1 {
                let outcomes = outcomes.get_or_insert_with(|| field.outcomes(guess));
                let told = outcomes[board.secret];
                field.work += board.words.len();
                board.words.retain(|&word| outcomes[word] == told);
                board.weight = board.words.iter().map(|&word| field.weights[word]).sum();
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
        let mut best = (f64::MIN, 0);
        for &(_, guess) in self.tries.iter().take(TRIES) {
            let boards = (boards.iter()).map(|board| (board.words.iter().copied(), board.weight));
            let promise = field.promise(guess, boards);
            if promise > best.0 {
                best = (promise, guess);
            }
        }
        best.1
    }
}
