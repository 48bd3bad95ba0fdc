use encoding_rs::{
    Encoding, ISO_8859_7, KOI8_R, MACINTOSH, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252, WINDOWS_1254,
    WINDOWS_1255,
};

use super::*;
use crate::words::text;

fn encoded(words: &str, encoding: &'static Encoding) -> Vec<u8> {
    encoding.encode(&words.replace('|', "\r\n")).0.into_owned()
}

#[test]
fn utf16_needs_its_mark_or_its_name() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    };
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(
            outcome(utf16("\u{feff}bär\r\nвыдра", bytes), ""),
            "bär|выдра"
        );
    }
    let unmarked = utf16("bär\r\nmöwe", u16::to_le_bytes);
    assert_refused(&unmarked, "", "--encoding utf-16le");
    assert_eq!(outcome(&unmarked, "--encoding utf-16le"), "bär|möwe");
    assert_refused(b"\xFF\xFE\0\0b\0\0\0", "", "save it as UTF-8");
}

#[test]
fn legacy_encodings_are_told_apart() {
    let lists = [
        ("bär|möwe|füchse|größe", WINDOWS_1252),
        ("sueño|árbol|niño", WINDOWS_1252),
        ("cœur|élève|garçon", WINDOWS_1252),
        ("coração|maçã|avô", WINDOWS_1252),
        ("café|tea", WINDOWS_1252),
        ("выдра|цапля|барсук|рысь", WINDOWS_1251),
        ("выдра|цапля|барсук|рысь", KOI8_R),
        ("θάλασσα|ήλιος|κόσμος", ISO_8859_7),
        ("שלום|מילים|ספרים|ילדים", WINDOWS_1255),
        ("kılıç|ağaç|güneş|ışık", WINDOWS_1254),
        ("さくら|ひまわり|たんぽぽ", SHIFT_JIS),
    ];
    for (words, encoding) in lists {
        assert_eq!(
            outcome(encoded(words, encoding), ""),
            words,
            "{}",
            encoding.name()
        );
    }
}

#[test]
fn a_guessed_encoding_is_reported_and_can_be_settled() {
    let bytes = encoded("ёж", KOI8_R);
    assert!(
        load(encoded("bär", WINDOWS_1252)).1.notes[0].contains("'bär' looks wrong, use --encoding")
    );
    assert_eq!(outcome(&bytes, "--encoding KOI8-R"), "ёж");
    assert_refused(&bytes, "--encoding utf8", "--encoding");
    assert_refused(&bytes, "--encoding klingon", "unknown encoding");

    let mac = encoded("bär|möwe", MACINTOSH);
    assert!(load(&mac).1.notes[0].contains("use --encoding"));
    assert_eq!(outcome(&mac, "--encoding macintosh"), "bär|möwe");
}

#[test]
fn what_is_no_list_is_refused_by_name() {
    assert_refused("", "", "has no words");
    assert_refused("# nothing yet\n\n", "", "has no words");
    assert_refused("word,count\n", "", "has no words");
    assert_refused("ot\0ter\t12\nheron\t35\n", "", "not plain text");
    assert_refused("12\n7\n", "", "with digits");
    assert_refused(
        b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0",
        "",
        "not plain text",
    );
    for name in ["list.rtf", "list.HTML", "list.docx"] {
        let error = load_as(name, "otter", &options("")).err().unwrap();
        assert!(error.to_string().contains("copy the list into a text file"));
    }
}

#[test]
fn text_files_are_read_or_refused_by_path() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.wsh");
    let error = |path| {
        text::read(&crate::platform::Native::default(), path)
            .unwrap_err()
            .to_string()
    };
    assert!(error(&path).contains("game.wsh: no such file"));
    assert!(error(folder.path()).contains("is a folder"));
    std::fs::write(&path, "\u{feff}hint\r\nquit\r").unwrap();
    assert_eq!(
        text::read(&crate::platform::Native::default(), &path).unwrap(),
        "hint\nquit\n"
    );
    let file = std::fs::File::create(&path).unwrap();
    assert_eq!(
        text::read(&crate::platform::Native::default(), &path).unwrap(),
        ""
    );
    file.set_len((256 << 20) + 1).unwrap();
    assert!(error(&path).contains("limit of 256 MB"));
}
