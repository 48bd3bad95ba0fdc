//! Times and checks the exact solver: `cargo bench --bench exact -- --help`.

mod memory;
mod opening;
mod run;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use clap::{CommandFactory, Parser};
use opening::Opening;
use run::{Result, Run};
use wordsh::platform::Watch;
use wordsh::solver::{
    self, Line, Mode, Outcome, Problem, ScoredGuess, Search, Solution, Tree, Verdict, score,
};
use wordsh::words::{WordId, shipped};

/// Times whole runs of `wordsh` proving the best play on Wordle's word lists.
#[derive(Parser)]
struct Arguments {
    /// A folder with original-answers.txt, original-allowed.txt, nyt-answers.txt,
    /// nyt-extended-answers.txt and nyt-allowed.txt.
    lists: Option<PathBuf>,
    /// The program of alex1770/wordle, to time on the same work. It takes minutes.
    #[arg(long)]
    peer: Option<PathBuf>,
    /// Instead of timing, reproduces the published totals and replays each strategy.
    #[arg(long, conflicts_with = "peer")]
    check: bool,
    /// Also proves that no other opener is better. This can take an hour.
    #[arg(long, requires = "check")]
    every_opener: bool,
    /// Instead, solves whole lists for this many seconds each, and replays the strategies.
    #[arg(long, conflicts_with_all = ["peer", "check"])]
    whole: Option<f64>,
    /// Passed by Cargo.
    #[arg(long, hide = true)]
    bench: bool,
}

/// The names of the files of answers and of allowed guesses.
type Lists = [&'static str; 2];
const ORIGINAL: Lists = ["original-answers.txt", "original-allowed.txt"];
const NYT: Lists = ["nyt-answers.txt", "nyt-allowed.txt"];
const EXTENDED: Lists = ["nyt-extended-answers.txt", "nyt-allowed.txt"];

/// A result that Alex Selby has proved.
#[derive(Clone, Copy)]
struct Case {
    lists: Lists,
    mode: Mode,
    guesses: u32,
    opener: Option<&'static str>,
    /// `None` where no strategy always wins.
    total: Option<u64>,
}

const fn case(lists: Lists, mode: Mode, opener: &'static str, total: u64) -> Case {
    Case {
        lists,
        mode,
        guesses: 6,
        opener: Some(opener),
        total: Some(total),
    }
}

const SALET: Case = case(ORIGINAL, Mode::Normal, "salet", 7920);
const TARSE: Case = case(EXTENDED, Mode::Normal, "tarse", 11219);
const HARD_TARSE: Case = case(EXTENDED, Mode::Hard, "tarse", 11627);
const HARD_SALET: Case = case(ORIGINAL, Mode::Hard, "salet", 8122);

/// The best opener for each pair of lists and each mode.
const BEST: [Case; 6] = [
    SALET,
    case(NYT, Mode::Normal, "tarse", 7883),
    TARSE,
    HARD_SALET,
    case(NYT, Mode::Hard, "salet", 8097),
    HARD_TARSE,
];

const OTHERS: [Case; 8] = [
    case(ORIGINAL, Mode::Normal, "reast", 7923),
    case(ORIGINAL, Mode::Normal, "crane", 7930),
    case(ORIGINAL, Mode::Normal, "raise", 8014),
    case(ORIGINAL, Mode::Normal, "adieu", 8370),
    case(NYT, Mode::Normal, "salet", 7894),
    case(EXTENDED, Mode::Normal, "slate", 11283),
    Case {
        guesses: 5,
        ..case(ORIGINAL, Mode::Hard, "palet", 8206)
    },
    Case {
        guesses: 5,
        total: None,
        ..HARD_SALET
    },
];

impl Case {
    fn files(&self, folder: &Path) -> [PathBuf; 2] {
        self.lists.map(|name| folder.join(name))
    }

    fn without_opener(self) -> Self {
        Self {
            opener: None,
            ..self
        }
    }

    fn name(&self) -> String {
        let list = self.lists[0].trim_end_matches("-answers.txt");
        let opener = self.opener.unwrap_or("every opener");
        format!(
            "{list}, {:?}, {} guesses, {opener}",
            self.mode, self.guesses
        )
    }
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let Some(folder) = &arguments.lists else {
        return Ok(Arguments::command().print_help()?);
    };
    if let Some(seconds) = arguments.whole {
        return whole_lists(folder, Duration::try_from_secs_f64(seconds)?);
    }
    if !arguments.check {
        return race(folder, arguments.peer.as_deref());
    }
    let open_cases = BEST
        .map(Case::without_opener)
        .into_iter()
        .filter(|_| arguments.every_opener);
    (BEST.into_iter().chain(OTHERS).chain(open_cases)).try_for_each(|case| check(case, folder))
}

fn check(case: Case, folder: &Path) -> Result<()> {
    let [answers, allowed] = case.files(folder);
    let opening = Opening::read(&answers, &allowed)?;
    let problem = Problem {
        mode: case.mode,
        guesses_left: Some(case.guesses),
        ..opening.problem()
    };
    let lexicon = problem.space.lexicon();
    let find = |word| {
        lexicon
            .find(&lexicon.language().letters(word))
            .ok_or("unlisted opener")
    };
    let search = Search {
        opener: case.opener.map(find).transpose()?,
        ..Search::default()
    };
    let start = Instant::now();
    let (total, result) = match solver::solve(&problem, &search, &Watch::default())? {
        Verdict::Solved(solution) if solution.proven => {
            let line = replayed(&problem, &solution)?;
            let opener = lexicon.spelling(line.guess);
            (
                Some(line.total),
                format!("{opener} {}, worst {}", line.total, line.worst),
            )
        }
        Verdict::Unsolvable => (None, "cannot always win".to_owned()),
        _ => return Err("the search did not finish".into()),
    };
    println!("{:48}{result:24}{:>10.2?}", case.name(), start.elapsed());
    assert_eq!(total, case.total);
    Ok(())
}

/// Searches for a `time` with every word as a candidate.
fn whole_lists(folder: &Path, time: Duration) -> Result<()> {
    let mut lists = vec![("shipped", Opening::new(&shipped::english(), 5))];
    for [_, name] in [ORIGINAL, NYT] {
        lists.push((name, Opening::read(&folder.join(name), &folder.join(name))?));
    }
    for (name, opening) in lists {
        let (problem, start) = (opening.problem(), Instant::now());
        let search = Search {
            time: Some(time),
            ..Search::default()
        };
        let result = match solver::solve(&problem, &search, &Watch::default())? {
            Verdict::Solved(solution) => {
                let Line {
                    guess,
                    total,
                    mean,
                    worst,
                } = replayed(&problem, &solution)?;
                let (opener, bound) = (
                    problem.space.lexicon().spelling(guess),
                    solution.lower_bound,
                );
                format!("{opener} {total}, worst {worst}, mean {mean:.4}, none below {bound:.4}")
            }
            verdict => format!("{verdict:?}"),
        };
        println!(
            "{name:22}{:>6} words: {result}, {:.2?}",
            problem.candidates.len(),
            start.elapsed()
        );
    }
    Ok(())
}

/// The first line of `solution`, once its strategy has been played to its total.
fn replayed(problem: &Problem, solution: &Solution) -> Result<Line> {
    let turns = |&secret| replay(problem, &solution.tree, secret).map(u64::from);
    let total: Option<u64> = problem.candidates.iter().map(turns).sum();
    assert_eq!(
        total.ok_or("the strategy loses, or breaks a rule")?,
        solution.lines[0].total
    );
    Ok(solution.lines[0])
}

/// The guesses that `tree` takes by the plain rules, unless it loses or makes an illegal guess.
fn replay(problem: &Problem, mut tree: &Tree, secret: WordId) -> Option<u32> {
    let letters = |word| problem.space.lexicon().letters(word);
    let mut clues = Vec::<ScoredGuess>::new();
    for turn in 1..=problem.guesses_left? {
        let guess = letters(tree.guess);
        if clues
            .iter()
            .any(|clue| clue.breach(guess, problem.mode).is_some())
        {
            return None;
        }
        if tree.guess == secret {
            return Some(turn);
        }
        let pattern = score(guess, letters(secret));
        clues.push(ScoredGuess {
            guess: guess.to_vec(),
            pattern,
        });
        tree = &tree
            .branches
            .iter()
            .find(|branch| branch.0 == Outcome(pattern.0))?
            .1;
    }
    None
}

fn race(folder: &Path, peer: Option<&Path>) -> Result<()> {
    println!(
        "{}, {} threads\n",
        solver::vector_path(),
        rayon::current_num_threads()
    );
    println!("{:48}{:>20}{:>20}{:>8}", "", "wordsh", "peer", "ratio");
    let mut peer_on_tarse = None;
    for case in [TARSE, HARD_TARSE, SALET, SALET.without_opener()] {
        let ours = run_wordsh(case, folder)?;
        let theirs = match peer {
            Some(peer) if case.opener.is_some() => Some(run_peer(case, folder, peer)?),
            _ => peer_on_tarse,
        };
        peer_on_tarse = peer_on_tarse.or(theirs);
        print!("{:48}{ours}", case.name());
        if let Some(theirs) = theirs {
            print!("{theirs}{:>8.1}", theirs.time.div_duration_f64(ours.time));
        }
        println!();
    }
    if peer.is_some() {
        println!(
            "\nThe peer needs days for every opener: the last row repeats its time for the first."
        );
    }
    Ok(())
}

fn run_wordsh(case: Case, folder: &Path) -> Result<Run> {
    let [answers, allowed] = case
        .files(folder)
        .map(|file| format!("\"{}\"", file.display()));
    let opener = case
        .opener
        .map_or(String::new(), |word| format!(" --opener {word}"));
    let hard = if case.mode == Mode::Hard {
        " --hard"
    } else {
        ""
    };
    let line = format!("load {answers} --allowed {allowed}; solve wordle{opener}{hard}");
    let (run, reply) = Run::of_wordsh(&line)?;
    assert!(
        reply["proven"] == true && reply["total"].as_u64() == case.total,
        "{reply}"
    );
    Ok(run)
}

fn run_peer(case: Case, folder: &Path, peer: &Path) -> Result<Run> {
    let [answers, allowed] = case.files(folder);
    let mut command = Command::new(peer);
    command.arg("-h").arg(answers).arg("-a").arg(allowed);
    command
        .arg("-w")
        .args(case.opener)
        .args((case.mode == Mode::Hard).then_some("-H"));
    let (run, output) = Run::of(&mut command, Duration::MAX)?;
    let output = output.unwrap_or_default();
    let expected = format!("Best first guess score = {}\n", case.total.unwrap_or(0));
    assert!(output.contains(&expected), "{output}");
    Ok(run)
}
