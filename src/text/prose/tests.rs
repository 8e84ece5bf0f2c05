use super::*;
use crate::text::{Span, Style, bold, plain, prose, spans, typed};

/// Each run that has a style as `letters{text}`.
fn shown(text: &str) -> String {
    let run = |Run { text, emphasis: it }: &Run| {
        let all = [it.bold, it.italic, it.underline, it.strike, it.spoiler, it.code, it.address];
        let letters: String =
            all.into_iter().zip("biushca".chars()).filter(|it| it.0).map(|it| it.1).collect();
        if letters.is_empty() { text.clone() } else { format!("{letters}{{{text}}}") }
    };
    let line = |line: &Line| line.runs.iter().map(run).collect::<String>();
    read(text).iter().map(line).collect::<Vec<_>>().join("\n")
}

#[test]
fn emphasis_is_read_as_on_discord() {
    for (typed, wanted) in [
        ("**a** *b* _c_ __d__ ~~e~~ ||f|| `g`", "b{a} i{b} i{c} u{d} s{e} h{f} c{g}"),
        ("***a*** ___b___ **c *d***", "bi{a} iu{b} b{c }bi{d}"),
        ("un**believ**able, **so ** ||a||||b||", "unb{believ}able, b{so } h{ab}"),
        ("*bows\nlow* `*a*` ``b`c``", "i{bows}\ni{low} c{*a*} c{b`c}"),
        ("これは*大事*です", "これはi{大事}です"),
        (r"\*a\* **b", "*a* **b"),
        ("**a **b**", "**a b{b}"),
    ] {
        assert_eq!(shown(typed), wanted);
    }
}

#[test]
fn ordinary_text_loses_no_character() {
    for text in [
        "2*3*4 and 2**3**4 and (1+2)*3*(4+5) and 5 * 6 * 7",
        "snake_case_name a__b__c -_- ^_^",
        "<script>alert(1)</script> a < b &lt; <@1> @everyone",
        r"C:\Users\ann a|b ~5 ~~~ [1](2) [a]: b `` ```",
        "* * *\n---\n#1 fan\n-# not small\n1600. A year\n>_<\n*a\n\nb*",
    ] {
        assert_eq!(plain(&prose(typed(text))), text);
    }
}

#[test]
fn a_link_is_its_address() {
    assert_eq!(shown("[Map](https://a.example/x_y_z)."), "Map (a{https://a.example/x_y_z}).");
    assert_eq!(
        shown("[https://a.example](http://b.example)"),
        "a{https://a.example} (a{http://b.example})"
    );
    assert_eq!(shown("https://a.example@b.example/_c_d"), "https://a.example@b.example/_c_d");
}

#[test]
fn lines_keep_their_kind() {
    let text = "## Dawn\n> a\n>\n> - b\n  2. c\n```rust\nx *y*\n```\n>>> d\n\n\n\n\ne";
    assert_eq!(plain(&prose(text)), "Dawn\n> a\n> \n> • b\n  2. c\nx *y*\n> d\n> \n> \n> e");
    assert_eq!(read(text)[0].kind, Kind::Heading(2));
}

#[test]
fn style_ends_with_the_prose() {
    let strong = Style { bold: true, ..Style::default() };
    let text = format!("{} b** {}", prose("**a"), bold(prose("c")));
    assert_eq!(
        spans(&text),
        [Span::Text("**a b** ".into(), Style::default()), Span::Text("c".into(), strong)]
    );
    let mut unclosed = prose("*a*");
    unclosed.pop();
    assert_eq!(plain(&unclosed), "*a*");
}

#[test]
fn signs_without_partners_are_all_kept_however_many() {
    for unit in ["[", "*a ", "_a ", "](", "**a ", "` ", "https://"] {
        let text = unit.repeat(50_000);
        assert_eq!(plain(&prose(&text)), text.trim(), "{unit}");
    }
}
