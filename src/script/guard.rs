//! Holds a running script to its limits, and lets Ctrl-C stop it.
//!
//! Rhai's own limits on steps and sizes miss what happens inside closures and make `push` loops
//! quadratic. So every step only looks at a tick counter, and at each tick the clock and the
//! process's memory are read.
//!
//! Calls nest: a script may ask another for a hint, and a thread that waits for rayon may take up
//! another game of a benchmark. Each call therefore has a frame of its own, on a stack.

use std::cell::{Cell, RefCell};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use rhai::{Dynamic, EvalAltResult, Position};

use super::limits::{Limits, too_deep};
use crate::engine::Random;
use crate::error::{Error, Result, fail};
use crate::platform::Watch;

const TICK: Duration = Duration::from_millis(4);
/// A call into the program that takes this long is a search, whose memory is not the script's.
const SEARCH: Duration = Duration::from_millis(50);
const THREAD_STACK: usize = 256 << 20;
/// How much stack scripts may take on the program's threads, which are all made with more.
const SCRIPT_STACK: usize = 32 << 20;

static TICKS: AtomicU64 = AtomicU64::new(1);

/// Ticks once for each time it is woken, so it sleeps while no script runs.
static TICKER: LazyLock<Thread> = LazyLock::new(|| {
    let tick = || {
        loop {
            thread::park();
            thread::sleep(TICK);
            TICKS.fetch_add(1, Ordering::Relaxed);
        }
    };
    thread::spawn(tick).thread().clone()
});

thread_local! {
    static FRAMES: RefCell<Vec<Frame>> = const { RefCell::new(Vec::new()) };
    /// The tick of the last full check; 0 forces the next.
    static CHECKED: Cell<u64> = const { Cell::new(0) };
    /// The address that the stack must not grow down to.
    static STACK_FLOOR: Cell<usize> = const { Cell::new(0) };
}

/// A result as Rhai's functions give it.
pub type Outcome<T> = Result<T, Box<EvalAltResult>>;

/// A script can catch a failure, but never Ctrl-C.
impl From<Error> for Box<EvalAltResult> {
    fn from(error: Error) -> Self {
        if error == Error::Interrupted {
            stop(error);
            return EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into();
        }
        error.to_string().into()
    }
}

/// Returns early with a formatted error for the script.
macro_rules! throw {
    ($($message:tt)*) => {
        return Err(format!($($message)*).into())
    };
}
pub(super) use throw;

struct Frame {
    limits: Limits,
    watch: Watch,
    /// The most that one call into the solver or the shell counts towards the time limit.
    longest_charge: Duration,
    random: Option<Random>,
    deadline: Instant,
    /// The process's memory at the first check and at the last.
    memory: Option<(usize, usize)>,
    /// The bytes that the script keeps between calls.
    held: usize,
    /// Once set it stays, since `try` can swallow an error.
    stop: Option<Error>,
}

impl Frame {
    fn check(&mut self) -> Result<()> {
        self.stop.clone().map_or(Ok(()), Err)?;
        self.watch.check()?;
        let now = memory_in_use();
        let first = self.memory.map_or(now, |(first, _)| first);
        self.memory = Some((first, now));
        if self.held + now.saturating_sub(first) > self.limits.memory {
            return Err(self.limits.out_of_memory());
        }
        if Instant::now() > self.deadline {
            return Err(self.limits.out_of_time());
        }
        Ok(())
    }
}

fn memory_in_use() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}

#[inline(always)]
fn stack_address() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}

fn with_frame<T>(use_frame: impl FnOnce(&mut Frame) -> T) -> Option<T> {
    FRAMES.with_borrow_mut(|frames| frames.last_mut().map(use_frame))
}

/// A thread with room for a script's recursion, and for dropping deeply nested values.
pub fn roomy_thread() -> thread::Builder {
    thread::Builder::new().stack_size(THREAD_STACK)
}

/// Runs `work`, which calls Rhai and may draw on `random`. Gives also what stopped it, if anything.
pub fn guarded<T>(
    limits: Limits,
    watch: Watch,
    longest_charge: Duration,
    mut random: Option<&mut Random>,
    work: impl FnOnce() -> T,
) -> (T, Option<Error>) {
    FRAMES.with_borrow_mut(|frames| {
        if frames.is_empty() {
            STACK_FLOOR.set(stack_address().saturating_sub(SCRIPT_STACK));
        }
        frames.push(Frame {
            deadline: Instant::now() + limits.time,
            limits,
            watch,
            longest_charge,
            random: (random.as_deref_mut()).map(|lent| std::mem::replace(lent, Random::new(0))),
            memory: None,
            held: 0,
            stop: None,
        });
    });
    let result = work();
    let frame = FRAMES.with_borrow_mut(Vec::pop);
    let (used, stop) = frame.map_or((None, None), |frame| (frame.random, frame.stop));
    if let Some((lent, used)) = random.zip(used) {
        *lent = used;
    }
    (result, stop)
}

/// Whether a script is running on this thread.
pub fn is_running() -> bool {
    with_frame(|_| ()).is_some()
}

/// Whether the script must stop. Called at every step.
#[inline]
pub fn must_stop() -> bool {
    if stack_address() < STACK_FLOOR.get() {
        stop(too_deep());
    }
    let tick = TICKS.load(Ordering::Relaxed);
    if CHECKED.replace(tick) == tick {
        return false;
    }
    TICKER.unpark();
    let failure = with_frame(Frame::check).and_then(Result::err);
    failure.map(stop).is_some()
}

/// Ends the running script for good, with `error`.
pub fn stop(error: Error) {
    with_frame(|frame| _ = frame.stop.get_or_insert(error));
    CHECKED.set(0);
}

/// Ends the script if one step is about to take more `bytes` than it has left beside what it holds.
pub fn reserve(bytes: usize) -> Result<()> {
    let left = with_frame(|frame| (frame.limits, frame.limits.memory - frame.held));
    let Some((limits, _)) = left.filter(|&(_, left)| bytes > left) else {
        return Ok(());
    };
    Err(limits.out_of_memory()).inspect_err(|error| stop(error.clone()))
}

/// Counts `bytes` that the script keeps between calls towards its limit.
pub fn hold(bytes: usize) -> Result<()> {
    reserve(bytes)?;
    with_frame(|frame| frame.held += bytes);
    Ok(())
}

/// What the running script hears of Ctrl-C through.
pub fn watch() -> Watch {
    with_frame(|frame| frame.watch.clone()).unwrap_or_default()
}

/// Runs the program's own `work` for a script, which may honestly take long.
pub fn waiting<T>(work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = work();
    let took = began.elapsed();
    with_frame(|frame| {
        frame.deadline += took.saturating_sub(frame.longest_charge);
        if let Some((first, last)) = frame.memory.as_mut().filter(|_| took > SEARCH) {
            let now = memory_in_use();
            *first += now.saturating_sub(*last);
            *last = now;
        }
    });
    result
}

/// Draws on the running script's random numbers.
pub fn with_random<T>(draw: impl FnOnce(&mut Random) -> T) -> Result<T> {
    match with_frame(|frame| frame.random.as_mut().map(draw)).flatten() {
        Some(drawn) => Ok(drawn),
        None => fail!(
            "There are no random numbers here, since the result must be the same every time. \
             Draw them in `guess`, `pick`, `setup` or `move`."
        ),
    }
}
