//! The web page's side of the program. The page itself is the TypeScript beside these files.
//!
//! The page sends a [`messages::Request`] to [`program::Program::step`], and hears
//! [`messages::Message`]s until the step is done. `docs/web.md` tells how the parts fit.

mod messages;

mod program;

#[cfg(target_family = "wasm")]
mod exports;

#[cfg(test)]
mod tests;
