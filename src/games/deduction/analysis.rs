//! The solver's voice in a game of deduction: hints, the figures of one move, and `solve`.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::input::{Need, SolverInput};
use super::state::DeductionPosition;
use super::unlisted;
use crate::engine::{
    Advice, Analysis, BoardState, Builtin, EXACT_ONLY, Figure, Finding, Hint, Mark, NoPlan,
    Opening, Plan, Position, Scope, Scorer, Solved, Task, TreeNode,
};
use crate::error::{Error, Result, fail};
use crate::platform::{Instant, Watch};
use crate::prose::count;
use crate::solver::quordle::{self, Boards};
use crate::solver::{self, Hints, Measure, Outcome, Problem, Search, Solution, Tree, Verdict};
use crate::words::{WordId, WordSet};

/// The solver at one position, with the secret drawn at random.
pub struct Solver<'a>(pub &'a DeductionPosition);

impl Analysis for Solver<'_> {
    fn advise(&self, strategy: Builtin, top: usize, watch: &Watch) -> Result<Advice> {
        if let Some(advice) = unlisted::advise(self.0, top, watch)? {
            return Ok(advice);
        }
        let input = self.input(
            if strategy == Builtin::Optimal {
                Need::Proof
            } else {
                Need::Hint
            },
            watch,
        )?;
        let problem = self.problem(&input);
        let boards = input.boards();
        let found = match (strategy, self.several(&input, &boards)) {
            (Builtin::Everyday, _) => return self.everyday(top, watch),
            (Builtin::Best | Builtin::Greedy(Measure::Entropy), _) if self.lies() => {
                solver::rank_noisy(&problem, &self.shown(&input)?, top, watch)?
            }
            _ if self.lies() => fail!(
                "{} lies, so it has no `{}` strategy. Use `best`.",
                self.0.rules.game,
                strategy.name()
            ),
            (Builtin::Greedy(measure), Some(boards)) => {
                quordle::rank(&boards, measure, top, watch)?
            }
            (Builtin::Best, Some(boards)) => quordle::best(&boards, top, watch)?,
            (Builtin::Optimal, Some(_)) => return Err(too_many_boards()),
            (Builtin::Greedy(measure), None) => solver::rank(&problem, measure, top, watch)?,
            (Builtin::Best, None) => solver::best(&problem, top, watch)?,
            (Builtin::Optimal, None) => {
                let verdict = solver::solve(
                    &problem,
                    &Search {
                        top,
                        ..Search::default()
                    },
                    watch,
                )?;
                watch.check()?;
                let Verdict::Solved(solution) = verdict else {
                    let caveat = Some(
                        "No strategy always wins from here, so this is `best`'s advice.".to_owned(),
                    );
                    return Ok(Advice {
                        caveat,
                        ..self.advise(Builtin::Best, top, watch)?
                    });
                };
                let hints = solution.lines.iter().map(|line| solver::Hint {
                    expected: Some(line.mean),
                    worst: Some(line.worst),
                    win_chance: Some(1.0),
                    exact: solution.proven,
                    ..solver::rate(&problem, line.guess)
                });
                Hints {
                    hints: hints.collect(),
                    proven: solution.proven,
                    sampled: None,
                }
            }
        };
        let sampled = found
            .sampled
            .map(|size| format!("Rated on a sample of {}.", count(size, "candidate")));
        Ok(Advice {
            hints: found
                .hints
                .iter()
                .map(|hint| self.hint(&input.settled(*hint)))
                .collect(),
            proven: found.proven && input.caveat.is_none(),
            caveat: input.caveat.clone().or(sampled),
        })
    }

    fn appraise(&self, guess: &str, watch: &Watch) -> Result<Hint> {
        let guess = self.id_of(guess)?;
        let input = self.input(Need::Rating(guess), watch)?;
        let (problem, boards) = (self.problem(&input), input.boards());
        let found = match self.several(&input, &boards) {
            _ if self.lies() => {
                let problem = Problem {
                    allowed: &[guess],
                    ..problem
                };
                solver::rank_noisy(&problem, &self.shown(&input)?, 1, watch)?.hints[0]
            }
            Some(boards) => quordle::appraise(&boards, guess, watch)?,
            None => solver::appraise(&problem, guess, watch)?,
        };
        Ok(self.hint(&input.settled(found)))
    }

    fn scorer(&self, words: &WordSet, watch: &Watch) -> Result<Option<Scorer>> {
        let rules = &self.0.rules;
        if !Arc::ptr_eq(&rules.judge.lexicon, words.lexicon()) {
            return Ok(None);
        }
        let input = SolverInput::new(rules, &[words], &rules.judge.words, Need::Splits, watch)?;
        let (judge, scores) = (Arc::clone(&rules.judge), Arc::clone(&input.scores));
        Ok((input.boards()[0].len() == words.len()).then(|| Scorer {
            space: Arc::clone(&input.scores.space),
            guesses: input.allowed,
            mark: Box::new(move |outcome| judge.written(&scores.mark(outcome))),
        }))
    }

    fn solve(&self, task: &Task, watch: &Watch) -> Result<Solved> {
        if self.lies() {
            fail!(
                "{} lies, so no strategy is sure to win, and there is none to prove. Try `hint` or `bench`.",
                self.0.rules.game
            );
        }
        let no_plan = |solvable: Option<bool>, lower_bound, reason: String| {
            Finding::NoPlan(NoPlan {
                solvable,
                proven: solvable.is_some(),
                lower_bound,
                candidates: self.0.candidates().len(),
                reason,
            })
        };
        let began = Instant::now();
        let input = match self.input(Need::Proof, &watch.for_time(task.time)) {
            Err(Error::Interrupted) if !watch.is_interrupted() => {
                let text = "Stopped while the game's rule was still giving its scores. Allow more `--time`.";
                return Ok(Solved::new(
                    no_plan(None, None, text.to_owned()),
                    self.0.language(),
                ));
            }
            input => input?,
        };
        if self.several(&input, &input.boards()).is_some() {
            return Err(too_many_boards());
        }
        let problem = self.problem(&input);
        let opener = task
            .opener
            .as_deref()
            .map(|word| self.id_of(word))
            .transpose()?;
        if opener.is_some_and(|opener| problem.allowed.binary_search(&opener).is_err()) {
            fail!(
                "{}",
                input.caveat.as_deref().unwrap_or(
                    "That opener is not legal here in this mode. Choose one that uses the clues."
                )
            );
        }
        let search = Search {
            goal: task.goal,
            opener,
            top: task.top,
            time: (task.time).map(|time| time.saturating_sub(began.elapsed())),
            memory: task.memory,
        };
        let within = problem
            .guesses_left
            .map(|left| format!(" within {}", count(left as usize, "guess")));
        let within = within.unwrap_or_default();
        let exact_only = (self.0.rules.judge.rule.wins.as_ref()).map(|_| EXACT_ONLY.to_owned());
        let mut tree = None;
        let finding = match solver::solve(&problem, &search, watch)? {
            Verdict::Solved(solution) => {
                tree = Some(self.node(&solution.tree, &input));
                Finding::Plan(self.plan(&solution, &input, opener.is_some()))
            }
            Verdict::Unsolvable if input.caveat.is_none() => {
                let that = if opener.is_some() {
                    " with that opener"
                } else {
                    ""
                };
                let reason = format!(
                    "No strategy{that} can always win{within}. `hint` still gives the best chance."
                );
                no_plan(Some(false), None, reason)
            }
            Verdict::Undecided { lower_bound } if input.caveat.is_none() => {
                let reason = format!(
                    "Stopped before finding a strategy that always wins{within}. \
                     If there is one, its mean is at least {lower_bound:.4}. `hint` gives the best move known."
                );
                no_plan(None, Some(lower_bound), reason)
            }
            _ => no_plan(
                None,
                None,
                format!("No strategy that always wins{within} was found."),
            ),
        };
        Ok(Solved {
            caveat: input.caveat.clone().or(exact_only),
            tree,
            ..Solved::new(finding, self.0.language())
        })
    }
}

fn too_many_boards() -> Error {
    Error::new("The exact solver plays one board. With several, use the `best` strategy.")
}

impl Solver<'_> {
    fn lies(&self) -> bool {
        self.0.rules.judge.rule.lies.is_some()
    }

    /// The scores that the open boards need, or why there is nothing to reason from.
    fn input(&self, need: Need, watch: &Watch) -> Result<SolverInput> {
        let boards = self.0.open_boards().map(|(_, board)| &board.candidates);
        let boards: Vec<_> = boards.filter(|candidates| !candidates.is_empty()).collect();
        if boards.is_empty() {
            let no_words =
                || "The word list has no word of this length. `load` another.".to_owned();
            fail!("{}", self.0.caveat().unwrap_or_else(no_words));
        }
        SolverInput::new(&self.0.rules, &boards, &self.0.allowed, need, watch)
    }

    /// None when there is no limit, or it has been passed.
    fn guesses_left(&self) -> Option<u32> {
        self.0.guesses_left().filter(|&left| left > 0)
    }

    fn problem<'a>(&self, input: &'a SolverInput) -> Problem<'a> {
        input.problem(self.0.rules.mode, self.guesses_left())
    }

    /// The position for the search of several boards, unless one is all that is left.
    fn several<'a>(
        &self,
        input: &'a SolverInput,
        boards: &'a [&'a [WordId]],
    ) -> Option<Boards<'a>> {
        let hidden = (0..self.0.boards.len())
            .filter(|&index| self.0.board_state(index) == BoardState::Hidden)
            .count();
        (boards.len() + hidden > 1).then(|| Boards {
            space: &input.scores.space,
            boards,
            hidden,
            allowed: input.allowed.ids(),
            guesses_left: self.guesses_left(),
        })
    }

    /// For each true outcome, those that may be shown in its place.
    fn shown(&self, input: &SolverInput) -> Result<Vec<Vec<Outcome>>> {
        let marks: Vec<_> = (0..input.scores.outcomes())
            .map(|code| input.scores.mark(Outcome(code)))
            .collect();
        let judge = &self.0.rules.judge;
        let lies = Vec::from_par_iter(marks.par_iter().map(|mark| judge.shown_for(mark)));
        let lies = lies.into_iter().collect::<Result<Vec<_>>>()?;
        let mut outcomes: FxHashMap<&Mark, _> = marks.iter().zip((0..).map(Outcome)).collect();
        let mut unused = (marks.len() as u32..).map(Outcome);
        let mut outcome = |mark| {
            *outcomes
                .entry(mark)
                .or_insert_with(|| unused.next().unwrap_or(Outcome(0)))
        };
        Ok(Vec::from_iter(
            lies.iter()
                .map(|lies| lies.iter().map(&mut outcome).collect()),
        ))
    }

    fn spelling(&self, id: WordId) -> &str {
        self.0.rules.judge.lexicon.spelling(id)
    }

    pub fn id_of(&self, word: &str) -> Result<WordId> {
        let word = self.0.language().word(word);
        match self.0.rules.judge.lexicon.find(&word.letters) {
            Some(id) => Ok(id),
            None => fail!(
                "{} is not among this game's words, so the solver cannot rate it. {}",
                self.0.capitals(&word),
                match self.0.rules.own_words {
                    true => "Leave it out, or give `--dictionary` a list that has it.",
                    false => "`load` a list that has it.",
                }
            ),
        }
    }

    pub fn hint(&self, found: &solver::Hint) -> Hint {
        Hint {
            exact: found.exact,
            ..Hint::new(self.spelling(found.guess))
        }
        .with(Figure::ExpectedGuesses, found.expected)
        .with(Figure::Worst, found.worst)
        .with(Figure::WinChance, found.win_chance)
        .with(Figure::Chance, Some(found.chance))
        .with(Figure::Entropy, Some(found.entropy))
        .with(Figure::WordsLeft, Some(found.words_left))
        .with(Figure::LargestGroup, Some(found.largest_group))
    }

    fn node(&self, tree: &Tree, input: &SolverInput) -> TreeNode {
        let written = |outcome| self.0.rules.judge.written(&input.scores.mark(outcome));
        TreeNode {
            guess: self.spelling(tree.guess).to_owned(),
            answer: tree.is_answer,
            next: tree
                .branches
                .iter()
                .map(|(outcome, next)| (written(*outcome), self.node(next, input)))
                .collect(),
        }
    }

    fn plan(&self, solution: &Solution, input: &SolverInput, has_opener: bool) -> Plan {
        let moves = Vec::from_iter(solution.lines.iter().map(|line| Opening {
            guess: self.spelling(line.guess).to_owned(),
            total: line.total,
            mean: line.mean,
            worst: line.worst,
            line: Vec::new(),
        }));
        // A search that left out some guesses proves nothing, not even its bound.
        let (scope, lower_bound) = match (&input.caveat, has_opener) {
            (Some(_), _) => (Scope::SomeGuesses, 1.0),
            (None, true) => (Scope::Opener, solution.lower_bound),
            (None, false) => (Scope::All, solution.lower_bound),
        };
        Plan {
            solvable: Some(true),
            best: moves[0].clone(),
            proven: solution.proven && input.caveat.is_none(),
            lower_bound,
            moves,
            candidates: input.boards()[0].len(),
            scope,
        }
    }
}
