//! `/odds`.

use crate::referee::campaign::Campaign;
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::report::Message;
use crate::rules::Registry;
use crate::rules::seam::{Command, Refusal};
use crate::text::names;

/// The odds of a fight in the campaign, from what the caller knows.
pub fn odds(campaign: &Campaign, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let view = request.caller.view(campaign, request.caller.viewer(campaign));
    Ok(Message::card(view.odds(&request.command)?).into())
}

/// The odds of a fight from typed numbers alone.
pub fn calculate_odds(registry: &Registry, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let (command, all) = (&request.command, registry.infos().flat_map(|info| info.calculators));
    let all: Vec<_> = all.collect();
    let calculator =
        all[names::position("kind of fight", command.need("of")?, all.iter().map(|one| one.name))?];
    let numbers = |option: &str| -> Result<Vec<u32>, Refusal> {
        let words = command
            .get(option)
            .unwrap_or_default()
            .split([' ', ',', '/'])
            .filter(|word| !word.is_empty());
        words.take(50).map(|word| Command::parse_number(option, word)).collect()
    };
    let card = (calculator.work)(&numbers("mine")?, &numbers("theirs")?);
    Ok(Message::card(
        card.map_err(|refusal| Refusal::unreadable(format!("{refusal}\n{}", calculator.usage)))?,
    )
    .into())
}
