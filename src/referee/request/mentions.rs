//! Mentions of players and of roles, turned into the names that commands and rule sets take.
//!
//! Only what everyone may know goes in: who holds which seat, and what it is called. So the name of a
//! hidden character fares just as it would if it had been typed.

use crate::referee::campaign::Campaign;
use crate::referee::ids::CampaignId;
use crate::rules::seam::{Refusal, Seat, SeatInfo, SideId};
use crate::store::{self, Connection, rooms};
use crate::text::{names, plain};

/// In one text. A name may be far longer than its mention.
const MAX_MENTIONS: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mentioned {
    Seat(Seat),
    Side(SideId),
}

/// Each way to mention someone in a campaign.
struct Mentions<'a> {
    campaign: &'a Campaign,
    seats: Vec<(Seat, SeatInfo)>,
    spellings: Vec<(String, Mentioned)>,
    /// The pieces' names, as [`names::key`] gives them.
    pieces: Vec<String>,
}

/// The text with each mention replaced by the name of that player's character, seat or side.
pub fn named(campaign: &Campaign, text: &str) -> String {
    if text.contains('@') { Mentions::of(campaign).replace(text) } else { text.to_owned() }
}

/// The same for an option of a command. `offered` gives the names that autocomplete has for it.
pub fn in_option(
    campaign: &Campaign,
    (verb, option): (&str, &str),
    typed: &str,
    offered: impl FnOnce() -> Vec<String>,
) -> Result<String, Refusal> {
    let (all, typed) = (Mentions::of(campaign), typed.trim());
    let (seat, side) = match all.at_start_of(typed).filter(|(length, _)| *length == typed.len()) {
        Some((_, Mentioned::Side(side))) => return Ok(plain(&campaign.side_name(side))),
        Some((_, Mentioned::Seat(seat))) => (seat, all.place(seat).map(|place| place.side)),
        None if typed.starts_with("<@") && typed.find('>') == Some(typed.len() - 1) => {
            return Err(Refusal::unreadable(if typed.starts_with("<@&") {
                "That role is none of this campaign's sides. Type a name instead."
            } else {
                "That person has no seat in this campaign."
            }));
        }
        None => return Ok(all.replace(typed)),
    };
    let side = plain(&side.map(|side| campaign.side_name(side)).unwrap_or_default());
    Ok(match (verb, option) {
        ("letter", _) | (_, "seat") => format!("#{}", seat.0),
        (_, "side" | "winner") => side,
        _ => {
            let (usual, offered) = (all.name(Mentioned::Seat(seat)), offered());
            let player = all.character(seat).is_none().then(|| plain(&campaign.player_of(seat)));
            let is_offered =
                |name: &String| offered.iter().map(String::as_str).any(names::same_as(name));
            let mut spellings = usual.clone().into_iter().chain(player).chain([side]);
            spellings.find(is_offered).or(usual).unwrap_or_else(|| typed.to_owned())
        }
    })
}

/// Puts the name of each of a campaign's roles in the place of its id, which only the database has.
pub async fn with_badges(
    db: &mut Connection,
    campaign: CampaignId,
    text: &str,
) -> store::Result<String> {
    let badges = rooms::badges(db, campaign.0).await?;
    let put_in = |text: String, (id, badge): &(String, String)| {
        text.replacen(&format!("<@&{id}>"), &format!("<@&{badge}>"), MAX_MENTIONS)
    };
    Ok(badges.iter().fold(text.to_owned(), put_in))
}

impl<'a> Mentions<'a> {
    fn of(campaign: &'a Campaign) -> Self {
        let places =
            campaign.seats().filter_map(|(seat, _)| Some((seat, campaign.game.place(seat)?)));
        let (seats, mut spellings) = (places.collect::<Vec<_>>(), Vec::new());
        for (seat, member) in campaign.people() {
            let Some(member) = campaign.member(member) else { continue };
            let (id, name) = (&member.person.0, &member.name);
            let all = [format!("<@{id}>"), format!("<@!{id}>"), format!("@{name}")];
            spellings.extend(all.map(|spelling| (spelling, Mentioned::Seat(seat))));
        }
        for (seat, place) in &seats {
            let Some(badge) = place.badge.as_deref().map(plain) else { continue };
            let is_alone =
                seats.iter().all(|other| other.0 == *seat || other.1.badge != place.badge);
            let whom = if is_alone { Mentioned::Seat(*seat) } else { Mentioned::Side(place.side) };
            spellings.extend([format!("<@&{badge}>"), format!("@{badge}")].map(|it| (it, whom)));
        }
        let pieces = campaign.game.pieces().iter().map(|piece| names::key(&piece.name)).collect();
        Self { campaign, seats, spellings, pieces }
    }

    fn place(&self, seat: Seat) -> Option<&SeatInfo> {
        self.seats.iter().find(|(own, _)| *own == seat).map(|(_, place)| place)
    }

    /// A seat's title, if a piece bears it.
    fn character(&self, seat: Seat) -> Option<&str> {
        let title = &self.place(seat)?.title;
        self.pieces.contains(&names::key(title)).then_some(title.as_str())
    }

    /// A player's character, else the side that they lead, else their own name. A character with a
    /// namesake has none, since it could be taken for the other.
    fn name(&self, whom: Mentioned) -> Option<String> {
        let seat = match whom {
            Mentioned::Side(side) => return Some(plain(&self.campaign.side_name(side))),
            Mentioned::Seat(seat) => seat,
        };
        let place = self.place(seat)?;
        match self.character(seat) {
            Some(title) => {
                let is_same = names::same_as(title);
                let bearers = self.seats.iter().filter(|(_, other)| is_same(&other.title));
                (bearers.count() == 1).then(|| plain(title))
            }
            None if place.leads => self.name(Mentioned::Side(place.side)),
            None => Some(plain(&self.campaign.player_of(seat))),
        }
    }

    /// The longest mention that a text starts with, and its length, unless it could mean two.
    fn at_start_of(&self, text: &str) -> Option<(usize, Mentioned)> {
        let fits = |spelling: &str| {
            text.split_at_checked(spelling.len()).is_some_and(|(start, rest)| {
                start.eq_ignore_ascii_case(spelling)
                    && (start.ends_with('>') || !rest.starts_with(char::is_alphanumeric))
            })
        };
        let fitting = self.spellings.iter().filter(|(spelling, _)| fits(spelling));
        let fitting: Vec<_> = fitting.map(|(spelling, whom)| (spelling.len(), *whom)).collect();
        let longest = *fitting.iter().max_by_key(|(length, _)| *length)?;
        fitting.iter().all(|other| other.0 < longest.0 || *other == longest).then_some(longest)
    }

    fn replace(&self, text: &str) -> String {
        let (mut named, mut copied) = (String::new(), 0);
        for (at, _) in text.match_indices('@').take(MAX_MENTIONS) {
            let start = at - usize::from(text[..at].ends_with('<'));
            // In the middle of a word it is an address.
            if start < copied || text[..at].ends_with(char::is_alphanumeric) {
                continue;
            }
            let Some((length, whom)) = self.at_start_of(&text[start..]) else { continue };
            let Some(name) = self.name(whom) else { continue };
            named += &text[copied..start];
            // A name is one part of one order, whatever is in it.
            named += &name.replace([';', '\n'], " ");
            copied = start + length;
        }
        named + &text[copied..]
    }
}
