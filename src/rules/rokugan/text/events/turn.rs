//! The map room's report of a close.

use std::collections::BTreeMap;

use super::gone;
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::event::{Attempt, Event, MarchResult, Obstacle, TurnSummary};
use crate::rules::rokugan::state::{ArmyId, Land, ProvinceId};
use crate::rules::rokugan::text::{army_list, clan_list, standings_text};
use crate::rules::seam::{Audience, Card, SideId, Telling};
use crate::text::{bold, count, list, small};

/// More lines of moves, or of failed orders, than this are kept behind a button.
const MAX_LISTED: usize = 4;

/// All that the map room is told of one close.
pub struct Close<'a> {
    summary: &'a TurnSummary,
    marches: Vec<&'a MarchResult>,
    /// By the turn in which they may Return.
    gone: BTreeMap<u32, Vec<ArmyId>>,
}

impl<'a> Close<'a> {
    /// `None` for a step that closes no turn.
    pub fn of(events: &'a [(Audience, Event)]) -> Option<Self> {
        let (mut summary, mut marches) = (None, Vec::new());
        let mut gone = BTreeMap::<_, Vec<_>>::new();
        for (_, event) in events {
            match event {
                Event::TurnClosed(closed) => summary = Some(closed),
                Event::March(result) => marches.push(result),
                Event::Gone { army, returns } => gone.entry(*returns).or_default().push(*army),
                _ => {}
            }
        }
        // The order in which they fell is the war room's.
        gone.values_mut().for_each(|armies| armies.sort());
        Some(Self { summary: summary?, marches, gone })
    }

    /// What changed hands and the score, then the armies. `game` is as the close has left it.
    pub fn report(&self, game: &Rokugan, to: Audience) -> Vec<Telling> {
        let (public, land, summary) = (&game.public, &*game.public.land, self.summary);
        let is_held = |at: &ProvinceId| game.clashes.iter().any(|clash| clash.at == *at);
        let held = summary.meetings.iter().map(|(at, _)| *at).filter(is_held);
        let held: Vec<String> = held.map(|at| bold(land.province_name(at))).collect();
        let mut card = Card::new(format!("Turn {}: {}", summary.turn, self.headline(land)))
            .lines(self.captures(land))
            .line(standings_text(public, &summary.standings, summary.provinces_to_win))
            .lines((!held.is_empty()).then(|| format!("Armies are held in {}.", list(held))))
            .lines(self.gone.iter().map(|(returns, armies)| gone(public, armies, *returns)));
        if self.marches.is_empty() {
            card = card.line(small("Every army stands."));
        }
        let mut detail = Card::new(format!("Turn {}: the orders in full", summary.turn));
        let failed = self.marches.iter().filter(|it| failure(land, it).is_some()).count();
        let moves = self.moves(land);
        let lists = [
            ("Moves", format!("{} armies moved.", moves.len()), moves),
            (
                "Orders that failed",
                format!("{} failed.", count(failed, "order")),
                self.failures(land),
            ),
        ];
        let mut counts = Vec::new();
        for (heading, total, lines) in lists {
            if lines.len() <= MAX_LISTED {
                card = card.lines(lines.into_iter().map(small));
            } else {
                counts.push(total);
                detail = detail.field(heading, lines);
            }
        }
        if counts.is_empty() {
            return vec![Telling::new(to, card)];
        }
        let meeting = |(at, armies): &(ProvinceId, Vec<ArmyId>)| {
            format!("{}: {}", land.province_name(*at), army_list(land, armies.iter().copied()))
        };
        let detail = detail.field("Meetings", summary.meetings.iter().map(meeting));
        let card = card.line(small(counts.join(" ")));
        vec![Telling::new(to, card), Telling::new(to, detail).in_detail()]
    }

    /// Each province that changed hands, with who took it and from whom.
    fn taken(&self) -> impl Iterator<Item = (SideId, ProvinceId, Option<SideId>)> {
        self.marches.iter().filter_map(|result| match **result {
            MarchResult::Captured { army, at, from } => Some((army.clan(), at, from)),
            _ => None,
        })
    }

    fn headline(&self, land: &Land) -> String {
        match self.taken().collect::<Vec<_>>()[..] {
            [] => "no province changes hands".to_owned(),
            [(_, at, _)] => format!("{} changes hands", land.province_name(at)),
            ref all => format!("{} provinces change hands", all.len()),
        }
    }

    /// A line for each clan that took any.
    fn captures(&self, land: &Land) -> Vec<String> {
        let mut by_clan = BTreeMap::<SideId, BTreeMap<Option<SideId>, Vec<String>>>::new();
        for (clan, at, from) in self.taken() {
            by_clan
                .entry(clan)
                .or_default()
                .entry(from)
                .or_default()
                .push(bold(land.province_name(at)));
        }
        let prize = |(from, places): (Option<SideId>, Vec<String>)| match from {
            Some(loser) => format!("{} from {}", list(places), land.clan_name(loser)),
            None => format!("unclaimed {}", list(places)),
        };
        let line = |(clan, prizes): (SideId, BTreeMap<_, _>)| {
            format!("{} takes {}.", land.clan_name(clan), list(prizes.into_iter().map(prize)))
        };
        by_clan.into_iter().map(line).collect()
    }

    fn moves(&self, land: &Land) -> Vec<String> {
        let (name, place) = (|army| land.army_name(army), |at| land.province_name(at));
        let line = |result: &&MarchResult| match **result {
            MarchResult::Moved { army, from, to } => {
                Some(format!("{}: {} → {}", name(army), place(from), place(to)))
            }
            MarchResult::Returned(army) => {
                Some(format!("{} Returns at {}", name(army), place(land.capital_of(army))))
            }
            _ => None,
        };
        self.marches.iter().filter_map(line).collect()
    }

    /// Armies that fail alike share a line.
    fn failures(&self, land: &Land) -> Vec<String> {
        let all: Vec<_> = self.marches.iter().filter_map(|it| failure(land, it)).collect();
        let line = |alike: &[(ArmyId, String)]| {
            format!("{} {}.", army_list(land, alike.iter().map(|(army, _)| *army)), alike[0].1)
        };
        all.chunk_by(|a, b| a.1 == b.1).map(line).collect()
    }
}

/// An army whose order failed, with the rest of the sentence that says so.
fn failure(land: &Land, result: &MarchResult) -> Option<(ArmyId, String)> {
    match *result {
        MarchResult::Failed { army, attempt, why } => {
            let (attempt, why) = (attempt_text(land, attempt), obstacle_text(land, why));
            Some((army, format!("could not {attempt}: {why}")))
        }
        MarchResult::NotUnderstood(army) => {
            Some((army, "stood: the order was not understood".to_owned()))
        }
        MarchResult::Captured { .. } | MarchResult::Moved { .. } | MarchResult::Returned(_) => None,
    }
}

fn attempt_text(land: &Land, attempt: Attempt) -> String {
    match attempt {
        Attempt::Capture(at) => format!("capture {}", land.province_name(at)),
        Attempt::Move(to) => format!("move to {}", land.province_name(to)),
        Attempt::Return => "Return".to_owned(),
    }
}

fn obstacle_text(land: &Land, obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::OffMap => "off the map".to_owned(),
        Obstacle::Held => "held at the close".to_owned(),
        Obstacle::Elsewhere => "no longer there".to_owned(),
        Obstacle::NotCapturable => "it is not there for the taking".to_owned(),
        Obstacle::NotAdjacent => "no longer next to it".to_owned(),
        Obstacle::NotDue => "not due back yet".to_owned(),
        Obstacle::Vetoed(clans) => format!("vetoed by {}", clan_list(land, clans)),
        Obstacle::RivalCapture => "another clan claims it too".to_owned(),
        Obstacle::LostSwap { blocker, roll } => {
            format!("{} came the other way first (1d2: {roll})", land.army_name(blocker))
        }
    }
}
