//! Gathers the lines of a step, so that each audience gets them as one card.

use crate::rules::seam::{Audience, Card, Step};
use crate::rules::tsuke::model::{Board, PersonId, Team};

pub struct Scribe<'a, 'b> {
    pub step: &'a mut Step<'b>,
    lines: Vec<(Audience, String)>,
}

impl<'a, 'b> Scribe<'a, 'b> {
    pub fn new(step: &'a mut Step<'b>) -> Self {
        Self { step, lines: Vec::new() }
    }

    pub fn say(&mut self, to: Audience, line: impl FnOnce() -> String) {
        if self.step.is_watched() {
            self.lines.push((to, line()));
        }
    }

    pub fn public(&mut self, line: impl FnOnce() -> String) {
        self.say(Audience::All, line);
    }

    pub fn side(&mut self, team: Team, line: impl FnOnce() -> String) {
        self.say(team.audience(), line);
    }

    /// For the card of the player who answers for a character.
    pub fn player(&mut self, board: &Board, id: PersonId, line: impl FnOnce() -> String) {
        if let Some(seat) = self.step.is_watched().then(|| board.commander(id)).flatten() {
            self.say(Audience::Seat(seat), line);
        }
    }

    /// For a character's side, and for their player's card.
    pub fn about(&mut self, board: &Board, id: PersonId, line: impl Fn() -> String) {
        if let Some(team) = board[id].team {
            self.side(team, &line);
            self.player(board, id, line);
        }
    }

    /// A near miss, which only the chronicle tells.
    pub fn aside(&mut self, line: impl FnOnce() -> String) {
        self.step.note(Audience::Chronicle, line);
    }

    /// Takes one audience's lines, to give them a heading.
    pub fn take(&mut self, to: Audience) -> Vec<String> {
        self.lines.extract_if(.., |(audience, _)| *audience == to).map(|(_, line)| line).collect()
    }
}

/// Whatever has not been taken goes out as plain notes.
impl Drop for Scribe<'_, '_> {
    fn drop(&mut self) {
        while let Some(&(to, _)) = self.lines.first() {
            let lines = self.take(to);
            self.step.tell(to, || Card::default().lines(lines));
        }
    }
}
