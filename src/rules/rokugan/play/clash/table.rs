//! The battle that Warlords play elsewhere, and report (R20).

use super::end;
use super::step::ClashStep;
use crate::rules::rokugan::event::{ClashEvent, Event, GmTask};
use crate::rules::rokugan::order::Act;
use crate::rules::rokugan::state::{ArmyId, Report, Stage};
use crate::rules::seam::{Actor, Audience, Score};

pub fn open(clash: &mut ClashStep) {
    clash.fight.stage = Stage::Table { asking: true, report: None };
    clash.record(|| ClashEvent::TableOpened);
    if clash.fight.armies().any(|army| clash.game.public.leader(army).is_none()) {
        call_gm(clash, GmTask::NoWarlord);
    }
}

fn call_gm(clash: &mut ClashStep, why: GmTask) {
    let (at, fight) = (clash.at, &clash.fight);
    clash.res.emit(Audience::Gm, || Event::GmNeeded {
        at,
        armies: fight.armies().collect(),
        report: fight.report().cloned(),
        why,
    });
}

fn open_window(clash: &mut ClashStep, report: Option<Report>) {
    clash.fight.stage = Stage::Table { asking: true, report };
    clash.fight.step += 1;
}

/// Opens a new window, so that the Warlords have buttons for this turn.
pub fn ask_again(clash: &mut ClashStep) {
    if clash.fight.is_at_table() {
        open_window(clash, clash.fight.report().cloned());
    }
}

pub fn stop_asking(clash: &mut ClashStep) {
    if let Stage::Table { asking, .. } = &mut clash.fight.stage {
        *asking = false;
    }
    if clash.fight.report().is_some() {
        call_gm(clash, GmTask::Unconfirmed);
    }
}

pub fn act(clash: &mut ClashStep, by: Actor, army: ArmyId, act: &Act) {
    match (act, clash.fight.report().cloned()) {
        (Act::Truce, _) => clash.offer_truce(army),
        (Act::Pass, _) => finish_go(clash, army),
        (Act::Report(report), Some(open)) if report.agrees_with(&open) => confirm(clash, by, open),
        (Act::Report(report), _) => {
            open_window(clash, Some(report.clone()));
            clash.record(|| ClashEvent::Reported(report.clone()));
            confirm(clash, by, report.clone());
        }
        (Act::Confirm, Some(report)) => confirm(clash, by, report),
        (Act::Dispute, Some(_)) => {
            if by != Actor::Gm {
                call_gm(clash, GmTask::Disputed);
            }
            clash.record(|| ClashEvent::Disputed);
            open_window(clash, None);
        }
        (Act::Confirm | Act::Dispute, None)
        | (Act::Meet(_) | Act::Attack { .. } | Act::Withdraw | Act::Pick(_), _) => {}
    }
}

fn finish_go(clash: &mut ClashStep, army: ArmyId) {
    let seat = clash.fight.seats().position(|other| other == army).unwrap_or(0);
    clash.fight.seated.rotate_left(seat);
    clash.next_go(army);
    ask_again(clash);
}

/// Confirms a report for the armies that someone leads, or for all if that is the GM.
fn confirm(clash: &mut ClashStep, by: Actor, mut report: Report) {
    let public = &clash.game.public;
    let speaks_for = |army| by == Actor::Gm || public.leader(army).map(Actor::Seat) == Some(by);
    report.unconfirmed.retain(|army| !speaks_for(*army));
    if report.unconfirmed.is_empty() {
        return carry_out(clash, &report);
    }
    clash.record(|| ClashEvent::AwaitsConfirmation(report.unconfirmed.clone()));
    clash.fight.stage = Stage::Table { asking: true, report: Some(report) };
}

fn carry_out(clash: &mut ClashStep, report: &Report) {
    let winner = report.winner;
    open_window(clash, None);
    clash.clear_truce_offers();
    for &army in &report.eliminated {
        end::eliminate(clash, army, Some(winner));
    }
    let spared: Vec<ArmyId> = clash.fight.opponents(winner).collect();
    if report.outright && !spared.is_empty() {
        clash.record(|| ClashEvent::Spared { winner, spared });
        clash.ended_in_peace = clash.fight.waiting.is_empty();
        clash.tally(winner, Score::FightsWon, clash.ended_in_peace.into());
    }
    if !clash.fight.waiting.is_empty() {
        finish_go(clash, winner);
    }
}
