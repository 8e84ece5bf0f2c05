//! Speech as it reaches someone, and the ways in which a seat can speak.

use super::buttons::Action;
use crate::referee::campaign::{Campaign, company};
use crate::referee::ids::stamp;
use crate::report::{Button, Message, Weight};
use crate::rules::seam::{Audience, Card, Company, Seat};
use crate::text::{bold, list, plain, prose_in};

/// So many of those who are there are named.
const MAX_NAMED: usize = 12;

#[derive(Clone, Copy)]
pub enum Heard<'a> {
    /// By DM, with the rest of a company.
    In(&'a Company),
    /// By DM, and by nobody else.
    Alone,
}

pub fn message(campaign: &Campaign, from: Seat, card: &Card, heard: Heard) -> Message {
    let (answer, text) = match heard {
        Heard::In(company) => (say_to(company), company::whereabouts(company)),
        Heard::Alone => (format!("say to:#{}", from.0), "to you alone".to_owned()),
    };
    let buttons = [
        Action::run(answer).button(campaign.id, "Answer", Weight::Main),
        report_button(campaign, from, card),
    ];
    let text = format!("💬 {} speaks {text}.", bold(campaign.title_of(from)));
    Message { text, ..Message::card(card.clone()) }.with_buttons(buttons)
}

pub fn report_button(campaign: &Campaign, from: Seat, card: &Card) -> Button {
    let report = Action::run(format!("report speaker:#{} said:{}", from.0, stamp_of(card)));
    report.button(campaign.id, "Block or report", Weight::Quiet)
}

/// Names what a card says in a button. Its number in the log would tell how much else was said.
pub fn stamp_of(card: &Card) -> String {
    stamp(&card.lines.iter().flat_map(|line| prose_in(line)).collect::<String>())
}

/// Names a company in a button or a form. A meeting has another name once someone comes or goes, so
/// nothing is said to people whom the speaker did not expect.
pub fn reference(company: &Company) -> String {
    let seats = if company.heard_in.is_some() { &[][..] } else { &company.seats };
    format!("={}", stamp(&format!("{} {seats:?}", plain(&company.name))))
}

/// The command line that speaks to a company.
pub fn say_to(company: &Company) -> String {
    format!("say to:{}", reference(company))
}

/// A button for each of a seat's companies. `action` makes its command line into what it does.
pub fn say_buttons(
    campaign: &Campaign,
    companies: &[Company],
    action: impl Fn(String) -> Action,
) -> Vec<Button> {
    let button = |it: &Company| {
        let label = match companies {
            [_] if it.heard_in == Some(Audience::All) => "Say to all".to_owned(),
            [_] => "Say aloud".to_owned(),
            _ => format!("Say {}", company::whereabouts(it)),
        };
        action(say_to(it)).button(campaign.id, label, Weight::Main)
    };
    companies.iter().map(button).collect()
}

/// Who hears a seat in one of its companies, as a sentence.
pub fn hearers(campaign: &Campaign, seat: Seat, company: &Company) -> String {
    let (place, others) = (company::whereabouts(company), others(campaign, seat, company));
    match company.heard_in {
        Some(Audience::All) => "Everyone hears what you say aloud.".to_owned(),
        Some(_) => format!("All {place} hear what you say there."),
        None if others.is_empty() => format!("No other player is with you {place}."),
        None => format!("With you {place}: {others}."),
    }
}

/// The rest of a company, as a list.
pub fn others(campaign: &Campaign, seat: Seat, company: &Company) -> String {
    let others = || company.seats.iter().filter(|other| **other != seat);
    let more = others().count().saturating_sub(MAX_NAMED);
    let named = others().take(MAX_NAMED).map(|other| bold(campaign.title_of(*other)));
    list(named.chain((more > 0).then(|| format!("{more} more"))))
}
