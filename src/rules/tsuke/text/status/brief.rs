//! The lines above a player's buttons.

use crate::rules::kit::named::Named;
use crate::rules::tsuke::state::{CampId, FightKind, Melee, Phase, Rank, Spot, Unit};
use crate::rules::tsuke::text::limits::{self, LIST_BYTES, few, first_few};
use crate::rules::tsuke::text::orders::plans;
use crate::rules::tsuke::view::{SeatView, View};
use crate::rules::tsuke::{check, text};
use crate::text::{bold, code, count, list};

pub fn lines(view: &View) -> Vec<String> {
    let Some(seat) = SeatView::of(view) else {
        let offers = limits::lines(&view.board.offers, |offer| text::offer(&view.board, *offer));
        return [text::tally(&view.board, bold)].into_iter().chain(offers).collect();
    };
    let (board, me) = (seat.board, seat.me());
    if let Some(lines) = in_fight(&seat) {
        return lines;
    }
    let mut lines = Vec::new();
    if me.is_active() {
        let (troops, place) =
            (count(board.troops_with(me.id), "troop"), text::place(board, me.spot));
        lines.push(format!(
            "You are {place}: {}, {} gold, {troops}.",
            text::stats(me.stats),
            me.gold
        ));
        let party = board.party(me.id);
        lines.extend(
            (party.len() > 1).then(|| {
                format!("With you: {}.", few(party[1..].iter().map(|id| board.short(*id))))
            }),
        );
        lines.extend(surroundings(&seat));
    } else {
        lines.push(format!("{} is {}.", me.name.full, me.status.name()));
    }
    if check::may_roll(&seat).is_ok() && board.phase != Phase::Over {
        lines.push(if me.is_active() {
            "Until your first day ends you may change class, move a point, or play a bodyguard."
                .to_owned()
        } else {
            format!("Choose a new character below, or with {}.", code("/tsuke roll"))
        });
    }
    let unit = seat.focus();
    if board.phase == Phase::Orders && board.may_order(seat.player, unit) {
        if unit != Unit::Person(me.id) {
            lines.push(format!("The buttons order {}.", bold(text::unit(board, unit))));
        }
        let bound = if unit == seat.own_unit() { me.bound } else { None };
        lines.push(match (board.plan(seat.team, unit), board.spot_of(unit), bound) {
            (Some(planned), ..) => {
                format!("Today: {}.", plans::act(board, seat.team, unit, planned))
            }
            (_, Spot::Road(leg), _) => {
                format!("{} more to {}.", count(leg.left(), "day"), board.town(leg.to))
            }
            (_, _, Some(march)) => {
                format!("The march to {} goes on, unless you change it.", board.town(march.to))
            }
            _ => "No order yet today.".to_owned(),
        });
    }
    lines
}

/// Who else is where the player's character is.
fn surroundings(seat: &SeatView) -> Vec<String> {
    let (board, me) = (seat.board, seat.me());
    let here = || board.people.iter().filter(|person| seat.faces(me.id, person.id));
    let foes = first_few(here().filter(|it| it.team.is_some()).map(|it| &it.name.full));
    let hostile = board.troops_at(seat.team.enemy(), me.spot);
    let foes: Vec<String> =
        foes.into_iter().chain((hostile > 0).then(|| count(hostile, "troop"))).collect();
    let garrison = me.spot.town().map_or(0, |town| board.garrison(seat.team, town));
    let mut lines =
        Vec::from_iter((garrison > 0).then(|| format!("Your side's garrison here: {garrison}.")));
    lines.extend((!foes.is_empty()).then(|| format!("{} {}.", bold("Enemies here:"), list(foes))));
    let strangers = here().filter(|it| it.is_free() && it.rank == Rank::Ally);
    let line = |it| format!("Here: {}.", text::stranger(board, it));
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
