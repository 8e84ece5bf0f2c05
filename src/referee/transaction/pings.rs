//! Calling in the guild on someone whom no DM reaches.
//!
//! Everyone knows whom a turn waits for. That a short window waits for someone can be a secret, even
//! from their own side, so a ping for one goes only where it tells nobody of the window.

use std::collections::BTreeMap;

use super::tx::CampaignTx;
use crate::ledger::Act;
use crate::referee::campaign::{Campaign, Status, layout};
use crate::referee::ids::MemberId;
use crate::referee::present::buttons::post_buttons;
use crate::report::Message;
use crate::rules::seam::{Audience, Room, RoomId, Seat, Window};
use crate::store::Millis;
use crate::store::dms::Unsent;
use crate::store::posts::Address;
use crate::text::{bold, code, countdown};

/// It is the same for every question, and so tells nothing of any.
const CALL: &str = "🔔 The game is waiting for you. Press My orders: only you will see the answer.";

/// Pings a member for the questions in DMs that could not be sent, if those are still open.
pub fn for_unsent(tx: &mut CampaignTx, member: MemberId, unsent: Unsent) {
    let Some(seat) = tx.campaign.seat_of(member) else { return };
    let was_asked = |window: &Window| {
        if window.is_turn() { unsent.asks_turn } else { unsent.asks_short_window }
    };
    let open = tx.campaign.windows().into_iter().map(|(window, _)| window);
    let asked = open.filter(|window| was_asked(window) && window.waits_for.contains(&seat));
    let asked = asked.map(|window| (window, vec![seat])).collect();
    ping(tx, asked);
}

/// Pings the seats that these windows wait for, once for each window, in one post for each place.
pub(super) fn ping(tx: &mut CampaignTx, asked: Vec<(Window, Vec<Seat>)>) {
    if asked.is_empty() || tx.campaign.state.status == Status::Ended || tx.campaign.is_practice() {
        return;
    }
    let (rooms, mut posts) = (Rooms::of(&tx.campaign), BTreeMap::<Address, Vec<String>>::new());
    for (window, seats) in asked {
        for seat in seats {
            let place = rooms.place_to_ping(&tx.campaign, &window, seat);
            let ping = tx.campaign.holder(seat).member().and_then(|id| tx.campaign.ping_of(id));
            if let (Some(place), Some(ping), Some(clock)) =
                (place, ping, tx.campaign.clock_mut(&window))
                && !clock.pinged.contains(&seat)
            {
                clock.pinged.push(seat);
                let pings = posts.entry(place).or_default();
                pings.extend((!pings.contains(&ping)).then_some(ping));
            }
        }
    }
    send(tx, posts, CALL);
}

/// Reminds those of the seats that are not ready whose players take no DMs. That a seat has an order
/// is a secret, and that it is not ready is none: so an order spares it only where no other player
/// would have read the ping.
pub(super) fn remind(tx: &mut CampaignTx, turn: &Window, deadline: Millis, unready: &[Seat]) {
    let campaign = &tx.campaign;
    let (rooms, mut posts) = (Rooms::of(campaign), BTreeMap::<Address, Vec<String>>::new());
    for &seat in unready {
        let member = campaign.holder(seat).member().and_then(|id| campaign.member(id));
        let Some(member) = member.filter(|member| member.dms_off && !member.muted) else {
            continue;
        };
        let Some(place) = rooms.place_to_ping(campaign, turn, seat) else { continue };
        let is_alone = matches!(place, Address::Room(id) if rooms.readers(RoomId(id)).count() == 1);
        if !is_alone || tx.reminded.contains(&seat) {
            posts.entry(place).or_default().extend(campaign.ping_of(member.id));
        }
    }
    let (title, when) = (bold(campaign.game.title()), countdown(deadline / 1000));
    send(tx, posts, &format!("⏰ {title} closes {when}, and still waits for you."));
}

fn send(tx: &mut CampaignTx, posts: BTreeMap<Address, Vec<String>>, text: &str) {
    for (place, pings) in posts {
        let message = Message { pings, ..Message::text(text) };
        tx.post(place, message.with_buttons(post_buttons(tx.campaign.id)));
    }
}

/// The rooms that are channels, and those that each person's seat may enter.
struct Rooms {
    channels: Vec<Room>,
    entered: BTreeMap<Seat, Vec<RoomId>>,
}

impl Rooms {
    fn of(campaign: &Campaign) -> Self {
        let channels = layout::rooms(campaign);
        let entered = campaign.people().map(|(seat, _)| (seat, campaign.rooms_of(seat, &channels)));
        Self { entered: entered.collect(), channels }
    }

    fn readers(&self, room: RoomId) -> impl Iterator<Item = Seat> {
        self.entered.iter().filter(move |(_, rooms)| rooms.contains(&room)).map(|(seat, _)| *seat)
    }

    /// Whether a seat's own card shows a short window.
    fn is_shown(&self, window: &Window, seat: Seat) -> bool {
        let rooms = self.entered.get(&seat).into_iter().flatten().map(|id| Audience::Room(*id));
        let mut hears = rooms.chain([Audience::All, Audience::Seat(seat)]);
        window.waits_for.contains(&seat) || hears.any(|to| window.shown_to.contains(&to))
    }

    /// The smallest room of a seat's own side in which a ping gives nothing away. For a turn, the
    /// channel will do.
    fn place_to_ping(&self, campaign: &Campaign, window: &Window, seat: Seat) -> Option<Address> {
        let is_away = campaign.seat(seat).is_none_or(|seat_state| seat_state.away);
        if window.is_turn() && is_away {
            return None;
        }
        let (side, entered) = (campaign.game.place(seat)?.side, self.entered.get(&seat)?);
        let is_own = |room: &&Room| room.side == Some(side) && entered.contains(&room.id);
        let is_safe = |room: &&Room| {
            window.is_turn() || self.readers(room.id).all(|reader| self.is_shown(window, reader))
        };
        let safe = self.channels.iter().filter(is_own).filter(is_safe);
        let room = safe.min_by_key(|room| self.readers(room.id).count());
        room.map(|room| Address::Room(room.id.0)).or(window.is_turn().then_some(Address::Channel))
    }
}

/// Pings, in the channel, those whom someone else has just given a seat or made a GM. The channel is
/// told of that anyway, and they may never have used the bot.
pub(super) fn welcome(tx: &mut CampaignTx) {
    let campaign = &tx.campaign;
    let seated = tx.entries.iter().filter_map(|entry| match entry.act {
        Act::Join { seat, .. } | Act::HandOver { seat, .. } => campaign.holder(seat).member(),
        _ => None,
    });
    let seated = seated.filter_map(|id| campaign.member(id));
    // Someone who asked for the seat hears by DM, if they can.
    let players = seated.filter(|member| !member.stored_roles().player || !member.takes_dms());
    let gms = campaign.state.gms.iter().filter_map(|id| campaign.member(*id));
    let new = players.chain(gms.filter(|member| !member.stored_roles().gm));
    let named = new.filter(|member| Some(member.id) != tx.author);
    let pings: Vec<String> = named.filter_map(|member| campaign.ping_of(member.id)).collect();
    if !pings.is_empty() {
        let text = format!(
            "👋 You have been given a part in this campaign: {} shows which. The bot sends you DMs \
             only after your first command or button, and {} stops them.",
            code("/status"),
            code("/dms on:False")
        );
        let message = Message { pings, ..Message::text(text) };
        tx.post(Address::Channel, message.with_buttons(post_buttons(tx.campaign.id)));
    }
}
