//! A bargain in words (T35): its scene, its buttons, and what waits for the GM.

use crate::rules::seam::{Card, Label, Petition, Tone};
use crate::rules::tsuke::offers::{MAX_CHOICES, talks};
use crate::rules::tsuke::order::{Approach, Order, Settlement};
use crate::rules::tsuke::state::{Board, PersonId, Said, Spot, Terms};
use crate::rules::tsuke::text;
use crate::rules::tsuke::view::{Perspective, SeatView, View};
use crate::text::{bold, capital, code, count, faces, list, prose, small};

/// The bytes of a scene's lines, past which the earlier ones are left to the history.
const SCENE_BYTES: usize = 1_800;

/// "3 gold, Moonlit Blade and a promise (a seat at court)".
pub fn terms(terms: &Terms) -> String {
    let parts = [
        (terms.gold > 0).then(|| format!("{} gold", terms.gold)),
        (terms.troops > 0).then(|| count(terms.troops, "troop")),
        terms.item.as_ref().map(|item| item.name.clone()),
        terms.promise.as_ref().map(|words| format!("a promise ({words})")),
    ];
    if *terms == Terms::default() {
        "nothing".to_owned()
    } else {
        list(parts.into_iter().flatten())
    }
}

pub fn offer(board: &Board, (by, ally): (PersonId, PersonId), offered: &Terms) -> String {
    format!("{} offers {} {}.", board.name(by), board.name(ally), terms(offered))
}

pub fn demand(board: &Board, (by, ally): (PersonId, PersonId), asked: &Terms) -> String {
    format!("{} would join {} for {}.", board.name(ally), board.short(by), bold(terms(asked)))
}

fn spoken(board: &Board, speaker: PersonId, said: &Said) -> String {
    match (said, board[speaker].price()) {
        (Said::Words(words), _) => prose(words),
        (Said::Price, None) => "I name no price. What do you offer?".to_owned(),
        (Said::Price, price) => format!("My price is {}.", text::price(board, price)),
        (Said::Offer(offered), _) => format!("My terms: {}.", terms(offered)),
        (Said::No, _) => "No.".to_owned(),
    }
}

pub fn speech(board: &Board, speaker: PersonId, spot: Spot, said: &Said) -> Card {
    Card::new(faces::speaker(board.name(speaker), None))
        .line(spoken(board, speaker, said))
        .footer(capital(&text::place(board, spot)))
        .tone(Tone::Story)
}

pub fn line(board: &Board, speaker: PersonId, said: &Said) -> String {
    let name = board.short(speaker);
    match said {
        Said::Offer(asked) if board[speaker].team.is_none() => {
            small(format!("{name} asks {}.", terms(asked)))
        }
        Said::Offer(offered) => small(format!("{name} offers {}.", terms(offered))),
        Said::No => small(format!("{name} says no.")),
        _ => format!("{} {}", bold(format!("{name}:")), spoken(board, speaker, said)),
    }
}

/// The latest lines of a side's talk.
fn so_far(board: &Board, (by, ally): (PersonId, PersonId)) -> Vec<String> {
    let said = board.talks.get(board[by].team, ally).map_or(&[][..], |talk| &talk.lines);
    let (mut lines, mut bytes) = (Vec::new(), 0);
    for (speaker, said) in said.iter().rev() {
        let line = line(board, *speaker, said);
        bytes += line.len();
        if bytes > SCENE_BYTES && lines.len() > 1 {
            lines.push(small(format!("Earlier words are in {}.", code("/history"))));
            break;
        }
        lines.push(line);
    }
    lines.reverse();
    lines
}

/// The encounter's offer that waits for the player, and whether it can be met.
pub fn standing(seat: &SeatView, (by, ally): (PersonId, PersonId)) -> Option<String> {
    let board = seat.board;
    let asked = board.talks.get(Some(seat.team), ally)?.asked.as_ref()?;
    let can_meet = board.can_pay(asked.offer(by, ally)) && board.has_item_of(by, asked);
    let lack = if can_meet { "" } else { " You cannot pay that now." };
    Some(format!("{}{lack}", demand(board, (by, ally), asked)))
}

/// Who it is, what has been said, and how it stands.
pub fn scene(seat: &SeatView, meeting @ (by, ally): (PersonId, PersonId)) -> Vec<String> {
    let (board, stranger) = (seat.board, &seat.board[ally]);
    let (said, place) = (so_far(board, meeting), text::place(board, stranger.spot));
    let mut lines = vec![format!("{}, {place}", text::stranger(board, stranger))];
    if said.is_empty() {
        let about = stranger.profile.iter().map(|it| &it.about).filter(|it| !it.is_empty());
        lines.extend(about.map(prose).chain([line(board, ally, &Said::Price)]));
    }
    lines.extend(said);
    lines.extend(standing(seat, meeting));
    if talks::awaits_gm(board, by, ally) {
        lines.push(small("The GM has yet to answer."));
    }
    let troops = board.most_troops(seat.team, crate::rules::tsuke::state::Unit::Person(by));
    let items = text::limits::first_few(board.items_of(by).map(|item| &item.name));
    let means =
        [format!("{} gold", board[by].gold), count(troops, "troop")].into_iter().chain(items);
    lines.push(small(format!("{} has {}.", board.short(by), list(means))));
    lines
}

pub fn talk_receipt(
    seat: &SeatView,
    &Approach { by, ally, ref words, ref terms }: &Approach,
) -> String {
    let board = seat.board;
    match (words, terms) {
        (_, Some(terms)) => offer(board, (by, ally), terms),
        (Some(_), None) => format!("{} speaks to {}.", board.name(by), board.name(ally)),
        (None, None) => scene(seat, (by, ally)).join("\n"),
    }
}

pub fn voice_receipt(
    board: &Board,
    &Approach { by, ally, ref words, ref terms }: &Approach,
) -> String {
    let (speaker, hearer) = (board.name(ally), board.name(by));
    match (words, terms) {
        (_, Some(terms)) => demand(board, (by, ally), terms),
        (Some(_), None) => format!("{speaker} speaks to {hearer}."),
        (None, None) => format!("{speaker} tells {hearer} the listed price."),
    }
}

pub fn settled(board: &Board, (by, ally): (PersonId, PersonId), accept: bool) -> String {
    let verb = if accept { "accepts" } else { "declines" };
    format!("{} {verb} the terms of {}.", board.name(by), board.name(ally))
}

pub fn settle_label(board: &Board, Settlement { ally, accept, .. }: Settlement) -> Label {
    Label::button(if accept {
        format!("Accept {}'s terms", board.short(ally))
    } else {
        "Decline".to_owned()
    })
}

/// It names nobody, so that it fits beside Recruit and Rest on a phone.
pub fn talk_label() -> Label {
    Label::button("Talk")
}

pub fn other_label(board: &Board, ally: PersonId) -> Label {
    Label::item("Talk to someone else…", board.name(ally))
        .detail(format!("Asks {}", text::price(board, board[ally].price())))
}

pub fn form_label(is_counter: bool) -> Label {
    Label::button(if is_counter { "Counter…" } else { "Say or offer…" })
}

pub fn voice_label(board: &Board, (by, ally): (PersonId, PersonId), is_button: bool) -> Label {
    if is_button {
        return Label::button(format!("Answer as {}…", board.short(ally)));
    }
    let place = text::place(board, board[ally].spot);
    Label::item("Speak for…", board.name(ally)).detail(format!("To {}, {place}", board.name(by)))
}

pub fn heading(board: &Board, ally: PersonId) -> String {
    format!("You turn to {}.", bold(board.name(ally)))
}

/// For someone who types the label of a form's button.
pub fn how_to_type(verb: &str) -> String {
    format!("Press that button, or use {}.", code(format!("/tsuke {verb}")))
}

/// Each offer, and then the words that have had no answer.
pub fn petitions(view: &View) -> Vec<Petition<Order>> {
    let board = &view.board;
    if view.perspective != Perspective::Gm || board.is_over() {
        return Vec::new();
    }
    let petition =
        |meeting @ (by, ally): (PersonId, PersonId), title: String, answers: Vec<Order>| {
            let mut petition = Petition::new(board.commander(by)?, title);
            let (price, place) =
                (text::price(board, board[ally].price()), text::place(board, board[by].spot));
            let facts = format!(
                "{}. The listed price is {price}; {} has {} gold.",
                capital(&place),
                board.short(by),
                board[by].gold
            );
            petition.lines = [so_far(board, meeting), vec![small(facts)]].concat();
            petition.answers = answers;
            if board.stands_before(by, ally) {
                petition.forms.push(("Answer or counter…".to_owned(), talks::voice_form(meeting)));
            }
            Some(petition)
        };
    let offers = board.offers.iter().filter_map(|&offer| {
        let mut answers = Vec::from(talks::verdicts(board, offer));
        answers.drain(..usize::from(!board.can_keep(offer)));
        petition((offer.by, offer.ally), text::offer(board, offer), answers)
    });
    let has_only_words = |&(by, ally): &(PersonId, PersonId)| {
        talks::awaits_gm(board, by, ally) && board.offer_to(board[by].team, ally).is_none()
    };
    let words = talks::meetings(board).filter(has_only_words).filter_map(|(by, ally)| {
        let title = format!("{} speaks to {}.", board.name(by), board.name(ally));
        let price = Order::Voice(Box::new(Approach { by, ally, words: None, terms: None }));
        petition((by, ally), title, vec![price])
    });
    offers.chain(words).take(MAX_CHOICES).collect()
}
