//! Makes what the program embeds: each shipped word list's table, and its own part of each catalogue.

#[allow(dead_code, reason = "the program has the other uses")]
#[path = "src/words/table/format.rs"]
mod format;

#[allow(dead_code, reason = "the program has the other uses")]
#[path = "src/hash.rs"]
mod hash;

use std::path::PathBuf;
use std::{env, fs, io};

const LISTS: [&str; 7] = [
    "english",
    "german",
    "spanish",
    "french",
    "portuguese",
    "italian",
    "dutch",
];

const CATALOGUES: &str = "src/board/catalogues";

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let is_for_web =
        env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family.contains("wasm"));
    for name in LISTS {
        let path = format!("dictionaries/{name}.txt");
        println!("cargo::rerun-if-changed={path}");
        let file = fs::read_to_string(&path)?;
        let rows = format::rows(&file);
        if is_for_web {
            fs::write(out.join(format!("{name}.packed")), format::pack(&rows))?;
        } else {
            let (text, index) = format::lay_out(&rows);
            fs::write(out.join(format!("{name}.text")), text)?;
            fs::write(out.join(format!("{name}.index")), index)?;
        }
    }
    println!("cargo::rerun-if-changed={CATALOGUES}");
    for entry in fs::read_dir(CATALOGUES)? {
        let entry = entry?;
        let whole = fs::read_to_string(entry.path())?;
        // The page's part comes last, and is downloaded when its language is chosen.
        let (own, _) = whole.split_once("[page]").unwrap_or((&whole, ""));
        fs::write(out.join(entry.file_name()), own)?;
    }
    Ok(())
}
