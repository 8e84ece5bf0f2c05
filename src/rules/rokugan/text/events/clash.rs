//! What Warlords, the war room and the GM are told of meetings and battles.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use crate::rules::kit::named::Named;
use crate::rules::rokugan::event::{ClashEvent, ClashHeading, Event, GmTask};
use crate::rules::rokugan::state::{ArmyId, Land, Pick, ProvinceId, Public, Report, Round, Tactic};
use crate::rules::rokugan::text::{army_list, report_text, resources, round_verb, strength_text};
use crate::rules::seam::{Audience, Card, Tone};
use crate::text::{bold, code, count, italic};

const LATE_PRODUCTION: &str = "The newcomers take two production turns at once, only bringing \
    cards into play: Events, and actions other than making gold, are discarded. Then the first of \
    them acts.";
/// The lines of blow-by-blow that one order or close may tell one audience.
const MAX_DETAILS: usize = 200;

/// Whether it is a part of the blow-by-blow, and not of who fought and how it ended.
fn is_detail(event: &ClashEvent) -> bool {
    matches!(
        event,
        ClashEvent::Contest { .. }
            | ClashEvent::Hit { .. }
            | ClashEvent::Straightened { .. }
            | ClashEvent::TruceOffered(_)
    )
}

/// The audiences for whom these events hold too many blows to tell.
pub fn swamped(events: &[(Audience, Event)]) -> BTreeSet<Audience> {
    let mut details = BTreeMap::<Audience, usize>::new();
    for (to, event) in events {
        if let Event::Clash { events, .. } = event {
            *details.entry(*to).or_default() += events.iter().filter(|it| is_detail(it)).count();
        }
    }
    details.into_iter().filter(|(_, lines)| *lines > MAX_DETAILS).map(|(to, _)| to).collect()
}

/// Who fought, who fell and how it ended. A clash with no rounds in it is told whole.
pub fn summary(public: &Public, heading: ClashHeading, mut events: Vec<ClashEvent>) -> Card {
    let rounds = events.iter().filter(|it| matches!(it, ClashEvent::Contest { .. })).count();
    if rounds == 0 {
        return card(public, heading, events);
    }
    events.retain(|event| !is_detail(event));
    let rounds = count(rounds, "round");
    let note = format!("{rounds}, with too many blows to tell. The log has every die.");
    card(public, heading, events).line(italic(note))
}

pub fn card(public: &Public, heading: ClashHeading, events: Vec<ClashEvent>) -> Card {
    let land = &public.land;
    let title = match heading {
        ClashHeading::Meeting(at) => format!("Meeting at {}", land.province_name(at)),
        ClashHeading::Battle(at) => format!("Battle at {}", land.province_name(at)),
        ClashHeading::WarRoom { at, armies } => {
            let at = at.map(|at| format!(" at {}", land.province_name(at))).unwrap_or_default();
            format!("Battle{at}: {}", army_list(land, armies))
        }
    };
    Card::new(title).lines(events.into_iter().map(|event| line(public, event))).tone(Tone::Fight)
}

fn line(public: &Public, event: ClashEvent) -> String {
    let (land, options) = (&*public.land, &public.options);
    let name = |army| land.army_name(army);
    let bold_name = |army| bold(name(army));
    match event {
        ClashEvent::TruceAgreed => "All agree to a truce.".to_owned(),
        ClashEvent::BattleBegan => "Battle is joined. Seats go by 1d20:".to_owned(),
        ClashEvent::Seated { army, rolls, strength } => {
            let rolls = rolls.iter().map(u32::to_string).collect::<Vec<_>>().join(", then ");
            format!("{} (rolled {rolls}): {}", bold_name(army), strength_text(options, strength))
        }
        ClashEvent::ArrivedLate(army) => {
            format!("{} marches in, and waits until this go is over (R17).", bold_name(army))
        }
        ClashEvent::SeatedLate { army, behind, strength } => {
            let strength = strength_text(options, strength);
            format!("{} sits down behind {}: {strength}.", bold_name(army), name(behind))
        }
        ClashEvent::TruceOffered(army) => format!("{} offers a truce.", bold_name(army)),
        ClashEvent::Eliminated { army, victor, spoils } => {
            let fate = match (spoils, victor) {
                (0, _) => String::new(),
                (_, Some(victor)) => {
                    format!(" {} takes its {}, bowed.", name(victor), resources(spoils))
                }
                (_, None) => format!(" Its Daimyo gets back {}.", resources(spoils)),
            };
            format!("{} is eliminated.{fate}", bold_name(army))
        }
        ClashEvent::PulledOut(army) => format!("{} leaves the field.", bold_name(army)),

        ClashEvent::Contest { round, faces, result } => contest(public, round, faces, result),
        ClashEvent::Hit { army, blow, before, after } => {
            format!("{} loses {blow}: Force {before} → {}", name(army), bold(after))
        }
        ClashEvent::Straightened { army, resources: number, force } => {
            format!("{} straightens {}: Force {force}.", name(army), resources(number))
        }
        ClashEvent::Cornered(army) => {
            format!("{} looks for a way out, and finds none. It is still its go.", bold_name(army))
        }
        ClashEvent::GotAway(army) => format!("{} gets away.", bold_name(army)),
        ClashEvent::Caught(army) => format!("{} does not get away.", name(army)),

        ClashEvent::TableOpened => {
            "Play it out with your Resources in play, then report the result.".to_owned()
        }
        ClashEvent::LateProduction => LATE_PRODUCTION.to_owned(),
        ClashEvent::Reported(report) => format!("Reported: {}.", report_text(land, &report)),
        ClashEvent::AwaitsConfirmation(armies) => {
            format!("It counts once {} or the GM confirms it.", army_list(land, armies))
        }
        ClashEvent::Disputed => "The report is disputed, and does not count.".to_owned(),
        ClashEvent::Spared { winner, spared } => {
            format!("{} wins, and spares {}.", name(winner), army_list(land, spared))
        }

        ClashEvent::NobodyLeft => "Nobody is left standing.".to_owned(),
        ClashEvent::FieldLeftTo(armies) => {
            format!("The field is left to {}.", bold(army_list(land, armies)))
        }
        ClashEvent::AllOfferedTruce => {
            "All have offered a truce, and the battle is over.".to_owned()
        }
        ClashEvent::AllAreAllies => {
            "All here are allies, so the battle ends in a truce (R19).".to_owned()
        }
    }
}

fn contest(public: &Public, round: Round, faces: [u32; 2], result: Ordering) -> String {
    let [first, second] = [0, 1].map(|side| match (round.picks[side], faces[side]) {
        (Pick::Chosen(tactic), _) => tactic.name().to_owned(),
        (Pick::Open | Pick::Dice, face) if public.options.tactics => {
            format!("{} (rolled {face})", Tactic::of(face).name())
        }
        (Pick::Open | Pick::Dice, face) => format!("a roll of {face}"),
    });
    let [army, other] = round.armies.map(|army| bold(public.land.army_name(army)));
    let ending = match result {
        Ordering::Greater => "wins",
        Ordering::Equal => "ties",
        Ordering::Less => "loses",
    };
    format!("{army} {} {other} and {ending}: {first} against {second}.", round_verb(&round))
}

pub fn gm_needed(
    land: &Land,
    at: ProvinceId,
    armies: Vec<ArmyId>,
    report: Option<Report>,
    why: GmTask,
) -> String {
    let report =
        report.map(|it| format!(" Reported: {}.", report_text(land, &it))).unwrap_or_default();
    let why = match why {
        GmTask::NoWarlord => {
            "An army there has no Warlord, so its result is yours to report or confirm"
        }
        GmTask::Unconfirmed => "The loser has not confirmed it, so it is yours to settle",
        GmTask::Disputed => "It is disputed, so you may have to settle it",
    };
    let (at, armies, how) =
        (land.province_name(at), army_list(land, armies), code("/rokugan report"));
    format!("Battle at {at}: {armies}.{report} {why}, with the controls below, or {how}.")
}
