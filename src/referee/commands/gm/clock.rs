//! `/gm close`, `extend`, `pause`, `resume` and `undo`.

use crate::ledger::Act;
use crate::referee::campaign::{Campaign, Status, log};
use crate::referee::failure::Failure;
use crate::referee::instance::Referee;
use crate::referee::present::cards;
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::request::guards::{gm_viewer, need_in_play, need_in_time};
use crate::referee::timing::{Extension, length_text};
use crate::referee::transaction::{CampaignTx, clocks};
use crate::rules::seam::{Audience, Card, Refusal, Tone, Viewer, Window};
use crate::store::{Connection, history};
use crate::text::names::NameError;
use crate::text::{bold, code, list, names};

const MAX_DEADLINES_SHOWN: usize = 5;

/// The windows that a command names.
struct Named {
    windows: Vec<Window>,
    /// The GM has a seat that knows of no such window, so whether there is one is a secret.
    is_blind: bool,
}

/// By default the turn, or the short windows that its close opened.
fn named_windows(campaign: &Campaign, request: &ParsedRequest) -> Result<Named, Refusal> {
    need_in_play(campaign)?;
    let open: Vec<Window> = campaign.windows().into_iter().map(|(window, _)| window).collect();
    let turn = open.iter().find(|window| window.is_turn()).cloned();
    let Some(typed) = request.command.get("window") else {
        // A window that stands in for the turn, such as a veto, is about no one place. Fights are,
        // and they go on.
        let main = turn.or_else(|| open.iter().find(|window| window.about.is_none()).cloned());
        return Ok(Named { windows: main.map_or(open, |main| vec![main]), is_blind: false });
    };
    let kind = |window: &&Window| {
        names::same(window.id.name, typed) || (window.is_turn() && names::same("turn", typed))
    };
    let among = |windows: &[Window]| {
        if windows.iter().any(|window| kind(&window)) {
            return Ok(open.iter().filter(kind).cloned().collect());
        }
        let named = windows.iter().map(|window| (cards::window_name(campaign, window), window));
        names::find("open window", typed, named).map(|window| vec![window.clone()])
    };
    let viewer = gm_viewer(campaign, &request.caller);
    let known: Vec<Window> =
        open.iter().filter(|window| campaign.shows(viewer, window)).cloned().collect();
    match among(&known) {
        Err(NameError::Unknown { .. }) if viewer != Viewer::Gm => {
            Ok(Named { windows: among(&open).unwrap_or_default(), is_blind: true })
        }
        found => Ok(Named { windows: found?, is_blind: false }),
    }
}

/// The answer for a window that the GM's seat does not know of, whether or not it is open.
fn blind_reply(done: &str) -> Reply {
    Reply::text(format!("✅ Your seat knows of no such window. If one is open, it is {done}."))
}

pub fn close(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let Named { windows, is_blind } = named_windows(&tx.campaign, request)?;
    need_in_time(&tx.campaign, &request.caller)?;
    // A GM who closes turns by hand is watching, so the campaign is not idle.
    tx.campaign.state.played = true;
    let closed = list(windows.iter().map(|window| cards::window_name(&tx.campaign, window)));
    let mut some_are_left = false;
    for window in windows {
        some_are_left = tx.is_full();
        if some_are_left {
            break;
        }
        if tx.campaign.windows().iter().any(|(open, _)| open.id == window.id) {
            let line =
                format!("📋 The GM closed {} early.", cards::window_name(&tx.campaign, &window));
            tx.record(Act::Notice);
            tx.tell_concerned(&window, Card::note(line));
            tx.act(Act::Close { window: window.id.to_string(), by_gm: true })?;
            tx.settle()?;
        }
    }
    Ok(if is_blind {
        blind_reply("closed")
    } else if !tx.author_sees_all() {
        Reply::text("✅ Closed.")
    } else if some_are_left {
        Reply::text("✅ Closed as many as can be at once. Send it again for the rest.")
    } else {
        Reply::text(format!("✅ Closed: {closed}."))
    })
}

pub fn extend(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let extension = Extension::parse(request.command.need("by")?, tx.campaign.state.pace.zone())?;
    let Named { windows, is_blind } = named_windows(&tx.campaign, request)?;
    let done = match extension {
        Extension::By(_) => format!("✅ The deadline is {extension} later."),
        Extension::Until(..) if tx.campaign.state.status == Status::Paused => {
            let why = "The clock is stopped, so a deadline has no time yet. \
                       Give a length, or resume first.";
            return Err(Refusal::not_now(why));
        }
        Extension::Until(..) => "✅ The deadline is moved.".to_owned(),
    };
    let (viewer, now) = (gm_viewer(&tx.campaign, &request.caller), tx.now);
    let mut lines = vec![done];
    for window in windows {
        // Neither the answer nor a refusal may tell of a window that the GM's seat does not know of.
        let is_shown = tx.campaign.shows(viewer, &window);
        let Some(clock) = tx.campaign.clock_mut(&window) else { continue };
        let was = clock.deadline;
        let Some(deadline) = extension.applied(was, now) else {
            if is_shown {
                let line = cards::deadline(&tx.campaign, &window, was);
                return Err(Refusal::not_now(format!(
                    "That is no later than the deadline. {line}"
                )));
            }
            continue;
        };
        clock.move_by(deadline - was);
        let what = format!("The GM moved the deadline by {}.", length_text(deadline - was));
        tx.record(Act::Gm { what: what.clone() });
        clocks::explain_deadline(tx, &window, &format!("📋 {what}"));
        if is_shown && lines.len() <= MAX_DEADLINES_SHOWN {
            lines.push(cards::deadline(&tx.campaign, &window, deadline));
        }
    }
    Ok(if is_blind { blind_reply("extended") } else { Reply::text(lines.join("\n")) })
}

pub fn pause(tx: &mut CampaignTx, _: &ParsedRequest) -> Result<Reply, Refusal> {
    need_in_play(&tx.campaign)?;
    if tx.campaign.state.status == Status::Paused {
        return Err(Refusal::not_now(format!(
            "It is paused already. {} starts the clock again.",
            code("/gm resume")
        )));
    }
    clocks::pause(tx);
    tx.announce_gm(
        "The GM paused the campaign. The clock is stopped, and orders are still taken.".to_owned(),
    );
    Ok(Reply::text("✅ Paused."))
}

pub fn resume(tx: &mut CampaignTx, _: &ParsedRequest) -> Result<Reply, Refusal> {
    need_in_play(&tx.campaign)?;
    if tx.campaign.state.status != Status::Paused {
        return Err(Refusal::not_now("The campaign is not paused."));
    }
    tx.announce_gm("The GM resumed the campaign.".to_owned());
    tx.campaign.state.set_alerts(Vec::new());
    clocks::resume(tx);
    Ok(Reply::text("✅ The clock runs again."))
}

pub async fn undo(
    referee: &Referee,
    db: &mut Connection,
    tx: &mut CampaignTx,
    _: &ParsedRequest<'_>,
) -> Result<Reply, Failure> {
    let campaign = &tx.campaign;
    if campaign.state.status == Status::Ended {
        let why = "The end has revealed the seed and every secret, so it cannot be undone.";
        return Err(Refusal::not_now(why).into());
    }
    need_in_play(campaign)?;
    let row =
        if campaign.state.can_undo { history::undo_point(db, campaign.id.0).await? } else { None };
    let why = "There is no close to undo. Only the last one can be undone, once.";
    let row = row.ok_or_else(|| Refusal::not_now(why))?;
    let game = log::open_snapshot(db, referee.registry(), campaign, row).await?;
    tx.record(Act::Undo);
    tx.restore(game);
    let line = format!(
        "The GM undid the last close. It is {} again, with the orders as they stood; the dice \
         will be fresh.",
        bold(tx.campaign.game.title())
    );
    tx.tell(Audience::All, Card::new("↩️ Undone").line(&line).tone(Tone::Warning));
    Ok(Reply::text(format!("✅ {line}")))
}
