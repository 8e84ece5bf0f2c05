//! `/odds`, and the odds in a receipt.

use std::collections::BTreeSet;

use crate::rules::kit::scenario::MAX_TROOPS;
use crate::rules::seam::{Calculator, Card, Command, Refusal};
use crate::rules::skeleton::OddsText;
use crate::rules::tsuke::odds::{Challenge, Chances, MAX_STEPS};
use crate::rules::tsuke::parse::lookup;
use crate::rules::tsuke::state::{Act, MAX_BODY, Options, Spot, Unit};
use crate::rules::tsuke::view::{SeatView, View};
use crate::rules::tsuke::{Tsuke, odds, text};
use crate::text::{bold, code, percent};

const FOOTER: &str = "Exact, if nobody withdraws or is reinforced.";
const TOO_LARGE: &str = "The whole group is too large to work out, so this is for the two alone.";
const TOO_LONG: &str = "too long a battle to work out by this war's table of losses";
/// T25: the three results of a contest, by the cells of the table.
const THROWS: u32 = 3 * 36;
/// The battles, and the duels, that a bare `/odds` lists.
const MAX_LISTED: usize = 12;
/// The duels of that list share the work of so many.
const DUELS_IN_FULL: u64 = 3;

pub const CALCULATORS: &[Calculator] = &[
    Calculator {
        name: "duel",
        usage: "Body and Damage of each: mine:20 4 theirs:18 5",
        work: typed_duel,
    },
    Calculator {
        name: "battle",
        usage: "Troop Points of each: mine:38 theirs:29",
        work: typed_battle,
    },
];

fn typed_duel(mine: &[u32], theirs: &[u32]) -> Result<Card, Refusal> {
    let (&[a @ 1..=MAX_BODY, b @ 1..=MAX_BODY], &[c @ 1..=MAX_BODY, d @ 1..=MAX_BODY]) =
        (mine, theirs)
    else {
        let example = code("mine:20 4 theirs:18 5");
        return Err(Refusal::unreadable(format!(
            "Give Body and Damage for each, from 1 to {MAX_BODY}: {example}."
        )));
    };
    let title = format!("Duel: Body {a}, Damage {b} against Body {c}, Damage {d}");
    Ok(Card::new(title).lines(outcomes(odds::single_combat((a, b), (c, d)), "Body")).footer(FOOTER))
}

fn typed_battle(mine: &[u32], theirs: &[u32]) -> Result<Card, Refusal> {
    let (&[mine @ 1..=MAX_TROOPS], &[theirs @ 1..=MAX_TROOPS]) = (mine, theirs) else {
        let example = code("mine:38 theirs:29");
        return Err(Refusal::unreadable(format!(
            "Give the Troop Points of each, from 1 to {MAX_TROOPS}: {example}."
        )));
    };
    Ok(battle_card(&Options::default(), mine, theirs))
}

fn outcomes(chances: Chances, what: &str) -> [String; 3] {
    let left = if chances.win > 0.0 {
        format!(", with {:.1} {what} left on average", chances.left)
    } else {
        String::new()
    };
    [
        format!("You win: {}{left}.", bold(percent(chances.win))),
        format!("You lose: {}.", percent(chances.lose)),
        format!("Both fall: {}.", percent(chances.both_fall)),
    ]
}

fn battle_card(options: &Options, mine: u32, theirs: u32) -> Card {
    let card = Card::new(format!("Battle: {mine} against {theirs}"));
    let Some(chances) = odds::battle(options, mine, theirs) else {
        return card.line(format!("This is {TOO_LONG}."));
    };
    let capture = odds::capture(options);
    let [ours, theirs_taken] = [chances.lose, chances.win].map(|beaten| percent(beaten * capture));
    let how_often = match options.capture_table.cells() {
        cells @ 1.. if THROWS.is_multiple_of(cells) => format!("1 time in {}", THROWS / cells),
        cells => format!("{cells} times in {THROWS}"),
    };
    card.lines(outcomes(chances, "troops"))
        .line(format!("A beaten leader is captured {how_often} ({}).", percent(capture)))
        .line(format!(
            "If they are there, their leader is captured {theirs_taken} of the time, and yours \
             {ours}."
        ))
        .footer(FOOTER)
}

fn battle_in_short(seat: &SeatView, mine: u32, theirs: u32) -> String {
    odds::battle(&seat.board.options, mine, theirs).map_or_else(|| TOO_LONG.to_owned(), in_short)
}

fn in_short(chances: Chances) -> String {
    format!(
        "win {}, lose {}, both fall {}",
        bold(percent(chances.win)),
        percent(chances.lose),
        percent(chances.both_fall)
    )
}

/// A line for the receipt of a fight order. `going` is the troops who will arrive.
pub fn of_act(seat: &SeatView, unit: Unit, act: &Act, going: u32) -> Option<String> {
    let town = match *act {
        Act::Duel { target, champion } => {
            let Challenge { chances, sizes: [ours, theirs], is_too_large } =
                odds::challenge(seat, unit.person()?, target, champion, MAX_STEPS);
            let line = format!("{ours} against {theirs}, to the death: {}.", in_short(chances));
            return Some(if is_too_large { format!("{line} {TOO_LARGE}") } else { line });
        }
        Act::March { march, .. } if march.attack => march.to,
        Act::Battle => seat.board.spot_of(unit).town()?,
        Act::March { .. } | Act::Rest { .. } | Act::Wait => return None,
    };
    let (mine, theirs) = odds::armies(seat, unit, town, Some(going));
    if theirs == 0 {
        return Some(format!("No enemy troops are at {} now.", seat.board.town(town)));
    }
    let (options, leader) = (&seat.board.options, seat.board.leader(seat.team.enemy()));
    let Some(chances) = odds::battle(options, mine, theirs) else {
        return Some(format!("{mine} against {theirs}: {TOO_LONG}."));
    };
    let is_there = leader.is_in_sight_of(seat.team) && leader.spot == Spot::Town(town);
    let prize = is_there.then(|| {
        format!(
            " {} is captured {} of the time.",
            leader.name.short,
            percent(chances.win * odds::capture(options))
        )
    });
    Some(format!(
        "{mine} against {theirs}, to the last: {}.{}",
        in_short(chances),
        prize.unwrap_or_default()
    ))
}

impl OddsText for Tsuke {
    fn odds(view: &View, command: &Command) -> Result<Card, Refusal> {
        answer(view, command)
    }
}

fn answer(view: &View, command: &Command) -> Result<Card, Refusal> {
    let by_numbers = || {
        format!(
            "{} or {}",
            code("/odds of:battle mine:38 theirs:29"),
            code("/odds of:duel mine:20 4 theirs:18 5")
        )
    };
    let seat = SeatView::of(view).ok_or_else(|| {
        Refusal::not_yours(format!("You have no character. Try {}.", by_numbers()))
    })?;
    let (board, unit) = (seat.board, lookup::unit(&seat, command)?);
    let Some(target) = command.get("target") else {
        return Ok(nearby(&seat, unit, &by_numbers()));
    };
    let town = match (board.land.find(target), lookup::foe(&seat, target), unit) {
        (Ok(town), ..) => town,
        (_, Ok(foe), Unit::Person(id)) if board[foe].stats.body > 0 => {
            let Challenge { chances, sizes: [ours, theirs], is_too_large } =
                odds::challenge(&seat, id, foe, None, MAX_STEPS);
            let card = Card::new(format!("Duel: {} against {}", board.name(id), board.name(foe)))
                .line(format!(
                    "{ours} against {theirs}. {} as last seen: {}.",
                    board.short(foe),
                    text::stats(board[foe].stats)
                ))
                .lines(is_too_large.then(|| TOO_LARGE.to_owned()));
            let army =
                if board[foe].is_in_sight_of(seat.team) { board[foe].spot.town() } else { None };
            let army = army
                .map(|town| odds::armies(&seat, unit, town, None))
                .filter(|(mine, theirs)| *mine > 0 && *theirs > 0);
            let battle = army.map(|(mine, theirs)| {
                format!(
                    "In battle, {mine} against {theirs}: {}.",
                    battle_in_short(&seat, mine, theirs)
                )
            });
            return Ok(card.lines(outcomes(chances, "Body")).lines(battle).footer(FOOTER));
        }
        _ => lookup::battlefield(&seat, target)?,
    };
    match odds::armies(&seat, unit, town, None) {
        (_, 0) => Err(Refusal::not_now(format!(
            "No enemy troops are at {}. Try {}.",
            board.town(town),
            by_numbers()
        ))),
        (0, theirs) => Err(Refusal::not_now(format!(
            "You have no troops to set against the {theirs} there. Try {}.",
            by_numbers()
        ))),
        (mine, theirs) => Ok(battle_card(&board.options, mine, theirs)),
    }
}

/// Every fight within a road's reach.
fn nearby(seat: &SeatView, unit: Unit, by_numbers: &str) -> Card {
    let (board, mut card) = (seat.board, Card::new("Fights within reach").footer(FOOTER));
    let (mut towns, mut foes) = (Vec::new(), Vec::new());
    if let Some((here, _)) = board.spot_of(unit).next_town() {
        let enemies = board.contingents.iter().filter(|it| it.team != seat.team);
        let near = enemies.filter_map(|it| it.spot.next_town()).filter(|(_, left)| *left <= 1);
        let manned: BTreeSet<_> = near.map(|(town, _)| town).collect();
        let roads = board.land[here].roads.iter().map(|(next, _)| *next);
        towns.extend(std::iter::once(here).chain(roads).filter(|town| manned.contains(town)));
    }
    for &town in towns.iter().take(MAX_LISTED) {
        if let (mine @ 1.., theirs @ 1..) = odds::armies(seat, unit, town, None) {
            let chances = battle_in_short(seat, mine, theirs);
            card.lines.push(format!("{}, {mine} against {theirs}: {chances}.", board.town(town)));
        }
    }
    if let Unit::Person(id) = unit {
        foes.extend(board.people.iter().filter(|person| seat.faces(id, person.id)));
        let listed = foes.len().min(MAX_LISTED) as u64;
        let steps = MAX_STEPS * DUELS_IN_FULL / listed.max(DUELS_IN_FULL);
        for foe in foes.iter().take(MAX_LISTED) {
            let duel = odds::challenge(seat, id, foe.id, None, steps);
            let note = if duel.is_too_large {
                " (the two alone: the group is too large to work out)"
            } else {
                ""
            };
            card.lines.push(format!(
                "Duel with {}{note}: {}.",
                foe.name.full,
                in_short(duel.chances)
            ));
        }
    }
    if towns.len().max(foes.len()) > MAX_LISTED {
        card.lines.push(format!("There are more. Name one with {}.", code("target:")));
    }
    if card.lines.is_empty() {
        card.line(format!("None. Name a {}, or try {by_numbers}.", code("target:")))
    } else {
        card
    }
}
