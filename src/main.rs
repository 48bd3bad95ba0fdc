//! The `wordsh` program.

fn main() -> std::process::ExitCode {
    wordsh::App::new().run()
}
