//! The first hints that are stored, found again through the shipped games themselves.

use super::{Origin, replies, shell_with};
use crate::solver::openings::FOUND;

#[test]
fn the_stored_openings_are_what_the_search_finds() {
    let modes = ["", "--hard", "--ultra"].map(|mode| format!("wordle assist {mode}"));
    let lengths = (3..=12).filter(|&length| length != 5);
    let lengths = lengths.map(|length| format!("wordle assist --length {length}"));
    let others = [
        "word500",
        "wordle-peaks",
        "jotto",
        "nerdle",
        "bulls-and-cows",
    ];
    let others = others.map(|game| format!("{game} assist"));

    let (mut shell, _home) = shell_with("");
    let mut file = String::new();
    for game in modes.into_iter().chain(lengths).chain(others) {
        FOUND.set(Some(String::new()));
        // With fewer rows, a hint may have to appraise an everyday word, which is stored too.
        let line = format!("{game}; hint --top 6; hint");
        let replied = replies(&mut shell, Origin::Prompt, &line);
        assert_eq!(replied, "assist hint hint");
        file += &FOUND.take().unwrap();
    }
    let path =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src/solver/wordle/openings.txt");
    snapbox::assert_data_eq!(&file, snapbox::Data::read_from(&path, None).raw());
}
