//! What Rhai's errors mean to someone who is new to it, and what to do about them.

use std::any::TypeId;

use rhai::{EvalAltResult as Fault, ParseErrorType};

use super::api::{self, Game, Words};
use super::data::quoted_unless_text;
use super::limits::too_deep;
use super::scan;
use super::source::Script;
use crate::engine::did_you_mean;
use crate::prose::listed;

const TO_WORD_LIST: &str = "`game.allowed.among(array)` makes one, in alphabetical order.";
const IS_NOTHING: &str = "A value here is `()`, which is nothing. A field that a map lacks gives that, and so do \
    `trim`, `replace`, `sort` and `push`, which change a variable in place: `word.trim(); word.len()`.";
/// The methods that most often change a variable.
const CHANGING: [&str; 7] = ["push", "pop", "append", "insert", "remove", "set", "clear"];

/// The `cause` of a failure in `script`, with its remedy.
pub fn explain(
    mut cause: Fault,
    script: &Script,
    hook: Option<&str>,
    is_in_function: bool,
) -> String {
    cause.clear_position();
    let is_strategy = scan::defines(&script.text, "guess");
    let remedy = match &cause {
        Fault::ErrorRuntime(thrown, _) if !thrown.is_unit() => return quoted_unless_text(thrown),
        // A method call finds the script's own `guess`, which then calls itself.
        Fault::ErrorStackOverflow(_) if hook == Some("guess") && script.text.contains(".guess(") => {
            return "A strategy cannot call `game.guess`: its game is read-only. Return the move instead.".to_owned();
        }
        Fault::ErrorStackOverflow(_) => return too_deep().to_string(),
        Fault::ErrorFunctionNotFound(call, _) => function_remedy(call, hook.is_some()),
        Fault::ErrorVariableNotFound(name, _) if is_in_function => {
            variable_remedy(name.trim_start_matches("global::"), &script.text, is_strategy)
        }
        Fault::ErrorAssignmentToConstant(..)
        | Fault::ErrorNonPureMethodCallOnConstant(..)
        | Fault::ErrorParsing(ParseErrorType::AssignmentToConstant(_), _) => match is_strategy {
            true => "Copy it with `let` first. To keep a value from one move to the next, put it in `this`.".to_owned(),
            false => "Copy it with `let` first.".to_owned(),
        },
        Fault::ErrorUnboundThis(_) if is_strategy => {
            "Only `guess` has `this`. Call this function as `this.name(...)` to lend it.".to_owned()
        }
        Fault::ErrorDataRace(..) => format!(
            "A closure cannot use the array whose method calls it. Give it a copy, `let copy = list;`, or use a word list. {TO_WORD_LIST}"
        ),
        Fault::ErrorMismatchDataType(_, found, _) if found == "char" => {
            "`for letter in letters(word)` gives each letter as a string.".to_owned()
        }
        Fault::ErrorMismatchDataType(_, found, _) if found == "()" => IS_NOTHING.to_owned(),
        Fault::ErrorIndexingType(found, _) if found.starts_with("()") => IS_NOTHING.to_owned(),
        Fault::ErrorDotExpr(message, _) if message.contains("'()'") => return IS_NOTHING.to_owned(),
        Fault::Exit(..) => return "A hook cannot `exit`. Use `return`.".to_owned(),
        Fault::ErrorParsing(ParseErrorType::Reserved(_), _) => "Choose another name.".to_owned(),
        Fault::ErrorDotExpr(message, _) if message.contains("No writable property") => {
            return "This property is read-only. Copy it into a variable, and change that.".to_owned();
        }
        _ => String::new(),
    };
    let cause = (cause.to_string()).replace("&str | ImmutableString | String", "string");
    let message = format!("{}. {remedy}", cause.trim_end_matches('.'));
    message.trim_end().to_owned()
}

/// For a function in `code` that uses the variable `name`, which is none of its own.
fn variable_remedy(name: &str, code: &str, is_strategy: bool) -> String {
    let at_top =
        |keyword| (code.lines()).any(|line| scan::declaration(line, keyword, name) == Some(0));
    match (at_top("let") || at_top("const"), is_changed(name, code)) {
        (true, true) if is_strategy => format!(
            "A function cannot see or change a variable outside itself. To keep a value from one move to the next, \
             use `this.{name}`, which is `()` when a game begins: `this.{name} = this.{name} ?? 0`."
        ),
        (true, true) => format!(
            "A function cannot see or change a variable outside itself. Pass `{name}` to it, and return the new value."
        ),
        (true, false) => format!(
            "A function sees nothing outside itself but constants: write `const {name} = ...` at the top, and `global::{name}` here."
        ),
        _ if ["game", "args", "last"].contains(&name) => {
            format!(
                "A function cannot see the `{name}` outside it. Pass `{name}` to it as an argument."
            )
        }
        _ => format!(
            "A function sees only its arguments and its own variables. Pass `{name}` to it, or if that is a constant, write `global::{name}`."
        ),
    }
}

/// Whether `code` assigns to the variable `name` or a part of it, other than where it declares it.
fn is_changed(name: &str, code: &str) -> bool {
    let tokens = Vec::from_iter(
        scan::tokens(code)
            .into_iter()
            .map(|(bytes, _)| &code[bytes]),
    );
    let assigns =
        |token: &str| token.ends_with('=') && !["==", "!=", "<=", ">=", "..="].contains(&token);
    (1..tokens.len()).any(|at| {
        let mut rest = &tokens[at + 1..];
        if tokens[at] != name || ["let", "const", "."].contains(&tokens[at - 1]) {
            return false;
        }
        loop {
            rest = match rest {
                [".", method, "(", ..] => return CHANGING.contains(method),
                [".", _, rest @ ..] => rest,
                ["[", rest @ ..] => rest
                    .splitn(2, |&token| token == "]")
                    .nth(1)
                    .unwrap_or_default(),
                rest => return rest.first().is_some_and(|next| assigns(next)),
            }
        }
    })
}

/// For a `call`, as Rhai writes it, that no function takes.
fn function_remedy(call: &str, is_hook: bool) -> String {
    let (name, types) = call.split_once(" (").unwrap_or((call, ""));
    let types = Vec::from_iter(types.strip_suffix(')').unwrap_or(types).split(", "));
    let reference = api::reference();
    let entries = || reference.iter().flat_map(|section| &section.entries);
    let mut forms: Vec<_> = entries().filter(|entry| entry.name() == name).collect();
    if is_hook && forms.iter().any(|entry| entry.needs_shell) {
        return "Only `run` and `eval` reach the shell; a strategy, picker or game does not."
            .to_owned();
    }
    let firsts = api::signatures().iter().filter(|(known, _)| known == name);
    let firsts = Vec::from_iter(firsts.map(|(_, first)| *first));
    if types.contains(&"()") && !(firsts.is_empty() && rhai::is_valid_identifier(name)) {
        return IS_NOTHING.to_owned();
    }
    // Other values have a method of this name too, so a word list may not be meant at all.
    let is_general = |first: &Option<TypeId>| {
        ![TypeId::of::<Words>(), TypeId::of::<Game>()]
            .map(Some)
            .contains(first)
    };
    if types[0] != "words" && firsts.iter().any(is_general) {
        forms.retain(|entry| !entry.usage.starts_with("words."));
    }
    if types[0] == "array" && forms.iter().any(|entry| entry.usage.starts_with("words.")) {
        return format!("This is an array, and `{name}` needs a word list. {TO_WORD_LIST}");
    }
    if !forms.is_empty() {
        let forms = Vec::from_iter(forms.iter().map(|entry| format!("`{}`", entry.usage)));
        return format!("Call it as {}.", listed(&forms, "or"));
    }
    if !firsts.is_empty() || !rhai::is_valid_identifier(name) {
        return format!("`{name}` does not take values of these types.");
    }
    let standard = api::signatures().iter().map(|(name, _)| &**name);
    let near = did_you_mean(name, entries().map(api::Entry::name));
    match near.or_else(|| {
        did_you_mean(
            name,
            standard.filter(|name| rhai::is_valid_identifier(name)),
        )
    }) {
        Some(near) => format!("Did you mean `{near}`?"),
        None => "`help functions` lists those that wordsh adds to Rhai.".to_owned(),
    }
}
