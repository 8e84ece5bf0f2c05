//! `/watch` and `/gm watcher`.

use super::gm::seats::named;
use crate::referee::campaign::watchers::{LET_SEE, MAX_SEEING, MAX_WATCHERS};
use crate::referee::campaign::{Campaign, MAX_PLAYERS, Member};
use crate::referee::ids::MemberId;
use crate::referee::present::buttons::{Action, desk_button};
use crate::referee::present::{cards, paging, watchers as shown};
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::request::guards::need_not_ended;
use crate::referee::transaction::{CampaignTx, watchers};
use crate::report::{ITEMS_IN_A_MENU, Message};
use crate::rules::seam::{Card, Refusal, Viewer};
use crate::store::posts::Address;
use crate::text::{bold, code, list};

/// A member's row outlasts their watching, and an export can hold only so many.
const MAX_MEMBERS: usize = 5 * MAX_PLAYERS;

pub fn watch(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    if request.command.flag("stop")? == Some(true) {
        return stop(tx);
    }
    need_not_ended(&tx.campaign)?;
    let member = tx.campaign.enrol(request.caller.person);
    tx.author = Some(member);
    if tx.campaign.is_gm(member) || tx.campaign.seat_of(member).is_some() {
        let why = "You have a part in this war already. Watching is for those who have none.";
        return Err(Refusal::not_now(why));
    }
    add(&mut tx.campaign, member)?;
    let campaign = &tx.campaign;
    let how = if campaign.member(member).is_some_and(Member::takes_dms) {
        "All that is public comes to your DMs, without a sound.".to_owned()
    } else {
        format!("No DM reaches you, so nothing is sent until you use {}.", code("/dms on:true"))
    };
    let text = format!("✅ You are watching {}. {how}", bold(&campaign.state.name));
    Ok(Reply::text(text).with_buttons(shown::buttons(campaign, member)))
}

fn add(campaign: &mut Campaign, member: MemberId) -> Result<(), Refusal> {
    let all = &mut campaign.state.watchers.all;
    if all.contains(&member) {
        return Ok(());
    }
    if all.len() >= MAX_WATCHERS || campaign.members.len() > MAX_MEMBERS {
        return Err(Refusal::not_now(format!(
            "This war can take no more watchers: {MAX_WATCHERS} at once, and {MAX_MEMBERS} people \
             in all. Its channel shows the same."
        )));
    }
    all.push(member);
    Ok(())
}

fn stop(tx: &mut CampaignTx) -> Result<Reply, Refusal> {
    let war = bold(&tx.campaign.state.name);
    let Some(member) = tx.author.filter(|member| tx.campaign.state.watchers.has(*member)) else {
        return Err(Refusal::not_now(format!("You are not watching {war}.")));
    };
    dismiss(tx, member);
    Ok(Reply::text(format!("✅ You no longer watch {war}.")))
}

fn dismiss(tx: &mut CampaignTx, member: MemberId) {
    if tx.campaign.state.watchers.see_all(member) {
        tx.announce_gm(format!(
            "{} no longer watches, and sees no more secrets.",
            tx.campaign.name_of(member)
        ));
    }
    watchers::remove(tx, member);
}

pub fn orders(campaign: &Campaign, request: &ParsedRequest) -> Result<Reply, Refusal> {
    if request.caller.viewer(campaign) != Viewer::Gm {
        let why = "That is for a watcher whom the GM lets see everything.";
        return Err(Refusal::not_yours(why));
    }
    Ok(Message::card(cards::all_orders(campaign, campaign.view(Viewer::Gm).as_ref())).into())
}

pub fn watcher(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let member = named(tx, request, "player")?;
    let line = match request.command.flag("remove")? {
        Some(true) => shut_out(tx, member)?,
        _ => let_see(tx, member)?,
    };
    Ok(Reply::text(format!("✅ {line}")))
}

fn let_see(tx: &mut CampaignTx, member: MemberId) -> Result<String, Refusal> {
    let (campaign, name) = (&tx.campaign, tx.campaign.name_of(member));
    need_not_ended(campaign)?;
    let watchers = &campaign.state.watchers;
    let obstacles = [
        (campaign.seat_of(member).is_some(), format!("{name} has a seat, and so cannot watch.")),
        (campaign.applicant(member).is_some(), format!("{name} asks to join. Decide that first.")),
        (campaign.is_gm(member), format!("{name} is a GM, and needs no leave to watch.")),
        (watchers.see_all(member), format!("{name} sees everything already.")),
        (
            watchers.seeing.len() >= MAX_SEEING,
            format!("At most {MAX_SEEING} watchers can see everything. Remove one first."),
        ),
    ];
    if let Some((_, why)) = obstacles.into_iter().find(|(applies, _)| *applies) {
        return Err(Refusal::not_now(why));
    }
    add(&mut tx.campaign, member)?;
    let state = &mut tx.campaign.state;
    state.watchers.seeing.push(member);
    state.watchers.saw.insert(member);
    state.sight.all.insert(member);
    let text = format!(
        "👁️ The GM of {} lets you watch and see every secret: the whole map, all orders, the \
         history and the rooms. Keep them to yourself. Everyone has been told, and will be again \
         if you take a seat.",
        bold(&state.name)
    );
    tx.dm(member, Message::text(text).with_buttons(shown::buttons(&tx.campaign, member)));
    let line = format!("The GM lets {name}{LET_SEE}");
    tx.announce_gm(line.clone());
    Ok(line)
}

fn shut_out(tx: &mut CampaignTx, member: MemberId) -> Result<String, Refusal> {
    let (name, war) = (tx.campaign.name_of(member), bold(&tx.campaign.state.name));
    if !tx.campaign.state.watchers.has(member) {
        return Err(Refusal::not_now(format!("{name} is not watching.")));
    }
    dismiss(tx, member);
    let note = format!("The GM of {war} has ended your watching.");
    tx.post(Address::Member(member.0), Message::text(note));
    Ok(format!(
        "{name} no longer watches. Anyone who can see the channel can watch what is public."
    ))
}

/// Who watches, with menus that let one see everything or remove one.
pub fn roll(campaign: &Campaign, _: &ParsedRequest) -> Result<Reply, Refusal> {
    let watchers = &campaign.state.watchers;
    let (seeing, others): (Vec<_>, Vec<_>) =
        watchers.all.iter().copied().partition(|member| watchers.see_all(*member));
    let names = |all: &[MemberId]| [list(all.iter().map(|member| campaign.name_of(*member)))];
    let none = format!("Nobody is watching. Anyone can, with {}.", code("/watch"));
    let card = Card::new("👁️ Watchers")
        .lines(watchers.all.is_empty().then_some(none))
        .field("Seeing every secret", names(&seeing))
        .field("Following what is public", names(&others));
    let mut message = Message::card(card);
    let menus =
        [("Let one see everything", &others, ""), ("Remove one", &watchers.all, " remove:true")];
    for (heading, members, how) in menus {
        let item = |member: &MemberId| {
            let action = Action::run(format!("gm watcher player:#{member}{how}"));
            action.item(campaign.id, campaign.name_of(*member), None)
        };
        for (page, more) in members.chunks(ITEMS_IN_A_MENU).zip(["", " (more)"]) {
            let items = page.iter().map(item).collect();
            message.rows.push(paging::drop_down(&format!("{heading}{more}"), items));
        }
    }
    Ok(message.with_buttons([desk_button(campaign.id)]).into())
}

pub fn warning(campaign: &Campaign, request: &ParsedRequest) -> Option<(&'static str, String)> {
    let command = &request.command;
    let lets_see = command.get("remove").is_none() && command.get("player").is_some();
    let why = format!(
        "They will see every secret of {}, and everyone will be told.",
        bold(&campaign.state.name)
    );
    lets_see.then_some(("let them see everything", why))
}
