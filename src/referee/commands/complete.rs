//! The completers that the command table names. Each lists only what its caller may know.

use super::gm::{edit_menu, pieces};
use super::row::{Context, Query};
use super::{help, orders, rulebook};
use crate::referee::campaign::options;
use crate::referee::pace::Pace;
use crate::referee::present::cards;
use crate::referee::request::guards::gm_viewer;
use crate::referee::timing::{Extension, Schedule};
use crate::rules::seam::{Actor, Command, Letters, Seat, Side, SideId, Strength, Who};
use crate::text::names;

fn owned<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    names.into_iter().map(str::to_owned).collect()
}

pub fn scenarios(context: &Context, _: &Command) -> Vec<String> {
    owned(context.registry.built_ins().map(|scenario| scenario.name))
}

pub fn rule_sets(context: &Context, _: &Command) -> Vec<String> {
    owned(context.registry.infos().map(|info| info.name))
}

pub fn calculators(context: &Context, _: &Command) -> Vec<String> {
    owned(context.registry.infos().flat_map(|info| info.calculators).map(|one| one.name))
}

pub fn strengths(_: &Context, _: &Command) -> Vec<String> {
    owned(Strength::ALL.map(Strength::name))
}

pub fn help_topics(context: &Context, _: &Command) -> Vec<String> {
    help::topics(&context.families)
}

pub fn rule_topics(context: &Context, command: &Command) -> Vec<String> {
    rulebook::rule_set(context, command).ok().flatten().map(rulebook::topics).unwrap_or_default()
}

pub fn turn_lengths(_: &Context, command: &Command) -> Vec<String> {
    paces(command.get("turn"))
}

/// What has been typed, if it is valid, and then some examples.
fn paces(typed: Option<&str>) -> Vec<String> {
    let typed = typed.filter(|typed| Schedule::parse(typed).is_ok());
    let set_days = ["weekdays 20:00 Europe/London", "Mon, Wed, Fri 20:00 America/New_York"];
    owned(typed.into_iter().chain(Pace::EXAMPLES).chain(set_days))
}

pub fn durations(query: &Query) -> Vec<String> {
    let typed = query
        .request
        .command
        .get(query.option)
        .filter(|typed| Extension::parse(typed, query.campaign.state.pace.zone()).is_ok());
    owned(typed.into_iter().chain(["1m", "5m", "15m", "1h", "6h", "1d"]))
}

/// What the rule set suggests, from the view of whoever would give the command.
pub fn from_rules(query: &Query) -> Vec<String> {
    let (campaign, caller) = (query.campaign, &query.request.caller);
    let viewer = match caller.actor(campaign) {
        Ok(Actor::Gm) if !caller.sees_all(campaign) => return Vec::new(),
        Ok(actor) if caller.needs.who != Who::Anyone => actor.viewer(),
        _ => caller.viewer(campaign),
    };
    campaign.view(viewer).suggest(&query.request.for_rules(), query.option)
}

pub fn given_orders(query: &Query) -> Vec<String> {
    let given = query.campaign.view(query.request.caller.viewer(query.campaign)).given();
    let open = given.into_iter().filter(|given| given.cancel.is_some());
    open.map(|given| given.text).chain([orders::ALL.to_owned()]).collect()
}

pub fn sides(query: &Query) -> Vec<String> {
    query.campaign.game.sides().into_iter().map(|side| side.name).collect()
}

/// The sides that have a seat, or room for one.
pub fn sides_to_join(query: &Query) -> Vec<String> {
    let sides = query.campaign.game.sides().into_iter().zip((0..=u8::MAX).map(SideId));
    let in_play = |(side, id): &(Side, SideId)| {
        !side.open_roles.is_empty() || query.campaign.seats_of(*id).next().is_some()
    };
    sides.filter(in_play).map(|(side, _)| side.name).collect()
}

pub fn winners(query: &Query) -> Vec<String> {
    sides(query).into_iter().chain(["draw".to_owned()]).collect()
}

/// In the lobby, the roles that the chosen side has open. Otherwise all of them.
pub fn roles(query: &Query) -> Vec<String> {
    let campaign = query.campaign;
    let side = query.request.command.get("side").and_then(|side| campaign.find_side(side).ok());
    let roles = match side.and_then(|side| campaign.game.sides().into_iter().nth(side.index())) {
        Some(side) if !side.open_roles.is_empty() && !campaign.state.started => {
            owned(side.open_roles)
        }
        _ => owned(campaign.game.info().roles.iter().copied()),
    };
    roles.into_iter().map(|role| campaign.game.role_title(&role).unwrap_or(role)).collect()
}

pub fn seats(query: &Query) -> Vec<String> {
    query.campaign.seats().map(|(seat, _)| query.campaign.describe(seat)).collect()
}

/// The seats that the caller can write to.
pub fn recipients(query: &Query) -> Vec<String> {
    let campaign = query.campaign;
    let Ok(from) = query.request.caller.seat(campaign) else { return Vec::new() };
    let reachable =
        |to: &Seat| *to != from && !matches!(campaign.game.letters(from, *to), Letters::Never(_));
    campaign
        .seats()
        .map(|(seat, _)| seat)
        .filter(reachable)
        .map(|seat| campaign.describe(seat))
        .collect()
}

pub fn speakers(query: &Query) -> Vec<String> {
    let titles = query.campaign.seats().map(|(seat, _)| query.campaign.title_of(seat));
    titles.chain(pieces(query)).collect()
}

pub fn windows(query: &Query) -> Vec<String> {
    let (campaign, viewer) = (query.campaign, gm_viewer(query.campaign, &query.request.caller));
    let known = campaign.windows().into_iter().filter(|(window, _)| campaign.shows(viewer, window));
    known.map(|(window, _)| cards::window_name(campaign, &window)).collect()
}

pub fn applicants(query: &Query) -> Vec<String> {
    let campaign = query.campaign;
    campaign.state.applicants.iter().map(|one| campaign.name_of(one.member)).collect()
}

pub fn option_names(query: &Query) -> Vec<String> {
    options::all(query.campaign).into_iter().map(|(name, _)| name).collect()
}

pub fn option_values(query: &Query) -> Vec<String> {
    let (command, known) = (&query.request.command, option_names(query));
    let typed = command.get(query.option);
    let position =
        command.get("name").and_then(|name| names::position("option", name, &known).ok());
    match position.map(|index| known[index].as_str()) {
        Some(options::TURN) => paces(typed),
        Some(name) => options::choices(query.campaign, name, typed),
        None => Vec::new(),
    }
}

pub fn pieces(query: &Query) -> Vec<String> {
    if sees_all(query) { pieces::names(query.campaign.game.as_ref()) } else { Vec::new() }
}

pub fn fields(query: &Query) -> Vec<String> {
    let piece = query.request.command.get("piece").filter(|_| sees_all(query));
    let all = piece.and_then(|piece| pieces::fields_of(query.campaign.game.as_ref(), piece).ok());
    owned(all.into_iter().flatten().map(|(_, field)| field))
}

/// The field's present value, and then some that it would take.
pub fn field_values(query: &Query) -> Vec<String> {
    let (game, command) = (query.campaign.game.as_ref(), &query.request.command);
    let typed = command.get("piece").zip(command.get("field")).filter(|_| sees_all(query));
    let found = typed.and_then(|(piece, field)| pieces::find_field(game, piece, field).ok());
    let Some((piece, field)) = found else { return Vec::new() };
    game.field(piece.id, field).into_iter().chain(edit_menu::choices(game, &piece, field)).collect()
}

fn sees_all(query: &Query) -> bool {
    query.request.caller.sees_all(query.campaign)
}
