//! What happens in a step, as data.

use super::order::Action;
use super::state::{
    Approach, Board, CheckNumber, Fate, PersonId, PieceId, Retainer, Setback, Square, Status, Unit,
    UnitId,
};
use crate::rules::dice::PlayingCard;
use crate::rules::seam::SideId;

#[derive(Debug)]
pub enum Event {
    /// Public. It waits to be told as a line of the next [`Report`](Self::Report).
    Incident(Incident),
    /// Tells the incidents that are waiting. A report to everyone is the last to tell them.
    Report(Go, Heading),
    /// An incident that is told alone, and at once.
    Notice(Go, Incident),
    /// A go begins, or the points lost have changed in it.
    Score(Go),
    /// For a seat that has suffered it through no order of its own.
    Blow(Blow),
    MusterOpened,
    BudgetDrawn(SideId),
    /// The notes are the order's, on what was not read of its list.
    ArmyBought {
        side: SideId,
        notes: Vec<String>,
    },
    ReadyMadeTaken(SideId),
    ArmyRevealed(SideId),
    /// For a seat of the side whose go opens. It also tells what came of the incidents that are
    /// waiting.
    YourGo {
        losses: Vec<Loss>,
    },
    Edited {
        piece: PieceId,
        field: String,
        value: String,
    },
}

/// One side's half of a turn. The muster is turn 0, and no go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Go {
    pub turn: u32,
    pub side: SideId,
}

impl Go {
    pub fn present(board: &Board) -> Self {
        Self { turn: board.turn, side: board.active }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Blow {
    Unit(UnitId, Status),
    Person(PersonId, Fate),
}

/// What a report is about.
#[derive(Clone, Copy, Debug)]
pub enum Heading {
    Untitled,
    /// The initiative that opens a go.
    Opening,
    Shooting {
        unit: UnitId,
        target: UnitId,
        second: Option<UnitId>,
    },
    Charge {
        unit: UnitId,
        target: UnitId,
        approach: Approach,
    },
    MeleeGoesOn {
        unit: UnitId,
        target: UnitId,
    },
}

/// What a unit has lost since a side last ended a go.
#[derive(Clone, Copy, Debug)]
pub enum Loss {
    Stands(UnitId, u8),
    Unit(UnitId, Status),
}

/// One line of a report.
#[derive(Debug)]
pub enum Incident {
    Go(GoIncident),
    Command(CommandIncident),
    Combat(CombatIncident),
    Person(PersonId, PersonIncident),
    Umpire(UmpireIncident),
}

#[derive(Debug)]
pub enum GoIncident {
    FirstByDie { side: SideId, roll: u32 },
    FirstByRank(PersonId),
    ArmiesMet { first: SideId },
    ArmiesApart { turns_left: u8 },
    NoCombat { turns_left: u8 },
}

#[derive(Debug)]
pub enum CommandIncident {
    /// `before` is the unit as it stood when it got the command.
    Obeyed {
        unit: UnitId,
        action: Action,
        before: Unit,
    },
    Advanced {
        group: Vec<UnitId>,
        squares: u8,
    },
    NotAdvanced(Vec<UnitId>),
    /// Knights with no command charge (M20).
    ChargedUnbidden(UnitId),
    RushedUnbidden {
        unit: UnitId,
        to: Square,
        target: UnitId,
    },
}

#[derive(Debug)]
pub enum CombatIncident {
    Threw { unit: UnitId, attack: Attack, number: CheckNumber, rolls: Vec<u32>, hits: u8 },
    ChargeStopped,
    Supported { unit: UnitId, by: UnitId },
    TurnedToFace(UnitId),
    LostStands { unit: UnitId, lost: u8, left: u8 },
    Morale { unit: UnitId, purpose: MoralePurpose, check: MoraleCheck },
    FellBack { unit: UnitId, to: Square },
    HemmedIn(UnitId),
    Removed { unit: UnitId, status: Status },
}

/// Why a unit throws its dice.
#[derive(Clone, Copy, Debug)]
pub enum Attack {
    Shoot,
    ShootBack,
    /// At an enemy that charges it.
    ShootFirst,
    Strike,
    Countercharge,
}

#[derive(Clone, Copy, Debug)]
pub enum MoralePurpose {
    Stand,
    Reorder,
}

#[derive(Clone, Copy, Debug)]
pub struct MoraleCheck {
    pub number: CheckNumber,
    pub card: Option<PlayingCard>,
    /// The number with the card's randomizer.
    pub needed: i32,
    pub roll: u32,
    pub passed: bool,
}

#[derive(Debug)]
pub enum PersonIncident {
    TookCommand,
    Initiative {
        number: CheckNumber,
        roll: u32,
        passed: bool,
        drawn: usize,
        held: u8,
    },
    Rode {
        unit: UnitId,
        leading: bool,
    },
    SentRetainer {
        retainer: Retainer,
        unit: UnitId,
        roll: u32,
        arrived: bool,
    },
    Redrew(Retainer),
    /// The cards of a redraw, which only his side may know.
    Exchanged {
        old: PlayingCard,
        new: PlayingCard,
    },
    RetainersAsked,
    TakenAgain {
        retainer: Retainer,
        setback: Setback,
    },
    Rescue {
        retainer: Retainer,
        roll: u32,
        saved: bool,
    },
    Checked {
        number: i32,
        roll: u32,
        passed: bool,
    },
    NarrowEscape,
    WoundCard(PlayingCard),
    MetFate {
        fate: Fate,
        captor: Option<UnitId>,
    },
    InheritedLine,
    Freed,
    BannerTaken(UnitId),
    BannerRetaken(UnitId),
    BannerFell,
    Markers(u8),
}

/// What only happens with real figures.
#[derive(Debug)]
pub enum UmpireIncident {
    Checked { number: i32, rolls: Vec<u32> },
    Drew(Vec<PlayingCard>),
    UnitMarked { unit: UnitId, stands: u8, status: Status },
    Apart,
    Camp { side: SideId, entered: bool, lost: u32 },
    Disordered,
    MayRout,
    HitsToRecord,
    PointsLost { side: SideId, lost: u32 },
}

/// How a battle ends (M22, M23). A side that is named has lost.
#[derive(Clone, Copy, Debug)]
pub enum Ending {
    Conceded(SideId),
    LastPersonalityLost(SideId),
    BrokenInCamp(SideId),
    Broken(SideId),
    BothBroken,
    Apart,
    NoCombat,
}
