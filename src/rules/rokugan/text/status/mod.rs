//! `/status`, the lines on a seat's card, and the summary of a scenario.

mod help;
mod map_room;
mod reckoning;
pub mod seats;
pub mod silence;
mod war_room;

use super::{CONCEDED, clan_list};
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::state::{Phase, Role, RoomKind};
use crate::rules::rokugan::view::View;
use crate::rules::seam::{Card, Reckoning};
use crate::rules::skeleton::StatusText;
use crate::text::{count, list};

impl StatusText for Rokugan {
    /// It names no province, since Warlords see it too (R3).
    fn summary(&self) -> Vec<String> {
        let land = &self.public.land;
        let borders = land.provinces.iter().map(|it| it.borders.len()).sum::<usize>() / 2;
        let clans = land.clans.iter().map(|it| format!("{} ({})", it.name, it.provinces.len()));
        vec![
            format!("{} provinces with {}.", land.provinces.len(), count(borders, "border")),
            format!("{} clans, with their provinces: {}.", land.clans.len(), list(clans)),
        ]
    }

    fn status(view: &View) -> Vec<Card> {
        let public = &view.public;
        if public.phase == Phase::Lobby {
            return Vec::new();
        }
        let mut cards = Vec::new();
        if public.is_deployed() {
            cards.extend(view.board.as_ref().map(|board| map_room::board_card(public, board)));
        }
        cards.extend(view.courts.iter().map(|(clan, it)| map_room::court_card(view, *clan, it)));
        if let Some(me) = view.me.filter(|me| me.role == Role::Warlord) {
            cards.push(war_room::command_card(view, me.clan));
        }
        cards.extend(view.clashes().iter().map(|seen| war_room::clash_card(view, seen)));
        if cards.is_empty() {
            cards.push(Card::note(format!("At war: {}.", clan_list(&public.land, public.active))));
        }
        cards
    }

    fn brief(view: &View) -> Vec<String> {
        let (public, mut lines) = (&view.public, Vec::new());
        let Some(me) = view.me else { return lines };
        if !public.is_at_war() {
            return lines;
        }
        lines.extend(view.own_clashes().flat_map(|seen| war_room::brief(view, seen)));
        if !public.active.has(me.clan) {
            lines.push(CONCEDED.to_owned());
        } else if let Some(daimyo) = view.as_daimyo() {
            lines.extend(map_room::brief(&daimyo));
        } else if me.role == Role::Karo {
            let rooms = [RoomKind::Court(me.clan), RoomKind::Camp(me.clan)];
            let [court, camp] = rooms.map(|room| seats::room_name(&public.land, room));
            lines.push(format!(
                "You give no orders. Carry word between your Daimyo in #{court} and your Warlords \
                in #{camp}."
            ));
        } else if lines.is_empty() {
            lines = war_room::command_lines(view);
            lines.push("You are asked here whenever your army meets another.".to_owned());
        }
        lines
    }

    fn primer(view: &View) -> Option<Vec<String>> {
        Some(help::primer(view))
    }

    fn coach(view: &View) -> Option<String> {
        help::coach(view)
    }

    fn reckoning(&self) -> Reckoning {
        reckoning::of(self)
    }
}
