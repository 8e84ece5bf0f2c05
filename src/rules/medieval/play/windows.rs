//! Whom the game waits for: the muster, a side's go, and a question about a retainer.

use crate::rules::medieval::state::{Board, Phase};
use crate::rules::medieval::text::status;
use crate::rules::seam::{Length, Window, WindowId};

pub const RETAINER: &str = "retainer";

pub fn open(board: &Board) -> Vec<Window> {
    let turn = match board.phase {
        Phase::Muster => {
            let seats = board.players.iter().map(|player| player.seat).collect();
            Some(Window::turn(WindowId::new("muster", 0), seats, status::MUSTER_SILENCE))
        }
        Phase::Go => Some(go_window(board)),
        Phase::Lobby | Phase::Between | Phase::Over => None,
    };
    let question = board.question.map(|question| Window {
        id: retainer_window(board),
        length: Length::Part(4),
        waits_for: board.seat_of(question.who).into_iter().collect(),
        shown_to: Vec::new(),
        silence: status::RETAINER_SILENCE,
        about: None,
    });
    turn.into_iter().chain(question).collect()
}

fn go_window(board: &Board) -> Window {
    let seats = board.seats(board.active).filter(|seat| board.played_by(*seat).next().is_some());
    let step = (board.active != board.first).into();
    let id = WindowId { step, ..WindowId::new("go", board.turn) };
    Window::turn(id, seats.collect(), status::go_silence(board))
}

pub fn retainer_window(board: &Board) -> WindowId {
    WindowId { step: board.questions_asked, ..WindowId::new(RETAINER, board.turn) }
}
