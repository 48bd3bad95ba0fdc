use super::*;

#[test]
fn json_and_source_code_are_read() {
    assert_all_give(
        "otter|heron",
        "",
        &[
            r#"["otter", "heron"]"#,
            r#"{"version": 2, "about": {"by": "me"}, "data": {"words": ["otter", "heron"]}}"#,
            r#"{"otter": 1, "heron": 1}"#,
            r#"{"otter": "Otter", "heron": "Reiher"}"#,
            r#"{"2024-01-01": "otter", "2024-01-02": "heron"}"#,
            r#"[{"topic": "wet", "word": "otter"}, {"word": "heron", "topic": "tall"}]"#,
            "{\"w\": \"otter\"}\n{\"w\": \"heron\"}",
            "['otter', 'heron']",
            "```json\n[\"otter\", \"heron\"]\n```\n",
            "// it's wet\nexport const WORDS: string[] = [\n  \"otter\", // wet\n  \"heron\",\n];",
            "import os\nWORDS = (\n  'otter', # wet\n  'heron')\nSIZES = [5, 6]",
            "String[] words = {\"otter\", \"heron\"};",
            "export default new Set(['otter', 'heron']);",
            "const all = { OTTER: { about: 'It swims' }, HERON: { about: 'It wades' } };",
        ],
    );
}

#[test]
fn several_lists_need_a_choice() {
    for text in [
        r#"{"easy": ["otter"], "hard": ["heron"]}"#,
        r#"{"easy": {"otter": 1}, "hard": {"heron": 1}}"#,
        r#"{"easy": {"words": [{"name": "otter"}]}, "hard": {"words": [{"name": "heron"}]}}"#,
        "const easy = ['otter'];\nconst hard = ['heron'];",
        "const lists = {\n easy: ['otter'],\n hard: ['heron'],\n};\nexport default lists;",
    ] {
        assert_asks(text, "");
        assert_refused(text, "", "hard");
        assert_eq!(outcome(text, "--column HARD"), "heron");
        assert_eq!(outcome(text, "--column all"), "otter|heron");
    }
    let synonyms = r#"{"big": ["large"], "wet": ["damp"]}"#;
    assert_eq!(outcome(synonyms, "--column 1"), "big|wet");
}

#[test]
fn a_column_can_be_chosen_within_a_list() {
    let text = r#"{"a": [["cat", "Katze"], ["dog", "Hund"]], "b": ["mole"]}"#;
    assert_eq!(outcome(text, "--column a"), "cat|dog");
    assert_eq!(outcome(text, "--column a:2"), "katze|hund");
}

#[test]
fn broken_json_is_refused() {
    assert_refused("\n[\"otter\",\n\"her", "", "not valid JSON");
    assert_refused("[".repeat(100_000), "", "recursion limit");
}

#[test]
fn words_that_code_adds_to_a_list_are_not_lost_in_silence() {
    let added = "WORDS = ['otter']\nWORDS += ['lynx']";
    assert_eq!(outcome(added, ""), "otter|lynx");
    let (_, report) = load("const W = ['otter'];\nW.push('heron');");
    assert!(report.notes.concat().contains("heron"));
}
