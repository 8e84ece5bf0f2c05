//! `/status`, and the lines on a seat's card.

use super::battle::{Answer, Fight, Stage, Tactic, odds};
use super::deploy::postings;
use super::land::{ArmyId, Battles};
use super::offer::clan_names;
use super::receipt::order_text;
use super::roster::{Hall, Role};
use super::state::{Board, Court, Phase, Question, Table};
use super::turn::standings;
use super::view::{Seen, View};
use crate::rules::seam::{Card, SideId, Tone};
use crate::text::{bold, code, count, list};

pub fn status(view: &View) -> Vec<Card> {
    let table = &view.table;
    if table.phase == Phase::Lobby {
        return Vec::new();
    }
    let mut cards = Vec::new();
    if let Some(board) = view.board.as_ref().filter(|_| table.is_deployed()) {
        cards.push(map_card(table, board));
    }
    cards.extend(view.courts.iter().map(|(clan, court)| court_card(view, *clan, court)));
    if let Some(me) = view.me.filter(|me| me.role == Role::Warlord) {
        let marks = view.marks();
        let card = Card::new("Your command")
            .lines(command_lines(view))
            .tone(Tone::Colour(table.colour(me.clan)));
        let (allies, enemies) = (clan_names(table, marks.allies), clan_names(table, marks.enemies));
        cards.push(card.line(format!(
            "Your allies: {allies}. Your enemies: {enemies}. For the rest, your Daimyo's word."
        )));
    }
    for seen in view.clashes() {
        cards.push(
            Card::new(clash_title(table, seen))
                .lines(clash_lines(view, &seen.fight))
                .tone(Tone::Fight),
        );
    }
    if cards.is_empty() {
        cards.push(Card::note(format!("At war: {}.", clan_names(table, table.active))));
    }
    cards
}

/// "in Akodo (held)".
pub fn whereabouts(table: &Table, board: &Board, army: ArmyId) -> String {
    let token = board.token(army);
    match token.at {
        Some(at) => {
            format!("in {}{}", table.land.place(at), if token.held { " (held)" } else { "" })
        }
        None if token.back <= table.turn => "gone, and may Return now".to_owned(),
        None => format!("gone until turn {}", token.back),
    }
}

fn map_card(table: &Table, board: &Board) -> Card {
    let land = &table.land;
    let mut card = Card::new("The marked map").line(standings(table, board));
    for (clan, provinces) in board.standings(table) {
        let armies = ArmyId::of(clan)
            .map(|army| format!("{} {}", army.slot() + 1, whereabouts(table, board, army)));
        let held = land
            .province_ids()
            .filter(|at| board.owner(*at) == Some(clan))
            .map(|at| land.place(at));
        let lands = (provinces > 0).then(|| format!("Controls {}.", list(held)));
        card =
            card.field(&land.clan(clan).name, [armies.join("; ") + "."].into_iter().chain(lands));
    }
    card
}

/// A line for each army: where it is, and what it has been told.
fn army_lines(view: &View, clan: SideId, court: &Court, detailed: bool) -> Vec<String> {
    let table = &view.table;
    let line = |army: ArmyId| {
        let name = bold(table.land.army(army));
        let Some(board) = view.board.as_ref().filter(|_| table.is_deployed()) else {
            let posting = postings(table, clan, &court.plans)[army.slot()];
            let default = if court.plans[army.slot()].at.is_none() { " by default" } else { "" };
            let warlord = posting.warlord.map_or("no Warlord", |seat| table.called(seat));
            let (place, resources) =
                (table.land.place(posting.at), count(posting.resources, "Resource"));
            return format!("{name} starts in {place}{default}: {warlord}, {resources}.");
        };
        let token = board.token(army);
        let idle = (token.at.is_some() || token.back <= table.turn).then(|| "no order".to_owned());
        let order = order_text(view, court, army)
            .or(idle)
            .map(|order| format!(": {order}"))
            .unwrap_or_default();
        let mut line = format!("{name} {}{order}.", whereabouts(table, board, army));
        if detailed {
            let warlord = table
                .leader(army)
                .map_or("No Warlord".to_owned(), |it| format!("Led by {}", table.called(it)));
            let dealt = || format!("dealt {}", count(court.dealt[army.slot()], "Resource"));
            let means = token
                .at
                .map(|_| view.troop(army).map_or_else(dealt, |troop| troop.text(&table.options)));
            line += &format!(
                " {warlord}{}.",
                means.map(|means| format!("; {means}")).unwrap_or_default()
            );
        }
        line
    };
    ArmyId::of(clan).map(line).into()
}

fn court_card(view: &View, clan: SideId, court: &Court) -> Card {
    let table = &view.table;
    let card = Card::new(format!("{} court", table.land.clan(clan).name))
        .tone(Tone::Colour(table.colour(clan)));
    if !table.active.has(clan) {
        return card.line("The clan has conceded.");
    }
    let asked = view.questions.iter().filter(|question| question.asked == clan);
    card.lines(army_lines(view, clan, court, true))
        .line(format!(
            "Resources in reserve: {}. Allies: {}.",
            court.reserve,
            clan_names(table, court.marks.allies)
        ))
        .lines(asked.map(|question| question_line(table, court, question)))
}

fn question_line(table: &Table, court: &Court, question: &Question) -> String {
    let (army, place) = (bold(table.land.army(question.army)), bold(table.land.place(question.at)));
    let deed = if question.is_return { "Return at" } else { "capture" };
    let answer = match (court.answer(question.at).is_some(), court.cancels(question)) {
        (true, true) => "Vetoed.",
        (true, false) => "Allowed.",
        (false, true) => "Silence vetoes it.",
        (false, false) => "Silence allows it.",
    };
    format!("{army} means to {deed} {place}. {answer}")
}

fn command_lines(view: &View) -> Vec<String> {
    let table = &view.table;
    let line = |army: ArmyId| {
        let name = bold(table.land.army(army));
        match view
            .troop(army)
            .filter(|_| view.front.as_ref().is_none_or(|front| !front.gone.contains(&army)))
        {
            Some(troop) => format!("{name}: {}.", troop.text(&table.options)),
            None => format!("{name} is eliminated, until your Daimyo brings it back."),
        }
    };
    let lines: Vec<String> = view.led().map(line).collect();
    if lines.is_empty() {
        vec!["You lead no army yet. Your Daimyo names each one's Warlord.".to_owned()]
    } else {
        lines
    }
}

fn clash_title(table: &Table, seen: &Seen) -> String {
    let what = if seen.fight.is_meeting() { "Meeting" } else { "Battle" };
    seen.at.map_or(what.to_owned(), |at| format!("{what} at {}", table.land.place(at)))
}

fn clash_lines(view: &View, fight: &Fight) -> Vec<String> {
    let (table, land) = (&view.table, &view.table.land);
    let line = |army: ArmyId| {
        let warlord =
            table.leader(army).map(|seat| format!(" ({})", table.called(seat))).unwrap_or_default();
        let troop = view
            .troop(army)
            .map(|troop| format!(": {}", troop.text(&table.options)))
            .unwrap_or_default();
        let state = match fight.fighter(army).map(|fighter| fighter.answer) {
            None => ", waiting to sit down",
            Some(Some(Answer::Truce)) => ", offers a truce",
            Some(_) => "",
        };
        format!("{}{warlord}{troop}{state}", bold(land.army(army)))
    };
    let asked = view.led().any(|army| fight.awaits(army));
    let mut lines: Vec<String> = fight.armies().map(line).collect();
    lines.push(match &fight.stage {
        Stage::Meeting if asked => {
            "Truce or battle? Answers are secret, and if one fights, all do.".to_owned()
        }
        Stage::Meeting => "The Warlords are answering.".to_owned(),
        Stage::Go if asked => format!("{}: your go.", land.armies(fight.acting())),
        Stage::Go => format!("The go is with {}.", land.armies(fight.acting())),
        Stage::Round(round) => {
            let deed = if round.withdrawing { "tries to withdraw from" } else { "attacks" };
            let next = if asked { "Pick your tactic." } else { "Tactics are being picked." };
            format!("{} {deed} {}. {next}", land.army(round.armies[0]), land.army(round.armies[1]))
        }
        Stage::Table { claim: Some(claim), .. } => {
            format!(
                "Reported: {}. {} must confirm it.",
                claim.text(land),
                land.armies(claim.unconfirmed.clone())
            )
        }
        Stage::Table { .. } if fight.waiting.is_empty() => {
            format!(
                "Play it at the table. Then report the result by menu, or with {}.",
                code("/rokugan report")
            )
        }
        Stage::Table { .. } => {
            format!("Whoever finishes the present go at the table says {}.", code("/rokugan pass"))
        }
    });
    if asked && fight.is_meeting() && table.options.battles == Battles::Dice {
        let force = view.led().find(|army| fight.has(*army)).and_then(|army| view.force(army));
        lines.extend(force.map(|force| odds::at_a_meeting(view, force)));
    }
    if asked && table.options.tactics && matches!(fight.stage, Stage::Go | Stage::Round(_)) {
        lines.push(Tactic::RULE.to_owned());
    }
    lines
}

pub fn brief(view: &View) -> Vec<String> {
    let table = &view.table;
    let Some(me) = view.me.filter(|_| !matches!(table.phase, Phase::Lobby | Phase::Over)) else {
        return Vec::new();
    };
    let mut lines = Vec::new();
    for seen in view.clashes().iter().filter(|seen| view.led().any(|army| seen.fight.has(army))) {
        lines.push(bold(clash_title(table, seen)));
        lines.extend(clash_lines(view, &seen.fight));
    }
    match (view.as_daimyo(), me.role) {
        _ if !table.active.has(me.clan) => lines.push("Your clan has conceded.".to_owned()),
        (Some((_, court, _)), _) if table.phase == Phase::Veto => {
            lines.extend(
                view.questions.iter().map(|question| question_line(table, court, question)),
            );
        }
        (Some((clan, court, board)), _) => {
            lines.extend(army_lines(view, clan, court, false));
            lines
                .extend((court.reserve > 0).then(|| {
                    format!("You have {} to deal out.", count(court.reserve, "Resource"))
                }));
            lines.push(if table.is_deployed() {
                format!(
                    "You control {}, and {} win.",
                    count(board.provinces_of(clan), "province"),
                    table.provinces_to_win()
                )
            } else {
                "Change any of that in the menus, then press Ready. No other clan sees it until the close.".to_owned()
            });
        }
        (None, Role::Karo) => {
            let [court, camp] =
                [Hall::Court(me.clan), Hall::Camp(me.clan)].map(|hall| table.room_name(hall));
            lines.push(format!(
                "You give no orders. Carry word between your Daimyo in #{court} and your Warlords in #{camp}."
            ));
        }
        _ if lines.is_empty() => {
            lines = command_lines(view);
            lines.push("You are asked here whenever your army meets another.".to_owned());
        }
        _ => {}
    }
    lines
}
