//! What a Warlord may do (R13 to R21), and what the GM may report from a table.

use super::illegal::{Illegal, require};
use super::seat;
use crate::rules::rokugan::order::{Act, FightVerb};
use crate::rules::rokugan::state::{ArmyId, Fight, Report, Stage};
use crate::rules::rokugan::view::View;

/// R18.
pub fn send_back(view: &View, army: ArmyId, count: u32) -> Result<(), Illegal> {
    seat::leads(view, army)?;
    let is_in_battle = view.clash_of(army).is_some_and(|seen| !seen.fight.is_meeting());
    require(!is_in_battle, Illegal::ResourcesInBattle(army))?;
    can_spare(view, army, count)
}

pub(super) fn can_spare(view: &View, army: ArmyId, count: u32) -> Result<(), Illegal> {
    let resources = view.resources(army);
    require(count > 0, Illegal::ZeroResources)?;
    require(count <= resources, Illegal::ArmyHasOnly { army, resources })
}

pub fn act(view: &View, army: ArmyId, act: &Act) -> Result<(), Illegal> {
    let fight = verb(view, army, act.verb())?;
    match *act {
        Act::Meet(_) => require(fight.is_meeting(), Illegal::BattleHasBegun),
        Act::Truce => require(!fight.is_meeting(), Illegal::NoBattleYet),
        Act::Attack { target, tactic } => {
            require(fight.opponents(army).any(|it| it == target), Illegal::NotOpponent(target))?;
            require(tactic.is_none() || view.public.options.tactics, Illegal::NoTactics)
        }
        Act::Report(ref result) => report(fight, result),
        Act::Withdraw | Act::Pick(_) | Act::Confirm | Act::Dispute | Act::Pass => Ok(()),
    }
}

/// The fight in which the viewer may now use a command for this army, whatever its options.
pub fn verb(view: &View, army: ArmyId, verb: FightVerb) -> Result<&Fight, Illegal> {
    if view.is_gm {
        seat::gm_may(verb)?
    } else {
        seat::leads(view, army)?
    }
    let fight = &view.clash_of(army).ok_or(Illegal::NoClash)?.fight;
    require(fight.is_seated(army), Illegal::NotSeated(army))?;
    match &fight.stage {
        Stage::Meeting => {
            require(matches!(verb, FightVerb::Battle | FightVerb::Truce), Illegal::NoBattleYet)?;
        }
        Stage::Go | Stage::Round(_) => with_dice(view, army, fight, verb)?,
        Stage::Table { .. } => at_table(view, army, fight, verb)?,
    }
    Ok(fight)
}

/// R21.
fn with_dice(view: &View, army: ArmyId, fight: &Fight, verb: FightVerb) -> Result<(), Illegal> {
    let options = &view.public.options;
    let round = if let Stage::Round(round) = fight.stage { Some(round) } else { None };
    let has_go = || match round {
        Some(round) => Err(Illegal::PickingTactics(round.armies)),
        None => require(fight.acting() == Some(army), Illegal::GoIsWith(fight.acting())),
    };
    match verb {
        FightVerb::Report | FightVerb::Confirm | FightVerb::Dispute | FightVerb::Pass => {
            Err(Illegal::PlayedWithDice)
        }
        FightVerb::Battle => Err(Illegal::BattleHasBegun),
        FightVerb::Tactic => {
            require(options.tactics, Illegal::NoTactics)?;
            require(round.is_some_and(|round| round.armies.contains(&army)), Illegal::NotInRound)
        }
        FightVerb::Attack | FightVerb::Truce => has_go(),
        FightVerb::Withdraw => {
            has_go()?;
            require(options.withdrawal, Illegal::NoWithdrawal)?;
            require(fight.has_fought, Illegal::NoRoundYet)?;
            require(fight.fighter(army).is_some_and(|it| !it.cornered), Illegal::Cornered)
        }
    }
}

/// R20.
fn at_table(view: &View, army: ArmyId, fight: &Fight, verb: FightVerb) -> Result<(), Illegal> {
    match verb {
        FightVerb::Report | FightVerb::Truce => Ok(()),
        FightVerb::Pass => require(!fight.waiting.is_empty(), Illegal::NobodyWaiting),
        FightVerb::Dispute => require(fight.report().is_some(), Illegal::NoReport),
        FightVerb::Confirm => {
            let report = fight.report().ok_or(Illegal::NoReport)?;
            require(view.is_gm || report.unconfirmed.contains(&army), Illegal::NotLoser)
        }
        FightVerb::Battle | FightVerb::Attack | FightVerb::Tactic | FightVerb::Withdraw => {
            Err(Illegal::PlayedAtTable)
        }
    }
}

/// A report must be of seated armies, and must wait for every loser's word (R14, R20).
fn report(fight: &Fight, report: &Report) -> Result<(), Illegal> {
    let winner = report.winner;
    let expected = if report.outright {
        let spared: Vec<ArmyId> =
            fight.opponents(winner).filter(|army| !report.eliminated.contains(army)).collect();
        Report::win(fight, winner, &spared)
    } else {
        let loser = report.eliminated.first().filter(|loser| fight.is_seated(**loser));
        let loser = *loser.ok_or(Illegal::ReportDoesNotFit)?;
        require(loser.clan() != winner.clan(), Illegal::SameClan)?;
        Report::elimination(winner, loser)
    };
    require(fight.is_seated(winner) && *report == expected, Illegal::ReportDoesNotFit)
}
