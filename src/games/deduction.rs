//! The solver's voice in any game that is won by guessing the secret itself.

use crate::engine::{
    Advice, Analysis, Block, Builtin, Figure, Hint, Reply, Scorer, Solved, Table, Task, Tone,
    TreeNode,
};
use crate::error::{Error, Result, fail};
use crate::prose::count;
use crate::solver::quordle::{self, Boards};
use crate::solver::{self, Hints, Mode, Outcome, Problem, Search, Solution, Space, Tree, Verdict};
use crate::watch::Watch;
use crate::words::{WordId, WordSet};

/// A position as the solver needs it.
pub struct Deduction<'a> {
    /// Its unsolved boards; at least one, and none without candidates.
    pub boards: Vec<&'a [WordId]>,
    /// How many more boards are still hidden.
    pub hidden: usize,
    /// The words and their feedback.
    pub space: &'a Space,
    /// The words that are legal now.
    pub allowed: &'a [WordId],
    /// How clues bind later guesses.
    pub mode: Mode,
    /// None when there is no limit, or it has been passed.
    pub guesses_left: Option<u32>,
}

/// A position that the solver for guessing games can analyse.
pub trait Deduces {
    /// The position for the solver, or why there is nothing to reason from.
    fn deduction(&self) -> Result<Deduction<'_>>;

    /// An outcome in the game's own notation.
    fn mark(&self, outcome: Outcome) -> String;
}

impl<T: Deduces> Analysis for T {
    fn advise(&self, strategy: Builtin, top: usize, watch: &Watch) -> Result<Advice> {
        let deduction = self.deduction()?;
        let Some(problem) = deduction.one_board() else {
            return deduction.advise_on_boards(strategy, top, watch);
        };
        match strategy {
            Builtin::Greedy(measure) => {
                Ok(deduction.advice(&solver::rank(&problem, measure, top, watch)?))
            }
            Builtin::Best => Ok(deduction.advice(&solver::best(&problem, top, watch)?)),
            Builtin::Optimal => {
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
                let hints = solution.lines.iter().map(|line| {
                    deduction.hint(&solver::Hint {
                        expected: Some(line.mean),
                        worst: Some(line.worst),
                        win_chance: Some(1.0),
                        exact: solution.proven,
                        ..solver::rate(&problem, line.guess)
                    })
                });
                Ok(Advice {
                    hints: hints.collect(),
                    proven: solution.proven,
                    caveat: None,
                })
            }
        }
    }

    fn appraise(&self, guess: &str, watch: &Watch) -> Result<Hint> {
        let deduction = self.deduction()?;
        let guess = deduction.id_of(guess)?;
        Ok(match deduction.one_board() {
            Some(problem) => deduction.hint(&solver::appraise(&problem, guess, watch)?),
            None => deduction.hint(&quordle::appraise(&deduction.all_boards(), guess, watch)?),
        })
    }

    fn scorer(&self, words: &WordSet) -> Result<Option<Scorer<'_>>> {
        let space = self.deduction().ok().map(|deduction| deduction.space);
        let space = space.filter(|space| std::sync::Arc::ptr_eq(space.lexicon(), words.lexicon()));
        Ok(space.map(|space| Scorer {
            space,
            mark: Box::new(|outcome| self.mark(outcome)),
        }))
    }

    fn solve(&self, task: &Task, watch: &Watch) -> Result<Solved> {
        let deduction = self.deduction()?;
        let problem = deduction.one_board().ok_or_else(too_many_boards)?;
        let opener = task
            .opener
            .as_deref()
            .map(|word| deduction.id_of(word))
            .transpose()?;
        if opener.is_some_and(|opener| problem.allowed.binary_search(&opener).is_err()) {
            fail!("That opener is not legal here in this mode. Choose one that uses the clues.");
        }
        let Task {
            goal,
            top,
            time,
            memory,
            ..
        } = *task;
        let search = Search {
            goal,
            opener,
            top,
            time,
            memory,
        };
        let within = problem
            .guesses_left
            .map(|left| format!(" within {}", count(left as usize, "guess")));
        let within = within.unwrap_or_default();
        let (reply, tree) = match solver::solve(&problem, &search, watch)? {
            Verdict::Solved(solution) => {
                let tree = node(&solution.tree, &deduction, self);
                (deduction.describe(&solution, opener.is_some()), Some(tree))
            }
            Verdict::Unsolvable => {
                let that = if opener.is_some() {
                    " with that opener"
                } else {
                    ""
                };
                let text = format!(
                    "No strategy{that} can always win{within}. `hint` still gives the best chance."
                );
                (
                    Reply::default()
                        .field("solvable", false)
                        .field("proven", true)
                        .text(text),
                    None,
                )
            }
            Verdict::Undecided { lower_bound } => {
                let reply = Reply::default()
                    .field("solvable", ())
                    .field("proven", false);
                let text = format!(
                    "Stopped before finding a strategy that always wins{within}. \
                     If there is one, its mean is at least {lower_bound:.4}. `hint` gives the best move known."
                );
                (reply.field("lower_bound", lower_bound).text(text), None)
            }
        };
        Ok(Solved {
            reply: reply.field("candidates", problem.candidates.len()),
            tree,
        })
    }
}

fn too_many_boards() -> Error {
    Error::new("The exact solver plays one board. With several, use the `best` strategy.")
}

fn node(tree: &Tree, deduction: &Deduction<'_>, game: &impl Deduces) -> TreeNode {
    let branch =
        |(outcome, next): &(Outcome, Tree)| (game.mark(*outcome), node(next, deduction, game));
    TreeNode {
        guess: deduction.spelling(tree.guess).to_owned(),
        answer: tree.is_answer,
        next: tree.branches.iter().map(branch).collect(),
    }
}

impl Deduction<'_> {
    fn one_board(&self) -> Option<Problem<'_>> {
        let ([candidates], 0) = (&self.boards[..], self.hidden) else {
            return None;
        };
        let Self {
            space,
            allowed,
            mode,
            guesses_left,
            ..
        } = *self;
        Some(Problem {
            space,
            candidates,
            allowed,
            mode,
            guesses_left,
        })
    }

    fn all_boards(&self) -> Boards<'_> {
        let Self {
            space,
            allowed,
            hidden,
            guesses_left,
            ..
        } = *self;
        Boards {
            space,
            boards: &self.boards,
            hidden,
            allowed,
            guesses_left,
        }
    }

    fn spelling(&self, id: WordId) -> &str {
        self.space.lexicon().spelling(id)
    }

    fn id_of(&self, word: &str) -> Result<WordId> {
        let lexicon = self.space.lexicon();
        lexicon.find(&lexicon.language().letters(word)).ok_or_else(|| {
            let word = lexicon.language().uppercase(word);
            Error::new(format!("{word} is not among this game's words, so the solver cannot rate it. `load` a list that has it."))
        })
    }

    fn hint(&self, found: &solver::Hint) -> Hint {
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

    fn advice(&self, found: &Hints) -> Advice {
        let sampling = |size| format!("Rated on a sample of {}.", count(size, "candidate"));
        Advice {
            hints: found.hints.iter().map(|hint| self.hint(hint)).collect(),
            proven: found.proven,
            caveat: found.sampled.map(sampling),
        }
    }

    fn advise_on_boards(&self, strategy: Builtin, top: usize, watch: &Watch) -> Result<Advice> {
        let found = match strategy {
            Builtin::Greedy(measure) => quordle::rank(&self.all_boards(), measure, top, watch)?,
            Builtin::Best => quordle::best(&self.all_boards(), top, watch)?,
            Builtin::Optimal => return Err(too_many_boards()),
        };
        Ok(self.advice(&found))
    }

    fn describe(&self, solution: &Solution, has_opener: bool) -> Reply {
        let capitals = |id| self.space.lexicon().language().uppercase(self.spelling(id));
        let best = &solution.lines[0];
        let guess = capitals(best.guess);
        let verdict = match (solution.proven, has_opener) {
            (true, false) => format!("{guess} is proven best"),
            (true, true) => format!("this is the proven best play after {guess}"),
            (false, _) => format!(
                "{guess} is the best found so far; no mean is below {:.4}",
                solution.lower_bound
            ),
        };
        let rows = solution.lines.iter().map(|line| {
            vec![
                capitals(line.guess),
                line.total.to_string(),
                format!("{:.4}", line.mean),
                line.worst.to_string(),
            ]
        });
        let moves = solution.lines.iter().map(|line| {
            serde_json::json!({"guess": self.spelling(line.guess), "total": line.total, "mean": line.mean, "worst": line.worst})
        });
        let candidates = count(self.boards[0].len(), "candidate");
        Reply::default()
            .field("solvable", true)
            .field("guess", self.spelling(best.guess))
            .field("total", best.total)
            .field("mean", best.mean)
            .field("worst", best.worst)
            .field("proven", solution.proven)
            .field("lower_bound", solution.lower_bound)
            .field("moves", moves.collect::<Vec<_>>())
            .block(Block::Text(
                Tone::Strong,
                format!("Over {candidates}, {verdict}."),
            ))
            .block(Table::block(&["Guess", "Total", "Mean", "Worst"], rows))
    }
}
