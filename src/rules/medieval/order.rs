//! What a player can order, and what the game still has to do.

use serde::{Deserialize, Serialize};

use super::army::list::List;
use super::field::formation::Formation;
use super::field::grid::{Facing, Square, Terrain};
use super::field::morale::{Factor, Factors};
use super::field::pieces::{Duty, PersonId, Retainer, UnitId};
use super::named::named;
use crate::rules::dice::PlayingCard;
use crate::rules::seam::Seat;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// With the notes on what the reader passed over.
    Buy(List, Vec<String>),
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
        act: Act,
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
    Standing(Standing),
    Answer(Answer),
    /// Turns the seat's buttons to one unit, or back to the army.
    Focus(Option<UnitId>),
    /// Switches a modifier on or off, for the checks that the seat's buttons make.
    Toggle(Factor),
    Umpire(Call),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Act {
    Move(Square, Facing),
    /// Trained troops may make half a move before they form a block (M7).
    Form(Formation, Square),
    Hold,
    Charge(UnitId),
    /// A herce may split its fire with a second target.
    Shoot(UnitId, Option<UnitId>),
    Reorder,
    /// With real figures: the command is paid for here, and carried out on the table.
    Declare(Duty),
}

impl Act {
    pub fn duty(self) -> Duty {
        match self {
            Self::Shoot(..) => Duty::Shoot,
            Self::Reorder => Duty::Reorder,
            Self::Declare(duty) => duty,
            _ => Duty::Manoeuvre,
        }
    }
}

/// What people with real figures ask of the umpire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Call {
    Check { number: i32, dice: u8 },
    Test { test: Test, unit: UnitId, factors: Factors, modifier: i8 },
    Personal { who: PersonId, number: i32, captor: Option<UnitId> },
    Draw(u8),
    Loss { unit: UnitId, stands: u8, by: Option<UnitId> },
    Unit(UnitId, Mark),
    Person(PersonId, Mark),
    Side(u8, Mark),
    Measure(u32),
}

/// A unit's check at a real table. Shooting and melee may say how many stands take part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Test {
    Morale,
    Reorder,
    Shooting(UnitId, Option<u8>),
    Melee(UnitId, Option<u8>),
}

named! {
    pub enum Trial("check") {
        Morale = ["morale"],
        Reorder = ["reorder", "rally"],
        Shooting = ["shooting", "shoot"],
        Melee = ["melee", "fight"],
        Personal = ["personal"],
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

named! {
    /// What retainers do when their master's dice or cards go wrong (M31).
    pub enum Standing("standing order") {
        Guard = ["guard"],
        Eager = ["eager"],
        Never = ["never"],
        Ask = ["ask"],
    }
}

impl Standing {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Guard => "they act only to keep their master from harm",
            Self::Eager => {
                "they guard him, and have a failed initiative rolled again while one can be spared"
            }
            Self::Never => "they do nothing unless you send them",
            Self::Ask => "the game stops to ask you each time",
        }
    }
}

/// What a seat has set for itself, which nobody else sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Habits {
    pub standing: Standing,
    pub focus: Option<UnitId>,
    pub factors: Factors,
}

impl Default for Habits {
    fn default() -> Self {
        Self { standing: Standing::Guard, focus: None, factors: Factors::default() }
    }
}

/// A die or card that a retainer could still change (M17).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub who: PersonId,
    pub matter: Matter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Matter {
    Initiative {
        roll: u32,
    },
    /// A failed personal check. In a melee there is a captor.
    Peril {
        number: i32,
        captor: Option<UnitId>,
    },
    Wound {
        card: PlayingCard,
        captor: Option<UnitId>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Accept,
    Save(Retainer),
    Again(Retainer),
}

/// A step of the game that may have to wait for a player's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    Initiative(PersonId),
    OpenGo,
    Personal { who: PersonId, number: i32, captor: Option<UnitId> },
    Delegated(Seat, Option<PersonId>),
    Volley(UnitId),
    Impetuous(UnitId),
    FightOn(UnitId),
    EndGo,
}
