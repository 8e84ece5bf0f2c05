//! Who plays their turns, who must be reminded, and who has stopped.

use super::tx::CampaignTx;
use super::{clocks, pings};
use crate::referee::campaign::{MAX_MISSED_TURNS, Status};
use crate::referee::ids::MemberId;
use crate::referee::present::buttons::Action;
use crate::report::{BUTTONS_IN_A_ROW, MAX_ROWS, Message, Weight};
use crate::rules::seam::{Game, Seat, Window};
use crate::text::{bold, code, count, list};

/// Notes that a seat is being played.
pub fn note_activity(tx: &mut CampaignTx, seat: Seat) {
    tx.campaign.state.played |= tx.campaign.holder(seat).member().is_some();
    if let Some(seat_state) = tx.campaign.seat_mut(seat) {
        seat_state.missed = 0;
    }
    for clock in &mut tx.campaign.state.clocks {
        if !clock.ordered.contains(&seat) {
            clock.ordered.push(seat);
        }
    }
}

/// Reminds those who have no order, if it is time to.
pub fn remind(tx: &mut CampaignTx) {
    let campaign = &tx.campaign;
    let Some((window, clock)) = campaign.turn_window() else { return };
    if clock.reminder.is_none_or(|at| at > tx.now) {
        return;
    }
    if clock.deadline > tx.now {
        let is_unready = |seat: &Seat| {
            let is_away = campaign.seat(*seat).is_none_or(|seat_state| seat_state.away);
            !clock.ready.contains(seat) && !is_away
        };
        let unready: Vec<Seat> = window.waits_for.iter().copied().filter(is_unready).collect();
        let deadline = clock.deadline;
        tx.reminded =
            unready.iter().copied().filter(|seat| !campaign.game.has_orders(*seat)).collect();
        pings::remind(tx, &window, deadline, &unready);
    }
    if let Some(clock) = tx.campaign.clock_mut(&window) {
        clock.reminder = None;
    }
}

/// At a turn's end, counts who missed it. `before` is the game just before the close.
pub fn count_missed_turns(tx: &mut CampaignTx, window: &Window, before: &dyn Game) {
    let ordered =
        tx.campaign.clock_mut(window).map(|clock| clock.ordered.clone()).unwrap_or_default();
    let mut absent = Vec::new();
    for &seat in &window.waits_for {
        let Some(member) = tx.campaign.holder(seat).member() else { continue };
        let played = ordered.contains(&seat) || before.has_orders(seat);
        tx.campaign.state.played |= played;
        let Some(seat_state) = tx.campaign.seat_mut(seat) else { continue };
        seat_state.missed = if played { 0 } else { seat_state.missed + 1 };
        absent.extend((seat_state.missed == MAX_MISSED_TURNS).then_some((seat, member)));
    }
    // As many as one message has buttons for.
    for some in absent.chunks(MAX_ROWS * BUTTONS_IN_A_ROW) {
        offer_substitutes(tx, some);
    }
}

fn offer_substitutes(tx: &mut CampaignTx, absent: &[(Seat, MemberId)]) {
    let campaign = &tx.campaign;
    let text = format!(
        "💤 {} {} missed two turns of {}, and will no longer hold up an early close. \
         For a substitute, use {}.",
        list(absent.iter().map(|(seat, _)| campaign.describe(*seat))),
        if absent.len() == 1 { "has" } else { "have" },
        bold(&campaign.state.name),
        code("/gm substitute")
    );
    let button = |&(seat, member): &(Seat, MemberId)| {
        let action = Action::run(format!(
            "gm computer side:#{} player:#{member}",
            campaign.game.place(seat)?.side.0
        ));
        Some(action.button(
            campaign.id,
            format!("Let the computer play for {}", campaign.name_of(member)),
            Weight::Main,
        ))
    };
    let message = Message::text(text).with_buttons(absent.iter().filter_map(button));
    // Whether a seat was marching is a secret from a GM who plays.
    for gm in tx.campaign.state.gms.clone() {
        if tx.campaign.sees_all(gm) {
            tx.dm(gm, message.clone());
        }
    }
}

/// At a round's end, pauses a campaign that nobody has played for too long.
pub fn count_idle_round(tx: &mut CampaignTx) {
    let seated = tx.campaign.people().next().is_some();
    let over = tx.campaign.game.outcome().is_some();
    let state = &mut tx.campaign.state;
    state.idle_rounds =
        if std::mem::take(&mut state.played) || !seated { 0 } else { state.idle_rounds + 1 };
    let limit = state.house.idle_turns;
    if limit > 0 && state.idle_rounds >= limit && state.status == Status::Running && !over {
        let rounds = count(limit, "round");
        let why = format!("Nobody has given an order for {rounds}. The GM can resume it.");
        clocks::pause_because(tx, &why);
    }
}
