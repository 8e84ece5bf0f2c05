//! A scenario's picture and water on each game's maps, and its travels as a zip.

use std::io::{Cursor, Write};

use gunbai::report::Attachment;
use gunbai::rules::Registry;
use gunbai::rules::seam::{Drawing, Viewer};
use gunbai::terminal::Table;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{play, table};

const ISLE: &str = "gm: /campaign create file:isle.toml
    ann: /join side:Prince
    bob: /join side:Lord";

async fn drawing(table: &Table) -> Drawing {
    let (game, _) = table.referee.peek(table.campaign().await.unwrap()).await.unwrap();
    game.sight(Viewer::Gm).map(None).unwrap()
}

/// The share of a painted map that is the blue of the isle's sea, however faint.
async fn blue_now(table: &Table) -> f64 {
    let file = table.referee.render(&Attachment::Drawing(drawing(table).await)).await.unwrap();
    let picture = image::load_from_memory(&file.bytes).unwrap().into_rgb8();
    let blue = picture.pixels().filter(|pixel| pixel[2] > pixel[0].saturating_add(15)).count();
    blue as f64 / picture.pixels().len() as f64
}

#[tokio::test]
async fn every_game_is_painted_on_its_picture_until_that_is_erased() {
    for scenario in ["tsuke", "rokugan", "skyrim-duel", "gor-field", "roses"] {
        let mut table = table().await;
        play(&mut table, &format!("gm: /campaign create scenario:{scenario}")).await;
        play(&mut table, "gm: /campaign map picture:isle.png").await;
        let map = Attachment::Drawing(drawing(&table).await);
        let with = table.referee.render(&map).await.unwrap().bytes;
        play(&mut table, "gm: /campaign map remove:true").await;
        let without = table.referee.render(&map).await.unwrap().bytes;
        assert!(with != without, "{scenario}");
    }
}

#[tokio::test]
async fn a_picture_reaches_the_chronicle_and_a_rematch() {
    let mut table = table().await;
    play(&mut table, &format!("{ISLE}\ngm: /campaign start\ngm: /campaign end")).await;
    let campaign = table.campaign().await.unwrap();
    let page = table.referee.render(&Attachment::Chronicle { campaign }).await.unwrap().bytes;
    let page = String::from_utf8(page).unwrap();
    let svg = page.split("image/svg+xml;base64,").nth(1).unwrap().split('"').next().unwrap();
    let svg = base64::Engine::decode(&base64::engine::general_purpose::STANDARD, svg).unwrap();
    assert!(String::from_utf8(svg).unwrap().contains("href=\"data:image/jpeg;base64,"));
    play(&mut table, "gm: /campaign rematch").await;
    assert!(blue_now(&table).await > 0.15);
}

#[tokio::test]
async fn a_fetched_zip_makes_the_same_world() {
    let mut table = table().await;
    play(&mut table, &format!("{ISLE}\ngm: /campaign map pins:Keep 12 34")).await;
    play(&mut table, "gm: /campaign scenario").await;
    let (first, zip) = (drawing(&table).await, table.files["the-isle.zip"].clone());
    play(&mut table, "channel second").await;
    play(&mut table, &ISLE.replace("isle.toml", "the-isle.zip")).await;
    play(&mut table, "gm: /campaign scenario").await;
    assert_eq!(drawing(&table).await, first);
    assert!(table.files["the-isle.zip"] == zip);
    assert!(blue_now(&table).await > 0.15);
}

#[tokio::test]
async fn a_zip_that_unpacks_to_too_much_is_refused() {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("war.toml", SimpleFileOptions::default()).unwrap();
    zip.write_all(&vec![b' '; 33 << 20]).unwrap();
    let mut table = table().await;
    table.files.insert("war.zip".into(), zip.finish().unwrap().into_inner());
    play(&mut table, "gm: /campaign create file:war.zip\nexpect refused may unpack to 32 MiB")
        .await;
}

#[test]
fn water_is_drawn_in_every_game_with_no_picture() {
    let registry = Registry::standard();
    let water = "\n[[map.water]]\nkind = 'lake'\npoints = [['50%', '50%']]";
    for scenario in registry.built_ins() {
        let shapes = |text: &str| {
            let map = registry.open(text).unwrap().1.sight(Viewer::Gm).map(None).unwrap();
            map.svg.matches("fill=\"#a5cbdb\"").count()
        };
        let wet = format!("{}{water}", scenario.text);
        assert_eq!((shapes(scenario.text), shapes(&wet)), (0, 1), "{}", scenario.name);
    }
}
