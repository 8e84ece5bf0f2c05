//! The pieces that the GM can read and change.

use super::Rokugan;
use super::event::Event;
use super::parse::lookup;
use super::play::{armies, clash};
use super::state::{ArmyId, Phase, ProvinceId, RoomKind, Token};
use super::text::refusals;
use crate::rules::kit::fields::{Field, Fields, NONE, Typed, or_none};
use crate::rules::kit::ids::Id;
use crate::rules::kit::named::{Named, named};
use crate::rules::kit::scenario::MAX_TROOPS;
use crate::rules::seam::{Audience, Piece, Refusal, SideId};
use crate::rules::skeleton::{Edit, Resolution};
use crate::text::names;

const MAX_RESOURCES: u32 = 99;
const MAX_RETURN_TURN: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceId {
    Army(ArmyId),
    Province(ProvinceId),
    Clan(SideId),
}

named! {
    pub enum Status("status") {
        Free = ["free"],
        Meeting = ["meeting"],
        Fighting = ["fighting"],
        Defeated = ["defeated"],
    }
}

static ARMY: Fields<Rokugan, ArmyId, 6> = Fields::new([
    Field::new(
        "at",
        |game, army| {
            or_none(game.board.token(army).at.map(|at| game.public.land.province_name(at)))
        },
        set_position,
    ),
    Field::new("status", |game, army| status(game, army).name().to_owned(), set_status),
    Field::new("resources", |game, army| game.strength(army).resources.to_string(), set_resources),
    Field::new(
        "force",
        |game, army| if game.is_gone(army) { 0 } else { game.force(army) }.to_string(),
        set_force,
    ),
    Field::new(
        "warlord",
        |game, army| or_none(game.public.leader(army).map(|seat| game.public.member_name(seat))),
        set_warlord,
    ),
    Field::new(
        "returns",
        |game, army| or_none(game.is_gone(army).then_some(game.board.token(army).returns)),
        set_return_turn,
    ),
]);

static PROVINCE: Fields<Rokugan, ProvinceId, 1> = Fields::new([Field::new(
    "control",
    |game, at| or_none(game.board.owner(at).map(|clan| game.public.land.clan_name(clan))),
    set_control,
)]);

static CLAN: Fields<Rokugan, SideId, 1> = Fields::new([Field::new(
    "reserve",
    |game, clan| game.court(clan).reserve.to_string(),
    set_reserve,
)]);

impl Edit for Rokugan {
    fn pieces(&self) -> Vec<Piece<PieceId>> {
        let land = &self.public.land;
        // Where a clan and a province share a name, it means the province.
        let has_own_name =
            |clan: &SideId| land.provinces.iter().all(|it| it.name != land.clan_name(*clan));
        let armies = self.public.armies().map(PieceId::Army);
        let clans = self.public.active.iter().filter(has_own_name).map(PieceId::Clan);
        let all = armies.chain(land.province_ids().map(PieceId::Province)).chain(clans);
        all.map(|id| piece(self, id)).collect()
    }

    fn field(&self, piece: PieceId, field: &str) -> String {
        match piece {
            PieceId::Army(army) => ARMY.get(self, army, field),
            PieceId::Province(at) => PROVINCE.get(self, at, field),
            PieceId::Clan(clan) => CLAN.get(self, clan, field),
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
            PieceId::Army(_) if !matches!(self.public.phase, Phase::Orders | Phase::Veto) => {
                Err(refusals::army_not_editable())
            }
            PieceId::Army(army) => ARMY.set(self, army, field, value, res),
            PieceId::Province(at) => PROVINCE.set(self, at, field, value, res),
            PieceId::Clan(clan) => CLAN.set(self, clan, field, value, res),
        }
    }
}

fn piece(game: &Rokugan, id: PieceId) -> Piece<PieceId> {
    let land = &game.public.land;
    match id {
        PieceId::Army(army) => ARMY.piece(land.army_name(army), id),
        PieceId::Province(at) => PROVINCE.piece(land.province_name(at), id),
        PieceId::Clan(clan) => CLAN.piece(land.clan_name(clan), id),
    }
}

/// Tells these audiences the new value of the field that was typed.
fn announce(
    game: &Rokugan,
    id: PieceId,
    Typed { field, .. }: Typed,
    audiences: impl IntoIterator<Item = Audience>,
    res: &mut Resolution<Event>,
) {
    for to in audiences {
        res.emit(to, || Event::Edited {
            piece: piece(game, id).name,
            field,
            value: game.field(id, field),
        });
    }
}

fn status(game: &Rokugan, army: ArmyId) -> Status {
    match game.clash_of(army) {
        Some(clash) if clash.fight.is_meeting() => Status::Meeting,
        Some(_) => Status::Fighting,
        None if game.is_gone(army) => Status::Defeated,
        None => Status::Free,
    }
}

/// Who is told an army's strength: the war room during a battle, and otherwise its Warlord.
fn strength_audience(game: &Rokugan, army: ArmyId) -> Option<Audience> {
    if status(game, army) == Status::Fighting {
        Some(RoomKind::War.audience())
    } else {
        game.public.leader(army).map(Audience::Seat)
    }
}

fn set_position(
    game: &mut Rokugan,
    army: ArmyId,
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    if typed.is_none() {
        defeat(game, army, res);
        return Ok(());
    }
    let at = game.public.land.find_province(typed.text)?;
    if game.board.token(army).at != Some(at) {
        put(game, army, at, res);
    }
    Ok(())
}

fn set_status(
    game: &mut Rokugan,
    army: ArmyId,
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    let at = game.board.token(army).at;
    let contested =
        at.filter(|at| game.board.clans_at(*at).count() > 1).ok_or_else(refusals::no_rival_there);
    match Status::parse(typed.text)? {
        Status::Defeated => defeat(game, army, res),
        Status::Free => put(game, army, at.unwrap_or(game.public.land.capital_of(army)), res),
        Status::Meeting => {
            let at = contested?;
            if game.clashes.iter().any(|clash| clash.at == at && !clash.fight.is_meeting()) {
                return Err(refusals::battle_there());
            }
            hold(game, at, res);
        }
        Status::Fighting => {
            let at = contested?;
            hold(game, at, res);
            clash::force_battle(game, at, res);
        }
    }
    Ok(())
}

fn set_resources(
    game: &mut Rokugan,
    army: ArmyId,
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    let resources = typed.number(0..=MAX_RESOURCES)?;
    let strength = game.strength_mut(army);
    (strength.resources, strength.bowed) = (resources, strength.bowed.min(resources));
    announce(game, PieceId::Army(army), typed, strength_audience(game, army), res);
    if status(game, army) != Status::Fighting {
        game.court_mut(army.clan()).dealt[army.slot()] = resources;
        announce(game, PieceId::Army(army), typed, [RoomKind::Court(army.clan()).audience()], res);
    }
    Ok(())
}

fn set_force(
    game: &mut Rokugan,
    army: ArmyId,
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    if game.is_gone(army) {
        return Err(refusals::force_off_map());
    }
    game.strength_mut(army).force = Some(typed.number(1..=MAX_TROOPS)?);
    announce(game, PieceId::Army(army), typed, strength_audience(game, army), res);
    Ok(())
}

fn set_warlord(
    game: &mut Rokugan,
    army: ArmyId,
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    let warlord = if typed.is_none() {
        None
    } else {
        Some(lookup::commander(&game.public, army.clan(), typed.text)?)
    };
    armies::appoint(game, army, warlord, res);
    clash::resume_all(game, res);
    Ok(())
}

fn set_return_turn(
    game: &mut Rokugan,
    army: ArmyId,
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    if !game.is_gone(army) {
        return Err(refusals::return_on_map());
    }
    game.board.token_mut(army).returns = typed.number(1..=MAX_RETURN_TURN)?;
    announce(game, PieceId::Army(army), typed, [RoomKind::Map.audience()], res);
    Ok(())
}

fn set_control(
    game: &mut Rokugan,
    at: ProvinceId,
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    let land = &game.public.land;
    let clans = land.clan_ids().map(|clan| (land.clan_name(clan), Some(clan)));
    game.board.control[at.index()] = names::find("clan", typed.text, clans.chain([(NONE, None)]))?;
    announce(game, PieceId::Province(at), typed, [RoomKind::Map.audience()], res);
    Ok(())
}

fn set_reserve(
    game: &mut Rokugan,
    clan: SideId,
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    game.court_mut(clan).reserve = typed.number(0..=MAX_RESOURCES)?;
    announce(game, PieceId::Clan(clan), typed, [RoomKind::Court(clan).audience()], res);
    Ok(())
}

/// Puts an army in a province, where it meets nobody until the next close.
fn put(game: &mut Rokugan, army: ArmyId, at: ProvinceId, res: &mut Resolution<Event>) {
    res.emit(RoomKind::Map.audience(), || Event::PutByGm { army, at });
    clash::pull_out(game, &[army], res);
    *game.board.token_mut(army) = Token::free_in(at);
    game.board.trails.retain(|trail| trail.army != army);
}

fn hold(game: &mut Rokugan, at: ProvinceId, res: &mut Resolution<Event>) {
    res.emit(RoomKind::Map.audience(), || Event::HeldByGm(at));
    clash::gather(game, at, res);
}

fn defeat(game: &mut Rokugan, army: ArmyId, res: &mut Resolution<Event>) {
    if game.is_gone(army) {
        return;
    }
    let warlord = game.public.leader(army).map(Audience::Seat);
    for to in warlord.into_iter().chain([RoomKind::Map.audience()]) {
        res.emit(to, || Event::RemovedByGm(army));
    }
    clash::pull_out(game, &[army], res);
    let resources = armies::remove(game, army, res);
    armies::add_to_reserve(game, army, resources, res);
}
