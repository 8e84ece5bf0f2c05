//! Events as cards.

mod advisor;
mod alerts;
mod fights;
mod news;
mod page;
mod posts;
mod rounds;

use self::page::Page;
use crate::rules::seam::{Audience, Card, Telling, Window};
use crate::rules::skeleton::{EventText, Views};
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::event::{Event, FightReport};
use crate::rules::tsuke::state::{Board, Fight};
use crate::rules::tsuke::text::orders::talks;
use crate::text::prose;

impl EventText for Tsuke {
    /// News waits for its audience's End of Day post. What is left comes last, a card an audience.
    fn narrate(&self, events: Vec<(Audience, Event)>) -> Vec<Telling> {
        let board = &self.board;
        // The day of any fight in this step, since the next may have opened.
        let has_opened = events.iter().any(|(_, event)| matches!(event, Event::DayOpened));
        let day = board.day - u32::from(has_opened);
        let (mut told, mut pages) = (Vec::new(), Vec::<Page>::new());
        for (nth, (to, event)) in events.into_iter().enumerate() {
            let at = pages.iter().position(|page| page.to == to).unwrap_or_else(|| {
                pages.push(Page::new(to));
                pages.len() - 1
            });
            let page = &mut pages[at];
            if page.alert.is_none() {
                page.alert = alerts::title(board, to, &event);
            }
            let mut alerts = false;
            let card = match event {
                Event::DayOpened => Some(posts::opening(board, &self.content)),
                Event::Advised(team) => {
                    Some(advisor::advice(&self.view(to.viewer()), &self.content, team))
                }
                Event::DayEnded { day } => {
                    posts::end_of_day(&self.view(to.viewer()), day, page.take_news())
                }
                Event::Met { encounter, by, gifts } => {
                    let line = || posts::meeting_line(board, &encounter, by, &gifts);
                    if matches!(to, Audience::Seat(_)) {
                        alerts = encounter.hostile;
                        page.card(nth, || posts::meeting(board, &encounter, by, &gifts), line)
                    } else {
                        page.news(nth, line)
                    }
                }
                Event::Spoke { speaker, spot, said, is_news } => {
                    alerts = is_news && !matches!(to, Audience::Room(_));
                    page.card(
                        nth,
                        || talks::speech(board, speaker, spot, &said),
                        || talks::line(board, speaker, &said),
                    )
                }
                Event::CameTo(town) => {
                    let line = || format!("{}: {}", board.town(town), prose(board.about(town)));
                    page.card(nth, || posts::place(board, town), line)
                }
                Event::Fought(report) if report.is_live => {
                    told.extend(live_fight(board, to, &report, day));
                    None
                }
                Event::Fought(report) => {
                    told.extend(whole_fight(board, page, nth, &report));
                    None
                }
                Event::NearMiss(miss) => page.note(|| news::near_miss(board, miss)),
                Event::Character(it) => page.news(nth, || news::character(board, it)),
                Event::Troops(it) => page.news(nth, || news::troops(board, it)),
                Event::Ally(it) => page.news(nth, || news::ally(board, it)),
            };
            told.extend(card.map(|card| telling(to, card, alerts)));
        }
        pages.retain(|page| page.news_since.is_some());
        pages.sort_by_key(|page| page.news_since);
        told.extend(pages.into_iter().map(|mut page| {
            let (title, lines) = (page.alert.take(), page.take_news());
            let alerts = title.is_some();
            telling(page.to, Card::new(title.unwrap_or_default()).lines(lines), alerts)
        }));
        told
    }

    fn post_of(&self, window: &Window) -> Option<String> {
        let (day, fight) = (self.board.day, self.pending.fight.as_ref()?);
        (window.id == fight.window_id(day)).then(|| post_name(fight, day))
    }
}

fn telling(to: Audience, card: Card, alerts: bool) -> Telling {
    let telling = Telling::new(to, card);
    if alerts { telling.alerting() } else { telling }
}

fn post_name(fight: &Fight, day: u32) -> String {
    format!("fight {day} {}", fight.key)
}

/// How it stands, in place of how it stood, and the latest rounds below the earlier ones.
fn live_fight(board: &Board, to: Audience, report: &FightReport, day: u32) -> Vec<Telling> {
    let (post, rounds) = (post_name(&report.fight, day), fights::latest_rounds(board, report));
    let lead = telling(to, fights::lead(board, report), report.befalls).leading(&post);
    let rounds = rounds.map(|card| Telling::new(to, card).in_post(post));
    [lead].into_iter().chain(rounds).collect()
}

/// A card or a line, and what that leaves out. A seat finds that in the history of its side.
fn whole_fight(board: &Board, page: &mut Page, nth: usize, report: &FightReport) -> Vec<Telling> {
    let to = page.to;
    let card = page.fight(nth, || fights::card(board, report), || fights::line(board, report));
    if card.is_none() && report.befalls {
        page.alert.get_or_insert_with(|| fights::title(board, &report.fight));
    }
    let is_abridged = card.is_none() || !fights::is_short(report);
    let detail = (is_abridged && !matches!(to, Audience::Seat(_)))
        .then(|| page.detail(|| fights::detail(board, report)))
        .flatten();
    let card = card.map(|card| telling(to, card, report.befalls));
    card.into_iter().chain(detail.map(|card| Telling::new(to, card).in_detail())).collect()
}
