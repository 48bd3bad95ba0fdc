//! Copying the built-in files out, as a starting point for editing.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use crate::config::BUILT_IN_FILE;
use crate::engine::Block;
use crate::error::{Result, fail};
use crate::script::SHIPPED;

/// Writes each built-in file under `folder`, except where one is there already.
pub fn copy_out(folder: &Path) -> Result<Vec<Block>> {
    let mut lines = Vec::new();
    for &(name, text) in [("games.toml", BUILT_IN_FILE)].iter().chain(SHIPPED) {
        let path = folder.join(name);
        let created = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| File::create_new(&path));
        lines.push(
            match created.and_then(|mut file| file.write_all(text.as_bytes())) {
                Ok(()) => format!("Wrote {}", path.display()),
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists && path.is_file() => {
                    format!("Kept your {}", path.display())
                }
                Err(cause) => fail!(
                    "Cannot write {}: {cause}. Choose another folder.",
                    path.display()
                ),
            },
        );
    }
    Ok(vec![Block::picture(lines)])
}
