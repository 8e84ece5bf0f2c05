//! The scenarios on offer for practice, and who plays in each.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::referee::campaign::Campaign;
use crate::rules::Registry;
use crate::rules::computer::sides_of;
use crate::rules::seam::{BuiltIn, Refusal, SideId};

#[derive(Deserialize)]
struct Lineups {
    games: Vec<Lineup>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lineup {
    scenario: String,
    about: String,
    /// Each is a side and a role.
    seats: Vec<(String, String)>,
    /// Of the rule set's own.
    #[serde(default)]
    options: BTreeMap<String, String>,
}

static LINEUPS: LazyLock<Vec<Lineup>> = LazyLock::new(|| {
    let file = toml::from_str::<Lineups>(include_str!("lineups.toml"));
    file.expect("the file is built in, and tested").games
});

fn of(scenario: &BuiltIn) -> Option<&'static Lineup> {
    LINEUPS.iter().find(|lineup| lineup.scenario == scenario.name)
}

/// Each built-in scenario's name with a line about its practice game, the best for a beginner first.
pub fn on_offer(registry: &Registry) -> Vec<(&'static str, &'static str)> {
    let mut all: Vec<&'static BuiltIn> = registry.built_ins().collect();
    let rank = |name: &str| LINEUPS.iter().position(|lineup| lineup.scenario == name);
    all.sort_by_key(|scenario| rank(scenario.name).unwrap_or(usize::MAX));
    all.into_iter().map(|one| (one.name, of(one).map_or(one.about, |it| &it.about))).collect()
}

pub fn options(scenario: &BuiltIn) -> BTreeMap<String, String> {
    of(scenario).map(|lineup| lineup.options.clone()).unwrap_or_default()
}

/// The person's seat, and then the computers'. A scenario that is not listed is played by the first
/// two sides of its rule set's own lineup.
pub fn seats(
    scenario: &BuiltIn,
    campaign: &Campaign,
) -> Result<Vec<(SideId, &'static str)>, Refusal> {
    if let Some(lineup) = of(scenario) {
        let seats = lineup.seats.iter();
        return seats.map(|(side, role)| Ok((campaign.find_side(side)?, role.as_str()))).collect();
    }
    let mut all = campaign.game.lineup();
    let sides = sides_of(&all);
    let Some(two) = sides.get(..2) else {
        return Err(Refusal::not_now("The computer cannot play that scenario. Pick another."));
    };
    all.retain(|(side, _)| two.contains(side));
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_scenario_is_built_in_and_the_menu_follows_the_list() {
        let offered = on_offer(&Registry::standard());
        let listed: Vec<_> = LINEUPS.iter().map(|it| (&*it.scenario, &*it.about)).collect();
        assert_eq!(offered[..listed.len()], listed);
    }
}
