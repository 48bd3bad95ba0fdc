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
            "otter, heron, lynx, badger.",
            "otter;heron;lynx;badger;",
            "otter\theron\tlynx\tbadger",
            "otter | heron | lynx | badger",
            "otter - heron - lynx - badger",
            "otter / heron / lynx\nbadger",
            "otter.\nheron.\nlynx.\nbadger.",
            "otter、heron、lynx、badger",
            "otter,\nheron,\nlynx,\nbadger",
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
            "Name,Type\nOtter,Swimmer\nHeron,Bird\nLynx,Cat\nBadger,Digger",
            "Water:\notter\nheron\n[land]\nlynx\nbadger",
            "word\notter\nheron\nlynx\nbadger",
            "Palabras\notter\nheron\nlynx\nbadger",
            "My list,,\nWord,,\notter,,\nheron,,\nlynx,,\nbadger,,",
            "otter\n---\nheron\n---\nlynx\nbadger",
        ],
    );
}

#[test]
fn a_line_that_could_be_a_word_is_one() {
    for text in [
        "name|game",
        "Otter||Heron|lynx",
        "WATER||otter|mole||LAND||lynx",
        "guess|word",
    ] {
        let words = text.replace("||", "|").to_lowercase();
        assert_eq!(outcome(text.replace('|', "\n"), ""), words);
    }
    assert_eq!(outcome("words\nworld", ""), "world");
    assert_eq!(outcome("words\nworld", "--column all"), "words|world");
    let grid = "count words guess\nvalue index total";
    assert_eq!(outcome(grid, ""), "count|words|guess|value|index|total");
    assert_eq!(
        outcome("about,words,crane\nslate,moist,plumb", "").len(),
        35
    );
}

#[test]
fn lines_of_several_words_are_skipped_whole() {
    let (list, report) = load("hold fast\nmake some tea\nwave at them\nmole\nvole");
    assert_eq!(
        (&*summary(&list), report.skipped[0].count),
        ("mole|vole", 3)
    );
    for text in [
        "Wild animals\nmole, vole",
        "Seen this year\nmole  vole",
        "Week 4 list\nmole\nvole",
    ] {
        let (list, report) = load(format!("{text}\n"));
        assert_eq!(
            (&*summary(&list), report.skipped[0].count),
            ("mole|vole", 1)
        );
    }
}

#[test]
fn words_in_numbered_rows_are_all_read() {
    assert_eq!(outcome("1. otter 2. heron 3. lynx", ""), "otter|heron|lynx");
    assert_eq!(outcome("1. mole  3. hare\n2. lynx", ""), "mole|hare|lynx");
}

#[test]
fn single_quotes_are_dropped_only_if_every_word_has_them() {
    assert_eq!(outcome("'ia'\nwai\n'ohana", ""), "'ia'|wai|'ohana");
    assert_eq!(outcome("'ia'\n'wai'", ""), "ia|wai");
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
            "Meaning,Word\n\"swims,\nand dives\",otter\nbird,heron\ncat,lynx\ndigger,badger",
            "Word,Meaning\notter,\"swims,\n\nand dives\"\nheron,bird\nlynx,cat\nbadger,digger",
            "2024-01-01,otter\n2024-01-02,heron\n2024-01-03,lynx\n2024-01-04,badger",
        ],
    );
}

#[test]
fn phrases_stay_whole_and_in_their_own_case() {
    assert_all_give(
        "Ready, set, go!|It's a small world|Rome",
        "--phrases",
        &[
            "Ready, set, go!\n\nIt's  a small world \nRome",
            "# sayings\n1. Ready, set, go!\n2. It's a small world\n3. Rome",
            "My phrases:\n\n- Ready, set, go!\n- It's a small world\n- Rome",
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
        "Cloud 9|Top 40|Room 101",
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
    assert_asks(sayings, "");
    assert_eq!(outcome(sayings, "--column 1"), "tea|home");
    assert_eq!(outcome(sayings, "--column all"), "tea|for|two|home|sweet");
    let test = "1. because I ran because I was late.\n2. friend She is my friend.";
    assert_refused(test, "", "--separator space");
    assert_eq!(outcome(test, "--column 1"), "because|friend");
}

#[test]
fn worksheets_are_read() {
    assert_all_give(
        "otter|heron|lynx",
        "",
        &[
            "Name: ______\nDate: ______\n1. otter\n2. heron\n3. lynx\n",
            "a. otter\nb. heron\nC) lynx\n",
        ],
    );
    let (list, report) = load("Name: ___\nDate: ___\n1. otter\n2. heron\n3. sea lion\n");
    assert_eq!(
        (summary(&list), report.skipped.len()),
        ("otter|heron".to_owned(), 1)
    );
}
