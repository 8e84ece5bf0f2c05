//! Keeping what one step tells to a length that people can read, and that can be sent.

use std::collections::BTreeMap;

use crate::rules::seam::{Audience, Card, Event};

/// The bytes that one audience is told.
const MAX_BYTES: usize = 28_000;
/// The bytes that all audiences but the channel share.
const MAX_SHARED_BYTES: usize = 64_000;

/// How badly a card would be missed, the most first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Weight {
    /// It is never left out.
    Vital,
    Usual,
    Minor,
}

/// A card that may have to be cut.
pub(crate) struct Draft {
    pub(crate) to: Audience,
    pub(crate) weight: Weight,
    pub(crate) card: Card,
    /// The outcome without the dice, if that is shorter.
    pub(crate) gist: Option<Card>,
}

pub(crate) fn bytes(card: &Card) -> usize {
    let fields = card.fields.iter().flat_map(|(heading, text)| [heading, text]);
    card.lines.iter().chain(fields).chain([&card.title, &card.footer]).map(String::len).sum()
}

/// An audience that would be told too much gets the gist of each card. If that is too much as well,
/// its lightest and latest cards give way to `left_out`, which is told how many they were.
pub(crate) fn abridge(drafts: Vec<Draft>, left_out: fn(usize) -> Card) -> Vec<Event> {
    abridge_in_place(drafts, left_out).into_iter().flatten().collect()
}

/// The same, with what has become of each draft at that draft's index.
pub(crate) fn abridge_in_place(
    mut drafts: Vec<Draft>,
    left_out: fn(usize) -> Card,
) -> Vec<Option<Event>> {
    let mut audiences: BTreeMap<Audience, Vec<usize>> = BTreeMap::new();
    for (index, draft) in drafts.iter().enumerate() {
        audiences.entry(draft.to).or_default().push(index);
    }
    let share =
        MAX_SHARED_BYTES / audiences.keys().filter(|to| **to != Audience::All).count().max(1);
    let mut is_kept = vec![true; drafts.len()];
    for (to, mut own) in audiences {
        let room = if to == Audience::All { MAX_BYTES } else { share.min(MAX_BYTES) };
        if own.iter().map(|index| bytes(&drafts[*index].card)).sum::<usize>() <= room {
            continue;
        }
        own.sort_by_key(|index| drafts[*index].weight);
        let (mut used, mut cut) = (0, Vec::new());
        for index in own {
            let draft = &mut drafts[index];
            if let Some(gist) = draft.gist.take() {
                draft.card = gist;
            }
            used += bytes(&draft.card);
            if used > room && draft.weight != Weight::Vital {
                is_kept[index] = false;
                cut.push(index);
            }
        }
        if let Some(&last) = cut.iter().max() {
            (drafts[last].card, is_kept[last]) = (left_out(cut.len()), true);
        }
    }
    let events = drafts.into_iter().map(|Draft { to, card, .. }| Event { to, card });
    events.zip(is_kept).map(|(event, is_kept)| is_kept.then_some(event)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first letter of each card that the channel gets.
    fn told(cards: &[(char, Weight, usize, Option<usize>)]) -> String {
        let drafts = cards.iter().map(|&(letter, weight, full, gist)| Draft {
            to: Audience::All,
            weight,
            card: Card::note(letter.to_string().repeat(full)),
            gist: gist.map(|gist| Card::note(letter.to_uppercase().to_string().repeat(gist))),
        });
        let events = abridge(drafts.collect(), |cards| Card::note(cards.to_string()));
        events.iter().map(|event| &event.card.lines[0][..1]).collect()
    }

    #[test]
    fn dice_go_first_and_then_the_lightest_cards() {
        use Weight::{Minor, Usual, Vital};
        let half = MAX_BYTES / 2;
        assert_eq!(told(&[('a', Minor, half, Some(1)), ('b', Usual, half, None)]), "ab");
        assert_eq!(told(&[('a', Minor, half + 1, Some(1)), ('b', Usual, half, None)]), "Ab");
        let cards = [('a', Minor), ('b', Usual), ('c', Usual), ('d', Vital)];
        assert_eq!(told(&cards.map(|(letter, weight)| (letter, weight, half, None))), "b2d");
    }
}
