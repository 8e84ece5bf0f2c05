//! What one viewer knows: the whole war, and only those order sheets that are theirs to see.

use std::sync::{Arc, OnceLock};

use super::Gor;
use super::order::OrderSheet;
use super::state::{Arm, Phase, SquadId, War};
use crate::rules::dice::FastRng;
use crate::rules::seam::{RoomId, SideId, Viewer};
use crate::rules::skeleton::Views;

#[derive(Debug, PartialEq)]
pub struct View {
    pub(super) war: Arc<War>,
    pub(super) me: Option<SquadId>,
    /// The viewer's own; blank without a squad.
    pub(super) sheet: OrderSheet,
    /// Only in the GM's view.
    pub(super) all_sheets: Option<Vec<OrderSheet>>,
    /// During the muster, the arms that the viewer's side has chosen.
    chosen_arms: Vec<(SquadId, Arm)>,
    names: NameCache,
}

/// The squads' names, worked out when first needed, since one card may ask fifty times.
#[derive(Debug, Default)]
struct NameCache(OnceLock<Vec<String>>);

/// Names follow from the war, so a cache never makes two views differ.
impl PartialEq for NameCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A side's private room.
pub fn council_of(side: SideId) -> RoomId {
    RoomId(side.0.into())
}

impl Views for Gor {
    fn view(&self, viewer: Viewer) -> View {
        let war = &self.war;
        let me = if let Viewer::Seat(seat) = viewer { war.led_by(seat) } else { None };
        let knows_arms_of = |side: SideId| match viewer {
            Viewer::Public => false,
            Viewer::Room(room) => room == council_of(side),
            Viewer::Seat(_) => me.is_some_and(|me| war[me].side == side),
            Viewer::Gm => true,
        };
        let mut chosen_arms = Vec::new();
        if war.phase == Phase::Muster {
            let known = war.ids().filter(|id| knows_arms_of(war[*id].side));
            chosen_arms.extend(known.filter_map(|id| Some((id, self.sheets[id.0].arm?))));
        }
        View {
            war: Arc::clone(war),
            me,
            sheet: me.map(|me| self.sheets[me.0].clone()).unwrap_or_default(),
            all_sheets: (viewer == Viewer::Gm).then(|| self.sheets.clone()),
            chosen_arms,
            names: NameCache::default(),
        }
    }

    /// Other squads get blank sheets, for the computers that play on from here to fill in.
    fn guess(view: &View, _rng: &mut FastRng) -> Self {
        let blank = || vec![OrderSheet::default(); view.war.squads.len()];
        let mut sheets = view.all_sheets.clone().unwrap_or_else(blank);
        for (id, arm) in &view.chosen_arms {
            sheets[id.0].arm = Some(*arm);
        }
        if let Some(me) = view.me {
            sheets[me.0] = view.sheet.clone();
        }
        Self { war: Arc::clone(&view.war), sheets }
    }
}

impl View {
    pub(super) fn is_gm(&self) -> bool {
        self.all_sheets.is_some()
    }

    /// The viewer's squad, if it has a part in the present turn.
    pub(super) fn active_squad(&self) -> Option<SquadId> {
        self.me.filter(|me| self.war.takes_part(*me))
    }

    /// Every squad's name, by id.
    pub(super) fn names(&self) -> &[String] {
        self.names.0.get_or_init(|| self.war.names())
    }

    pub(super) fn name(&self, id: SquadId) -> &str {
        &self.names()[id.0]
    }

    /// A squad's arm, taking it to be the default while the viewer knows of no choice.
    pub(super) fn arm(&self, id: SquadId) -> Arm {
        self.chosen_arm(id).unwrap_or(self.war[id].arm)
    }

    /// G3: a squad's arm, unless that is still hidden from the viewer.
    pub(super) fn known_arm(&self, id: SquadId) -> Option<Arm> {
        let is_hidden = self.war.phase.hides_arms() && !self.war[id].is_ubar();
        if is_hidden { self.chosen_arm(id) } else { Some(self.arm(id)) }
    }

    fn chosen_arm(&self, id: SquadId) -> Option<Arm> {
        self.chosen_arms.iter().find(|(known, _)| *known == id).map(|(_, arm)| *arm)
    }

    /// A side's cavalry, as far as the viewer knows.
    pub(super) fn cavalry_of(&self, side: SideId) -> impl Iterator<Item = SquadId> {
        self.war.squads_of(side).filter(|id| self.arm(*id) == Arm::Cavalry)
    }

    /// G26: the most that the Ubar could still promise to a squad.
    pub(super) fn spare_for(&self, id: SquadId) -> u32 {
        let to_others = self.sheet.promised.iter().filter(|(to, _)| *to != id);
        let promised: u32 = to_others.map(|(_, points)| points).sum();
        let squad = &self.war[id];
        self.war
            .city(squad.side)
            .reserve
            .saturating_sub(promised)
            .min(self.war.missing_blood(squad))
    }
}
