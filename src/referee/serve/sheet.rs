//! Orders as DM text, one a line.

use super::lines;
use crate::referee::campaign::Campaign;
use crate::referee::commands::orders::{self, MAX_ORDERS_AT_ONCE};
use crate::referee::commands::{shared_verbs, undo};
use crate::referee::line;
use crate::referee::present::panel::turn_stamp;
use crate::referee::protocol::Reply;
use crate::referee::request::guards::{self, need_in_time, need_not_ended};
use crate::referee::request::{Caller, mentions};
use crate::referee::transaction::CampaignTx;
use crate::rules::seam::{Actor, Refusal, Viewer};
use crate::text::{code, either, names, shorten, typed};

pub fn give(tx: &mut CampaignTx, caller: &Caller, text: &str) -> Result<Reply, Refusal> {
    need_not_ended(&tx.campaign)?;
    need_in_time(&tx.campaign, caller)?;
    let (seat, turn) = (caller.seat(&tx.campaign)?, turn_stamp(&tx.campaign));
    let lines =
        tx.campaign.view(Viewer::Seat(seat)).split_sheet(&mentions::named(&tx.campaign, text));
    let lines = lines.iter().map(|line| line.trim().trim_start_matches(['•', '*', '-', ' ']));
    let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
    if lines.len() > MAX_ORDERS_AT_ONCE {
        let why =
            format!("One message can have at most {MAX_ORDERS_AT_ONCE} orders, so none was taken.");
        return Err(Refusal::unreadable(why));
    }
    let (mut answers, mut taken, mut failed) = (Vec::new(), false, false);
    for line in lines {
        let answer = lines::one(tx, line, |tx| {
            need_same_turn(&tx.campaign, &turn)?;
            if names::same(line, "undo") {
                undo::last(tx, seat)
            } else if ["unready", "not ready"].iter().any(|words| names::same(line, words)) {
                orders::mark_unready(tx, seat)
            } else if !says_ready(line) {
                give_line(tx, caller, Actor::Seat(seat), line)
            } else if failed {
                Err(Refusal::not_now("You are not marked ready, since a line above needs fixing."))
            } else {
                orders::mark_ready(tx, seat)
            }
        });
        (taken, failed) = (taken || answer.is_ok(), failed || answer.is_err());
        answers.push(answer.unwrap_or_else(|refusal| {
            format!("⚠️ {}: {refusal}", code(typed(&shorten(line, 60))))
        }));
    }
    if !taken {
        let verbs =
            either(shared_verbs::player_orders(tx.campaign.game.info()).into_iter().take(5));
        answers.push(format!(
            "Nothing was taken. Write one order a line, or use {verbs}, or the buttons of {}. \
             Write {} to learn how to play.",
            code("/orders"),
            code("help")
        ));
    }
    tx.reply_to = Some(Actor::Seat(seat));
    Ok(Reply { refused: !taken, ..Reply::text(answers.join("\n")) })
}

/// Refuses a line once an earlier one has ended the turn or the war.
fn need_same_turn(campaign: &Campaign, turn: &str) -> Result<(), Refusal> {
    if campaign.state.status.is_in_play() && turn_stamp(campaign) != turn {
        return Err(guards::too_late(campaign));
    }
    need_not_ended(campaign)
}

fn says_ready(line: &str) -> bool {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    rest.is_empty() && ["ready", "done"].iter().any(|ready| names::same(word, ready))
}

fn give_line(
    tx: &mut CampaignTx,
    caller: &Caller,
    by: Actor,
    line: &str,
) -> Result<String, Refusal> {
    let (campaign, info) = (&tx.campaign, tx.campaign.game.info());
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    // A rule set's own verb of that name comes first.
    if names::same(word, "cancel") && info.verbs.iter().all(|verb| !names::same(verb.name, word)) {
        let which = if rest.trim().is_empty() { orders::ALL } else { rest.trim() };
        return orders::take_back(tx, by, which);
    }
    let view = campaign.view(by.viewer());
    let in_own_syntax = if campaign.state.started { view.read_line(line) } else { None };
    let choice = match in_own_syntax {
        Some(choice) => choice?,
        None => {
            let command = line::order(info, line)?;
            shared_verbs::check(campaign, &command)?;
            view.read(&command)?
        }
    };
    guards::need_own_window(campaign, caller, &choice)?;
    tx.give(by, view.as_ref(), choice)
}
