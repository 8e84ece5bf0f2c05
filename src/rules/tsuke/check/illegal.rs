//! Why an order is not allowed.

use crate::rules::tsuke::state::{PersonId, RecruitOffer, Team, TownId, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    Turn(TurnError),
    Unit(UnitError),
    Action(ActionError),
    Fight(FightError),
    Free(FreeError),
    Gm(GmError),
    Talk(TalkError),
}

/// The wrong person, or the wrong time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnError {
    WarOver,
    OnlyGm,
    OnlyPlayers,
    NoSeat,
    NotStarted,
    DayClosing,
    InFight,
    NoFight,
}

/// A unit that the player cannot use (T7, T9).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitError {
    OwnCharacterFell(PersonId),
    NotAFriend(PersonId),
    NoGarrison(TownId),
    HasPlayer(PersonId),
    OnlyLeader(Unit),
    NeedsCharacter,
    OnRoad(Unit),
    NoOrder(Unit),
    NamedTwice,
    TooManyNamed,
}

/// A day's action that breaks its rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionError {
    TooManyOrders,
    AlreadyThere(Unit, TownId),
    ForcedOneDayRoad(TownId),
    TooManyTroops {
        unit: Unit,
        most: u32,
    },
    NeedsTroops {
        most: u32,
    },
    NoTroopsAt(TownId),
    Weary(TownId),
    TroopsWithoutRecall,
    NotCommander(PersonId),
    /// Without `from`, no garrison was named.
    CannotRecall {
        team: Team,
        from: Option<TownId>,
        to: TownId,
    },
    RecallSize {
        most: u32,
    },
    TargetNotSeen(PersonId),
    CannotStandIn(PersonId),
    ChampionAbsent(PersonId),
}

/// An answer in a live fight that breaks its rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FightError {
    FirstRound,
    IsRearguard,
    NoRefuge,
    RearguardSize { troops: u32, most: u32 },
    EmptyRearguard,
    EveryoneStays,
    NotInDuel(PersonId),
    BehindChampion(PersonId),
    NotPicking,
}

/// An order that costs no action, and breaks its rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FreeError {
    LeaderIsNotRolled,
    CharacterIsFinal,
    PointIsFinal,
    PointOutOfRange,
    NotAFreeBodyguard(PersonId),
    NotRecruitable(PersonId),
    NotBeforeEncounter(PersonId),
    CannotPay(Team, PersonId),
    NoSuchOffer,
    NoLure,
    NotLurable(PersonId),
    NoSuchItem,
    NotUsedUp { by: PersonId, slot: usize },
    NotTogether(PersonId),
    GiftToSelf,
    EmptyGift,
    TooLittleGold(PersonId),
    CurseAsGift,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GmError {
    NotInPlay(PersonId),
    NotAnEncounter(PersonId),
    CannotRespawn(PersonId),
    NoRoom,
    TooManyItems,
    TooLongToCopy(PersonId),
    Strength { body: u32, damage: u32 },
    NoSuchOffer,
    OfferLapsed(RecruitOffer),
    EmptyGift,
    ItemChange { option: &'static str, change: i32 },
    HealsTooMuch(u32),
    HealsWhileCarried,
}

/// A turn in a bargain that breaks its rule (T35).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TalkError {
    CannotMeet(Team, PersonId),
    LacksItem(PersonId),
    NothingAsked(PersonId),
    NotMet { by: PersonId, ally: PersonId },
}

macro_rules! into_illegal {
    ($($variant:ident($error:ty)),*) => {
        $(impl From<$error> for Illegal {
            fn from(error: $error) -> Self {
                Self::$variant(error)
            }
        })*
    };
}

into_illegal!(
    Turn(TurnError),
    Unit(UnitError),
    Action(ActionError),
    Fight(FightError),
    Free(FreeError),
    Gm(GmError),
    Talk(TalkError)
);

pub type Verdict<T = ()> = Result<T, Illegal>;

pub fn require(is_allowed: bool, otherwise: impl Into<Illegal>) -> Verdict {
    if is_allowed { Ok(()) } else { Err(otherwise.into()) }
}

pub fn require_distinct<T: PartialEq>(named: &[T]) -> Verdict {
    let repeats = named.iter().enumerate().any(|(at, one)| named[..at].contains(one));
    require(!repeats, UnitError::NamedTwice)
}
