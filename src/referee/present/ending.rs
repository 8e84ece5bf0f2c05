//! How a war ended: for the channel, for each player, and for the chronicle.

use super::cards::verdict;
use super::honours::{self, Honour, amount};
use crate::referee::campaign::{Campaign, Figures, Tally};
use crate::rules::seam::{Card, Cues, Reckoning, Score, Seat, SideId, Tone};
use crate::text::{bold, code, list, prose, small};

/// The title of a card with the GM's epilogue, and how the footer starts on a character's last words. The
/// chronicle knows them in the log by these.
pub const EPILOGUE: &str = "📜 Epilogue";
pub const LAST_WORDS: &str = "Last words";

/// How much is told.
#[derive(Clone, Copy)]
struct Room {
    sides: usize,
    fallen: usize,
    /// How the holder of an honour is named.
    name: fn(&Campaign, Seat) -> String,
}

/// A post keeps to about one screen of a phone.
const POST: Room = Room { sides: 4, fallen: 2, name: short_name };
const CHRONICLE: Room = Room { sides: 256, fallen: 200, name: Campaign::describe };
const MAX_VICTORS: usize = 6;

/// The player's name, or the seat's title if no person plays it.
fn short_name(campaign: &Campaign, seat: Seat) -> String {
    let member = campaign.holder(seat).member();
    member.map_or_else(|| campaign.title_of(seat), |member| campaign.name_of(member))
}

/// A war that has ended, and what is made of it. Nothing here may be shown before then.
pub struct Ending<'a> {
    campaign: &'a Campaign,
    reckoning: Reckoning,
    tally: Option<&'a Tally>,
    honours: Vec<Honour>,
}

/// The first `most` items, and how many more there are. One more is shown rather than counted.
fn first(items: impl IntoIterator<Item = String>, most: usize) -> (Vec<String>, Option<String>) {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(most).collect();
    match (items.next(), items.count()) {
        (Some(_), more @ 1..) => (shown, Some(format!("{} more", more + 1))),
        (last, _) => {
            shown.extend(last);
            (shown, None)
        }
    }
}

fn in_a_sentence(items: impl IntoIterator<Item = String>, most: usize) -> String {
    let (shown, more) = first(items, most);
    list(shown.into_iter().chain(more))
}

fn in_lines(items: impl IntoIterator<Item = String>, most: usize) -> Vec<String> {
    let (shown, more) = first(items, most);
    shown.into_iter().chain(more.map(|more| format!("…and {more}."))).collect()
}

impl<'a> Ending<'a> {
    pub fn of(campaign: &'a Campaign) -> Self {
        let started = campaign.state.started;
        Self::with(campaign, if started { campaign.game.reckoning() } else { Reckoning::default() })
    }

    fn with(campaign: &'a Campaign, reckoning: Reckoning) -> Self {
        let tally = campaign.state.tally.as_ref().filter(|_| campaign.state.started);
        let figures = |(seat, _)| Some((seat, tally?.of_seat(seat)));
        let seats: Vec<(Seat, Figures)> = campaign.seats().filter_map(figures).collect();
        Self { campaign, honours: honours::earned(&seats, &reckoning), reckoning, tally }
    }

    pub(super) fn cues(&self) -> Cues {
        self.reckoning.cues
    }

    fn winners(&self) -> &[SideId] {
        self.campaign.state.outcome.as_ref().map_or(&[], |outcome| &outcome.winners)
    }

    fn icon(&self) -> &'static str {
        match (&self.campaign.state.outcome, self.winners()) {
            (None, _) => "🏁",
            (_, []) => "🤝",
            _ => "🏆",
        }
    }

    /// Why it ended as it did.
    pub fn story(&self) -> String {
        let state = &self.campaign.state;
        match &state.outcome {
            _ if !state.started => "The GM has ended the campaign before the war began.".to_owned(),
            None => "The GM has ended the campaign.".to_owned(),
            Some(outcome)
                if outcome.winners.is_empty() || self.campaign.game.outcome().is_some() =>
            {
                outcome.story.clone()
            }
            Some(outcome) => format!("{} The win is by their ruling.", outcome.story),
        }
    }

    /// The card for everyone. It reveals the seed.
    pub fn victory(&self) -> Card {
        let (campaign, state) = (self.campaign, &self.campaign.state);
        let victors = self.winners().iter().flat_map(|side| campaign.seats_of(*side));
        let victors = in_a_sentence(victors.map(|seat| short_name(campaign, seat)), MAX_VICTORS);
        let card = Card::new(format!("{} {}", self.icon(), verdict(campaign)))
            .tone(if self.winners().is_empty() { Tone::Story } else { Tone::Victory })
            .line(self.story())
            .lines((!victors.is_empty()).then(|| format!("{}: {victors}", bold("The victors"))));
        let epilogue = [bold("Epilogue"), prose(&state.epilogue)];
        let card = card.lines(epilogue.into_iter().filter(|_| !state.epilogue.is_empty()));
        let mut card = self.add_lists(card, POST);

        let seed = format!("The seed was {}.", code(&state.dice.seed));
        match card.fields.last_mut() {
            Some((_, last)) => *last += &format!("\n{}", small(seed)),
            None => card.lines.push(small(seed)),
        }
        card
    }

    /// The standings, casualties and honours in full, each under its heading.
    pub fn lists(&self) -> Vec<(String, String)> {
        self.add_lists(Card::default(), CHRONICLE).fields
    }

    fn add_lists(&self, card: Card, room: Room) -> Card {
        // A GM may give the win to a side that is behind.
        let mut standings: Vec<_> = self.reckoning.standings.iter().collect();
        standings.sort_by_key(|(side, _)| !self.winners().contains(side));
        let standings = standings.into_iter().map(|(side, has)| self.standing(*side, has));
        let fallen = in_lines(self.reckoning.fallen.iter().cloned(), room.fallen);
        let honour = |Honour { icon, name, holders, figure }: &Honour| {
            let holders = list(holders.iter().map(|seat| (room.name)(self.campaign, *seat)));
            format!("{icon} {}: {holders}, {figure}", bold(name))
        };
        card.field("Standings", in_lines(standings, room.sides))
            .field("Casualties", self.losses(room).into_iter().chain(fallen))
            .field("Honours", self.honours.iter().map(honour))
    }

    fn standing(&self, side: SideId, has: &str) -> String {
        format!("{}: {has}", bold(self.campaign.side_name(side)))
    }

    /// "Lion lost 31 troops and Crane 12.", the heaviest first.
    fn losses(&self, room: Room) -> Option<String> {
        let tally = self.tally?;
        let sides = self.campaign.game.sides().into_iter().zip((0..=u8::MAX).map(SideId));
        let mut losses: Vec<(String, i64)> =
            sides.map(|(side, id)| (side.name, tally.of_side(id).of(Score::Lost))).collect();
        losses.retain(|(_, lost)| *lost > 0);
        losses.sort_by_key(|(_, lost)| -lost);
        let rest =
            if losses.len() > room.sides + 1 { losses.split_off(room.sides) } else { Vec::new() };
        let rest: i64 = rest.into_iter().map(|(_, lost)| lost).sum();
        losses.extend((rest > 0).then(|| ("the other sides".to_owned(), rest)));
        let told = losses.iter().enumerate().map(|(index, (side, lost))| match index {
            0 => format!("{side} lost {}", amount(*lost, self.reckoning.loss_noun)),
            _ => format!("{side} {lost}"),
        });
        (!losses.is_empty()).then(|| format!("{}.", list(told)))
    }

    /// What a seat's last card says of their own war.
    pub fn farewell(&self, seat: Seat) -> Card {
        let side = self.campaign.game.place(seat).map(|place| place.side);
        let has_won = side.is_some_and(|side| self.winners().contains(&side));
        let (title, tone) = match (&self.campaign.state.outcome, self.winners()) {
            (None, _) => ("🏁 Your war ends with no winner", Tone::Story),
            (_, []) => ("🤝 Your war ends in a draw", Tone::Story),
            (_, [_]) if has_won => ("🏆 You have won", Tone::Victory),
            _ if has_won => ("🏆 You share the win", Tone::Victory),
            _ => ("🏳️ You have lost", Tone::Plain),
        };
        let Reckoning { fates, standings, .. } = &self.reckoning;
        let fate = fates.iter().filter(|(of, _)| *of == seat).map(|(_, fate)| fate.clone());
        let standing = standings.iter().filter(|(of, _)| Some(*of) == side);
        let honours = self.honours.iter().filter(|honour| honour.holders.contains(&seat));
        let honour =
            |Honour { icon, name, figure, .. }: &Honour| format!("{icon} {}: {figure}", bold(name));
        Card::new(title)
            .tone(tone)
            .line(self.story())
            .lines(fate)
            .lines(self.deeds(seat))
            .lines(standing.map(|(side, has)| self.standing(*side, has)))
            .field("Your honours", honours.map(honour))
    }

    /// "You won 2 fights, took 1 town and lost 12 troops."
    fn deeds(&self, seat: Seat) -> Option<String> {
        let figures = self.tally?.of_seat(seat);
        let Reckoning { loss_noun, place_noun, .. } = self.reckoning;
        let all = [
            ("won", Score::FightsWon, "fight"),
            ("took", Score::PlacesTaken, if place_noun.is_empty() { "place" } else { place_noun }),
            ("felled", Score::Felled, loss_noun),
            ("lost", Score::Lost, loss_noun),
        ];
        let done = all.into_iter().filter(|(_, score, _)| figures.of(*score) > 0);
        let deeds = list(
            done.map(|(did, score, noun)| format!("{did} {}", amount(figures.of(score), noun))),
        );
        (!deeds.is_empty()).then(|| format!("You {deeds}."))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::referee::campaign::load;
    use crate::referee::ids::CampaignId;
    use crate::report::{Message, transcript};
    use crate::rules::Registry;
    use crate::rules::seam::{Feat, Luck};
    use crate::terminal::{SCRIPT_START, Table, run_script};

    const ANN: (SideId, Seat) = (SideId(0), Seat(0));
    const BOB: (SideId, Seat) = (SideId(1), Seat(1));

    async fn campaign(then: &str) -> Campaign {
        let mut table = Table::new(Registry::standard(), SCRIPT_START, 0).await.unwrap();
        let script = format!(
            "gm: /campaign create scenario:tsuke turn:1h
             ann: /join side:Prince role:leader
             bob: /join side:Lord role:leader
             {then}"
        );
        run_script(&mut table, &script, async |_, _| {}).await.unwrap();
        load::open(&table.referee, CampaignId(table.campaign().await.unwrap())).await.unwrap()
    }

    async fn fought() -> (Campaign, Reckoning) {
        let mut campaign = campaign("gm: /campaign start\ngm: /campaign end winner:Lord").await;
        let tally = campaign.state.tally.insert(Tally::default());
        for ((side, seat), score, amount) in [
            (ANN, Score::Lost, 31),
            (BOB, Score::Lost, 12),
            (BOB, Score::Felled, 31),
            (ANN, Score::Felled, 12),
            (ANN, Score::FightsWon, 1),
            (BOB, Score::FightsWon, 1),
        ] {
            tally.add_feat(Feat { side, seat: Some(seat), score, amount });
        }
        tally.add_luck(BOB.0, Luck { seat: BOB.1, expected: 100, got: 1000 });
        (0..3).for_each(|_| tally.add_luck(ANN.0, Luck { seat: ANN.1, expected: 500, got: 0 }));
        let reckoning = Reckoning {
            standings: vec![(ANN.0, "6 towns".into()), (BOB.0, "2 towns".into())],
            fallen: (1..=9).map(|n| format!("Guard {n} is dead.")).collect(),
            fates: vec![(ANN.1, "You are a captive.".into())],
            loss_noun: "troop",
            place_noun: "town",
            ..Reckoning::default()
        };
        (campaign, reckoning)
    }

    fn read(card: Card) -> String {
        transcript(&Message::card(card), 0).join("\n").replace("|   ", "").replace("| ", "")
    }

    #[tokio::test]
    async fn the_victory_has_the_standings_the_losses_and_only_honours_that_were_earned() {
        let (campaign, reckoning) = fought().await;
        let ending = Ending::with(&campaign, reckoning);
        let post = read(ending.victory());
        for wanted in [
            "by their ruling",
            "Standings:\nLord: 2 towns\nPrince: 6 towns",
            "Prince lost 31 troops and Lord 12.",
            "Guard 2 is dead.\n…and 7 more.",
            "Most felled: bob, 31 troops",
            "Unluckiest: ann, 1.5 good rolls fewer than the odds gave",
            &campaign.state.dice.seed,
        ] {
            assert!(post.contains(wanted), "{wanted} is not in {post}");
        }
        assert!(["taken", "fights won", "Luckiest"].iter().all(|it| !post.contains(it)), "{post}");
        assert!(ending.lists()[1].1.ends_with("Guard 9 is dead."));
    }

    #[tokio::test]
    async fn each_player_is_told_of_their_own_war() {
        let (campaign, reckoning) = fought().await;
        let ending = Ending::with(&campaign, reckoning);
        let [ann, bob] = [ANN, BOB].map(|(_, seat)| read(ending.farewell(seat)));
        let deeds = "You are a captive.\nYou won 1 fight, felled 12 troops and lost 31 troops.";
        assert!(ann.contains("You have lost") && ann.contains(deeds), "{ann}");
        assert!(bob.contains("You have won") && bob.contains("Most felled: 31 troops"), "{bob}");
        assert!(!ann.contains("Most felled") && !bob.contains("captive"));
    }

    #[tokio::test]
    async fn a_war_that_began_with_no_tally_shows_no_figures() {
        let (mut campaign, reckoning) = fought().await;
        campaign.state.tally = None;
        let post = read(Ending::with(&campaign, reckoning).victory());
        assert!(post.contains("Standings") && !post.contains("lost") && !post.contains("Honours"));
    }

    #[tokio::test]
    async fn an_end_in_the_lobby_has_nothing_to_reckon() {
        let card = Ending::of(&campaign("gm: /campaign end").await).victory();
        assert!(card.fields.is_empty() && card.lines[0].ends_with("before the war began."));
    }
}
