//! Vocabulary lists, as teachers, learners and their programs save them.

use super::*;

const CARDS: &str = "otter=It swims|sea lion=It barks, loudly|heron=It wades";

/// The entries that have clues, as `otter=It swims|…`, or the error.
fn cards(bytes: impl AsRef<[u8]>, typed: &str) -> String {
    match load_as("list.txt", bytes, &options(typed)) {
        Ok((_, reading)) => {
            let cards = reading
                .cards
                .iter()
                .map(|card| format!("{}={}", card.entry, card.clue()));
            Vec::from_iter(cards).join("|")
        }
        Err(error) => error.to_string(),
    }
}

fn notes(text: &str) -> String {
    load(text).1.notes.join(" ")
}

#[test]
fn usual_layouts_need_no_option() {
    for text in [
        "otter\tIt swims\nsea lion\tIt barks, loudly\nheron\tIt wades",
        "otter,It swims;sea lion,It barks, loudly;heron,It wades;",
        "1. otter - It swims\n2. sea lion – It barks, loudly\n3. heron — It wades",
        "- **otter**: It swims\n- **sea lion:** It barks, loudly\n- **heron**: It wades",
        "otter: It swims\nsea lion: It barks, loudly\nheron: It wades",
        "Word,Meaning\r\notter,\"It swims\r\n\"\r\nsea lion,\"It barks,\r\n\r\nloudly\"\r\nheron,It wades",
        "otter, It swims\nsea lion, \"It barks, loudly\"\nheron, It wades",
        "Week 3;;\n;;\nInglés;Definición;Tema\notter;It swims;1\nsea lion;It barks, loudly;7\nheron;It wades;2",
        "| Beast | Notes |\n|-|-|\n| otter | It swims |\n\n| Next | Up |\n|-|-|\n| sea lion | \"It barks, loudly\" |\n| heron | It wades |",
        "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\nxy\tZoo\t<b>otter</b>\tIt&nbsp;swims\nab\tPier\tsea lion[sound:a.mp3]\tIt barks,<br>loudly\ncd\tPond\theron\tIt wades",
        r#"{"otter": "It swims", "sea lion": "It barks, loudly", "heron": "It wades"}"#,
    ] {
        assert_eq!(cards(text, ""), CARDS, "{text}");
    }
}

#[test]
fn other_layouts_stop_and_name_an_option_that_gives_the_right_result() {
    let with = |between: &str, end: &str| CARDS.replace('=', between).replace('|', end);
    for (text, named, typed) in [
        (with("#", "\n"), "--separator \"#\"", "--separator #"),
        (with("-", "\n"), "--separator \"-\"", "--separator -"),
        (with(" => ", "\n"), "--separator \"=>\"", "--separator =>"),
        (
            with("/////", "\n"),
            "--separator \"/////\"",
            "--separator /////",
        ),
        (with("\n: ", "\n\n"), "--pairs", "--pairs"),
        (with(":\n", "\n"), "--pairs", "--pairs"),
    ] {
        assert_refused(&text, "", named);
        assert_eq!(cards(&text, typed), CARDS, "{text}");
    }
    let spaced = "otter It swims, fast\nheron It wades, slowly\nlynx A cat";
    assert_refused(spaced, "", "--separator space");
    assert_eq!(
        cards(spaced, "--separator space"),
        "otter=It swims, fast|heron=It wades, slowly|lynx=A cat"
    );
    let hyphenated = "well-known\nself-made\nx-ray";
    assert_refused(hyphenated, "", "--column line");
    assert_eq!(
        outcome(hyphenated, "--column line"),
        "well-known|self-made|x-ray"
    );
}

#[test]
fn pairs_never_slip_out_of_step() {
    let titled = "Kitchen\nspoon\nLöffel\nplate\nTeller";
    assert_refused(titled, "--pairs", "--header yes");
    assert_eq!(
        cards(titled, "--pairs --header yes"),
        "spoon=Löffel|plate=Teller"
    );
    assert_eq!(
        cards("oven\n\nspoon\nLöffel\n\npan\n\nplate\nTeller", "--pairs"),
        "spoon=Löffel|plate=Teller"
    );
}

#[test]
fn a_word_with_a_clue_is_kept_among_bare_words() {
    for text in [
        "otter,It swims\nheron\nlynx",
        "otter - It swims\nheron\nlynx",
    ] {
        assert_eq!(outcome(text, ""), "otter|heron|lynx");
        assert_eq!(cards(text, ""), "otter=It swims");
    }
    assert_eq!(outcome("km/h\nheron\nlynx", ""), "heron|lynx");
}

#[test]
fn a_word_keeps_every_clue_and_a_clue_every_answer() {
    let (list, reading) = load(
        "Word,Meaning\nbank,a shore\nBank,it lends\n\"big, large\",not small\nhuge/vast,not small",
    );
    assert_eq!(list.clue("bank"), Some("a shore; it lends"));
    let cards = reading
        .cards
        .iter()
        .filter(|card| card.clue() == "not small");
    let answers = cards.map(|card| &*card.entry);
    assert_eq!(Vec::from_iter(answers), ["big", "large", "huge", "vast"]);
    assert_eq!((reading.entries, reading.clues), (5, 5));
}

#[test]
fn a_repeated_key_loses_nothing() {
    assert_eq!(
        outcome(r#"{"words": ["otter"], "words": ["heron"]}"#, ""),
        "otter|heron"
    );
    assert_eq!(
        cards(r#"{"bank": "a shore", "bank": "it lends"}"#, ""),
        "bank=a shore; it lends"
    );
}

#[test]
fn a_lone_first_line_may_be_a_title() {
    for text in [
        "Animals\n\notter\nheron",
        "Animals,\n,\notter,It swims\nheron,It wades",
    ] {
        assert!(
            notes(text).contains("'Animals', may be a title; --header yes"),
            "{text}"
        );
        assert_eq!(outcome(text, "--header yes"), "otter|heron");
    }
    assert_eq!(notes("otter\n\nheron\n\nlynx"), "");
    assert_eq!(outcome("word,Wort\nlynx,Luchs", "--header no"), "word|lynx");
    assert_eq!(outcome("Tier,Ort\nLuchs,Wald", "--header yes"), "luchs");
}

#[test]
fn a_column_that_is_left_out_is_named_and_a_lesson_is_no_weight() {
    let text = "Italiano;Tedesco;Settimana\nponte;Brücke;1\nporta;Tür;12";
    assert_eq!(outcome(text, ""), "ponte|porta");
    assert!(
        notes(text).contains("Left out column 3 (Settimana) with '1'; to use one, add --weights 3")
    );
    assert_eq!(outcome(text, "--weights 3"), "ponte|porta=12");
}

#[test]
fn a_line_with_a_bad_byte_is_skipped_and_counted() {
    let bytes = b"b\xC3\xA4r,gro\xC3\x9F\nm\xF6we,laut\nluchs,sch\xF6n\nreh,scheu";
    let (list, reading) = load_as("list.txt", bytes, &options("--encoding utf-8")).unwrap();
    assert_eq!((&*summary(&list), reading.skipped[0].count), ("bär|reh", 2));
}
