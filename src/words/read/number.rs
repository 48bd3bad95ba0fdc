//! Counts as people and spreadsheets write them: `1234`, `1,234.5`, `1.234,5`, `1 234`, `12%`.

/// Characters that only ever group digits.
const SPACERS: [char; 7] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’', '_'];

/// The character before a fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DecimalMark {
    Point,
    Comma,
}

/// A number read with each decimal mark. `1,234` has two readings, `1,5` only one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Number {
    with_point: Option<f64>,
    with_comma: Option<f64>,
}

impl Number {
    /// The number that `text` is, if it is one.
    pub fn parse(text: &str) -> Option<Self> {
        if text.starts_with(|c| ascii_digit(c) != c) {
            return Self::parse(&text.chars().map(ascii_digit).collect::<String>());
        }
        let text = text.strip_prefix('(').unwrap_or(text);
        if !text.starts_with(|c: char| c.is_ascii_digit() || "+-−.,".contains(c)) {
            return None;
        }
        if let Ok(whole) = text.parse::<u64>() {
            let (with_point, with_comma) = (Some(whole as f64), Some(whole as f64));
            return Some(Self {
                with_point,
                with_comma,
            });
        }
        let (text, scale) = match text.strip_suffix(['k', 'K']) {
            Some(thousands) => (thousands, 1e3),
            None => text
                .strip_suffix('M')
                .map_or((text, 1.0), |millions| (millions, 1e6)),
        };
        let text = text.trim_end_matches(['%', ')', '.']).trim_end();
        let (text, scale) = match text.strip_prefix(['-', '−']) {
            Some(size) => (size, -scale),
            None => (text.trim_start_matches('+'), scale),
        };
        let with_point = read(text, '.', ',').map(|value| value * scale);
        let with_comma = read(text, ',', '.').map(|value| value * scale);
        (with_point.or(with_comma)).map(|_| Self {
            with_point,
            with_comma,
        })
    }

    /// Its value in a column that uses `mark`.
    pub fn value(self, mark: DecimalMark) -> f64 {
        let value = match mark {
            DecimalMark::Point => self.with_point.or(self.with_comma),
            DecimalMark::Comma => self.with_comma.or(self.with_point),
        };
        value.unwrap_or_default()
    }

    /// The decimal mark that it must be using.
    pub fn proven_mark(self) -> Option<DecimalMark> {
        match (self.with_point, self.with_comma) {
            (Some(_), None) => Some(DecimalMark::Point),
            (None, Some(_)) => Some(DecimalMark::Comma),
            _ => None,
        }
    }

    /// If it has two readings, the decimal mark with which it is a whole number of thousands.
    pub fn mark_if_grouped(self) -> Option<DecimalMark> {
        match self.with_point?.total_cmp(&self.with_comma?) {
            std::cmp::Ordering::Greater => Some(DecimalMark::Point),
            std::cmp::Ordering::Less => Some(DecimalMark::Comma),
            std::cmp::Ordering::Equal => None,
        }
    }
}

/// Wide, Arabic, Persian and Devanagari digits as ASCII, and anything else unchanged.
fn ascii_digit(character: char) -> char {
    let value = |zero: char| char::from_digit(u32::from(character).checked_sub(zero.into())?, 10);
    ['０', '٠', '۰', '०']
        .into_iter()
        .find_map(value)
        .unwrap_or(character)
}

fn read(text: &str, decimal: char, grouping: char) -> Option<f64> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once(decimal).unwrap_or((digits, ""));
    let groups: Vec<&str> = whole
        .split(|c| c == grouping || SPACERS.contains(&c))
        .collect();
    if let [first, middle @ .., last] = &groups[..] {
        // Indian numbers have groups of two before the last.
        let well_grouped = (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && middle.iter().all(|group| (2..=3).contains(&group.len()))
            && last.len() == 3;
        well_grouped.then_some(())?;
    }
    let whole = groups.concat();
    (whole
        .bytes()
        .chain(fraction.bytes())
        .all(|byte| byte.is_ascii_digit()))
    .then_some(())?;
    let value: f64 = format!("{whole}.{fraction}e{exponent}").parse().ok()?;
    value.is_finite().then_some(value)
}
