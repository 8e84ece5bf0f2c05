//! The lines above a player's buttons.

use crate::rules::kit::named::Named;
use crate::rules::tsuke::state::{CampId, FightKind, Melee, Phase, Rank, Spot, Title};
use crate::rules::tsuke::text::limits::{self, LIST_BYTES, few, first_few};
use crate::rules::tsuke::text::orders::{plans, talks};
use crate::rules::tsuke::view::{SeatView, Topic, View};
use crate::rules::tsuke::{check, offers, text};
use crate::text::{bold, code, count, list, small};

const MAX_ORDERS: usize = 3;

pub fn lines(view: &View) -> Vec<String> {
    let Some(seat) = SeatView::of(view) else {
        let offers = limits::lines(&view.board.offers, |offer| text::offer(&view.board, *offer));
        return [text::tally(&view.board, bold)].into_iter().chain(offers).collect();
    };
    let (board, me) = (seat.board, seat.me());
    if let Some(lines) = in_fight(&seat) {
        return lines;
    }
    if let Some(Topic::Talk(ally)) = view.menu.topic
        && let Some(by) = check::envoys(&seat, &board[ally]).next()
    {
        return talks::scene(&seat, (by, ally));
    }
    let mut lines = Vec::new();
    if me.is_active() {
        let (troops, place) =
            (count(board.troops_with(me.id), "troop"), text::place(board, me.spot));
        lines.push(format!("You are {place}: {troops}, {} gold.", me.gold));
        let party = board.party(me.id);
        let garrison = me.spot.town().map_or(0, |town| board.garrison(seat.team, town));
        let facts = [
            Some(text::stats(me.stats)),
            (party.len() > 1)
                .then(|| format!("with {}", few(party[1..].iter().map(|id| board.short(*id))))),
            (garrison > 0).then(|| format!("garrison {garrison}")),
        ];
        lines.push(small(facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")));
        lines.extend(surroundings(&seat));
    } else {
        lines.push(format!("{} is {}.", me.name.full, me.status.name()));
    }
    if check::may_roll(&seat).is_ok() && board.phase != Phase::Over {
        lines.push(if me.is_active() {
            small(format!(
                "Until your first day ends you may change class, move a point, or play {}.",
                text::one(board, Title::Bodyguard)
            ))
        } else {
            format!("Choose a new character below, or with {}.", code("/tsuke roll"))
        });
    }
    if board.phase == Phase::Orders {
        let first = offers::talks::at_hand(&seat).into_iter().next();
        lines.extend(first.and_then(|meeting| talks::standing(&seat, meeting)));
        lines.extend(todays_order(&seat));
        lines.extend(other_orders(&seat));
    }
    lines
}

/// What the unit that the buttons order will do.
fn todays_order(seat: &SeatView) -> Vec<String> {
    let (board, unit) = (seat.board, seat.focus());
    if !seat.may_order(unit) {
        return Vec::new();
    }
    let (spot, master) =
        (board.spot_of(unit), unit.person().and_then(|id| board.follows(&board[id])));
    let whose = (unit != seat.own_unit()).then(|| {
        format!(
            "The buttons order {}, {}.",
            bold(text::unit(board, unit)),
            text::place(board, spot)
        )
    });
    let order = match (board.plan(seat.team, unit), spot, board.bound(seat.team, unit), master) {
        (Some(planned), ..) => format!("Today: {}.", plans::act(board, seat.team, unit, planned)),
        (_, Spot::Road(leg), march, _) => {
            let beyond = march.filter(|march| march.to != leg.to);
            let beyond = beyond.map(|march| format!(", and on to {}", board.town(march.to)));
            let (days, to) = (count(leg.left(), "day"), board.town(leg.to));
            format!("{days} more to {to}{}.", beyond.unwrap_or_default())
        }
        (_, _, Some(march), _) => {
            format!("The march to {} goes on, unless you change it.", bold(board.town(march.to)))
        }
        (.., Some(master)) => {
            format!("Goes with {}, unless you give an order.", board.short(master))
        }
        _ => "No order yet today.".to_owned(),
    };
    whose.into_iter().chain([order]).collect()
}

/// The first few of the player's orders to other units. `/orders` has them all.
fn other_orders(seat: &SeatView) -> Option<String> {
    let (board, focus) = (seat.board, seat.focus());
    let mut plans = board.plans.iter().filter(|it| it.unit != focus && seat.may_order(it.unit));
    let first = plans.by_ref().take(MAX_ORDERS);
    let mut orders: Vec<_> =
        first.map(|it| plans::in_short(board, it.team, it.unit, &it.act)).collect();
    if let rest @ 1.. = plans.count() {
        orders.push(format!("{rest} more"));
    }
    (!orders.is_empty()).then(|| small(format!("Also ordered: {}.", orders.join("; "))))
}

/// Who else is where the player's character is.
fn surroundings(seat: &SeatView) -> Vec<String> {
    let (board, me) = (seat.board, seat.me());
    let here = || board.people.iter().filter(|person| seat.faces(me.id, person.id));
    let foes = first_few(here().filter(|it| it.team.is_some()).map(|it| &it.name.full));
    let hostile = board.troops_at(seat.team.enemy(), me.spot);
    let foes: Vec<String> =
        foes.into_iter().chain((hostile > 0).then(|| count(hostile, "troop"))).collect();
    let mut lines = Vec::from_iter(
        (!foes.is_empty()).then(|| format!("{} {}.", bold("Enemies here:"), list(foes))),
    );
    let strangers = here().filter(|it| it.is_free() && it.rank == Rank::Ally);
    let line = |it| small(format!("Here: {}.", text::stranger(board, it)));
    lines.extend(limits::lines_within(LIST_BYTES / 2, strangers, line));
    lines
}

fn in_fight(seat: &SeatView) -> Option<Vec<String>> {
    let ((fight, camp), board) = (seat.fight()?, seat.board);
    let melee = Melee::of(board, fight);
    let side = |camp: CampId| match fight.kind {
        FightKind::Battle => count(fight.camps[camp].strength(board), "troop"),
        FightKind::Duel => few(melee.0[camp]
            .iter()
            .map(|it| format!("{} (Body {}, Damage {})", board.short(it.id), it.body, it.damage))),
    };
    let picks = (melee.picker() == Some(camp)).then(|| "Your side picks the pairs.".to_owned());
    let round = bold(format!("Round {} is next.", fight.round + 1));
    Some(
        [round, format!("You: {}.", side(camp)), format!("They: {}.", side(camp.other()))]
            .into_iter()
            .chain(picks)
            .collect(),
    )
}
