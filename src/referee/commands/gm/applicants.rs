//! `/gm desk applicant:`: those who ask to join, one at a time and for the GM's eyes only.

use crate::referee::campaign::{Applicant, Campaign};
use crate::referee::ids::{MemberId, reference};
use crate::referee::present::buttons::{Action, desk_button};
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::request::guards::need_not_ended;
use crate::referee::transaction::seating;
use crate::report::{Button, Message, Weight};
use crate::rules::seam::{Card, Joining, Refusal};
use crate::text::{code, names, prose};

/// A button may name someone who waits no more, and then shows the first who does.
pub fn show(campaign: &Campaign, request: &ParsedRequest) -> Result<Reply, Refusal> {
    need_not_ended(campaign)?;
    let (all, typed) = (&campaign.state.applicants, request.command.need("applicant")?);
    let index = match reference(typed) {
        Some(number) => all.iter().position(|one| one.member == MemberId(number as u32)),
        None if all.is_empty() => None,
        None => {
            let known = all.iter().map(|one| campaign.name_of(one.member));
            Some(names::position("applicant", typed, known)?)
        }
    };
    Ok(Reply::from(review(campaign, index.unwrap_or(0))).replacing())
}

/// The answer to Accept or Decline. After a button it goes on to the next applicant, in its place.
pub fn decided(campaign: &Campaign, request: &ParsedRequest, text: String) -> Reply {
    if !request.caller.pressed() {
        return Reply::text(text);
    }
    Reply::from(Message { text, ..review(campaign, 0) }).replacing()
}

fn review(campaign: &Campaign, index: usize) -> Message {
    let all = &campaign.state.applicants;
    let Some(applicant) = all.get(index) else {
        let card = Card::note("Nobody is waiting to join.");
        return Message::card(card).with_buttons([desk_button(campaign.id)]);
    };
    let place = format!("{} of {} in {}", index + 1, all.len(), campaign.state.name);
    let next = all[(index + 1) % all.len()].member;
    let skip = Action::run(format!("gm desk applicant:#{next}"));
    let skip = (all.len() > 1).then(|| skip.button(campaign.id, "Decide later", Weight::Quiet));
    Message::card(card(campaign, applicant).footer(place))
        .with_buttons(buttons(campaign, applicant).into_iter().chain(skip))
}

/// "Prince, as retainer".
pub fn wish(campaign: &Campaign, joining: &Joining) -> String {
    format!("{}, as {}", campaign.side_name(joining.side), joining.role)
}

/// What they ask for, with their sample.
pub fn card(campaign: &Campaign, applicant: &Applicant) -> Card {
    let (name, joining) = (campaign.name_of(applicant.member), &applicant.joining);
    let taken = is_taken(campaign, joining).then(|| match other_role(campaign, joining) {
        Some(role) => format!("⚠️ That role is taken, so Accept seats them as {role}."),
        None => format!("⚠️ That side is full. For another, use {}.", code("/gm seat")),
    });
    Card::new(format!("{name} asks to join {}", wish(campaign, joining)))
        .lines(applicant.sample.as_ref().map(prose))
        .lines(taken)
}

pub fn buttons(campaign: &Campaign, applicant: &Applicant) -> [Button; 2] {
    let (member, role) = (applicant.member, other_role(campaign, &applicant.joining));
    let role = role.map(|role| format!(" role:{role}")).unwrap_or_default();
    let accept = Action::run(format!("gm seat player:#{member}{role}"));
    let decline = Action::run(format!("gm kick player:#{member}"));
    [
        accept.button(campaign.id, "Accept", Weight::Go),
        decline.button(campaign.id, "Decline", Weight::Danger),
    ]
}

/// In a lobby everyone who presses Join asks for the role that is most needed, and one gets it.
fn is_taken(campaign: &Campaign, joining: &Joining) -> bool {
    let side = campaign.game.sides().into_iter().nth(joining.side.index());
    !campaign.state.started
        && side.is_some_and(|side| !side.open_roles.contains(&joining.role.as_str()))
        && seating::vacancy(campaign, joining.side, Some(&joining.role)).is_none()
}

fn other_role(campaign: &Campaign, joining: &Joining) -> Option<&'static str> {
    seating::choose_role(campaign, joining.side, None).ok().filter(|_| is_taken(campaign, joining))
}
