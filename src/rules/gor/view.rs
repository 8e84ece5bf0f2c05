//! What one viewer knows, and which orders that allows.

use std::sync::{Arc, OnceLock};

use super::Gor;
use super::order::{Action, Order, Sheet, Stance, Target};
use super::squad::{Arm, Fate, Ground, SIDES, SquadId, Status, Word, Zone, foe};
use super::war::{Ban, City, Claim, Phase, War, require};
use crate::rules::kit::scenario::MAX_TROOPS;
use crate::rules::seam::{SideId, Viewer};

#[derive(Debug, PartialEq)]
pub struct View {
    pub(super) war: Arc<War>,
    pub(super) me: Option<SquadId>,
    /// The viewer's own; blank without a squad.
    pub(super) sheet: Sheet,
    /// During the muster, the arms that the viewer's side has chosen.
    pub(super) arms: Vec<(SquadId, Arm)>,
    /// Only in the GM's view.
    pub(super) all_sheets: Option<Vec<Sheet>>,
    names: Names,
}

/// The squads' names, worked out when first needed: a card in a large battle asks for them fifty
/// times.
#[derive(Debug, Default)]
struct Names(OnceLock<Vec<String>>);

/// They follow from the war, so they tell no two views apart.
impl PartialEq for Names {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl View {
    pub(super) fn of(game: &Gor, viewer: Viewer) -> Self {
        let war = &game.war;
        let me = if let Viewer::Seat(seat) = viewer { war.led_by(seat) } else { None };
        let knows = |side: SideId| match viewer {
            Viewer::Public => false,
            Viewer::Room(room) => room.0 == u16::from(side.0),
            Viewer::Seat(_) => me.is_some_and(|me| war[me].side == side),
            Viewer::Gm => true,
        };
        let mut arms = Vec::new();
        if war.phase == Phase::Muster {
            let known = war.ids().filter(|id| knows(war[*id].side));
            arms.extend(known.filter_map(|id| Some((id, game.sheets[id.0].arm?))));
        }
        Self {
            war: Arc::clone(war),
            me,
            sheet: me.map(|me| game.sheets[me.0].clone()).unwrap_or_default(),
            arms,
            all_sheets: (viewer == Viewer::Gm).then(|| game.sheets.clone()),
            names: Names::default(),
        }
    }

    pub(super) fn names(&self) -> &[String] {
        self.names.0.get_or_init(|| self.war.names())
    }

    /// A squad's arm, as far as the viewer knows it.
    pub(super) fn arm(&self, id: SquadId) -> Arm {
        self.arms.iter().find(|(known, _)| *known == id).map_or(self.war[id].arm, |(_, arm)| *arm)
    }

    /// G26: the most that the Ubar could still promise to a squad.
    pub(super) fn spare_for(&self, id: SquadId) -> u32 {
        let promised: u32 =
            self.sheet.promised.iter().filter(|(to, _)| *to != id).map(|(_, points)| points).sum();
        self.war.city(self.war[id].side).reserve.saturating_sub(promised).min(self.war[id].room())
    }

    /// The one test of legality, for typed orders and buttons alike.
    pub(super) fn allows(&self, order: Order) -> Result<(), Ban> {
        let war = &*self.war;
        require(
            war.phase != Phase::Lobby,
            "G4",
            "The muster opens when the GM starts the campaign.",
        )?;
        require(war.phase != Phase::Over, "G28", "The war is over.")?;
        if let Order::Settle { reserve, .. } = order {
            require(self.all_sheets.is_some(), "G4", "Only the GM settles a reserve.")?;
            return require(
                reserve <= MAX_TROOPS,
                "G4",
                "A reserve is at most 100,000 Blood Points.",
            );
        }
        let me = self.me.ok_or(Ban("G1", "You lead no squad. Join a side first."))?;
        if !war.takes_part(me) {
            return Err(match war[me].status {
                Status::Captured => {
                    Ban("G25", "You are a prisoner, and give no orders until you are freed.")
                }
                Status::Dead => Ban("G14", "Your squad is destroyed."),
                Status::Scattered => {
                    Ban("G5", "Your squad is scattered, and you lead no other in this war.")
                }
                _ => Ban("G19", "You have retreated, and cannot return to this battle."),
            });
        }
        match order {
            Order::Act(action) => self.allows_action(me, action),
            Order::Cancel | Order::Settle { .. } => Ok(()),
            Order::Stance(Stance { block, mounted, .. }) => {
                require(
                    block.is_none() || war[me].is_ubar(),
                    "G19",
                    "Only the Ubar decides who may retreat freely.",
                )?;
                let rides = war[me].arm == Arm::Cavalry && war.phase == Phase::Battle;
                require(
                    mounted.is_none() || rides,
                    "G13",
                    "Only cavalry in a battle can mount or dismount.",
                )
            }
            Order::Arm(arm) => self.allows_arm(me, arm),
            Order::List(citizens) => {
                require(war[me].is_ubar(), "G4", "Only the Ubar lists the city's citizens.")?;
                require(
                    war.phase == Phase::Muster,
                    "G4",
                    "Citizens are listed in the muster, which is over.",
                )?;
                require(
                    war.city(war[me].side).claim != Claim::Settled,
                    "G4",
                    "The GM has settled your reserve.",
                )?;
                require(
                    citizens.points() <= MAX_TROOPS,
                    "G4",
                    "A reserve is at most 100,000 Blood Points.",
                )
            }
            Order::Object => {
                require(war[me].is_ubar(), "G4", "Only the Ubar can object to the enemy's list.")?;
                require(war.turn <= 1, "G4", "The time to object ended with the first round.")?;
                require(
                    war.city(foe(war[me].side)).claim == Claim::Listed,
                    "G4",
                    "No enemy list is open to objection.",
                )
            }
            Order::Reinforce { squad, points } => {
                self.allows_dealing(me)?;
                let ours = war[squad].side == war[me].side && war[squad].is_free();
                require(ours, "G26", "Only your own side's free survivors can be reinforced.")?;
                require(
                    points <= war[squad].room(),
                    "G26",
                    "A squad is refilled only up to its rank's size.",
                )?;
                require(
                    points <= self.spare_for(squad),
                    "G26",
                    "The reserve has not that much left to promise.",
                )
            }
            Order::Share(_) => self.allows_dealing(me),
            Order::Prisoner { squad, .. } => {
                require(
                    self.is_victor(me),
                    "G25",
                    "The winning Ubar judges prisoners, in the camp turn.",
                )?;
                let held = war[squad].side != war[me].side && war[squad].status == Status::Captured;
                require(held, "G25", "That squad is not your prisoner.")
            }
            Order::Battle(ground) => {
                require(
                    self.is_victor(me),
                    "G27",
                    "The winning Ubar names the next battle, in the camp turn.",
                )?;
                require(
                    ground == Ground::Field || war.home.is_some(),
                    "G15",
                    "This war has no homeland to besiege.",
                )
            }
        }
    }

    pub(super) fn is_victor(&self, me: SquadId) -> bool {
        self.war[me].is_ubar() && self.war.phase == Phase::Camp { victor: self.war[me].side }
    }

    fn allows_dealing(&self, me: SquadId) -> Result<(), Ban> {
        require(
            self.war[me].is_ubar(),
            "G26",
            "Only the Ubar deals out the reserve. Rest, to receive your share.",
        )?;
        require(
            matches!(self.war.phase, Phase::Camp { .. }),
            "G26",
            "The reserve is dealt out between battles.",
        )?;
        require(self.war.city(self.war[me].side).reserve > 0, "G26", "The reserve is empty.")
    }

    fn allows_arm(&self, me: SquadId, arm: Arm) -> Result<(), Ban> {
        let war = &*self.war;
        require(
            war[me].joined == war.turn,
            "G3",
            "A squad chooses its arm in the muster, and keeps it.",
        )?;
        require(arm == Arm::Infantry || !war[me].is_ubar(), "G3", "The Ubar's squad is infantry.")?;
        let riders =
            war.of(war[me].side).filter(|id| *id != me && self.arm(*id) == Arm::Cavalry).count();
        let free = arm != Arm::Cavalry || riders < war.most_cavalry(war[me].side);
        require(
            free,
            "G3",
            "Your side has all the cavalry that it may: a third of its squads, rounded up.",
        )
    }

    fn allows_action(&self, me: SquadId, action: Action) -> Result<(), Ban> {
        let war = &*self.war;
        match (war.phase, action) {
            (_, Action::Hold) | (Phase::Battle, Action::Retreat | Action::Surrender) => Ok(()),
            (Phase::Muster, Action::Move(Zone::Wall)) => {
                war.may_man_walls(war[me].side, self.arm(me))
            }
            (Phase::Battle, Action::Move(to)) => war.may_move(me, to),
            (Phase::Battle, Action::Attack(target)) => war.reach(me, target),
            (Phase::Battle, Action::Capture(squad)) => war.may_capture(me, squad),
            (Phase::Battle, Action::Defect) => {
                require(!war[me].is_ubar(), "G22", "An Ubar cannot defect.")
            }
            (Phase::Camp { .. }, _) => {
                Err(Ban("G26", "This is a camp turn. Rest, to return to camp."))
            }
            _ => Err(Ban("G4", "The battle begins when the muster closes.")),
        }
    }

    /// Every action that a squad could take in this round of a battle, the likeliest first.
    pub(super) fn actions(&self, me: SquadId) -> impl Iterator<Item = Action> {
        let war = &*self.war;
        let mut enemies: Vec<_> =
            war.ids().filter(|id| war.reach(me, Target::Squad(*id)).is_ok()).collect();
        enemies.sort_by_key(|id| war[*id].blood);
        let captures = enemies.clone().into_iter().map(Action::Capture);
        let attacks =
            enemies.into_iter().map(Target::Squad).chain([Target::Walls]).map(Action::Attack);
        // A crossing squad that halts in the field simply holds.
        let moves = [Zone::Wall, Zone::Field, Zone::EnemyLine, Zone::Line].into_iter();
        let moves = moves.filter(move |to| *to != war[me].zone).map(Action::Move);
        let rest = [Action::Hold, Action::Retreat, Action::Surrender, Action::Defect];
        attacks
            .chain(captures)
            .chain(moves)
            .chain(rest)
            .filter(move |action| self.allows_action(me, *action).is_ok())
    }

    pub(super) fn orders(&self) -> Vec<Order> {
        let war = &*self.war;
        let Some(me) = self.me.filter(|me| war.takes_part(*me)) else { return self.settlements() };
        let mut orders = Vec::new();
        if !war[me].is_ubar() {
            orders.extend(
                Arm::ALL
                    .iter()
                    .filter(|arm| self.sheet.arm != Some(**arm))
                    .map(|arm| Order::Arm(*arm)),
            );
        }
        match war.phase {
            Phase::Battle => {
                orders.extend(self.actions(me).map(Order::Act));
                let stances = [
                    Stance { repeat: Some(!self.sheet.repeat), ..Stance::default() },
                    Stance { block: Some(self.sheet.lets_go), ..Stance::default() },
                    Stance { mounted: Some(war[me].service.dismounted), ..Stance::default() },
                ];
                orders.extend(stances.map(Order::Stance));
            }
            Phase::Camp { .. } => self.camp_orders(me, &mut orders),
            _ if self.sheet.action == Some(Action::Move(Zone::Wall)) => orders.push(Order::Cancel),
            _ => orders.push(Order::Act(Action::Move(Zone::Wall))),
        }
        orders.push(Order::Object);
        orders.retain(|order| self.allows(*order).is_ok());
        orders
    }

    /// G4: the GM upholds a disputed list, or the objection.
    fn settlements(&self) -> Vec<Order> {
        let mut orders = Vec::new();
        for side in SIDES {
            if let City { claim: Claim::Disputed(listed), reserve, .. } = *self.war.city(side) {
                orders.extend([listed, reserve].map(|reserve| Order::Settle { side, reserve }));
            }
        }
        orders.dedup();
        orders.retain(|order| self.allows(*order).is_ok());
        orders
    }

    fn camp_orders(&self, me: SquadId, orders: &mut Vec<Order>) {
        let war = &*self.war;
        // G26: the Ubar is in camp already.
        if !war[me].is_ubar() {
            orders.extend(self.sheet.action.is_none().then_some(Order::Act(Action::Hold)));
            return;
        }
        if !self.sheet.shares
            && war.of(war[me].side).any(|id| war[id].is_free() && war[id].room() > 0)
        {
            orders.push(Order::Share(true));
        }
        orders.extend(
            Ground::ALL
                .iter()
                .filter(|next| self.sheet.battle != Some(**next))
                .map(|next| Order::Battle(*next)),
        );
        for squad in war.ids() {
            let points = self.spare_for(squad);
            if points > 0 && !self.sheet.promised.contains(&(squad, points)) {
                orders.push(Order::Reinforce { squad, points });
            }
            let fates = Fate::ALL.iter().filter(|fate| **fate != self.sheet.fate(squad));
            orders.extend(fates.map(|fate| Order::Prisoner { squad, fate: *fate }));
        }
    }
}
