use super::*;
use crate::error::Error;

#[test]
fn what_cannot_be_played_is_counted_by_reason() {
    let long = "a".repeat(101);
    let piled = format!("z{}", "\u{301}".repeat(40));
    let (list, report) = load(format!(
        "otter\nAda's\notter's\n2nd\nsea lion\na+b\n-ing\nb\x1b[2Jad\n{long}\n{piled}\nOtter\nlynx\n"
    ));
    assert_eq!(summary(&list), "otter|lynx");
    let skipped: Vec<_> = report
        .skipped
        .iter()
        .map(|s| (s.count, s.reason.as_str()))
        .collect();
    let expected = [
        (2, "possessive"),
        (2, "with symbols"),
        (2, "too long"),
        (1, "with digits"),
        (1, "of several words, which --phrases keeps"),
        (1, "with unprintable characters"),
        (1, "repeated"),
    ];
    assert_eq!(skipped, expected);
    assert_eq!(report.skipped[5].example, "b\u{fffd}[2Jad");
    assert_eq!((report.words, report.lengths), (2, [(4, 1), (5, 1)].into()));
}

#[test]
fn apostrophes_and_hyphens_are_for_hangman_only() {
    let (list, _) = load("don’t\nwell‑known\nlet's\notter");
    assert_eq!(summary(&list), "don't|well-known|let's|otter");
    assert_eq!(list.lexicon(5).len(), 1);
    assert_eq!(list.lexicon_with_punctuation(5).len(), 3);
}

#[test]
fn a_letter_is_what_a_reader_sees_as_one() {
    let (list, report) = load("ba\u{308}r\nbär\nहिंदी\n日本語\nﬁn\nＡＢＣ\nน้ำตา\nمی\u{200c}رود");
    assert_eq!(summary(&list), "bär|हिंदी|日本語|fin|abc|น้ำตา|می\u{200c}رود");
    let lengths: Vec<_> = list.entries().map(|(_, length)| length).collect();
    assert_eq!(lengths, [3, 2, 3, 3, 3, 3, 5]);
    assert_eq!(report.skipped[0].reason, "repeated");
}

#[test]
fn too_large_an_alphabet_is_refused() {
    let ideographs = ('\u{4e00}'..='\u{9fff}')
        .chain('\u{20000}'..='\u{2a6df}')
        .chain('가'..='힣');
    let text: String = ideographs.flat_map(|letter| [letter, '\n']).collect();
    assert_refused(text, "", "65535 letters");
}

#[test]
fn loading_can_be_interrupted() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "otter\nheron").unwrap();
    let watch = Watch::default();
    watch.interrupt();
    let result = read_list(
        &crate::platform::Native::default(),
        file.path(),
        &options(""),
        &watch,
    );
    assert_eq!(result.err(), Some(Error::Interrupted));
}

#[test]
fn the_fingerprint_follows_the_contents_alone() {
    let fingerprint = |text| load(text).0.fingerprint();
    assert_eq!(fingerprint("otter\nheron"), 0xfdba_bc80_02d5_2061);
    assert_eq!(
        fingerprint("# mine\nOTTER, HERON"),
        fingerprint("otter\nheron")
    );
    for other in ["heron\notter", "otte\nrheron", "otter 2\nheron 1"] {
        assert_ne!(fingerprint(other), fingerprint("otter\nheron"));
    }
}
