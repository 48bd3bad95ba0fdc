//! Exhaustive search with no bounds and no vectors, and a replay of strategies by the plain rules.

use std::collections::{BTreeMap, HashMap};

use crate::solver::{Mode, Outcome, Pattern, Problem, ScoredGuess, Tree};
use crate::words::WordId;

/// The weight of the games lost, then the guesses summed by weight. Lost games are played on.
pub type Score = (u64, u64);

type Words = Vec<WordId>;

/// The words of `allowed` that stay legal once `guess` is told `outcome`.
fn still_legal(problem: &Problem, allowed: &[WordId], guess: WordId, outcome: Outcome) -> Words {
    let lexicon = problem.space.lexicon();
    let clue = ScoredGuess {
        guess: lexicon.letters(guess).to_vec(),
        pattern: Pattern(outcome.0),
    };
    let is_legal = |&word: &WordId| match problem.space.is_wordle() {
        true => clue.breach(lexicon.letters(word), problem.mode).is_none(),
        false => problem.mode != Mode::Ultra || problem.space.outcome(guess, word) == outcome,
    };
    allowed.iter().copied().filter(is_legal).collect()
}

pub fn groups(problem: &Problem, guess: WordId) -> BTreeMap<Outcome, Words> {
    let mut groups = BTreeMap::<_, Words>::new();
    for &secret in problem.candidates {
        (groups
            .entry(problem.space.outcome(guess, secret))
            .or_default())
        .push(secret);
    }
    groups
}

#[derive(Default)]
pub struct Naive(HashMap<(Words, Words, Option<u32>), Score>);

impl Naive {
    pub fn best(&mut self, problem: &Problem) -> Score {
        let key = (
            problem.candidates.to_vec(),
            problem.allowed.to_vec(),
            problem.guesses_left,
        );
        if let Some(&score) = self.0.get(&key) {
            return score;
        }
        let score = self.ranked(problem)[0];
        self.0.insert(key, score);
        score
    }

    /// The score of each guess that makes progress, best first.
    pub fn ranked(&mut self, problem: &Problem) -> Vec<Score> {
        let progresses =
            |&&guess: &&WordId| problem.candidates == [guess] || groups(problem, guess).len() > 1;
        let guesses = problem.allowed.iter().filter(progresses);
        let mut scores: Vec<_> = guesses.map(|&guess| self.after(problem, guess)).collect();
        scores.sort();
        scores
    }

    pub fn after(&mut self, problem: &Problem, guess: WordId) -> Score {
        let (mut lost, mut guesses) = (0, problem.total_weight());
        if problem.guesses_left == Some(1) {
            lost += problem.total_weight() - problem.winning_weight(guess);
        }
        for (outcome, group) in groups(problem, guess) {
            if group != [guess] {
                let score = self.best(&Problem {
                    candidates: &group,
                    allowed: &still_legal(problem, problem.allowed, guess, outcome),
                    guesses_left: problem
                        .guesses_left
                        .map(|left| left - 1)
                        .filter(|&left| left > 0),
                    ..*problem
                });
                (lost, guesses) = (lost + score.0, guesses + score.1);
            }
        }
        (lost, guesses)
    }
}

/// The guesses that `tree` takes for each candidate. Panics if it breaks a rule or loses its way.
pub fn replay(problem: &Problem, tree: &Tree) -> Vec<u32> {
    let play = |&secret: &WordId| {
        let (mut node, mut turns, mut allowed) = (tree, 1, problem.allowed.to_vec());
        while node.guess != secret {
            assert!(allowed.contains(&node.guess), "an illegal guess");
            assert!(node.branches.is_sorted_by_key(|branch| branch.0));
            let outcome = problem.space.outcome(node.guess, secret);
            allowed = still_legal(problem, &allowed, node.guess, outcome);
            node = &node
                .branches
                .iter()
                .find(|branch| branch.0 == outcome)
                .unwrap()
                .1;
            turns += 1;
        }
        assert!(node.is_answer);
        turns
    };
    problem.candidates.iter().map(play).collect()
}
