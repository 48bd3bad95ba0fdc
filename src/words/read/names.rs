//! What people call their columns and lists, in the languages that are shipped.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// What a column's name says of it. In a name of several words, the earliest role here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// Neither words to play, nor clues, nor numbers that say how common a word is.
    Other,
    Categories,
    Counts,
    /// Serves as the clues where nothing better does.
    Remarks,
    Clues,
    /// Hardly ever heads anything but the words.
    Entries,
    /// Heads the words in a table, but may well be the first word of a plain list.
    LikelyEntries,
    Language,
    /// Is a column's name, but does not say what the column holds.
    Vague,
}

const NAMES: [(Role, &str); 9] = [
    (
        Role::Other,
        "# rank id no nr num index row line length len letters syllables year date day \
        week level grade page lesson unit difficulty puzzle game rang länge rango номер ранг type \
        pos speech class klasse clase classe wortart gender genus article artikel plural \
        pronunciation phonetic ipa aussprache tags tag guid notetype deck audio image lektion lección leçon lezione",
    ),
    (
        Role::Remarks,
        "example examples sentence sentences note notes remarks beispiel beispielsatz ejemplo exemple esempio",
    ),
    (
        Role::Categories,
        "category topic theme kategorie categoría catégorie categoria",
    ),
    (
        Role::Counts,
        "count counts frequency frequencies freq weight weights occurrences probability \
        prob anzahl häufigkeit gewicht frecuencia fréquence poids frequência peso частота \
        количество συχνότητα שכיחות תדירות sıklık frekans",
    ),
    (
        Role::Clues,
        "meaning meanings definition definitions clue clues hint hints description \
        translation bedeutung hinweis significado definición pista dica définition indice значение \
        übersetzung erklärung traducción traduction tradução traduzione definizione significato vertaling betekenis перевод",
    ),
    (
        Role::Entries,
        "word words wordlist headword lemma phrase phrases wort wörter palabra \
        palabras frase frases mot mots palavra palavras слово слова фраза λέξη λέξεις λεξη מילה \
        מילים kelime kelimeler sözcük woord parola",
    ),
    (
        Role::LikelyEntries,
        "answer answers solution solutions term terms entry entries items token \
        spelling vocabulary guess guesses text name saying sayings idiom idioms proverb proverbs \
        begriff vokabel vocab",
    ),
    (
        Role::Language,
        "english german french spanish italian portuguese dutch russian greek hebrew turkish latin \
        swedish polish danish norwegian japanese chinese korean arabic \
        deutsch englisch französisch spanisch italienisch latein niederländisch russisch \
        français anglais allemand espagnol italien español inglés alemán francés italiano portugués \
        português inglês alemão francês espanhol inglese tedesco francese spagnolo \
        nederlands engels duits frans spaans svenska engelska polski angielski dansk norsk engelsk \
        türkçe i̇ngilizce русский английский ελληνικά αγγλικά עברית אנגלית",
    ),
    (Role::Vague, "front back question"),
];
const TOTALS: &str = "total totals sum summe gesamt suma soma итого всего σύνολο toplam";
const MISSING: &str = "na n/a nan inf null none unknown - – — ?";

impl Role {
    /// The role of a name such as `Word`.
    pub fn exact(name: &str) -> Option<Self> {
        static ROLES: LazyLock<FxHashMap<&str, Role>> = LazyLock::new(|| {
            let each = |(role, names): (Role, &'static str)| {
                names.split(' ').map(move |name| (name, role))
            };
            NAMES.into_iter().flat_map(each).collect()
        });
        ROLES.get(&*name.to_lowercase()).copied()
    }

    /// The role of a name of up to three words, such as `word_frequency`.
    pub fn of(name: &str) -> Option<Self> {
        let words = name
            .split([' ', '_', '.', '(', ')', '"'])
            .filter(|word| !word.is_empty());
        let is_short = words.clone().nth(3).is_none();
        words.take_while(|_| is_short).filter_map(Self::exact).min()
    }
}

/// Whether `cells` are several, none is a number, and most are known names: of which one, unlike
/// `day` and `no`, has to do with word lists.
pub(super) fn are_known<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    // A line may hold a whole list.
    let cells = cells.take(200);
    let known = || cells.clone().filter_map(Role::of).count();
    !cells
        .clone()
        .any(|cell| cell.trim().starts_with(char::is_numeric))
        && (cells.clone().filter_map(Role::of))
            .any(|role| !matches!(role, Role::Other | Role::Remarks))
        && known() > (cells.clone().filter(|cell| !cell.is_empty()).count() / 2).max(1)
}

/// Whether `cells` name the words and something else, and so are a header wherever they stand.
pub(super) fn are_sure<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let has = |words| {
        (cells.clone().filter_map(Role::exact)).any(|role| {
            matches!(role, Role::Entries | Role::LikelyEntries | Role::Language) == words
        })
    };
    are_known(cells.clone()) && has(true) && has(false)
}

/// Whether `name` heads a list of one column.
pub(super) fn heads_list(name: &str, is_spreadsheet: bool) -> bool {
    let role = Role::exact(name);
    role == Some(Role::Entries)
        || (is_spreadsheet && matches!(role, Some(Role::LikelyEntries | Role::Language)))
}

/// Whether `text` labels a spreadsheet's sum.
pub(super) fn is_total(text: &str) -> bool {
    TOTALS.split(' ').any(|name| name == text.to_lowercase())
}

/// Whether `text` stands for a number that is not known.
pub(super) fn is_missing(text: &str) -> bool {
    text.starts_with('#')
        || MISSING
            .split(' ')
            .any(|name| name.eq_ignore_ascii_case(text))
}
