//! The body of a clash's post. Who joins and who falls is in full size, and the dice are in small
//! print.

use std::cmp::Ordering;

use crate::rules::kit::named::Named;
use crate::rules::rokugan::event::ClashEvent;
use crate::rules::rokugan::state::{Pick, Public, Round, Tactic};
use crate::rules::rokugan::text::{army_list, report_text, resources, round_verb, strength_text};
use crate::text::{bold, count, die, small};

const LATE_PRODUCTION: &str = "The newcomers take two production turns at once, only bringing \
    cards into play: Events, and actions other than making gold, are discarded. Then the first of \
    them acts.";

enum Sentence {
    Plain(String),
    Small(String),
    /// Goes on in the line before it.
    RunOn(String),
}

/// Whether it is a part of the blow-by-blow, and not of who fought and how it ended.
pub fn is_blow(event: &ClashEvent) -> bool {
    matches!(
        event,
        ClashEvent::Contest { .. }
            | ClashEvent::Hit { .. }
            | ClashEvent::Straightened { .. }
            | ClashEvent::TruceOffered(_)
    )
}

/// A line for each round, or with `is_swamped` one line for them all.
pub fn lines(public: &Public, events: &[ClashEvent], is_swamped: bool) -> Vec<String> {
    let rounds = events.iter().filter(|it| matches!(it, ClashEvent::Contest { .. })).count();
    let is_cut = is_swamped && rounds > 0;
    let mut lines: Vec<String> = Vec::new();
    let told = events.iter().filter(|event| !(is_cut && is_blow(event)));
    for sentence in told.filter_map(|event| sentence(public, event)) {
        match (sentence, lines.last_mut()) {
            (Sentence::RunOn(text), Some(last)) => *last += &format!(" {text}"),
            (Sentence::Small(text) | Sentence::RunOn(text), _) => lines.push(small(text)),
            (Sentence::Plain(text), _) => lines.push(text),
        }
    }
    if is_cut {
        let rounds = count(rounds, "round");
        lines.push(small(format!("{rounds}, with too many blows to tell. The log has every die.")));
    }
    lines
}

/// `None` for what the post's lead says.
fn sentence(public: &Public, event: &ClashEvent) -> Option<Sentence> {
    use Sentence::{Plain, RunOn, Small};
    let (land, options) = (&*public.land, &public.options);
    let name = |army| land.army_name(army);
    let bold_name = |army| bold(name(army));
    Some(match *event {
        ClashEvent::Met
        | ClashEvent::TruceAgreed
        | ClashEvent::NobodyLeft
        | ClashEvent::FieldLeftTo(_)
        | ClashEvent::AllOfferedTruce
        | ClashEvent::AllAreAllies
        | ClashEvent::WarEnded => return None,

        ClashEvent::BattleBegan => Small("Seats go by 1d20.".to_owned()),
        ClashEvent::Seated { army, ref rolls, strength } => {
            let rolls = rolls.iter().map(u32::to_string).collect::<Vec<_>>().join(", then ");
            RunOn(format!("{} ({}) rolls {rolls}.", name(army), strength_text(options, strength)))
        }
        ClashEvent::ArrivedLate(army) => {
            Plain(format!("{} marches in, and waits until this go is over.", bold_name(army)))
        }
        ClashEvent::SeatedLate { army, behind, strength } => {
            let strength = strength_text(options, strength);
            Small(format!("{} sits down behind {}: {strength}.", name(army), name(behind)))
        }
        ClashEvent::TruceOffered(army) => Small(format!("{} offers a truce.", name(army))),
        ClashEvent::Eliminated { army, victor, spoils } => {
            let fate = match (spoils, victor) {
                (0, _) => String::new(),
                (_, Some(victor)) => {
                    format!(" {} takes its {}, bowed.", name(victor), resources(spoils))
                }
                (_, None) => format!(" Its Daimyo gets back {}.", resources(spoils)),
            };
            Plain(format!("{} is eliminated.{fate}", bold_name(army)))
        }
        ClashEvent::PulledOut(army) => Plain(format!("{} leaves the field.", bold_name(army))),

        ClashEvent::Contest { round, faces, result } => {
            Small(contest(public, round, faces, result))
        }
        ClashEvent::Hit { army, blow, before, after } => {
            RunOn(format!("{} loses {blow}: Force {before} → {after}.", name(army)))
        }
        ClashEvent::Straightened { army, resources: number, force } => {
            Small(format!("{} puts {} to use: Force {force}.", name(army), resources(number)))
        }
        ClashEvent::Cornered(army) => {
            Small(format!("{} looks for a way out, and finds none.", name(army)))
        }
        ClashEvent::GotAway(army) => Plain(format!("{} gets away.", bold_name(army))),
        ClashEvent::Caught(army) => Small(format!("{} does not get away.", name(army))),

        ClashEvent::TableOpened => {
            Plain("Play it out with your Resources in play, then report the result.".to_owned())
        }
        ClashEvent::LateProduction => Plain(LATE_PRODUCTION.to_owned()),
        ClashEvent::Reported(ref report) => {
            Small(format!("Reported: {}.", report_text(land, report)))
        }
        ClashEvent::AwaitsConfirmation(ref armies) => {
            let armies = army_list(land, armies.iter().copied());
            Small(format!("It counts once {armies} or the GM confirms it."))
        }
        ClashEvent::Disputed => Small("The report is disputed, and does not count.".to_owned()),
        ClashEvent::Spared { winner, ref spared } => {
            Plain(format!("{} spares {}.", name(winner), army_list(land, spared.iter().copied())))
        }
    })
}

fn contest(public: &Public, round: Round, faces: [u32; 2], result: Ordering) -> String {
    let [first, second] = [0, 1].map(|side| match (round.picks[side], faces[side]) {
        (Pick::Chosen(tactic), _) => tactic.name().to_owned(),
        (Pick::Open | Pick::Dice, face) if public.options.tactics => {
            format!("{} ({})", Tactic::of(face).name(), die(face))
        }
        (Pick::Open | Pick::Dice, face) => die(face),
    });
    let [army, other] = round.armies.map(|army| public.land.army_name(army));
    let ending = match result {
        Ordering::Greater => "wins",
        Ordering::Equal => "ties",
        Ordering::Less => "loses",
    };
    format!("{} {} {other} and {ending}: {first} against {second}.", bold(army), round_verb(&round))
}
