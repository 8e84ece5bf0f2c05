//! The audit of the referee's own state, which an export calls its `desk`.
//!
//! What the log accounts for must agree with it, and the rest must be within the referee's bounds.
//! Deadlines, alerts, rooms, offers of a draw and the list of GMs are left out: an import makes them
//! anew. So is the tally for the honours, which an import cuts to size.

use std::collections::HashSet;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::reader::{Header, WordSizes};

use super::replay::without_words;
use super::tally::{Tally, member_named, with_letter};
use super::{Audit, DiceState, GM_ROLLED, digest};
use crate::referee::{Schedule, Treaties};
use crate::rules::seam::source::{self, HouseOptions};
use crate::rules::seam::{Game, Joining, Outcome, Seat, SideId, Strength, options};
use crate::text::{clean, plain};

/// Of seats in the game, of applicants, and of stories that wait or were just told.
const MAX_IN_A_LIST: usize = 200;
/// No count comes near this, and none overflows from it.
const MAX_COUNT: u32 = 1 << 30;
/// Of a person's id, a turn's length, or a text that holds only a key to words.
const MAX_SHORT_BYTES: usize = 100;

#[derive(Deserialize)]
pub(super) struct Desk {
    name: String,
    scenario: String,
    about: String,
    notice: String,
    house: HouseOptions,
    pace: String,
    status: String,
    started: bool,
    chairs: Vec<Chair>,
    applicants: Vec<Applicant>,
    idle_rounds: u32,
    stories: Vec<Story>,
    stories_told: Vec<Story>,
    letters: Vec<Letter>,
    #[serde(default)]
    treaties: Treaties,
    #[serde(default)]
    inbox: Inbox,
    can_undo: bool,
    outcome: Option<Outcome>,
    epilogue: String,
    cup: DiceState,
    head: String,
    counts: Counts,
}

#[derive(Deserialize)]
struct Chair {
    holder: Holder,
    last: Option<u32>,
    missed: u32,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
enum Holder {
    Member(u32),
    Computer(Strength),
    Empty,
    Gone,
}

#[derive(Deserialize)]
struct Applicant {
    member: u32,
    joining: Joining,
    sample: Option<String>,
}

#[derive(Deserialize)]
struct Story {
    #[serde(rename = "turn")]
    _turn: IgnoredAny,
    side: Option<SideId>,
    text: String,
}

#[derive(Deserialize)]
struct Letter {
    from: Seat,
    to: Seat,
    text: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Inbox {
    items: Vec<InboxItem>,
}

#[derive(Deserialize)]
struct InboxItem {
    text: String,
    rolls: Vec<String>,
}

impl InboxItem {
    fn is_sound(&self, tally: &Tally) -> bool {
        let act = |roll| digest(&without_words(&format!("{GM_ROLLED}{roll}")));
        is_only_a_key(&self.text) && self.rolls.iter().all(|it| tally.gm_rolls.contains(&act(it)))
    }
}

#[derive(Deserialize)]
struct Counts {
    entries: usize,
    words: i64,
    members: u32,
}

/// All that a desk is compared with.
pub(super) struct Known<'a> {
    pub header: &'a Header,
    pub words: &'a WordSizes,
    pub entries: usize,
    pub tally: &'a Tally,
    pub audit: &'a Audit,
    /// Only if the log was replayed.
    pub replayed: Option<(&'a source::Header, &'a dyn Game)>,
}

/// People's words are outside the state, which holds only keys to them.
fn is_only_a_key(text: &str) -> bool {
    text.len() <= MAX_SHORT_BYTES && plain(text).is_empty()
}

fn are_distinct<T: Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    items.into_iter().all(|item| seen.insert(item))
}

impl Desk {
    /// The first part that is wrong. `was_cleaned` says whether the scenario's text needs cleaning,
    /// which the first release did not do.
    pub fn fault(&self, known: &Known, was_cleaned: impl Fn() -> bool) -> Option<&'static str> {
        let Known { header, tally, .. } = known;
        let statuses: &[&str] = match (tally.ended, tally.started) {
            (true, _) => &["ended"],
            (false, true) => &["running", "paused"],
            (false, false) => &["lobby"],
        };
        let letters = self.letters.iter();
        let letters =
            letters.fold(String::new(), |all, one| with_letter(&all, one.from, one.to, &one.text));
        let pace = (self.pace.len() <= MAX_SHORT_BYTES).then(|| Schedule::stored(&self.pace).ok());
        let house = options::list(&self.house);
        let is_as_set = |(name, value): &(String, String)| {
            name == "turn" || tally.options.get(name).is_none_or(|set| set == value)
        };
        let verdict = |outcome: &Option<Outcome>| outcome.clone().map(|it| (it.winners, it.how));
        let is_the_outcome = self.outcome == tally.outcome
            || (verdict(&self.outcome) == verdict(&tally.outcome) && was_cleaned());
        let parts = [
            ("outcome", is_the_outcome),
            ("status", statuses.contains(&self.status.as_str()) && self.started == tally.started),
            ("head", self.head == header.head),
            ("count of entries", self.counts.entries == known.entries),
            ("close to undo", self.can_undo == tally.can_undo),
            ("count of idle rounds", self.idle_rounds as usize <= known.entries),
            ("list of seats", self.has_the_seats(known)),
            ("list of letters", letters == tally.letters),
            ("list of treaties", tally.treaties.account_for(&self.treaties)),
            ("length of a turn", pace.flatten().map(Schedule::seconds) == Some(tally.turn_seconds)),
            ("set of house options", house.iter().all(is_as_set)),
            ("state of the dice", self.has_the_dice(known.audit)),
            ("scenario", known.replayed.is_none_or(|(scenario, _)| self.is_of(scenario))),
            ("name", self.name == self.scenario || is_only_a_key(&self.name)),
            ("story", self.has_sound_stories(known)),
            ("inbox", self.inbox.items.iter().all(|item| item.is_sound(tally))),
            ("list of applicants", self.has_sound_applicants(known)),
            ("list of members", self.has_sound_members(known)),
            ("list of words", self.has_sound_words(known.words)),
        ];
        parts.into_iter().find(|(_, is_right)| !is_right).map(|(part, _)| part)
    }

    /// A rematch takes over its house options, and logs none of them.
    pub fn unlogged_options(&self, known: &Known) -> Vec<String> {
        let Some((scenario, _)) = known.replayed else { return Vec::new() };
        let given = options::list(&scenario.options);
        let is_unlogged = |option: &(String, String)| {
            option.0 != "turn"
                && !given.contains(option)
                && !known.tally.options.contains_key(&option.0)
        };
        let unlogged = options::list(&self.house).into_iter().filter(is_unlogged);
        unlogged.map(|(name, value)| format!("{name} = {value}")).collect()
    }

    fn is_of(&self, scenario: &source::Header) -> bool {
        let texts = [
            ("name", &self.scenario, &scenario.name),
            ("about", &self.about, &scenario.about),
            ("notice", &self.notice, &scenario.notice),
        ];
        let cleaned = |field: &str, text: &String| {
            let mut text = text.clone();
            clean::text(field, &mut text);
            text
        };
        texts.iter().all(|(field, ours, given)| cleaned(field, ours) == **given)
            && self.house.turn.as_ref().map(|turn| cleaned("turn", turn)) == scenario.options.turn
    }

    fn has_the_seats(&self, known: &Known) -> bool {
        let mut pairs = self.chairs.iter().zip(&known.tally.seats);
        let fits = pairs.all(|(chair, logged)| {
            let is_held_so = match chair.holder {
                // Only a replay shows which seats an undo took away.
                Holder::Gone => logged.gone || known.replayed.is_none(),
                _ if logged.gone => false,
                Holder::Member(member) => logged.member == Some(member),
                Holder::Computer(_) => logged.member.is_none(),
                // Leaving a war that has started is no act of the log.
                Holder::Empty => self.started,
            };
            is_held_so && chair.last == logged.last && chair.missed as usize <= known.entries
        });
        let people = self.chairs.iter().filter_map(|chair| match chair.holder {
            Holder::Member(member) => Some(member),
            _ => None,
        });
        let in_game = self.chairs.iter().filter(|chair| chair.holder != Holder::Gone).count();
        fits && self.chairs.len() == known.tally.seats.len()
            && in_game <= MAX_IN_A_LIST
            && are_distinct(people)
    }

    fn has_the_dice(&self, audit: &Audit) -> bool {
        let mut cup = audit.cup.clone();
        // The log does not show a set die being discarded, nor who set one in a rehearsal.
        let left = std::mem::replace(&mut cup.set, self.cup.set.clone());
        let is_left = Vec::from(left).ends_with(&Vec::from(cup.set.clone()));
        cup.seed.clear();
        cup == self.cup && (is_left || (audit.rehearsal && audit.set_rolls > 0))
    }

    fn has_sound_stories(&self, known: &Known) -> bool {
        let sides = known.replayed.map_or(usize::MAX, |(_, game)| game.sides().len());
        let is_sound = |story: &Story| {
            is_only_a_key(&story.text) && story.side.is_none_or(|side| side.index() < sides)
        };
        // An undo queues those that were just told again.
        self.stories.len() + self.stories_told.len() <= 2 * MAX_IN_A_LIST
            && self.stories.iter().chain(&self.stories_told).all(is_sound)
            && is_only_a_key(&self.epilogue)
    }

    fn has_sound_applicants(&self, known: &Known) -> bool {
        let is_sound = |Applicant { member, joining, sample }: &Applicant| {
            let fits = |game: &dyn Game| {
                // A name is their own words, or one of the scenario's cast.
                let is_named = |name: &String| {
                    is_only_a_key(name)
                        || known.header.game.contains(&serde_json::json!(name).to_string())
                };
                joining.side.index() < game.sides().len()
                    && game.info().roles.contains(&joining.role.as_str())
                    && joining.name.iter().all(is_named)
            };
            member_named(&joining.player) == Some(*member)
                && sample.iter().chain([&joining.player]).all(|text| is_only_a_key(text))
                && known.replayed.is_none_or(|(_, game)| fits(game))
        };
        self.applicants.len() <= MAX_IN_A_LIST && self.applicants.iter().all(is_sound)
    }

    /// Whoever joins next must not get the number, and so the seat or the words, of another.
    fn has_sound_members(&self, known: &Known) -> bool {
        let members = &known.header.members;
        let mut numbers = (members.iter().map(|member| member.number))
            .chain(self.chairs.iter().filter_map(|chair| chair.last))
            .chain(self.applicants.iter().map(|applicant| applicant.member));
        let is_id =
            |id: &str| (1..=MAX_SHORT_BYTES).contains(&id.len()) && crate::text::unmarked(id) == id;
        self.counts.members <= MAX_COUNT
            && numbers.all(|number| number < self.counts.members)
            && known.words.last_author < self.counts.members.into()
            && members
                .iter()
                .all(|member| is_id(&member.person) && member.name.chars().count() <= 200)
            && are_distinct(members.iter().map(|member| member.number))
            && are_distinct(members.iter().map(|member| &member.person))
    }

    fn has_sound_words(&self, words: &WordSizes) -> bool {
        (0..=MAX_COUNT.into()).contains(&self.counts.words)
            && words.sizes.iter().all(|(number, _)| (0..self.counts.words).contains(number))
            && words.sizes.is_sorted_by(|one, next| one.0 < next.0)
    }
}
