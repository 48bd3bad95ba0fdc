use super::*;

#[test]
fn counts_become_weights_wherever_they_are() {
    assert_all_give(
        "otter=1200|heron=35|lynx=7",
        "",
        &[
            "otter 1200\nheron 35\nlynx 7",
            "   1200 otter\n     35 heron\n      7 lynx",
            "otter\t1200\nheron\t35\nlynx\t7",
            "otter (1200)\nheron (35)\nlynx (7)",
            "otter: 1200\nheron: 35\nlynx: 7",
            "otter=1200\nheron=35\nlynx=7",
            "Animals,Sightings\nword,count\notter,1200\nheron,35\nlynx,7",
            "1. otter 1200\n2. heron 35\n3. lynx 7",
            "1,otter,1200\n2,heron,35\n3,lynx,7",
            "otter,5,1200\nheron,5,35\nlynx,4,7",
            "Word Count\notter 1200\nheron 35\nlynx 7",
            "Tier;Sichtungen\notter;1200\nheron;35\nlynx;7",
            "#,Frequency,Year,Word\n1,1200,1999,otter\n2,35,2004,heron\n3,7,2001,lynx",
            "sep=;\nSurvey;;\nMade by;Ann;2024\n;;\n;Word;Count\n;otter;1200\n;heron;35\n;lynx;7\n;Total;1242",
            "word,count\notter,1200\nword,count\nheron,35\nlynx,7",
            "| Word | Count |\n|---|--:|\n| otter | 1200 |\n| heron | 35 |\n| lynx | 7 |",
            r#"{"otter": 1200, "heron": 35, "lynx": 7}"#,
            r#"{"otter": {"n": 1200}, "heron": {"n": 35}, "lynx": {"n": 7}}"#,
            r#"[["word", "n"], ["otter", 1200], ["heron", 35], ["lynx", 7]]"#,
            r#"[{"id": 8, "word": "otter", "freq": 1200}, {"freq": "35", "word": "heron"}, {"word": "lynx", "freq": 7}]"#,
        ],
    );
}

#[test]
fn counts_are_read_as_each_country_writes_them() {
    assert_all_give(
        "otter=1200|heron=35|lynx=7",
        "",
        &[
            "otter,\"1,200\"\nheron,35\nlynx,7",
            "otter 1,200\nheron 35\nlynx 7",
            "otter;1.200\nheron;35\nlynx;7",
            "otter;１２００\nheron;35\nlynx;7",
            "otter;1.200,0\nheron;35,0\nlynx;7,0",
            "otter 1\u{202f}200\nheron 35\nlynx 7",
            "otter;1'200\nheron;35\nlynx;7",
            "otter 1.2e3\nheron 3.5E+01\nlynx 7.",
            "otter 1.2k\nheron 35%\nlynx +7",
        ],
    );
    assert_all_give(
        "otter=1.125|heron=0.5",
        "",
        &["otter;1,125\nheron;0,5", "otter 1.125\nheron .5"],
    );
}

#[test]
fn counts_of_a_repeated_word_add_up_and_missing_ones_weigh_least() {
    assert_eq!(
        outcome("mole,4\nvole,many\nlynx,9\nhare,7", ""),
        "mole=4|vole=4|lynx=9|hare=7"
    );
    assert_eq!(outcome("The 5\nof 4\nthe 20", ""), "the=25|of=4");
    assert_eq!(
        outcome("otter,NA\nheron,30\nlynx,\nmole,4\nvole,9", ""),
        "otter=4|heron=30|lynx=4|mole=4|vole=9"
    );
}

#[test]
fn an_entry_of_two_words_is_not_cut_in_half() {
    let (list, report) = load("otter 9\nsea lion 5\nlynx 2");
    assert_eq!(summary(&list), "otter=9|lynx=2");
    assert_eq!(report.skipped[0].example, "sea lion");
}

#[test]
fn several_columns_of_words_need_a_choice() {
    for text in [
        "otter,heron,lynx\nbadger,mole,vole",
        "Birds,robin\nBirds,heron\nBirds,egret\nFruit,apple",
        "No.,Word,No.,Word\n1,otter,3,lynx\n2,heron,,",
    ] {
        assert_asks(text, "");
    }
    let labelled = "Water: otter, heron\nLand: lynx, badger";
    assert_asks(labelled, "");
    assert_eq!(outcome(labelled, "--column 2"), "otter|heron|lynx|badger");
}

#[test]
fn a_category_never_becomes_an_entry() {
    let puzzles = "Food,HOT SOUP\nFood,PLUM JAM\nFood,TOAST\nSport,HIGH JUMP";
    for text in [puzzles, &puzzles.replace(',', ", ")] {
        assert_asks(text, "");
        assert_asks(text, "--phrases");
        let phrases = outcome(text, "--phrases --column 2");
        assert_eq!(phrases, "HOT SOUP|PLUM JAM|TOAST|HIGH JUMP");
    }
    assert_eq!(
        outcome("Category,Animal\nBirds,heron\nCats,lynx", ""),
        "heron|lynx"
    );
}

#[test]
fn a_row_with_a_cell_too_many_is_never_cut_short() {
    let text = "Food,HOT SOUP\nFood,SALT, PEPPER\nSport,GOLF";
    let (list, report) = load_as("list.csv", text, &options("--phrases --column 2")).unwrap();
    assert_eq!(summary(&list), "HOT SOUP|GOLF");
    assert_eq!(report.skipped[0].example, "Food, SALT, PEPPER");
    let (list, report) = load("otter 1 200\nheron 35\nlynx 7");
    assert_eq!(
        (&*summary(&list), report.skipped.len()),
        ("heron=35|lynx=7", 1)
    );
}

#[test]
fn clues_stay_beside_their_words() {
    for (text, typed) in [
        (
            "Word,Level,Meaning\nOtter,2,It swims, and dives\nheron,1,",
            "",
        ),
        ("otter - It swims, and dives\nheron", ""),
        ("word/clue\notter/\"It swims,\n and dives\"\nheron/", ""),
        (
            "word;en;de\notter;It swims, and dives;Er taucht\nheron;;Er watet",
            "--clues EN",
        ),
        (r#"{"otter": "It swims, and dives", "heron": null}"#, ""),
        (
            r#"[{"hint": "It swims, and dives", "word": "otter"}, {"word": "heron"}]"#,
            "",
        ),
    ] {
        let (list, _) = load_as("list.txt", text, &options(typed)).unwrap();
        let clues = ["OTTER", "heron", "lynx"].map(|word| list.clue(word));
        assert_eq!(summary(&list), "otter|heron", "{text}");
        assert_eq!(clues, [Some("It swims, and dives"), None, None], "{text}");
    }
    let (list, _) = load_as("list.txt", "otter - It swims", &options("--clues none")).unwrap();
    assert_eq!(list.clue("otter"), None);
}

#[test]
fn a_stray_quote_swallows_nothing() {
    assert_eq!(
        outcome("the\t90\n\"\t80\nof\t70\n\"a\t60\nto\t50", ""),
        "the=90|of=70|to=50"
    );
}

#[test]
fn ranks_are_not_weights_unless_asked_for() {
    let ranked = "word,rank\notter,2\nheron,9\nlynx,4";
    assert_eq!(outcome(ranked, ""), "otter|heron|lynx");
    assert!(load(ranked).1.notes.concat().contains("--weights 2"));
    assert_eq!(outcome(ranked, "--weights RANK"), "otter=2|heron=9|lynx=4");
}

#[test]
fn an_ambiguous_table_names_the_option_that_settles_it() {
    let pairs = "English,German\notter,Otter\nlynx,Luchs\nheron,Reiher";
    assert_eq!(outcome(pairs, ""), "otter|lynx|heron");
    assert_eq!(outcome(pairs, "--column german"), "otter|luchs|reiher");
    assert_eq!(outcome(pairs, "--column 1"), "otter|lynx|heron");
    assert_refused(pairs, "--column 3", "column 2 (German)");

    let two_counts = "otter,12,300\nheron,40,20\nlynx,7,90";
    assert_refused(two_counts, "", "--weights 2");
    assert_eq!(
        outcome(two_counts, "--weights 3"),
        "otter=300|heron=20|lynx=90"
    );
    assert_eq!(outcome(two_counts, "--weights none"), "otter|heron|lynx");
    assert_refused(two_counts, "--weights 1", "no numbers");
    assert_refused("otter\nheron", "--weights 2", "in a column");
    assert_refused("otter -2.5\nheron -7", "", "negative");
}

#[test]
fn a_row_of_known_names_among_others_is_no_header() {
    for (text, typed, expected) in [
        (
            "because\nfriend\nword\ncount",
            "--column 1",
            "because|friend|word|count",
        ),
        (
            "otter,It swims\nterm,definition\nlynx,A cat",
            "",
            "otter|term|lynx",
        ),
        (
            "otter,It swims\nheron,A bird\nanswer,clue",
            "",
            "otter|heron|answer",
        ),
        (
            "cat, dog, ox, hen\nday, week, year, name",
            "",
            "cat|dog|ox|hen|day|week|year|name",
        ),
        ("day, week, month, year", "", "day|week|month|year"),
        (
            "No pain, no gain\nEasy come, easy go",
            "--phrases",
            "No pain, no gain|Easy come, easy go",
        ),
    ] {
        assert_eq!(outcome(text, typed), expected);
    }
}

#[test]
fn flashcards_are_words_with_clues() {
    for text in [
        "Front,Back\notter,It swims\nheron,Finish the rhyme:",
        "Question,Answer\nIt swims,otter\nA bird,heron",
    ] {
        let (list, _) = load(text);
        assert_eq!(
            (&*summary(&list), list.clue("otter")),
            ("otter|heron", Some("It swims"))
        );
    }
}
