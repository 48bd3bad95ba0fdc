//! Letters, languages, words and word lists, reading them from files, and finding words in them.

mod find;
pub mod inflection;
mod language;
mod letter;
mod lexicon;
mod list;
mod read;
mod set;
pub mod shipped;
mod table;
pub mod text;

pub use find::{Anagrams, Constraint, Constraints, Node, Visits, anagrams};
pub use language::{Language, LanguageRules, Word};
pub use letter::Letter;
pub use lexicon::{Lexicon, Weight, WordId};
pub use list::{Entry, Standing, WordList};
pub use read::{Card, ColumnRead, ColumnUse, ReadOptions, Reading, Sample, Skipped, read_list};
pub use set::WordSet;
