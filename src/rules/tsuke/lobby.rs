//! Sides, seats and rooms (T1).

use super::event::Resolution;
use super::play::{characters, day, sightings};
use super::state::{Board, Class, MAX_PEOPLE, Phase, Player, Role, Rolled, Team};
use super::text::refusals;
use super::{Tsuke, text};
use crate::rules::kit::named::Named;
use crate::rules::seam::{Extent, Joining, Refusal, Room, Seat, SeatInfo, Side, SideId};
use crate::rules::skeleton::Lobby;
use crate::text::names;

const MAX_RETAINERS: usize = 5;

impl Lobby for Tsuke {
    fn sides(&self) -> Vec<Side> {
        let side = |team: Team| Side {
            name: self.board.side(team).to_owned(),
            aliases: &[],
            colour: self.board.colour(team),
            open_roles: open_roles(&self.board, team),
        };
        Team::BOTH.map(side).into()
    }

    fn cast_name(&self, side: SideId, typed: &str) -> Option<String> {
        let word = format!(" {} ", names::fold(typed));
        let mut free = self.board.free_bodyguards(Team::of(side)).map(|person| &person.name.full);
        free.find(|name| format!(" {} ", names::fold(name)).contains(&word)).cloned()
    }

    fn join(&mut self, seat: Seat, joining: &Joining, res: &mut Resolution) -> Result<(), Refusal> {
        let team = Team::of(joining.side);
        let role = if joining.role == Role::Leader.name() { Role::Leader } else { Role::Retainer };
        let is_back = |player: &Player| player.team == team && self.board.role(player) == role;
        if self.board.phase != Phase::Lobby && self.board.player(seat).is_some_and(is_back) {
            return Ok(());
        }
        if self.board.phase == Phase::Closing {
            return Err(refusals::joining_in_fight());
        }
        self.leave(seat);
        let board = &mut self.board;
        if !is_open(board, team, role) {
            return Err(refusals::role_taken(board, team, role));
        }
        let rolled = add_player(board, seat, team, role);
        let name = joining.name.clone();
        let ready_made = match role {
            Role::Leader => Some(board.leader(team)),
            Role::Retainer => {
                board.free_bodyguards(team).find(|it| name.as_ref() == Some(&it.name.full))
            }
        };
        match (ready_made.map(|person| person.id), rolled) {
            (Some(id), _) => characters::assign(board, seat, id),
            (None, Some(rolled)) => characters::bring_back(board, seat, team, rolled.person, name),
            (None, None) if board.people.len() >= MAX_PEOPLE => {
                return Err(refusals::no_room_to_join(board));
            }
            (None, None) => characters::roll(board, seat, team, Class::Samurai, name, res),
        }
        sightings::update(board);
        characters::show_dice(board, seat, res);
        Ok(())
    }

    fn leave(&mut self, seat: Seat) {
        characters::release(&mut self.board, seat);
        if let Some(player) = self.board.player_mut(seat) {
            player.seated = false;
        }
    }

    fn seat_info(&self, seat: Seat) -> Option<SeatInfo> {
        let player = self.board.player(seat)?;
        Some(SeatInfo {
            side: player.team.side(),
            role: self.board.role(player).name(),
            title: self.board.name(player.plays).to_owned(),
            leads: self.board.chief(player.team) == Some(seat),
            badge: Some(text::status::badge(&self.board, player.team)),
        })
    }

    fn start(&mut self, res: &mut Resolution) -> Result<(), Refusal> {
        if let Some(team) = Team::BOTH.into_iter().find(|team| self.board.chief(*team).is_none()) {
            return Err(refusals::side_has_no_player(&self.board, team));
        }
        sightings::update(&mut self.board);
        day::open(&mut self.board, res);
        Ok(())
    }

    fn rooms(&self) -> Vec<Room> {
        let room = |team: Team| Room {
            id: team.room(),
            name: text::status::room_name(&self.board, team),
            topic: text::status::room_topic(&self.board, team),
            side: Some(team.side()),
            badges: vec![text::status::badge(&self.board, team)],
        };
        Team::BOTH.map(room).into()
    }

    fn extent(&self) -> Extent {
        Extent {
            most_players: Some(2 * (1 + MAX_RETAINERS as u32)),
            most_rounds: Some(self.board.options.days),
            usual_rounds: &[("tsuke", 25)],
            ..Extent::default()
        }
    }

    fn lineup(&self) -> Vec<(SideId, &'static str)> {
        Role::ALL
            .iter()
            .flat_map(|role| Team::BOTH.map(|team| (team.side(), role.name())))
            .collect()
    }
}

pub fn open_roles(board: &Board, team: Team) -> Vec<&'static str> {
    Role::ALL.iter().filter(|role| is_open(board, team, **role)).map(|role| role.name()).collect()
}

fn is_open(board: &Board, team: Team, role: Role) -> bool {
    match role {
        Role::Leader => board.leader(team).seat.is_none(),
        Role::Retainer => {
            let retainers = board.seated().filter(|it| it.team == team && board.role(it) == role);
            retainers.count() < MAX_RETAINERS
        }
    }
}

/// Gives a seat a new record, which keeps the dice that it has rolled before. Returns those.
fn add_player(board: &mut Board, seat: Seat, team: Team, role: Role) -> Option<Rolled> {
    let rolled = board.player_mut(seat).and_then(|player| player.rolled);
    let fresh = role == Role::Retainer && (board.phase == Phase::Lobby || rolled.is_none());
    let player = Player { rolled, fresh, ..Player::new(seat, team, board.leader(team).id) };
    board.players.retain(|player| player.seat != seat);
    let at = board.players.partition_point(|player| player.seat < seat);
    board.players.insert(at, player);
    rolled
}
