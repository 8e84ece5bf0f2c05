//! A file in a DM. A picture is offered as a portrait, and any other goes to the order that takes one.

use super::sheet;
use crate::picture::is_picture;
use crate::referee::commands::{character, orders};
use crate::referee::protocol::{Input, Reply};
use crate::referee::request::{Caller, ParsedRequest};
use crate::referee::transaction::CampaignTx;
use crate::rules::seam::{Command, Kind, Param, Refusal, Verb, Who};
use crate::text::{small, unmarked};

/// Gives the words as orders instead, in a game that takes no file.
pub fn give(tx: &mut CampaignTx, caller: &Caller, sent: &Command) -> Result<Reply, Refusal> {
    let (info, words) = (tx.campaign.game.info(), sent.get(Input::WORDS).map(unmarked));
    if sent.file.as_ref().is_some_and(|file| is_picture(&file.bytes))
        && words.as_ref().is_none_or(String::is_empty)
    {
        return character::offer(tx, caller, sent);
    }
    let option = |verb: &'static Verb, kind| verb.params.iter().find(|it: &&Param| it.kind == kind);
    let mut verbs = info.verbs.iter().filter(|verb| verb.who != Who::Gm);
    let Some(verb) = verbs.find(|verb| option(verb, Kind::File).is_some()) else {
        let why =
            format!("Your file was not read, since {} takes none from its players.", info.name);
        let Some(words) = words else {
            return Err(Refusal::unreadable(format!("{why} Type your orders, or use your card.")));
        };
        let mut reply = sheet::give(tx, caller, &words)?;
        reply.message.text += &format!("\n{}", small(why));
        return Ok(reply);
    };
    let mut command = Command::new(&format!("{} {}", info.name, verb.name));
    command.file.clone_from(&sent.file);
    if let Some((param, words)) = option(verb, Kind::Lines).zip(words) {
        command = command.with(param.name, words);
    }
    orders::give(tx, &ParsedRequest { caller: caller.clone(), command, verb, rules: Some(info) })
}
