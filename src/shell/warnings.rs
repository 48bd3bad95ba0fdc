//! Warnings that arise deep within a command, and wait for its reply.

use std::sync::{Arc, Mutex, PoisonError};

/// Each is given once, since a guided game reads its list again at every question.
#[derive(Clone, Default)]
pub struct Warnings(Arc<Mutex<Queue>>);

#[derive(Default)]
struct Queue {
    all: Vec<String>,
    given: usize,
}

impl Warnings {
    pub fn add(&self, warning: &str) {
        let mut queue = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !queue.all.iter().any(|known| known == warning) {
            queue.all.push(warning.to_owned());
        }
    }

    /// Those that have not been given yet.
    pub fn take_new(&self) -> Vec<String> {
        let mut queue = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let new = queue.all[queue.given..].to_vec();
        queue.given = queue.all.len();
        new
    }
}
