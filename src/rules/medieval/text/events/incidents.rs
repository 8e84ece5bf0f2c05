//! Each incident in words.

use crate::rules::kit::named::Named;
use crate::rules::medieval::event::{
    Attack, CombatIncident, CommandIncident, GoIncident, Incident, MoraleCheck, MoralePurpose,
    PersonIncident, UmpireIncident,
};
use crate::rules::medieval::state::{
    Board, PersonId, Retainer, Setback, UnitId, passes, randomizer,
};
use crate::rules::medieval::text::{
    action_text, card_name, distance_text, fate_text, ride_text, unit_names, waiting_for,
};
use crate::text::{bold, capital, code, count, list};

/// What came of an incident, and the working that goes in small print.
pub struct Told {
    pub outcome: Option<String>,
    pub dice: Option<String>,
}

impl Told {
    fn outcome(outcome: String) -> Self {
        Self { outcome: Some(outcome), dice: None }
    }

    fn dice(dice: String) -> Self {
        Self { outcome: None, dice: Some(dice) }
    }

    fn both(outcome: String, dice: String) -> Self {
        Self { outcome: Some(outcome), dice: Some(dice) }
    }
}

/// In a fight, hits and morale checks have no outcome of their own: the losses that follow tell it.
pub fn tell(board: &Board, incident: &Incident, in_fight: bool) -> Told {
    match incident {
        Incident::Go(incident) => Told::outcome(go(board, incident)),
        Incident::Command(incident) => Told::outcome(command(board, incident)),
        Incident::Combat(incident) => combat(board, incident, in_fight),
        Incident::Person(who, incident) => person(board, *who, incident),
        Incident::Umpire(incident) => umpire(board, incident),
    }
}

fn go(board: &Board, incident: &GoIncident) -> String {
    let warning = |turns| format!("{} more of this ends the battle.", count(turns, "turn"));
    match *incident {
        GoIncident::FirstByDie { side, roll } => {
            format!("{} goes first, by a die of {roll}.", board.side_name(side))
        }
        GoIncident::FirstByRank(who) => {
            let (name, side) = (board.person_name(who), board.side_name(who.side));
            format!("{side} goes first: {name} has the higher rank.")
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

fn command(board: &Board, incident: &CommandIncident) -> String {
    let names = |units: &[UnitId]| unit_names(board, units.iter().copied());
    match *incident {
        CommandIncident::Obeyed { unit, action, before } => {
            action_text(board, unit, &before, action)
        }
        CommandIncident::Advanced { ref group, squares } => {
            format!("{} advance {}.", names(group), count(squares, "square"))
        }
        CommandIncident::NotAdvanced(ref units) => {
            format!("{} stay: the way is blocked, or no card is left.", names(units))
        }
        CommandIncident::ChargedUnbidden(unit) => {
            format!("Nobody holds {} back.", board.unit_name(unit))
        }
        CommandIncident::RushedUnbidden { unit, to, target } => {
            let (name, target) = (board.unit_name(unit), board.unit_name(target));
            format!("Nobody holds {name} back: they rush to {to}, towards {target}.")
        }
    }
}

/// "York's Household", unless the unit's own name says whose it is.
fn with_side(board: &Board, id: UnitId) -> String {
    let (side, name) = (board.side_name(id.side), board.unit_name(id));
    if name.starts_with(side) { name.to_owned() } else { format!("{side}'s {name}") }
}

fn combat(board: &Board, incident: &CombatIncident, in_fight: bool) -> Told {
    let (name, disordered) = (|id| board.unit_name(id), bold("disordered"));
    Told::outcome(match *incident {
        CombatIncident::Threw { unit, attack, number, ref rolls, hits } => {
            let verb = match attack {
                Attack::Shoot => "shoot",
                Attack::ShootBack => "shoot back",
                Attack::ShootFirst => "shoot first",
                Attack::Strike => "strike",
                Attack::Countercharge => "countercharge",
            };
            let total = if hits == 0 { "no hit".to_owned() } else { bold(count(hits, "hit")) };
            let (name, rolls) = (name(unit), dice(rolls, number.value()));
            return match attack {
                _ if !in_fight => Told::both(
                    format!("{name} {verb}: {total}."),
                    format!("Needing {number}: {rolls}"),
                ),
                // The line above says who shoots.
                Attack::Shoot => Told::dice(format!("{} at {number}: {rolls}", capital(&total))),
                _ => Told::dice(format!("{name} {verb}, needing {number}: {rolls} → {total}")),
            };
        }
        CombatIncident::Morale { unit, purpose, check } => {
            let MoraleCheck { number, card, needed, roll, passed } = check;
            let card = card.map(|card| format!(", {} makes it {needed}", card_name(card)));
            let result = match purpose {
                MoralePurpose::Stand if passed => "stand firm",
                MoralePurpose::Stand => "lose their nerve",
                MoralePurpose::Reorder if passed => "are in good order again",
                MoralePurpose::Reorder => "stay disordered",
            };
            let (name, working) =
                (name(unit), format!("{number}{}; rolled {roll}", card.unwrap_or_default()));
            return if in_fight {
                Told::dice(format!("{name} check morale at {working} → they {result}"))
            } else {
                Told::both(format!("{name} {result}."), format!("Morale at {working}"))
            };
        }
        CombatIncident::Supported { unit, by } => {
            return Told::dice(format!("{} lend {} a stand", name(by), name(unit)));
        }
        CombatIncident::ChargeStopped => "The charge is stopped.".to_owned(),
        CombatIncident::TurnedToFace(unit) => format!("{} turn to face the attack.", name(unit)),
        CombatIncident::LostStands { unit, lost, left } => {
            let (name, lost) = (with_side(board, unit), bold(count(lost, "stand")));
            format!("{name} lose {lost} ({left} left).")
        }
        CombatIncident::FellBack { unit, to } => {
            format!("{} fall back to {to}, {disordered}.", name(unit))
        }
        CombatIncident::HemmedIn(unit) => {
            format!("{} are {disordered}, with no room to fall back.", name(unit))
        }
        CombatIncident::Removed { unit, status } => {
            bold(format!("{} are {}.", with_side(board, unit), status.name()))
        }
    })
}

/// The dice as they fell, with the successes in bold.
fn dice(rolls: &[u32], number: i32) -> String {
    let die = |&roll: &u32| if passes(roll, number) { bold(roll) } else { roll.to_string() };
    rolls.iter().map(die).collect::<Vec<_>>().join(" ")
}

fn person(board: &Board, who: PersonId, incident: &PersonIncident) -> Told {
    let (name, unit_name) = (board.person_name(who), |id| board.unit_name(id));
    let attempt =
        |retainer: Retainer, roll| format!("Needing {}; rolled {roll}", retainer.number());
    Told::outcome(match *incident {
        PersonIncident::Initiative { number, roll, passed, drawn, held } => {
            let (cards, fails) = (count(drawn, "card"), if passed { "" } else { ", fails" });
            let holds =
                if usize::from(held) == drawn { String::new() } else { format!(", holds {held}") };
            return Told::dice(format!(
                "{name}: initiative {number}, rolls {roll}{fails} → {cards}{holds}"
            ));
        }
        PersonIncident::SentRetainer { retainer, unit, roll, arrived } => {
            let result = if arrived { "gets through to" } else { "never reaches" };
            let outcome = format!("{name}'s {} {result} {}.", retainer.name(), unit_name(unit));
            return Told::both(outcome, attempt(retainer, roll));
        }
        PersonIncident::Rescue { retainer, roll, saved } => {
            let result = if saved { "just in time" } else { "too late" };
            let outcome = format!("{name}'s {} leaps in, {result}.", retainer.name());
            return Told::both(outcome, attempt(retainer, roll));
        }
        PersonIncident::Checked { number, roll, passed: true } if board.is_grid() => {
            return Told::dice(format!(
                "{name}'s personal check at {number}; rolled {roll} → unhurt"
            ));
        }
        PersonIncident::Checked { number, roll, passed } => {
            let outcome = format!("{name} is {}.", if passed { "unhurt" } else { "in peril" });
            return Told::both(outcome, format!("Personal check at {number}; rolled {roll}"));
        }
        PersonIncident::WoundCard(card) => {
            return Told::dice(format!("The wound card: {}", card_name(card)));
        }
        PersonIncident::TookCommand => format!("{} takes command as Warlord.", bold(name)),
        PersonIncident::Rode { unit, leading } => ride_text(board, who, unit, leading),
        PersonIncident::Redrew(retainer) => {
            format!("{name}'s {} has a card drawn again.", retainer.name())
        }
        PersonIncident::Exchanged { old, new } => {
            format!("{name} gives up a {}, and draws a {}.", card_name(old), card_name(new))
        }
        PersonIncident::RetainersAsked => waiting_for(board, who),
        PersonIncident::TakenAgain { retainer, setback } => {
            let what = match setback {
                Setback::Initiative { roll } => format!("the initiative roll of {roll}"),
                Setback::Peril { .. } => "the die".to_owned(),
                Setback::Wound { card, .. } => format!("the wound card, a {},", card_name(card)),
            };
            format!("{name}'s {} has {what} taken again.", retainer.name())
        }
        PersonIncident::NarrowEscape => format!("{name} escaped a wound by a single pip."),
        PersonIncident::MetFate { captor: Some(captor), .. } => {
            bold(format!("{name} is captured by {}.", unit_name(captor)))
        }
        PersonIncident::MetFate { fate, .. } => bold(fate_text(board, who, fate) + "."),
        PersonIncident::InheritedLine => format!("The battle line goes to {name}."),
        PersonIncident::Freed => bold(format!("{name} is free again.")),
        PersonIncident::BannerTaken(by) => format!("{} take {name}'s banner.", unit_name(by)),
        PersonIncident::BannerRetaken(by) => format!("{} win back {name}'s banner.", unit_name(by)),
        PersonIncident::BannerFell => format!("{name}'s banner falls."),
        PersonIncident::Markers(markers) => format!("{name} has {} now.", count(markers, "marker")),
    })
}

fn umpire(board: &Board, incident: &UmpireIncident) -> Told {
    let losses = |side, lost| {
        let (name, limit) = (board.side_name(side), board.army(side).break_point);
        format!("{name} has lost {}, and breaks at {limit}.", count(lost, "point"))
    };
    Told::outcome(match *incident {
        UmpireIncident::Checked { number, ref rolls } => {
            let result =
                match (rolls.len(), rolls.iter().filter(|roll| passes(**roll, number)).count()) {
                    (1, 0) => "it fails".to_owned(),
                    (1, _) => "it succeeds".to_owned(),
                    (dice, passed) => format!("{passed} of {dice} succeed"),
                };
            let outcome = format!("A check at {number}: {result}.");
            return Told::both(outcome, format!("Rolled {}", dice(rolls, number)));
        }
        UmpireIncident::Drew(ref cards) => {
            let sum: i32 = cards.iter().map(|card| i32::from(randomizer(*card))).sum();
            let cards = list(cards.iter().copied().map(card_name));
            format!("The deck gives {}: {cards}.", bold(format!("{sum:+}")))
        }
        UmpireIncident::HitsToRecord => {
            let hits = count(board.options.hits_per_stand, "hit");
            return Told::dice(format!(
                "A stand falls to {hits}, and its own side records the loss."
            ));
        }
        UmpireIncident::PointsLost { side, lost } => return Told::dice(losses(side, lost)),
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
    })
}
