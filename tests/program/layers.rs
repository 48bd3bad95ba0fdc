//! The order of the layers, as `docs/architecture.md` gives it, no import circles, and one seam to the machine.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const ARCHITECTURE: &str = include_str!("../../docs/architecture.md");

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The modules in the first column of the page's first table, from the top.
fn layers() -> Vec<&'static str> {
    let rows = ARCHITECTURE
        .lines()
        .skip_while(|line| !line.starts_with("|---"))
        .skip(1);
    let cells = rows.map_while(|row| row.split('|').nth(1));
    let names = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    names.map(|name| name.trim_end_matches('/')).collect()
}

/// Each file's path of modules under `folder`, with its code but not its tests or comments.
fn files(folder: &Path) -> BTreeMap<Vec<String>, String> {
    let mut found = BTreeMap::new();
    for path in folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.is_dir() {
            found.extend(files(&path));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let module = path.strip_prefix(source()).unwrap().with_extension("");
            let parts = module.iter().map(|part| part.to_str().unwrap().to_owned());
            let text = std::fs::read_to_string(&path).unwrap();
            let lines = text
                .split("#[cfg(test)]\nmod tests {")
                .next()
                .unwrap()
                .lines();
            let code: Vec<_> = lines
                .filter(|line| !line.trim_start().starts_with("//"))
                .collect();
            found.insert(
                parts.filter(|part| part != "mod").collect(),
                code.join("\n"),
            );
        }
    }
    found.retain(|module, _| !module.iter().any(|part| part == "tests"));
    found
}

/// The paths that `code` in `module` names through `crate::` or `super::`, as far as the first brace.
fn imports(module: &[String], code: &str) -> Vec<Vec<String>> {
    let paths = code.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
    let absolute = |path: &str| {
        let mut resolved = module.to_vec();
        for part in path.split("::") {
            match part {
                "crate" => resolved.clear(),
                "super" => _ = resolved.pop(),
                part => resolved.push(part.to_owned()),
            }
        }
        resolved
    };
    let paths = paths.filter(|path| path.starts_with("crate::") || path.starts_with("super::"));
    paths.map(absolute).collect()
}

#[test]
fn a_module_imports_only_from_the_layers_above_it() {
    let layers = layers();
    let rank = |name: &str| layers.iter().position(|layer| *layer == name);
    let mut seen = 0;
    for (module, code) in files(&source()) {
        if ["lib", "main"].contains(&&*module[0]) {
            continue;
        }
        let own = rank(&module[0]).unwrap_or_else(|| panic!("the page lacks {}", module[0]));
        for import in imports(&module, &code) {
            let other = rank(&import[0])
                .unwrap_or_else(|| panic!("{module:?} imports {import:?}, which is in no layer"));
            assert!(other <= own, "{module:?} imports {import:?}");
            seen += 1;
        }
        for (library, layer) in [("rhai::", "script"), ("rustyline::", "terminal")] {
            assert!(
                module[0] == layer || !code.contains(library),
                "{module:?} imports {library}"
            );
        }
    }
    assert!(seen > 500, "only {seen} imports were found");
}

#[test]
fn no_file_imports_itself_through_others() {
    let files = files(&source());
    // A folder's own file only gathers what is in it, so what is named through it is not followed.
    let is_folder = |module: &Vec<String>| {
        files
            .keys()
            .any(|other| other.len() > module.len() && other.starts_with(module))
    };
    let file_of = |path: Vec<String>| {
        (1..=path.len())
            .rev()
            .map(|end| path[..end].to_vec())
            .find(|module| files.contains_key(module))
    };
    let mut needs: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (module, code) in &files {
        let others = imports(module, code).into_iter().filter_map(file_of);
        needs.insert(
            module.clone(),
            others
                .filter(|other| other != module && !is_folder(other))
                .collect(),
        );
    }
    assert!(needs.values().map(BTreeSet::len).sum::<usize>() > 100);
    while let Some(free) = needs
        .iter()
        .find(|(_, others)| others.is_empty())
        .map(|(module, _)| module.clone())
    {
        needs.remove(&free);
        needs
            .values_mut()
            .for_each(|others| _ = others.remove(&free));
    }
    assert!(
        needs.is_empty(),
        "these are in a circle, or import one: {needs:?}"
    );
}

#[test]
fn only_the_platform_and_the_front_ends_reach_the_machine() {
    let ways = [
        "std::fs",
        "std::env",
        "time::Instant",
        "SystemTime",
        "DateTime::now",
        "rand::random",
        "thread::",
        ".exists()",
        ".read_dir()",
        ".canonicalize()",
    ];
    for (module, code) in files(&source()) {
        let way = ways.iter().find(|way| code.contains(**way));
        let may = ["platform", "terminal", "app"].contains(&&*module[0]);
        assert!(may || way.is_none(), "{module:?} uses {way:?}");
    }
}
