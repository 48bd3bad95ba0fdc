//! What keys, clicks and pastes mean, and what the keys are called.

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::{Margin, Position, Rect};

use crate::board::screen::{Action, Content};
use crate::board::{Direction, Press, Screen, Speech, wording as say};

/// How far a page key or the wheel scrolls.
pub const SCROLL_STEP: usize = 3;

/// Something that the player has done: a press for the board, or a matter for the terminal alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    Press(Press),
    Scroll(Direction),
    Suspend,
    Repaint,
}

/// What a click means in each part of the screen. Later ones lie on top.
pub type Spots = Vec<(Rect, Press)>;

impl Key {
    /// What `event` means on a `screen` that has been drawn with these `spots`, if anything.
    pub fn of(event: Event, screen: &Screen, spots: &Spots) -> Option<Self> {
        let key = match event {
            Event::Paste(text) => Self::Press(Press::Paste(text)),
            Event::Resize(..) => Self::Repaint,
            Event::Mouse(mouse) => {
                let at = Position::new(mouse.column, mouse.row);
                let spot = spots.iter().rfind(|(area, _)| area.contains(at));
                match (mouse.kind, spot) {
                    (MouseEventKind::ScrollUp, _) => Self::Scroll(Direction::Up),
                    (MouseEventKind::ScrollDown, _) => Self::Scroll(Direction::Down),
                    (MouseEventKind::Up(MouseButton::Left), _) => Self::Press(Press::Release),
                    (MouseEventKind::Down(MouseButton::Left), Some((_, press))) => {
                        Self::Press(press.clone())
                    }
                    // Only the middle of a cell counts, or a diagonal would catch its neighbours.
                    (MouseEventKind::Drag(MouseButton::Left), Some((area, Press::Cell(place))))
                        if (area.inner(Margin::new(area.width / 4, area.height / 3)))
                            .contains(at) =>
                    {
                        Self::Press(Press::Drag(*place))
                    }
                    _ => return None,
                }
            }
            event => Self::of_key(&event)?,
        };
        Some(match (key, &screen.content) {
            (Self::Press(Press::Hint), Content::Menu(_)) => {
                Self::Press(Press::Arrow(Direction::Down))
            }
            (Self::Scroll(direction), Content::Menu(menu)) => {
                Self::Press(Press::Choose(match direction {
                    Direction::Up => menu.chosen.saturating_sub(SCROLL_STEP),
                    _ => menu.chosen + SCROLL_STEP,
                }))
            }
            (Self::Press(Press::Arrow(to)), _) if !screen.arrows.contains(&to) => Self::Scroll(to),
            (key, _) => key,
        })
    }

    /// What `event` means on any screen, if it is a key going down.
    pub fn of_key(event: &Event) -> Option<Self> {
        let key = (event.as_key_event()).filter(|key| key.kind != KeyEventKind::Release)?;
        // Windows reports AltGr, which types letters, as Ctrl and Alt together.
        let is_control =
            key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
        Some(Self::Press(match key.code {
            // It also gives capitals under Caps Lock.
            KeyCode::Char(letter) if is_control => match letter.to_ascii_lowercase() {
                'c' | 'd' => Press::Leave,
                'g' => Press::GiveUp,
                'h' => Press::Backspace,
                'j' => Press::Enter,
                'l' => return Some(Self::Repaint),
                'n' => Press::Menu,
                'u' => Press::Undo,
                'z' => return Some(Self::Suspend),
                _ => return None,
            },
            KeyCode::Char(letter) if !letter.is_control() => Press::Char(letter),
            KeyCode::Enter => Press::Enter,
            KeyCode::Backspace | KeyCode::Delete => Press::Backspace,
            KeyCode::Tab => Press::Hint,
            KeyCode::Esc => Press::Escape,
            KeyCode::Up => Press::Arrow(Direction::Up),
            KeyCode::Down => Press::Arrow(Direction::Down),
            KeyCode::Left => Press::Arrow(Direction::Left),
            KeyCode::Right => Press::Arrow(Direction::Right),
            KeyCode::PageUp => return Some(Self::Scroll(Direction::Up)),
            KeyCode::PageDown => return Some(Self::Scroll(Direction::Down)),
            KeyCode::F(1) => Press::Help,
            _ => return None,
        }))
    }
}

/// The key for `action`, with `control` for the Ctrl key.
pub fn name(action: &Action, control: &str, speech: Speech) -> String {
    match (action.shortcut, &action.press) {
        (Some(key), _) => key.to_string(),
        (_, Press::Undo) => format!("{control}U"),
        (_, Press::GiveUp) => format!("{control}G"),
        (_, Press::Menu) => format!("{control}N"),
        (_, Press::Hint) => "Tab".to_owned(),
        (_, Press::Escape | Press::Leave) => "Esc".to_owned(),
        (_, Press::Char(' ') | Press::Shuffle) => say::SPACE_KEY.text(speech),
        (_, Press::Arrow(Direction::Up)) => "↑".to_owned(),
        (_, Press::Arrow(_)) => "←→".to_owned(),
        _ => "Enter".to_owned(),
    }
}
