//! Who reads what is sent to the GM, and who hears what the GM says.

use super::company;
use super::inbox::{Hearers, Item, Kind, key_of};
use super::model::Campaign;
use crate::referee::ids::MemberId;
use crate::rules::seam::{Audience, Company, Letters, Seat, SideId};
use crate::text::{capital, list};

/// Whether the rules keep these two from writing to each other freely.
pub fn is_walled(campaign: &Campaign, from: Seat, to: Seat) -> bool {
    from != to && campaign.game.letters(from, to) != Letters::Any
}

/// Whether a seat could let this GM read what it sends.
pub fn may_share(campaign: &Campaign, from: Seat, gm: MemberId) -> bool {
    campaign.seat_of(gm).is_none_or(|own| !is_walled(campaign, from, own))
}

/// A GM with a seat reads what another seat sends only by its consent, and never another GM's answer.
pub fn may_read(campaign: &Campaign, gm: MemberId, item: &Item) -> bool {
    let is_shared = |from| item.shared_with.contains(&gm) && may_share(campaign, from, gm);
    let is_hers = || item.draft.as_ref().is_none_or(|draft| draft.by == gm);
    campaign.sees_all(gm) || (item.member == gm || item.seat.is_none_or(is_shared)) && is_hers()
}

/// The seat that gets an item's answer. A deed is its character's, whoever plays it by then.
pub fn seat_answered(campaign: &Campaign, item: &Item) -> Option<Seat> {
    if item.kind == Kind::Deed { item.seat } else { campaign.seat_of(item.member) }
}

pub fn sender_name(campaign: &Campaign, item: &Item) -> String {
    item.seat.map_or_else(|| campaign.name_of(item.member), |seat| campaign.title_of(seat))
}

/// A card's footer for what is told to a group, by which the chronicle finds its scene.
pub fn footer(group: &Company) -> String {
    if group.name.is_empty() { String::new() } else { capital(&company::whereabouts(group)) }
}

/// One seat by itself, at its place if the game gives it one.
pub fn alone(campaign: &Campaign, seat: Seat) -> Company {
    let meeting = company::of(campaign, seat).into_iter().find(|it| it.heard_in.is_none());
    let place = meeting.map(|it| it.name).unwrap_or_default();
    Company::heard_in(Audience::Seat(seat), place, vec![seat])
}

/// Those who hear, in groups that each get one card. A group's name is its place, if it has one.
pub fn groups(campaign: &Campaign, hearers: &Hearers) -> Vec<Company> {
    let nowhere = |audiences: &[Audience]| {
        audiences.iter().map(|to| Company::heard_in(*to, "", Vec::new())).collect()
    };
    match hearers {
        Hearers::Sender => Vec::new(),
        Hearers::Seat(seat) => vec![alone(campaign, *seat)],
        Hearers::With(seat) => {
            let nearest = company::of(campaign, *seat).into_iter().next();
            vec![nearest.unwrap_or_else(|| alone(campaign, *seat))]
        }
        Hearers::At(key) => {
            company::all(campaign).into_iter().filter(|it| key_of(&it.name) == *key).collect()
        }
        Hearers::Side(side) => nowhere(&campaign.audiences_of(Some(*side))),
        Hearers::These(audiences) => nowhere(audiences),
    }
}

/// The seats among these hearers that are across a wall from this one.
pub fn across_the_wall(campaign: &Campaign, from: Seat, hearers: &Hearers) -> Vec<Seat> {
    let (groups, rooms) = (groups(campaign, hearers), campaign.game.rooms());
    let hears = |seat: Seat| {
        groups.iter().any(|group| match group.heard_in {
            Some(Audience::All) => true,
            Some(Audience::Room(room)) => campaign.rooms_of(seat, &rooms).contains(&room),
            Some(to) => to == Audience::Seat(seat),
            None => group.seats.contains(&seat),
        })
    };
    let seats = campaign.seats().map(|(seat, _)| seat);
    seats.filter(|seat| is_walled(campaign, from, *seat) && hears(*seat)).collect()
}

pub fn everyone() -> Hearers {
    Hearers::These(vec![Audience::All])
}

/// All that a GM can speak to, by name. One with a seat is offered no place, and only her own rooms.
pub fn all_named(campaign: &Campaign, gm: MemberId) -> Vec<(String, Hearers)> {
    let mut all: Vec<_> =
        campaign.seats().map(|(seat, _)| (campaign.describe(seat), Hearers::Seat(seat))).collect();
    let mut rooms = campaign.game.rooms();
    if campaign.sees_all(gm) {
        all.extend(places(campaign));
    } else {
        let own = campaign.seat_of(gm).map(|seat| campaign.rooms_of(seat, &rooms));
        rooms.retain(|room| own.iter().any(|own| own.contains(&room.id)));
    }
    all.extend(
        rooms.into_iter().map(|room| (room.name, Hearers::These(vec![Audience::Room(room.id)]))),
    );
    let sides = campaign.game.sides().into_iter().zip((0..=u8::MAX).map(SideId));
    let played = sides.filter(|(_, id)| campaign.seats_of(*id).next().is_some());
    all.extend(played.map(|(side, id)| (format!("{} (side)", side.name), Hearers::Side(id))));
    all.push(("everyone".to_owned(), everyone()));
    all
}

/// The places where someone is, other than rooms.
pub fn places(campaign: &Campaign) -> Vec<(String, Hearers)> {
    let mut all = Vec::new();
    for company in company::all(campaign) {
        let place = (company.name.clone(), Hearers::At(key_of(&company.name)));
        if company.heard_in.is_none() && !all.contains(&place) {
            all.push(place);
        }
    }
    all
}

/// Who they are, in a few words that tell nobody's whereabouts but a place's name.
pub fn name(campaign: &Campaign, hearers: &Hearers) -> String {
    match hearers {
        Hearers::Sender => "the player".to_owned(),
        Hearers::Seat(seat) => campaign.title_of(*seat),
        Hearers::With(seat) => format!("those with {}", campaign.title_of(*seat)),
        Hearers::At(_) => {
            let place = groups(campaign, hearers).pop().map(|group| group.name);
            place.unwrap_or_else(|| "a place".to_owned())
        }
        Hearers::Side(side) => format!("{} (side)", campaign.side_name(*side)),
        Hearers::These(audiences) => list(audiences.iter().map(|to| campaign.audience_name(*to))),
    }
}

/// The usual audiences of an item's answer, by the words that a form takes for them.
pub fn usual(campaign: &Campaign, item: &Item) -> Vec<(String, Hearers)> {
    let mut all = vec![("the player".to_owned(), Hearers::Sender)];
    if matches!(item.kind, Kind::Report(_)) {
        return all;
    }
    if let Some(seat) = item.seat {
        all.push(("those with them".to_owned(), Hearers::With(seat)));
        let side = campaign.game.place(seat).map(|place| Hearers::Side(place.side));
        all.extend(side.map(|side| ("their side".to_owned(), side)));
    }
    all.push(("everyone".to_owned(), everyone()));
    all
}

/// Those, and then all that any answer can be told to.
pub fn for_answer(campaign: &Campaign, gm: MemberId, item: &Item) -> Vec<(String, Hearers)> {
    let mut all = usual(campaign, item);
    if !matches!(item.kind, Kind::Report(_)) {
        let mut more = all_named(campaign, gm);
        more.retain(|(_, hearers)| all.iter().all(|(_, known)| known != hearers));
        all.extend(more);
    }
    all
}
