//! `/gm edit` and `dice`.

use super::edit_menu::{self, Stage};
pub use super::pieces::{MAX_VALUE_CHARS, find_field};
use super::{answer, blind, changes, inbox, pieces};
use crate::ledger::{Act, perform};
use crate::referee::campaign::inbox::Item;
use crate::referee::ids::MemberId;
use crate::referee::present::buttons::{Action, Pick};
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::request::guards::need_not_ended;
use crate::referee::transaction::{CampaignTx, Ending, answers};
use crate::report::Weight;
use crate::rules::dice::FastRng;
use crate::rules::seam::{Audience, Card, Game, Piece, Refusal, Step, Tone};
use crate::text::{bold, count, names, plain, typed};

fn act(piece: Piece<usize>, field: &str, value: &str) -> Act {
    let (field, value) = (field.to_owned(), pieces::value_for(field, value));
    Act::Edit { piece: piece.id, name: piece.name, field, value }
}

pub fn edit(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let campaign = &tx.campaign;
    need_not_ended(campaign)?;
    if !tx.author_sees_all() {
        return edit_blind(tx, request);
    }
    let gm = inbox::gm_of(campaign, &request.caller)?;
    let item = request.command.get("item").map(|item| inbox::find_item(campaign, gm, item));
    let item = item.transpose()?;
    let (piece, field, value) =
        match edit_menu::next(campaign, request, item.as_ref().map(|it| it.key))? {
            Stage::Has(piece, field, value) => (piece, field, value),
            Stage::Asks(reply) => {
                tx.ending = Ending::Discard;
                return Ok(reply);
            }
        };
    if let Some(item) = item {
        return add_to_answer(tx, gm, item, &format!("{}.{field} = {value}", plain(&piece.name)));
    }
    let was = campaign.game.field(piece.id, field).unwrap_or_default();
    let (name, shown) = (bold(&piece.name), pieces::value_for(field, &value));
    let again = Action::run(format!("gm edit piece:{}", Pick::of(&piece.name)));
    let again = again.button(campaign.id, "Edit it further…", Weight::Quiet);
    answers::edit(tx, vec![act(piece, field, &value)])?;
    let reply = Reply::text(format!("✅ {name}: {field} is set to {shown} (it was {was})."));
    let by_menu = request.caller.pressed() || request.caller.sent_form();
    Ok(if by_menu { reply.with_buttons([again]).replacing() } else { reply })
}

/// The change is made when the item's answer is told.
fn add_to_answer(
    tx: &mut CampaignTx,
    gm: MemberId,
    mut item: Item,
    change: &str,
) -> Result<Reply, Refusal> {
    let draft = answer::draft_of(&mut item, gm);
    let earlier = draft.changes.iter().map(|changes| plain(changes) + "\n").collect::<String>();
    let written = earlier + change;
    changes::read(tx.campaign.game.as_ref(), &written)?;
    draft.changes = Some(typed(&written));
    let reply = Reply::from(inbox::item_message(&tx.campaign, gm, &item)).replacing();
    tx.campaign.state.inbox.put_back(item);
    Ok(reply)
}

/// A list of pieces or values would show secrets, so a GM with a seat gets a form.
fn edit_blind(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let [piece, field, value] = ["piece", "field", "value"].map(|name| request.command.get(name));
    let (Some(piece), Some(field), Some(value)) = (piece, field, value) else {
        let mut reply = request.form(tx.campaign.id, &[], &[]);
        if let Some(form) = &mut reply.form {
            form.boxes.retain(|one| one.name != "item");
            form.boxes.iter_mut().for_each(|one| one.required = true);
        }
        return Ok(reply);
    };
    // A refused act spoils its transaction, so it is tried on a copy first.
    let read = |game: &dyn Game| {
        let act = find_field(game, piece, field).map(|(piece, field)| act(piece, field, value))?;
        perform(game.copy().as_mut(), &act, &mut Step::unwatched(&mut FastRng::new(0)))?;
        Ok(act)
    };
    blind::attempt(tx, request, read, CampaignTx::act)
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
