//! Putting people and computers in seats, and taking them out.

use super::tx::CampaignTx;
use super::watchers;
use crate::ledger::Act;
use crate::referee::campaign::{Campaign, Holder, MAX_PLAYERS, SeatState, Status};
use crate::referee::present::buttons::Action;
use crate::referee::present::joining;
use crate::report::Weight;
use crate::rules::seam::{Actor, Audience, Card, Joining, Refusal, Seat, Side, SideId};
use crate::text::{bold, code, names};

/// The role that was typed, or else the one most needed.
pub fn choose_role(
    campaign: &Campaign,
    side: SideId,
    typed: Option<&str>,
) -> Result<&'static str, Refusal> {
    let roles = campaign.game.info().roles;
    if let Some(typed) = typed {
        let titles = roles.iter().filter_map(|role| Some((campaign.game.role_title(role)?, *role)));
        let usual = roles.iter().map(|role| ((*role).to_owned(), *role));
        return Ok(names::find("role", typed, titles.chain(usual))?);
    }
    let vacant = || {
        vacancy(campaign, side, None)
            .and_then(|seat| campaign.game.place(seat))
            .map(|place| place.role)
    };
    let open =
        campaign.game.sides().get(side.index()).and_then(|side| side.open_roles.first().copied());
    let role = if campaign.state.started { vacant().or(open) } else { open.or_else(vacant) };
    role.ok_or_else(|| {
        Refusal::not_now(format!(
            "{} has no seat left. Try another side.",
            campaign.side_name(side)
        ))
    })
}

/// A seat that no person holds: an empty one before a computer's.
pub fn vacancy(campaign: &Campaign, side: SideId, role: Option<&str>) -> Option<Seat> {
    let fits = |seat: Seat| {
        campaign
            .game
            .place(seat)
            .is_some_and(|place| place.side == side && role.is_none_or(|role| role == place.role))
    };
    let free = campaign
        .seats()
        .filter(|(seat, seat_state)| seat_state.holder.member().is_none() && fits(*seat));
    free.min_by_key(|(_, seat_state)| seat_state.holder != Holder::Empty).map(|(seat, _)| seat)
}

/// Empties a seat. Before the start it leaves the game; later its pieces stay.
pub fn vacate(tx: &mut CampaignTx, seat: Seat) -> Result<(), Refusal> {
    let started = tx.campaign.state.started;
    if !started {
        tx.act(Act::Leave { seat })?;
    }
    note_holder(&mut tx.campaign, seat);
    if let Some(seat_state) = tx.campaign.seat_mut(seat) {
        seat_state.holder = if started { Holder::Empty } else { Holder::Gone };
    }
    Ok(())
}

/// Gives a seat that is in the game to another holder.
pub fn hand_over(tx: &mut CampaignTx, seat: Seat, holder: Holder) -> Result<(), Refusal> {
    let player = holder
        .member()
        .map_or_else(|| computer_name(seat.0.into()), |member| tx.campaign.name_of(member));
    tx.act(Act::HandOver { seat, player })?;
    occupy(tx, seat, holder);
    Ok(())
}

pub fn computer_name(seat: usize) -> String {
    format!("Computer {}", seat + 1)
}

fn occupy(tx: &mut CampaignTx, seat: Seat, holder: Holder) {
    note_holder(&mut tx.campaign, seat);
    if let Some(seat_state) = tx.campaign.seat_mut(seat) {
        *seat_state =
            SeatState { last: holder.member().or(seat_state.last), ..SeatState::new(holder) };
    }
    for clock in &mut tx.campaign.state.clocks {
        clock.ready.retain(|ready| *ready != seat);
        clock.notified.retain(|told| *told != seat);
    }
}

/// Notes that whoever is about to give up a seat has seen its secrets.
fn note_holder(campaign: &mut Campaign, seat: Seat) {
    if let Some(member) = campaign.holder(seat).member().filter(|_| campaign.state.started) {
        campaign.state.sight.seats.insert((member, seat));
    }
}

/// Notes who can see every secret as a transaction ends, and so until the next one.
pub fn note_sight(tx: &mut CampaignTx) {
    watchers::prune(tx);
    let (campaign, acts) = (&mut tx.campaign, || tx.entries.iter().map(|entry| &entry.act));
    let state = &mut campaign.state;
    state.sight.lobby_orders |=
        !state.started && acts().any(|act| matches!(act, Act::Order { by: Actor::Seat(_), .. }));
    if let Some(importer) =
        tx.author.filter(|_| acts().any(|act| matches!(act, Act::Import { .. })))
    {
        state.sight.all.insert(importer);
    }
    if state.status != Status::Ended && (state.started || state.sight.lobby_orders) {
        for gm in state.gms.clone() {
            if campaign.sees_all(gm) {
                campaign.state.sight.all.insert(gm);
            }
        }
    }
}

/// Seats a person or a computer, and tells everyone. In the lobby, `request` goes into the dice.
pub fn take_seat(
    tx: &mut CampaignTx,
    request: i64,
    holder: Holder,
    joining: Joining,
) -> Result<Seat, Refusal> {
    if let Some(member) = holder.member() {
        tx.campaign.remove_applicant(member);
        if let Some(old) = tx.campaign.seat_of(member) {
            vacate(tx, old)?;
        }
    }
    let started = tx.campaign.state.started;
    let seat = match existing_seat(&tx.campaign, holder, &joining) {
        Some(seat) if started => {
            hand_over(tx, seat, holder)?;
            seat
        }
        existing => {
            let seat = unused_seat(&tx.campaign, holder)?;
            // In the lobby a computer gives its place up to a person.
            if let Some(replaced) = existing {
                vacate(tx, replaced)?;
            }
            tx.act(Act::Join { seat, joining, stir: (!started).then(|| request.to_string()) })?;
            let seats = &mut tx.campaign.state.seats;
            seats.resize(seats.len().max(usize::from(seat.0) + 1), SeatState::new(holder));
            occupy(tx, seat, holder);
            seat
        }
    };
    announce(tx, seat);
    Ok(seat)
}

/// The seats that this person was the last to hold.
fn former_seats(campaign: &Campaign, holder: Holder) -> impl Iterator<Item = (Seat, Holder)> {
    let all = (0..).map(Seat).zip(&campaign.state.seats);
    let theirs =
        all.filter(move |(_, seat_state)| seat_state.last.map(Holder::Member) == Some(holder));
    theirs.map(|(seat, seat_state)| (seat, seat_state.holder))
}

/// A seat already in the game for a joiner to take: their own former one, or else a vacant one.
fn existing_seat(campaign: &Campaign, holder: Holder, joining: &Joining) -> Option<Seat> {
    let fits = |seat: Seat| {
        campaign
            .game
            .place(seat)
            .is_some_and(|place| place.side == joining.side && place.role == joining.role)
    };
    let is_free = |now: Holder| matches!(now, Holder::Computer(_) | Holder::Empty);
    if let Some((seat, _)) =
        former_seats(campaign, holder).find(|(seat, now)| is_free(*now) && fits(*seat))
    {
        return Some(seat);
    }
    let is_open = |side: &Side| side.open_roles.contains(&joining.role.as_str());
    if !campaign.state.started
        && campaign.game.sides().get(joining.side.index()).is_some_and(is_open)
    {
        return None;
    }
    let seat = vacancy(campaign, joining.side, Some(&joining.role))?;
    // One computer does not push another out.
    (holder.member().is_some() || campaign.holder(seat) == Holder::Empty).then_some(seat)
}

/// The number for a seat that is not in the game: one that the joiner left, or else the next.
fn unused_seat(campaign: &Campaign, holder: Holder) -> Result<Seat, Refusal> {
    let left = former_seats(campaign, holder).find(|(_, now)| *now == Holder::Gone);
    let seat = left.map_or(Seat(campaign.state.seats.len() as u16), |(seat, _)| seat);
    if campaign.seats().count() >= MAX_PLAYERS || usize::from(seat.0) >= 10 * MAX_PLAYERS {
        return Err(Refusal::not_now(format!("A campaign has at most {MAX_PLAYERS} players.")));
    }
    Ok(seat)
}

/// Tells everyone who has taken a seat.
pub fn announce(tx: &mut CampaignTx, seat: Seat) {
    let campaign = &tx.campaign;
    let side =
        campaign.game.place(seat).map(|place| campaign.side_name(place.side)).unwrap_or_default();
    let mut card = Card::note(format!("➕ {} joins {}.", campaign.describe(seat), bold(side)));
    if let Some(member) = campaign.holder(seat).member() {
        if campaign.is_gm(member) {
            card.lines.push(joining::gm_warning(campaign, member));
        }
        card.lines.extend(joining::sight_warning(campaign, member));
        card.lines.extend(joining::seats_warning(campaign, member, seat));
        if campaign.state.started {
            card.lines.extend(joining::admin_warning(campaign, &[member]));
        }
    }
    tx.tell(Audience::All, card);
}

/// Empties a seat, tells everyone how, and offers the GM a computer for it.
pub fn unseat(tx: &mut CampaignTx, seat: Seat, how: &str) -> Result<(), Refusal> {
    let (who, place) = (tx.campaign.describe(seat), tx.campaign.game.place(seat));
    let gm = tx.campaign.holder(seat).member().filter(|member| tx.campaign.is_gm(*member));
    vacate(tx, seat)?;
    let mut line = format!("➖ {who} {how}.");
    if let Some(place) = place
        && tx.campaign.state.status.is_in_play()
    {
        if gm.is_some() {
            line += " A GM with no seat sees every secret.";
        }
        line += &format!(" The seat is open: ask for it with {}.", code("/join"));
        let fill = Action::run(format!("gm computer side:#{} role:{}", place.side.0, place.role));
        tx.add_buttons(
            Audience::All,
            [fill.button(tx.campaign.id, "Let the computer play (GM)", Weight::Quiet)],
        );
    }
    tx.tell(Audience::All, Card::note(line));
    Ok(())
}
