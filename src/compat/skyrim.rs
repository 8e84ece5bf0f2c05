//! The methods that `Skyrim` and its `View` were released with.

use super::check::own_hold;
use super::order::Order;
use super::play::apply_order;
use super::play::flow::{Player, advance};
use super::state::Hold;
use super::text::refusals::refusal;
use super::{Skyrim, View};
use crate::rules::seam::{Card, Command, Given, Label, Refusal, Rules, Step};
use crate::rules::skeleton::EventText;

impl Skyrim {
    #[deprecated(note = "use `Rules::apply`")]
    pub fn obey(&mut self, me: Hold, order: &Order, step: &mut Step) {
        self.resolve(step, |game, res| apply_order(game, me, order, res));
    }

    #[deprecated(note = "`Rules::apply` and `Rules::close` run the game on")]
    pub fn flow(&mut self, player: Player, step: &mut Step) {
        self.resolve(step, |game, res| advance(game, player, res));
    }
}

impl View {
    #[deprecated(note = "use `Rules::orders`")]
    pub fn orders(&self) -> Vec<Order> {
        Skyrim::orders(self)
    }

    #[deprecated(note = "`Rules::windows` says whose turn it is")]
    pub fn is_playing_turn(&self) -> bool {
        self.has_turn()
    }

    #[deprecated(note = "use `Rules::place`")]
    pub fn player(&self) -> Result<Hold, Refusal> {
        own_hold(self).map_err(|why| refusal(&self.war.map, why))
    }

    #[deprecated(note = "use `Rules::read`")]
    pub fn read(&self, command: &Command) -> Result<Order, Refusal> {
        Skyrim::read(self, command)
    }

    #[deprecated(note = "`Rules::offers` has a `break` order for each")]
    pub fn partners(&self, me: Hold) -> Vec<Hold> {
        self.secrets.partners(&self.war, me)
    }

    #[deprecated(note = "use `Rules::odds`")]
    pub fn odds(&self, command: &Command) -> Result<Card, Refusal> {
        Skyrim::odds(self, command)
    }

    #[deprecated(note = "use `Rules::suggest`")]
    pub fn suggest(&self, command: &Command, option: &str) -> Vec<String> {
        Skyrim::suggest(self, command, option)
    }

    #[deprecated(note = "use `Rules::brief`")]
    pub fn brief(&self) -> Vec<String> {
        Skyrim::brief(self)
    }

    #[deprecated(note = "use `Rules::status`")]
    pub fn status(&self) -> Vec<Card> {
        Skyrim::status(self)
    }

    #[deprecated(note = "use `Rules::label`")]
    pub fn label(&self, order: &Order) -> Label {
        Skyrim::label(self, order)
    }

    #[deprecated(note = "use `Rules::receipt`")]
    pub fn receipt(&self, order: &Order) -> String {
        Skyrim::receipt(self, order)
    }

    #[deprecated(note = "use `Rules::given`")]
    pub fn given(&self) -> Vec<Given<Order>> {
        Skyrim::given(self)
    }
}
