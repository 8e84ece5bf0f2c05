//! The news that is worth a notification, and what the phone then shows.

use crate::rules::kit::named::Named;
use crate::rules::seam::Audience;
use crate::rules::tsuke::event::{AllyNews, CharacterNews, Event};
use crate::rules::tsuke::state::Board;

/// A title for a line of news that befalls a seat, or that the GM must answer.
pub fn title(board: &Board, to: Audience, event: &Event) -> Option<String> {
    let name = |id| board.short(id);
    if let Event::Ally(AllyNews::OfferNeedsAnswer(offer)) = event {
        return Some(format!("An offer to {}", name(offer.ally)));
    }
    if !matches!(to, Audience::Seat(_)) {
        return None;
    }
    Some(match *event {
        Event::Character(CharacterNews::Lost { who, fate, .. }) => {
            format!("{} is {}", name(who), fate.name())
        }
        Event::Character(CharacterNews::Gave { to, .. } | CharacterNews::Granted { to, .. }) => {
            format!("A gift for {}", name(to))
        }
        Event::Character(CharacterNews::ItemTaken { from, .. }) => {
            format!("{} loses an item", name(from))
        }
        Event::Ally(AllyNews::LostTemper(id)) => format!("{} turns hostile", name(id)),
        Event::Ally(AllyNews::Refused { ally, .. }) => format!("{} refuses", name(ally)),
        Event::Ally(AllyNews::Asked { ally, .. }) => format!("An offer from {}", name(ally)),
        Event::Ally(AllyNews::Joined { .. }) => "A new ally".to_owned(),
        Event::Ally(AllyNews::Deserted(id)) => format!("{} deserts", name(id)),
        _ => return None,
    })
}
