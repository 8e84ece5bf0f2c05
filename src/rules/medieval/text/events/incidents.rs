//! Each incident as a line.

use crate::rules::kit::named::Named;
use crate::rules::medieval::event::{
    Attack, CombatIncident, CommandIncident, GoIncident, Incident, MoraleCheck, MoralePurpose,
    PersonIncident, UmpireIncident,
};
use crate::rules::medieval::state::{Board, Fate, PersonId, Retainer, Setback, passes, randomizer};
use crate::rules::medieval::text::{
    action_text, distance_text, ride_text, unit_names, waiting_for,
};
use crate::text::{bold, code, count, list};

pub fn line(board: &Board, incident: Incident) -> String {
    match incident {
        Incident::Go(incident) => go(board, incident),
        Incident::Command(incident) => command(board, incident),
        Incident::Combat(incident) => combat(board, incident),
        Incident::Person(who, incident) => person(board, who, incident),
        Incident::Umpire(incident) => umpire(board, incident),
    }
}

fn go(board: &Board, incident: GoIncident) -> String {
    let warning = |turns| format!("{} more of this ends the battle.", count(turns, "turn"));
    match incident {
        GoIncident::FirstByDie { side, roll } => {
            let side = board.side_name(side);
            format!("The Warlords are of one rank, and a die of {roll} gives {side} the first go.")
        }
        GoIncident::FirstByRank(who) => {
            let (name, side) = (board.person_name(who), board.side_name(who.side));
            format!("{name} has the higher rank, so {side} goes first.")
        }
        GoIncident::ArmiesMet { first } => {
            format!("The armies have met, and {} goes first.", board.side_name(first))
        }
        GoIncident::ArmiesApart { turns_left } => {
            format!("The armies stand apart: {}", warning(turns_left))
        }
        GoIncident::NoCombat { turns_left } => format!("Nobody fights: {}", warning(turns_left)),
    }
}

fn command(board: &Board, incident: CommandIncident) -> String {
    match incident {
        CommandIncident::Obeyed { unit, action, before } => {
            action_text(board, unit, &before, action)
        }
        CommandIncident::Advanced { group, squares } => {
            format!("{} advance {}.", unit_names(board, group), count(squares, "square"))
        }
        CommandIncident::NotAdvanced(units) => {
            let names = unit_names(board, units);
            format!("{names} stay where they are: the way is blocked, or no card is left.")
        }
        CommandIncident::ChargedUnbidden(unit) => {
            format!("Nobody holds {} back.", board.unit_name(unit))
        }
        CommandIncident::RushedUnbidden { unit, to, target } => {
            let (name, target) = (board.unit_name(unit), board.unit_name(target));
            format!("Nobody holds {name} back: they rush to {to}, at {target}.")
        }
    }
}

fn combat(board: &Board, incident: CombatIncident) -> String {
    let (name, disordered) = (|id| board.unit_name(id), bold("disordered"));
    match incident {
        CombatIncident::Threw { unit, attack, number, rolls, hits } => {
            let verb = match attack {
                Attack::Shoot => "shoot",
                Attack::ShootBack => "shoot back",
                Attack::ShootFirst => "shoot first",
                Attack::Strike => "strike",
                Attack::Countercharge => "countercharge",
            };
            let total = if hits == 0 { "no hit".to_owned() } else { bold(count(hits, "hit")) };
            format!(
                "{} {verb}, needing {number}: {} → {total}",
                name(unit),
                dice(&rolls, number.value())
            )
        }
        CombatIncident::ChargeStopped => "The charge is stopped.".to_owned(),
        CombatIncident::Supported { unit, by } => {
            format!("{} lend {} a stand.", name(by), name(unit))
        }
        CombatIncident::TurnedToFace(unit) => format!("{} turn to face them.", name(unit)),
        CombatIncident::LostStands { unit, lost, left } => {
            format!("{} lose {}, and have {left}.", name(unit), bold(count(lost, "stand")))
        }
        CombatIncident::Morale { unit, purpose, check } => {
            let MoraleCheck { number, card, needed, roll, passed } = check;
            let card = card.map(|card| format!(", {card} makes it {needed}")).unwrap_or_default();
            let result = match purpose {
                MoralePurpose::Stand if passed => "they stand",
                MoralePurpose::Stand => "they lose their nerve",
                MoralePurpose::Reorder if passed => "they are in good order again",
                MoralePurpose::Reorder => "they stay disordered",
            };
            format!("{} check morale at {number}{card}: they roll {roll} → {result}.", name(unit))
        }
        CombatIncident::FellBack { unit, to } => {
            format!("{} fall back to {to}, {disordered}.", name(unit))
        }
        CombatIncident::HemmedIn(unit) => {
            format!("{} are {disordered}, with no room to fall back.", name(unit))
        }
        CombatIncident::Removed { unit, status } => {
            bold(format!("{} are {}.", name(unit), status.name()))
        }
    }
}

/// The dice as they fell, with the successes in bold.
fn dice(rolls: &[u32], number: i32) -> String {
    let die = |&roll: &u32| if passes(roll, number) { bold(roll) } else { roll.to_string() };
    rolls.iter().map(die).collect::<Vec<_>>().join(" ")
}

fn person(board: &Board, who: PersonId, incident: PersonIncident) -> String {
    let (name, unit_name) = (board.person_name(who), |id| board.unit_name(id));
    let attempt = |retainer: Retainer, roll| format!("needs {}, rolls {roll}", retainer.number());
    match incident {
        PersonIncident::TookCommand => format!("{} takes command as Warlord.", bold(name)),
        PersonIncident::Initiative { number, roll, passed, drawn, held } => {
            let (name, cards) = (bold(name), count(drawn, "card"));
            let fails = if passed { "" } else { ", fails" };
            let holds = if usize::from(held) == drawn {
                String::new()
            } else {
                format!(", and holds {held}")
            };
            format!("{name}: initiative {number}, rolls {roll}{fails} → draws {cards}{holds}.")
        }
        PersonIncident::Rode { unit, leading } => ride_text(board, who, unit, leading),
        PersonIncident::SentRetainer { retainer, unit, roll, arrived } => {
            let (man, attempt) = (retainer.name(), attempt(retainer, roll));
            let result = if arrived { "he gets through" } else { "he never arrives" };
            format!("{name} sends his {man} to {}: {attempt} → {result}.", unit_name(unit))
        }
        PersonIncident::Redrew(retainer) => {
            format!("{name}'s {} has a card drawn again.", retainer.name())
        }
        PersonIncident::Exchanged { old, new } => {
            format!("{name} gives up {old}, and draws {new}.")
        }
        PersonIncident::RetainersAsked => waiting_for(board, who),
        PersonIncident::TakenAgain { retainer, setback } => {
            let what = match setback {
                Setback::Initiative { roll } => format!("his initiative roll of {roll}"),
                Setback::Peril { .. } => "the die".to_owned(),
                Setback::Wound { card, .. } => format!("the wound card, {card},"),
            };
            format!("{name}'s {} has {what} taken again.", retainer.name())
        }
        PersonIncident::Rescue { retainer, roll, saved } => {
            let result = if saved { "saves him" } else { "too late" };
            format!("His {} leaps in: {} → {result}.", retainer.name(), attempt(retainer, roll))
        }
        PersonIncident::Checked { number, roll, passed } => {
            let result = if passed { "unhurt" } else { "in peril" };
            format!("{name} makes a personal check at {number}: rolls {roll} → {result}.")
        }
        PersonIncident::NarrowEscape => format!("{name} escaped a wound by a single pip."),
        PersonIncident::WoundCard(card) => format!("His wound card is {card}."),
        PersonIncident::MetFate { captor: Some(captor), .. } => {
            bold(format!("{name} is captured by {}.", unit_name(captor)))
        }
        PersonIncident::MetFate { fate: Fate::Swept, .. } => {
            bold(format!("{name} is swept from the field."))
        }
        PersonIncident::MetFate { fate, .. } => bold(format!("{name} is {}.", fate.name())),
        PersonIncident::InheritedLine => format!("His battle line goes to {name}."),
        PersonIncident::Freed => bold(format!("{name} is free again.")),
        PersonIncident::BannerTaken(by) => format!("{} take {name}'s banner.", unit_name(by)),
        PersonIncident::BannerRetaken(by) => format!("{} win back {name}'s banner.", unit_name(by)),
        PersonIncident::BannerFell => format!("{name}'s banner falls."),
        PersonIncident::Markers(markers) => format!("{name} has {} now.", count(markers, "marker")),
    }
}

fn umpire(board: &Board, incident: UmpireIncident) -> String {
    let losses = |side, lost| {
        let (name, limit) = (board.side_name(side), board.army(side).break_point);
        format!("{name} has lost {}, and breaks at {limit}.", count(lost, "point"))
    };
    match incident {
        UmpireIncident::Checked { number, rolls } => {
            let result =
                match (rolls.len(), rolls.iter().filter(|roll| passes(**roll, number)).count()) {
                    (1, 0) => "it fails".to_owned(),
                    (1, _) => "it succeeds".to_owned(),
                    (dice, passed) => format!("{passed} of {dice} succeed"),
                };
            format!("A check at {number}: {} → {result}.", dice(&rolls, number))
        }
        UmpireIncident::Drew(cards) => {
            let sum: i32 = cards.iter().map(|card| i32::from(randomizer(*card))).sum();
            format!("Randomizer: {} → {}.", list(cards), bold(format!("{sum:+}")))
        }
        UmpireIncident::UnitMarked { unit, stands, status } => {
            let (name, stands) = (board.unit_name(unit), count(stands, "stand"));
            format!("{name} have {stands}, and are {}.", status.name())
        }
        UmpireIncident::Apart => {
            format!("In this turn no unit is within {} of an enemy.", distance_text(board, 15))
        }
        UmpireIncident::Camp { side, entered, lost } => {
            let enemy = if entered { "An enemy" } else { "No enemy" };
            format!("{enemy} is in the camp of {}. {}", board.side_name(side), losses(side, lost))
        }
        UmpireIncident::Disordered => {
            "They are disordered, and their commander gets a marker.".to_owned()
        }
        UmpireIncident::MayRout => {
            format!("They were disordered: if they rout, use {}.", code("/medieval loss"))
        }
        UmpireIncident::HitsToRecord => {
            let hits = count(board.options.hits_per_stand, "hit");
            format!("A stand falls to {hits}, and its own side records the loss.")
        }
        UmpireIncident::PointsLost { side, lost } => losses(side, lost),
    }
}
