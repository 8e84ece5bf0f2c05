//! The itemised bill for a list (M12).

use super::domain::Terms;
use super::list::{Entry, List};
use super::reader;
use super::troops::{Extras, Quality, halves_text, rank_name};
use crate::rules::seam::{Card, Diagnostic, Tone};
use crate::text::{bold, count};

/// "8 elite longbows, stakes".
pub fn describe(unit: &Entry) -> String {
    let quality = if unit.quality == Quality::Average {
        String::new()
    } else {
        format!("{} ", unit.quality.name())
    };
    let extras: String = unit.extras.iter().map(|extra| format!(", {}", extra.name())).collect();
    format!("{} {quality}{}{extras}", unit.stands, unit.troop.name())
}

/// "Bows: 8 longbows × 1 + stakes 1 = 9", which fits one line of a phone.
fn item(unit: &Entry, terms: Terms) -> String {
    let mut kind = describe(&Entry { extras: Extras::default(), ..unit.clone() });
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

pub fn card(title: impl Into<String>, list: &List, terms: Terms) -> Card {
    let (cost, halves) = (list.cost(terms), list.halves(terms));
    let rounded = if halves % 2 == 1 {
        format!(" ({}, rounded down)", halves_text(halves))
    } else {
        String::new()
    };
    let mut card = Card::new(title).tone(Tone::Good);
    card = card.line(format!("It costs {} of {} points{rounded}.", bold(cost), terms.total));
    card = card.line(format!("It breaks at {} lost.", count(list.break_point(terms), "point")));
    for (chief, index) in list.chiefs.iter().zip(0..) {
        let (post, cost) = if index == 0 { ("Warlord", 0) } else { ("Leader", 2) };
        let own =
            format!("{post}, rank {} ({}) = {}", chief.rank, rank_name(chief.rank), bold(cost));
        let units =
            list.units.iter().filter(|unit| unit.commander == index).map(|unit| item(unit, terms));
        card = card.field(chief.name.clone(), std::iter::once(own).chain(units));
    }
    let beyond = list.units_beyond_rank();
    let surcharge =
        format!("{} beyond the Warlord's rank = {}", count(beyond, "unit"), bold(beyond));
    card.field("Surcharge", (beyond > 0).then_some(surcharge))
}

/// The bill for a list before any randomizer is drawn. It passes if the best cards would pay for
/// it.
pub fn check(text: &str, terms: Terms) -> Result<Card, Vec<Diagnostic>> {
    let lucky = Terms { total: terms.agreed + 3 * terms.randomizers(), ..terms };
    let reading = reader::read(text, lucky).or_else(|_| reader::read(text, terms))?;
    let over = reading.list.cost(terms).saturating_sub(terms.agreed);
    let warning = (over > 0)
        .then(|| format!("It can be bought only if the side's randomizers add {over} or more."));
    let title = format!("An army list of {}", terms.domain.name);
    Ok(card(title, &reading.list, terms).lines(warning).lines(reading.notes))
}
