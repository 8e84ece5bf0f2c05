//! Who can talk to whom, and the buttons of a bargain (T35).

use super::FEW_CHOICES;
use crate::rules::seam::{Command, Label, Link, MenuEntry};
use crate::rules::tsuke::check;
use crate::rules::tsuke::order::{Order, Settlement};
use crate::rules::tsuke::state::{Board, PersonId, RecruitOffer, Team};
use crate::rules::tsuke::text::orders::talks as words;
use crate::rules::tsuke::view::{Menu, SeatView, Topic};

/// A character, and an encounter that stands before them.
type Meeting = (PersonId, PersonId);

/// The GM's talks that get a button each. The rest are in a list.
const GM_BUTTONS: usize = 3;

/// Those whom the player can talk to: first any whose offer waits, then those in their own company.
pub fn at_hand(seat: &SeatView) -> Vec<Meeting> {
    let board = seat.board;
    let near = board.people.iter().filter(|it| it.is_free() && it.is_in_sight_of(seat.team));
    let met = near.filter_map(|ally| Some((check::envoys(seat, ally).next()?, ally.id)));
    let mut all: Vec<Meeting> = met.take(FEW_CHOICES).collect();
    all.sort_by_key(|&(by, ally)| (answers(seat, (by, ally)).is_empty(), by != seat.player.plays));
    all
}

/// Every encounter that has a side's characters before it, with the one whom it would address.
pub fn meetings(board: &Board) -> impl Iterator<Item = Meeting> {
    let free = board.people.iter().filter(|it| it.is_free());
    let pairs = free.flat_map(|ally| Team::BOTH.map(|team| (team, ally)));
    pairs.filter(|(team, ally)| ally.is_in_sight_of(*team)).filter_map(|(team, ally)| {
        let is_there =
            |by: &PersonId| board[*by].fights_for(team) && board.stands_before(*by, ally.id);
        let offerers = board.offers.iter().filter(|it| it.ally == ally.id).map(|it| it.by);
        let speaker = board.talks.get(Some(team), ally.id).map(|talk| talk.by);
        let by = offerers.chain(speaker).chain(board.senior_at(team, ally.spot)).find(is_there)?;
        Some((by, ally.id))
    })
}

pub fn awaits_gm(board: &Board, by: PersonId, ally: PersonId) -> bool {
    board.offer_to(board[by].team, ally).is_some()
        || board.talks.get(board[by].team, ally).is_some_and(|talk| talk.is_unanswered)
}

/// The GM's yes and no to a waiting offer.
pub fn verdicts(board: &Board, offer: RecruitOffer) -> [Order; 2] {
    [true, false].map(|accept| Order::Judge { offer, accept, words: None, nth: board.nth(offer) })
}

/// The player's yes and no to the encounter's own offer, if one waits.
pub fn answers(seat: &SeatView, (by, ally): Meeting) -> Vec<Order> {
    let talk = seat.board.talks.get(Some(seat.team), ally).filter(|talk| talk.asked.is_some());
    let both =
        |nth| [true, false].map(|accept| Order::Settle(Settlement { by, ally, nth, accept }));
    talk.into_iter().flat_map(|talk| both(talk.offers)).collect()
}

pub fn voice_form((by, ally): Meeting) -> Command {
    form("voice", ally).with("to", format!("#{}", by.0))
}

fn form(verb: &str, ally: PersonId) -> Command {
    Command::new(verb).with("encounter", format!("#{}", ally.0))
}

fn form_link(label: Label, menu: Menu, command: Command) -> MenuEntry<Order> {
    MenuEntry::Link(
        Link::new(menu.id(), label, words::how_to_type(&command.verb)).with_form(command),
    )
}

pub fn menu_of(ally: PersonId) -> Menu {
    Menu { topic: Some(Topic::Talk(ally)), ..Menu::TOP }
}

fn link(board: &Board, label: Label, ally: PersonId) -> MenuEntry<Order> {
    MenuEntry::Link(Link::new(menu_of(ally).id(), label, words::heading(board, ally)))
}

/// The answers to an encounter's offer, and the form.
fn replies(seat: &SeatView, meeting @ (_, ally): Meeting) -> Vec<MenuEntry<Order>> {
    let answers = answers(seat, meeting);
    let label = words::form_label(!answers.is_empty());
    let form = form_link(label, menu_of(ally), form("talk", ally));
    answers.into_iter().map(MenuEntry::Order).chain([form]).collect()
}

/// On the day's card: one Talk button, after the replies to an offer that waits.
pub fn on_card(seat: &SeatView) -> Vec<MenuEntry<Order>> {
    let all = at_hand(seat);
    let Some(&first @ (_, ally)) = all.first() else { return Vec::new() };
    let mut entries =
        if answers(seat, first).is_empty() { Vec::new() } else { replies(seat, first) };
    entries.push(link(seat.board, words::talk_label(), ally));
    entries
}

/// The menu of a scene.
pub fn in_scene(seat: &SeatView, ally: PersonId) -> Vec<MenuEntry<Order>> {
    let board = seat.board;
    let Some(by) = check::envoys(seat, &board[ally]).next() else { return Vec::new() };
    let (mut entries, mut orders) = (replies(seat, (by, ally)), Vec::new());
    super::free::recruits(seat, &mut orders);
    orders.retain(|order| matches!(order, Order::Recruit(offer) if offer.ally == ally));
    entries.extend(orders.into_iter().map(MenuEntry::Order));
    let others = at_hand(seat).into_iter().filter(|(_, other)| *other != ally);
    entries.extend(others.map(|(_, other)| link(board, words::other_label(board, other), other)));
    entries
}

/// The GM's forms, for those who wait and then for any other meeting.
pub fn for_gm(board: &Board) -> Vec<MenuEntry<Order>> {
    let (waiting, others): (Vec<_>, Vec<_>) =
        meetings(board).partition(|&(by, ally)| awaits_gm(board, by, ally));
    let buttons = waiting.len().min(GM_BUTTONS);
    let entry = |(nth, (by, ally))| {
        let label = words::voice_label(board, (by, ally), nth < buttons);
        form_link(label, Menu::TOP, voice_form((by, ally)))
    };
    waiting.into_iter().chain(others).take(super::MAX_CHOICES).enumerate().map(entry).collect()
}
