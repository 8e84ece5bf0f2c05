//! All that the game says. This file has the phrases and names that the others share.

mod events;
pub mod map;
pub mod odds;
pub mod orders;
pub mod outcome;
mod phrases;
pub mod refusals;
pub mod scenario;
pub mod status;

use std::fmt;

use super::event::Go;
use super::order::Action;
use super::state::{
    Board, CheckNumber, Fate, Formation, PersonId, Phase, RANKS, Reason, Shape, Unit, UnitId,
    enemy_of,
};
use crate::rules::dice::PlayingCard;
use crate::rules::kit::canvas::Livery;
use crate::rules::kit::named::Named;
use crate::rules::seam::{SideId, Tone};
use crate::text::{count, list};

/// By default blue for the first side and vermilion for the second, as York and Lancaster wore them.
pub fn livery(board: &Board, side: SideId) -> Livery {
    let usual = Livery::of(enemy_of(side).index());
    usual.coloured(board.scenario.sides[side.index()].colour.unwrap_or(usual.colour))
}

pub fn side_tone(board: &Board, side: SideId) -> Tone {
    Tone::Colour(livery(board, side).colour)
}

pub fn turn_title(board: &Board) -> String {
    if board.turn == 0 {
        "The muster".to_owned()
    } else if board.phase == Phase::Over {
        format!("Turn {}", board.turn)
    } else {
        go_title(board, Go::present(board))
    }
}

pub fn go_title(board: &Board, go: Go) -> String {
    format!("Turn {}, {}'s go", go.turn, board.side_name(go.side))
}

/// "black king". A dark theme hides ♠ and ♣, and no rule asks for more of a suit than its colour.
pub fn card_name(card: PlayingCard) -> String {
    let shown = card.to_string();
    let rank = match shown.trim_end_matches(|c: char| !c.is_ascii()) {
        "A" => "ace",
        "J" => "jack",
        "Q" => "queen",
        "K" => "king",
        joker if joker.ends_with("joker") => "joker",
        number => number,
    };
    format!("{} {rank}", if card.is_red() { "red" } else { "black" })
}

/// "Edward is dead".
pub fn fate_text(board: &Board, who: PersonId, fate: Fate) -> String {
    let fate = if fate == Fate::Swept { "swept from the field" } else { fate.name() };
    format!("{} is {fate}", board.person_name(who))
}

pub fn whose_go(board: &Board) -> String {
    format!("It is {}'s go.", board.side_name(board.active))
}

pub fn waiting_for(board: &Board, who: PersonId) -> String {
    format!("The game waits for {}'s retainers.", board.person_name(who))
}

pub fn unit_names(board: &Board, units: impl IntoIterator<Item = UnitId>) -> String {
    list(units.into_iter().map(|id| board.unit_name(id)))
}

pub fn rank_name(rank: u8) -> &'static str {
    RANKS[usize::from(rank.clamp(1, 10)) - 1]
}

/// Half points as people write them: "2½".
pub fn halves_text(halves: u32) -> String {
    match (halves / 2, halves % 2) {
        (0, 1) => "½".to_owned(),
        (whole, 1) => format!("{whole}½"),
        (whole, _) => whole.to_string(),
    }
}

/// A distance of the rules, as it is measured on this table: `7.5"`.
pub fn distance_text(board: &Board, inches: u32) -> String {
    format!("{}\"", board.options.scale.inches(inches))
}

pub fn formation_text(formation: Formation, stands: u8) -> String {
    if formation.shape == Shape::Line {
        format!("a line {} deep", stands.div_ceil(formation.width.max(1)))
    } else {
        format!("a {}", formation.shape.name())
    }
}

pub fn ride_text(board: &Board, who: PersonId, unit: UnitId, leading: bool) -> String {
    let place = if leading { "leads" } else { "keeps behind" };
    format!("{} {place} {}.", board.person_name(who), board.unit_name(unit))
}

/// A command as a sentence. `unit` is as it stands before it obeys.
pub fn action_text(board: &Board, id: UnitId, unit: &Unit, action: Action) -> String {
    let what = match action {
        Action::Move(to, facing) if to == unit.at => format!("face {}", facing.name()),
        Action::Move(to, facing) if facing == unit.facing => {
            format!("move from {} to {to}", unit.at)
        }
        Action::Move(to, facing) => {
            format!("move from {} to {to}, and face {}", unit.at, facing.name())
        }
        Action::Form(formation, to) => {
            format!("form {} at {to}", formation_text(formation, unit.stands))
        }
        Action::Hold => "are held back".to_owned(),
        Action::Charge(target) => format!("charge {}", board.unit_name(target)),
        Action::Shoot(..) => format!("shoot at {}", unit_names(board, action.targets())),
        Action::Reorder => "reorder".to_owned(),
        Action::Declare(kind) => format!("are ordered to {}", kind.name()),
    };
    format!("{} {what}.", board.unit_name(id))
}

/// "6/8 longbows at F5, disordered".
pub fn unit_line(board: &Board, id: UnitId) -> String {
    let unit = &board[id];
    if !unit.is_on_table() {
        return unit.status.name().to_owned();
    }
    let bought =
        if unit.stands < unit.bought { format!("/{}", unit.bought) } else { String::new() };
    let place = if board.is_grid() { format!(" at {}", unit.at) } else { String::new() };
    let shape = unit.formation.shape;
    let mut parts = vec![format!("{}{bought} {}{place}", unit.stands, unit.troop().name())];
    parts.extend((shape != Shape::Line).then(|| format!("in a {}", shape.name())));
    parts.extend(unit.extras.iter().map(|extra| extra.name().to_owned()));
    parts.extend((unit.hits > 0).then(|| count(unit.hits, "hit")));
    parts.push(format!("morale {}", unit.morale));
    parts.extend(unit.is_disordered().then(|| "disordered".to_owned()));
    parts.extend((board.is_grid() && board.is_engaged(id)).then(|| "in contact".to_owned()));
    parts.join(", ")
}

/// "Edward, Warlord of rank 4 (Great Baron)".
pub fn person_heading(board: &Board, who: PersonId) -> String {
    let post = if board.warlord(who.side) == who { "Warlord" } else { "Leader" };
    let rank = board[who].rank;
    format!("{}, {post} of rank {rank} ({})", board.person_name(who), rank_name(rank))
}

/// "9 (6 +3 flank)".
impl fmt::Display for CheckNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.value())?;
        if self.modifiers().is_empty() {
            return Ok(());
        }
        write!(f, " ({}", self.base)?;
        for &(by, reason) in self.modifiers() {
            let why = match reason {
                Reason::Factor(factor) => factor.name(),
                Reason::Armour => "armour",
                Reason::Disorder => "disorder",
                Reason::Weapons => "weapons",
                Reason::Wound => "wound",
                Reason::Markers if by == -1 => "marker",
                Reason::Markers => "markers",
                Reason::Other => "other",
            };
            write!(f, " {by:+} {why}")?;
        }
        f.write_str(")")
    }
}
