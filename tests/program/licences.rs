//! Makes the notices that `wordsh --licences` prints. After a change to the dependencies or the
//! dictionaries: `SNAPSHOTS=overwrite cargo test --test program licences -- --ignored`

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const TARGETS: [&str; 3] = [
    "x86_64-unknown-linux-gnu",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
];
const FILE_NAMES: [&str; 5] = ["LICEN", "UNLICEN", "COPYING", "COPYRIGHT", "NOTICE"];
/// Where the MIT licence's terms begin, after the copyright lines that differ from crate to crate.
const MIT_TERMS: &str = "Permission is hereby granted, free of charge";

/// Each different text, however it is spaced and punctuated, with all that it applies to.
#[derive(Default)]
struct Notices(BTreeMap<String, (Vec<String>, String)>);

impl Notices {
    fn add(&mut self, subject: &str, text: &str) {
        let (head, terms) = text.split_at(text.find(MIT_TERMS).unwrap_or(0));
        let is_title = |line: &str| line.len() < 30 && line.to_uppercase().contains("MIT LICENSE");
        let holders = head.lines().filter(|line| !is_title(line));
        let holders = Vec::from_iter(holders.flat_map(str::split_whitespace)).join(" ");
        let (subjects, _) = (self.0.entry(terms.matches(char::is_alphanumeric).collect()))
            .or_insert_with(|| (Vec::new(), terms.trim_matches('\n').to_owned()));
        subjects.push(format!("{subject} {holders}").trim_end().to_owned());
    }

    fn add_crate(&mut self, package: &Value) {
        let field = |name: &str| {
            package[name]
                .as_str()
                .unwrap_or_else(|| panic!("no {name} in {package}"))
        };
        let licence = field("license");
        let subject = format!("{} {} ({licence})", field("name"), field("version"));
        let mut files = files_in(Path::new(field("manifest_path")).parent().unwrap());
        let name = |file: &PathBuf| file.file_name().unwrap().to_string_lossy().to_uppercase();
        files.retain(|file| FILE_NAMES.iter().any(|start| name(file).starts_with(start)));
        // Where there is a choice, MIT is taken.
        if !licence.contains("AND") && files.iter().any(|file| name(file).contains("MIT")) {
            files.retain(|file| name(file).contains("MIT") || name(file).starts_with("NOTICE"));
        }
        if files.is_empty() {
            let authors = package["authors"].as_array().into_iter().flatten();
            let authors = Vec::from_iter(authors.filter_map(Value::as_str)).join(", ");
            let text =
                "These crates carry no licence file. https://spdx.org/licenses/ has the texts.";
            self.add(&format!("{subject} {authors}"), text);
        }
        for file in files {
            self.add(&subject, &read(&file));
        }
    }
}

fn read(file: &Path) -> String {
    String::from_utf8_lossy(&std::fs::read(file).unwrap()).replace('\r', "")
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|file| file.unwrap().path());
    Vec::from_iter(BTreeSet::from_iter(paths.filter(|path| path.is_file())))
}

/// The output of a cargo command, which takes each of the `TARGETS` after `option`.
fn cargo(command: &str, option: &str) -> String {
    let output = Command::new(env!("CARGO"))
        .current_dir(ROOT)
        .args(command.split(' '))
        .args(TARGETS.iter().flat_map(|target| [option, target]))
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// The packages that are linked into the program.
fn linked_crates() -> Vec<Value> {
    let tree = cargo(
        "tree --locked --edges normal,no-proc-macro --prefix none",
        "--target",
    );
    let metadata = cargo("metadata --locked --format-version 1", "--filter-platform");
    let metadata: Value = serde_json::from_str(&metadata).unwrap();
    let linked = BTreeSet::from_iter(tree.lines().map(|line| line.trim_end_matches(" (*)")));
    let is_linked = |package: &&Value| {
        let [name, version] = ["name", "version"].map(|field| package[field].as_str().unwrap());
        linked.contains(&*format!("{name} v{version}"))
    };
    let packages = metadata["packages"].as_array().unwrap().iter();
    let packages: Vec<_> = packages.filter(is_linked).cloned().collect();
    let listed = linked
        .iter()
        .filter(|line| !line.is_empty() && !line.starts_with("wordsh "));
    assert_eq!(packages.len(), listed.count(), "every crate is found");
    packages
}

#[test]
#[ignore = "downloads the crates of other platforms"]
fn the_notices_are_those_of_the_dictionaries_and_dependencies() {
    let root = Path::new(ROOT);
    let mut notices = Notices::default();
    notices.add("wordsh (MIT)", &read(&root.join("LICENSE")));
    for file in files_in(&root.join("dictionaries/licences")) {
        let name = file.file_name().unwrap().display();
        notices.add(&format!("dictionaries/licences/{name}"), &read(&file));
    }
    for package in linked_crates() {
        notices.add_crate(&package);
    }

    let dictionaries = read(&root.join("dictionaries/README.md"));
    let (_, credits) = dictionaries.split_once("## Licence and credits\n").unwrap();
    let mut page = format!(
        "wordsh is under the MIT licence. It holds the dictionaries and the crates below, some of them only\n\
         on Linux, macOS or Windows, and Rust's standard library (MIT OR Apache-2.0). The source of each\n\
         crate is at https://crates.io/crates/NAME/VERSION. Each licence follows the list of what it covers.\n\
         \nThe dictionaries\n{credits}"
    );
    let mut texts = Vec::from_iter(notices.0.into_values());
    texts.sort_by_key(|(subjects, _)| std::cmp::Reverse(subjects.len()));
    for (subjects, text) in texts {
        let (rule, subjects) = ("=".repeat(80), subjects.join("\n"));
        page += &format!(
            "\n{rule}\n{subjects}\n{}\n{}\n",
            "-".repeat(80),
            text.trim_end()
        );
    }
    let file = root.join("src/app/licences.txt");
    snapbox::assert_data_eq!(page, snapbox::Data::read_from(&file, None).raw());
}
