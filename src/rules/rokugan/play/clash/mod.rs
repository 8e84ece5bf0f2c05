//! What the rest of the game does to its meetings and battles (R13 to R21).

mod dice;
mod end;
mod meeting;
mod step;
mod table;

use self::step::ClashStep;
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::event::{ClashEvent, Event};
use crate::rules::rokugan::order::Act;
use crate::rules::rokugan::state::{ArmyId, Clash, Fight, ProvinceId, Stage};
use crate::rules::seam::{Actor, Audience, WindowId};
use crate::rules::skeleton::Resolution;

/// The GM is told of a battle that outlasts this many turns (R19).
pub const STALLING_TURNS: u32 = 2;

/// Does something to the clash in a province, and plays on until a person must answer.
fn work_on(
    game: &mut Rokugan,
    at: ProvinceId,
    res: &mut Resolution<Event>,
    work: impl FnOnce(&mut ClashStep),
) {
    let Some(index) = game.clashes.iter().position(|clash| clash.at == at) else { return };
    let fight = game.clashes.remove(index).fight;
    let mut clash = ClashStep::new(game, res, at, fight);
    work(&mut clash);
    clash.note_participants();
    // Armies without a Warlord keep nobody waiting (R1).
    while !clash.is_over() && !clash.waits_for_a_person() {
        silence(&mut clash);
    }
    clash.note_standing();
    let is_over = clash.is_over();
    if is_over {
        end::disband(&mut clash);
    }
    let fight = clash.publish(is_over);
    if !is_over {
        game.clashes.insert(index, Clash { at, fight });
    }
}

fn work_on_all(
    game: &mut Rokugan,
    res: &mut Resolution<Event>,
    mut work: impl FnMut(&mut ClashStep),
) {
    let places: Vec<ProvinceId> = game.clashes.iter().map(|clash| clash.at).collect();
    for at in places {
        work_on(game, at, res, &mut work);
    }
}

fn silence(clash: &mut ClashStep) {
    match clash.fight.stage {
        Stage::Meeting => meeting::settle(clash),
        Stage::Go => dice::silent_go(clash),
        Stage::Round(round) => dice::fight_round(clash, round),
        Stage::Table { .. } => table::stop_asking(clash),
    }
}

/// Plays on wherever an army has just lost its Warlord.
pub fn resume_all(game: &mut Rokugan, res: &mut Resolution<Event>) {
    work_on_all(game, res, |_| {});
}

/// Has the armies in a province meet (R13), or join the battle there (R17).
pub fn gather(game: &mut Rokugan, at: ProvinceId, res: &mut Resolution<Event>) {
    let newcomers = game.board.free_armies_at(at);
    for army in &newcomers {
        game.board.token_mut(*army).held = true;
    }
    if game.clashes.iter().all(|clash| clash.at != at) {
        let fight = Fight::meeting(game.public.turn, std::iter::empty());
        game.clashes.push(Clash { at, fight });
    }
    work_on(game, at, res, |clash| meeting::admit(clash, newcomers));
}

/// Turns a meeting into a battle, whatever its Warlords have said.
pub fn force_battle(game: &mut Rokugan, at: ProvinceId, res: &mut Resolution<Event>) {
    work_on(game, at, res, |clash| {
        if clash.fight.is_meeting() {
            meeting::begin_battle(clash);
        }
    });
}

pub fn act(game: &mut Rokugan, by: Actor, army: ArmyId, act: &Act, res: &mut Resolution<Event>) {
    let Some(at) = game.clash_of(army).map(|clash| clash.at) else { return };
    work_on(game, at, res, |clash| match clash.fight.stage {
        Stage::Meeting => meeting::act(clash, army, act),
        Stage::Go => dice::take_go(clash, army, act),
        Stage::Round(_) => dice::pick(clash, army, act),
        Stage::Table { .. } => table::act(clash, by, army, act),
    });
}

pub fn close_window(game: &mut Rokugan, window: WindowId, res: &mut Resolution<Event>) {
    let open = game.clashes.iter().find(|clash| clash.fight.window_id(clash.at) == Some(window));
    if let Some(at) = open.map(|clash| clash.at) {
        work_on(game, at, res, silence);
    }
}

/// Does what a turn's close does to each clash (R13, R19), and returns the allies whose battles it
/// has ended.
pub fn close_turn(game: &mut Rokugan, res: &mut Resolution<Event>) -> Vec<ArmyId> {
    let mut at_peace = Vec::new();
    work_on_all(game, res, |clash| {
        if clash.fight.is_meeting() {
            meeting::settle(clash);
        } else if clash.fight.armies().all(|army| clash.is_friend_of_all(army)) {
            at_peace.extend(clash.fight.armies());
            clash.record(|| ClashEvent::AllAreAllies);
            clash.ended_in_peace = true;
        } else {
            outlast_turn(clash);
        }
    });
    at_peace
}

fn outlast_turn(clash: &mut ClashStep) {
    for fighter in &mut clash.fight.seated {
        fighter.cornered = false;
    }
    let (at, fight) = (clash.at, &clash.fight);
    let turns = clash.game.public.turn + 1 - fight.since;
    if turns >= STALLING_TURNS {
        let stalling = || Event::Stalling { at, armies: fight.armies().collect(), turns };
        clash.res.emit(Audience::Gm, stalling);
    }
    if fight.is_at_table()
        && !fight.waiting.is_empty()
        && let Some(acting) = fight.acting()
    {
        clash.next_go(acting);
    }
}

/// Takes armies out of their clashes, as the GM or a concession does.
pub fn pull_out(game: &mut Rokugan, armies: &[ArmyId], res: &mut Resolution<Event>) {
    work_on_all(game, res, |clash| end::pull_out(clash, armies));
}

/// Ends every clash as it stands, since the war is over.
pub fn break_off_all(game: &mut Rokugan, res: &mut Resolution<Event>) {
    for Clash { at, fight } in std::mem::take(&mut game.clashes) {
        let mut clash = ClashStep::new(game, res, at, fight);
        clash.note_standing();
        clash.record(|| ClashEvent::WarEnded);
        clash.publish(true);
    }
}
