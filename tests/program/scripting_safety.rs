//! What a script cannot do, and how it is told.

use crate::common::{Sandbox, assert_has};
use serde_json::{Value, json};

const START: &str = "load lab-words.txt; wordle start --word brine; tiger";

fn error_of(reply: &Value) -> &str {
    reply["error"].as_str().unwrap_or("no error")
}

/// The error of a strategy with this `body`, in the second turn of a game.
fn strategy_error(shell: &Sandbox, body: &str) -> String {
    shell.write(
        "s.rhai",
        format!("// A strategy.\nfn guess(game) {{\n    {body}\n}}\n"),
    );
    shell.error(&format!("{START}; hint --strategy s.rhai"))
}

#[test]
fn an_error_shows_the_file_the_line_and_the_source() {
    let shell = Sandbox::default();
    for (body, cause) in [
        ("let = 1;", "Syntax error"),
        (
            "game.candidates.map(|word| word.len() / 0)",
            "Division by zero",
        ),
        (
            "game.candidates.entropi(\"brine\")",
            "Did you mean `entropy`?",
        ),
        ("game.candidates.entropy(3)", "`words.entropy(guess)`"),
        ("game.candidates[99]", "no word [99] in a list of 38 words"),
        ("game.turn = 5;", "read-only"),
    ] {
        assert_has(
            &strategy_error(&shell, body),
            &["s.rhai:3: ", cause, body, "^"],
        );
    }
    shell.write("tools.rhai", "fn pick(list) {\n  list[7]\n}");
    let error = strategy_error(&shell, "import \"tools\" as tools; tools::pick([])");
    assert_has(&error, &["tools.rhai:2: ", "list[7]"]);
    shell.write(
        "s.rhai",
        "let opener = \"tiger\";\nfn guess(game) { opener }",
    );
    assert_has(
        &shell.error("hint --strategy s.rhai"),
        &["s.rhai:2: ", "global::opener"],
    );
}

#[test]
fn a_bad_move_names_the_script_the_position_and_the_value() {
    let shell = Sandbox::default();
    for (body, value) in [
        ("\"zzzzz\"", "\"zzzzz\", which is not a legal move"),
        ("42", "the number 42"),
        ("let word = \"brine\";", "nothing"),
        ("[]", "[]"),
        ("[\"brine\", 1.5]", "[\"brine\", 1.5]"),
    ] {
        let parts = ["s.rhai:2: ", value, "turn 2 of wordle, after tiger bybyy"];
        assert_has(&strategy_error(&shell, body), &parts);
    }
    shell.write("e.rhai", "fn guess(game) { 'e' }");
    let error = shell.error("load lab-words.txt; bench hangman --strategy e.rhai");
    assert_has(
        &error,
        &["e.rhai:1", "\"e\"", "already guessed", "turn 2 of hangman"],
    );
}

/// Each of `bodies` must fail with `setting` in its error, both in `eval` and as a strategy, and
/// leave the game as it was.
fn assert_stopped(setting: &str, value: u32, bodies: &[&str]) {
    let check = |body: &str, command: &str| {
        let shell = Sandbox::default();
        let mut dialogue = shell.dialogue(1);
        for command in START.split(';').chain([&*format!("set {setting} {value}")]) {
            dialogue.ok(command);
        }
        let before = dialogue.ok("board");
        shell.write("s.rhai", format!("fn guess(game) {{ {body}; \"brine\" }}"));
        assert_has(error_of(&dialogue.ask(command)), &[setting]);
        assert_eq!(dialogue.ok("board"), before, "{body}");
        assert_eq!(dialogue.ok("eval 1 + 1")["value"], 2, "{body}");
    };
    // At once, since each waits for its limit.
    std::thread::scope(|scope| {
        for body in bodies {
            scope.spawn(|| check(body, &format!("eval {}", *body)));
            scope.spawn(|| check(body, "hint --strategy s.rhai"));
        }
    });
}

#[test]
fn endless_loops_end() {
    let loops = [
        "loop {}",
        "loop { try { [1].map(|x| { loop {} }) } catch {} }",
        "[3, 1, 2].sort(|a, b| { loop {} })",
    ];
    assert_stopped("script-seconds", 1, &loops);
}

#[test]
fn endless_nesting_ends_before_the_stack_does() {
    let nestings = [
        "let a = []; loop { a = [a] }",
        "let a = []; loop { a = #{ a: take(a) } }",
        "let f = || 1; loop { let g = f; f = || g }",
    ];
    let shell = Sandbox::default();
    for body in nestings {
        assert_has(
            &shell.error(&format!("eval {body}")),
            &["eval:1: ", "nests more than 1000"],
        );
    }
}

#[test]
fn endless_recursion_ends() {
    let recursions = [
        "let f = |f| f.call(f) + 1; f.call(f)",
        "let f = |f| [1].map(|x| call(f, f)); call(f, f)",
    ];
    assert_stopped("script-depth", 400, &recursions[1..]);
    assert_stopped("script-depth", 10_000, &recursions);
    let honest = "eval fn sum(n) { if n == 0 { 0 } else { n + sum(n - 1) } } sum(300)";
    assert_eq!(Sandbox::default().json(honest)["value"], 45150);
}

#[test]
fn runaway_memory_ends() {
    let growths = [
        "let s = \"x\"; loop { s += s }",
        "let a = [1]; loop { a += a }",
        "let a = []; a.pad(1000, 0); let all = []; loop { all.push(a) }",
        "let a = []; a.pad(1 << 50, 0)",
        "let s = \"\"; s.pad(1 << 50, 'x')",
        "let s = \"xx\"; loop { s.replace(\"x\", s) }",
        "blob(1 << 50)",
        "codes(\"0123456789\", 6)",
    ];
    assert_stopped("script-memory", 16, &growths);
}

#[test]
fn constants_are_computed_within_the_limits() {
    let doublings: String = (0..40)
        .map(|n| format!("const A{} = A{n} + A{n}; ", n + 1))
        .collect();
    let code = format!("const A0 = \"x\"; {doublings} A40");
    assert_stopped("script-memory", 16, &[&code]);
}

#[test]
fn taking_a_long_text_apart_ends() {
    // The text is a quarter of the limit, and its pieces are several times the limit.
    let long = "let s = \"\"; s.pad(4 << 20, \"x \")";
    for step in [
        "s.split(\"\")",
        "s.split()",
        "s.split(' ', 1 << 40)",
        "s.split_rev(\" \")",
        "s.to_chars()",
        "letters(s)",
        "s.to_blob().to_array()",
        "parse_json(s)",
    ] {
        assert_stopped("script-memory", 16, &[&format!("{long}; {step}.len()")]);
    }
    let copies = format!("eval {long}; let all = []; all.pad(100000, s); word_list(all)");
    assert_has(&Sandbox::default().error(&copies), &["too large"]);
}

#[test]
fn split_gives_the_pieces_that_rhais_own_would() {
    let pieces = Sandbox::default().json(
        r#"eval ["ab".split(""), "".split(""), " a  b".split(), "".split(), "a,b,c".split(',', 2),
            "a,b,c".split_rev(","), "a,b".split(",", -1), "abc".split(1)]"#,
    );
    let expected = json!([
        ["", "a", "b", ""],
        [""],
        ["a", "b"],
        [""],
        ["a", "b,c"],
        ["c", "b", "a"],
        ["a,b"],
        ["a", "bc"]
    ]);
    assert_eq!(pieces["value"], expected);
}

#[test]
fn what_a_script_keeps_counts_towards_its_memory() {
    let shell = Sandbox::default();
    // Each turn adds a quarter of the limit, and these letters take more than four turns.
    for keep in ["s", "[#{ s: s }]", "|| s"] {
        shell.write("s.rhai", format!(
            "fn guess(game) {{ let s = \"\"; s.pad(4 << 20, 'x'); this[`${{game.turn}}`] = {keep}; game.allowed[0] }}"
        ));
        let error = shell
            .error("set script-memory 16; load lab-words.txt; bench hangman --strategy s.rhai");
        assert_has(&error, &["s.rhai:1", "more than 16 MB"]);
    }

    let mut dialogue = shell.dialogue(1);
    dialogue.ok("set script-memory 16");
    let keep = |name| format!("eval let {name} = \"\"; {name}.pad(6 << 20, 'x')");
    dialogue.ok(&keep("a"));
    dialogue.ok(&keep("b"));
    assert_has(error_of(&dialogue.ask(&keep("c"))), &["script-memory"]);
    // What is shared counts once, even if it holds itself, and what is freed no longer.
    dialogue.ok("eval let all = [b, b, b]; all[0] = || all; a = ()");
    dialogue.ok(&keep("c"));
}

#[test]
fn sorting_follows_any_number_and_hides_no_failure() {
    let shell = Sandbox::default();
    let value =
        |code: &str| shell.json(&format!("eval let a = [2, 3, 1]; {code}"))["value"].clone();
    for code in [
        "a.sort(|x, y| (y - x) * 0.1); a",
        "a.sort_by(|x, y| y - x); a",
        "a.order(|x, y| x > y)",
        "a.order_desc()",
    ] {
        assert_eq!(value(code), json!([3, 2, 1]), "{code}");
    }
    assert_eq!(value("a.push(1.5); a.sort(); a"), json!([1, 1.5, 2, 3]));
    assert_eq!(value("a.dedup(|x, y| y == x + 1); a"), json!([2, 1]));
    let by_length =
        r#"let w = word_list(["a", "bb", "cc"]); w.sort(|x, y| 0.5 * (y.len() - x.len())); w"#;
    assert_eq!(value(by_length), json!(["bb", "cc", "a"]));

    for (call, cause) in [
        ("sort(|a, b| a.oops())", "Function not found: oops"),
        ("order_by(|a, b| 1 / 0)", "Division by zero"),
        ("sort(|a, b| a)", "The comparison gave \""),
        ("sort(|a, b| 0.0 / 0.0)", "The comparison gave"),
        ("sort(|a| a.len())", "compares two items"),
        ("map(|a| 0.0 / 0.0).sort()", "no order between"),
        ("dedup(|a, b| 1 / 0)", "Division by zero"),
        ("dedup(|a, b| 1)", "`true` or `false`"),
    ] {
        let body = format!("let words = game.candidates.to_array(); words.{call}; words[0]");
        assert_has(&strategy_error(&shell, &body), &["s.rhai:3: ", cause]);
    }
}

#[test]
fn standard_functions_that_would_hang_or_panic_return() {
    let shell = Sandbox::default();
    assert_has(&shell.error("eval sleep(1000)"), &["cannot `sleep`"]);
    let contradictory =
        "eval let all = codes(\"abc\", 6); all.order(|a, b| random(3) - 1).order() == all";
    assert_eq!(shell.json(contradictory)["value"], true);
    let padded = shell.json("eval let s = \"a\"; s.pad(5, \"\"); s.pad(4, \"xy\"); s");
    assert_eq!(padded["value"], "axyx");
    assert_has(
        &shell.error("eval let a = []; for i in 0..99 { a = [a] } a"),
        &["nests more than"],
    );
}

#[test]
fn a_script_writes_no_file_and_changes_no_setting() {
    let shell = Sandbox::default();
    shell
        .write("other.wsh", "save out.txt")
        .write("other.rhai", "1");
    for code in [
        r#"shell("save out.txt")"#,
        r#"show("solve --tree out.txt")"#,
        r#"bench("wordle", #{ csv: "out.txt" })"#,
        r#"start("wordle").solve(#{ tree: "out.txt" })"#,
        r#"shell("replay other.wsh")"#,
        r#"shell("run other.rhai")"#,
        r#"shell("set script-seconds 99")"#,
    ] {
        assert_has(
            &shell.error(&format!("{START}; eval {code}")),
            &["A script cannot"],
        );
    }
    assert!(!shell.path("out.txt").exists() && !shell.path("home").exists());
}

#[test]
fn a_strategy_has_no_road_to_the_secret() {
    let shell = Sandbox::default();
    for (body, cause) in [
        ("game.secrets[0]", "Unknown property `secrets`"),
        ("game.id", "Unknown property `id`"),
        ("shell(\"giveup\").secrets[0]", "Only `run` and `eval`"),
        ("game.giveup()", "Only `run` and `eval`"),
        ("game.costs([\"brine\"], \"best\")", "Only a picker"),
        (
            "throw `${game} ${game.boards[0].patterns} ${game.history}`",
            "wordle, turn 2",
        ),
    ] {
        let error = strategy_error(&shell, body);
        assert_has(&error, &[cause]);
        assert!(
            body.contains("brine") || !error.contains("brine"),
            "{error}"
        );
    }
    // Nor when a program, which has the shell, asks it for a hint.
    shell.write("s.rhai", "fn guess(game) { shell(\"giveup\").secrets[0] }");
    let error = shell.error(&format!("{START}; eval game.hint(\"s.rhai\")"));
    assert_has(&error, &["Only `run` and `eval`"]);
}

#[test]
fn import_stays_within_the_script_folders() {
    let shell = Sandbox::default();
    let module = "fn one() { 1 }";
    shell
        .write("outside.rhai", module)
        .write("own/sub/inside.rhai", module)
        .write("home/scripts/shared.rhai", module);
    shell
        .write("own/a.rhai", "import \"b\" as b;")
        .write("own/b.rhai", "import \"a\" as a;");
    let importing = |name: &str| {
        shell.write("own/main.rhai", format!("import {name:?} as m; m::one()"));
        shell.run(&["--json", "own/main.rhai"]).objects().remove(0)
    };
    assert_eq!(
        ["sub/inside", "shared.rhai"].map(|name| importing(name)["value"].clone()),
        [1, 1]
    );
    #[cfg(unix)]
    std::os::unix::fs::symlink(shell.path("outside.rhai"), shell.path("own/link.rhai")).unwrap();
    let absolute = shell.path("outside");
    for name in [
        "../outside",
        "sub/../../outside",
        "outside",
        "link",
        absolute.to_str().unwrap(),
    ] {
        assert_has(
            error_of(&importing(name)),
            &["main.rhai:1", "reaches no further"],
        );
    }
    assert_has(error_of(&importing("a")), &["b.rhai:1", "cycle"]);
}

#[test]
fn what_a_script_prints_cannot_control_the_terminal() {
    let shell = Sandbox::default();
    shell.write(
        "s.rhai",
        r#"fn guess(game) { print("\x1b[2J"); throw "\x1b[2J" }"#,
    );
    let run = shell.run(&[
        "-c",
        "eval print(\"\\x1b[2J\"); \"\\x1b[2J\"\nhint --strategy s.rhai",
    ]);
    let all = run.out + run.err.as_str();
    assert!(
        all.matches("[2J").count() >= 4 && !all.contains('\x1b'),
        "{all:?}"
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_any_script_and_the_game_goes_on() {
    let shell = Sandbox::default();
    let endless = "print(\"go\" + \"ing\"); loop { try { loop {} } catch {} }";
    shell.write("s.rhai", format!("fn guess(game) {{ {endless} }}"));
    let mut terminal = shell.prompt();
    terminal
        .enter("set script-seconds 1000", "wordsh>")
        .enter(START, "wordle 2/6>");
    for command in [
        &*format!("eval {endless}"),
        "hint --strategy s.rhai",
        "bench --strategy s.rhai",
    ] {
        terminal
            .press("\x0c")
            .wait_until(|screen| !screen.contains("going") && !screen.contains("interrupted"));
        terminal
            .press(&format!("{command}\r"))
            .wait_until(|screen| screen.contains("going"));
        terminal
            .press("\x03")
            .wait_until(|screen| screen.contains("interrupted"))
            .wait_for("wordle 2/6>");
    }
    terminal.enter("brine", "wordle won>");
}

#[cfg(unix)]
#[test]
fn a_game_that_a_script_touches_is_counted_apart() {
    let played = |code: &str| {
        let shell = Sandbox::default();
        shell.write("one.txt", "brine");
        let mut terminal = shell.prompt();
        terminal.enter("load one.txt --allowed lab-words.txt; wordle start", "1/6>");
        terminal.enter(code, "/6>").enter("brine", "wordle won>");
        shell.text("stats")
    };
    assert_eq!(played("eval 1"), played("board"));
    assert_eq!(played("eval game.candidates"), played("candidates"));
    assert_ne!(played("eval 1"), played("eval game.candidates"));
    assert_eq!(
        played("eval game.guess(\"tiger\")"),
        Sandbox::default().text("stats")
    );
}
