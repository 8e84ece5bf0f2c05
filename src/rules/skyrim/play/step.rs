//! Checking a step of a turn, and carrying it out.

use super::proposal::{Proposal, Purpose};
use crate::rules::seam::{Refusal, Step};
use crate::rules::skyrim::model::{Hold, Play, War};
use crate::text::{code, either};

impl War {
    pub fn defend_first(&self) -> Refusal {
        let (powers, power, defend) =
            (either(self.saviours()), code("/skyrim power"), code("/skyrim defend"));
        Refusal::rule(
            "S4",
            format!(
                "First finish your defence: use {powers} with {power}, or let the dice stand with {defend}."
            ),
        )
    }

    /// Whether the player of `me` may do this now.
    pub fn check(&self, me: Hold, play: &Play) -> Result<(), Refusal> {
        let hold = self.turn.hold;
        if self.player() != me {
            let whose = if self.is_bent(hold) {
                format!("{} is playing {hold}'s turn", self.player())
            } else {
                format!("It is {hold}'s turn")
            };
            return Err(Refusal::not_now(format!(
                "{whose}. You can plan your next with {}.",
                code("/skyrim queue")
            )));
        }
        if self.turn.defending && !matches!(play, Play::Defend | Play::Power(_)) {
            return Err(self.defend_first());
        }
        if let Some(proposal) = &self.turn.proposal {
            return self.check_answer(proposal, play);
        }
        match play {
            Play::Ultimate { .. } | Play::Power(_) | Play::Capital(_) if self.is_bent(hold) => {
                Err(Refusal::rule(
                    "S23",
                    "A turn under Bend Will has no ultimate and no powers. Move, attack, build or meditate.",
                ))
            }
            Play::Move { to, unit } => self.plan_move(*to, *unit).map(drop),
            Play::Attack { target, unit } => self.plan_attack(*target, *unit).map(drop),
            Play::Castle { leader } => self.plan_castle(*leader).map(drop),
            Play::Meditate { leader, at } => self.plan_meditation(*leader, *at).map(drop),
            Play::Ultimate { sectors } => self.check_ultimate(sectors),
            Play::Ride { leader, to } => self.plan_ride(*leader, *to).map(drop),
            Play::Power(casting) => self.check_casting(casting),
            Play::Capital(to) if self[hold].uproar => {
                self.check_sectors(Purpose::Capital, to.as_slice())
            }
            Play::Capital(_) => Err(Refusal::rule(
                "S24",
                "A capital moves only in the turn after a political uproar.",
            )),
            Play::Defend if self.turn.defending => Ok(()),
            Play::Defend => Err(Refusal::not_now(
                "No defence waits for you: the bot rolls and sets your dice as your turn opens.",
            )),
            _ => Err(Refusal::not_now(format!(
                "Nothing is proposed. Roll first, with {}.",
                code("/move")
            ))),
        }
    }

    fn check_answer(&self, proposal: &Proposal, play: &Play) -> Result<(), Refusal> {
        match play {
            Play::Accept => Ok(()),
            Play::Claim(sectors) => self.check_sectors(proposal.purpose, sectors),
            Play::Pick(sector) => {
                self.check_sectors(proposal.purpose, &[proposal.picks(), &[*sector]].concat())
            }
            Play::Tunnel(target) => self.plan_tunnel(*target).map(drop),
            Play::Reroll if self.may_reroll() => Ok(()),
            Play::Reroll => Err(Refusal::rule(
                "S17",
                "Only the Reach, or a Leader with talent 3, rolls a move again, and only once.",
            )),
            Play::Cancel if proposal.purpose.is_revocable() => Ok(()),
            _ => {
                let (sectors, claim) = (self.map.names(&proposal.sectors), code("/skyrim claim"));
                Err(Refusal::not_now(format!(
                    "First settle the proposal of {sectors}: {claim} accepts it, or takes other sectors."
                )))
            }
        }
    }

    /// Carries out a step that [`check`](Self::check) has passed.
    pub fn play(&mut self, play: &Play, step: &mut Step) -> Result<(), Refusal> {
        self.turn.played = true;
        match play {
            Play::Move { to, unit } => self.start_move(*to, self.plan_move(*to, *unit)?, step),
            Play::Attack { target, unit } => self.launch(self.plan_attack(*target, *unit)?, step),
            Play::Tunnel(target) => self.launch(self.plan_tunnel(*target)?, step),
            Play::Castle { leader } => {
                let (index, at) = self.plan_castle(*leader)?;
                self.build(index, at, step);
            }
            Play::Meditate { leader, at } => {
                let (index, shrine) = self.plan_meditation(*leader, *at)?;
                self.meditate(index, shrine, step);
            }
            Play::Ultimate { sectors } => self.call_ultimate(sectors, step),
            Play::Ride { leader, to } => self.ride(self.plan_ride(*leader, *to)?, *to, step),
            Play::Power(casting) => self.cast(casting, step),
            Play::Capital(to) => self.choose(Purpose::Capital, to.as_slice(), step),
            Play::Defend => self.resolve(step),
            Play::Accept => self.accept(step),
            Play::Claim(sectors) => {
                if let Some(proposal) = self.turn.proposal.take() {
                    self.carry_out(proposal.purpose, proposal.toward, sectors, step);
                }
            }
            Play::Pick(sector) => self.pick(*sector, step),
            Play::Reroll => self.reroll(step),
            Play::Cancel => self.turn.proposal = None,
        }
        Ok(())
    }
}
