//! Where things stand: a seat's card, `/status` and the scenario's summary.

mod ending;
mod help;
mod hold;
mod prompt;

use self::hold::standing;
use self::prompt::question;
use super::{
    ability_text, attack_dice, attack_text, first_of, power_text, step_text, talent_text,
    target_name, terms_text, turn_title, ultimate_text,
};
use crate::rules::kit::canvas::Livery;
use crate::rules::kit::ids::Id;
use crate::rules::kit::named::Named;
use crate::rules::seam::{Card, Reckoning, Tone};
use crate::rules::skeleton::StatusText;
use crate::rules::skyrim::Skyrim;
use crate::rules::skyrim::offers::card::distinct;
use crate::rules::skyrim::state::{Attack, Hold, Rivers, Status, Terrain, War};
use crate::rules::skyrim::view::View;
use crate::text::{bold, count, either, list};

impl StatusText for Skyrim {
    fn summary(&self) -> Vec<String> {
        let war = &*self.war;
        let (map, many) = (&war.map, |terrain| war.map.all(terrain).count());
        let land = map.sectors().filter(|sector| map.terrain(*sector).is_land()).count();
        let specials = [
            (Terrain::Dwemer, "Dwemer hold"),
            (Terrain::Stable, "stable"),
            (Terrain::Stone, "standing stone"),
            (Terrain::Shout, "shout"),
        ];
        let specials = specials
            .into_iter()
            .filter(|row| many(row.0) > 0)
            .map(|(terrain, noun)| count(many(terrain), noun));
        let throat = (many(Terrain::Throat) > 0).then(|| "the Throat of the World".to_owned());
        let mut lines = vec![
            format!(
                "{} in {} by {}: {land} land, {} mountain, {} river and {} sea.",
                count(map.size(), "sector"),
                map.columns(),
                map.rows(),
                many(Terrain::Mountain),
                many(Terrain::River),
                many(Terrain::Sea)
            ),
            format!(
                "{} each; the most land wins after {}.",
                count(war.options.leaders, "Leader"),
                count(war.options.rounds, "round")
            ),
        ];
        let specials = list(specials.chain(throat));
        lines.extend((!specials.is_empty()).then(|| format!("To be won: {specials}.")));
        let hold = |hold: &Hold| {
            format!("{} ({}): {}", bold(hold), map.name(war[*hold].capital), ability_text(*hold))
        };
        lines.extend(war.sides.iter().map(hold));
        if map.linked_capitals(Rivers::Fordable).windows(2).any(|pair| pair[0] != pair[1]) {
            lines.push(
                "Warning: mountains or water wall some capitals off from the others.".to_owned(),
            );
        }
        lines
    }

    fn title(&self) -> String {
        turn_title(&self.war)
    }

    fn status(view: &View) -> Vec<Card> {
        let war = &*view.war;
        if !war.has_started() {
            let field = |card: Card, hold: &Hold| {
                card.field(
                    hold.name(),
                    [ability_text(*hold).to_owned(), format!("Ultimate: {}", ultimate_text(*hold))],
                )
            };
            return vec![war.sides.iter().fold(Card::new("The Holds"), field)];
        }
        let event = war.round.next_multiple_of(war.options.event_rounds);
        let event = if event < war.options.rounds {
            format!(" A world event is rolled after round {event}.")
        } else {
            String::new()
        };
        let mut holds = Card::new("The Holds, in order of play")
            .line(format!("Round {} of {}.{event}", war.round, war.options.rounds));
        for &hold in &war.order {
            let talent = war[hold].talent.map(|talent| format!("Talent {talent}."));
            holds = if war.is_playing(hold) {
                holds.field(hold.name(), standing(war, hold).into_iter().chain(talent))
            } else {
                holds.field(hold.name(), ["Out.".to_owned()])
            };
        }
        let pacts = view.secrets.pacts.iter().filter(|pact| pact.sealed && pact.terms.is_some());
        let holds = holds
            .field(
                "Attacks to be defended",
                war.attacks.iter().map(|attack| attack_text(war, attack)),
            )
            .field(
                "Terms of alliance",
                pacts.map(|pact| {
                    format!("{} and {}.{}", pact.from, pact.to, terms_text(pact.terms.as_deref()))
                }),
            );
        let own = view.me.filter(|me| war.is_playing(*me)).map(|me| {
            let powers = war
                .powers_of(me)
                .into_iter()
                .map(|power| format!("{}: {}", bold(power), power_text(power)));
            Card::new(format!("What {me} can do"))
                .line(format!("{}: {}", bold("Always"), ability_text(me)))
                .line(format!("{}: {}", bold("Ultimate"), ultimate_text(me)))
                .lines(
                    war[me]
                        .talent
                        .map(|talent| format!("{}: {}", bold("Talent"), talent_text(talent))),
                )
                .lines(powers)
                .tone(Tone::Colour(side_colour(war, me)))
        });
        [holds].into_iter().chain(own).collect()
    }

    fn brief(view: &View) -> Vec<String> {
        let (war, Some(me)) = (&*view.war, view.me) else { return Vec::new() };
        let realm = &war[me];
        if !war.has_started() {
            let talent = realm
                .talent
                .map_or_else(|| bold("Now pick a talent."), |talent| format!("Talent {talent}."));
            return vec![
                format!("Always: {}", ability_text(me)),
                format!("Ultimate: {}", ultimate_text(me)),
                talent,
            ];
        }
        if realm.status == Status::Out {
            return vec![format!("{me} is out of the war.")];
        }
        if !war.is_running() {
            return standing(war, me).into_iter().take(1).collect();
        }
        let mine = view.has_turn();
        let mut lines = if mine { question(war) } else { Vec::new() };
        if mine && war.turn.proposal.is_some() {
            return lines;
        }
        if !(mine && war.turn.defending) {
            lines.extend(standing(war, if mine { war.turn.hold } else { me }));
        }
        lines.extend(pending(war, me));
        lines.extend(
            realm.talent.is_none().then(|| {
                "Pick a talent before your first turn ends, or you get number 4.".to_owned()
            }),
        );
        lines.extend(realm.choices.first().map(|_| "Choose a shout.".to_owned()));
        lines.extend(realm.surplus().next().map(|_| {
            format!("You may keep only two. Drop {}.", either(distinct(realm.surplus())))
        }));
        let offers = view.secrets.pacts.iter().filter(|pact| pact.to == me && !pact.sealed);
        lines.extend(offers.map(|pact| {
            format!("{} offers an alliance.{}", pact.from, terms_text(pact.terms.as_deref()))
        }));
        let queue: Vec<String> =
            view.secrets.queue(me).map(|step| step_text(&war.map, step)).collect();
        lines.extend((!queue.is_empty()).then(|| {
            let actions = count(war.foreseen(me).actions_left(), "action");
            format!("Queued for your next turn, which has {actions}: {}.", queue.join("; "))
        }));
        lines
    }

    fn primer(view: &View) -> Option<Vec<String>> {
        help::primer(view)
    }

    fn coach(view: &View) -> Option<String> {
        help::coach(view)
    }

    fn reckoning(&self) -> Reckoning {
        ending::reckoning(&self.war)
    }
}

/// A line for the attacks that wait for a Hold's defence, and one for its own.
fn pending(war: &War, me: Hold) -> impl Iterator<Item = String> {
    let line = |lead: &str, is_in: &dyn Fn(&Attack) -> bool| {
        let target = |attack: &Attack| {
            let name = target_name(&war.map, attack.target, war.is_capital(attack.target));
            format!("{name} with {}", attack_dice(attack))
        };
        let targets = war.attacks.iter().filter(|attack| is_in(attack)).map(target);
        let targets = first_of(targets, |more| format!("{more} more"));
        (!targets.is_empty()).then(|| format!("{lead} {}.", targets.join("; ")))
    };
    let incoming = line("🛡️ Attacked at", &|attack| attack.defender == me);
    incoming.into_iter().chain(line("⚔️ You attack", &|attack| attack.attacker == me))
}

/// What happens if the turn's window closes unanswered.
pub fn silence(war: &War) -> &'static str {
    if war.turn.defending {
        "With no answer the defence dice stand, and no power is used."
    } else {
        "Then play passes on, and any proposal stands."
    }
}

pub fn side_colour(war: &War, hold: Hold) -> u32 {
    war.colours.get(&hold).copied().unwrap_or(Livery::of(hold.index()).colour)
}

/// "Jarl of the Reach".
pub fn seat_title(war: &War, hold: Hold) -> String {
    let jarl = war[hold].jarl.as_deref().unwrap_or("Jarl");
    format!("{jarl} of {}", hold.name().replace("The ", "the "))
}
