//! What a player can order.

use serde::{Deserialize, Serialize};

use super::state::{
    Advantages, Answer, ArmyList, Board, CommandKind, Facing, Factor, Factors, Formation, PersonId,
    Retainer, Square, StandingOrder, Terrain, Throw, UnitId, combat, morale,
};
use crate::rules::kit::named::named;
use crate::rules::seam::SideId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// With the notes on what the reader passed over.
    Buy(ArmyList, Vec<String>),
    ReadyMade,
    Deploy {
        unit: UnitId,
        at: Square,
        facing: Facing,
        formation: Formation,
    },
    Banner(UnitId),
    Camp(Square),
    Terrain(Terrain, Square),
    ClearTerrain,
    /// Paid for with a card, or carried by a retainer.
    Command {
        unit: UnitId,
        #[serde(rename = "act")]
        action: Action,
        by: Option<Retainer>,
    },
    /// Each group among these units goes straight ahead for one point.
    Advance {
        units: Vec<UnitId>,
        squares: u8,
    },
    /// Each of the seat's units that can takes its easiest shot.
    Volley,
    Ride {
        who: PersonId,
        unit: UnitId,
        leading: bool,
    },
    /// The computer plays one line's go, or all of the seat's.
    Delegate(Option<PersonId>),
    Redraw(PersonId, Retainer),
    Standing(StandingOrder),
    Answer(Answer),
    /// Format 1 only: opens a unit's menu, or the army's.
    Focus(Option<UnitId>),
    /// Format 1 only: switches a modifier on or off in a unit's menu.
    Toggle(Factor),
    Umpire(Call),
}

/// What a command tells a unit to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    Move(Square, Facing),
    /// Trained troops may make half a move before they form a block (M7).
    Form(Formation, Square),
    Hold,
    Charge(UnitId),
    /// A herce may split its fire with a second target.
    Shoot(UnitId, Option<UnitId>),
    Reorder,
    /// With real figures: the command is paid for here, and carried out on the table.
    Declare(CommandKind),
}

impl Action {
    /// The enemies that it is aimed at.
    pub fn targets(self) -> impl Iterator<Item = UnitId> {
        let (first, second) = match self {
            Self::Charge(target) => (Some(target), None),
            Self::Shoot(target, second) => (Some(target), second),
            Self::Move(..) | Self::Form(..) | Self::Hold | Self::Reorder | Self::Declare(_) => {
                (None, None)
            }
        };
        first.into_iter().chain(second)
    }

    pub fn kind(self) -> CommandKind {
        match self {
            Self::Shoot(..) => CommandKind::Shoot,
            Self::Reorder => CommandKind::Reorder,
            Self::Declare(kind) => kind,
            Self::Move(..) | Self::Form(..) | Self::Hold | Self::Charge(_) => {
                CommandKind::Manoeuvre
            }
        }
    }
}

/// What people with real figures ask of the umpire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Call {
    Check { number: i32, dice: u8 },
    Test { test: UnitCheck, unit: UnitId, factors: Factors, modifier: i8 },
    Personal { who: PersonId, number: i32, captor: Option<UnitId> },
    Draw(u8),
    Loss { unit: UnitId, stands: u8, by: Option<UnitId> },
    Unit(UnitId, Mark),
    Person(PersonId, Mark),
    Side(SideId, Mark),
    Measure(u32),
}

/// A unit's check at a real table. Shooting and melee may say how many stands take part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UnitCheck {
    Morale,
    Reorder,
    Shooting(UnitId, Option<u8>),
    Melee(UnitId, Option<u8>),
}

impl UnitCheck {
    /// The dice that a unit makes it with. Morale and a reorder take one, before the randomizer.
    pub fn throw(self, board: &Board, id: UnitId, factors: Factors, modifier: i8) -> Throw {
        let (throw, dice) = match self {
            Self::Morale | Self::Reorder => {
                (Throw { dice: 1, number: morale::number(board, id, factors) }, None)
            }
            Self::Shooting(target, dice) => {
                let in_cover = factors.has(Factor::Cover);
                (combat::shooting_throw(&board[id], &board[target], in_cover), dice)
            }
            Self::Melee(target, dice) => {
                let [charging, on_flank, led] =
                    [Factor::Charge, Factor::Flank, Factor::Led].map(|one| factors.has(one));
                let advantages = Advantages { charging, on_flank, led };
                (combat::melee_throw(&board[id], &board[target], advantages), dice)
            }
        };
        Throw { dice: dice.unwrap_or(throw.dice), number: throw.number.plus(modifier) }
    }
}

named! {
    /// Something that happened at a real table.
    pub enum Mark("mark") {
        Unbidden = ["marker", "unbidden"],
        Disordered = ["disordered"],
        Steady = ["steady"],
        Restored = ["stand back", "restored"],
        Wounded = ["wounded"],
        Captured = ["captured"],
        Freed = ["freed", "retaken"],
        Dead = ["dead", "killed"],
        Swept = ["swept"],
        CampEntered = ["camp entered"],
        CampCleared = ["camp cleared"],
        Apart = ["apart"],
    }
}

/// The kind of piece that a mark is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Unit,
    Person,
    Side,
}

impl Mark {
    pub fn subject(self) -> Subject {
        match self {
            Self::Disordered | Self::Steady | Self::Restored => Subject::Unit,
            Self::Unbidden
            | Self::Wounded
            | Self::Captured
            | Self::Freed
            | Self::Dead
            | Self::Swept => Subject::Person,
            Self::CampEntered | Self::CampCleared | Self::Apart => Subject::Side,
        }
    }
}
