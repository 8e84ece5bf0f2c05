//! Refusals of units, attacks and choices of sectors.

use crate::rules::seam::Refusal;
use crate::rules::skyrim::check::{IllegalAttack, IllegalSectors, IllegalUnit};
use crate::rules::skyrim::state::{Hold, Map, Purpose, Sector, Unit};
use crate::rules::skyrim::text::unit_name;
use crate::text::{code, count};

pub const THROAT_FORBIDDEN: &str = "You have sent the dragon, and may never take the Throat again.";

pub fn unit_refusal(map: &Map, unit: Unit, why: IllegalUnit) -> Refusal {
    let why = match why {
        IllegalUnit::OffMap => "is not on the map. Name another Leader or a sector",
        IllegalUnit::NotYours => "is not yours. Name a Leader or one of your sectors",
        IllegalUnit::HasActed => "has acted this turn. Name another Leader or sector",
        IllegalUnit::NotInHomeGround => {
            "cannot act: the action that is left belongs to a sector of your home ground"
        }
    };
    Refusal::rule("S4", format!("{} {why}.", unit_name(map, unit)))
}

pub fn attack_refusal(map: &Map, target: Sector, why: IllegalAttack) -> Refusal {
    let name = map.name(target);
    let (rule, why) = match why {
        IllegalAttack::Unclaimed => {
            ("S8", format!("{name} is not an enemy's sector. Claim it with {}.", code("/move")))
        }
        IllegalAttack::NotAnEnemy => {
            ("S8", format!("{name} is not an enemy's sector. Name one that is."))
        }
        IllegalAttack::AlreadyAttacked => {
            ("S8", format!("You have attacked {name} this turn. Choose another target."))
        }
        IllegalAttack::Charmed { by, turns } => (
            "S22",
            format!("The Lover keeps you from attacking {by} for {}.", count(turns, "more turn")),
        ),
        IllegalAttack::ThroatAcrossRiver => (
            "S19",
            "No die shows both 1 to 3 for the river and 6 for the Throat. Get across first.".into(),
        ),
        IllegalAttack::HaafingarRiver => (
            "S16",
            format!("None of your sectors borders {name}: no enemy crosses Haafingar's rivers."),
        ),
        IllegalAttack::NotBordering => {
            ("S8", format!("None of your sectors borders {name}. Move toward it first."))
        }
        IllegalAttack::UnitNotBordering(unit) => (
            "S8",
            format!(
                "{} does not border {name}. Leave out {} to attack from a sector that does.",
                unit_name(map, unit),
                code("unit:")
            ),
        ),
        IllegalAttack::NoFreeSector => {
            ("S8", format!("No sector that borders {name} can still act this turn."))
        }
        IllegalAttack::TooNew => (
            "S8",
            "A sector claimed this turn cannot attack a capital. Wait for your next turn.".into(),
        ),
        IllegalAttack::NoTunnel => {
            ("S18", "Tunnels lead from your Dwemer hold to another, on a move of 3.".into())
        }
    };
    Refusal::rule(rule, why)
}

pub fn sectors_refusal(map: &Map, hold: Hold, purpose: Purpose, why: IllegalSectors) -> Refusal {
    let (rule, demand) = demand(hold, purpose);
    let pick_another = |rule, why: &str| (rule, format!("{why} Pick another sector."));
    let (rule, why) = match why {
        IllegalSectors::NoneFits => (rule, format!("That needs {demand}, and there is none now.")),
        IllegalSectors::TooMany { limit, named } => {
            (rule, format!("You may choose {}, not {named}.", count(limit, "sector")))
        }
        IllegalSectors::Twice(sector) => {
            (rule, format!("{} is named twice. Name each sector once.", map.name(sector)))
        }
        IllegalSectors::Unfit(sector) => {
            (rule, format!("{} will not do. Choose {demand}.", map.name(sector)))
        }
        IllegalSectors::ThroatForbidden => pick_another("S20", THROAT_FORBIDDEN),
        IllegalSectors::ThroatNeedsSix { die } => pick_another(
            "S19",
            &format!("The Throat is claimed only on a 6, and you rolled {die}."),
        ),
        IllegalSectors::AcrossRiver { sector, die } => {
            let name = map.name(sector);
            pick_another(
                "S7",
                &format!("{name} lies across a river, which needs 1 to 3, and you rolled {die}."),
            )
        }
    };
    Refusal::rule(rule, why)
}

/// The rule that says which sectors will do, and what it asks for.
fn demand(hold: Hold, purpose: Purpose) -> (&'static str, &'static str) {
    match purpose {
        Purpose::Move(_) => ("S6", "unclaimed land that borders yours"),
        Purpose::Sprint { .. } => {
            ("S23", "a chain of unclaimed land from yours, each sector bordering the last")
        }
        Purpose::Ultimate(_) => ("S16", ultimate_demand(hold)),
        Purpose::Steed => ("S22", "a sector of yours that neither has nor borders a castle"),
        Purpose::Thief => {
            ("S22", "enemy land that borders yours, other than a capital or the Throat")
        }
        Purpose::Marked => ("S23", "an enemy's sector"),
        Purpose::Force => ("S23", "a sector of yours beside another Hold's land, capitals aside"),
        Purpose::Dragon { .. } => ("S20", "land other than a capital"),
        Purpose::Capital => {
            ("S24", "plain land of your home ground, your own or unclaimed, that is not walled off")
        }
    }
}

fn ultimate_demand(hold: Hold) -> &'static str {
    match hold {
        Hold::Haafingar => "unclaimed land along one river that you border",
        Hold::Whiterun => {
            "plain unclaimed land of your home ground that neither borders a capital nor cuts \
             one off"
        }
        Hold::Falkreath => "unclaimed land on the edge of one Hold that you have entered",
        Hold::Eastmarch => "land beside a river in a Hold that you have entered",
        _ => "unclaimed land in a Hold that you have entered",
    }
}
