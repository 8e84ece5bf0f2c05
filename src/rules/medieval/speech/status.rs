//! Where things stand: the lobby's summary, `/status`, `/orders`, and the lines on a seat's card.

use super::side_colour;
use crate::rules::medieval::army::bill;
use crate::rules::medieval::army::domain::Profile;
use crate::rules::medieval::army::reader::EXAMPLE;
use crate::rules::medieval::army::troops::{halves_text, rank_name};
use crate::rules::medieval::chance::{points, randomizer};
use crate::rules::medieval::deck::{credit, hand};
use crate::rules::medieval::field::board::{Board, Phase};
use crate::rules::medieval::field::formation::Shape;
use crate::rules::medieval::field::morale::Factor;
use crate::rules::medieval::field::pieces::{Banner, Duty, Fate, PersonId, Retainer, UnitId};
use crate::rules::medieval::order::{Matter, Order, Question};
use crate::rules::medieval::view::{Purse, View};
use crate::rules::seam::{Card, Given, Tone};
use crate::text::{block, bold, code, count, list};

pub fn summary(board: &Board) -> Vec<String> {
    let (options, domain) = (board.options, &board.scenario.domain);
    let ground = match board.is_grid() {
        true => format!(
            "The bot runs the battle on a drawn table, where a stand falls to {}.",
            count(options.hits_per_stand, "hit")
        ),
        false => format!(
            "You move real {} figures, and the bot is the umpire.",
            String::from(options.scale)
        ),
    };
    let limits =
        if options.domain_limits { "" } else { ", with its limits and cost changes lifted" };
    vec![
        format!(
            "{} against {}, with {} points a side.",
            board.side_name(0),
            board.side_name(1),
            options.points
        ),
        format!("The domain is {}{limits}.", domain.name),
        ground,
    ]
}

pub fn purse_line(board: &Board, purse: &Purse) -> String {
    let cards = list(purse.cards.iter().map(|card| format!("{card} ({:+})", randomizer(*card))));
    format!(
        "You have {} points to spend: {} agreed, with {cards}.",
        bold(purse.total),
        board.options.points
    )
}

/// "6/8 longbows at F5, disordered".
pub fn unit_line(board: &Board, id: UnitId) -> String {
    let unit = &board[id];
    if !unit.is_on_table() {
        return unit.state.name().to_owned();
    }
    let bought =
        if unit.stands < unit.bought { format!("/{}", unit.bought) } else { String::new() };
    let place = if board.is_grid() { format!(" at {}", unit.at) } else { String::new() };
    let mut parts = vec![format!("{}{bought} {}{place}", unit.stands, unit.troop().name())];
    parts.extend(
        (unit.formation.shape != Shape::Line)
            .then(|| format!("in a {}", unit.formation.shape.name())),
    );
    parts.extend(unit.extras.iter().map(|extra| extra.name().to_owned()));
    parts.extend((unit.hits > 0).then(|| count(unit.hits, "hit")));
    parts.push(format!("morale {}", unit.morale));
    parts.extend(unit.is_disordered().then(|| "disordered".to_owned()));
    parts.extend((board.is_grid() && board.is_engaged(id)).then(|| "in contact".to_owned()));
    parts.join(", ")
}

fn heading(board: &Board, who: PersonId) -> String {
    let post = if board.warlord(who.side) == who { "Warlord" } else { "Leader" };
    format!(
        "{}, {post} of rank {} ({})",
        board.who(who),
        board[who].rank,
        rank_name(board[who].rank)
    )
}

/// An army as the enemy first sees it.
pub fn order_of_battle(board: &Board, side: u8) -> Card {
    let army = board.army(side);
    let card = Card::new(format!("{} takes the field", board.side_name(side)))
        .tone(Tone::Colour(side_colour(side)));
    let card = card.line(format!("{} points; it breaks at {} lost.", army.cost, army.break_point));
    board.persons(side).fold(card, |card, (who, _)| {
        let unit = |id: UnitId| {
            format!(
                "{} {}: {}",
                bold(id.n + 1),
                board.name(id),
                bill::describe(&army.list.units[usize::from(id.n)])
            )
        };
        card.field(heading(board, who), board.line(who).map(|(id, _)| unit(id)))
    })
}

/// For the side whose go it is: its initiative, and what fell while it looked away.
pub fn go_opens(board: &Board, initiative: Vec<String>) -> Card {
    let loss = |id: UnitId| {
        let (unit, name) = (&board[id], board.name(id));
        let lost = unit.fallen().saturating_sub(unit.trail.fallen[usize::from(board.active)]);
        (lost > 0).then(|| match unit.is_on_table() {
            true => format!("{name}: {}", count(lost, "stand")),
            false => format!("{name}: {}", bold(unit.state.name())),
        })
    };
    let card = Card::new("Your go").lines(initiative).tone(Tone::Colour(side_colour(board.active)));
    [board.active, 1 - board.active].into_iter().fold(card, |card, side| {
        let heading = format!("{} lost since your last go", board.side_name(side));
        card.field(heading, board.roll_call(side).filter_map(|(id, _)| loss(id)))
    })
}

fn losses_line(board: &Board) -> String {
    let of = |side: u8| {
        format!(
            "{} {} of {}",
            board.side_name(side),
            bold(board.lost(side)),
            board.army(side).break_point
        )
    };
    format!("Points lost: {}, {}.", of(0), of(1))
}

fn question_line(board: &Board, Question { who, matter }: Question) -> String {
    let name = bold(board.who(who));
    match matter {
        Matter::Initiative { roll } => {
            format!(
                "{name} has rolled {roll} for initiative, and needed {}.",
                board.initiative(who)
            )
        }
        Matter::Peril { number, .. } => {
            format!("{name} has failed a personal check at {number}, and faces a wound card.")
        }
        Matter::Wound { card, captor } => {
            format!(
                "{name} has drawn the wound card {card}: he would be {}.",
                board.wound(who, card, captor).name()
            )
        }
    }
}

impl View {
    pub fn brief(&self) -> Vec<String> {
        let (board, Some(side)) = (&self.board, self.side) else { return Vec::new() };
        let focus = self.focus();
        let mut lines = match (board.question, board.phase) {
            (Some(question), _) if self.plays(question.who) => {
                return vec![
                    question_line(board, question),
                    "A retainer can act, and is then gone.".to_owned(),
                ];
            }
            (_, Phase::Lobby) => return Vec::new(),
            (_, Phase::Muster) => self.muster_brief(side),
            (_, Phase::Over) => return vec![losses_line(board)],
            _ => self.battle_brief(side),
        };
        lines
            .extend(focus.map(|id| format!("{}: {}.", bold(board.name(id)), unit_line(board, id))));
        let factors = list(self.habits.factors.iter().map(Factor::name));
        lines.extend(
            (focus.is_some() && !factors.is_empty()).then(|| format!("Modifiers: {factors}.")),
        );
        lines
    }

    fn muster_brief(&self, side: u8) -> Vec<String> {
        let (board, army) = (&self.board, self.board.army(side));
        let total = self.purse(side).map_or(0, |purse| purse.total);
        let step = match (army.units.is_empty(), self.is_warlord()) {
            (true, true) => format!(
                "Spend up to {} points: take the ready-made army, write a list, or attach one to {}. {} has the troops and their prices.",
                bold(total),
                code("/medieval army"),
                bold("Status")
            ),
            (true, false) => "Your Warlord is raising the army.".to_owned(),
            (false, _) if board.is_grid() => {
                "Your army is soundly deployed. Change what you like, or say that you are ready."
                    .into()
            }
            (false, _) => {
                "Your army is bought. Set its figures out, and say that you are ready.".to_owned()
            }
        };
        let is_shared = board.seats(side).count() > 1 && !army.units.is_empty();
        let lines = is_shared.then(|| match list(self.own_persons().map(|who| board.who(who))) {
            none if none.is_empty() => {
                "The list has no Leader for you, so you have no line to command.".to_owned()
            }
            names => format!("You play {names}."),
        });
        lines.into_iter().chain([step]).collect()
    }

    fn battle_brief(&self, side: u8) -> Vec<String> {
        let board = &self.board;
        let focus = self.focus();
        let mut lines = Vec::from_iter(focus.is_none().then(|| losses_line(board)));
        if !board.is_grid() && focus.is_none() {
            lines.push(
                "Pick a unit to pay for its command, make its check, or record its loss."
                    .to_owned(),
            );
        }
        if board.active != side {
            lines.push(format!("It is {}'s go.", board.side_name(board.active)));
            return lines;
        }
        lines.extend(
            (board.turn == 1)
                .then(|| "Each command costs a point of its commander's cards.".to_owned()),
        );
        let persons =
            self.own_persons().filter(|who| focus.is_none_or(|unit| board.commander(unit) == *who));
        lines.extend(
            persons.map(|who| format!("{}: {}", bold(board.who(who)), self.points_text(who))),
        );
        let units = || self.own_units().filter(|id| focus.is_none_or(|unit| unit == *id));
        let spare =
            units().map(|id| (id, credit(&self.held, board, id))).filter(|(_, points)| *points > 0);
        let spare = list(spare.map(|(id, points)| format!("{} {points}", board.name(id))));
        lines.extend(
            (!spare.is_empty()).then(|| format!("Points left for one unit alone: {spare}.")),
        );
        for id in units().filter(|_| board.is_grid()) {
            let warning = |target| {
                format!(
                    "{} will charge {} unless they get a command.",
                    board.name(id),
                    board.name(target)
                )
            };
            lines.extend(board.lure(id).map(warning));
        }
        lines
    }

    /// "cards of 3, 2 and 1 points". Their suits are of no use to a command.
    fn points_text(&self, who: PersonId) -> String {
        let mut cards: Vec<u8> = hand(&self.held, who).map(points).collect();
        cards.sort_by_key(|points| std::cmp::Reverse(*points));
        match cards.len() {
            0 => "no cards".to_owned(),
            1 => format!("a card of {}", count(list(cards), "point")),
            _ => format!("cards of {} points", list(cards)),
        }
    }

    fn cards_text(&self, who: PersonId) -> String {
        let mut cards: Vec<_> = hand(&self.held, who).collect();
        cards.sort_by_key(|card| std::cmp::Reverse(points(*card)));
        match self.board[who].cards {
            0 => "no cards".to_owned(),
            held if cards.is_empty() => count(held, "card"),
            _ => {
                let worth: u8 = cards.iter().map(|card| points(*card)).sum();
                format!(
                    "{} ({})",
                    cards.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "),
                    count(worth, "point")
                )
            }
        }
    }

    pub fn status(&self) -> Vec<Card> {
        let board = &self.board;
        if board.turn == 0 {
            let mut cards = vec![self.domain_card()];
            for (side, purse) in (0..2)
                .filter_map(|side| Some((side, self.purse(side)?)))
                .filter(|_| board.phase != Phase::Lobby)
            {
                let (title, army) =
                    (format!("The army of {}", board.side_name(side)), board.army(side));
                cards.push(match army.units.is_empty() {
                    true => Card::new(title).line(purse_line(board, purse)),
                    false => bill::card(title, &army.list, board.terms(purse.total)),
                });
            }
            return cards;
        }
        let mut head = Card::new(board.title()).line(losses_line(board));
        head = head.lines(board.question.map(|question| question_line(board, question)));
        let counts = [
            (board.lull.turns_apart, "apart, of 3"),
            (board.lull.turns_quiet, "without combat, of 5"),
        ];
        head = head.lines(
            counts
                .iter()
                .filter(|(turns, _)| *turns > 0)
                .map(|(turns, what)| format!("{} {what}.", count(turns, "turn"))),
        );
        let own = self.side.unwrap_or(0);
        let mut cards = vec![head, self.army_card(own), self.army_card(1 - own)];
        cards.extend((!board.is_grid()).then(|| self.measures_card(own)));
        cards
    }

    fn army_card(&self, side: u8) -> Card {
        let board = &self.board;
        let mut card = Card::new(board.side_name(side)).tone(Tone::Colour(side_colour(side)));
        card =
            card.lines(board.is_camp_entered(side).then(|| "The enemy is in its camp.".to_owned()));
        board.persons(side).fold(card, |card, (who, _)| {
            let line = board.roll_call(side).filter(|(_, unit)| unit.commander == who.n);
            let units = line.map(|(id, _)| {
                format!("{} {}: {}", bold(id.n + 1), board.name(id), unit_line(board, id))
            });
            card.field(heading(board, who), std::iter::once(self.person_line(who)).chain(units))
        })
    }

    fn person_line(&self, who: PersonId) -> String {
        let (board, person) = (&self.board, &self.board[who]);
        let unit = |side: u8, n: u8| board.name(UnitId { side, n });
        let mut parts = Vec::new();
        parts.extend((person.fate != Fate::Well).then(|| bold(person.fate.name())));
        parts.extend(person.captor.map(|captor| format!("held by {}", unit(1 - who.side, captor))));
        if person.is_free() && board.is_grid() {
            parts.push(format!(
                "{} {}",
                if person.leading { "leads" } else { "behind" },
                unit(who.side, person.with)
            ));
        }
        if person.commands() {
            parts.push(self.cards_text(who));
            parts.extend((person.markers > 0).then(|| count(person.markers, "marker")));
            parts.extend(
                Some(list(person.household().map(Retainer::name)))
                    .filter(|names| !names.is_empty()),
            );
        }
        parts.push(match person.banner {
            Banner::With(n) => format!("banner with {}", unit(who.side, n)),
            Banner::Taken(n) => format!("banner taken by {}", unit(1 - who.side, n)),
            Banner::Fallen => "banner fallen".to_owned(),
        });
        parts.join(" · ")
    }

    fn domain_card(&self) -> Card {
        let (board, terms) = (&self.board, self.board.terms(0));
        let offer = |profile: &Profile| {
            let (troop, scale) = (profile.troop, board.options.scale);
            let mut parts =
                vec![format!("{} a stand", halves_text(terms.stand_halves(troop).into()))];
            if terms.limits {
                parts.push(profile.grade.name().to_owned());
                parts.extend(match profile.limits(terms.agreed) {
                    (0, u32::MAX) => None,
                    (least, u32::MAX) => Some(format!("{least} stands or more")),
                    (least, most) => Some(format!("{least} to {most} stands")),
                });
            }
            let inches = |inches: u8| {
                if board.is_grid() {
                    format!("{}", inches / 3)
                } else {
                    scale.inches(inches.into())
                }
            };
            parts.push(format!("moves {}", inches(profile.inches)));
            parts.extend((profile.shoots > 0).then(|| format!("range {}", inches(profile.range))));
            parts.extend((profile.melee != 0).then(|| format!("{:+} in melee", profile.melee)));
            parts.extend(
                profile
                    .armour
                    .then(|| "armour".to_owned())
                    .into_iter()
                    .chain(profile.herce.then(|| "herce".to_owned())),
            );
            format!("{} {}: {}", bold(troop.code()), troop.name(), parts.join(", "))
        };
        let extras = terms.domain.extras.iter().map(|sale| {
            format!(
                "{} for {}: {} a unit",
                sale.extra.name(),
                list(sale.troops.iter().map(|troop| troop.code())),
                sale.cost
            )
        });
        let chiefs = [
            format!(
                "The Warlord is free, with rank 3 to {}. A Leader costs 2.",
                terms.highest_rank()
            ),
            "A mercenary unit costs 2 more, and each unit beyond the Warlord's rank 1 more."
                .to_owned(),
        ];
        let example = [
            "A line each: name, type, rank or stands, and then any quality, extra or commander."
                .to_owned(),
            block(EXAMPLE),
        ];
        Card::new(terms.domain.name.clone())
            .lines(terms.domain.profiles.iter().map(offer))
            .field("Extras", extras)
            .field("Personalities", chiefs)
            .field("A list", example)
            .footer(if board.is_grid() { "Moves and ranges are in squares." } else { "" })
    }

    /// M3.
    fn measures_card(&self, side: u8) -> Card {
        let (board, scale) = (&self.board, self.board.options.scale);
        let [support, camp, threat, ride] = [3, 6, 15, 30].map(|inches| scale.inches(inches));
        let units = board.units(side).map(|(id, unit)| {
            let range = unit
                .shoots()
                .then(|| format!(", range {}", scale.inches(unit.profile.range.into())));
            let (pace, figures) =
                (scale.inches(unit.profile.inches.into()), unit.troop().figures());
            format!(
                "{}: moves {pace}{}; {figures} figures on {}",
                board.name(id),
                range.unwrap_or_default(),
                scale.stand(unit)
            )
        });
        Card::new(format!("With {} figures", String::from(scale)))
            .line(format!(
                "Friends support within {support}. Knights charge, and flanks are threatened, within {threat}."
            ))
            .line(format!(
                "A camp is {camp} square. A personality rides {ride}, and stands on {}.",
                scale.personality()
            ))
            .field(board.side_name(side), units)
    }

    pub fn given(&self) -> Vec<Given<Order>> {
        let board = &self.board;
        let mut given = Vec::new();
        for side in (0..2).filter(|side| self.purse(*side).is_some()) {
            let army = board.army(side);
            if board.turn == 0 && !army.units.is_empty() {
                let text = format!(
                    "{}: an army of {} for {} points.",
                    board.side_name(side),
                    count(army.units.len(), "unit"),
                    army.cost
                );
                given.push(Given { text, cancel: None });
            }
            if !army.chosen.is_empty() {
                let text = format!(
                    "Terrain: {}.",
                    list(army.chosen.iter().map(|(kind, at)| format!("{} at {at}", kind.name())))
                );
                given.push(Given {
                    text,
                    cancel: Some(Order::ClearTerrain).filter(|order| self.vet(order).is_ok()),
                });
            }
            for (id, unit) in
                board.units(side).filter(|(_, unit)| unit.turn.performed.contains(&true))
            {
                let done = list(
                    Duty::ALL.iter().filter(|duty| unit.has_done(**duty)).map(|duty| duty.name()),
                );
                given.push(Given {
                    text: format!("{}: {done}, carried out.", board.name(id)),
                    cancel: None,
                });
            }
        }
        given
    }
}
