//! What each viewer knows (T11, T12, T27).

mod guess;
mod known;
mod menu;
mod seat;

pub use known::{Perspective, View};
pub use menu::{Menu, Topic};
pub use seat::SeatView;

use std::sync::Arc;

use super::Tsuke;
use super::state::{PendingClose, Phase, ScenarioContent};
use crate::rules::dice::FastRng;
use crate::rules::seam::Viewer;
use crate::rules::skeleton::Views;

impl Views for Tsuke {
    fn view(&self, viewer: Viewer) -> View {
        let perspective = Perspective::of(&self.board, viewer);
        let (board, fight) = (&self.board, self.pending.fight.as_ref());
        let mut view = View {
            perspective,
            board: known::board(board, perspective),
            fight: None,
            items: Vec::new(),
            menu: Menu::TOP,
        };
        match perspective {
            Perspective::Gm => {
                (view.fight, view.items) = (fight.cloned(), self.content.items.clone())
            }
            Perspective::Seat(seat, _) => {
                view.fight = fight.and_then(|fight| fight.seen_by(seat));
                view.menu = board.player(seat).map_or(Menu::TOP, Menu::in_format_1);
            }
            Perspective::Side(_) | Perspective::Public => {}
        }
        view
    }

    fn guess(view: &View, rng: &mut FastRng) -> Self {
        let pending = if view.board.phase == Phase::Closing {
            PendingClose::waiting_for(view.fight.clone())
        } else {
            PendingClose::default()
        };
        let content = Arc::new(ScenarioContent { items: view.items.clone(), story: Vec::new() });
        Self { board: guess::board(view, rng), content, pending }
    }
}
