//! `candidates`: the words that still fit, or the legal moves.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Serialize, Serializer};

use crate::engine::{Block, Board, BoardState, Kind, Listing, OptionSpec, Reply, Report};
use crate::error::{Result, fail};
use crate::play::transcript;
use crate::prose::count;
use crate::shell::command::{Call, Command, Effect};
use crate::shell::context::Context;
use crate::words::WordSet;

pub static CANDIDATES: Command = Command {
    summary: "List the words that still fit",
    details: "The likeliest come first, with their chances, unless all are equally likely.",
    options: &[
        OptionSpec::new(
            "board",
            Kind::Number(1..=u32::MAX),
            "Only this board, or this word of a phrase",
        ),
        OptionSpec::new(
            "all",
            Kind::Flag,
            "Show every word, not just the likeliest screenful",
        ),
        OptionSpec::new("legal", Kind::Flag, "List the legal moves instead"),
        OptionSpec::new(
            "plain",
            Kind::Flag,
            "Every word on a line of its own, and nothing else",
        ),
    ],
    examples: &["guess crane bbybg; candidates"],
    effect: Effect::Helps,
    ..Command::new("candidates", candidates)
};

/// How much of a list of words is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shown {
    Screenful,
    All,
    /// Every word on a line of its own, and nothing else.
    Plain,
}

/// The legal moves.
#[derive(Serialize)]
struct Legal {
    legal: WordSet,
    #[serde(skip)]
    shown: Shown,
}

impl Report for Legal {
    fn blocks(&self) -> Vec<Block> {
        match self.shown {
            Shown::Plain => vec![Block::picture(self.legal.iter())],
            shown => transcript::columns(&self.legal, shown == Shown::All),
        }
    }
}

/// The candidates of some boards.
struct Candidates {
    boards: Vec<Board>,
    listing: Listing,
    /// Whether the game has several boards, which are then named.
    is_labelled: bool,
    shown: Shown,
}

impl Candidates {
    /// Those of all boards, each once.
    fn words(&self) -> Vec<&str> {
        let mut seen = BTreeSet::new();
        let all = self.boards.iter().flat_map(|board| board.candidates.iter());
        let mut words: Vec<_> = all.filter(|&word| seen.insert(word)).collect();
        if let [first, _, ..] = &self.boards[..] {
            words.sort_by_cached_key(|word| first.candidates.lexicon().language().letters(word));
        }
        words
    }

    /// For each of `words`, the chance that it is the answer of one board at least.
    fn chances(&self, words: &[&str]) -> Vec<f64> {
        let mut chances = BTreeMap::new();
        for (word, chance) in (self.boards.iter()).flat_map(|board| board.candidates.chances()) {
            let so_far = chances.entry(word).or_insert(0.0);
            *so_far += (1.0 - *so_far) * chance;
        }
        words.iter().map(|word| chances[word]).collect()
    }
}

/// The everyday ones of `words`, and the obscure ones.
fn by_familiarity(words: &WordSet) -> [WordSet; 2] {
    [false, true]
        .map(|obscure| words.filter_ids(|id| words.lexicon().entry(id).is_obscure() == obscure))
}

impl Serialize for Candidates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            candidates: &'a [&'a str],
            #[serde(skip_serializing_if = "Option::is_none")]
            chances: Option<Vec<f64>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            everyday: Option<Vec<&'a str>>,
        }
        let candidates = &self.words();
        let unfound = (self.boards.last()).filter(|_| self.listing == Listing::Unfound);
        let familiar = unfound.map(|board| by_familiarity(&board.candidates));
        let fields = Fields {
            candidates,
            chances: (self.listing == Listing::Secrets).then(|| self.chances(candidates)),
            everyday: (familiar.as_ref()).map(|[everyday, _]| everyday.iter().collect()),
        };
        fields.serialize(serializer)
    }
}

impl Report for Candidates {
    fn blocks(&self) -> Vec<Block> {
        if self.shown == Shown::Plain {
            return vec![Block::picture(self.words())];
        }
        let (mut blocks, all) = (Vec::new(), self.shown == Shown::All);
        let (noun, verbs) = match self.listing {
            Listing::Unfound => ("word", ["are left", "is left"]),
            Listing::Moves => ("move", ["are legal", "is legal"]),
            _ => ("word", ["fit", "fits"]),
        };
        for board in &self.boards {
            let label = self.is_labelled.then(|| format!("{}: ", board.label));
            let (label, words) = (label.unwrap_or_default(), &board.candidates);
            let (many, verb) = (
                count(words.len(), noun),
                verbs[usize::from(words.len() == 1)],
            );
            blocks.push(Block::strong(format!("{label}{many} {verb}.")));
            match self.listing {
                Listing::Secrets => blocks.extend(transcript::with_chances(words, all)),
                Listing::Unfound => {
                    let [everyday, obscure] = by_familiarity(words);
                    blocks.extend(transcript::columns(&everyday, all));
                    if !obscure.is_empty() {
                        let many = count(obscure.len(), "obscure word");
                        let title = format!("{many}, which another dictionary may lack:");
                        blocks.push(Block::faint(title));
                        blocks.extend(transcript::columns(&obscure, all));
                    }
                }
                _ => blocks.extend(transcript::columns(words, all)),
            }
        }
        blocks
    }
}

fn candidates(shell: &mut Context, call: &Call) -> Result<Reply> {
    let round = shell.session.round()?;
    let shown = match (call.options.flag("plain"), call.options.flag("all")) {
        (true, _) => Shown::Plain,
        (false, true) => Shown::All,
        (false, false) => Shown::Screenful,
    };
    if call.options.flag("legal") {
        let legal = round.position().allowed();
        return Ok(Legal { legal, shown }.into());
    }
    let facts = round.position().facts();
    if facts.listing == Listing::Unknown {
        fail!(
            "{} does not say which words are left. `board` shows the game.",
            round.setup().game
        );
    }
    let mut boards = facts.boards;
    let is_labelled = boards.len() > 1;
    match call.options.number("board").map(|number| number as usize) {
        Some(number) if number > boards.len() => fail!(
            "`board` takes a number from 1 to {} here, not `{number}`.",
            boards.len()
        ),
        Some(number) => boards = vec![boards.swap_remove(number - 1)],
        None if boards.iter().all(|board| board.state == BoardState::Solved) => {}
        None => boards.retain(|board| board.state == BoardState::Open),
    }
    let candidates = Candidates {
        boards,
        listing: facts.listing,
        is_labelled,
        shown,
    };
    Ok(Reply::of(candidates).warning(facts.caveat))
}
