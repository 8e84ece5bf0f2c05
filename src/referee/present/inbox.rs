//! The GM's inbox as one list, and what a player is shown of their own part in it.

use super::buttons::{Action, desk_button};
use crate::referee::campaign::inbox::{Cue, Item, Kind, key_of};
use crate::referee::campaign::{Applicant, Campaign, Status, hearers};
use crate::referee::ids::MemberId;
use crate::report::{BUTTONS_IN_A_ROW, Button, MAX_ROWS, Message, Row, Weight};
use crate::rules::seam::{Card, Choice, Petition, Seat, Viewer};
use crate::text::bold;

const MAX_LISTED: usize = 2 * BUTTONS_IN_A_ROW;

/// One line of the list.
pub enum Waiting<'a> {
    Item(&'a Item),
    Offer(Petition<Choice>),
    Applicant(&'a Applicant),
}

impl Waiting<'_> {
    pub fn key(&self) -> u32 {
        match self {
            Self::Item(item) => item.key,
            Self::Offer(offer) => key_of(&format!("offer {} {}", offer.from.0, offer.title)),
            Self::Applicant(applicant) => key_of(&format!("applicant {}", applicant.member)),
        }
    }

    pub fn sender(&self, campaign: &Campaign) -> String {
        match self {
            Self::Item(item) => hearers::sender_name(campaign, item),
            Self::Offer(offer) => campaign.title_of(offer.from),
            Self::Applicant(applicant) => campaign.name_of(applicant.member),
        }
    }

    pub fn member(&self, campaign: &Campaign) -> Option<MemberId> {
        match self {
            Self::Item(item) => Some(item.member),
            Self::Offer(offer) => campaign.holder(offer.from).member(),
            Self::Applicant(applicant) => Some(applicant.member),
        }
    }

    pub fn summary(&self, campaign: &Campaign) -> String {
        let sender = self.sender(campaign);
        match self {
            Self::Item(item) => match item.kind {
                Kind::Deed => format!("🎭 {sender}: {}", item.gist),
                Kind::Question => format!("❓ {sender}: {}", item.gist),
                Kind::Report(speaker) => {
                    format!("🚩 {sender} reports {}", campaign.title_of(speaker))
                }
            },
            Self::Offer(offer) => format!("🤝 {}", offer.title),
            Self::Applicant(applicant) => {
                format!("🙋 {sender} would join {}", campaign.side_name(applicant.joining.side))
            }
        }
    }

    fn is_queued(&self) -> bool {
        matches!(self, Self::Item(item) if item.queued().is_some())
    }

    pub fn button(&self, campaign: &Campaign, label: impl Into<String>) -> Button {
        let weight = if self.is_queued() { Weight::Quiet } else { Weight::Main };
        Action::run(format!("gm inbox item:#{}", self.key())).button(campaign.id, label, weight)
    }
}

/// All that waits and that this GM may read. What she has answered for the close comes last.
pub fn waiting(campaign: &Campaign, gm: MemberId) -> Vec<Waiting<'_>> {
    let state = &campaign.state;
    let items = state.inbox.items.iter().filter(|item| hearers::may_read(campaign, gm, item));
    let mut all: Vec<Waiting> = items.map(Waiting::Item).collect();
    if campaign.sees_all(gm) && state.status.is_in_play() {
        all.extend(campaign.view(Viewer::Gm).petitions().into_iter().map(Waiting::Offer));
    }
    all.extend(state.applicants.iter().map(Waiting::Applicant));
    // Two buttons of one message cannot have the same id.
    let mut keys = std::collections::BTreeSet::new();
    all.retain(|one| keys.insert(one.key()));
    all.sort_by_key(Waiting::is_queued);
    all
}

/// The number of each line. It keeps it, and no other gets it until the list has been empty, so a typed
/// answer cannot go to the wrong player.
pub fn numbers(campaign: &Campaign, gm: MemberId, all: &[Waiting]) -> Vec<u32> {
    let shown = campaign.state.inbox.shown.get(&gm);
    let mut last = shown.map_or(0, |shown| shown.last_number);
    let number = |one: &Waiting| {
        shown.and_then(|shown| shown.numbers.get(&one.key()).copied()).unwrap_or_else(|| {
            last = last.saturating_add(1);
            last
        })
    };
    all.iter().map(number).collect()
}

pub fn wants_cues(campaign: &Campaign, gm: MemberId) -> bool {
    campaign.sees_all(gm) && !campaign.state.inbox.without_cues.contains(&gm)
}

/// The latest that she has not narrated.
pub fn cues(campaign: &Campaign, gm: MemberId) -> Vec<&Cue> {
    let all = campaign.state.inbox.cues.iter().rev();
    all.filter(|cue| !cue.is_narrated && wants_cues(campaign, gm)).take(BUTTONS_IN_A_ROW).collect()
}

/// The list of what [`waiting`] gave.
pub fn list(campaign: &Campaign, gm: MemberId, all: &[Waiting]) -> Message {
    let (id, cues) = (campaign.id, cues(campaign, gm));
    let (mut card, mut items) = (Card::new("📥 Inbox"), Vec::new());
    for (number, one) in numbers(campaign, gm, all).into_iter().zip(all).take(MAX_LISTED) {
        let note = if one.is_queued() { " ⏳ Answered, for the close." } else { "" };
        card.lines.push(format!("{} {}{note}", bold(number), one.summary(campaign)));
        items.push(one.button(campaign, format!("Open {number}")));
    }
    let more = all.len().saturating_sub(MAX_LISTED);
    card.lines.extend((more > 0).then(|| format!("And {more} more.")));
    card.lines.extend(all.is_empty().then(|| "Nothing waits for your answer.".to_owned()));

    let lettered = || ('A'..).zip(&cues);
    let lines = lettered().map(|(letter, cue)| format!("{} {}", bold(letter), cue.title));
    let narrate = lettered().map(|(letter, cue)| {
        let action = Action::run(format!("gm whisper to:cue#{}", cue.key));
        action.button(id, format!("Narrate {letter}…"), Weight::Main)
    });
    let all_items = Action::run("gm inbox item:?").button(id, "All items…", Weight::Quiet);
    let (switch, label) = match wants_cues(campaign, gm) {
        true => ("gm inbox narrate:false", "Mute fights and meetings"),
        false => ("gm inbox narrate:true", "List fights and meetings"),
    };
    let switch = Action::run(switch).button(id, label, Weight::Quiet);
    let can_narrate = campaign.sees_all(gm) && campaign.state.status != Status::Ended;
    let last =
        [(more > 0).then_some(all_items), Some(desk_button(id)), can_narrate.then_some(switch)];
    Message::card(card.field("Yours to narrate", lines).footer(&campaign.state.name))
        .with_buttons(items)
        .with_buttons(narrate)
        .with_buttons(last.into_iter().flatten())
}

pub fn inbox_button(campaign: &Campaign, label: impl Into<String>) -> Button {
    Action::run("gm inbox").button(campaign.id, label, Weight::Quiet)
}

/// "Deed: I bribe the guard".
pub fn own_name(campaign: &Campaign, item: &Item) -> String {
    match item.kind {
        Kind::Deed => format!("Deed: {}", item.gist),
        Kind::Question => format!("Question: {}", item.gist),
        Kind::Report(speaker) => format!("Report of {}", campaign.title_of(speaker)),
    }
}

pub fn own_items(campaign: &Campaign, member: Option<MemberId>) -> impl Iterator<Item = &Item> {
    campaign.state.inbox.items.iter().filter(move |item| Some(item.member) == member)
}

/// For `/orders`: what a seat's player has sent, and has had no answer to.
pub fn own_lines(campaign: &Campaign, seat: Seat) -> Vec<String> {
    let line = |item| {
        let is_read = campaign.state.gms.iter().any(|gm| hearers::may_read(campaign, *gm, item));
        let state = if is_read { "waits for the GM" } else { "no GM can read it now" };
        format!("• {} ({state})", own_name(campaign, item))
    };
    own_items(campaign, campaign.holder(seat).member()).map(line).collect()
}

/// The way to take those back, if there are any.
pub fn take_back_button(campaign: &Campaign, seat: Seat) -> Option<Button> {
    own_items(campaign, campaign.holder(seat).member()).next()?;
    Some(Action::run("ask cancel:?").button(campaign.id, "Take back from the GM…", Weight::Quiet))
}

/// Puts that above the last row of a player's card, if there is room. `/story` always has it.
pub fn add_take_back(message: &mut Message, campaign: &Campaign, seat: Seat) {
    if let Some(button) = take_back_button(campaign, seat)
        && (1..MAX_ROWS).contains(&message.rows.len())
    {
        message.rows.insert(message.rows.len() - 1, Row::Buttons(vec![button]));
    }
}
