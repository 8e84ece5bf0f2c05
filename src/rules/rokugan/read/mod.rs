//! Turning what someone typed into a legal order, from their view alone.

mod court;
pub mod cut;
mod field;
pub mod sheet;
mod words;

pub use court::can_lodge;

use super::land::{ArmyId, Land};
use super::order::Order;
use super::roster::Role;
use super::state::Phase;
use super::view::{Me, View};
use crate::rules::seam::{Command, Refusal, SideId};
use crate::text::{code, names, plain};

pub fn read(view: &View, command: &Command) -> Result<Order, Refusal> {
    match view.table.phase {
        Phase::Lobby => {
            return Err(Refusal::not_now("The war has not begun. Wait for the GM to start it."));
        }
        Phase::Over => return Err(Refusal::not_now("The war is over.")),
        _ => {}
    }
    let is_daimyo = view.me.is_some_and(|me| me.role == Role::Daimyo);
    match command.verb.as_str() {
        "stance" => stance(view, command),
        "resources" if !is_daimyo => field::send_back(view, command),
        "battle" | "truce" | "attack" | "tactic" | "withdraw" | "report" | "confirm"
        | "dispute" | "pass" => field::read(view, command),
        _ => court::Chair::of(view)?.read(command),
    }
}

/// The viewer's seat, if it gives orders at all.
fn player(view: &View) -> Result<Me, Refusal> {
    match view.me {
        None => Err(Refusal::not_yours(format!(
            "Only a player can do that. Take a seat with {}.",
            code("/join")
        ))),
        Some(me) if !view.table.active.has(me.clan) => {
            Err(Refusal::not_yours("Your clan has conceded."))
        }
        Some(me) if me.role == Role::Karo => Err(Refusal::rule(
            "R2",
            "A Karo gives no orders: carry word between your Daimyo and your Warlords.",
        )),
        Some(me) => Ok(me),
    }
}

/// One of a clan's armies, as `1`, `army 1`, `1st` or `Lion 1`.
pub fn own_army(land: &Land, clan: SideId, typed: &str) -> Result<ArmyId, Refusal> {
    let words = words::words(typed);
    let slot =
        words::unit(&words, &land.clan(clan).name).filter(|(_, taken)| *taken == words.len());
    let named = || ArmyId::of(clan).into_iter().find(|army| names::same(&land.army(*army), typed));
    let army = slot.map(|(slot, _)| ArmyId::of(clan)[slot]).or_else(named);
    army.ok_or_else(|| {
        Refusal::value("unit", &plain(typed), "one of your clan's armies: 1, 2 or 3")
    })
}

fn other_clan(view: &View, mine: SideId, typed: &str) -> Result<SideId, Refusal> {
    let land = &view.table.land;
    let clan =
        names::find("clan", typed, land.clan_ids().map(|clan| (&land.clan(clan).name, clan)))?;
    if clan == mine {
        Err(Refusal::unreadable("That is your own clan. Name another."))
    } else if view.table.active.has(clan) {
        Ok(clan)
    } else {
        Err(Refusal::not_now(format!("{} is not in this war.", land.clan(clan).name)))
    }
}

fn stance(view: &View, command: &Command) -> Result<Order, Refusal> {
    let clan = other_clan(view, player(view)?.clan, command.need("clan")?)?;
    let stances = [("ally", true), ("enemy", false)];
    Ok(Order::Stance { clan, ally: names::find("stance", command.need("as")?, stances)? })
}

/// Every name that fits an option. Behind the wall, no province is ever offered.
pub fn suggest(view: &View, command: &Command, option: &str) -> Vec<String> {
    let (table, land) = (&view.table, &view.table.land);
    let words = |words: &[&str]| words.iter().map(|word| (*word).to_owned()).collect();
    let armies =
        |armies: &mut dyn Iterator<Item = ArmyId>| armies.map(|army| land.army(army)).collect();
    let mine = view.me.map(|me| me.clan);
    match (option, view.as_daimyo()) {
        ("as", _) => words(&["ally", "enemy"]),
        ("pair", _) => words(&super::battle::Tactic::ALL.map(super::battle::Tactic::name)),
        ("clan", _) => {
            let others = table.active.iter().filter(|clan| Some(*clan) != mine);
            others.map(|clan| land.clan(clan).name.clone()).collect()
        }
        ("unit", Some((clan, ..))) => armies(&mut ArmyId::of(clan).into_iter()),
        ("unit", None) if !view.is_gm => armies(&mut view.led()),
        ("warlord", Some((clan, ..))) => {
            table.commanders(clan).map(|member| member.called().to_owned()).collect()
        }
        ("to" | "then" | "province", Some(_)) => {
            let places = court::Chair::of(view)
                .map(|chair| chair.places(command, option))
                .unwrap_or_default();
            places.into_iter().map(|at| land.place(at).to_owned()).collect()
        }
        ("near", _) if view.board.is_some() => {
            land.provinces.iter().map(|it| it.name.clone()).collect()
        }
        ("unit" | "target" | "winner" | "loser" | "spare", _) => {
            let anywhere = view.is_gm || command.verb == "odds";
            let own = view
                .clashes()
                .iter()
                .filter(|seen| anywhere || view.led().any(|army| seen.fight.has(army)));
            let all = own.flat_map(|seen| seen.fight.seats());
            armies(
                &mut all.filter(|army| {
                    !matches!(option, "target" | "spare") || Some(army.clan()) != mine
                }),
            )
        }
        _ => Vec::new(),
    }
}
