//! What a game of Hangman looks like.

use super::mask::Style;
use super::position::HangmanPosition;
use crate::engine::{
    Gallows, Key, KeyState, Keyboard, Mask, Part, Role, Scene, Status, Tone, View,
};
use crate::games::alphabet::{capital, keys};
use crate::words::Letter;

impl HangmanPosition {
    /// The whole game.
    pub fn drawn(&self, scene: &Scene<'_>) -> View {
        let language = self.language();
        let capitals = |letter: Letter| capital(language, letter);
        let chosen: Vec<_> = self.guessed.iter().copied().map(capitals).collect();
        let answers = self
            .wrong_answers
            .iter()
            .map(|answer| language.uppercase(answer));
        let wrong: Vec<_> = self.wrong_letters().map(capitals).chain(answers).collect();
        let cells = self
            .mask
            .0
            .iter()
            .map(|cell| Some(cell.as_ref()?.text.clone()));
        let parts = vec![
            Part::Gallows(Gallows {
                misses: self.misses_made(),
                limit: self.rules.limit,
            }),
            Part::Recap(format!("Letters chosen: {}", chosen.join(" "))),
            Part::Recap(format!("Wrong guesses: {}", wrong.join(" "))),
            Part::Recap(format!("Misses left: {}", self.misses_left())),
            Part::Mask(Mask {
                cells: cells.collect(),
                spaced: self.rules.style == Style::Blanks,
            }),
        ];
        let key = |letter| {
            let state = match (
                self.guessed.contains(&letter),
                self.mask.letters().any(|shown| shown == letter),
            ) {
                (_, true) => KeyState::Placed,
                (true, false) => KeyState::Absent,
                (false, false) => KeyState::Untried,
            };
            Key::new(capitals(letter), state)
        };
        let letters = keys(
            &self.alphabet,
            self.guessed.iter().copied().chain(self.mask.letters()),
        );
        let request = match (scene.pending, scene.role) {
            (Some(guess), _) => {
                let answer = if self.single_letter(guess).is_some() {
                    "the new mask"
                } else {
                    "`yes`"
                };
                format!(
                    "{}: type {answer}, or `no` for a miss.",
                    language.uppercase(guess)
                )
            }
            (None, Role::Assist) => "Type a letter, then the new mask or `no`.".to_owned(),
            (None, Role::Start) => "Type a letter to guess it.".to_owned(),
        };
        let verdict = scene
            .history
            .last()
            .map(|turn| match turn.feedback == Self::miss() {
                true => (Tone::Bad, "Sorry, bad guess.".to_owned()),
                false => (Tone::Good, "Good guess!".to_owned()),
            });
        let lead = match (Gallows::is_gentle(scene.settings), self.rules.phrases) {
            (false, true) => "You're Dead! The phrase was:",
            (false, false) => "Sorry, you lost. The word was:",
            (true, true) => "Good try! The phrase was:",
            (true, false) => "Good try! The word was:",
        };
        let ending = match (scene.status, scene.secrets) {
            (Status::Playing | Status::Draw, _) => None,
            (Status::Won, _) => Some("You Win!".to_owned()),
            (Status::Lost, [secret, ..]) => Some(format!("{lead} {secret}")),
            (Status::Lost, []) => Some("Sorry, you lost.".to_owned()),
        };
        let keyboard = Some(Keyboard {
            keys: letters.into_iter().map(key).collect(),
        });
        View {
            keyboard,
            request,
            verdict,
            ending,
            ..View::new(parts)
        }
    }
}
