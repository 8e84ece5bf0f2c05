//! The map on a player's card: their own front, with what they can attack and what they have queued.

use super::frame::Frame;
use super::painter::{CHOSEN, OPEN, Painter, livery};
use super::strip::{Sample, Strip};
use crate::rules::kit::canvas::colour::{DANGER, INK, WHITE};
use crate::rules::kit::canvas::{Arrow, Pen};
use crate::rules::seam::Drawing;
use crate::rules::skyrim::check::attack::attack_plans;
use crate::rules::skyrim::offers::advice::{advice, goals};
use crate::rules::skyrim::order::TurnStep;
use crate::rules::skyrim::state::worth::ranked;
use crate::rules::skyrim::state::{Hold, Holds, Proposal, Sector, War};
use crate::rules::skyrim::text::map as legend;
use crate::rules::skyrim::view::View;

/// Its width, which is small since it is painted at every tap.
const PIXELS: f64 = 720.0;
const IN_REACH: Pen = Pen::line(DANGER, 7.0).dashed();
const QUEUED: Arrow = Arrow::new(INK).dashed();

pub fn card_map(view: &View, me: Hold) -> Drawing {
    let war = &*view.war;
    let proposal = war.turn.proposal.as_ref().filter(|_| view.has_turn());
    let is_asked = view.has_turn() && (proposal.is_some() || war.turn.defending);
    let next = (war.is_playing(me) && !is_asked).then(|| view.at_next_action(me));
    let targets: Vec<Sector> =
        next.iter().flat_map(|next| attack_plans(next)).map(|plan| plan.target).collect();
    let queued = queued(view, me);

    let mut wanted = asked(view, me, proposal);
    wanted.extend(queued.iter().map(|(from, _)| *from));
    wanted.extend(next.as_deref().map(front).unwrap_or_default());
    wanted.extend(&targets);
    let hold = if view.has_turn() { war.turn.hold } else { me };
    wanted.extend(war[hold].leaders_on_map().map(|(_, at)| at).chain([war[hold].capital]));
    let frame = Frame::of_card(&war.map, &wanted, war.map.land_of(hold));

    let seen: Vec<Sector> = war.map.sectors().filter(|at| frame.has(&war.map, *at)).collect();
    let owners: Holds = seen.iter().filter_map(|at| war.map.owner(*at)).collect();
    let name =
        |hold: Hold| if hold == me { legend::YOU.to_owned() } else { war.name_of(hold).to_owned() };
    let mut entries: Vec<(Sample, String)> =
        owners.iter().map(|hold| (Sample::Land(livery(war, hold)), name(hold))).collect();
    let marks = [
        (proposal.is_some(), Sample::Swatch(CHOSEN), legend::PROPOSED),
        (proposal.is_some(), Sample::Swatch(OPEN), legend::MAY_BE_PICKED),
        (seen.iter().any(|at| targets.contains(at)), Sample::Swatch(IN_REACH), legend::IN_REACH),
        (
            war.attacks.iter().any(|attack| seen.contains(&attack.target)),
            Sample::Arrow(Arrow::new(DANGER)),
            legend::ATTACK,
        ),
        (!queued.is_empty(), Sample::Arrow(QUEUED), legend::QUEUED),
    ];
    let marks = marks.into_iter().filter(|(is_shown, ..)| *is_shown);
    entries.extend(marks.map(|(_, sample, meaning)| (sample, meaning.to_owned())));
    let strip = Strip { entries, columns: 4 };

    let mut painter = Painter::new(war, &frame, strip.height());
    painter.ground();
    painter.borders();
    if let Some(proposal) = proposal {
        painter.proposal(proposal);
    }
    let is_attacked = |at: Sector| war.attacks.iter().any(|attack| attack.target == at);
    for pen in [Pen::line(WHITE, 12.0), IN_REACH] {
        painter.paint(0.88, pen, |at| targets.contains(&at) && !is_attacked(at));
    }
    painter.attacks();
    for (from, to) in queued {
        painter.arrow(from, to, QUEUED);
    }
    painter.sectors(proposal);
    strip.draw(&mut painter);
    painter.canvas.finish_unframed(PIXELS, &legend::caption(war, proposal))
}

/// The sectors that a question or a waiting attack is about, the most pressing first.
fn asked(view: &View, me: Hold, proposal: Option<&Proposal>) -> Vec<Sector> {
    let war = &*view.war;
    if let Some(proposal) = proposal {
        return [proposal.sectors.clone(), ranked(war, proposal.purpose, proposal.toward)].concat();
    }
    let mut attacks: Vec<_> = war.attacks.iter().collect();
    // A player who can act looks for the next target, not at the last.
    let acts = view.has_turn() && war.has_action();
    attacks.retain(|attack| attack.defender == me || attack.attacker == me && !acts);
    attacks.sort_by_key(|attack| attack.defender != me);
    attacks.into_iter().map(|attack| attack.target).collect()
}

/// What the card's buttons are about: the best attacks, and where the best moves set out and lead.
fn front(war: &War) -> Vec<Sector> {
    let target = |(_, step): (i32, TurnStep)| match step {
        TurnStep::Attack { target, .. } => Some(target),
        _ => None,
    };
    let mut sectors: Vec<Sector> = advice(war).into_iter().filter_map(target).take(2).collect();
    for (_, goal) in goals(war).into_iter().take(2) {
        sectors.extend(nearest_own(war, war.turn.hold, goal).into_iter().chain([goal]));
    }
    sectors
}

/// Where each queued move or attack sets out, and where it heads.
fn queued(view: &View, me: Hold) -> Vec<(Sector, Sector)> {
    let war = &*view.war;
    let way = |step: &TurnStep| match *step {
        TurnStep::Move { to, unit } | TurnStep::Attack { target: to, unit } => {
            let named = unit.and_then(|unit| war.place_in(me, unit));
            Some((named.or_else(|| nearest_own(war, me, to))?, to))
        }
        _ => None,
    };
    view.secrets.queue(me).filter_map(way).collect()
}

fn nearest_own(war: &War, hold: Hold, to: Sector) -> Option<Sector> {
    war.map.land_of(hold).min_by_key(|at| war.map.distance(*at, to))
}
