//! The clock of a browser, where the standard library has none.

use std::ops::{Add, AddAssign, Sub};
use std::time::Duration;

// The page gives this function to the module, and it touches none of the module's memory.
#[expect(unsafe_code, reason = "an import of the WebAssembly module")]
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// The milliseconds since the page's worker began.
    safe fn now() -> f64;
}

/// A moment, as in [`std::time::Instant`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

impl Instant {
    /// This moment.
    pub fn now() -> Self {
        Self(Duration::from_micros((now() * 1000.0) as u64))
    }

    /// The time since it.
    pub fn elapsed(&self) -> Duration {
        Self::now() - *self
    }

    /// The moment so much `time` later, if it can be told.
    pub fn checked_add(&self, time: Duration) -> Option<Self> {
        self.0.checked_add(time).map(Self)
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0.saturating_add(time))
    }
}

impl AddAssign<Duration> for Instant {
    fn add_assign(&mut self, time: Duration) {
        *self = *self + time;
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}
