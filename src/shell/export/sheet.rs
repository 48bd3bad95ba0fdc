//! A benchmark's games as CSV.

use crate::error::{Error, Result};
use crate::play::Deal;
use crate::play::bench::{Played, Summary};

/// A row for each game of each run. The byte-order mark tells spreadsheets that it is UTF-8.
pub fn csv(unit: &str, deals: &[Deal], runs: &[(Summary, Vec<Played>)]) -> Result<String> {
    let failure =
        |cause: &dyn std::error::Error| Error::new(format!("Cannot write the CSV file: {cause}."));
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    writer
        .write_record(["strategy", "secret", &unit.to_lowercase(), "won", "moves"])
        .map_err(|cause| failure(&cause))?;
    for (summary, played) in runs {
        for (deal, game) in deals.iter().zip(played) {
            let cost = game.cost.map(|cost| cost.to_string()).unwrap_or_default();
            let row = [
                inert(&summary.strategy),
                inert(&deal.secrets.join(" ")),
                cost,
                game.won.to_string(),
                inert(&game.moves.join(" ")),
            ];
            writer.write_record(row).map_err(|cause| failure(&cause))?;
        }
    }
    let bytes = writer.into_inner().map_err(|cause| failure(&cause))?;
    String::from_utf8(bytes).map_err(|cause| failure(&cause))
}

/// `text` as a cell that no spreadsheet takes for a formula, even one that splits rows at `;`.
pub fn inert(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let defused = text.split(';').map(|part| {
        let bare = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let guard = if bare.starts_with(['=', '+', '-', '@']) {
            "'"
        } else {
            ""
        };
        format!("{guard}{part}")
    });
    defused.collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_part_of_a_cell_is_a_formula() {
        for (text, cell) in [
            ("=1+1", "'=1+1"),
            ("a b;=1+1", "a b;'=1+1"),
            ("a;\t\"@b; c-d", "a;' \"@b; c-d"),
        ] {
            assert_eq!(super::inert(text), cell);
        }
    }
}
