//! Autocomplete. Like every answer, it is built from what the asker may know.

use super::campaign::Campaign;
use super::pace::{Pace, duration};
use super::verbs::{self, Ask, Intent, manual};
use super::{Failure, Input, Origin, Person, Referee, Request, commands};
use crate::rules::computer::Strength;
use crate::rules::seam::{Actor, Command, Letters, Seat, Side, Viewer, Who};
use crate::text::{names, plain};

impl Referee {
    /// The names that fit `option` of a half-typed command, best first.
    pub async fn complete(
        &self,
        person: &Person,
        origin: &Origin,
        command: &Command,
        option: &str,
    ) -> Vec<String> {
        let input = Input::Command(command.clone());
        let request = Request {
            id: 0,
            sent: self.now(),
            person: person.clone(),
            origin: origin.clone(),
            input,
            named: vec![],
        };
        let (referee, half_typed, wanted) = (self.clone(), command.clone(), option.to_owned());
        let all =
            tokio::spawn(async move { referee.candidates(&request, half_typed, &wanted).await })
                .await;
        if all.is_err() {
            self.note_crash(&Failure::Panic);
        }
        let mut all: Vec<String> = all
            .ok()
            .and_then(Result::ok)
            .unwrap_or_default()
            .iter()
            .map(|name| plain(name))
            .collect();
        let mut seen = std::collections::HashSet::new();
        all.retain(|name| !name.trim().is_empty() && seen.insert(name.clone()));
        names::complete(command.get(option).unwrap_or_default(), all)
    }

    async fn candidates(
        &self,
        request: &Request,
        command: Command,
        option: &str,
    ) -> Result<Vec<String>, Failure> {
        let Some((family, verb)) = commands::find(self.registry(), &command.verb) else {
            return Ok(Vec::new());
        };
        let ask =
            Ask { request, campaign: None, intent: Intent::Command(command.clone(), family, verb) };
        let mut db = self.store().read().await?;
        let campaign = self.context(&mut db, &ask).await?;
        let infos = || self.registry().infos();
        Ok(match (command.verb.as_str(), option) {
            (_, "scenario") => owned(self.registry().built_ins().map(|scenario| scenario.name)),
            ("campaign create", "turn") => paces(command.get("turn")),
            ("campaign use", _) => self
                .own_campaigns(&mut db, &request.person.id)
                .await?
                .into_iter()
                .map(|one| one.desk.name)
                .collect(),
            ("help", _) => manual::help_topics(self.registry()),
            ("rules", "game") => owned(infos().map(|info| info.name)),
            ("rules", _) => {
                let info =
                    manual::rule_set(self.registry(), &command, campaign.as_ref()).ok().flatten();
                info.map(manual::rule_topics).unwrap_or_default()
            }
            ("odds", "of") => {
                owned(infos().flat_map(|info| info.calculators).map(|calculator| calculator.name))
            }
            ("gm computer", "strength") => owned(Strength::ALL.map(Strength::name)),
            _ => match campaign.filter(|campaign| verbs::check_rights(campaign, &ask).is_ok()) {
                Some(campaign) => in_campaign(&campaign, &ask, &command, option),
                None => Vec::new(),
            },
        })
    }
}

fn owned<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    names.into_iter().map(str::to_owned).collect()
}

fn paces(typed: Option<&str>) -> Vec<String> {
    let sound = typed.filter(|typed| Pace::parse(typed).is_ok());
    owned(sound.into_iter().chain(Pace::EXAMPLES))
}

/// The names that fit an option, as marked text.
pub fn in_campaign(campaign: &Campaign, ask: &Ask, command: &Command, option: &str) -> Vec<String> {
    let member = campaign.number_of(&ask.request.person.id);
    let sees_all = member.is_some_and(|member| campaign.sees_all(member));
    let (game, sides) = (campaign.game.as_ref(), campaign.game.sides());
    let seats = || campaign.seats().map(|(seat, _)| campaign.title_of(seat)).collect::<Vec<_>>();
    let pieces = || {
        game.pieces().into_iter().filter(|_| sees_all).map(|piece| piece.name).collect::<Vec<_>>()
    };
    let own = Command {
        verb: ask.verb().rsplit(' ').next().unwrap_or_default().to_owned(),
        ..command.clone()
    };
    let is_order = verbs::is_order(ask);
    match (ask.verb(), option) {
        ("join" | "gm seat" | "gm computer", "side") => {
            let seated: Vec<_> = campaign
                .seats()
                .filter_map(|(seat, _)| Some(game.place(seat)?.side.index()))
                .collect();
            let in_play = |(index, side): &(usize, Side)| {
                !side.open_roles.is_empty() || seated.contains(index)
            };
            sides.into_iter().enumerate().filter(in_play).map(|(_, side)| side.name).collect()
        }
        (_, "side") if !is_order => sides.into_iter().map(|side| side.name).collect(),
        ("campaign end", _) => {
            sides.into_iter().map(|side| side.name).chain(["draw".to_owned()]).collect()
        }
        (_, "role") if !is_order => {
            let side = command
                .get("side")
                .and_then(|side| sides.get(campaign.find_side(side).ok()?.index()));
            let open = side
                .map(|side| side.open_roles.clone())
                .filter(|open| !open.is_empty() && !campaign.desk.started);
            owned(open.unwrap_or_else(|| game.info().roles.to_vec()))
        }
        ("campaign option", "name") => {
            verbs::options(campaign).into_iter().map(|(name, _)| name).collect()
        }
        ("campaign option", _) => {
            let now = verbs::options(campaign)
                .into_iter()
                .find(|(name, _)| Some(name.as_str()) == command.get("name"));
            match now {
                Some((name, _)) if name == "turn" => paces(command.get("value")),
                Some((_, value)) if value == "true" || value == "false" => owned(["true", "false"]),
                now => now.into_iter().map(|(_, value)| value).collect(),
            }
        }
        ("letter", _) => {
            let Some(from) = member.and_then(|member| campaign.seat_of(member)) else {
                return Vec::new();
            };
            let reachable =
                |to: &Seat| *to != from && !matches!(game.letters(from, *to), Letters::Never(_));
            campaign
                .seats()
                .map(|(seat, _)| seat)
                .filter(reachable)
                .map(|seat| campaign.describe(seat))
                .collect()
        }
        ("gm view", _) => campaign.seats().map(|(seat, _)| campaign.describe(seat)).collect(),
        ("gm extend", "by") => {
            let typed = command.get("by").filter(|typed| duration("by", typed).is_ok());
            owned(typed.into_iter().chain(["1m", "5m", "15m", "1h", "6h", "1d"]))
        }
        ("gm say", _) => seats().into_iter().chain(pieces()).collect(),
        (_, "window") if !is_order => {
            let open =
                campaign.windows().into_iter().filter(|(window, _)| sees_all || window.is_turn());
            open.map(|(window, _)| super::cards::window_name(campaign, &window)).collect()
        }
        ("gm edit", "piece") => pieces(),
        ("gm edit", _) => {
            let piece = command
                .get("piece")
                .filter(|_| sees_all)
                .and_then(|piece| verbs::find_piece(game, piece).ok());
            let field = command.get("field").unwrap_or_default();
            match piece {
                Some(piece) if option == "field" => owned(piece.fields.iter().copied()),
                Some(piece) => game.field(piece.id, field).into_iter().chain(pieces()).collect(),
                None => Vec::new(),
            }
        }
        ("orders", _) => {
            let given = game
                .sight(campaign.viewer(member))
                .given()
                .into_iter()
                .filter(|given| given.cancel.is_some());
            given.map(|given| given.text).chain(["all".to_owned()]).collect()
        }
        _ => {
            let viewer = match verbs::actor(campaign, ask) {
                Ok(Actor::Gm) if !sees_all => return Vec::new(),
                Ok(actor) if ask.who() != Who::Anyone => actor.viewer(),
                _ => member.map_or(Viewer::Public, |member| campaign.viewer(Some(member))),
            };
            game.sight(viewer).suggest(&own, option)
        }
    }
}
