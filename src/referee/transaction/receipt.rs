//! What the answer to an order has besides its own words.

use super::news::{self, News};
use super::practice;
use super::tx::{Asked, CampaignTx};
use crate::referee::campaign::Campaign;
use crate::referee::present::buttons::orders_button;
use crate::referee::present::panel::Panel;
use crate::referee::protocol::Reply;
use crate::report::{Attachment, merged};
use crate::rules::seam::{Actor, Card, MenuId};

/// What a receipt needs of its transaction.
pub struct Receipt {
    actor: Actor,
    menu: MenuId,
    asked: Asked,
    /// What the order brought about.
    cards: Vec<Card>,
    shows_card: bool,
    shows_whole_map: bool,
}

impl Receipt {
    /// `None` if nobody is being answered. `gets_new_card` says whether a new one is on its way to them.
    pub(super) fn of(tx: &CampaignTx, news: &News, gets_new_card: bool) -> Option<Self> {
        let (actor, asked) = (tx.reply_to?, tx.asked);
        let has_card =
            matches!(actor, Actor::Seat(seat) if tx.campaign.card_holder(seat).is_some());
        let sees_posts = has_card && asked.in_dm;
        let own = news.for_reply.iter().filter(|it| !sees_posts || it.manner.post.is_none());
        Some(Self {
            actor,
            menu: tx.reply_menu.clone(),
            asked,
            cards: [news::as_cards(own), practice::unsent_news(tx, news, actor)].concat(),
            shows_card: match (asked.by_tap, asked.in_dm) {
                _ if !has_card => true,
                (true, true) => !gets_new_card,
                (true, false) => true,
                (false, true) => false,
                (false, false) => news.asks_actor,
            },
            shows_whole_map: actor == Actor::Gm && tx.maps.contains(&actor.audience()),
        })
    }

    pub fn add_to(self, mut reply: Reply, campaign: &Campaign) -> Reply {
        reply.message.cards = merged(reply.message.cards.into_iter().chain(self.cards));
        if !self.shows_card {
            return reply.with_buttons((!self.asked.in_dm).then(|| orders_button(campaign.id)));
        }
        let panel = Panel::new(campaign, self.actor, &self.menu);
        panel.add_to(&mut reply.message);
        if self.shows_whole_map {
            reply.message.attachments.extend(panel.view().map(None).map(Attachment::Drawing));
        }
        reply
    }
}
