//! Joining, leaving and starting.

use super::{Ask, create, need_unended, said};
use crate::ledger::{Act, commitment};
use crate::referee::action::Action;
use crate::referee::campaign::{Applicant, Campaign, Chair, Holder, Sitting, Status};
use crate::referee::{MAX_PLAYERS, Reply, cards, panel};
use crate::report::{Message, Weight};
use crate::rules::kit::scenario::Rooms;
use crate::rules::seam::{Actor, Audience, Card, Joining, Refusal, Seat, SideId, Tone};
use crate::text::{bold, channel, code, from_markdown, list, names, shorten, typed};

pub fn with_join_controls(message: Message, campaign: &Campaign) -> Message {
    let (id, sides) = (campaign.id, campaign.game.sides());
    let open = || sides.iter().enumerate().filter(|(_, side)| !side.open_roles.is_empty());
    let join = |(index, side): (usize, &crate::rules::seam::Side)| {
        Action::run(format!("join side:#{index}")).button(
            id,
            format!("Join {}", side.name),
            Weight::Main,
        )
    };
    let mut message = message.with_buttons(open().take(10).map(join));
    let roles = open().flat_map(|(index, side)| {
        let item = move |role: &&str| {
            Action::run(format!("join side:#{index} role:{role}")).item(
                id,
                format!("{}: {role}", side.name),
                None,
            )
        };
        side.open_roles.iter().map(item)
    });
    let roles: Vec<_> = roles.take(crate::report::ITEMS_IN_A_MENU).collect();
    if roles.len() > open().count() {
        message.rows.extend(panel::menu(id, "Or pick a role", &roles, 0));
    }
    message.with_buttons([
        Action::run("help").button(id, "How to play", Weight::Quiet),
        Action::run("map").button(id, "Map", Weight::Quiet),
        Action::run("gm computer side:?").button(id, "Add a computer (GM)", Weight::Quiet),
        Action::run("campaign start").button(id, "Start (GM)", Weight::Go),
    ])
}

/// The role that was typed, or else the one most needed.
pub fn role(
    campaign: &Campaign,
    side: SideId,
    typed: Option<&str>,
) -> Result<&'static str, Refusal> {
    let roles = campaign.game.info().roles;
    if let Some(typed) = typed {
        return Ok(names::find("role", typed, roles.iter().map(|role| (*role, *role)))?);
    }
    let vacant = || {
        vacancy(campaign, side, None)
            .and_then(|seat| campaign.game.place(seat))
            .map(|place| place.role)
    };
    let open =
        campaign.game.sides().get(side.index()).and_then(|side| side.open_roles.first().copied());
    let role = if campaign.desk.started { vacant().or(open) } else { open.or_else(vacant) };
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
    let free =
        campaign.seats().filter(|(seat, chair)| chair.holder.member().is_none() && fits(*seat));
    free.min_by_key(|(_, chair)| chair.holder != Holder::Empty).map(|(seat, _)| seat)
}

pub fn join(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    let (campaign, command) = (&sitting.campaign, ask.command());
    need_unended(campaign)?;
    for (seat, chair) in campaign.seats() {
        if campaign.desk.started && sitting.member.is_some() && chair.last == sitting.member {
            campaign.game.may_rejoin(seat)?;
        }
    }
    let side = campaign.find_side(command.need("side")?)?;
    let role = role(campaign, side, command.get("role"))?;
    let again = format!("join side:#{} role:{role} accept:true", side.0);
    let known = sitting
        .member
        .is_some_and(|member| campaign.is_gm(member) || campaign.seat_of(member).is_some());
    if !campaign.desk.notice.is_empty() && command.flag("accept")? != Some(true) && !known {
        let mut reply = Reply::from(Refusal::not_now(format!(
            "Read this first. To join, press the button, or add {}.",
            code("accept:true")
        )));
        reply
            .message
            .cards
            .push(Card::new("Content notice").line(&campaign.desk.notice).tone(Tone::Warning));
        reply.message = reply.message.with_buttons([Action::run(again).button(
            campaign.id,
            "Accept and join",
            Weight::Go,
        )]);
        return Ok(reply);
    }
    let is_gm = sitting.member.is_some_and(|member| campaign.is_gm(member));
    let vetted = campaign.desk.house.approval && !known;
    if vetted && command.get("sample").is_none() {
        if ask.pressed() {
            return Ok(ask.form(campaign.id, &again, &[]));
        }
        return Err(Refusal::not_now(format!(
            "The GM vets joiners. Add a few lines of your writing as {}.",
            code("sample:")
        )));
    }
    let member = sitting.campaign.enrol(&ask.request.person);
    sitting.member = Some(member);
    let own_words =
        |name: &str| typed(&shorten(&name.split_whitespace().collect::<Vec<_>>().join(" "), 100));
    let game = &sitting.campaign.game;
    let name = command
        .get("name")
        .map(|name| game.cast_name(side, name).unwrap_or_else(|| own_words(name)));
    let joining =
        Joining { side, role: role.to_owned(), player: sitting.campaign.name_of(member), name };
    if vetted || (sitting.campaign.desk.started && !is_gm) {
        return apply(
            sitting,
            Applicant { member, joining, sample: command.get("sample").map(typed) },
        );
    }
    let seat = take_seat(sitting, ask, Holder::Member(member), joining)?;
    sitting.answering = Some(Actor::Seat(seat));
    let home = channel(&sitting.campaign.channel);
    said(format!(
        "✅ You are {} in {home}. Give your orders by DM or by button: nobody else sees them.",
        bold(sitting.campaign.title_of(seat))
    ))
}

fn apply(sitting: &mut Sitting, applicant: Applicant) -> Result<Reply, Refusal> {
    let (campaign, member) = (&sitting.campaign, applicant.member);
    if campaign.desk.applicants.len() >= MAX_PLAYERS {
        return Err(Refusal::not_now("Too many are waiting for the GM already. Try again later."));
    }
    let what =
        format!("{}, as {}", campaign.side_name(applicant.joining.side), applicant.joining.role);
    let card = Card::new(format!("{} asks to join {what}", campaign.name_of(member)))
        .footer(&campaign.desk.name);
    let buttons = || {
        [("seat", "Accept", Weight::Go), ("kick", "Decline", Weight::Danger)].map(
            |(verb, label, weight)| {
                Action::run(format!("gm {verb} player:#{member}")).button(
                    campaign.id,
                    label,
                    weight,
                )
            },
        )
    };
    let to_gms = Message::card(card.lines(applicant.sample.clone())).with_buttons(buttons());
    let line =
        format!("🙋 {} asks to join {what}. It is for the GM to decide.", campaign.name_of(member));
    let to_all = Message::card(Card::note(line)).with_buttons(buttons());
    sitting.whisper_to_gms(&to_gms);
    sitting.aside(crate::store::posts::Address::Channel, to_all);
    sitting.campaign.desk.applicants.retain(|other| other.member != member);
    sitting.campaign.desk.applicants.push(applicant);
    said(format!("✅ You have asked to join {what}. You will hear when the GM has decided."))
}

/// Empties a seat. Before the start it leaves the game; later its pieces stay.
pub fn vacate(sitting: &mut Sitting, seat: Seat) -> Result<(), Refusal> {
    let started = sitting.campaign.desk.started;
    if !started {
        sitting.act(Act::Leave { seat })?;
    }
    if let Some(chair) = sitting.campaign.chair_mut(seat) {
        chair.holder = if started { Holder::Empty } else { Holder::Gone };
    }
    Ok(())
}

/// Gives a seat that is in the game to another holder.
pub fn hand_over(sitting: &mut Sitting, seat: Seat, holder: Holder) -> Result<(), Refusal> {
    let player = holder
        .member()
        .map_or_else(|| computer_name(seat.0.into()), |member| sitting.campaign.name_of(member));
    sitting.act(Act::HandOver { seat, player })?;
    occupy(sitting, seat, holder);
    Ok(())
}

pub fn computer_name(seat: usize) -> String {
    format!("Computer {}", seat + 1)
}

fn occupy(sitting: &mut Sitting, seat: Seat, holder: Holder) {
    if let Some(chair) = sitting.campaign.chair_mut(seat) {
        *chair = Chair { last: holder.member().or(chair.last), ..Chair::new(holder) };
    }
    for clock in &mut sitting.campaign.desk.clocks {
        clock.ready.retain(|ready| *ready != seat);
        clock.told.retain(|told| *told != seat);
    }
}

/// Seats a person or a computer, and tells everyone.
pub fn take_seat(
    sitting: &mut Sitting,
    ask: &Ask,
    holder: Holder,
    joining: Joining,
) -> Result<Seat, Refusal> {
    let (member, started) = (holder.member(), sitting.campaign.desk.started);
    sitting.campaign.desk.applicants.retain(|applicant| Some(applicant.member) != member);
    if let Some(old) = member.and_then(|member| sitting.campaign.seat_of(member)) {
        vacate(sitting, old)?;
    }
    let campaign = &sitting.campaign;
    let is_open = campaign
        .game
        .sides()
        .get(joining.side.index())
        .is_some_and(|side| side.open_roles.contains(&joining.role.as_str()));
    let fits = |seat: Seat| {
        campaign
            .game
            .place(seat)
            .is_some_and(|place| place.side == joining.side && place.role == joining.role)
    };
    let own = |wanted: &dyn Fn(Seat, &Chair) -> bool| {
        let mut chairs = (0..).map(Seat).zip(&campaign.desk.chairs);
        chairs
            .find(|(seat, chair)| member.is_some() && chair.last == member && wanted(*seat, chair))
            .map(|(seat, _)| seat)
    };
    let standing = own(&|seat, chair| {
        chair.holder.member().is_none() && chair.holder != Holder::Gone && fits(seat)
    })
    .or_else(|| {
        vacancy(campaign, joining.side, Some(&joining.role)).filter(|_| started || !is_open)
    })
    .filter(|seat| member.is_some() || campaign.holder(*seat) == Holder::Empty);
    let seat = match standing {
        Some(seat) if started => hand_over(sitting, seat, holder).map(|()| seat)?,
        _ => {
            let seat = own(&|_, chair| chair.holder == Holder::Gone)
                .unwrap_or(Seat(campaign.desk.chairs.len() as u16));
            if campaign.seats().count() >= MAX_PLAYERS || usize::from(seat.0) >= 10 * MAX_PLAYERS {
                return Err(Refusal::not_now(format!(
                    "A campaign has at most {MAX_PLAYERS} players."
                )));
            }
            // In the lobby a computer gives its place up to a person.
            standing.map(|seat| vacate(sitting, seat)).transpose()?;
            sitting.act(Act::Join {
                seat,
                joining,
                stir: (!started).then(|| ask.request.id.to_string()),
            })?;
            let chairs = &mut sitting.campaign.desk.chairs;
            chairs.resize(chairs.len().max(usize::from(seat.0) + 1), Chair::new(holder));
            occupy(sitting, seat, holder);
            seat
        }
    };
    announce_seat(sitting, seat);
    Ok(seat)
}

pub fn announce_seat(sitting: &mut Sitting, seat: Seat) {
    let campaign = &sitting.campaign;
    let side =
        campaign.game.place(seat).map(|place| campaign.side_name(place.side)).unwrap_or_default();
    let mut card = Card::note(format!("➕ {} joins {}.", campaign.describe(seat), bold(side)));
    if let Some(member) = campaign.holder(seat).member() {
        card.lines.extend(campaign.is_gm(member).then(|| gm_warning(campaign, member)));
        card.lines.extend(admin_warning(campaign, &[member]).filter(|_| campaign.desk.started));
    }
    if !campaign.desk.started {
        let buttons =
            [("status", "Join", Weight::Main), ("campaign start", "Start (GM)", Weight::Go)];
        let buttons = buttons
            .map(|(line, label, weight)| Action::run(line).button(campaign.id, label, weight));
        sitting.offer(Audience::All, buttons);
    }
    sitting.tell(Audience::All, card);
}

pub fn gm_warning(campaign: &Campaign, member: u32) -> String {
    let sight = if campaign.sees_all(member) {
        "can see every secret"
    } else {
        "sees only what that seat may, until the end"
    };
    format!("{} is a GM with a seat, and {sight}.", campaign.name_of(member))
}

fn admin_warning(campaign: &Campaign, members: &[u32]) -> Option<String> {
    let admins = members
        .iter()
        .filter(|member| campaign.member(**member).is_some_and(|member| member.admin));
    let admins = list(admins.map(|member| campaign.name_of(*member)));
    (!admins.is_empty() && campaign.desk.house.rooms == Rooms::Channels && !campaign.game.rooms().is_empty()).then(|| {
        let mend = code("/campaign option name:rooms value:dm");
        format!("⚠️ Discord shows every room to an Administrator, and so to {admins}. The GM can have secrets sent by DM instead: {mend}.")
    })
}

pub fn leave(sitting: &mut Sitting, _ask: &Ask) -> Result<Reply, Refusal> {
    need_unended(&sitting.campaign)?;
    let member =
        sitting.member.ok_or_else(|| Refusal::not_yours("You have no seat in this campaign."))?;
    let asked = sitting
        .campaign
        .desk
        .applicants
        .extract_if(.., |applicant| applicant.member == member)
        .count();
    match sitting.campaign.seat_of(member) {
        Some(seat) => step_down(sitting, seat, "leaves")?,
        None if asked == 0 => return Err(Refusal::not_yours("You have no seat in this campaign.")),
        None => {}
    }
    said("✅ You have left the campaign.")
}

/// Empties a seat, tells everyone how, and offers the GM a computer for it.
pub fn step_down(sitting: &mut Sitting, seat: Seat, how: &str) -> Result<(), Refusal> {
    let (who, place) = (sitting.campaign.describe(seat), sitting.campaign.game.place(seat));
    vacate(sitting, seat)?;
    let mut line = format!("➖ {who} {how}.");
    if let Some(place) = place.filter(|_| sitting.campaign.desk.status.is_on()) {
        line += &format!(" The seat is open: ask for it with {}.", code("/join"));
        let fill = Action::run(format!("gm computer side:#{} role:{}", place.side.0, place.role));
        sitting.offer(
            Audience::All,
            [fill.button(sitting.campaign.id, "Let the computer play (GM)", Weight::Quiet)],
        );
    }
    sitting.tell(Audience::All, Card::note(line));
    Ok(())
}

pub fn start(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    need_unended(&sitting.campaign)?;
    if sitting.campaign.desk.started {
        return Err(Refusal::not_now("The war has started already."));
    }
    let campaign = &sitting.campaign;
    let people: Vec<u32> = campaign.people().map(|(_, member)| member).collect();
    let playing_gms =
        people.iter().filter(|member| campaign.is_gm(**member)).map(|gm| gm_warning(campaign, *gm));
    let card = cards::roster(
        campaign,
        Card::new(format!("🎌 {} begins", campaign.desk.name)).tone(Tone::Story),
    );
    let card = card.lines(playing_gms).lines(admin_warning(campaign, &people));
    let card =
        card.field("How to play", campaign.game.info().primer.lines().flat_map(from_markdown));
    let card = card.footer(format!("Seed hash {}", commitment(&campaign.desk.cup.seed)));
    sitting.record(Act::Notice);
    sitting.tell(Audience::All, card);
    sitting.act(Act::Start { stir: ask.request.id.to_string() })?;
    (sitting.campaign.desk.started, sitting.campaign.desk.status) = (true, Status::Running);
    if let Some(advice) = ask
        .channel()
        .and_then(create::rooms_advice)
        .filter(|_| !sitting.campaign.layout().rooms.is_empty())
    {
        return Err(Refusal::not_now(format!("The war has not started. {advice}")));
    }
    let text = format!(
        "✅ The war has begun, and runs by itself. To take a hand, use {}.",
        code("/gm desk")
    );
    Ok(Message::text(text).with_buttons([super::desk_button(sitting.campaign.id)]).into())
}
