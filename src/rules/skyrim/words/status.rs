//! Where things stand: a seat's card, `/status` and the scenario's summary.

use crate::rules::kit::canvas::Livery;
use crate::rules::seam::{Card, Tone};
use crate::rules::skyrim::View;
use crate::rules::skyrim::fight::{Attack, die_text};
use crate::rules::skyrim::model::{Hold, Power, Status, Terrain, War};
use crate::rules::skyrim::play::{EVENT_ROUNDS, Proposal, Purpose};
use crate::text::{bold, capital, count, either, list};

impl War {
    pub fn title(&self) -> String {
        match self.round {
            0 => "Setting up".to_owned(),
            round => format!("Round {round}, {}'s turn", self.turn.hold),
        }
    }

    pub fn summary(&self) -> Vec<String> {
        let (map, many) = (&self.map, |terrain| self.map.all(terrain).count());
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
                count(self.options.leaders, "Leader"),
                count(self.options.rounds, "round")
            ),
        ];
        let specials = list(specials.chain(throat));
        lines.extend((!specials.is_empty()).then(|| format!("To be won: {specials}.")));
        let hold = |hold: &Hold| {
            format!("{} ({}): {}", bold(hold), map.name(self[*hold].capital), hold.ability())
        };
        lines.extend(self.sides.iter().map(hold));
        if map.linked_capitals(true).windows(2).any(|pair| pair[0] != pair[1]) {
            lines.push(
                "Warning: mountains or water wall some capitals off from the others.".to_owned(),
            );
        }
        lines
    }

    pub fn attack_text(&self, attack: &Attack) -> String {
        let what = if self.is_capital(attack.target) { "capital " } else { "" };
        format!(
            "{} attacks {}'s {what}{} with {}.",
            attack.attacker,
            attack.defender,
            self.map.name(attack.target),
            attack.dice_text()
        )
    }

    fn leaders_text(&self, hold: Hold) -> String {
        let leaders = self[hold].leaders.iter().zip(1..).map(|(leader, number)| {
            match (leader.at, leader.wait) {
                (Some(at), _) => format!("Leader {number} at {}", self.map.name(at)),
                (None, 0) => format!("Leader {number} returns next turn"),
                (None, wait) => format!("Leader {number} gone for {}", count(wait, "turn")),
            }
        });
        if self[hold].leaders.is_empty() {
            "No Leaders.".to_owned()
        } else {
            format!("{}.", leaders.collect::<Vec<_>>().join(", "))
        }
    }

    fn powers_text(&self, hold: Hold) -> String {
        let dragon = self.owns_a(hold, Terrain::Throat).then_some(Power::Dragon);
        let powers: Vec<Power> = self[hold].powers.iter().copied().chain(dragon).collect();
        let ultimate = match self[hold].cooldown {
            0 => "ready".to_owned(),
            turns => format!("rests {}", count(turns, "turn")),
        };
        format!(
            "Ultimate: {ultimate}. Powers: {}.",
            if powers.is_empty() { "none".to_owned() } else { list(powers) }
        )
    }

    /// What is at work on a Hold.
    fn effects(&self, hold: Hold) -> Vec<String> {
        let realm = &self[hold];
        let marked = self
            .marks
            .iter()
            .filter(|(at, _)| self.owns(hold, *at))
            .map(|(at, _)| format!("{} is Marked for Death", self.map.name(*at)));
        let charmed = realm
            .charmed
            .iter()
            .map(|(by, turns)| format!("cannot attack {by} for {}", count(turns, "turn")));
        let now = self.turn.hold == hold;
        let effects = [
            realm
                .allies
                .iter()
                .next()
                .map(|_| format!("allied with {}", list(realm.allies.iter()))),
            (realm.skips > 0).then(|| format!("skips {}", count(realm.skips, "turn"))),
            realm.bent_by.map(|bender| format!("{bender} plays the next turn")),
            realm.fury.then(|| "+1 to all rolls".to_owned()),
            realm.ethereal.then(|| "ethereal".to_owned()),
            (realm.unbound || now && self.turn.shadow)
                .then(|| "passes mountains and rivers".to_owned()),
            (now && self.turn.warrior > 0)
                .then(|| format!("+{} to attack dice", self.turn.warrior)),
            realm.uproar.then(|| "may move the capital".to_owned()),
        ];
        effects.into_iter().flatten().chain(charmed).chain(marked).collect()
    }

    fn standing(&self, hold: Hold) -> Vec<String> {
        let effects = self.effects(hold);
        let first = format!(
            "{}, capital {}. {}",
            count(self.size_of(hold), "sector"),
            self.map.name(self[hold].capital),
            self.leaders_text(hold)
        );
        let effects = (!effects.is_empty()).then(|| format!("{}.", capital(&effects.join("; "))));
        let powers = (!self.is_bent(hold)).then(|| self.powers_text(hold));
        [first].into_iter().chain(powers).chain(effects).collect()
    }

    fn proposal_text(&self, proposal: &Proposal) -> String {
        let hold = self.turn.hold;
        let lead = match proposal.purpose {
            Purpose::Move(stride) => {
                format!(
                    "{} rolls {}",
                    self.unit_name(stride.unit),
                    bold(self.roll_text(stride, &proposal.sectors))
                )
            }
            Purpose::Sprint { die } => {
                format!("Whirlwind Sprint rolls {}", bold(die_text(die, i8::from(self[hold].fury))))
            }
            Purpose::Capital => "A new capital".to_owned(),
            other => {
                let (name, about) = other
                    .power()
                    .map_or(("Ultimate", hold.ultimate()), |power| (power.name(), power.about()));
                format!("{name}: {}", about.trim_end_matches('.'))
            }
        };
        let picks = if proposal.picked == 0 {
            String::new()
        } else {
            format!(" Your own picks: {}.", self.map.names(proposal.picks()))
        };
        format!("{lead}. Proposed: {}.{picks}", bold(self.map.names(&proposal.sectors)))
    }

    /// What the player of the turn is asked.
    fn question(&self) -> Vec<String> {
        let hold = self.turn.hold;
        if let Some((attack, defence)) = self.stand() {
            let peril =
                bold(format!("Your defence of {} is rolled.", self.map.name(attack.target)));
            let choice = format!(
                "{} would change that. Use it, or let the dice stand.",
                either(self.saviours())
            );
            return [vec![peril], self.dice_lines(attack, defence), vec![choice]].concat();
        }
        if let Some(proposal) = &self.turn.proposal {
            let is_short = proposal.sectors.len() < self.limit(proposal.purpose, &proposal.sectors);
            let hint = match self.pool(proposal.purpose).len() > proposal.sectors.len() {
                true if proposal.sectors.len() < 2 => "Accept it, or pick another sector.",
                true => "Accept them, or pick another sector: the rest is then proposed afresh.",
                false if is_short => "No other sector is within reach.",
                false => "No other sector would do.",
            };
            return vec![self.proposal_text(proposal), hint.to_owned()];
        }
        let whose = if self.is_bent(hold) {
            format!("You play {hold}'s turn")
        } else {
            "Your turn".to_owned()
        };
        let left = match self.actions_left() + usize::from(self.has_extra()) {
            0 if self.castings().is_empty() => "no action is left, so end it".to_owned(),
            0 => "no action is left. Use a power, or end it".to_owned(),
            actions => format!("{} left", count(actions, "action")),
        };
        let ride =
            (!self.turn.riders.is_empty()).then(|| "Before you act, a Leader may ride.".to_owned());
        [format!("{}: {left}.", bold(whose))].into_iter().chain(ride).collect()
    }
}

impl View {
    pub fn brief(&self) -> Vec<String> {
        let (war, Some(me)) = (&*self.war, self.me) else { return Vec::new() };
        let realm = &war[me];
        if !war.has_started() {
            let talent = realm
                .talent
                .map_or_else(|| bold("Now pick a talent."), |talent| format!("Talent {talent}."));
            return vec![
                format!("Always: {}", me.ability()),
                format!("Ultimate: {}", me.ultimate()),
                talent,
            ];
        }
        if realm.status == Status::Out {
            return vec![format!("{me} is out of the war.")];
        }
        if !war.is_running() {
            return war.standing(me).into_iter().take(1).collect();
        }
        let mine = self.is_playing_turn();
        let mut lines = if mine { war.question() } else { Vec::new() };
        if mine && war.turn.proposal.is_some() {
            return lines;
        }
        lines.extend(war.standing(if mine { war.turn.hold } else { me }));
        let pending =
            war.attacks.iter().filter(|attack| [attack.attacker, attack.defender].contains(&me));
        lines.extend(
            pending
                .skip(usize::from(mine && war.stand().is_some()))
                .map(|attack| format!("Pending: {}", war.attack_text(attack))),
        );
        lines.extend(
            realm.talent.is_none().then(|| {
                "Pick a talent before your first turn ends, or you get number 4.".to_owned()
            }),
        );
        lines.extend(realm.choices.first().map(|_| "Choose a shout.".to_owned()));
        lines.extend(
            realm
                .surplus()
                .next()
                .map(|_| format!("You may keep only two. Drop {}.", either(realm.surplus()))),
        );
        let offers = self.secrets.pacts.iter().filter(|pact| pact.to == me && !pact.sealed);
        lines.extend(
            offers.map(|pact| format!("{} offers an alliance.{}", pact.from, pact.terms_text())),
        );
        let queue: Vec<String> = self.secrets.queue(me).map(|play| war.plan_text(play)).collect();
        lines.extend((!queue.is_empty()).then(|| {
            let actions = count(war.foreseen(me).actions_left(), "action");
            format!("Queued for your next turn, which has {actions}: {}.", queue.join("; "))
        }));
        lines
    }

    pub fn status(&self) -> Vec<Card> {
        let war = &*self.war;
        if !war.has_started() {
            let field = |card: Card, hold: &Hold| {
                card.field(
                    hold.name(),
                    [hold.ability().to_owned(), format!("Ultimate: {}", hold.ultimate())],
                )
            };
            return vec![war.sides.iter().fold(Card::new("The Holds"), field)];
        }
        let event = war.round.next_multiple_of(EVENT_ROUNDS);
        let event = if event < war.options.rounds {
            format!(" A world event is rolled after round {event}.")
        } else {
            String::new()
        };
        let mut holds = Card::new("The Holds, in order of play")
            .line(format!("Round {} of {}.{event}", war.round, war.options.rounds));
        for &hold in &war.order {
            let talent = war[hold].talent.map(|talent| format!("Talent {talent}."));
            holds = match war.is_playing(hold) {
                true => holds.field(hold.name(), war.standing(hold).into_iter().chain(talent)),
                false => holds.field(hold.name(), ["Out.".to_owned()]),
            };
        }
        let pacts = self.secrets.pacts.iter().filter(|pact| pact.sealed && pact.terms.is_some());
        let holds = holds
            .field(
                "Attacks to be defended",
                war.attacks.iter().map(|attack| war.attack_text(attack)),
            )
            .field(
                "Terms of alliance",
                pacts.map(|pact| format!("{} and {}.{}", pact.from, pact.to, pact.terms_text())),
            );
        let own = self.me.filter(|me| war.is_playing(*me)).map(|me| {
            let powers = war
                .powers_of(me)
                .into_iter()
                .map(|power| format!("{}: {}", bold(power), power.about()));
            Card::new(format!("What {me} can do"))
                .line(format!("{}: {}", bold("Always"), me.ability()))
                .line(format!("{}: {}", bold("Ultimate"), me.ultimate()))
                .lines(
                    war[me].talent.map(|talent| format!("{}: {}", bold("Talent"), talent.about())),
                )
                .lines(powers)
                .tone(Tone::Colour(Livery::of(me.index()).colour))
        });
        [holds].into_iter().chain(own).collect()
    }
}
