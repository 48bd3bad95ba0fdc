//! Results that are kept because they are slow to make.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use rustc_hash::{FxBuildHasher, FxHashMap};

/// Values by key, shared between threads. When it is full, the one unused for longest goes.
///
/// It is never locked while a value is made, since a thread that waits for rayon may pick up work
/// that needs the same cache. Two threads may so make one value, and both then get the first.
pub struct Cache<K, V> {
    room: usize,
    /// Each value with the time of its last use, and the time now, counted in uses.
    entries: Mutex<(Entries<K, V>, u64)>,
}

type Entries<K, V> = FxHashMap<K, (V, u64)>;

impl<K, V> Default for Cache<K, V> {
    /// A cache that forgets nothing.
    fn default() -> Self {
        Self::new(usize::MAX)
    }
}

impl<K, V> Cache<K, V> {
    /// A cache with `room` for so many values, one at least.
    pub const fn new(room: usize) -> Self {
        let entries = Mutex::new((FxHashMap::with_hasher(FxBuildHasher), 0));
        Self { room, entries }
    }

    fn lock(&self) -> MutexGuard<'_, (Entries<K, V>, u64)> {
        let mut guard = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        guard.1 += 1;
        guard
    }
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    /// The value for `key`, which `make` gives if it is not kept.
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let Ok(value) = self.try_get(key, || Ok::<_, std::convert::Infallible>(make()));
        value
    }

    /// The same where making it may fail. A failure is not kept.
    pub fn try_get<E>(&self, key: K, make: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        if let (entries, now) = &mut *self.lock()
            && let Some(entry) = entries.get_mut(&key)
        {
            entry.1 = *now;
            return Ok(entry.0.clone());
        }
        let value = make()?;
        let (entries, now) = &mut *self.lock();
        let value = entries.entry(key).or_insert((value, *now)).0.clone();
        if entries.len() > self.room {
            let oldest = entries.values().map(|entry| entry.1).min();
            entries.retain(|_, entry| Some(entry.1) != oldest);
        }
        Ok(value)
    }

    /// Of the values whose keys `serves` accepts, the one that was used last.
    pub fn find(&self, serves: impl Fn(&K) -> bool) -> Option<V> {
        let (entries, now) = &mut *self.lock();
        let serving = entries.iter_mut().filter(|(key, _)| serves(key));
        let (_, entry) = serving.max_by_key(|(_, entry)| entry.1)?;
        entry.1 = *now;
        Some(entry.0.clone())
    }
}

/// A key that stands for one shared value, whatever is in it. It does not keep the value alive.
pub struct Identity<T>(Weak<T>);

impl<T> Identity<T> {
    /// The key of `value` and of its clones.
    pub fn of(value: &Arc<T>) -> Self {
        Self(Arc::downgrade(value))
    }
}

impl<T> PartialEq for Identity<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl<T> Eq for Identity<T> {}

impl<T> Hash for Identity<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ptr().hash(state);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_forgets_failures_and_the_value_unused_for_longest() {
        let cache = Cache::new(2);
        assert_eq!(cache.try_get('a', || Err("no")), Err("no"));
        let asked = "abacab".chars().zip(1..);
        let given = Vec::from_iter(asked.map(|(key, value)| cache.get(key, || value)));
        assert_eq!(given, [1, 2, 1, 4, 1, 6]);
        assert_eq!(cache.find(|&key| key != 'b'), Some(1));
    }
}
