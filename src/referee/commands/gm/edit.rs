//! `/gm edit` and `dice`.

use super::blind;
use crate::ledger::{Act, perform};
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::request::guards::need_not_ended;
use crate::referee::transaction::CampaignTx;
use crate::rules::dice::FastRng;
use crate::rules::seam::{Audience, Card, Game, Piece, Refusal, Step, Tone};
use crate::text::{bold, count, names, shorten};

/// Of what is typed as the value of a field or an option.
pub const MAX_VALUE_CHARS: usize = 200;

pub fn find_piece(game: &dyn Game, typed: &str) -> Result<Piece<usize>, Refusal> {
    let mut pieces = game.pieces();
    Ok(pieces.swap_remove(names::position("piece", typed, pieces.iter().map(|piece| &piece.name))?))
}

/// Finds a piece and its field. Where pieces of different kinds share a name, the field decides.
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

pub fn edit(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    need_not_ended(&tx.campaign)?;
    let command = &request.command;
    let (piece, field) = (command.need("piece")?, command.need("field")?);
    let value = shorten(command.need("value")?, MAX_VALUE_CHARS);
    let act = |piece: Piece<usize>, field: &str| Act::Edit {
        piece: piece.id,
        name: piece.name,
        field: field.to_owned(),
        value: value.clone(),
    };
    if !tx.author_sees_all() {
        // A refused act spoils its transaction, so it is tried on a copy first.
        let read = |game: &dyn Game| {
            let act = find_field(game, piece, field).map(|(piece, field)| act(piece, field))?;
            perform(game.copy().as_mut(), &act, &mut Step::unwatched(&mut FastRng::new(0)))?;
            Ok(act)
        };
        return blind::attempt(tx, request, read, CampaignTx::act);
    }
    let game = tx.campaign.game.as_ref();
    let (piece, field) = find_field(game, piece, field)?;
    let (name, was) = (bold(&piece.name), game.field(piece.id, field).unwrap_or_default());
    tx.act(act(piece, field))?;
    if !tx.has_told(Audience::All) {
        tx.tell(
            Audience::All,
            Card::note("📋 The GM edited a piece. Those who may see it have been told."),
        );
    }
    Ok(Reply::text(format!("✅ {name}: {field} is set to {value} (it was {was}).")))
}

pub fn dice(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    need_not_ended(&tx.campaign)?;
    let typed = request.command.need("next")?;
    let faces =
        typed.split([' ', ',']).filter(|face| !face.is_empty() && !names::same(face, "none"));
    let dice: Option<Vec<u32>> =
        faces.map(|face| face.parse().ok().filter(|face| (1..=100).contains(face))).collect();
    let dice = dice
        .filter(|dice| dice.len() <= 50)
        .ok_or_else(|| Refusal::value("next", typed, "up to 50 numbers from 1 to 100, or none"))?;
    let line = match dice.len() {
        0 => "The GM took back the set dice.".to_owned(),
        rolls => format!("The GM set how the next {} will fall.", count(rolls, "roll")),
    };
    tx.record(Act::SetDice { dice });
    tx.tell(Audience::All, Card::note(format!("📋 {line}")).tone(Tone::Warning));
    Ok(Reply::text(format!("✅ {line} A number that does not fit its die is skipped.")))
}
