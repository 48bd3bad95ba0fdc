//! Counts as people and spreadsheets write them: `1234`, `1,234.5`, `1.234,5`, `1 234`, `12%`.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::lines::regex;
use super::report::excerpt;
use crate::error::{Result, fail};
use crate::prose::count;

/// A number read with a decimal point, and with a decimal comma; NaN where it cannot be.
/// `1,234` has two readings, `1,5` only one.
#[derive(Clone, Copy)]
pub(super) struct Number(f64, f64);

impl Number {
    /// The number that `text` is, if it is one.
    pub fn parse(text: &str) -> Option<Self> {
        if let Ok(whole) = text.parse::<u64>() {
            return Some(Self(whole as f64, whole as f64));
        } else if !text.starts_with(|c: char| c.is_numeric() || "#(+-−.,".contains(c)) {
            return None;
        }
        let text = text
            .trim_start_matches(['#', '('])
            .trim_end_matches(['%', ')', '.', ' ']);
        let text = text.nfkc().collect::<String>().to_lowercase();
        let text = text.replace('k', "e3").replace('m', "e6").replace('−', "-");
        let swapped = text.replace('.', "_").replace(',', ".");
        let number = Self(with_point(&text), with_point(&swapped));
        number.0.max(number.1).is_finite().then_some(number)
    }
}

fn with_point(text: &str) -> f64 {
    // Indian numbers have groups of two before the last.
    static GROUPED: LazyLock<Regex> =
        LazyLock::new(|| regex("^[1-9][0-9]{0,2}([, '’_][0-9]{2,3})*[, '’_][0-9]{3}([.][0-9]*)?$"));
    let ungrouped = || text.replace([',', ' ', '\'', '’', '_'], "").parse().ok();
    let value = text
        .parse()
        .ok()
        .or_else(|| GROUPED.is_match(text).then(ungrouped)?);
    value.unwrap_or(f64::NAN)
}

/// The count in each row. All are looked at, since one `1,5` settles what every `1,234` means.
pub(super) fn weights<'t>(
    cells: impl Iterator<Item = &'t str> + Clone,
    mut note: impl FnMut(String),
) -> Result<Vec<f32>> {
    let numbers: Vec<_> = cells.clone().map(Number::parse).collect();
    let example = |test: fn(Number) -> bool| {
        let place = numbers.iter().position(|number| number.is_some_and(test))?;
        cells.clone().nth(place).map(excerpt)
    };
    let remedy = "choose another column with --weights, or --weights none";
    if let Some(example) = example(|it| it.0.min(it.1) < 0.0) {
        fail!("the count '{example}' is negative; {remedy}");
    }
    match numbers.iter().filter(|number| number.is_none()).count() {
        0 => {}
        all if all == numbers.len() => fail!("the column of counts has no numbers; {remedy}"),
        some => note(format!(
            "Gave the least weight to {} without a count.",
            count(some, "row")
        )),
    }
    let is_ungrouped =
        |cell: &str| cell.len() > 3 && cell.bytes().all(|byte| byte.is_ascii_digit());
    let pick: fn(Number) -> f64 = match example(|it| it.0 != it.1) {
        _ if example(|it| it.1.is_nan()).is_some() => |it| if it.0.is_nan() { it.1 } else { it.0 },
        _ if example(|it| it.0.is_nan()).is_some() => |it| it.1,
        Some(example) if !cells.clone().any(is_ungrouped) => {
            note(format!("Read counts such as '{example}' as thousands."));
            |it| it.0.max(it.1)
        }
        _ => |it| it.0.min(it.1),
    };
    let values = numbers.iter().map(|number| number.map(pick));
    let positive = values.clone().flatten().filter(|&value| value > 0.0);
    let least = positive.reduce(f64::min).unwrap_or(1.0);
    Ok((values.map(|value| (value.unwrap_or(least) as f32).min(f32::MAX))).collect())
}
