//! What seats and rooms are called.

use crate::rules::rokugan::state::{Land, Member, Public, Role, RoomKind};
use crate::rules::rokugan::text::role_title;
use crate::rules::seam::SideId;
use crate::text::names;

/// "Lion Karo".
pub fn badge(land: &Land, clan: SideId, role: Role) -> String {
    format!("{} {}", land.clan_name(clan), role_title(role))
}

pub fn title(public: &Public, member: &Member) -> String {
    let badge = badge(&public.land, member.clan, member.role);
    match (&member.name, member.role, public.led_by(member.seat).next()) {
        (Some(name), ..) => format!("{badge} {name}"),
        (None, Role::Warlord, Some(army)) => format!("Warlord of {}", public.land.army_name(army)),
        (None, ..) => badge,
    }
}

pub fn room_name(land: &Land, room: RoomKind) -> String {
    let slug = |clan| names::fold(land.clan_name(clan)).replace(' ', "-");
    match room {
        RoomKind::Map => "map-room".to_owned(),
        RoomKind::War => "war-room".to_owned(),
        RoomKind::Court(clan) => slug(clan) + "-court",
        RoomKind::Camp(clan) => slug(clan) + "-camp",
        RoomKind::Talks(clans) => {
            clans.iter().map(|clan| slug(clan) + "-").collect::<String>() + "talks"
        }
    }
}

pub fn room_topic(room: RoomKind) -> &'static str {
    match room {
        RoomKind::Map => "The marked map, for Daimyo and Karo.",
        RoomKind::War => "The battles, for Warlords and Karo.",
        RoomKind::Court(_) => "The clan's Daimyo and Karo.",
        RoomKind::Camp(_) => "The clan's Warlords and Karo.",
        RoomKind::Talks(clans) if clans.count() > 2 => "Private talks among several Daimyo.",
        RoomKind::Talks(_) => "Private talks between two Daimyo.",
    }
}
