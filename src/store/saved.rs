//! Unfinished games and quizzes, for `resume`.

use serde::{Deserialize, Serialize};

use super::file::{Store, Stored};
use super::quizzes::{SavedList, SavedQuiz};
use crate::engine::{Known, Options, Turn, names};

/// Unfinished games, the most recently played last.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct SavedGames {
    /// Every one that has been played, and the latest of each game that has not.
    pub games: Vec<SavedGame>,
}

impl Stored for SavedGames {
    const FILE: &'static str = "unfinished.json";
    const VERSION: u32 = 3;
}

impl SavedGames {
    /// Forgets `game`. False if it is not there.
    pub fn remove(&mut self, game: &SavedGame) -> bool {
        let removed = self.games.extract_if(.., |other| other.is_same(game));
        removed.count() > 0
    }

    /// Whether `game` is there with other moves.
    pub fn has_other_than(&self, game: &SavedGame) -> bool {
        (self.games.iter())
            .any(|other| other.counting.key == game.counting.key && !other.is_same(game))
    }

    /// Stores `game` as the most recent. A player has one quiz for each game and list.
    pub fn put(&mut self, game: SavedGame) {
        self.games.retain(|other| match (&other.quiz, &game.quiz) {
            (Some(other), Some(quiz)) => !other.shares_place(quiz),
            (None, None) => !other.is_same(&game) && (other.game != game.game || other.is_begun()),
            _ => true,
        });
        let is_over = (game.quiz.as_ref()).is_some_and(|quiz| quiz.entries.is_empty());
        self.games.extend((!is_over).then_some(game));
    }
}

/// Format 1 of `quizzes.json`. Its quizzes move to `unfinished.json` when that is next written.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct SeparateQuizzes {
    quizzes: Vec<SeparateQuiz>,
}

#[derive(Serialize, Deserialize)]
struct SeparateQuiz {
    #[serde(flatten)]
    quiz: SavedQuiz,
    turns: Vec<Turn>,
    clues: Vec<String>,
    helped: bool,
}

impl Stored for SeparateQuizzes {
    const FILE: &'static str = "quizzes.json";
    const VERSION: u32 = 1;
}

impl From<SeparateQuiz> for SavedGame {
    fn from(
        SeparateQuiz {
            quiz,
            turns,
            clues,
            helped,
        }: SeparateQuiz,
    ) -> Self {
        Self {
            game: quiz.sitting.game.clone(),
            id: None,
            options: quiz.options.clone(),
            script_mark: None,
            words: quiz.list.clone(),
            turns,
            pending: None,
            known: Vec::new(),
            clues,
            gave_up: false,
            counting: Counting {
                key: quiz.sitting.key.clone(),
                helped,
                counts: false,
            },
            quiz: Some(quiz),
        }
    }
}

impl Store {
    /// The unfinished games and quizzes, the most recently played last.
    pub fn unfinished(&mut self) -> Vec<SavedGame> {
        let (mut saved, adopt) = (self.read(), self.separate_quizzes());
        adopt.into_iter().for_each(|adopt| adopt(&mut saved));
        saved.games
    }

    /// Changes them. False if they stay as they were.
    pub fn update_unfinished(&mut self, change: impl FnOnce(&mut SavedGames)) -> bool {
        let adopt = self.separate_quizzes();
        let has_adopted = adopt.is_some();
        let is_stored = self.update(|saved| {
            adopt.into_iter().for_each(|adopt| adopt(saved));
            change(saved);
        });
        if is_stored && has_adopted {
            self.update(|separate: &mut SeparateQuizzes| separate.quizzes.clear());
        }
        is_stored
    }

    /// What adds the quizzes of `quizzes.json` to the games, if it has any.
    fn separate_quizzes(&mut self) -> Option<impl FnOnce(&mut SavedGames) + use<>> {
        let quizzes = self.read::<SeparateQuizzes>().quizzes;
        let are_later = self.revision::<SeparateQuizzes>() >= self.revision::<SavedGames>();
        (!quizzes.is_empty()).then_some(move |saved: &mut SavedGames| {
            let at = if are_later { saved.games.len() } else { 0 };
            (saved.games).splice(at..at, quizzes.into_iter().map(SavedGame::from));
        })
    }
}

/// A game as its setup plus its moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedGame {
    /// The game's name.
    pub game: String,
    /// The puzzle, if the shell holds the secret.
    pub id: Option<String>,
    /// Its options, the defaults of that day included.
    pub options: Options,
    /// The mark of its script, if that is a user's. Formats 1 and 2 have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script_mark: Option<String>,
    /// Its word list.
    pub words: SavedList,
    /// The moves that have had their feedback.
    pub turns: Vec<Turn>,
    /// A guess that waits for its feedback.
    pub pending: Option<String>,
    /// The loose knowledge between the moves. Format 1 has none.
    #[serde(default)]
    pub known: Vec<Known>,
    /// The clues that have been given. Format 1 has none.
    #[serde(default)]
    pub clues: Vec<String>,
    /// Whether the player has given up.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gave_up: bool,
    /// The quiz whose current entry it is. Formats 1 and 2 have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quiz: Option<SavedQuiz>,
    /// How it has been played.
    #[serde(rename = "conduct")]
    pub counting: Counting,
}

impl SavedGame {
    /// The day whose puzzle it is.
    pub fn date(&self) -> Option<&str> {
        self.options.text(names::DATE)
    }

    /// Whether the player has made a move or been told anything.
    pub fn is_begun(&self) -> bool {
        !(self.turns.is_empty() && self.known.is_empty() && self.clues.is_empty())
            || self.pending.is_some()
            || self.gave_up
            || (self.counting.helped && self.date().is_some())
    }

    /// Whether `other` is this game after the same moves. Two shells may take one game two ways.
    pub fn is_same(&self, other: &Self) -> bool {
        self.counting.key == other.counting.key
            && (&self.turns, &self.known) == (&other.turns, &other.known)
            && self.pending == other.pending
    }
}

/// What the statistics need to know of a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counting {
    /// Tells it from the games of other shells.
    pub key: String,
    /// Whether it has had a hint or an `undo`.
    pub helped: bool,
    /// Whether its result is still to be counted: not once it has been, or a file has made a move.
    pub counts: bool,
}
