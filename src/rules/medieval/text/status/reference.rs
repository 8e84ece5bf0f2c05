//! Cards to look things up in: the domain's troops and prices, and the measures of a real table.

use crate::rules::kit::named::Named;
use crate::rules::medieval::state::{Board, INCHES_PER_SQUARE, Profile, Troop};
use crate::rules::medieval::text::{distance_text, halves_text};
use crate::rules::seam::{Card, SideId};
use crate::text::{block, bold, list};

/// A list in short, as people type it.
pub const EXAMPLE_LIST: &str =
    "Arthur, warlord, 3\nGawain, leader, 2\nBills, Maa, 8, Arthur\nBows, Lb, 8, stakes, Gawain";

pub fn domain(board: &Board) -> Card {
    let terms = board.terms(0);
    let extras = terms.domain.extras.iter().map(|price| {
        format!(
            "{} for {}: {} a unit",
            price.extra.name(),
            list(price.troops.iter().map(|troop| troop.code())),
            price.cost
        )
    });
    let persons = [
        format!("The Warlord is free, with rank 3 to {}. A Leader costs 2.", terms.highest_rank()),
        "A mercenary unit costs 2 more, and each unit beyond the Warlord's rank 1 more.".to_owned(),
    ];
    let example = [
        "A line each: name, type, rank or stands, and then any quality, extra or commander."
            .to_owned(),
        block(EXAMPLE_LIST),
    ];
    Card::new(terms.domain.name.clone())
        .lines(terms.domain.profiles.iter().map(|profile| troop_line(board, profile)))
        .field("Extras", extras)
        .field("Personalities", persons)
        .field("A list", example)
        .footer(if board.is_grid() { "Moves and ranges are in squares." } else { "" })
}

/// The distances and stands of the rules, in the scale of the figures (M3).
pub fn measures(board: &Board, side: SideId) -> Card {
    let scale = board.options.scale;
    let [support, camp, threat, ride] = [3, 6, 15, 30].map(|inches| distance_text(board, inches));
    let units = board.units(side).map(|(id, unit)| {
        let range = unit
            .shoots()
            .then(|| format!(", range {}", distance_text(board, unit.profile.range.into())));
        let (pace, figures) =
            (distance_text(board, unit.profile.inches.into()), figures(unit.troop()));
        format!(
            "{}: moves {pace}{}; {figures} figures on {}",
            board.unit_name(id),
            range.unwrap_or_default(),
            stand_size(scale.stand(unit))
        )
    });
    Card::new(format!("With {} figures", String::from(scale)))
        .line(format!(
            "Friends support within {support}. Knights charge, and flanks are threatened, \
             within {threat}."
        ))
        .line(format!(
            "A camp is {camp} square. A personality rides {ride}, and stands on {}.",
            stand_size(scale.personal_stand())
        ))
        .field(board.side_name(side), units)
}

fn troop_line(board: &Board, profile: &Profile) -> String {
    let (terms, troop) = (board.terms(0), profile.troop);
    let mut parts = vec![format!("{} a stand", halves_text(terms.stand_halves(troop).into()))];
    if terms.limits {
        parts.push(profile.grade.name().to_owned());
        parts.extend(match profile.limits(terms.agreed) {
            (0, u32::MAX) => None,
            (least, u32::MAX) => Some(format!("{least} stands or more")),
            (least, most) => Some(format!("{least} to {most} stands")),
        });
    }
    let distance = |inches: u8| {
        if board.is_grid() {
            (inches / INCHES_PER_SQUARE).to_string()
        } else {
            distance_text(board, inches.into())
        }
    };
    parts.push(format!("moves {}", distance(profile.inches)));
    parts.extend((profile.shoots > 0).then(|| format!("range {}", distance(profile.range))));
    parts.extend((profile.melee != 0).then(|| format!("{:+} in melee", profile.melee)));
    parts.extend(profile.armour.then(|| "armour".to_owned()));
    parts.extend(profile.herce.then(|| "herce".to_owned()));
    format!("{} {}: {}", bold(troop.code()), troop.name(), parts.join(", "))
}

fn stand_size((width, depth): (u8, u8)) -> String {
    format!("{width}×{depth} mm")
}

/// The figures on a stand (M4).
fn figures(troop: Troop) -> &'static str {
    match troop {
        Troop::Sp | Troop::Pk | Troop::Maa | Troop::Lb | Troop::Xbw => "3-4",
        Troop::Lv => "4",
        formed if formed.is_formed() => "3",
        _ => "2",
    }
}
