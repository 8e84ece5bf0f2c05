//! Legal orders, the card's menu, and suggestions.

pub mod legal;
pub mod menu;
mod suggest;

use self::legal::LegalOrders;
use super::Rokugan;
use super::order::{Act, Order};
use super::state::{Answer, ArmyId, Fight, Land, March, Report};
use super::view::{Daimyo, View};
use crate::rules::kit::named::Named;
use crate::rules::seam::{Command, MenuEntry, Offer, Target};
use crate::rules::skeleton::Offers;

impl Offers for Rokugan {
    fn legal_orders(view: &View) -> Vec<Order> {
        let mut legal = LegalOrders::new(view);
        for fight in view.own_clashes().map(|seen| &seen.fight) {
            // The GM reports in the name of the army whose go it is.
            let is_own =
                |army: &_| view.leads(*army) || view.is_gm && fight.acting() == Some(*army);
            for army in fight.seats().filter(is_own) {
                add_fight(&mut legal, army, fight);
            }
        }
        if let Some(daimyo) = view.as_daimyo() {
            add_court(&mut legal, &daimyo);
        }
        legal.add(view.public.armies().map(|army| Order::SendBack { army, count: 1 }));
        let (clans, allies) = (view.public.active, view.stances().allies);
        for clan in clans.iter() {
            legal.add(
                [!allies.has(clan), allies.has(clan)].map(|ally| Order::Stance { clan, ally }),
            );
        }
        legal.add(clans.iter().map(Order::Talk));
        view.as_daimyo().inspect(|daimyo| legal.add_councils(daimyo));
        legal.orders
    }

    fn offer(view: &View, order: Order) -> Offer<Order> {
        let (public, land) = (&view.public, &*view.public.land);
        let place = |at| Target::Place(land.province_name(at).to_owned());
        let word = |word: &str| Some(Target::Word(word.to_owned()));
        let (verb, army, target) = match order {
            Order::Deploy { army, to, .. } => (Some("deploy"), Some(army), Some(place(to))),
            Order::Share(_) | Order::Sealed(_) => (None, None, None),
            Order::Appoint { army, warlord } => {
                (Some("appoint"), Some(army), word(public.member_name(warlord)))
            }
            Order::March { army, march } => {
                let verb = match march {
                    March::Stand => "rest",
                    March::Move(_) => "move",
                    March::Capture { .. } => "capture",
                    March::Return => "return",
                };
                (Some(verb), Some(army), march.destination().map(place))
            }
            Order::Cancel(army) => (None, Some(army), None),
            Order::Answer { at, veto } => {
                (veto.map(|veto| if veto { "veto" } else { "allow" }), None, Some(place(at)))
            }
            Order::Stance { clan, .. } => (Some("stance"), None, word(land.clan_name(clan))),
            Order::Talk(clan) => (Some("talk"), None, word(land.clan_name(clan))),
            Order::Council(with) => {
                let names: Vec<&str> = with.iter().map(|clan| land.clan_name(clan)).collect();
                (Some("talk"), None, word(&names.join(", ")))
            }
            Order::Deal { army, .. } | Order::SendBack { army, .. } => {
                (Some("resources"), Some(army), None)
            }
            Order::Fight { army, ref act } => {
                let is_button_only = matches!(
                    act,
                    Act::Meet(Answer::ByStance) | Act::Attack { tactic: Some(_), .. }
                );
                ((!is_button_only).then(|| act.verb().name()), Some(army), act_target(land, act))
            }
        };
        Offer { order, verb, piece: army.map(|army| land.army_name(army)), target }
    }

    fn menu(view: &View) -> Vec<MenuEntry<Order>> {
        menu::orders(view).into_iter().map(MenuEntry::Order).collect()
    }

    fn suggest(view: &View, command: &Command, option: &str) -> Vec<String> {
        suggest::names(view, command, option)
    }
}

fn add_fight(legal: &mut LegalOrders, army: ArmyId, fight: &Fight) {
    legal.add_meeting_answers(army);
    legal.add_picks(army);
    legal.add_plain_attacks(army, fight);
    for target in fight.opponents(army) {
        legal.add_tactical_attacks(army, target);
    }
    legal.add_acts(army, [Act::Confirm, Act::Dispute, Act::Pass, Act::Truce, Act::Withdraw]);
    legal.add_eliminations(army, fight);
    for winner in fight.seats() {
        let all: Vec<ArmyId> = fight.opponents(winner).collect();
        let wins = [&all[..], &[]].map(|spared| Report::win(fight, winner, spared));
        legal.add_acts(army, wins.map(Act::Report));
    }
}

fn add_court(legal: &mut LegalOrders, daimyo: &Daimyo) {
    let Daimyo { public, land, clan, court, board, .. } = *daimyo;
    for army in ArmyId::of(clan) {
        legal.add_starts(army, land.clan(clan).provinces.iter().copied());
        legal.add_marches(daimyo, army);
        if board.token(army).at.is_none() {
            legal.add([Order::March { army, march: March::Stand }]);
        }
    }
    legal.add_shares();
    for at in land.province_ids() {
        legal.add([true, false].map(|veto| Order::Answer { at, veto: Some(veto) }));
    }
    legal.add(court.answers.iter().map(|&(at, _)| Order::Answer { at, veto: None }));
    for army in ArmyId::of(clan) {
        legal.add([Order::Deal { army, count: 1 }, Order::Cancel(army)]);
        legal.add(public.commanders(clan).map(|it| Order::Appoint { army, warlord: it.seat }));
    }
}

/// For a report, that is the loser of an elimination or the winner of the battle.
fn act_target(land: &Land, act: &Act) -> Option<Target> {
    let piece = |army: &ArmyId| Target::Piece(land.army_name(*army));
    match act {
        Act::Attack { target, .. } => Some(piece(target)),
        Act::Pick(tactic) => Some(Target::Word(tactic.name().to_owned())),
        Act::Report(report) if report.outright => Some(piece(&report.winner)),
        Act::Report(report) => report.eliminated.first().map(piece),
        Act::Meet(_) | Act::Truce | Act::Withdraw | Act::Confirm | Act::Dispute | Act::Pass => None,
    }
}
