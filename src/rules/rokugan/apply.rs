//! Taking an order, and the windows that wait for one.

use super::Rokugan;
use super::land::{ArmyId, Clans};
use super::order::{March, Order};
use super::roster::{Hall, Role};
use super::state::{Phase, Plan, Sealed};
use crate::rules::seam::{Actor, Card, Length, Seat, SideId, Step, Window, WindowId};
use crate::text::{bold, count};

/// A court keeps this many sealed lines that name no army.
const MAX_STRAY_LINES: usize = 9;

pub fn veto_window(turn: u32) -> WindowId {
    WindowId::new("veto", turn)
}

impl Rokugan {
    pub(super) fn open_windows(&self) -> Vec<Window> {
        let table = &self.table;
        let daimyo = |clans: Clans| clans.iter().filter_map(|clan| table.daimyo(clan)).collect();
        let turn = |silence| {
            Window::turn(WindowId::new("turn", table.turn), daimyo(table.active), silence)
        };
        let main = match table.phase {
            Phase::Lobby | Phase::Over => return Vec::new(),
            Phase::Deploy => {
                turn("Armies left unplaced start at the capital and the provinces after it.")
            }
            Phase::Orders => turn("An army with no order stands."),
            Phase::Veto => Window {
                id: veto_window(table.turn),
                length: Length::Part(15),
                waits_for: daimyo(self.unanswered()),
                shown_to: vec![Hall::Map.audience()],
                silence: "Silence allows a Return, and vetoes a Capture by any clan but an ally.",
                about: None,
            },
        };
        [main]
            .into_iter()
            .chain(self.clashes.iter().filter_map(|clash| clash.window(table)))
            .collect()
    }

    pub(super) fn close_window(&mut self, window: WindowId, step: &mut Step) {
        match (window.name, self.table.phase) {
            ("turn", Phase::Deploy) => self.close_deployment(step),
            ("turn", Phase::Orders) => self.close_turn(step),
            ("veto", Phase::Veto) => self.carry_out(step),
            _ => self.close_clash(window, step),
        }
    }

    pub(super) fn has_ordered(&self, seat: Seat) -> bool {
        let daimyo = self
            .table
            .member(seat)
            .filter(|it| it.role == Role::Daimyo && self.table.active.has(it.clan));
        daimyo.is_none_or(|member| {
            let court = self.court(member.clan);
            let idle = |army| self.board.token(army).at.is_none() && !self.may_return(army);
            court.plans != [Plan::default(); 3]
                || court.orders.iter().any(Option::is_some)
                || !court.sealed.is_empty()
                || ArmyId::of(member.clan).into_iter().all(idle)
        })
    }

    pub(super) fn take(&mut self, by: Actor, order: &Order, step: &mut Step) {
        if let Order::Fight { army, act } = order {
            return self.act(by, *army, act, step);
        }
        let member = if let Actor::Seat(seat) = by { self.table.member(seat) } else { None };
        let Some((seat, clan, role)) = member.map(|member| (member.seat, member.clan, member.role))
        else {
            return;
        };
        let court = &mut self.courts[clan.index()];
        match *order {
            Order::Deploy { army, to, warlord, resources } => {
                let plan = &mut court.plans[army.slot()];
                *plan = Plan {
                    at: Some(to),
                    warlord: warlord.or(plan.warlord),
                    resources: resources.or(plan.resources),
                };
            }
            Order::Share(shares) => {
                court.plans.iter_mut().zip(shares).for_each(|(it, n)| it.resources = Some(n))
            }
            Order::Appoint { army, warlord } if self.table.is_deployed() => {
                self.appoint(army, Some(warlord), step)
            }
            Order::Appoint { army, warlord } => court.plans[army.slot()].warlord = Some(warlord),
            Order::March { army, march } => self.set_order(army, Some(march)),
            Order::Sealed(ref sealed) => self.seal(clan, sealed),
            Order::Cancel(army) => {
                court.plans[army.slot()] = Plan::default();
                self.set_order(army, None);
            }
            Order::Answer { at, veto } => {
                court.answers.retain(|(other, _)| *other != at);
                court.answers.extend(veto.map(|veto| (at, veto)));
            }
            Order::Stance { clan: other, ally } if role == Role::Daimyo => {
                court.marks.mark(other, ally)
            }
            Order::Stance { clan: other, ally } => {
                let mut marks = self.marks_of(seat);
                marks.mark(other, ally);
                self.marks.retain(|(owner, _)| *owner != seat);
                self.marks.push((seat, marks));
            }
            Order::Talk(other) => self.open_talks(clan, other, step),
            Order::Deal { army, count } => self.deal(army, count, step),
            Order::SendBack { army, count } => {
                let troop = &mut self.troops[army.index()];
                let count = count.min(troop.resources);
                troop.resources -= count;
                self.restock(army, count, step);
            }
            Order::Fight { .. } => {}
        }
    }

    fn set_order(&mut self, army: ArmyId, march: Option<March>) {
        let court = self.court_mut(army.clan());
        court.orders[army.slot()] = march;
        court.sealed.retain(|sealed| sealed.army != Some(army));
    }

    /// An order that cannot be understood means Stand (R8).
    fn seal(&mut self, clan: SideId, sealed: &Sealed) {
        if let Some(army) = sealed.army {
            self.set_order(army, Some(*sealed.reading.as_ref().unwrap_or(&March::Stand)));
        }
        let lines = &mut self.court_mut(clan).sealed;
        lines.push(sealed.clone());
        let strays: Vec<usize> =
            (0..lines.len()).filter(|index| lines[*index].army.is_none()).collect();
        if strays.len() > MAX_STRAY_LINES {
            lines.remove(strays[0]);
        }
    }

    fn open_talks(&mut self, clan: SideId, other: SideId, step: &mut Step) {
        self.court_mut(clan).talks.set(other, true);
        self.court_mut(other).talks.set(clan, true);
        let name = |clan| bold(&self.table.land.clan(clan).name);
        step.tell(Hall::talks(clan, other).audience(), || {
            let line = format!(
                "The Daimyo of {} asks for a word with the Daimyo of {}.",
                name(clan),
                name(other)
            );
            Card::new("Private talks")
                .line(line)
                .line("Only you two and the GM are here. No promise binds anyone.")
        });
    }

    fn deal(&mut self, army: ArmyId, wanted: u32, step: &mut Step) {
        let court = self.court_mut(army.clan());
        let dealt = wanted.min(court.reserve);
        court.reserve -= dealt;
        court.dealt[army.slot()] += dealt;
        self.troops[army.index()].resources += dealt;
        let camp = Hall::Camp(army.clan()).audience();
        step.note(camp, || {
            format!("The Daimyo sends {} {}.", self.table.land.army(army), count(dealt, "Resource"))
        });
    }
}
