//! Offers, recruits and traitors (T27, T28).

use super::Scribe;
use crate::rules::seam::Audience;
use crate::rules::tsuke::model::{Band, Favour, Knows, Offer, PersonId, Rank, Team, Watcher};
use crate::rules::tsuke::{Tsuke, words};
use crate::text::{bold, code, count, italic};

impl Tsuke {
    pub(super) fn offer(&mut self, offer: Offer, log: &mut Scribe) {
        let team = self.board[offer.by].team;
        let people = &self.board.people;
        self.board
            .offers
            .retain(|made| made.ally != offer.ally || people[made.by.index()].team != team);
        if self.board.meets_price(offer) && !self.board[offer.ally].claimed {
            return self.recruit(offer, log);
        }
        self.board.offers.push(offer);
        let (board, ally) = (&self.board, self.board.name(offer.ally));
        log.player(board, offer.by, || {
            format!("{ally} will think it over: the GM answers for them.")
        });
        log.say(Audience::Gm, || {
            let asks = words::price(board, board[offer.ally].price());
            let how = format!("{} or {}", code("/tsuke accept"), code("/tsuke refuse"));
            format!(
                "{} The listed price is {asks}. Answer by button, or with {how}.",
                words::offer(board, offer)
            )
        });
    }

    pub(super) fn judge(
        &mut self,
        offer: Offer,
        accept: bool,
        said: Option<&str>,
        log: &mut Scribe,
    ) {
        self.board.offers.retain(|made| *made != offer);
        if let Some(said) = said {
            log.about(&self.board, offer.by, || {
                format!("{}: {}", bold(self.board.name(offer.ally)), italic(said))
            });
        }
        if accept {
            return self.recruit(offer, log);
        }
        let angry = self.board[offer.ally].tale.as_ref().is_some_and(|tale| tale.temper);
        self.board[offer.ally].hostile |= angry;
        let mood = if angry { ", and turns hostile" } else { "" };
        log.about(&self.board, offer.by, || {
            format!("{} refuses the offer{mood}.", self.board.name(offer.ally))
        });
    }

    fn recruit(&mut self, Offer { by, ally, gold, troops }: Offer, log: &mut Scribe) {
        let (Some(team), spot) = (self.board[by].team, self.board[by].spot) else { return };
        self.settle(by);
        self.board[by].gold -= gold;
        let party = self.board.party(by);
        let pays = |band: &Band| {
            band.is_with(&party) || spot.town().is_some_and(|town| band.guards(team, town))
        };
        self.board.detach_as_losses(troops, pays);
        if let Some(Favour::Bring(wanted)) =
            self.board[ally].price().and_then(|price| price.favour.clone())
        {
            let slot = self.board.things_of(by).position(|item| *item == wanted);
            slot.and_then(|slot| self.board.part_with(by, slot));
        }
        let brought = self.hand_all(ally, by, log);
        let host = std::mem::take(&mut self.board[ally].host);
        self.enrol(ally, team, Some(by));
        self.board.enlist(Band { source: Some(ally), ..Band::new(team, spot, Some(ally), host) });
        let board = &self.board;
        log.about(board, by, || {
            let troops =
                if host > 0 { format!(" with {}", count(host, "troop")) } else { String::new() };
            let gifts = brought
                .as_ref()
                .map(|gifts| format!(", and hands over {gifts}"))
                .unwrap_or_default();
            format!("{} joins {}{troops}{gifts}.", bold(board.name(ally)), board.name(by))
        });
        if host > 0 {
            log.public(|| {
                let (who, place) = (board.name(ally), board.land.place(spot));
                format!(
                    "{who} declares for the {} {place}, with {}.",
                    team.name(),
                    count(host, "troop")
                )
            });
        }
        self.share_secret(ally, team, log);
    }

    /// Puts someone on a side. Whoever served them before now serves their old leader.
    pub(super) fn enrol(&mut self, id: PersonId, team: Team, master: Option<PersonId>) {
        self.loosen(id);
        (self.board[id].team, self.board[id].serves) = (Some(team), master);
    }

    fn share_secret(&mut self, ally: PersonId, team: Team, log: &mut Scribe) {
        let Some(secret) = self.board[ally].secret.clone() else { return };
        log.about(&self.board, ally, || {
            format!("{} tells a secret: {}", self.board.name(ally), italic(&secret.text))
        });
        for &id in &secret.reveals {
            if self.board[id].is_free()
                && self.board[id].spot.town().is_some()
                && !self.board[id].was_met_by(team)
            {
                self.witness(id, Watcher(Some(team)), Knows::Tale);
                let board = &self.board;
                log.about(board, ally, || {
                    format!(
                        "{} is {}.",
                        words::stranger(board, id),
                        board.land.place(board[id].spot)
                    )
                });
            }
        }
    }

    /// T28: the target slips away to the lurer, and those they brought follow as if recalled.
    pub(super) fn lure(&mut self, by: PersonId, target: PersonId, log: &mut Scribe) {
        let Some(team) =
            self.board[by].team.filter(|_| self.board[by].is_active() && self.board[by].lure)
        else {
            return;
        };
        let (prey, spot) = (&self.board[target], self.board[by].spot);
        if !prey.fights_for(team.enemy()) || prey.rank != Rank::Ally {
            let board = &self.board;
            return log.about(board, by, || {
                format!("{} finds no {} in the enemy's camp.", board.name(by), board.name(target))
            });
        }
        log.about(&self.board, target, || {
            format!("{} has gone over to the enemy.", bold(self.board.name(target)))
        });
        self.board[by].lure = false;
        let brought = self.board.detach(u32::MAX, |band| band.source == Some(target));
        let troops: u32 = brought.iter().map(|band| band.troops).sum();
        self.enrol(target, team, Some(by));
        self.witness(target, Watcher(Some(team.enemy())), Knows::Met);
        self.board[target].spot = spot;
        self.board.enlist(Band {
            source: Some(target),
            weary: 2,
            ..Band::new(team, spot, Some(target), troops)
        });
        let (lurer, name) = (self.board.name(by), self.board.name(target));
        log.about(&self.board, by, || {
            format!("{lurer} lures {} from the enemy's camp.", bold(name))
        });
        if troops > 0 {
            log.public(|| {
                format!(
                    "Treachery: {name} takes {} over to the {}.",
                    count(troops, "troop"),
                    team.name()
                )
            });
        }
        self.share_secret(target, team, log);
    }
}
