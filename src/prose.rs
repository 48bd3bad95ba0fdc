//! Numbers, lists and users' text as they stand in a message.

/// `number` with its noun: "1 guess", "2,315 words".
pub fn count(number: usize, noun: &str) -> String {
    let digits = number.to_string();
    let groups = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy);
    let number_text = groups.collect::<Vec<_>>().join(",");
    match (number, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{number_text} {stem}ies"),
        _ if noun.ends_with('s') => format!("{number_text} {noun}es"),
        _ => format!("{number_text} {noun}s"),
    }
}

/// "a, b and c", with `last_joint` before the last item.
pub fn listed<S: AsRef<str>>(items: &[S], last_joint: &str) -> String {
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {last_joint} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A chance as a percentage that never rounds to impossible or certain.
pub fn percent(chance: f64) -> String {
    match chance {
        ..=0.0 => "0%".to_owned(),
        ..0.001 => "<0.1%".to_owned(),
        ..=0.999 => format!("{:.1}%", chance * 100.0),
        ..0.999_999_999 => ">99.9%".to_owned(),
        _ => "100%".to_owned(),
    }
}

/// `message` without the middle of any very long word, nor its own if it is still very long.
/// Its ends name the cause and the remedy.
pub fn abridged(message: &str) -> String {
    fn ends(text: &str, each: usize) -> String {
        let mut starts = text.char_indices().map(|(at, _)| at);
        match (starts.nth(each), starts.nth_back(each - 1)) {
            (Some(head), Some(tail)) => format!("{}…{}", &text[..head], &text[tail..]),
            _ => text.to_owned(),
        }
    }
    let words: Vec<_> = message.split(' ').map(|word| ends(word, 150)).collect();
    ends(&words.join(" "), 1500)
}

/// `text` with every character that could move the cursor or reorder the line spelled out.
pub fn harmless(text: &str) -> String {
    let is_harmful =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' | '\u{a0}' => safe.push(' '),
            c if is_harmful(c) => safe.extend(c.escape_unicode()),
            c => safe.push(c),
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_lists_and_chances_read_as_english() {
        assert_eq!(count(1, "guess"), "1 guess");
        assert_eq!(count(2, "miss"), "2 misses");
        assert_eq!(count(1_234_567, "entry"), "1,234,567 entries");
        assert_eq!(listed(&["a", "b", "c"], "or"), "a, b or c");
        assert_eq!(
            [0.0, 0.0004, 0.25, 0.9996, 1.0].map(percent),
            ["0%", "<0.1%", "25.0%", ">99.9%", "100%"]
        );
    }
}
