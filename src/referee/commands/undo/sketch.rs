//! Finding the orders that take an earlier one back.
//!
//! They are tried on a game that is made up from the seat's view, so neither the verdict nor its
//! reason can depend on a secret.

use std::cell::Cell;
use std::rc::Rc;

use serde_json::Value;

use crate::referee::campaign::Campaign;
use crate::referee::campaign::recent::{
    Done, Effect, Noted, applies_quietly, listed, made_up, minus,
};
use crate::rules::seam::{Choice, DynView, Game, Seat, Viewer};
use crate::text::{code, plain};

/// How many orders are tried for one request. Each makes a view.
const MAX_TRIALS: usize = 300;
/// How many earlier orders are tried for putting one back.
const MAX_EARLIER: usize = 8;

/// Why a step cannot be taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Command,
    Final,
    Replaced,
    /// It can be replaced, but the rules have no order that clears it.
    NoWayBack,
    TooMuch,
}

impl Obstacle {
    pub fn explain(self, step: &Done) -> String {
        let name = step.name();
        match self {
            Self::Command => {
                "That was a command, such as a letter, and it has been carried out.".into()
            }
            Self::Final => format!(
                "This order is final, since it has rolled dice, told someone something or \
                 answered a question: {name}"
            ),
            Self::Replaced => format!("This order has been replaced or taken back since: {name}"),
            Self::NoWayBack => {
                format!("This order cannot be taken back, but a new one may take its place: {name}")
            }
            Self::TooMuch => {
                format!("That is too much to take back at once. Use {}.", code("/orders"))
            }
        }
    }
}

/// A made-up game, after some orders of one seat.
#[derive(Clone)]
pub struct Sketch {
    pub(super) seat: Seat,
    game: Rc<dyn Game>,
    view: Rc<dyn DynView>,
    lines: Vec<String>,
    pub(super) orders: Vec<Value>,
    /// The lines that should stand again, and do not.
    pub lost: Vec<String>,
    trials: Rc<Cell<usize>>,
}

/// An order that may be given now, and that answers no short window.
pub(super) fn legal(view: &dyn DynView, order: &Value) -> Option<Choice> {
    let cancel =
        || view.given().into_iter().filter_map(|it| it.cancel).find(|it| it.order == *order);
    view.again(order).or_else(cancel).filter(|choice| choice.label.window.is_none())
}

impl Sketch {
    pub fn new(campaign: &Campaign, seat: Seat) -> Self {
        let view = campaign.view(Viewer::Seat(seat));
        Self {
            seat,
            game: made_up(view.as_ref()).into(),
            lines: listed(view.as_ref()),
            view: view.into(),
            orders: Vec::new(),
            lost: Vec::new(),
            trials: Rc::default(),
        }
    }

    /// Those of `/orders`.
    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    /// The sketch after one more order, if that is legal, rolls nothing and tells nobody anything.
    pub fn after(&self, order: &Value) -> Option<Self> {
        self.trials.set(self.trials.get() + 1);
        if self.is_spent() {
            return None;
        }
        legal(self.view.as_ref(), order)?;
        let mut game = self.game.copy();
        if !applies_quietly(game.as_mut(), self.seat, order) {
            return None;
        }
        let view = game.sight(Viewer::Seat(self.seat));
        let mut next = Self {
            lines: listed(view.as_ref()),
            view: view.into(),
            game: game.into(),
            ..self.clone()
        };
        next.orders.push(order.clone());
        Some(next)
    }

    fn is_spent(&self) -> bool {
        self.trials.get() > MAX_TRIALS
    }

    fn looks_like(&self, other: &Self) -> bool {
        self.view.same_as(other.view.as_ref())
    }

    /// An order that `/orders` does not show stands if giving it again would change nothing.
    pub fn stands(&self, noted: &Noted) -> bool {
        if noted.is_listed() {
            return minus(&noted.added, &self.lines).is_empty();
        }
        self.after(&noted.order).is_none_or(|again| again.looks_like(self))
    }

    /// The sketch with a step taken back. `earlier` are the seat's steps before it.
    pub fn without(
        &self,
        campaign: &Campaign,
        step: &Done,
        earlier: &[&Done],
    ) -> Result<Self, Obstacle> {
        let noted = match &step.effect {
            Effect::Ready => return Ok(self.clone()),
            Effect::Command => return Err(Obstacle::Command),
            Effect::Final => return Err(Obstacle::Final),
            Effect::Noted(noted) if !self.stands(noted) => return Err(Obstacle::Replaced),
            Effect::Noted(noted) => noted,
        };
        let own = earlier.iter().rev().filter_map(|step| step.noted());
        let back = if noted.is_listed() {
            // It may have replaced an order of someone else on the same side.
            let side = |seat| campaign.game.place(seat).map(|place| place.side);
            let is_friend = |seat: Seat| seat != self.seat && side(seat) == side(self.seat);
            let friends = campaign.state.recent.iter().filter(|it| it.seat.is_some_and(is_friend));
            let theirs = friends.flat_map(|recent| recent.steps().rev()).filter_map(Done::noted);
            self.without_listed(noted, &own.chain(theirs).collect::<Vec<_>>())
        } else {
            self.without_unlisted(noted, own)
        };
        if self.is_spent() { Err(Obstacle::TooMuch) } else { back.ok_or(Obstacle::NoWayBack) }
    }

    /// Gives the latest earlier order that this one wholly overrides.
    fn without_unlisted<'a>(
        &self,
        noted: &Noted,
        latest_first: impl Iterator<Item = &'a Noted>,
    ) -> Option<Self> {
        let unlisted = latest_first.filter(|earlier| !earlier.is_listed()).take(MAX_EARLIER);
        unlisted.filter_map(|earlier| self.after(&earlier.order)).find(|back| {
            !back.looks_like(self) && back.after(&noted.order).is_some_and(|it| it.looks_like(self))
        })
    }

    /// Tries the ways back, the shortest first, and takes the first that leaves `/orders` as it should
    /// be. Failing that, it takes one that only cannot put back what had been replaced.
    fn without_listed(&self, noted: &Noted, latest_first: &[&Noted]) -> Option<Self> {
        let others = minus(&self.lines, &noted.added);
        let wanted = [&others[..], &noted.removed[..]].concat();
        let (makers, chain) = (self.makers(noted, latest_first), chain(noted, latest_first));
        let mut best: Option<Self> = None;
        for (cancels, orders) in
            [(false, &makers[..]), (true, &makers[..]), (true, &chain[..]), (true, &[][..])]
        {
            let mut tried =
                if cancels { self.after_cancelling(&noted.added) } else { self.clone() };
            for order in orders {
                if !minus(&wanted, &tried.lines).is_empty() {
                    tried = tried.after(order).unwrap_or(tried);
                }
            }
            let (missing, extra) = (minus(&wanted, &tried.lines), minus(&tried.lines, &wanted));
            if missing.is_empty() && extra.is_empty() {
                return Some(tried);
            }
            // An order from an earlier turn may have had a remark after it, which a new one lacks.
            let was_there =
                |line: &String| missing.iter().any(|old| plain(old).starts_with(&plain(line)));
            let is_fair = tried.orders.len() > self.orders.len()
                && minus(&others, &tried.lines).is_empty()
                && extra.iter().all(was_there);
            if is_fair && best.as_ref().is_none_or(|best| best.lines.len() < tried.lines.len()) {
                tried.lost.extend(missing);
                best = Some(tried);
            }
        }
        best
    }

    fn after_cancelling(&self, lines: &[String]) -> Self {
        lines.iter().map(|line| plain(line)).fold(self.clone(), |sketch, line| {
            let given = sketch.view.given().into_iter().find(|given| plain(&given.text) == line);
            let cancel = given.and_then(|given| given.cancel);
            cancel.and_then(|cancel| sketch.after(&cancel.order)).unwrap_or(sketch)
        })
    }

    /// The order that made each line that `noted` removed. One from an earlier turn is known by its
    /// label.
    fn makers(&self, noted: &Noted, latest_first: &[&Noted]) -> Vec<Value> {
        let maker = |line: String| {
            let made = |earlier: &&&Noted| earlier.added.iter().any(|added| plain(added) == line);
            latest_first.iter().find(made).map(|earlier| earlier.order.clone()).or_else(|| {
                let choices = self.view.choices().into_iter();
                let alike = choices.filter(|it| line.starts_with(&plain(&it.label.text)));
                alike.max_by_key(|it| it.label.text.len()).map(|it| it.order)
            })
        };
        noted.removed.iter().take(MAX_EARLIER).map(|line| plain(line)).filter_map(maker).collect()
    }
}

/// All the orders that built up the lines that `noted` removed, the oldest first.
fn chain(noted: &Noted, latest_first: &[&Noted]) -> Vec<Value> {
    let (mut unmade, mut orders) = (noted.removed.clone(), Vec::new());
    for earlier in latest_first {
        let left = minus(&unmade, &earlier.added);
        if left.len() < unmade.len() && orders.len() < MAX_EARLIER {
            orders.insert(0, earlier.order.clone());
            unmade = [&left[..], &earlier.removed[..]].concat();
        }
    }
    orders
}
