//! `/status`, and the lines above a player's buttons.

use super::orders::{act, stance};
use crate::rules::seam::{Card, Seat, Tone};
use crate::rules::tsuke::fight::{Kind, Melee};
use crate::rules::tsuke::model::{Board, Person, Phase, Point, Rank, Spot, Status, Team, Unit};
use crate::rules::tsuke::play::{Eyes, View};
use crate::rules::tsuke::read::Asker;
use crate::text::{bold, code, count, italic, list};

/// How a player's character was rolled, if it was.
pub fn character(board: &Board, seat: Seat) -> Option<String> {
    let rolled = board
        .player(seat)
        .and_then(|player| player.rolled.filter(|rolled| rolled.person == player.plays))?;
    let (damage, body, gold) = rolled.class.bonuses();
    let point = match rolled.point {
        Some(Point::ToBody) => " One point is moved to Body.",
        Some(Point::ToDamage) => " One point is moved to Damage.",
        None => "",
    };
    let (name, class) = (bold(board.name(rolled.person)), rolled.class.name());
    let dice = format!(
        "Damage {}{damage:+}, Body {}+{body} and gold {}+{gold}",
        rolled.d4, rolled.d10, rolled.d6
    );
    Some(format!("{name}, {class}, rolled {dice}.{point}"))
}

/// How the war stands, in a line.
pub fn tally(board: &Board) -> String {
    let [prince, lord] = Team::BOTH.map(|team| board.total(team));
    let (held, needed) = (board.towns_held(Team::Prince), board.options.towns_to_win);
    format!(
        "Troops: Prince {}, Lord {}. The Prince holds {} of the {} he needs.",
        bold(prince),
        bold(lord),
        bold(held),
        count(needed, "town")
    )
}

/// T12: every army and garrison of a side, with its size. Plain garrisons share a line.
pub fn armies(board: &Board, team: Team) -> Vec<String> {
    let (mut lines, mut garrisons) = (Vec::new(), Vec::new());
    for spot in board.camps(team) {
        let weary = board.troops_at(team, spot) - board.fit_at(team, spot);
        let notes = [
            (weary > 0).then(|| format!(" ({weary} weary)")),
            spot.town()
                .filter(|town| board.holds(team.enemy(), *town))
                .map(|_| " (contested)".to_owned()),
            spot.next_town()
                .filter(|(_, left)| *left > 0)
                .map(|(_, left)| format!(" ({} to go)", count(left, "day"))),
        ];
        let notes: String = notes.into_iter().flatten().collect();
        match spot.town().filter(|_| super::captains(board, team, spot).is_empty()) {
            Some(town) => garrisons.push(format!(
                "{} {}{notes}",
                board.town(town),
                board.troops_at(team, spot)
            )),
            None => lines.push(format!(
                "{} {}{notes}",
                super::army(board, team, spot),
                board.land.place(spot)
            )),
        }
    }
    lines.extend((!garrisons.is_empty()).then(|| format!("Garrisons: {}", garrisons.join(", "))));
    lines
}

/// One of the viewer's own characters, in a line.
pub fn own_line(board: &Board, person: &Person) -> String {
    let name = &person.name.full;
    if !person.is_active() {
        return format!("{name}: {}", person.status.name());
    }
    let master = person.serves.filter(|master| board[*master].spot == person.spot);
    let place = master.map_or_else(
        || board.land.place(person.spot),
        |master| format!("with {}", board.short(master)),
    );
    let troops = board.count(|band| band.holder == Some(person.id));
    let extras = [
        (person.gold > 0).then(|| format!("{} gold", person.gold)),
        (troops > 0).then(|| count(troops, "troop")),
        person.spy.then(|| "spy".to_owned()),
        person.lure.then(|| "can lure".to_owned()),
    ];
    let things = board.things_of(person.id).map(|item| super::item(item));
    let facts: Vec<String> = [super::stats(person.stats)]
        .into_iter()
        .chain(extras.into_iter().flatten())
        .chain(things)
        .collect();
    format!(
        "{} {place}: {}",
        if person.is_follower() { name.clone() } else { bold(name) },
        facts.join(", ")
    )
}

/// The enemy characters whose whereabouts a side knows, or once knew.
pub fn sightings(view: &View, only_fresh: bool) -> Vec<String> {
    let board = &view.board;
    let line = |person: &Person| {
        let seen = view.sighting(person).filter(|seen| seen.team.is_some())?;
        let (name, place) = (&person.name.full, board.land.place(seen.spot));
        let is_beside = view.team().is_some_and(|team| {
            seen.spot.town().is_some() && board.senior_at(team, seen.spot).is_some()
        });
        match seen.status {
            Status::Active if seen.spot == Spot::Nowhere => None,
            Status::Active if seen.now && is_beside => {
                Some(format!("{} {place}: {}", bold(name), super::stats(person.stats)))
            }
            Status::Active if seen.now => {
                (board.troops_with(person.id) == 0).then(|| format!("{name} {place}"))
            }
            _ if only_fresh => None,
            Status::Active => Some(format!("{name}: last seen {place} on day {}", seen.day)),
            fate => Some(format!("{name}: {}", fate.name())),
        }
    };
    board.people.iter().filter_map(line).collect()
}

fn encounters(view: &View) -> Vec<String> {
    let board = &view.board;
    let known = board
        .people
        .iter()
        .filter(|it| it.is_free() && (it.spot != Spot::Nowhere || view.eyes == Eyes::Gm));
    let line = |person: &Person| {
        let place = if person.spot == Spot::Nowhere {
            "waits to be spawned".to_owned()
        } else {
            board.land.place(person.spot)
        };
        format!(
            "{} {place}{}",
            super::stranger(board, person.id),
            if person.claimed { ", claimed by you" } else { "" }
        )
    };
    known.map(line).collect()
}

fn side_card(board: &Board, team: Team) -> Card {
    let own = board
        .people
        .iter()
        .filter(|person| person.team == Some(team) && person.status != Status::Gone);
    let secrets = board
        .members(team)
        .filter_map(|it| Some(format!("{}: {}", it.name.short, italic(&it.secret.as_ref()?.text))));
    let card = Card::new(format!("The {}'s side", team.name())).tone(Tone::Colour(team.colour()));
    card.lines(own.map(|person| own_line(board, person))).field("Secrets", secrets)
}

pub fn status(view: &View) -> Vec<Card> {
    let board = &view.board;
    let title = match board.day {
        0 => board.land.name.clone(),
        day => format!("Day {day} of {}", board.options.days),
    };
    let mut war = Card::new(title).line(tally(board));
    for team in Team::BOTH {
        war = war.field(format!("The {}'s troops", team.name()), armies(board, team));
    }
    let mut cards = vec![war];
    match view.team() {
        Some(team) => {
            let stance = view.player().map(|player| stance(board, &player.stance, player.plays));
            let card = side_card(board, team)
                .field("Enemies seen", sightings(view, false))
                .field("Encounters", encounters(view));
            cards.push(card.field("Your stance", stance));
        }
        None if view.eyes == Eyes::Gm => {
            cards.extend(Team::BOTH.map(|team| side_card(board, team)));
            let offers = board.offers.iter().map(|offer| super::offer(board, *offer));
            cards.push(
                Card::new("Encounters").lines(encounters(view)).field("Offers to answer", offers),
            );
        }
        None => {}
    }
    cards
}

pub fn brief(view: &View) -> Vec<String> {
    let Some(asker) = Asker::of(view) else {
        let offers = view.board.offers.iter().map(|offer| super::offer(&view.board, *offer));
        return [tally(&view.board)].into_iter().chain(offers).collect();
    };
    let (board, me) = (asker.board, asker.me());
    if let Some(lines) = in_fight(&asker) {
        return lines;
    }
    let mut lines = Vec::new();
    if me.is_active() {
        let (troops, place) = (count(board.troops_with(me.id), "troop"), board.land.place(me.spot));
        lines.push(format!(
            "You are {place}: {}, {} gold, {troops}.",
            super::stats(me.stats),
            me.gold
        ));
        let party = board.party(me.id);
        lines.extend(
            (party.len() > 1).then(|| {
                format!("With you: {}.", list(party[1..].iter().map(|id| board.short(*id))))
            }),
        );
        lines.extend(surroundings(&asker));
    } else {
        lines.push(format!("{} is {}.", me.name.full, me.status.name()));
    }
    if asker.may_roll() && board.phase != Phase::Over {
        lines.push(match me.is_active() {
            true => {
                "Until your first day ends you may change class, move a point, or play a bodyguard."
                    .to_owned()
            }
            false => format!("Choose a new character below, or with {}.", code("/tsuke roll")),
        });
    }
    let unit = asker.focus();
    if board.phase == Phase::Orders && board.may_order(asker.player, unit) {
        if unit != Unit::Person(me.id) {
            lines.push(format!("The buttons order {}.", bold(super::unit(board, unit))));
        }
        let bound = me.bound.filter(|_| unit == Unit::Person(me.id));
        lines.push(match (board.plan(asker.team, unit), board.spot_of(unit), bound) {
            (Some(planned), ..) => format!("Today: {}.", act(board, asker.team, unit, planned)),
            (_, Spot::Road(leg), _) => {
                format!("{} more to {}.", count(leg.left(), "day"), board.town(leg.to))
            }
            (_, _, Some(march)) => {
                format!("The march to {} goes on, unless you change it.", board.town(march.to))
            }
            _ => "No order yet today.".to_owned(),
        });
    }
    lines
}

/// Who else is where the player's character is.
fn surroundings(asker: &Asker) -> Vec<String> {
    let (board, me) = (asker.board, asker.me());
    let here = || board.people.iter().filter(|person| asker.faces(me.id, person.id));
    let foes: Vec<String> =
        here().filter(|it| it.team.is_some()).map(|it| it.name.full.clone()).collect();
    let hostile = board.troops_at(asker.team.enemy(), me.spot);
    let foes: Vec<String> =
        foes.into_iter().chain((hostile > 0).then(|| count(hostile, "troop"))).collect();
    let garrison = me.spot.town().map_or(0, |town| board.garrison(asker.team, town));
    let mut lines =
        Vec::from_iter((garrison > 0).then(|| format!("Your side's garrison here: {garrison}.")));
    lines.extend((!foes.is_empty()).then(|| format!("{} {}.", bold("Enemies here:"), list(foes))));
    lines.extend(
        here()
            .filter(|it| it.is_free() && it.rank == Rank::Ally)
            .map(|it| format!("Here: {}.", super::stranger(board, it.id))),
    );
    lines
}

fn in_fight(asker: &Asker) -> Option<Vec<String>> {
    let ((fight, camp), board) = (asker.fight()?, asker.board);
    let melee = Melee::of(board, fight);
    let side =
        |camp: usize| match fight.kind {
            Kind::Battle => count(fight.camps[camp].strength(board), "troop"),
            Kind::Duel => list(melee.0[camp].iter().map(|it| {
                format!("{} (Body {}, Damage {})", board.short(it.id), it.body, it.damage)
            })),
        };
    let picks = (melee.picker() == Some(camp)).then(|| "Your side picks the pairs.".to_owned());
    let round = bold(format!("Round {} is next.", fight.round + 1));
    Some(
        [round, format!("You: {}.", side(camp)), format!("They: {}.", side(1 - camp))]
            .into_iter()
            .chain(picks)
            .collect(),
    )
}
