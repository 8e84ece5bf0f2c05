//! Where the bot can take orders now. The timer stores this, and closes turns by it.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serenity::all::GuildId;

use super::Shards;
use crate::referee::Outage;
use crate::store::missed::{self, Gap};
use crate::store::{self, Connection, Millis, presence};

/// A guild or a shard that is down for less than this has had no outage.
const MIN_DISRUPTION: Millis = 10_000;
/// How long a new session may take to bring a guild before that is put on record.
const ARRIVAL: Millis = 5000;

/// The name under which a shard is down while its requests fail. A guild goes by its id.
pub fn shard_place(shard: u32) -> String {
    format!("shard:{shard}")
}

#[derive(Clone, Copy, Debug)]
struct Down {
    since: Millis,
    /// A new session has not brought the guild yet, as is usual for a moment.
    awaited: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Presence {
    /// When Discord was last heard from on each of this process's shards.
    pub heard: BTreeMap<u32, Millis>,
    /// The shards that have a session and a socket.
    connected: BTreeSet<u32>,
    down: BTreeMap<String, Down>,
    /// The disruptions that are over, and not yet stored.
    pub ended: Vec<(String, Outage)>,
    pub gap: Option<Gap>,
}

impl Presence {
    /// What the last run with these shards left unfinished.
    pub async fn load(db: &mut Connection, shards: Shards) -> store::Result<Self> {
        let own_places: HashSet<String> = shards.own().map(shard_place).collect();
        let is_own = |place: &str| match place.parse::<GuildId>() {
            Ok(_) => shards.own().contains(&shards.of(place)),
            Err(_) => own_places.contains(place),
        };
        let down = presence::open_disruptions(db).await?.into_iter();
        let down = down.filter(|(place, _)| is_own(place));
        let heard = presence::heartbeats(db).await?.into_iter().map(|(id, at)| (id as u32, at));
        Ok(Self {
            heard: heard.filter(|(shard, _)| shards.own().contains(shard)).collect(),
            down: down.map(|(place, since)| (place, Down { since, awaited: false })).collect(),
            gap: missed::gap(db).await?,
            ..Self::default()
        })
    }

    pub fn hear(&mut self, shard: u32, now: Millis) {
        self.heard.insert(shard, now);
        self.connected.insert(shard);
    }

    pub fn disconnect(&mut self, shard: u32) {
        self.connected.remove(&shard);
    }

    /// Notes a new session, which lists its guilds and replays nothing.
    pub fn begin_session(
        &mut self,
        shards: Shards,
        shard: u32,
        guilds: &HashSet<GuildId>,
        now: Millis,
    ) {
        if shard == 0 {
            let began = self.gap.map(|gap| gap.began).or(self.heard.get(&0).copied());
            self.gap = began.map(|began| Gap { began, ended: now });
        }
        let has_left = |place: &&String| {
            place.parse().is_ok_and(|guild| shards.of(place) == shard && !guilds.contains(&guild))
        };
        for place in self.down.keys().filter(has_left).cloned().collect::<Vec<_>>() {
            self.come_up(&place, now);
        }
        for guild in guilds {
            self.down.entry(guild.to_string()).or_insert(Down { since: now, awaited: true });
        }
        self.hear(shard, now);
    }

    pub fn go_down(&mut self, place: String, since: Millis) {
        self.down.entry(place).or_insert(Down { since, awaited: false }).awaited = false;
    }

    /// Returns whether that ends an outage.
    pub fn come_up(&mut self, place: &str, now: Millis) -> bool {
        let down = self.down.remove(place).filter(|down| now - down.since >= MIN_DISRUPTION);
        self.ended.extend(down.map(|it| (place.to_owned(), Outage { from: it.since, to: now })));
        down.is_some()
    }

    pub fn is_down(&self, place: &str) -> bool {
        self.down.contains_key(place)
    }

    pub fn is_connected(&self, shard: u32) -> bool {
        self.connected.contains(&shard)
    }

    /// The places that should be on record as down, and since when.
    pub fn lasting(&self, now: Millis) -> BTreeSet<(String, Millis)> {
        let lasting = self.down.iter().filter(|(_, it)| !it.awaited || now - it.since >= ARRIVAL);
        lasting.map(|(place, down)| (place.clone(), down.since)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guild_is_down_from_a_sessions_start_until_it_arrives() {
        let (mut presence, guilds) = (Presence::default(), [1, 2].map(GuildId::new).into());
        presence.go_down("3".into(), 0);
        presence.begin_session(Shards::all(1), 0, &guilds, 1000);
        assert!(presence.is_down("1") && !presence.is_down("3"));
        assert!(presence.lasting(2000).is_empty() && !presence.come_up("1", 2000));
        assert_eq!(presence.lasting(9000), [("2".to_owned(), 1000)].into());
        presence.begin_session(Shards::all(1), 0, &guilds, 50_000);
        assert!(presence.come_up("2", 51_000));
        assert_eq!(presence.ended, [("2".to_owned(), Outage { from: 1000, to: 51_000 })]);
    }

    #[test]
    fn a_gap_that_is_not_caught_up_on_grows_with_the_next() {
        let mut presence = Presence::default();
        let mut gap_after = |now| {
            presence.begin_session(Shards::all(1), 0, &HashSet::new(), now);
            presence.gap.map(|gap| (gap.began, gap.ended))
        };
        assert_eq!([10, 20, 30].map(&mut gap_after), [None, Some((10, 20)), Some((10, 30))]);
    }
}
