//! Holds a running script to its limits, and lets Ctrl-C stop it.
//!
//! Rhai's own limits on steps and sizes miss what happens inside closures and make `push` loops
//! quadratic. So every few steps the clock, the stack and the program's memory are read instead.
//!
//! Calls nest: a script may ask another for a hint, and a thread that waits for rayon may take up
//! another game of a benchmark. Each call therefore has a frame of its own, on a stack.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use rhai::{Dynamic, EvalAltResult, Position};

use super::limits::{Limits, too_deep};
use crate::engine::Random;
use crate::error::{Error, Result, fail};
use crate::platform::{Instant, STACK, Watch, memory_in_use};

/// The most steps between two checks.
const STEPS: u32 = 16;
/// How long a reading of the memory serves, since it takes a system call.
const READING: Duration = Duration::from_millis(2);
/// A call into the program that takes this long is a search, whose memory is not the script's.
const SEARCH: Duration = Duration::from_millis(50);

thread_local! {
    static FRAMES: RefCell<Vec<Frame>> = const { RefCell::new(Vec::new()) };
    /// The steps until the next check.
    static STEPS_LEFT: Cell<u32> = const { Cell::new(0) };
    /// The memory in use, and when it must be read again.
    static MEMORY: Cell<Option<(usize, Instant)>> = const { Cell::new(None) };
    static IS_AUDIT_DUE: Cell<bool> = const { Cell::new(false) };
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
    next_audit: Instant,
    /// The address that the stack must not grow down to.
    stack_floor: usize,
    /// The program's memory when the call began.
    first_memory: usize,
    /// The bytes that the script keeps between calls.
    held: usize,
    /// Once set it stays, since `try` can swallow an error.
    stop: Option<Error>,
}

impl Frame {
    fn used(&self, now: Instant) -> usize {
        self.held + memory(now).saturating_sub(self.first_memory)
    }

    fn check(&mut self) -> Result<()> {
        self.stop.clone().map_or(Ok(()), Err)?;
        self.watch.check()?;
        let now = Instant::now();
        let Some(doublings) = (self.limits.memory / self.used(now).max(1)).checked_ilog2() else {
            return Err(self.limits.out_of_memory());
        };
        if now > self.deadline {
            return Err(self.limits.out_of_time());
        }
        if stack_address() < self.stack_floor {
            return Err(too_deep());
        }
        // A value takes two steps or more to double.
        STEPS_LEFT.set(STEPS.min(2 * doublings));
        IS_AUDIT_DUE.set(now > self.next_audit);
        Ok(())
    }
}

fn memory(now: Instant) -> usize {
    let recent = MEMORY.get().filter(|&(_, until)| now < until);
    let reading = recent.unwrap_or_else(|| (memory_in_use(), now + READING));
    MEMORY.set(Some(reading));
    reading.0
}

#[inline(always)]
fn stack_address() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}

fn with_frame<T>(use_frame: impl FnOnce(&mut Frame) -> T) -> Option<T> {
    FRAMES.with_borrow_mut(|frames| frames.last_mut().map(use_frame))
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
        let (now, floor) = (Instant::now(), stack_address().saturating_sub(STACK / 2));
        frames.push(Frame {
            deadline: now + limits.time,
            next_audit: now + READING,
            stack_floor: frames.first().map_or(floor, |first| first.stack_floor),
            first_memory: memory(now),
            limits,
            watch,
            longest_charge,
            random: (random.as_deref_mut()).map(|lent| std::mem::replace(lent, Random::new(0))),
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

/// Whether the script must stop. Called at every step.
#[inline]
pub fn must_stop() -> bool {
    let left = STEPS_LEFT.get();
    STEPS_LEFT.set(left.saturating_sub(1));
    left == 0 && (with_frame(Frame::check).and_then(Result::err).map(stop)).is_some()
}

/// Runs a slow `check` of the script's values when one is due: a thirtieth of the time at most.
#[inline]
pub fn audit(check: impl FnOnce() -> Result<()>) {
    if IS_AUDIT_DUE.replace(false) {
        let began = Instant::now();
        check().unwrap_or_else(stop);
        with_frame(|frame| frame.next_audit = began + READING.max(30 * began.elapsed()));
    }
}

/// The bytes that the running script has taken so far.
pub fn used() -> usize {
    with_frame(|frame| frame.used(Instant::now())).unwrap_or(0)
}

/// Ends the running script for good, with `error`.
pub fn stop(error: Error) {
    with_frame(|frame| _ = frame.stop.get_or_insert(error));
    STEPS_LEFT.set(0);
}

/// Whether the script may take this many `bytes` beside what it holds.
pub fn has_room(bytes: usize) -> bool {
    with_frame(|frame| bytes <= frame.limits.memory - frame.held).unwrap_or(true)
}

/// Ends the script if one step is about to take more `bytes` than it has room for.
pub fn reserve(bytes: usize) -> Result<()> {
    make_room(bytes, Limits::too_much_at_once)
}

fn make_room(bytes: usize, refusal: fn(&Limits) -> Error) -> Result<()> {
    if bytes > 1 << 20 {
        STEPS_LEFT.set(0);
    }
    let left = with_frame(|frame| (frame.limits, frame.limits.memory - frame.held));
    let Some((limits, _)) = left.filter(|&(_, left)| bytes > left) else {
        return Ok(());
    };
    Err(refusal(&limits)).inspect_err(|error| stop(error.clone()))
}

/// Counts `bytes` that the script keeps between calls towards its limit.
pub fn hold(bytes: usize) -> Result<()> {
    make_room(bytes, Limits::out_of_memory)?;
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
    let (before, result) = (memory(began), work());
    let took = began.elapsed();
    with_frame(|frame| {
        frame.deadline += took.saturating_sub(frame.longest_charge);
        if took > SEARCH {
            frame.first_memory += memory(began + took).saturating_sub(before);
            STEPS_LEFT.set(0);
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
