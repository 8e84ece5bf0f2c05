//! The cards that tell what happened in a step. All that is public in a go is one live post.

mod incidents;
mod muster;
mod reports;
mod seats;

use std::collections::BTreeMap;

use super::status::{bill, losses_line};
use super::{go_title, side_tone};
use crate::rules::kit::abridge::{Draft, Weight, abridge};
use crate::rules::kit::fields::announcement;
use crate::rules::medieval::Medieval;
use crate::rules::medieval::event::{Blow, Event, Go, Heading};
use crate::rules::medieval::state::{Board, Phase, PieceId};
use crate::rules::seam::{Audience, Card, Telling, Window};
use crate::rules::skeleton::EventText;
use crate::text::{code, count};

/// A receipt of more fights than this has their outcomes alone. The go's post has the dice.
const FIGHTS_WITH_DICE: usize = 2;
/// The GM's fields that can change the points lost.
const SCORE_FIELDS: [&str; 4] = ["stands", "status", "lost", "break_point"];

/// The cards of a step, by where they go.
#[derive(Default)]
struct Sorted {
    /// What is in no live post.
    apart: Vec<Draft>,
    /// At most two: the go that ends, and the next.
    goes: Vec<GoPost>,
    blows: BTreeMap<Audience, Vec<Blow>>,
}

struct GoPost {
    go: Go,
    has_lead: bool,
    /// The go began in this step, so its lead is told before its lines.
    leads_first: bool,
    lines: Vec<Draft>,
}

impl Sorted {
    fn post(&mut self, go: Go) -> &mut GoPost {
        let index = self.goes.iter().position(|post| post.go == go).unwrap_or_else(|| {
            self.goes.push(GoPost { go, has_lead: false, leads_first: false, lines: Vec::new() });
            self.goes.len() - 1
        });
        &mut self.goes[index]
    }

    fn add(&mut self, go: Go, draft: Draft) {
        if draft.to == Audience::All && go.turn > 0 {
            self.post(go).lines.push(draft);
        } else {
            self.apart.push(draft);
        }
    }

    fn add_lead(&mut self, go: Go) {
        if go.turn > 0 {
            let post = self.post(go);
            (post.has_lead, post.leads_first) = (true, post.leads_first || post.lines.is_empty());
        }
    }

    fn tellings(self, board: &Board) -> Vec<Telling> {
        let mut told: Vec<_> =
            abridge(self.apart, left_out).into_iter().map(Telling::from).collect();
        for GoPost { go, has_lead, leads_first, lines } in self.goes {
            let (name, start) = (post_name(go), told.len());
            let lines = abridge(lines, left_out).into_iter();
            told.extend(lines.map(|line| Telling::from(line).in_post(&name)));
            if has_lead {
                let lead = Telling::new(Audience::All, lead(board, go)).leading(&name);
                told.insert(if leads_first { start } else { told.len() }, lead);
            }
        }
        // The end of a battle is news of its own.
        for (to, blows) in self.blows.into_iter().filter(|_| board.phase != Phase::Over) {
            told.extend(seats::blows(board, &blows).map(|card| Telling::new(to, card).alerting()));
        }
        told
    }
}

impl EventText for Medieval {
    fn narrate(&self, events: Vec<(Audience, Event)>) -> Vec<Telling> {
        let board = &self.board;
        let is_public_fight = |(to, event): &&(Audience, Event)| {
            *to == Audience::All && matches!(event, Event::Report(_, it) if reports::is_fight(*it))
        };
        let is_busy = events.iter().filter(is_public_fight).count() > FIGHTS_WITH_DICE;
        let (mut sorted, mut waiting) = (Sorted::default(), Vec::new());
        for (to, event) in events {
            let card = match event {
                Event::Incident(incident) => {
                    waiting.push(incident);
                    continue;
                }
                Event::Report(..) if waiting.is_empty() => continue,
                Event::Report(go, heading) => {
                    let mut draft = reports::draft(board, to, heading, &waiting);
                    if to == Audience::All {
                        waiting.clear();
                    } else if let Some(gist) = draft.gist.take_if(|_| is_busy) {
                        draft.card = gist;
                    }
                    sorted.add(go, draft);
                    continue;
                }
                Event::Notice(go, incident) => {
                    let draft = reports::draft(board, to, Heading::Untitled, &[incident]);
                    sorted.add(go, Draft { weight: Weight::Vital, ..draft });
                    continue;
                }
                Event::Score(go) => {
                    sorted.add_lead(go);
                    continue;
                }
                Event::Blow(blow) => {
                    sorted.blows.entry(to).or_default().push(blow);
                    continue;
                }
                Event::YourGo { losses } => {
                    // It names the lost units itself.
                    if let Some(blows) = sorted.blows.get_mut(&to) {
                        blows.retain(|blow| matches!(blow, Blow::Person(..)));
                    }
                    let Some(card) = seats::your_go(board, &losses, &waiting) else { continue };
                    card
                }
                Event::MusterOpened => muster::opening(board),
                Event::BudgetDrawn(side) => {
                    Card::note(bill::budget_line(board, &self.budgets[side.index()]))
                }
                Event::ArmyBought { side, notes } => {
                    bill::of_army(board, side, &self.budgets[side.index()]).footer(notes.join(" "))
                }
                // Once the armies have met, everyone is told both.
                Event::ReadyMadeTaken(_) if board.turn > 0 => muster::no_list(),
                Event::ReadyMadeTaken(side) => {
                    muster::ready_made(board, side, &self.budgets[side.index()])
                }
                Event::ArmyRevealed(side) => muster::order_of_battle(board, side),
                Event::Edited { piece, field, value } => {
                    if board.phase == Phase::Go && SCORE_FIELDS.contains(&field.as_str()) {
                        sorted.add_lead(Go::present(board));
                    }
                    Card::note(announcement(piece_name(board, piece), &field_name(&field), &value))
                }
            };
            sorted.apart.push(Draft { to, weight: Weight::Vital, card, gist: None });
        }
        sorted.tellings(board)
    }

    /// A question about a retainer belongs to the go in which it is asked.
    fn post_of(&self, _window: &Window) -> Option<String> {
        (self.board.turn > 0).then(|| post_name(Go::present(&self.board)))
    }
}

fn post_name(go: Go) -> String {
    format!("go {}.{}", go.turn, go.side.0)
}

fn lead(board: &Board, go: Go) -> Card {
    Card::new(go_title(board, go)).line(losses_line(board)).tone(side_tone(board, go.side))
}

fn left_out(reports: usize) -> Card {
    let (reports, status) = (count(reports, "report"), code("/status"));
    Card::note(format!(
        "Too much happened to tell it all, so this leaves out {reports}. {status} shows how each unit stands."
    ))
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
