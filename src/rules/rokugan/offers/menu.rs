//! The orders that a card shows. It leaves out those that would change nothing, and those that are
//! beside the point while the viewer is being asked something else.

use super::legal::LegalOrders;
use crate::rules::rokugan::check::{self, seat};
use crate::rules::rokugan::order::{Act, Order};
use crate::rules::rokugan::state::{ArmyId, Fight, Phase, ProvinceId, Report, Stage};
use crate::rules::rokugan::view::{Daimyo, View};

pub fn orders(view: &View) -> Vec<Order> {
    let mut menu = LegalOrders::new(view);
    if view.is_gm {
        add_gm_reports(&mut menu, view);
    }
    let Ok(me) = seat::player(view) else { return menu.orders };
    for fight in view.clashes().iter().map(|seen| &seen.fight) {
        // One army speaks for all that a Warlord has there.
        let seated = view.led().filter(|army| fight.is_seated(*army));
        if let Some(army) = seated.min_by_key(|army| !fight.awaits(*army)) {
            add_fight(&mut menu, view, army, fight);
        }
    }
    let daimyo = view.as_daimyo();
    match (daimyo, view.public.phase) {
        (Some(daimyo), Phase::Deploy) => add_deployments(&mut menu, &daimyo),
        (Some(daimyo), Phase::Orders) => add_turn(&mut menu, &daimyo),
        (Some(daimyo), Phase::Veto) => {
            add_open_questions(&mut menu, &daimyo);
            return menu.orders;
        }
        (None, Phase::Deploy) => {}
        // While a fight waits for an answer, the card shows the fight alone.
        (None, Phase::Orders) if menu.orders.is_empty() => {
            let free = view.led().filter(|army| view.clash_of(*army).is_none());
            menu.add(free.map(|army| Order::SendBack { army, count: 1 }));
        }
        (None, Phase::Orders | Phase::Veto) | (_, Phase::Lobby | Phase::Over) => {
            return menu.orders;
        }
    }
    let (allies, others) = (view.stances().allies, view.public.active.with(me.clan, false));
    for clan in others.iter() {
        let change = Order::Stance { clan, ally: !allies.has(clan) };
        menu.add_checked(seat::other_clan(view, clan), change);
    }
    if let Some(daimyo) = &daimyo {
        for clan in others.iter() {
            menu.add_checked(check::court::talk(daimyo, clan), Order::Talk(clan));
        }
        menu.add_councils(daimyo);
    }
    menu.orders
}

fn add_gm_reports(menu: &mut LegalOrders, view: &View) {
    for fight in view.clashes().iter().map(|seen| &seen.fight).filter(|it| it.is_at_table()) {
        let Some(army) = fight.acting() else { continue };
        if fight.report().is_some() {
            menu.add_acts(army, [Act::Confirm, Act::Dispute]);
        } else {
            menu.add_eliminations(army, fight);
        }
    }
}

fn add_fight(menu: &mut LegalOrders, view: &View, army: ArmyId, fight: &Fight) {
    let opponents: Vec<ArmyId> = fight.opponents(army).collect();
    match &fight.stage {
        Stage::Table { report: None, .. } => {
            menu.add_acts(army, [Act::Pass]);
            menu.add_acts(army, fight.awaits(army).then_some(Act::Truce));
            for own in view.led() {
                let pairs = opponents.iter().flat_map(|other| [(own, *other), (*other, own)]);
                let reports = pairs.map(|(winner, loser)| Report::elimination(winner, loser));
                menu.add_acts(army, reports.map(Act::Report));
            }
            menu.add_acts(army, [Act::Report(Report::win(fight, army, &opponents))]);
            // Against one opponent, to spare none is an elimination, which is listed already.
            if opponents.len() > 1 {
                menu.add_acts(army, [Act::Report(Report::win(fight, army, &[]))]);
            }
        }
        Stage::Table { report: Some(_), .. } => menu.add_acts(army, [Act::Confirm, Act::Dispute]),
        Stage::Meeting | Stage::Round(_) | Stage::Go if !fight.awaits(army) => {}
        Stage::Meeting => menu.add_meeting_answers(army),
        Stage::Round(_) => menu.add_picks(army),
        Stage::Go => {
            if let [target] = opponents[..]
                && view.public.options.tactics
            {
                menu.add_tactical_attacks(army, target);
            } else {
                menu.add_plain_attacks(army, fight);
            }
            menu.add_acts(army, [Act::Truce, Act::Withdraw]);
        }
    }
}

fn add_deployments(menu: &mut LegalOrders, daimyo: &Daimyo) {
    let home = daimyo.land.clan(daimyo.clan);
    for army in ArmyId::of(daimyo.clan) {
        let plan = daimyo.court.plan(army);
        let provinces = home.provinces.iter().copied();
        menu.add_starts(army, provinces.filter(|at| home.doubles_up() || plan.at != Some(*at)));
        let commanders = daimyo.public.commanders(daimyo.clan).map(|member| member.seat);
        let others = commanders.filter(|seat| plan.warlord != Some(*seat));
        menu.add(others.map(|warlord| Order::Appoint { army, warlord }));
        menu.add([Order::Cancel(army)]);
    }
    menu.add_shares();
}

fn add_turn(menu: &mut LegalOrders, daimyo: &Daimyo) {
    let Daimyo { public, clan, court, .. } = *daimyo;
    for army in ArmyId::of(clan) {
        menu.add_marches(daimyo, army);
        menu.add_checked(check::court::cancel(daimyo, army), Order::Cancel(army));
    }
    for at in threatened(daimyo) {
        let changes = [true, false].into_iter().filter(|veto| court.answer(at) != Some(*veto));
        menu.add(changes.map(|veto| Order::Answer { at, veto: Some(veto) }));
    }
    menu.add(court.answers.iter().map(|&(at, _)| Order::Answer { at, veto: None }));
    for army in ArmyId::of(clan) {
        menu.add_checked(check::court::deal(daimyo, army, 1), Order::Deal { army, count: 1 });
        menu.add_checked(check::court::recall(daimyo, army, 1), Order::SendBack { army, count: 1 });
        let fills_a_gap =
            |seat: &_| public.leader(army).is_none() || public.led_by(*seat).next().is_none();
        let warlords = public.commanders(clan).map(|member| member.seat).filter(fills_a_gap);
        menu.add(warlords.map(|warlord| Order::Appoint { army, warlord }));
    }
}

/// The provinces where a rival could order a Capture or a Return that this Daimyo could veto.
fn threatened(daimyo: &Daimyo) -> Vec<ProvinceId> {
    let Daimyo { public, land, board, .. } = *daimyo;
    let mut places = Vec::new();
    for rival in public.armies().filter(|army| army.clan() != daimyo.clan) {
        let token = board.token(rival);
        let target = match token.at {
            Some(at) => board.can_capture(public, rival.clan(), at).then_some(at),
            None => token.may_return(public.turn).then(|| land.capital_of(rival)),
        };
        if let Some(at) = target
            && check::court::answer(daimyo, at).is_ok()
            && !places.contains(&at)
        {
            places.push(at);
        }
    }
    places
}

fn add_open_questions(menu: &mut LegalOrders, daimyo: &Daimyo) {
    let mut places: Vec<ProvinceId> = daimyo.view.questions.iter().map(|it| it.at).collect();
    places.sort();
    places.dedup();
    for at in places.into_iter().filter(|at| daimyo.court.answer(*at).is_none()) {
        menu.add([true, false].map(|veto| Order::Answer { at, veto: Some(veto) }));
    }
}
