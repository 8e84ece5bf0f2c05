//! What the rules have to hand while they resolve a step: dice in, typed events out, and no prose.

use crate::rules::dice::PlayingCard;
use crate::rules::seam::{Audience, Feat, Score, Seat, SideId, Step};

/// The dice of one order or close, past which its long fights are broken off.
pub(crate) const MAX_ROLLS: u32 = 10_000;

/// Each function is explained on [`Step`].
pub struct Resolution<'a, E> {
    step: Step<'a>,
    events: Vec<(Audience, E)>,
    rolls: u32,
    cut_short: bool,
}

impl<'a, E> Resolution<'a, E> {
    pub(crate) fn new(step: &'a mut Step) -> Self {
        Self { step: step.reborrow(), events: Vec::new(), rolls: 0, cut_short: false }
    }

    /// Records what happened, for one audience. While computers look ahead, it is not even built.
    pub(crate) fn emit(&mut self, to: Audience, event: impl FnOnce() -> E) {
        if self.step.is_watched() {
            self.events.push((to, event()));
        }
    }

    pub(crate) fn into_events(self) -> Vec<(Audience, E)> {
        self.events
    }

    /// Whether the step has used up its dice. Every loop that a scenario can make long asks this
    /// before it goes round again, and stops if so.
    pub(crate) fn is_spent(&mut self) -> bool {
        self.cut_short = self.cut_short || (self.rolls >= MAX_ROLLS && self.cuts_short());
        self.cut_short
    }

    /// Whether a fight stops at a limit that the rule set counts by itself, as it must where the
    /// step's total would tell of secret fights. Ask only once that limit is reached.
    pub(crate) fn cuts_short(&mut self) -> bool {
        self.step.cut_short()
    }

    pub(crate) fn roll(&mut self, sides: u32, purpose: &'static str, piece: u32) -> u32 {
        self.rolls += 1;
        self.step.roll(sides, purpose, piece)
    }

    pub(crate) fn pick(&mut self, len: usize, purpose: &'static str, piece: u32) -> usize {
        self.rolls += 1;
        self.step.pick(len, purpose, piece)
    }

    pub(crate) fn draw(
        &mut self,
        deck: &mut Vec<PlayingCard>,
        purpose: &'static str,
        piece: u32,
    ) -> Option<PlayingCard> {
        self.rolls += 1;
        self.step.draw(deck, purpose, piece)
    }

    pub(crate) fn is_watched(&self) -> bool {
        self.step.is_watched()
    }

    pub(crate) fn show_map(&mut self, to: Audience) {
        self.step.show_map(to);
    }

    pub(crate) fn luck(&mut self, seat: Seat, expected: f64, got: f64) {
        self.step.luck(seat, expected, got);
    }

    pub(crate) fn tally(&mut self, side: SideId, seat: Option<Seat>, score: Score, amount: u32) {
        self.step.tally(Feat { side, seat, score, amount });
    }

    pub(crate) fn attack(&mut self, by: SideId, on: SideId) {
        self.step.attack(by, on);
    }

    pub(crate) fn new_round(&mut self) {
        self.step.new_round();
    }

    pub(crate) fn turn_seconds(&self) -> u32 {
        self.step.turn_seconds()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::dice::{CUT_SHORT, Cause, Dice};

    #[derive(Default)]
    struct Noting(Vec<Cause>);

    impl Dice for Noting {
        fn pick(&mut self, _len: usize, cause: Cause) -> usize {
            self.0.push(cause);
            0
        }
    }

    /// Like the replay of a log that holds so many rolls, and no marker.
    struct Unmarked(u32);

    impl Dice for Unmarked {
        fn pick(&mut self, _len: usize, _cause: Cause) -> usize {
            self.0 -= 1;
            0
        }

        fn cut_short(&mut self) -> bool {
            self.0 == 0
        }
    }

    /// Rolls until the step is spent, and counts.
    fn endless_fight(dice: &mut dyn Dice) -> u32 {
        let mut step = Step::unwatched(dice);
        let (mut res, mut rolls) = (Resolution::<()>::new(&mut step), 0);
        while !res.is_spent() {
            res.roll(6, "fight", 0);
            rolls += 1;
        }
        assert!(res.is_spent());
        rolls
    }

    #[test]
    fn a_step_is_spent_at_its_limit_and_marked_once() {
        let mut dice = Noting::default();
        assert_eq!(endless_fight(&mut dice), MAX_ROLLS);
        assert_eq!(dice.0[MAX_ROLLS as usize..], [CUT_SHORT]);
    }

    #[test]
    fn dice_without_the_marker_go_on_past_the_limit() {
        assert_eq!(endless_fight(&mut Unmarked(MAX_ROLLS + 500)), MAX_ROLLS + 500);
    }
}
