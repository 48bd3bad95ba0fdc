//! The days on which something was played.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

/// A set of days. Ten years of them are 120 numbers: for each month, a bit for each day.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Days(BTreeMap<String, u32>);

fn month_and_bit(day: Date) -> (String, u32) {
    (
        format!("{:04}-{:02}", day.year(), day.month()),
        1 << (day.day() - 1),
    )
}

impl Days {
    /// Adds a day.
    pub fn add(&mut self, day: Date) {
        let (month, bit) = month_and_bit(day);
        *self.0.entry(month).or_default() |= bit;
    }

    /// Whether it has `day`.
    pub fn has(&self, day: Date) -> bool {
        let (month, bit) = month_and_bit(day);
        self.0.get(&month).is_some_and(|days| days & bit != 0)
    }

    /// The days in a row up to `today`, or up to yesterday while today is still to be played.
    pub fn streak(&self, today: Date) -> usize {
        let back = std::iter::successors(Some(today), |day| day.yesterday().ok());
        let back = back.skip(usize::from(!self.has(today)));
        back.take_while(|&day| self.has(day)).count()
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_streak_crosses_months_and_ends_after_a_missed_day() {
        let mut days = Days::default();
        for day in [
            date(2025, 12, 28),
            date(2025, 12, 30),
            date(2025, 12, 31),
            date(2026, 1, 1),
        ] {
            days.add(day);
        }
        assert_eq!(
            [1, 2, 3].map(|day| days.streak(date(2026, 1, day))),
            [3, 3, 0]
        );
    }
}
