//! Resolving orders, and closing windows.

pub mod armies;
pub mod clash;
mod court;
pub mod deploy;
mod marches;
mod turn;
mod victory;

use super::Rokugan;
use super::event::Event;
use super::order::Order;
use super::state::{ArmyId, Clans, Clash, Phase, Public, Role, RoomKind, Stage, Stance};
use super::text::status::silence;
use crate::rules::seam::{Actor, Length, Outcome, Seat, SideId, Window, WindowId};
use crate::rules::skeleton::{Play, Resolution};

impl Play for Rokugan {
    fn turn(&self) -> u32 {
        self.public.turn
    }

    fn windows(&self) -> Vec<Window> {
        let Some(main) = daimyo_window(self) else { return Vec::new() };
        let clashes = self.clashes.iter().filter_map(|clash| clash_window(&self.public, clash));
        [main].into_iter().chain(clashes).collect()
    }

    fn apply(&mut self, by: Actor, order: &Order, res: &mut Resolution<Event>) {
        let member = if let Actor::Seat(seat) = by { self.public.member(seat) } else { None };
        match (order, member.map(|member| (member.seat, member.clan))) {
            (Order::Fight { army, act }, _) => clash::act(self, by, *army, act, res),
            // Only a player gives the other orders.
            (_, None) => {}
            (&Order::Deploy { army, to, warlord, resources }, Some((_, clan))) => {
                let plan = &mut self.court_mut(clan).plans[army.slot()];
                plan.at = Some(to);
                plan.warlord = warlord.or(plan.warlord);
                plan.resources = resources.or(plan.resources);
            }
            (&Order::Share(shares), Some((_, clan))) => {
                for (plan, share) in self.court_mut(clan).plans.iter_mut().zip(shares) {
                    plan.resources = Some(share);
                }
            }
            (&Order::Appoint { army, warlord }, _) if self.public.is_deployed() => {
                armies::appoint(self, army, Some(warlord), res);
            }
            (&Order::Appoint { army, warlord }, Some((_, clan))) => {
                self.court_mut(clan).plans[army.slot()].warlord = Some(warlord);
            }
            (&Order::March { army, march }, _) => court::set_order(self, army, Some(march)),
            (Order::Sealed(sealed), Some((_, clan))) => court::seal(self, clan, sealed),
            (&Order::Cancel(army), _) => court::cancel(self, army),
            (&Order::Answer { at, veto }, Some((_, clan))) => {
                let answers = &mut self.court_mut(clan).answers;
                answers.retain(|(other, _)| *other != at);
                answers.extend(veto.map(|veto| (at, veto)));
            }
            (&Order::Stance { clan, ally }, Some((seat, _))) => {
                court::mark(self, seat, clan, Stance::from_flag(ally));
            }
            (&Order::Talk(with), Some((_, clan))) => {
                court::open_talks(self, clan, Clans::from_iter([with]), res)
            }
            (&Order::Council(with), Some((_, clan))) => court::open_talks(self, clan, with, res),
            (&Order::Deal { army, count }, _) => armies::deal(self, army, count, res),
            (&Order::SendBack { army, count }, _) => armies::send_back(self, army, count, res),
        }
    }

    fn close(&mut self, window: WindowId, res: &mut Resolution<Event>) {
        if self.public.window_id().is_none_or(|main| main.name != window.name) {
            return clash::close_window(self, window, res);
        }
        match self.public.phase {
            Phase::Deploy => deploy::close(self, res),
            Phase::Orders => turn::close(self, res),
            Phase::Veto => turn::carry_out(self, res),
            Phase::Lobby | Phase::Over => {}
        }
    }

    fn has_orders(&self, seat: Seat) -> bool {
        let public = &self.public;
        let daimyo =
            public.member(seat).filter(|it| it.role == Role::Daimyo && public.active.has(it.clan));
        daimyo.is_none_or(|member| {
            let court = self.court(member.clan);
            let is_in_play = |army| self.board.token(army).is_in_play(public.turn);
            court.plans.iter().any(|plan| !plan.is_empty())
                || court.orders.iter().any(Option::is_some)
                || !court.sealed.is_empty()
                || !ArmyId::of(member.clan).into_iter().any(is_in_play)
        })
    }

    fn concede(&mut self, side: SideId, res: &mut Resolution<Event>) {
        victory::concede(self, side, res);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.public.outcome.clone()
    }
}

fn daimyo_window(game: &Rokugan) -> Option<Window> {
    let (public, id) = (&game.public, game.public.window_id()?);
    let daimyo = |clans: Clans| clans.iter().filter_map(|clan| public.daimyo(clan)).collect();
    match public.phase {
        Phase::Lobby | Phase::Over => None,
        Phase::Deploy => Some(Window::turn(id, daimyo(public.active), silence::DEPLOY)),
        Phase::Orders => Some(Window::turn(id, daimyo(public.active), silence::ORDERS)),
        Phase::Veto => Some(Window {
            id,
            length: Length::Part(15),
            waits_for: daimyo(game.unanswered()),
            shown_to: vec![RoomKind::Map.audience()],
            silence: silence::VETO,
            about: None,
        }),
    }
}

fn clash_window(public: &Public, Clash { at, fight }: &Clash) -> Option<Window> {
    let (part, silence) = match &fight.stage {
        Stage::Meeting => (5, silence::MEETING),
        Stage::Go => (15, silence::GO),
        Stage::Round(_) => (15, silence::ROUND),
        Stage::Table { report: Some(_), .. } => (5, silence::REPORT),
        Stage::Table { report: None, .. } => (1, silence::TABLE),
    };
    Some(Window {
        id: fight.window_id(*at)?,
        length: Length::Part(part),
        waits_for: public.leaders_of(fight.seats().filter(|army| fight.awaits(*army))),
        shown_to: Vec::new(),
        silence,
        about: Some(public.land.province_name(*at).to_owned()),
    })
}
