//! The start, and setting up (R5, R6).

use super::Rokugan;
use super::land::{ARMIES, ArmyId, Clans, ProvinceId, RESOURCES};
use super::roster::{Hall, Role};
use super::state::{Phase, Plan, Table, Token};
use crate::rules::seam::{Audience, Card, Refusal, Seat, SideId, Step, Tone};
use crate::text::{bold, code, count, list};

/// Where an army starts, under whom, and with what.
#[derive(Clone, Copy)]
pub struct Posting {
    pub at: ProvinceId,
    pub warlord: Option<Seat>,
    pub resources: u32,
}

/// A clan's plans, with all that they leave open filled in (R6).
pub fn postings(table: &Table, clan: SideId, plans: &[Plan; ARMIES]) -> [Posting; ARMIES] {
    let home = table.land.clan(clan);
    let mut empty =
        home.provinces.iter().copied().filter(|at| plans.iter().all(|plan| plan.at != Some(*at)));
    let warlords = table.team(clan, Role::Warlord).map(|member| member.seat);
    let mut idle = warlords.filter(|seat| plans.iter().all(|plan| plan.warlord != Some(*seat)));
    let mut spare = RESOURCES.saturating_sub(plans.iter().filter_map(|plan| plan.resources).sum());
    plans.map(|plan| {
        let extra = spare.min(1);
        spare -= extra;
        Posting {
            at: plan.at.or_else(|| empty.next()).unwrap_or(home.capital),
            warlord: plan.warlord.or_else(|| idle.next()),
            resources: plan.resources.unwrap_or(0) + extra,
        }
    })
}

impl Rokugan {
    pub(super) fn begin(&mut self, step: &mut Step) -> Result<(), Refusal> {
        let table = &mut self.table;
        let clans: Clans = table.members.iter().map(|member| member.clan).collect();
        let headless: Vec<_> = clans.iter().filter(|clan| table.daimyo(*clan).is_none()).collect();
        if !headless.is_empty() {
            let names = list(headless.iter().map(|clan| &table.land.clan(*clan).name));
            let why = format!(
                "Every clan with players needs a Daimyo. Seat a person or a computer for {names}."
            );
            return Err(Refusal::rule("R1", why));
        }
        if clans.count() < 2 {
            let why = format!(
                "The war needs two clans with a Daimyo each: {}.",
                code("/join side: role:daimyo")
            );
            return Err(Refusal::rule("R1", why));
        }
        (table.played, table.active, table.phase) = (clans, clans, Phase::Deploy);
        step.tell(Hall::Map.audience(), || map_room_opening(table));
        step.show_map(Hall::Map.audience());
        step.tell(Hall::War.audience(), || war_room_opening(table));
        for karo in table.members.iter().filter(|member| member.role == Role::Karo) {
            step.note(Audience::Seat(karo.seat), || {
                "The war has begun. You are your clan's runner, and see both the map room and the war room.".to_owned()
            });
        }
        Ok(())
    }

    /// A clan that joins after the start is set up as silence would have it.
    pub(super) fn enter_late(&mut self, clan: SideId, step: &mut Step) {
        self.table.played.set(clan, true);
        self.table.active.set(clan, true);
        step.note(Hall::Map.audience(), || {
            let (name, goal) = (&self.table.land.clan(clan).name, self.table.provinces_to_win());
            format!("{} enters the war. It takes {} to win.", bold(name), count(goal, "province"))
        });
        if self.table.is_deployed() {
            self.post_armies(clan, step);
            step.show_map(Hall::Map.audience());
        }
    }

    pub(super) fn close_deployment(&mut self, step: &mut Step) {
        for clan in self.table.active.iter() {
            self.post_armies(clan, step);
        }
        (self.table.turn, self.table.phase) = (1, Phase::Orders);
        let (table, land) = (&self.table, &self.table.land);
        let posted = |army: ArmyId| {
            let at = self.board.token(army).at.map_or("", |at| land.place(at));
            let led = table
                .leader(army)
                .map(|seat| format!(" ({})", table.called(seat)))
                .unwrap_or_default();
            format!("{} {at}{led}", army.slot() + 1)
        };
        let line = |clan| {
            format!("{}: {}", bold(&land.clan(clan).name), ArmyId::of(clan).map(posted).join(", "))
        };
        step.tell(Hall::Map.audience(), || {
            Card::new("The armies take the field").lines(table.active.iter().map(line))
        });
        step.show_map(Hall::Map.audience());
    }

    fn post_armies(&mut self, clan: SideId, step: &mut Step) {
        let plans = std::mem::take(&mut self.court_mut(clan).plans);
        let posted = ArmyId::of(clan).into_iter().zip(postings(&self.table, clan, &plans));
        for (army, posting) in posted.clone() {
            self.board.tokens[army.index()] = Token { at: Some(posting.at), ..Token::default() };
            self.table.leaders[army.index()] = posting.warlord;
            self.troops[army.index()].resources = posting.resources;
            self.court_mut(clan).dealt[army.slot()] = posting.resources;
        }
        let table = &self.table;
        if table.team(clan, Role::Warlord).next().is_none() {
            return;
        }
        for seat in table.team(clan, Role::Warlord).map(|member| member.seat) {
            step.note(Audience::Seat(seat), || "The armies have taken the field.".to_owned());
        }
        let line = |(army, posting): (ArmyId, Posting)| {
            let warlord = posting.warlord.map_or("no Warlord", |seat| table.called(seat));
            format!(
                "{}: {warlord}, {}",
                bold(table.land.army(army)),
                count(posting.resources, "Resource")
            )
        };
        let camp = Hall::Camp(clan).audience();
        step.tell(camp, || {
            Card::new("Your armies").lines(posted.map(line)).tone(Tone::Colour(table.colour(clan)))
        });
    }
}

fn map_room_opening(table: &Table) -> Card {
    let goal = count(table.provinces_to_win(), "province");
    let card = Card::new("The throne stands empty").tone(Tone::Opening);
    card.line("The clans have raised their banners, and each means to rule.")
        .line(format!("Control {} to win, or the most after {}.", bold(goal), count(table.options.turns, "turn")))
        .line("Daimyo: place your three armies in secret, from the card in your DMs. All are revealed together.")
        .lines(table.options.wall.then(|| "What your Warlords see, only your Karo can tell you.".to_owned()))
}

fn war_room_opening(table: &Table) -> Card {
    let card = Card::new("The drums begin").tone(Tone::Opening);
    card.line("Your Daimyo say where the armies march. When yours meets another, you choose: truce or battle.")
        .line("You will be asked by DM. Every battle is told here.")
        .lines(table.options.wall.then(|| "What your Daimyo sees, only your Karo can tell you.".to_owned()))
}
