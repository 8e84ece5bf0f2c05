//! Asking first, before a button does what cannot be taken back.

use super::caller::Caller;
use crate::referee::campaign::Campaign;
use crate::referee::present::buttons::Action;
use crate::referee::protocol::Reply;
use crate::report::{Message, Row, Weight};
use crate::rules::seam::{Actor, Card, Tone};

/// The question to put in place of what a button does, unless it is the answer to that question.
/// Whoever types a command has spelt it out, and is not asked.
pub fn ask(campaign: &Campaign, caller: &Caller, what: &str, warning: String) -> Option<Reply> {
    let action = caller.action().filter(|action| !matches!(action, Action::Confirmed(_)))?;
    let yes = Action::Confirmed(Box::new(action));
    let back = match caller.actor(campaign) {
        Ok(Actor::Seat(_)) => "orders",
        Ok(Actor::Gm) if caller.is_gm(campaign) => "gm desk",
        _ => "status",
    };
    let card = Card::new("Are you sure?").line(warning).tone(Tone::Warning);
    let message = Message::card(card).with_buttons([
        yes.button(&caller.scope, format!("Yes: {what}"), Weight::Danger),
        Action::run(back).button(&caller.scope, "No, go back", Weight::Quiet),
    ]);
    Some(Reply::from(message).replacing())
}

impl Reply {
    /// The id of its Yes button, if it asks first.
    pub(crate) fn confirmation(&self) -> Option<&str> {
        let Some(Row::Buttons(buttons)) = self.message.rows.first() else { return None };
        let id = &buttons.first()?.id;
        matches!(Action::parse(id)?.1, Action::Confirmed(_)).then_some(id)
    }
}
