//! Taking a seat (T1), and making a character (T3).

use super::Scribe;
use crate::rules::seam::{Audience, Joining, Refusal, Seat};
use crate::rules::tsuke::model::{
    Class, MAX_PEOPLE, Name, Person, PersonId, Phase, Player, Point, Rank, Rolled, Stance, Status,
    Team,
};
use crate::rules::tsuke::{Tsuke, words};
use crate::text::code;

const MAX_PLAYERS: usize = 6;
/// For retainers who bring no name.
const NAMES: [&str; 16] = [
    "Saburo", "Akane", "Daigo", "Chiyo", "Heizo", "Kaede", "Isamu", "Natsu", "Kyuzo", "Ran",
    "Masato", "Sayuri", "Rokuro", "Umeko", "Tadashi", "Yae",
];

impl Tsuke {
    pub fn open_roles(&self, team: Team) -> Vec<&'static str> {
        let retainers = self
            .board
            .seated()
            .filter(|it| it.team == team && it.plays != self.board.leader(team).id);
        let leader = self.board.leader(team).seat.is_none().then_some("leader");
        leader
            .into_iter()
            .chain((retainers.count() < MAX_PLAYERS - 1).then_some("retainer"))
            .collect()
    }

    pub fn seat(&mut self, seat: Seat, joining: &Joining, log: &mut Scribe) -> Result<(), Refusal> {
        let (team, leads) = (Team::of(joining.side), joining.role == "leader");
        let leader = self.board.leader(team).id;
        let is_back = self
            .board
            .player(seat)
            .is_some_and(|it| it.team == team && (it.plays == leader) == leads);
        if is_back && self.board.phase != Phase::Lobby {
            return Ok(());
        }
        if self.board.phase == Phase::Closing {
            return Err(Refusal::not_now(
                "A fight is being settled. Join when the next day opens.",
            ));
        }
        self.unseat(seat);
        if !self.open_roles(team).contains(&if leads { "leader" } else { "retainer" }) {
            let why = match leads {
                true => {
                    format!(
                        "{} already has a player. Join with {}.",
                        self.board.name(leader),
                        code("role:retainer")
                    )
                }
                false => format!(
                    "The {}'s side has its five retainers. Join the other side.",
                    team.name()
                ),
            };
            return Err(Refusal::rule("T1", why));
        }
        let rolled = self.board.player_mut(seat).and_then(|player| player.rolled);
        let fresh = self.board.phase == Phase::Lobby || rolled.is_none();
        self.board.players.retain(|player| player.seat != seat);
        let at = self.board.players.partition_point(|player| player.seat < seat);
        self.board.players.insert(
            at,
            Player { rolled, fresh: fresh && !leads, ..Player::new(seat, team, leader) },
        );
        let is_named = |person: &&Person| joining.name.as_ref() == Some(&person.name.full);
        let bodyguard = self.board.free_bodyguards(team).find(is_named).map(|person| person.id);
        match (leads.then_some(leader).or(bodyguard), rolled) {
            (Some(id), _) => self.hand_over(seat, id),
            (None, Some(rolled)) => {
                self.bring_back(seat, team, rolled.person, joining.name.clone())
            }
            (None, None) if self.board.people.len() >= MAX_PEOPLE => {
                return Err(Refusal::not_now("The province has no room for another character."));
            }
            (None, None) => self.roll(seat, team, Class::Samurai, joining.name.clone(), log),
        }
        self.look();
        self.show_dice(seat, log);
        Ok(())
    }

    pub(super) fn show_dice(&self, seat: Seat, log: &mut Scribe) {
        if let Some(line) =
            log.step.is_watched().then(|| words::character(&self.board, seat)).flatten()
        {
            log.say(Audience::Seat(seat), || line);
        }
    }

    pub fn unseat(&mut self, seat: Seat) {
        self.release(seat);
        if let Some(player) = self.board.player_mut(seat) {
            player.seated = false;
        }
    }

    /// A leader or bodyguard stays in the game without its player; a rolled character does not.
    fn release(&mut self, seat: Seat) {
        let Some(id) = self.board.player(seat).map(|player| player.plays) else { return };
        self.board[id].seat = None;
        match (self.board[id].rank, self.board[id].team) {
            (Rank::Retainer, _) if self.board[id].is_active() => {
                self.remove(id, Status::Gone);
                self.board[id].seen = [None; 3];
            }
            (Rank::Bodyguard, Some(team)) => {
                self.board[id].serves = Some(self.board.leader(team).id)
            }
            _ => {}
        }
    }

    fn hand_over(&mut self, seat: Seat, id: PersonId) {
        self.board[id].seat = Some(seat);
        self.board[id].serves = None;
        if let Some(player) = self.board.player_mut(seat) {
            player.plays = id;
        }
        self.announce(id);
    }

    pub(super) fn take_over(&mut self, seat: Seat, id: PersonId) {
        self.release(seat);
        self.hand_over(seat, id);
    }

    /// A person keeps the character first rolled, on whichever side they sit.
    fn bring_back(&mut self, seat: Seat, team: Team, id: PersonId, name: Option<String>) {
        let spot = self.board.leader(team).spot;
        let person = &mut self.board[id];
        person.team = Some(team);
        if person.status == Status::Gone {
            (person.status, person.spot) = (Status::Active, spot);
        }
        if let Some(name) = name {
            person.name = Name::new(name);
        }
        self.hand_over(seat, id);
    }

    fn roll(
        &mut self,
        seat: Seat,
        team: Team,
        class: Class,
        name: Option<String>,
        log: &mut Scribe,
    ) {
        let id = self.board.next_id();
        let [d4, d10, d6] =
            [4, 10, 6].map(|sides| log.step.roll(sides, "character", u32::from(seat.0)));
        log.step.luck(seat, 0.5, f64::from(d4 + d10 + d6 - 3) / 17.0);
        let so_far =
            self.board.people.iter().filter(|person| person.rank == Rank::Retainer).count();
        let name = Name::new(name.unwrap_or_else(|| NAMES[so_far % NAMES.len()].to_owned()));
        let rolled = Rolled { person: id, d4, d10, d6, class, point: None };
        let (spot, gold) = (self.board.leader(team).spot, rolled.gold());
        self.board.people.push(Person {
            team: Some(team),
            spot,
            gold,
            ..Person::new(id, name, Rank::Retainer)
        });
        self.reshape(seat, rolled);
        self.hand_over(seat, id);
    }

    fn reshape(&mut self, seat: Seat, rolled: Rolled) {
        let (Some(stats), Some(player)) = (rolled.stats(), self.board.player_mut(seat)) else {
            return;
        };
        let old = player.rolled.replace(rolled).filter(|old| old.person == rolled.person);
        let person = &mut self.board[rolled.person];
        person.gold = (person.gold + rolled.gold()).saturating_sub(old.unwrap_or(rolled).gold());
        person.stats = stats;
        person.spy = rolled.class == Class::Spy;
    }

    /// Changes the class of a fresh character, or rolls a new one for a player who has lost theirs
    /// (T25).
    pub(super) fn choose_class(
        &mut self,
        seat: Seat,
        class: Class,
        name: Option<String>,
        log: &mut Scribe,
    ) {
        let Some(&Player { team, plays, rolled, .. }) = self.board.player(seat) else { return };
        let is_alive = self.board[plays].is_active();
        self.release(seat);
        match rolled.filter(|rolled| self.board[rolled.person].status == Status::Gone) {
            Some(rolled) => {
                self.bring_back(seat, team, rolled.person, name);
                self.reshape(seat, rolled.as_class(class));
            }
            None => self.roll(seat, team, class, name, log),
        }
        if let Some(player) = self.board.player_mut(seat).filter(|_| !is_alive) {
            (player.fresh, player.stance) = (true, Stance::default());
            let id = player.plays;
            log.public(|| format!("{} takes up the {}'s cause.", self.board.name(id), team.name()));
        }
    }

    pub(super) fn move_point(&mut self, seat: Seat, point: Option<Point>) {
        if let Some(rolled) = self.board.player(seat).and_then(|player| player.rolled) {
            self.reshape(seat, Rolled { point, ..rolled });
        }
    }

    /// Once a character has paid, given or been changed, it is what it is.
    pub(super) fn settle(&mut self, id: PersonId) {
        if let Some(player) = self.board[id].seat.and_then(|seat| self.board.player_mut(seat)) {
            player.fresh = false;
        }
    }
}
