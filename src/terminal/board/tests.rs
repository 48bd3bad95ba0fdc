//! Screens on a buffer.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::draw::{self, Drawn, Pose};
use crate::board::screen::Part;
use crate::board::tests::{Player, WORDS};
use crate::board::{Direction, Press};
use crate::engine::{Colour, Palette};
use crate::terminal::style::{Ink, shades};

type Size = (u16, u16);
const USUAL: Size = (80, 24);
const SMALLEST: Size = (40, 16);

fn painted(player: &Player, pose: Pose, (width, height): Size, colour: bool) -> (Buffer, Drawn) {
    let (mut buffer, palette) = (
        Buffer::empty(Rect::new(0, 0, width, height)),
        Palette::Standard,
    );
    let drawn = draw::paint(&player.screen(), pose, Ink { colour, palette }, &mut buffer);
    (buffer, drawn)
}

fn text(player: &Player, size: Size, colour: bool) -> String {
    let buffer = painted(player, Pose::default(), size, colour).0;
    let rows = buffer.content.chunks(buffer.area.width.into());
    String::from_iter(rows.map(|row| String::from_iter(row.iter().map(|it| it.symbol())) + "\n"))
}

/// The letters of one row of tiles, and the first letter of each one's colour.
fn row(
    player: &Player,
    pose: Pose,
    size: Size,
    turn_and_board: (usize, usize),
) -> (String, String) {
    let (buffer, drawn) = painted(player, pose, size, true);
    let is_meant =
        |press: &Press| matches!(press, Press::Tile(it) if (it.turn, it.board) == turn_and_board);
    let tiles = drawn.spots.iter().filter(|(_, press)| is_meant(press));
    let middles = tiles.map(|(it, _)| &buffer[(it.x + (it.width - 1) / 2, it.y + it.height / 2)]);
    let colour = |back| {
        let mut colours = [Colour::Green, Colour::Yellow, Colour::Grey]
            .into_iter()
            .zip("gyb".chars());
        (colours.find(|it| Color::Indexed(shades(it.0).0) == back)).map_or('-', |it| it.1)
    };
    middles
        .map(|it| (it.symbol().replace('\u{200e}', ""), colour(it.bg)))
        .unzip()
}

#[test]
fn every_game_fits_every_window_from_its_first_move_to_its_end() {
    let mut player = Player::new("", "set motion off; set script-seconds 600");
    for game in player.games() {
        player.open(&game);
        for _ in 0..2 {
            for size in [SMALLEST, USUAL, (150, 50)] {
                for screen in [true, false].map(|colour| text(&player, size, colour)) {
                    let has_title = screen.contains(&game.to_uppercase());
                    assert!(has_title && screen.contains("Esc leave"), "{screen}");
                }
            }
            player.press(Press::GiveUp).press(Press::GiveUp);
        }
        assert!(text(&player, USUAL, true).contains("Enter again"), "{game}");
        assert!(text(&player, (39, 16), true).contains("too small"));
    }
}

#[test]
fn tiles_turn_one_by_one() {
    let (mut player, mut pose) = (
        Player::new(WORDS, "wordle start --word brine"),
        Pose::default(),
    );
    let screen = player.keys("tribe⏎").screen();
    assert!((0..4).all(|_| !pose.turn(&screen)));
    assert_eq!(
        row(&player, pose, USUAL, (0, 0)),
        ("TR".into(), "bg".into())
    );
    assert!((0..8).any(|_| pose.turn(&screen)));
    assert_eq!(
        row(player.press(Press::Turned), pose, USUAL, (0, 0)).1,
        "bggyg"
    );
    assert!(text(&player, USUAL, false).contains("╰─x─╯ ╰─^─╯ ╰─^─╯ ╰─>─╯ ╰─^─╯"));
}

#[test]
fn a_daily_has_room_for_its_review_in_80_by_24() {
    let mut player = Player::new(WORDS, "set motion off; wordle start --date 2026-01-02");
    player.keys(&("zzzzz⏎⏎".repeat(5) + "moist⏎")).settle();
    let screen = text(&player, USUAL, true);
    for part in ["streak", "▇", "2026-01-02 6/6", "■", "Skill"] {
        assert!(screen.contains(part), "{screen}");
    }
}

#[test]
fn many_boards_are_all_within_reach_in_80_by_24() {
    for (game, boards, stripes) in [
        ("quordle", 4, "▀▀▀▀"),
        ("octordle", 8, "▌▌▌▌"),
        ("sedecordle", 16, "▌▌▌▌"),
    ] {
        let mut player = Player::new("", &format!("set motion off; {game} start"));
        let (screen, mut pose) = (player.keys("soare⏎").screen(), Pose::default());
        let marks = &player.shell.session().round().unwrap().history()[0]
            .feedback
            .0;
        assert_eq!(
            row(&player, pose, USUAL, (0, 0)),
            ("SOARE".into(), marks[0].clone())
        );
        (0..3).for_each(|_| pose.scroll(&screen, Direction::Right));
        assert_eq!(
            row(&player, pose, USUAL, (0, boards - 1)).1,
            marks[boards - 1]
        );
        assert!(text(&player, USUAL, true).contains(stripes), "{game}");
    }
}

#[test]
fn rows_that_have_scrolled_away_are_announced_and_can_be_seen() {
    let start = "set motion off; wordle start --guesses 12 --word brine; crane";
    let (mut player, mut pose) = (Player::new(WORDS, start), Pose::default());
    let screen = player.keys(&"moist⏎".repeat(10)).screen();
    assert_eq!(row(&player, pose, SMALLEST, (0, 0)).0, "");
    assert!(text(&player, SMALLEST, true).contains("earlier"));
    (0..3).for_each(|_| pose.scroll(&screen, Direction::Up));
    assert_eq!(row(&player, pose, SMALLEST, (0, 0)).0, "CRANE");
}

#[test]
fn wide_accented_and_right_to_left_letters_keep_their_tiles() {
    for (words, guess, shown, marks) in [
        ("さくら\nさかな\n", "さかな", "さかな", "gbb"),
        ("öko\nökü\n", "ökü", "ÖKÜ", "ggb"),
        ("אבג\nאדה\n", "אדה", "הדא", "bbg"),
    ] {
        let secret = words.lines().next().unwrap();
        let start = format!("set motion off; wordle start --length 3 --word {secret}");
        let mut player = Player::new(words, &start);
        player.keys(guess).keys("⏎");
        for size in [USUAL, (150, 50), SMALLEST] {
            let drawn = row(&player, Pose::default(), size, (0, 0));
            assert_eq!(drawn, (shown.into(), marks.into()));
        }
    }
}

#[test]
fn a_long_clue_without_spaces_wraps() {
    let clue = "春に咲く日本を代表する花で公園や川沿いに多く植えられていて花見の主役になる木終";
    let player = Player::new(&format!("word,clue\nさくら,{clue}\n"), "quiz");
    let screen = text(&player, SMALLEST, true).replace([' ', '\n'], "");
    assert!(screen.contains(clue), "{screen}");
}

#[test]
fn the_words_to_find_show_in_the_smallest_window() {
    let player = Player::new("", "word-search start");
    let parts = player.game().parts;
    let Some(Part::Words(words)) = parts.last() else {
        panic!("{parts:?}")
    };
    for screen in [SMALLEST, USUAL].map(|size| text(&player, size, true)) {
        assert!(words.iter().all(|word| screen.contains(word)), "{screen}");
    }
}

#[test]
fn columns_keep_their_place_and_tiles_share_a_line_with_text() {
    let script = r#"fn setup(game) { 0 } fn move(s, w) { s } fn status(s) { "playing" }
        fn view(s) { ["First", columns(["second"]), ["Third", tiles("ab", "gy"), "fourth"]] }"#;
    let player = Player::with_file("/own.rhai", script, "/own.rhai start");
    let screen = text(&player, USUAL, true);
    let lines = Vec::from_iter(screen.lines().map(|line| line.replace(' ', "")));
    assert!(lines.concat().contains("Firstsecond"), "{screen}");
    assert!(lines.contains(&"ThirdABfourth".to_owned()), "{screen}");
}
