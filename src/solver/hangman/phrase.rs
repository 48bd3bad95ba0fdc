//! Estimates for a phrase, whose words share the misses: sample phrases are drawn word by word
//! and played out, always guessing the letter likeliest to hit.

use rustc_hash::FxHashMap;

use super::ranking::Figures;
use super::table::{Column, HitTable, MISS, Reply, WordIndex};
use crate::error::Result;
use crate::hash::scramble;
use crate::platform::Watch;
use crate::solver::{Hint, Hints, Measure};
use crate::words::Letter;

/// How many words are drawn in all, and how many candidates they may stand for between them.
const SAMPLED_WORDS: usize = 1024;
const SAMPLED_CANDIDATES: usize = 4_000_000;
const FEWEST_SAMPLES: usize = 24;
/// The likeliest letters, which compete for first place.
const CONTENDERS: usize = 3;
/// How many standard errors a rarer letter must win by, so that noise does not pick it.
const CONFIDENCE: f64 = 2.0;

pub(super) fn best(
    tables: &[HitTable],
    figures: &Figures,
    misses_left: u32,
    top: usize,
    watch: &Watch,
) -> Result<Hints<Letter>> {
    let mut playouts = Playouts::new(tables, misses_left);
    let likeliest = figures.ranked(Measure::Frequency);
    let is_free = likeliest.first().is_some_and(|one| one.chance == 1.0);
    let contenders = if is_free { 1 } else { CONTENDERS };
    let mut rows = Vec::new();
    for choice in likeliest.into_iter().take(top.max(contenders)) {
        let misses = playouts.misses_after(choice.guess, watch)?;
        rows.push((playouts.complete(choice, &misses), misses));
    }
    let mut first = 0;
    for at in 1..contenders.min(rows.len()) {
        if clearly_wins_more(&rows[at].1, &rows[first].1, misses_left) {
            first = at;
        }
    }
    let mut choices: Vec<_> = rows.into_iter().map(|(choice, _)| choice).collect();
    if first > 0 {
        choices[..=first].rotate_right(1);
    }
    choices.truncate(top);
    Ok(Hints {
        hints: choices,
        sampled: None,
        proven: false,
    })
}

pub(super) fn appraise(
    tables: &[HitTable],
    choice: Hint<Letter>,
    misses_left: u32,
    watch: &Watch,
) -> Result<Hint<Letter>> {
    let mut playouts = Playouts::new(tables, misses_left);
    let misses = playouts.misses_after(choice.guess, watch)?;
    Ok(playouts.complete(choice, &misses))
}

/// A sign test on the samples that one letter wins and the other loses.
fn clearly_wins_more(misses: &[u32], rival: &[u32], limit: u32) -> bool {
    let only = |winner: &[u32], loser: &[u32]| {
        let pairs = winner.iter().zip(loser);
        (pairs.filter(|&(&winner, &loser)| winner < limit && loser >= limit)).count() as f64
    };
    let (gained, given) = (only(misses, rival), only(rival, misses));
    gained - given > CONFIDENCE * (gained + given).sqrt()
}

/// Some candidates of one slot. Playouts share these, as most of them begin alike.
struct Node {
    rows: Vec<WordIndex>,
    /// For each letter that some of them have, its place in the alphabet and its chance.
    chances: Vec<(usize, f64)>,
}

struct Playouts<'a> {
    tables: &'a [HitTable],
    misses_left: u32,
    /// The letters that any slot hides, in order.
    alphabet: Vec<Letter>,
    /// By slot: each column's place in the alphabet.
    places: Vec<Vec<usize>>,
    /// By slot: the column of each letter of the alphabet.
    columns: Vec<Vec<Option<Column>>>,
    /// Each sample's row for each slot.
    samples: Vec<Vec<WordIndex>>,
    /// Starts with every candidate of each slot.
    nodes: Vec<Node>,
    /// What each row of a node replies to a letter.
    replies: FxHashMap<(usize, Column), Vec<Reply>>,
    children: FxHashMap<(usize, Column, Reply), usize>,
}

impl<'a> Playouts<'a> {
    fn new(tables: &'a [HitTable], misses_left: u32) -> Self {
        let mut alphabet: Vec<_> = tables.iter().flat_map(|one| one.letters.clone()).collect();
        alphabet.sort_unstable();
        alphabet.dedup();
        let (mut places, mut columns) = (Vec::new(), Vec::new());
        for table in tables {
            let place = |letter| alphabet.partition_point(|other| other < letter);
            let of_columns: Vec<_> = table.letters.iter().map(place).collect();
            let mut of_letters = vec![None; alphabet.len()];
            for (column, &place) in (0..).zip(&of_columns) {
                of_letters[place] = Some(column);
            }
            places.push(of_columns);
            columns.push(of_letters);
        }
        let mut playouts = Self {
            tables,
            misses_left,
            alphabet,
            places,
            columns,
            samples: draw(tables),
            nodes: Vec::new(),
            replies: FxHashMap::default(),
            children: FxHashMap::default(),
        };
        for (slot, table) in tables.iter().enumerate() {
            playouts.add_node(slot, table.rows().collect());
        }
        playouts
    }

    /// The misses that each sample takes when `letter` is guessed first.
    fn misses_after(&mut self, letter: Letter, watch: &Watch) -> Result<Vec<u32>> {
        let first = self.alphabet.binary_search(&letter).ok();
        let samples = 0..self.samples.len();
        let play = |sample| watch.check().map(|()| self.play(sample, first));
        samples.map(play).collect()
    }

    fn complete(&self, choice: Hint<Letter>, misses: &[u32]) -> Hint<Letter> {
        let wins = misses.iter().filter(|&&taken| taken < self.misses_left);
        let total: f64 = misses.iter().copied().map(f64::from).sum();
        Hint {
            win_chance: Some(wins.count() as f64 / misses.len() as f64),
            expected: Some(total / misses.len() as f64),
            ..choice
        }
    }

    /// Plays one sample to the end, from a letter of the alphabet or else from a sure miss.
    fn play(&mut self, sample: usize, first: Option<usize>) -> u32 {
        let mut nodes: Vec<_> = (0..self.tables.len()).collect();
        let mut is_guessed = vec![false; self.alphabet.len()];
        let mut misses = u32::from(first.is_none());
        let mut next = first.or_else(|| self.likeliest(&nodes, &is_guessed));
        while let Some(place) = next.filter(|_| misses < self.misses_left) {
            is_guessed[place] = true;
            let mut is_hit = false;
            for (slot, node) in nodes.iter_mut().enumerate() {
                if let Some(column) = self.columns[slot][place] {
                    let reply = self.tables[slot].reply(self.samples[sample][slot], column);
                    is_hit |= reply != MISS;
                    *node = self.child(slot, *node, column, reply);
                }
            }
            misses += u32::from(!is_hit);
            next = self.likeliest(&nodes, &is_guessed);
        }
        misses
    }

    /// None once every word is known, since the rest of the game has no miss.
    fn likeliest(&self, nodes: &[usize], is_guessed: &[bool]) -> Option<usize> {
        if nodes.iter().all(|&node| self.nodes[node].rows.len() == 1) {
            return None;
        }
        let mut chances = vec![0.0; self.alphabet.len()];
        for &(place, chance) in nodes.iter().flat_map(|&node| &self.nodes[node].chances) {
            chances[place] += (1.0 - chances[place]) * chance;
        }
        (0..chances.len())
            .filter(|&place| !is_guessed[place] && chances[place] > 0.0)
            .min_by(|&left, &right| chances[right].total_cmp(&chances[left]))
    }

    fn child(&mut self, slot: usize, node: usize, column: Column, reply: Reply) -> usize {
        let rows = &self.nodes[node].rows;
        if rows.len() == 1 {
            return node;
        }
        if let Some(&child) = self.children.get(&(node, column, reply)) {
            return child;
        }
        let replies = self.replies.entry((node, column)).or_insert_with(|| {
            let reply = |&row: &WordIndex| self.tables[slot].reply(row, column);
            rows.iter().map(reply).collect()
        });
        let fitting = rows
            .iter()
            .zip(replies)
            .filter(|(_, other)| **other == reply);
        let kept: Vec<_> = fitting.map(|(&row, _)| row).collect();
        let child = if kept.len() == rows.len() {
            node
        } else {
            self.add_node(slot, kept)
        };
        self.children.insert((node, column, reply), child);
        child
    }

    fn add_node(&mut self, slot: usize, rows: Vec<WordIndex>) -> usize {
        let table = &self.tables[slot];
        let mut weights = vec![0; table.letters.len()];
        let mut total = 0;
        for &row in &rows {
            total += table.weights[row as usize];
            for hit in table.hits(row) {
                weights[hit.column as usize] += table.weights[row as usize];
            }
        }
        let chances = (self.places[slot].iter().zip(weights))
            .filter(|&(_, weight)| weight > 0)
            .map(|(&place, weight)| (place, weight as f64 / total as f64))
            .collect();
        self.nodes.push(Node { rows, chances });
        self.nodes.len() - 1
    }
}

fn sample_count(tables: &[HitTable]) -> usize {
    let candidates: usize = tables.iter().map(|table| table.weights.len()).sum();
    let affordable = SAMPLED_CANDIDATES / candidates.max(1);
    (affordable.min(SAMPLED_WORDS / tables.len().max(1))).max(FEWEST_SAMPLES)
}

/// Draws each sample's words by weight, the same ones every time.
fn draw(tables: &[HitTable]) -> Vec<Vec<WordIndex>> {
    let mut samples = vec![Vec::new(); sample_count(tables)];
    let mut drawn = 0;
    for table in tables {
        let mut total = 0;
        let add = |weight| {
            total += weight;
            total
        };
        let running: Vec<u64> = table.weights.iter().map(add).collect();
        for sample in &mut samples {
            drawn += 1;
            let point = scramble(drawn) % total;
            sample.push(running.partition_point(|&sum| sum <= point) as WordIndex);
        }
    }
    samples
}
