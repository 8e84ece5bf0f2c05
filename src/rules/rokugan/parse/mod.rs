//! Finding the order that someone meant, from their view alone.

mod court;
mod fight;
pub mod lookup;
mod march;
mod sheet;

use self::march::TypedMarch;
use super::Rokugan;
use super::check::seat;
use super::order::{FightVerb, Order};
use super::state::Role;
use super::text::refusals::{self, explained};
use super::view::View;
use crate::rules::seam::vocabulary::UNREADABLE;
use crate::rules::seam::{Command, Refusal};
use crate::rules::skeleton::Parse;

/// Options that only the reader of sheets gives: where a capture is said to be, and that a move is
/// said to be followed by one.
pub const AT: &str = "at";
pub const THEN_CAPTURE: &str = "then_capture";

impl Parse for Rokugan {
    fn parse(view: &View, command: &Command) -> Result<Order, Refusal> {
        explained(view, seat::at_war(view))?;
        if let Some(verb) = FightVerb::of(&command.verb) {
            return fight::order(view, command, verb);
        }
        // This comes before any name is looked up, so that no refusal shows a Warlord a province.
        let daimyo = || explained(view, seat::daimyo(view));
        let march = |typed| march::from_command(&daimyo()?, command, typed);
        if let Some(why) = command.get(UNREADABLE) {
            return march(Err(Refusal::unreadable(why)));
        }
        match command.verb.as_str() {
            "move" if command.options.iter().any(|(name, _)| name == THEN_CAPTURE) => {
                march(Err(refusals::move_then_capture()))
            }
            "move" => march(command.need("to").map(|to| TypedMarch::Move(to.to_owned()))),
            "rest" => march(Ok(TypedMarch::Stand)),
            "capture" => {
                let [at, then] = [AT, "then"].map(|option| command.get(option).map(str::to_owned));
                march(Ok(TypedMarch::Capture { at, then }))
            }
            "return" => march(Ok(TypedMarch::Return)),
            "deploy" => court::deploy(&daimyo()?, command),
            "appoint" => court::appoint(&daimyo()?, command),
            "veto" => {
                Ok(Order::Answer { at: court::asked(&daimyo()?, command)?, veto: Some(true) })
            }
            "allow" => {
                Ok(Order::Answer { at: court::asked(&daimyo()?, command)?, veto: Some(false) })
            }
            "talk" => court::talk(&daimyo()?, command),
            "stance" => court::stance(view, command),
            "resources" if view.me.is_some_and(|me| me.role == Role::Daimyo) => {
                court::resources(&daimyo()?, command)
            }
            "resources" => fight::send_back(view, command),
            unknown => Err(refusals::unknown_verb(unknown)),
        }
    }

    fn split_sheet(text: &str) -> Vec<String> {
        sheet::split(text)
    }

    fn parse_line(view: &View, line: &str) -> Option<Result<Order, Refusal>> {
        sheet::line(view, line)
    }
}
