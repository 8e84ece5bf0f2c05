//! The log of a war that has ended, as its chronicle tells it.

mod beats;
mod sorting;
mod tide;

use std::collections::{BTreeMap, HashSet};

use self::sorting::Sorted;
use self::tide::{Partisans, Reading};
use super::ending::Ending;
use super::{cards, voice};
use crate::ledger::{Act, Entry, commitment};
use crate::referee::campaign::cast::Who;
use crate::referee::campaign::{Campaign, log};
use crate::referee::failure::Failure;
use crate::referee::instance::Referee;
use crate::referee::pictures;
use crate::report::chronicle::{
    self, Chapter, Chronicle, LuckTotal, Saga, Tide, Told, Turn, html_with,
};
use crate::rules::seam::{Card, Drawing, Side, SideId};
use crate::text::faces::names_in;
use crate::text::{plain, prose};

/// Of portraits and pictures. In the page they take a third more.
const MAX_PICTURE_BYTES: usize = 5 << 19;
const MAX_PICTURES: usize = 500;
const TOO_LONG: &str = "This war's log is too long to tell here, or to tally its luck to the end. Its export has all of it.";

/// The page. `maps` have no fog, and come in order with the numbers of their snapshots.
pub async fn page(
    referee: &Referee,
    campaign: &Campaign,
    maps: Vec<(i64, Drawing)>,
) -> Result<String, Failure> {
    let mut db = referee.store().read().await?;
    let mut log = log::Reader::new(&mut db, campaign, 0..=u32::MAX).await?;
    let mut entries = Vec::new();
    while let Some(page) = log.next(&mut db).await? {
        entries.extend(page);
    }
    drop(db);
    let (ending, mut whole) = (Ending::of(campaign), outline(campaign, &entries));
    let mut sorted = Sorted::of(campaign, ending.cues(), entries);
    if !log.unread().is_empty() {
        sorted.starts.push((u32::MAX, log.unread().start));
        sorted.turns.push(Turn { title: "The later turns".to_owned(), ..Turn::default() });
        let passages = vec![(Told::All, Card::note(TOO_LONG))];
        sorted.chapters.push(Chapter { passages, ..Chapter::default() });
    }
    let (followed, mut tides) = followed(campaign);
    let readings = place_maps(referee, campaign, &mut sorted, maps, &followed).await?;
    let partisans = Partisans { names: names_of(campaign, &followed), cues: ending.cues() };
    tide::follow(&readings, &partisans, &mut sorted.chapters, &mut tides);
    let Sorted { turns, chapters, last_words, .. } = sorted;
    whole.turns = turns;
    let (lists, cast) = (ending.lists(), cast(campaign));
    let mut saga = Saga { chapters, tides, lists, cast, last_words, ..Saga::default() };
    let names = picture_names(&saga);
    let found =
        pictures::load(&mut *referee.store().read().await?, &names, MAX_PICTURE_BYTES).await?;
    saga.pictures = found.into_iter().map(|(name, picture)| (name, picture.data_uri())).collect();
    Ok(html_with(&whole, &saga))
}

/// The players' characters, and those of the GM's whom everyone has met, if they have a description.
fn cast(campaign: &Campaign) -> Vec<Card> {
    let cast = &campaign.state.cast;
    let seated = campaign.seats().filter_map(|(seat, _)| {
        let about = cast.look_of_seat(seat, &campaign.title_of(seat)).about?;
        Some(voice::of_seat(campaign, seat, about))
    });
    let mut all: Vec<Card> = seated.collect();
    for one in cast.named().filter(|one| one.is_known) {
        let card = cast
            .look(Who::Named(&one.name))
            .about
            .map(|about| voice::of_character(campaign, &one.name, about));
        let is_new = |card: &Card| all.iter().all(|known| known.lines != card.lines);
        all.extend(card.filter(is_new));
    }
    all
}

/// Portraits come first, since they are small and often shown.
fn picture_names(saga: &Saga) -> Vec<String> {
    let texts =
        saga.cards().map(|card| &card.title).chain(saga.cards().flat_map(|card| &card.lines));
    let mut seen = HashSet::new();
    let names = texts.flat_map(|text| names_in(text)).filter(|name| seen.insert(name.clone()));
    names.take(MAX_PICTURES).collect()
}

/// What these sides and their characters are called, each with the place of its side. A character
/// may go by the last word of a title, unless another side has that too.
fn names_of(campaign: &Campaign, sides: &[SideId]) -> Vec<(String, usize)> {
    let mut all = BTreeMap::<String, Option<usize>>::new();
    for (at, side) in sides.iter().enumerate() {
        let titles = campaign.seats_of(*side).map(|seat| plain(&campaign.title_of(seat)));
        let short =
            |title: &str| title.rsplit(' ').next().filter(|it| it.len() > 2).map(str::to_owned);
        let names = titles.flat_map(|title| [short(&title), Some(title)]).flatten();
        for name in names.chain([plain(&campaign.side_name(*side))]) {
            let of = all.entry(name).or_insert(Some(at));
            *of = of.filter(|of| *of == at);
        }
    }
    all.into_iter().filter_map(|(name, of)| Some((name, of?))).collect()
}

/// The sides that were played, the winners first, each with an empty tide.
fn followed(campaign: &Campaign) -> (Vec<SideId>, Vec<Tide>) {
    let sides = (0..=u8::MAX).map(SideId).zip(campaign.game.sides());
    let mut sides: Vec<_> =
        sides.filter(|(id, _)| campaign.seats_of(*id).next().is_some()).collect();
    sides.sort_by_key(|(id, _)| !has_won(campaign, *id));
    let tide = |side: Side| Tide { side: side.name, colour: side.colour, points: Vec::new() };
    sides.into_iter().take(tide::MAX_SIDES).map(|(id, side)| (id, tide(side))).unzip()
}

fn has_won(campaign: &Campaign, side: SideId) -> bool {
    campaign.state.outcome.as_ref().is_some_and(|outcome| outcome.winners.contains(&side))
}

/// Gives each map to the turn that it opens, and the last to a turn of its own. Says how the war
/// stood at each.
async fn place_maps(
    referee: &Referee,
    campaign: &Campaign,
    sorted: &mut Sorted<'_>,
    maps: Vec<(i64, Drawing)>,
    followed: &[SideId],
) -> Result<Vec<(usize, Reading)>, Failure> {
    let (mut readings, mut maps) = (Vec::<(usize, Reading)>::new(), maps.into_iter().peekable());
    while let Some((snapshot, map)) = maps.next() {
        let mut at =
            sorted.starts.partition_point(|(_, first)| *first <= snapshot).saturating_sub(1);
        if maps.peek().is_none() {
            at = sorted.turns.len();
            sorted.turns.push(Turn { title: "The end".to_owned(), ..Turn::default() });
            sorted.chapters.push(Chapter::default());
        }
        let Some(turn) = sorted.turns.get_mut(at) else { continue };
        turn.map = Some(map);
        if campaign.state.started && !sorted.is_undone(snapshot - 1) {
            let mut db = referee.store().read().await?;
            let game = log::snapshot(&mut db, referee.registry(), campaign, snapshot).await?;
            drop(db);
            readings.pop_if(|(last, _)| *last == at);
            readings.push((at, Reading::of(game.as_ref(), followed)));
        }
    }
    Ok(readings)
}

/// All but the turns.
fn outline(campaign: &Campaign, entries: &[(i64, Entry)]) -> Chronicle {
    let mut luck: BTreeMap<_, LuckTotal> = BTreeMap::new();
    let (mut throws, mut at_last_close) = (Vec::new(), 0);
    for (_, entry) in entries {
        if entry.checkpoint {
            at_last_close = throws.len();
        } else if matches!(entry.act, Act::Undo) {
            throws.truncate(at_last_close);
        }
        throws.extend(entry.luck.iter().copied());
    }
    throws.into_iter().for_each(|throw| luck.entry(throw.seat).or_default().add(throw));
    let state = &campaign.state;
    let side = |(side, id): (Side, SideId)| {
        let player = |seat| chronicle::Player {
            title: campaign.title_of(seat),
            name: campaign.player_of(seat),
            luck: luck.get(&seat).copied().unwrap_or_default(),
        };
        chronicle::Side {
            name: side.name,
            colour: side.colour,
            won: has_won(campaign, id),
            players: campaign.seats_of(id).map(player).collect(),
        }
    };
    let sides = campaign.game.sides().into_iter().zip((0..=u8::MAX).map(SideId)).map(side);
    Chronicle {
        name: state.name.clone(),
        about: state.about.clone(),
        outcome: cards::verdict(campaign),
        story: Ending::of(campaign).story(),
        epilogue: prose(&state.epilogue),
        sides: sides.filter(|side| !side.players.is_empty()).collect(),
        turns: Vec::new(),
        seed: state.dice.seed.clone(),
        commitment: commitment(&state.dice.seed),
        head: state.head.clone(),
    }
}
