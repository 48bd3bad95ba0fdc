//! Scripts as strategies, pickers and programs.

use crate::common::{Sandbox, assert_has, untimed, words};
use serde_json::{Value, json};

const LAB: &str = "load lab-words.txt";

fn total(shell: &Sandbox, commands: &str) -> u64 {
    shell.json(commands)["results"][0]["total"]
        .as_u64()
        .unwrap()
}

fn value(shell: &Sandbox, before: &str, code: &str) -> Value {
    shell.json(&format!("{before}; eval {code}"))["value"].clone()
}

#[test]
fn every_built_in_strategy_plays_its_kind_of_game() {
    let shell = Sandbox::default();
    let games = [
        ("informed", "wordle"),
        ("most-groups", "wordle --hard"),
        ("positional", "wordle"),
        ("cover", "wordle"),
        ("fixed-start", "wordle --ultra"),
        ("random", "wordle --guesses 12"),
        ("all-boards", "quordle --games 20"),
        ("likely-letter", "hangman --misses 10"),
    ];
    for (strategy, game) in games {
        let reply = shell.json(&format!("{LAB}; bench {game} --strategy {strategy}"));
        let result = &reply["results"][0];
        assert_eq!(result["wins"], result["games"], "{result}");
    }
    let listed = shell.json("strategy")["strategies"]
        .as_array()
        .unwrap()
        .len();
    assert_eq!(listed, 7 + games.len(), "each script is tried here");
}

#[test]
fn scripts_on_the_bulk_functions_play_as_the_built_in_strategies_do() {
    let shell = Sandbox::default();
    for (game, script, native) in [
        ("wordle --length 4", "informed", "entropy"),
        ("hangman --length 3", "likely-letter", "frequency"),
    ] {
        let play = |strategy| {
            total(
                &shell,
                &format!("load common; bench {game} --games 150 --strategy {strategy}"),
            )
        };
        assert_eq!(play(script), play(native), "{script}");
    }
}

#[test]
fn bench_asks_once_for_each_position_unless_the_strategy_varies() {
    let shell = Sandbox::default();
    let script = |extra| {
        format!("fn guess(game) {{ print(`turn ${{game.turn}}`); {extra} game.candidates[0] }}")
    };
    for (extra, first_turns) in [
        ("/* this random */", 1),
        ("this.seen = true;", 44),
        ("random();", 44),
    ] {
        shell.write("s.rhai", script(extra));
        let run = shell.run(&["--json", "-c", &format!("{LAB}; bench --strategy s.rhai")]);
        assert_eq!(run.objects().len(), 2, "only JSON on standard output");
        assert_eq!(run.err.matches("turn 1\n").count(), first_turns, "{extra}");
    }
}

#[test]
fn results_follow_the_seed_and_not_the_threads() {
    let shell = Sandbox::default();
    // `rank` waits for rayon, which meanwhile plays other games on the same thread.
    shell.write(
        "s.rhai",
        "fn guess(game) {
            this.turns = (this.turns ?? 0) + 1;
            let best = game.candidates.rank(game.allowed, \"entropy\", 3);
            if this.turns != game.turn { throw \"another game's state\"; }
            if game.candidates.len() < 3 { choose(game.candidates) } else { choose(best) }
        }",
    );
    let play = |seed, threads| {
        let commands = "load common; bench --length 3 --strategy s.rhai";
        let run = shell.run(&[
            "--json",
            "--seed",
            seed,
            "--threads",
            threads,
            "-c",
            commands,
        ]);
        assert_eq!(run.status, 0, "{run:?}");
        untimed(run.objects())
    };
    assert_eq!(play("1", "1"), play("1", "4"));
    assert_ne!(play("1", "4"), play("2", "4"));
}

#[test]
fn state_survives_undo_and_an_edit_takes_effect_at_once() {
    let shell = Sandbox::default();
    shell.write("home/scripts/pace.rhai", "fn step() { 1 }");
    shell.write(
        "home/scripts/mine.rhai",
        "\u{feff}// Counts its turns.\nimport \"pace\" as pace;\n\
         fn guess(game) { this.n = (this.n ?? 0) + pace::step(); game.allowed[this.n] }",
    );
    assert_has(&shell.text("strategy"), &["mine", "Counts its turns"]);
    let mut dialogue = shell.dialogue(1);
    for command in [
        LAB,
        "strategy mine",
        "wordle start --word brine",
        "tiger",
        "arise",
        "undo",
    ] {
        dialogue.ok(command);
    }
    let allowed = dialogue.ok("candidates --legal")["legal"].clone();
    assert_eq!(dialogue.ok("hint")["hints"][0]["guess"], allowed[2]);
    shell.write("home/scripts/pace.rhai", "fn step() { 3 }");
    assert_eq!(dialogue.ok("hint")["hints"][0]["guess"], allowed[6]);
}

#[test]
fn word_lists_act_as_arrays_and_filter_natively() {
    let shell = Sandbox::default();
    let before = format!("{LAB}; guess tiger x>x>>; guess arise x^^x^; guess pride x^^x^");
    for (code, expected) in [
        (
            "game.candidates",
            json!(["bribe", "brice", "brine", "crime", "urine"]),
        ),
        (
            "[w.len(), w[0], w[-1], \"brine\" in w, \"tiger\" in w]",
            json!([5, "bribe", "urine", true, false]),
        ),
        (
            "let s = \"\"; for (word, i) in w { s += word[i] } s",
            json!("brime"),
        ),
        (
            "w.filter(|word| word[0] == 'b').map(|word, i| word.len() + i)",
            json!([5, 6, 7]),
        ),
        (
            "game.candidates.filter(|word| word < game.history[1].guess || word == game.candidates[1])",
            json!(["brice"]),
        ),
        ("w.reverse(); w.extract(0, 2)", json!(["urine", "crime"])),
        (
            "[w == w.to_array(), w.to_array() != w, w == [], w.map(|| this[0])[4], w.map(Fn(\"len\"))[0]]",
            json!([true, false, false, "u", 5]),
        ),
        ("let n = 0; w.map(|word| n += 1); n", json!(5)),
        (
            "w = w.matching(\"u____\"); [w.rate(\"urine\"), w.rate(\"tiger\")] == w.rank([\"urine\", \"tiger\"], \"entropy\", 2)",
            json!(true),
        ),
        ("w.reduce(|n, word| n + word.len(), 0)", json!(25)),
        (
            "[w.matching(\"_ri?e\").len(), w.containing(\"ne\").len(), w.without(\"bc\")]",
            json!([5, 2, ["urine"]]),
        ),
        (
            "[w.among([\"URINE\", \"x\"]), w.neighbours(\"brine\")]",
            json!([["urine"], ["bribe", "brice", "urine"]]),
        ),
        (
            "w.rings(\"urine\")",
            json!([["urine"], ["brine"], ["bribe", "brice"]]),
        ),
        (
            "[w.letter_counts().b, w.letter_counts(3).n, w.letter_chances().c, w.weight(\"brine\")]",
            json!([3, 2, 0.4, 0.2]),
        ),
        (
            "w.partition(\"crime\")",
            json!({"bggbg": ["bribe", "brine", "urine"], "yggbg": ["brice"], "ggggg": ["crime"]}),
        ),
        (
            "[w.sizes(\"crime\"), w.groups(\"crime\"), w.fitting(\"crime\", \"yggbg\")]",
            json!([[3, 1, 1], 3, ["brice"]]),
        ),
        // QQQNQ is not listed, so the plain scorer does the work.
        (
            "[w.sizes(\"qqqnq\"), (w.entropy(\"qqqnq\") * 1000).round()]",
            json!([[3, 2], 971.0]),
        ),
        (
            "w.rank([\"qqqnq\", \"tiger\", \"brine\"], \"minimax\", 2).map(|r| r.guess)",
            json!(["brine", "qqqnq"]),
        ),
        (
            "[game.name, game.turn, game.guesses_left, game.history[0].feedback]",
            json!(["wordle", 4, 3, "bybyy"]),
        ),
        (
            "[wordle_score(\"added\", \"dread\"), common_letters(\"añña\", \"ñaxa\"), same_places(\"añb\", \"xñb\")]",
            json!(["yybyg", 3, 2]),
        ),
        (
            "[codes(\"ab\", 2), distinct_letters(\"don't do\")]",
            json!([["aa", "ab", "ba", "bb"], ["d", "o", "n", "t"]]),
        ),
    ] {
        assert_eq!(
            value(&shell, &before, &format!("let w = game.candidates; {code}")),
            expected,
            "{code}"
        );
    }
}

#[test]
fn guesses_split_any_board_and_a_hangman_word() {
    let shell = Sandbox::default();
    let sizes = |game: &str, guess: &str| {
        value(
            &shell,
            &format!("{LAB}; {game} start"),
            &format!("game.boards[-1].candidates.sizes({guess:?})"),
        )
    };
    assert_eq!(sizes("quordle", "qqqqe"), sizes("wordle", "qqqqe"));
    shell.write(
        "lab-words.txt",
        "ally beta cool deal else flew good hope ibex",
    );
    assert_eq!(sizes("hangman", "e"), json!([3, 2, 2, 1, 1]));
}

#[test]
fn every_built_in_picker_keeps_to_its_rule() {
    let shell = Sandbox::default();
    shell.write(
        "few.txt",
        "tiger geese crane fuzzy stare slate least tears rates steal",
    );
    let picked = |picker| {
        let reply = shell.json(&format!(
            "load few.txt; bench --picker {picker} --strategy entropy"
        ));
        reply["results"][0]["games"].clone()
    };
    assert_eq!(["no-repeats", "animals", "tricky"].map(picked), [8, 1, 2]);
    let secret = |start: &str| words(&shell.json(&format!("{start}; giveup"))["secrets"]);
    assert_eq!(
        secret("load few.txt; hangman start --picker animals"),
        "tiger"
    );
    let bench = "load common; bench --length 3 --strategy frequency";
    let [all, hardest] = ["", "--picker hardest"]
        .map(|picker| shell.json(&format!("{bench} {picker}"))["results"][0].clone());
    assert_eq!(
        (&hardest["games"], &hardest["worst"]),
        (&json!(20), &all["worst"])
    );
    assert!(hardest["mean"].as_f64().unwrap() > all["mean"].as_f64().unwrap() + 2.0);

    shell.write(
        "last.rhai",
        "fn pick(words, game) { if game.name == \"dordle\" { words[-1] } else { [] } }",
    );
    let mut secrets: Vec<_> = secret("load few.txt; dordle start --picker last.rhai")
        .split(' ')
        .map(str::to_owned)
        .collect();
    secrets.sort();
    assert_eq!(secrets, ["tears", "tiger"]);
    assert_has(
        &shell.error("wordle start --picker last.rhai"),
        &["last.rhai:1", "kept no word"],
    );
    shell.write("odd.rhai", "fn pick(words, game) { \"zzzzz\" }");
    assert_has(
        &shell.error("wordle start --picker odd.rhai"),
        &["odd.rhai", "\"zzzzz\""],
    );
}

#[test]
fn a_program_plays_its_own_games_and_gets_its_arguments() {
    let shell = Sandbox::default();
    shell.write(
        "play.rhai",
        "#!/usr/bin/env wordsh
        load(args[0]);
        let g = start(\"wordle\", #{ word: \"brine\" });
        print(g.guess(\"tiger\"));
        while g.status == \"playing\" { g.guess(g.hint()); }
        [g.secrets, args[1], g.shell(\"review\").moves[0].guess]",
    );
    let run = shell.run(&["--json", "play.rhai", "lab-words.txt", "--fast"]);
    let expected = json!({"ok": true, "command": "run", "value": [["brine"], "--fast", "tiger"], "output": "bybyy\n"});
    assert_eq!(run.objects(), [expected]);
    let board = shell.json("hangman start; run play.rhai lab-words.txt x; board");
    assert_eq!(board["game"], "hangman");
}

#[test]
fn solve_is_callable_from_a_script() {
    let shell = Sandbox::default();
    let from_start = shell.json(&format!("{LAB}; solve wordle --opener tiger"))["total"].clone();
    assert_eq!(
        value(
            &shell,
            LAB,
            "solve(\"wordle\", #{ opener: \"tiger\" }).total"
        ),
        from_start
    );
    let later = shell.json(&format!("{LAB}; guess tiger bybyy; solve"))["total"].clone();
    assert_eq!(
        value(
            &shell,
            LAB,
            "let g = assist(\"wordle\"); g.guess(\"tiger\", \"bybyy\"); g.solve().total"
        ),
        later
    );
}

#[test]
fn eval_keeps_what_succeeds_and_goes_on_while_a_bracket_is_open() {
    let shell = Sandbox::default();
    let lines = "eval let n = 20; let s = \"#(\";\neval fn twice(x) {\n  // }\n  x * 2\n}\n\
                 eval n = 0; shell(\"wordle start\"); throw \"no\"\nboard\neval [twice(n),\n s]\neval twice(\"a\")\n";
    let replies = shell.pipe(&["--json", "--keep-going"], lines).objects();
    let succeeded: Vec<_> = replies.iter().map(|reply| reply["ok"] == true).collect();
    assert_eq!(succeeded, [true, true, false, false, true, false]);
    assert_eq!(replies[4]["value"], json!([40, "#("]));
    assert_has(replies[5]["error"].as_str().unwrap(), &["eval:3", "x * 2"]);
    assert_has(replies[2]["error"].as_str().unwrap(), &["eval:1: no"]);
}

#[test]
fn moves_from_eval_are_the_running_games_and_are_saved() {
    let shell = Sandbox::default();
    let board =
        shell.json("wordle start --word brine\neval game.guess(\"tiger\")\nsave g.wsh; board");
    assert_eq!(board["history"][0]["feedback"], json!(["bybyy"]));
    assert_eq!(shell.json("replay g.wsh; board"), board);
}

#[test]
fn the_tournament_and_the_sample_file_run_from_an_export() {
    let shell = Sandbox::default();
    assert_eq!(shell.run(&["--export", "out"]).status, 0);
    let table = shell.text(&format!(
        "{LAB}; run out/scripts/tournament.rhai wordle 44 random nobody optimal"
    ));
    assert_has(
        &table,
        &["nobody is out", "1. optimal", "won 44 of 44", "2. random"],
    );
    assert_has(&shell.text(&format!("{LAB}; run tournament")), &["\n8. "]);
    assert_has(
        &shell.text("replay out/scripts/sample.wsh"),
        &["most-groups", "You Win", "positional"],
    );
}

#[test]
fn the_strategy_in_the_help_is_the_guides() {
    let help = Sandbox::default().text("help scripting");
    let code = help
        .lines()
        .skip_while(|line| !line.contains("// mine.rhai"))
        .take(5);
    let code: Vec<_> = code.map(|line| &line[2..]).collect();
    assert_eq!(code.len(), 5);
    assert!(include_str!("../../docs/scripting.md").contains(&code.join("\n")));
}

#[test]
fn a_word_list_is_added_to_and_set_as_an_array_is() {
    let shell = Sandbox::default();
    for (code, expected) in [
        (r#"let a = ["x"]; a.append(w); a"#, "x ant bee"),
        (r#"w += "x"; w"#, "ant bee x"),
        (r#"w += ["x"]; w"#, "ant bee x"),
        ("w += w; w", "ant bee ant bee"),
        (r#"w[-2] = "x"; w"#, "x bee"),
        (r#"let m = #{w: w}; m.w[1] = "x"; m.w"#, "ant x"),
        ("parse_json(#{w: w}.to_json()).w", "ant bee"),
        ("w.containing('e')", "bee"),
        (r#"w.without(["e", "x"])"#, "ant"),
    ] {
        let reply = shell.json(&format!(
            r#"eval let w = word_list(["bee", "ant"]); {code}"#
        ));
        assert_eq!(words(&reply["value"]), expected, "{code}");
    }
    assert_has(
        &shell.error(r#"eval let w = word_list(["a"]); w[1] = "b";"#),
        &["no word [1]"],
    );
}

#[test]
fn a_newcomers_slips_are_told_their_remedy() {
    let shell = Sandbox::default();
    for (body, remedy) in [
        (
            "let w = game.candidates; w.reverse(); w.best_by(|x| w.entropy(x))",
            "among(array)",
        ),
        (r#"["brine"].entropy("tiger")"#, "among(array)"),
        (r#"let n = #{}; for c in "ab" { n[c] }"#, "letters(word)"),
        (r#"game.guess("tiger"); "tiger""#, "read-only"),
        ("exit()", "`return`"),
        (r#"game.candidates.fitting("tiger", "gg")[0]"#, "5 tiles"),
    ] {
        shell.write("slip.rhai", format!("fn guess(game) {{ {body} }}"));
        assert_has(
            &shell.error("load lab-words.txt; hint --strategy slip.rhai"),
            &[remedy],
        );
    }
    let fitting = r#"wordle assist; eval game.candidates.fitting("pride", "X^^X^")"#;
    let reply = shell.json(&format!("load lab-words.txt; {fitting}"));
    assert_eq!(
        words(&reply["value"]),
        "arise bribe brice brine crime urine"
    );
}

#[test]
fn a_failed_script_keeps_its_output() {
    let run = Sandbox::default().run(&["--json", "-c", r#"eval print("before"); throw "x""#]);
    let reply = &run.objects()[0];
    assert!(
        reply["ok"] == false && reply["output"] == "before\n",
        "{reply}"
    );
}

#[test]
fn a_strategy_that_repeats_itself_is_stopped_and_shown() {
    let shell = Sandbox::default();
    shell.write("stuck.rhai", r#"fn guess(game) { "tiger" }"#);
    let reply = shell.json("load lab-words.txt; bench --strategy stuck.rhai --csv games.csv");
    assert_eq!(reply["results"][0]["unsolved"], 43);
    assert_has(&words(&reply["warnings"]), &["43 games", "tiger tiger"]);
    assert!(!shell.read("games.csv").contains(&"tiger ".repeat(20)));
}

#[test]
fn a_word_is_rated_the_same_in_whichever_order_it_is_asked_for() {
    let code = "let few = game.candidates; let all = game.allowed; \
                let in_order = all.map(|word| few.rate(word)); \
                let alone = all.map(|word| game.candidates.rate(word)); \
                [in_order == alone, in_order.len(), in_order[-1].guess]";
    for clues in ["tiger bybyy", "pride bggbg"] {
        let commands = format!("load lab-words.txt; guess {clues}; eval {code}");
        assert_eq!(
            Sandbox::default().json(&commands)["value"],
            json!([true, 44, "zaire"])
        );
    }
}
