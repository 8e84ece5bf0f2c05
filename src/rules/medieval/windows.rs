//! Whom the game waits for: the muster, a side's go, and a question about a retainer.

use super::field::board::{Board, Phase};
use crate::rules::seam::{Length, Window, WindowId};

pub const RETAINER_WINDOW: &str = "retainer";

impl Board {
    pub fn title(&self) -> String {
        match self.phase {
            _ if self.turn == 0 => "The muster".to_owned(),
            Phase::Over => format!("Turn {}", self.turn),
            _ => format!("Turn {}, {}'s go", self.turn, self.side_name(self.active)),
        }
    }

    pub fn windows(&self) -> Vec<Window> {
        let turn = match self.phase {
            Phase::Muster => {
                let seats = self.players.iter().map(|player| player.seat).collect();
                Some(Window::turn(
                    WindowId::new("muster", 0),
                    seats,
                    "A side with no list gets the ready-made army.",
                ))
            }
            Phase::Go => Some(self.go_window()),
            _ => None,
        };
        let question = self.question.map(|question| Window {
            id: self.retainer_window(),
            length: Length::Part(4),
            waits_for: self.seat_of(question.who).into_iter().collect(),
            shown_to: Vec::new(),
            silence: "The retainers guard their master, and do no more.",
            about: None,
        });
        turn.into_iter().chain(question).collect()
    }

    fn go_window(&self) -> Window {
        let seats =
            self.seats(self.active).filter(|seat| self.played_by(*seat).next().is_some()).collect();
        let id =
            WindowId { step: (self.active != self.first).into(), ..WindowId::new("go", self.turn) };
        let silence = match self.is_grid() {
            true => "Units with no command stand fast, but knights may charge and melees go on.",
            false => "The go passes to the other side.",
        };
        Window::turn(id, seats, silence)
    }

    pub fn retainer_window(&self) -> WindowId {
        WindowId { step: self.questions_asked, ..WindowId::new(RETAINER_WINDOW, self.turn) }
    }
}
