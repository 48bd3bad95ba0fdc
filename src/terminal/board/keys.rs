//! What keys, clicks and pastes mean.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

/// Something that the player has done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Press {
    Char(char),
    Paste(String),
    Enter,
    Backspace,
    Tab,
    Escape,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Help,
    Undo,
    GiveUp,
    Menu,
    Quit,
    Suspend,
    Repaint,
    /// A click on a suggested move.
    Word(String),
    /// A click on a tile.
    Tile(Place),
    /// A click on a line of the menu.
    Offer(usize),
}

/// Where a tile is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub turn: usize,
    pub board: usize,
    pub column: usize,
}

/// What a click means in each part of the screen. Later ones lie on top.
pub type Spots = Vec<(Rect, Press)>;

impl Press {
    /// What `event` means on a screen with these `spots`, if anything.
    pub fn of(event: Event, spots: &Spots) -> Option<Self> {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => Self::of_key(key),
            Event::Paste(text) => Some(Self::Paste(text)),
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::ScrollUp => Some(Self::PageUp),
                MouseEventKind::ScrollDown => Some(Self::PageDown),
                MouseEventKind::Down(MouseButton::Left) => {
                    let at = Position::new(mouse.column, mouse.row);
                    let spot = spots.iter().rfind(|(area, _)| area.contains(at));
                    spot.map(|(_, press)| press.clone())
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn of_key(key: KeyEvent) -> Option<Self> {
        // Windows reports AltGr, which types letters, as Ctrl and Alt together.
        let held = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
        Some(match key.code {
            KeyCode::Char(letter) if held == KeyModifiers::CONTROL => match letter {
                'c' | 'd' => Self::Quit,
                'g' => Self::GiveUp,
                'h' => Self::Backspace,
                'j' => Self::Enter,
                'l' => Self::Repaint,
                'n' => Self::Menu,
                'u' => Self::Undo,
                'z' => Self::Suspend,
                _ => return None,
            },
            KeyCode::Char(letter) if !letter.is_control() => Self::Char(letter),
            KeyCode::Enter => Self::Enter,
            KeyCode::Backspace | KeyCode::Delete => Self::Backspace,
            KeyCode::Tab => Self::Tab,
            KeyCode::Esc => Self::Escape,
            KeyCode::Up => Self::Up,
            KeyCode::Down => Self::Down,
            KeyCode::Left => Self::Left,
            KeyCode::Right => Self::Right,
            KeyCode::PageUp => Self::PageUp,
            KeyCode::PageDown => Self::PageDown,
            KeyCode::F(1) => Self::Help,
            _ => return None,
        })
    }
}
