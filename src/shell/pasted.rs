//! A share as it is pasted from a chat: a title such as `Wordle 1,234 3/6*`, an empty line, and
//! rows of squares. All its lines make one command.

use super::commands::{FEEDBACK, GRID, GUESS};
use super::session::Session;
use crate::play::Round;
use crate::play::share::rows_scored;

/// A share, or as much of it as has come.
pub struct Share {
    /// The command that was typed before it, if any.
    command: Vec<String>,
    /// The first word of its title.
    game: Option<String>,
    rows: Vec<String>,
    /// How many rows its title promises.
    due: usize,
}

/// Whether `text` is a whole share, which a paste then hands over as one line.
pub fn is_share(text: &str) -> bool {
    Share::whole(text).is_some()
}

/// Whether `text` is squares, or chats' names for them.
fn is_row(text: &str) -> bool {
    let is_squares = |word: &str| {
        let is_named = word.starts_with(':') && word.ends_with("square:");
        is_named || word.chars().all(|c| !c.is_ascii() && !c.is_alphanumeric())
    };
    !text.trim().is_empty() && text.split_whitespace().all(is_squares)
}

impl Share {
    /// The share that begins with `line`, and the words of its title before the score.
    fn first_line(line: &str) -> Option<(Self, Vec<&str>)> {
        let words: Vec<_> = line.split_whitespace().collect();
        let name = words.first()?.trim_start_matches(':').to_lowercase();
        let options = (words[1..].chunks(2)).take_while(|pair| pair[0].starts_with("--"));
        let typed = [
            (FEEDBACK.name, 1),
            (GUESS.name, 2),
            (GRID.name, 1 + 2 * options.count()),
        ];
        let typed = typed.iter().find(|(command, _)| *command == name);
        let (command, rest) = words.split_at_checked(typed.map_or(0, |&(_, length)| length))?;
        let score = rest.iter().position(|word| rows_scored(word).is_some());
        let (title, rows) = score.map_or((&[][..], rest), |at| (&rest[..at], &rest[at + 1..]));
        let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
        let share = Self {
            command: owned(command),
            game: title.first().map(|game| game.to_lowercase()),
            rows: owned(rows),
            due: score.and_then(|at| rows_scored(rest[at])).unwrap_or(0),
        };
        let has_only_rows = rows.iter().all(|row| is_row(row));
        has_only_rows.then(|| (share, title.to_vec()))
    }

    /// The share that `text` is, on several lines. What follows its rows, such as a link, is dropped.
    fn whole(text: &str) -> Option<Self> {
        let mut lines = text.lines().filter(|line| !line.trim().is_empty());
        let Some((mut share, _)) = Self::first_line(lines.next()?) else {
            return Self::without_score(text);
        };
        let rows: Vec<_> = lines.clone().take_while(|line| is_row(line)).collect();
        // Without a title, more lines may be commands.
        let is_alone = share.game.is_some() || lines.count() == rows.len();
        share
            .rows
            .extend(rows.iter().map(|row| row.trim().to_owned()));
        share.due = 0;
        (is_alone && !rows.is_empty()).then_some(share)
    }

    /// A share whose title has no score, as Quordle's. Commands begin in small letters, and never
    /// have one row of squares after another.
    fn without_score(text: &str) -> Option<Self> {
        let lines: Vec<_> = text.trim().lines().map(str::trim).collect();
        let name =
            (lines[0].split_whitespace()).rfind(|word| word.starts_with(char::is_alphabetic));
        let has_rows = lines
            .windows(2)
            .any(|pair| pair.iter().all(|line| is_row(line)));
        let rows = lines.iter().filter(|line| is_row(line));
        (has_rows && !lines[0].starts_with(char::is_lowercase)).then(|| Self {
            command: Vec::new(),
            game: name.map(str::to_lowercase),
            rows: rows.map(|&row| row.to_owned()).collect(),
            due: 0,
        })
    }

    /// The share that `line` is or begins. A title alone must name a game, since `3/6` may be a move.
    pub fn begin(line: &str, session: &Session) -> Option<Self> {
        Self::whole(line).or_else(|| {
            let (mut share, title) = Self::first_line(line)?;
            let (game, number) = title.split_first()?;
            session.registry.find_game(game)?;
            if !share.rows.is_empty() {
                share.due = 0;
            }
            (!number.concat().contains(char::is_alphabetic)).then_some(share)
        })
    }

    /// Whether `line` is a part of it.
    pub fn takes(&self, line: &str) -> bool {
        is_row(line) || (self.rows.is_empty() && line.trim().is_empty())
    }

    /// Adds a line that it [takes](Self::takes).
    pub fn add(&mut self, line: &str) {
        self.rows
            .extend(is_row(line).then(|| line.trim().to_owned()));
    }

    /// Whether it has all the rows that its title promises.
    pub fn is_complete(&self) -> bool {
        self.rows.len() >= self.due
    }

    /// The command that it stands for: the feedback of a guess that waits for some, or else `grid`.
    pub fn line(&self, session: &Session) -> String {
        let round = session.round().ok();
        let is_due = round.is_some_and(|round| round.pending().is_some());
        let mut words: Vec<_> = self.command.iter().map(String::as_str).collect();
        if words.is_empty() {
            words.push(if is_due { FEEDBACK.name } else { GRID.name });
        }
        words[0] = words[0].trim_start_matches(':');
        let mut rows = &self.rows[..];
        if words[0].eq_ignore_ascii_case(GRID.name) {
            // Naming the running game would drop the options that it was begun with.
            let is_other = |game: &&str| {
                session.registry.find_game(game).is_some()
                    && round.is_none_or(|round| round.setup().game != *game)
            };
            words.splice(1..1, self.game.as_deref().filter(is_other));
        } else if self.game.is_some() {
            rows = self.next_row(round).unwrap_or(rows);
        }
        format!(":{} {}", words.join(" "), rows.join(" "))
    }

    /// The row after those that `round` has had, if it is a share of that very game.
    fn next_row(&self, round: Option<&Round>) -> Option<&[String]> {
        let history = round.map_or(&[][..], Round::history);
        let agrees = history
            .iter()
            .zip(&self.rows)
            .enumerate()
            .all(|(index, (turn, row))| {
                let before = round.map(|round| round.situation_at(index).position);
                before.is_some_and(|before| {
                    before.read_feedback(&turn.guess, row).as_ref() == Ok(&turn.feedback)
                })
            });
        self.rows
            .get(history.len()..=history.len())
            .filter(|_| agrees)
    }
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
