//! The game as one seat sees it, on which readings are tried. Nothing here knows more than the seat does.

use std::cell::OnceCell;

use super::meant::Meant;
use crate::referee::campaign::Campaign;
use crate::referee::commands::shared_verbs;
use crate::referee::present::panel::Panel;
use crate::rules::seam::{
    Actor, Choice, Command, DynView, MenuEntry, MenuId, Refusal, Seat, Vocabulary,
};

pub struct Table<'a> {
    pub campaign: &'a Campaign,
    pub vocabulary: &'a Vocabulary,
    pub panel: Panel<'a>,
    entries: OnceCell<Vec<MenuEntry<Choice>>>,
}

impl<'a> Table<'a> {
    pub fn new(campaign: &'a Campaign, seat: Seat, vocabulary: &'a Vocabulary) -> Self {
        let panel = Panel::new(campaign, Actor::Seat(seat), &MenuId::TOP);
        Self { campaign, vocabulary, panel, entries: OnceCell::new() }
    }

    pub fn view(&self) -> &dyn DynView {
        self.panel.view()
    }

    pub fn entries(&self) -> &[MenuEntry<Choice>] {
        self.entries.get_or_init(|| self.panel.entries())
    }

    pub fn own_syntax(&self, text: &str) -> Option<Result<Choice, Refusal>> {
        self.campaign.state.started.then(|| self.view().read_line(text)).flatten()
    }

    pub fn read(&self, command: Command) -> Result<Meant, Refusal> {
        shared_verbs::check(self.campaign, &command)?;
        Ok(Meant::Order(self.view().read(&command)?, Some(command)))
    }
}
