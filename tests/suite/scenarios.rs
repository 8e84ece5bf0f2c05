//! A GM's own scenario file, in every rule set.

use gunbai::rules::Registry;
use gunbai::text::decode;

fn state(bytes: &[u8]) -> String {
    Registry::standard().open(&decode(bytes).unwrap()).unwrap().1.save().unwrap()
}

fn first_error(text: &str) -> String {
    Registry::standard().open(text).unwrap_err()[0].to_string()
}

#[test]
fn it_reads_alike_however_it_was_saved_or_pasted() {
    for scenario in Registry::standard().built_ins() {
        let (text, clean) = (scenario.text, state(scenario.text.as_bytes()));
        let windows = format!("\u{feff}{}", text.replace("\r\n", "\n").replace('\n', "\r\n"));
        let forms = [
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.into_bytes(),
            text.replace(" = ", "\u{a0}=\u{a0}").into_bytes(),
            format!("\n```toml\n{text}\n```\n").into_bytes(),
        ];
        for (index, form) in forms.iter().enumerate() {
            assert!(state(form) == clean, "{}: form {index}", scenario.name);
        }
    }
}

#[test]
fn an_error_has_its_line_its_cause_and_a_hint() {
    assert_eq!(
        first_error("```\nrules = \"gor\"\nname = \" \"\n```"),
        "Line 3: The name is blank. Give the scenario a name."
    );
    let deep = format!("name = \"x\"\nrules = {}", "[".repeat(10_000));
    assert!(first_error(&deep).starts_with("Line 2: This is nested far too deeply."));
    for scenario in Registry::standard().built_ins() {
        let error = first_error(&format!("abuot = \"x\"\n{}", scenario.text));
        assert_eq!(
            error, "Line 1: There is no key called \"abuot\" here. Did you mean about?",
            "{}",
            scenario.name
        );
    }
}
