//! Moving the game on: acts, the closes that follow from them, an undo, and the end.

use super::tx::CampaignTx;
use super::{attendance, clocks, cues, deeds, inbox, poses, treaties, turns};
use crate::ledger::{Act, Entry, Roller, perform};
use crate::referee::campaign::{Campaign, Holder, Status, Tally};
use crate::referee::present::ending::Ending;
use crate::referee::present::voice;
use crate::referee::protocol::Outage;
use crate::rules::seam::{
    Actor, Asides, Audience, Choice, DynView, Event, Feat, Game, Outcome, Record, Refusal, Seat,
    Step, Window,
};
use crate::store::Millis;

impl CampaignTx {
    /// Performs an act and logs it. After a refusal the transaction must be dropped.
    pub fn act(&mut self, act: Act) -> Result<(), Refusal> {
        self.act_saying(act, Vec::new())
    }

    /// The same, with what is said as it happens.
    fn act_saying(&mut self, act: Act, mut said: Vec<Event>) -> Result<(), Refusal> {
        let Campaign { state, game, .. } = &self.campaign;
        let (turn, round, starts) = (game.turn(), game.round(), matches!(act, Act::Start { .. }));
        let may_end_turn = state.status.is_in_play()
            && matches!(
                act,
                Act::Order { .. } | Act::Close { .. } | Act::Edit { .. } | Act::Concede { .. }
            );
        let window = if may_end_turn { turn_window(game.as_ref()) } else { None };
        let before = window.map(|window| (window, game.copy()));

        let mut entry = self.new_entry(act);
        let Campaign { state, game, .. } = &mut self.campaign;
        let mut roller =
            Roller { cup: &mut state.dice, rig: &mut self.forced_dice, rolls: Vec::new() };
        let (mut record, mut asides) = (Record::default(), Asides::default());
        let mut step =
            Step::new(&mut roller, &mut record, entry.turn_seconds).with_asides(&mut asides);
        perform(game.as_mut(), &entry.act, &mut step)?;

        let open = turn_window(game.as_ref()).map(|window| window.id);
        let closed = before.filter(|(window, _)| open != Some(window.id));
        (entry.rolls, entry.luck) = (roller.rolls, record.luck);
        if closed.is_some() {
            state.speech.poses_before.clone_from(&state.speech.poses);
        }
        voice::add_faces(&self.campaign, &mut record.events);
        // A battle cry comes before its battle.
        said.extend(poses::due(&mut self.campaign, &asides.sightings));
        let first = said.len();
        entry.events = said.into_iter().chain(record.events).collect();
        entry.checkpoint = closed.is_some();
        keep_tally(&mut self.campaign, &entry, asides.feats);
        let index = self.entries.len();
        self.entries.push(entry);
        self.manners
            .extend(asides.manners.into_iter().map(|(event, how)| ((index, first + event), how)));
        self.maps.extend(record.maps);
        cues::after_act(self, &asides.attacks);
        treaties::after_act(self, &asides.attacks, asides.new_round);
        if let Some((window, before)) = closed {
            attendance::count_missed_turns(self, &window, before.as_ref());
            turns::deliver_letters(self);
            inbox::at_close(self);
            self.undo_point = Some(before);
            self.campaign.state.can_undo = true;
            deeds::forget_all(self);
        }
        if starts || self.campaign.game.turn() != turn {
            turns::open_turn(self);
            poses::open_turn(self);
            deeds::forget_all(self);
        }
        self.round_changed |= starts || self.campaign.game.round() != round;
        if self.campaign.game.round() != round && !starts {
            attendance::count_idle_round(self);
        }
        Ok(())
    }

    /// Carries out a legal order, and returns its receipt.
    pub fn give(
        &mut self,
        by: Actor,
        view: &dyn DynView,
        choice: Choice,
    ) -> Result<String, Refusal> {
        if self.is_full() {
            let why = "So much has happened already that this was not taken. Send it again.";
            return Err(Refusal::not_now(why));
        }
        let text = view.receipt(&choice.order);
        let (words, mut pose) = (self.words.take(), poses::Prepared::default());
        if let Actor::Seat(seat) = by {
            pose = poses::prepare(self, seat, &choice.order, words.as_deref())?;
            attendance::note_activity(self, seat);
        }
        self.note_latest(by);
        let act = Act::Order { by, order: choice.order.clone(), text: text.clone() };
        self.act_saying(act, pose.events)?;
        if let Actor::Seat(seat) = by {
            deeds::note_order(self, (seat, view), choice.order, &choice.label, &text);
        }
        self.settle()?;
        Ok(format!("✅ {text}{}", pose.note))
    }

    /// Gives each new window a clock, closes those that need wait no longer, and notices the end.
    pub fn settle(&mut self) -> Result<(), Refusal> {
        loop {
            if !self.campaign.state.status.is_in_play() {
                return Ok(());
            }
            if let Some(outcome) = self.campaign.game.outcome() {
                self.end(Some(outcome));
                return Ok(());
            }
            clocks::sync(self);
            let open = self.campaign.windows();
            let Some((window, _)) =
                open.iter().find(|(window, clock)| self.campaign.closes_early(window, clock))
            else {
                return Ok(());
            };
            let (window, now) = (window.clone(), self.now);
            if self.is_full() {
                // The timer takes it up at once.
                if let Some(clock) = self.campaign.clock_mut(&window) {
                    (clock.deadline, clock.reminder) = (clock.deadline.min(now), None);
                }
                return Ok(());
            }
            self.act(Act::Close { window: window.id.to_string(), by_gm: false })?;
        }
    }

    /// Gives back the time lost to outages, reminds, and closes the windows that were due by the time
    /// at which the bot last heard orders.
    pub fn tick(&mut self, outages: &[Outage], heard: Millis) -> Result<(), Refusal> {
        if self.campaign.state.status != Status::Running {
            return Ok(());
        }
        clocks::refund_outages(self, outages);
        attendance::remind(self);
        while self.campaign.state.status == Status::Running && !self.is_full() {
            let overdue =
                self.campaign.windows().into_iter().filter(|(_, clock)| clock.deadline <= heard);
            let Some((window, _)) = overdue.min_by_key(|(_, clock)| clock.deadline) else { break };
            self.act(Act::Close { window: window.id.to_string(), by_gm: false })?;
            // A rule set that left it open must not be asked again at once.
            self.campaign.state.clocks.retain(|clock| clock.window != window.id.to_string());
            self.outdated.extend(window.waits_for);
            self.settle()?;
        }
        Ok(())
    }

    /// Puts an earlier game in place of the present one, with new windows.
    pub fn restore(&mut self, game: Box<dyn Game>) {
        self.campaign.game = game;
        treaties::undo(self);
        inbox::undo(self);
        deeds::forget_all(self);
        let state = &mut self.campaign.state;
        state.clocks.clear();
        // What was undone must not run on into what follows it, so each live post begins anew.
        state.live.values_mut().for_each(String::clear);
        state.draw.clear();
        state.speech.poses = std::mem::take(&mut state.speech.poses_before);
        state.tally.iter_mut().for_each(Tally::undo);
        let turn = self.campaign.game.turn();
        state.stories.extend(state.stories_told.drain(..).filter(|story| story.turn > turn));
        (state.can_undo, state.turn_opened, state.idle_rounds) = (false, self.now, 0);
        for (seat, seat_state) in (0..).map(Seat).zip(&mut state.seats) {
            seat_state.missed = seat_state.missed.saturating_sub(1);
            if self.campaign.game.place(seat).is_none() {
                seat_state.holder = Holder::Gone;
            }
        }
    }

    pub fn end(&mut self, outcome: Option<Outcome>) {
        self.record(Act::End { outcome: outcome.clone() });
        deeds::forget_all(self);
        let state = &mut self.campaign.state;
        (state.status, state.outcome, state.can_undo) = (Status::Ended, outcome, false);
        state.clocks.clear();
        state.applicants.clear();
        self.ended = true;
        // The victory post has the map, with no fog.
        self.maps.retain(|to| *to != Audience::All);
        self.tell(Audience::All, Ending::of(&self.campaign).victory());
    }
}

fn keep_tally(Campaign { state, game, .. }: &mut Campaign, entry: &Entry, feats: Vec<Feat>) {
    if matches!(entry.act, Act::Start { .. }) {
        state.tally.get_or_insert_default();
    }
    let Some(tally) = &mut state.tally else { return };
    if entry.checkpoint {
        tally.checkpoint();
    }
    feats.into_iter().for_each(|feat| tally.add_feat(feat));
    for throw in &entry.luck {
        if let Some(place) = game.place(throw.seat) {
            tally.add_luck(place.side, *throw);
        }
    }
}

fn turn_window(game: &dyn Game) -> Option<Window> {
    if game.outcome().is_some() { None } else { game.windows().into_iter().find(Window::is_turn) }
}
