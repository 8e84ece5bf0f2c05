//! A unit, as it stands in a battle.

use serde::{Deserialize, Serialize};

use super::army_list::UnitEntry;
use super::domain::{Profile, Terms};
use super::formation::{Formation, Shape};
use super::grid::{Facing, INCHES_PER_SQUARE, Square};
use super::restriction::Restriction;
use super::terrain::Terrain;
use super::troops::{Extra, Extras, Grade, Troop, morale_value};
use crate::rules::kit::named::named;
use crate::rules::seam::SideId;

named! {
    /// The three commands (M25).
    pub enum CommandKind("command") {
        Manoeuvre = ["manoeuvre", "maneuver", "move", "charge", "hold"],
        Shoot = ["shoot"],
        Reorder = ["reorder", "rally", "rest"],
    }
}

named! {
    pub enum Status("status") {
        Steady = ["steady", "good order"],
        Disordered = ["disordered"],
        Routed = ["routed"],
        Destroyed = ["destroyed"],
        Gone = ["off the table", "gone", "fled"],
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unit {
    /// The domain's figures for its type, with its own grade, move and cost.
    pub profile: Profile,
    pub extras: Extras,
    pub morale: u8,
    pub bought: u8,
    pub stands: u8,
    /// The hits that it carries towards its next lost stand (M28).
    pub hits: u8,
    /// Where it stands, or last stood.
    pub at: Square,
    pub facing: Facing,
    pub formation: Formation,
    #[serde(rename = "state")]
    pub status: Status,
    pub commander: u8,
    pub turn: TurnRecord,
    #[serde(default)]
    pub trail: Trail,
}

/// What pictures and reports tell of a unit's recent past. No rule looks at it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trail {
    /// Where it began its side's latest go, and where it shot in it.
    pub from: Option<Square>,
    pub shot_at: Option<Square>,
    /// The stands that it had lost when each side last ended a go.
    pub fallen: [u8; 2],
}

/// What a unit has done this turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnRecord {
    /// By [`CommandKind`].
    pub performed: [bool; 3],
    /// The points of cards used on it in this go.
    pub spent: u8,
    pub shot_back: bool,
    pub fell_back: bool,
    pub fought: bool,
}

impl Unit {
    pub fn new(entry: &UnitEntry, terms: Terms, side: SideId) -> Self {
        let mut profile = terms.domain.profile(entry.troop);
        (profile.grade, profile.halves) = (entry.grade, terms.stand_halves(entry.troop));
        if entry.extras.has(Extra::Dismounted) {
            profile.inches = terms.domain.profile(Troop::Maa).inches;
        }
        Self {
            profile,
            extras: entry.extras,
            morale: morale_value(entry.grade, entry.quality),
            bought: entry.stands,
            stands: entry.stands,
            hits: 0,
            at: Square::default(),
            facing: Facing::forward(side),
            formation: Formation::of(Shape::Line, entry.stands),
            status: Status::Steady,
            commander: entry.commander,
            turn: TurnRecord::default(),
            trail: Trail::default(),
        }
    }

    pub fn troop(&self) -> Troop {
        self.profile.troop
    }

    pub fn is_steady(&self) -> bool {
        self.status == Status::Steady
    }

    pub fn is_disordered(&self) -> bool {
        self.status == Status::Disordered
    }

    pub fn is_on_table(&self) -> bool {
        self.stands > 0
    }

    pub fn fallen(&self) -> u8 {
        self.bought.saturating_sub(self.stands)
    }

    pub fn is_mounted(&self) -> bool {
        self.troop().has_horses() && !self.extras.has(Extra::Dismounted)
    }

    pub fn is_formed_cavalry(&self) -> bool {
        self.is_mounted() && self.troop().is_formed()
    }

    /// M20.
    pub fn is_impetuous(&self) -> bool {
        self.is_mounted() && self.troop().is_knight() && self.profile.grade != Grade::Trained
    }

    pub fn shoots(&self) -> bool {
        self.profile.shoots > 0 && self.range() > 0
    }

    pub fn range(&self) -> u8 {
        self.profile.range / INCHES_PER_SQUARE
    }

    /// Its move in squares.
    pub fn pace(&self) -> u8 {
        let squares = self.profile.inches / INCHES_PER_SQUARE;
        if self.is_block() { squares / 2 } else { squares }.max(1)
    }

    /// What a square takes off its move, if it can go there.
    pub fn cost_of(&self, terrain: Terrain) -> Option<u8> {
        match terrain {
            Terrain::Open => Some(1),
            _ if self.is_block() => None,
            Terrain::Marsh if self.is_mounted() || self.troop() == Troop::Art => None,
            rough if rough.is_rough() && self.troop() != Troop::Sk => Some(2),
            _ => Some(1),
        }
    }

    pub fn is_block(&self) -> bool {
        self.formation.shape == Shape::Block
    }

    /// Whether troops of its kind and number can take this shape (M7).
    pub fn may_form(&self, shape: Shape) -> Result<(), Restriction> {
        let is_drilled = self.profile.herce && self.profile.grade == Grade::Trained;
        match shape {
            Shape::Herce if !is_drilled => Err(Restriction::HerceTroops),
            Shape::Herce if !(3..=10).contains(&self.stands) => Err(Restriction::HerceSize),
            Shape::Block if !self.troop().has_spears() => Err(Restriction::BlockTroops),
            Shape::Block if self.stands < 4 => Err(Restriction::BlockSize),
            Shape::Line | Shape::Column | Shape::Herce | Shape::Block => Ok(()),
        }
    }

    pub fn has_acted(&self) -> bool {
        self.turn.performed.contains(&true)
    }

    pub fn has_done(&self, kind: CommandKind) -> bool {
        self.turn.performed[kind as usize]
    }

    /// Whether something at `square` is to its front. A block has no flank (M7).
    pub fn fronts(&self, square: Square) -> bool {
        self.is_block() || self.at.fronts(self.facing, square)
    }

    /// The plain cost of its stands, in half points.
    pub fn worth(&self) -> u32 {
        u32::from(self.stands) * u32::from(self.profile.halves)
    }
}
