//! The orders that a card offers. A step that names no unit becomes a button; the rest go into
//! menus.

use crate::rules::skyrim::View;
use crate::rules::skyrim::model::{
    Hold, MAX_QUEUED, Order, Play, Power, Sector, Talent, Unit, War,
};
use crate::rules::skyrim::play::Proposal;

/// The items of one menu.
const MENU: usize = 25;

fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    items.into_iter().fold(Vec::new(), |mut kept, item| {
        if !kept.contains(&item) {
            kept.push(item);
        }
        kept
    })
}

impl View {
    pub fn orders(&self) -> Vec<Order> {
        let Ok(me) = self.player() else { return Vec::new() };
        let (war, realm) = (&*self.war, &self.war[me]);
        let mut orders = Vec::new();
        if realm.talent.is_none() || !war.has_started() {
            orders.extend(Talent::ALL.map(Order::Talent));
        }
        if !war.has_started() {
            return orders;
        }
        orders.extend(
            Power::SHOUTS.map(Order::Choose).into_iter().filter(|_| !realm.choices.is_empty()),
        );
        orders.extend(distinct(realm.surplus()).into_iter().map(Order::Drop));
        if war.player() == me {
            orders.extend(war.plays().into_iter().map(Order::Play));
            if war.turn.defending || war.turn.proposal.is_some() {
                return orders;
            }
        } else if self.secrets.queue(me).count() < MAX_QUEUED {
            let is_new = |play: &Play| {
                matches!(play, Play::Move { .. })
                    || self.secrets.queue(me).all(|queued| queued != play)
            };
            orders.extend(war.foreseen(me).plans().into_iter().filter(is_new).map(Order::Queue));
            orders.extend(self.secrets.queue(me).next().map(|_| Order::Unqueue(None)));
        }
        let courted = |with: &Hold| war.is_enemy(me, *with) && !self.secrets.has_offered(me, *with);
        orders.extend(
            war.neighbours(me).iter().filter(courted).map(|with| Order::Ally { with, terms: None }),
        );
        orders.extend(self.partners(me).into_iter().map(Order::Break));
        orders
    }
}

impl War {
    /// The legal steps of the turn that is being played.
    fn plays(&self) -> Vec<Play> {
        let powers = || self.castings().into_iter().map(Play::Power);
        if self.turn.defending {
            return powers().chain([Play::Defend]).collect();
        }
        if let Some(proposal) = &self.turn.proposal {
            return self.answers(proposal);
        }
        let mut others: Vec<Play> = self.rides();
        others.extend([Play::Ultimate { sectors: Vec::new() }, Play::Capital(None)]);
        others.extend(self.free_leaders().map(|(index, _)| Play::Castle { leader: Some(index) }));
        let last = self.free_leaders().last().map(|(index, _)| index);
        others
            .extend(self.shrines().map(|shrine| Play::Meditate { leader: last, at: Some(shrine) }));
        others.retain(|play| self.check(self.player(), play).is_ok());
        let actions = if self.has_action() { self.actions() } else { Vec::new() };
        // A power that names an enemy takes a line for each, and would push the rest out of sight.
        let (aimed, plain): (Vec<Play>, Vec<Play>) = powers()
            .partition(|play| matches!(play, Play::Power(casting) if casting.enemy.is_some()));
        [actions, plain, others, aimed].concat()
    }

    fn answers(&self, proposal: &Proposal) -> Vec<Play> {
        let (purpose, picks) = (proposal.purpose, proposal.picks());
        let mut plays = vec![Play::Accept];
        plays.extend(self.may_reroll().then_some(Play::Reroll));
        plays.extend(self.tunnels().into_iter().map(Play::Tunnel));
        plays.extend((!picks.is_empty()).then(|| Play::Claim(picks.to_vec())));
        plays.extend(purpose.is_revocable().then_some(Play::Cancel));
        let fits = |sector: &Sector| {
            self.limit(purpose, &[picks, &[*sector]].concat()) > picks.len()
                && self.may_follow(purpose, picks, *sector)
        };
        let pool = self.ranked(purpose, proposal.toward);
        if pool.len() > proposal.sectors.len() {
            // Those who open the menu want what is not proposed.
            let mut open: Vec<Sector> = pool.into_iter().filter(fits).take(2 * MENU).collect();
            open.sort_by_key(|sector| proposal.sectors.contains(sector));
            plays.extend(open.into_iter().map(Play::Pick));
        }
        plays
    }

    /// Where a move might head: the best goals, enemy capitals, and the four ends of the Hold's own
    /// frontier.
    fn headings(&self) -> Vec<Sector> {
        let hold = self.turn.hold;
        let mut open = self.claimable(3);
        open.extend(self.claimable(6));
        let place = |sector: &&Sector| self.map.position(**sector);
        let ends = [
            open.iter().min(),
            open.iter().max_by_key(place),
            open.iter().max(),
            open.iter().min_by_key(place),
        ];
        let mut capitals: Vec<Sector> = self
            .enemies(hold)
            .map(|enemy| self[enemy].capital)
            .filter(|_| !open.is_empty())
            .collect();
        capitals.sort_by_key(|capital| self.map.distance(*capital, self[hold].capital));
        let goals = self.goals().into_iter().take(4).map(|(_, goal)| goal);
        distinct(
            goals.chain(capitals.into_iter().take(2)).chain(ends.into_iter().flatten().copied()),
        )
    }

    fn actions(&self) -> Vec<Play> {
        let hold = self.turn.hold;
        let (advice, headings) = (self.advice(), self.headings());
        let mut targets: Vec<Sector> =
            advice
                .iter()
                .filter_map(|(_, play)| {
                    if let Play::Attack { target, .. } = play { Some(*target) } else { None }
                })
                .collect();
        let mut plays: Vec<Play> =
            targets.iter().take(2).map(|&target| Play::Attack { target, unit: None }).collect();
        plays.extend(headings.iter().take(2).map(|&to| Play::Move { to, unit: None }));
        // Leaders who stand together would only double the menu.
        let mut leaders: Vec<(u8, Sector)> = self.free_leaders().collect();
        leaders.dedup_by_key(|(_, at)| *at);
        let each = (MENU - 3) / leaders.len().max(1);
        for &(index, at) in &leaders {
            let walks = [Some(self[hold].capital), self.outposts().first().copied()]
                .into_iter()
                .flatten()
                .filter(|to| *to != at);
            let goals =
                distinct(headings.iter().copied().take(each.saturating_sub(2).max(1)).chain(walks));
            plays.extend(
                goals.into_iter().map(|to| Play::Move { to, unit: Some(Unit::Leader(index)) }),
            );
        }
        for &to in headings.iter().take(if leaders.is_empty() { MENU } else { 3 }) {
            plays.extend(
                self.nearest_free_sector(to)
                    .map(|from| Play::Move { to, unit: Some(Unit::Sector(from)) }),
            );
        }
        let mut assaults = self.assaults();
        targets.extend(assaults.iter().map(|assault| assault.target));
        assaults.sort_by_key(|assault| targets.iter().position(|target| *target == assault.target));
        plays.extend(
            assaults
                .iter()
                .map(|assault| Play::Attack { target: assault.target, unit: Some(assault.unit) }),
        );
        plays
    }

    /// The Hold's own sectors that face another's, the nearest to a rival's capital first.
    fn outposts(&self) -> Vec<Sector> {
        let (hold, rival) = (self.turn.hold, self.nearest_rival(self.turn.hold));
        let faces = |sector: &Sector| {
            self.map.around(*sector).any(|near| self.enemy_at(hold, near).is_some())
        };
        let mut outposts: Vec<Sector> = self.map.land_of(hold).filter(faces).collect();
        outposts.sort_by_key(|sector| self.map.distance(*sector, rival));
        outposts
    }

    fn rides(&self) -> Vec<Play> {
        let (hold, riders) = (self.turn.hold, &self.turn.riders);
        let berths = match &self.turn.ride_to[..] {
            _ if riders.is_empty() => return Vec::new(),
            [] => distinct(
                [self[hold].capital]
                    .into_iter()
                    .chain(self.outposts())
                    .chain(self.map.land_of(hold).take(MENU)),
            ),
            only => only.to_vec(),
        };
        let rides = |&index: &u8| {
            let elsewhere =
                berths.iter().filter(move |to| self[hold].leader_at(index) != Some(**to));
            elsewhere
                .take(2 * MENU / riders.len())
                .map(move |&to| Play::Ride { leader: Some(index), to })
        };
        riders.iter().flat_map(rides).collect()
    }

    /// What to offer for the queue, in a turn that is only foreseen.
    fn plans(&self) -> Vec<Play> {
        let moves = self.headings().into_iter().map(|to| Play::Move { to, unit: None });
        let attacks = self
            .advice()
            .into_iter()
            .map(|(_, play)| play)
            .filter(|play| matches!(play, Play::Attack { .. }))
            .take(10);
        let others = [
            Play::Castle { leader: None },
            Play::Meditate { leader: None, at: None },
            Play::Ultimate { sectors: Vec::new() },
        ];
        attacks
            .chain(moves)
            .chain(others.into_iter().filter(|play| self.check(self.turn.hold, play).is_ok()))
            .collect()
    }
}
