//! The GM's say over who plays.

use super::{Ask, lobby, need_unended, said};
use crate::ledger::Act;
use crate::referee::Reply;
use crate::referee::action::reference;
use crate::referee::campaign::{Holder, Sitting};
use crate::report::Message;
use crate::rules::computer::Strength;
use crate::rules::seam::{Audience, Card, Joining, Refusal};
use crate::text::{bold, code, names};

/// The member that an option names, who is enrolled if they are new.
fn named(sitting: &mut Sitting, ask: &Ask, option: &str) -> Result<u32, Refusal> {
    let value = ask.command().need(option)?;
    let campaign = &mut sitting.campaign;
    if let Some(person) = ask.request.named.iter().find(|person| person.id == value) {
        return Ok(campaign.enrol(person));
    }
    if let Some(number) = reference(value) {
        let member = campaign.member(number as u32).map(|member| member.number);
        return member
            .ok_or_else(|| Refusal::not_now("That person is no longer in this campaign."));
    }
    Ok(names::find(
        "player",
        value,
        campaign.members.iter().map(|member| (campaign.name_of(member.number), member.number)),
    )?)
}

fn seatless(sitting: &Sitting, member: u32) -> Refusal {
    Refusal::not_now(format!("{} has no seat in this campaign.", sitting.campaign.name_of(member)))
}

pub fn seat(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    need_unended(&sitting.campaign)?;
    let member = named(sitting, ask, "player")?;
    let (campaign, command) = (&sitting.campaign, ask.command());
    let asked = campaign
        .desk
        .applicants
        .iter()
        .find(|applicant| applicant.member == member)
        .map(|applicant| &applicant.joining);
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
    let role = lobby::role(campaign, side, role)?.to_owned();
    let joining = Joining {
        side,
        role,
        player: campaign.name_of(member),
        name: asked.and_then(|asked| asked.name.clone()),
    };
    sitting.record(Act::Gm { what: format!("The GM seated {}.", campaign.name_of(member)) });
    let seat = lobby::take_seat(sitting, ask, Holder::Member(member), joining)?;
    let welcome = format!("The GM has seated you as {}.", bold(sitting.campaign.title_of(seat)));
    sitting.tell(Audience::Seat(seat), Card::note(welcome));
    said(format!("✅ {} is seated.", sitting.campaign.describe(seat)))
}

pub fn kick(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    need_unended(&sitting.campaign)?;
    let member = named(sitting, ask, "player")?;
    let (name, war) = (sitting.campaign.name_of(member), bold(&sitting.campaign.desk.name));
    if sitting
        .campaign
        .desk
        .applicants
        .extract_if(.., |applicant| applicant.member == member)
        .count()
        > 0
    {
        sitting.whisper(
            member,
            Message::text(format!("The GM of {war} has declined your request to join.")),
        );
        return said(format!("✅ You have declined {name}."));
    }
    // An old Decline button must not unseat someone who has since been accepted.
    if ask.pressed() {
        return Err(Refusal::not_now(format!("{name} is no longer waiting to join.")));
    }
    let seat = sitting.campaign.seat_of(member).ok_or_else(|| seatless(sitting, member))?;
    sitting.record(Act::Gm { what: format!("The GM took {name}'s seat away.") });
    lobby::step_down(sitting, seat, "has been unseated by the GM")?;
    sitting.whisper(member, Message::text(format!("The GM of {war} has taken your seat away.")));
    said(format!("✅ {name} no longer has a seat."))
}

pub fn substitute(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    need_unended(&sitting.campaign)?;
    let (old, new) = (named(sitting, ask, "player")?, named(sitting, ask, "with")?);
    let campaign = &sitting.campaign;
    let left = || {
        campaign
            .seats()
            .find(|(_, chair)| chair.last == Some(old) && chair.holder.member().is_none())
            .map(|(seat, _)| seat)
    };
    let seat = campaign.seat_of(old).or_else(left).ok_or_else(|| seatless(sitting, old))?;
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
    sitting.campaign.desk.applicants.retain(|applicant| applicant.member != new);
    sitting.announce_gm(line.clone());
    lobby::hand_over(sitting, seat, Holder::Member(new))?;
    lobby::announce_seat(sitting, seat);
    let welcome = format!(
        "You take over as {}. {} shows the story so far.",
        bold(sitting.campaign.title_of(seat)),
        code("/history")
    );
    sitting.tell(Audience::Seat(seat), Card::note(welcome));
    said(format!("✅ {line}"))
}

pub fn cohost(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    let member = named(sitting, ask, "player")?;
    let name = sitting.campaign.name_of(member);
    let gms = &mut sitting.campaign.desk.gms;
    let line = match (ask.command().flag("remove")? == Some(true), gms.contains(&member)) {
        (false, true) => return Err(Refusal::not_now(format!("{name} is a GM already."))),
        (true, false) => return Err(Refusal::not_now(format!("{name} is no GM."))),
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
    sitting.announce_gm(line.clone());
    if sitting.campaign.is_gm(member) && sitting.campaign.seat_of(member).is_some() {
        sitting.tell(Audience::All, Card::note(lobby::gm_warning(&sitting.campaign, member)));
    }
    said(format!("✅ {line}"))
}

pub fn computer(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    need_unended(&sitting.campaign)?;
    let command = ask.command();
    let strengths = Strength::ALL.map(|strength| (strength.name(), strength));
    let strength = command
        .get("strength")
        .map(|typed| names::find("strength", typed, strengths))
        .transpose()?;
    let holder = Holder::Computer(strength.unwrap_or(Strength::Greedy));
    let replaced = command.get("player").map(|_| named(sitting, ask, "player")).transpose()?;
    let campaign = &sitting.campaign;
    let side = campaign.find_side(command.need("side")?)?;
    let role =
        command.get("role").map(|role| lobby::role(campaign, side, Some(role))).transpose()?;
    let open = campaign
        .game
        .sides()
        .get(side.index())
        .map(|side| side.open_roles.clone())
        .unwrap_or_default();
    let fitting = || {
        let fits = |seat| {
            campaign.game.place(seat).is_some_and(|place| {
                place.side == side && role.is_none_or(|role| role == place.role)
            })
        };
        campaign.seats().map(|(seat, _)| seat).filter(|seat| fits(*seat)).collect::<Vec<_>>()
    };
    // In a war, a seat that nobody plays comes first; then a new one, if a role was named; then the
    // only one that fits.
    let neglected = fitting().into_iter().find(|seat| {
        campaign.desk.chairs.get(usize::from(seat.0)).is_some_and(|chair| chair.is_absent())
    });
    let has_room = role
        .map_or(!open.is_empty() && (!campaign.desk.started || fitting().is_empty()), |role| {
            open.contains(&role)
        });
    let standing = match (replaced, neglected, &fitting()[..]) {
        (Some(member), ..) => {
            Some(campaign.seat_of(member).ok_or_else(|| seatless(sitting, member))?)
        }
        (_, Some(seat), _) => Some(seat),
        (.., []) => None,
        _ if has_room => None,
        (.., [only]) => Some(*only),
        _ => {
            return Err(Refusal::not_now(format!(
                "Several seats fit. Say whose with {}.",
                code("player:")
            )));
        }
    };
    let seat = match standing {
        Some(seat) => {
            let line = format!(
                "The GM has the computer play {}. A person can ask for the seat with {}.",
                campaign.describe(seat),
                code("/join")
            );
            sitting.announce_gm(line);
            lobby::hand_over(sitting, seat, holder)?;
            seat
        }
        None => {
            let role = lobby::role(campaign, side, role)?.to_owned();
            let joining = Joining {
                side,
                role,
                player: lobby::computer_name(campaign.desk.chairs.len()),
                name: None,
            };
            lobby::take_seat(sitting, ask, holder, joining)?
        }
    };
    said(format!("✅ The computer plays {}.", bold(sitting.campaign.title_of(seat))))
}
