//! The words for each reason that `check` gives.

use super::commands;
use crate::rules::kit::named::Named;
use crate::rules::seam::Refusal;
use crate::rules::tsuke::check::{
    ActionError, FightError, FreeError, GmError, Illegal, MAX_ITEMS, TalkError, TurnError,
    UnitError,
};
use crate::rules::tsuke::state::{
    Board, MAX_BODY, MAX_NAMED, MAX_UNDER_WAY, RECALL_DAYS, Team, Title, TownId, Unit,
};
use crate::rules::tsuke::text;
use crate::rules::tsuke::text::limits::first_few;
use crate::rules::tsuke::view::View;
use crate::text::{capital, code, count, either};

pub fn explain(view: &View, illegal: impl Into<Illegal>) -> Refusal {
    let board = &view.board;
    match illegal.into() {
        Illegal::Turn(error) => turn(error),
        Illegal::Unit(error) => unit(board, error),
        Illegal::Action(error) => action(board, error),
        Illegal::Fight(error) => fight(board, error),
        Illegal::Free(error) => free(board, error),
        Illegal::Gm(error) => gm(board, error),
        Illegal::Talk(error) => talk(board, error),
    }
}

fn turn(error: TurnError) -> Refusal {
    match error {
        TurnError::WarOver => Refusal::not_now("The war is over."),
        TurnError::OnlyGm => Refusal::not_yours("Only the GM can do that."),
        TurnError::OnlyPlayers => Refusal::not_yours(format!(
            "That is a player's order. Change a piece with {}.",
            code("/gm edit")
        )),
        TurnError::NoSeat => {
            Refusal::not_yours(format!("Take a seat first, with {}.", code("/join")))
        }
        TurnError::NotStarted => {
            Refusal::not_now("That must wait until the GM starts the campaign.")
        }
        TurnError::DayClosing => {
            Refusal::not_now("The day is closing. Give that order when the next day opens.")
        }
        TurnError::InFight => {
            Refusal::not_now("You are in a fight. Fight on, withdraw, or leave a rearguard.")
        }
        TurnError::NoFight => Refusal::not_now(format!(
            "You are not in a live fight. To say beforehand when you would leave one, use {}.",
            code("/tsuke stance")
        )),
    }
}

fn unit(board: &Board, error: UnitError) -> Refusal {
    let (rule, why) = match error {
        UnitError::OwnCharacterFell(id) => {
            let (name, fate, roll) = (board.name(id), board[id].status.name(), code("/tsuke roll"));
            ("T25", format!("{name} is {fate}. Roll a new character with {roll}."))
        }
        UnitError::NotAFriend(id) => ("T7", format!("{} is not on your side.", board.name(id))),
        UnitError::NoGarrison(town) => {
            let hint = "Troops with a character go by that character's order.";
            ("T7", format!("Your side has no garrison at {}. {hint}", board.town(town)))
        }
        UnitError::HasPlayer(id) => (
            "T7",
            format!(
                "{} has a player, who gives {} orders.",
                board.name(id),
                board.pronouns(id).their()
            ),
        ),
        UnitError::OnlyLeader(unit) => (
            "T7",
            format!(
                "Only your {} can order {}.",
                board.title(Title::Leader),
                text::unit(board, unit)
            ),
        ),
        UnitError::OnRoad(unit) => {
            let (name, spot) = (text::unit(board, unit), board.spot_of(unit));
            let days = count(spot.next_town().map_or(0, |(_, left)| left), "day");
            let place = text::place(board, spot);
            ("T9", format!("{name} is {place}, and can do nothing else for {days} more."))
        }
        UnitError::NoOrder(unit) => {
            ("T6", format!("{} has no order to cancel.", text::unit(board, unit)))
        }
        UnitError::NeedsCharacter => {
            return Refusal::unreadable("A garrison cannot do that. Name a character.");
        }
        UnitError::NamedTwice => return Refusal::unreadable("Name each one only once."),
        UnitError::TooManyNamed => {
            return Refusal::unreadable(format!("Name at most {MAX_NAMED} in one order."));
        }
    };
    Refusal::rule(rule, why)
}

fn action(board: &Board, error: ActionError) -> Refusal {
    let (rule, why) = match error {
        ActionError::TooManyOrders => {
            return Refusal::not_now(format!(
                "Your side has {MAX_UNDER_WAY} orders and marches under way, which is the most \
                 that it may have. Cancel one, or wait until some have arrived."
            ));
        }
        ActionError::AlreadyThere(unit, town) => {
            let hint = format!("Name another town, or stay with {}.", code("/tsuke wait"));
            (
                "T9",
                format!("{} is already at {}. {hint}", text::unit(board, unit), board.town(town)),
            )
        }
        ActionError::ForcedOneDayRoad(to) => {
            let why = format!(
                "The road to {} takes one day, so a forced march gains nothing. Leave out {}.",
                board.town(to),
                code("forced:")
            );
            ("T13", why)
        }
        ActionError::TooManyTroops { unit, most } => {
            let (name, most) = (text::unit(board, unit), count(most, "troop"));
            ("T10", format!("{name} can take {most} at most."))
        }
        ActionError::NeedsTroops { most } => {
            let hint = if most == 0 {
                format!("Go with {}, or challenge someone with {}.", code("/move"), code("/duel"))
            } else {
                format!("Say how many go, up to {most}, with {}.", code("troops:"))
            };
            ("T10", format!("That needs troops. {hint}"))
        }
        ActionError::NoTroopsAt(town) => {
            let (name, duel) = (board.town(town), code("/duel"));
            ("T22", format!("Your side has no troops at {name}. Characters fight with {duel}."))
        }
        ActionError::Weary(town) => {
            let name = board.town(town);
            ("T15", format!("The troops at {name} are weary, and cannot fight until tomorrow."))
        }
        ActionError::TroopsWithoutRecall => return Refusal::Missing("recall".into()),
        ActionError::NotCommander(id) => {
            ("T15", format!("{} is not a commander, and cannot recall troops.", board.name(id)))
        }
        ActionError::CannotRecall { team, from, to } => {
            let cause = from.map(|from| why_not_recalled(board, team, from, to));
            ("T15", cause.unwrap_or_default() + &recall_hint(board, team, to))
        }
        ActionError::RecallSize { most } => {
            ("T15", format!("You can recall from 1 to {most} troops from there."))
        }
        ActionError::TargetNotSeen(id) => {
            let name = board.name(id);
            ("T11", format!("You do not see {name} here. A duel is fought in one town."))
        }
        ActionError::CannotStandIn(id) => {
            let name = board.name(id);
            (
                "T18",
                format!(
                    "{name} is not an ally or {}, and cannot stand in.",
                    board.title(Title::Bodyguard)
                ),
            )
        }
        ActionError::ChampionAbsent(id) => {
            ("T18", format!("{} is not here to stand in.", board.name(id)))
        }
    };
    Refusal::rule(rule, why)
}

fn why_not_recalled(board: &Board, team: Team, from: TownId, to: TownId) -> String {
    let name = board.town(from);
    if board.garrison(team, from) == 0 {
        return format!("Your side has no garrison at {name}. ");
    }
    match board.land.days(to, from) {
        0 => format!("The garrison of {name} is here already. "),
        1..=RECALL_DAYS => format!("Enemy troops are in the way from {name}. "),
        days => format!("{name} is {days} days away, and a recall reaches {RECALL_DAYS}. "),
    }
}

fn recall_hint(board: &Board, team: Team, to: TownId) -> String {
    match board.recallable(team, to).as_slice() {
        [] => "No garrison can be recalled from here.".to_owned(),
        open => format!(
            "You can recall {}.",
            either(first_few(open.iter().map(|town| board.town(*town))))
        ),
    }
}

fn fight(board: &Board, error: FightError) -> Refusal {
    let (rule, why) = match error {
        FightError::FirstRound => ("T20", "Nobody can leave before the first round."),
        FightError::IsRearguard => ("T21", "A rearguard fights until it is slain, or wins."),
        FightError::NoRefuge => ("T24", "There is no town free of enemy troops to fall back to."),
        FightError::EmptyRearguard => ("T21", "Name who stays behind."),
        FightError::EveryoneStays => {
            ("T21", "That leaves nobody to get away. Name fewer, or withdraw.")
        }
        FightError::NotPicking => {
            ("T19", "The other side picks the pairs. You can only fight on, or leave.")
        }
        FightError::NotInDuel(id) => ("T19", &*format!("{} is not in this duel.", board.name(id))),
        FightError::BehindChampion(id) => {
            ("T18", &*format!("{} stands behind a champion.", board.name(id)))
        }
        FightError::RearguardSize { troops, most } => {
            return commands::rearguard_size(&troops.to_string(), most);
        }
    };
    Refusal::rule(rule, why)
}

fn free(board: &Board, error: FreeError) -> Refusal {
    let about = |rule, id, what: &str| Refusal::rule(rule, format!("{} {what}", board.name(id)));
    match error {
        FreeError::LeaderIsNotRolled => Refusal::rule(
            "T3",
            format!(
                "{} comes from the scenario, and is not rolled.",
                capital(&text::one(board, Title::Leader))
            ),
        ),
        FreeError::CharacterIsFinal => Refusal::rule(
            "T3",
            "You keep the character that you have. A new one is rolled only when yours is slain or \
             captured.",
        ),
        FreeError::PointIsFinal => Refusal::rule(
            "T3",
            "A point is moved only in a rolled character, before its first day ends or it spends \
             anything.",
        ),
        FreeError::PointOutOfRange => Refusal::rule(
            "T3",
            format!(
                "A moved point cannot take Damage above {} or below 1, or Body above {}.",
                board.options.point_damage_cap, board.options.body_cap
            ),
        ),
        FreeError::NotAFreeBodyguard(id) => about(
            "T3",
            id,
            &format!("is not a free {} of your side.", board.title(Title::Bodyguard)),
        ),
        FreeError::NotRecruitable(id) => about("T28", id, "can no longer be recruited."),
        FreeError::NotBeforeEncounter(id) => Refusal::rule(
            "T27",
            format!(
                "You are not with {}. End a day in {} town first.",
                board.name(id),
                board.pronouns(id).their()
            ),
        ),
        FreeError::CannotPay(team, by) => {
            let troops = count(board.most_troops(team, Unit::Person(by)), "troop");
            let hint = format!("A lower offer, with {}, goes to the GM.", code("gold:"));
            let gold = board[by].gold;
            about("T27", by, &format!("has {gold} gold and {troops}, and cannot pay that. {hint}"))
        }
        FreeError::NoSuchOffer => Refusal::not_now("That offer is no longer waiting."),
        FreeError::NoLure => Refusal::rule("T28", "None of your allies has a lure left to use."),
        FreeError::NotLurable(id) => about("T28", id, "is not an enemy ally, and cannot be lured."),
        FreeError::NoSuchItem => Refusal::not_now("They do not carry that item."),
        FreeError::NotUsedUp { by, slot } => {
            let name = text::item_name(board, by, slot);
            Refusal::rule(
                "T4",
                format!("{name} works for as long as it is carried, and is not used."),
            )
        }
        FreeError::NotTogether(id) => {
            let place = text::place(board, board[id].spot);
            about("T4", id, &format!("is {place}. You must be in one town."))
        }
        FreeError::GiftToSelf => {
            Refusal::unreadable(format!("Name someone else with {}.", code("to:")))
        }
        FreeError::EmptyGift => Refusal::unreadable(format!(
            "Say what to give, with {} or {}.",
            code("gold:"),
            code("item:")
        )),
        FreeError::TooLittleGold(by) => {
            about("T4", by, &format!("has only {} gold.", board[by].gold))
        }
        FreeError::CurseAsGift => {
            Refusal::rule("T4", "A curse cannot be given away. A spell or the GM can lift it.")
        }
    }
}

fn talk(board: &Board, error: TalkError) -> Refusal {
    let why = match error {
        TalkError::CannotMeet(team, by) => {
            let troops = count(board.most_troops(team, Unit::Person(by)), "troop");
            format!(
                "{} has {} gold and {troops}, and cannot pay that.",
                board.name(by),
                board[by].gold
            )
        }
        TalkError::LacksItem(by) => {
            format!("{} does not carry the item that is asked for.", board.name(by))
        }
        TalkError::NothingAsked(ally) => {
            format!("No offer of {} is waiting for your answer.", board.name(ally))
        }
        TalkError::NotMet { by, ally } => format!(
            "{} has not met {}, or is no longer with {}.",
            board.name(by),
            board.name(ally),
            board.pronouns(ally).them()
        ),
    };
    Refusal::rule("T35", why)
}

fn gm(board: &Board, error: GmError) -> Refusal {
    let realm = board.title(Title::Realm);
    match error {
        GmError::NotInPlay(id) => Refusal::not_now(format!("{} is not in play.", board.name(id))),
        GmError::NotAnEncounter(id) => {
            Refusal::not_now(format!("{} is not a free encounter.", board.name(id)))
        }
        GmError::CannotRespawn(id) => {
            let fate = if board[id].is_active() { "recruited" } else { board[id].status.name() };
            let why = format!(
                "{} is {fate}. Only a hostile encounter comes again; make another with {}.",
                board.name(id),
                code("/tsuke invent")
            );
            Refusal::rule("T28", why)
        }
        GmError::NoRoom => Refusal::not_now(format!(
            "The {realm} has no room for that many more. Spawn one that is there already."
        )),
        GmError::TooManyItems => Refusal::not_now(format!(
            "The {realm} has no room for more than {MAX_ITEMS} items. Take one away first, with {}.",
            code("/tsuke take")
        )),
        GmError::TooLongToCopy(id) => Refusal::not_now(format!(
            "The encounters hold too much text for another {}. Make up a shorter one with {}.",
            board.name(id),
            code("/tsuke invent")
        )),
        GmError::Strength { body, damage } => commands::strength(&format!("{body} {damage}")),
        GmError::NoSuchOffer => commands::no_offer_waits(),
        GmError::OfferLapsed(offer) => {
            let name = board.name(offer.by);
            Refusal::not_now(format!("{name} has left, or can no longer pay. Refuse the offer."))
        }
        GmError::EmptyGift => Refusal::Missing("item".into()),
        GmError::ItemChange { option, change } => {
            commands::item_change(option, &change.to_string())
        }
        GmError::HealsTooMuch(heal) => {
            Refusal::value("heal", &heal.to_string(), format!("{MAX_BODY} at most"))
        }
        GmError::HealsWhileCarried => Refusal::rule("T4", "Only a potion or a spell can heal."),
    }
}
