//! The one test of legality. Parsing and computers call its parts where they need a part alone.

pub mod court;
pub mod fight;
mod illegal;
pub mod seat;

pub use self::illegal::Illegal;
use super::Rokugan;
use super::order::Order;
use super::state::Role;
use super::view::View;
use crate::rules::skeleton::Check;

impl Check for Rokugan {
    fn check(view: &View, order: &Order) -> Result<(), Illegal> {
        seat::at_war(view)?;
        let daimyo = || seat::daimyo(view);
        match *order {
            Order::Deploy { army, to, warlord, resources } => {
                let daimyo = daimyo()?;
                court::start(&daimyo, army, to)?;
                resources.map_or(Ok(()), |resources| court::share(&daimyo, army, resources))?;
                warlord.map_or(Ok(()), |warlord| court::appoint(&daimyo, army, warlord))
            }
            Order::Share(shares) => court::shares(&daimyo()?, shares),
            Order::Appoint { army, warlord } => court::appoint(&daimyo()?, army, warlord),
            Order::March { army, march } => court::march(&daimyo()?, army, march),
            Order::Sealed(ref sealed) => court::sealed(&daimyo()?, sealed),
            Order::Cancel(army) => court::cancel(&daimyo()?, army),
            Order::Answer { at, veto: Some(_) } => court::answer(&daimyo()?, at),
            Order::Answer { at, veto: None } => court::cancel_answer(&daimyo()?, at),
            Order::Stance { clan, .. } => seat::other_clan(view, clan),
            Order::Talk(clan) => court::talk(&daimyo()?, clan),
            Order::Council(with) => court::council(&daimyo()?, with),
            Order::Deal { army, count } => court::deal(&daimyo()?, army, count),
            Order::SendBack { army, count } if seat::player(view)?.role == Role::Daimyo => {
                court::recall(&daimyo()?, army, count)
            }
            Order::SendBack { army, count } => fight::send_back(view, army, count),
            Order::Fight { army, ref act } => fight::act(view, army, act),
        }
    }
}
