//! From a typed command to the order that was meant.

pub mod army_list;
mod commands;
pub mod lookup;
pub mod umpire;

use self::army_list::Reading;
use self::commands::UnitVerb;
pub use self::commands::{RetainerTask, WAYS};
use super::Medieval;
use super::check::rights;
use super::order::Order;
use super::state::{Phase, StandingOrder, Terrain, Unit, UnitId};
use super::text::refusals::{self, explained};
use super::view::View;
use crate::rules::kit::named::Named;
use crate::rules::seam::{Command, Refusal, SideId};
use crate::rules::skeleton::Parse;
use crate::text;
use crate::text::names::same;

impl Parse for Medieval {
    fn parse(view: &View, command: &Command) -> Result<Order, Refusal> {
        let side = || lookup::own_army(view);
        let unit = || lookup::unit(view, side()?, command.need("unit")?);
        let given = |verb| commands::order(view, side()?, verb, command);
        let is_muster = view.board.phase == Phase::Muster;
        match command.verb.as_str() {
            "army" => army(view, command),
            "ready-made" => Ok(Order::ReadyMade),
            "deploy" => deployment(view, unit()?, command.need("at")?),
            "move" if is_muster => deployment(view, unit()?, command.need("to")?),
            "form" if is_muster => {
                let unit = unit()?;
                let Unit { at, facing, .. } = view.board[unit];
                Ok(Order::Deploy {
                    unit,
                    at,
                    facing,
                    formation: commands::formation(view, unit, command)?,
                })
            }
            "banner" => Ok(Order::Banner(unit()?)),
            "camp" => {
                side().and_then(|_| Ok(Order::Camp(lookup::square("at", command.need("at")?)?)))
            }
            "terrain" => side().and_then(|_| terrain(command)),
            "ride" => {
                let unit = unit()?;
                let leading = command.flag("behind")? != Some(true);
                Ok(Order::Ride { who: view.board.commander(unit), unit, leading })
            }
            "battle" => {
                let side = side()?;
                let line = command.get("target").map(|name| lookup::person(view, side, name));
                Ok(Order::Delegate(line.transpose()?))
            }
            "advance" => {
                commands::advance(view, side()?, command.get("line"), command.number("squares")?)
            }
            "move" => given(UnitVerb::Move),
            "form" => given(UnitVerb::Form),
            "hold" => given(UnitVerb::Hold),
            "attack" => given(UnitVerb::Attack),
            "charge" => given(UnitVerb::Charge),
            "shoot" => given(UnitVerb::Shoot),
            "rest" => given(UnitVerb::Reorder),
            "retainer" => commands::retainer(view, side()?, command),
            "standing" => Ok(Order::Standing(StandingOrder::parse(command.need("order")?)?)),
            "check" => umpire::check(view, command).map(Order::Umpire),
            "draw" => umpire::draw(view, command).map(Order::Umpire),
            "loss" => umpire::loss(view, command).map(Order::Umpire),
            "mark" => umpire::mark(view, command).map(Order::Umpire),
            "measure" => umpire::measure(command).map(Order::Umpire),
            unknown => Err(refusals::unknown_verb(unknown)),
        }
    }

    /// A pasted army list is one order, however many lines it has.
    fn split_sheet(text: &str) -> Vec<String> {
        if army_list::is_list(text) {
            vec![text.to_owned()]
        } else {
            text.split(['\n', ';']).map(Into::into).collect()
        }
    }

    fn parse_line(view: &View, line: &str) -> Option<Result<Order, Refusal>> {
        army_list::is_list(line).then(|| purchase(view, buyer(view)?, line, ""))
    }
}

/// The side that the viewer buys for. Asked first, since a list is priced by that side's total.
fn buyer(view: &View) -> Result<SideId, Refusal> {
    explained(view, rights::may_buy(view).and_then(|()| rights::own_side(view)))
}

fn army(view: &View, command: &Command) -> Result<Order, Refusal> {
    let side = buyer(view)?;
    if let Some(file) = &command.file {
        let table = text::workbook::read(&file.bytes);
        let table = table.map_err(|error| Refusal::unreadable(error.to_string()))?;
        return purchase(view, side, &table, command.get("list").unwrap_or_default());
    }
    let typed = text::unmarked(command.get("list").ok_or(Refusal::Missing("file".into()))?);
    // A form forgets what was typed into it.
    purchase(view, side, &typed, "").map_err(|errors| refusals::with_list(&errors, &typed))
}

fn purchase(view: &View, side: SideId, written: &str, words: &str) -> Result<Order, Refusal> {
    let Reading { mut list, notes } =
        army_list::read_with(written, words, view.terms(side)).map_err(Refusal::Faults)?;
    let persons = list.persons.iter_mut().map(|person| &mut person.name);
    for name in persons.chain(list.units.iter_mut().map(|unit| &mut unit.name)) {
        *name = text::typed(name);
    }
    Ok(Order::Buy(list, notes.iter().map(|note| text::typed(note)).collect()))
}

fn deployment(view: &View, unit: UnitId, typed: &str) -> Result<Order, Refusal> {
    explained(view, rights::on_grid(view))?;
    let ((place, facing), now) = (commands::split_facing(typed)?, &view.board[unit]);
    let at = if place.is_empty() { now.at } else { lookup::square("at", &place)? };
    Ok(Order::Deploy { unit, at, facing: facing.unwrap_or(now.facing), formation: now.formation })
}

fn terrain(command: &Command) -> Result<Order, Refusal> {
    let typed = command.need("kind")?;
    let kind = if same(typed, "none") { Terrain::Open } else { Terrain::parse(typed)? };
    if kind == Terrain::Open {
        return Ok(Order::ClearTerrain);
    }
    Ok(Order::Terrain(kind, lookup::square("at", command.need("at")?)?))
}
