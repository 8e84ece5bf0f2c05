//! What the squads did and suffered in one step.

use crate::rules::gor::event::Deed;
use crate::rules::gor::state::{SquadId, Target, War};

/// The deeds of one step, in the order of G10.
#[derive(Default)]
pub struct Deeds {
    pub all: Vec<(SquadId, Deed)>,
    pub has_breach: bool,
}

impl Deeds {
    pub fn by(&self, squad: SquadId) -> impl Iterator<Item = &Deed> {
        self.all.iter().filter(move |(doer, _)| *doer == squad).map(|(_, deed)| deed)
    }

    /// The attacks on one target.
    pub fn attacks_on(&self, wanted: Target) -> impl Iterator<Item = &(SquadId, Deed)> {
        self.all.iter().filter(
            move |(_, deed)| matches!(deed, Deed::Attack { target, .. } if *target == wanted),
        )
    }

    /// The deed by which a squad left the battle, if it did.
    pub fn removal_of(&self, squad: SquadId) -> Option<&Deed> {
        let removal = self.all.iter().find(|(doer, deed)| deed.removes(*doer) == Some(squad));
        removal.map(|(_, deed)| deed)
    }

    pub fn destroyed(&self, squad: SquadId) -> bool {
        self.removal_of(squad) == Some(&Deed::Destroyed)
    }

    /// The Blood Points that this round's attacks cost a squad, which may be less than they dealt.
    pub fn wounds(&self, war: &War, squad: SquadId) -> u32 {
        let halving = |deed: &Deed| match deed {
            Deed::Defected { lost } | Deed::FellWithWalls { lost } => *lost,
            _ => 0,
        };
        war[squad].record.last_loss.saturating_sub(self.by(squad).map(halving).sum())
    }
}
