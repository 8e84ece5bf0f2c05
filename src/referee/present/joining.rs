//! The buttons and warnings that go with taking a seat.

use super::buttons::{Action, buttons_where};
use super::{paging, watchers};
use crate::ledger::commitment;
use crate::referee::campaign::{Campaign, sight};
use crate::referee::ids::MemberId;
use crate::referee::protocol::Channel;
use crate::report::{BUTTONS_IN_A_ROW, Button, ITEMS_IN_A_MENU, Message, Weight};
use crate::rules::kit::scenario::Rooms;
use crate::rules::seam::Seat;
use crate::text::{bold, code, list};

const MAX_SIDE_BUTTONS: usize = 2 * BUTTONS_IN_A_ROW;

/// Ends a message with the lobby's buttons.
pub fn with_join_controls(message: Message, campaign: &Campaign) -> Message {
    let (id, sides) = (campaign.id, campaign.game.sides());
    let (mut buttons, mut roles) = (Vec::new(), Vec::new());
    for (index, side) in sides.iter().enumerate().filter(|(_, side)| !side.open_roles.is_empty()) {
        let join = Action::run(format!("join side:#{index}"));
        buttons.push(join.button(id, format!("Join {}", side.name), Weight::Main));
        for role in &side.open_roles {
            let join = Action::run(format!("join side:#{index} role:{role}"));
            let role = campaign.game.role_title(role).unwrap_or_else(|| (*role).to_owned());
            roles.push(join.item(id, format!("{}: {role}", side.name), None));
        }
    }
    let has_choice_of_roles = roles.len() > buttons.len();
    let overflows = buttons.len() > MAX_SIDE_BUTTONS || roles.len() > ITEMS_IN_A_MENU;
    buttons.truncate(MAX_SIDE_BUTTONS);
    roles.truncate(ITEMS_IN_A_MENU);
    let mut message = message.with_buttons(buttons);
    if has_choice_of_roles {
        message.rows.push(paging::drop_down("Or pick a role", roles));
    }
    let more = [
        (overflows, "join side:? role:?", "All sides and roles…", Weight::Main),
        (true, "help", "How to play", Weight::Quiet),
        (true, "map", "Map", Weight::Quiet),
        (true, "watch", "Watch", Weight::Quiet),
        (true, "gm computer side:?", "Add a computer (GM)", Weight::Quiet),
        (true, "campaign option", "Options (GM)", Weight::Quiet),
        (true, "campaign world", "World (GM)", Weight::Quiet),
    ];
    let start = Action::run("campaign start").button(id, "Start (GM)", Weight::Go);
    let last = applicants_button(campaign, "Accept or decline (GM)").into_iter().chain([start]);
    message.with_buttons(buttons_where(id, &more).into_iter().chain(last))
}

/// Leads a GM to the first of those who ask to join, if any does.
pub fn applicants_button(campaign: &Campaign, label: &str) -> Option<Button> {
    let first = campaign.state.applicants.first()?.member;
    Some(Action::run(format!("gm desk applicant:#{first}")).button(
        campaign.id,
        label,
        Weight::Main,
    ))
}

/// The footer by which the bot commits itself to its dice.
pub fn seed_hash(campaign: &Campaign) -> String {
    let hash = commitment(&campaign.state.dice.seed);
    format!("To check the dice after the war · Seed hash {hash}")
}

/// What everyone must know: which player is a GM, and who sees or has seen every secret.
pub fn warnings(campaign: &Campaign) -> Vec<String> {
    let of = |(_, member)| {
        let as_gm = campaign.is_gm(member).then(|| format!("⚠️ {}", gm_warning(campaign, member)));
        as_gm.into_iter().chain(sight_warning(campaign, member))
    };
    campaign.people().flat_map(of).chain(watchers::warning(campaign)).collect()
}

/// Tells everyone what a GM with a seat can see.
pub fn gm_warning(campaign: &Campaign, member: MemberId) -> String {
    let view = if campaign.sees_all(member) {
        "can see every secret"
    } else if campaign.state.sight.all.contains(&member) {
        "from here on is shown only what that seat may know"
    } else {
        "sees only what that seat may, until the end"
    };
    format!("{} is a GM with a seat, and {view}.", campaign.name_of(member))
}

/// Warns that a player could see every secret earlier, if they could and no longer can.
pub fn sight_warning(campaign: &Campaign, member: MemberId) -> Option<String> {
    (campaign.state.sight.all.contains(&member) && !campaign.sees_all(member)).then(|| {
        let name = campaign.name_of(member);
        let was = if campaign.state.watchers.saw.contains(&member) { "watcher" } else { "GM" };
        format!("⚠️ {name} may have seen every secret of this war, while a {was}.")
    })
}

/// Warns that someone who takes a seat knows what another one does, if they do or may.
pub fn seats_warning(campaign: &Campaign, member: MemberId, seat: Seat) -> Option<String> {
    let (name, held) = (campaign.name_of(member), sight::rival_seats_held(campaign, member, seat));
    let mut held: Vec<String> = held
        .iter()
        .map(|place| format!("{} ({})", campaign.side_name(place.side), place.role))
        .collect();
    held.sort();
    held.dedup();
    if !held.is_empty() {
        return Some(format!("⚠️ {name} has played for {}, and has seen its secrets.", list(held)));
    }
    sight::may_be_someone_forgotten(campaign, member, seat).then(|| {
        format!(
            "⚠️ Someone who had seen other secrets of this war asked to be forgotten, \
             so the bot cannot tell whether that was {name}."
        )
    })
}

/// Warns that some of these members can read every room, if any can.
pub fn admin_warning(campaign: &Campaign, members: &[MemberId]) -> Option<String> {
    let is_admin = |id: &&MemberId| campaign.member(**id).is_some_and(|member| member.admin);
    let admins = list(members.iter().filter(is_admin).map(|member| campaign.name_of(*member)));
    let has_rooms =
        || campaign.state.house.rooms == Rooms::Channels && !campaign.game.rooms().is_empty();
    (!admins.is_empty() && has_rooms()).then(|| {
        format!(
            "⚠️ Discord shows every room to an Administrator, and so to {admins}. \
             The GM can have secrets sent by DM instead: {}.",
            code("/campaign option name:rooms value:dm")
        )
    })
}

/// Says what the bot lacks for making rooms in this channel's guild, if anything.
pub fn rooms_advice(channel: &Channel) -> Option<String> {
    (!channel.lacks_for_rooms.is_empty()).then(|| {
        format!(
            "The bot needs {} to make the private rooms. \
             Give that to its role, or have their posts sent by DM with {}.",
            list(channel.lacks_for_rooms.iter().map(bold)),
            code("/campaign option name:rooms value:dm")
        )
    })
}
