use super::*;

const ANIMALS: &str = "otter|heron|lynx|badger";

#[test]
fn any_separator_divides_words() {
    assert_all_give(
        ANIMALS,
        "",
        &[
            "otter\nheron\nlynx\nbadger",
            "otter\r\nheron\r\nlynx\r\nbadger\r\n\x1a",
            "otter\rheron\rlynx\rbadger\r",
            "otter\u{2028}heron\u{85}lynx\r\r\nbadger",
            "otter heron lynx badger",
            "\x1b[01;31m\x1b[Kott\x1b[mer\nheron\nlynx\nbadger",
            "otter, heron, lynx, badger.",
            "otter;heron;lynx;badger;",
            "otter\theron\tlynx\tbadger",
            "otter | heron | lynx | badger",
            "otter - heron - lynx - badger",
            "otter / heron / lynx\nbadger",
            "otter.\nheron.\nlynx.\nbadger.",
            "otter、heron、lynx、badger",
            "otter,\nheron,\nlynx,\nbadger",
            "otter, heron,\nlynx, badger",
            "otter\nheron, lynx\nbadger",
            "OTTER   HERON   LYNX\nBADGER",
            "\"otter\",\"heron\",\"lynx\",\"badger\"",
            "'otter',\n'heron',\n'lynx',\n'badger'",
            "“otter”\n“heron”\n“lynx”\n“badger”",
            "\u{feff}  Otter\u{a0}\n\n\the\u{ad}ron\u{200b}\nLYNX\t\n\u{feff}badger\n,,\n",
        ],
    );
}

#[test]
fn titles_headers_and_comments_are_not_words() {
    assert_all_give(
        ANIMALS,
        "",
        &[
            "# animals\notter # swims\nheron\n// more\nlynx\nbadger",
            "Animals\n=======\notter\nheron\nlynx\nbadger",
            "*****\nWILD\n*****\notter\nheron\n\nLand\n----\nlynx\nbadger",
            "Animals\n\notter\nheron\nlynx\nbadger",
            "Water\n\notter\nheron\n\nLand\n\nlynx\nbadger",
            "WATER\nOtter\nHeron\n\nDRY LAND\nLynx\nBadger\n\n",
            "Name,Type\nOtter,Swimmer\nHeron,Bird\nLynx,Cat\nBadger,Digger",
            "Animals of the north\notter\nheron\nlynx\nbadger",
            "Spelling list 4\nDue on Friday\n\notter\nheron\nlynx\nbadger",
            "Water:\notter\nheron\n[land]\nlynx\nbadger",
            "Water: otter, heron\nLand: lynx, badger",
            "word\notter\nheron\nlynx\nbadger",
            "Answer\notter\nheron\nlynx\nbadger",
            "Palabras\notter\nheron\nlynx\nbadger",
            "My list,,\nWord,,\notter,,\nheron,,\nlynx,,\nbadger,,",
            "My words\notter heron lynx badger",
            "My words\notter, heron, lynx, badger",
            "Wild animals\n\nOTTER  HERON  LYNX\nBADGER",
            "otter\n---\nheron\n---\nlynx\nbadger",
        ],
    );
}

#[test]
fn a_first_word_is_not_mistaken_for_a_header() {
    for text in [
        "word|work|worm",
        "name|game|fame",
        "Otter|heron|lynx",
        "guess|otter|heron",
    ] {
        assert_eq!(outcome(text.replace('|', "\n"), ""), text.to_lowercase());
    }
    assert_eq!(
        outcome("words\nworld\nabout", "--column all"),
        "words|world|about"
    );
    assert_all_give("otter|heron|lynx", "", &["Otter\n\nheron\n\nlynx\n"]);
    assert_all_give("rome|otter|paris|lynx", "", &["Rome\notter\nParis\n\nlynx"]);
    let grid = "count words guess\nvalue index total";
    assert_eq!(outcome(grid, ""), "count|words|guess|value|index|total");
}

#[test]
fn numbering_and_bullets_are_dropped() {
    assert_all_give(
        ANIMALS,
        "",
        &[
            "1. otter\n2. heron\n3. lynx\n4. badger",
            "1)otter\n2)heron\n(3) lynx\n4.badger",
            "1 otter\n2 heron\n3 lynx\n4 badger",
            "1.\totter\n2.\theron\n3.\tlynx\n4.\tbadger",
            "1 - otter\n2 - heron\n3 - lynx\n4 - badger",
            "#1 otter\n#2 heron\n#3 lynx\n#4 badger",
            "1: otter\n2: heron\n3: lynx\n4: badger",
            ",word\n0,otter\n1,heron\n2,lynx\n3,badger",
            "1. otter 2. heron 3. lynx 4. badger",
            "- otter\n* heron\n• lynx\n- [ ] badger",
        ],
    );
}

#[test]
fn meanings_and_labels_are_not_words() {
    assert_all_give(
        ANIMALS,
        "",
        &[
            "otter - swims, dives\nheron - a tall bird\nlynx - a wild cat\nbadger - digs",
            "otter: it swims\nheron: a tall bird\nlynx: a wild cat\nbadger: digs",
            "otter     it swims\nheron     a tall bird\nlynx      a wild cat\nbadger    it digs",
            "otter (n.)\nheron (a bird, tall)\nlynx [cat]\nbadger",
            "otter,mammal\nheron,bird\nlynx,mammal\nbadger,mammal",
            "otter n\nheron n\nlynx n\nbadger v",
            "Meaning,Word\n\"swims,\nand dives\",otter\nbird,heron\ncat,lynx\ndigger,badger",
            "Word,Meaning\notter,\"swims,\n\nand dives\"\nheron,bird\nlynx,cat\nbadger,digger",
            "2024-01-01,otter\n2024-01-02,heron\n2024-01-03,lynx\n2024-01-04,badger",
        ],
    );
}

#[test]
fn json_and_source_code_are_read() {
    assert_all_give(
        ANIMALS,
        "",
        &[
            r#"["otter", "heron", "lynx", "badger"]"#,
            r#"{"version": 2, "name": "wild", "data": {"words": ["otter", "heron", "lynx", "badger"]}}"#,
            r#"{"otter": 1, "heron": 1, "lynx": 1, "badger": 1}"#,
            r#"{"otter": "Otter", "heron": "Reiher", "lynx": "Luchs", "badger": "Dachs"}"#,
            r#"{"2024-01-01": "otter", "2024-01-02": "heron", "2024-01-03": "lynx", "2024-01-04": "badger"}"#,
            "{\"w\": \"otter\"}\n{\"w\": \"heron\"}\n{\"w\": \"lynx\"}\n{\"w\": \"badger\"}",
            "['otter', 'heron', 'lynx', 'badger']",
            "```json\n[\"otter\", \"heron\", \"lynx\", \"badger\"]\n```\n",
            "// animals\nexport const WORDS = [\n  \"otter\", \"heron\", // wet\n  \"lynx\", \"badger\",\n];",
        ],
    );
    let two_lists = r#"{"answers": ["otter"], "extra": ["heron"]}"#;
    assert_refused(two_lists, "", "--column \"answers\"");
    assert_eq!(outcome(two_lists, "--column extra"), "heron");
    assert_eq!(outcome(two_lists, "--column all"), "otter|heron");
    assert_refused("[\"otter\",\n\"her", "", "line 2");
    assert_refused("[".repeat(100_000), "", "recursion limit");
}

#[test]
fn hunspell_gives_its_stems() {
    assert_all_give(
        ANIMALS,
        "",
        &[
            "4\notter/SM\nheron\nlynx/12,40\nbadger/DG po:noun",
            "4\n\tA remark\notter/S\nheron\tpo:noun\nlynx\nbadger",
            "otter/SM\nheron/S\nlynx\nbadger",
        ],
    );
}

#[test]
fn hunspell_follows_its_affix_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ru.dic");
    std::fs::write(
        path.with_extension("aff"),
        "SET KOI8-R\nFLAG long\nNEEDAFFIX Zz\n",
    )
    .unwrap();
    std::fs::write(&path, b"2\n\xC4\xC1/AZzB\n\xCE\xC5/AaZz\n").unwrap();
    let (list, report) = read_list(&path, None, &options(""), &Watch::default()).unwrap();
    assert_eq!(summary(&list), "да");
    assert_eq!(report.skipped[0].example, "не");
}

#[test]
fn phrases_stay_whole_and_in_their_own_case() {
    assert_all_give(
        "Ready, set, go!|It's a small world|Rome",
        "--phrases",
        &[
            "Ready, set, go!\n\nIt's  a small world \nRome",
            "# sayings\n1. Ready, set, go!\n2. It's a small world\n3. Rome",
            "My phrases\n\n- Ready, set, go!\n- It's a small world\n- Rome",
            "Phrase\n\"Ready, set, go!\"\nIt's a small world\nRome",
            "Topic,Phrase\nraces,\"Ready, set, go!\"\ntravel,It's a small world\nplaces,Rome",
            "Idiom,Meaning\n\"Ready, set, go!\",Begin\nIt's a small world,We meet again\nRome,A city",
            r#"["Ready, set, go!", "It's a small world", "Rome"]"#,
        ],
    );
    assert_eq!(
        outcome(
            "Tea for two\nTEA FOR TWO\n...\n\u{345}\u{301}\n/\u{345}",
            "--phrases"
        ),
        "Tea for two"
    );
    for text in [
        "Name, rank and number|Well done",
        "1, 2, buckle my shoe|#1 fan",
    ] {
        assert_eq!(outcome(text.replace('|', "\n---\n"), "--phrases"), text);
    }
    assert_eq!(
        outcome("Tea for two;3\nOne, two;8", "--phrases"),
        "Tea for two=3|One, two=8"
    );
    assert_eq!(
        outcome("Mark my words\n\nWell done", "--phrases"),
        "Mark my words|Well done"
    );
}

#[test]
fn sentences_need_an_option() {
    let sayings = "Tea for two\nHome sweet home";
    assert_refused(sayings, "", "--phrases");
    assert_eq!(outcome(sayings, "--column 1"), "tea|home");
    assert_eq!(outcome(sayings, "--column all"), "tea|for|two|home|sweet");
    let test = "1. because I ran because I was late.\n2. friend She is my friend.";
    assert_refused(test, "", "--column 1");
    assert_eq!(outcome(test, "--column 1"), "because|friend");
}

#[test]
fn worksheets_are_read() {
    super::assert_all_give(
        "otter|heron|lynx",
        "",
        &[
            "Name: ______\nDate: ______\n1. otter\n2. heron\n3. lynx\n",
            "1. otter    2. heron\n3. lynx\n",
            "a. otter\nb. heron\nC) lynx\n",
        ],
    );
    let (list, report) = super::load("Name: ___\nDate: ___\n1. otter\n2. heron\n3. sea lion\n");
    assert_eq!(
        (super::summary(&list), report.skipped.len()),
        ("otter|heron".to_owned(), 1)
    );
}
