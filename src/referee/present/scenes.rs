//! What is said when characters meet and part.

use super::buttons::Action;
use crate::referee::campaign::company::whereabouts;
use crate::referee::campaign::scenes::Hindrance;
use crate::referee::campaign::{Campaign, Status};
use crate::referee::ids::MemberId;
use crate::report::{Message, Weight};
use crate::rules::seam::{Card, Company, Tone};
use crate::text::{bold, capital, code, count, list, small};

/// How many of a meeting's characters are named.
const MAX_NAMED: usize = 25;

fn who(campaign: &Campaign, company: &Company) -> String {
    let named = company.seats.iter().take(MAX_NAMED).map(|seat| bold(campaign.title_of(*seat)));
    let others = company.seats.len().saturating_sub(MAX_NAMED);
    list(named.chain((others > 0).then(|| count(others, "other"))))
}

fn who_is_here(campaign: &Campaign, company: &Company) -> Card {
    let line = format!("{} are here.", who(campaign, company));
    Card::new(format!("🎭 {}", capital(&company.name))).line(line).tone(Tone::Story)
}

/// It holds no number, which would tell how many other scenes there have been.
pub fn thread_name(campaign: &Campaign, company: &Company) -> String {
    format!("{} · {}", capital(&company.name), campaign.game.title())
}

/// The first post of a thread.
pub fn opening(campaign: &Campaign, company: &Company) -> Message {
    let note = small(format!(
        "This thread is for them and the GM, and is locked when anyone comes or goes. Talk \
         freely. Only what you {} reaches the chronicle.",
        code("/say")
    ));
    let say = Action::run("say").button(campaign.id, "Say", Weight::Main);
    Message::card(who_is_here(campaign, company).line(note)).with_buttons([say])
}

/// The same by DM, where the player's card has the buttons.
pub fn opening_by_dm(campaign: &Campaign, company: &Company) -> Message {
    let note = small(format!("To speak, use {}, or Story on your card.", code("/say")));
    Message::card(who_is_here(campaign, company).line(note))
}

/// It does not say who came or went, since those who have left may not know.
pub fn last_line(campaign: &Campaign, goes_on_by_dm: bool) -> Message {
    Message::card(Card::note(match campaign.state.status {
        Status::Ended => "🔒 The war is over, and so is this scene.".to_owned(),
        _ if goes_on_by_dm => {
            format!("🔒 This thread is closed. The scene goes on by DM, with {}.", code("/say"))
        }
        _ => "🔒 This scene is over.".to_owned(),
    }))
}

/// For the GM's inbox.
pub fn meeting(campaign: &Campaign, company: &Company) -> String {
    format!("🎭 {} meet {}", who(campaign, company), whereabouts(company))
}

/// What the GMs who see all are told of a hindrance, if they can do something about it.
pub fn advice(campaign: &Campaign, hindrance: &Hindrance) -> Option<String> {
    match hindrance {
        Hindrance::Lacks(names) => Some(format!(
            "🎭 Scenes are played by DM. To give each a private thread, allow the bot {names} in \
             the campaign's channel."
        )),
        Hindrance::ShownTo(member) => Some(format!(
            "🎭 Scenes are played by DM, since Discord shows {} the private threads: they own the \
             server, or have Administrator, Manage Threads or View Audit Log. That goes for any \
             earlier scenes too. {} deletes those, and the rooms.",
            campaign.name_of(MemberId(*member)),
            code("/campaign option name:rooms value:dm")
        )),
        Hindrance::NoPlace | Hindrance::Lost => None,
    }
}
