//! Where a unit should go. Each town has a worth, which draws the unit the more the nearer it is,
//! and each step has a risk.

use super::estimates::{battle_chance, prey};
use super::survey::{Marcher, Survey, WAR};
use crate::rules::dice::FastRng;
use crate::rules::kit::graph;
use crate::rules::tsuke::offers::actions;
use crate::rules::tsuke::state::{Act, March, Province, Spot, Team, TownId, Unit};

/// What a town's pull is worth to a unit that waits a day. It keeps armies from pacing to and fro.
const PATIENCE: f64 = 0.8;
/// The Body that a rest heals on average in the original.
const USUAL_HEALING: f64 = 3.5;

/// How much is weighed for one order, the nearest first.
pub struct Breadth {
    goals: usize,
    roads: usize,
    /// The units that may all turn out to stay where they are.
    pub units: usize,
}

impl Breadth {
    /// In a large province, each town that is weighed costs a search of its own.
    pub fn of(land: &Province) -> Self {
        if land.is_large() {
            Self { goals: 6, roads: 4, units: 8 }
        } else {
            Self { goals: 40, roads: 16, units: 64 }
        }
    }
}

fn roads(land: &Province, town: TownId) -> Vec<(TownId, u8)> {
    graph::nearest(land[town].roads.iter().copied(), Breadth::of(land).roads, |(_, days)| days)
}

fn step(survey: &Survey, marcher: &Marcher, to: TownId, days: u8, troops: u32) -> Act {
    let attack = troops > 0 && survey.theirs[to.index()] > 0;
    let is_urgent =
        survey.is_desperate() || survey.team == Team::Lord && to == survey.board.land.capital;
    let lost = survey.board.options.stragglers(troops);
    let forced = days > 1
        && (lost == 0 || marcher.is_leader && is_urgent && 5 * lost <= troops && troops >= 6);
    Act::March { march: March { to, attack }, troops: Some(troops), forced }
}

/// What a unit does that stays where it is.
fn stay(survey: &Survey, marcher: &Marcher) -> Option<Act> {
    let (board, town) = (survey.board, marcher.town);
    let (fit, here) = (board.fit_at(survey.team, Spot::Town(town)), survey.theirs[town.index()]);
    let threat = survey.threat(town, 1);
    if fit > 0
        && threat > 0
        && survey.dares(battle_chance(board, fit, if here > 0 { here } else { threat }))
    {
        return (here > 0 || marcher.person.is_some()).then_some(Act::Battle);
    }
    let person = marcher.person?;
    let is_pressed = survey.team == Team::Lord
        && town == board.land.capital
        && survey.threat(town, 4) > survey.own[town.index()];
    let recall = if is_pressed { actions::recalls(survey.seat, person, town) } else { Vec::new() };
    Some(Act::Rest { recall, troops: None })
}

/// With `rng`, characters vary their choice between roads of much the same worth.
pub fn best(survey: &Survey, unit: Unit, mut rng: Option<&mut FastRng>) -> Option<Act> {
    let (marcher, land) = (survey.marcher(unit)?, &survey.board.land);
    let (town, stay) = (marcher.town, stay(survey, &marcher));
    if survey.theirs[town.index()] > 0 && stay == Some(Act::Battle)
        || marcher.person.is_none() && marcher.troops == 0
    {
        return stay;
    }
    if let Some(target) = marcher.person.and_then(|person| prey(survey.seat, person.id)) {
        return Some(Act::Duel { target, champion: None });
    }
    let (away, most) = (land.days_from(town), Breadth::of(land).goals);
    let mut goals: Vec<TownId> =
        land.ids().filter(|goal| *goal != town && away[goal.index()] <= survey.days_left).collect();
    if goals.len() > most {
        goals.select_nth_unstable_by_key(most, |goal| away[goal.index()]);
        goals.truncate(most);
    }
    let goals: Vec<(TownId, f64)> = goals
        .into_iter()
        .map(|goal| (goal, survey.worth(&marcher, goal)))
        .filter(|it| it.1 > 0.0)
        .collect();
    let hurt = marcher
        .person
        .map_or(0.0, |it| f64::from(it.stats.wounds()) / f64::from(it.stats.max_body()));
    let guards = survey.team == Team::Lord
        && town == land.capital
        && survey.keep(town) > survey.own[town.index()];

    let draw = |next: TownId, days: u8| {
        let pull = |&(goal, worth): &(TownId, f64)| {
            let way = u32::from(days) + land.days(goal, next);
            worth / f64::from(1 + way + 2 * (way - away[goal.index()]))
        };
        let (most, all) = goals
            .iter()
            .map(pull)
            .fold((0.0, 0.0), |(most, all), pull: f64| (pull.max(most), all + pull));
        most + 0.05 * all
    };
    let idle = (PATIENCE * draw(town, 1)).max(0.3)
        + survey.ambush(&marcher, town)
        + 4.0 * hurt * hurt * (survey.board.options.healing.mean() / USUAL_HEALING).min(2.0)
        + if guards { WAR } else { 0.0 };
    let mut best = (idle - survey.risk(&marcher, town, 1, marcher.troops), stay);
    for (next, days) in roads(land, town) {
        let (theirs, friends) =
            (survey.theirs[next.index()], survey.own[next.index()] + survey.coming[next.index()]);
        if marcher.troops > 0
            && theirs > 0
            && !survey.dares(battle_chance(survey.board, marcher.troops + friends, theirs))
        {
            continue;
        }
        let whim = match &mut rng {
            Some(rng) if marcher.person.is_some() => 0.8 + 0.4 * rng.share(),
            _ => 1.0,
        };
        let score = draw(next, days) * whim - survey.risk(&marcher, next, days, marcher.troops);
        if score > best.0 {
            best = (score, Some(step(survey, &marcher, next, days, marcher.troops)));
        }
        // A cornered leader leaves the troops behind, and slips away unseen.
        let alone = -0.5 * f64::from(marcher.troops) - survey.risk(&marcher, next, days, 0);
        if marcher.is_leader && alone > best.0 {
            best = (alone, Some(step(survey, &marcher, next, days, 0)));
        }
    }
    best.1
}

/// For `search` to weigh.
pub fn options(survey: &Survey, unit: Unit) -> Vec<Act> {
    let Some(marcher) = survey.marcher(unit) else { return Vec::new() };
    let (board, town) = (survey.board, marcher.town);
    let most = board.most_troops(survey.team, unit);
    let mut acts = vec![if marcher.person.is_some() { Act::REST } else { Act::Wait }];
    for (next, days) in roads(&board.land, town) {
        let attacks = survey.theirs[next.index()] > 0;
        let sizes = [Some(marcher.troops), (attacks && most > marcher.troops).then_some(most)];
        let sizes =
            sizes.into_iter().flatten().filter(|troops| *troops > 0 || marcher.person.is_some());
        for troops in sizes {
            acts.push(step(survey, &marcher, next, days, troops));
            if days > 1 && troops >= 5 {
                acts.push(Act::March {
                    march: March { to: next, attack: attacks },
                    troops: Some(troops),
                    forced: true,
                });
            }
        }
    }
    if survey.threat(town, 1) > 0 && board.fit_at(survey.team, Spot::Town(town)) > 0 {
        acts.push(Act::Battle);
    }
    if let Some(person) = marcher.person {
        let recall = actions::recalls(survey.seat, person, town);
        acts.extend((!recall.is_empty()).then_some(Act::Rest { recall, troops: None }));
        let foe = board
            .members_at(survey.team.enemy(), person.spot)
            .find(|it| survey.seat.faces(person.id, it.id));
        acts.extend(foe.map(|foe| Act::Duel { target: foe.id, champion: None }));
    }
    acts
}
