//! Which orders are legal. Typed orders, buttons and computer players all answer to this.

use crate::rules::medieval::army::troops::Grade;
use crate::rules::medieval::deck::{Held, can_pay};
use crate::rules::medieval::field::board::{Board, Phase};
use crate::rules::medieval::field::formation::Shape;
use crate::rules::medieval::field::grid::Terrain;
use crate::rules::medieval::field::movement::Survey;
use crate::rules::medieval::field::pieces::{Bar, Duty, PersonId, Retainer, UnitId};
use crate::rules::medieval::order::{Act, Answer, Matter, Order};
use crate::rules::medieval::view::View;
use crate::rules::seam::{Refusal, Viewer};
use crate::text::code;

/// The 30 inches of M14, in squares.
const RIDE: u8 = 10;

impl Board {
    /// Whether a unit can be given one of the three commands now, by card or by retainer.
    pub fn may_command(
        &self,
        held: &[Held],
        id: UnitId,
        duty: Duty,
        by: Option<Retainer>,
    ) -> Result<(), Bar> {
        let (unit, commander, own_go) =
            (&self[id], &self[self.commander(id)], self.active == id.side);
        let by_melee = || !self.is_grid() || unit.turn.fought || self.is_engaged(id);
        Err(match by {
            _ if !unit.is_on_table() => Bar("M28", "are no longer on the table"),
            _ if !commander.commands() => {
                Bar("M15", "have no commander until their side's next initiative")
            }
            _ if unit.has_done(duty) => Bar("M19", "have performed that command this turn already"),
            _ if duty == Duty::Shoot && !unit.shoots() => Bar("M26", "have nothing to shoot with"),
            _ if duty == Duty::Reorder && !unit.is_disordered() && self.is_grid() => {
                Bar("M28", "are in good order")
            }
            None if !own_go => {
                Bar("M19", "must wait for their side's go; only a retainer can bring a command now")
            }
            None if !can_pay(held, self, id) => {
                Bar("M19", "cannot be paid for: their commander has no card left")
            }
            Some(retainer) if !commander.retainers[retainer as usize] => {
                Bar("M17", "cannot be sent one who is gone")
            }
            Some(_) if duty == Duty::Reorder && !own_go && !by_melee() => {
                Bar("M17", "can be reordered in the enemy's go only just before or after a melee")
            }
            _ => return Ok(()),
        })
    }

    /// Whom a unit would shoot at, if all were told to shoot.
    pub fn volley_target(&self, held: &[Held], id: UnitId) -> Option<UnitId> {
        self.may_command(held, id, Duty::Shoot, None).ok().and_then(|()| self.easiest_shot(id))
    }

    /// Whether the table allows it.
    pub fn may_act(&self, survey: &Survey, id: UnitId, act: Act) -> Result<(), Bar> {
        let unit = &self[id];
        let reaches = |pace, to| to == unit.at || survey.moves(id, pace).any(|at| at == to);
        match act {
            Act::Move(to, _) if !reaches(unit.pace(), to) => {
                Err(Bar("M25", "cannot get there in one move"))
            }
            Act::Form(formation, to) => {
                unit.may_form(formation.shape)?;
                let is_block = formation.shape == Shape::Block;
                let half_move = if is_block && unit.profile.grade != Grade::Untrained {
                    unit.pace() / 2
                } else {
                    0
                };
                if self.is_engaged(id) {
                    Err(Bar("M7", "cannot change formation with an enemy next to them"))
                } else if !reaches(half_move, to) {
                    Err(Bar(
                        "M7",
                        "cannot move so far and form up: only trained troops forming a block keep half a move",
                    ))
                } else if is_block && self.land.at(to) != Terrain::Open {
                    Err(Bar("M7", "can form a block only on open ground"))
                } else {
                    Ok(())
                }
            }
            Act::Charge(target) => survey.charge(id, target).map(drop),
            Act::Shoot(_, Some(_)) if unit.formation.shape != Shape::Herce => {
                Err(Bar("M7", "cannot split their fire: only a herce can"))
            }
            Act::Shoot(target, second) => {
                [target].into_iter().chain(second).try_for_each(|at| self.shot(id, at).map(drop))
            }
            _ => Ok(()),
        }
    }

    pub fn may_ride(&self, who: PersonId, unit: UnitId) -> Result<(), Bar> {
        let (person, to) = (&self[who], &self[unit]);
        let from = self[UnitId { side: who.side, n: person.with }].at;
        Err(match self.phase {
            _ if !person.is_free() => Bar("M16", "is not at liberty"),
            _ if !to.is_on_table() || to.commander != who.n => {
                Bar("M14", "goes only with a unit of his own line")
            }
            Phase::Muster => return Ok(()),
            _ if self.active != who.side => Bar("M14", "moves only in his side's go"),
            _ if person.has_ridden => Bar("M14", "has moved this turn already"),
            _ if from.distance(to.at) > RIDE => {
                Bar("M14", "cannot ride more than 30 inches, which is 10 squares")
            }
            _ => return Ok(()),
        })
    }
}

pub fn barred(name: &str, Bar(rule, why): Bar) -> Refusal {
    Refusal::rule(rule, format!("{name} {why}."))
}

impl View {
    pub fn plays(&self, person: PersonId) -> bool {
        self.seat().is_some_and(|seat| self.board.seat_of(person) == Some(seat))
    }

    /// Refuses an order that is not this viewer's to give now.
    pub fn vet(&self, order: &Order) -> Result<(), Refusal> {
        let board = &self.board;
        let side = match (self.side, order) {
            _ if board.phase == Phase::Lobby => {
                return Err(Refusal::not_now("The battle has not been started yet."));
            }
            _ if board.phase == Phase::Over => return Err(Refusal::not_now("The battle is over.")),
            (Some(side), _) => side,
            (None, Order::Umpire(_)) if self.viewer == Viewer::Gm => 0,
            (None, _) => {
                return Err(Refusal::not_yours("That is for a player of one of the sides."));
            }
        };
        match order {
            Order::Buy(..) | Order::ReadyMade => self.may_buy(),
            Order::Deploy { unit, at, formation, .. } => {
                self.may_set_up(board.commander(*unit))?;
                let swapped = board.unit_at(*at).filter(|other| other != unit);
                swapped.map_or(Ok(()), |other| self.owns(board.commander(other)))?;
                let places =
                    [(*unit, *at)].into_iter().chain(swapped.map(|other| (other, board[*unit].at)));
                for (id, at) in places {
                    board.may_deploy(id, at).map_err(|bar| barred(board.name(id), bar))?;
                }
                board[*unit]
                    .may_form(formation.shape)
                    .map_err(|bar| barred(board.name(*unit), bar))?;
                let fits = formation.shape != Shape::Block || board.land.at(*at) == Terrain::Open;
                fits.then_some(()).ok_or(Refusal::rule("M7", "A block stands only on open ground."))
            }
            Order::Banner(unit) => self.may_set_up(board.commander(*unit)),
            Order::Camp(corner) => {
                self.may_choose_ground(side)?;
                let why = "A camp is that square and three more to its north and east. All are open or hill, in your \
                           first three rows, and within two squares of your Warlord's banner.";
                board.may_camp(side, *corner).then_some(()).ok_or(Refusal::rule("M13", why))
            }
            Order::Terrain(_, at) => {
                self.may_choose_ground(side)?;
                board.may_place_terrain(side, *at).map_err(|why| Refusal::rule("M8", why))
            }
            Order::ClearTerrain => self.may_choose_ground(side),
            Order::Command { unit, act, by } => {
                self.in_go()?;
                self.owns(board.commander(*unit))?;
                let allowed = board.may_command(&self.held, *unit, act.duty(), *by);
                let allowed =
                    allowed.and_then(|()| board.may_act(&Survey::new(board, side), *unit, *act));
                allowed.map_err(|bar| barred(board.name(*unit), bar))
            }
            Order::Advance { units, squares } => {
                self.in_own_go(side)?;
                units.iter().try_for_each(|unit| self.owns(board.commander(*unit)))?;
                let why = "No unit there can advance: each has manoeuvred, is in contact or blocked, or has no card.";
                self.can_advance(units, *squares).then_some(()).ok_or(Refusal::rule("M25", why))
            }
            Order::Volley => {
                self.in_own_go(side)?;
                let able =
                    self.own_units().any(|unit| board.volley_target(&self.held, unit).is_some());
                able.then_some(()).ok_or(Refusal::rule(
                    "M26",
                    "None of your units has both a shot and a card for it.",
                ))
            }
            Order::Ride { who, unit, .. } => {
                self.on_grid()?;
                self.owns(*who)?;
                if board.phase != Phase::Muster {
                    self.in_go()?;
                }
                board.may_ride(*who, *unit).map_err(|bar| barred(board.who(*who), bar))
            }
            Order::Delegate(line) => {
                self.in_own_go(side).and(line.map_or(Ok(()), |line| self.owns(line)))
            }
            Order::Redraw(who, retainer) => {
                self.in_go()?;
                self.owns(*who)?;
                let untouched = board.line(*who).all(|(_, unit)| unit.turn.spent == 0);
                if board.active != side || board[*who].cards == 0 || !untouched {
                    let why = "A card can be drawn again only in its holder's own go, before he has played any.";
                    return Err(Refusal::rule("M17", why));
                }
                self.has_retainer(*who, *retainer)
            }
            Order::Answer(answer) => {
                let question = board.question.filter(|question| self.plays(question.who));
                let question = question
                    .ok_or(Refusal::not_now("No die or card of yours waits for a retainer."))?;
                match (*answer, question.matter) {
                    (Answer::Accept, _) => Ok(()),
                    (Answer::Again(by), _) | (Answer::Save(by), Matter::Peril { .. }) => {
                        self.has_retainer(question.who, by)
                    }
                    (Answer::Save(_), _) => {
                        Err(Refusal::rule("M17", "He is saved only after a failed personal check."))
                    }
                }
            }
            Order::Standing(_) | Order::Focus(_) | Order::Toggle(_) => Ok(()),
            Order::Umpire(call) => self.vet_call(*call),
        }
    }

    pub fn can_advance(&self, units: &[UnitId], squares: u8) -> bool {
        let board = &self.board;
        board.groups(units.iter().copied()).iter().any(|group| {
            let paid = board.may_command(&self.held, group[0], Duty::Manoeuvre, None).is_ok();
            paid && Survey::new(board, group[0].side).advance(group, squares) > 0
        })
    }

    pub fn may_buy(&self) -> Result<(), Refusal> {
        match self.board.phase {
            Phase::Lobby => Err(Refusal::not_now(
                "Armies are bought after the start, when each side knows its total.",
            )),
            Phase::Muster if self.is_warlord() => Ok(()),
            Phase::Muster => {
                Err(Refusal::not_yours("Your side's Warlord buys the army and chooses its ground."))
            }
            _ => Err(Refusal::not_now("The armies have met, and can no longer be changed.")),
        }
    }

    fn may_choose_ground(&self, side: u8) -> Result<(), Refusal> {
        self.on_grid().and(self.may_buy())?;
        self.has_army(side)
    }

    pub fn has_army(&self, side: u8) -> Result<(), Refusal> {
        let why = || match self.board.phase {
            _ if self.side.is_some_and(|own| own != side) => {
                "The enemy is not on the table yet.".to_owned()
            }
            Phase::Lobby => "The battle has not been started yet.".to_owned(),
            _ => format!(
                "There is no army yet. Use {} or {}.",
                code("/medieval army"),
                code("/medieval ready-made")
            ),
        };
        if self.board.army(side).units.is_empty() { Err(Refusal::not_now(why())) } else { Ok(()) }
    }

    fn may_set_up(&self, commander: PersonId) -> Result<(), Refusal> {
        self.on_grid().and(self.owns(commander))?;
        let why = || Refusal::not_now(format!("The armies have deployed. Use {}.", code("/move")));
        (self.board.phase == Phase::Muster).then_some(()).ok_or_else(why)
    }

    fn owns(&self, person: PersonId) -> Result<(), Refusal> {
        let why = || {
            Refusal::rule(
                "M14",
                format!("{}'s battle line is another player's.", self.board.who(person)),
            )
        };
        self.plays(person).then_some(()).ok_or_else(why)
    }

    fn has_retainer(&self, who: PersonId, retainer: Retainer) -> Result<(), Refusal> {
        let why = || {
            Refusal::rule("M17", format!("{} has no {} now.", self.board.who(who), retainer.name()))
        };
        self.board[who].retainers[retainer as usize].then_some(()).ok_or_else(why)
    }

    pub fn on_grid(&self) -> Result<(), Refusal> {
        let why = "This battle is fought with real figures, so that is done on your own table.";
        self.board.is_grid().then_some(()).ok_or(Refusal::not_now(why))
    }

    pub fn in_go(&self) -> Result<(), Refusal> {
        match (self.board.question, self.board.phase) {
            (Some(question), _) => Err(Refusal::not_now(format!(
                "The game waits for {}'s retainers.",
                self.board.who(question.who)
            ))),
            (None, Phase::Go) => Ok(()),
            (None, Phase::Over) => Err(Refusal::not_now("The battle is over.")),
            _ => Err(Refusal::not_now("The armies have not met yet.")),
        }
    }

    fn in_own_go(&self, side: u8) -> Result<(), Refusal> {
        self.on_grid().and(self.in_go())?;
        let why =
            || Refusal::not_now(format!("It is {}'s go.", self.board.side_name(self.board.active)));
        (self.board.active == side).then_some(()).ok_or_else(why)
    }
}
