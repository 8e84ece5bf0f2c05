//! A fight as a card: every die, and a line for each round.

use std::cmp::Ordering;

use crate::rules::kit::contest::{Blow, contest, contest_text};
use crate::rules::seam::{Card, Tone};
use crate::rules::tsuke::fight::{Beat, Fight, Kind};
use crate::rules::tsuke::model::{Board, PersonId, Spot, Status};
use crate::text::{bold, count, italic, list};

/// Of a long fight, so many rounds at each end are told in full, and the rest by their dice.
const ROUNDS_IN_FULL: u32 = 3;
const LONG: u32 = 9;

pub fn names_in_battle(fight: &Fight, id: PersonId) -> bool {
    fight.beats.iter().any(|beat| matches!(beat, Beat::Capture { who, .. } if *who == id))
}

struct Teller<'a> {
    board: &'a Board,
    fight: &'a Fight,
    /// What each side is called, which changes when it leaves a rearguard.
    names: [String; 2],
}

/// Tells the beats from `from` on.
pub fn fight(board: &Board, fight: &Fight, from: usize, is_over: bool) -> Card {
    let names = fight.camps.each_ref().map(|camp| match (camp.chief, camp.team) {
        (Some(id), _) => board.short(id).to_owned(),
        (None, team) => {
            let defends = camp.spot.town().is_some() && camp.team == fight.camps[1].team;
            let body = if defends { "garrison" } else { "column" };
            format!("{}'s {body}", team.map_or("Nobody", |team| team.name()))
        }
    });
    let mut teller = Teller { board, fight, names };
    let what = if fight.kind == Kind::Duel { "Duel" } else { "Battle" };
    let mut card =
        Card::new(format!("{what} {}", board.land.place(fight.camps[0].spot))).tone(Tone::Fight);
    if from == 0 {
        card = card.line(teller.opening());
    }
    let (mut round, mut skimmed) = (0, Skimmed::default());
    for (at, beat) in fight.beats.iter().enumerate() {
        if let Beat::Blows { round: now, .. } | Beat::Clash { round: now, .. } = beat {
            round = *now;
        }
        let is_middle = from == 0
            && fight.round > LONG
            && round > ROUNDS_IN_FULL
            && round + ROUNDS_IN_FULL <= fight.round;
        let line = teller.line(beat);
        if at >= from && !(is_middle && skimmed.add(round, beat)) {
            card.lines.extend(skimmed.take(&teller.names[0]).into_iter().chain([line]));
        }
    }
    if is_over { card.lines(teller.ending()) } else { card }
}

/// The dice of the middle of a long fight.
#[derive(Default)]
struct Skimmed {
    rounds: Option<(u32, u32)>,
    dice: Vec<String>,
}

impl Skimmed {
    /// Says whether the beat is a routine one, and has been taken.
    fn add(&mut self, round: u32, beat: &Beat) -> bool {
        match beat {
            Beat::Blows { dice: [a, b], .. } | Beat::Clash { dice: [a, b], .. } => {
                self.dice.push(format!("{a}·{b}"))
            }
            Beat::Withdrawal { camp, dice } => {
                self.dice.push(format!("(flight {}·{})", dice[*camp], dice[1 - camp]))
            }
            Beat::Hit { .. } | Beat::Pursuit { .. } => {}
            _ => return false,
        }
        self.rounds = Some((self.rounds.map_or(round, |(first, _)| first), round));
        true
    }

    fn take(&mut self, first: &str) -> Option<String> {
        let (from, to) = self.rounds.take()?;
        let dice = std::mem::take(&mut self.dice).join(" ");
        Some(format!("{} Dice, {first}'s side first: {dice}", bold(format!("R{from}–{to}"))))
    }
}

impl Teller<'_> {
    fn opening(&self) -> String {
        let [first, second] = &self.fight.camps;
        let [a, b] = self.names.each_ref().map(bold);
        if self.fight.kind == Kind::Battle {
            let verb = if matches!(first.spot, Spot::Road(_)) && first.team.is_some() {
                "meets"
            } else {
                "attacks"
            };
            return format!("{a} {verb} {b}, {} against {}.", first.mustered, second.mustered);
        }
        format!("{a} {} {b}.", if first.team.is_some() { "challenges" } else { "falls upon" })
    }

    fn line(&mut self, beat: &Beat) -> String {
        let (board, names) = (self.board, &self.names);
        match *beat {
            Beat::Blows { round, pair, dice, lost, left } => {
                let [a, b] = pair.map(|id| board.short(id));
                let wounds = match contest(dice[0], dice[1]) {
                    Ordering::Greater => format!("{b} loses {}, {} left", lost[1], left[1]),
                    Ordering::Less => format!("{a} loses {}, {} left", lost[0], left[0]),
                    Ordering::Equal => {
                        format!(
                            "{a} loses {}, {} left; {b} {}, {} left",
                            lost[0], left[0], lost[1], left[1]
                        )
                    }
                };
                format!(
                    "{} {}. {wounds}.",
                    bold(format!("R{round}")),
                    contest_text((a, dice[0]), (b, dice[1]))
                )
            }
            Beat::Clash { round, dice, before } => {
                let result = contest(dice[0], dice[1]);
                let taken = [Blow::of(before[1], result.reverse()), Blow::of(before[0], result)];
                let left = [0, 1].map(|camp| before[camp].saturating_sub(taken[camp].total()));
                let loser = usize::from(result.is_ge());
                let [worse, better] = [loser, 1 - loser].map(|camp| (&names[camp], taken[camp]));
                let roll = contest_text((&names[0], dice[0]), (&names[1], dice[1]));
                let losses = format!("{} loses {}, {} {}", worse.0, worse.1, better.0, better.1);
                format!(
                    "{} {roll}. {losses}. Now {} to {}.",
                    bold(format!("R{round}")),
                    left[0],
                    left[1]
                )
            }
            Beat::Withdrawal { camp, dice } => {
                let end = ["Held", "Away, but hit", "Away unharmed"]
                    [(contest(dice[0], dice[1]) as i8 + 1) as usize];
                let roll = contest_text((&names[camp], dice[0]), (&names[1 - camp], dice[1]));
                format!("{} sounds the retreat: {roll}. {end}.", names[camp])
            }
            Beat::Hit { on, lost, left } => {
                format!("{} is hit for {lost}, {left} left.", board.short(on))
            }
            Beat::Pursuit { camp, by, left } => {
                format!(
                    "{} is hit for {}, {left} left.",
                    names[camp],
                    Blow::of(by, Ordering::Greater)
                )
            }
            Beat::StandsIn { champion, behind } => {
                format!("{} stands in for {}.", board.short(champion), board.short(behind))
            }
            Beat::StepsIn(id) => format!("{} must fight on in person.", board.short(id)),
            Beat::Slain(id) => {
                self.pass_command(id);
                bold(format!("{} is slain.", board.name(id)))
            }
            Beat::Rearguard { camp, ref who, troops } => {
                let guards = if who.is_empty() {
                    count(troops, "troop")
                } else {
                    list(who.iter().map(|id| board.short(*id)))
                };
                format!("The rearguard for {} is {guards}. The rest get away.", names[camp])
            }
            Beat::FallsBack { camp, to, troops } => {
                self.falls_back(camp, to.map(|town| board.town(town)), troops)
            }
            Beat::Cornered { camp, troops } => {
                format!("{}'s weary {troops} cannot fall back, and fight as fit.", names[camp])
            }
            Beat::Destroyed(camp) => format!("{} has no troops left to fight.", names[camp]),
            Beat::Capture { who, victor, dice, table, fate } => {
                let name = board.short(who);
                let roll = contest_text((&names[victor], dice[0]), (name, dice[1]));
                let table = table
                    .map(|[row, column]| format!(" On the table, row {row}, column {column}."))
                    .unwrap_or_default();
                let fate = if fate == Status::Active {
                    "escapes".to_owned()
                } else {
                    format!("is {}", fate.name())
                };
                format!("Capture: {roll}.{table} {}", bold(format!("{name} {fate}.")))
            }
        }
    }

    /// When the one whom a side is named after falls, it takes the name of the last to stand.
    fn pass_command(&mut self, slain: PersonId) {
        for (name, camp) in self
            .names
            .iter_mut()
            .zip(&self.fight.camps)
            .filter(|(_, camp)| camp.chief == Some(slain))
        {
            let falls_at = |id| {
                self.fight
                    .beats
                    .iter()
                    .position(|beat| *beat == Beat::Slain(id))
                    .unwrap_or(usize::MAX)
            };
            if let Some(&(heir, _)) = camp.line.iter().rev().max_by_key(|(id, _)| falls_at(*id)) {
                self.board.short(heir).clone_into(name);
            }
        }
    }

    fn falls_back(&mut self, camp: usize, to: Option<&str>, troops: u32) -> String {
        let name = &self.names[camp];
        let line = match (to, troops) {
            (None, 0) => format!("{name} has nowhere to go, and hides."),
            (None, _) => format!("{name} has nowhere to fall back to."),
            (Some(town), 0) => format!("{name} flees to {}.", bold(town)),
            (Some(town), _) if self.fight.round == 0 => {
                format!("{name}'s weary {troops} fall back to {}.", bold(town))
            }
            (Some(town), _) => format!("{name} falls back to {} with {troops}.", bold(town)),
        };
        if self.fight.camps[camp].rearguard && to.is_some() {
            self.names[camp] = "Rearguard".to_owned();
        }
        line
    }

    fn ending(&self) -> Option<String> {
        let stands = |camp: usize| match self.fight.kind {
            Kind::Battle => self.fight.camps[camp].strength(self.board) > 0,
            Kind::Duel => !self.fight.camps[camp].beaten,
        };
        let line = match (self.fight.kind, [stands(0), stands(1)]) {
            (_, [true, true]) => return None,
            (_, [false, false]) => "Neither side holds the field.".to_owned(),
            (Kind::Duel, [first, _]) => {
                format!("{} holds the ground.", self.names[usize::from(!first)])
            }
            (Kind::Battle, [first, _]) => {
                let camp = usize::from(!first);
                format!(
                    "{} holds the field with {}.",
                    self.names[camp],
                    self.fight.camps[camp].strength(self.board)
                )
            }
        };
        Some(italic(line))
    }
}
