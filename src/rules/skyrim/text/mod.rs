//! All of the game's prose. This file has the names and phrases that the others share.

mod events;
pub mod map;
pub mod odds;
mod orders;
pub mod outcome;
mod phrases;
pub mod refusals;
pub mod scenario;
pub mod status;

use super::odds::Fight;
use super::order::{PowerUse, TurnStep};
use super::state::movement::MoveTotal;
use super::state::{
    Attack, AttackPlan, Defence, Hold, Map, Power, Sector, Talent, Terrain, Unit, War, setting,
};
use crate::rules::kit::named::Named;
use crate::text::{self, italic, list, percent};

const MAX_LISTED: usize = 100;

/// What a Hold can always do (S16).
pub fn ability_text(hold: Hold) -> &'static str {
    match hold {
        Hold::Haafingar => "No enemy crosses a river in your home ground.",
        Hold::Reach => "You may roll a move again.",
        Hold::Hjaalmarch => {
            "On a 6 for a shout, with a shout sector of your home ground in hand, you choose \
             the shout."
        }
        Hold::Whiterun => {
            "You move on the higher of two dice. Enemies get nothing from stables in your \
             home ground."
        }
        Hold::Falkreath => "Enemies' moves from your home ground are halved.",
        Hold::Pale => "Only 1 enemy Leader may be in your home ground.",
        Hold::Winterhold => "You pass mountains in your home ground.",
        Hold::Eastmarch => "You pass rivers in your home ground on any roll.",
        Hold::Rift => "One more sector in your home ground may move or attack each turn.",
    }
}

pub fn ultimate_text(hold: Hold) -> &'static str {
    match hold {
        Hold::Haafingar => "Claim 3 unclaimed sectors along a river that you border.",
        Hold::Reach => "Up to 5 sectors move or attack this turn.",
        Hold::Hjaalmarch => "Claim 2 unclaimed sectors in Holds that you have entered.",
        Hold::Whiterun => "Turn up to 5 unclaimed sectors of your home ground into mountains.",
        Hold::Falkreath => {
            "Claim 3 sectors on the edge of a Hold that you have entered; a Leader may ride to one."
        }
        Hold::Pale => {
            "Drive enemy Leaders from your home ground and from Holds that you have entered."
        }
        Hold::Winterhold => "Pass all mountains and rivers until one of your Leaders dies.",
        Hold::Eastmarch => {
            "Every riverbank in Holds that you have entered becomes unclaimed; claim 1 of them."
        }
        Hold::Rift => "Move your Leaders to any sectors that you own.",
    }
}

pub fn talent_text(talent: Talent) -> &'static str {
    match talent {
        Talent::Conqueror => "After a Leader's winning attack, take 1 more sector.",
        Talent::Guardian => "A defending Leader rolls an extra die.",
        Talent::Pathfinder => "A moving Leader may roll again.",
        Talent::Mason => "Castles are placed at once.",
        Talent::Slayer => "When your Leader kills a Leader, all your rolls get +1 next turn.",
    }
}

pub fn power_text(power: Power) -> &'static str {
    match power {
        Power::Lover => "One enemy cannot attack you for 3 turns.",
        Power::Serpent => "One enemy skips a turn.",
        Power::Shadow => "This turn, pass mountains and rivers and ignore castles.",
        Power::Steed => "Place a castle on any sector of yours at once.",
        Power::Thief => "Take 3 enemy sectors that border yours.",
        Power::Warrior => "+1 to all attack dice this turn.",
        Power::Ethereal => "Cancel the attacks on you for a turn.",
        Power::BendWill => "Play one enemy's next turn for them.",
        Power::Marked => "If the sector is taken within a round, its owner loses all around it.",
        Power::SlowTime => "All others skip a turn.",
        Power::Force => "Others' sectors around one of yours become unclaimed.",
        Power::Sprint => "Roll, and claim a chain of that many sectors.",
        Power::Dragon => {
            "Give up a Leader and the Throat: a sector and 1d6 around it become unclaimed."
        }
    }
}

/// "B1, A2 and C4".
pub fn sector_list(map: &Map, sectors: &[Sector]) -> String {
    if sectors.is_empty() {
        return "nothing".to_owned();
    }
    list(first_of(sectors.iter().map(|sector| map.name(*sector)), |more| format!("{more} more")))
}

/// The start of a list that a large map can make long, and then a count of the rest.
pub fn first_of(mut items: impl Iterator<Item = String>, rest: fn(usize) -> String) -> Vec<String> {
    let mut first: Vec<String> = items.by_ref().take(MAX_LISTED).collect();
    first.extend(Some(items.count()).filter(|more| *more > 0).map(rest));
    first
}

/// "Leader 1", for index 0.
pub fn leader_name(index: u8) -> String {
    format!("Leader {}", u32::from(index) + 1)
}

pub fn unit_name(map: &Map, unit: Unit) -> String {
    match unit {
        Unit::Leader(index) => leader_name(index),
        Unit::Sector(sector) => map.name(sector),
    }
}

/// What is worth knowing of a sector: "Eastmarch, castle, Leader".
fn sector_text(war: &War, sector: Sector) -> String {
    let terrain = match war.map.terrain(sector) {
        Terrain::Land => None,
        Terrain::Dwemer => Some("Dwemer hold"),
        other => Some(other.name()),
    };
    let owner = war.map.owner(sector).map(|owner| owner.name());
    let parts = [
        owner,
        terrain,
        war.castles.contains(&sector).then_some("castle"),
        war.has_leader(sector).then_some("Leader"),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// "C4 (stone)".
pub fn place_text(war: &War, sector: Sector) -> String {
    match sector_text(war, sector) {
        nothing if nothing.is_empty() => war.map.name(sector),
        about => format!("{} ({about})", war.map.name(sector)),
    }
}

pub fn turn_title(war: &War) -> String {
    match war.round {
        0 => "Setting up".to_owned(),
        round => format!("Round {round}, {}'s turn", war.turn.hold),
    }
}

/// "5+1", or "5" with no bonus.
pub fn die_text(die: u8, bonus: i8) -> String {
    let face = text::die(die);
    if bonus == 0 { face } else { format!("{face}{bonus:+}") }
}

/// "1 die", "2 dice".
pub fn dice_count(dice: usize) -> String {
    format!("{dice} {}", if dice == 1 { "die" } else { "dice" })
}

/// "5+1, 3, 1".
pub fn attack_dice(attack: &Attack) -> String {
    let dice = attack.bonuses().map(|(die, bonus)| die_text(die, bonus as i8));
    dice.collect::<Vec<_>>().join(", ")
}

/// The defence's dice, and the best way to set them: "3, extra 2: 3+2 stops 5".
pub fn defence_text(attack: &Attack, defence: &Defence, guard: i8) -> String {
    let rolled = defence.dice.iter().map(|die| die_text(*die, guard));
    let extra = defence.extras.iter().map(|die| format!("extra {}", die_text(*die, guard)));
    let rolled: Vec<String> = rolled.chain(extra).collect();
    let [dice, extras] = defence.values(guard);
    let (blocks, through) = setting::best(&attack.values(), &dice, &extras);
    let sum = |dice: &[u8]| dice.iter().map(u8::to_string).collect::<Vec<_>>().join("+");
    let mut parts: Vec<String> = blocks
        .iter()
        .map(|block| format!("{} stops {}", sum(&block.defence), list(&block.stops)))
        .collect();
    parts.extend((!through.is_empty()).then(|| format!("nothing stops {}", list(&through))));
    format!("{}: {}", rolled.join(", "), parts.join("; "))
}

/// "3+1 (best of 3 and 2, doubled by the stable)".
pub fn roll_text(total: MoveTotal) -> String {
    let MoveTotal { roll, bonus, doubled, halved } = total;
    let notes = [
        roll.replaced.map(|first| format!("in place of a {first}")),
        roll.dice.1.map(|second| format!("best of {} and {second}", roll.dice.0)),
        doubled.then(|| "doubled by the stable".to_owned()),
        halved.then(|| "halved in Falkreath".to_owned()),
    ];
    let (die, notes) = (die_text(roll.die(), bonus as i8), notes.into_iter().flatten());
    match notes.collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => die,
        notes => format!("{die} ({notes})"),
    }
}

/// "capital B3", or "C4".
pub fn target_name(map: &Map, target: Sector, on_capital: bool) -> String {
    format!("{}{}", if on_capital { "capital " } else { "" }, map.name(target))
}

/// "2 dice, 83.8% to win".
pub fn odds_text(war: &War, plan: &AttackPlan) -> String {
    let fight = Fight::of(war, plan);
    format!("{}, {} to win", dice_count(fight.dice), percent(fight.chance()))
}

/// " Terms: ...", or nothing.
pub fn terms_text(terms: Option<&str>) -> String {
    terms.map(|terms| format!(" Terms: {}", italic(terms))).unwrap_or_default()
}

pub fn power_use_text(map: &Map, usage: &PowerUse) -> String {
    let target = match (usage.enemy, &usage.sectors[..]) {
        (Some(enemy), _) => format!(" on {enemy}"),
        (None, []) => String::new(),
        (None, sectors) => format!(" on {}", sector_list(map, sectors)),
    };
    match (usage.power, usage.leader) {
        (Power::Dragon, Some(index)) => {
            format!("Dragon{target}, for {}", leader_name(index))
        }
        (power, _) => format!("{power}{target}"),
    }
}

/// A step by itself, whatever the state: "move toward C4 with Leader 2".
pub fn step_text(map: &Map, step: &TurnStep) -> String {
    let with = |unit: Option<Unit>| {
        unit.map(|unit| format!(" with {}", unit_name(map, unit))).unwrap_or_default()
    };
    let name = |sector: &Sector| map.name(*sector);
    match step {
        TurnStep::Move { to, unit } => format!("move toward {}{}", name(to), with(*unit)),
        TurnStep::Attack { target, unit } => format!("attack {}{}", name(target), with(*unit)),
        TurnStep::Castle { leader } => format!("build a castle{}", with(leader.map(Unit::Leader))),
        TurnStep::Meditate { leader, .. } => format!("meditate{}", with(leader.map(Unit::Leader))),
        TurnStep::Ultimate { sectors } if sectors.is_empty() => "use the ultimate".to_owned(),
        TurnStep::Ultimate { sectors } => {
            format!("use the ultimate on {}", sector_list(map, sectors))
        }
        TurnStep::Ride { leader, to } => {
            format!("ride to {}{}", name(to), with(leader.map(Unit::Leader)))
        }
        TurnStep::Power(usage) => format!("use {}", power_use_text(map, usage)),
        TurnStep::Capital(to) => {
            format!(
                "move the capital{}",
                to.iter().map(|to| format!(" to {}", name(to))).collect::<String>()
            )
        }
        TurnStep::Defend => "let the dice stand".to_owned(),
        TurnStep::Accept => "accept the proposal".to_owned(),
        TurnStep::Claim(sectors) => format!("take only {}", sector_list(map, sectors)),
        TurnStep::Pick(sector) => format!("pick {}", name(sector)),
        TurnStep::Reroll => "roll again".to_owned(),
        TurnStep::Tunnel(target) => format!("tunnel to {}", name(target)),
        TurnStep::Cancel => "put it back".to_owned(),
    }
}

pub fn attack_text(war: &War, attack: &Attack) -> String {
    let target = target_name(&war.map, attack.target, war.is_capital(attack.target));
    let Attack { attacker, defender, .. } = attack;
    format!("{attacker} attacks {defender}'s {target} with {}.", attack_dice(attack))
}
