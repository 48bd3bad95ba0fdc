//! The options of strategies and pickers: declared in `fn info()`, and set as `NAME:KEY=VALUE,…`
//! or in `games.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Number, Value};

use super::data::Data;
use super::runner::Runner;
use crate::engine::{Fields, unknown};
use crate::error::{Error, Result, fail};
use crate::prose::listed;

/// The hook that declares them.
const INFO: &str = "info";

/// A value for one option, as it was written.
#[derive(Clone, Debug)]
pub struct Assignment {
    /// The option's name.
    pub key: String,
    /// Its value; none for a flag that is only named.
    pub text: Option<String>,
    /// The file and line, unless it was typed.
    pub place: Option<String>,
}

/// What `games.toml` says of one strategy or picker.
#[derive(Clone, Debug, Default)]
pub struct Preset {
    /// The script that it stands for, if that has another name.
    pub script: Option<String>,
    /// Its options.
    pub values: Vec<Assignment>,
}

/// The name or path in `NAME:KEY=VALUE,…`, and what follows its colon if it has one.
pub fn split_options(text: &str) -> (&str, Option<&str>) {
    // A colon that a path goes on after belongs to it, as in `C:\mine.rhai`.
    let mut splits = text
        .match_indices(':')
        .map(|(at, _)| (&text[..at], &text[at + 1..]));
    let has_key = |rest: &str| {
        !rest
            .split('=')
            .next()
            .unwrap_or(rest)
            .contains(['/', '\\', '.'])
    };
    (splits.find(|(_, rest)| has_key(rest))).map_or((text, None), |(name, rest)| (name, Some(rest)))
}

/// The assignments in `KEY=VALUE,…`.
pub fn assignments(text: &str) -> Result<Vec<Assignment>> {
    let mut all = Vec::<Assignment>::new();
    for pair in text.split(',').filter(|pair| !pair.trim().is_empty()) {
        let (key, text) = pair
            .split_once('=')
            .map_or((pair, None), |(key, text)| (key, Some(text)));
        let (key, text) = (
            key.trim().to_lowercase(),
            text.map(|text| text.trim().to_owned()),
        );
        if all.iter().any(|earlier| earlier.key == key) {
            fail!("`{key}` is given twice. To compare two values, give the strategy twice.");
        }
        let place = None;
        all.push(Assignment { key, text, place });
    }
    Ok(all)
}

/// What a script says of one of its options.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a map with `help` and `value`")]
pub struct Declared {
    /// One line on what it does.
    #[serde(default)]
    pub help: String,
    /// Its default.
    #[serde(default)]
    pub value: Value,
    min: Option<Number>,
    max: Option<Number>,
    choices: Option<Vec<String>>,
    alias: Option<String>,
}

impl Declared {
    /// The numbers that it names, by which it is a number itself.
    fn numbers(&self) -> impl Iterator<Item = &Number> {
        (self.min.iter().chain(&self.max)).chain(self.value.as_number())
    }

    /// The least that it takes. As in a game, a whole number is from 0 up unless it says otherwise.
    fn least(&self) -> Option<Number> {
        (self.min.clone()).or(self.numbers().all(Number::is_u64).then(|| 0.into()))
    }

    /// Its default as it would be typed; empty if it has none.
    pub fn default_text(&self) -> String {
        match &self.value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        }
    }

    /// The words that it takes, if those are all.
    pub fn choices(&self) -> Vec<String> {
        let flag = self
            .value
            .is_boolean()
            .then(|| ["true", "false"].map(str::to_owned).into());
        self.choices.clone().or(flag).unwrap_or_default()
    }

    /// The values that it takes, as the end of "it takes ...".
    pub fn expectation(&self) -> String {
        let noun = match self.numbers().any(Number::is_f64) {
            _ if !self.choices().is_empty() => return listed(&self.choices(), "or"),
            _ if self.numbers().next().is_none() => return "text".to_owned(),
            true => "a number",
            false => "a whole number",
        };
        match (self.least(), &self.max) {
            (Some(least), Some(most)) => format!("{noun} from {least} to {most}"),
            (Some(least), None) => format!("{noun} from {least} up"),
            (None, Some(most)) => format!("{noun} up to {most}"),
            (None, None) => noun.to_owned(),
        }
    }

    fn parse(&self, name: &str, text: Option<&str>) -> Result<Value> {
        let is_within = |number: &Number| {
            let least = self
                .least()
                .is_none_or(|least| least.as_f64() <= number.as_f64());
            least && (self.max.as_ref()).is_none_or(|most| number.as_f64() <= most.as_f64())
        };
        let value = match (text, &self.choices) {
            (None, _) => self.value.is_boolean().then_some(true.into()),
            (Some(text), Some(choices)) => (choices.iter())
                .find(|choice| choice.to_lowercase() == text.to_lowercase())
                .map(|choice| choice.to_lowercase().into()),
            (Some(text), _) if self.value.is_boolean() => match &*text.to_lowercase() {
                "true" | "on" | "yes" => Some(true.into()),
                "false" | "off" | "no" => Some(false.into()),
                _ => None,
            },
            (Some(text), _) if self.numbers().next().is_none() => Some(text.into()),
            (Some(text), _) => match self.numbers().any(Number::is_f64) {
                true => text.parse().ok().and_then(Number::from_f64),
                false => text.parse::<i64>().ok().map(Number::from),
            }
            .filter(is_within)
            .map(Value::Number),
        };
        value.ok_or_else(|| {
            let takes = self.expectation();
            Error::new(match text {
                Some(text) => format!("`{name}` takes {takes}, not `{text}`."),
                None => format!("`{name}` takes {takes}. Write it as `{name}=VALUE`."),
            })
        })
    }
}

/// What the `info` of a strategy or a picker returns.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a map with `options`")]
pub struct Declarations {
    /// By name.
    pub options: BTreeMap<String, Declared>,
}

impl Declarations {
    /// Those of the script that `runner` runs, each checked against itself.
    pub fn read(runner: &Runner) -> Result<Self> {
        // A script that reads no option may have a helper called `info`.
        if !runner.script.mentions(&["option"]) || !runner.defines(INFO, &[])? {
            return Ok(Self::default());
        }
        let blame = |cause: String| runner.blame(INFO, &format!("`info` has a fault: {cause}"));
        let info = Data::of(&runner.call(INFO, [])?)?.to_json();
        let mut read = Self::deserialize(info).map_err(|cause| blame(format!("{cause}.")))?;
        for (name, option) in &mut read.options {
            if name.is_empty()
                || !name
                    .chars()
                    .all(|c| c.is_lowercase() || c.is_ascii_digit() || "-_".contains(c))
            {
                return Err(blame(format!(
                    "an option cannot be called `{name}`. Use small letters."
                )));
            }
            if !option.value.is_null() {
                let text = option.default_text();
                option.value =
                    (option.parse(name, Some(&text))).map_err(|cause| blame(cause.to_string()))?;
            }
        }
        Ok(read)
    }

    /// The name and the value of the option that `given` sets for the script called `script`.
    pub fn check(&self, script: &str, given: &Assignment) -> Result<(String, Value)> {
        let is_meant = |(name, option): &(&String, &Declared)| {
            [Some(*name), option.alias.as_ref()].contains(&Some(&given.key))
        };
        let checked = match self.options.iter().find(is_meant) {
            Some((name, option)) => {
                (option.parse(name, given.text.as_deref())).map(|value| (name.clone(), value))
            }
            None if self.options.is_empty() => Err(Error::new(format!(
                "`{script}` has no options. A script declares them in `fn info()`, and reads them with `option`."
            ))),
            None => Err(unknown(
                "option",
                &given.key,
                &Vec::from_iter(self.options.keys()),
            )),
        };
        checked.map_err(|error| given.place.iter().fold(error, Error::at))
    }

    /// The value of each option when none is given.
    pub fn defaults(&self) -> Fields {
        let options = self.options.iter();
        options
            .map(|(name, option)| (name.clone(), option.value.clone()))
            .collect()
    }
}

/// A strategy or a picker with its options settled.
pub struct Tuned {
    pub runner: Runner,
    /// What results call it.
    pub name: String,
    pub values: std::sync::Arc<Fields>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colon_in_a_path_begins_no_options() {
        for (text, name, options) in [
            ("cover", "cover", None),
            ("cover:k=2,w=0.5", "cover", Some("k=2,w=0.5")),
            ("c:k=2", "c", Some("k=2")),
            (r"C:\my\cover.rhai", r"C:\my\cover.rhai", None),
            (r"C:\my\cover.rhai:k=2", r"C:\my\cover.rhai", Some("k=2")),
            ("C:cover.rhai:bold", "C:cover.rhai", Some("bold")),
            (
                "./cover.rhai:first=a:b.c",
                "./cover.rhai",
                Some("first=a:b.c"),
            ),
        ] {
            assert_eq!(split_options(text), (name, options));
        }
    }
}
