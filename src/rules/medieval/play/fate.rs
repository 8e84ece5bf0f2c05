//! What befalls personalities, their banners and their retainers (M14 to M17, M29 to M31).

use super::Play;
use crate::rules::dice::{PlayingCard, Rank};
use crate::rules::medieval::field::board::Board;
use crate::rules::medieval::field::pieces::{Banner, Fate, PersonId, State, UnitId};
use crate::rules::medieval::order::{Answer, Matter, Question, Standing};
use crate::rules::seam::Audience;
use crate::text::bold;

pub const PERSONAL_CHECK: i32 = 17;
/// When his unit routs or is destroyed.
pub const ROUT_CHECK: i32 = 10;

impl Board {
    /// What a wound card would do to him (M29).
    pub fn wound(&self, who: PersonId, card: PlayingCard, captor: Option<UnitId>) -> Fate {
        match card.rank() {
            Rank::Joker => Fate::Swept,
            Rank::Ace => Fate::Dead,
            Rank::Face if captor.is_some_and(|captor| self[captor].is_on_table()) => Fate::Captured,
            _ if self[who].wounded => Fate::Dead,
            _ => Fate::Wounded,
        }
    }

    /// What retainers do under a standing order (M31).
    pub fn by_habit(&self, standing: Standing, Question { who, matter }: Question) -> Answer {
        let mut household = self[who].household();
        let answer = match matter {
            _ if standing == Standing::Never => None,
            Matter::Initiative { .. } => {
                let can_spare = standing == Standing::Eager && self[who].household().count() > 1;
                household.next().filter(|_| can_spare).map(Answer::Again)
            }
            Matter::Peril { number, .. } => household.next_back().map(|best| {
                if best.number() > number { Answer::Save(best) } else { Answer::Again(best) }
            }),
            Matter::Wound { card, captor } => household
                .next()
                .filter(|_| self.wound(who, card, captor) != Fate::Wounded)
                .map(Answer::Again),
        };
        answer.unwrap_or(Answer::Accept)
    }
}

impl Play<'_, '_> {
    /// Lets retainers act on a die or card, by their standing order or by asking their player.
    pub(super) fn consult(&mut self, who: PersonId, matter: Matter) {
        let (board, question) = (&self.game.board, Question { who, matter });
        let standing =
            board.seat_of(who).map_or(Standing::Guard, |seat| self.game.habits_of(seat).standing);
        if standing == Standing::Ask && board[who].household().next().is_some() {
            self.game.board.question = Some(question);
            self.game.board.questions_asked += 1;
            self.say(|board| format!("The game waits for {}'s retainers.", board.who(who)));
        } else {
            self.settle(question, board.by_habit(standing, question));
        }
    }

    pub(super) fn answer(&mut self, answer: Answer) {
        if let Some(question) = self.game.board.question.take() {
            self.settle(question, answer);
        }
    }

    pub fn answer_by_silence(&mut self) {
        if let Some(question) = self.game.board.question {
            self.answer(self.game.board.by_habit(Standing::Guard, question));
        }
        self.run();
    }

    fn settle(&mut self, Question { who, matter }: Question, answer: Answer) {
        let person = &mut self.game.board[who];
        // The GM may have settled his fate meanwhile.
        if !(person.is_free() || (person.commands() && matches!(matter, Matter::Initiative { .. })))
        {
            return;
        }
        if let Answer::Save(retainer) | Answer::Again(retainer) = answer {
            person.retainers[retainer as usize] = false;
        }
        if let Answer::Again(retainer) = answer {
            let what = match matter {
                Matter::Initiative { roll } => format!("his initiative roll of {roll}"),
                Matter::Peril { .. } => "the die".to_owned(),
                Matter::Wound { card, .. } => format!("the wound card, {card},"),
            };
            self.say(|board| {
                format!("{}'s {} has {what} taken again.", board.who(who), retainer.name())
            });
        }
        match (matter, answer) {
            (Matter::Initiative { .. }, Answer::Again(_)) => self.initiative(who),
            (Matter::Initiative { roll }, _) => self.deal(who, roll),
            (Matter::Peril { number, captor }, Answer::Again(_)) => {
                self.personal_check(who, number, captor)
            }
            (Matter::Peril { .. }, Answer::Save(retainer)) => {
                let (roll, saved) = self.check(who, retainer.number(), "retainer", who.key());
                let (man, number, end) = (
                    retainer.name(),
                    retainer.number(),
                    if saved { "saves him" } else { "too late" },
                );
                self.say(|_| format!("His {man} leaps in: needs {number}, rolls {roll} → {end}."));
                if !saved {
                    self.consult(who, matter);
                }
            }
            (Matter::Peril { captor, .. }, Answer::Accept)
            | (Matter::Wound { captor, .. }, Answer::Again(_)) => {
                if let Some(card) = self.game.deck.turn_up(self.step, "wound", who.key()) {
                    self.consult(who, Matter::Wound { card, captor });
                }
            }
            (Matter::Wound { card, captor }, _) => {
                self.say(|_| format!("His wound card is {card}."));
                self.befall(who, self.game.board.wound(who, card, captor), captor);
            }
        }
    }

    pub(super) fn personal_check(&mut self, who: PersonId, number: i32, captor: Option<UnitId>) {
        if !self.game.board[who].is_free() {
            return;
        }
        let (roll, passed) = self.check(who, number, "personal check", who.key());
        let end = if passed { "unhurt" } else { "in peril" };
        self.say(|board| {
            format!("{} makes a personal check at {number}: rolls {roll} → {end}.", board.who(who))
        });
        if !passed {
            self.consult(who, Matter::Peril { number, captor });
        } else if roll as i32 == number {
            let board = &self.game.board;
            self.step.note(Audience::Chronicle, || {
                format!("{} escaped a wound by a single pip.", board.who(who))
            });
        }
    }

    pub fn befall(&mut self, who: PersonId, fate: Fate, captor: Option<UnitId>) {
        let person = &mut self.game.board[who];
        person.fate = fate;
        person.wounded = fate == Fate::Wounded || (person.wounded && fate != Fate::Well);
        person.captor = captor.filter(|_| fate == Fate::Captured).map(|captor| captor.n);
        self.say(|board| {
            let what = match (fate, captor) {
                (Fate::Captured, Some(captor)) => format!("captured by {}", board.name(captor)),
                (Fate::Swept, _) => "swept from the field".to_owned(),
                _ => fate.name().to_owned(),
            };
            bold(format!("{} is {what}.", board.who(who)))
        });
        if self.game.board[who].commands() {
            return self.rejoin(who);
        }
        self.game.deck.discard_to(who, 0);
        self.recount(who.side);
        let board = &mut self.game.board;
        let markers = std::mem::take(&mut board[who].markers);
        if let Some(next) = board.highest(who.side) {
            board[next].markers = board[next].markers.saturating_add(markers);
        }
        let warlord = board.warlord(who.side);
        if board[warlord].commands() && board.line(who).next().is_some() {
            self.say(|board| format!("His battle line goes to {}.", board.who(warlord)));
        }
        self.hand_over_lines(who.side);
    }

    pub(super) fn free(&mut self, who: PersonId) {
        let person = &mut self.game.board[who];
        (person.fate, person.captor) =
            (if person.wounded { Fate::Wounded } else { Fate::Well }, None);
        self.say(|board| bold(format!("{} is free again.", board.who(who))));
        self.rejoin(who);
    }

    /// A personality whose unit is gone joins the nearest, of his own line if he can.
    fn rejoin(&mut self, who: PersonId) {
        let board = &mut self.game.board;
        let last = board[UnitId { side: who.side, n: board[who].with }];
        let nearest = board
            .units(who.side)
            .min_by_key(|(_, unit)| (unit.commander != who.n, unit.at.crow(last.at)));
        if let Some((unit, _)) = nearest.filter(|_| !last.is_on_table()) {
            board[who].with = unit.n;
        }
    }

    /// Takes a unit off the table. If `foe` beat it in a melee, its banners go to them (M30).
    pub fn remove(&mut self, id: UnitId, state: State, foe: Option<UnitId>) {
        let board = &mut self.game.board;
        (board[id].stands, board[id].state, board[id].hits) = (0, state, 0);
        let victor = foe.filter(|foe| board[*foe].is_on_table());
        let persons: Vec<PersonId> =
            (0..2).flat_map(|side| board.persons(side)).map(|(who, _)| who).collect();
        self.say(|board| bold(format!("{} are {}.", board.name(id), state.name())));
        for who in persons {
            let (is_own, person) = (who.side == id.side, &mut self.game.board[who]);
            let was_captive = !is_own && person.captor == Some(id.n);
            if person.banner == if is_own { Banner::With(id.n) } else { Banner::Taken(id.n) } {
                let held = |victor: UnitId| {
                    if is_own { Banner::Taken(victor.n) } else { Banner::With(victor.n) }
                };
                person.banner = victor.map_or(Banner::Fallen, held);
                self.say(|board| match victor {
                    Some(victor) if is_own => {
                        format!("{} take {}'s banner.", board.name(victor), board.who(who))
                    }
                    Some(victor) => {
                        format!("{} win back {}'s banner.", board.name(victor), board.who(who))
                    }
                    None => format!("{}'s banner falls.", board.who(who)),
                });
            }
            if was_captive { self.free(who) } else { self.rejoin(who) }
        }
    }
}
