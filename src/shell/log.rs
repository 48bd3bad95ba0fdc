//! The successful commands, as `save` writes them: lines that mean the same from any folder, write
//! no file and show no secret.

use super::lexer::quote;
use crate::config::{Game, List, Registry, load_options};
use crate::engine::{Kind, Known, OptionSpec, Options, Role, Value, names};
use crate::play::Round;
use crate::words::Constraint;

/// Stands for the end of a line in a clue that is written on one.
pub const LINE_END: &str = "␤";

/// The lines so far.
#[derive(Default)]
pub struct Log {
    pub lines: Vec<String>,
}

impl Log {
    /// Notes the command that begins this very game, with its ID in place of its secret.
    pub fn beginning(&mut self, round: &Round, registry: &Registry) {
        let setup = round.setup();
        let mut options = (setup.given).filtered(|name| !names::SECRET_SOURCES.contains(&name));
        if let Some(id) = round.id() {
            options.add(names::ID, Value::Text(id));
        }
        if let (Role::Assist, Some(code)) = (setup.role, setup.language().code()) {
            options.add(names::LANGUAGE, Value::Text(code.to_owned()));
        }
        let action = match setup.role {
            Role::Start => "start",
            Role::Assist => "assist",
        };
        let known = registry
            .game_of(setup)
            .map(|game| (written_game(game, registry), game.specs()));
        let (game, specs) = known.unwrap_or_else(|_| (setup.game.clone(), Vec::new()));
        let options = written_options(&options, &specs, registry);
        self.lines.push(format!("{game} {action}{options}"));
    }

    /// Notes the command that loads `list`.
    pub fn loading(&mut self, list: &List, registry: &Registry) {
        let name = written_value(&list.name, &Kind::Dictionary, registry);
        let options = written_options(&list.options, load_options(), registry);
        (self.lines).push(format!(
            "{} {name}{options}",
            command_name("load", registry)
        ));
    }

    /// Notes the commands that bring a resumed game to where it stands. It has its `own` list,
    /// which may not be the `loaded` one.
    pub fn resumption(&mut self, round: &Round, [own, loaded]: [&List; 2], registry: &Registry) {
        let differs = (&own.name, &own.options) != (&loaded.name, &loaded.options);
        if differs {
            self.loading(own, registry);
        }
        self.beginning(round, registry);
        if differs {
            self.loading(loaded, registry);
        }
        let known_after = |moves| {
            let known = round.known().iter();
            known
                .filter(move |known| known.after == moves)
                .map(written_knowledge)
        };
        self.lines.extend(known_after(0));
        let guess = command_name("guess", registry);
        for (turn, moves) in round.history().iter().zip(1..) {
            let mut words = vec![quote(&turn.guess)];
            if round.setup().takes_feedback() {
                words.extend(turn.feedback.0.iter().map(|mark| quote(mark)));
            }
            self.lines
                .push(format!("{guess} {} --force", words.join(" ")));
            self.lines.extend(known_after(moves));
        }
        let pending = round.pending().map(quote);
        (self.lines).extend(pending.map(|word| format!("{guess} {word} --force")));
        for clue in round.clues() {
            let given = quote(&clue.replace('\n', LINE_END));
            (self.lines).push(format!(
                "{} --given {given}",
                command_name("clue", registry)
            ));
        }
        (self.lines).extend(round.gave_up().then(|| command_name("giveup", registry)));
    }
}

/// A game's name, or the absolute path of one that is named by its file.
pub fn written_game(game: &Game, registry: &Registry) -> String {
    (game.path()).map_or(game.name.clone(), |path| {
        written_value(path, &Kind::File, registry)
    })
}

/// A command's `name`, with the colon that it needs if a user's game has the name too.
pub fn command_name(name: &str, registry: &Registry) -> String {
    let colon = registry.find_game(name).map_or("", |_| ":");
    format!("{colon}{name}")
}

/// The `know` command that gave `known`.
pub fn written_knowledge(known: &Known) -> String {
    let words = known.constraints.iter().map(|constraint| {
        let typed = constraint.to_string();
        match (constraint, typed.split_once(' ')) {
            (Constraint::Pattern(_), _) | (_, None) => quote(&typed),
            (_, Some((option, value))) => format!("{option} {}", quote(value)),
        }
    });
    format!(
        ":know {} --board {}",
        Vec::from_iter(words).join(" "),
        known.board + 1
    )
}

/// `text` as one word, and as an absolute path if its `kind` makes it a path.
pub fn written_value(text: &str, kind: &Kind, registry: &Registry) -> String {
    let value = registry
        .absolute()
        .resolve(Value::Text(text.to_owned()), kind, registry);
    quote(&value.to_string())
}

/// Those of `options` that `specs` declare, each after a space, but for files to write.
pub fn written_options(options: &Options, specs: &[OptionSpec], registry: &Registry) -> String {
    let mut inputs = specs.to_vec();
    let writes = specs.iter().any(|spec| spec.kind == Kind::Output);
    inputs.retain(|spec| spec.kind != Kind::Output && !(writes && spec.name == names::FORCE));
    let written = |(name, value): (&str, &Value)| match value {
        Value::Flag(true) => format!(" --{name}"),
        Value::Flag(false) => format!(" --{name}=false"),
        Value::List(texts) => (texts.iter())
            .map(|text| format!(" --{name} {}", quote(text)))
            .collect(),
        value => format!(" --{name} {}", quote(&value.to_string())),
    };
    let options = registry.absolute().resolve_all(options, &inputs, registry);
    options.iter().map(written).collect()
}
