//! Helping with a game played elsewhere: `know`, `clue`, chances, `grid`, shares and marks.

use serde_json::{Value, json};
use wordsh::Random;

use crate::common::{Sandbox, assert_has, words};

const LAB: &str = "load lab-words.txt";
const SHARE: &str = "Wordle 1,234 3/6*\n\n⬛\u{fe0f}🟨⬛🟨🟨\n⬛🟩🟩⬛🟩\n🟩🟩🟩🟩🟩\n";

fn lab_words() -> Vec<String> {
    let file = include_str!("../data/lab-words.txt").to_lowercase();
    file.lines().map(str::to_owned).collect()
}

fn draw<'a>(all: &'a [String], random: &mut Random) -> &'a str {
    &all[random.below(all.len())]
}

/// Wordle's rule, in the plainest way.
fn score(guess: &str, secret: &str) -> String {
    let pairs = || guess.chars().zip(secret.chars());
    let mut spare: String = pairs().filter(|(a, b)| a != b).map(|(_, b)| b).collect();
    let tile = |(letter, there)| match spare.find(letter) {
        _ if letter == there => 'g',
        Some(at) => {
            spare.remove(at);
            'y'
        }
        None => 'b',
    };
    pairs().map(tile).collect()
}

fn chance_of(reply: &Value, word: &str) -> f64 {
    let candidates = reply["candidates"].as_array().unwrap();
    let place = candidates.iter().position(|other| other == word).unwrap();
    reply["chances"][place].as_f64().unwrap()
}

#[test]
fn knowledge_and_guesses_in_any_order_leave_what_a_plain_filter_leaves() {
    let (shell, all, mut random) = (Sandbox::default(), lab_words(), Random::new(3));
    let mut dialogue = shell.dialogue(1);
    dialogue.ok(LAB);
    for _ in 0..25 {
        dialogue.ok("wordle assist --guesses 12");
        let secret = draw(&all, &mut random);
        let mut stages = vec![all.clone()];
        for _ in 0..4 {
            let (other, place) = (draw(&all, &mut random), random.below(5));
            let letter = &other[place..=place];
            let mut left = stages.last().unwrap().clone();
            let command = if random.below(3) == 0 && other != secret {
                left.retain(|word| score(other, word) == score(other, secret));
                format!("guess {other} {}", score(other, secret))
            } else if &secret[place..=place] == letter {
                left.retain(|word| &word[place..=place] == letter);
                format!("know {}{letter}*", "?".repeat(place))
            } else if secret.contains(letter) {
                left.retain(|word| word.contains(letter) && &word[place..=place] != letter);
                format!("know --has {letter} --not-at {letter}:{}", place + 1)
            } else {
                left.retain(|word| !word.contains(letter));
                format!("know --not {letter}")
            };
            dialogue.ok(&command);
            stages.push(left);
        }
        for (undone, left) in stages.iter().rev().enumerate() {
            assert_eq!(
                words(&dialogue.ok("candidates")["candidates"]),
                left.join(" ")
            );
            assert_eq!(dialogue.ask("undo")["ok"], undone < 4);
        }
    }
}

#[test]
fn knowledge_costs_no_guess_and_every_command_honours_it() {
    let shell = Sandbox::default();
    let known = format!("{LAB}; know ????e --has a --not rt");
    let reply = shell.json(&known);
    assert_eq!(
        (&reply["guesses_left"], &reply["boards"][0]["candidates"]),
        (&json!(6), &json!(2))
    );
    assert_has(
        &shell.text(&known),
        &["Known: ????e --has a --not rt", "2 words fit: ABODE ANODE"],
    );
    assert_eq!(
        shell.json(&format!("{known}; hint"))["hints"][0]["expected"],
        1.5
    );
    assert_has(
        &shell.text(&format!("{known}; why arise")),
        &["has the letter R, against what you know"],
    );
    assert_eq!(
        words(&shell.json(&format!("{known}; letters"))["not_used"]),
        "r t"
    );
    assert_eq!(
        shell.json(&format!("{known}; guess abode ggggg; review"))["optimum"],
        1.5
    );
    assert_eq!(
        shell.json(&format!(
            "{known}; guess tiger bbbyb; know --not b; save known.wsh; board"
        )),
        shell.json("replay known.wsh; board")
    );
    let corrected = format!("{LAB}; guess tiger bbbbb; know b????; feedback bybyy; candidates");
    assert_eq!(
        words(&shell.json(&corrected)["candidates"]),
        "bribe brice bride brine"
    );
    let second = shell.json(&format!("{LAB}; dordle assist; know z???? --board 2"));
    assert_eq!(
        [0, 1].map(|board| &second["boards"][board]["candidates"]),
        [44, 1]
    );
}

#[test]
fn knowledge_that_cannot_be_is_refused_with_the_row() {
    let shell = Sandbox::default();
    let rows = "guess tiger bybyy; guess arise bggbg";
    for (commands, cause) in [
        (
            format!("{rows}; know --has s"),
            "row 2: ARISE got bggbg, so the word has no S",
        ),
        (
            format!("{rows}; know --not i"),
            "row 1: TIGER got bybyy, so the word must contain I",
        ),
        (
            format!("{rows}; know ????y"),
            "row 2: ARISE got bggbg, so position 5 must be E",
        ),
        (
            format!("{rows}; know ???e?"),
            "row 1: TIGER got bybyy, so position 4 cannot be E",
        ),
        (
            format!("{rows}; know --has bnd"),
            "row 1: TIGER got bybyy, which leaves some letter no place",
        ),
        (
            "know --has t; guess tiger bybyy".into(),
            "(--has t) contradicts row 1",
        ),
        (
            "know --has e; know --not e".into(),
            "what you have said before",
        ),
        ("know ??e".into(), "No word of 5 letters"),
        ("know --not-at e:6".into(), "from 1 to 5"),
        ("know".into(), "Say what you know"),
        ("dordle assist; know --has e".into(), "`--board` 1 or 2"),
        ("wordle start; know --has e".into(), "held elsewhere"),
        (
            "guess tiger; know --has e".into(),
            "still needs its `feedback`",
        ),
        (
            "hangman assist --mask _____; know --has e".into(),
            "from its moves alone",
        ),
        (
            "jotto assist; guess abode 1; know am???".into(),
            "row 1: ABODE",
        ),
    ] {
        assert_has(&shell.error(&format!("{LAB}; {commands}")), &[cause]);
    }
    // What is possible, though no listed word is like it, is kept as such feedback is.
    let unlisted = shell.run(&["-c", &format!("{LAB}; {rows}; know q????")]);
    assert_eq!(unlisted.status, 0);
    assert_has(&unlisted.err, &["No listed word fits"]);
    let spelled = shell.json(&format!("{LAB}; {rows}; know q???? --has z; hint"));
    assert_eq!(spelled["hints"][0]["guess"], "qrize");
}

#[cfg(unix)]
#[test]
fn knowledge_clues_and_past_answers_are_resumed() {
    let shell = Sandbox::default();
    shell.write("past.txt", "bride");
    let game = format!(
        "{LAB}; wordle assist --past past.txt; know --not \"p, c\"; tiger bybyy; know b*; clue"
    );
    shell.prompt().enter(&game, "2/6>");
    for command in ["board", "candidates", "clue", "undo", "undo; undo; undo"] {
        assert_eq!(
            shell.json(&format!("resume; {command}")),
            shell.json(&format!("{game}; {command}"))
        );
    }
    assert_eq!(
        shell.json("resume; save resumed.wsh; board"),
        shell.json("replay resumed.wsh; board")
    );
}

/// The file under `data/stored-2` was written in format 2, and must never be edited.
#[test]
fn games_of_format_2_open_whole() {
    let shell = Sandbox::default();
    shell.write(
        "home/unfinished.json",
        include_str!("../data/stored-2/unfinished.json"),
    );
    assert_eq!(shell.json("resume")["pending"], "crane");
    assert_eq!(
        words(&shell.json("resume; candidates")["candidates"]),
        "baize beige blive bribe brine brize"
    );
    assert_eq!(
        shell.json("resume; undo; undo")["boards"][0]["candidates"],
        62
    );
    assert_eq!(
        shell.json("resume hangman; clue")["clue"],
        "It repeats no letter."
    );
}

#[test]
fn clues_go_from_the_lists_own_to_one_letter_and_no_further() {
    let shell = Sandbox::default();
    shell.write(
        "week.csv",
        "Word,Meaning\notter,An otter swims\nbrine,Salt water\n",
    );
    let clues = |game: &str| -> Vec<_> {
        let commands = format!("load week.csv; {game}{}", "; clue".repeat(5));
        let replies = shell.run(&["--json", "-c", &commands]).objects();
        let clues = replies.iter().filter_map(|reply| reply["clue"].as_str());
        clues.map(str::to_owned).collect()
    };
    let letter = "It has O in position 1.";
    let all = [
        "An _____ swims",
        "It has 2 vowels, not counting Y.",
        "It has a double letter.",
        letter,
        letter,
    ];
    assert_eq!(clues("wordle start --word otter"), all);
    assert_eq!(clues("hangman start --word Otter"), all);
    assert_eq!(
        clues("hangman start --word otter; o")[4],
        "It has T in position 2."
    );
    assert_eq!(clues("hangman start --word otter; o; e; r")[4], all[2]);
    assert_eq!(
        clues("wordle start --word otter; guess outer --force")[4],
        all[2]
    );
    assert_eq!(
        clues("phrases start --word \"at last\"; a; t")[1],
        "It has L in position 1 of word 2."
    );
    assert_eq!(
        clues("dordle start --word otter --word brine")[4],
        "Board 2: Salt water"
    );
}

#[test]
fn a_clue_is_as_sure_as_the_share_of_candidates_that_bear_it_out() {
    let (shell, all, mut random) = (Sandbox::default(), lab_words(), Random::new(4));
    let mut dialogue = shell.dialogue(1);
    dialogue.ok(LAB);
    let (mut certain, mut uncertain) = (0, 0);
    for _ in 0..20 {
        let guess = draw(&all, &mut random);
        let feedback = score(guess, draw(&all, &mut random));
        let left = Vec::from_iter(all.iter().filter(|word| score(guess, word) == feedback));
        dialogue.ok("wordle assist");
        if dialogue.ok(&format!("guess {guess} {feedback}"))["status"] == "won" {
            continue;
        }
        for _ in 0..3 {
            let reply = dialogue.ok("clue");
            let clue = reply["clue"].as_str().unwrap();
            let holds = |word: &str| {
                let vowels = word.matches(['a', 'e', 'i', 'o', 'u']).count();
                let repeats = word.chars().any(|letter| word.matches(letter).count() > 1);
                let mut truths = vec![format!("It has {vowels} vowel")];
                truths.push(
                    match word.as_bytes().windows(2).any(|pair| pair[0] == pair[1]) {
                        true => "It has a double".to_owned(),
                        false => format!("It repeats {} ", if repeats { "a" } else { "no" }),
                    },
                );
                let letters = word.to_uppercase();
                let letters = letters.chars().zip(1..);
                truths.extend(
                    letters.map(|(letter, place)| format!("It has {letter} in position {place}.")),
                );
                truths.iter().any(|truth| clue.starts_with(truth))
            };
            let agreeing = left.iter().filter(|word| holds(word)).count();
            let share = agreeing as f64 / left.len() as f64;
            assert!(
                (reply["chance"].as_f64().unwrap() - share).abs() < 1e-9,
                "{reply}"
            );
            assert_eq!(clue.contains("% sure"), agreeing < left.len(), "{reply}");
            *(if agreeing < left.len() {
                &mut uncertain
            } else {
                &mut certain
            }) += 1;
        }
    }
    assert!(certain > 5 && uncertain > 5);
}

#[test]
fn every_game_with_a_secret_has_a_clue_and_a_script_may_bring_its_own() {
    let shell = Sandbox::default();
    for game in ["absurdle", "evil", "jotto", "mastermind", "quordle"] {
        assert_has(&shell.text(&format!("{LAB}; {game} start; clue")), &["It "]);
    }
    assert_has(&shell.error("ladder start; clue"), &["no clue", "`hint`"]);
    shell.write(
        "count.rhai",
        r#"fn setup(game) { 0 }
           fn move(state, word) { state + 1 }
           fn view(state) { `${state}` }
           fn status(state) { "playing" }
           fn clue(state) { ["Count on.", `Say ${state + 1}.`] }"#,
    );
    shell.write(
        "home/games.toml",
        "[games.count]\nengine = \"script\"\nscript = \"../count.rhai\"\n",
    );
    assert_has(
        &shell.text("count start; :clue; :clue; one; :clue"),
        &["Count on.", "Say 1.", "last clue", "Say 2."],
    );
}

#[cfg(unix)]
#[test]
fn a_clue_counts_as_help() {
    let shell = Sandbox::default();
    shell.write("brine.txt", "brine");
    shell
        .prompt()
        .enter("load brine.txt; wordle start; clue; brine", "won>");
    assert_eq!(shell.json("stats")["games"]["wordle"]["helped"]["won"], 1);
}

#[test]
fn the_likeliest_candidates_come_first_and_past_answers_last() {
    let shell = Sandbox::default();
    shell.write("counts.txt", "abode 1\nbrine 6\ncrime 3\n");
    shell
        .write("past.txt", "BRINE\nzebra\n")
        .write("none.txt", "zebra");
    let start = "load counts.txt; wordle assist";
    assert_has(
        &shell.text(&format!("{start}; candidates")),
        &["BRINE 60.0%", "CRIME 30.0%", "ABODE 10.0%"],
    );
    let reply = shell.json(&format!("{start}; candidates"));
    assert_eq!(words(&reply["candidates"]), "abode brine crime");
    assert_eq!(reply["chances"], json!([0.1, 0.6, 0.3]));

    let reply = shell.json(&format!("{start} --past past.txt; candidates"));
    assert!((chance_of(&reply, "brine") - 0.3 / 4.3).abs() < 1e-9);
    assert_eq!(
        shell.json(&format!("{start} --past past.txt; hint"))["hints"][0]["guess"],
        "crime"
    );
    assert_has(
        &shell.error(&format!("{start} --past none.txt")),
        &["No word of", "none.txt"],
    );

    let [usual, lowered] = ["", "--past past.txt"].map(|past| {
        let reply = shell.json(&format!("wordle assist {past}; know bri?e; candidates"));
        chance_of(&reply, "brine") / chance_of(&reply, "bride")
    });
    assert!((usual / lowered - 20.0).abs() < 0.1, "{usual} {lowered}");
}

#[test]
fn a_word_that_got_feedback_is_taken_on_the_shipped_list_alone() {
    let shell = Sandbox::default();
    let reply = shell.json("guess tarse bgbby");
    assert_eq!(reply["history"][0]["guess"], "tarse");
    assert_has(
        reply["remark"].as_str().unwrap(),
        &["TARSE is not in the word list"],
    );
    assert!(shell.json("guess crane bgbby")["remark"].is_null());
    for refused in [
        "guess tarse",
        "wordle start; guess tarse bgbby",
        "load lab-words.txt; guess tarse bgbby",
    ] {
        assert_has(&shell.error(refused), &["not in the word list", "--force"]);
    }
}

#[test]
fn grid_agrees_with_trying_every_guess_on_every_answer() {
    let (shell, all, mut random) = (Sandbox::default(), lab_words(), Random::new(5));
    let mut dialogue = shell.dialogue(1);
    dialogue.ok(LAB);
    let behind = |row: &str, answer: &str| {
        Vec::from_iter(all.iter().filter(|guess| score(guess, answer) == row))
    };
    for case in 0..30 {
        let answer = draw(&all, &mut random);
        let mut rows =
            Vec::from_iter((0..=case % 3).map(|_| score(draw(&all, &mut random), answer)));
        rows.extend((case % 2 == 0).then(|| "ggggg".to_owned()));
        let allows = |answer: &&String| rows.iter().all(|row| !behind(row, answer).is_empty());
        let grid = format!("grid {}", rows.join(" "));
        assert_eq!(
            dialogue.ok(&grid)["candidates"],
            json!(Vec::from_iter(all.iter().filter(allows)))
        );
        let explained = rows
            .iter()
            .map(|row| json!({"pattern": row, "guesses": behind(row, answer)}));
        assert_eq!(
            dialogue.ok(&format!("{grid} --word {answer}"))["rows"],
            json!(Vec::from_iter(explained))
        );
    }
    assert_has(&shell.error("grid dordle bbbbb"), &["one board"]);
    assert_has(&shell.error("grid bbbb"), &["has 4 tiles"]);
}

#[test]
fn a_pasted_share_gets_one_reply() {
    let shell = Sandbox::default();
    let replies = |input: String| {
        let run = shell.pipe(&["--json"], format!("{LAB}\n{input}"));
        assert_eq!(run.status, 0, "{input}: {run:?}");
        run.objects().split_off(1)
    };
    let typed = replies("grid bybyy bggbg ggggg".into());
    for share in [
        SHARE.to_owned(),
        format!("grid {SHARE}"),
        SHARE.replace('\n', " "),
        SHARE.replace("3/6", "X/6"),
    ] {
        assert_eq!(replies(share), typed);
    }
    assert_eq!(
        replies(format!("grid --word brine {SHARE}"))[0]["rows"][1]["pattern"],
        "bggbg"
    );
    assert_eq!(replies(format!("hangman start\n{SHARE}board"))[1], typed[0]);

    // While a guess waits, the title is passed over, and a whole share gives the row that is due.
    for input in [
        "guess tiger\nWordle 1,234 3/6*\n\n⬛🟨⬛🟨🟨\nboard".to_owned(),
        "guess tiger\nfeedback Wordle 1,234 3/6* ⬛🟨⬛🟨🟨\nboard".to_owned(),
        format!("guess tiger\n{SHARE}board"),
    ] {
        let replies = replies(input);
        assert_eq!(
            (replies.len(), &replies[2]["boards"][0]["patterns"]),
            (3, &json!(["bybyy"]))
        );
    }
    let second = replies(format!("guess tiger bybyy\nguess arise {SHARE}"));
    assert_eq!(second[1]["boards"][0]["patterns"][1], "bggbg");
    let another = shell.pipe(
        &[],
        format!("{LAB}\nguess tiger bbbbb\nguess arise\n{SHARE}"),
    );
    assert_has(&another.err, &["3 rows of feedback"]);
    let guided = shell.pipe(&[], format!("{LAB}\nwordle\n1\ntiger\n{SHARE}"));
    assert_has(&guided.out, &["Valid Word(s) Found:", "Enter your guess"]);
    assert_eq!((guided.status, &*guided.err), (0, ""));
}

#[cfg(unix)]
#[test]
fn a_share_pasted_at_the_prompt_is_one_input() {
    let shell = Sandbox::default();
    let mut terminal = shell.prompt();
    terminal
        .enter(LAB, "wordsh>")
        .press(&format!("\x1b[200~{SHARE}https://example.org\x1b[201~\r"))
        .wait_until(|screen| screen.contains("those rows") && screen.ends_with("wordsh>"))
        .enter("guess tiger", "feedback>")
        .press("\x1b[200~Wordle 1,234 3/6*\n\n⬛🟨⬛🟨🟨\x1b[201~\r")
        .wait_for("wordle 2/6>");
    assert!(
        !terminal.screen().contains("error"),
        "{}",
        terminal.screen()
    );
}

#[test]
fn a_review_takes_the_last_word_as_the_answer_and_marks_out_of_99() {
    let shell = Sandbox::default();
    let review = shell.json(&format!("{LAB}; review tiger tiger arise brine"));
    assert_eq!(
        review,
        shell.json(&format!(
            "{LAB}; review tiger tiger arise brine --word brine"
        ))
    );
    assert_has(&shell.error("review e a t"), &["needs the answer"]);
    let moves = review["moves"].as_array().unwrap();
    // A repeated guess tells nothing, and so has no luck either.
    assert_eq!([&moves[1]["skill"], &moves[1]["luck_score"]], [0, 50]);
    let number = |value: &Value| value.as_f64().unwrap();
    for turn in moves {
        assert_eq!(
            number(&turn["luck_score"]) > 50.0,
            number(&turn["luck"]) >= 0.01
        );
    }
    let mean = moves.iter().map(|turn| number(&turn["skill"])).sum::<f64>() / 4.0;
    assert_eq!(number(&review["skill"]), mean.round());
    let best = shell.json(&format!("{LAB}; hint"))["hints"][0]["guess"].clone();
    let at_once = shell.json(&format!("{LAB}; review {}", best.as_str().unwrap()));
    assert_eq!([&at_once["skill"], &at_once["luck_score"]], [99, 99]);
}

#[test]
fn a_helped_game_can_be_shared() {
    let game = format!("{LAB}; know --has e; guess tiger bybyy; guess brine ggggg; share");
    assert_eq!(
        Sandbox::default().json(&game)["text"],
        "wordle 2/6\n\n⬛🟨⬛🟨🟨\n🟩🟩🟩🟩🟩"
    );
}

#[test]
fn a_lost_game_is_reviewed_with_its_answer_last() {
    let shell = Sandbox::default();
    let moves = "load common; review crane moist light fight might night";
    let reply = shell.json(&format!("{moves} tight"));
    assert_eq!(reply, shell.json(&format!("{moves} --word tight")));
    assert_eq!([&reply["game"], &reply["status"]], ["wordle", "lost"]);
    assert_has(
        &shell.error(&format!("{moves} sight tight")),
        &["over before `sight`"],
    );
}
