//! The fields that `/gm edit` and a script's `expect` name.

mod story;

use super::Tsuke;
use super::event::{CharacterNews, Resolution, TroopNews};
use super::play::{allies, casualties, characters, places, sightings, tell, victory};
use super::state::{
    Board, Contingent, Control, Knows, MAX_BODY, Person, PersonId, Rank, Spot, Status, Team,
    TownId, Unit, Watcher,
};
use super::text::refusals;
use crate::rules::kit::fields::{Field, Fields, NONE, Typed};
use crate::rules::kit::named::Named;
use crate::rules::kit::scenario::MAX_TROOPS;
use crate::rules::seam::{Command, Piece, Refusal};
use crate::rules::skeleton::Edit;
use crate::text::{list, names};

#[derive(Clone, Copy, Debug)]
pub enum PieceId {
    Person(PersonId),
    Town(TownId),
}

const STATUS: &str = "status";
const TROOPS: &str = "troops";
/// The last fields of a person, which only an encounter or an ally has. They tell of themselves.
const OF_PROFILE: [&str; 3] = ["text", "price", "favour"];

static PERSON: Fields<Tsuke, PersonId, 14> = Fields::new([
    Field::new("at", place, set_place),
    Field::new("body", |game, id| game.board[id].stats.body.to_string(), set_body),
    Field::new("max_body", |game, id| game.board[id].stats.max_body().to_string(), set_max_body),
    Field::new("damage", |game, id| game.board[id].stats.damage().to_string(), set_damage),
    Field::new("gold", |game, id| game.board[id].gold.to_string(), set_gold),
    Field::new(TROOPS, troops, set_troops),
    Field::new("side", |game, id| side_name(&game.board, game.board[id].team).to_owned(), set_side),
    Field::new(STATUS, |game, id| game.board[id].status.name().to_owned(), set_status),
    Field::new("hostile", hostile, set_hostile),
    Field::new("items", items, |_, _, _, _| Err(refusals::items_not_editable())),
    Field::new(
        "pronouns",
        |game, id| game.board.pronouns(id).name().to_owned(),
        story::set_pronouns,
    ),
    Field::new(OF_PROFILE[0], story::text, story::set_text),
    Field::new(OF_PROFILE[1], story::price, story::set_price),
    Field::new(OF_PROFILE[2], story::favour, story::set_favour),
]);

static TOWN: Fields<Tsuke, TownId, 4> = Fields::new([
    Field::new(
        "garrison_prince",
        |game, town| game.board.garrison(Team::Prince, town).to_string(),
        |game, town, value, res| set_garrison(&mut game.board, Team::Prince, town, value, res),
    ),
    Field::new(
        "garrison_lord",
        |game, town| game.board.garrison(Team::Lord, town).to_string(),
        |game, town, value, res| set_garrison(&mut game.board, Team::Lord, town, value, res),
    ),
    Field::new("control", control, |_, _, _, _| Err(refusals::control_not_editable())),
    Field::new("text", story::place_text, story::set_place_text),
]);

type Edited = Result<(), Refusal>;

impl Edit for Tsuke {
    fn pieces(&self) -> Vec<Piece<PieceId>> {
        let board = &self.board;
        let people = board.roster(|it| it.rank != Rank::Retainer || it.status != Status::Gone);
        let people = people.into_iter().map(|(name, id)| {
            let piece = PERSON.piece(name, PieceId::Person(id));
            let lacking = if board[id].profile.is_some() { 0 } else { OF_PROFILE.len() };
            Piece { fields: &piece.fields[..piece.fields.len() - lacking], ..piece }
        });
        let towns = board.land.ids().map(|id| TOWN.piece(board.town(id), PieceId::Town(id)));
        people.chain(towns).collect()
    }

    fn field(&self, piece: PieceId, field: &str) -> String {
        match piece {
            PieceId::Person(id) => PERSON.get(self, id, field),
            PieceId::Town(town) => TOWN.get(self, town, field),
        }
    }

    fn edit(&mut self, piece: PieceId, field: &str, value: &str, res: &mut Resolution) -> Edited {
        match piece {
            PieceId::Person(id) => edit_person(self, id, field, value, res)?,
            PieceId::Town(town) => TOWN.set(self, town, field, value, res)?,
        }
        victory::check_leaders(&mut self.board);
        sightings::update(&mut self.board);
        places::greet(&mut self.board, res);
        Ok(())
    }
}

fn edit_person(
    game: &mut Tsuke,
    who: PersonId,
    field: &str,
    value: &str,
    res: &mut Resolution,
) -> Edited {
    let old_team = game.board[who].team;
    if !game.board[who].is_active() && field != STATUS {
        return Err(refusals::editing_the_fallen(&game.board[who]));
    }
    PERSON.set(game, who, field, value, res)?;
    if OF_PROFILE.contains(&field) {
        return Ok(());
    }
    characters::lock(&mut game.board, who);
    let news = || CharacterNews::Edited {
        who,
        field: field.to_owned(),
        value: PERSON.get(game, who, field),
    };
    // T12: a side's troops cannot hide.
    if field == TROOPS && old_team.is_some() {
        tell::public(res, news);
    } else {
        let teams = [old_team, game.board[who].team];
        for team in Team::BOTH.into_iter().filter(|team| teams.contains(&Some(*team))) {
            tell::side(res, team, news);
        }
    }
    Ok(())
}

fn amount(value: Typed) -> Result<u32, Refusal> {
    Command::parse_number(value.field, value.text)
}

fn side_name(board: &Board, team: Option<Team>) -> &str {
    team.map_or(NONE, |team| board.side(team))
}

fn place(game: &Tsuke, id: PersonId) -> String {
    let name = match game.board[id].spot {
        Spot::Town(town) => game.board.town(town),
        Spot::Road(_) => "road",
        Spot::Nowhere => NONE,
    };
    name.to_owned()
}

fn set_place(game: &mut Tsuke, id: PersonId, value: Typed, _: &mut Resolution) -> Edited {
    let board = &mut game.board;
    board.carry(id, Spot::Town(board.land.find(value.text)?));
    board[id].bound = None;
    board.plans.retain(|plan| plan.unit != Unit::Person(id));
    if board[id].is_free() {
        casualties::cut_ties(board, id);
    }
    Ok(())
}

fn set_body(game: &mut Tsuke, id: PersonId, value: Typed, res: &mut Resolution) -> Edited {
    match value.number(0..=MAX_BODY)? {
        0 => casualties::fall(&mut game.board, id, Status::Slain, res),
        body => {
            let stats = &mut game.board[id].stats;
            (stats.body, stats.raw_max_body) = (body, stats.raw_max_body.max(body as i32));
        }
    }
    Ok(())
}

fn set_max_body(game: &mut Tsuke, id: PersonId, value: Typed, _: &mut Resolution) -> Edited {
    let (stats, most) = (&mut game.board[id].stats, value.number(1..=MAX_BODY)?);
    (stats.body, stats.raw_max_body) = (stats.body.min(most), most as i32);
    Ok(())
}

fn set_damage(game: &mut Tsuke, id: PersonId, value: Typed, _: &mut Resolution) -> Edited {
    game.board[id].stats.raw_damage = value.number(1..=MAX_BODY)? as i32;
    Ok(())
}

fn set_gold(game: &mut Tsuke, id: PersonId, value: Typed, _: &mut Resolution) -> Edited {
    game.board[id].gold = amount(value)?;
    Ok(())
}

fn troops(game: &Tsuke, id: PersonId) -> String {
    (game.board[id].own_troops + game.board.troops_with(id)).to_string()
}

fn set_troops(game: &mut Tsuke, id: PersonId, value: Typed, _: &mut Resolution) -> Edited {
    let (board, troops) = (&mut game.board, amount(value)?);
    if let Some(team) = board[id].team {
        let (wanted, party) =
            (Contingent::new(team, board[id].spot, Some(id), troops), board.party(id));
        return resize(board, wanted, |contingent| contingent.is_with(&party));
    }
    if troops > MAX_TROOPS {
        return Err(refusals::too_many_for_an_encounter(value));
    }
    board[id].own_troops = troops;
    Ok(())
}

/// Makes some troops as many as `wanted` has, adding to it or taking from the newest.
fn resize(board: &mut Board, wanted: Contingent, which: impl Fn(&Contingent) -> bool) -> Edited {
    let have = board.count(&which);
    if board.total(wanted.team) - have + wanted.troops > MAX_TROOPS {
        return Err(refusals::too_many_for_a_side());
    }
    board.detach(have.saturating_sub(wanted.troops), which);
    board.enlist(Contingent { troops: wanted.troops.saturating_sub(have), ..wanted });
    Ok(())
}

fn set_side(game: &mut Tsuke, id: PersonId, value: Typed, _: &mut Resolution) -> Edited {
    let sides = Watcher::ALL.map(|Watcher(team)| (side_name(&game.board, team), team));
    let new_team = names::find(Team::WHAT, value.text, sides)
        .or_else(|error| Team::parse(value.text).map(Some).map_err(|_| error))?;
    let board = &mut game.board;
    let Person { team: old_team, spot, rank, .. } = board[id];
    if new_team == old_team {
        return Ok(());
    }
    if !board[id].is_follower() {
        return Err(refusals::cannot_change_sides(board));
    }
    if spot == Spot::Nowhere {
        return Err(refusals::not_on_the_map(&board[id]));
    }
    let troops =
        board.disband(|it| it.holder == Some(id)) + std::mem::take(&mut board[id].own_troops);
    board.regroup(u32::MAX, |it| it.source == Some(id), |it| it.source = None);
    casualties::cut_ties(board, id);
    match new_team {
        Some(team) => {
            allies::enrol(board, id, team, board.leader(team).id);
            let source = (rank == Rank::Ally).then_some(id);
            board.enlist(Contingent { source, ..Contingent::new(team, spot, Some(id), troops) });
        }
        None => (board[id].team, board[id].own_troops) = (None, troops),
    }
    if old_team.is_some() {
        sightings::witness(board, id, Watcher(old_team), Knows::Met);
    }
    Ok(())
}

fn set_status(game: &mut Tsuke, id: PersonId, value: Typed, res: &mut Resolution) -> Edited {
    let status =
        Status::parse_among(value.text, [Status::Active, Status::Slain, Status::Captured])?;
    let board = &mut game.board;
    match (board[id].status, status) {
        (Status::Active, Status::Active) => {}
        (Status::Active, fate) => casualties::fall(board, id, fate, res),
        (_, Status::Active) => revive(board, id),
        (_, fate) => board[id].status = fate,
    }
    if !board[id].is_follower() {
        sightings::announce(board, id);
    }
    Ok(())
}

/// Someone who fell on a road comes back beside their leader.
fn revive(board: &mut Board, id: PersonId) {
    let leader = board[id].team.map(|team| board.leader(team));
    let (spot, master) = (leader.map_or(Spot::Nowhere, |it| it.spot), leader.map(|it| it.id));
    let person = &mut board[id];
    person.status = Status::Active;
    person.serves = if person.is_follower() { master } else { None };
    person.stats.body = person.stats.body.max(1);
    if person.spot.town().is_none() {
        person.spot = spot;
    }
}

fn hostile(game: &Tsuke, id: PersonId) -> String {
    (game.board[id].hostile && game.board[id].is_free()).to_string()
}

fn set_hostile(game: &mut Tsuke, id: PersonId, value: Typed, _: &mut Resolution) -> Edited {
    if !game.board[id].is_free() {
        return Err(refusals::cannot_be_hostile());
    }
    game.board[id].hostile = value.flag()?;
    Ok(())
}

fn items(game: &Tsuke, id: PersonId) -> String {
    let carried: Vec<&str> = game.board.items_of(id).map(|item| item.name.as_str()).collect();
    if carried.is_empty() { NONE.to_owned() } else { list(carried) }
}

fn set_garrison(
    board: &mut Board,
    team: Team,
    town: TownId,
    value: Typed,
    res: &mut Resolution,
) -> Edited {
    let troops = amount(value)?;
    resize(board, Contingent::new(team, Spot::Town(town), None, troops), |it| {
        it.guards(team, town)
    })?;
    tell::public(res, || TroopNews::GarrisonEdited { team, town, troops });
    Ok(())
}

fn control(game: &Tsuke, town: TownId) -> String {
    let name = match game.board.control(town) {
        Control::Nobody => NONE,
        Control::Held(team) => game.board.side(team),
        Control::Contested => "contested",
    };
    name.to_owned()
}
