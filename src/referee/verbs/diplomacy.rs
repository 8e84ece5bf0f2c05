//! What players say to each other and to the referee: letters, draws, conceding, being away.

use super::{Ask, need_unended, need_war, orders, said, seat};
use crate::ledger::Act;
use crate::referee::Reply;
use crate::referee::action::Action;
use crate::referee::campaign::{Campaign, Letter, Sitting};
use crate::report::Weight;
use crate::rules::seam::{Audience, Card, Letters, Outcome, Refusal, SideId};
use crate::text::{bold, code, list, typed};

const MAX_LETTERS: usize = 10;

pub fn letter(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    let (campaign, command) = (&sitting.campaign, ask.command());
    need_war(campaign)?;
    let from = seat(campaign, ask)?;
    let to = campaign.find_seat(command.need("to")?)?;
    let sent = || campaign.desk.letters.iter().filter(|letter| letter.from == from);
    let limited = |letter: &Letter| campaign.game.letters(from, letter.to) == Letters::OneATurn;
    match campaign.game.letters(from, to) {
        _ if to == from => return Err(Refusal::unreadable("That is your own seat.")),
        Letters::Never(why) => return Err(Refusal::not_yours(why)),
        Letters::OneATurn if sent().any(limited) => {
            return Err(Refusal::not_now("Only one such letter can go in a turn."));
        }
        _ if sent().count() >= MAX_LETTERS => {
            return Err(Refusal::not_now(format!("You can send {MAX_LETTERS} letters a turn.")));
        }
        _ => {}
    }
    let Some(text) = command.get("text").map(typed) else {
        return Ok(ask.form(campaign.id, &format!("letter to:#{}", to.0), &[]));
    };
    let receipt = format!(
        "✅ Your letter reaches {} at the next close. It reveals no place, and the GM can read it.",
        bold(campaign.title_of(to))
    );
    sitting.record(Act::Letter { from, to, text: text.clone() });
    sitting.campaign.desk.letters.push(Letter { from, to, text });
    said(receipt)
}

/// The side that this seat speaks for.
fn led_side(campaign: &Campaign, ask: &Ask) -> Result<SideId, Refusal> {
    need_war(campaign)?;
    let place = campaign.game.place(seat(campaign, ask)?).filter(|place| place.leads);
    let why = format!(
        "Only a side's leader can do that. To give up your own seat, use {}.",
        code("/leave")
    );
    place.map(|place| place.side).ok_or_else(|| Refusal::not_yours(why))
}

pub fn concede(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    let side = led_side(&sitting.campaign, ask)?;
    sitting.record(Act::Notice);
    sitting.tell(
        Audience::All,
        Card::note(format!("🏳️ {} concedes.", bold(sitting.campaign.side_name(side)))),
    );
    sitting.act(Act::Concede { side })?;
    said("✅ You have conceded.")
}

pub fn draw(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    let side = led_side(&sitting.campaign, ask)?;
    orders::need_in_time(&sitting.campaign, ask)?;
    let campaign = &mut sitting.campaign;
    if ask.pressed() && campaign.desk.draw.is_empty() {
        return Err(Refusal::not_now(format!(
            "That offer lapsed with its turn. To make a new one, use {}.",
            code("/draw")
        )));
    }
    if campaign.desk.draw.contains(&side) {
        return Err(Refusal::not_now("Your offer stands already, until this turn closes."));
    }
    campaign.desk.draw.push(side);
    let places = campaign.seats().filter_map(|(seat, _)| campaign.game.place(seat));
    let mut undecided: Vec<SideId> = places
        .filter(|place| place.leads && !campaign.desk.draw.contains(&place.side))
        .map(|place| place.side)
        .collect();
    undecided.sort();
    undecided.dedup();
    if undecided.is_empty() {
        sitting.end(Some(Outcome {
            winners: Vec::new(),
            how: "agreed draw".into(),
            story: "All sides have agreed to a draw.".into(),
        }));
        return said("✅ The draw is agreed.");
    }
    let waiting = list(undecided.into_iter().map(|side| campaign.side_name(side)));
    let line = format!(
        "🤝 {} offers a draw. It needs {waiting} to agree before this turn closes.",
        bold(campaign.side_name(side))
    );
    let agree = Action::run("draw").button(campaign.id, "Agree to a draw", Weight::Quiet);
    sitting.tell(Audience::All, Card::note(line));
    sitting.offer(Audience::All, [agree]);
    said("✅ Your offer stands until this turn closes. A computer never agrees to one.")
}

pub fn away(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    need_unended(&sitting.campaign)?;
    let (seat, away) = (seat(&sitting.campaign, ask)?, ask.command().flag("back")? != Some(true));
    sitting.campaign.chair_mut(seat).into_iter().for_each(|chair| chair.away = away);
    said(match away {
        true => format!(
            "✅ No more reminders from this campaign, until {}. Turns still close without you.",
            code("/away back:true")
        ),
        false => {
            "✅ Welcome back. You will be reminded before a close if you have no order.".to_owned()
        }
    })
}
