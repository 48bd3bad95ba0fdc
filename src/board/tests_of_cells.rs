//! Picking moves from cells, and games for two.

use super::Press;
use super::screen::{Part, Tile};
use super::tests::Player;

/// The letters of b1 and d1 are swapped, and those of b5 and d5.
const WAFFLE: &str = r#"waffle start --puzzle "gpareaaaagaininnssnee grapeaaaagaininnsense""#;

fn cells(player: &Player) -> Vec<Vec<Tile>> {
    let mut parts = player.game().parts.into_iter();
    let rows = parts.find_map(|part| match part {
        Part::Cells { rows, .. } => Some(rows),
        _ => None,
    });
    rows.unwrap()
}

fn letters(player: &Player, is_wanted: fn(&Tile) -> bool) -> String {
    let tiles = cells(player).into_iter().flatten().filter(is_wanted);
    tiles.map(|tile| tile.text).collect()
}

fn picked(player: &Player) -> String {
    letters(player, |tile| tile.is_picked)
}

fn moves(player: &Player) -> Vec<String> {
    let turns = player.shell.session().round().unwrap().history().iter();
    turns.map(|turn| turn.guess.clone()).collect()
}

/// Taps each of `names`, or with `-` between them drags through them.
fn point<'p>(player: &'p mut Player, names: &str) -> &'p mut Player {
    for stroke in names.split(' ') {
        let mut places = stroke.split('-').map(|name| name.parse().unwrap());
        player.press(Press::Cell(places.next().unwrap()));
        places.for_each(|place| _ = player.press(Press::Drag(place)));
        player.press(Press::Release);
    }
    player
}

#[test]
fn two_cells_are_played_at_once_by_tap_drag_or_cursor() {
    let ways: [fn(&mut Player) -> &mut Player; 5] = [
        |player| point(player, "b1 d1"),
        |player| point(player, "a1 b2 b5 b5 b1 d1"),
        |player| point(player, "b1-b5-c1-d1"),
        |player| player.keys("→ →→⏎"),
        |player| player.keys("→b1 d1⏎"),
    ];
    for way in ways {
        let mut player = Player::new("", WAFFLE);
        assert_eq!(moves(way(&mut player)), ["b1 d1"]);
        assert_eq!(picked(&player), "");
    }
}

#[test]
fn the_cursor_steps_over_holes_and_escape_drops_what_is_picked() {
    let mut player = Player::new("", WAFFLE);
    assert_eq!(letters(player.keys("→↓"), |tile| tile.has_cursor), "G");
    assert_eq!(picked(player.keys("↓ ")), "S");
    assert_eq!(picked(player.press(Press::Escape)), "");
}

#[test]
fn four_cells_wait_for_enter_and_a_fifth_is_refused() {
    let mut player = Player::new("", "groups start");
    point(&mut player, "a1 b1-c1 a2 d4");
    assert!(player.screen().notice.unwrap().1.contains("A move has 4"));
    assert!(moves(point(&mut player, "a2 d4")).is_empty());
    assert_eq!(moves(player.keys("⏎")).len(), 1);
}

#[test]
fn a_path_follows_neighbours_and_a_drag_can_turn_back() {
    let mut player = Player::new("", r#"boggle start --puzzle "pers latg sine ters""#);
    assert_eq!(picked(point(&mut player, "a1 b1 d4")), "S");
    point(&mut player, "a1-a2-b1-a2-b2-c3");
    point(player.keys("t"), "b2 a2 b1").keys("⏎");
    assert_eq!(moves(&player), ["plan", "tale"]);
}

#[test]
fn a_line_lights_up_as_far_as_the_cursor() {
    let mut player = Player::new("", "word-search start");
    assert_eq!(picked(player.keys("→ →→↓")).len(), 1);
    assert_eq!(picked(player.keys("↓")).len(), 3);
}

#[test]
fn space_shuffles_a_hive_round_its_centre_and_a_paste_plays_several_words() {
    let mut player = Player::new("", "spelling-bee start --puzzle tacilnp");
    let before = letters(&player, |_| true);
    let shuffled = letters(point(player.keys("plan"), "b2").keys(" "), |_| true);
    assert!(shuffled != before && &shuffled[3..4] == "T");
    player.keys("⏎").paste("tactic\rtail").keys("⏎");
    assert_eq!(moves(&player), ["plant", "tactic", "tail"]);
    assert_eq!(letters(&player, |_| true), shuffled);
}

#[test]
fn two_people_take_turns_until_one_wins() {
    let mut player = Player::new("ghost\n", "ghost start --opponent person");
    assert!(player.keys("g").json().contains("Player 2 to move"));
    let ending = player.keys("⏎host").game().ending.unwrap();
    assert_eq!(
        (&*ending.result.1, ending.figures.len()),
        ("Player 2 wins.", 0)
    );
}
