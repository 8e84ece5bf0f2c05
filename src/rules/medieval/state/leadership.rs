//! What a personality's dice and cards would mean (M19, M29, M31).

use super::agenda::{Answer, Question, Setback};
use super::board::Board;
use super::checks::{CheckNumber, Reason};
use super::ids::{PersonId, UnitId};
use super::personality::Fate;
use super::preferences::StandingOrder;
use crate::rules::dice::{PlayingCard, Rank};

/// The number of his initiative check.
pub fn initiative(board: &Board, who: PersonId) -> CheckNumber {
    let person = &board[who];
    let markers = person.markers.min(100) as i8;
    CheckNumber::new(i32::from(person.rank) + 10).with(person.wounded, -5, Reason::Wound).with(
        markers > 0,
        -markers,
        Reason::Markers,
    )
}

/// What a wound card would do to him.
pub fn wound(board: &Board, who: PersonId, card: PlayingCard, captor: Option<UnitId>) -> Fate {
    match card.rank() {
        Rank::Joker => Fate::Swept,
        Rank::Ace => Fate::Dead,
        Rank::Face if captor.is_some_and(|captor| board[captor].is_on_table()) => Fate::Captured,
        Rank::Face | Rank::Number if board[who].wounded => Fate::Dead,
        Rank::Face | Rank::Number => Fate::Wounded,
    }
}

/// What retainers do under a standing order.
pub fn standing_answer(board: &Board, standing: StandingOrder, question: Question) -> Answer {
    let retainers = || board[question.who].retainers_left();
    let (Some(least), Some(best)) = (retainers().next(), retainers().next_back()) else {
        return Answer::Accept;
    };
    if standing == StandingOrder::Never {
        return Answer::Accept;
    }
    match question.setback {
        Setback::Initiative { .. } if standing == StandingOrder::Eager && least != best => {
            Answer::Again(least)
        }
        Setback::Peril { number, .. } if best.number() > number => Answer::Save(best),
        Setback::Peril { .. } => Answer::Again(best),
        Setback::Wound { card, captor }
            if wound(board, question.who, card, captor) != Fate::Wounded =>
        {
            Answer::Again(least)
        }
        Setback::Initiative { .. } | Setback::Wound { .. } => Answer::Accept,
    }
}
