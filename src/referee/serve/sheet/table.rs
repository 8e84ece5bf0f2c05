//! The game as one seat sees it, on which readings are tried. Nothing here knows more than the seat does.

use std::cell::OnceCell;

use super::meant::Meant;
use crate::referee::campaign::Campaign;
use crate::referee::commands::shared_verbs;
use crate::referee::present::panel;
use crate::rules::seam::{Choice, Command, DynView, MenuEntry, Refusal, Seat, Viewer, Vocabulary};

/// A seat's view and its card's entries, made when first needed. They last until an order is taken.
#[derive(Default)]
pub struct Sight {
    view: OnceCell<Box<dyn DynView>>,
    entries: OnceCell<Vec<MenuEntry<Choice>>>,
}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub campaign: &'a Campaign,
    pub seat: Seat,
    pub vocabulary: &'a Vocabulary,
    pub sight: &'a Sight,
}

impl Sight {
    pub fn view(&self, campaign: &Campaign, seat: Seat) -> &dyn DynView {
        self.view.get_or_init(|| campaign.view(Viewer::Seat(seat))).as_ref()
    }
}

impl Table<'_> {
    pub fn view(&self) -> &dyn DynView {
        self.sight.view(self.campaign, self.seat)
    }

    pub fn entries(&self) -> &[MenuEntry<Choice>] {
        self.sight.entries.get_or_init(|| panel::entries(self.campaign, self.view()))
    }

    pub fn own_syntax(&self, text: &str) -> Option<Result<Choice, Refusal>> {
        self.campaign.state.started.then(|| self.view().read_line(text)).flatten()
    }

    pub fn read(&self, command: Command) -> Result<Meant, Refusal> {
        shared_verbs::check(self.campaign, &command)?;
        Ok(Meant::Order(self.view().read(&command)?, Some(command)))
    }
}
