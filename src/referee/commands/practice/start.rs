//! A practice game's first transaction, which makes it, fills its seats and starts it.

use super::lineup;
use crate::ledger::{Act, commitment};
use crate::referee::campaign::practice::{IDLE_DAYS, Practice};
use crate::referee::campaign::{
    Campaign, CampaignState, Holder, PRACTICE_GUILD, SeatState, Status,
};
use crate::referee::ids::{CampaignId, ChannelId, GuildId, MemberId};
use crate::referee::instance::Referee;
use crate::referee::present::practice;
use crate::referee::protocol::{Person, Reply};
use crate::referee::timing::{DAY, Schedule};
use crate::referee::transaction::{CampaignTx, seating};
use crate::report::Message;
use crate::rules::kit::scenario::Rooms;
use crate::rules::seam::{
    Actor, Audience, BuiltIn, Card, Joining, Refusal, Seat, SideId, Strength, Tone, Viewer,
};
use crate::store::Millis;
use crate::text::{bold, code, from_markdown, list, small, typed};

const PLAYER: Seat = Seat(0);
/// No deadline is kept, but the rules may ask how long a turn is.
const PACE: Schedule = Schedule::every(DAY);

pub struct NewGame {
    pub id: CampaignId,
    pub scenario: &'static BuiltIn,
    pub player: Person,
    pub takes_dms: bool,
    pub at_war_until: Millis,
    pub asked_in_dm: bool,
}

impl NewGame {
    pub fn begin(&self, referee: &Referee) -> Result<(CampaignTx, Reply), Refusal> {
        let mut tx = CampaignTx::new(referee, self.campaign(referee)?);
        let member = tx.campaign.enrol(&self.player);
        for member in &mut tx.campaign.members {
            (member.dms_off, member.at_war_until) = (!self.takes_dms, self.at_war_until);
        }
        tx.author = Some(member);
        tx.record(Act::Create {
            scenario: self.scenario.text.to_owned(),
            commitment: commitment(&tx.campaign.state.dice.seed),
            rehearsal: referee.rehearsal().is_some(),
        });
        for (name, value) in lineup::options(self.scenario) {
            tx.act(Act::Option { name, value })?;
        }
        self.fill_seats(&mut tx, member)?;
        tx.record(Act::Notice);
        tx.tell(Audience::Seat(PLAYER), introduction(&tx.campaign));
        tx.act(Act::Start { stir: self.id.0.to_string() })?;
        (tx.campaign.state.started, tx.campaign.state.status) = (true, Status::Running);
        tx.reply_to = (!self.takes_dms).then_some(Actor::Seat(PLAYER));
        let reply = self.receipt(&tx.campaign);
        Ok((tx, reply))
    }

    fn campaign(&self, referee: &Referee) -> Result<Campaign, Refusal> {
        let (header, game) =
            referee.registry().open(self.scenario.text).map_err(Refusal::Faults)?;
        // An export is valid only if a name that is not the scenario's is someone's words.
        let name = typed(&format!("Practice: {}", header.name));
        let mut state = CampaignState::new(header, Some(name), PACE, referee.new_seed(self.id.0));
        (state.house.rooms, state.house.idle_turns) = (Rooms::Dm, 0);
        state.practice =
            Some(Practice { built_in: self.scenario.name.to_owned(), played: referee.now() });
        let guild = GuildId(PRACTICE_GUILD.to_owned());
        // Two live campaigns cannot have the same channel.
        let channel = ChannelId(format!("{PRACTICE_GUILD}-{}", self.id.0));
        Ok(Campaign { id: self.id, guild, channel, state, game, members: Vec::new(), stored: None })
    }

    fn fill_seats(&self, tx: &mut CampaignTx, member: MemberId) -> Result<(), Refusal> {
        let seats = lineup::seats(self.scenario, &tx.campaign)?;
        for ((side, role), seat) in seats.into_iter().zip((0..).map(Seat)) {
            let (holder, player) = if seat == PLAYER {
                (Holder::Member(member), tx.campaign.name_of(member))
            } else {
                (Holder::Computer(Strength::Greedy), seating::computer_name(seat.0.into()))
            };
            let joining = Joining { side, role: role.to_owned(), player, name: None };
            tx.act(Act::Join { seat, joining, stir: Some(self.id.0.to_string()) })?;
            tx.campaign.state.seats.push(SeatState::new(holder));
        }
        Ok(())
    }

    fn receipt(&self, campaign: &Campaign) -> Reply {
        let mut text = format!("✅ {} has begun.", bold(&campaign.state.name));
        if practice::is_by_buttons_alone(campaign) {
            text += " Play it by its buttons: what you type to the bot is kept for your real war.";
        }
        if !self.takes_dms {
            let dms = code("/dms on:True");
            return Reply::text(format!(
                "{text} Your DMs are off or closed, so play from this card. {} brings it back, and \
                 {dms} moves the game to your DM.",
                code("/practice")
            ));
        }
        if self.asked_in_dm {
            // As text alone, it would leave the menu that it replaces standing below it.
            return Message::card(Card::note(text)).into();
        }
        Reply::text(format!("{text} Your card is in your DM. If none comes, play it here."))
            .with_buttons([practice::card_link(self.id, "Play here")])
    }
}

/// Who plays whom, and how.
fn introduction(campaign: &Campaign) -> Card {
    let own = campaign.game.place(PLAYER).map(|place| place.side);
    let sides = (0..=u8::MAX).map(SideId).take(campaign.game.sides().len());
    let rivals =
        sides.filter(|side| Some(*side) != own && campaign.seats_of(*side).next().is_some());
    let usual = || campaign.game.info().primer.lines().flat_map(from_markdown).collect();
    let state = &campaign.state;
    Card::new(format!("🎌 {}", state.name))
        .tone(Tone::Story)
        .line(format!(
            "You play {}, and the computer plays {}.",
            list(own.map(|side| bold(campaign.side_name(side)))),
            list(rivals.map(|side| bold(campaign.side_name(side))))
        ))
        .lines(campaign.view(Viewer::Seat(PLAYER)).primer().unwrap_or_else(usual))
        .line(small(format!("The game waits for you, and is erased after {IDLE_DAYS} idle days.")))
        .field("Content notice", [state.notice.clone()])
        .footer(format!("Seed hash {}", commitment(&state.dice.seed)))
}
