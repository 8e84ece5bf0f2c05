use std::io::Cursor;

use super::*;
use crate::rules::kit::canvas::{BODY, Canvas, Lettering, Livery, Pen, pt};

fn raw(width: u32, height: u32, body: &str) -> Drawing {
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\">{body}</svg>"
    );
    Drawing { svg, caption: String::new() }
}

fn decoded(drawing: &Drawing) -> (u32, u32, Vec<u8>) {
    let mut reader = png::Decoder::new(Cursor::new(png(drawing).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    (info.width, info.height, pixels)
}

fn lettered(text: &str, lettering: Lettering) -> Drawing {
    let mut map = Canvas::new("", "", 100.0);
    map.text(pt(600.0, 50.0), text, lettering);
    map.finish("")
}

fn frames(file: &[u8]) -> Vec<Vec<u8>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options
        .read_info(file)
        .unwrap()
        .into_iter()
        .map(|frame| frame.unwrap().buffer.into_owned())
        .collect()
}

#[test]
fn outlines_look_like_the_renderers_own_text() {
    let body = Lettering::new(BODY);
    for lettering in
        [body, body.bold().halo_of(colour::INK).colour(colour::WHITE), body.italic(), body.serif()]
    {
        let quick = lettered("Hill <&> Ōmi", lettering);
        assert!(!outlines::outlined(&quick.svg).contains("<text"));
        let shaped = Drawing { svg: quick.svg.replace("<text ", "<text  "), ..quick.clone() };
        let (quick, shaped, blank) =
            (decoded(&quick).2, decoded(&shaped).2, decoded(&lettered("", body)).2);
        let unlike =
            |other: &[u8]| quick.iter().zip(other).filter(|(a, b)| a.abs_diff(**b) > 100).count();
        assert!(
            unlike(&shaped) * 5 < unlike(&blank),
            "{lettering:?}: {} of {}",
            unlike(&shaped),
            unlike(&blank)
        );
    }
}

#[test]
fn scripts_that_need_shaping_are_painted_too() {
    let body = Lettering::new(BODY);
    let hebrew = lettered("שלום", body);
    assert!(outlines::outlined(&hebrew.svg).contains("שלום"));
    assert!(decoded(&hebrew) != decoded(&lettered("", body)));
}

#[test]
fn a_huge_drawing_is_scaled_down_and_a_broken_one_refused() {
    let (width, height, _) = decoded(&raw(1_000_000, 10_000, ""));
    assert_eq!((width, height), (4096, 41));
    assert!(matches!(png(&raw(10, 10, "<g>")), Err(PaintError::Svg(_))));
    assert!(matches!(gif(&[]), Err(PaintError::NoFrames)));
}

#[test]
fn no_seam_shows_between_bands() {
    let mut map = Canvas::new("", "", 301.0);
    map.circle(pt(200.0, 150.0), 140.0, Pen::land(Livery::of(1)).edge(colour::INK, 5.0).dashed());
    map.line(&[pt(400.0, 0.0), pt(500.0, 300.0)], Pen::line(colour::INK, 1.0));
    map.text(pt(800.0, 150.0), "Seam", Lettering::new(200.0).halo());
    let drawing = map.finish("");
    let parsed = Parsed::new(&drawing, None).unwrap();
    let tree = &parsed.tree;
    let (width, height) = tree.size().to_int_size().dimensions();
    let banded = render(&parsed, 1.0, width, height).unwrap();
    let mut whole = Pixmap::new(width, height).unwrap();
    resvg::render(tree, Transform::identity(), &mut whole.as_mut());
    let unlike =
        banded.data().iter().zip(whole.data()).filter(|(a, b)| a.abs_diff(**b) > 64).count();
    assert!(unlike < 20, "{unlike}");
}

#[test]
fn no_file_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("black.svg");
    std::fs::write(&file, raw(9, 9, "<rect width=\"9\" height=\"9\"/>").svg).unwrap();
    let linking =
        raw(9, 9, &format!("<image width=\"9\" height=\"9\" href=\"{}\"/>", file.display()));
    assert_eq!(decoded(&linking), decoded(&raw(9, 9, "")));
}

#[test]
fn numbers_out_of_all_range_still_paint() {
    let mut map = Canvas::new("", "", f64::NAN);
    map.line(&[pt(f64::NAN, 0.0), pt(f64::INFINITY, -1e300)], Pen::line(colour::INK, 5.0));
    map.label(pt(f64::NAN, 1e300), 10.0, "Nowhere", Lettering::new(BODY).within(-1.0));
    assert_eq!(decoded(&map.finish("")).0, 1240);
}

#[test]
fn a_long_animation_is_thinned_and_keeps_its_ends() {
    let day = |day: u32| {
        raw(
            20 + day % 7,
            20,
            &format!("<rect x=\"-9\" width=\"99\" height=\"99\" fill=\"#{day:06x}\"/>"),
        )
    };
    let days: Vec<Drawing> = (0..=1000).map(day).collect();
    let frames = frames(&gif(&days).unwrap());
    assert_eq!(frames.len(), 60);
    let middle = 4 * (26 * 10 + 13);
    assert_eq!(
        (&frames[0][middle..][..4], &frames[59][middle..][..4]),
        (&[0, 0, 0, 255][..], &[0, 3, 232, 255][..])
    );
}

#[test]
fn an_animation_shrinks_to_its_limit() {
    let days: Vec<Drawing> =
        (0..6).map(|day| lettered(&format!("{day} ").repeat(40), Lettering::new(BODY))).collect();
    let limit = gif(&days).unwrap().len() / 3;
    let small = animation::within(&days, None, limit, f32::MAX).unwrap();
    assert!(small.len() < limit && frames(&small).len() >= 2);
}

/// So many lines, from the top of the sheet to its foot.
fn ruled(lines: u32, pen: Pen) -> Drawing {
    let mut map = Canvas::new("", "", 1000.0);
    map.lines((0..lines).map(|_| [pt(10.0, 0.0), pt(20.0, 1000.0)]), pen);
    map.finish("")
}

#[test]
fn a_costly_drawing_is_painted_smaller_or_not_at_all() {
    let pen = Pen::line(colour::INK, 2.0);
    let scale = |drawing: Drawing| Cost::of(&parse(&drawing.svg).unwrap()).scale(1.0).ok();
    let scales = [100, 1300, 2000, 5000].map(|lines| scale(ruled(lines, pen)));
    assert_eq!(scales, [Some(1.0), Some(0.75), Some(0.5), None]);
    // A few kilobytes, and 75,000 dots.
    assert!(matches!(png(&ruled(300, pen.dotted())), Err(PaintError::TooLarge)));
}

#[test]
fn too_many_letters_or_shapes_are_refused_unread() {
    let label = format!("<text>{}</text>", "é".repeat(100));
    assert!(cost::check_source(&label.repeat(100)).is_ok());
    for body in [label.repeat(200), "<g/>".repeat(20_000), " ".repeat(3 << 20)] {
        assert!(matches!(png(&raw(9, 9, &body)), Err(PaintError::TooLarge)));
    }
}

#[test]
fn an_animation_of_costly_maps_has_fewer_frames() {
    let days = vec![raw(20, 20, "<circle r=\"9\"/>"); 60];
    let each = Cost::of(&parse(&days[0].svg).unwrap()).at(1.0);
    let count = frames(&animation::within(&days, None, usize::MAX, 15.5 * each).unwrap()).len();
    assert_eq!(count, 15);
}
