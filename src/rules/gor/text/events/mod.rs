//! Turns one step's events into cards.
//!
//! Most events are told on their own, in order. Those that make up a close are gathered into one
//! [`Report`], which comes last, so that the map follows it.

mod deeds;
mod details;
mod own;
mod passages;
mod report;
mod round;

use std::collections::BTreeMap;

use self::report::{MAX_NAMED, Occasion, Report};
use super::{captured_or_scattered, citizens_phrase, outcome, round_title, setting, some_of};
use crate::rules::gor::Gor;
use crate::rules::gor::event::{Event, Grace, NearMiss};
use crate::rules::gor::state::{CAMPAIGN, Citizens, PieceId, Squad, SquadId, War, enemy_of};
use crate::rules::kit::fields::announcement;
use crate::rules::seam::{Audience, Card, SideId, Telling, Tone};
use crate::rules::skeleton::{Edit, EventText};
use crate::text::{bold, code};

impl EventText for Gor {
    fn narrate(&self, events: Vec<(Audience, Event)>) -> Vec<Telling> {
        let names = self.war.names();
        let mut cards = Cards::default();
        for (to, event) in events {
            tell(self, &names, to, event, &mut cards);
        }
        cards.finish(&self.war, &names)
    }
}

/// The cards of one step.
#[derive(Default)]
struct Cards {
    notices: Vec<Telling>,
    reports: BTreeMap<Audience, Report>,
}

impl Cards {
    fn card(&mut self, to: Audience, card: Card) {
        self.notices.push(Telling::new(to, card));
    }

    fn alert(&mut self, to: Audience, card: Card) {
        self.notices.push(Telling::new(to, card).alerting());
    }

    fn note(&mut self, to: Audience, line: String) {
        self.card(to, Card::note(line));
    }

    fn report(&mut self, to: Audience) -> &mut Report {
        self.reports.entry(to).or_default()
    }

    fn finish(self, war: &War, names: &[String]) -> Vec<Telling> {
        let reports =
            self.reports.into_iter().flat_map(|(to, report)| report.tellings(to, war, names));
        self.notices.into_iter().chain(reports).collect()
    }
}

fn tell(game: &Gor, names: &[String], to: Audience, event: Event, cards: &mut Cards) {
    let war = &*game.war;
    let name = |id: SquadId| &names[id.0];
    match event {
        Event::MusterOpened => cards.card(to, muster_opened(war)),
        Event::Listed { side, citizens } => cards.note(to, listed(war, side, citizens)),
        Event::MayObject { side, citizens } => {
            let listed = listed(war, side, citizens);
            let line = format!("{listed} You may object until round 1 closes.");
            cards.alert(to, Card::new("The enemy lists a reserve").line(line));
        }
        Event::Disputed { side, listed, counted } => {
            let objection = objection(war, side, listed);
            cards.note(to, format!("{objection} It counts as {counted} until the GM settles it."));
        }
        Event::MustSettle { side, listed } => cards.alert(to, must_settle(war, side, listed)),
        Event::Settled { side, reserve } => {
            let side = war.side_name(side);
            cards.note(to, format!("The GM sets the reserve of {side} at {reserve} Blood Points."));
        }

        Event::BattleBegan => cards.report(to).occasion = Some(Occasion::BattleBegan),
        Event::Mounted(id) => cards.note(to, format!("{} mounts again.", bold(name(id)))),
        Event::Dismounted(id) => cards.note(to, format!("{} dismounts.", bold(name(id)))),
        Event::Deed(id, deed) => cards.report(to).deeds.all.push((id, deed)),
        Event::NearMiss { battle, squad, kind } => {
            cards
                .note(to, format!("{}: {} {}.", round_title(battle), name(squad), near_miss(kind)));
        }
        Event::WallsFell => cards.report(to).deeds.has_breach = true,
        Event::RoundClosed { war, wall_damage } => {
            cards.report(to).occasion = Some(Occasion::RoundClosed { war, wall_damage });
        }

        Event::SilenceWarning { has_vanished_before } => {
            let next =
                if has_vanished_before { "you are lost at once" } else { "you have vanished" };
            let line = format!(
                "You gave no order, so your squad held. Miss the next close too, and {next}."
            );
            cards.alert(to, warning(line));
        }
        Event::VanishedWarning { squad, grace } => cards.alert(to, vanished(&war[squad], grace)),
        Event::Returned(id) => cards.note(to, format!("{} is back in the battle.", bold(name(id)))),
        Event::GraceEnded => cards.report(to).occasion = Some(Occasion::GraceEnded),

        Event::BattleWon { victor, number, cause } => {
            let win = bold(format!("{} wins battle {number}.", war.side_name(victor)));
            cards.report(to).verdict.push(format!("{win} {}", outcome::battle_end(war, cause)));
        }
        Event::PrisonersFreed { captor, squads } => {
            let freed = some_of(squads.into_iter().map(|id| name(id).clone()).collect(), MAX_NAMED);
            let line = format!("The prisoners of {} go free: {freed}.", war.side_name(captor));
            cards.report(to).verdict.push(line);
        }
        Event::Reinforced { side, shares } => {
            let shares = shares.iter().map(|(id, points)| format!("{} +{points}", name(*id)));
            let shares = some_of(shares.collect(), MAX_NAMED);
            cards.report(to).camp.push(format!("{} reinforces {shares}.", war.side_name(side)));
        }
        Event::PrisonerJudged { captor, squad, fate } => {
            cards.report(to).judged.push((captor, squad, fate));
        }
        Event::Executed { captor } => {
            let line = format!("{} executes you, its prisoner.", war.side_name(captor));
            cards.alert(to, Card::new("You are put to death").line(line).tone(Tone::Fight));
        }

        Event::Edited { piece, field } => {
            let value = game.field(piece, field);
            cards.note(to, announcement(piece_name(war, names, piece), field, &value));
        }
    }
}

fn muster_opened(war: &War) -> Card {
    Card::new(&war.scenario.name)
        .line(setting(war))
        .line(
            "Horns sound, and both cities muster. The Ubars count their reserves, and all others \
             choose their arms in secret.",
        )
        .tone(Tone::Opening)
}

fn listed(war: &War, side: SideId, citizens: Citizens) -> String {
    let (side, who) = (bold(war.side_name(side)), citizens_phrase(citizens));
    format!(
        "{side} lists {who} at home: a reserve of {} Blood Points.",
        citizens.points(&war.options)
    )
}

fn objection(war: &War, side: SideId, listed: u32) -> String {
    let (objector, side) = (war.side_name(enemy_of(side)), war.side_name(side));
    format!("{objector} objects to the reserve of {listed} that {side} listed.")
}

fn must_settle(war: &War, side: SideId, listed: u32) -> Card {
    let command = code(format!("/gor settle side:{} reserve:", war.side_name(side)));
    Card::new("A reserve to settle")
        .line(objection(war, side, listed))
        .line(format!("Choose below, or set another figure with {command}."))
        .tone(Tone::Warning)
}

fn near_miss(kind: NearMiss) -> &'static str {
    match kind {
        NearMiss::RetreatTied => "got away on a tied roll",
        NearMiss::RetreatFailedByOne => "missed a retreat by one pip",
        NearMiss::EscapedByOne => "escaped capture by one pip",
        NearMiss::UbarNearlyFell => "came within a blow of falling, and the city too",
    }
}

fn vanished(squad: &Squad, grace: Grace) -> Card {
    let when = match grace {
        Grace::FiveMinutes => "within 5 minutes",
        Grace::OneRound => "before this round closes",
    };
    let fate = captured_or_scattered(squad);
    warning(format!("You have vanished from the battle. Give any order {when}, or be {fate}."))
}

fn warning(line: String) -> Card {
    Card::new("Your squad needs you").line(line).footer("G21").tone(Tone::Warning)
}

fn piece_name<'a>(war: &'a War, names: &'a [String], piece: PieceId) -> &'a str {
    match piece {
        PieceId::Squad(id) => &names[id.0],
        PieceId::Side(side) => war.side_name(side),
        PieceId::Walls => "the walls",
        PieceId::Campaign => CAMPAIGN,
    }
}
