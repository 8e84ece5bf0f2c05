//! How one Hold stands.

use crate::rules::skyrim::state::{Hold, Power, Terrain, War};
use crate::rules::skyrim::text::{first_of, sector_list};
use crate::text::{capital, count, list};

pub fn standing(war: &War, hold: Hold) -> Vec<String> {
    let effects = effects(war, hold);
    let first = format!(
        "{}, capital {}. {}",
        count(war.size_of(hold), "sector"),
        war.map.name(war[hold].capital),
        leaders_text(war, hold)
    );
    let effects = (!effects.is_empty()).then(|| format!("{}.", capital(&effects.join("; "))));
    let powers = (!war.is_bent(hold)).then(|| powers_text(war, hold));
    [first].into_iter().chain(powers).chain(effects).collect()
}

fn leaders_text(war: &War, hold: Hold) -> String {
    let leaders =
        war[hold].leaders.iter().zip(1..).map(|(leader, number)| match (leader.at, leader.wait) {
            (Some(at), _) => format!("Leader {number} at {}", war.map.name(at)),
            (None, 0) => format!("Leader {number} returns next turn"),
            (None, wait) => format!("Leader {number} gone for {}", count(wait, "turn")),
        });
    if war[hold].leaders.is_empty() {
        "No Leaders.".to_owned()
    } else {
        format!("{}.", leaders.collect::<Vec<_>>().join(", "))
    }
}

fn powers_text(war: &War, hold: Hold) -> String {
    let dragon = war.owns_a(hold, Terrain::Throat).then_some(Power::Dragon);
    let powers: Vec<Power> = war[hold].powers.iter().copied().chain(dragon).collect();
    let ultimate = match war[hold].cooldown {
        0 => "ready".to_owned(),
        turns => format!("rests {}", count(turns, "turn")),
    };
    format!(
        "Ultimate: {ultimate}. Powers: {}.",
        if powers.is_empty() {
            "none".to_owned()
        } else {
            list(first_of(powers.iter().map(Power::to_string), |more| format!("{more} more")))
        }
    )
}

/// What is at work on a Hold.
fn effects(war: &War, hold: Hold) -> Vec<String> {
    let realm = &war[hold];
    let marked: Vec<_> =
        war.marks.iter().map(|(at, _)| *at).filter(|at| war.owns(hold, *at)).collect();
    let marked = (!marked.is_empty()).then(|| {
        let verb = if marked.len() == 1 { "is" } else { "are" };
        format!("{} {verb} Marked for Death", sector_list(&war.map, &marked))
    });
    let charmed = realm
        .charmed
        .iter()
        .map(|(by, turns)| format!("cannot attack {by} for {}", count(turns, "turn")));
    let now = war.turn.hold == hold;
    let effects = [
        realm.allies.iter().next().map(|_| format!("allied with {}", list(realm.allies.iter()))),
        (realm.skips > 0).then(|| format!("skips {}", count(realm.skips, "turn"))),
        realm.bent_by.map(|bender| format!("{bender} plays the next turn")),
        realm.fury.then(|| "+1 to all rolls".to_owned()),
        realm.ethereal.then(|| "ethereal".to_owned()),
        (realm.unbound || now && war.turn.shadow).then(|| "passes mountains and rivers".to_owned()),
        (now && war.turn.warrior > 0).then(|| format!("+{} to attack dice", war.turn.warrior)),
        realm.uproar.then(|| "may move the capital".to_owned()),
    ];
    effects.into_iter().flatten().chain(charmed).chain(marked).collect()
}
