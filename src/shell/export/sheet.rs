//! Tables as CSV, for spreadsheets.

use crate::error::{Error, Result};
use crate::play::Deal;
use crate::play::bench::{Played, Summary};

/// A row for each game of each run of a benchmark.
pub fn csv(unit: &str, deals: &[Deal], runs: &[(Summary, Vec<Played>)]) -> Result<String> {
    let rows = runs.iter().flat_map(|(summary, played)| {
        deals.iter().zip(played).map(|(deal, game)| {
            [
                summary.strategy.clone(),
                deal.secrets.join(" "),
                game.cost.map(|cost| cost.to_string()).unwrap_or_default(),
                game.won.to_string(),
                game.moves.join(" "),
            ]
        })
    });
    let unit = unit.to_lowercase();
    sheet(["strategy", "secret", &unit, "won", "moves"], rows)
}

/// `rows` under `header`, all as text.
pub fn sheet<const N: usize>(
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Result<String> {
    table(
        [header.map(str::to_owned)]
            .into_iter()
            .chain(rows)
            .map(Vec::from),
    )
}

/// The same for rows of any length. The byte-order mark tells spreadsheets that it is UTF-8.
pub fn table(rows: impl IntoIterator<Item = Vec<String>>) -> Result<String> {
    let failure =
        |cause: &dyn std::error::Error| Error::new(format!("Cannot write the CSV file: {cause}."));
    let mut writer =
        (csv::WriterBuilder::new().flexible(true)).from_writer("\u{feff}".as_bytes().to_vec());
    for row in rows {
        let cells = row.iter().map(|text| inert(text));
        (writer.write_record(cells)).map_err(|cause| failure(&cause))?;
    }
    let bytes = writer.into_inner().map_err(|cause| failure(&cause))?;
    String::from_utf8(bytes).map_err(|cause| failure(&cause))
}

/// `text` as a cell that no spreadsheet takes for a formula, even one that splits rows at `;`, nor
/// for a number that it would write otherwise, such as 0392 or 1E5.
fn inert(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let defused = text.split(';').map(|part| {
        let bare = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let guard = if bare.starts_with(['=', '+', '-', '@']) || would_change(bare) {
            "'"
        } else {
            ""
        };
        format!("{guard}{part}")
    });
    defused.collect::<Vec<_>>().join(";")
}

/// Whether `text` looks like a number, fraction or time, and is no plain count or ISO date.
fn would_change(text: &str) -> bool {
    let is_numeric = text.starts_with(|c: char| c.is_ascii_digit() || c == '.')
        && text
            .chars()
            .all(|c| c.is_ascii_digit() || ".,:/-%eE".contains(c));
    // A spreadsheet keeps 15 digits.
    let is_count = text.len() <= 15 && text.parse::<u64>().is_ok_and(|n| n.to_string() == text);
    let is_date = text.len() == 10 && text.parse::<jiff::civil::Date>().is_ok();
    is_numeric && !is_count && !is_date
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_part_of_a_cell_is_a_formula_or_a_changed_number() {
        for (text, cell) in [
            ("=1+1", "'=1+1"),
            ("0392", "'0392"),
            ("1e5", "'1e5"),
            ("3/4", "'3/4"),
            ("1234567890123456", "'1234567890123456"),
            ("392", "392"),
            ("0", "0"),
            ("2026-01-31", "2026-01-31"),
            ("a b;=1+1", "a b;'=1+1"),
            ("a;\t\"@b; c-d", "a;' \"@b; c-d"),
        ] {
            assert_eq!(super::inert(text), cell);
        }
    }
}
