//! Why an order is not allowed, and what to do instead.

use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::check::Illegal;
use crate::rules::rokugan::state::{ProvinceId, RESOURCES};
use crate::rules::rokugan::text::{CONCEDED, LEADS_NO_ARMY, army_list, clan_list, resources};
use crate::rules::rokugan::view::View;
use crate::rules::seam::Refusal;
use crate::rules::skeleton::RefusalText;
use crate::text::{code, either};

/// A longer list of a clan's provinces helps nobody.
const MAX_HOMES_LISTED: usize = 12;

impl RefusalText for Rokugan {
    fn explain(view: &View, illegal: Illegal) -> Refusal {
        let land = &*view.public.land;
        let (name, place) = (|army| land.army_name(army), |at| land.province_name(at));
        let any_of = |all: &[ProvinceId]| either(all.iter().map(|at| place(*at)));
        match illegal {
            Illegal::NotStarted => {
                Refusal::not_now("The war has not begun. Wait for the GM to start it.")
            }
            Illegal::WarOver => Refusal::not_now("The war is over."),
            Illegal::NoSeat => {
                let how = code("/join");
                Refusal::not_yours(format!("Only a player can do that. Take a seat with {how}."))
            }
            Illegal::Conceded => Refusal::not_yours(CONCEDED),
            Illegal::Karo => Refusal::rule(
                "R2",
                "A Karo gives no orders: carry word between your Daimyo and your Warlords.",
            ),
            Illegal::NotDaimyo => Refusal::rule(
                "R7",
                "Only your Daimyo gives that order. Yours are for meetings and battles.",
            ),
            Illegal::DaimyoInFight => Refusal::rule(
                "R13",
                "That is for an army's Warlord. An army without one follows your stances.",
            ),
            Illegal::GmInFight => Refusal::not_yours("That is for an army's Warlord."),
            Illegal::LeadsNoArmy => Refusal::not_yours(LEADS_NO_ARMY),
            Illegal::NotLed => {
                Refusal::not_yours(format!("You lead only {}.", army_list(land, view.led())))
            }
            Illegal::NotOwnArmy => {
                Refusal::not_yours("Your armies are numbered 1, 2 and 3. Begin the order with one.")
            }

            Illegal::OwnClan => Refusal::unreadable("That is your own clan. Name another."),
            Illegal::NotInWar(clan) => {
                Refusal::not_now(format!("{} is not in this war.", land.clan_name(clan)))
            }
            Illegal::TalksOpen(clans) => {
                let clans = clan_list(land, clans);
                Refusal::not_now(format!("Your talks with {clans} are already open."))
            }
            Illegal::TooManyCouncils(most) => Refusal::rule(
                "R3",
                format!(
                    "You can open {most} rooms for three clans or more. Ask another Daimyo to."
                ),
            ),

            Illegal::AlreadyDeployed => {
                Refusal::not_now(format!("The armies are already deployed. Use {}.", code("/move")))
            }
            Illegal::NotHome(clan) => {
                let home = &land.clan(clan).provinces;
                let home = any_of(&home[..home.len().min(MAX_HOMES_LISTED)]);
                Refusal::rule(
                    "R5",
                    format!("An army starts in a province of its own clan: {home}."),
                )
            }
            Illegal::StartTaken { by, at } => {
                let taken = format!("{} already starts in {}.", name(by), place(at));
                let how = code("/orders");
                Refusal::rule("R5", format!("{taken} Choose another, or cancel that in {how}."))
            }
            Illegal::ShareTooLarge { left } => Refusal::rule(
                "R6",
                format!(
                    "You have {RESOURCES} Resources to share, and your other armies leave {left} \
                    for this one."
                ),
            ),
            Illegal::SharesDoNotAddUp => {
                Refusal::rule("R6", format!("The shares must add up to {RESOURCES} Resources."))
            }
            Illegal::NotCommander => {
                Refusal::rule("R1", "Only one of your clan's Warlords can lead its armies.")
            }
            Illegal::AppointWhileHeld(army) => {
                Refusal::not_now(format!("{} is held. Wait until it is free.", name(army)))
            }

            Illegal::NotDeployed => {
                let how = code("/rokugan deploy unit:1 to:PROVINCE");
                Refusal::not_now(format!(
                    "The armies are not on the map yet. Place them with {how}."
                ))
            }
            Illegal::OrdersSealed => Refusal::not_now(
                "This turn's orders are sealed. Give it again when the next turn opens.",
            ),
            Illegal::NotStrict => {
                Refusal::rule("R8", "In this war, orders are read at once and not sealed.")
            }
            Illegal::NothingToCancel => Refusal::not_now("There is nothing to cancel."),
            Illegal::OffMap { army, returns } => {
                let army = name(army);
                let why = format!("{army} is off the map. Order its Return in turn {returns}.");
                Refusal::rule("R15", why)
            }
            Illegal::NeedsNoReturn { army, at } => {
                let (army, at) = (name(army), place(at));
                Refusal::rule("R16", format!("{army} is on the map, in {at}: it needs no Return."))
            }
            Illegal::NotAdjacent { army, from, to } => {
                let why = if to == from {
                    "already".to_owned()
                } else {
                    format!("which does not border {}", place(to))
                };
                let (army, at, ways) = (name(army), place(from), any_of(land.neighbours(from)));
                Refusal::rule("R7", format!("{army} is in {at}, {why}. It can move to {ways}."))
            }
            Illegal::CaptureElsewhere { army, at } => {
                let (army, at) = (name(army), place(at));
                let why =
                    format!("{army} can capture only where it stands, in {at}. Move it first.");
                Refusal::rule("R7", why)
            }
            Illegal::OwnProvince { army, at } => {
                let (army, at) = (name(army), place(at));
                Refusal::rule("R7", format!("{at} is already yours. Move {army}, or let it stand."))
            }
            Illegal::UnplayedProvince(at) => {
                let at = place(at);
                let why =
                    format!("{at} belongs to an unplayed clan: cross it, but do not capture it.");
                Refusal::rule("R1", why)
            }
            Illegal::NotAsked(at) => {
                Refusal::rule("R11", format!("You are not asked about {}.", place(at)))
            }
            Illegal::NoVeto(at) => {
                let needs = "A veto needs an army there, or control of a rival's capital.";
                Refusal::rule("R11", format!("{needs} You have no say in {}.", place(at)))
            }

            Illegal::ResourcesBeforeDeployment => {
                let how = code("/rokugan deploy unit: to: resources:");
                Refusal::not_now(format!(
                    "Until the armies are on the map, share Resources with {how}."
                ))
            }
            Illegal::ResourcesWhileHeld(army) => out_of_reach(&name(army), "held"),
            Illegal::ResourcesOffMap(army) => out_of_reach(&name(army), "off the map"),
            Illegal::ResourcesInBattle(army) => Refusal::rule(
                "R18",
                format!("{} is in a fight. Send Resources back when it is over.", name(army)),
            ),
            Illegal::NotRecallable(army) => Refusal::rule(
                "R18",
                format!("Only the Warlord of {} can send its Resources back.", name(army)),
            ),
            Illegal::ZeroResources => Refusal::value("count", "0", "1 or more"),
            Illegal::ArmyHasOnly { army, resources: left } => {
                Refusal::rule("R18", format!("{} has {} to send.", name(army), resources(left)))
            }
            Illegal::ReserveHasOnly(left) => {
                Refusal::rule("R18", format!("Your reserve has {} to send.", resources(left)))
            }

            Illegal::NoClash => Refusal::not_now("No meeting or battle is waiting for that."),
            Illegal::NotSeated(army) => {
                Refusal::rule("R17", format!("{} waits until the present go is over.", name(army)))
            }
            Illegal::NoBattleYet => {
                let how = either(["/battle", "/rokugan truce"].map(code));
                Refusal::rule("R13", format!("No battle has begun. Answer the meeting with {how}."))
            }
            Illegal::BattleHasBegun => {
                Refusal::not_now(format!("The battle has begun. On your go, {}.", code("/attack")))
            }
            Illegal::PlayedAtTable => {
                let how = code("/rokugan report");
                Refusal::rule("R20", format!("This battle is played at the table. Then {how}."))
            }
            Illegal::PlayedWithDice => Refusal::rule(
                "R21",
                "The bot runs the battles of this war, so there is nothing to report.",
            ),
            Illegal::NoTactics => {
                Refusal::rule("R21", "This war is fought without tactics: the dice pick the pairs.")
            }
            Illegal::NotInRound => {
                Refusal::not_now("You pick a tactic once you attack, or are attacked.")
            }
            Illegal::PickingTactics(armies) => {
                let (armies, how) = (army_list(land, armies), code("/rokugan tactic"));
                Refusal::not_now(format!("{armies} are picking their tactics, with {how}."))
            }
            Illegal::GoIsWith(acting) => {
                Refusal::rule("R21", format!("Wait: the go is with {}.", army_list(land, acting)))
            }
            Illegal::NotOpponent(army) => {
                Refusal::rule("R21", format!("{} is not an opponent seated here.", name(army)))
            }
            Illegal::NoWithdrawal => Refusal::rule("R21", "This war is fought without withdrawal."),
            Illegal::NoRoundYet => {
                Refusal::rule("R21", "An army may withdraw only once a round has been fought.")
            }
            Illegal::Cornered => {
                Refusal::rule("R21", "There is no way out this turn. Attack, or offer a truce.")
            }
            Illegal::NobodyWaiting => Refusal::rule("R17", "No army is waiting to sit down."),
            Illegal::NoReport => Refusal::not_now("No report is waiting to be confirmed."),
            Illegal::NotLoser => {
                Refusal::rule("R20", "Only the loser or the GM can confirm that report.")
            }
            Illegal::SameClan => {
                Refusal::rule("R14", "An army is eliminated only by another clan's.")
            }
            Illegal::ReportDoesNotFit => {
                Refusal::rule("R20", "That report does not fit the armies that are seated here.")
            }
        }
    }
}

fn out_of_reach(army: &str, state: &str) -> Refusal {
    Refusal::rule("R18", format!("{army} is {state}, so no Resource can reach it or leave it."))
}
