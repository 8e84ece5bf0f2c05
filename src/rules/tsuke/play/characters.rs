//! Making a player's character (T3).

use super::{casualties, sightings, tell};
use crate::rules::seam::{Audience, Seat};
use crate::rules::tsuke::event::{CharacterNews, Resolution};
use crate::rules::tsuke::state::{
    Board, Class, Name, Options, Person, PersonId, Player, Point, Rank, Rolled, Stance, Status,
    Team,
};
use crate::rules::tsuke::text;

/// Tells a player how their character was rolled, if it was.
pub fn show_dice(board: &Board, seat: Seat, res: &mut Resolution) {
    if let Some(rolled) = board.player(seat).and_then(Player::own_dice) {
        res.emit(Audience::Seat(seat), || CharacterNews::Rolled(rolled).into());
    }
}

/// Parts a player from their character. A leader or bodyguard stays in the game; a rolled character
/// does not.
pub fn release(board: &mut Board, seat: Seat) {
    let Some(id) = board.player(seat).map(|player| player.plays) else { return };
    board[id].seat = None;
    if board[id].rank == Rank::Retainer && board[id].is_active() {
        casualties::remove(board, id, Status::Gone);
        board[id].seen = [None; 3];
    } else if let (Rank::Bodyguard, Some(team)) = (board[id].rank, board[id].team) {
        board[id].serves = Some(board.leader(team).id);
    }
}

pub fn assign(board: &mut Board, seat: Seat, id: PersonId) {
    (board[id].seat, board[id].serves) = (Some(seat), None);
    if let Some(player) = board.player_mut(seat) {
        player.plays = id;
    }
    sightings::announce(board, id);
}

pub fn take_over(board: &mut Board, seat: Seat, id: PersonId) {
    release(board, seat);
    assign(board, seat, id);
}

/// A person keeps the character first rolled, on whichever side they sit.
pub fn bring_back(board: &mut Board, seat: Seat, team: Team, id: PersonId, name: Option<String>) {
    let spot = board.leader(team).spot;
    let person = &mut board[id];
    person.team = Some(team);
    if person.status == Status::Gone {
        (person.status, person.spot) = (Status::Active, spot);
    }
    if let Some(name) = name {
        person.name = Name::new(name);
    }
    assign(board, seat, id);
}

pub fn roll(
    board: &mut Board,
    seat: Seat,
    team: Team,
    class: Class,
    name: Option<String>,
    res: &mut Resolution,
) {
    let id = board.next_id();
    let dice = board.options.starting(class);
    let [d4, d10, d6] =
        dice.map(|it| it.throw(|sides| res.roll(sides, "character", u32::from(seat.0))));
    let (least, span) =
        dice.iter().map(|it| it.spread()).fold((0, 0), |all, one| (all.0 + one.0, all.1 + one.1));
    if span > 0 {
        res.luck(seat, 0.5, f64::from(d4 + d10 + d6 - least) / f64::from(span));
    }
    let so_far = board.people.iter().filter(|person| person.rank == Rank::Retainer).count();
    let name = Name::new(name.unwrap_or_else(|| text::outcome::retainer_name(board, so_far)));
    let rolled = Rolled { person: id, d4, d10, d6, class, point: None };
    let (spot, gold) = (board.leader(team).spot, rolled.gold(&board.options));
    let blank = Person::new(id, name, Rank::Retainer);
    board.people.push(Person { team: Some(team), spot, gold, ..blank });
    apply_dice(board, seat, rolled);
    assign(board, seat, id);
}

fn apply_dice(board: &mut Board, seat: Seat, rolled: Rolled) {
    let options = &{ board.options };
    let (Some(stats), Some(player)) = (rolled.stats(options), board.player_mut(seat)) else {
        return;
    };
    let old = player.rolled.replace(rolled).filter(|old| old.person == rolled.person);
    let person = &mut board[rolled.person];
    person.gold =
        (person.gold + rolled.gold(options)).saturating_sub(old.unwrap_or(rolled).gold(options));
    person.stats = stats;
    person.spy = rolled.class == Class::Spy;
}

/// After a change of options in the lobby, each throw keeps its place between the worst and the best.
pub fn refit(board: &mut Board, before: &Options) {
    let options = board.options;
    for at in 0..board.players.len() {
        let Player { rolled: Some(old), fresh: true, .. } = board.players[at] else { continue };
        let [was, now] = [before, &options].map(|it| it.starting(old.class));
        let [d4, d10, d6] = [(0, old.d4), (1, old.d10), (2, old.d6)].map(|(nth, thrown)| {
            let ((old_least, old_span), (least, span)) = (was[nth].spread(), now[nth].spread());
            least
                + (thrown.saturating_sub(old_least) * span + old_span / 2)
                    .checked_div(old_span)
                    .unwrap_or(span / 2)
        });
        let mut rolled = Rolled { d4, d10, d6, ..old };
        rolled.point = rolled.stats(&options).and(rolled.point);
        let stats = rolled.stats(&options).filter(|stats| Some(*stats) != old.stats(before));
        board.players[at].rolled = Some(rolled);
        let person = &mut board[rolled.person];
        person.stats = stats.unwrap_or(person.stats);
        person.gold = (person.gold + rolled.gold(&options)).saturating_sub(old.gold(before));
    }
}

/// Changes the class of a fresh character, or rolls a new one for a player who lost theirs (T25).
pub fn choose_class(
    board: &mut Board,
    seat: Seat,
    class: Class,
    name: Option<String>,
    res: &mut Resolution,
) {
    let Some(&Player { team, plays, rolled, .. }) = board.player(seat) else { return };
    let has_fallen = !board[plays].is_active();
    release(board, seat);
    match rolled.filter(|rolled| board[rolled.person].status == Status::Gone) {
        Some(rolled) => {
            bring_back(board, seat, team, rolled.person, name);
            apply_dice(board, seat, rolled.as_class(class));
        }
        None => roll(board, seat, team, class, name, res),
    }
    if has_fallen && let Some(player) = board.player_mut(seat) {
        (player.fresh, player.stance) = (true, Stance::default());
        tell::public(res, || CharacterNews::Replaced { new: player.plays, team });
    }
}

pub fn move_point(board: &mut Board, seat: Seat, point: Option<Point>) {
    if let Some(rolled) = board.player(seat).and_then(|player| player.rolled) {
        apply_dice(board, seat, Rolled { point, ..rolled });
    }
}

/// Ends a player's chance to remake a character, which has paid, given or been changed.
pub fn lock(board: &mut Board, id: PersonId) {
    if let Some(player) = board[id].seat.and_then(|seat| board.player_mut(seat)) {
        player.fresh = false;
    }
}
