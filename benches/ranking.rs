//! Times rankings and hints: `cargo bench --bench ranking -- --help`.

mod opening;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use clap::Parser;
use opening::Opening;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use wordsh::platform::Watch;
use wordsh::solver::{self, LENGTHS, Measure, Mode, Pattern, Problem, ScoredGuess, Space};
use wordsh::words::{WordId, shipped};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROUNDS: usize = 8;
/// As many as `hint` shows.
const ROWS: usize = 5;

/// Times the ranking of every opener by entropy on two word lists. Without lists, times hints on
/// the shipped dictionary.
#[derive(Parser)]
struct Arguments {
    #[arg(requires = "allowed")]
    answers: Option<PathBuf>,
    allowed: Option<PathBuf>,
    /// The program `first` of claytonwramsey/wordle_simd, to time on the same lists.
    #[arg(long, requires = "answers")]
    peer: Option<PathBuf>,
    /// Instead, times the second hint on made-up words, and on ten times as many.
    #[arg(long, conflicts_with = "answers")]
    growth: bool,
    /// Passed by Cargo.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let threads = rayon::current_num_threads();
    println!("{}, {threads} threads\n", solver::vector_path());
    match arguments.answers.zip(arguments.allowed) {
        Some((answers, allowed)) => rank_openers(&answers, &allowed, arguments.peer.as_deref()),
        None if arguments.growth => growth(),
        None => first_hints().and_then(|()| later_hints()),
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

fn rank_openers(answers: &Path, allowed: &Path, peer: Option<&Path>) -> Result<()> {
    let opening = Opening::read(answers, allowed)?;
    let problem = opening.problem();
    let rank = || {
        solver::rank(
            &problem,
            Measure::Entropy,
            problem.allowed.len(),
            &Watch::default(),
        )
    };
    let best = rank()?.hints[0];
    let word = problem.space.lexicon().spelling(best.guess);
    println!(
        "{} openers on {} answers",
        problem.allowed.len(),
        problem.candidates.len()
    );
    println!("The best is {word}, with {:.3} bits\n", best.entropy);

    // In turns, so that a change in the machine's load falls on both alike.
    let (mut ours, mut theirs) = (LeastTimes::default(), LeastTimes::default());
    for _ in 0..ROUNDS {
        for threads in [1, rayon::current_num_threads()] {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()?;
            ours.note(threads, timed(|| pool.install(rank)).1);
        }
        if let Some(peer) = peer {
            time_peer(peer, answers, allowed, &mut theirs)?;
        }
    }
    for (threads, ours) in ours.0 {
        print!("threads {threads}: wordsh {ours:.1?}");
        if let Some(theirs) = theirs.0.get(&threads) {
            let ratio = theirs.div_duration_f64(ours);
            print!(", peer {theirs:.1?}, ratio {ratio:.1}");
        }
        println!();
    }
    Ok(())
}

/// The least time so far, for each number of threads.
#[derive(Default)]
struct LeastTimes(BTreeMap<usize, Duration>);

impl LeastTimes {
    fn note(&mut self, threads: usize, time: Duration) {
        let least = self.0.entry(threads).or_insert(time);
        *least = time.min(*least);
    }
}

/// Runs the peer once, and notes the time that each of its methods reports.
fn time_peer(peer: &Path, answers: &Path, allowed: &Path, times: &mut LeastTimes) -> Result<()> {
    // A line reads "squeeze simd parallel(2x8): find best word: 61.2ms".
    let parse = |line: &str| {
        let millis: f64 = line.rsplit_once(' ')?.1.strip_suffix("ms")?.parse().ok()?;
        let threads = match line.split_once("parallel(") {
            Some((_, rest)) => rest.split_once('x')?.0.parse().ok()?,
            None => 1,
        };
        Some((threads, Duration::from_secs_f64(millis / 1000.0)))
    };
    let output = Command::new(peer).args([answers, allowed]).output()?;
    for (threads, time) in String::from_utf8(output.stdout)?.lines().filter_map(parse) {
        times.note(threads, time);
    }
    if times.0.is_empty() {
        return Err(format!("{} reported no times", peer.display()).into());
    }
    Ok(())
}

fn first_hints() -> Result<()> {
    let watch = &Watch::default();
    println!(
        "First hint\n{:>7}{:>8}{:>10}{:>10}",
        "letters", "words", "entropy", "best"
    );
    for length in LENGTHS {
        let opening = Opening::new(&shipped::english(), length);
        let problem = &opening.problem();
        let (ranking, by_entropy) = timed(|| solver::rank(problem, Measure::Entropy, ROWS, watch));
        let (plans, by_search) = timed(|| solver::best(problem, ROWS, watch));
        ranking.and(plans)?;
        let words = problem.candidates.len();
        println!("{length:>7}{words:>8}{by_entropy:>10.0?}{by_search:>10.0?}");
    }
    Ok(())
}

/// Times `best` once in each position that it leads to where there is a choice to make.
fn later_hints() -> Result<()> {
    println!("\nEvery position with three candidates or more, five letters");
    for mode in [Mode::Normal, Mode::Hard] {
        let opening = Opening::new(&shipped::english(), 5);
        let mut times = Vec::new();
        walk(
            &Problem {
                mode,
                ..opening.problem()
            },
            &mut times,
        )?;
        times.sort();
        let [median, most, all] = [50, 99, 100].map(|share| times[(times.len() - 1) * share / 100]);
        let count = times.len();
        println!(
            "{mode:?}: {count} hints, half within {median:.1?}, 99% within {most:.1?}, all within {all:.1?}"
        );
    }
    Ok(())
}

fn walk(problem: &Problem, times: &mut Vec<Duration>) -> Result<()> {
    let (plans, time) = timed(|| solver::best(problem, ROWS, &Watch::default()));
    times.push(time);
    let (guess, lexicon) = (plans?.hints[0].guess, problem.space.lexicon());
    let mut groups = BTreeMap::<_, Vec<WordId>>::new();
    for &secret in problem.candidates {
        (groups
            .entry(problem.space.outcome(guess, secret))
            .or_default())
        .push(secret);
    }
    for (outcome, candidates) in groups.iter().filter(|(_, group)| group.len() > 2) {
        let clue = ScoredGuess {
            guess: lexicon.letters(guess).to_vec(),
            pattern: Pattern(outcome.0),
        };
        let mut allowed = problem.allowed.to_vec();
        allowed.retain(|&word| clue.breach(lexicon.letters(word), problem.mode).is_none());
        let guesses_left = problem
            .guesses_left
            .map(|left| left - 1)
            .filter(|&left| left > 0);
        walk(
            &Problem {
                candidates,
                allowed: &allowed,
                guesses_left,
                ..*problem
            },
            times,
        )?;
    }
    Ok(())
}

/// Times the second hint of the same number of games on a list, and on one ten times as long.
fn growth() -> Result<()> {
    const GAMES: usize = 20;
    let (watch, mut totals) = (&Watch::default(), Vec::new());
    for count in [13_000, 130_000] {
        let file = tempfile::Builder::new().suffix(".txt").tempfile()?;
        std::fs::write(&file, made_up_words(count))?;
        let opening = Opening::read(file.path(), file.path())?;
        let problem = opening.problem();
        let guess = solver::best(&problem, 1, watch)?.hints[0].guess;
        let mut total = Duration::ZERO;
        for &secret in problem.candidates.iter().step_by(count / GAMES) {
            let told = problem.space.outcome(guess, secret);
            let mut candidates = problem.candidates.to_vec();
            candidates.retain(|&word| problem.space.outcome(guess, word) == told);
            // A space of its own remembers no earlier hint.
            let space = &Space::wordle(problem.space.lexicon().clone());
            let second = Problem {
                space,
                candidates: &candidates,
                guesses_left: Some(5),
                ..problem
            };
            let (hints, time) = timed(|| solver::best(&second, ROWS, watch));
            total += hints.map(|_| time)?;
        }
        println!(
            "{count:>7} words: {:.1?} for the second hint, on average",
            total / GAMES as u32
        );
        totals.push(total);
    }
    println!("Ratio {:.1}", totals[1].div_duration_f64(totals[0]));
    Ok(())
}

/// Five-letter words, each letter taken from the same place in some shipped word.
fn made_up_words(count: usize) -> String {
    let (lexicon, random) = (
        shipped::english().lexicon(5),
        &mut ChaCha8Rng::seed_from_u64(1),
    );
    let real: Vec<_> = lexicon.ids().map(|word| lexicon.letters(word)).collect();
    let mut words = BTreeSet::<String>::new();
    while words.len() < count {
        let letter = |place: usize| Some(real.choose(random)?[place].to_string());
        words.insert((0..5).filter_map(letter).collect());
    }
    Vec::from_iter(words).join("\n")
}
