//! The referee's own state of a campaign. This is a stored format: a new field needs a default.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::alert::{Alert, AlertKind};
use super::cast::Cast;
use super::inbox::Inbox;
use super::practice::Practice;
use super::recent::Recent;
use super::scenes::Scenes;
use super::speech::Speech;
use super::tally::Tally;
use super::treaties::Treaties;
use super::watchers::Watchers;
use crate::ledger::DiceState;
use crate::referee::ids::{ChannelId, MemberId};
use crate::referee::timing::Schedule;
use crate::rules::kit::scenario::{Header, HouseOptions};
use crate::rules::seam::{Actor, Joining, Outcome, Seat, SideId, Strength};
use crate::store::Millis;

/// After so many missed turns in a row, a seat no longer holds up an early close.
pub const MAX_MISSED_TURNS: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Lobby,
    Running,
    Paused,
    Ended,
}

impl Status {
    /// Reads what [`Self::name`] wrote.
    pub fn from_name(name: &str) -> Option<Self> {
        [Self::Lobby, Self::Running, Self::Paused, Self::Ended]
            .into_iter()
            .find(|status| status.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Lobby => "lobby",
            Self::Running => "running",
            Self::Paused => "paused",
            Self::Ended => "ended",
        }
    }

    /// Whether the war has started and not ended. Its clock may be stopped.
    pub fn is_in_play(self) -> bool {
        matches!(self, Self::Running | Self::Paused)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Holder {
    Member(MemberId),
    Computer(Strength),
    /// Its pieces are in the game, and nobody orders them.
    Empty,
    /// It was left before the start.
    Gone,
}

impl Holder {
    pub fn member(self) -> Option<MemberId> {
        match self {
            Self::Member(member) => Some(member),
            _ => None,
        }
    }
}

/// What the referee knows of a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatState {
    pub holder: Holder,
    /// The last person to hold it, who gets it back on joining again.
    pub last: Option<MemberId>,
    /// Turns in a row without an order.
    pub missed: u32,
    pub away: bool,
    /// When its player was last notified of something that befell them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alerted: Option<Millis>,
}

impl SeatState {
    pub fn new(holder: Holder) -> Self {
        Self { holder, last: holder.member(), missed: 0, away: false, alerted: None }
    }

    /// Whether an early close goes ahead without it.
    pub fn is_absent(&self) -> bool {
        self.missed >= MAX_MISSED_TURNS || matches!(self.holder, Holder::Empty | Holder::Gone)
    }
}

/// Someone who waits for the GM's consent to join.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Applicant {
    pub member: MemberId,
    pub joining: Joining,
    pub sample: Option<String>,
}

/// A GM's Opening Post that waits for its turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Story {
    pub turn: u32,
    pub side: Option<SideId>,
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Letter {
    pub from: Seat,
    pub to: Seat,
    pub text: String,
}

/// Where an import carries a campaign on. It takes no orders until its GM resumes, starts or ends it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moved {
    pub to: ChannelId,
    /// The import is committed, so nobody's DMs are for this campaign.
    pub done: bool,
}

/// The deadline of one open window, and who has answered it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Clock {
    pub window: String,
    pub opened: Millis,
    pub deadline: Millis,
    /// When to remind those with no order, until that is done.
    pub reminder: Option<Millis>,
    /// The end of the last outage whose time was given back.
    #[serde(rename = "forgiven")]
    pub refunded_until: Millis,
    pub ready: Vec<Seat>,
    /// The seats that have been pinged in the guild, since no DM reaches them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pinged: Vec<Seat>,
    /// The seats that have given an order since it opened.
    pub ordered: Vec<Seat>,
    /// The seats that have been sent their card.
    #[serde(rename = "told")]
    pub notified: Vec<Seat>,
    /// Computers with nothing to do until a window opens or closes.
    #[serde(rename = "resting")]
    pub idle_computers: Vec<Seat>,
    /// How many orders the computer now thinking has given.
    pub computer_orders: u32,
    /// The request that gave each seat's last order, and the GMs' last command.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub latest: Vec<(Actor, Sent)>,
}

/// A request's id, and when it was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sent(pub i64, pub Millis);

impl Clock {
    pub fn move_by(&mut self, millis: Millis) {
        self.deadline += millis;
        self.reminder = self.reminder.map(|at| at + millis);
    }
}

/// Who could have seen secrets in this war.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sight {
    /// Those who could see every secret at some time.
    pub all: BTreeSet<MemberId>,
    /// The seats that people have held since the start. A present one may be missing.
    pub seats: BTreeSet<(MemberId, Seat)>,
    /// A player gave an order in the lobby, so there were secrets before the start.
    pub lobby_orders: bool,
}

/// What is kept for setting a campaign up and filling its seats. No rule depends on it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hosting {
    /// The scenario's own value of each option that has been changed.
    pub originals: Vec<(String, String)>,
    /// How many rounds the scenario usually lasts, if it is a built-in one.
    pub usual_rounds: Option<u32>,
    /// When the GMs were last notified of an applicant.
    pub gms_called: Option<Millis>,
}

pub(super) fn is_blank<T: Default + PartialEq>(part: &T) -> bool {
    *part == T::default()
}

/// How many of each have been stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub entries: u64,
    pub posts: i64,
    pub words: i64,
    pub members: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CampaignState {
    pub name: String,
    pub scenario: String,
    pub about: String,
    pub notice: String,
    pub house: HouseOptions,
    pub pace: Schedule,
    pub status: Status,
    pub started: bool,
    pub gms: Vec<MemberId>,
    /// By seat.
    #[serde(rename = "chairs")]
    pub seats: Vec<SeatState>,
    pub applicants: Vec<Applicant>,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub hosting: Hosting,
    pub clocks: Vec<Clock>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub recent: Vec<Recent>,
    /// An order sent before this is late.
    pub turn_opened: Millis,
    pub paused_at: Millis,
    /// Whether anyone has played in this round.
    #[serde(rename = "stirred")]
    pub played: bool,
    /// How many rounds in a row nobody has.
    pub idle_rounds: u32,
    pub stories: Vec<Story>,
    /// Those that opened this turn, which an undo queues again.
    pub stories_told: Vec<Story>,
    pub letters: Vec<Letter>,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub cast: Cast,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub inbox: Inbox,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub scenes: Scenes,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub speech: Speech,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub treaties: Treaties,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub watchers: Watchers,
    /// The sides that offer a draw in this turn.
    pub draw: Vec<SideId>,
    pub can_undo: bool,
    /// It came by an import, so its earlier dice are of a seed that it does not know.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reseeded: bool,
    pub outcome: Option<Outcome>,
    pub epilogue: String,
    /// `None` in a war that began before one was kept, since it would be of only a part.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tally: Option<Tally>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moved: Option<Moved>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub practice: Option<Practice>,
    /// The rooms have been taken down.
    pub cleared: bool,
    /// A fingerprint of the rooms and roles last asked for.
    pub layout: String,
    /// The live messages, as `address|name`, each with a stamp of the tail last sent for it.
    /// One whose stamp is blank goes on in a new message.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub live: BTreeMap<String, String>,
    /// Problems with deliveries, for the GM's `/status`.
    alerts: Vec<String>,
    /// The kind of each. The first release stored none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    alert_kinds: Vec<AlertKind>,
    #[serde(rename = "cup")]
    pub dice: DiceState,
    /// The hash of the log's last entry.
    pub head: String,
    pub counts: Counts,
    #[serde(default)]
    pub sight: Sight,
    /// The keys of words that are never put into its log, snapshots or posts. It is `None` in a
    /// campaign that has [yet to be cleaned](super::inherited).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withheld: Option<BTreeSet<String>>,
}

impl CampaignState {
    pub fn new(header: Header, name: Option<String>, pace: Schedule, seed: String) -> Self {
        Self {
            name: name.unwrap_or_else(|| header.name.clone()),
            scenario: header.name,
            about: header.about,
            notice: header.notice,
            house: header.options,
            pace,
            status: Status::Lobby,
            started: false,
            gms: Vec::new(),
            seats: Vec::new(),
            applicants: Vec::new(),
            hosting: Hosting::default(),
            clocks: Vec::new(),
            recent: Vec::new(),
            turn_opened: 0,
            paused_at: 0,
            played: false,
            idle_rounds: 0,
            stories: Vec::new(),
            stories_told: Vec::new(),
            letters: Vec::new(),
            cast: Cast::default(),
            inbox: Inbox::default(),
            scenes: Scenes::default(),
            speech: Speech::default(),
            treaties: Treaties::default(),
            watchers: Watchers::default(),
            draw: Vec::new(),
            can_undo: false,
            reseeded: false,
            outcome: None,
            epilogue: String::new(),
            tally: Some(Tally::default()),
            moved: None,
            practice: None,
            cleared: false,
            layout: String::new(),
            live: BTreeMap::new(),
            alerts: Vec::new(),
            alert_kinds: Vec::new(),
            dice: DiceState::new(seed),
            head: String::new(),
            counts: Counts::default(),
            sight: Sight::default(),
            withheld: Some(BTreeSet::new()),
        }
    }

    pub fn withheld(&self) -> &BTreeSet<String> {
        static NONE: BTreeSet<String> = BTreeSet::new();
        self.withheld.as_ref().unwrap_or(&NONE)
    }

    pub fn alerts(&self) -> Vec<Alert> {
        let alert = |(index, text): (usize, &String)| match self.alert_kinds.get(index) {
            Some(kind) => Alert::new(kind.clone(), text),
            None => Alert::from_format_1(text),
        };
        self.alerts.iter().enumerate().map(alert).collect()
    }

    pub fn set_alerts(&mut self, alerts: Vec<Alert>) {
        (self.alert_kinds, self.alerts) =
            alerts.into_iter().map(|alert| (alert.kind, alert.text)).unzip();
    }
}
