//! The cards that tell what happened in a step.

mod incidents;

use super::status::bill;
use super::{person_heading, side_tone, unit_names};
use crate::rules::kit::abridge::{Draft, Weight, abridge};
use crate::rules::kit::fields::announcement;
use crate::rules::kit::named::Named;
use crate::rules::medieval::Medieval;
use crate::rules::medieval::event::{CombatIncident, Event, Heading, Incident, Loss};
use crate::rules::medieval::state::{Board, PieceId, SIDES, UnitId, enemy_of};
use crate::rules::seam;
use crate::rules::seam::{Audience, Card, SideId, Tone};
use crate::rules::skeleton::EventText;
use crate::text::{bold, code, count};

impl EventText for Medieval {
    fn narrate(&self, events: Vec<(Audience, Event)>) -> Vec<seam::Telling> {
        let board = &self.board;
        // `outcomes` are the lines of `waiting` that are more than dice.
        let (mut drafts, mut waiting, mut outcomes) = (Vec::new(), Vec::new(), Vec::new());
        for (to, event) in events {
            let (mut weight, mut gist) = (Weight::Vital, None);
            let card = match event {
                Event::Incident(incident) => {
                    let is_outcome = !is_dice(&incident);
                    waiting.push(incidents::line(board, incident));
                    outcomes.extend(waiting.last().filter(|_| is_outcome).cloned());
                    continue;
                }
                Event::Report(_) if waiting.is_empty() => continue,
                Event::Report(heading) => {
                    weight = match heading {
                        Heading::Go(_) => Weight::Vital,
                        Heading::Untitled => Weight::Usual,
                        _ if outcomes.is_empty() => Weight::Minor,
                        _ => Weight::Usual,
                    };
                    let card = headed(board, heading);
                    gist = (card.tone == Tone::Fight).then(|| fight_gist(card.clone(), &outcomes));
                    let card = card.lines(waiting.clone());
                    if to == Audience::All {
                        (waiting, outcomes) = Default::default();
                    }
                    card
                }
                Event::Notice(incident) => Card::note(incidents::line(board, incident)),
                Event::MusterOpened => muster(board),
                Event::BudgetDrawn(side) => Card::new("Your muster")
                    .line(bill::budget_line(board, &self.budgets[side.index()])),
                Event::ArmyBought { side, notes } => {
                    bill::of_army(board, side, &self.budgets[side.index()]).footer(notes.join(" "))
                }
                Event::ArmyRevealed(side) => order_of_battle(board, side),
                Event::YourGo { side, losses } => {
                    gist = Some(your_go(board, side, &[]).lines(waiting.clone()));
                    your_go(board, side, &losses).lines(waiting.clone())
                }
                Event::Edited { piece, field, value } => {
                    Card::note(announcement(piece_name(board, piece), &field_name(&field), &value))
                }
            };
            drafts.push(Draft { to, weight, card, gist });
        }
        abridge(drafts, left_out).into_iter().map(seam::Telling::from).collect()
    }
}

fn is_dice(incident: &Incident) -> bool {
    matches!(
        incident,
        Incident::Combat(CombatIncident::Threw { .. } | CombatIncident::Morale { .. })
    )
}

fn fight_gist(card: Card, outcomes: &[String]) -> Card {
    if outcomes.is_empty() { card.line("No stand falls.") } else { card.lines(outcomes.to_vec()) }
}

fn left_out(reports: usize) -> Card {
    let (reports, status) = (count(reports, "report"), code("/status"));
    Card::note(format!(
        "Too much happened to tell it all, so this leaves out {reports}. {status} shows how each unit stands."
    ))
}

fn headed(board: &Board, heading: Heading) -> Card {
    let fight = |unit, what: String| {
        Card::new(format!("{} {what}", board.unit_name(unit))).tone(Tone::Fight)
    };
    match heading {
        Heading::Untitled => Card::default(),
        Heading::Go(side) => {
            Card::new(format!("{}'s go", board.side_name(side))).tone(side_tone(side))
        }
        Heading::Shooting { unit, target, second } => fight(
            unit,
            format!("shoot at {}", unit_names(board, [target].into_iter().chain(second))),
        ),
        Heading::Charge { unit, target, approach } => {
            let verb = if approach.with_run { "charge" } else { "attack" };
            let flank = if approach.on_flank { " in the flank" } else { "" };
            fight(unit, format!("{verb} {}{flank}", board.unit_name(target)))
        }
        Heading::MeleeGoesOn { unit, target } => {
            fight(unit, format!("fight on against {}", board.unit_name(target)))
        }
    }
}

fn muster(board: &Board) -> Card {
    let ([south, north], agreed) = (SIDES.map(|side| board.side_name(side)), board.options.points);
    Card::new("The muster")
        .line(format!(
            "The heralds of {south} and {north} have ridden out, and the shires are answering."
        ))
        .line(format!(
            "Each side raises about {agreed} points of troops in secret. Then the armies meet."
        ))
        .tone(Tone::Opening)
}

/// An army as the enemy first sees it.
fn order_of_battle(board: &Board, side: SideId) -> Card {
    let army = board.army(side);
    let card = Card::new(format!("{} takes the field", board.side_name(side)))
        .tone(side_tone(side))
        .line(format!("{} points; it breaks at {} lost.", army.cost, army.break_point));
    let unit = |id: UnitId| {
        let troops = bill::describe(&army.list.units[usize::from(id.n)]);
        format!("{} {}: {troops}", bold(id.number()), board.unit_name(id))
    };
    board.persons(side).fold(card, |card, (who, _)| {
        card.field(person_heading(board, who), board.line(who).map(|(id, _)| unit(id)))
    })
}

fn your_go(board: &Board, own: SideId, losses: &[Loss]) -> Card {
    let card = Card::new("Your go").tone(side_tone(own));
    [own, enemy_of(own)].into_iter().fold(card, |card, side| {
        let lines = losses.iter().filter_map(|loss| {
            let (id, what) = match *loss {
                Loss::Stands(id, stands) => (id, count(stands, "stand")),
                Loss::Unit(id, status) => (id, bold(status.name())),
            };
            (id.side == side).then(|| format!("{}: {what}", board.unit_name(id)))
        });
        card.field(format!("{} lost since your last go", board.side_name(side)), lines)
    })
}

/// A field as a noun.
fn field_name(field: &str) -> String {
    match field {
        "at" => "square".to_owned(),
        "with" => "unit".to_owned(),
        "lost" => "points lost".to_owned(),
        noun => noun.replace('_', " "),
    }
}

fn piece_name(board: &Board, piece: PieceId) -> &str {
    match piece {
        PieceId::Campaign => "the battle",
        PieceId::Side(side) => board.side_name(side),
        PieceId::Unit(id) => board.unit_name(id),
        PieceId::Person(who) => board.person_name(who),
    }
}
