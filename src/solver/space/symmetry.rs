//! The renamings of letters and places that leave a game unchanged, such as swapping two colours
//! of Mastermind. Positions, or moves, that one of them turns into each other cost the same.
//!
//! Nothing is taken on trust. Each swap of two letters or two places is checked against the words,
//! their weights and the rule, and every renaming that is used is made of swaps that passed.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::pattern::LONGEST;
use super::rule::{Role, Rule};
use super::{Space, Spelling};
use crate::hash::scramble;
use crate::solver::budget::{Budget, Stopped};
use crate::solver::key::{Key, Kind};
use crate::words::WordId;

/// With a larger alphabet no symmetry is looked for.
const MOST_LETTERS: usize = 16;
/// The most orders of the places that are tried on a position: all those of five places.
const MOST_ORDERS: usize = 120;

/// Where each letter and each place goes.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Renaming {
    letters: [u8; MOST_LETTERS],
    places: [u8; LONGEST],
}

impl Renaming {
    fn none() -> Self {
        Self {
            letters: std::array::from_fn(|letter| letter as u8),
            places: std::array::from_fn(|place| place as u8),
        }
    }

    fn swapping_letters(one: usize, other: usize) -> Self {
        let mut renaming = Self::none();
        renaming.letters.swap(one, other);
        renaming
    }

    fn then_swapping_places(mut self, one: usize, other: usize) -> Self {
        self.places.swap(one, other);
        self
    }

    /// What `word` becomes, at four bits a letter.
    #[inline]
    fn of(&self, word: &[u32]) -> u64 {
        let moved = |(&letter, &place): (&u32, &u8)| {
            u64::from(self.letters[letter as usize % MOST_LETTERS]) << (4 * place)
        };
        word.iter().zip(&self.places).map(moved).sum()
    }

    /// The key of the set that `words` become.
    fn key(&self, spelling: &Spelling, words: &[WordId]) -> Key {
        (words
            .iter()
            .map(|&word| Key::of(Kind::Spelling, self.of(spelling.of(word)))))
        .sum()
    }
}

/// For each letter, how many of some words have it at each place.
type Census = [[u32; LONGEST]; MOST_LETTERS];

fn census(spelling: &Spelling, words: &[WordId]) -> Census {
    let mut census = Census::default();
    for &word in words {
        for (place, &letter) in spelling.of(word).iter().enumerate() {
            census[letter as usize][place] += 1;
        }
    }
    census
}

/// Sorts the numbers below `count` into classes, each with the first that it `can_swap` with.
fn classes(count: usize, mut can_swap: impl FnMut(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let mut classes: Vec<Vec<usize>> = Vec::new();
    for member in 0..count {
        match classes.iter_mut().find(|class| can_swap(class[0], member)) {
            Some(class) => class.push(member),
            None => classes.push(vec![member]),
        }
    }
    classes
}

/// The symmetries of a space, while all of its guesses are allowed.
pub(crate) struct Symmetry {
    /// Classes of letters, and of places, whose members can be rearranged freely.
    letters: Vec<Vec<usize>>,
    places: Vec<Vec<usize>>,
    /// Rearrangements of the places, the one that moves nothing first.
    orders: Vec<Renaming>,
    /// Every guess, by its spelling.
    guesses: FxHashMap<u64, WordId>,
    /// How many words the lexicon has.
    words: usize,
}

impl Symmetry {
    /// None if the game has none.
    pub fn find(space: &Space, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let lexicon = space.lexicon();
        let mut lengths = lexicon.ids().map(|word| lexicon.letters(word).len());
        let length = lengths.next().unwrap_or(0);
        if lexicon.alphabet().len() > MOST_LETTERS
            || !(1..=LONGEST).contains(&length)
            || lengths.any(|other| other != length)
        {
            return Ok(None);
        }
        let (spelling, words) = (space.spelling(), space.guesses());
        let spelt = |&word: &WordId| (Renaming::none().of(spelling.of(word)), word);
        let guesses: FxHashMap<_, _> = words.iter().map(spelt).collect();
        let holds = |swap: Renaming| {
            let mut images = vec![None; lexicon.len()];
            let keeps_words = words.iter().all(|&word| {
                let image = guesses.get(&swap.of(spelling.of(word))).copied();
                images[word.index()] = image;
                image.is_some_and(|image| lexicon.weight(image) == lexicon.weight(word))
            });
            keeps_words && keeps_rule(space, &swap, &images, budget)
        };
        let letters = classes(lexicon.alphabet().len(), |one, other| {
            holds(Renaming::swapping_letters(one, other))
        });
        let places = classes(length, |one, other| {
            holds(Renaming::none().then_swapping_places(one, other))
        });
        budget.check()?;

        let mut orders = vec![Renaming::none()];
        for class in &places {
            for (known, &place) in class.iter().enumerate() {
                let swaps = |order: Renaming| {
                    (class[..known].iter())
                        .map(move |&other| order.then_swapping_places(place, other))
                };
                orders.extend(orders.clone().into_iter().flat_map(swaps));
                orders.truncate(MOST_ORDERS);
            }
        }
        let has_any = letters.len() < lexicon.alphabet().len() || places.len() < length;
        Ok(has_any.then_some(Self {
            letters,
            places,
            orders,
            guesses,
            words: lexicon.len(),
        }))
    }

    /// How many guesses the game has.
    pub fn guesses(&self) -> usize {
        self.guesses.len()
    }

    /// A key that two sets of `words` share only if a symmetry turns one into the other, and then
    /// usually do. Places and letters are put in order by how the words use them.
    pub fn key(&self, spelling: &Spelling, words: &[WordId]) -> Key {
        let (census, length) = (census(spelling, words), spelling.length);
        let mut marks = [0u64; LONGEST];
        for counts in census.iter().take(self.letters.iter().map(Vec::len).sum()) {
            let counts = &counts[..length];
            let spread: u64 = counts
                .iter()
                .map(|&count| u64::from(count) * u64::from(count + 1021))
                .sum();
            for (mark, &count) in marks.iter_mut().zip(counts) {
                *mark = mark.wrapping_add(scramble(spread << 20 ^ u64::from(count)));
            }
        }
        let mut renaming = Renaming::none();
        rearrange(&self.places, &mut renaming.places, |place| marks[place]);
        let places = renaming.places;
        rearrange(&self.letters, &mut renaming.letters, |letter| {
            moved(&census[letter], &places[..length])
        });
        renaming.key(spelling, words)
    }

    /// Keeps the first of each class of `items` whose guesses are symmetric with these `candidates`.
    pub fn keep_distinct<T>(
        &self,
        spelling: &Spelling,
        candidates: &[WordId],
        items: &mut Vec<T>,
        guess: impl Fn(&T) -> WordId,
    ) {
        let renamings = self.keeping(spelling, candidates);
        if renamings.is_empty() {
            return;
        }
        let (mut seen, mut waiting) = (vec![false; self.words], Vec::new());
        let mut is_first = |word: WordId| !std::mem::replace(&mut seen[word.index()], true);
        items.retain(|item| {
            let is_new = is_first(guess(item));
            waiting.extend(is_new.then(|| guess(item)));
            while let Some(word) = waiting.pop() {
                let images = (renamings.iter())
                    .filter_map(|renaming| self.guesses.get(&renaming.of(spelling.of(word))));
                waiting.extend(images.filter(|&&image| is_first(image)));
            }
            is_new
        });
    }

    /// Some symmetries that turn `words` into themselves. Others are made by combining those.
    fn keeping(&self, spelling: &Spelling, words: &[WordId]) -> Vec<Renaming> {
        let (census, length) = (census(spelling, words), spelling.length);
        let own_key = std::cell::LazyCell::new(|| Renaming::none().key(spelling, words));
        let keeps = |renaming: &Renaming| renaming.key(spelling, words) == *own_key;
        let mut found = Vec::new();
        for class in &self.letters {
            classes(class.len(), |one, other| {
                let swap = Renaming::swapping_letters(class[one], class[other]);
                let holds = census[class[one]] == census[class[other]] && keeps(&swap);
                found.extend(holds.then_some(swap));
                holds
            });
        }
        // Two letters must be used alike for one to become the other, which leaves few to try.
        let marks = |order: &Renaming| -> [u64; MOST_LETTERS] {
            census
                .each_ref()
                .map(|counts| moved(counts, &order.places[..length]))
        };
        let own_marks = marks(&self.orders[0]);
        let mut reached = vec![self.orders[0].places];
        for &order in &self.orders[1..] {
            let (mut renaming, marks) = (order, marks(&order));
            let mut is_taken = [false; MOST_LETTERS];
            let is_matched = self.letters.iter().all(|class| {
                class.iter().all(|&letter| {
                    let mut images = class.iter().copied();
                    let image =
                        images.find(|&image| !is_taken[image] && own_marks[image] == marks[letter]);
                    image
                        .inspect(|&image| {
                            (is_taken[image], renaming.letters[letter]) = (true, image as u8)
                        })
                        .is_some()
                })
            });
            if is_matched && !reached.contains(&order.places) && keeps(&renaming) {
                found.push(renaming);
                // An order that those found can make together adds nothing.
                let mut next = 0;
                while next < reached.len() && reached.len() < MOST_ORDERS {
                    for renaming in &found {
                        let combined =
                            reached[next].map(|place| renaming.places[usize::from(place)]);
                        if !reached.contains(&combined) {
                            reached.push(combined);
                        }
                    }
                    next += 1;
                }
            }
        }
        found
    }
}

/// Sums up a letter's `counts` once they have moved to `places`.
#[inline]
fn moved(counts: &[u32; LONGEST], places: &[u8]) -> u64 {
    let shifted = counts
        .iter()
        .zip(places)
        .map(|(&count, &place)| u64::from(count).rotate_left(13 * u32::from(place)));
    shifted.fold(0, u64::wrapping_add)
}

/// Sends the members of each class to each other's places, in descending order of `mark`.
fn rearrange(classes: &[Vec<usize>], images: &mut [u8], mark: impl Fn(usize) -> u64) {
    for class in classes {
        let mut marked = [(Reverse(0), 0); MOST_LETTERS];
        for (marked, &member) in marked.iter_mut().zip(class) {
            *marked = (Reverse(mark(member)), member);
        }
        marked[..class.len()].sort_unstable();
        for (&(_, member), &image) in marked.iter().zip(class) {
            images[member] = image as u8;
        }
    }
}

/// Whether each guess, after a `swap` that takes words to their `images`, makes the same groups.
fn keeps_rule(space: &Space, swap: &Renaming, images: &[Option<WordId>], budget: &Budget) -> bool {
    match space.rule() {
        // A pattern tells which features two words share, whatever their letters and places are called.
        Rule::Wordle | Rule::Counts(_) => true,
        Rule::Patterns(_) => swap.places == Renaming::none().places,
        Rule::Tiles(tiles) => {
            let letters = || (0..).zip(&swap.letters[..space.lexicon().alphabet().len()]);
            let tile = |guess, secret: u32| tiles.row(guess, Role::Guess)[secret as usize];
            letters().all(|(guess, &renamed)| {
                letters().all(|(secret, &image)| {
                    tile(guess, secret) == tile(renamed.into(), image.into())
                })
            })
        }
        Rule::Table(table) => table.is_symmetric(images, budget),
    }
}
