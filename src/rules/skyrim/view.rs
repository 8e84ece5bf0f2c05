//! What one viewer knows: the whole war, and their own queue and alliances.

use std::borrow::Cow;
use std::sync::Arc;

use super::Skyrim;
use super::state::{Hold, Secrets, War};
use crate::rules::dice::FastRng;
use crate::rules::seam::Viewer;
use crate::rules::skeleton::Views;

#[derive(Debug, PartialEq)]
pub struct View {
    pub(super) war: Arc<War>,
    pub(super) me: Option<Hold>,
    pub(super) secrets: Secrets,
}

impl View {
    /// Whether the viewer gives the orders of the present turn.
    pub(super) fn has_turn(&self) -> bool {
        self.war.is_running() && self.me == Some(self.war.player())
    }

    /// The war as it is for a Hold's next action: in this turn if it has one left, or else in its
    /// next turn, if nothing changes.
    pub(super) fn at_next_action(&self, me: Hold) -> Cow<'_, War> {
        if self.war.player() == me && self.war.has_action() {
            Cow::Borrowed(&self.war)
        } else {
            Cow::Owned(self.war.foreseen(me))
        }
    }
}

impl Views for Skyrim {
    fn view(&self, viewer: Viewer) -> View {
        let me = if let Viewer::Seat(seat) = viewer { self.war.hold_of(seat) } else { None };
        let secrets = if viewer == Viewer::Gm {
            self.secrets.clone()
        } else {
            me.map(|me| self.secrets.known_to(me)).unwrap_or_default()
        };
        View { war: Arc::clone(&self.war), me, secrets }
    }

    /// Others' queues and offers are taken to be empty.
    fn guess(view: &View, _rng: &mut FastRng) -> Self {
        Self { war: Arc::clone(&view.war), secrets: view.secrets.clone() }
    }
}
