//! Offering DM text that gave no order as speech, or as a deed.

use super::table::Table;
use crate::referee::campaign::company;
use crate::referee::commands::deeds;
use crate::referee::ids::stamp;
use crate::referee::present::buttons::Action;
use crate::referee::present::speech;
use crate::report::{BUTTONS_IN_A_ROW, Button, Weight};

/// What follows "If", and its buttons, which name the message and hold none of its words.
pub fn offer(
    &Table { campaign, seat, .. }: &Table,
    written: &str,
) -> Option<(String, Vec<Button>)> {
    if !campaign.state.status.is_in_play() || campaign.is_practice() {
        return None;
    }
    let is_question = written.trim_end().ends_with('?');
    let mut companies = company::of(campaign, seat);
    companies.truncate(BUTTONS_IN_A_ROW - 2);
    let draft = |line| Action::Draft(stamp(written), line);
    let mut buttons = speech::say_buttons(campaign, &companies, draft);
    if deeds::has_reader(campaign, campaign.holder(seat).member()) {
        let button =
            |verb: &str, label| draft(verb.into()).button(campaign.id, label, Weight::Main);
        buttons.push(button("act", "Act: tell the GM"));
        buttons.extend(is_question.then(|| button("ask", "Ask the GM")));
    }
    let hearers = companies.first().map(|it| speech::hearers(campaign, seat, it));
    let line =
        format!("it is part of the story, choose where it goes. {}", hearers.unwrap_or_default());
    (!buttons.is_empty()).then_some((line, buttons))
}
