//! A share that is pasted at the prompt or piped in. All its lines make one command.

use super::commands::{FEEDBACK, GRID, GUESS};
use super::context::Context;
use super::dispatch::{identify, split};
use super::lexer::quote;
use super::session::Session;
use crate::config::Game;
use crate::engine::Options;
use crate::play::Round;
use crate::play::grid::NEXT_BOARD;
use crate::play::share::rows_scored;
use crate::play::shared::{Shared, is_row};

/// A title has at most this many words, which ends the wait for rows that never come.
const LONGEST_TITLE: usize = 20;

/// A share, or as much of it as has come, with the command that was typed before it.
pub struct Share {
    command: Vec<String>,
    shared: Shared,
    /// Whether it has come as one input.
    is_whole: bool,
}

/// Whether `text` is a whole share, which a paste then hands over as one line.
pub fn is_share(text: &str) -> bool {
    Share::whole(text).is_some()
}

/// `text` in small letters, with one space around each word.
fn spaced(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    format!(" {} ", words.join(" ").to_lowercase())
}

impl Share {
    fn of(text: &str) -> Option<Self> {
        let words: Vec<_> = text
            .trim_start()
            .lines()
            .next()?
            .split_whitespace()
            .collect();
        let name = words.first()?.trim_start_matches(':').to_lowercase();
        let options = (words[1..].chunks(2)).take_while(|pair| pair[0].starts_with("--"));
        let typed = [
            (FEEDBACK.name, 1),
            (GUESS.name, 2),
            (GRID.name, 1 + 2 * options.count()),
        ];
        let typed = typed.iter().find(|(command, _)| *command == name);
        let command = words.get(..typed.map_or(0, |&(_, length)| length))?;
        let rest =
            (command.iter()).try_fold(text, |rest, word| rest.trim_start().strip_prefix(word))?;
        Some(Self {
            command: command.iter().map(|&word| word.to_owned()).collect(),
            shared: Shared::of(rest),
            is_whole: false,
        })
    }

    /// The share that `text` is, on several lines.
    fn whole(text: &str) -> Option<Self> {
        let share = Self::of(text).filter(|share| share.shared.has_rows())?;
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let first = lines.next()?;
        let rest = Vec::from_iter(lines);
        let has_score = first
            .split_whitespace()
            .any(|word| rows_scored(word).is_some());
        let is_share = match &share.shared.title[..] {
            // Without a title, more lines may be commands.
            [] => rest.iter().all(|line| is_row(line)),
            _ if has_score => true,
            // Commands begin in small letters, and never have one row of squares after another.
            [word, ..] => {
                let has_several = rest.iter().filter(|line| is_row(line)).count() > 1;
                !word.starts_with(char::is_lowercase)
                    && (has_several || share.shared.due().is_some())
            }
        };
        (is_share && !rest.is_empty()).then_some(Self {
            is_whole: true,
            ..share
        })
    }

    /// The share that `line` is or begins. A title alone must name a game, since `3/6` may be a move.
    pub fn begin(line: &str, session: &Session) -> Option<Self> {
        Self::whole(line).or_else(|| {
            let mut share = Self::of(line).filter(|_| !line.contains('\n'))?;
            let title = share.shared.title.join(" ");
            let has_score = share.shared.due().is_some();
            // Without a score it is a numbered title such as `Daily Quordle 12`, and no command.
            let is_numbered = || {
                title.contains(|c: char| c.is_ascii_digit())
                    && !title.starts_with(char::is_lowercase)
                    && !title.contains("--")
                    && share.shared.title.len() > 1
                    && !is_command(&title, session)
            };
            let (_, name) = (has_score || is_numbered()).then(|| share.game(session))??;
            let others = spaced(&title).replacen(&name, " ", 1).replace(" x ", " ");
            share.is_whole = share.shared.has_rows();
            (!has_score || !others.contains(char::is_alphabetic)).then_some(share)
        })
    }

    /// The game with the longest name that stands in its title, and that name.
    fn game<'s>(&self, session: &'s Session) -> Option<(&'s Game, String)> {
        let title = spaced(&self.shared.title.join(" "));
        let games = session
            .registry
            .games
            .iter()
            .filter(|_| !self.shared.title.is_empty());
        let names = games.flat_map(|game| {
            let info = game.info(&Options::default()).unwrap_or_default();
            let names = [Some(&*game.name), info.share.name()].map(|name| name.map(spaced));
            names.into_iter().flatten().map(move |name| (game, name))
        });
        let named = names.filter(|(_, name)| !name.trim().is_empty() && title.contains(name));
        named.max_by_key(|(_, name)| name.len())
    }

    /// Whether `line` is a part of it.
    pub fn takes(&self, line: &str, session: &Session) -> bool {
        let is_in_title = !self.shared.has_rows()
            && self.shared.due().is_none()
            && self.shared.title.len() < LONGEST_TITLE;
        is_row(line) || line.trim().is_empty() || is_in_title && !is_command(line, session)
    }

    /// Adds a line that it [takes](Self::takes).
    pub fn add(&mut self, line: &str) {
        self.shared.add(line);
    }

    /// Whether no more of it is to come.
    pub fn is_complete(&self) -> bool {
        self.is_whole || self.shared.is_complete()
    }

    /// The command that it stands for: the feedback of a guess that waits for some, or else `grid`.
    pub fn line(&self, context: &mut Context) -> String {
        let round = context.session.round().ok();
        let is_due = round.is_some_and(|round| round.pending().is_some());
        let mut words = self.command.clone();
        if words.is_empty() {
            words.push([GRID.name, FEEDBACK.name][usize::from(is_due)].to_owned());
        }
        words[0] = words[0].trim_start_matches(':').to_lowercase();
        let boards = self.shared.boards().into_iter();
        let boards = boards.map(|rows| Vec::from_iter(rows.into_iter().map(quote)).join(" "));
        let mut rows = Vec::from_iter(boards).join(&format!(" {NEXT_BOARD} "));
        if words[0] != GRID.name {
            let next = self
                .next_row(round)
                .filter(|_| !self.shared.title.is_empty());
            rows = next.map_or(rows, |row| quote(&row));
        } else if let Some((game, _)) = self.game(&context.session) {
            let game = game.name.clone();
            // Naming the running game would drop the options that it was begun with.
            let is_other = round.is_none_or(|round| round.setup().game != game);
            if words.len() == 1 {
                let answers = self.known_answers(&game, context).into_iter();
                words.extend(answers.map(|answer| format!("--word {}", quote(&answer))));
            }
            words.splice(1..1, is_other.then_some(game));
        }
        format!(":{} {rows}", words.join(" "))
    }

    /// The answers of its puzzle, if the player has finished that: the daily puzzle of the date in
    /// its title, or else the one that was played elsewhere today.
    fn known_answers(&self, game: &str, context: &mut Context) -> Vec<String> {
        let is_date =
            |word: &&String| word.len() == 10 && word.parse::<jiff::civil::Date>().is_ok();
        let date = self.shared.title.iter().find(is_date).map(String::as_str);
        let today = context.session.platform().today();
        let finished = context.keeper.store.finished(date, today).into_iter();
        let mut own = finished.filter(|own| own.saved.game == game && own.saved.date() == date);
        let own = own.rfind(|own| date.is_some() || own.elsewhere && own.won && own.ended == today);
        own.map_or_else(Vec::new, |own| own.answers)
    }

    /// The row after those that `round` has had, if it is a share of that very game.
    fn next_row(&self, round: Option<&Round>) -> Option<String> {
        let history = round.map_or(&[][..], Round::history);
        let agrees = history.iter().enumerate().all(|(index, turn)| {
            round
                .zip(self.shared.feedback(index))
                .is_some_and(|(round, row)| {
                    let before = round.situation_at(index).position;
                    let row = round.setup().info.share.with_keys(&row);
                    before.read_feedback(&turn.guess, &row).as_ref() == Ok(&turn.feedback)
                })
        });
        self.shared.feedback(history.len()).filter(|_| agrees)
    }
}

fn is_command(line: &str, session: &Session) -> bool {
    let first = split(line).unwrap_or_default().into_iter().next();
    first.is_some_and(|words| identify(&words, &session.registry).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_told_from_pasted_commands() {
        for share in [
            "Wordle 1,234 2/6*\r\n\r\n⬛\u{fe0f}🟨⬜🟩🟩\r\n🟩🟩🟩🟩🟩\r\n",
            "Le Mot #12 X/6\n:green_square::black_large_square:\n\nhttps://example.org",
            "Daily Quordle 12\n4️⃣5️⃣\nexample.org\n⬜🟨🟩 ⬜🟨⬜\n🟩🟩🟩 🟩🟩🟩",
            "Word500, Standard, 1-MAY-2026\nNo hints used, score = 1/8\n5️⃣0️⃣0️⃣ \n\nhttps://example.org",
            "grid --word table Wordle 1 1/6\n\n🟩🟩🟩🟩🟩",
            "⬛🟨⬜🟩🟩\n🟩🟩🟩🟩🟩",
        ] {
            assert!(is_share(share), "{share}");
        }
        for commands in [
            "guess crane\n⬛🟨⬜🟩🟩\nhint",
            "⬛🟨⬜🟩🟩\nguess crane",
            "eval 3/6\nhint",
            "Wordle 1,234 2/6",
        ] {
            assert!(!is_share(commands), "{commands}");
        }
    }
}
