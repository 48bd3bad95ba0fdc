//! The rules of Wordle and its family.

use crate::common::{Sandbox, assert_has, words};
use serde_json::json;

#[test]
fn the_worked_example_narrows_to_brine() {
    let shell = Sandbox::default();
    let mut dialogue = shell.dialogue(1);
    let all = dialogue.ok("load lab-words.txt");
    assert_eq!((&all["words"], &all["skipped"]), (&json!(44), &json!(0)));
    dialogue.ok("guess TIGER x>x>>");
    let fit = words(&dialogue.ok("candidates")["candidates"]);
    assert_eq!(fit.split(' ').count(), 38);
    assert!(
        ["tiger", "abode", "ahead", "amend", "andre", "anode"]
            .iter()
            .all(|word| !fit.contains(word))
    );
    for (guess, fit, used, not_used) in [
        (
            "arise x^^x^",
            "bribe brice bride brine crime drive price pride prime prize urine",
            "e i r",
            "a g s t",
        ),
        (
            "pride x^^x^",
            "bribe brice brine crime urine",
            "e i r",
            "a d g p s t",
        ),
        ("brine ^^^^^", "brine", "b e i n r", "a d g p s t"),
    ] {
        dialogue.ok(guess);
        assert_eq!(words(&dialogue.ok("candidates")["candidates"]), fit);
        let letters = dialogue.ok("letters");
        assert_eq!(
            (words(&letters["used"]), words(&letters["not_used"])),
            (used.into(), not_used.into())
        );
    }
    let board = dialogue.ok("board");
    assert_eq!(
        (&board["status"], &board["secrets"]),
        (&json!("won"), &json!(["brine"]))
    );
}

#[test]
fn the_guided_game_helps_and_asks_again_at_no_cost() {
    let answers =
        "3\n1\ntiger\nx>x>\nx>x>>\nzzzzz\narise\nx^^x^\npride\nx^^x^\nbrine\n^^^^^\nyes\nN\n";
    let run = Sandbox::default().pipe(&["lab-words.txt", "5", "6"], answers);
    assert_eq!((run.status, &*run.err), (0, ""));
    assert_has(
        &run.out,
        &[
            "Please answer 1 or 2.",
            "Guess 1 = TIGER\nFeedback: x>x>\n",
            "that one has 4 tiles",
            "Valid Word(s) Found:\nAFIRE  ARISE",
            "Alphabet: A B C D E F G H I J K L M N O P Q R S T U V W X Y Z\n\
         Used:             E       I                 R\n\
         Not Used:             G                         T\n",
            "ZZZZZ is not in the word list",
            "Guess 2 = ARISE\nFeedback: x^^x^",
            "BRIBE  BRICE  BRINE  CRIME  URINE\n",
            "Guess 4 = BRINE",
            "You Win!!!\nDo you want to play again? (y/n) yes\nPlease answer y or n.",
        ],
    );
}

#[test]
fn the_guided_game_keeps_spoilers_until_they_are_asked_for() {
    let run = Sandbox::default().pipe(
        &["wordle", "--word", "brine"],
        "tiger\nshare\n:candidates\nbrine\ny\n",
    );
    let (before, after) = run.out.split_once(":candidates").unwrap();
    assert_has(
        before,
        &[
            "Guess 1 = TIGER\nFeedback: x>x>>",
            "Guess 2 = SHARE\nFeedback: xxx>^",
        ],
    );
    assert!(
        !before.contains("Valid Word") && !before.contains("Most Common"),
        "{before}"
    );
    assert_has(
        after,
        &["BRINE", "You Win!!!", "(1) or pick a secret word (2)?"],
    );
    assert_eq!(run.status, 0);
}

#[test]
fn ties_for_the_most_common_letter_go_to_the_earlier() {
    let shell = Sandbox::default();
    shell.write("five.txt", "abode\nahead\namend\nandre\nanode\n");
    let text = shell.text("load five.txt; wordle assist; letters");
    assert_has(
        &text,
        &[
            "Most Common Letter in position 1 is A",
            "2 is N",
            "3 is E",
            "4 is D",
            "5 is E",
        ],
    );
}

#[test]
fn a_guess_is_echoed_with_its_feedback_under_it() {
    assert_has(
        &Sandbox::default().text("wordle start --word those; geese"),
        &["GEESE\nxxx^^\n"],
    );
}

#[test]
fn limits_name_their_ranges() {
    let shell = Sandbox::default();
    for options in ["--length 2", "--length 13", "--guesses 2", "--guesses 13"] {
        assert_has(
            &shell.error(&format!("wordle start {options}")),
            &["3 to 12"],
        );
    }
    assert_has(&shell.error("wordle start --boards 33"), &["1 to 32"]);
    assert_eq!(shell.json("quordle start --guesses 20")["guesses_left"], 20);
    assert_has(
        &shell.error("load lab-words.txt; wordle start --length 7"),
        &["no word of 7 letters", "`--length` 5"],
    );
}

#[test]
fn every_length_can_be_played_on_the_shipped_list() {
    let shell = Sandbox::default();
    let mut dialogue = shell.dialogue(3);
    for length in 3..=12 {
        dialogue.ok(&format!("wordle start --length {length}"));
        let secret = words(&dialogue.ok("giveup")["secrets"]);
        dialogue.ok("undo");
        assert_eq!(
            (
                secret.len(),
                &dialogue.ok(&format!("guess {secret}"))["status"]
            ),
            (length, &json!("won"))
        );
    }
}

#[test]
fn unlisted_words_are_refused_unless_forced_or_secret() {
    let shell = Sandbox::default();
    assert_has(
        &shell.error("guess zzzzz"),
        &["not in the word list", "--force"],
    );
    assert_eq!(shell.json("guess zzzzz bbbbb --force")["guesses_left"], 5);
    assert_eq!(
        shell.json("load lab-words.txt; wordle start --word Xyzzyx; guess xyzzyx")["status"],
        "won"
    );
}

#[test]
fn impossible_feedback_is_refused_and_names_the_conflict() {
    let shell = Sandbox::default();
    assert_has(
        &shell.error("guess crane ggggy"),
        &["impossible", "E must be in the word"],
    );
    assert_has(
        &shell.error("guess crane bbbbb; guess cloud gbbbb"),
        &["impossible", "C"],
    );
    assert_has(
        &shell.error("guess geese bbybb"),
        &["impossible", "a later E"],
    );
    assert_has(
        &shell.text("guess sease yyyyb; why essay"),
        &["ESSAY still fits."],
    );
}

#[test]
fn feedback_that_fits_no_word_is_kept_with_a_warning() {
    let run = Sandbox::default().run(&[
        "-c",
        "load lab-words.txt; guess tiger ggbyb; undo; candidates",
    ]);
    assert_has(
        &run.err,
        &[
            "No listed word fits",
            "TI___, with E, without G and R",
            "undo",
        ],
    );
    assert_has(&run.out, &["44 words fit."]);
}

#[test]
fn candidates_widen_to_the_allowed_words() {
    let shell = Sandbox::default();
    shell
        .write("answers.txt", "crane\nrouse\n")
        .write("allowed.txt", "roses\nmoist\n");
    let mut dialogue = shell.dialogue(1);
    dialogue.ok("load answers.txt --allowed allowed.txt");
    assert_has(
        &dialogue.ok("guess rouse ggbyy")["warnings"].to_string(),
        &["widened"],
    );
    assert_eq!(dialogue.ok("hint")["hints"][0]["guess"], "roses");
}

#[test]
fn a_second_feedback_corrects_the_first() {
    let reply = Sandbox::default().json("guess crane; feedback ggggg; feedback --y-g");
    assert_eq!(
        (&reply["status"], &reply["boards"][0]["patterns"]),
        (&json!("playing"), &json!(["bbybg"]))
    );
}

#[test]
fn hard_mode_counts_letters_and_ultra_mode_asks_for_more() {
    let shell = Sandbox::default();
    assert_has(
        &shell.error("wordle start --hard --word catch; cacti; caput"),
        &["hard mode", "two Cs"],
    );
    assert_eq!(
        shell.json("wordle assist --hard; tarse bgbby --force; pagle --force")["pending"],
        "pagle"
    );
    assert_has(
        &shell.error("wordle assist --ultra; tarse bgbby --force; pagle --force"),
        &["ultra mode", "position 5 cannot be E"],
    );
    for strategy in ["best", "entropy", "minimax", "expected", "frequency"] {
        let hints = shell.json(&format!(
            "wordle start --hard --word catch; cacti; hint --top 50 --strategy {strategy}"
        ));
        for hint in hints["hints"].as_array().unwrap() {
            let guess = hint["guess"].as_str().unwrap();
            assert!(
                guess.starts_with("ca") && guess.matches('c').count() >= 2,
                "{strategy}: {guess}"
            );
        }
    }
}

#[test]
fn the_hint_splits_a_family_that_guessing_could_lose() {
    let shell = Sandbox::default();
    shell
        .write("family.txt", "drill\nfrill\ngrill\nkrill\nprill\n")
        .write("more.txt", "puked\ncrane\n");
    let reply = shell.json("load family.txt --allowed more.txt; wordle assist --guesses 3; hint");
    assert_eq!(
        (&reply["hints"][0]["guess"], &reply["hints"][0]["candidate"]),
        (&json!("puked"), &json!(false))
    );
    assert_eq!(reply["proven"], true);
}

#[test]
fn each_game_of_several_boards_has_its_limit() {
    let shell = Sandbox::default();
    for (game, boards, guesses) in [
        ("dordle", 2, 7),
        ("quordle", 4, 9),
        ("octordle", 8, 13),
        ("sedecordle", 16, 21),
        ("wordle --boards 32", 32, 37),
    ] {
        let (name, options) = game.split_once(' ').unwrap_or((game, ""));
        let reply = shell.json(&format!("{name} start {options}"));
        assert_eq!(
            (
                reply["boards"].as_array().unwrap().len(),
                &reply["guesses_left"]
            ),
            (boards, &json!(guesses))
        );
        let drawn = shell.text(&format!("{name} start {options}; crane; moist"));
        assert!(
            drawn.lines().skip(2).all(|line| line.chars().count() <= 80),
            "{drawn}"
        );
    }
}

#[test]
fn feedback_is_for_the_unsolved_boards() {
    let shell = Sandbox::default();
    assert_has(
        &shell.error("dordle assist; crane bbbbb"),
        &["one for each unsolved board: 1, 2"],
    );
    let reply = shell.json("dordle assist; crane ggggg bbbbb; moist ggggg");
    assert_eq!(
        (&reply["status"], &reply["secrets"]),
        (&json!("won"), &json!(["crane", "moist"]))
    );
}

#[test]
fn a_sequence_hides_each_board_until_its_turn() {
    let shell = Sandbox::default();
    let start = "wordle start --sequence --word crane --word moist --word light";
    let hidden = shell.json(&format!("{start}; moist"));
    assert_eq!(
        (
            &hidden["boards"][1]["patterns"],
            &hidden["boards"][1]["solved"]
        ),
        (&json!([]), &json!(false))
    );
    let shown = shell.json(&format!("{start}; moist; crane"));
    assert_eq!(
        (
            &shown["boards"][1]["solved"],
            &shown["boards"][2]["patterns"]
        ),
        (&json!(true), &json!(["bbybg", "bbbbb"]))
    );

    assert_has(
        &shell.error("dordle assist --sequence; moist bbbbb; crane ggggg"),
        &["board 2 into view"],
    );
    let helped = shell.json("dordle assist --sequence; moist bbbbb; crane ggggg bbybg bbbbb");
    assert_eq!(helped["boards"][1]["patterns"], json!(["bbybg", "bbbbb"]));
}

#[test]
fn absurdle_keeps_the_largest_group_and_breaks_ties_by_telling_least() {
    let shell = Sandbox::default();
    for (list, pattern) in [
        ("axx ayy xyz", "gbb"),
        ("axx xax", "ybb"),
        ("bax xax", "ybb"),
        ("xax xxb", "byb"),
        ("abc", "ggg"),
    ] {
        shell.write("few.txt", list.replace(' ', "\n"));
        let reply = shell.json("load few.txt; absurdle start --length 3; guess abc --force");
        assert_eq!(
            (&reply["boards"][0]["patterns"][0], &reply["guesses_left"]),
            (&json!(pattern), &json!(null)),
            "{list}"
        );
    }
}

#[test]
fn share_shows_squares_and_no_letters() {
    let shell = Sandbox::default();
    let shared = |commands: &str| {
        shell.json(&format!("{commands}; share"))["text"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        shared("wordle start --hard --word brine; tiger; brine"),
        "wordle 2/6*\n\n⬛🟨⬛🟨🟨\n🟩🟩🟩🟩🟩"
    );
    assert_eq!(
        shared("set palette high-contrast; wordle start --word brine; bride; giveup"),
        "wordle X/6\n\n🟧🟧🟧⬛🟧"
    );
    assert_eq!(
        shared("dordle start --word crane --word moist; crane; moist"),
        "dordle 2/7\n\n🟩🟩🟩🟩🟩 ⬛⬛⬛⬛⬛\n           🟩🟩🟩🟩🟩"
    );
}

#[test]
fn languages_say_which_letters_are_the_same() {
    let shell = Sandbox::default();
    for (language, secret, guess, pattern) in [
        ("es", "sueño", "sueno", "gggbg"),
        ("es", "árbol", "ARBOL", "ggggg"),
        ("de", "käfig", "ka\u{308}fer", "gggbb"),
        ("de", "füße", "fusse", "gbggg"),
        ("fr", "élève", "eleve", "ggggg"),
        ("tr", "kılıç", "kilim", "gbgbb"),
        ("tr", "kılıç", "KILIÇ", "ggggg"),
        ("ru", "полёт", "полет", "ggggg"),
        ("el", "λόγος", "ΛΟΓΟΣ", "ggggg"),
        ("he", "מלכים", "ממממם", "gbbbg"),
    ] {
        shell.write("one.txt", format!("{secret}\n"));
        let reply = shell.json(&format!(
            "load one.txt --language {language}; wordle start; guess {guess} --force"
        ));
        assert_eq!(
            reply["boards"][0]["patterns"][0], pattern,
            "{guess} against {secret}"
        );
    }
    shell.write("pt.txt", "irmão\nferão\nlugar\nlegal\n");
    assert_eq!(
        shell.json("load pt.txt --language pt; wordle assist --hard; irmão bybgb; lugar")["pending"],
        "lugar"
    );
}

#[test]
fn wide_letters_line_up_with_their_marks() {
    let shell = Sandbox::default();
    shell.write("kana.txt", "さくら\nくるま\n");
    assert_has(
        &shell.text("load kana.txt; wordle start --word さくら; くるま"),
        &["くるま\n> x x\n"],
    );
}

#[test]
fn a_guess_refused_for_its_feedback_and_a_correction_both_say_so() {
    let shell = Sandbox::default();
    for feedback in ["ggggy", "bbyb"] {
        let error = shell.error(&format!("guess slate bbbbb; guess crony {feedback}"));
        assert_has(&error, &["`guess crony`", "not been played"]);
    }
    let corrected = shell.text("guess slate bbbbb; feedback bbybb");
    assert_has(&corrected, &["corrects the feedback for SLATE", "bbbbb"]);
    assert!(
        !shell
            .text("guess slate; feedback bbybb")
            .contains("corrects")
    );
}

#[test]
fn an_id_carries_its_language() {
    let shell = Sandbox::default();
    shell.write("es.txt", "cañón\nárbol\n");
    for (game, guess) in [("wordle", "guess cañon"), ("hangman", "c; a; ñ; o; n")] {
        let start = shell.json(&format!(
            "load es.txt --language es; {game} start --word cañón"
        ));
        let id = start["id"].as_str().unwrap();
        let end = shell.json(&format!("{game} start --id {id}; {guess}"));
        assert!(end["status"] == "won" && end["id"] == id, "{end}");
    }
}

#[test]
fn the_alphabet_is_the_languages_and_does_not_spell_out_a_short_list() {
    let shell = Sandbox::default();
    shell.write("ru.txt", "кот\n").write("tr.txt", "kedi\n");
    for load in ["load ru.txt", "load ru.txt --language ru"] {
        let map = shell.text(&format!("{load}; wordle start --length 3; letters"));
        assert_has(&map, &["Alphabet: А Б В Г Д Е Ж", "Э Ю Я"]);
    }
    let hint = shell.json("load ru.txt --language ru; hangman assist --length 6; hint --top 40");
    assert_has(&hint["hints"].to_string(), &["а", "я"]);
    let map = shell.text("load tr.txt --language tr; wordle start --length 4; letters");
    assert_has(&map, &["G Ğ H I İ J", "P R S Ş T U Ü V Y Z"]);
}

#[test]
fn a_hidden_board_has_no_candidates_to_list() {
    let start = "load lab-words.txt; dordle start --sequence --word brine --word tiger";
    let listed = Sandbox::default().json(&format!("{start}; pride; candidates"));
    assert_eq!(
        words(&listed["candidates"]),
        "arise bribe brice brine crime urine"
    );
}

#[test]
fn hard_mode_escapes_families_of_common_words() {
    let shell = Sandbox::default();
    let families = "bound found hound mound pound round sound wound \
                    boxer cover foyer hover joker mover mower poker power";
    shell.write("traps.txt", families.replace(' ', "\n"));
    let result = &shell.json("bench --hard --secrets traps.txt")["results"][0];
    assert_eq!(result["wins"], 17, "{result}");
}
