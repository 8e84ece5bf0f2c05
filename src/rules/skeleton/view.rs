//! The parts of a rule set that work from one viewer's view, and so cannot leak.

use super::RuleSet;
use crate::rules::dice::FastRng;
use crate::rules::seam::strength::any_order;
use crate::rules::seam::{Command, Drawing, MenuEntry, MenuId, Offer, Refusal, SideId, Viewer};

pub trait Views: RuleSet {
    fn view(&self, viewer: Viewer) -> Self::View;
    fn guess(view: &Self::View, rng: &mut FastRng) -> Self;
}

/// Finds what was meant. Whether it is allowed is for [`Check`], which sees every parsed order.
pub trait Parse: RuleSet {
    fn parse(view: &Self::View, command: &Command) -> Result<Self::Order, Refusal>;
    fn split_sheet(text: &str) -> Vec<String> {
        text.split(['\n', ';']).map(str::to_owned).collect()
    }
    fn parse_line(_view: &Self::View, _line: &str) -> Option<Result<Self::Order, Refusal>> {
        None
    }
}

pub trait Check: RuleSet {
    /// The one test of legality, for typed orders, buttons and computers alike.
    fn check(view: &Self::View, order: &Self::Order) -> Result<(), Self::Illegal>;
}

pub trait Offers: RuleSet {
    /// A legal order for each piece, verb and target, the likeliest first. Amounts have their usual
    /// values. Never cut it short: front ends page what is too long.
    fn legal_orders(view: &Self::View) -> Vec<Self::Order>;
    /// Names an order's verb, piece and target.
    fn offer(view: &Self::View, order: Self::Order) -> Offer<Self::Order>;
    fn offers(view: &Self::View) -> Vec<Offer<Self::Order>> {
        Self::legal_orders(view).into_iter().map(|order| Self::offer(view, order)).collect()
    }
    fn menu(view: &Self::View) -> Vec<MenuEntry<Self::Order>> {
        Self::legal_orders(view).into_iter().map(MenuEntry::Order).collect()
    }
    fn open_menu(_view: &mut Self::View, _menu: &MenuId) {}
    fn menu_after(_view: &Self::View, _order: &Self::Order) -> MenuId {
        MenuId::TOP
    }
    fn forms(_view: &Self::View) -> Vec<(&'static str, &'static str)> {
        Vec::new()
    }
    fn suggest(view: &Self::View, command: &Command, option: &str) -> Vec<String>;
}

pub trait Draw: RuleSet {
    fn map(view: &Self::View, near: Option<&str>) -> Result<Drawing, Refusal>;
    fn card_map(view: &Self::View) -> Result<Drawing, Refusal> {
        Self::map(view, None)
    }
    fn pins(_view: &Self::View) -> Vec<(String, [f64; 2])> {
        Vec::new()
    }
}

pub trait Computer: Offers {
    const PAIRED_DICE: bool = false;

    fn random(view: &Self::View, rng: &mut FastRng) -> Option<Self::Order> {
        any_order(Self::legal_orders(view), rng)
    }
    fn greedy(view: &Self::View, rng: &mut FastRng) -> Option<Self::Order>;
    fn alternatives(view: &Self::View, greedy: &Self::Order, rng: &mut FastRng)
    -> Vec<Self::Order>;
    fn lookahead(&self) -> u32;
    fn score(&self, side: SideId) -> f64;
}
