//! Finding sectors and units by their typed names.

use crate::rules::seam::Refusal;
use crate::rules::skyrim::state::{Hold, Map, Sector, Unit, War};
use crate::rules::skyrim::text::{leader_name, refusals};
use crate::text::names;

/// A move claims at most 16.
const MAX_NAMED: usize = 20;

pub fn find_sector(map: &Map, typed: &str) -> Result<Sector, Refusal> {
    map.sector_named(typed).ok_or_else(|| refusals::no_such_sector(map, typed))
}

/// Sectors with spaces or commas between them.
pub fn find_sectors(map: &Map, typed: &str) -> Result<Vec<Sector>, Refusal> {
    let words = typed.split(|c: char| c.is_whitespace() || c == ',');
    let words = words.filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("and"));
    if words.clone().count() > MAX_NAMED {
        return Err(refusals::too_many_sectors(MAX_NAMED));
    }
    words.map(|word| find_sector(map, word)).collect()
}

/// A sector, or a Hold for its capital.
pub fn find_place(war: &War, typed: &str) -> Result<Sector, Refusal> {
    let capital = |refusal| {
        war.find_hold(typed, war.sides.iter().copied())
            .map(|hold| war[hold].capital)
            .map_err(|_| refusal)
    };
    find_sector(&war.map, typed).or_else(capital)
}

/// "1", "Leader 1" and "Winterhold 1" are a Leader; "C4" is a sector.
pub fn find_unit(war: &War, hold: Hold, typed: &str) -> Result<Unit, Refusal> {
    if let Some(sector) = war.map.sector_named(typed) {
        return Ok(Unit::Sector(sector));
    }
    let leaders = war[hold].leaders.len() as u8;
    let spellings = (0..leaders).flat_map(|index| {
        [leader_name(index), format!("{} {}", war.name_of(hold), index + 1)]
            .map(|name| (name, Unit::Leader(index)))
    });
    names::find("Leader", typed, spellings).map_err(|_| refusals::no_such_unit(typed, leaders))
}
