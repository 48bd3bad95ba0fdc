//! Words along a graph: of cells that neighbour one another, or of words that link end to start.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{Result, fail};
use crate::words::{Letter, WordId, WordSet};

/// Says whether a search may go on, which on a large graph it could for ever.
pub type Permit<'a> = &'a dyn Fn() -> Result<()>;

/// A cell that a word may pass through.
pub struct Node {
    /// What it adds to the word: one letter or more.
    pub letters: Vec<Letter>,
    /// The places of the cells that may follow it.
    pub next: Vec<usize>,
}

/// Whether a word may come back to a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visits {
    /// Each at most once.
    Once,
    /// Each any number of times.
    Any,
}

impl WordSet {
    /// Its words that can be spelled by going from cell to cell, from any start.
    pub fn along(&self, graph: &[Node], visits: Visits, permit: Permit<'_>) -> Result<Self> {
        let (starts, mut ids) = (Vec::from_iter(0..graph.len()), Vec::new());
        let mut taken = vec![false; graph.len()];
        for &id in self.ids() {
            let word = self.lexicon().letters(id);
            ids.extend(trace(word, &starts, graph, visits, &mut taken, permit)?.then_some(id));
        }
        Ok(Self::new(self.lexicon(), ids))
    }

    /// The shortest chains of its words that use every one of `letters`, `most` of them at most.
    /// Each word begins with the last letter of the one before, and the first with `first`.
    /// Chains that begin with likelier words come first.
    pub fn chains(
        &self,
        letters: &[Letter],
        first: Option<Letter>,
        most: usize,
        permit: Permit<'_>,
    ) -> Result<Vec<Vec<WordId>>> {
        if letters.len() > Missing::BITS as usize {
            fail!("A chain is searched for {} letters at most.", Missing::BITS);
        }
        let mut search = Chains {
            links: FxHashMap::default(),
            dead_ends: FxHashSet::default(),
            found: Vec::new(),
            most,
            permit,
        };
        let bits = |word: &[Letter]| -> Missing {
            let places = (0..letters.len()).filter(|&place| word.contains(&letters[place]));
            places.map(|place| 1 << place).sum()
        };
        for id in self.likeliest(usize::MAX) {
            let word = self.lexicon().letters(id);
            let link = (id, word.last().copied(), bits(word));
            for start in [None, word.first().copied()] {
                search.links.entry(start).or_default().push(link);
            }
        }
        let start = (first, bits(letters));
        if let Some(length) = search.fewest_words(start)? {
            search.extend(&mut Vec::new(), start, length)?;
        }
        Ok(search.found)
    }
}

/// Whether `rest` can be spelled from one of the cells `choices`.
fn trace(
    rest: &[Letter],
    choices: &[usize],
    graph: &[Node],
    visits: Visits,
    taken: &mut [bool],
    permit: Permit<'_>,
) -> Result<bool> {
    permit()?;
    for &place in choices {
        let Node { letters, next } = &graph[place];
        let Some(rest) = rest.strip_prefix(&letters[..]).filter(|_| !taken[place]) else {
            continue;
        };
        taken[place] = visits == Visits::Once;
        let is_traced = rest.is_empty() || trace(rest, next, graph, visits, taken, permit)?;
        taken[place] = false;
        if is_traced {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A bit for each letter that a chain has yet to use.
type Missing = u32;
/// All that matters of a chain: the letter that its next word begins with, and what it lacks.
type End = (Option<Letter>, Missing);
/// A word, its last letter and the letters that it uses.
type Link = (WordId, Option<Letter>, Missing);

struct Chains<'a> {
    /// By their first letter, and all under none.
    links: FxHashMap<Option<Letter>, Vec<Link>>,
    /// Ends that so many more words cannot finish.
    dead_ends: FxHashSet<(End, usize)>,
    found: Vec<Vec<WordId>>,
    most: usize,
    permit: Permit<'a>,
}

impl Chains<'_> {
    fn steps(&self, (first, missing): End) -> impl Iterator<Item = (WordId, End)> {
        let links = self.links.get(&first).into_iter().flatten();
        links.map(move |&(id, last, used)| (id, (last, missing & !used)))
    }

    /// Goes breadth first, so that it also ends where no chain exists.
    fn fewest_words(&self, start: End) -> Result<Option<usize>> {
        let (mut seen, mut ends, mut length) = (FxHashSet::default(), vec![start], 0);
        while !ends.is_empty() {
            length += 1;
            for end in std::mem::take(&mut ends) {
                (self.permit)()?;
                for (_, next) in self.steps(end) {
                    if next.1 == 0 {
                        return Ok(Some(length));
                    }
                    ends.extend(seen.insert(next).then_some(next));
                }
            }
        }
        Ok(None)
    }

    /// Notes every way to finish `chain` with `left` more words.
    fn extend(&mut self, chain: &mut Vec<WordId>, end: End, left: usize) -> Result<()> {
        let before = self.found.len();
        if before == self.most || self.dead_ends.contains(&(end, left)) {
            return Ok(());
        }
        if left == 0 {
            self.found.push(chain.clone());
            return Ok(());
        }
        (self.permit)()?;
        let steps = self.steps(end).filter(|(_, next)| left > 1 || next.1 == 0);
        for (id, next) in steps.collect::<Vec<_>>() {
            chain.push(id);
            self.extend(chain, next, left - 1)?;
            chain.pop();
        }
        if self.found.len() == before {
            self.dead_ends.insert((end, left));
        }
        Ok(())
    }
}
