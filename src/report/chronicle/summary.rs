//! What stands around the turns: the outcome, the sides, their luck, and the proof of the dice.

use super::markup::{edge, element, name, short, styled};
use super::{Chronicle, Fortune, Player, Side};
use crate::text;

/// A war fan.
const CREST: &str = "<svg viewBox=\"-20 -24 40 56\" width=46 height=64 aria-hidden=true fill=none stroke=currentColor \
    stroke-width=1.6><path d=\"M0-21C22-23 20-4 13 0C19 12 7 16 0 15C-7 16-19 12-13 0C-20-4-22-23 0-21Z\"/>\
    <path d=\"M0-23V31\" stroke-width=2.6 /><circle cy=-9 r=6 fill=currentColor /></svg>";

pub fn opening(war: &Chronicle) -> String {
    let orders: usize = war.turns.iter().map(|turn| turn.orders.len()).sum();
    let letters: usize = war.turns.iter().map(|turn| turn.letters.len()).sum();
    let players: usize = war.sides.iter().map(|side| side.players.len()).sum();
    let figures = [(players, "player"), (orders, "order"), (letters, "letter")];
    let figures: Vec<String> =
        figures.iter().filter(|(n, _)| *n > 0).map(|(n, noun)| text::count(n, noun)).collect();
    let ending = [
        element("h2", &passage(&war.outcome)),
        element("p", &passage(&war.story)),
        element("blockquote", &passage(&war.epilogue)),
    ];
    let sides: String =
        war.sides.iter().filter(|side| side.won || !side.players.is_empty()).map(side).collect();
    format!(
        "<!doctype html>\n<html lang=en><head><meta charset=utf-8>\
         <meta name=viewport content=\"width=device-width,initial-scale=1\">\
         <meta http-equiv=Content-Security-Policy content=\"default-src 'none';img-src data:;style-src 'unsafe-inline'\">\
         <title>{}: a chronicle</title><style>{}</style></head>\n\
         <body><header>{CREST}<p class=kicker>The chronicle of</p><h1>{}</h1>{}{}</header><main>{}{}{}",
        short(&war.name, 120),
        include_str!("style.css"),
        name(&war.name),
        element("p", &passage(&war.about)),
        element("p class=kicker", &figures.join(" · ")),
        element("section class=ending", &ending.concat()),
        section("The sides", &element("div class=sides", &sides)),
        section("Luck against the odds", &luck(&war.sides)),
    )
}

pub fn closing(war: &Chronicle) -> String {
    let proofs = [
        ("Seed", &war.seed),
        ("Its hash, published at the start", &war.commitment),
        ("Head of the log", &war.head),
    ];
    let row = |(what, value): &(&str, &String)| {
        format!("<dt>{what}</dt><dd><code>{}</code></dd>", short(value, 256))
    };
    let rows: String = proofs.iter().filter(|(_, value)| !value.is_empty()).map(row).collect();
    let mut proof = element("dl", &rows);
    if !proof.is_empty() {
        proof += "<p class=aside>Every roll follows from the seed, which was fixed before the first order. To check \
                  them, fetch the log with <code>/campaign export</code> and run <code>gunbai verify</code> on it.</p>";
    }
    format!(
        "{}</main><footer>Refereed by gunbai</footer></body></html>\n",
        section("Check the dice", &proof)
    )
}

/// Styled, unless it is so long that it must be cut to leave room for the war.
fn passage(marked: &str) -> String {
    const LONGEST: usize = 30_000;
    if marked.len() > LONGEST { short(marked, LONGEST) } else { styled(marked) }
}

fn section(heading: &str, inner: &str) -> String {
    if inner.is_empty() {
        String::new()
    } else {
        format!("<section><h2 class=rule>{heading}</h2>{inner}</section>\n")
    }
}

fn side(side: &Side) -> String {
    let players: String = side.players.iter().map(|player| element("p", &who(player))).collect();
    let laurel = if side.won { "<small class=tag>★ Victor</small>" } else { "" };
    format!(
        "<div class=card{}>{laurel}<h3>{}</h3>{players}</div>",
        edge(side.colour),
        name(&side.name)
    )
}

fn who(player: &Player) -> String {
    if player.name.is_empty() || text::plain(&player.name) == text::plain(&player.title) {
        return name(&player.title);
    }
    format!("{} <span class=aside>{}</span>", name(&player.title), name(&player.name))
}

/// Successes beyond what the odds promised, to one decimal place.
fn surplus(luck: Fortune) -> f64 {
    // Adding zero turns a negative zero into a plain one.
    ((luck.got as f64 - luck.expected as f64) / 100.0).round() / 10.0 + 0.0
}

fn luck(sides: &[Side]) -> String {
    let seated =
        sides.iter().flat_map(|side| side.players.iter().map(move |player| (side, player)));
    let mut rolled: Vec<_> = seated.filter(|(_, player)| player.luck.throws > 0).collect();
    if rolled.is_empty() {
        return String::new();
    }
    rolled.sort_by(|(_, a), (_, b)| surplus(b.luck).total_cmp(&surplus(a.luck)));
    let widest =
        rolled.iter().fold(1.0, |widest: f64, (_, player)| widest.max(surplus(player.luck).abs()));
    let row = |(side, player): &(&Side, &Player)| {
        let surplus = surplus(player.luck);
        let width = 50.0 * surplus.abs() / widest;
        format!(
            "<li{}><span>{}</span><b>{}</b><div class=scale><i style=\"left:{:.1}%;width:{width:.1}%\"></i></div>\
             <small>Got {:.1} where the odds gave {:.1}, in {}</small></li>",
            edge(side.colour),
            who(player),
            format!("{surplus:+.1}").replace('-', "−"),
            if surplus < 0.0 { 50.0 - width } else { 50.0 },
            player.luck.got as f64 / 1000.0,
            player.luck.expected as f64 / 1000.0,
            text::count(player.luck.throws, "throw"),
        )
    };
    format!(
        "<ol class=luck>{}</ol><p class=aside>Each throw counts from 0, the worst that could fall, to 1, the best. \
         A bar to the right means kinder dice than the odds promised.</p>",
        rolled.iter().map(row).collect::<String>()
    )
}
