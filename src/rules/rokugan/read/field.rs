//! A Warlord's orders, and the GM's reports from the table.

use super::court::resources;
use super::{own_army, player};
use crate::rules::rokugan::battle::{Answer, Claim, Fight, Stage, Tactic};
use crate::rules::rokugan::land::ArmyId;
use crate::rules::rokugan::order::{Act, Order};
use crate::rules::rokugan::roster::Role;
use crate::rules::rokugan::view::View;
use crate::rules::seam::{Command, Refusal};
use crate::text::{code, either, names};

/// The viewer's armies that a command may mean.
fn meant(view: &View, command: &Command) -> Result<Vec<ArmyId>, Refusal> {
    let me = player(view)?;
    let led: Vec<ArmyId> = view.led().collect();
    match command.get("unit").map(|unit| own_army(&view.table.land, me.clan, unit)).transpose() {
        _ if led.is_empty() && me.role == Role::Daimyo => Err(Refusal::rule(
            "R13",
            "That is for an army's Warlord. An army without one follows your stances.",
        )),
        _ if led.is_empty() => {
            Err(Refusal::not_yours("You lead no army yet. Your Daimyo names each one's Warlord."))
        }
        Ok(Some(army)) if led.contains(&army) => Ok(vec![army]),
        Ok(Some(_)) => {
            Err(Refusal::not_yours(format!("You lead only {}.", view.table.land.armies(led))))
        }
        Ok(None) => Ok(led),
        Err(refusal) => Err(refusal),
    }
}

fn which(view: &View, armies: impl Iterator<Item = ArmyId>) -> Refusal {
    let armies = either(armies.map(|army| view.table.land.army(army)));
    Refusal::unreadable(format!("That could be for {armies}. Add {}.", code("unit:")))
}

pub fn send_back(view: &View, command: &Command) -> Result<Order, Refusal> {
    let mut armies = meant(view, command)?;
    let holds = |army: ArmyId| view.troop(army).map_or(0, |troop| troop.resources);
    if armies.iter().any(|army| holds(*army) > 0) {
        armies.retain(|army| holds(*army) > 0);
    } else {
        armies.truncate(1);
    }
    let [army] = armies[..] else { return Err(which(view, armies.into_iter())) };
    let name = view.table.land.army(army);
    if view.clash_of(army).is_some_and(|seen| !seen.fight.is_meeting()) {
        return Err(Refusal::rule(
            "R18",
            format!("{name} is in a fight. Send Resources back when it is over."),
        ));
    }
    Ok(Order::SendBack { army, count: resources(command, holds(army), &format!("{name} has"))? })
}

pub fn read(view: &View, command: &Command) -> Result<Order, Refusal> {
    let mut fights: Vec<(ArmyId, &Fight)> = if view.is_gm {
        view.clashes().iter().filter_map(|seen| Some((seen.fight.acting()?, &seen.fight))).collect()
    } else {
        meant(view, command)?
            .into_iter()
            .filter_map(|army| Some((army, &view.clash_of(army)?.fight)))
            .collect()
    };
    if view.is_gm {
        if !matches!(command.verb.as_str(), "report" | "confirm" | "dispute") {
            return Err(Refusal::not_yours("That is for an army's Warlord."));
        }
        if let Some(unit) = command.get("unit") {
            let armies = fights.iter().flat_map(|(_, fight)| fight.armies());
            let army = pick(view, "army in a battle", unit, armies)?;
            fights.retain(|(_, fight)| fight.has(army));
        }
    }
    fights.sort_by_key(|(army, fight)| !fight.awaits(*army));
    let tries: Vec<_> = fights
        .iter()
        .map(|&(army, fight)| Ok((army, fight, act(view, command, army, fight)?)))
        .collect();
    let mut able = tries.iter().flatten();
    let Some((army, fight, act)) = able.next() else {
        let why = tries.into_iter().find_map(Result::err);
        return Err(
            why.unwrap_or_else(|| Refusal::not_now("No meeting or battle is waiting for that."))
        );
    };
    // `/battle` takes no unit, so it answers one meeting after another.
    let rival =
        able.find(|(other, its, _)| !its.has(*army) && its.awaits(*other) == fight.awaits(*army));
    match rival.filter(|_| command.verb != "battle") {
        Some((other, ..)) => Err(which(view, [*army, *other].into_iter())),
        None => Ok(Order::Fight { army: *army, act: act.clone() }),
    }
}

fn pick(
    view: &View,
    what: &'static str,
    typed: &str,
    from: impl Iterator<Item = ArmyId>,
) -> Result<ArmyId, Refusal> {
    let table = &view.table;
    let spellings = |army| {
        let warlord = table.leader(army).map(|seat| table.called(seat).to_owned());
        [Some(table.land.army(army)), warlord].map(|name| Some((name?, army)))
    };
    let armies: Vec<ArmyId> = from.collect();
    let by_army =
        names::find(what, typed, armies.iter().map(|army| (table.land.army(*army), *army)));
    let by_warlord =
        || names::find(what, typed, armies.iter().copied().flat_map(spellings).flatten());
    Ok(by_army.or_else(|error| by_warlord().map_err(|_| error))?)
}

/// The army that an option names, or the only one that it could.
fn opponent(
    view: &View,
    command: &Command,
    option: &str,
    army: ArmyId,
    fight: &Fight,
) -> Result<ArmyId, Refusal> {
    match (command.get(option), &fight.opponents(army).collect::<Vec<_>>()[..]) {
        (Some(typed), _) => pick(view, "opponent here", typed, fight.opponents(army)),
        (None, [only]) => Ok(*only),
        (None, _) => Err(Refusal::Missing(option.to_owned())),
    }
}

fn act(view: &View, command: &Command, army: ArmyId, fight: &Fight) -> Result<Act, Refusal> {
    let (verb, land) = (command.verb.as_str(), &view.table.land);
    if fight.fighter(army).is_none() {
        return Err(Refusal::rule(
            "R17",
            format!("{} waits until the present go is over.", land.army(army)),
        ));
    }
    match (verb, &fight.stage) {
        ("battle", Stage::Meeting) if command.get("target").is_none() => {
            Ok(Act::Meet(Answer::Fight))
        }
        ("battle", Stage::Meeting) => {
            opponent(view, command, "target", army, fight).map(|_| Act::Meet(Answer::Fight))
        }
        ("truce", Stage::Meeting) => Ok(Act::Meet(Answer::Truce)),
        (_, Stage::Meeting) => {
            let answers = format!("{} or {}", code("/battle"), code("/rokugan truce"));
            Err(Refusal::rule(
                "R13",
                format!("No battle has begun. Answer the meeting with {answers}."),
            ))
        }
        (_, Stage::Table { .. }) => at_table(view, command, army, fight),
        ("report" | "confirm" | "dispute" | "pass", _) => Err(Refusal::rule(
            "R21",
            "The bot runs the battles of this war, so there is nothing to report.",
        )),
        ("battle", _) => {
            Err(Refusal::not_now(format!("The battle has begun. On your go, {}.", code("/attack"))))
        }
        ("tactic", _) if !view.table.options.tactics => Err(Refusal::rule(
            "R21",
            "This war is fought without tactics: the dice pick the pairs.",
        )),
        ("tactic", Stage::Round(round)) if round.armies.contains(&army) => {
            Ok(Act::Pick(tactic(command)?))
        }
        ("tactic", _) => {
            Err(Refusal::not_now("You pick a tactic once you attack, or are attacked."))
        }
        (_, Stage::Round(round)) => {
            let armies = land.armies(round.armies);
            Err(Refusal::not_now(format!(
                "{armies} are picking their tactics, with {}.",
                code("/rokugan tactic")
            )))
        }
        _ if fight.acting() != Some(army) => Err(Refusal::rule(
            "R21",
            format!("Wait: the go is with {}.", land.armies(fight.acting())),
        )),
        ("attack", _) => Ok(Act::Attack {
            target: opponent(view, command, "target", army, fight)?,
            tactic: None,
        }),
        ("truce", _) => Ok(Act::Truce),
        _ if !view.table.options.withdrawal => {
            Err(Refusal::rule("R21", "This war is fought without withdrawal."))
        }
        _ if !fight.blooded => {
            Err(Refusal::rule("R21", "An army may withdraw only once a round has been fought."))
        }
        _ if fight.fighter(army).is_some_and(|fighter| fighter.cornered) => {
            Err(Refusal::rule("R21", "There is no way out this turn. Attack, or offer a truce."))
        }
        _ => Ok(Act::Withdraw),
    }
}

fn tactic(command: &Command) -> Result<Tactic, Refusal> {
    let spellings = Tactic::ALL
        .into_iter()
        .flat_map(|tactic| [(tactic.name(), tactic), (tactic.pair(), tactic)]);
    Ok(names::find("tactic", command.need("pair")?, spellings)?)
}

fn at_table(view: &View, command: &Command, army: ArmyId, fight: &Fight) -> Result<Act, Refusal> {
    match (command.verb.as_str(), fight.claim()) {
        ("report", _) => claim(view, command, army, fight).map(Act::Report),
        ("truce", _) => Ok(Act::Truce),
        ("pass", _) if fight.waiting.is_empty() => {
            Err(Refusal::rule("R17", "No army is waiting to sit down."))
        }
        ("pass", _) => Ok(Act::Done),
        ("confirm" | "dispute", None) => {
            Err(Refusal::not_now("No report is waiting to be confirmed."))
        }
        ("dispute", Some(_)) => Ok(Act::Dispute),
        ("confirm", Some(claim)) if view.is_gm || claim.unconfirmed.contains(&army) => {
            Ok(Act::Confirm)
        }
        ("confirm", Some(_)) => {
            Err(Refusal::rule("R20", "Only the loser or the GM can confirm that report."))
        }
        _ => Err(Refusal::rule(
            "R20",
            format!("This battle is played at the table. Then {}.", code("/rokugan report")),
        )),
    }
}

/// `loser:` reports an elimination, and `winner:` alone a win outright.
fn claim(view: &View, command: &Command, army: ArmyId, fight: &Fight) -> Result<Claim, Refusal> {
    let named = |option| {
        command
            .get(option)
            .map(|typed| pick(view, "army seated here", typed, fight.seats()))
            .transpose()
    };
    match (named("winner")?, named("loser")?) {
        (None, None) => {
            let (loser, winner) = (code("loser:"), code("winner:"));
            Err(Refusal::unreadable(format!(
                "Name the {loser} of an elimination, or the {winner} of the battle."
            )))
        }
        (Some(winner), Some(loser)) if winner.clan() == loser.clan() => {
            Err(Refusal::rule("R14", "An army is eliminated only by another clan's."))
        }
        (Some(winner), Some(loser)) => Ok(Claim::elimination(winner, loser)),
        (None, Some(loser)) if loser.clan() != army.clan() && !view.is_gm => {
            Ok(Claim::elimination(army, loser))
        }
        (None, Some(loser)) => {
            Ok(Claim::elimination(opponent(view, command, "winner", loser, fight)?, loser))
        }
        (Some(winner), None) => {
            let spared: Result<Vec<ArmyId>, Refusal> = match command.get("spare") {
                Some(all) if names::same(all, "all") => Ok(fight.opponents(winner).collect()),
                Some(some) if !names::same(some, "none") => {
                    let parts = some.split([',', ';']).flat_map(|part| part.split(" and "));
                    parts
                        .map(|typed| pick(view, "opponent here", typed, fight.opponents(winner)))
                        .collect()
                }
                _ => Ok(Vec::new()),
            };
            Ok(Claim::win(fight, winner, &spared?))
        }
    }
}
