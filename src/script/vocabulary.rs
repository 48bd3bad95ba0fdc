//! What Tab offers in a piece of Rhai: variables, functions, fields and methods.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Array, Dynamic, Map, Module};

use super::api::{self, Game, Words};
use super::data::from_json;
use super::scan::{self, Syntax};
use crate::engine::Fields;

/// How deep in a value its fields are known.
const DEEPEST: usize = 5;
/// A map with more keys is a table, and its keys are no fields.
const MOST_FIELDS: usize = 100;
/// Stands for any item of an array among the parts of a [`Shape`].
const ITEM: &str = "[]";

/// What a value is, without what it holds.
#[derive(Clone)]
struct Shape {
    kind: TypeId,
    parts: BTreeMap<String, Shape>,
}

impl Shape {
    fn plain<T: 'static>() -> Self {
        let (kind, parts) = (TypeId::of::<T>(), BTreeMap::new());
        Self { kind, parts }
    }

    fn of(value: &Dynamic, depth: usize) -> Self {
        let inner = |value: &Dynamic| Some(Self::of(value, depth.checked_sub(1)?));
        let parts = match (value.as_map_ref(), value.as_array_ref()) {
            (Ok(map), _) if map.len() <= MOST_FIELDS => Vec::from_iter(
                map.iter()
                    .map(|(name, value)| Some((name.to_string(), inner(value)?))),
            ),
            (_, Ok(items)) => vec![Some(ITEM.to_owned()).zip(items.first().and_then(inner))],
            _ => Vec::new(),
        };
        let (kind, parts) = (value.type_id(), parts.into_iter().flatten().collect());
        Self { kind, parts }
    }

    fn of_fields(fields: Fields) -> Self {
        Self::of(&from_json(&fields.into()), DEEPEST)
    }

    /// The running game, which has these `fields` beside its properties.
    fn of_game(fields: Fields) -> Self {
        let mut parts = Self::of_fields(fields).parts;
        parts.extend(
            ["candidates", "allowed"].map(|list| (list.to_owned(), Self::plain::<Words>())),
        );
        Self {
            parts,
            ..Self::plain::<Game>()
        }
    }

    /// Whether it can be the first argument of a function that takes this `kind`.
    fn fits(&self, kind: TypeId) -> bool {
        let is_list = self.kind == TypeId::of::<Words>() && kind == TypeId::of::<Array>();
        self.kind == kind || is_list
    }
}

/// The names that `eval` has been given. It is cheap to copy.
#[derive(Clone, Default)]
pub struct Vocabulary {
    variables: Arc<BTreeMap<String, Shape>>,
    /// As `name` or `module::name`.
    functions: Arc<Vec<String>>,
}

impl Vocabulary {
    pub(super) fn new<'a>(
        variables: impl Iterator<Item = (&'a str, &'a Dynamic)>,
        functions: &Module,
        imports: &BTreeMap<String, Rc<Module>>,
    ) -> Self {
        let modules = imports
            .iter()
            .map(|(alias, module)| (format!("{alias}::"), &**module));
        let mut names = Vec::new();
        for (path, module) in modules.chain([(String::new(), functions)]) {
            let code = rhai::AST::new_from_module(module.clone());
            let own = code
                .iter_functions()
                .filter(|function| is_name(function.name));
            names.extend(own.map(|function| format!("{path}{}", function.name)));
        }
        let shape = |(name, value): (&str, _)| (name.to_owned(), Shape::of(value, DEEPEST));
        Self {
            variables: Arc::new(variables.map(shape).collect()),
            functions: names.into(),
        }
    }

    /// Where the name at the end of `code` begins, and the ways to finish it. A function's ends in
    /// `(`. `fields` gives those of `game` and of `last`.
    pub fn complete(&self, code: &str, fields: impl Fn(&str) -> Fields) -> (usize, Vec<String>) {
        let start = code
            .trim_end_matches(|c: char| c.is_alphanumeric() || "_:".contains(c))
            .len();
        // A colon that is no part of a path, as in `#{a:b`.
        let start = start
            + code[start..]
                .replace("::", "__")
                .rfind(':')
                .map_or(0, |at| at + 1);
        let (before, typed) = code.split_at(start);
        let probe = format!("{before}x");
        let tokens = scan::tokens(&probe);
        let Some(((_, Syntax::Name), tokens)) = tokens.split_last() else {
            return (start, Vec::new());
        };
        let tokens = Vec::from_iter(tokens.iter().map(|(bytes, _)| &probe[bytes.clone()]));
        let mut found = match tokens.split_last() {
            Some((&("." | "?."), receiver)) => members(self.shape_at_end(receiver, &fields)),
            _ => self.free_names(before),
        };
        found.retain(|name| name.starts_with(typed));
        (start, found.into_iter().collect())
    }

    /// The variables and functions that may follow `code`.
    fn free_names(&self, code: &str) -> BTreeSet<String> {
        let is_method = |kind: Option<TypeId>| {
            [TypeId::of::<Words>(), TypeId::of::<Game>()]
                .iter()
                .any(|own| Some(*own) == kind)
        };
        let built_in = api::signatures()
            .iter()
            .filter(|(name, first)| is_name(name) && !is_method(*first));
        let functions = built_in.map(|(name, _)| name).chain(&*self.functions);
        let names = Vec::from_iter(scan::names(code).map(|(_, name)| name));
        let declared = names
            .windows(2)
            .filter(|pair| ["let", "const", "for"].contains(&pair[0]));
        let variables = (self.variables.keys().map(String::as_str))
            .chain(declared.map(|pair| pair[1]))
            .chain(["game", "last"]);
        (functions.map(|name| format!("{name}(")))
            .chain(variables.map(str::to_owned))
            .collect()
    }

    /// The shape of the value that `tokens` end in, if that is a path such as `last.results[0]`.
    fn shape_at_end(&self, tokens: &[&str], fields: &impl Fn(&str) -> Fields) -> Option<Shape> {
        match tokens {
            [.., "]"] => {
                let mut depth = 0;
                let open = tokens.iter().rposition(|&token| {
                    depth += i32::from(token == "]")
                        - i32::from(token.ends_with('[') && token.len() <= 2);
                    depth == 0
                })?;
                self.shape_at_end(&tokens[..open], fields)?
                    .parts
                    .remove(ITEM)
            }
            [owner @ .., "." | "?.", field] => {
                self.shape_at_end(owner, fields)?.parts.remove(*field)
            }
            [.., text] if text.starts_with(['"', '`']) => Some(Shape::of(&"".into(), 0)),
            [.., name] => match (self.variables.get(*name), *name) {
                (Some(own), "game") if own.kind == TypeId::of::<Game>() => {
                    Some(Shape::of_game(fields(name)))
                }
                (Some(own), _) if own.kind == TypeId::of::<Game>() => {
                    Some(Shape::of_game(Fields::new()))
                }
                (Some(own), _) => Some(own.clone()),
                (None, "game") => Some(Shape::of_game(fields(name))),
                (None, "last") => Some(Shape::of_fields(fields(name))),
                _ => None,
            },
            [] => None,
        }
    }
}

/// The fields and methods of a value with this `shape`, or the methods of any.
fn members(shape: Option<Shape>) -> BTreeSet<String> {
    let fields = shape.iter().flat_map(|shape| shape.parts.keys());
    let mut found = BTreeSet::from_iter(fields.filter(|name| is_name(name)).cloned());
    // A reply's fields would be lost among the methods of maps.
    if !found.is_empty()
        && shape
            .as_ref()
            .is_some_and(|shape| shape.kind == TypeId::of::<Map>())
    {
        return found;
    }
    let fits = |kind| shape.as_ref().is_none_or(|shape| shape.fits(kind));
    let signatures = api::signatures().iter();
    let names = BTreeSet::from_iter(
        signatures
            .filter(|(_, first)| first.is_some_and(fits))
            .map(|(name, _)| &**name),
    );
    for name in &names {
        match name.strip_prefix("get$") {
            Some(property) if !names.contains(property) => found.insert(property.to_owned()),
            _ => is_name(name) && found.insert(format!("{name}(")),
        };
    }
    found
}

fn is_name(text: &str) -> bool {
    rhai::is_valid_identifier(text)
}
