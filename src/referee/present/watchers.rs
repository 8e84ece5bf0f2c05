//! What a watcher can press, and what everyone is told of watchers.

use super::buttons::buttons_where;
use crate::referee::campaign::Campaign;
use crate::referee::ids::MemberId;
use crate::report::{Button, Weight};
use crate::text::list;

/// They name their campaign, so they work however many a person plays or watches.
pub fn buttons(campaign: &Campaign, member: MemberId) -> Vec<Button> {
    let (state, quiet) = (&campaign.state, Weight::Quiet);
    let all = [
        (true, "status", "Status", quiet),
        (true, "map", "Map", quiet),
        (state.started, "history", "History", quiet),
        (state.watchers.see_all(member), "watch orders:true", "All orders", quiet),
        (true, "watch stop:true", "Stop watching", quiet),
    ];
    buttons_where(campaign.id, &all)
}

/// Names those who watch and see everything, if any do. Other watchers are nobody's business.
pub fn warning(campaign: &Campaign) -> Option<String> {
    let names = list(campaign.state.watchers.seeing.iter().map(|it| campaign.name_of(*it)));
    (!names.is_empty()).then(|| format!("👁️ Watching, and able to see every secret: {names}."))
}
