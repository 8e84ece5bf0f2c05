//! Finishing a post as it leaves the outbox.

use super::panel::Panel;
use crate::referee::campaign::Campaign;
use crate::referee::ids::MemberId;
use crate::report::{Message, Post};
use crate::rules::seam::{Actor, MenuId};

/// Ends a player's card with what they see and can do now. Someone who has lost their seat since
/// gets only its news.
pub fn with_card(mut post: Post, campaign: &Campaign) -> Post {
    if let Some(live) = &mut post.live
        && let Some(card) = &live.card
        && let Some(seat) = campaign.seat_of(MemberId(card.member))
    {
        let (menu, mut tail) = (MenuId::parse(&card.menu).unwrap_or_default(), Message::default());
        Panel::new(campaign, Actor::Seat(seat), &menu).reminding(card.reminds).add_to(&mut tail);
        (live.tail, post.message.attachments, post.message.rows) =
            (tail.cards, tail.attachments, tail.rows);
    }
    post
}
