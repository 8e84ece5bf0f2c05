//! Menus, by way of a rule set of two shops. Each is a menu, in which one thing can be bought.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::referee::ids::stamp;
use crate::referee::protocol::Reply;
use crate::report::Attachment;
use crate::rules::Registry;
use crate::rules::dice::FastRng;
use crate::rules::seam::*;
use crate::store::{campaigns, history};
use crate::terminal::{SCRIPT_START, Table};
use crate::text::plain;

const MINUTE: i64 = 60_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Options {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Market {
    options: Options,
    day: u32,
    bought: Vec<u32>,
    /// The open menu, which only format 1 stored.
    shop: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Order {
    Buy(u32),
    /// Only format 1 gave it.
    Enter(u32),
}

#[rustfmt::skip]
impl Rules for Market {
    const INFO: &'static Info = &Info {
        name: "market",
        about: "",
        version: 1,
        rulebook: "",
        primer: "",
        scenarios: &[BuiltIn { name: "market", about: "", text: "name = 'M'\nrules = 'market'" }],
        roles: &["buyer"],
        turn_word: "Day",
        default_turn: "10m",
        shared: &[],
        verbs: &[],
        calculators: &[],
    };
    type View = Self;
    type Order = Order;
    type Options = Options;
    type Piece = usize;

    fn menu(view: &Self) -> Vec<MenuEntry<Order>> {
        let link = |shop| {
            let label = Label::button(format!("Shop {shop}"));
            let link = Link::new(MenuId::new([shop]), label, format!("In shop {shop}."));
            MenuEntry::Link(link.in_format_1(Order::Enter(shop)))
        };
        let others = [1, 2].into_iter().filter(|shop| view.shop != Some(*shop));
        others.map(link).chain(Self::orders(view).into_iter().map(MenuEntry::Order)).collect()
    }
    fn open_menu(view: &mut Self, menu: &MenuId) { view.shop = menu.numbers().first().copied() }
    fn menu_after(view: &Self, _: &Order) -> MenuId { MenuId::new(view.shop) }
    fn orders(view: &Self) -> Vec<Order> { view.shop.map(Order::Buy).into_iter().collect() }
    fn label(_: &Self, _: &Order) -> Label { Label::button("Buy") }
    fn apply(&mut self, _: Actor, order: &Order, _: &mut Step) {
        match order {
            Order::Buy(shop) => self.bought.push(*shop),
            Order::Enter(shop) => self.shop = Some(*shop),
        }
    }
    fn map(view: &Self, _: Option<&str>) -> Result<Drawing, Refusal> {
        Ok(Drawing { svg: String::new(), caption: format!("{:?}", view.shop) })
    }

    fn open(_: &Source) -> Result<Self, Vec<Diagnostic>> { Ok(Self::default()) }
    fn summary(&self) -> Vec<String> { Vec::new() }
    fn options(&self) -> &Options { &self.options }
    fn set_options(&mut self, _: Options) -> Result<(), Refusal> { Ok(()) }
    fn sides(&self) -> Vec<Side> {
        vec![Side { name: "Town".into(), aliases: &[], colour: 0, open_roles: vec!["buyer"] }]
    }
    fn join(&mut self, _: Seat, _: &Joining, _: &mut Step) -> Result<(), Refusal> { Ok(()) }
    fn leave(&mut self, _: Seat) {}
    fn place(&self, _: Seat) -> Option<SeatInfo> {
        let title = "Buyer".into();
        Some(SeatInfo { side: SideId(0), role: "buyer", title, leads: true, badge: None })
    }
    fn start(&mut self, _: &mut Step) -> Result<(), Refusal> { self.day = 1; Ok(()) }
    fn rooms(&self) -> Vec<Room> { Vec::new() }
    fn turn(&self) -> u32 { self.day }
    fn windows(&self) -> Vec<Window> {
        vec![Window::turn(WindowId::new("day", self.day), vec![Seat(0)], "")]
    }
    fn close(&mut self, _: WindowId, _: &mut Step) { self.day += 1 }
    fn has_orders(&self, _: Seat) -> bool { !self.bought.is_empty() }
    fn concede(&mut self, _: SideId, _: &mut Step) {}
    fn outcome(&self) -> Option<Outcome> { None }
    fn pieces(&self) -> Vec<Piece<usize>> { Vec::new() }
    fn field(&self, _: usize, _: &str) -> String { String::new() }
    fn edit(&mut self, _: usize, _: &str, _: &str, _: &mut Step) -> Result<(), Refusal> { Ok(()) }
    fn view(&self, _: Viewer) -> Self { self.clone() }
    fn read(_: &Self, _: &Command) -> Result<Order, Refusal> { Err(Refusal::not_now("")) }
    fn receipt(_: &Self, order: &Order) -> String { format!("{order:?}") }
    fn given(_: &Self) -> Vec<Given<Order>> { Vec::new() }
    fn suggest(_: &Self, _: &Command, _: &str) -> Vec<String> { Vec::new() }
    fn status(_: &Self) -> Vec<Card> { Vec::new() }
    fn brief(_: &Self) -> Vec<String> { Vec::new() }
    fn odds(_: &Self, _: &Command) -> Result<Card, Refusal> { Ok(Card::default()) }
    fn lineup(&self) -> Vec<(SideId, &'static str)> { Vec::new() }
    fn greedy(_: &Self, _: &mut FastRng) -> Option<Order> { None }
    fn alternatives(_: &Self, _: &Order, _: &mut FastRng) -> Vec<Order> { Vec::new() }
    fn guess(view: &Self, _: &mut FastRng) -> Self { view.clone() }
    fn score(&self, _: SideId) -> f64 { 0.0 }
}

async fn started() -> Table {
    let mut registry = Registry::default();
    registry.add::<Market>();
    let mut table = Table::new(registry, SCRIPT_START, 0).await.unwrap();
    for (who, typed) in [
        ("gm", "/campaign create scenario:market"),
        ("ann", "/join Town"),
        ("gm", "/campaign start"),
    ] {
        assert!(!table.say(who, typed).await.unwrap().refused, "{typed}");
    }
    table
}

/// The campaign's row, and how long its log is.
async fn stored(table: &Table) -> (campaigns::CampaignRow, usize) {
    let id = table.campaign().await.unwrap();
    let mut db = table.referee.store().read().await.unwrap();
    let row = campaigns::load(&mut db, id, false).await.unwrap().unwrap();
    (row, history::entries(&mut db, id, 0..=u32::MAX).await.unwrap().len())
}

/// The orders and links of the latest card.
fn menu(table: &Table) -> Vec<String> {
    let controls = table.said.last().unwrap().controls().into_iter();
    controls
        .filter(|(_, id)| id.contains("|o|") || id.contains("|l|"))
        .map(|(label, _)| label)
        .collect()
}

fn caption(reply: &Reply) -> &str {
    let [Attachment::Drawing(drawing)] = &reply.message.attachments[..] else { panic!("no map") };
    &drawing.caption
}

#[tokio::test]
async fn a_link_opens_its_menu_stores_nothing_and_cancels_no_reminder() {
    let mut table = started().await;
    let before = stored(&table).await;
    let reply = table.click("ann", "Shop 2").await.unwrap();
    assert_eq!((reply.message.text.as_str(), reply.replaces), ("✅ In shop 2.", true));
    assert_eq!(menu(&table), ["Shop 1", "Buy"]);
    assert_eq!(stored(&table).await, before);
    table.wait(9 * MINUTE).await.unwrap();
    assert!(plain(&table.said.last().unwrap().message.text).contains("Reminder"));
}

#[tokio::test]
async fn buttons_keep_their_menu_and_typed_commands_start_at_the_top() {
    let mut table = started().await;
    table.click("ann", "Shop 2").await.unwrap();
    assert_eq!(table.click("ann", "Buy").await.unwrap().message.text, "✅ Buy(2)");
    assert_eq!(menu(&table), ["Shop 1", "Buy"]);
    assert_eq!(caption(&table.click("ann", "Map").await.unwrap()), "Some(2)");
    table.click("ann", "Status").await.unwrap();
    table.click("ann", "My orders").await.unwrap();
    assert_eq!(menu(&table), ["Shop 1", "Buy"]);
    assert_eq!(caption(&table.say("ann", "/map").await.unwrap()), "None");
    table.say("ann", "/orders").await.unwrap();
    assert_eq!(menu(&table), ["Shop 1", "Shop 2"]);
}

#[tokio::test]
async fn a_link_from_a_past_turn_is_refused() {
    let mut table = started().await;
    let (_, link) = table.said.last().unwrap().controls().remove(0);
    assert!(link.contains("|l|"));
    table.wait(10 * MINUTE).await.unwrap();
    let reply = table.press("ann", &link).await.unwrap();
    assert!(reply.refused && reply.message.text.contains("too late"));
}

#[tokio::test]
async fn a_button_of_the_first_release_is_found_in_the_menu_that_it_stored() {
    let mut table = started().await;
    let id = table.campaign().await.unwrap();
    let in_shop = Market { day: 1, shop: Some(2), ..Market::default() };
    table.referee.swap(id, &in_shop).await.unwrap();
    let button = |order: Order| format!("1|{id}|o|{}", stamp(&format!("1.0||{}", json!(order))));

    table.say("ann", "/orders").await.unwrap();
    assert_eq!(menu(&table), ["Shop 1", "Shop 2"]);
    let before = stored(&table).await;
    let reply = table.press("ann", &button(Order::Enter(1))).await.unwrap();
    assert_eq!(reply.message.text, "✅ In shop 1.");
    assert_eq!(stored(&table).await, before);

    assert!(table.press("ann", &button(Order::Buy(1))).await.unwrap().refused);
    let reply = table.press("ann", &button(Order::Buy(2))).await.unwrap();
    assert_eq!(reply.message.text, "✅ Buy(2)");
    assert_eq!(menu(&table), ["Shop 1", "Buy"]);
}
