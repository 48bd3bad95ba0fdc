//! The chance of each letter after the six before it: n-grams with modified Kneser-Ney smoothing.
//!
//! Only the four basic operations touch the numbers, so they are the same on every platform.

use std::ops::Range;

/// A letter's number in the model. Nought pads an n-gram that the end of its word cuts short.
pub(super) type Symbol = u8;

/// Stands before the first letter of a word and after the last.
pub(super) const EDGE: Symbol = 1;

/// The most symbols in an n-gram, a byte each in a `u64`.
pub(super) const ORDER: usize = 7;

/// The longest known n-gram that a text ends with: all that the model remembers of that text.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Context(u32);

const EMPTY: Context = Context(0);

/// An n-gram that some word has.
#[derive(Clone, Copy, Default)]
struct Node {
    /// Where the n-grams begin that add a symbol to this one. They end where the next node's begin.
    first_child: u32,
    /// This n-gram without its first symbol.
    shorter: Context,
    /// The chance of its last symbol after the others, before shorter contexts add theirs.
    chance: f32,
    /// As a context, the chance that it leaves to `shorter` to share out.
    leftover: f32,
}

/// Every n-gram of some words, as a trie: the shortest first, and each length in order.
pub(super) struct Ngrams {
    nodes: Vec<Node>,
    last_symbols: Vec<Symbol>,
    /// Where the n-grams of each length begin, and where the longest end.
    levels: Vec<usize>,
    /// How many symbols share what even the empty context leaves over.
    symbols: usize,
}

impl Ngrams {
    /// Learns from `text`, in which every word stands between two [`EDGE`]s that it shares with its
    /// neighbours, and every symbol is below `symbols`.
    pub fn learn(text: &[Symbol], symbols: usize) -> Self {
        let (mut ngrams, mut counts) = Self::trie(&sorted_windows(text), symbols);
        // Below the full order, an n-gram counts once for each symbol that is seen before it.
        for parent in 1..ngrams.levels[ORDER] {
            let shorter = ngrams.nodes[parent].shorter;
            for child in ngrams.children(parent) {
                let found = ngrams.child(shorter, ngrams.last_symbols[child]);
                let link = found.unwrap_or_default();
                ngrams.nodes[child].shorter = Context(link as u32);
                counts[link] += 1;
            }
        }
        (0..ORDER).for_each(|length| ngrams.smooth(length, &counts));
        ngrams
    }

    /// The trie, and how often each n-gram occurs if nothing can be put before it.
    fn trie(windows: &[u64], symbols: usize) -> (Self, Vec<u32>) {
        // The n-grams that a window is the first to have, by the lengths of their parents.
        let unseen = |at: usize| {
            let before = at.checked_sub(1).map_or(0, |before| windows[before]);
            let shared = (before ^ windows[at]).leading_zeros() as usize / 8;
            shared..8 - windows[at].trailing_zeros() as usize / 8
        };
        let mut levels = vec![0; ORDER + 2];
        levels[1] = 1;
        (0..windows.len())
            .flat_map(unseen)
            .for_each(|parent| levels[parent + 2] += 1);
        (2..levels.len()).for_each(|length| levels[length] += levels[length - 1]);

        // One more node marks where the children of the last one end.
        let size = levels[ORDER + 1] + 1;
        let (mut nodes, mut last_symbols) = (vec![Node::default(); size], vec![0; size]);
        let mut counts = vec![0; size];
        nodes[0].first_child = 1;
        nodes[size - 1].first_child = levels[ORDER + 1] as u32;
        let mut next = levels.clone();
        for (at, window) in windows.iter().enumerate() {
            let (window, unseen) = (window.to_be_bytes(), unseen(at));
            for parent in unseen.clone() {
                let node = next[parent + 1];
                nodes[node].first_child = next[parent + 2] as u32;
                last_symbols[node] = window[parent];
                next[parent + 1] += 1;
            }
            if window[0] == EDGE {
                (2..=unseen.end).for_each(|length| counts[next[length] - 1] += 1);
            } else if unseen.end == ORDER {
                counts[next[ORDER] - 1] += 1;
            }
        }
        let ngrams = Self {
            nodes,
            last_symbols,
            levels,
            symbols,
        };
        (ngrams, counts)
    }

    /// Turns counts into chances for the contexts of one length.
    fn smooth(&mut self, length: usize, counts: &[u32]) {
        let discounts = discounts(&counts[self.levels[length + 1]..self.levels[length + 2]]);
        for context in self.levels[length]..self.levels[length + 1] {
            let children = self.children(context);
            let total = counts[children.clone()].iter().sum::<u32>() as f32;
            let mut leftover = if children.is_empty() { 1.0 } else { 0.0 };
            for child in children {
                let discount = discounts[counts[child].min(3) as usize];
                self.nodes[child].chance = (counts[child] as f32 - discount) / total;
                leftover += discount / total;
            }
            self.nodes[context].leftover = leftover;
        }
    }

    fn children(&self, node: usize) -> Range<usize> {
        self.nodes[node].first_child as usize..self.nodes[node + 1].first_child as usize
    }

    fn child(&self, context: Context, symbol: Symbol) -> Option<usize> {
        let children = self.children(context.0 as usize);
        let found = self.last_symbols[children.clone()].binary_search(&symbol);
        found.ok().map(|at| children.start + at)
    }

    /// `context`, then ever shorter ends of it down to the empty one.
    fn endings(&self, context: Context) -> impl Iterator<Item = Context> {
        let shorter =
            |&context: &Context| (context != EMPTY).then(|| self.nodes[context.0 as usize].shorter);
        std::iter::successors(Some(context), shorter)
    }

    /// The context of a text of which only the last symbol is known. [`EDGE`] begins a word.
    pub fn after_only(&self, symbol: Symbol) -> Context {
        self.after(EMPTY, symbol)
    }

    /// The context once `symbol` has been added.
    pub fn after(&self, context: Context, symbol: Symbol) -> Context {
        match (self.endings(context)).find_map(|ending| self.child(ending, symbol)) {
            Some(node) if node >= self.levels[ORDER] => self.nodes[node].shorter,
            node => Context(node.unwrap_or_default() as u32),
        }
    }

    /// The chance that `symbol` comes next. It is never nought.
    pub fn chance(&self, context: Context, symbol: Symbol) -> f32 {
        let (mut chance, mut share) = (0.0, 1.0);
        for ending in self.endings(context) {
            if let Some(child) = self.child(ending, symbol) {
                chance += share * self.nodes[child].chance;
            }
            share *= self.nodes[ending.0 as usize].leftover;
        }
        chance + share / self.symbols as f32
    }

    /// The [`chance`](Self::chance) of every symbol at once.
    pub fn chances(&self, context: Context, chances: &mut Vec<f32>) {
        chances.clear();
        chances.resize(self.symbols, 0.0);
        let mut share = 1.0;
        for Context(ending) in self.endings(context) {
            let children = self.children(ending as usize);
            let symbols = &self.last_symbols[children.clone()];
            for (child, &symbol) in self.nodes[children].iter().zip(symbols) {
                chances[usize::from(symbol)] += share * child.chance;
            }
            share *= self.nodes[ending as usize].leftover;
        }
        let floor = share / self.symbols as f32;
        chances.iter_mut().for_each(|chance| *chance += floor);
    }
}

/// The [`ORDER`] symbols from each place of each word on, the first in the highest byte.
fn sorted_windows(text: &[Symbol]) -> Vec<u64> {
    let alone = |symbol| u64::from(symbol) << 56;
    let windows = || {
        text.iter()
            .rev()
            .skip(1)
            .scan(alone(EDGE), move |rest, &symbol| {
                let window = (alone(symbol) | *rest >> 8) & !0 << (64 - 8 * ORDER);
                *rest = if symbol == EDGE { alone(EDGE) } else { window };
                Some(window)
            })
    };
    // Dealing them out by their first two symbols halves the time that sorting takes.
    let pile = |window: u64| (window >> 48) as usize;
    let mut starts = vec![0; 1 << 16];
    windows().for_each(|window| starts[pile(window)] += 1);
    (1..starts.len()).for_each(|pile| starts[pile] += starts[pile - 1]);
    let mut sorted = vec![0; text.len().saturating_sub(1)];
    for window in windows() {
        starts[pile(window)] -= 1;
        sorted[starts[pile(window)]] = window;
    }
    for pile in starts.windows(2) {
        sorted[pile[0]..pile[1]].sort_unstable();
    }
    sorted
}

/// What is taken from a count of 0, 1, 2 and more for unseen n-grams, by Chen and Goodman's estimate.
pub(super) fn discounts(counts: &[u32]) -> [f32; 4] {
    let mut seen = [1u32; 6];
    (counts.iter()).for_each(|&count| seen[count.min(5) as usize] += 1);
    let seen = seen.map(|ngrams| ngrams as f32);
    let rarity = seen[1] / (seen[1] + 2.0 * seen[2]);
    std::array::from_fn(|count| {
        let whole = count as f32;
        let estimate = whole - (whole + 1.0) * rarity * seen[count + 1] / seen[count];
        // A short list gives wild estimates.
        estimate.clamp(0.3 * whole, 0.95 * whole)
    })
}
