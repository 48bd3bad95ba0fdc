//! The board on a buffer: presses go in, and cells come out.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use tempfile::TempDir;

use super::adviser::reply_to;
use super::draw::{self, Drawn};
use super::driver::Board;
use super::keys::{Place, Press};
use super::update::Errand;
use crate::config::{BUILT_IN_FILE, Base, Registry};
use crate::engine::{Colour, Palette, Status};
use crate::shell::{Origin, RunOptions, Session, Shell, quote};
use crate::store::Home;
use crate::terminal::style::{Ink, shades};

const WORDS: &str = "crane\nbrine\ntribe\nprize\npride\nprice\nmoist\nabode\n";
const USUAL: (u16, u16) = (80, 24);

/// A shell that has loaded `words`, if any, and run `commands`.
fn shell(words: &str, commands: &str) -> (Shell, TempDir) {
    let mut registry = Registry::new(std::sync::Arc::new(crate::platform::Native::default()));
    (registry.read("built-in", BUILT_IN_FILE, &Base::BuiltIn)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("words.txt");
    std::fs::write(&list, words).unwrap();
    let list = if words.is_empty() {
        "common"
    } else {
        list.to_str().unwrap()
    };
    let home = Home {
        config: folder.path().to_owned(),
        data: folder.path().to_owned(),
    };
    let mut shell = Shell::new(Session::new(registry, home, Some(1)), RunOptions::default());
    reply_to(
        &mut shell,
        format!("load {}; {commands}", quote(list)),
        Origin::Prompt,
    )
    .unwrap();
    (shell, folder)
}

/// Presses `keys`, where ⏎ is Enter, ⌫ Backspace, ⇥ Tab and ↑ Up.
fn press(board: &mut Board<'_>, keys: &str) {
    for key in keys.chars() {
        board.press(match key {
            '⏎' => Press::Enter,
            '⌫' => Press::Backspace,
            '⇥' => Press::Tab,
            '↑' => Press::Up,
            key => Press::Char(key),
        });
    }
}

fn settle(board: &mut Board<'_>) {
    while board.is_busy() {
        board.tick();
        std::thread::yield_now();
    }
}

fn painted(board: &Board<'_>, (width, height): (u16, u16), colour: bool) -> (Buffer, Drawn) {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    let drawn = draw::paint(
        &board.state,
        Ink {
            colour,
            palette: Palette::Standard,
        },
        &mut buffer,
    );
    (buffer, drawn)
}

fn text(buffer: &Buffer) -> String {
    let rows = buffer.content.chunks(buffer.area.width.into());
    rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n")
        .collect()
}

fn screen(board: &Board<'_>) -> String {
    text(&painted(board, USUAL, true).0)
}

/// The letters of one row of tiles, and the first letter of each one's colour.
fn row(board: &Board<'_>, size: (u16, u16), turn: usize, on: usize) -> (String, String) {
    let (buffer, drawn) = painted(board, size, true);
    let tiles = drawn.spots.iter().filter(
        |(_, press)| matches!(press, Press::Tile(place) if (place.turn, place.board) == (turn, on)),
    );
    let middles =
        tiles.map(|(area, _)| &buffer[(area.x + (area.width - 1) / 2, area.y + area.height / 2)]);
    let colour = |back| {
        let is_it = |(colour, _): &(Colour, char)| Color::Indexed(shades(*colour).0) == back;
        [
            (Colour::Green, 'g'),
            (Colour::Yellow, 'y'),
            (Colour::Grey, 'b'),
        ]
        .into_iter()
        .find(is_it)
        .map_or('-', |found| found.1)
    };
    middles
        .map(|cell| (cell.symbol().to_owned(), colour(cell.bg)))
        .unzip()
}

fn history(board: &Board<'_>) -> String {
    let turns = board.state.game.as_ref().unwrap().round.history().iter();
    turns
        .map(|turn| format!("{} {};", turn.guess, turn.feedback))
        .collect()
}

#[test]
fn every_game_fits_every_window_from_its_first_move_to_its_end() {
    let (mut shell, _home) = shell("", "set motion off; set script-seconds 600");
    for offer in shell
        .offers()
        .iter()
        .filter(|offer| offer.section == "New game")
    {
        reply_to(&mut shell, offer.command.clone(), Origin::Board).unwrap();
        let mut board = Board::open(&mut shell);
        let first = board
            .state
            .game
            .as_ref()
            .unwrap()
            .round
            .position()
            .allowed();
        for presses in [
            vec![],
            vec![
                Press::Paste(first.iter().next().unwrap().to_owned()),
                Press::Enter,
            ],
            vec![Press::GiveUp; 2],
        ] {
            presses.into_iter().for_each(|press| _ = board.press(press));
            for (size, colour) in [
                ((40, 16), true),
                ((40, 16), false),
                (USUAL, true),
                (USUAL, false),
                ((150, 50), true),
            ] {
                let (screen, name) = (
                    text(&painted(&board, size, colour).0),
                    offer.game.to_uppercase(),
                );
                assert!(
                    screen.contains(&name) && screen.contains("Esc leave"),
                    "{screen}"
                );
            }
        }
        let round = &board.state.game.as_ref().unwrap().round;
        assert_eq!(
            (round.history().len(), round.status()),
            (1, Status::Lost),
            "{}",
            offer.game
        );
        assert!(screen(&board).contains("Enter again"), "{}", screen(&board));
        assert!(text(&painted(&board, (39, 16), true).0).contains("too small"));
    }
}

#[test]
fn tiles_turn_one_by_one_and_any_key_skips_that() {
    let (mut shell, _home) = shell(WORDS, "wordle start --word brine");
    let mut board = Board::open(&mut shell);
    assert_eq!(row(&board, USUAL, 5, 0).1, "-----");
    press(&mut board, "trx⌫");
    assert_eq!(row(&board, USUAL, 0, 0).0, "TR   ");
    press(&mut board, "ibes⏎");
    assert_eq!(row(&board, USUAL, 0, 0), ("TRIBE".into(), "-----".into()));
    (0..4).for_each(|_| board.tick());
    assert_eq!(row(&board, USUAL, 0, 0).1, "bg---");
    press(&mut board, "b");
    assert_eq!(
        (row(&board, USUAL, 0, 0).1, board.is_busy()),
        ("bggyg".into(), false)
    );
    assert!(text(&painted(&board, USUAL, false).0).contains("╰─x─╯ ╰─^─╯ ╰─^─╯ ╰─>─╯ ╰─^─╯"));

    press(&mut board, "rine⏎");
    assert!(!screen(&board).contains("You Win"));
    press(&mut board, "⏎");
    settle(&mut board);
    for part in [
        "You Win",
        "streak",
        "wordle 2/6",
        "2 guesses: the best play",
    ] {
        assert!(screen(&board).contains(part), "{}", screen(&board));
    }
    let squares = "wordle 2/6\n\n⬛🟩🟩🟨🟩\n🟩🟩🟩🟩🟩".to_owned();
    assert_eq!(board.press(Press::Char('c')), Some(Errand::Copy(squares)));
    press(&mut board, "⏎");
    assert!(screen(&board).contains("guess 1/6"));
}

#[test]
fn a_refused_word_stays_and_an_unlisted_one_takes_a_second_enter() {
    let (mut shell, _home) = shell(WORDS, "set motion off; wordle start --word brine");
    let mut board = Board::open(&mut shell);
    press(&mut board, "zzz⏎⏎zz⏎");
    assert!(screen(&board).contains("ZZZZZ is not in the word list"));
    press(&mut board, "⌫y⏎");
    assert_eq!(
        (history(&board), row(&board, USUAL, 0, 0).0),
        (String::new(), "ZZZZY".into())
    );
    press(&mut board, "⏎;quit⏎");
    assert_eq!(history(&board), "zzzzy bbbbb;");
}

#[test]
fn a_word_hunt_lists_what_is_found_and_types_on_after_a_refusal() {
    let (mut shell, _home) = shell("", "spelling-bee start --puzzle tacilnp");
    let mut board = Board::open(&mut shell);
    press(&mut board, "plant⏎panic⏎tactic⏎");
    let screen = screen(&board);
    assert!(
        screen.contains("PLANT") && screen.contains("TACTIC") && !screen.contains("PANIC"),
        "{screen}"
    );
}

#[test]
fn a_hint_counts_as_help_and_tab_types_it() {
    let (mut shell, _home) = shell("brine\n", "set motion off; wordle start");
    let mut board = Board::open(&mut shell);
    assert!(!screen(&board).contains("Best moves"));
    press(&mut board, "⇥⇥");
    settle(&mut board);
    press(&mut board, "⏎");
    assert_eq!(history(&board), "brine ggggg;");
    assert!(screen(&board).contains("with help"), "{}", screen(&board));
}

#[test]
fn an_obscure_best_move_is_followed_by_an_everyday_one() {
    let (mut shell, _home) = shell("", "load english; guess crane bbybg");
    let mut board = Board::open(&mut shell);
    settle(&mut board);
    let advice = screen(&board);
    assert!(advice.contains("TAILS everyday"), "{advice}");
    press(&mut board, "⇥⇥");
    assert_eq!(row(&board, USUAL, 1, 0).0, "TAILS");
}

#[test]
fn a_daily_has_room_for_its_review_in_80_by_24() {
    let games = "set motion off; wordle start --date 2026-01-02";
    let (mut shell, _home) = shell(WORDS, games);
    let mut board = Board::open(&mut shell);
    press(&mut board, &("zzzzz⏎⏎".repeat(5) + "moist⏎"));
    settle(&mut board);
    for part in ["streak", "▇", "2026-01-02 6/6", "■", "Skill"] {
        assert!(screen(&board).contains(part), "{}", screen(&board));
    }
}

#[test]
fn tiles_are_coloured_by_key_click_or_paste_and_earlier_rows_corrected() {
    let (mut shell, _home) = shell(WORDS, "wordle assist");
    let mut board = Board::open(&mut shell);
    press(&mut board, "cranebgbbg⏎moist");
    board.press(Press::Tile(Place {
        turn: 1,
        board: 0,
        column: 2,
    }));
    press(&mut board, " ");
    assert_eq!(row(&board, USUAL, 1, 0).1, "bbgbb");
    press(&mut board, "⏎abode");
    board.press(Press::Paste("⬛\u{fe0f}⬛⬛⬛🟩\n".to_owned()));
    press(&mut board, "⏎");
    settle(&mut board);
    let before = "crane bgbbg;moist bbgbb;abode bbbbg;";
    assert_eq!(history(&board), before);
    assert!(screen(&board).contains("1 word left") && screen(&board).contains("PRIZE"));

    press(&mut board, "↑↑↑bgbbb⏎");
    assert!(
        screen(&board).contains("the later row ABODE"),
        "{}",
        screen(&board)
    );
    assert_eq!(history(&board), before);
    board.press(Press::Paste("ygbbg".to_owned()));
    press(&mut board, "⏎");
    assert_eq!(history(&board), before.replace("bgbbg", "ygbbg"));
    assert!(screen(&board).contains("PRICE"));
}

#[test]
fn a_correction_keeps_loose_knowledge_and_a_share_gives_the_row_that_is_due() {
    let commands = "wordle assist; crane bgbbg; moist bbgbb; know --not z; guess abode";
    let (mut shell, _home) = shell(WORDS, commands);
    let mut board = Board::open(&mut shell);
    board.press(Press::Paste(
        "Wordle 1,234 4/6\n\n🟨🟩⬛⬛🟩\n⬛⬛🟩⬛⬛\n⬛⬛⬛⬛🟩\n🟩🟩🟩🟩🟩".to_owned(),
    ));
    press(&mut board, "⏎↑↑↑y⏎");
    assert_eq!(history(&board), "crane ygbbg;moist bbgbb;abode bbbbg;");
    assert_eq!(board.state.game.as_ref().unwrap().round.known()[0].after, 2);
}

#[test]
fn a_quiz_shows_each_entry_finished_and_offers_the_missed_again() {
    let (mut shell, _home) = shell("otter\nbadger\n", "quiz --player Ann");
    let mut board = Board::open(&mut shell);
    for (presses, parts) in [
        ("", ["Quiz for Ann: 1 of 2", "6 misses left"]),
        ("oterzz", ["You Win", "Enter next"]),
        ("⏎", ["2 of 2, score 1", "6 misses left"]),
        ("zyxwvu", ["1 of 2 right", "Missed: BADGER"]),
        ("⏎", ["Quiz for Ann: 1 of 1", "6 misses left"]),
    ] {
        press(&mut board, presses);
        let screen = screen(&board);
        assert!(
            parts.iter().all(|part| screen.matches(part).count() == 1),
            "{screen}"
        );
    }
}

#[test]
fn a_win_that_tiles_cannot_tell_is_typed() {
    let (mut shell, _home) = shell(WORDS, "fibble assist");
    let mut board = Board::open(&mut shell);
    press(&mut board, "crane⏎won⏎");
    assert_eq!(history(&board), "crane won;");
}

#[test]
fn a_clue_that_is_a_table_has_a_page() {
    let (mut shell, _home) = shell("", "spelling-bee start --puzzle tacilnp");
    let mut board = Board::open(&mut shell);
    press(&mut board, "!");
    let page = screen(&board);
    let firsts = page
        .lines()
        .filter_map(|line| line.split_whitespace().next());
    assert!(firsts.collect::<String>().contains("4ACILNPT"), "{page}");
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
    ] {
        let (mut shell, _home) = shell(WORDS, start);
        let mut board = Board::open(&mut shell);
        press(&mut board, keys);
        assert_eq!(history(&board), played, "{}", screen(&board));
    }
}

#[test]
fn many_boards_are_all_within_reach_in_80_by_24() {
    for (game, boards) in [("quordle", 4), ("octordle", 8), ("sedecordle", 16)] {
        let (mut shell, _home) = shell("", &format!("set motion off; {game} start"));
        let mut board = Board::open(&mut shell);
        press(&mut board, "soare⏎");
        let marks = board.state.game.as_ref().unwrap().round.history()[0]
            .feedback
            .clone();
        assert_eq!(
            row(&board, USUAL, 0, 0),
            ("SOARE".into(), marks.0[0].clone())
        );
        (0..3).for_each(|_| _ = board.press(Press::Right));
        assert_eq!(row(&board, USUAL, 0, boards - 1).1, marks.0[boards - 1]);
        assert!(
            screen(&board).contains(if boards == 4 {
                "▀▀▀▀"
            } else {
                "▌▌▌▌"
            }),
            "{}",
            screen(&board)
        );
    }
}

#[test]
fn rows_that_have_scrolled_away_are_announced_and_can_be_seen() {
    let start = "set motion off; wordle start --guesses 12 --word brine; crane";
    let (mut shell, _home) = shell(WORDS, start);
    let (mut board, small) = (Board::open(&mut shell), (40, 16));
    press(&mut board, &"moist⏎".repeat(10));
    assert_eq!(row(&board, small, 0, 0).0, "");
    assert!(text(&painted(&board, small, true).0).contains("earlier"));
    (0..3).for_each(|_| _ = board.press(Press::PageUp));
    assert_eq!(row(&board, small, 0, 0).0, "CRANE");
}

#[test]
fn wide_accented_and_right_to_left_letters_keep_their_tiles() {
    for (words, guess, shown, marks) in [
        ("さくら\nさかな\n", "さかな", "さかな", "gbb"),
        ("öko\nökü\n", "ökü", "ÖKÜ", "ggb"),
        ("אבג\nאדה\n", "אדה", "הדא", "bbg"),
    ] {
        let secret = words.lines().next().unwrap();
        let (mut shell, _home) = shell(
            words,
            &format!("set motion off; wordle start --length 3 --word {secret}"),
        );
        let mut board = Board::open(&mut shell);
        press(&mut board, &format!("{guess}⏎"));
        for size in [USUAL, (150, 50), (40, 16)] {
            let (letters, colours) = row(&board, size, 0, 0);
            assert_eq!(
                (&*letters.replace('\u{200e}', ""), &*colours),
                (shown, marks)
            );
        }
    }
}

#[test]
fn the_menu_begins_with_unfinished_games_and_a_resumed_daily_keeps_its_date() {
    let (mut shell, _home) = shell(
        WORDS,
        "wordle start --date 2026-01-31; guess zzzzz --force; hangman start; giveup",
    );
    let mut board = Board::open(&mut shell);
    let menu = screen(&board);
    assert!(menu.find("ZZZZZ").unwrap() < menu.find("Today").unwrap());
    press(&mut board, "⏎");
    (0..2).for_each(|_| _ = board.press(Press::GiveUp));
    assert!(
        screen(&board).contains("wordle 2026-01-31 X/6"),
        "{}",
        screen(&board)
    );
}
