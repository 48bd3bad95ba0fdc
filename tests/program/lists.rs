//! `load`, beyond how a file's contents are read.

use std::io::{Cursor, Write};

use serde_json::json;

use crate::common::{Sandbox, assert_has, words};

#[test]
fn a_dictionary_can_be_the_allowed_guesses() {
    let shell = Sandbox::default();
    shell.write("week.txt", "otter\nheron\nqwxyz");
    let mut dialogue = shell.dialogue(1);
    let loaded = dialogue.ok("load week.txt --allowed english");
    let english = shell.json("load english")["words"].as_u64().unwrap();
    assert_eq!(
        (&loaded["words"], &loaded["allowed"]),
        (&3.into(), &(english - 2).into())
    );
    dialogue.ok("wordle start --word otter");
    dialogue.ok("guess crane");
    assert_eq!(words(&dialogue.ok("candidates")["candidates"]), "otter");
}

#[test]
fn the_allowed_file_has_a_column_option_of_its_own() {
    let shell = Sandbox::default();
    shell.write(
        "lists.js",
        "let a = ['otter'], b = ['otter', 'heron', 'heron'];",
    );
    let load = "load lists.js --column a --allowed lists.js";
    assert_has(&shell.error(load), &["--allowed-column \"a\""]);
    let reply = shell.json(&format!("{load} --allowed-column b"));
    assert_eq!(
        [&reply["words"], &reply["allowed"], &reply["skipped"]],
        [1, 1, 0]
    );
}

#[test]
fn a_list_can_come_from_standard_input_and_be_read_again() {
    let commands = "load -; wordle assist --language es; candidates";
    let run = Sandbox::default().pipe(&["-c", commands], "árbol\nsueño\n");
    assert_has(&run.out, &["2 words from standard input", "SUEÑO"]);
}

#[test]
fn loading_phrases_says_which_games_play_them() {
    let shell = Sandbox::default();
    shell.write("week.csv", "Word,Meaning\nsea lion,It barks\n");
    let said = shell.text("load week.csv --phrases");
    for start in ["phrases start", "hangman start --phrases"] {
        assert_has(&said, &[start]);
        let played = shell.json(&format!("load week.csv --phrases; {start}; giveup"));
        assert_eq!(played["secrets"][0], "sea lion");
    }
}

#[test]
fn a_file_name_may_have_curly_quotes() {
    let shell = Sandbox::default();
    shell.write("my “very best” words.txt", "otter\nheron");
    for name in ["my “very best” words.txt", "\"my “very best” words.txt\""] {
        assert_eq!(shell.json(&format!("load {name}"))["words"], 2);
    }
}

#[test]
fn load_shows_its_first_entries_with_their_clues() {
    let shell = Sandbox::default();
    shell.write(
        "cards.txt",
        "el niño\tthe boy\nrojo\tred\nazul\nverde\tgreen",
    );
    let reply = shell.json("load cards.txt");
    assert_eq!(
        [&reply["entries"], &reply["words"], &reply["clues"]],
        [4, 3, 3]
    );
    let sample = json!([{"entry": "el niño", "clue": "the boy"}, {"entry": "rojo", "clue": "red"}, {"entry": "azul", "clue": null}]);
    assert_eq!(reply["sample"], sample);
    assert_has(
        &shell.text("load cards.txt"),
        &["4 entries", "el niño", "the boy", "--phrases"],
    );
}

#[test]
fn a_list_of_nothing_but_phrases_with_clues_is_one_of_phrases() {
    let shell = Sandbox::default();
    shell.write("idioms.txt", "call it a day#stop work");
    let played = shell.json("load idioms.txt --separator \"#\"; phrases start; giveup");
    assert_eq!(played["secrets"][0], "call it a day");
}

#[test]
fn what_load_would_say_is_said_wherever_a_list_is_read() {
    let shell = Sandbox::default();
    shell.write("list.txt", b"otter\nk\xE4fig\n2nd\n");
    for arguments in [
        &["-c", "wordle start --dictionary list.txt"][..],
        &["-c", "wordle assist --past list.txt"],
        &["-c", "load list.txt; bench --secrets list.txt"],
        &["list.txt", "5", "6"],
    ] {
        let said = shell.run(arguments).err;
        assert_has(&said, &["windows-1252", "`2nd`"]);
        assert_eq!(said.matches("Skipped").count(), 1, "{said}");
    }
}

/// A zip archive of these files.
fn archive(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        let stored = zip::write::SimpleFileOptions::default()
            .compression_method(zip::CompressionMethod::Stored);
        zip.start_file(*name, stored).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn ods(tables: &str) -> Vec<u8> {
    archive(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        (
            "content.xml",
            &format!("<office:spreadsheet>{tables}</office:spreadsheet>"),
        ),
    ])
}

fn ods_sheet(name: &str, rows: usize, columns: usize, cells: &[&str]) -> String {
    let cell = |text| {
        format!(
            r#"<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
        )
    };
    let cells = String::from_iter(cells.iter().map(cell));
    format!(
        r#"<table:table table:name="{name}"><table:table-row table:number-rows-repeated="{rows}">{cells}</table:table-row></table:table>"#
    )
}

#[test]
fn a_workbook_gives_its_first_sheet_and_names_the_others() {
    let shell = Sandbox::default();
    let sheets = ods_sheet("Week 1", 1, 1, &["otter", "It swims"])
        + ods_sheet("Week 2", 1, 1, &["heron", "It wades"]).as_str();
    shell.write("term.ods", ods(&sheets));
    assert_has(
        &shell.text("load term.ods"),
        &["It swims", "'Week 2'", "--sheet"],
    );
    for sheet in ["2", "\"week 2\""] {
        let reply = shell.json(&format!("load term.ods --sheet {sheet}"));
        assert_eq!(
            reply["sample"],
            json!([{"entry": "heron", "clue": "It wades"}])
        );
    }
    assert_has(
        &shell.error("load term.ods --sheet 3"),
        &["'Week 1' and 'Week 2'"],
    );

    shell.write(
        "vast.ods",
        ods(&ods_sheet("All", 1_000_000, 90, &["otter"])),
    );
    assert_has(&shell.error("load vast.ods"), &["past the limit"]);
    shell.write("cut.xlsx", &ods(&sheets)[..200]);
    assert_has(
        &shell.error("load cut.xlsx"),
        &["no workbook that can be read"],
    );
}
