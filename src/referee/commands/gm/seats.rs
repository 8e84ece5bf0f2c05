//! `/gm seat`, `kick`, `substitute`, `cohost` and `computer`.

use super::applicants;
use crate::ledger::Act;
use crate::referee::campaign::{Campaign, Holder, SeatState};
use crate::referee::ids::{MemberId, reference};
use crate::referee::present::joining;
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::request::guards::need_not_ended;
use crate::referee::transaction::{CampaignTx, seating};
use crate::report::Message;
use crate::rules::seam::{Audience, Card, Joining, Refusal, Seat, SideId, Strength};
use crate::text::{bold, code, names};

/// The member that an option names, who is enrolled if they are new.
pub fn named(
    tx: &mut CampaignTx,
    request: &ParsedRequest,
    option: &str,
) -> Result<MemberId, Refusal> {
    let value = request.command.need(option)?;
    let campaign = &mut tx.campaign;
    if let Some(person) = request.caller.named.iter().find(|person| person.id == value) {
        return Ok(campaign.enrol(person));
    }
    if let Some(number) = reference(value) {
        let member = campaign.member(MemberId(number as u32)).map(|member| member.id);
        return member
            .ok_or_else(|| Refusal::not_now("That person is no longer in this campaign."));
    }
    Ok(names::find(
        "player",
        value,
        campaign.members.iter().map(|member| (campaign.name_of(member.id), member.id)),
    )?)
}

fn no_seat(tx: &CampaignTx, member: MemberId) -> Refusal {
    Refusal::not_now(format!("{} has no seat in this campaign.", tx.campaign.name_of(member)))
}

pub fn seat(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    need_not_ended(&tx.campaign)?;
    let member = named(tx, request, "player")?;
    let (campaign, command) = (&tx.campaign, &request.command);
    let asked = campaign.applicant(member).map(|applicant| &applicant.joining);
    let side = match (command.get("side"), asked) {
        (Some(side), _) => campaign.find_side(side)?,
        (None, Some(asked)) => asked.side,
        (None, None) => {
            let why = format!(
                "{} is not waiting to join. To seat them, add {}.",
                campaign.name_of(member),
                code("side:")
            );
            return Err(Refusal::not_now(why));
        }
    };
    let role = command
        .get("role")
        .or(asked.filter(|asked| asked.side == side).map(|asked| asked.role.as_str()));
    let role = seating::choose_role(campaign, side, role)?.to_owned();
    let joining = Joining {
        side,
        role,
        player: campaign.name_of(member),
        name: asked.and_then(|asked| asked.name.clone()),
    };
    tx.record(Act::Gm { what: format!("The GM seated {}.", campaign.name_of(member)) });
    let seat = seating::take_seat(tx, request.caller.request_id, Holder::Member(member), joining)?;
    let welcome = format!("The GM has seated you as {}.", bold(tx.campaign.title_of(seat)));
    tell_seated(tx, seat, welcome);
    let text = format!("✅ {} is seated.", tx.campaign.describe(seat));
    Ok(applicants::decided(&tx.campaign, request, text))
}

/// It notifies them, unless they have done it themselves.
fn tell_seated(tx: &mut CampaignTx, seat: Seat, line: String) {
    let card = Card::new("🎌 You have a seat").line(line);
    if tx.campaign.holder(seat).member() == tx.author {
        tx.tell(Audience::Seat(seat), card);
    } else {
        tx.alert(seat, card);
    }
}

pub fn kick(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    need_not_ended(&tx.campaign)?;
    let member = named(tx, request, "player")?;
    let (name, war) = (tx.campaign.name_of(member), bold(&tx.campaign.state.name));
    if tx.campaign.remove_applicant(member) {
        tx.dm(member, Message::text(format!("The GM of {war} has declined your request to join.")));
        let text = format!("✅ You have declined {name}.");
        return Ok(applicants::decided(&tx.campaign, request, text));
    }
    // An old Decline button must not unseat someone who has since been accepted.
    if request.caller.pressed() {
        return Err(Refusal::not_now(format!("{name} is no longer waiting to join.")));
    }
    let seat = tx.campaign.seat_of(member).ok_or_else(|| no_seat(tx, member))?;
    tx.record(Act::Gm { what: format!("The GM took {name}'s seat away.") });
    seating::unseat(tx, seat, "has been unseated by the GM")?;
    tx.dm(member, Message::text(format!("The GM of {war} has taken your seat away.")));
    Ok(Reply::text(format!("✅ {name} no longer has a seat.")))
}

pub fn substitute(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    need_not_ended(&tx.campaign)?;
    let (old, new) = (named(tx, request, "player")?, named(tx, request, "with")?);
    let campaign = &tx.campaign;
    let left = || {
        campaign
            .seats()
            .find(|(_, seat_state)| {
                seat_state.last == Some(old) && seat_state.holder.member().is_none()
            })
            .map(|(seat, _)| seat)
    };
    let seat = campaign.seat_of(old).or_else(left).ok_or_else(|| no_seat(tx, old))?;
    if let Some(held) = campaign.seat_of(new) {
        let why = format!(
            "{} has a seat already. Take it away first, with {}.",
            campaign.describe(held),
            code("/gm kick")
        );
        return Err(Refusal::not_now(why));
    }
    let line =
        format!("The GM gave {}'s seat to {}.", campaign.name_of(old), campaign.name_of(new));
    tx.campaign.remove_applicant(new);
    tx.announce_gm(line.clone());
    seating::hand_over(tx, seat, Holder::Member(new))?;
    seating::announce(tx, seat);
    let welcome = format!(
        "You take over as {}. {} shows the story so far.",
        bold(tx.campaign.title_of(seat)),
        code("/history")
    );
    tell_seated(tx, seat, welcome);
    Ok(Reply::text(format!("✅ {line}")))
}

pub fn cohost(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let member = named(tx, request, "player")?;
    let name = tx.campaign.name_of(member);
    let gms = &mut tx.campaign.state.gms;
    let line = match (request.command.flag("remove")? == Some(true), gms.contains(&member)) {
        (false, true) => return Err(Refusal::not_now(format!("{name} is a GM already."))),
        (true, false) => return Err(Refusal::not_now(format!("{name} is not a GM."))),
        (true, true) if gms.len() == 1 => {
            return Err(Refusal::not_now("A campaign needs a GM. Add another first."));
        }
        (true, true) => {
            gms.retain(|gm| *gm != member);
            format!("{name} is no longer a GM.")
        }
        (false, false) => {
            gms.push(member);
            format!("{name} is now a GM.")
        }
    };
    tx.announce_gm(line.clone());
    let campaign = &tx.campaign;
    if campaign.seat_of(member).is_some() {
        let as_gm = campaign.is_gm(member).then(|| joining::gm_warning(campaign, member));
        for warning in as_gm.into_iter().chain(joining::sight_warning(campaign, member)) {
            tx.tell(Audience::All, Card::note(warning));
        }
    }
    Ok(Reply::text(format!("✅ {line}")))
}

pub fn computer(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    need_not_ended(&tx.campaign)?;
    let command = &request.command;
    let strengths = Strength::ALL.map(|strength| (strength.name(), strength));
    let strength = command
        .get("strength")
        .map(|typed| names::find("strength", typed, strengths))
        .transpose()?;
    let holder = Holder::Computer(strength.unwrap_or(Strength::Greedy));
    let replaced = command.get("player").map(|_| named(tx, request, "player")).transpose()?;
    let campaign = &tx.campaign;
    let side = campaign.find_side(command.need("side")?)?;
    let role = command
        .get("role")
        .map(|role| seating::choose_role(campaign, side, Some(role)))
        .transpose()?;
    let existing = match replaced {
        Some(member) => Some(campaign.seat_of(member).ok_or_else(|| no_seat(tx, member))?),
        None => seat_to_take_over(campaign, side, role, tx.author_sees_all())?,
    };
    let seat = if let Some(seat) = existing {
        tx.announce_gm(format!(
            "The GM has the computer play {}. A person can ask for the seat with {}.",
            campaign.describe(seat),
            code("/join")
        ));
        seating::hand_over(tx, seat, holder)?;
        seat
    } else {
        let role = seating::choose_role(campaign, side, role)?.to_owned();
        let player = seating::computer_name(campaign.state.seats.len());
        let joining = Joining { side, role, player, name: None };
        seating::take_seat(tx, request.caller.request_id, holder, joining)?
    };
    Ok(Reply::text(format!("✅ The computer plays {}.", bold(tx.campaign.title_of(seat)))))
}

/// The seat for a computer, or `None` if it gets a new one. One that nobody plays comes first; then
/// a new one, if there is room; then the only one that fits.
fn seat_to_take_over(
    campaign: &Campaign,
    side: SideId,
    role: Option<&str>,
    sees_all: bool,
) -> Result<Option<Seat>, Refusal> {
    let has_role = |seat: &Seat| {
        role.is_none_or(|role| campaign.game.place(*seat).is_some_and(|place| place.role == role))
    };
    let fitting: Vec<Seat> = campaign.seats_of(side).filter(has_role).collect();
    // Who has missed turns is a secret from a GM who plays.
    let is_unplayed = |seat: &&Seat| {
        campaign.holder(**seat) == Holder::Empty
            || (sees_all && campaign.seat(**seat).is_some_and(SeatState::is_absent))
    };
    if let Some(seat) = fitting.iter().find(is_unplayed) {
        return Ok(Some(*seat));
    }
    let open = campaign
        .game
        .sides()
        .into_iter()
        .nth(side.index())
        .map(|side| side.open_roles)
        .unwrap_or_default();
    let has_room =
        role.map_or(!open.is_empty() && !campaign.state.started, |role| open.contains(&role));
    match fitting[..] {
        [] => Ok(None),
        _ if has_room => Ok(None),
        [only] => Ok(Some(only)),
        _ => {
            Err(Refusal::not_now(format!("Several seats fit. Say whose with {}.", code("player:"))))
        }
    }
}
