//! A player's card of buttons and menus: what can be done now, paged to fit one message.

use super::action::{Action, stamp};
use super::campaign::{Campaign, Status};
use super::cards;
use crate::report::{
    BUTTONS_IN_A_ROW, Button, ITEMS_IN_A_MENU, Item, MAX_ROWS, Menu, Message, Row, Weight,
};
use crate::rules::seam::{Actor, Card, Choice, DynView, Tone};
use crate::text::bold;

/// Orders beyond this many buttons go in a menu.
const MAX_BUTTONS: usize = 2 * BUTTONS_IN_A_ROW;
const OTHER_ORDERS: &str = "Other orders";
const OTHER_MENUS: &str = "More…";
const CANCEL: &str = "Take back an order";

/// The buttons under a post that many read: each opens the presser's own view.
pub fn doorway(campaign: i64) -> [Button; 3] {
    [
        ("orders", "My orders", Weight::Main),
        ("map", "Map", Weight::Quiet),
        ("status", "Status", Weight::Quiet),
    ]
    .map(|(line, label, weight)| Action::run(line).button(campaign, label, weight))
}

/// Ties a button to the present turn.
pub fn turn_stamp(campaign: &Campaign) -> String {
    format!("{}.{}", campaign.game.turn(), campaign.desk.cup.undos)
}

/// Ties a button to one order in one window.
pub fn order_stamp(campaign: &Campaign, choice: &Choice) -> String {
    let window = choice.label.window.map(|window| window.to_string()).unwrap_or_default();
    stamp(&format!("{}|{window}|{}", turn_stamp(campaign), choice.order))
}

/// Every order on offer, those that take one back included.
pub fn offered(campaign: &Campaign, sight: &dyn DynView) -> Vec<Choice> {
    if campaign.desk.status == Status::Ended {
        return Vec::new();
    }
    let mut choices = sight.choices();
    for given in sight.given() {
        let Some(mut cancel) =
            given.cancel.filter(|cancel| choices.iter().all(|c| c.order != cancel.order))
        else {
            continue;
        };
        (cancel.label.text, cancel.label.menu, cancel.label.detail) =
            (given.text, Some(CANCEL.to_owned()), None);
        choices.push(cancel);
    }
    choices
}

/// Ends a message with where the actor stands, and their buttons.
pub fn add(message: &mut Message, campaign: &Campaign, actor: Actor, sight: &dyn DynView) {
    let mut card = Card::default().footer(&campaign.desk.name);
    if let Actor::Seat(seat) = actor {
        let side = campaign
            .game
            .place(seat)
            .and_then(|place| campaign.game.sides().into_iter().nth(place.side.index()));
        card.tone = side.map_or(Tone::Plain, |side| Tone::Colour(side.colour));
        card = card.line(bold(campaign.title_of(seat))).lines(sight.brief());
    }
    card.lines.extend(cards::clocks(campaign, actor.viewer()));
    message.cards.push(card);
    message.rows = Offer::new(campaign, sight).rows(standard(campaign, actor));
}

/// One page of one menu, with a way back.
pub fn page(
    campaign: &Campaign,
    sight: &dyn DynView,
    wanted: &str,
    page: usize,
) -> Option<Message> {
    let mut offer = Offer::new(campaign, sight);
    offer.fold_menus();
    let (heading, items) = offer
        .menus
        .into_iter()
        .chain(offer.folded)
        .find(|(heading, _)| stamp(heading) == wanted)?;
    let mut message = Message::text(bold(&heading));
    message.rows.push(menu(campaign.id, &heading, &items, page)?);
    Some(message.with_buttons([Action::run("orders").button(campaign.id, "Back", Weight::Quiet)]))
}

fn standard(campaign: &Campaign, actor: Actor) -> Vec<Button> {
    let mut buttons = Vec::new();
    if let (Actor::Seat(seat), Some((window, clock))) = (actor, campaign.turn_window())
        && window.waits_for.contains(&seat)
        && !clock.ready.contains(&seat)
    {
        let label = if window.waits_for.len() == 1 { "End turn" } else { "Ready" };
        buttons.push(Action::Ready(turn_stamp(campaign)).button(campaign.id, label, Weight::Go));
    }
    let looks = [("map", "Map"), ("status", "Status"), ("orders", "Orders")];
    buttons.extend(
        looks.map(|(line, label)| Action::run(line).button(campaign.id, label, Weight::Quiet)),
    );
    buttons.extend((actor == Actor::Gm).then(|| super::verbs::desk_button(campaign.id)));
    buttons
}

/// A page of a menu; its last item leads to the next page.
pub fn menu(campaign: i64, heading: &str, all: &[Item], page: usize) -> Option<Row> {
    paged(campaign, heading, all, page, |next| Action::Menu(stamp(heading), next))
}

pub fn paged(
    campaign: i64,
    heading: &str,
    all: &[Item],
    page: usize,
    turn: impl Fn(usize) -> Action,
) -> Option<Row> {
    let each = if all.len() > ITEMS_IN_A_MENU { ITEMS_IN_A_MENU - 1 } else { ITEMS_IN_A_MENU };
    let pages = all.len().div_ceil(each);
    let mut items = all.chunks(each).nth(page)?.to_vec();
    if pages > 1 {
        let next = (page + 1) % pages;
        items.push(turn(next).item(campaign, format!("Page {} of {pages}…", next + 1), None));
    }
    Some(Row::Menu(Menu {
        id: format!("menu|{}", stamp(heading)),
        heading: heading.to_owned(),
        items,
    }))
}

struct Offer {
    campaign: i64,
    buttons: Vec<Button>,
    menus: Vec<(String, Vec<Item>)>,
    /// The menus that did not fit, and are reached through the last that did.
    folded: Vec<(String, Vec<Item>)>,
}

impl Offer {
    fn new(campaign: &Campaign, sight: &dyn DynView) -> Self {
        let id = campaign.id;
        let mut offer =
            Self { campaign: id, buttons: Vec::new(), menus: Vec::new(), folded: Vec::new() };
        for (verb, label) in
            sight.forms().into_iter().filter(|_| campaign.desk.status != Status::Ended)
        {
            offer.buttons.push(
                Action::run(format!("{} {verb}", campaign.game.info().name)).button(
                    id,
                    label,
                    Weight::Quiet,
                ),
            );
        }
        let forms = std::mem::take(&mut offer.buttons);
        let mut seen = std::collections::BTreeSet::new();
        for choice in offered(campaign, sight) {
            let stamp = order_stamp(campaign, &choice);
            if !seen.insert(stamp.clone()) {
                continue;
            }
            let (action, label) = (Action::Order(stamp), choice.label);
            if label.menu.is_none() && offer.buttons.len() + forms.len() < MAX_BUTTONS {
                offer.buttons.push(action.button(id, label.text, Weight::Main));
                continue;
            }
            let (heading, item) = (
                label.menu.unwrap_or(OTHER_ORDERS.into()),
                action.item(id, label.text, label.detail),
            );
            match offer.menus.iter_mut().find(|(known, _)| *known == heading) {
                Some((_, items)) => items.push(item),
                None => offer.menus.push((heading, vec![item])),
            }
        }
        offer.buttons.extend(forms);
        offer
    }

    fn fold_menus(&mut self) {
        let room =
            (MAX_ROWS - 1).saturating_sub(self.buttons.len().div_ceil(BUTTONS_IN_A_ROW)).max(1);
        if self.menus.len() > room {
            self.folded = self.menus.split_off(room - 1);
            let entry = |(heading, _): &(String, _)| {
                Action::Menu(stamp(heading), 0).item(self.campaign, heading, None)
            };
            self.menus.push((OTHER_MENUS.to_owned(), self.folded.iter().map(entry).collect()));
        }
    }

    fn rows(mut self, standard: Vec<Button>) -> Vec<Row> {
        self.fold_menus();
        let mut rows = Message::default().with_buttons(self.buttons).rows;
        rows.extend(
            self.menus.iter().filter_map(|(heading, items)| menu(self.campaign, heading, items, 0)),
        );
        rows.push(Row::Buttons(standard));
        rows
    }
}
