//! What the GM can read and edit.

use std::sync::Arc;

use super::Skyrim;
use super::check::actions::check_land;
use super::event::{Defeat, Event, WarEvent};
use super::parse::places::find_sector;
use super::play::audience::tell_all;
use super::play::flow::{Player, advance};
use super::play::land::{kill, reshape, shift_capital, unclaim};
use super::play::proposal::{accept, redraft};
use super::play::turn::{open_round, open_turn};
use super::play::victory::put_out;
use super::state::power::MAX_KEPT;
use super::state::{Hold, Power, Realm, Sector, Status, Talent, Terrain, War};
use super::text::refusals;
use crate::rules::kit::fields::{Field, Fields, Typed, or_none};
use crate::rules::kit::named::{Named, named};
use crate::rules::seam::{Command, Piece, Refusal};
use crate::rules::skeleton::{Edit, Resolution};
use crate::text::names;

/// The only fields that can be set before the start.
const LOBBY_FIELDS: [&str; 2] = ["terrain", "talent"];

#[derive(Clone, Copy, Debug)]
pub enum PieceId {
    Campaign,
    Hold(Hold),
    Leader(Hold, u8),
    Sector(Sector),
}

named! {
    pub enum HoldStatus("status") {
        Playing = ["playing"],
        Out = ["out"],
    }
}

named! {
    pub enum LeaderStatus("status") {
        Active = ["active"],
        Dead = ["dead"],
    }
}

static CAMPAIGN_FIELDS: Fields<Skyrim, (), 2> = Fields::new([
    Field::new(
        "active",
        |game, ()| or_none(game.war.is_running().then_some(game.war.turn.hold)),
        |game, (), typed, res| set_active(war_of(game), typed, res),
    ),
    Field::new(
        "round",
        |game, ()| game.war.round.to_string(),
        |game, (), typed, res| {
            let round = typed.number(1..=game.war.options.rounds)?;
            open_round(war_of(game), round, res);
            Ok(())
        },
    ),
]);

static HOLD_FIELDS: Fields<Skyrim, Hold, 8> = Fields::new([
    Field::new(
        "sectors",
        |game, hold| game.war.size_of(hold).to_string(),
        |_, _, _, _| Err(refusals::sectors_are_counted()),
    ),
    Field::new(
        "stones",
        |game, hold| or_none(game.war[hold].kept(Power::STONES)),
        |game, hold, typed, _| set_powers(&mut war_of(game)[hold], Power::STONES, typed),
    ),
    Field::new(
        "shouts",
        |game, hold| or_none(game.war[hold].kept(Power::SHOUTS)),
        |game, hold, typed, _| set_powers(&mut war_of(game)[hold], Power::SHOUTS, typed),
    ),
    Field::new(
        "cooldown",
        |game, hold| game.war[hold].cooldown.to_string(),
        |game, hold, typed, _| {
            war_of(game)[hold].cooldown = Command::parse_number(typed.field, typed.text)?;
            Ok(())
        },
    ),
    Field::new(
        "status",
        |game, hold| hold_status(&game.war, hold).name().to_owned(),
        |game, hold, typed, res| {
            if HoldStatus::parse(typed.text)? == HoldStatus::Out {
                put_out(war_of(game), hold, Defeat::ByGm, res);
            }
            Ok(())
        },
    ),
    Field::new(
        "talent",
        |game, hold| or_none(game.war[hold].talent.map(Talent::number)),
        |game, hold, typed, _| {
            let talent = Talent::numbered(Command::parse_number(typed.field, typed.text)?);
            war_of(game)[hold].talent =
                Some(talent.ok_or_else(|| refusals::not_a_talent(typed.field, typed.text))?);
            Ok(())
        },
    ),
    Field::new(
        "capital",
        |game, hold| {
            let realm = &game.war[hold];
            or_none((realm.status != Status::Out).then(|| game.war.map.name(realm.capital)))
        },
        |game, hold, typed, res| set_capital(war_of(game), hold, typed, res),
    ),
    Field::new(
        "allies",
        |game, hold| or_none(game.war[hold].allies.iter()),
        |_, _, _, _| Err(refusals::allies_are_chosen()),
    ),
]);

static LEADER_FIELDS: Fields<Skyrim, (Hold, u8), 2> = Fields::new([
    Field::new(
        "at",
        |game, (hold, index)| {
            or_none(game.war[hold].leader_at(index).map(|at| game.war.map.name(at)))
        },
        |game, (hold, index), typed, res| {
            // Leaders stand only on their own Hold's land, so the sector changes hands.
            let (to, war) = (find_sector(&game.war.map, typed.text)?, war_of(game));
            give(war, to, Some(hold), res)?;
            war[hold].put_leader(index, to);
            Ok(())
        },
    ),
    Field::new(
        "status",
        |game, (hold, index)| {
            let at = game.war[hold].leader_at(index);
            at.map_or(LeaderStatus::Dead, |_| LeaderStatus::Active).name().to_owned()
        },
        |game, (hold, index), typed, res| {
            let (at, home) = (game.war[hold].leader_at(index), game.war[hold].capital);
            match LeaderStatus::parse(typed.text)? {
                LeaderStatus::Active => war_of(game)[hold].put_leader(index, at.unwrap_or(home)),
                LeaderStatus::Dead if at.is_some() => kill(war_of(game), hold, index, None, res),
                LeaderStatus::Dead => {}
            }
            Ok(())
        },
    ),
]);

static SECTOR_FIELDS: Fields<Skyrim, Sector, 3> = Fields::new([
    Field::new(
        "owner",
        |game, sector| or_none(game.war.map.owner(sector)),
        |game, sector, typed, res| {
            let owner = (!is_nothing(typed))
                .then(|| game.war.find_hold(typed.text, game.war.playing()))
                .transpose()?;
            give(war_of(game), sector, owner, res)
        },
    ),
    Field::new(
        "terrain",
        |game, sector| game.war.map.terrain(sector).name().to_owned(),
        |game, sector, typed, res| set_terrain(war_of(game), sector, typed, res),
    ),
    Field::new(
        "castle",
        |game, sector| game.war.castles.contains(&sector).to_string(),
        |game, sector, typed, _| set_castle(war_of(game), sector, typed),
    ),
]);

impl Edit for Skyrim {
    fn pieces(&self) -> Vec<Piece<PieceId>> {
        let war = &*self.war;
        let mut ids = vec![PieceId::Campaign];
        for &hold in &war.order {
            ids.push(PieceId::Hold(hold));
            ids.extend(
                (0..war[hold].leaders.len() as u8).map(|index| PieceId::Leader(hold, index)),
            );
        }
        ids.extend(war.map.sectors().map(PieceId::Sector));
        ids.into_iter().map(|id| piece_of(war, id)).collect()
    }

    fn field(&self, piece: PieceId, field: &str) -> String {
        match piece {
            PieceId::Campaign => CAMPAIGN_FIELDS.get(self, (), field),
            PieceId::Hold(hold) => HOLD_FIELDS.get(self, hold, field),
            PieceId::Leader(hold, index) => LEADER_FIELDS.get(self, (hold, index), field),
            PieceId::Sector(sector) => SECTOR_FIELDS.get(self, sector, field),
        }
    }

    fn edit(
        &mut self,
        piece: PieceId,
        field: &str,
        value: &str,
        res: &mut Resolution<Event>,
    ) -> Result<(), Refusal> {
        if !self.war.is_running() && (self.war.has_started() || !LOBBY_FIELDS.contains(&field)) {
            return Err(refusals::edit_needs_war());
        }
        match piece {
            PieceId::Hold(hold) | PieceId::Leader(hold, _)
                if self.war[hold].status == Status::Out =>
            {
                Err(refusals::edit_of_fallen_hold(hold))
            }
            PieceId::Campaign => CAMPAIGN_FIELDS.set(self, (), field, value, res),
            PieceId::Hold(hold) => HOLD_FIELDS.set(self, hold, field, value, res),
            PieceId::Leader(hold, index) => {
                LEADER_FIELDS.set(self, (hold, index), field, value, res)
            }
            PieceId::Sector(sector) => SECTOR_FIELDS.set(self, sector, field, value, res),
        }?;
        redraft(war_of(self));
        tell_all(res, || WarEvent::Edited {
            piece: piece_of(&self.war, piece).name,
            field: field.to_owned(),
            value: self.field(piece, field),
        });
        advance(self, Player::Present, res);
        Ok(())
    }
}

fn piece_of(war: &War, id: PieceId) -> Piece<PieceId> {
    match id {
        PieceId::Campaign => CAMPAIGN_FIELDS.piece("campaign", id),
        PieceId::Hold(hold) => HOLD_FIELDS.piece(war.name_of(hold), id),
        PieceId::Leader(hold, index) => {
            LEADER_FIELDS.piece(format!("{} {}", war.name_of(hold), index + 1), id)
        }
        PieceId::Sector(sector) => SECTOR_FIELDS.piece(war.map.name(sector), id),
    }
}

fn war_of(game: &mut Skyrim) -> &mut War {
    Arc::make_mut(&mut game.war)
}

fn is_nothing(typed: Typed) -> bool {
    typed.is_none() || ["0", "unclaimed"].iter().any(|word| names::same(word, typed.text))
}

fn hold_status(war: &War, hold: Hold) -> HoldStatus {
    if war[hold].status == Status::Out { HoldStatus::Out } else { HoldStatus::Playing }
}

fn set_active(war: &mut War, typed: Typed, res: &mut Resolution<Event>) -> Result<(), Refusal> {
    let hold = war.find_hold(typed.text, war.playing())?;
    accept(war, res);
    open_turn(war, hold, res);
    Ok(())
}

/// Replaces a Hold's powers from one table.
fn set_powers(realm: &mut Realm, table: [Power; 6], typed: Typed) -> Result<(), Refusal> {
    let mut powers = Vec::new();
    if !is_nothing(typed) {
        for name in typed.text.split([',', '+']).flat_map(|part| part.split(" and ")) {
            powers.push(Power::parse_among(name, table)?);
        }
    }
    if powers.len() > MAX_KEPT {
        return Err(refusals::too_many_powers(typed));
    }
    realm.powers.retain(|power| !table.contains(power));
    realm.powers.extend(powers);
    Ok(())
}

fn set_capital(
    war: &mut War,
    hold: Hold,
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    let to = find_sector(&war.map, typed.text)?;
    if !war.owns(hold, to) || war.map.terrain(to) != Terrain::Land {
        return Err(refusals::unfit_capital(typed, hold));
    }
    shift_capital(war, hold, to, res);
    Ok(())
}

fn give(
    war: &mut War,
    sector: Sector,
    owner: Option<Hold>,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    if war.map.owner(sector) != owner {
        check_land(war, sector).map_err(|why| refusals::refusal(&war.map, why))?;
        if war.is_capital(sector) {
            return Err(refusals::capital_cannot_be_given());
        }
        unclaim(war, &[sector], res);
        war.set_owner(sector, owner);
    }
    Ok(())
}

fn set_terrain(
    war: &mut War,
    sector: Sector,
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    let sign = typed.text.trim().parse().ok().and_then(Terrain::of_sign);
    let is_titled = |kind: &&Terrain| names::same(war.titles.word(kind.name()), typed.text);
    let titled = Terrain::ALL.iter().find(is_titled).copied();
    let terrain = sign.or(titled).map_or_else(|| Terrain::parse(typed.text), Ok)?;
    if terrain == Terrain::Capital || war.is_capital(sector) {
        return Err(refusals::capital_cannot_be_drawn());
    }
    reshape(war, sector, terrain, res);
    Ok(())
}

fn set_castle(war: &mut War, sector: Sector, typed: Typed) -> Result<(), Refusal> {
    let castle = typed.flag()?;
    if castle && war.map.owner(sector).is_none() {
        return Err(refusals::castle_needs_owner());
    }
    war.sites.retain(|site| *site != sector);
    war.castles.retain(|at| *at != sector);
    war.castles.extend(castle.then_some(sector));
    Ok(())
}
