//! What the GM can read and edit. Victory waits for the close, so that a slip can be put right.

use std::sync::Arc;

use super::event::Event;
use super::play::{ground, muster, siege};
use super::state::{
    Arm, BattleKind, CAMPAIGN, Phase, PieceId, Rank, SIDES, SquadId, Status, WALLS, Zone,
};
use super::text::refusals;
use super::{Gor, check};
use crate::rules::kit::fields::{Field, Fields, Typed};
use crate::rules::kit::named::Named;
use crate::rules::kit::scenario::MAX_TROOPS;
use crate::rules::seam::{Audience, Piece, Refusal, SideId};
use crate::rules::skeleton::{Edit, Resolution};

static SQUAD_FIELDS: Fields<Gor, SquadId, 7> = Fields::new([
    Field::new("blood", |game, id| game.war[id].blood.to_string(), set_blood),
    Field::new("zone", |game, id| game.war[id].zone.name().to_owned(), set_zone),
    Field::new("arm", arm, set_arm),
    Field::new("side", |game, id| game.war.side_name(game.war[id].side).to_owned(), set_side),
    Field::new("status", |game, id| game.war[id].status.name().to_owned(), set_status),
    Field::new("mounted", |game, id| game.war[id].is_mounted().to_string(), set_mounted),
    Field::new("fought", |game, id| game.war[id].record.fought.to_string(), set_fought),
]);

static SIDE_FIELDS: Fields<Gor, SideId, 2> = Fields::new([
    Field::new("reserve", |game, side| game.war.city(side).reserve.to_string(), set_reserve),
    Field::new("defeats", |game, side| game.war.city(side).defeats.to_string(), set_defeats),
]);

static WALLS_FIELDS: Fields<Gor, (), 1> =
    Fields::new([Field::new("blood", |game, ()| game.war.battle.walls.to_string(), set_walls)]);

static CAMPAIGN_FIELDS: Fields<Gor, (), 2> = Fields::new([
    Field::read_only("phase", |game, ()| game.war.phase.name().to_owned()),
    Field::read_only("battle", |game, ()| game.war.battle.kind.name().to_owned()),
]);

impl Edit for Gor {
    fn pieces(&self) -> Vec<Piece<PieceId>> {
        let war = &*self.war;
        let squads = war.names().into_iter().zip(war.ids());
        let squads = squads.map(|(name, id)| SQUAD_FIELDS.piece(name, PieceId::Squad(id)));
        let sides = SIDES.map(|side| SIDE_FIELDS.piece(war.side_name(side), PieceId::Side(side)));
        let walls = WALLS_FIELDS.piece(WALLS, PieceId::Walls);
        let campaign = CAMPAIGN_FIELDS.piece(CAMPAIGN, PieceId::Campaign);
        squads.chain(sides).chain([walls, campaign]).collect()
    }

    fn field(&self, piece: PieceId, field: &str) -> String {
        match piece {
            PieceId::Squad(id) => SQUAD_FIELDS.get(self, id, field),
            PieceId::Side(side) => SIDE_FIELDS.get(self, side, field),
            PieceId::Walls => WALLS_FIELDS.get(self, (), field),
            PieceId::Campaign => CAMPAIGN_FIELDS.get(self, (), field),
        }
    }

    fn edit(
        &mut self,
        piece: PieceId,
        field: &str,
        value: &str,
        res: &mut Resolution<Event>,
    ) -> Result<(), Refusal> {
        match piece {
            PieceId::Squad(id) => SQUAD_FIELDS.set(self, id, field, value, res),
            PieceId::Side(side) => SIDE_FIELDS.set(self, side, field, value, res),
            PieceId::Walls => WALLS_FIELDS.set(self, (), field, value, res),
            PieceId::Campaign => CAMPAIGN_FIELDS.set(self, (), field, value, res),
        }?;
        if self.war.phase == Phase::Battle {
            ground::expose_ubars(Arc::make_mut(&mut self.war), res);
        }
        Ok(())
    }
}

/// Tells everyone of an edit.
fn announce(piece: PieceId, typed: Typed, res: &mut Resolution<Event>) {
    res.emit(Audience::All, || Event::Edited { piece, field: typed.field });
}

fn points(typed: Typed) -> Result<u32, Refusal> {
    typed.number(0..=MAX_TROOPS)
}

/// Drops the orders of a squad that may no longer be able to carry them out. In the muster they are
/// kept, since its choice of arm is among them.
fn drop_orders(game: &mut Gor, id: SquadId) {
    if game.war.phase != Phase::Muster {
        game.sheets[id.0].reset();
    }
}

fn set_blood(
    game: &mut Gor,
    id: SquadId,
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    let squad = &mut Arc::make_mut(&mut game.war)[id];
    squad.blood = points(typed)?;
    squad.record.last_loss = 0;
    if squad.blood == 0 {
        squad.set_status(Status::Dead);
    }
    announce(PieceId::Squad(id), typed, res);
    Ok(())
}

fn set_zone(
    game: &mut Gor,
    id: SquadId,
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    let zone = Zone::parse(typed.text)?;
    check::may_stand_in(&game.war, id, zone)?;
    Arc::make_mut(&mut game.war)[id].set_zone(zone);
    announce(PieceId::Squad(id), typed, res);
    Ok(())
}

/// The GM sees a choice that is still secret.
fn arm(game: &Gor, id: SquadId) -> String {
    game.sheets[id.0].arm.unwrap_or(game.war[id].arm).name().to_owned()
}

fn set_arm(
    game: &mut Gor,
    id: SquadId,
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    let (arm, piece) = (Arm::parse(typed.text)?, PieceId::Squad(id));
    check::may_have_arm(&game.war[id], arm)?;
    if game.war.phase.hides_arms() {
        game.sheets[id.0].arm = Some(arm);
        res.emit(Audience::Seat(game.war[id].seat), || Event::Edited { piece, field: typed.field });
    } else {
        game.sheets[id.0].arm = None;
        Arc::make_mut(&mut game.war)[id].set_arm(arm);
        announce(piece, typed, res);
    }
    Ok(())
}

fn set_side(
    game: &mut Gor,
    id: SquadId,
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    let side = game.war.scenario.find_side(typed.text)?;
    let squad = &mut Arc::make_mut(&mut game.war)[id];
    if side != squad.side {
        if squad.is_ubar() {
            return Err(refusals::ubar_keeps_his_side());
        }
        squad.side = side;
        squad.set_zone(Zone::Line);
    }
    drop_orders(game, id);
    announce(PieceId::Squad(id), typed, res);
    Ok(())
}

fn set_status(
    game: &mut Gor,
    id: SquadId,
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    let (status, walls_stand) = (Status::parse(typed.text)?, game.war.walls_stand());
    let squad = &mut Arc::make_mut(&mut game.war)[id];
    if squad.blood == 0 && !matches!(status, Status::Dead | Status::Scattered) {
        return Err(refusals::no_blood());
    }
    if status == Status::Scattered && squad.rank != Rank::Civilian {
        return Err(refusals::only_civilians_scatter());
    }
    // A squad that has left the battle comes back on its own line.
    if !squad.in_battle() && (walls_stand || squad.zone != Zone::Rear) {
        squad.zone = Zone::Line;
    }
    squad.set_status(status);
    drop_orders(game, id);
    announce(PieceId::Squad(id), typed, res);
    Ok(())
}

fn set_mounted(
    game: &mut Gor,
    id: SquadId,
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    let squad = &mut Arc::make_mut(&mut game.war)[id];
    let (mounted, is_cavalry) = (typed.flag()?, squad.arm == Arm::Cavalry);
    if mounted && !is_cavalry {
        return Err(refusals::no_mounts());
    }
    squad.record.dismounted = is_cavalry && !mounted;
    announce(PieceId::Squad(id), typed, res);
    Ok(())
}

fn set_fought(
    game: &mut Gor,
    id: SquadId,
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    Arc::make_mut(&mut game.war)[id].record.fought = typed.flag()?;
    announce(PieceId::Squad(id), typed, res);
    Ok(())
}

/// G4: this settles the reserve, and is told as that.
fn set_reserve(
    game: &mut Gor,
    side: SideId,
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    muster::settle(Arc::make_mut(&mut game.war), side, points(typed)?, res);
    Ok(())
}

fn set_defeats(
    game: &mut Gor,
    side: SideId,
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    let defeats = points(typed)?;
    if defeats >= game.war.options.battles_to_lose {
        return Err(refusals::too_many_defeats());
    }
    Arc::make_mut(&mut game.war).city_mut(side).defeats = defeats;
    announce(PieceId::Side(side), typed, res);
    Ok(())
}

fn set_walls(
    game: &mut Gor,
    (): (),
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    let (points, war) = (points(typed)?, Arc::make_mut(&mut game.war));
    if war.battle.kind != BattleKind::Siege {
        return Err(refusals::no_walls_in_the_field());
    }
    if points > 0 && war.squads.iter().any(|squad| squad.in_battle() && squad.zone.is_forward()) {
        return Err(refusals::walls_cannot_rise());
    }
    let they_fall = war.walls_stand() && points == 0;
    war.battle.walls = points;
    announce(PieceId::Walls, typed, res);
    if they_fall {
        siege::breach(war, res);
    }
    Ok(())
}
