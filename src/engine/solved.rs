//! The result of `solve`, in every game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::reply::{Block, Fields, Report, Table};
use super::view::Tone;
use crate::prose::{count, listed, percent};
use crate::words::Language;

/// What `solve` found.
#[derive(Serialize)]
pub struct Solved {
    /// The figures.
    #[serde(flatten)]
    pub finding: Finding,
    /// What limits them, such as guesses that the search left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caveat: Option<String>,
    /// The whole strategy, if there is one and the game's solver keeps it.
    #[serde(skip)]
    pub tree: Option<TreeNode>,
    /// How its moves are written in capitals.
    #[serde(skip)]
    pub language: Language,
}

impl Solved {
    /// A `finding` with no caveat and no tree.
    pub fn new(finding: Finding, language: &Language) -> Self {
        Self {
            finding,
            caveat: None,
            tree: None,
            language: language.clone(),
        }
    }
}

/// The figures of `solve`, which depend on the kind of game.
#[derive(Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Finding {
    /// A strategy that finds every secret.
    Plan(Plan),
    /// No such strategy.
    NoPlan(NoPlan),
    /// The best chance of winning, where some secrets may have to be lost.
    Odds(Odds),
    /// How a game for two ends when both play their best.
    Duel {
        /// For the player to move.
        outcome: DuelOutcome,
        /// Every move that achieves it.
        best: Vec<String>,
        /// Whether the search ran to its end.
        proven: bool,
    },
    /// Whatever a game reports by itself, such as a shortest list of `swaps`.
    Own {
        /// Its JSON fields.
        #[serde(flatten)]
        fields: Fields,
        /// What it shows.
        #[serde(skip)]
        blocks: Vec<Block>,
    },
}

/// How a game for two ends for one of them, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum DuelOutcome {
    /// The other wins.
    Loss,
    /// Nobody wins.
    Draw,
    /// This one wins.
    Win,
}

/// A strategy that finds every secret.
#[derive(Serialize)]
pub struct Plan {
    /// Whether some strategy always wins within the limit, if that is known.
    pub solvable: Option<bool>,
    /// The first of `moves`.
    #[serde(flatten)]
    pub best: Opening,
    /// Whether no strategy is better.
    pub proven: bool,
    /// No strategy has a lower mean.
    pub lower_bound: f64,
    /// The first moves that were ranked, best first.
    pub moves: Vec<Opening>,
    /// How many secrets it covers.
    pub candidates: usize,
    /// What it is the best of.
    #[serde(skip)]
    pub scope: Scope,
}

/// The strategies among which a [`Plan`] was chosen.
#[derive(Clone, Copy)]
pub enum Scope {
    /// All of them.
    All,
    /// Those that begin with a given move.
    Opener,
    /// Those that make only some of the guesses, so that nothing is proven.
    SomeGuesses,
    /// Lines that corner an adversary, by their guesses.
    CorneringGuesses,
    /// The same, by their misses.
    CorneringMisses,
}

/// A first move, with the cost of the best play after it.
#[derive(Clone, Serialize)]
pub struct Opening {
    /// The move.
    pub guess: String,
    /// The guesses or misses, summed over all secrets.
    pub total: u64,
    /// Their mean, by the secrets' weights.
    pub mean: f64,
    /// The most that one secret takes.
    pub worst: u32,
    /// Against an adversary, every move to the end.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub line: Vec<String>,
}

/// The lack of a strategy that always wins.
#[derive(Serialize)]
pub struct NoPlan {
    /// False if it is proven that there is none, and otherwise unknown.
    pub solvable: Option<bool>,
    /// Whether that is proven.
    pub proven: bool,
    /// If there is one after all, its mean is at least this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<f64>,
    /// How many secrets it would have to cover.
    pub candidates: usize,
    /// Why there is none, in a sentence or two.
    #[serde(skip)]
    pub reason: String,
}

/// The best chance of winning Hangman, over one mask or several.
#[derive(Serialize)]
pub struct Odds {
    /// Whether no word is lost.
    pub solvable: bool,
    /// The first letter for the likeliest mask, and the misses over all of them.
    #[serde(flatten)]
    pub best: Opening,
    /// The sum of `masks`.
    #[serde(flatten)]
    pub chances: Chances,
    /// Each mask, with its first letter.
    #[serde(skip)]
    pub masks: Vec<(String, String, Chances)>,
}

/// How many of some words the best play found wins.
#[derive(Serialize)]
pub struct Chances {
    /// Whether no play has a better chance.
    pub proven: bool,
    /// How many words there are.
    pub candidates: usize,
    /// How many of them it loses.
    pub lost: u64,
    /// Its chance of winning.
    pub win_chance: f64,
    /// A chance that no play exceeds.
    pub best_possible: f64,
}

/// A strategy written out: a guess, and what to play after each feedback.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TreeNode {
    /// The word to play.
    pub guess: String,
    /// Whether it could be the answer here.
    pub answer: bool,
    /// How to go on, by feedback; a win needs no entry.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub next: BTreeMap<String, TreeNode>,
}

impl Report for Solved {
    fn blocks(&self) -> Vec<Block> {
        let language = &self.language;
        let mut blocks = match &self.finding {
            Finding::Plan(plan) => plan.blocks(language),
            Finding::NoPlan(none) => vec![Block::text(&none.reason)],
            Finding::Odds(odds) => odds.blocks(language),
            Finding::Duel {
                outcome,
                best,
                proven,
            } => {
                let best = Vec::from_iter(best.iter().map(|best| language.uppercase(best)));
                let best = listed(&best, "or");
                let end = match outcome {
                    DuelOutcome::Win => format!("wins with {best}"),
                    DuelOutcome::Draw => format!("draws with {best}"),
                    DuelOutcome::Loss => "loses against the best play".to_owned(),
                };
                let doubt = if *proven {
                    ""
                } else {
                    ", as far as was searched"
                };
                vec![strong(format!("The player to move {end}{doubt}."))]
            }
            Finding::Own { blocks, .. } => blocks.clone(),
        };
        blocks.extend(self.caveat.iter().map(Block::text));
        blocks
    }
}

fn strong(text: String) -> Block {
    Block::Text(Tone::Strong, text)
}

impl Plan {
    fn blocks(&self, language: &Language) -> Vec<Block> {
        let guess = language.uppercase(&self.best.guess);
        let verdict = match (self.scope, self.proven) {
            (Scope::CorneringGuesses, _) => return self.lines("guess", "Guesses", language),
            (Scope::CorneringMisses, _) => return self.lines("miss", "Misses", language),
            (Scope::SomeGuesses, _) => format!("{guess} is the best found"),
            (Scope::All, true) => format!("{guess} is proven best"),
            (Scope::Opener, true) => format!("this is the proven best play after {guess}"),
            (_, false) => format!(
                "{guess} is the best found so far; no mean is below {:.4}",
                self.lower_bound
            ),
        };
        let rows = self.moves.iter().map(|opening| {
            vec![
                language.uppercase(&opening.guess),
                opening.total.to_string(),
                format!("{:.4}", opening.mean),
                opening.worst.to_string(),
            ]
        });
        let candidates = count(self.candidates, "candidate");
        vec![
            strong(format!("Over {candidates}, {verdict}.")),
            Table::block(&["Guess", "Total", "Mean", "Worst"], rows),
        ]
    }

    fn lines(&self, unit: &str, title: &str, language: &Language) -> Vec<Block> {
        let cost = count(self.best.worst as usize, unit);
        let certainty = match self.proven {
            true => "proven".to_owned(),
            false => format!("the best found so far, and at least {}", self.lower_bound),
        };
        let loss = match self.solvable {
            Some(true) => "",
            _ => " That is too many to win.",
        };
        let rows = self.moves.iter().map(|Opening { worst, line, .. }| {
            vec![worst.to_string(), language.uppercase(&line.join(" "))]
        });
        let verdict = format!("Cornering the adversary takes {cost}, {certainty}.{loss}");
        vec![strong(verdict), Table::block(&[title, "Moves"], rows)]
    }
}

impl Odds {
    fn blocks(&self, language: &Language) -> Vec<Block> {
        let all = &self.chances;
        let (words, least) = (count(all.candidates, "word"), percent(all.win_chance));
        let wins = match all.proven {
            true => format!("{least}, proven"),
            false => format!(
                "at least {least} and at most {}",
                percent(all.best_possible)
            ),
        };
        let rows = self.masks.iter().map(|(mask, letter, chances)| {
            vec![
                mask.clone(),
                chances.candidates.to_string(),
                language.uppercase(letter),
                chances.lost.to_string(),
                percent(chances.win_chance),
                match chances.proven {
                    true => "proven".to_owned(),
                    false => percent(chances.best_possible),
                },
            ]
        });
        let header = ["Mask", "Words", "Open with", "Lost", "Win", "At most"];
        vec![
            strong(format!("Over {words}, the best play wins {wins}.")),
            Table::block(&header, rows),
        ]
    }
}
