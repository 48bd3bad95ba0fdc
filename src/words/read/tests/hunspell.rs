use super::*;

fn load_pair(affixes: &str, stems: impl AsRef<[u8]>) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("xx.dic");
    std::fs::write(path.with_extension("aff"), affixes).unwrap();
    std::fs::write(&path, stems).unwrap();
    summary(
        &read_list(
            &crate::platform::Native::default(),
            &path,
            &options(""),
            &Watch::default(),
        )
        .unwrap()
        .0,
    )
}

#[test]
fn a_dictionary_gives_its_stems() {
    assert_all_give(
        "otter|heron|lynx",
        "",
        &[
            "3\notter/SM\nheron/12,40\nlynx/DG po:noun",
            "3 # by a club\n\tA remark\notter/S\nheron\tpo:noun\nlynx",
        ],
    );
}

#[test]
fn the_affix_file_gives_the_encoding_and_the_kind_of_flags() {
    let affixes = "SET KOI8-R\nFLAG long\nNEEDAFFIX Zz\n";
    assert_eq!(
        load_pair(affixes, b"2\n\xC4\xC1/AZzB\n\xCE\xC5/AaZz\n"),
        "да"
    );
    let affixes = "FLAG num\nFORBIDDENWORD 6\n";
    assert_eq!(load_pair(affixes, "2\nhus/16,60\nhuss/1,6 st:hus"), "hus");
}

#[test]
fn an_affix_that_changes_nothing_makes_a_stem_a_word() {
    let affixes = "NEEDAFFIX !\nSFX S Y 2\nSFX S 0 0 [^x]\nSFX S 0 s .\n\
        SFX V Y 1\nSFX V er er/S er\nSFX N Y 1\nSFX N 0 0/! .\n";
    let stems = "5\npoire/S!\nchoux/S!\njouer/V!\nfaill/N!\nvien/!";
    assert_eq!(load_pair(affixes, stems), "poire|jouer");
}

#[test]
fn aliases_stand_for_flags() {
    let affixes = "ONLYINCOMPOUND 1\nAF 2\nAF AB # 1\nAF A1 # 2\n";
    assert_eq!(load_pair(affixes, "2\nalma/1\nalmá/2\t7"), "alma");
}

#[test]
fn stems_are_spelled_as_the_affix_file_writes_them_out() {
    let affixes = "SET UTF-8\nOCONV 2\nOCONV ĳ ij\nOCONV Ĳ IJ\n";
    assert_eq!(load_pair(affixes, "2\nprĳs/Z\nĲssel"), "prijs|ijssel");
}
