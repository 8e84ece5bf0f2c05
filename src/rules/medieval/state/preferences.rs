//! What each seat has set for itself, which nobody else sees.

use serde::{Deserialize, Serialize};

use super::checks::Factors;
use super::ids::UnitId;
use crate::rules::kit::named::named;
use crate::rules::seam::Seat;

named! {
    /// What retainers do when their master's dice or cards go wrong (M31).
    pub enum StandingOrder("standing order") {
        Guard = ["guard"],
        Eager = ["eager"],
        Never = ["never"],
        Ask = ["ask"],
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preferences {
    pub standing: StandingOrder,
    /// Format 1: the unit whose menu is open.
    pub focus: Option<UnitId>,
    /// Format 1: the modifiers that are switched on in that menu.
    pub factors: Factors,
}

impl Preferences {
    pub fn of(all: &[(Seat, Self)], seat: Seat) -> Self {
        all.iter().find(|(of, _)| *of == seat).map(|(_, own)| *own).unwrap_or_default()
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self { standing: StandingOrder::Guard, focus: None, factors: Factors::default() }
    }
}
