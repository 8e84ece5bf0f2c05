//! What retainers do, and the checks that they can have taken again (M17, M29, M31).

use super::context::Context;
use super::{cards, casualties, initiative};
use crate::rules::medieval::event::{Event, Go, Incident, PersonIncident};
use crate::rules::medieval::state::{
    Answer, PersonId, Preferences, Question, Retainer, Setback, StandingOrder, UnitId, leadership,
    lowest,
};
use crate::rules::seam::Audience;

pub fn check_initiative(cx: &mut Context, who: PersonId) {
    if let Some(setback) = initiative::roll(cx, who) {
        consult(cx, who, setback);
    }
}

/// Makes a personal check. In a melee there is a captor.
pub fn check_personal(cx: &mut Context, who: PersonId, number: i32, captor: Option<UnitId>) {
    if !cx.game.board[who].is_free() {
        return;
    }
    let (roll, passed) = cx.roll_check(who, number, "personal check", who.key());
    cx.record_person(who, PersonIncident::Checked { number, roll, passed });
    if !passed {
        consult(cx, who, Setback::Peril { number, captor });
    } else if roll as i32 == number {
        let incident = Incident::Person(who, PersonIncident::NarrowEscape);
        cx.notice(Audience::Chronicle, incident);
    }
}

/// Lets retainers act on a die or card, by their standing order or by asking their player.
fn consult(cx: &mut Context, who: PersonId, setback: Setback) {
    let (board, question) = (&mut cx.game.board, Question { who, setback });
    let own = board.seat_of(who).map(|seat| Preferences::of(&cx.game.preferences, seat));
    let standing = own.unwrap_or_default().standing;
    if standing == StandingOrder::Ask && board[who].retainers_left().next().is_some() {
        board.question = Some(question);
        board.questions_asked += 1;
        cx.record_person(who, PersonIncident::RetainersAsked);
    } else {
        let answer = leadership::standing_answer(board, standing, question);
        settle(cx, question, answer);
    }
}

pub fn answer(cx: &mut Context, answer: Answer) {
    if let Some(question) = cx.game.board.question.take() {
        settle(cx, question, answer);
    }
}

pub fn answer_by_silence(cx: &mut Context) {
    if let Some(question) = cx.game.board.question {
        answer(cx, leadership::standing_answer(&cx.game.board, StandingOrder::Guard, question));
    }
}

fn settle(cx: &mut Context, Question { who, setback }: Question, answer: Answer) {
    let person = &mut cx.game.board[who];
    // The GM may have settled his fate meanwhile.
    let is_initiative = matches!(setback, Setback::Initiative { .. });
    if !(person.is_free() || (person.commands() && is_initiative)) {
        return;
    }
    if let Answer::Save(retainer) | Answer::Again(retainer) = answer {
        person.retainers[retainer as usize] = false;
    }
    if let Answer::Again(retainer) = answer {
        cx.record_person(who, PersonIncident::TakenAgain { retainer, setback });
    }
    match (setback, answer) {
        (Setback::Initiative { .. }, Answer::Again(_)) => check_initiative(cx, who),
        (Setback::Initiative { roll }, Answer::Accept | Answer::Save(_)) => {
            initiative::deal(cx, who, roll)
        }
        (Setback::Peril { number, captor }, Answer::Again(_)) => {
            check_personal(cx, who, number, captor)
        }
        (Setback::Peril { .. }, Answer::Save(retainer)) => {
            let (roll, saved) = cx.roll_check(who, retainer.number(), "retainer", who.key());
            cx.record_person(who, PersonIncident::Rescue { retainer, roll, saved });
            if !saved {
                consult(cx, who, setback);
            }
        }
        (Setback::Peril { captor, .. }, Answer::Accept)
        | (Setback::Wound { captor, .. }, Answer::Again(_)) => {
            if let Some(card) = cards::turn_up(cx, "wound", who.key()) {
                consult(cx, who, Setback::Wound { card, captor });
            }
        }
        (Setback::Wound { card, captor }, Answer::Accept | Answer::Save(_)) => {
            cx.record_person(who, PersonIncident::WoundCard(card));
            let fate = leadership::wound(&cx.game.board, who, card, captor);
            casualties::set_fate(cx, who, fate, captor);
        }
    }
}

/// Sends a retainer to a unit with a command, and says whether he arrives.
pub fn send(cx: &mut Context, unit: UnitId, retainer: Retainer) -> bool {
    let who = cx.game.board.commander(unit);
    cx.game.board[who].retainers[retainer as usize] = false;
    let (roll, arrived) = cx.roll_check(who, retainer.number(), "retainer", who.key());
    cx.record_person(who, PersonIncident::SentRetainer { retainer, unit, roll, arrived });
    arrived
}

/// Spends a retainer to have his master's lowest card drawn again.
pub fn redraw(cx: &mut Context, who: PersonId, retainer: Retainer) {
    cx.game.board[who].retainers[retainer as usize] = false;
    let Some(index) = lowest(&cx.game.deck.held, who, 0) else { return };
    let old = cx.game.deck.held[index].card;
    let new = cards::draw_for(cx, who).unwrap_or(old);
    cx.game.deck.held[index].card = new;
    cx.game.deck.used.extend((new != old).then_some(old));
    let go = Go::present(&cx.game.board);
    let notice = |incident| Event::Notice(go, Incident::Person(who, incident));
    cx.tell_side(who.side, || notice(PersonIncident::Exchanged { old, new }));
    cx.res.emit(Audience::All, || notice(PersonIncident::Redrew(retainer)));
}
