//! `games.toml`.

use crate::common::{Sandbox, assert_has, words};
use serde_json::json;

#[test]
fn a_users_file_adds_games_dictionaries_and_languages_and_overrides_the_rest() {
    let shell = Sandbox::default();
    shell.write("class/week.txt", "þorn\nthorn\nbørn\n").write(
        "class/games.toml",
        r#"
        settings.hints = 1
        languages.da = { same = ["oø"] }
        dictionaries.week = { path = "week.txt", language = "da" }
        games.wordle.guesses = 8
        games.spelling = { engine = "wordle", about = "This week's words", dictionary = "week", length = 4 }
        "#,
    );
    let run = |commands| {
        shell
            .run(&["--config", "class/games.toml", "--json", "-c", commands])
            .objects()
            .pop()
            .unwrap()
    };
    assert_eq!(run("wordle start")["guesses_left"], 8);
    assert_eq!(
        words(&run("spelling assist; candidates")["candidates"]),
        "børn þorn"
    );
    assert_eq!(run("spelling start --word børn; born")["status"], "won");
    assert_eq!(
        run("spelling assist; hint")["hints"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
    assert_eq!(
        run("games")["games"].as_array().unwrap().last(),
        Some(&json!({"name": "spelling", "about": "This week's words"}))
    );
    assert_has(
        run("help spelling")["text"].as_str().unwrap(),
        &["a word of 4 letters"],
    );
}

#[test]
fn a_mistake_is_reported_with_its_file_line_and_choices() {
    let shell = Sandbox::default();
    for (text, line, message) in [
        (
            "[games.six]\nengine = \"wordle\"\nlenght = 6",
            3,
            "Did you mean `length`? The choices are engine, about, length",
        ),
        (
            "[games.six]\nengine = \"wordle\"\nlength = \"six\"",
            3,
            "a number from 3 to 12",
        ),
        (
            "[games.six]\nengine = \"wordle\"\n\nlength = 13",
            4,
            "a number from 3 to 12",
        ),
        (
            "[games.wordle]\nhard = true\nguesses = 40",
            3,
            "a number from 3 to 12",
        ),
        (
            "[games.six]\nengine = \"chess\"",
            2,
            "The choices are hangman",
        ),
        ("\n[games.six]\nlength = 6", 2, "needs an `engine`"),
        ("[games.x]\nengine = \"wordle\"", 1, "two or more letters"),
        ("[games.hangman]\nstyle = \"dots\"", 2, "stars or blanks"),
        ("[game.six]", 1, "Did you mean `games`?"),
        ("games = 3", 1, "A table belongs here"),
        ("[settings]\ngame = \"chess\"", 2, "The choices are wordle"),
        (
            "[dictionaries.mine]\nlanguage = \"de\"",
            1,
            "needs its file",
        ),
        (
            "[languages.xx]\ncase = [\"abc\"]",
            2,
            "a capital followed by its small letter",
        ),
        (
            "\n\n[games.six]\nengine = “wordle”",
            4,
            "Quotes must be straight",
        ),
    ] {
        shell.write("home/games.toml", text);
        let run = shell.run(&["-c", "games"]);
        assert_has(&run.err, &[&format!("games.toml:{line}: "), message]);
        assert_eq!(run.status, 2);
    }
}
