//! The posts that end a war.

use super::tx::CampaignTx;
use crate::referee::campaign::layout;
use crate::referee::present::buttons::buttons_where;
use crate::referee::present::cards;
use crate::referee::present::ending::Ending;
use crate::report::{Attachment, Message, Weight};
use crate::rules::seam::{Card, Seat, Tone, Viewer};
use crate::text::{code, small};

/// The victory with the last map, and then the whole war, which takes a while to draw.
pub(super) fn posts(tx: &CampaignTx, victory: Card) -> Vec<Message> {
    let (id, state) = (tx.campaign.id, &tx.campaign.state);
    let buttons = [
        (true, "campaign rematch", "Rematch", Weight::Go),
        (state.started, "campaign export", "Get the log", Weight::Quiet),
        (
            !layout::rooms(&tx.campaign).is_empty(),
            "campaign clear",
            "Clear up the rooms (GM)",
            Weight::Danger,
        ),
    ];
    let mut victory = Message::card(victory.footer(cards::log_head(&tx.campaign)))
        .with_buttons(buttons_where(id, &buttons));
    if state.started && tx.campaign.view(Viewer::Gm).map(None).is_ok() {
        let snapshot = state.counts.entries as i64;
        victory = victory.with(Attachment::Map { campaign: id.0, snapshot, viewer: Viewer::Gm });
    }
    let check = format!(
        "Anyone can check every die{}: get the log, and run {}.",
        if state.reseeded { " since the import" } else { "" },
        code("gunbai verify")
    );
    let card = Card::new("📜 The fog lifts")
        .line("Open the chronicle in a browser for the story of the war, and every secret order.")
        .line(small(check));
    let buttons = [
        (true, "campaign epilogue", "Write the epilogue (GM)", Weight::Quiet),
        (true, "campaign farewell", "Add your last words", Weight::Quiet),
        (true, "campaign chronicle", "Get the chronicle", Weight::Quiet),
    ];
    let war = Message::card(card.tone(Tone::Story))
        .with_buttons(buttons_where(id, &buttons))
        .with(Attachment::Animation { campaign: id.0 });
    [victory]
        .into_iter()
        .chain(state.started.then(|| war.with(Attachment::Chronicle { campaign: id.0 })))
        .collect()
}

/// What a seat's last card says of their own war.
pub(super) fn farewell(tx: &CampaignTx, seat: Seat) -> Card {
    Ending::of(&tx.campaign).farewell(seat)
}
