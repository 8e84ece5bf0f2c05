//! Turning commands into legal orders, and offering orders as buttons. All of it works from a view.

mod actions;
mod choices;
mod free;
mod gm;

mod live;
mod suggest;

pub use choices::{answers, orders, random};
pub use suggest::suggest;

use super::model::{Board, Order, Person, PersonId, Phase, Player, Team};
use super::play::{Eyes, View};
use crate::rules::seam::{Command, Refusal};
use crate::text::{code, names};

const GM_VERBS: [&str; 7] = ["spawn", "invent", "claim", "accept", "refuse", "grant", "take"];

/// A player, with all that they can see.
#[derive(Clone, Copy)]
pub struct Asker<'a> {
    pub view: &'a View,
    pub board: &'a Board,
    pub player: &'a Player,
    pub team: Team,
}

impl<'a> Asker<'a> {
    pub fn of(view: &'a View) -> Option<Self> {
        view.player().map(|player| Self::new(view, player))
    }

    pub fn new(view: &'a View, player: &'a Player) -> Self {
        Self { view, board: &view.board, player, team: player.team }
    }

    pub fn me(&self) -> &'a Person {
        &self.board[self.player.plays]
    }

    fn friend(&self, typed: &str) -> Result<PersonId, Refusal> {
        Ok(names::find(
            "character of your side",
            typed,
            self.board.roster(|person| person.fights_for(self.team)),
        )?)
    }

    /// Several names, with commas or "and" between them, unless the whole is one name.
    fn several<T: PartialEq>(
        typed: &str,
        find: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Result<Vec<T>, Refusal> {
        if let Ok(one) = find(typed) {
            return Ok(vec![one]);
        }
        let mut all = Vec::new();
        for name in typed
            .split([',', '+', '&'])
            .flat_map(|part| part.split(" and "))
            .filter(|it| !it.trim().is_empty())
        {
            let found = find(name).map(|one| vec![one]);
            let words = |refusal| {
                name.split_whitespace()
                    .map(&find)
                    .collect::<Result<Vec<_>, _>>()
                    .map_err(|_| refusal)
            };
            for one in found.or_else(words)? {
                if !all.contains(&one) {
                    all.push(one);
                }
            }
        }
        if all.is_empty() { find(typed).map(|one| vec![one]) } else { Ok(all) }
    }
}

pub fn read(view: &View, command: &Command) -> Result<Order, Refusal> {
    let verb = command.verb.as_str();
    if view.board.phase == Phase::Over {
        return Err(Refusal::not_now("The war is over."));
    }
    if view.eyes == Eyes::Gm {
        return gm::read(view, command);
    }
    if GM_VERBS.contains(&verb) {
        return Err(Refusal::not_yours("Only the GM can do that."));
    }
    let asker = Asker::of(view)
        .ok_or_else(|| Refusal::not_yours(format!("Take a seat first, with {}.", code("/join"))))?;
    match (verb, view.board.phase) {
        ("stance", _) => asker.stance(command),
        (_, Phase::Closing) | ("fight" | "withdraw" | "rearguard", _) => asker.answer(command),
        ("roll", _) => asker.roll(command),
        ("point", _) => asker.point(command),
        ("takeover", _) => asker.take_over(command),
        (_, Phase::Lobby) => {
            Err(Refusal::not_now("That must wait until the GM starts the campaign."))
        }
        ("move", _) => asker.march(command, "to", false),
        ("attack", _) => asker.march(command, "target", true),
        ("rest", _) => asker.rest(command),
        ("duel", _) => asker.duel(command),
        ("battle", _) => asker.battle(command),
        ("wait", _) => asker.wait(command),
        ("recruit", _) => asker.recruit(command),
        ("lure", _) => asker.lure(command),
        ("use", _) => asker.use_item(command),
        ("give", _) => asker.give(command),
        _ => Err(Refusal::unreadable(format!(
            "That is no order of this game. See {}.",
            code("/help")
        ))),
    }
}
