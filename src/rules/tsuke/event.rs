//! What can happen, as data.

use std::sync::Arc;

use super::order::Gift;
use super::state::{
    Army, Fight, Item, Leg, Person, PersonId, RecruitOffer, Rolled, Said, Secret, Spot, Stats,
    Status, Team, Terms, TownId,
};

pub type Resolution<'a> = crate::rules::skeleton::Resolution<'a, Event>;

/// The three kinds of news are lines, and an audience's lines share a card. The rest are cards.
#[derive(Debug)]
pub enum Event {
    DayOpened,
    Advised(Team),
    /// Its card takes in the audience's news so far.
    DayEnded {
        day: u32,
    },
    /// The encounter as it was then, and what it handed over if it is a gift.
    Met {
        encounter: Box<Person>,
        by: PersonId,
        gifts: Vec<Gift>,
    },
    /// A line of a talk. It `is_news` if it calls for a notification.
    Spoke {
        speaker: PersonId,
        spot: Spot,
        said: Said,
        is_news: bool,
    },
    /// A place that has the GM's text.
    CameTo(TownId),
    Fought(FightReport),
    NearMiss(NearMiss),
    Character(CharacterNews),
    Troops(TroopNews),
    Ally(AllyNews),
}

#[derive(Clone, Debug)]
pub struct FightReport {
    pub fight: Arc<Fight>,
    /// How much of the fight's log the audience has been told already.
    pub told: usize,
    /// The fit troops that each camp has now.
    pub strength: [u32; 2],
    pub is_over: bool,
    /// Whether the audience follows it round by round, in a live post.
    pub is_live: bool,
    /// Whether it is told to a seat whose camp was set upon or beaten.
    pub befalls: bool,
}

/// What nobody learns until the chronicle.
#[derive(Debug)]
pub enum NearMiss {
    Unnoticed { leader: PersonId, spot: Spot, enemy_troops: u32 },
    PassedOnRoad { travellers: [PersonId; 2], spot: Spot },
    EscapedCapture(PersonId),
    LeftDuel { leader: PersonId, body: u32 },
    AlmostRouted { prince_troops: u32, lord_troops: u32 },
}

#[derive(Debug)]
pub enum CharacterNews {
    Rolled(Rolled),
    Replaced {
        new: PersonId,
        team: Team,
    },
    Rested {
        who: PersonId,
        roll: u32,
        stats: Stats,
    },
    RestCancelled(PersonId),
    TargetAbsent {
        challenger: PersonId,
        target: PersonId,
    },
    TargetWithdrew {
        challenger: PersonId,
        target: PersonId,
    },
    /// The day has had all the fights of this kind that it has room for.
    NoTimeToFight([PersonId; 2]),
    /// As the public hears of it.
    Fell {
        who: PersonId,
        fate: Status,
    },
    /// As their own side hears of it.
    Lost {
        who: PersonId,
        fate: Status,
        had_secret: bool,
        had_player: bool,
    },
    Gave {
        by: PersonId,
        to: PersonId,
        gift: Gift,
    },
    Granted {
        to: PersonId,
        gift: Gift,
    },
    ItemTaken {
        from: PersonId,
        item: Arc<Item>,
    },
    ItemUsed {
        by: PersonId,
        on: PersonId,
        item: Arc<Item>,
        stats: Stats,
    },
    Scried {
        who: PersonId,
        spot: Spot,
    },
    Looted {
        by: PersonId,
        from: PersonId,
        spoils: Vec<Gift>,
    },
    Spied {
        spy: PersonId,
        roll: u32,
        found: Option<(PersonId, Spot)>,
    },
    Edited {
        who: PersonId,
        field: String,
        value: String,
    },
}

#[derive(Debug)]
pub enum TroopNews {
    Marched { army: Army, leg: Leg },
    TravelledInSecret { party: Vec<PersonId>, leg: Leg },
    ForcedMarch { team: Team, from: TownId, lost: u32 },
    Recalled { by: PersonId, from: Vec<TownId>, to: TownId, troops: u32, lost: u32 },
    RecallFailed(TownId),
    TooWeary(Spot),
    Rewarded { team: Team, town: TownId },
    Declared { ally: PersonId, team: Team, spot: Spot, troops: u32 },
    Defected { ally: PersonId, to: Team, troops: u32 },
    Dispersed { ally: PersonId, fate: Status, troops: u32 },
    GarrisonEdited { team: Team, town: TownId, troops: u32 },
    Retold(TownId),
}

#[derive(Debug)]
pub enum AllyNews {
    MetClaimed {
        by: PersonId,
        encounter: PersonId,
        spot: Spot,
    },
    LostTemper(PersonId),
    OfferWaits(RecruitOffer),
    OfferNeedsAnswer(RecruitOffer),
    OfferLapsed(RecruitOffer),
    Offered {
        by: PersonId,
        ally: PersonId,
        terms: Terms,
    },
    Asked {
        by: PersonId,
        ally: PersonId,
        terms: Terms,
    },
    Settled {
        by: PersonId,
        ally: PersonId,
        accept: bool,
    },
    Paid {
        by: PersonId,
        ally: PersonId,
        terms: Terms,
    },
    Retold(PersonId),
    Repriced(PersonId),
    Refused {
        ally: PersonId,
        turns_hostile: bool,
    },
    Joined {
        ally: PersonId,
        by: PersonId,
        troops: u32,
        gifts: Vec<Gift>,
    },
    ToldSecret {
        ally: PersonId,
        secret: Arc<Secret>,
    },
    /// An encounter that a secret tells of, as it was then.
    Revealed(Box<Person>),
    LureFailed {
        by: PersonId,
        target: PersonId,
    },
    Lured {
        by: PersonId,
        target: PersonId,
    },
    Deserted(PersonId),
}

/// How a war ends (T30 to T34).
#[derive(Clone, Copy, Debug)]
pub enum Ending {
    BothLeadersFell,
    LeaderFell(Team),
    CapitalTaken,
    TownsHeld(u32),
    PrinceBeaten,
    PrinceOutnumbered,
    TimeRanOut,
    Conceded(Team),
}

impl Ending {
    pub fn winner(self) -> Option<Team> {
        match self {
            Self::BothLeadersFell => None,
            Self::LeaderFell(loser) | Self::Conceded(loser) => Some(loser.enemy()),
            Self::CapitalTaken | Self::TownsHeld(_) => Some(Team::Prince),
            Self::PrinceBeaten | Self::PrinceOutnumbered | Self::TimeRanOut => Some(Team::Lord),
        }
    }
}

impl From<CharacterNews> for Event {
    fn from(news: CharacterNews) -> Self {
        Self::Character(news)
    }
}

impl From<TroopNews> for Event {
    fn from(news: TroopNews) -> Self {
        Self::Troops(news)
    }
}

impl From<AllyNews> for Event {
    fn from(news: AllyNews) -> Self {
        Self::Ally(news)
    }
}
