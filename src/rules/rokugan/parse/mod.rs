//! Finding the order that someone meant, from their view alone.

mod court;
mod fight;
pub mod lookup;
mod march;
mod sheet;
mod split;
mod words;

use self::march::TypedMarch;
use super::Rokugan;
use super::check::seat;
use super::order::{FightVerb, Order};
use super::state::Role;
use super::text::refusals::{self, explained};
use super::view::View;
use crate::rules::seam::{Command, Refusal};
use crate::rules::skeleton::Parse;

impl Parse for Rokugan {
    fn parse(view: &View, command: &Command) -> Result<Order, Refusal> {
        explained(view, seat::at_war(view))?;
        if let Some(verb) = FightVerb::of(&command.verb) {
            return fight::order(view, command, verb);
        }
        // This comes before any name is looked up, so that no refusal shows a Warlord a province.
        let daimyo = || explained(view, seat::daimyo(view));
        let march = |typed| march::from_command(&daimyo()?, command, typed);
        match command.verb.as_str() {
            "move" => march(
                command.need("to").map(|to| TypedMarch::Move { from: None, to: to.to_owned() }),
            ),
            "rest" => march(Ok(TypedMarch::Stand)),
            "capture" => {
                let then = command.get("then").map(str::to_owned);
                march(Ok(TypedMarch::Capture { at: None, then }))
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
            "talk" => Ok(Order::Talk(lookup::clan(daimyo()?.land, command.need("clan")?)?)),
            "stance" => court::stance(view, command),
            "resources" if view.me.is_some_and(|me| me.role == Role::Daimyo) => {
                court::resources(&daimyo()?, command)
            }
            "resources" => fight::send_back(view, command),
            unknown => Err(refusals::unknown_verb(unknown)),
        }
    }

    fn split_sheet(text: &str) -> Vec<String> {
        split::orders(text)
    }

    fn parse_line(view: &View, line: &str) -> Option<Result<Order, Refusal>> {
        sheet::line(view, line)
    }
}
