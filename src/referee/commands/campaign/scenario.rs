//! `/campaign scenario`.

use crate::referee::bundle::{self, Dressing, MAX_ZIP_BYTES};
use crate::referee::campaign::cast::Look;
use crate::referee::campaign::{Campaign, world};
use crate::referee::ids::MemberId;
use crate::referee::instance::Referee;
use crate::referee::present::buttons::{Action, Scope};
use crate::referee::protocol::Reply;
use crate::referee::request::guards::need_sees_all;
use crate::referee::request::{Handled, NotDone, ParsedRequest, locate};
use crate::report::{Attachment, File, Menu, Message, Row};
use crate::rules::Registry;
use crate::rules::seam::{BuiltIn, Refusal};
use crate::text::{code, count, plain};

pub fn built_in(registry: &Registry, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let scenario = registry.built_in(request.command.need("scenario")?)?;
    let file = File {
        name: format!("{}.toml", scenario.name),
        bytes: scenario.text.into(),
        caption: None,
    };
    let text = format!(
        "Change it in any text editor, then attach it to {}.",
        code("/campaign create file:")
    );
    Ok(Message::text(text).with(Attachment::File(file)).into())
}

/// A GM's own world. Anyone else is offered the built-in ones.
pub async fn own(referee: &Referee, request: &ParsedRequest<'_>) -> Result<Handled, NotDone> {
    let (mut db, caller) = (referee.store().read().await?, &request.caller);
    let campaign = locate::if_any(&mut db, referee.registry(), caller).await?;
    let Some(campaign) = campaign.filter(|campaign| caller.is_gm(campaign)) else {
        return Ok(Handled::Reply(menu(referee.registry()).into()));
    };
    // The first member made the campaign, so its lobby holds nothing that she did not bring.
    if campaign.state.started || campaign.state.gms != [MemberId(0)] {
        need_sees_all(&campaign, caller)?;
    }
    let text = world::present_text(&mut db, referee.registry(), &campaign).await?;
    let dressing = Dressing::of_campaign(&mut db, &campaign, &text, seated(&campaign)).await?;
    drop(db);
    let why = "This campaign's scenario cannot be made into a file.";
    let (file, left_out) = bundle::pack(&plain(&campaign.state.name), &text, &dressing)
        .ok_or_else(|| Refusal::not_now(why))?;
    let mut text = format!(
        "Your world as it stands before the first turn, secrets and all. To play it again, attach \
         it to {}.",
        code("/campaign create file:")
    );
    if left_out > 0 {
        let (portraits, most) = (count(left_out, "portrait"), MAX_ZIP_BYTES >> 20);
        text += &format!("\n⚠️ It lacks {portraits}, since Discord takes at most {most} MiB.");
    }
    Ok(Handled::Reply(Message::text(text).with(Attachment::File(file)).into()))
}

/// The scenario's own characters who are played from a seat. One whom a player named is theirs.
fn seated(campaign: &Campaign) -> Vec<(String, Look<'_>)> {
    let titles = campaign.seats().map(|(seat, _)| (seat, campaign.title_of(seat)));
    let own = titles.filter(|(_, title)| plain(title) == *title);
    own.map(|(seat, title)| (title.clone(), campaign.state.cast.look_of_seat(seat, &title)))
        .collect()
}

fn menu(registry: &Registry) -> Message {
    let item = |scenario: &BuiltIn| {
        let action = Action::run(format!("campaign scenario scenario:{}", scenario.name));
        action.item(Scope::NONE, scenario.name, Some(scenario.about.to_owned()))
    };
    let menu = Menu {
        id: "scenario".into(),
        heading: "Pick a scenario".into(),
        items: registry.built_ins().map(item).collect(),
    };
    let text = "Which built-in scenario's file do you want? Only its GM can have a campaign's own.";
    Message { rows: vec![Row::Menu(menu)], ..Message::text(text) }
}
