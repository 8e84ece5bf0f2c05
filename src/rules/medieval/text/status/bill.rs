//! The itemised bill for a list (M12).

use crate::rules::kit::named::Named;
use crate::rules::medieval::state::{
    ArmyList, Board, Budget, Extras, Quality, Terms, UnitEntry, randomizer,
};
use crate::rules::medieval::text::{card_name, halves_text, rank_name};
use crate::rules::seam::{Card, SideId, Tone};
use crate::text::{bold, count, list};

/// "8 elite longbows, stakes".
pub fn describe(unit: &UnitEntry) -> String {
    let quality = if unit.quality == Quality::Average {
        String::new()
    } else {
        format!("{} ", unit.quality.name())
    };
    let extras: String = unit.extras.iter().map(|extra| format!(", {}", extra.name())).collect();
    format!("{} {quality}{}{extras}", unit.stands, unit.troop.name())
}

/// "Bows: 8 longbows × 1 + stakes 1 = 9", which fits one line of a phone.
fn item(unit: &UnitEntry, terms: Terms) -> String {
    let mut kind = describe(&UnitEntry { extras: Extras::default(), ..unit.clone() });
    if unit.grade != terms.domain.profile(unit.troop).grade {
        kind += &format!(" ({})", unit.grade.name());
    }
    let mut parts =
        vec![format!("{kind} × {}", halves_text(terms.stand_halves(unit.troop).into()))];
    if unit.mercenary {
        parts.push("mercenary 2".to_owned());
    }
    let prices = unit
        .extras
        .iter()
        .filter_map(|extra| Some((extra, terms.domain.price(extra, unit.troop)?)));
    parts.extend(prices.map(|(extra, cost)| format!("{} {cost}", extra.name())));
    format!("{}: {} = {}", unit.name, parts.join(" + "), bold(halves_text(unit.halves(terms))))
}

fn card(title: impl Into<String>, list: &ArmyList, terms: Terms) -> Card {
    let (cost, halves) = (list.cost(terms), list.halves(terms));
    let rounded = if halves % 2 == 1 {
        format!(" ({}, rounded down)", halves_text(halves))
    } else {
        String::new()
    };
    let mut card = Card::new(title).tone(Tone::Good);
    card = card.line(format!("It costs {} of {} points{rounded}.", bold(cost), terms.total));
    card = card.line(format!("It breaks at {} lost.", count(list.break_point(terms), "point")));
    for (person, index) in list.persons.iter().zip(0..) {
        let (post, cost) = if index == 0 { ("Warlord", 0) } else { ("Leader", 2) };
        let own =
            format!("{post}, rank {} ({}) = {}", person.rank, rank_name(person.rank), bold(cost));
        let units =
            list.units.iter().filter(|unit| unit.commander == index).map(|unit| item(unit, terms));
        card = card.field(person.name.clone(), std::iter::once(own).chain(units));
    }
    let beyond = list.units_beyond_rank();
    let surcharge =
        format!("{} beyond the Warlord's rank = {}", count(beyond, "unit"), bold(beyond));
    card.field("Surcharge", (beyond > 0).then_some(surcharge))
}

pub fn budget_line(board: &Board, budget: &Budget) -> String {
    let cards = list(
        budget.cards.iter().map(|card| format!("{} ({:+})", card_name(*card), randomizer(*card))),
    );
    format!(
        "You have {} points to spend: {} agreed, with {cards}.",
        bold(budget.total),
        board.options.points
    )
}

/// A side's bill, or its total while it has bought nothing.
pub fn of_army(board: &Board, side: SideId, budget: &Budget) -> Card {
    let title = format!("The army of {}", board.side_name(side));
    if board.has_army(side) {
        card(title, &board.army(side).list, board.terms(budget.total))
    } else {
        Card::new(title).line(budget_line(board, budget))
    }
}

/// The bill for a list that is only being checked.
pub fn of_file(list: &ArmyList, notes: Vec<String>, terms: Terms) -> Card {
    let over = list.cost(terms).saturating_sub(terms.agreed);
    let warning = (over > 0)
        .then(|| format!("It can be bought only if the side's randomizers add {over} or more."));
    card(format!("An army list of {}", terms.domain.name), list, terms).lines(warning).lines(notes)
}
