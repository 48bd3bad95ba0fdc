//! The memory in use and the size of the stack, which depend on the target alone.

/// The stack of every thread that runs the shell, a search or a script. Its pages are reserved, not
/// used. For WebAssembly, `src/web/build` gives the linker this size.
pub const STACK: usize = match cfg!(target_family = "wasm") {
    true => 4 << 20,
    false => 64 << 20,
};

/// A thread with that stack.
#[cfg(not(target_family = "wasm"))]
pub fn roomy_thread() -> std::thread::Builder {
    std::thread::Builder::new().stack_size(STACK)
}

/// The bytes that the program is using.
#[cfg(not(target_family = "wasm"))]
pub fn memory_in_use() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}

/// The bytes that the program is using. WebAssembly's memory never shrinks, so they are counted.
#[cfg(target_family = "wasm")]
pub fn memory_in_use() -> usize {
    #[global_allocator]
    static HEAP: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, usize::MAX);
    HEAP.allocated()
}
