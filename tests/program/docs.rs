//! The examples in the README and the manual, run as they are written.
//!
//! A `console` block that begins with a prompt is replayed and compared; `[..]` and `...` stand for
//! any text. Each line of a `wsh` block must succeed in a fresh shell. A block whose first line is a
//! comment that names a file is written to that file first.

use std::path::Path;

use crate::common::Sandbox;

/// Each fenced block's language and text.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    page.split("\n```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.split_once('\n'))
        .collect()
}

/// The file that a block is the text of.
fn file_name(text: &str) -> Option<&str> {
    let first = text.lines().next()?;
    let name = first.strip_prefix("// ").or(first.strip_prefix("# "))?;
    (!name.contains(' ') && name.contains('.')).then_some(name)
}

/// What was typed on this line of a transcript.
fn typed(line: &str) -> Option<&str> {
    let (prompt, command) = line
        .split_once("> ")
        .or(line.strip_prefix("... ").map(|rest| ("wordsh", rest)))?;
    let is_prompt = prompt.starts_with(|c: char| c.is_ascii_lowercase())
        && prompt
            .chars()
            .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || " ,/-.".contains(c))
        && (prompt == "wordsh" || prompt.contains(' '));
    is_prompt.then_some(command)
}

fn sandbox_with(files: &[(&str, &str)]) -> Sandbox {
    let shell = Sandbox::default();
    for (name, text) in files {
        shell.write(
            if *name == "games.toml" {
                "home/games.toml"
            } else {
                name
            },
            text,
        );
        shell.write(&format!("home/{name}"), text);
    }
    shell
}

/// Runs a page's examples, and gives their number.
fn check(page: &Path) -> usize {
    let text = std::fs::read_to_string(page).unwrap();
    let mut files = Vec::new();
    let mut examples = 0;
    for (language, text) in blocks(&text) {
        files.extend(file_name(text).map(|name| (name, text)));
        if language == "wsh" && file_name(text).is_none() {
            text.lines()
                .for_each(|line| _ = sandbox_with(&files).text(line));
            examples += 1;
        } else if language == "console" && text.lines().next().and_then(typed).is_some() {
            let input: String = text
                .lines()
                .filter_map(typed)
                .map(|line| format!("{line}\n"))
                .collect();
            let shell = sandbox_with(&files);
            // Errors and warnings go to the same file, so that they fall where a user sees them.
            let screen = std::fs::File::create(shell.path("screen")).unwrap();
            let mut command = shell.write("input", input).command(crate::common::PROGRAM);
            command
                .args(["--seed", "1", "--echo", "--keep-going"])
                .stdin(std::fs::File::open(shell.path("input")).unwrap());
            command
                .stdout(screen.try_clone().unwrap())
                .stderr(screen)
                .status()
                .unwrap();
            let mut screen = shell.read("screen");
            for line in 1..=text.lines().count() {
                screen = screen.replace(&format!("<stdin>:{line}: "), "");
            }
            snapbox::Assert::new()
                .normalize_paths(false)
                .eq(screen.trim_end(), text.trim_end());
            examples += 1;
        }
    }
    examples
}

#[test]
fn the_readme_shows_real_output() {
    assert!(check(&Path::new(env!("CARGO_MANIFEST_DIR")).join("README.md")) > 0);
}

#[test]
fn the_manual_shows_real_output_and_its_commands_work() {
    let pages = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("docs")
        .read_dir()
        .unwrap();
    let pages = pages
        .map(|page| page.unwrap().path())
        .filter(|page| page.extension().is_some_and(|ending| ending == "md"));
    assert!(pages.map(|page| check(&page)).sum::<usize>() > 25);
}
