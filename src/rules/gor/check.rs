//! The one test of legality. `play` and `fields` use its parts too, so no rule is stated twice.

use super::Gor;
use super::order::{Action, Order, Stance};
use super::state::{
    Arm, BattleKind, Citizens, Claim, Phase, Place, Squad, SquadId, Status, Target, War, Zone,
    enemy_of,
};
use super::view::View;
use crate::rules::kit::scenario::MAX_TROOPS;
use crate::rules::seam::SideId;
use crate::rules::skeleton::Check;

/// Why an order is not allowed. `text::refusals` has each one's rule and sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    // Giving any order.
    NotStarted,
    WarOver,
    NoSquad,
    Retreated,
    Captured,
    Destroyed,
    Scattered,

    // The muster.
    StillMustering,
    ArmIsFixed,
    UbarIsInfantry,
    NoCavalryLeft,
    OnlyUbarLists,
    TooLateToList,
    ReserveSettled,
    ReserveTooLarge,
    OnlyUbarObjects,
    TooLateToObject,
    NothingToObjectTo,
    OnlyGmSettles,

    // Moves.
    AlreadyThere,
    NoWayBackToRear,
    LineComesFirst,
    FieldClosed,
    NoWallsToMan,
    OnlyDefendingArchers,

    // Attacks.
    OwnSide,
    TargetGone,
    TargetInRear,
    AttackFromRear,
    OutOfReach,
    OutOfBowshot,
    NoWallsToAttack,
    OwnWalls,
    OnlyArchersInSiege,
    NotOnWalls,
    TargetBehindWalls,

    // Stances, and leaving a battle.
    CannotMount,
    OnlyUbarBlocks,
    UbarCannotDefect,
    TooStrongToCapture,
    AlreadyFacedCapture,

    // The camp.
    InCamp,
    OnlyUbarReinforces,
    NotInCamp,
    ReserveEmpty,
    NotOwnSurvivor,
    OverFullSize,
    ReserveTooSmall,
    OnlyWinnerJudges,
    NotYourPrisoner,
    OnlyWinnerNamesBattle,
    NoHomeland,
}

impl Check for Gor {
    fn check(view: &View, order: &Order) -> Result<(), Illegal> {
        let war = &*view.war;
        let me = || may_give_orders(view);
        match *order {
            Order::Act(action) => may_act(view, me()?, action),
            Order::Cancel => me().map(drop),
            Order::Stance(stance) => may_change_stance(war, me()?, stance),
            Order::Arm(arm) => may_choose_arm(view, me()?, arm),
            Order::List(citizens) => may_list(war, me()?, citizens),
            Order::Object => may_object(war, me()?),
            Order::Settle { reserve, .. } => may_settle(view, reserve),
            Order::Reinforce { squad, points } => may_promise(view, me()?, squad, points),
            Order::Share(_) => may_deal_reserve(war, me()?),
            Order::Prisoner { squad, .. } => may_judge(war, me()?, squad),
            Order::Battle(kind) => may_name_battle(war, me()?, kind),
        }
    }
}

pub fn is_legal(view: &View, order: Order) -> bool {
    Gor::check(view, &order).is_ok()
}

fn require(holds: bool, otherwise: Illegal) -> Result<(), Illegal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn require_under_way(war: &War) -> Result<(), Illegal> {
    require(war.phase != Phase::Lobby, Illegal::NotStarted)?;
    require(war.phase != Phase::Over, Illegal::WarOver)
}

/// The viewer's squad, or why it can be given no order at all.
pub fn may_give_orders(view: &View) -> Result<SquadId, Illegal> {
    require_under_way(&view.war)?;
    let me = view.me.ok_or(Illegal::NoSquad)?;
    match view.war[me].status {
        Status::Fighting | Status::Absent => Ok(me),
        Status::Retreated if view.war.takes_part(me) => Ok(me),
        Status::Retreated => Err(Illegal::Retreated),
        Status::Captured => Err(Illegal::Captured),
        Status::Dead => Err(Illegal::Destroyed),
        Status::Scattered => Err(Illegal::Scattered),
    }
}

// The muster.

/// G3.
pub fn may_have_arm(squad: &Squad, arm: Arm) -> Result<(), Illegal> {
    require(arm == Arm::Infantry || !squad.is_ubar(), Illegal::UbarIsInfantry)
}

/// G3.
fn may_choose_arm(view: &View, me: SquadId, arm: Arm) -> Result<(), Illegal> {
    let (war, squad) = (&*view.war, &view.war[me]);
    require(squad.joined == war.turn, Illegal::ArmIsFixed)?;
    may_have_arm(squad, arm)?;
    let others = view.cavalry_of(squad.side).filter(|id| *id != me);
    let has_room = arm != Arm::Cavalry || others.count() < war.max_cavalry(squad.side);
    require(has_room, Illegal::NoCavalryLeft)
}

/// G4.
fn may_list(war: &War, me: SquadId, citizens: Citizens) -> Result<(), Illegal> {
    require(war[me].is_ubar(), Illegal::OnlyUbarLists)?;
    require(war.phase == Phase::Muster, Illegal::TooLateToList)?;
    require(war.city(war[me].side).claim != Claim::Settled, Illegal::ReserveSettled)?;
    require(citizens.points(&war.options) <= MAX_TROOPS, Illegal::ReserveTooLarge)
}

/// G4.
fn may_object(war: &War, me: SquadId) -> Result<(), Illegal> {
    require(war[me].is_ubar(), Illegal::OnlyUbarObjects)?;
    require(war.turn <= 1, Illegal::TooLateToObject)?;
    require(war.city(enemy_of(war[me].side)).claim == Claim::Listed, Illegal::NothingToObjectTo)
}

/// G4.
fn may_settle(view: &View, reserve: u32) -> Result<(), Illegal> {
    require_under_way(&view.war)?;
    require(view.is_gm(), Illegal::OnlyGmSettles)?;
    require(reserve <= MAX_TROOPS, Illegal::ReserveTooLarge)
}

// A round.

fn may_act(view: &View, me: SquadId, action: Action) -> Result<(), Illegal> {
    let war = &*view.war;
    if action != Action::Hold {
        require(!war.phase.is_camp(), Illegal::InCamp)?;
        // G16: archers may be posted before the battle.
        if war.phase == Phase::Muster && action == Action::Move(Zone::Wall) {
            return may_man_walls(war, war[me].side, view.arm(me));
        }
        require(war.phase == Phase::Battle, Illegal::StillMustering)?;
    }
    match action {
        Action::Hold | Action::Retreat | Action::Surrender => Ok(()),
        Action::Move(to) => may_move(war, me, to),
        Action::Attack(target) => may_attack(war, me, target),
        Action::Capture(squad) => may_capture(war, me, squad),
        Action::Defect => require(!war[me].is_ubar(), Illegal::UbarCannotDefect),
    }
}

/// G13, G19.
fn may_change_stance(war: &War, me: SquadId, stance: Stance) -> Result<(), Illegal> {
    require(stance.block.is_none() || war[me].is_ubar(), Illegal::OnlyUbarBlocks)?;
    let has_mounts = war[me].arm == Arm::Cavalry && war.phase == Phase::Battle;
    require(stance.mounted.is_none() || has_mounts, Illegal::CannotMount)
}

/// G7, G8.
pub fn may_move(war: &War, me: SquadId, to: Zone) -> Result<(), Illegal> {
    let squad = &war[me];
    require(squad.zone != to || squad.record.crossing.is_some(), Illegal::AlreadyThere)?;
    require(to != Zone::Rear, Illegal::NoWayBackToRear)?;
    may_stand_in(war, me, to)?;
    require(squad.zone != Zone::Rear || to == Zone::Line, Illegal::LineComesFirst)
}

/// G15, G16: whether the walls allow a squad to be in a zone.
pub fn may_stand_in(war: &War, me: SquadId, zone: Zone) -> Result<(), Illegal> {
    if zone == Zone::Wall {
        return may_man_walls(war, war[me].side, war[me].arm);
    }
    require(!zone.is_forward() || !war.walls_stand(), Illegal::FieldClosed)
}

/// G16.
pub fn may_man_walls(war: &War, side: SideId, arm: Arm) -> Result<(), Illegal> {
    require(war.walls_stand(), Illegal::NoWallsToMan)?;
    require(war.defends(side) && arm == Arm::Archers, Illegal::OnlyDefendingArchers)
}

/// G9, G11, G15, G16.
pub fn may_attack(war: &War, me: SquadId, target: Target) -> Result<(), Illegal> {
    let attacker = &war[me];
    let Target::Squad(target) = target else {
        require(war.walls_stand(), Illegal::NoWallsToAttack)?;
        return require(!war.defends(attacker.side), Illegal::OwnWalls);
    };
    let target = &war[target];
    require(attacker.side != target.side, Illegal::OwnSide)?;
    require(target.in_battle(), Illegal::TargetGone)?;
    require(target.zone != Zone::Rear, Illegal::TargetInRear)?;
    require(attacker.zone != Zone::Rear, Illegal::AttackFromRear)?;
    if war.walls_stand() {
        require(attacker.arm == Arm::Archers, Illegal::OnlyArchersInSiege)?;
        if war.defends(attacker.side) {
            require(attacker.zone == Zone::Wall, Illegal::NotOnWalls)
        } else {
            require(target.zone == Zone::Wall, Illegal::TargetBehindWalls)
        }
    } else if attacker.arm == Arm::Archers {
        let in_bowshot = matches!(
            (attacker.place(), target.place()),
            (Place::Line(_), Place::Field) | (Place::Field, Place::Line(_))
        );
        require(in_bowshot, Illegal::OutOfBowshot)
    } else {
        require(attacker.place() == target.place(), Illegal::OutOfReach)
    }
}

/// Whether one squad may attack another.
pub fn reaches(war: &War, attacker: SquadId, target: SquadId) -> bool {
    may_attack(war, attacker, Target::Squad(target)).is_ok()
}

/// The enemies that a squad could hurt now: those in its reach who are not absent.
pub fn enemies_in_reach(war: &War, me: SquadId) -> impl Iterator<Item = SquadId> {
    war.ids().filter(move |id| war[*id].status == Status::Fighting && reaches(war, me, *id))
}

/// The enemies that may attack a squad.
pub fn threats_to(war: &War, me: SquadId) -> impl Iterator<Item = SquadId> {
    war.army(enemy_of(war[me].side)).filter(move |id| reaches(war, *id, me))
}

/// G23.
pub fn may_capture(war: &War, me: SquadId, target: SquadId) -> Result<(), Illegal> {
    may_attack(war, me, Target::Squad(target))?;
    require(war[target].blood <= war.options.capture_at, Illegal::TooStrongToCapture)?;
    require(!war[target].record.faced_capture, Illegal::AlreadyFacedCapture)
}

// The camp.

/// G26.
fn may_deal_reserve(war: &War, me: SquadId) -> Result<(), Illegal> {
    require(war[me].is_ubar(), Illegal::OnlyUbarReinforces)?;
    require(war.phase.is_camp(), Illegal::NotInCamp)?;
    require(war.city(war[me].side).reserve > 0, Illegal::ReserveEmpty)
}

/// G26.
fn may_promise(view: &View, me: SquadId, to: SquadId, points: u32) -> Result<(), Illegal> {
    let war = &*view.war;
    may_deal_reserve(war, me)?;
    require(war[to].side == war[me].side && war[to].is_free(), Illegal::NotOwnSurvivor)?;
    require(points <= war.missing_blood(&war[to]), Illegal::OverFullSize)?;
    require(points <= view.spare_for(to), Illegal::ReserveTooSmall)
}

/// G25.
fn may_judge(war: &War, me: SquadId, prisoner: SquadId) -> Result<(), Illegal> {
    require(war.is_winning_ubar(me), Illegal::OnlyWinnerJudges)?;
    let is_held = war[prisoner].side != war[me].side && war[prisoner].status == Status::Captured;
    require(is_held, Illegal::NotYourPrisoner)
}

/// G27.
fn may_name_battle(war: &War, me: SquadId, kind: BattleKind) -> Result<(), Illegal> {
    require(war.is_winning_ubar(me), Illegal::OnlyWinnerNamesBattle)?;
    require(kind == BattleKind::Field || war.home.is_some(), Illegal::NoHomeland)
}
