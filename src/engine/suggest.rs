//! "Did you mean" for mistyped names.

use crate::error::Error;
use crate::prose::listed;

/// The name that `typed` is most likely a slip for.
pub fn did_you_mean<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = typed.chars().count();
    let tolerance = length.div_ceil(3).min(3);
    let distance = |name: &str| match length >= 3 && name.starts_with(typed) {
        true => 1,
        false => strsim::osa_distance(typed, name),
    };
    let near = names
        .into_iter()
        .filter(|name| length <= name.len() + tolerance);
    let (slips, name) = near
        .map(|name| (distance(name), name))
        .min_by_key(|&(slips, _)| slips)?;
    (slips <= tolerance && slips < length).then_some(name)
}

/// The error for a `typed` name of some `kind` that is none of `names`.
pub fn unknown<S: AsRef<str>>(kind: &str, typed: &str, names: &[S]) -> Error {
    let guess = did_you_mean(typed, names.iter().map(AsRef::as_ref))
        .map(|name| format!(" Did you mean `{name}`?"))
        .unwrap_or_default();
    let choices = match names {
        [] => "There is none to choose from here.".to_owned(),
        names => format!("The choices are {}.", listed(names, "and")),
    };
    Error::new(format!("Unknown {kind} `{typed}`.{guess} {choices}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_and_prefixes_are_recognised_but_other_words_are_not() {
        let names = ["hint", "guess", "candidates"];
        assert_eq!(did_you_mean("hnit", names), Some("hint"));
        assert_eq!(did_you_mean("cand", names), Some("candidates"));
        assert_eq!(did_you_mean("crane", names), None);
        assert_eq!(did_you_mean("", names), None);
    }
}
