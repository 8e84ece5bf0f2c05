//! The GM's hand on the clock, the pieces and the dice. Every act here is on the record.

use super::{Ask, need_unended, need_war, orders, past, said};
use crate::ledger::Act;
use crate::referee::campaign::{Campaign, Sitting, Status};
use crate::referee::pace::{duration, length_text};
use crate::referee::{Failure, Reply, cards};
use crate::rules::Registry;
use crate::rules::seam::{Audience, Card, Command, Game, Piece, Refusal, Tone, Window};
use crate::store::{Connection, history};
use crate::text::{bold, code, list, names, shorten};

/// The windows that a command names: by default the turn, or the short ones that its close opened.
fn named_windows(campaign: &Campaign, command: &Command) -> Result<Vec<Window>, Refusal> {
    need_war(campaign)?;
    let open: Vec<Window> = campaign.windows().into_iter().map(|(window, _)| window).collect();
    let turn = open.iter().find(|window| window.is_turn()).cloned();
    let Some(typed) = command.get("window") else {
        // A window that stands in for the turn, such as a veto, has no place; the fights beside it
        // go on.
        let main = turn.or_else(|| open.iter().find(|window| window.about.is_none()).cloned());
        return Ok(main.map_or(open, |main| vec![main]));
    };
    let kind = |window: &&Window| {
        names::same(window.id.name, typed) || (window.is_turn() && names::same("turn", typed))
    };
    let of_kind: Vec<Window> = open.iter().filter(kind).cloned().collect();
    if !of_kind.is_empty() {
        return Ok(of_kind);
    }
    Ok(vec![names::find(
        "open window",
        typed,
        open.into_iter().map(|window| (cards::window_name(campaign, &window), window)),
    )?])
}

pub fn close(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    let windows = named_windows(&sitting.campaign, ask.command())?;
    orders::need_in_time(&sitting.campaign, ask)?;
    // A GM who closes turns by hand is watching, so the campaign is not idle.
    sitting.campaign.desk.stirred = true;
    let closed = list(windows.iter().map(|window| cards::window_name(&sitting.campaign, window)));
    for window in windows {
        if sitting.campaign.windows().iter().any(|(open, _)| open.id == window.id) {
            let line = format!(
                "📋 The GM closed {} early.",
                cards::window_name(&sitting.campaign, &window)
            );
            sitting.record(Act::Notice);
            sitting.tell_concerned(&window, Card::note(line));
            sitting.act(Act::Close { window: window.id.to_string(), by_gm: true })?;
            sitting.settle()?;
        }
    }
    let sees_all = sitting.member.is_some_and(|member| sitting.campaign.sees_all(member));
    said(if sees_all { format!("✅ Closed: {closed}.") } else { "✅ Closed.".to_owned() })
}

pub fn extend(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    let by = i64::from(duration("by", ask.command().need("by")?)?) * 1000;
    for window in named_windows(&sitting.campaign, ask.command())? {
        sitting.campaign.clock_mut(&window).into_iter().for_each(|clock| clock.move_by(by));
        let what = format!("The GM moved the deadline by {}.", length_text(by));
        sitting.record(Act::Gm { what: what.clone() });
        sitting.explain_deadline(&window, &format!("📋 {what}"));
    }
    said(format!("✅ The deadline is {} later.", length_text(by)))
}

pub fn pause(sitting: &mut Sitting, _ask: &Ask) -> Result<Reply, Refusal> {
    need_war(&sitting.campaign)?;
    if sitting.campaign.desk.status == Status::Paused {
        return Err(Refusal::not_now(format!(
            "It is paused already. {} starts the clock again.",
            code("/gm resume")
        )));
    }
    sitting.pause();
    sitting.announce_gm(
        "The GM paused the campaign. The clock is stopped, and orders are still taken.".to_owned(),
    );
    said("✅ Paused.")
}

pub fn resume(sitting: &mut Sitting, _ask: &Ask) -> Result<Reply, Refusal> {
    need_war(&sitting.campaign)?;
    if sitting.campaign.desk.status != Status::Paused {
        return Err(Refusal::not_now("The campaign is not paused."));
    }
    sitting.announce_gm("The GM resumed the campaign.".to_owned());
    sitting.campaign.desk.alerts.clear();
    sitting.resume();
    said("✅ The clock runs again.")
}

pub fn find_piece(game: &dyn Game, typed: &str) -> Result<Piece<usize>, Refusal> {
    let mut pieces = game.pieces();
    Ok(pieces.swap_remove(names::position("piece", typed, pieces.iter().map(|piece| &piece.name))?))
}

/// Where pieces of different kinds share a name, the field tells which is meant.
pub fn find_field(
    game: &dyn Game,
    piece: &str,
    field: &str,
) -> Result<(Piece<usize>, &'static str), Refusal> {
    let mut pieces = game.pieces();
    pieces.retain(|piece| piece.fields.iter().any(|known| names::same(known, field)));
    let exact = pieces.iter().position(|known| names::same(&known.name, piece));
    let piece =
        match (exact, find_piece(game, piece)) {
            (Some(_), _) | (None, Err(_)) if !pieces.is_empty() => pieces.swap_remove(
                names::position("piece", piece, pieces.iter().map(|piece| &piece.name))?,
            ),
            (_, found) => found?,
        };
    let field = names::find("field", field, piece.fields.iter().map(|field| (*field, *field)))?;
    Ok((piece, field))
}

pub fn edit(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    need_unended(&sitting.campaign)?;
    let (game, command) = (sitting.campaign.game.as_ref(), ask.command());
    let (piece, field) = find_field(game, command.need("piece")?, command.need("field")?)?;
    let (was, value) =
        (game.field(piece.id, field).unwrap_or_default(), shorten(command.need("value")?, 200));
    let name = piece.name.clone();
    sitting.act(Act::Edit {
        piece: piece.id,
        name: piece.name,
        field: field.to_owned(),
        value: value.clone(),
    })?;
    if !sitting.has_told(Audience::All) {
        sitting.tell(
            Audience::All,
            Card::note("📋 The GM edited a piece. Those who may see it have been told."),
        );
    }
    let sees_all = sitting.member.is_some_and(|member| sitting.campaign.sees_all(member));
    let was = if sees_all { format!(" (it was {was})") } else { String::new() };
    said(format!("✅ {}: {field} is set to {value}{was}.", bold(name)))
}

pub fn dice(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    need_unended(&sitting.campaign)?;
    let typed = ask.command().need("next")?;
    let faces =
        typed.split([' ', ',']).filter(|face| !face.is_empty() && !names::same(face, "none"));
    let dice: Option<Vec<u32>> =
        faces.map(|face| face.parse().ok().filter(|face| (1..=100).contains(face))).collect();
    let dice = dice
        .filter(|dice| dice.len() <= 50)
        .ok_or_else(|| Refusal::value("next", typed, "up to 50 numbers from 1 to 100, or none"))?;
    let line = match dice.len() {
        0 => "The GM took back the set dice.".to_owned(),
        count => {
            format!("The GM set how the next {} will fall.", crate::text::count(count, "roll"))
        }
    };
    sitting.record(Act::SetDice { dice });
    sitting.tell(Audience::All, Card::note(format!("📋 {line}")).tone(Tone::Warning));
    said(format!("✅ {line} A number that does not fit its die is passed over."))
}

pub async fn undo(
    db: &mut Connection,
    registry: &Registry,
    sitting: &mut Sitting,
    _ask: &Ask<'_>,
) -> Result<Reply, Failure> {
    let campaign = &sitting.campaign;
    if campaign.desk.status == Status::Ended {
        return Err(Refusal::not_now(
            "The end has revealed the seed and every secret, so it cannot be undone.",
        )
        .into());
    }
    need_war(campaign)?;
    let row = history::undo_point(db, campaign.id).await?.filter(|_| campaign.desk.can_undo);
    let row = row.ok_or_else(|| {
        Refusal::not_now("There is no close to undo. Only the last one can be undone, once.")
    })?;
    let game = past::open(db, registry, campaign, row).await?;
    sitting.record(Act::Undo);
    sitting.restore(game);
    let line = format!(
        "The GM undid the last close. It is {} again, with the orders as they stood; the dice will be fresh.",
        bold(sitting.campaign.game.title())
    );
    sitting.tell(Audience::All, Card::new("↩️ Undone").line(&line).tone(Tone::Warning));
    Ok(said(format!("✅ {line}"))?)
}
