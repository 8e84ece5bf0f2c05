//! Answers in a live fight (T26).

use super::Asker;
use crate::rules::seam::{Command, Refusal};
use crate::rules::tsuke::fight::{Fight, Kind, Melee};
use crate::rules::tsuke::model::{Answer, Order, PersonId};
use crate::text::{code, names};

impl<'a> Asker<'a> {
    /// The live fight that the player is in, and their side of it.
    pub fn fight(&self) -> Option<(&'a Fight, usize)> {
        let fight = self.view.fight.as_ref()?;
        Some((fight, fight.asked_of(self.player.seat)?.camp))
    }

    /// Why a side cannot withdraw or leave a rearguard now.
    pub(super) fn held_fast(&self, fight: &Fight, camp: usize) -> Option<Refusal> {
        let own = &fight.camps[camp];
        if fight.round == 0 {
            Some(Refusal::rule("T20", "Nobody can leave before the first round."))
        } else if own.rearguard {
            Some(Refusal::rule("T21", "A rearguard fights until it is slain, or wins."))
        } else if fight.kind == Kind::Battle
            && self.board.refuge(self.team, own.spot, None).is_none()
        {
            Some(Refusal::rule("T24", "There is no town free of enemy troops to fall back to."))
        } else {
            None
        }
    }

    /// Who fights the foe that the player picks: their own character if in front, else the first
    /// who is.
    pub(super) fn striker(&self, melee: &Melee, camp: usize) -> Option<PersonId> {
        let front = melee.front(camp);
        front
            .iter()
            .find(|it| it.id == self.player.plays)
            .or(front.first())
            .map(|duelist| duelist.id)
    }

    pub(super) fn answer(&self, command: &Command) -> Result<Order, Refusal> {
        let Some((fight, camp)) = self.fight() else {
            return Err(Refusal::not_now(match command.verb.as_str() {
                "fight" | "withdraw" | "rearguard" => {
                    format!(
                        "You are in no live fight. To say beforehand when you would leave one, use {}.",
                        code("/tsuke stance")
                    )
                }
                _ => "The day is closing. Give that order when the next day opens.".to_owned(),
            }));
        };
        let melee = Melee::of(self.board, fight);
        let find = |what, typed: &str, camp: usize| {
            let roster = self
                .board
                .roster(|person| melee.0[camp].iter().any(|duelist| duelist.id == person.id));
            Ok::<_, Refusal>(names::find(what, typed, roster)?)
        };
        let may_leave = || self.held_fast(fight, camp).map_or(Ok(()), Err);
        let answer = match (command.verb.as_str(), fight.kind, command.get("target")) {
            ("attack" | "duel", Kind::Duel, Some(target)) => {
                let foe = find("enemy in this duel", target, 1 - camp)?;
                let friend = command
                    .get("unit")
                    .map(|typed| find("friend in this duel", typed, camp))
                    .transpose()?;
                self.pair(&melee, camp, friend, foe)?
            }
            ("fight" | "battle" | "attack", ..) => Answer::FightOn,
            ("withdraw", ..) => may_leave().map(|()| Answer::Withdraw)?,
            ("rearguard", Kind::Battle, _) => {
                may_leave()?;
                let (typed, most) = (command.need("who")?, fight.camps[camp].strength(self.board));
                let troops = Command::parse_number("who", typed)
                    .ok()
                    .filter(|troops| (1..=most).contains(troops));
                Answer::RearguardTroops(troops.ok_or_else(|| {
                    Refusal::value("who", typed, format!("from 1 to {most} troops"))
                })?)
            }
            ("rearguard", Kind::Duel, _) => {
                may_leave()?;
                let guards = Self::several(command.need("who")?, |name| {
                    find("friend in this duel", name, camp)
                })?;
                if guards.len() == melee.0[camp].len() {
                    return Err(Refusal::rule(
                        "T21",
                        "That leaves nobody to get away. Name fewer, or withdraw.",
                    ));
                }
                Answer::Rearguard(guards)
            }
            _ => {
                return Err(Refusal::not_now(
                    "You are in a fight. Fight on, withdraw, or leave a rearguard.",
                ));
            }
        };
        Ok(Order::Answer(answer))
    }

    fn pair(
        &self,
        melee: &Melee,
        camp: usize,
        friend: Option<PersonId>,
        foe: PersonId,
    ) -> Result<Answer, Refusal> {
        let is_behind =
            |id: PersonId, camp: usize| melee.front(camp).iter().all(|duelist| duelist.id != id);
        let behind = [
            friend.filter(|id| is_behind(*id, camp)),
            Some(foe).filter(|id| is_behind(*id, 1 - camp)),
        ];
        if let Some(id) = behind.into_iter().flatten().next() {
            return Err(Refusal::rule(
                "T18",
                format!("{} stands behind a champion.", self.board.name(id)),
            ));
        }
        match (melee.picker(), friend.or_else(|| self.striker(melee, camp))) {
            (Some(picker), _) if picker != camp => Err(Refusal::rule(
                "T19",
                "The other side picks the pairs. You can only fight on, or leave.",
            )),
            (Some(_), Some(friend)) => Ok(Answer::Pair(friend, foe)),
            _ => Ok(Answer::FightOn),
        }
    }
}
