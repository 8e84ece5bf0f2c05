//! `/roll`. These dice decide nothing in a campaign, so they are not in its log. A GM's answer takes
//! the same notation, and the campaign's own dice.
//!
//! `read` and `modifiers` turn what was typed into a `notation::Roll`, and `throw` rolls and shows it.

mod cursor;
mod modifiers;
mod notation;
mod read;
mod remark;
#[cfg(test)]
mod tests;
mod throw;

use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::rules::Registry;
use crate::rules::seam::Refusal;
use crate::text::code;

pub fn roll(_: &Registry, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let typed = request.command.get("dice").unwrap_or("1d6");
    let text = answer(typed, &mut |sides| rand::random_range(1..=sides))?;
    Ok(Reply { public: true, ..Reply::text(text) })
}

/// `chance` gives a number from 1 to a die's sides.
pub fn answer(typed: &str, chance: &mut dyn FnMut(i64) -> i64) -> Result<String, Refusal> {
    read::rolls(typed).and_then(|rolls| throw::all(&rolls, chance)).map_err(|cause| {
        let like = "like 2d6+1, 4d6kh3 or 1d20+5 adv # stealth";
        Refusal::unreadable(format!("{cause} {} must be {like}.", code("dice")))
    })
}
