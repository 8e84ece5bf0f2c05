//! The labels of released buttons that have been reworded, which a play script may still click.

use crate::text::names;

const REWORDED: [(&str, &str); 2] =
    [("Give orders", "Orders"), ("Draw a randomizer", "Turn up a card")];

/// What the button with this label is called now.
pub(super) fn present(label: &str) -> &str {
    REWORDED.iter().find(|(old, _)| names::same(old, label)).map_or(label, |(_, new)| new)
}
