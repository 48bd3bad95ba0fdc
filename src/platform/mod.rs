//! All that the shell needs from the machine that it runs on: files, the clock, today's date,
//! fresh seeds and interruption.
//!
//! [`Native`] is an operating system. [`Memory`] keeps its files in memory, for a browser or a test.

#[cfg(target_family = "wasm")]
mod clock;
mod interface;
mod memory;
#[cfg(not(target_family = "wasm"))]
mod native;
mod resources;
mod watch;

pub use interface::{FileKind, Lock, Platform};
pub use memory::{Backing, Memory};
#[cfg(not(target_family = "wasm"))]
pub use native::Native;
#[cfg(not(target_family = "wasm"))]
pub use resources::roomy_thread;
pub use resources::{STACK, memory_in_use};
pub use watch::Watch;

#[cfg(target_family = "wasm")]
pub use clock::Instant;
#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;
