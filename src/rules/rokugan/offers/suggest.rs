//! Autocomplete. A Warlord has no offer that names a province, so none is ever suggested (R3).

use crate::rules::kit::named::Named;
use crate::rules::kit::suggest::{pieces, targets};
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::check;
use crate::rules::rokugan::order::{FightVerb, Order};
use crate::rules::rokugan::parse::lookup;
use crate::rules::rokugan::state::{ArmyId, Stance, Tactic};
use crate::rules::rokugan::view::View;
use crate::rules::seam::{Command, Offer};
use crate::rules::skeleton::Offers;
use crate::text::names::continuing;

pub fn names(view: &View, command: &Command, option: &str) -> Vec<String> {
    let land = &view.public.land;
    let named = |armies: Vec<ArmyId>| armies.into_iter().map(|it| land.army_name(it)).collect();
    let is_rival = |army: &ArmyId| view.me.is_none_or(|me| me.clan != army.clan());
    let rivals = |armies: Vec<ArmyId>| named(armies.into_iter().filter(is_rival).collect());
    let all_seated = || view.clashes().iter().flat_map(|seen| seen.fight.seats()).collect();
    match (command.verb.as_str(), option) {
        (_, "as") => Stance::names(|_| true),
        (_, "pair") => Tactic::names(|_| true),
        (_, "near") if view.board.is_some() => {
            land.provinces.iter().map(|province| province.name.clone()).collect()
        }
        ("odds", "unit") if view.is_gm => named(all_seated()),
        ("odds", "unit") => named(match view.as_daimyo() {
            Some(daimyo) => ArmyId::of(daimyo.clan).into(),
            None => view.led().collect(),
        }),
        ("odds", "target") => rivals(all_seated()),
        ("battle", "target") => rivals(seated_where_legal(view, FightVerb::Battle)),
        (_, "winner" | "loser") => named(seated_where_legal(view, FightVerb::Report)),
        (_, "spare") => rivals(seated_where_legal(view, FightVerb::Report)),
        (_, "warlord") => targets(&offers_of_unit(view, command), "appoint"),
        ("talk", "clan") if command.get(option).is_some_and(|typed| typed.contains(',')) => {
            let others = view.as_daimyo().map(|it| it.public.active.with(it.clan, false));
            let others = others.unwrap_or_default().iter().map(|it| land.clan_name(it).to_owned());
            continuing(command.get(option).unwrap_or_default(), others.collect())
        }
        (verb, "unit") => pieces(&Rokugan::offers(view), verb),
        (verb, "to" | "then" | "province" | "clan" | "target") => {
            targets(&offers_of_unit(view, command), verb)
        }
        (_, _unknown_option) => Vec::new(),
    }
}

/// The offers of the army that the command names, or all of them if it names none.
fn offers_of_unit(view: &View, command: &Command) -> Vec<Offer<Order>> {
    let land = &view.public.land;
    let mut offers = Rokugan::offers(view);
    if let (Some(me), Some(unit)) = (view.me, command.get("unit"))
        && let Ok(army) = lookup::own_army(land, me.clan, unit)
    {
        let name = Some(land.army_name(army));
        offers.retain(|offer| offer.piece == name);
    }
    offers
}

/// The seated armies of each fight in which the viewer may use this command.
fn seated_where_legal(view: &View, verb: FightVerb) -> Vec<ArmyId> {
    let is_legal = |army| check::fight::verb(view, army, verb).is_ok();
    let fights = view.clashes().iter().map(|seen| &seen.fight);
    fights.filter(|fight| fight.seats().any(is_legal)).flat_map(|fight| fight.seats()).collect()
}
