//! The private rooms and roles that a campaign should have.

use serde_json::Value;

use super::model::Campaign;
use crate::referee::ids::stamp;
use crate::referee::protocol::Layout;
use crate::rules::kit::scenario::Rooms;
use crate::rules::seam::Room;
use crate::text::italic;

/// The role that opens every room.
const GM_ROLE: &str = "Game Master";

/// The role that reads every room and writes in none. Its mark keeps it apart from any side's.
pub fn watcher_role() -> String {
    italic("Watcher")
}

pub fn of(campaign: &Campaign) -> Layout {
    let mut rooms = rooms(campaign);
    // A side may have been given that very name.
    let is_taken = rooms.iter().flat_map(|room| &room.badges).any(|badge| badge == GM_ROLE);
    let gm_role = if is_taken { italic(GM_ROLE) } else { GM_ROLE.to_owned() };
    let is_watched = !campaign.state.watchers.seeing.is_empty();
    for room in &mut rooms {
        room.badges.extend([gm_role.clone()].into_iter().chain(is_watched.then(watcher_role)));
    }
    Layout {
        name: campaign.state.scenario.clone(),
        guild: campaign.guild.0.clone(),
        channel: campaign.channel.0.clone(),
        wearers: if rooms.is_empty() { Vec::new() } else { role_grants(campaign, &gm_role) },
        rooms,
    }
}

/// The rooms that should be channels now.
pub fn rooms(campaign: &Campaign) -> Vec<Room> {
    if has_private_places(campaign) { campaign.game.rooms() } else { Vec::new() }
}

/// Whether it may have rooms and the threads of scenes now. If not, any that it had are taken down.
pub fn has_private_places(campaign: &Campaign) -> bool {
    let state = &campaign.state;
    state.started && state.house.rooms == Rooms::Channels && !state.cleared
}

/// Has the commit ask for a room job, even if the rooms and roles are as they were.
pub fn ask_again(campaign: &mut Campaign) {
    campaign.state.layout = "no fingerprint".to_owned();
}

fn role_grants(campaign: &Campaign, gm_role: &str) -> Vec<(u32, String, String)> {
    let players = campaign
        .people()
        .filter_map(|(seat, member)| Some((member, campaign.game.place(seat)?.badge?)));
    let gms = campaign.state.gms.iter().filter(|gm| campaign.sees_all(**gm));
    let watchers = campaign.state.watchers.seeing.iter().map(|member| (*member, watcher_role()));
    let all = players.chain(gms.map(|gm| (*gm, gm_role.to_owned()))).chain(watchers);
    all.filter_map(|(member, role)| {
        Some((member.0, campaign.member(member)?.person.0.clone(), role))
    })
    .collect()
}

/// Changes whenever the rooms or roles must.
///
/// It is stored, so the text that it is made from is a stored format too. With any other, an
/// upgraded bot would survey the rooms of every campaign again.
pub fn fingerprint(layout: &Layout) -> String {
    if layout.rooms.is_empty() {
        return String::new();
    }
    let room = |room: &Room| {
        format!(
            "Room {{ id: RoomId({}), name: {}, topic: {}, side: {}, badges: {} }}",
            room.id.0,
            quoted(&room.name),
            quoted(&room.topic),
            room.side.map_or("None".to_owned(), |side| format!("Some(SideId({}))", side.0)),
            bracketed(room.badges.iter().map(|role| quoted(role))),
        )
    };
    let grants =
        layout.wearers.iter().map(|(member, _, role)| format!("({member}, {})", quoted(role)));
    stamp(&(bracketed(layout.rooms.iter().map(room)) + &bracketed(grants)))
}

fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

fn bracketed(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::seam::{RoomId, SideId};

    #[test]
    fn the_fingerprint_is_made_as_the_first_release_made_it() {
        let room = |id, side| Room {
            id: RoomId(id),
            name: "map-room".into(),
            topic: "The \"Lion's\" plans".into(),
            side,
            badges: vec!["Lion".into(), GM_ROLE.into()],
        };
        let layout = Layout {
            name: String::new(),
            guild: String::new(),
            channel: String::new(),
            rooms: vec![room(0, Some(SideId(1))), room(7, None)],
            wearers: vec![(3, "ann".into(), "Lion".into()), (0, "gm".into(), GM_ROLE.into())],
        };
        let released = concat!(
            r#"[Room { id: RoomId(0), name: "map-room", topic: "The \"Lion's\" plans", "#,
            r#"side: Some(SideId(1)), badges: ["Lion", "Game Master"] }, "#,
            r#"Room { id: RoomId(7), name: "map-room", topic: "The \"Lion's\" plans", "#,
            r#"side: None, badges: ["Lion", "Game Master"] }][(3, "Lion"), (0, "Game Master")]"#,
        );
        assert_eq!(fingerprint(&layout), stamp(released));
    }
}
