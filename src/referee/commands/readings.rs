//! Asking which time was meant.

use crate::referee::present::buttons::Scope;
use crate::referee::protocol::Reply;
use crate::referee::request::{NotDone, ParsedRequest};
use crate::referee::timing::Unclear;
use crate::report::Weight;

/// The options that a button may repeat. Any other holds a file or a person's words.
const REPEATABLE: [&str; 5] = ["scenario", "turn", "by", "quiet", "zone"];

/// The refusal, with a button for each reading if the whole command fits in one. `options` are
/// the command's, one of which is `unclear`.
pub fn question(
    request: &ParsedRequest,
    scope: Scope,
    options: &[(&str, String)],
    unclear: Unclear,
) -> Reply {
    let button = |reading: &String| {
        let options = options.iter().map(|(name, old)| {
            (*name, if *name == unclear.option { reading.clone() } else { old.clone() })
        });
        let action = request.action_with(&options.collect::<Vec<_>>());
        action.fits(&scope).then(|| action.button(&scope, reading, Weight::Quiet))
    };
    let buttons: Option<Vec<_>> = unclear.readings.iter().map(button).collect();
    Reply::from(*unclear.refusal).with_buttons(buttons.unwrap_or_default())
}

/// The same for a command that needs no campaign, with the options as they were typed.
pub fn refuse(request: &ParsedRequest, unclear: Unclear) -> NotDone {
    let given = request.command.options.iter();
    let options: Vec<_> = given.map(|(name, value)| (name.as_str(), value.clone())).collect();
    let can_repeat =
        request.command.file.is_none() && options.iter().all(|(name, _)| REPEATABLE.contains(name));
    NotDone::Refused(Box::new(if can_repeat {
        question(request, Scope::NONE, &options, unclear)
    } else {
        Reply::from(*unclear.refusal)
    }))
}
