//! What a user can say of how a list is to be read.

use crate::words::Language;

/// The options of `load`. A column or a sheet is given by its name, or by its number from 1.
#[derive(Clone, Default)]
pub struct ReadOptions {
    /// The language that the words are played in.
    pub language: Language,
    /// Keeps each entry whole and in its own case.
    pub phrases: bool,
    /// What stands between an entry and its clue: any text, `tab` or `space`.
    pub separator: Option<String>,
    /// Whether the first row is a header or a title, in place of the guess.
    pub header: Option<bool>,
    /// Whether the lines take turns: an entry, then its clue.
    pub pairs: bool,
    /// The sheet of a workbook.
    pub sheet: Option<String>,
    /// Where the words are: a column or a named list, `all`, or `line`.
    pub column: Option<String>,
    /// Where the counts are: a column, or `none`.
    pub weights: Option<String>,
    /// Where the clues are: a column, or `none`.
    pub clues: Option<String>,
    /// The file's encoding, such as `windows-1251`, in place of the one guessed.
    pub encoding: Option<String>,
    /// Whether the file is that of `--allowed`, whose column has an option of its own.
    pub is_allowed: bool,
}

impl ReadOptions {
    /// The option that says where the words are.
    pub(super) fn column_option(&self) -> &'static str {
        if self.is_allowed {
            "--allowed-column"
        } else {
            "--column"
        }
    }
}

/// Whether `option` has this `value`, in any case.
pub(super) fn says(option: &Option<String>, value: &str) -> bool {
    (option.as_ref()).is_some_and(|given| given.to_lowercase() == value.to_lowercase())
}
