//! Who has made a request, and what they may do in a campaign.

use crate::referee::campaign::{Campaign, Status};
use crate::referee::ids::MemberId;
use crate::referee::present::buttons::{Action, Scope};
use crate::referee::present::panel::turn_stamp;
use crate::referee::protocol::{Channel, Incoming, Input, Origin, Original, Person, Request};
use crate::rules::seam::{Actor, DynView, Refusal, Seat, Viewer, Who};
use crate::store::Millis;
use crate::text::{code, list};

/// Who may make a request.
#[derive(Clone, Copy, Debug)]
pub struct Rights {
    pub who: Who,
    /// Whoever manages the server counts as a GM, for a campaign whose GM has gone.
    pub rescue: bool,
}

impl From<Who> for Rights {
    fn from(who: Who) -> Self {
        Self { who, rescue: false }
    }
}

/// All of a request but what it asks for.
#[derive(Clone)]
pub struct Caller<'a> {
    pub request_id: i64,
    pub sent: Millis,
    pub person: &'a Person,
    pub origin: &'a Origin,
    /// The people that the command names.
    pub named: &'a [Person],
    input: &'a Input,
    incoming: &'a Incoming,
    /// The campaign and the menu that a button names.
    pub scope: Scope,
    /// The rights that the request needs.
    pub needs: Rights,
}

impl<'a> Caller<'a> {
    pub fn new(incoming: &'a Incoming, scope: Scope, needs: impl Into<Rights>) -> Self {
        let Request { id, sent, person, origin, input, named } = &**incoming;
        Self {
            request_id: *id,
            sent: *sent,
            person,
            origin,
            named,
            input,
            incoming,
            scope,
            needs: needs.into(),
        }
    }

    pub fn pressed(&self) -> bool {
        matches!(self.input, Input::Press(_))
    }

    /// What the button that was pressed does.
    pub fn action(&self) -> Option<Action> {
        let Input::Press(id) = self.input else { return None };
        Action::parse(id).map(|(_, action)| action)
    }

    /// The id of the button that was pressed, or of the form that was sent.
    pub fn id(&self) -> Option<&'a str> {
        match self.input {
            Input::Press(id) | Input::Form(id, _) => Some(id),
            Input::Command(_) | Input::Text(_) => None,
        }
    }

    pub fn wrote_text(&self) -> bool {
        self.input.is_written()
    }

    /// The DM whose new text this is.
    pub fn edits(&self) -> Option<Original> {
        self.incoming.setting.edits
    }

    /// Notes which campaign the request has reached, and in which turn.
    pub fn reach(&self, campaign: &Campaign) -> &'a str {
        self.incoming.reached.get_or_init(|| format!("{}.{}", campaign.id.0, turn_stamp(campaign)))
    }

    pub fn sent_form(&self) -> bool {
        matches!(self.input, Input::Form(..))
    }

    pub fn channel(&self) -> Option<&'a Channel> {
        match self.origin {
            Origin::Channel(channel) => Some(channel),
            Origin::Dm => None,
        }
    }

    /// The id of the request's channel and then, if that is a thread, of the channel that holds it.
    pub fn channel_ids(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let here = self.channel().map(|here| here.id.as_str());
        here.into_iter().chain(self.incoming.setting.parent.as_deref())
    }

    /// The channel that the request came from, if it is in the campaign's guild.
    pub fn channel_in_guild_of(&self, campaign: &Campaign) -> Option<&'a Channel> {
        self.channel().filter(|channel| channel.guild_id() == campaign.guild)
    }

    pub fn member(&self, campaign: &Campaign) -> Option<MemberId> {
        campaign.member_id(&self.person.person_id())
    }

    pub fn is_gm(&self, campaign: &Campaign) -> bool {
        self.member(campaign).is_some_and(|member| campaign.is_gm(member))
    }

    pub fn sees_all(&self, campaign: &Campaign) -> bool {
        self.member(campaign).is_some_and(|member| campaign.sees_all(member))
    }

    pub fn viewer(&self, campaign: &Campaign) -> Viewer {
        campaign.viewer(self.member(campaign))
    }

    /// The viewer for maps and history, from which the end of the war lifts the fog.
    pub fn map_viewer(&self, campaign: &Campaign) -> Viewer {
        if campaign.state.status == Status::Ended { Viewer::Gm } else { self.viewer(campaign) }
    }

    /// A view with the caller's menu open.
    pub fn view(&self, campaign: &Campaign, viewer: Viewer) -> Box<dyn DynView> {
        campaign.game.view_at(viewer, &self.scope.menu)
    }

    /// Whether the caller is known to see a channel of the guild that they write from. An
    /// Administrator sees every one, and nobody is in a thread without seeing its channel.
    pub fn surely_sees(&self, channel: &str) -> bool {
        self.channel_ids().any(|id| id == channel || self.person.admin == Some(true))
    }

    /// Whether the caller may know of a campaign. Being in its guild is not enough, since its
    /// channel may be private: they must be in that channel, have a part in the campaign, or watch it.
    pub fn may_know(&self, campaign: &Campaign) -> bool {
        (self.channel_in_guild_of(campaign).is_some() && self.surely_sees(&campaign.channel.0))
            || self.member(campaign).is_some_and(|member| {
                campaign.is_gm(member)
                    || campaign.seat_of(member).is_some()
                    || campaign.applicant(member).is_some()
                    || campaign.state.watchers.has(member)
            })
    }

    /// Refuses a stranger to the campaign, and one who lacks the rights that the request needs.
    pub fn check_rights(&self, campaign: &Campaign) -> Result<(), Refusal> {
        if !self.may_know(campaign) {
            return Err(match self.member(campaign) {
                Some(_) => no_seat(),
                None => Refusal::not_yours("You are not in that campaign."),
            });
        }
        if self.needs.who == Who::Anyone { Ok(()) } else { self.actor(campaign).map(drop) }
    }

    /// In whose name the request is made.
    pub fn actor(&self, campaign: &Campaign) -> Result<Actor, Refusal> {
        let member = self.member(campaign);
        let is_gm = member.is_some_and(|member| campaign.is_gm(member));
        if self.needs.who == Who::Gm {
            let manages =
                self.channel_in_guild_of(campaign).is_some_and(|channel| channel.may_host);
            let is_allowed = is_gm || (self.needs.rescue && manages);
            return if is_allowed { Ok(Actor::Gm) } else { Err(only_the_gm(campaign)) };
        }
        if let Some(seat) = member.and_then(|member| campaign.seat_of(member)) {
            Ok(Actor::Seat(seat))
        } else if is_gm && self.needs.who != Who::Player {
            Ok(Actor::Gm)
        } else if member.is_some_and(|member| campaign.applicant(member).is_some()) {
            Err(Refusal::not_yours(
                "You have no seat yet: you are waiting for the GM to accept you.",
            ))
        } else {
            Err(no_seat())
        }
    }

    pub fn seat(&self, campaign: &Campaign) -> Result<Seat, Refusal> {
        match self.actor(campaign)? {
            Actor::Seat(seat) => Ok(seat),
            Actor::Gm => Err(Refusal::not_yours("That is for a player with a seat.")),
        }
    }
}

fn no_seat() -> Refusal {
    let join = code("/join");
    Refusal::not_yours(format!(
        "You have no seat in this campaign. Take one with {join} in its channel."
    ))
}

fn only_the_gm(campaign: &Campaign) -> Refusal {
    let gms = list(campaign.state.gms.iter().map(|gm| campaign.name_of(*gm)));
    Refusal::not_yours(if gms.is_empty() {
        let cohost = code("/gm cohost");
        format!("Only the GM can do that, and there is none. With Manage Server, use {cohost}.")
    } else {
        format!("Only the GM can do that. Ask {gms}.")
    })
}
