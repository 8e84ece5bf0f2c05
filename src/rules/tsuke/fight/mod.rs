//! A fight, round by round: settled at once by standing orders, or live (T26).

mod battle;
mod duel;
mod melee;
pub mod odds;

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

pub use melee::{Duelist, Melee};

use super::model::{
    Answer, Board, Fights, Knows, PersonId, Spot, Stance, Status, Team, TownId, Watcher,
};
use super::play::Scribe;
use super::{Tsuke, words};
use crate::rules::kit::contest::contest;
use crate::rules::seam::{Audience, Length, Seat, Window, WindowId};

/// A live round waits for this part of a day: half an hour of 24.
const PART_OF_DAY: u32 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Duel,
    Battle,
}

/// One side of a fight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Camp {
    /// None for a hostile encounter.
    pub team: Option<Team>,
    pub spot: Spot,
    /// The challenger, the challenged, or an army's senior character.
    pub chief: Option<PersonId>,
    /// A duel's characters, each with the champion who stands in for them (T18).
    pub line: Vec<(PersonId, Option<PersonId>)>,
    /// An army's fit troops at the start.
    pub mustered: u32,
    pub has_prince: bool,
    /// The rest have got away, and these fight to the end (T21).
    pub rearguard: bool,
    /// Its weary troops could not fall back, and fight as fit (T15).
    pub cornered: bool,
    /// It has withdrawn, or been destroyed.
    pub beaten: bool,
}

impl Camp {
    fn new(team: Option<Team>, spot: Spot, chief: Option<PersonId>) -> Self {
        let line = Vec::new();
        Self {
            team,
            spot,
            chief,
            line,
            mustered: 0,
            has_prince: false,
            rearguard: false,
            cornered: false,
            beaten: false,
        }
    }
}

/// Something that happened in a fight. A `camp` is 0 for whoever began it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Beat {
    /// A round between two characters, with the Body that each lost and has left.
    Blows {
        round: u32,
        pair: [PersonId; 2],
        dice: [u32; 2],
        lost: [u32; 2],
        left: [u32; 2],
    },
    /// A round between armies, with their strength before it.
    Clash {
        round: u32,
        dice: [u32; 2],
        before: [u32; 2],
    },
    /// The withdrawer's die comes first.
    Withdrawal {
        camp: usize,
        dice: [u32; 2],
    },
    Hit {
        on: PersonId,
        lost: u32,
        left: u32,
    },
    Pursuit {
        camp: usize,
        by: u32,
        left: u32,
    },
    StandsIn {
        champion: PersonId,
        behind: PersonId,
    },
    StepsIn(PersonId),
    Slain(PersonId),
    Rearguard {
        camp: usize,
        who: Vec<PersonId>,
        troops: u32,
    },
    /// With no town, there is nowhere to go.
    FallsBack {
        camp: usize,
        to: Option<TownId>,
        troops: u32,
    },
    Cornered {
        camp: usize,
        troops: u32,
    },
    Destroyed(usize),
    /// T25: the contest, then the table's dice if the victor won it.
    Capture {
        who: PersonId,
        victor: usize,
        dice: [u32; 2],
        table: Option<[u32; 2]>,
        fate: Status,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Asked {
    pub seat: Seat,
    pub camp: usize,
    pub answer: Option<Answer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fight {
    pub kind: Kind,
    /// Tells it from the day's other fights, by what those in it know.
    key: u32,
    /// The rounds fought so far.
    pub round: u32,
    pub camps: [Camp; 2],
    pub beats: Vec<Beat>,
    /// How many beats a live fight has posted.
    told: usize,
    /// The seats that a live round waits for, the most senior first.
    pub asked: Vec<Asked>,
}

impl Fight {
    fn new(kind: Kind, key: u32, camps: [Camp; 2]) -> Self {
        Self {
            kind,
            key,
            round: 0,
            camps,
            beats: Vec::with_capacity(8),
            told: 0,
            asked: Vec::new(),
        }
    }

    pub fn window_id(&self, day: u32) -> WindowId {
        WindowId { name: "fight", turn: day, place: self.key, step: self.round }
    }

    pub fn window(&self, board: &Board) -> Window {
        Window {
            id: self.window_id(board.day),
            length: Length::Part(PART_OF_DAY),
            waits_for: self
                .asked
                .iter()
                .filter(|asked| asked.answer.is_none())
                .map(|asked| asked.seat)
                .collect(),
            shown_to: if self.kind == Kind::Battle { vec![Audience::All] } else { Vec::new() },
            silence: "Your stance decides.",
            about: self.camps[0].spot.town().map(|town| board.town(town).to_owned()),
        }
    }

    pub fn asked_of(&self, seat: Seat) -> Option<&Asked> {
        self.asked.iter().find(|asked| asked.seat == seat)
    }

    /// The fight as one of its players knows it: without the enemy's answers, or who hides in their
    /// army.
    pub fn seen_by(&self, seat: Seat) -> Option<Self> {
        let camp = self.asked_of(seat)?.camp;
        let mut fight = self.clone();
        fight.asked.retain(|asked| asked.camp == camp);
        fight.camps[1 - camp].has_prince = false;
        Some(fight)
    }

    /// Keys the dice. A duel's are secret, and so must not move a battle's.
    fn roll_contest(&self, purposes: [&'static str; 2], log: &mut Scribe) -> ([u32; 2], Ordering) {
        let dice = [(); 2].map(|()| log.step.roll(6, purposes[self.kind as usize], self.key));
        (dice, contest(dice[0], dice[1]))
    }
}

impl Board {
    /// The stance of whoever answers for a character, or for a side's troops.
    pub fn stance(&self, team: Team, id: Option<PersonId>) -> Option<&Stance> {
        let seat = id.map_or_else(|| self.chief(team), |id| self.commander(id))?;
        self.player(seat).map(|player| &player.stance)
    }
}

impl Tsuke {
    pub(super) fn answer(&mut self, seat: Seat, answer: &Answer) {
        for asked in self
            .dusk
            .fight
            .iter_mut()
            .flat_map(|fight| &mut fight.asked)
            .filter(|it| it.seat == seat)
        {
            asked.answer = Some(answer.clone());
        }
    }

    /// Fights to the end, or gives the fight back when it waits for answers.
    pub(super) fn fight_on(&mut self, mut fight: Fight, log: &mut Scribe) -> Option<Fight> {
        let mut has_asked = !fight.asked.is_empty();
        while !self.is_decided(&mut fight, log) {
            if !has_asked && self.board.options.fights == Fights::Live && self.ask(&mut fight) {
                self.tell_so_far(&mut fight, log);
                return Some(fight);
            }
            let asked = std::mem::take(&mut fight.asked);
            has_asked = false;
            if fight.round > 0 && (0..2).any(|camp| self.gets_out(&mut fight, camp, &asked, log)) {
                break;
            }
            fight.round += 1;
            match fight.kind {
                Kind::Duel => self.duel_round(&mut fight, &asked, log),
                Kind::Battle => self.battle_round(&mut fight, log),
            }
        }
        self.tell_end(&fight, log);
        self.after(&fight, log);
        None
    }

    fn is_decided(&mut self, fight: &mut Fight, log: &mut Scribe) -> bool {
        let is_done = match fight.kind {
            Kind::Duel => self.duel_is_decided(fight),
            Kind::Battle => self.battle_is_decided(fight, log),
        };
        self.check_leaders();
        is_done || self.is_over()
    }

    /// Lets a side withdraw or leave a rearguard (T20, T21), and says whether that ended the fight.
    fn gets_out(
        &mut self,
        fight: &mut Fight,
        camp: usize,
        asked: &[Asked],
        log: &mut Scribe,
    ) -> bool {
        let Some(team) = fight.camps[camp].team.filter(|_| !fight.camps[camp].rearguard) else {
            return false;
        };
        let answer =
            asked.iter().filter(|asked| asked.camp == camp).find_map(|asked| asked.answer.clone());
        let answer = answer.unwrap_or_else(|| match fight.kind {
            Kind::Duel => self.duel_stance(fight, camp, team),
            Kind::Battle => self.battle_stance(fight, camp, team),
        });
        let is_away = match (&answer, fight.kind) {
            (Answer::FightOn | Answer::Pair(..), _) => return false,
            (_, Kind::Duel) => self.leave_duel(fight, camp, &answer, log),
            (_, Kind::Battle) => self.leave_battle(fight, camp, team, &answer, log),
        };
        self.check_leaders();
        is_away || self.is_decided(fight, log)
    }

    /// T20: rolls to withdraw.
    fn try_to_withdraw(&self, fight: &mut Fight, camp: usize, log: &mut Scribe) -> Ordering {
        let (dice, result) = fight.roll_contest(["duel withdrawal", "withdrawal"], log);
        fight.beats.push(Beat::Withdrawal { camp, dice });
        self.contest_luck([&fight.camps[camp], &fight.camps[1 - camp]], result, log);
        result
    }

    fn contest_luck(&self, camps: [&Camp; 2], result: Ordering, log: &mut Scribe) {
        for (camp, result) in camps.into_iter().zip([result, result.reverse()]) {
            if let Some(team) = camp.team {
                let got = f64::from(result as i8 + 1) / 2.0;
                self.note_luck(camp.chief.unwrap_or(self.board.leader(team).id), 0.5, got, log);
            }
        }
    }

    /// The seats that answer for a side of a fight, the most senior first.
    fn seats_in(&self, fight: &Fight, camp: usize) -> Vec<Seat> {
        let Camp { team: Some(team), spot, line, .. } = &fight.camps[camp] else {
            return Vec::new();
        };
        let mut people: Vec<PersonId> = match fight.kind {
            Kind::Duel => line.iter().map(|(id, _)| *id).collect(),
            Kind::Battle => self.board.members_at(*team, *spot).map(|person| person.id).collect(),
        };
        people.sort_by_key(|id| self.board[*id].seniority());
        let mut seats = Vec::new();
        let garrison = self.board.chief(*team).filter(|_| people.is_empty());
        for seat in people.iter().filter_map(|id| self.board.commander(*id)).chain(garrison) {
            if !seats.contains(&seat) {
                seats.push(seat);
            }
        }
        seats
    }

    /// Asks those who have a choice. Before the first round the only choice is of pairs.
    fn ask(&self, fight: &mut Fight) -> bool {
        for camp in 0..2 {
            let picks =
                fight.kind == Kind::Duel && Melee::of(&self.board, fight).picker() == Some(camp);
            if picks || fight.round > 0 && !fight.camps[camp].rearguard {
                let seats = self.seats_in(fight, camp);
                fight.asked.extend(seats.into_iter().map(|seat| Asked {
                    seat,
                    camp,
                    answer: None,
                }));
            }
        }
        !fight.asked.is_empty()
    }

    fn tell_so_far(&self, fight: &mut Fight, log: &mut Scribe) {
        let public = (fight.kind == Kind::Battle).then_some(Audience::All);
        for to in
            public.into_iter().chain(fight.asked.iter().map(|asked| Audience::Seat(asked.seat)))
        {
            log.step.tell(to, || words::fight(&self.board, fight, fight.told, false));
        }
        fight.told = fight.beats.len();
    }

    /// A battle is public (T12). A duel is known to the sides in it.
    fn tell_end(&self, fight: &Fight, log: &mut Scribe) {
        if !log.step.is_watched() {
            return;
        }
        let card = |from| words::fight(&self.board, fight, from, true);
        let ends_the_war = self.is_over() && fight.kind == Kind::Duel;
        if fight.kind == Kind::Battle || ends_the_war {
            log.step.tell(Audience::All, || card(if ends_the_war { 0 } else { fight.told }));
        }
        for team in fight.camps.iter().filter_map(|camp| camp.team) {
            if fight.kind == Kind::Duel && !ends_the_war {
                log.step.tell(team.audience(), || card(0));
            }
        }
        for camp in &fight.camps {
            let Some(team) = camp.team else { continue };
            let seat =
                camp.chief.map_or_else(|| self.board.chief(team), |id| self.board.commander(id));
            let players = self.board.seated().filter(|it| it.team == team);
            let is_in = |id| {
                camp.line.iter().any(|(who, _)| *who == id) || words::names_in_battle(fight, id)
            };
            for player in players.filter(|it| Some(it.seat) == seat || is_in(it.plays)) {
                log.step.tell(Audience::Seat(player.seat), || card(fight.told));
            }
        }
    }

    fn after(&mut self, fight: &Fight, log: &mut Scribe) {
        for (camp, other) in
            [(&fight.camps[0], &fight.camps[1]), (&fight.camps[1], &fight.camps[0])]
        {
            let watcher = Watcher(other.team);
            for &(id, _) in camp.line.iter().filter(|_| other.team.is_some()) {
                self.witness(id, watcher, Knows::Name);
            }
            match (camp.team, camp.chief, other.team) {
                (None, Some(wild), Some(team)) if !self.board[wild].is_active() => {
                    self.loot(wild, team, other.spot, log)
                }
                (Some(Team::Prince), _, Some(_)) if camp.has_prince => {
                    self.check_rout(camp.beaten, log)
                }
                _ => {}
            }
        }
    }

    fn loot(&mut self, wild: PersonId, team: Team, spot: Spot, log: &mut Scribe) {
        self.board.feats.push((team, wild));
        self.witness(wild, Watcher(Some(team)), Knows::Met);
        let Some(victor) = self.board.senior_at(team, spot) else { return };
        if let Some(spoils) = self.hand_all(wild, victor, log) {
            let board = &self.board;
            log.about(board, victor, || {
                format!("{} takes {spoils} from {}.", board.name(victor), board.name(wild))
            });
        }
    }

    /// T27: a hostile encounter forces a battle if both have troops, and otherwise a duel.
    pub(super) fn ambush(&mut self, wild: PersonId, team: Team) -> Option<Fight> {
        let (victim, spot) = (self.finder(wild, team)?, self.board[wild].spot);
        if self.board[wild].host > 0 && self.board.fit_at(team, spot) > 0 {
            let raiders =
                Camp { mustered: self.board[wild].host, ..Camp::new(None, spot, Some(wild)) };
            self.expose(wild);
            let army = self.muster(team, spot);
            return Some(self.battle([raiders, army]));
        }
        Some(self.duel(Melee::camps(&self.board, wild, None, victim, None, &[])))
    }
}
