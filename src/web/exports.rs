//! The WebAssembly boundary: two exports and three imports, which pass bytes in the module's memory.
//!
//! `engine/module.ts` is the other side, and every browser test runs through both.

#![expect(
    unsafe_code,
    reason = "a module's imports and exports cannot be declared without it"
)]

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::sync::Arc;

use super::program::{Page, Program};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Reads a message's JSON and its bytes.
    fn send(json: *const u8, json_length: usize, bytes: *const u8, bytes_length: usize);
    /// Reads a path. If the site has that file, puts it into the input and gives true.
    fn download(path: *const u8, length: usize) -> bool;
    /// Writes so many random bytes.
    fn random(bytes: *mut u8, length: usize);
}

thread_local! {
    static INPUT: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
    static PROGRAM: RefCell<Program> = RefCell::new(start());
}

struct Browser;

impl Page for Browser {
    fn send(&self, json: &str, bytes: &[u8]) {
        // SAFETY: the page only reads these two slices, and has done so when it returns.
        unsafe { send(json.as_ptr(), json.len(), bytes.as_ptr(), bytes.len()) }
    }

    fn download(&self, path: &Path) -> Option<Vec<u8>> {
        let path = path.to_str()?;
        // SAFETY: as for `send`. It writes only to what `wordsh_input` gives it.
        unsafe { download(path.as_ptr(), path.len()) }.then(|| INPUT.take())
    }
}

fn start() -> Program {
    // A panic ends the module. The page shows its cause, and starts another.
    std::panic::set_hook(Box::new(|panic| {
        let message = serde_json::json!({"kind": "panic", "data": panic.to_string()});
        Browser.send(&message.to_string(), &[]);
    }));
    Program::new(Arc::new(Browser), getrandom::u64().unwrap_or_default())
}

/// Makes room for an input of so many bytes, which the page then writes.
#[unsafe(no_mangle)]
extern "C" fn wordsh_input(length: usize) -> *mut u8 {
    let mut input = vec![0; length];
    let start = input.as_mut_ptr();
    INPUT.set(input);
    start
}

/// Takes the input as a request.
#[unsafe(no_mangle)]
extern "C" fn wordsh_step() {
    let input = INPUT.take();
    PROGRAM.with_borrow_mut(|program| program.step(&input));
}

/// Where `getrandom` gets its bytes, for the seeds here and those of Rhai's hash tables.
#[unsafe(no_mangle)]
unsafe extern "Rust" fn __getrandom_v03_custom(
    bytes: *mut u8,
    length: usize,
) -> Result<(), getrandom::Error> {
    // SAFETY: the caller gives room for `length` bytes, and the page writes all of them.
    unsafe { random(bytes, length) };
    Ok(())
}
