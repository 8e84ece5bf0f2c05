//! Why an order is not allowed.

use crate::rules::skyrim::state::{Hold, Power, Purpose, Sector, Talent, Terrain, Unit};

/// It holds all that its explanation needs but the names of sectors, since a queued step's is told
/// after the war has moved on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Illegal {
    WarOver,
    NoHold,
    HoldOut(Hold),
    NotStarted,
    /// `player` differs from `hold` under Bend Will.
    NotYourTurn {
        hold: Hold,
        player: Hold,
    },
    TalentFixed(Talent),
    NothingToDrop,
    NoShoutToChoose,
    NotAShout(Power),
    NotQueueable,
    QueueFull,
    TooManyAttacks,
    NotQueued,
    /// With the powers that would change the defence.
    DefendFirst(Vec<Power>),
    NothingToDefend,
    /// With the proposed sectors.
    ProposalPending(Vec<Sector>),
    /// The proposal's die is rolled, or its ultimate is spent.
    CannotPutBack(Purpose, Vec<Sector>),
    NothingProposed,
    NoReroll,
    /// The step is not one that a turn under Bend Will has.
    Bent,
    NoUproar,
    NoAction,
    NoFreeLeader,
    Impassable(Sector, Terrain),
    NoRoom,
    CastleTooNear(Sector),
    NoShoutSector,
    /// The Hold has sent the dragon.
    ThroatForbidden,
    Unit(Unit, IllegalUnit),
    Attack(Sector, IllegalAttack),
    Sectors {
        hold: Hold,
        purpose: Purpose,
        why: IllegalSectors,
    },
    Power(Power, IllegalPower),
    Ultimate(IllegalUltimate),
    Alliance(IllegalAlliance),
}

/// Why a unit cannot act (S4).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalUnit {
    OffMap,
    NotYours,
    HasActed,
    /// Only the Rift's extra action is left.
    NotInHomeGround,
}

/// Why a sector cannot be attacked (S8).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalAttack {
    Unclaimed,
    NotAnEnemy,
    AlreadyAttacked,
    Charmed {
        by: Hold,
        turns: u8,
    },
    ThroatAcrossRiver,
    HaafingarRiver,
    NotBordering,
    UnitNotBordering(Unit),
    NoFreeSector,
    /// The sectors that border the capital were claimed this turn.
    TooNew,
    NoTunnel,
}

/// Why a choice of sectors will not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalSectors {
    NoneFits,
    TooMany { limit: usize, named: usize },
    Twice(Sector),
    Unfit(Sector),
    ThroatForbidden,
    ThroatNeedsSix { die: u8 },
    AcrossRiver { sector: Sector, die: u8 },
}

/// Why a stone, a shout or the dragon cannot be used (S20, S22, S23).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IllegalPower {
    /// With the powers that are held.
    NotHeld(Vec<Power>),
    DropFirst,
    TakesNoTarget,
    /// It was aimed at a Hold and needs sectors, or the other way round.
    WrongKindOfTarget,
    /// With the enemies to choose from.
    NeedsEnemy(Vec<Hold>),
    NeedsLeader,
    OneGoalOnly,
    AlreadyHidden,
    AlreadyEthereal,
    AlreadyBent(Hold),
}

/// Why an ultimate, or the ride that it gives, cannot be used (S16).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IllegalUltimate {
    Resting { turns: u32 },
    TooLate,
    TakesNoSectors,
    NoIntruders,
    AlreadyPassing,
    TooFewLeaders(usize),
    NoRide,
    RideOnlyTo(Vec<Sector>),
    NotYours(Sector),
    PaleIsFull,
}

/// Why an alliance cannot be offered, made or ended (S14).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IllegalAlliance {
    /// The Hold is one's own, or is not in the war.
    NotARival,
    AlreadyAllied(Hold),
    NotTouching(Hold),
    NoNeighbour,
    AlreadyOffered(Hold),
    TermsTooLong(String),
    NoneToBreak,
}
