//! The board without a terminal: presses go in through the shell, and screens come out.

use std::sync::Arc;

use super::press::TilePlace;
use super::screen::{Content, Face, Game};
use super::{Direction, Press, Screen, Way};
use crate::config::{BUILT_IN_FILE, Base, Registry};
use crate::engine::{Colour, Status};
use crate::platform::{Memory, Platform, Watch};
use crate::shell::{Input, Job, Origin, RunOptions, Session, Shell};
use crate::store::Home;

pub const WORDS: &str = "crane\nbrine\ntribe\nprize\npride\nprice\nmoist\nabode\n";
const SHARE: &str = "Wordle 1,234 4/6\r\r🟨🟩⬛⬛🟩\r⬛⬛🟩⬛⬛\r⬛\u{fe0f}⬛⬛⬛🟩\r🟩🟩🟩🟩🟩";

/// A shell with its board open, and the session of a worker that has only its files.
pub struct Player {
    pub shell: Shell,
    worker: Session,
}

impl Player {
    /// Loads `words`, or else the common ones, runs `commands` and opens the board.
    pub fn new(words: &str, commands: &str) -> Self {
        let list = if words.is_empty() {
            "common"
        } else {
            "/words.txt"
        };
        Self::with_file("/words.txt", words, &format!("load {list}; {commands}"))
    }

    /// The same on a platform whose only file is at `path`.
    pub fn with_file(path: &str, text: &str, commands: &str) -> Self {
        let platform = Arc::new(Memory::new(
            jiff::civil::date(2026, 2, 1),
            1,
            Watch::default(),
        ));
        platform.write(path.as_ref(), text.as_bytes()).unwrap();
        let mut registry = Registry::new(platform);
        (registry.read("built-in", BUILT_IN_FILE, &Base::BuiltIn)).unwrap();
        let (config, data) = ("/home".into(), "/home".into());
        let worker = Session::new(registry, Home { config, data }, Some(1));
        let options = RunOptions {
            has_screen: true,
            ..RunOptions::default()
        };
        let shell = Shell::new(worker.clone(), options);
        let mut player = Self { shell, worker };
        player.give(Input::Line(format!("{commands}; :play")));
        player
    }

    fn give(&mut self, input: Input) {
        (self.shell.step(input, Origin::Board, &mut Vec::new())).unwrap();
    }

    pub fn press(&mut self, press: Press) -> &mut Self {
        let sent = serde_json::to_string(&press).unwrap();
        self.give(Input::Press(serde_json::from_str(&sent).unwrap()));
        self
    }

    /// Presses `keys`, where ⏎ is Enter, ⌫ Backspace and ⇥ Tab.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        keys.chars().fold(self, |player, key| {
            player.press(match key {
                '⏎' | '\r' => Press::Enter,
                '⌫' => Press::Backspace,
                '⇥' => Press::Hint,
                '↑' => Press::Arrow(Direction::Up),
                '↓' => Press::Arrow(Direction::Down),
                '→' => Press::Arrow(Direction::Right),
                key => Press::Char(key),
            })
        })
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.press(Press::Paste(text.to_owned()))
    }

    /// Does the slow work as a second worker would: from its JSON, and back.
    pub fn settle(&mut self) -> &mut Self {
        let job = serde_json::to_string(&self.shell.job().unwrap()).unwrap();
        let answer = serde_json::from_str::<Job>(&job).unwrap().run(&self.worker);
        let answer = serde_json::from_str(&serde_json::to_string(&answer).unwrap());
        self.give(Input::Answer(answer.unwrap()));
        self
    }

    pub fn screen(&self) -> Screen {
        self.shell.screen().unwrap()
    }

    pub fn game(&self) -> Game {
        self.screen().game().unwrap().clone()
    }

    pub fn json(&self) -> String {
        serde_json::to_string(&self.screen()).unwrap()
    }

    pub fn history(&self) -> String {
        let turns = self.shell.session().round().unwrap().history().iter();
        String::from_iter(turns.map(|turn| format!("{} {};", turn.guess, turn.feedback)))
    }

    /// The letters of a row of the first board, and the first letter of each one's colour.
    fn row(&self, turn: usize) -> (String, String) {
        let colour = |face| match face {
            Face::Filled(Colour::Green) => 'g',
            Face::Filled(Colour::Yellow) => 'y',
            Face::Filled(Colour::Grey) => 'b',
            _ => '-',
        };
        let tiles = self.game().grids()[0].rows[turn].tiles.clone().into_iter();
        tiles.map(|tile| (tile.text, colour(tile.face))).unzip()
    }

    /// The names of all the games.
    pub fn games(&self) -> Vec<String> {
        let Content::Menu(menu) = self.screen().content else {
            panic!("no menu")
        };
        let new = menu
            .offers
            .into_iter()
            .filter(|it| it.section == "New game");
        new.map(|offer| offer.game).collect()
    }

    /// Begins `game`, and plays one legal move.
    pub fn open(&mut self, game: &str) -> &mut Self {
        self.press(Way::Start.of(game));
        let allowed = self.shell.session().round().unwrap().position().allowed();
        let first = allowed.iter().next().unwrap().to_owned();
        self.press(Press::Word(first)).press(Press::Enter)
    }
}

#[test]
fn every_game_is_played_to_its_end_and_shows_no_secret_before() {
    let mut player = Player::new("", "set motion off; set script-seconds 600");
    for game in player.games() {
        player.open(&game);
        let (round, json) = (player.shell.session().round().unwrap(), player.json());
        assert!(!round.history().is_empty(), "{game}: {json}");
        assert!(!json.contains(&round.id().unwrap()), "{game}: {json}");
        if round.status() == Status::Playing {
            let secrets = round.deal().secrets.iter().map(|it| it.to_uppercase());
            // A field may be named as a secret is spelled.
            let is_value =
                |it: &String, end| json.to_uppercase().contains(&format!("\"{it}\"{end}"));
            let shown = secrets.filter(|it| ",]}".chars().any(|end| is_value(it, end)));
            assert_eq!(Vec::from_iter(shown), [""; 0], "{game}");
            player.press(Press::GiveUp).press(Press::GiveUp);
        }
        let share = player.game().ending.unwrap().share.concat().to_lowercase();
        assert!(
            game == "spelling" || share.contains(game.trim_start_matches("wordle-")),
            "{game}: {share}"
        );
        assert!(player.keys("⏎").game().ending.is_none(), "{game}");
    }
}

#[test]
fn nothing_tells_what_a_turning_row_shows_until_it_has_turned() {
    let mut player = Player::new(WORDS, "wordle start --word brine");
    assert_eq!(player.keys("trx⌫").row(0).0, "TR");
    assert_eq!(
        player.keys("ibes⏎").row(0),
        ("TRIBE".into(), "bggyg".into())
    );
    assert!(!player.json().contains("placed"));
    assert!(player.keys("b").json().contains("placed"));
    assert!(player.keys("rine⏎").game().ending.is_none());

    let ending = player.keys("⏎").settle().game().ending.unwrap();
    assert_eq!(
        (&*ending.result.1, &*ending.figures[0].0),
        ("You Win!!!", "1")
    );
    assert!(ending.review.unwrap()[1].starts_with("2 guesses: the best play"));
    let copied = player.keys("c").screen().clipboard.unwrap();
    assert_eq!(copied, "wordle 2/6\n\n⬛🟩🟩🟨🟩\n🟩🟩🟩🟩🟩");
    assert_eq!(player.keys("⏎").game().notes, ["guess 1/6"]);
}

#[test]
fn a_refused_word_stays_and_an_unlisted_one_takes_a_second_enter() {
    let mut player = Player::new(WORDS, "wordle start --word brine");
    assert!(
        player
            .keys("zzz⏎⏎zz⏎")
            .json()
            .contains("ZZZZZ is not in the word list")
    );
    assert_eq!(player.keys("⌫y⏎").row(0).0, "ZZZZY");
    assert_eq!(player.history(), "");
    assert_eq!(player.keys("⏎;quit⏎").history(), "zzzzy bbbbb;");
}

#[test]
fn a_word_hunt_types_on_after_a_refusal_and_has_a_page_for_its_table_of_clues() {
    let mut player = Player::new("", "spelling-bee start --puzzle tacilnp");
    let json = player.keys("plant⏎panic⏎tactic⏎").json();
    assert!(json.contains("PLANT") && json.contains("TACTIC") && !json.contains("PANIC"));
    assert!(matches!(
        player.keys("!").screen().content,
        Content::Page(_)
    ));
}

#[test]
fn a_hint_counts_as_help_and_is_typed_when_it_comes() {
    let mut player = Player::new("brine\n", "set motion off; wordle start");
    assert!(player.game().advice.is_none());
    assert_eq!(
        player.keys("⇥⇥").settle().keys("⏎").history(),
        "brine ggggg;"
    );
    assert_eq!(player.game().ending.unwrap().figures[0].1, "with help");
}

#[test]
fn an_answer_for_an_earlier_turn_is_dropped() {
    let mut player = Player::new(WORDS, "wordle assist");
    let late = player.shell.job().unwrap().run(&player.worker);
    player
        .keys("cranebgbbg⏎")
        .give(Input::Answer(Box::new(late)));
    assert!(player.game().advice.unwrap().moves.is_empty());
    assert!(!player.settle().game().advice.unwrap().moves.is_empty());
}

#[test]
fn an_obscure_best_move_is_followed_by_an_everyday_one() {
    let mut player = Player::new("", "load english; guess crane bbybg");
    let second = player.settle().game().advice.unwrap().moves.remove(1);
    assert_eq!(second.note, "everyday");
    assert_eq!(player.keys("⇥⇥").row(1).0, second.text);
}

#[test]
fn tiles_are_coloured_by_key_tap_or_paste_and_earlier_rows_corrected() {
    let mut player = Player::new(WORDS, "wordle assist");
    let (turn, board, column) = (1, 0, 2);
    player.keys("cranebgbbg⏎moist");
    player.press(Press::Tile(TilePlace {
        turn,
        board,
        column,
    }));
    assert_eq!(player.keys(" ").row(1).1, "bbgbb");
    player
        .keys("⏎abode")
        .paste("⬛\u{fe0f}⬛⬛⬛🟩\n")
        .keys("⏎");
    let before = "crane bgbbg;moist bbgbb;abode bbbbg;";
    assert_eq!(player.history(), before);
    assert_eq!(
        player.game().advice.unwrap().left[0].likeliest[0].0.text,
        "PRIZE"
    );

    assert!(
        player
            .keys("↑↑↑bgbbb⏎")
            .json()
            .contains("the later row ABODE")
    );
    assert_eq!(player.history(), before);
    player.paste("ygbbg").keys("⏎");
    assert_eq!(player.history(), before.replace("bgbbg", "ygbbg"));
}

#[test]
fn a_share_gives_the_row_that_is_due_however_it_arrives() {
    let commands = "wordle assist; crane bgbbg; moist bbgbb; know --not z";
    let ways: [fn(&mut Player) -> &mut Player; 5] = [
        |player| player.keys("abode⏎").paste(SHARE),
        |player| player.keys("abode").paste(&SHARE.replace('\r', "\r\n")),
        |player| player.keys("abode").paste(&SHARE.replace('\r', "\n")),
        |player| player.keys("abode⏎").keys(SHARE),
        |player| player.keys("abode").keys(SHARE),
    ];
    for way in ways {
        let mut player = Player::new(WORDS, commands);
        assert_eq!(way(&mut player).history(), "crane bgbbg;moist bbgbb;");
        player.keys("⏎↑↑↑y⏎");
        assert_eq!(player.history(), "crane ygbbg;moist bbgbb;abode bbbbg;");
        assert_eq!(player.shell.session().round().unwrap().known()[0].after, 2);
    }
}

#[test]
fn a_share_as_keys_plays_nothing_where_no_feedback_is_due() {
    for start in ["wordle start --word brine", "word500 assist; crane"] {
        assert_eq!(Player::new(WORDS, start).keys(SHARE).history(), "");
    }
}

#[test]
fn a_quiz_shows_each_entry_finished_and_never_an_id() {
    let mut player = Player::new("otter\nbadger\n", "quiz --player Ann");
    let id = player.shell.session().round().unwrap().id().unwrap();
    assert!(!player.keys("?").json().contains(&id));
    for (keys, parts) in [
        ("⏎", ["Quiz for Ann: 1 of 2", "6 misses left"]),
        ("oterzz", ["You Win", "\"next\""]),
        ("⏎", ["2 of 2, score 1", "6 misses left"]),
        ("zyxwvu", ["1 of 2 right", "Missed: BADGER"]),
        ("⏎", ["Quiz for Ann: 1 of 1", "6 misses left"]),
    ] {
        let json = player.keys(keys).json();
        let is_once = |part: &&str| json.matches(part).count() == 1;
        assert!(parts.iter().all(is_once), "{json}");
    }
}

#[test]
fn other_feedback_is_marked_or_typed() {
    for (start, keys, played) in [
        ("hangman assist --mask _____", "e____e⏎z⏎", "e ____e;z -;"),
        (
            "word500 assist",
            "crane⏎⌫⏎3 0⏎",
            "crane 3 green, 0 yellow, 2 grey;",
        ),
        ("dordle assist", "cranebgbggbbbbb⏎", "crane bgbgg bbbbb;"),
        (
            "hangman start --word brine",
            "e e⏎brine⏎",
            "e ____e;brine brine;",
        ),
        ("fibble assist", "crane⏎won⏎", "crane won;"),
    ] {
        assert_eq!(Player::new(WORDS, start).keys(keys).history(), played);
    }
}

#[test]
fn the_menu_begins_with_unfinished_games_and_a_resumed_daily_keeps_its_date() {
    let games = "wordle start --date 2026-01-31; guess zzzzz --force; hangman start; giveup";
    let mut player = Player::new(WORDS, games);
    assert!(player.json().find("ZZZZZ").unwrap() < player.json().find("Today").unwrap());
    player.keys("⏎").press(Press::GiveUp).press(Press::GiveUp);
    assert_eq!(
        player.game().ending.unwrap().share[0],
        "wordle 2026-01-31 X/6"
    );
}

#[test]
fn one_key_leads_to_the_next_daily_and_one_copies_the_day() {
    let mut player = Player::new("", "set motion off; wordle start --daily");
    player
        .keys("crane⏎")
        .press(Press::GiveUp)
        .press(Press::GiveUp);
    assert_eq!(player.keys("n").game().title, "DORDLE");
    let day = player
        .keys("crane⏎")
        .press(Press::GiveUp)
        .press(Press::GiveUp)
        .keys("d");
    let day = day.screen().clipboard.unwrap();
    assert!(
        day.contains("wordle 2026-02-01 X/6") && day.contains("dordle 2026-02-01"),
        "{day}"
    );
    assert!(player.keys("s").json().contains("dordle: 1 played"));
    assert_eq!(player.keys("⏎m").json().matches("\"done\"").count(), 2);
    let reopened = player
        .press(Way::Reopen.of("wordle"))
        .game()
        .ending
        .unwrap();
    assert_eq!(reopened.figures[0].0, "1");
}

#[test]
fn a_review_is_kept_with_its_game() {
    let mut player = Player::new(WORDS, "set motion off; wordle start --word brine");
    player.keys("tribe⏎brine⏎").settle();
    let (log, mut events) = (Input::Line("stats --log".to_owned()), Vec::new());
    player.shell.step(log, Origin::Prompt, &mut events).unwrap();
    let log = events.iter().find_map(|event| event.json()).unwrap();
    assert!(log["log"][0]["skill"].is_number(), "{log:?}");
}

#[test]
fn a_share_is_read_in_the_squares_and_the_layout_of_its_game() {
    for (game, share, played) in [
        (
            "dordle",
            "dordle X/7\n\n⬛🟩⬛🟩🟩 ⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩 ⬛⬛🟩⬛⬛",
            "crane bgbgg bbbbb;",
        ),
        ("dordle", "⬛🟩⬛🟩🟩\n⬛⬛⬛⬛⬛", "crane bgbgg bbbbb;"),
        (
            "wordle-peaks",
            "Wordle Peaks #1 2/6\n\n🔽🟩🔼🟩🟩\n🟩🟩🟩🟩🟩",
            "crane eglgg;",
        ),
        ("fibble", "fibble 1/9\n\n🟩🟩🟩🟩⬛", "crane won;"),
    ] {
        let mut player = Player::new(WORDS, &format!("{game} assist; guess crane"));
        assert_eq!(player.paste(share).keys("⏎").history(), played);
    }
}

#[test]
fn the_board_speaks_the_language_that_is_set_and_ends_with_the_meaning() {
    let words = "word,clue\nkatze,Sie miaut\nkerze,Sie brennt\n";
    let mut player = Player::new(
        words,
        "set language de; set motion off; wordle start --word katze --language de",
    );
    assert_eq!(player.game().notes, ["Versuch 1/6"]);
    let row = String::from_iter(player.game().keyboard[0].iter().map(|key| &*key.text));
    assert!(row.starts_with("QWERTZ"), "{row}");
    assert_eq!(
        player.keys("kat⏎").screen().notice.unwrap().1,
        "Ein Zug hat 5 Buchstaben."
    );
    let ending = player.keys("ze⏎").settle().game().ending.unwrap();
    assert_eq!(
        (&*ending.result.1, &*ending.meanings[0]),
        ("Gewonnen!", "KATZE: Sie miaut")
    );
    assert!(ending.review.unwrap()[0].starts_with("Können"));
}

#[test]
fn a_line_closes_the_board_and_a_late_press_does_nothing() {
    let mut player = Player::new(WORDS, "wordle start --word brine");
    player.keys("mo").give(Input::Line("crane".to_owned()));
    assert_eq!(player.keys("ist⏎").history(), "crane bgbgg;");
    assert!(player.shell.screen().is_none());
}
