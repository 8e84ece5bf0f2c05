//! What happens in a step, as data.
//!
//! One step can run through several turns, so each event carries its own figures. Only the names
//! of sectors, which never change, are looked up when it is told. Leaders are counted from 0.

use super::check::Illegal;
use super::order::TurnStep;
use super::state::movement::MoveTotal;
use super::state::{Attack, Defence, Hold, Power, Sector, Talent, Terrain, Unit};

#[derive(Clone, Debug)]
pub enum Event {
    War(WarEvent),
    Action(ActionEvent),
    Fight(FightEvent),
    Power(PowerEvent),
    World(WorldEvent),
    Alliance(AllianceEvent),
    Blow(Blow),
}

macro_rules! into_event {
    ($($variant:ident($group:ty)),*) => {
        $(impl From<$group> for Event {
            fn from(event: $group) -> Self {
                Self::$variant(event)
            }
        })*
    };
}

into_event! {
    War(WarEvent), Action(ActionEvent), Fight(FightEvent),
    Power(PowerEvent), World(WorldEvent), Alliance(AllianceEvent), Blow(Blow)
}

/// The course of the war and of its turns (S3, S4, S15).
#[derive(Clone, Debug)]
pub enum WarEvent {
    Began,
    /// Everyone's first throw, and then each throw among Holds that tied.
    OrderRolled {
        throws: Vec<Vec<(Hold, u8)>>,
        order: Vec<Hold>,
    },
    JoinedLate {
        hold: Hold,
        capital: Sector,
    },
    TalentTaken {
        hold: Hold,
        talent: Talent,
    },
    /// What follows belongs to this round.
    RoundOpened(u32),
    TurnOpened(Hold),
    /// It ended with no order given.
    TurnPassed(Hold),
    TurnSkipped(Hold),
    TurnBent {
        hold: Hold,
        bender: Hold,
    },
    QueuedStepDropped {
        step: TurnStep,
        why: Illegal,
    },
    /// A step reached the rules unchecked, and was impossible.
    StepFailed(Illegal),
    CapitalBordered {
        hold: Hold,
        capital: Sector,
        by: Hold,
    },
    HoldOut(Hold),
    LandCounted(Vec<(Hold, usize)>),
    Edited {
        piece: String,
        field: String,
        value: String,
    },
}

/// What Leaders and sectors do, and what becomes of Leaders, outside a fight.
#[derive(Clone, Debug)]
pub enum ActionEvent {
    Moved {
        hold: Hold,
        total: MoveTotal,
        claimed: Vec<Sector>,
        leader_at: Option<Sector>,
    },
    Rode {
        hold: Hold,
        leader: u8,
        to: Sector,
    },
    CastleBegun {
        hold: Hold,
        at: Sector,
    },
    CastleRaised {
        hold: Hold,
        at: Sector,
    },
    MeditationFailed {
        hold: Hold,
        leader: u8,
        die: u8,
    },
    ThroatTaken(Hold),
    CapitalMoved {
        hold: Hold,
        from: Sector,
        to: Sector,
    },
    /// The Leader's sector became unclaimed.
    LeaderLeft {
        hold: Hold,
        leader: u8,
        from: Sector,
    },
    LeaderDied {
        hold: Hold,
        leader: u8,
        turns: u32,
    },
    LeaderReturned {
        hold: Hold,
        leader: u8,
        at: Sector,
    },
}

/// Attack and defence (S7 to S12).
#[derive(Clone, Debug)]
pub enum FightEvent {
    RiverNotCrossed {
        hold: Hold,
        unit: Unit,
        target: Sector,
        die: u8,
    },
    ThroatNotClimbed {
        hold: Hold,
        unit: Unit,
        target: Sector,
        die: u8,
    },
    ThroatMissedByOne(Hold),
    Announced {
        attack: Attack,
        unit: Unit,
        on_capital: bool,
    },
    /// The target changed hands before the defence.
    Lapsed {
        attacker: Hold,
        target: Sector,
    },
    /// The defender was ethereal.
    Cancelled {
        attacker: Hold,
        target: Sector,
    },
    Defended {
        attack: Attack,
        defence: Defence,
        guard: i8,
        on_capital: bool,
        result: FightResult,
    },
    CapitalHeldByOne {
        attacker: Hold,
        defender: Hold,
    },
    /// Talent 5.
    FuryEarned(Hold),
}

#[derive(Clone, Debug)]
pub enum FightResult {
    Held,
    HeldButLeaderDies,
    Taken { spoils: Vec<Sector> },
}

/// Ultimates, stones, shouts and the dragon (S16, S20, S22, S23).
#[derive(Clone, Debug)]
pub enum PowerEvent {
    /// With no power, the Hold may choose a shout.
    Gained {
        hold: Hold,
        at: Sector,
        terrain: Terrain,
        die: u8,
        power: Option<Power>,
    },
    Chosen {
        hold: Hold,
        power: Power,
    },
    Dropped {
        hold: Hold,
        power: Power,
    },
    Used {
        hold: Hold,
        power: Power,
        effect: Effect,
    },
    MarkStruck {
        at: Sector,
        loser: Hold,
        lost: Vec<Sector>,
    },
    Cleared {
        cause: Clearing,
        sectors: Vec<Sector>,
    },
    UltimateUsed(Hold),
    UltimateClaimed {
        hold: Hold,
        sectors: Vec<Sector>,
    },
    MountainsRaised(Vec<Sector>),
    /// Winterhold's ultimate is over.
    PassageLost(Hold),
}

/// What a power did.
#[derive(Clone, Debug)]
pub enum Effect {
    Charmed(Hold),
    Skips(Hold),
    Bent(Hold),
    OthersSkip,
    PassesAll,
    AttacksRaised,
    EtherealNow,
    EtherealNextTurn,
    Sprinted {
        die: u8,
        bonus: i8,
        claimed: Vec<Sector>,
    },
    Stole(Vec<Sector>),
    DragonSent {
        leader: u8,
        against: Vec<Sector>,
    },
    /// The Steed, Marked for Death or Unrelenting Force.
    AimedAt(Vec<Sector>),
}

/// What made sectors unclaimed.
#[derive(Clone, Copy, Debug)]
pub enum Clearing {
    PaleUltimate,
    EastmarchUltimate,
    Force,
    Dragon { die: u8, bonus: i8 },
    DragonLeavingThroat,
    Hurricane,
}

/// S24.
#[derive(Clone, Debug)]
pub enum WorldEvent {
    Quiet {
        round: u32,
        roll: u32,
    },
    Struck {
        disaster: Disaster,
        cause: DisasterCause,
    },
    TurnedToLand {
        from: Terrain,
        sectors: Vec<Sector>,
    },
    Flooded(Vec<Sector>),
    /// The step ran out of dice.
    FloodCutShort,
    Scorched(Sector),
    CapitalsMayMove,
}

#[derive(Clone, Copy, Debug)]
pub enum Disaster {
    Earthquake,
    Drought,
    Flood,
    Hurricane,
    Rampage,
    Uproar,
}

#[derive(Clone, Copy, Debug)]
pub enum DisasterCause {
    RoundEnded { round: u32, roll: u32 },
    CapitalFell { roll: u32 },
}

/// S14.
#[derive(Clone, Debug)]
pub enum AllianceEvent {
    Offered { from: Hold, terms: Option<String> },
    Withdrawn { by: Hold },
    Declined { by: Hold },
    Made { from: Hold, to: Hold },
    Ended { by: Hold, with: Hold },
}

/// What has befallen one Hold, for its player alone. The channel hears of the deed itself.
#[derive(Clone, Debug)]
pub enum Blow {
    Attacked { by: Hold, target: Sector, on_capital: bool },
    LandLost { cause: Loss, sectors: Vec<Sector> },
}

/// How land is lost outside a fight.
#[derive(Clone, Copy, Debug)]
pub enum Loss {
    Cleared(Clearing),
    Thief(Hold),
    Mark,
    Flood,
    Rampage,
}

/// Why a Hold is out.
#[derive(Clone, Copy, Debug)]
pub enum Defeat {
    CapitalTaken,
    Conceded,
    ByGm,
}
