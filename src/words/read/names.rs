//! What people call their columns and lists, in the languages that are shipped.

/// Names that hardly ever head anything but the words.
const ENTRIES: &str = "word words wordlist headword lemma phrase phrases wort wörter palabra \
    palabras frase frases mot mots palavra palavras слово слова фраза λέξη λέξεις λεξη מילה מילים \
    kelime kelimeler sözcük woord parola";
/// Names that head the words in a table, but may well be the first word of a plain list.
const LIKELY_ENTRIES: &str = "answer answers solution solutions term terms entry entries token \
    spelling vocabulary guess guesses text name saying sayings idiom idioms proverb proverbs begriff";
const COUNTS: &str = "count counts frequency frequencies freq weight weights occurrences \
    probability prob anzahl häufigkeit gewicht frecuencia fréquence poids frequência peso частота \
    количество συχνότητα שכיחות תדירות sıklık frekans";
/// Numbers that say nothing of how common a word is.
const OTHER_NUMBERS: &str = "rank id no nr num index row line length len letters syllables year \
    date day week level grade page lesson unit difficulty puzzle game rang länge rango номер ранг";
/// Columns that say something of the words.
const REMARKS: &str = "meaning meanings definition definitions translation example sentence type \
    category topic hint clue note notes bedeutung significado définition значение";
const TITLES: &str = "list lists dictionary vocabulary liste wortliste lista список словарь";
const PHRASES: &str = "phrases sayings idioms proverbs quotes sprichwörter frases фразы";
const TOTALS: &str = "total totals sum summe gesamt suma soma итого всего σύνολο toplam";
const PARTS_OF_SPEECH: &str = "n v a adj adv noun verb adjective adverb prep pron conj";
const MISSING: &str = "na n/a nan inf infinity null none unknown - – — ?";

fn is_among(names: &str, text: &str) -> bool {
    let text = text.trim_end_matches([':', '.']).to_lowercase();
    names.split(' ').any(|name| name == text)
}

fn mentions(names: &str, text: &str) -> bool {
    (text.split(|c: char| !c.is_alphabetic())).any(|part| is_among(names, part))
}

/// Whether `text` is a name such as `Word`.
pub(super) fn is_for_entries(text: &str) -> bool {
    is_among(ENTRIES, text)
}

/// Whether `text` is a name such as `Answer`.
pub(super) fn may_be_for_entries(text: &str) -> bool {
    is_for_entries(text) || is_among(LIKELY_ENTRIES, text)
}

/// Whether `text` is a name such as `Count` or `word_frequency`.
pub(super) fn is_for_counts(text: &str) -> bool {
    mentions(COUNTS, text) && !is_for_other_numbers(text)
}

/// Whether `text` is a name such as `Rank` or `Frequency rank`.
pub(super) fn is_for_other_numbers(text: &str) -> bool {
    text == "#" || mentions(OTHER_NUMBERS, text)
}

/// Whether `text` is a name such as `Meaning`.
pub(super) fn is_for_remarks(text: &str) -> bool {
    is_among(REMARKS, text)
}

/// Whether `text` speaks of a list, as `Five letter words` does.
pub(super) fn speaks_of_list(text: &str) -> bool {
    mentions(ENTRIES, text) || mentions(TITLES, text)
}

/// Whether `text` speaks of phrases, as `Old sayings` does.
pub(super) fn speaks_of_phrases(text: &str) -> bool {
    mentions(PHRASES, text)
}

/// Whether `text` labels a spreadsheet's sum.
pub(super) fn is_total(text: &str) -> bool {
    mentions(TOTALS, text)
}

/// Whether `text` is a label such as `noun`.
pub(super) fn is_part_of_speech(text: &str) -> bool {
    is_among(PARTS_OF_SPEECH, text)
}

/// Whether `text` stands for a number that is not known.
pub(super) fn is_missing(text: &str) -> bool {
    text.is_empty() || is_among(MISSING, text) || (text.starts_with('#') && text.len() > 1)
}
