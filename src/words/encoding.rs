//! Works out how a file's bytes encode its text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, MACINTOSH, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Result, fail};

/// How many bytes are looked at to tell an encoding.
const SAMPLE: usize = 1 << 16;

/// How files begin that users mistake for text, and what each is.
const SIGNATURES: [(&[u8], &str); 5] = [
    (b"PK\x03\x04", "a zip archive or an Office document"),
    (b"\xD0\xCF\x11\xE0", "an Office document"),
    (b"\x1F\x8B", "a gzip archive"),
    (b"%PDF-", "a PDF document"),
    (b"{\\rtf", "a rich text document"),
];

/// What is known of a file's encoding before it is read.
#[derive(Clone, Copy)]
pub(super) enum Hint<'a> {
    None,
    /// The code of its language, which makes some legacy encodings likelier.
    Language(&'a str),
    Exactly(&'static Encoding),
}

/// Text, and how it was encoded.
pub(super) struct Decoded {
    pub text: String,
    pub encoding: Source,
}

/// How the encoding was found, with its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Utf8,
    Certain(&'static str),
    Guessed(&'static str),
}

/// The encoding that a user or a Hunspell file calls `label`.
pub(super) fn by_label(label: &str) -> Option<&'static Encoding> {
    let label = label.to_ascii_lowercase().replace("microsoft-", "");
    let spellings = [label.replace(['-', '_', ' '], ""), label];
    (spellings.iter()).find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
}

/// Decodes a whole file, or says why it is no text.
pub(super) fn decode(bytes: Vec<u8>, hint: Hint<'_>) -> Result<Decoded> {
    if let Some((_, kind)) = SIGNATURES
        .iter()
        .find(|(start, _)| bytes.starts_with(start))
    {
        fail!("this is {kind}, not plain text; unpack it, or save it as text or CSV");
    }
    let decoded = if let Some(decoded) = decode_utf32(&bytes) {
        decoded
    } else if let Some((encoding, mark)) = Encoding::for_bom(&bytes) {
        match encoding == UTF_8 {
            true => decode_bytewise(bytes[mark..].to_vec(), hint),
            false => decode_as(encoding, &bytes[mark..])?,
        }
    } else if let Hint::Exactly(encoding) = hint {
        decode_as(encoding, &bytes)?
    } else if let Some(encoding) = unmarked_utf16(&bytes) {
        decode_as(encoding, &bytes)?
    } else {
        decode_bytewise(bytes, hint)
    };
    if is_binary(&decoded.text) {
        fail!(
            "this is a binary file, with bytes that text never has; save it as plain text or CSV"
        );
    }
    Ok(decoded)
}

fn decode_as(encoding: &'static Encoding, bytes: &[u8]) -> Result<Decoded> {
    let name = encoding.name();
    match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) => Ok(Decoded {
            text: text.into_owned(),
            encoding: Source::Certain(name),
        }),
        None => fail!("this is not valid {name} text; it is damaged, or in another encoding"),
    }
}

fn decode_utf32(bytes: &[u8]) -> Option<Decoded> {
    let (units, []) = bytes.as_chunks() else {
        return None;
    };
    let number = match units.first()? {
        [0xFF, 0xFE, 0, 0] => u32::from_le_bytes,
        [0, 0, 0xFE, 0xFF] => u32::from_be_bytes,
        _ => return None,
    };
    let characters = units[1..].iter().map(|&unit| char::from_u32(number(unit)));
    Some(Decoded {
        text: characters.collect::<Option<_>>()?,
        encoding: Source::Certain("UTF-32"),
    })
}

/// UTF-16 gives itself away by the zero byte in every line end, space and Latin letter.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (units, []) = bytes[..bytes.len().min(SAMPLE)].as_chunks::<2>() else {
        return None;
    };
    let plain = |low: usize| {
        let is_plain = |unit: &&[u8; 2]| matches!((unit[low], unit[1 - low]), (9..=126, 0));
        units.iter().filter(is_plain).count()
    };
    let (little, big) = (plain(0), plain(1));
    let is_ascii_pair = |unit: &&[u8; 2]| unit.iter().all(u8::is_ascii_alphanumeric);
    // One stray zero in ordinary text makes no UTF-16.
    let ordinary = units.iter().filter(is_ascii_pair).count() > units.len() / 3;
    let one_sided = little.max(big) > little.min(big) * 8 && !ordinary;
    (one_sided && little.max(big) * 20 >= units.len()).then_some(if little > big {
        UTF_16LE
    } else {
        UTF_16BE
    })
}

/// UTF-8, a legacy encoding, or lines of each, as when two files were joined.
fn decode_bytewise(bytes: Vec<u8>, hint: Hint<'_>) -> Decoded {
    let bytes = match String::from_utf8(bytes) {
        Ok(text) => {
            let encoding = Source::Utf8;
            return Decoded { text, encoding };
        }
        Err(error) => error.into_bytes(),
    };
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n');
    let is_legacy = |line: &&[u8]| str::from_utf8(line).is_err();
    let (legacy, unicode): (Vec<_>, Vec<_>) = lines()
        .filter(|line| !line.is_ascii())
        .take(SAMPLE)
        .partition(is_legacy);
    // A few lines of a legacy file are valid UTF-8 by chance.
    if unicode.len() * 8 < legacy.len() {
        return decode_legacy(&bytes, hint);
    }
    let encoding = guess_legacy(&legacy.concat(), hint);
    let decode_line = |line| match str::from_utf8(line) {
        Ok(line) => line.into(),
        Err(_) => encoding.decode_without_bom_handling(line).0,
    };
    Decoded {
        text: lines().map(decode_line).collect(),
        encoding: Source::Guessed(encoding.name()),
    }
}

/// Decodes bytes that are not UTF-8.
pub(super) fn decode_legacy(bytes: &[u8], hint: Hint<'_>) -> Decoded {
    let encoding = guess_legacy(bytes, hint);
    Decoded {
        text: encoding.decode_without_bom_handling(bytes).0.into_owned(),
        encoding: Source::Guessed(encoding.name()),
    }
}

fn guess_legacy(bytes: &[u8], hint: Hint<'_>) -> &'static Encoding {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let telling = lines.filter(|line| !line.is_ascii()).flatten();
    let sample: Vec<u8> = telling.copied().take(SAMPLE).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    detector.feed(b" ", false);
    let guess = detector.guess(country(hint), Utf8Detection::Deny);

    // The detector knows the web's encodings, but not the one of Excel on a Mac.
    let oddities =
        |encoding: &'static Encoding| oddities(&encoding.decode_without_bom_handling(&sample).0);
    let likeliest = [guess, WINDOWS_1252, MACINTOSH]
        .into_iter()
        .min_by_key(|&encoding| oddities(encoding));
    likeliest.unwrap_or(guess)
}

/// The detector takes its hint as a country's top-level domain.
fn country(hint: Hint<'_>) -> Option<&[u8]> {
    match hint {
        Hint::Language("el") => Some(b"gr"),
        Hint::Language("he") => Some(b"il"),
        Hint::Language("en") => Some(b"uk"),
        Hint::Language("uk") => Some(b"ua"),
        Hint::Language("cs") => Some(b"cz"),
        Hint::Language(code) if code.bytes().all(|byte| byte.is_ascii_lowercase()) => {
            Some(code.as_bytes())
        }
        _ => None,
    }
}

/// Counts the signs of a wrong decoding: a symbol, a capital or a change of script inside a word.
fn oddities(text: &str) -> usize {
    let is_latin = |c: char| c < '\u{250}';
    let is_symbol =
        |c: char| !c.is_ascii() && !c.is_alphabetic() && !"‘’“”«»–—…¡¿\u{a0}".contains(c);
    let is_odd = |&(left, right): &(char, char)| match (left.is_alphabetic(), right.is_alphabetic())
    {
        _ if left.is_ascii() && right.is_ascii() => false,
        (true, true) => {
            (left.is_lowercase() && right.is_uppercase()) || is_latin(left) != is_latin(right)
        }
        (true, false) => is_symbol(right),
        (false, true) => is_symbol(left),
        (false, false) => false,
    };
    text.chars()
        .zip(text.chars().skip(1))
        .filter(is_odd)
        .count()
}

/// Repairs UTF-8 that was once read as Windows-1252 and saved again, which turns é into Ã©.
pub(super) fn undo_double_encoding(text: &str) -> Option<String> {
    if !text.contains(['Ã', 'Ð', 'Î', '×']) {
        return None;
    }
    let (bytes, _, lossy) = WINDOWS_1252.encode(text);
    String::from_utf8(bytes.into_owned())
        .ok()
        .filter(|_| !lossy)
}

fn is_binary(text: &str) -> bool {
    let sample = &text.as_bytes()[..text.len().min(SAMPLE)];
    let is_control = |byte: &&u8| matches!(byte, 1..=6 | 14..=25 | 28..=31);
    let controls = sample.iter().filter(is_control).count();
    sample.contains(&0) || (controls > 2 && controls * 50 > sample.len())
}
