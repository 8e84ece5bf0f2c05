//! The cards of the start, and of setting up.

use crate::rules::rokugan::state::{ARMIES, ArmyId, Deployment, Public};
use crate::rules::rokugan::text::{in_brackets, warlord_and_resources};
use crate::rules::seam::{Audience, Card, Seat, SideId, Telling, Tone};
use crate::text::{bold, count};

/// With more clans than this, the list of their armies is kept behind a button.
const MAX_LISTED: usize = 4;

pub fn map_room(public: &Public, provinces_to_win: u32) -> Card {
    let goal = bold(count(provinces_to_win, "province"));
    let turns = count(public.options.turns, "turn");
    let wall = "What your Warlords see, only your Karo can tell you.";
    Card::new("The throne stands empty")
        .tone(Tone::Opening)
        .line("The clans have raised their banners, and each means to rule.")
        .line(format!("Control {goal} to win, or the most after {turns}."))
        .line(
            "Daimyo: place your three armies in secret, from the card in your DMs. All are \
            revealed together.",
        )
        .lines(public.options.wall.then(|| wall.to_owned()))
}

pub fn war_room(public: &Public) -> Card {
    let wall = "What your Daimyo sees, only your Karo can tell you.";
    Card::new("The drums begin")
        .tone(Tone::Opening)
        .line(
            "Your Daimyo say where the armies march. When yours meets another, you choose: truce \
            or battle.",
        )
        .line("You will be asked by DM. Every battle is told here.")
        .lines(public.options.wall.then(|| wall.to_owned()))
}

pub fn deployed(
    public: &Public,
    to: Audience,
    clans: &[(SideId, [Deployment; ARMIES])],
) -> Vec<Telling> {
    let land = &public.land;
    let army = |(start, number): (&Deployment, usize)| {
        format!(
            "{number} in {}{}",
            land.province_name(start.at),
            in_brackets(public, start.warlord)
        )
    };
    let line = |(clan, starts): &(SideId, [Deployment; ARMIES])| {
        let armies: Vec<String> = starts.iter().zip(1..).map(army).collect();
        format!("{}: {}", bold(land.clan_name(*clan)), armies.join(", "))
    };
    let (card, lines) = (Card::new("The armies take the field"), clans.iter().map(line));
    if clans.len() <= MAX_LISTED {
        return vec![Telling::new(to, card.lines(lines))];
    }
    let all = format!("{} clans have placed {} armies.", clans.len(), clans.len() * ARMIES);
    let detail = Card::new("Where each army starts").lines(lines);
    vec![Telling::new(to, card.line(all)), Telling::new(to, detail).in_detail()]
}

pub fn camp(public: &Public, clan: SideId, armies: [(Option<Seat>, u32); ARMIES]) -> Card {
    let line = |(army, (warlord, resources))| {
        let name = bold(public.land.army_name(army));
        format!("{name}: {}", warlord_and_resources(public, warlord, resources))
    };
    let lines = ArmyId::of(clan).into_iter().zip(armies).map(line);
    Card::new("Your armies").lines(lines).tone(Tone::Colour(public.colour(clan)))
}
