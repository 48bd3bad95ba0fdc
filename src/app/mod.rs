//! The whole program: arguments, configuration, and a shell on the terminal.

mod arguments;
mod export;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anstream::ColorChoice;
use clap::CommandFactory;
use etcetera::BaseStrategy;

use self::arguments::Arguments;
use crate::config::{Base, Registry};
use crate::engine::Engine;
use crate::error::{Result, fail};
use crate::platform::{Native, Platform, STACK, roomy_thread};
use crate::prose::abridged;
use crate::shell::{Exit, RunOptions, Session, Shell};
use crate::store::Home;
use crate::terminal::{MainThread, Terminal};

/// The `wordsh` program, to which more games can be added.
#[derive(Default)]
pub struct App {
    games: Vec<(String, String, Arc<dyn Engine>)>,
}

impl App {
    /// The program with its built-in games.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game called `name`, which `games` describes by `about`. A `games.toml` can make more
    /// games of its engine, under the same name.
    #[must_use]
    pub fn with_game(mut self, name: &str, about: &str, engine: impl Engine + 'static) -> Self {
        self.games
            .push((name.to_lowercase(), about.to_owned(), Arc::new(engine)));
        self
    }

    /// Does what the process's arguments ask, and gives its exit status.
    pub fn run(self) -> ExitCode {
        #[cfg(unix)]
        crate::terminal::signals::listen();
        // Scripts recurse, and the main thread's stack is small on some platforms.
        match MainThread::serve(roomy_thread(), |main| self.run_here(main)) {
            Ok(exit) => exit,
            Err(cause) => {
                eprintln!(
                    "error: Cannot start: {cause}. Allow the program more memory or threads."
                );
                ExitCode::FAILURE
            }
        }
    }

    fn run_here(self, main: MainThread) -> ExitCode {
        let arguments = Arguments::from_process();
        let mut terminal = Terminal::new(
            match arguments.color {
                clap::ColorChoice::Auto => ColorChoice::Auto,
                clap::ColorChoice::Always => ColorChoice::Always,
                clap::ColorChoice::Never => ColorChoice::Never,
            },
            arguments.json,
            main,
        );
        let mut exit = self
            .run_on(&arguments, &mut terminal)
            .unwrap_or_else(|error| {
                terminal.error(&abridged(&error.to_string()));
                Exit::Usage
            });
        if let Some(cause) = terminal.lost_output().map(ToString::to_string) {
            terminal.error(&format!("Cannot write the output: {cause}."));
            exit = Exit::Failed;
        }
        ExitCode::from(exit as u8)
    }

    fn run_on(self, arguments: &Arguments, terminal: &mut Terminal) -> Result<Exit> {
        if let Some(text) = generated_text(arguments) {
            // A reader that leaves early has what it wanted.
            _ = std::io::stdout().write_all(&text);
            return Ok(Exit::Done);
        }
        if let Some(folder) = &arguments.export {
            terminal.show(&export::copy_out(folder)?, crate::engine::Palette::Standard);
            return Ok(Exit::Done);
        }
        let home = home();
        let registry = self.registry(arguments, &home, Arc::new(Native::new(terminal.watch())))?;
        let launch = arguments.launch(&registry)?;
        let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK);
        // A program that embeds the shell may have set up the pool already.
        _ = pool
            .num_threads(arguments.threads.map_or(0, usize::from))
            .build_global();
        let run_options = RunOptions {
            json: arguments.json,
            keep_going: arguments.keep_going,
            echo: arguments.echo,
            has_screen: terminal.has_screen(),
            settings_file: arguments.config.is_none().then(|| home.games_file()),
        };
        let session = Session::new(registry, home, arguments.seed);
        Ok(Shell::new(session, run_options).run(launch, arguments.stay, terminal))
    }

    fn registry(
        self,
        arguments: &Arguments,
        home: &Home,
        platform: Arc<dyn Platform>,
    ) -> Result<Registry> {
        let mut registry = Registry::built_in(platform)?;
        for (name, about, engine) in self.games {
            let entry = toml::toml! { engine = (name.clone()) about = (about) };
            let games = toml::Table::from_iter([(name.clone(), entry.into())]);
            let file = toml::Table::from_iter([("games".to_owned(), games.into())]);
            registry.engines.insert(name, engine);
            registry.read("with_game", &file.to_string(), &Base::BuiltIn)?;
        }
        registry.plugins.folder = Some(home.scripts());
        match &arguments.config {
            Some(file) if !file.exists() => fail!(
                "Cannot read the configuration: there is no file {}. Check the name and the folder.",
                file.display()
            ),
            Some(file) => registry.with_own(file),
            None => registry.with_own(&home.games_file()),
        }
    }
}

/// `WORDSH_HOME`, or else the system's folders, or else `.wordsh` here.
fn home() -> Home {
    let one_folder = |folder: PathBuf| Home {
        config: folder.clone(),
        data: folder,
    };
    if let Some(folder) = std::env::var_os("WORDSH_HOME").filter(|folder| !folder.is_empty()) {
        return one_folder(folder.into());
    }
    match etcetera::choose_base_strategy() {
        Ok(base) => Home {
            config: base.config_dir().join("wordsh"),
            data: base.data_dir().join("wordsh"),
        },
        Err(_) => one_folder(".wordsh".into()),
    }
}

/// The completions, the man page or the licences, if one is asked for.
fn generated_text(arguments: &Arguments) -> Option<Vec<u8>> {
    let mut text = Vec::new();
    match arguments.completions {
        Some(shell) => {
            clap_complete::generate(shell, &mut Arguments::command(), "wordsh", &mut text)
        }
        None if arguments.man => clap_mangen::Man::new(Arguments::command())
            .render(&mut text)
            .ok()?,
        None if arguments.licences => text.extend(include_bytes!("licences.txt")),
        None => return None,
    }
    Some(text)
}
