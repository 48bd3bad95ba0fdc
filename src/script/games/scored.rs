//! A game that is won by guessing the secret, and whose feedback a script's `score` gives.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::table::{Mark, Marker, Table, WON};
use super::{Match, lines_of};
use crate::engine::{
    Advice, Analysis, Block, Builtin, Checked, Feedback, Fields, Hint, Occasion, Position, Reply,
    Role, Scene, Scorer, Solved, Status, Task, Tone,
};
use crate::error::{Result, fail};
use crate::games::deduction::{Deduces, Deduction};
use crate::prose::{count, listed};
use crate::script::api::history;
use crate::solver::{Mode, Outcome};
use crate::watch::Watch;
use crate::words::{Language, WordSet};

const VIEW: &str = "view";
/// How many kinds of feedback a refusal lists.
const MOST_LISTED: usize = 16;

#[derive(Clone)]
pub struct ScoredPosition {
    game: Arc<Match>,
    /// Each guess with its feedback.
    clues: Vec<(String, String)>,
    candidates: WordSet,
    /// Whether no possible secret fits, so that the candidates come from all words.
    widened: bool,
}

impl ScoredPosition {
    pub fn opening(game: Arc<Match>) -> Self {
        Self {
            candidates: game.rules.secrets.clone(),
            game,
            clues: Vec::new(),
            widened: false,
        }
    }

    fn language(&self) -> &Language {
        self.game.rules.words.lexicon().language()
    }

    fn guesses_left(&self) -> Option<u32> {
        self.game.guesses_left(self.clues.len() as u32)
    }

    /// Those of `words` that, as the secret, would give `guess` the feedback `label`.
    fn fitting(&self, words: &WordSet, guess: &str, label: &str) -> Result<WordSet> {
        let itself = words.find(guess);
        let others = words.filter_ids(|id| Some(id) != itself);
        let mut marker = Marker::new(&self.game);
        let mut numbers = marker
            .row(guess, others.iter().map(Into::into))?
            .into_iter();
        Ok(others.filter_ids(|_| {
            numbers
                .next()
                .is_some_and(|number| marker.marks[number].label == label)
        }))
    }

    /// The kinds of feedback that `guess` can get from `secrets`.
    fn marks<'a>(&self, guess: &str, secrets: impl Iterator<Item = &'a str>) -> Result<Vec<Mark>> {
        let mut marker = Marker::new(&self.game);
        marker.row(guess, secrets.map(Into::into))?;
        Ok(marker.marks)
    }

    fn on_table(&self) -> Result<OnTable<'_>> {
        let table = self.game.rules.table(|| Table::make(&self.game))?;
        Ok(OnTable {
            table,
            allowed: self.game.rules.tabulated.clone(),
            candidates: &self.candidates,
            guesses_left: self.guesses_left(),
        })
    }

    fn own_view(&self, scene: &Scene<'_>) -> Result<Block> {
        let runner = &self.game.runner;
        let lines = runner.call(VIEW, [history(scene.history).into()])?;
        Ok(Block::picture(lines_of(runner, VIEW, &lines)?))
    }
}

/// Whether `typed` means `mark`: as its label or its score, whatever the case, spaces and commas.
fn means(typed: &str, mark: &Mark) -> bool {
    let bare = |text: &str| text.to_lowercase().replace([' ', ','], "");
    let typed = bare(typed);
    let is_number = typed
        .parse::<i64>()
        .is_ok_and(|number| number.to_string() == mark.score);
    is_number || typed == bare(&mark.label) || typed == bare(&mark.score)
}

impl Position for ScoredPosition {
    fn status(&self) -> Status {
        match (self.clues.last(), self.guesses_left()) {
            (Some((_, label)), _) if label == WON => Status::Won,
            (_, Some(0)) => Status::Lost,
            _ => Status::Playing,
        }
    }

    fn candidates(&self) -> WordSet {
        self.candidates.clone()
    }

    fn allowed(&self) -> WordSet {
        self.game.rules.words.clone()
    }

    fn judge(&self, guess: &str, secrets: &[String]) -> Result<Feedback> {
        let [secret] = secrets else {
            fail!("{} has one secret. Check the game's ID.", self.game.name);
        };
        if self.language().letters(guess) == self.language().letters(secret) {
            return Ok(Feedback::new(WON));
        }
        let marks = self.marks(guess, [secret.as_str()].into_iter())?;
        Ok(Feedback(marks.into_iter().map(|mark| mark.label).collect()))
    }

    fn after(&self, guess: &str, feedback: &Feedback) -> Result<Arc<dyn Position>> {
        let label = feedback.to_string();
        let mut next = self.clone();
        next.clues.push((guess.to_owned(), label.clone()));
        if label == WON {
            next.candidates = WordSet::from_words(&[guess]);
            return Ok(Arc::new(next));
        }
        next.candidates = self.fitting(&self.candidates, guess, &label)?;
        if next.candidates.is_empty() && !self.widened {
            next.widened = true;
            let narrow =
                |words, (guess, label): &(String, String)| self.fitting(&words, guess, label);
            next.candidates = next.clues.iter().try_fold(self.allowed(), narrow)?;
        }
        Ok(Arc::new(next))
    }

    fn check(&self, typed: &str, force: bool) -> Result<Checked> {
        let rules = &self.game.rules;
        if let Some(id) = rules.words.find(typed) {
            return Ok(Checked::Move(rules.words.lexicon().spelling(id).to_owned()));
        }
        let word = self.language().word(typed);
        let capitals = self.language().uppercase(&word.spelling);
        match rules.length {
            None => fail!(
                "{capitals} is not a guess in {}. Type one like {}.",
                self.game.name,
                self.language().uppercase(rules.example())
            ),
            Some(length)
                if word.letters.len() != length as usize
                    || !word.letters.iter().all(|letter| letter.is_alphabetic()) =>
            {
                fail!(
                    "{capitals} is not a word of {}. Type one.",
                    count(length as usize, "letter")
                )
            }
            Some(_) if !force => fail!(
                "{capitals} is not in the word list. To play it anyway, type `guess {} --force`.",
                word.spelling
            ),
            Some(_) => Ok(Checked::Move(word.spelling)),
        }
    }

    fn read_feedback(&self, guess: &str, typed: &[String]) -> Result<Feedback> {
        let typed = typed.join(" ");
        let words = &self.game.rules.words;
        let marks = self.marks(guess, words.iter().filter(|&word| word != guess))?;
        let exact = marks.iter().find(|mark| mark.label == typed);
        if let Some(mark) = exact.or_else(|| marks.iter().find(|mark| means(&typed, mark))) {
            return Ok(Feedback::new(&mark.label));
        }
        // The secret's own score is a win if no other word gives it.
        let is_own_score = || {
            Ok::<_, crate::Error>(
                self.marks(guess, [guess].into_iter())?
                    .iter()
                    .any(|mark| means(&typed, mark)),
            )
        };
        if typed.eq_ignore_ascii_case(WON) || is_own_score()? {
            return Ok(Feedback::new(WON));
        }
        let labels: BTreeSet<_> = marks
            .iter()
            .map(|mark| format!("`{}`", mark.label))
            .collect();
        let mut choices: Vec<_> = labels.iter().take(MOST_LISTED).cloned().collect();
        choices.extend((labels.len() > MOST_LISTED).then(|| "the like".to_owned()));
        choices.push(format!("`{WON}` if it was the secret"));
        fail!(
            "No word gives {} the feedback `{typed}`. Type {}.",
            self.language().uppercase(guess),
            listed(&choices, "or")
        )
    }

    fn draw(&self, scene: &Scene<'_>) -> Vec<Block> {
        let mut blocks = match self.game.rules.has(VIEW) {
            false => scene.plain_blocks(),
            true => {
                let view = self
                    .own_view(scene)
                    .unwrap_or_else(|error| Block::picture(error.to_string().lines()));
                [view]
                    .into_iter()
                    .chain(scene.outcome(str::to_uppercase))
                    .collect()
            }
        };
        let name = &self.game.name;
        let aside = match (scene.pending, scene.role) {
            _ if scene.status != Status::Playing => return blocks,
            (Some(_), _) => format!("Type its feedback, or `{WON}` if it was the secret."),
            _ if scene.occasion == Occasion::Opening => {
                let limit = self
                    .game
                    .limit
                    .map(|limit| format!(" in {}", count(limit as usize, "guess")));
                format!(
                    "Find the secret{}; `help {name}` gives the rules.",
                    limit.unwrap_or_default()
                )
            }
            (None, Role::Assist) => format!("{} left.", count(self.candidates.len(), "candidate")),
            (None, Role::Start) => return blocks,
        };
        blocks.push(Block::Text(Tone::Faint, aside));
        blocks
    }

    fn facts(&self) -> Fields {
        let patterns: Vec<_> = self.clues.iter().map(|(_, label)| label).collect();
        let board = serde_json::json!({
            "patterns": patterns,
            "candidates": self.candidates.len(),
            "solved": self.status() == Status::Won,
        });
        Reply::default()
            .field("guesses_left", self.guesses_left())
            .field("boards", [board])
            .fields
    }

    fn progress(&self, turn: usize) -> String {
        self.game.progress(turn)
    }

    fn caveat(&self) -> Option<String> {
        let text = match self.candidates.is_empty() {
            true => "No listed word fits. If the feedback was mistyped, `undo` it.",
            false => "No expected answer fits, so the candidates are widened to all allowed words.",
        };
        (self.widened && self.status() == Status::Playing).then(|| text.to_owned())
    }

    fn analysis(&self) -> Option<&dyn Analysis> {
        // The table has no columns for widened candidates; there are few, and every move is tried.
        (!self.widened && !self.candidates.is_empty() && self.status() != Status::Won)
            .then_some(self)
    }
}

/// A position as the solver takes it.
struct OnTable<'a> {
    table: &'a Table,
    allowed: WordSet,
    candidates: &'a WordSet,
    guesses_left: Option<u32>,
}

impl Deduces for OnTable<'_> {
    fn deduction(&self) -> Result<Deduction<'_>> {
        Ok(Deduction {
            boards: vec![self.candidates.ids()],
            hidden: 0,
            space: &self.table.space,
            allowed: self.allowed.ids(),
            mode: Mode::Normal,
            guesses_left: self.guesses_left.filter(|&left| left > 0),
        })
    }

    fn mark(&self, outcome: Outcome) -> String {
        self.table.label(outcome)
    }
}

/// The solver's answers, with no claim of a proof where it did not try every word.
impl Analysis for ScoredPosition {
    fn advise(&self, strategy: Builtin, top: usize, watch: &Watch) -> Result<Advice> {
        let mut advice = self.on_table()?.advise(strategy, top, watch)?;
        if let Some(narrowing) = self
            .game
            .rules
            .narrowing()
            .filter(|_| self.candidates.len() > 2)
        {
            advice.proven = false;
            advice.hints.iter_mut().for_each(|hint| hint.exact = false);
            advice.caveat = Some(
                advice
                    .caveat
                    .map_or(narrowing.clone(), |other| format!("{other} {narrowing}")),
            );
        }
        Ok(advice)
    }

    fn appraise(&self, guess: &str, watch: &Watch) -> Result<Hint> {
        let known = self.on_table()?;
        let mut hint = if known.allowed.contains(guess) {
            known.appraise(guess, watch)?
        } else {
            let (table, candidates) =
                known
                    .table
                    .with_guess(&self.game, guess, &self.candidates)?;
            let allowed = WordSet::whole(candidates.lexicon());
            OnTable {
                table: &table,
                allowed,
                candidates: &candidates,
                ..known
            }
            .appraise(guess, watch)?
        };
        hint.exact &= self.game.rules.narrowing().is_none();
        Ok(hint)
    }

    fn solve(&self, task: &Task, watch: &Watch) -> Result<Solved> {
        let mut solved = self.on_table()?.solve(task, watch)?;
        if let Some(narrowing) = self.game.rules.narrowing() {
            solved.reply = solved
                .reply
                .field("proven", false)
                .field("caveat", &narrowing)
                .text(narrowing);
        }
        Ok(solved)
    }

    fn scorer(&self, words: &WordSet) -> Result<Option<Scorer<'_>>> {
        let rules = &self.game.rules;
        let is_secret = |id| rules.secrets.ids().binary_search(id).is_ok();
        let has_columns = Arc::ptr_eq(words.lexicon(), rules.secrets.lexicon())
            && (rules.secrets.len() == rules.tabulated.len() || words.ids().iter().all(is_secret));
        if !has_columns || !rules.fits_table() {
            return Ok(None);
        }
        let table = self.on_table()?.table;
        Ok(Some(Scorer {
            space: &table.space,
            mark: Box::new(|outcome| table.label(outcome)),
        }))
    }
}
