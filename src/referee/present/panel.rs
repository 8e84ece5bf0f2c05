//! A player's card: where they stand, and the orders and links of their open menu.

use std::collections::HashSet;
use std::fmt;

use super::buttons::{Action, Scope, desk_button};
use super::paging::Controls;
use super::{cards, practice};
use crate::referee::campaign::{Campaign, Status};
use crate::referee::ids::stamp;
use crate::report::{Attachment, BUTTONS_IN_A_ROW, Button, Message, Row, Weight};
use crate::rules::seam::{
    Actor, Card, Choice, Command, DynView, Label, Link, MenuEntry, MenuId, Tone,
};
use crate::text::bold;

const CANCEL: &str = "Take back an order";
const STORY: &str = "Story";

/// Ties a button to the present turn.
pub fn turn_stamp(campaign: &Campaign) -> String {
    format!("{}.{}", campaign.game.turn(), campaign.state.dice.undos)
}

/// An actor's view with one menu open.
pub struct Panel<'a> {
    campaign: &'a Campaign,
    actor: Actor,
    menu: MenuId,
    view: Box<dyn DynView>,
    reminds: bool,
}

impl<'a> Panel<'a> {
    pub fn new(campaign: &'a Campaign, actor: Actor, menu: &MenuId) -> Self {
        Self {
            campaign,
            actor,
            menu: menu.clone(),
            view: campaign.game.view_at(actor.viewer(), menu),
            reminds: false,
        }
    }

    /// With the menu that the first release kept in the game's state, since its buttons name none.
    pub fn in_format_1(campaign: &'a Campaign, actor: Actor) -> Self {
        let view = campaign.game.sight(actor.viewer());
        Self { campaign, actor, menu: MenuId::TOP, view, reminds: false }
    }

    /// Gives it a button that stops reminders, if it is one.
    pub fn reminding(self, reminds: bool) -> Self {
        Self { reminds, ..self }
    }

    pub fn actor(&self) -> Actor {
        self.actor
    }

    pub fn view(&self) -> &dyn DynView {
        self.view.as_ref()
    }

    pub fn into_view(self) -> Box<dyn DynView> {
        self.view
    }

    /// Ends a message with the card, its map and its buttons.
    pub fn add_to(&self, message: &mut Message) {
        let campaign = self.campaign;
        let mut card = Card::default().footer(&campaign.state.name);
        if let Actor::Seat(seat) = self.actor {
            let side = campaign
                .game
                .place(seat)
                .and_then(|place| campaign.game.sides().into_iter().nth(place.side.index()));
            card.tone = side.map_or(Tone::Plain, |side| Tone::Colour(side.colour));
            card = card.line(bold(campaign.title_of(seat)));
            if campaign.state.status != Status::Ended {
                card = card.lines(self.view.brief());
            }
        }
        card.lines.extend(cards::clocks(campaign, self.actor.viewer()));
        if let Actor::Seat(seat) = self.actor {
            practice::add_to(&mut card, campaign, seat, self.view.as_ref());
        }
        message.cards.push(card);
        message.attachments.extend(self.map());
        message.rows = self.controls().rows();
        let mut last = self.standard_buttons();
        let story = self.story().filter(|_| last.len() < BUTTONS_IN_A_ROW);
        last.extend(story.map(|action| action.button(campaign.id, STORY, Weight::Quiet)));
        message.rows.push(Row::Buttons(last));
    }

    /// One page of one of its drop-down lists, with a way back.
    pub fn page(&self, key: &str, page: usize) -> Option<Message> {
        let back = Action::run("orders").button(self.scope(), "Back", Weight::Quiet);
        let mut message = self.controls().page(key, page)?.with_buttons([back]);
        message.cards.push(Card::note(std::mem::take(&mut message.text)));
        // The page takes the card's place, and its squares mean nothing without the card's map.
        message.attachments.extend(self.map());
        Some(message)
    }

    /// A seat in play always has one. Anyone else has it only in a menu that needs it.
    fn map(&self) -> Option<Attachment> {
        let drawing = if self.actor != Actor::Gm && self.campaign.state.status.is_in_play() {
            self.view.card_map()
        } else if self.was_opened_with_map() {
            self.view.map(None)
        } else {
            return None;
        };
        drawing.ok().map(Attachment::Drawing)
    }

    fn was_opened_with_map(&self) -> bool {
        let leads_here = |entry: &MenuEntry<Choice>| matches!(entry, MenuEntry::Link(link) if link.to == self.menu && link.shows_map);
        let top = || self.campaign.game.view_at(self.actor.viewer(), &MenuId::TOP).menu();
        self.menu != MenuId::TOP && top().iter().any(leads_here)
    }

    /// What an order's button stands for. One from the first release may stand for a link.
    pub fn find_order(&self, wanted: &str) -> Option<MenuEntry<Choice>> {
        let answers = self.view.petitions().into_iter().flat_map(|petition| petition.answers);
        let all = entries(self.campaign, self.view()).into_iter();
        all.chain(answers.map(MenuEntry::Order)).find(|entry| {
            let order = match entry {
                MenuEntry::Order(order) => Some(order),
                MenuEntry::Link(link) => link.format_1_order.as_ref(),
            };
            order.is_some_and(|order| order_stamp(self.campaign, order) == wanted)
        })
    }

    pub fn find_link(&self, wanted: &str) -> Option<Link<Choice>> {
        entries(self.campaign, self.view()).into_iter().find_map(|entry| match entry {
            MenuEntry::Link(link) => (self.link_stamp(&link) == wanted).then_some(link),
            MenuEntry::Order(_) => None,
        })
    }

    fn scope(&self) -> Scope {
        Scope::at(self.campaign.id, &self.menu)
    }

    fn link_stamp(&self, link: &Link<Choice>) -> String {
        stamp_in_window(self.campaign, &link.label, format_args!("menu {}", link.to))
    }

    fn controls(&self) -> Controls {
        let (mut offers, mut seen) = (Vec::new(), HashSet::new());
        for entry in entries(self.campaign, self.view()) {
            let (action, label) = match entry {
                MenuEntry::Order(order) => {
                    (Action::Order(order_stamp(self.campaign, &order)), order.label)
                }
                MenuEntry::Link(Link { form: Some(form), label, .. }) => {
                    (opens_form(self.campaign, &form), label)
                }
                MenuEntry::Link(link) => (Action::Link(self.link_stamp(&link)), link.label),
            };
            // Two controls of one message cannot have the same id.
            if seen.insert(action.clone()) {
                offers.push((action, label));
            }
        }
        let mut forms = forms(self.campaign, self.view());
        if self.standard_buttons().len() == BUTTONS_IN_A_ROW {
            forms.extend(self.story().map(|action| (action, Label::button(STORY))));
        }
        Controls::new(self.scope(), offers, forms)
    }

    /// What the button does that leads to speech and deeds, if the card has one.
    fn story(&self) -> Option<Action> {
        let is_due = self.actor != Actor::Gm && self.campaign.state.status.is_in_play();
        (is_due && !self.campaign.is_practice()).then(|| Action::run("story"))
    }

    fn standard_buttons(&self) -> Vec<Button> {
        let (campaign, mut buttons) = (self.campaign, Vec::new());
        if let (Actor::Seat(seat), Some((window, clock))) = (self.actor, campaign.turn_window())
            && window.waits_for.contains(&seat)
        {
            let label = if window.waits_for.len() == 1 { "End turn" } else { "Ready" };
            buttons.push(if clock.ready.contains(&seat) {
                Action::run("unready").button(campaign.id, "Not ready", Weight::Quiet)
            } else {
                Action::Ready(turn_stamp(campaign)).button(campaign.id, label, Weight::Go)
            });
        }
        let views = [("map", "Map"), ("status", "Status"), ("orders", "Orders")];
        buttons.extend(
            views.map(|(line, label)| Action::run(line).button(self.scope(), label, Weight::Quiet)),
        );
        if self.reminds {
            buttons.push(Action::run("away").button(
                campaign.id,
                "No more reminders",
                Weight::Quiet,
            ));
        }
        buttons.extend(match self.actor {
            Actor::Gm => Some(desk_button(campaign.id)),
            Actor::Seat(seat) => practice::card_button(campaign, seat),
        });
        buttons
    }
}

/// The buttons that open the rule set's forms.
pub fn forms(campaign: &Campaign, view: &dyn DynView) -> Vec<(Action, Label)> {
    let all = if campaign.state.status == Status::Ended { Vec::new() } else { view.forms() };
    let form = |(verb, label)| (opens_form(campaign, &Command::new(verb)), Label::button(label));
    all.into_iter().map(form).collect()
}

/// What a button does to open the form of a rule set's command.
pub fn opens_form(campaign: &Campaign, form: &Command) -> Action {
    Action::command(&format!("{} {}", campaign.game.info().name, form.verb), &form.options)
}

/// Whether a label is of the list of orders to take back.
pub fn takes_back(label: &Label) -> bool {
    label.menu.as_deref() == Some(CANCEL)
}

pub fn order_stamp(campaign: &Campaign, order: &Choice) -> String {
    stamp_in_window(campaign, &order.label, &order.order)
}

/// Ties a button to one thing in one window of the present turn.
fn stamp_in_window(campaign: &Campaign, label: &Label, what: impl fmt::Display) -> String {
    let window = label.window.map(|window| window.to_string()).unwrap_or_default();
    stamp(&format!("{}|{window}|{what}", turn_stamp(campaign)))
}

/// The open menu's orders and links, and then the orders that take one back.
pub fn entries(campaign: &Campaign, view: &dyn DynView) -> Vec<MenuEntry<Choice>> {
    if campaign.state.status == Status::Ended {
        return Vec::new();
    }
    let mut entries = view.menu();
    for given in view.given() {
        let Some(mut cancel) = given.cancel else { continue };
        let is_listed = entries.iter().any(|entry| match entry {
            MenuEntry::Order(listed) => listed.order == cancel.order,
            MenuEntry::Link(_) => false,
        });
        if !is_listed {
            cancel.label = Label { window: cancel.label.window, ..Label::item(CANCEL, given.text) };
            entries.push(MenuEntry::Order(cancel));
        }
    }
    entries
}
