//! Finding what mattered among a turn's cards, by its rule set's cues.

use std::collections::HashSet;

use crate::report::chronicle::{Beat, BeatKind};
use crate::rules::seam::{Audience, Card, Cues, Event, Tone};
use crate::text::{Piece, bold, pieces, plain, words};

/// Of one kind, in a chapter. Its log has the rest.
const MAX_OF_A_KIND: usize = 5;
/// Of those that tell one fight.
const MAX_LINES: usize = 3;
const MAX_LINE_BYTES: usize = 1_500;
/// Starts a cue of ill news for the side that its line names first.
pub const SETBACK: char = '!';

/// Whether a line has a cue's parts in order.
fn has_cue(line: &str, cue: &str) -> bool {
    cue.trim_start_matches(SETBACK)
        .split('*')
        .try_fold(line, |rest, part| Some(rest.split_once(part)?.1))
        .is_some()
}

/// What a line tells of. People's words are left out, so that no name can pass for a cue.
fn kind_of(line: &str, cues: Cues) -> Option<BeatKind> {
    let bare = format!("\n{}", plain(&words::rewrite(line, |_, _| Default::default())));
    let among = |cues: &[&str]| cues.iter().position(|cue| has_cue(&bare, cue));
    among(cues.betrayals)
        .map(|_| BeatKind::Betrayal)
        .or_else(|| among(cues.news).map(BeatKind::News))
}

fn lines_of(card: &Card) -> impl Iterator<Item = &str> {
    let texts = card.lines.iter().chain(card.fields.iter().map(|(_, body)| body));
    let is_told = |line: &&str| {
        line.len() <= MAX_LINE_BYTES && !matches!(pieces(line).first(), None | Some(Piece::Small))
    };
    texts.flat_map(|text| text.lines()).filter(is_told)
}

/// What one of the rules' events has to tell.
pub fn of(Event { to, card }: &Event, turn: &str, cues: Cues) -> Vec<Beat> {
    let beat = |kind, text: &str| Beat { kind, text: text.to_owned() };
    match to {
        Audience::Chronicle => {
            return lines_of(card).map(|it| beat(BeatKind::NearMiss, it)).collect();
        }
        // They speak of "you", and another card tells the same.
        Audience::Seat(_) => return Vec::new(),
        _ => {}
    }
    let cued = lines_of(card).filter_map(|line| Some(beat(kind_of(line, cues)?, line)));
    let is_one_fight = matches!(card.tone, Tone::Fight | Tone::Colour(_))
        && !card.title.is_empty()
        && !card.title.to_lowercase().ends_with(&turn.to_lowercase());
    if !is_one_fight {
        return cued.collect();
    }
    let (mut beats, news): (Vec<Beat>, Vec<Beat>) =
        cued.partition(|beat| beat.kind == BeatKind::Betrayal);
    // With no cues, every fight matters.
    let any = (cues.news.is_empty() && card.tone == Tone::Fight).then_some(BeatKind::News(0));
    if let Some((kind, first)) =
        news.iter().map(|it| it.kind).min().or(any).zip(lines_of(card).next())
    {
        let rest = news.iter().map(|it| it.text.as_str()).filter(|line| *line != first);
        let told: Vec<&str> = std::iter::once(first).chain(rest).take(MAX_LINES).collect();
        beats.push(beat(kind, &format!("{}: {}", bold(&card.title), told.join(" "))));
    }
    beats
}

/// Keeps each once, and of each kind those that matter most, in their order.
pub fn trim(beats: &mut Vec<Beat>) {
    let mut seen = HashSet::new();
    beats.retain(|beat| seen.insert(beat.text.clone()));
    let mut by_worth: Vec<usize> = (0..beats.len()).collect();
    by_worth.sort_by_key(|at| beats[*at].kind);
    let sort = |at: &usize| std::mem::discriminant(&beats[*at].kind);
    let sorts = by_worth.chunk_by(|a, b| sort(a) == sort(b));
    let mut kept: Vec<usize> =
        sorts.flat_map(|all| all.iter().copied().take(MAX_OF_A_KIND)).collect();
    kept.sort_unstable();
    *beats = kept.into_iter().map(|at| beats[at].clone()).collect();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{small, typed};

    const CUES: Cues = Cues { betrayals: &[" defects"], news: &["\nSlain: ", " takes * from "] };

    fn told(card: Card) -> Vec<(BeatKind, String)> {
        let beats = of(&Event { to: Audience::All, card }, "Day 1", CUES);
        beats.into_iter().map(|beat| (beat.kind, plain(&beat.text))).collect()
    }

    #[test]
    fn a_fight_is_one_beat_and_no_name_is_a_cue() {
        let lines = ["A beats B.", "It rains.", "Slain: B."].map(str::to_owned);
        let fight = Card::new("Duel").lines(lines).tone(Tone::Fight);
        assert_eq!(told(fight), [(BeatKind::News(0), "Duel: A beats B. Slain: B.".to_owned())]);
        let named = Card::note(format!("{} rests.", typed("Ann defects")));
        assert_eq!(told(named.line(small("B defects")).line("A takes a rest.")), []);
    }

    #[test]
    fn a_busy_turn_keeps_its_weightiest_news_in_order() {
        let beat = |rank: usize| Beat { kind: BeatKind::News(rank), text: rank.to_string() };
        let mut beats = [9, 4, 4, 8, 0, 3, 2, 1].map(beat).to_vec();
        trim(&mut beats);
        assert_eq!(beats, [4, 0, 3, 2, 1].map(beat));
    }
}
