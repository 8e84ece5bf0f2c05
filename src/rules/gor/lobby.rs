//! Opening a war, and taking seats in it.

use std::sync::Arc;

use super::Gor;
use super::order::Sheet;
use super::scenario::{Options, Scenario};
use super::squad::{Arm, Ground, Rank, SIDES, Service, Squad, Status, Word, foe};
use super::war::{Battle, City, Claim, Phase, War};
use crate::rules::kit::canvas::Livery;
use crate::rules::seam::{
    Audience, Card, Joining, Refusal, Room, RoomId, Seat, SeatInfo, Side, SideId, Step, Tone,
};
use crate::text::{code, count, names};

impl War {
    pub fn new(scenario: Scenario, options: Options) -> Self {
        let city = |side| City {
            reserve: scenario.host(side).citizens.points(),
            claim: Claim::Scenario,
            defeats: 0,
        };
        let mut war = Self {
            cities: SIDES.map(city),
            battle: Battle::new(1, options.battle, &options),
            scenario: Arc::new(scenario),
            options: options.clone(),
            home: None,
            phase: Phase::Lobby,
            turn: 0,
            squads: Vec::new(),
            outcome: None,
        };
        war.adopt(options);
        war
    }

    /// Takes on options that have no flaw.
    pub fn adopt(&mut self, options: Options) {
        self.home = options.homeland.as_deref().and_then(|name| self.scenario.side(name).ok());
        self.battle = Battle::new(1, options.battle, &options);
        self.options =
            Options { homeland: self.home.map(|home| self.side_name(home).to_owned()), ..options };
    }

    /// Where this battle is fought, as a sentence.
    pub fn setting(&self) -> String {
        let [first, second] = SIDES.map(|side| self.side_name(side));
        let Some(home) = self.home else {
            return format!("{first} and {second} meet in the field, on neutral ground.");
        };
        let (home, invader) = (self.side_name(home), self.side_name(foe(home)));
        match self.battle.ground {
            Ground::Field => {
                format!("{invader} marches on the homeland of {home}, and they meet in the field.")
            }
            Ground::Siege => format!(
                "{invader} lays siege to {home}, whose walls have {} points.",
                self.battle.walls
            ),
        }
    }

    pub fn summary(&self) -> Vec<String> {
        let reserves =
            SIDES.map(|side| format!("{} {}", self.side_name(side), self.city(side).reserve));
        vec![
            self.setting(),
            match self.options.blows {
                1 => "Each attack is rolled once a round.".to_owned(),
                blows => format!("Each attack is rolled {blows} times a round."),
            },
            format!(
                "A side loses with its Ubar, its city or {}.",
                count(self.options.battles_to_lose, "battle")
            ),
            format!("Reserves, in Blood Points: {}.", reserves.join(", ")),
        ]
    }

    pub fn side(&self, side: SideId) -> Side {
        // The scenario's ranks that are still empty come first.
        let mut wanted = self.scenario.host(side).squads.clone();
        for id in self.of(side) {
            if let Some(filled) = wanted.iter().position(|rank| *rank == self[id].rank) {
                wanted.remove(filled);
            }
        }
        wanted.sort_by_key(|rank| *rank != Rank::Ubar);
        let mut open_roles = Vec::new();
        for rank in wanted.into_iter().chain([
            Rank::Registered,
            Rank::Master,
            Rank::Unregistered,
            Rank::Civilian,
        ]) {
            if !open_roles.contains(&rank.word()) {
                open_roles.push(rank.word());
            }
        }
        Side {
            name: self.side_name(side).to_owned(),
            aliases: &[],
            colour: Livery::of(side.index()).colour,
            open_roles,
        }
    }

    pub fn place(&self, seat: Seat) -> Option<SeatInfo> {
        let squad = &self[self.led_by(seat)?];
        Some(SeatInfo {
            side: squad.side,
            role: squad.rank.word(),
            title: squad.name.to_string(),
            leads: squad.is_ubar(),
            badge: Some(self.side_name(squad.side).to_owned()),
        })
    }

    pub fn room(&self, side: SideId) -> Room {
        let name = self.side_name(side);
        Room {
            id: RoomId(u16::from(side.0)),
            name: format!("{}-council", names::fold(name).replace(' ', "-")),
            topic: format!(
                "The war council of {name}. Plan here: orders are secret, even from your own side."
            ),
            side: Some(side),
            badges: vec![name.to_owned()],
        }
    }
}

impl Gor {
    pub(super) fn seat(&mut self, seat: Seat, joining: &Joining) -> Result<(), Refusal> {
        let (side, rank) = (joining.side, Rank::parse(&joining.role)?);
        if self.war.phase != Phase::Lobby && self.war.led_by(seat).is_some() {
            return Ok(());
        }
        self.unseat(seat);
        if rank == Rank::Ubar && self.war.ubar(side).is_some() {
            let why = format!(
                "{} has its Ubar. Join as master, registered, unregistered or civilian.",
                self.war.side_name(side)
            );
            return Err(Refusal::rule("G1", why));
        }
        let war = Arc::make_mut(&mut self.war);
        war.squads.push(Squad {
            seat,
            name: joining.name.as_deref().unwrap_or(&joining.player).into(),
            side,
            rank,
            arm: Arm::Infantry,
            blood: rank.size(),
            zone: Squad::post(rank),
            status: Status::Fighting,
            joined: war.turn,
            service: Service::default(),
        });
        self.sheets.push(Sheet::default());
        Ok(())
    }

    pub(super) fn unseat(&mut self, seat: Seat) {
        if let Some(id) = self.war.led_by(seat).filter(|_| self.war.phase == Phase::Lobby) {
            Arc::make_mut(&mut self.war).squads.remove(id.0);
            self.sheets.remove(id.0);
        }
    }

    pub(super) fn open_muster(&mut self, step: &mut Step) -> Result<(), Refusal> {
        if let Some(side) = SIDES.into_iter().find(|side| self.war.ubar(*side).is_none()) {
            let name = self.war.side_name(side);
            let join = code(format!("/join side:{name} role:ubar"));
            return Err(Refusal::rule(
                "G1",
                format!("{name} has no Ubar. Someone must {join}, or the GM seat a computer."),
            ));
        }
        let war = Arc::make_mut(&mut self.war);
        war.phase = Phase::Muster;
        step.tell(Audience::All, || {
            let call = "Horns sound, and both cities muster. Each squad chooses its arm in secret.";
            Card::new(&war.scenario.name).line(war.setting()).line(call).tone(Tone::Opening)
        });
        Ok(())
    }
}
