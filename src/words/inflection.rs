//! Whether two spellings are forms of one word, judged by their endings alone.

/// English words whose forms no ending explains.
const IRREGULAR: &str = "\
    be am is are was were been, begin began begun, bend bent, bite bit bitten, bleed bled, blow blew blown, \
    break broke broken, bring brought, build built, buy bought, catch caught, child children, choose chose chosen, \
    come came, creep crept, deal dealt, die dying, dig dug, do did done, draw drew drawn, drink drank drunk, \
    drive drove driven, eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found, \
    fly flew flown, foot feet, forget forgot forgotten, freeze froze frozen, get got gotten, give gave given, \
    go went gone, goose geese, grow grew grown, hang hung, have has had, hear heard, hide hid hidden, hold held, \
    keep kept, know knew known, lay laid, lead led, learn learnt, leave left, lend lent, lie lying lain, light lit, \
    lose lost, louse lice, make made, man men, mean meant, meet met, mouse mice, ox oxen, pay paid, ride rode ridden, \
    ring rang rung, rise rose risen, run ran, say said, see saw seen, seek sought, sell sold, send sent, \
    shake shook shaken, shine shone, shoot shot, show shown, sing sang sung, sink sank sunk, sit sat, sleep slept, \
    slide slid, speak spoke spoken, spell spelt, spend spent, spin spun, stand stood, steal stole stolen, stick stuck, \
    sting stung, strike struck, swear swore sworn, sweep swept, swim swam swum, swing swung, take took taken, \
    teach taught, tear tore torn, tell told, think thought, throw threw thrown, tie tying, tooth teeth, \
    understand understood, wake woke woken, wear wore worn, weep wept, win won, woman women, write wrote written";

/// For each language, the sets of endings that one stem can take. `-` is no ending.
const ENDINGS: [(&str, &str); 6] = [
    (
        "de",
        "- e en er es em n s ern nen st ste sten, en e st t est et te ten test end",
    ),
    (
        "es",
        "- s es, o a os as, z ces, ar o as a amos an e aba aban aron ado ada ando, er ir o es e emos imos en io ia ian ieron ido ida iendo",
    ),
    (
        "fr",
        "- s x e es, al aux ale, er e es ons ez ent ait aient ee ant era, ir is it issons issez issent i ie, re s ons ez ent u ue",
    ),
    (
        "it",
        "o a i e, co ca chi che ci, go ga ghi ghe, io i ia, are o i a iamo ate ano ato ata ando ava, ere ire o i e iamo ete ite ono uto ito endo",
    ),
    (
        "nl",
        "- s en e er st je jes tje, en - t te de ten den d, s zen, f ven",
    ),
    (
        "pt",
        "- s es, o a os as, ao oes aes, l is, m ns, ar o as a amos am ou ava ado ada ando, er ir o es e emos imos em eu iu ido endo indo",
    ),
];

/// A shorter stem is shared by chance.
const SHORTEST_STEM: usize = 3;
const VOWELS: &str = "aeiouyаеиоуыэюяαεηιουω";

/// Whether `one` and `other`, in small letters without accents, are forms of one word in the
/// language of this `code`. A list without a language is most often English.
pub fn are_forms(one: &str, other: &str, code: Option<&str>) -> bool {
    let either = |test: &dyn Fn(&str, &str) -> bool| test(one, other) || test(other, one);
    let in_english = || either(&is_english_form) || are_in_one_set(IRREGULAR, one, other);
    let endings = ENDINGS.iter().find(|(own, _)| Some(*own) == code);
    one == other
        || match (code, endings) {
            (Some("en"), _) => in_english(),
            (None, _) => in_english() || either(&has_foreign_plural),
            (_, Some((_, sets))) => share_a_stem(one, other, sets),
            (_, None) => either(&has_any_ending),
        }
}

fn are_in_one_set(sets: &str, one: &str, other: &str) -> bool {
    let has = |set: &str, wanted| set.split_whitespace().any(|item| item == wanted);
    sets.split(',').any(|set| has(set, one) && has(set, other))
}

fn share_a_stem(one: &str, other: &str, sets: &str) -> bool {
    let ending = |rest| if str::is_empty(rest) { "-" } else { rest };
    // LUZ and LUCES have two letters in common, but neither is those two alone.
    let is_long = one.len().min(other.len()) >= SHORTEST_STEM;
    (2..=one.len()).filter(|_| is_long).any(|length| {
        let rest = one.get(..length).and_then(|stem| other.strip_prefix(stem));
        rest.is_some_and(|rest| are_in_one_set(sets, ending(&one[length..]), ending(rest)))
    })
}

fn is_english_form(base: &str, form: &str) -> bool {
    let has = |stem: Option<&str>, endings: &[&str]| {
        let rest = stem
            .filter(|stem| stem.len() > 1)
            .and_then(|stem| form.strip_prefix(stem));
        rest.is_some_and(|rest| endings.contains(&rest))
    };
    let vowels = Vec::from_iter(base.chars().map(|letter| VOWELS.contains(letter)));
    let doubled = match vowels[..] {
        [.., false, true, false] if !base.ends_with(['w', 'x']) => base.chars().last(),
        _ => None,
    };
    // HOPING is of HOPE, since HOP would double its last letter.
    let must_double = doubled.is_some() && vowels.iter().filter(|&&vowel| vowel).count() == 1;
    let hisses = ["s", "x", "z", "ch", "sh", "o"]
        .iter()
        .any(|end| base.ends_with(end));
    let (usual, is_long) = (["ed", "ing", "er", "est"], base.len() >= SHORTEST_STEM);
    let doubled = doubled.map(|last| format!("{base}{last}"));
    has(Some(base).filter(|_| is_long), &["s"])
        || has(Some(base).filter(|_| hisses), &["es"])
        || has(Some(base), &["ing"]) && !must_double && (is_long || base.ends_with(['e', 'o']))
        || has(Some(base).filter(|_| is_long && !must_double), &usual)
        || has(doubled.as_deref(), &usual)
        || has(base.strip_suffix('e'), &usual)
        || has(base.strip_suffix('y'), &["ies", "ied", "ier", "iest"])
        || has(base.strip_suffix('f').or(base.strip_suffix("fe")), &["ves"])
}

fn has_foreign_plural(base: &str, form: &str) -> bool {
    let ending = form.strip_prefix(base).filter(|_| base.len() >= 5);
    ending.is_some_and(|ending| ["n", "en", "es", "x"].contains(&ending))
}

fn has_any_ending(base: &str, form: &str) -> bool {
    let stem = base.trim_end_matches(|letter| VOWELS.contains(letter));
    let stem = if stem.chars().count() < SHORTEST_STEM {
        base
    } else {
        stem
    };
    let ending = form
        .strip_prefix(stem)
        .filter(|_| stem.chars().count() >= SHORTEST_STEM);
    ending.is_some_and(|ending| ending.chars().count() <= 4)
}
