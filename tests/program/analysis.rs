//! `bench`, `solve` and `review`, and the files that they write.

use crate::common::{Sandbox, assert_has, untimed};
use serde_json::{Value, json};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn bench_agrees_with_playing_each_game_by_its_hints() {
    let shell = Sandbox::default();
    for (game, strategy, cost) in [
        ("wordle", "best", "guesses_left"),
        ("wordle", "frequency", "guesses_left"),
        ("hangman", "best", "misses_left"),
    ] {
        let mut dialogue = shell.dialogue(1);
        dialogue.ok("load lab-words.txt");
        let mut total = 0.0;
        for secret in shell.read("lab-words.txt").split_whitespace() {
            let mut reply = dialogue.ok(&format!("{game} start --word {secret}"));
            while reply["status"] == "playing" {
                let hint = dialogue.ok(&format!("hint --strategy {strategy}"));
                reply = dialogue.ok(&format!("guess {}", hint["hints"][0]["guess"]));
            }
            total += 6.0 - number(&reply[cost]);
        }
        let result =
            dialogue.ok(&format!("bench {game} --strategy {strategy}"))["results"][0].clone();
        assert_eq!(
            (number(&result["total"]), &result["games"], &result["wins"]),
            (total, &json!(44), &json!(44)),
            "{game} {strategy}"
        );
    }
}

#[test]
fn bench_plays_past_the_limit_and_counts_unsolved_secrets_apart() {
    let shell = Sandbox::default();
    shell
        .write("family.txt", "drill\nfrill\ngrill\nkrill\nprill\n")
        .write("secrets.txt", "drill\nprill\nкошка\ncat\n");
    let reply = shell
        .json("load family.txt; bench wordle --guesses 3 --strategy minimax --secrets secrets.txt");
    let result = &reply["results"][0];
    let figures =
        ["games", "wins", "unsolved", "total", "mean", "worst"].map(|name| number(&result[name]));
    assert_eq!(
        (figures, &result["distribution"]),
        ([3.0, 1.0, 1.0, 6.0, 3.0, 5.0], &json!({"1": 1, "5": 1}))
    );
    assert_has(&reply["warnings"].to_string(), &["Left out 1 word"]);
}

#[test]
fn results_do_not_depend_on_the_number_of_threads() {
    let shell = Sandbox::default();
    let commands = "load common; bench wordle --length 4 --games 60 --strategy best --strategy entropy; bench dordle --length 4 --games 10; \
                    guess crane bbbbb; solve --top 3 --tree tree.txt --force";
    let [one, three] = ["1", "3"].map(|threads| {
        let run = shell.run(&["--json", "--threads", threads, "-c", commands]);
        assert_eq!(run.status, 0, "{run:?}");
        (untimed(run.objects()), shell.read("tree.txt"))
    });
    assert_eq!(one, three);
}

#[test]
fn a_solved_tree_plays_to_its_total_in_every_format() {
    let shell = Sandbox::default();
    for mode in ["", "--hard", "--ultra"] {
        let solved = shell.json(&format!(
            "load lab-words.txt; solve wordle {mode} --tree t.txt --force; \
             solve wordle {mode} --tree t.dot --force; solve wordle {mode} --tree t.html --force; \
             solve wordle {mode} --tree t.json --force"
        ));
        assert_eq!(
            (&solved["solvable"], &solved["proven"]),
            (&json!(true), &json!(true))
        );
        let played = shell.json(&format!(
            "load lab-words.txt; bench wordle {mode} --strategy t.json --strategy optimal"
        ));
        for result in played["results"].as_array().unwrap() {
            assert_eq!(
                (&result["total"], &result["worst"]),
                (&solved["total"], &solved["worst"]),
                "{mode}"
            );
        }
        let text = shell.read("t.txt");
        let guesses: usize = text
            .lines()
            .map(|line| line.split(' ').count().div_ceil(2))
            .sum();
        assert_eq!(
            (text.lines().count(), json!(guesses)),
            (44, solved["total"].clone())
        );
        assert_eq!(shell.read("t.dot").matches("style=solid").count(), 44);
        assert_has(
            &shell.read("t.html"),
            &["<!doctype html>", "<details open>", "44 answers"],
        );
    }
    assert_has(
        &shell.error("load lab-words.txt; guess andre bbbbb; hint --strategy t.json"),
        &["left its tree"],
    );
    assert_has(
        &shell.error("load lab-words.txt; solve --tree ./lab-words.txt"),
        &["exists already"],
    );
    assert_has(
        &shell.error("solve --tree t.pdf"),
        &[".txt, .json, .dot or .html"],
    );
}

#[test]
fn solve_works_from_the_position_and_says_when_nothing_always_wins() {
    let shell = Sandbox::default();
    let here = shell.json("load lab-words.txt; guess tiger x>x>>; arise x^^x^; pride x^^x^; solve");
    assert_eq!(
        (&here["candidates"], &here["total"]),
        (&json!(5), &json!(10))
    );
    shell.write("family.txt", "drill\nfrill\ngrill\nkrill\nprill\n");
    assert_eq!(
        shell.json("load family.txt; solve wordle --guesses 4")["solvable"],
        false
    );
    assert_eq!(
        shell.json("load family.txt; solve wordle --guesses 5 --opener krill")["total"],
        15
    );
}

#[test]
fn a_search_that_is_cut_short_is_not_proven() {
    let reply = Sandbox::default().json("solve wordle --guesses 12 --length 4 --time 0.2");
    assert_eq!(reply["proven"], false);
    assert!(
        number(&reply["lower_bound"]) > 1.0
            && reply["mean"]
                .as_f64()
                .is_none_or(|mean| mean >= number(&reply["lower_bound"]))
    );
}

#[test]
fn what_a_game_took_is_the_optimum_plus_the_costs_less_the_luck() {
    let shell = Sandbox::default();
    for (moves, taken) in [
        ("tiger arise pride brine", 4.0),
        ("eerie brine", 2.0),
        ("z e a r p b i n", 3.0),
        ("hangman e crime d b r i n", 2.0),
    ] {
        let review = shell.json(&format!("load lab-words.txt; review {moves} --word brine"));
        let sum = |name: &str| {
            review["moves"]
                .as_array()
                .unwrap()
                .iter()
                .map(|turn| number(&turn[name]))
                .sum::<f64>()
        };
        assert_eq!(
            (&review["exact"], number(&review["taken"])),
            (&json!(true), taken),
            "{review}"
        );
        assert!(
            (number(&review["optimum"]) + sum("cost") - sum("luck") - taken).abs() < 1e-9,
            "{review}"
        );
        assert!(
            sum("cost") > 0.0
                && review["moves"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .all(|turn| number(&turn["cost"]) > -1e-9)
        );
        if review["game"] == "wordle" {
            assert!(
                (number(&review["optimum"])
                    - number(&shell.json("load lab-words.txt; solve")["mean"]))
                .abs()
                    < 1e-9
            );
        }
    }
}

#[test]
fn a_moves_cost_is_what_solve_says_and_hint_rates_it_alike() {
    let shell = Sandbox::default();
    let mean =
        |command: &str| number(&shell.json(&format!("load lab-words.txt; {command}"))["mean"]);
    let review = shell.json("load lab-words.txt; wordle start --word brine; tiger; brine; review");
    let first = &review["moves"][0];
    assert!((number(&first["cost"]) - (mean("solve --opener tiger") - mean("solve"))).abs() < 1e-9);
    assert_eq!(
        (&first["before"], &first["after"]),
        (&json!(44), &json!(38))
    );
    assert_eq!(
        review["best_line"].as_array().unwrap().last(),
        Some(&json!("brine"))
    );
    let rated = shell.json("load lab-words.txt; hint tiger");
    assert!((number(&rated["hints"][0]["expected"]) - mean("solve --opener tiger")).abs() < 1e-9);
}

#[test]
fn a_review_takes_words_that_the_list_lacks() {
    let review = Sandbox::default()
        .json("load lab-words.txt; guess qajaq bbbbb --force; guess mochi ggggg --force; review");
    assert_eq!(
        (&review["moves"][0]["before"], &review["taken"]),
        (&json!(45), &json!(2))
    );
}

#[test]
fn a_review_of_a_running_game_does_not_tell_the_secret() {
    assert!(
        !Sandbox::default()
            .text("load lab-words.txt; wordle start --word zaire; tiger; review")
            .contains("ZAIRE")
    );
}

#[test]
fn exports_keep_users_text_as_text() {
    let shell = Sandbox::default();
    shell.text("load lab-words.txt; solve --tree \"=1+1<b>&.json\"");
    shell.text("load lab-words.txt; bench --strategy \"=1+1<b>&.json\" --strategy entropy --csv games.csv --plot games.svg");
    let (sheet, picture) = (shell.read("games.csv"), shell.read("games.svg"));
    assert_has(
        &sheet,
        &["strategy,secret,guesses,won,moves\n'=1+1<b>&.json,abode,"],
    );
    assert_eq!(sheet.lines().count(), 1 + 2 * 44);
    assert_has(
        &picture,
        &[
            "<svg",
            ">Guesses<",
            ">Games<",
            "=1+1&#60;b&#62;&#38;.json",
            "entropy: mean",
        ],
    );
}

#[test]
fn slips_in_a_review_or_a_benchmark_are_named() {
    let shell = Sandbox::default();
    let reply = shell.json("load lab-words.txt; review tiger bbbbb --word brine");
    assert_has(&reply["warnings"].to_string(), &["`bbbbb`", "feedback"]);
    for (command, cause) in [
        ("review brine tiger --word brine", "over before `tiger`"),
        ("bench --opener zzzzz", "opener `zzzzz`"),
        ("bench --plot games.png", ".svg"),
    ] {
        assert_has(
            &shell.error(&format!("load lab-words.txt; {command}")),
            &[cause],
        );
    }
}

#[test]
fn ultra_mode_proves_a_scripted_rule_with_a_guess_that_is_no_candidate() {
    let shell =
        crate::scripting_games::with_game("fn score(guess, secret) { same_places(guess, secret) }");
    shell
        .write("answers.txt", "baa\nbba\nbbb\n")
        .write("allowed.txt", "aaa\n");
    for opener in ["--opener aaa", ""] {
        let solved = shell.json(&format!(
            "load answers.txt --allowed allowed.txt; solve mine --length 3 --ultra {opener}"
        ));
        // AAA tells all three apart; BAA may win, and tells the other two apart.
        let total = if opener.is_empty() { 5 } else { 6 };
        assert_eq!(
            (&solved["proven"], &solved["total"]),
            (&json!(true), &json!(total))
        );
    }
}

#[test]
fn knowledge_is_refused_when_no_run_can_be_lined_up_with_the_rows() {
    let shell = Sandbox::default();
    assert_has(
        &shell.error("guess crane ygggb; know *c?*"),
        &["contradicts row 1"],
    );
    shell.text("guess crane ygggb; know *c*");
}

#[test]
fn bench_plays_an_unlisted_secret_to_its_end_in_hard_mode() {
    let shell = Sandbox::default();
    let list = "bling\ncling\nfling\nsling\n";
    shell.write("list.txt", list).write("secret.txt", "pling\n");
    let result =
        &shell.json("load list.txt; bench --hard --guesses 4 --secrets secret.txt")["results"][0];
    assert_eq!(
        (&result["wins"], &result["unsolved"]),
        (&json!(0), &json!(0))
    );
}

#[test]
fn too_many_codes_are_refused_as_such() {
    let shell = Sandbox::default();
    for game in [
        "bulls-and-cows start --length 9",
        "mastermind start --length 9 --colours 9",
    ] {
        assert_has(&shell.error(game), &["too many to list"]);
    }
}
