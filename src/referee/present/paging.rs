//! Fitting any number of controls into the rows of one message.

use super::buttons::{Action, Scope};
use crate::referee::ids::stamp;
use crate::report::{
    BUTTONS_IN_A_ROW, Button, ITEMS_IN_A_MENU, Item, MAX_ROWS, Menu, Message, Row, Weight,
};
use crate::rules::seam::Label;
use crate::text::{bold, plain};

/// Controls beyond this many buttons go in a drop-down list.
const MAX_BUTTONS: usize = 2 * BUTTONS_IN_A_ROW;
const OTHER_ORDERS: &str = "Other orders";
const OTHER_LISTS: &str = "More…";

/// A page of a drop-down list. Its last item leads to the next page, by the action that `turn_to`
/// gives.
pub fn list_page(
    scope: &Scope,
    heading: &str,
    all: &[Item],
    page: usize,
    turn_to: impl Fn(usize) -> Action,
) -> Option<Row> {
    let each = if all.len() > ITEMS_IN_A_MENU { ITEMS_IN_A_MENU - 1 } else { ITEMS_IN_A_MENU };
    let pages = all.len().div_ceil(each);
    let mut items = all.chunks(each).nth(page)?.to_vec();
    if pages > 1 {
        let next = (page + 1) % pages;
        items.push(turn_to(next).item(scope, format!("Page {} of {pages}…", next + 1), None));
    }
    Some(drop_down(heading, items))
}

pub fn drop_down(heading: &str, items: Vec<Item>) -> Row {
    Row::Menu(Menu { id: format!("menu|{}", stamp(heading)), heading: heading.to_owned(), items })
}

struct List {
    heading: String,
    /// The heading's stamp, by which a button asks for a page.
    key: String,
    items: Vec<Item>,
}

impl List {
    fn new(heading: &str) -> Self {
        Self { heading: heading.to_owned(), key: stamp(heading), items: Vec::new() }
    }

    fn page(&self, scope: &Scope, page: usize) -> Option<Row> {
        list_page(scope, &self.heading, &self.items, page, |next| {
            Action::Page(self.key.clone(), next)
        })
    }
}

/// Controls laid out to leave one row free. Each is shown, or is reached by turning pages.
pub struct Controls {
    scope: Scope,
    buttons: Vec<Button>,
    lists: Vec<List>,
    /// The lists that did not fit, which the last of `lists` leads to.
    folded: Vec<List>,
}

impl Controls {
    /// `forms` get their buttons first, and are shown last.
    pub fn new(scope: Scope, offers: Vec<(Action, Label)>, forms: Vec<(Action, Label)>) -> Self {
        let room = MAX_BUTTONS.saturating_sub(forms.len());
        let mut controls =
            Self { scope, buttons: Vec::new(), lists: Vec::new(), folded: Vec::new() };
        for (action, label) in offers {
            controls.add(&action, label, Weight::Main, room);
        }
        for (action, label) in forms {
            controls.add(&action, label, Weight::Quiet, MAX_BUTTONS);
        }
        controls.fold();
        controls
    }

    fn add(&mut self, action: &Action, label: Label, weight: Weight, max_buttons: usize) {
        if label.menu.is_none() && self.buttons.len() < max_buttons {
            self.buttons.push(action.button(&self.scope, label.text, weight));
            return;
        }
        let heading = label.menu.as_deref().unwrap_or(OTHER_ORDERS);
        let item = action.item(&self.scope, label.text, label.detail);
        let is_same =
            |list: &&mut List| list.heading == heading || plain(&list.heading) == plain(heading);
        match self.lists.iter_mut().find(is_same) {
            Some(list) => list.items.push(item),
            None => self.lists.push(List { items: vec![item], ..List::new(heading) }),
        }
    }

    fn fold(&mut self) {
        let room = MAX_ROWS - 1 - self.buttons.len().div_ceil(BUTTONS_IN_A_ROW);
        if self.lists.len() <= room {
            return;
        }
        // A rule set's own list of that name is joined to ours, since two cannot share a key.
        let mut index = List::new(OTHER_LISTS);
        let key = index.key.clone();
        index
            .items
            .extend(self.lists.extract_if(.., |list| list.key == key).flat_map(|list| list.items));
        self.folded = self.lists.split_off(room - 1);
        for list in &self.folded {
            index.items.push(Action::Page(list.key.clone(), 0).item(
                &self.scope,
                &list.heading,
                None,
            ));
        }
        self.lists.push(index);
    }

    pub fn rows(self) -> Vec<Row> {
        let buttons = self.buttons.chunks(BUTTONS_IN_A_ROW).map(|row| Row::Buttons(row.to_vec()));
        buttons.chain(self.lists.iter().filter_map(|list| list.page(&self.scope, 0))).collect()
    }

    /// One page of the list with this key, under its heading.
    pub fn page(&self, key: &str, page: usize) -> Option<Message> {
        let list = self.lists.iter().chain(&self.folded).find(|list| list.key == key)?;
        Some(Message {
            rows: vec![list.page(&self.scope, page)?],
            ..Message::text(bold(&list.heading))
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn ids(row: &Row) -> Vec<String> {
        match row {
            Row::Buttons(buttons) => buttons.iter().map(|button| button.id.clone()).collect(),
            Row::Menu(menu) => menu.items.iter().map(|item| item.id.clone()).collect(),
        }
    }

    #[test]
    fn every_control_can_be_reached_however_many_there_are() {
        for (buttons, lists, items, forms) in [(3, 1, 25, 1), (40, 3, 26, 0), (12, 60, 30, 12)] {
            let headings =
                (1..lists).map(|list| format!("List {list}")).chain([OTHER_LISTS.into()]);
            let listed = headings.flat_map(|heading| vec![Label::item(heading, "item"); items]);
            let labels: Vec<Label> = listed.chain(vec![Label::button("button"); buttons]).collect();
            let controls = || {
                let orders = (0..).map(|number: u32| Action::Order(number.to_string()));
                let forms = (0..forms)
                    .map(|form| (Action::run(format!("form {form}")), Label::button("form")));
                Controls::new(Scope::NONE, orders.zip(labels.clone()).collect(), forms.collect())
            };
            let (mut unread, pages) = (controls().rows(), controls());
            assert!(unread.len() < MAX_ROWS);
            let (mut seen, mut reached) = (BTreeSet::new(), 0);
            while let Some(row) = unread.pop() {
                assert!(ids(&row).len() <= ITEMS_IN_A_MENU);
                for id in ids(&row).into_iter().filter(|id| seen.insert(id.clone())) {
                    match Action::parse(&id).unwrap().1 {
                        Action::Page(key, page) => {
                            unread.extend(pages.page(&key, page).unwrap().rows)
                        }
                        _ => reached += 1,
                    }
                }
            }
            assert_eq!(reached, labels.len() + forms);
        }
    }
}
