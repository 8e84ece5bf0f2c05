//! Units and personalities, as they stand in a battle.

use serde::{Deserialize, Serialize};

use super::formation::{Formation, Shape};
use super::grid::{Facing, INCHES_A_SQUARE, Square, Terrain};
use crate::rules::medieval::army::domain::{Profile, Terms};
use crate::rules::medieval::army::list::Entry;
use crate::rules::medieval::army::troops::{Extra, Extras, Grade, Troop, morale_value};
use crate::rules::medieval::named::named;

/// A rule that forbids something, and words that follow the piece's name. It costs nothing to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bar(pub &'static str, pub &'static str);

/// A unit's place in its own side's list, so that an id says nothing of the other list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitId {
    pub side: u8,
    pub n: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PersonId {
    pub side: u8,
    pub n: u8,
}

impl UnitId {
    /// The piece that its dice are keyed by.
    pub fn key(self) -> u32 {
        u32::from(self.side) * 100 + u32::from(self.n)
    }
}

impl PersonId {
    pub fn key(self) -> u32 {
        u32::from(self.side) * 100 + u32::from(self.n)
    }
}

named! {
    /// The three commands (M25).
    pub enum Duty("command") {
        Manoeuvre = ["manoeuvre", "maneuver", "move", "charge", "hold"],
        Shoot = ["shoot"],
        Reorder = ["reorder", "rally", "rest"],
    }
}

named! {
    pub enum State("status") {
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
    pub state: State,
    pub commander: u8,
    pub turn: Doings,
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
pub struct Doings {
    /// By [`Duty`].
    pub performed: [bool; 3],
    /// The points of cards used on it in this go.
    pub spent: u8,
    pub shot_back: bool,
    pub fell_back: bool,
    pub fought: bool,
}

impl Unit {
    pub fn new(entry: &Entry, terms: Terms, side: u8) -> Self {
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
            state: State::Steady,
            commander: entry.commander,
            turn: Doings::default(),
            trail: Trail::default(),
        }
    }

    pub fn troop(&self) -> Troop {
        self.profile.troop
    }

    pub fn stands_fast(&self) -> bool {
        self.state == State::Steady
    }

    pub fn is_disordered(&self) -> bool {
        self.state == State::Disordered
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
        self.profile.range / INCHES_A_SQUARE
    }

    /// Its move in squares.
    pub fn pace(&self) -> u8 {
        let squares = self.profile.inches / INCHES_A_SQUARE;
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

    pub fn has_done(&self, duty: Duty) -> bool {
        self.turn.performed[duty as usize]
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

named! {
    pub enum Retainer("retainer") {
        Page = ["page"],
        Squire = ["squire"],
        Sergeant = ["sergeant"],
    }
}

impl Retainer {
    /// His success roll (M17).
    pub fn number(self) -> i32 {
        [10, 15, 19][self as usize]
    }
}

named! {
    pub enum Fate("status") {
        Well = ["well", "unhurt"],
        Wounded = ["wounded"],
        Captured = ["captured", "captive"],
        Dead = ["dead", "killed"],
        Swept = ["swept", "swept from the field"],
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Banner {
    /// With that unit of his own side.
    With(u8),
    /// Held by that enemy unit.
    Taken(u8),
    Fallen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Personality {
    pub rank: u8,
    pub fate: Fate,
    /// A captive keeps his wound.
    pub wounded: bool,
    /// The enemy unit that holds him, where that is known.
    pub captor: Option<u8>,
    /// The unit that he goes with.
    pub with: u8,
    /// Whether he is in its ranks, or keeps behind it, out of harm's way.
    pub leading: bool,
    pub has_ridden: bool,
    pub banner: Banner,
    /// By [`Retainer`].
    pub retainers: [bool; 3],
    pub markers: u8,
    /// How many cards he holds. Which they are is his side's secret.
    pub cards: u8,
}

impl Personality {
    pub fn new(rank: u8, is_warlord: bool, unit: u8) -> Self {
        Self {
            rank,
            fate: Fate::Well,
            wounded: false,
            captor: None,
            with: unit,
            leading: true,
            has_ridden: false,
            banner: Banner::With(unit),
            retainers: [true, true, is_warlord],
            markers: 0,
            cards: 0,
        }
    }

    pub fn is_free(&self) -> bool {
        matches!(self.fate, Fate::Well | Fate::Wounded)
    }

    /// A captive's staff plays on (M16).
    pub fn commands(&self) -> bool {
        self.is_free() || self.fate == Fate::Captured
    }

    /// Those still with him, the humblest first.
    pub fn household(&self) -> impl DoubleEndedIterator<Item = Retainer> + use<> {
        let left = self.retainers;
        Retainer::ALL.iter().copied().filter(move |retainer| left[*retainer as usize])
    }
}
