//! Taking a squad's order. Most are only written on its sheet until the close.

use std::sync::Arc;

use super::muster;
use crate::rules::gor::Gor;
use crate::rules::gor::event::Event;
use crate::rules::gor::order::{Fate, Order, Stance};
use crate::rules::gor::state::SquadId;
use crate::rules::seam::Audience;
use crate::rules::skeleton::Resolution;

pub fn take(game: &mut Gor, me: SquadId, order: Order, res: &mut Resolution<Event>) {
    let sheet = &mut game.sheets[me.0];
    // An action counts as an order only for as long as it stands (G21).
    sheet.answered |= !matches!(order, Order::Act(_) | Order::Cancel);
    match order {
        Order::Act(action) => sheet.set_action(Some(action)),
        Order::Cancel => sheet.set_action(None),
        Order::Stance(stance) => change_stance(game, me, stance, res),
        Order::Arm(arm) => muster::choose_arm(game, me, arm),
        Order::List(citizens) => muster::list(Arc::make_mut(&mut game.war), me, citizens, res),
        Order::Object => muster::object(Arc::make_mut(&mut game.war), me, res),
        // Only the GM gives it.
        Order::Settle { .. } => {}
        Order::Reinforce { squad, points } => {
            sheet.promised.retain(|(id, _)| *id != squad);
            if points > 0 {
                sheet.promised.push((squad, points));
            }
        }
        Order::Share(shares) => sheet.shares = shares,
        Order::Prisoner { squad, fate } => {
            sheet.fates.retain(|(id, _)| *id != squad);
            if fate != Fate::Hold {
                sheet.fates.push((squad, fate));
            }
        }
        Order::Battle(kind) => sheet.battle = Some(kind),
    }
}

fn change_stance(game: &mut Gor, me: SquadId, stance: Stance, res: &mut Resolution<Event>) {
    let sheet = &mut game.sheets[me.0];
    sheet.repeat = stance.repeat.unwrap_or(sheet.repeat);
    sheet.lets_go = stance.block.map_or(sheet.lets_go, |block| !block);
    if sheet.standing && !sheet.repeat {
        sheet.set_action(None);
    }
    // G13: mounting and dismounting are done at once, and in plain sight.
    if let Some(mounted) = stance.mounted
        && mounted != game.war[me].is_mounted()
    {
        Arc::make_mut(&mut game.war)[me].record.dismounted = !mounted;
        res.emit(
            Audience::All,
            || if mounted { Event::Mounted(me) } else { Event::Dismounted(me) },
        );
    }
}
