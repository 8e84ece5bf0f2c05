use super::started;
use crate::rules::dice::FastRng;
use crate::rules::medieval::Medieval;
use crate::rules::medieval::order::Order;
use crate::rules::medieval::state::{Ground, PersonId, SOUTH, UnitId};
use crate::rules::medieval::view::View;
use crate::rules::seam::{Actor, Link, MenuEntry, MenuId, Offer, Rules, Seat, Step, Viewer};

const YORK: Seat = Seat(0);

/// A battle with real figures, in its first go.
fn at_table(dice: &mut FastRng) -> Medieval {
    let mut game = started(Ground::Table, dice);
    game.close(game.windows()[0].id, &mut Step::unwatched(dice));
    game
}

fn links(view: &View) -> Vec<Link<Order>> {
    let link = |entry| if let MenuEntry::Link(link) = entry { Some(link) } else { None };
    Medieval::menu(view).into_iter().filter_map(link).collect()
}

#[test]
fn a_link_opens_what_its_order_of_format_1_does() {
    let (dice, rng) = (&mut FastRng::new(1), &mut FastRng::new(2));
    let mut game = at_table(dice);
    let mut browsing = game.view(Viewer::Seat(YORK));
    for _ in 0..40 {
        let link = rng.choose(&links(&browsing)).unwrap().clone();
        Medieval::open_menu(&mut browsing, &link.to);
        game.apply(Actor::Seat(YORK), &link.format_1_order.unwrap(), &mut Step::unwatched(dice));
        assert_eq!(browsing, game.view(Viewer::Seat(YORK)));
    }
}

#[test]
fn a_menu_that_is_not_the_seats_opens_the_armys() {
    let game = at_table(&mut FastRng::new(1));
    let top = game.view(Viewer::Seat(YORK));
    let (leaders, _) = game.board.line(PersonId { side: SOUTH, n: 1 }).next().unwrap();
    for numbers in [vec![leaders.n.into(), 0], vec![256, 0], vec![0], vec![0, 0, 0]] {
        let mut view = game.view(Viewer::Seat(YORK));
        Medieval::open_menu(&mut view, &links(&top)[0].to);
        assert_ne!(view, top);
        Medieval::open_menu(&mut view, &MenuId::new(numbers));
        assert_eq!(view, top);
    }
}

#[test]
fn every_square_of_the_home_rows_is_offered() {
    let dice = &mut FastRng::new(1);
    let mut game = started(Ground::Grid, dice);
    game.leave(Seat(2));
    game.apply(Actor::Seat(YORK), &Order::ReadyMade, &mut Step::unwatched(dice));
    let first = game.board.unit_name(UnitId { side: SOUTH, n: 0 });
    let offers = Medieval::offers(&game.view(Viewer::Seat(YORK)));
    let is_deployment = |offer: &&Offer<Order>| {
        offer.verb == Some("deploy") && offer.piece.as_deref() == Some(first)
    };
    assert_eq!(offers.iter().filter(is_deployment).count(), 3 * 24 - 1);
}

#[test]
fn the_squares_to_deploy_on_come_row_by_row_from_the_front() {
    let dice = &mut FastRng::new(1);
    let mut game = started(Ground::Grid, dice);
    game.apply(Actor::Seat(YORK), &Order::ReadyMade, &mut Step::unwatched(dice));
    let mut view = game.view(Viewer::Seat(YORK));
    let first = links(&view).remove(0);
    Medieval::open_menu(&mut view, &first.to);
    let here = view.board[view.open_unit().unwrap()].at;
    let place = |order| match order {
        Order::Deploy { at, .. } if at != here => Some((-at.y, at.x)),
        _ => None,
    };
    let places: Vec<_> = Medieval::orders(&view).into_iter().filter_map(place).collect();
    // All but its own square, and those of the two units that another seat commands.
    assert!(places.len() == 3 * 24 - 3 && places.is_sorted(), "{places:?}");
}
