//! A Warlord's commands, and the GM's reports from the table.

use super::lookup;
use crate::rules::kit::named::Named;
use crate::rules::rokugan::check::{self, Illegal, seat};
use crate::rules::rokugan::order::{Act, FightVerb, Order};
use crate::rules::rokugan::state::{Answer, ArmyId, Fight, Report, Tactic};
use crate::rules::rokugan::text::refusals::{self, explained, sought};
use crate::rules::rokugan::view::View;
use crate::rules::seam::{Command, Refusal};
use crate::text::names;

/// The viewer's armies that a command may mean.
fn meant_armies(view: &View, command: &Command) -> Result<Vec<ArmyId>, Refusal> {
    let me = explained(view, seat::warlord(view))?;
    let Some(unit) = command.get("unit") else { return Ok(view.led().collect()) };
    let army = lookup::own_army(&view.public.land, me.clan, unit)?;
    explained(view, seat::leads(view, army))?;
    Ok(vec![army])
}

/// With no army named, it is for the only one that has Resources.
pub fn send_back(view: &View, command: &Command) -> Result<Order, Refusal> {
    let mut armies = meant_armies(view, command)?;
    if armies.iter().any(|army| view.resources(*army) > 0) {
        armies.retain(|army| view.resources(*army) > 0);
    } else {
        armies.truncate(1);
    }
    let [army] = armies[..] else { return Err(refusals::needs_unit(&view.public.land, armies)) };
    Ok(Order::SendBack { army, count: command.number("count")?.unwrap_or(1) })
}

/// With no army named, it is for the only fight in which it is legal, or else the only one of those
/// that waits for the viewer.
pub fn order(view: &View, command: &Command, verb: FightVerb) -> Result<Order, Refusal> {
    let mut fights = meant_fights(view, command, verb)?;
    fights.sort_by_key(|(army, fight)| !fight.awaits(*army));
    let tries: Vec<Result<_, Refusal>> = fights
        .iter()
        .map(|&(army, fight)| Ok((army, fight, legal_act(view, command, verb, army)?)))
        .collect();
    let mut able = tries.iter().flatten();
    let Some(&(army, fight, ref act)) = able.next() else {
        let first_error = tries.into_iter().find_map(Result::err);
        return first_error.map_or_else(|| explained(view, Err(Illegal::NoClash)), Err);
    };
    // `/battle` takes no unit, so it answers one meeting after another.
    if verb != FightVerb::Battle
        && let Some(&(other, ..)) =
            able.find(|(other, its, _)| !its.has(army) && its.awaits(*other) == fight.awaits(army))
    {
        return Err(refusals::needs_unit(&view.public.land, [army, other]));
    }
    Ok(Order::Fight { army, act: act.clone() })
}

/// The fights that a command may be for, each with the army in whose name it would be given.
fn meant_fights<'a>(
    view: &'a View,
    command: &Command,
    verb: FightVerb,
) -> Result<Vec<(ArmyId, &'a Fight)>, Refusal> {
    if !view.is_gm {
        let armies = meant_armies(view, command)?.into_iter();
        return Ok(armies.filter_map(|army| Some((army, &view.clash_of(army)?.fight))).collect());
    }
    explained(view, seat::gm_may(verb))?;
    let all = view.clashes().iter().map(|seen| &seen.fight);
    let find = |unit| {
        let armies = all.clone().flat_map(Fight::armies);
        lookup::army_or_warlord(&view.public, sought::FIGHTING_ARMY, unit, armies)
    };
    let named = command.get("unit").map(find).transpose()?;
    let meant = all.filter(|fight| named.is_none_or(|army| fight.has(army)));
    Ok(meant.filter_map(|fight| Some((fight.acting()?, fight))).collect())
}

/// What a command means for one army. It is checked here too, because legality picks the army.
fn legal_act(
    view: &View,
    command: &Command,
    verb: FightVerb,
    army: ArmyId,
) -> Result<Act, Refusal> {
    let fight = explained(view, check::fight::verb(view, army, verb))?;
    let act = match verb {
        FightVerb::Battle => {
            if command.get("target").is_some() {
                opponent(view, command, "target", army, fight)?;
            }
            Act::Meet(Answer::Fight)
        }
        FightVerb::Truce if fight.is_meeting() => Act::Meet(Answer::Truce),
        FightVerb::Truce => Act::Truce,
        FightVerb::Attack => {
            Act::Attack { target: opponent(view, command, "target", army, fight)?, tactic: None }
        }
        FightVerb::Tactic => Act::Pick(Tactic::parse(command.need("pair")?)?),
        FightVerb::Withdraw => Act::Withdraw,
        FightVerb::Report => Act::Report(report(view, command, army, fight)?),
        FightVerb::Confirm => Act::Confirm,
        FightVerb::Dispute => Act::Dispute,
        FightVerb::Pass => Act::Pass,
    };
    explained(view, check::fight::act(view, army, &act))?;
    Ok(act)
}

/// The opponent that an option names, or the only one that it could.
fn opponent(
    view: &View,
    command: &Command,
    option: &str,
    army: ArmyId,
    fight: &Fight,
) -> Result<ArmyId, Refusal> {
    let opponents: Vec<ArmyId> = fight.opponents(army).collect();
    if let (None, [only]) = (command.get(option), &opponents[..]) {
        return Ok(*only);
    }
    let typed = command.need(option)?;
    lookup::army_or_warlord(&view.public, sought::OPPONENT, typed, opponents.into_iter())
}

/// `loser:` reports an elimination, and `winner:` alone a win outright.
fn report(view: &View, command: &Command, army: ArmyId, fight: &Fight) -> Result<Report, Refusal> {
    let seated =
        |typed| lookup::army_or_warlord(&view.public, sought::SEATED, typed, fight.seats());
    let named = |option| command.get(option).map(seated).transpose();
    match (named("winner")?, named("loser")?) {
        (None, None) => Err(refusals::empty_report()),
        (Some(winner), Some(loser)) => Ok(Report::elimination(winner, loser)),
        (None, Some(loser)) if loser.clan() != army.clan() && !view.is_gm => {
            Ok(Report::elimination(army, loser))
        }
        (None, Some(loser)) => {
            Ok(Report::elimination(opponent(view, command, "winner", loser, fight)?, loser))
        }
        (Some(winner), None) => {
            Ok(Report::win(fight, winner, &spared(view, command, winner, fight)?))
        }
    }
}

fn spared(
    view: &View,
    command: &Command,
    winner: ArmyId,
    fight: &Fight,
) -> Result<Vec<ArmyId>, Refusal> {
    let Some(list) = command.get("spare").filter(|list| !names::same(list, "none")) else {
        return Ok(Vec::new());
    };
    if names::same(list, "all") {
        return Ok(fight.opponents(winner).collect());
    }
    let find = |typed| {
        lookup::army_or_warlord(&view.public, sought::OPPONENT, typed, fight.opponents(winner))
    };
    list.split([',', ';']).flat_map(|part| part.split(" and ")).map(find).collect()
}
