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

fn errors(text: &str) -> Vec<String> {
    Registry::standard().open(text).unwrap_err().iter().map(ToString::to_string).collect()
}

#[test]
fn a_quoted_number_is_a_number_and_a_quoted_flag_a_flag() {
    let quote = |line: &str| match line.split_once(" = ") {
        Some((key, value)) if value.parse::<f64>().is_ok() || value.parse::<bool>().is_ok() => {
            format!("{key} = \"{value}\"\n")
        }
        _ => format!("{line}\n"),
    };
    let mut changed = 0;
    for scenario in Registry::standard().built_ins() {
        let quoted: String = scenario.text.lines().map(quote).collect();
        changed += usize::from(quoted != scenario.text);
        assert!(state(quoted.as_bytes()) == state(scenario.text.as_bytes()), "{}", scenario.name);
    }
    assert!(changed >= 5);
}

/// Each line that ends in a comment has one fault, whose words the comment gives.
const FAULTY: [&str; 5] = [
    "rules = 'tsuek' # Did you mean tsuke?
     nmae = 'War' # Did you mean name?
     options = { days = 'many' } # Write a whole number
     towns = [{ name = 'Keep', capitol = true }, # Did you mean capital?
       { about = 'A ford.' }] # \"name\" is missing
     roads = [{ between = ['Keep', 'Bridge'], days = '0' }] # cannot be 0
     [[characters]] # \"body\" is missing
     name = 'Al'
     side = 'Prince'
     leader = 'surely' # true or false
     at = 'Keap' # Did you mean Keep?
     damage = '2'",
    "name = 7 # text in double quotes
     rules = 'rokugan'
     options = { approval = 3 } # true or false
     clans = [{ name = 'Lion', capital = 'A', colour = 'reddish' }, # colour
       { name = 'Crab' }] # \"capital\" is missing
     provinces = [{ name = 'A', clan = 'Lion', borders = ['B'], size = 2 }, # no key called \"size\"
       { name = 'B', landmark = 4 }, # in double quotes
       { name = 'Isle' }] # No army could march",
    "name = 'War'
     rules = 'gor'
     options.blows = 0 # cannot be 0
     options.battle = 'naval' # no value called \"naval\"
     sides = [{ name = 'Ar', squads = ['master'] }, # one Ubar
       { citizens = { master = '4' } }, # \"name\" is missing
       { name = 'Cos' }] # two sides",
    "name = 'War'
     rules = 'skyrim'
     terrain = 'C . ? C' # ?
     ground = 'w w e e'
     weather = 'snow' # no key called \"weather\"
     options.rounds = 1.5 # Write a whole number
     holds.w = 'Wintrhold' # Did you mean Winterhold?
     holds.e = 3 # text in double quotes",
    "name = 'War'
     rules = 'medieval'
     options.points = '500' # cannot be 500
     options.scale = 'huge' # huge
     terrain.wood = ['C6'] # Did you mean woods?
     terrain.hills = ['Z99'] # table
     sides = [{ name = 'York', armies = [{ points = 60 }] }, # \"list\" is missing
       { name = 'Tudor', armies = [{ points = 60, list = 'Al, WL, 9; Bills, Maa, 8; Bows, Lb, 8' }] }] # rank 9",
];

#[test]
fn faults_of_every_kind_come_in_one_run_and_none_brings_another() {
    for text in FAULTY {
        let mut found = errors(text);
        for (line, number) in text.lines().zip(1..) {
            let Some((_, words)) = line.split_once(" # ") else { continue };
            let is_it =
                |it: &String| it.starts_with(&format!("Line {number}:")) && it.contains(words);
            let at = found.iter().position(is_it);
            found.remove(at.unwrap_or_else(|| panic!("{line}: {found:#?}")));
        }
        assert_eq!(found, [""; 0], "{text}");
    }
}

#[test]
fn each_line_that_is_not_toml_is_named() {
    let found = errors("name = “War”\nrules = 'gor'\nabout = Rain\n");
    assert!(found.len() == 2 && found[1].starts_with("Line 3: This is not TOML"), "{found:?}");
}

#[test]
fn a_flood_of_faults_is_cut_short_and_says_so() {
    for side in ["{ colour = 1 },\n", "{},\n", "{ name = '' },\n"] {
        let found = errors(&format!("name = 'x'\nrules = 'gor'\nsides = [{}]", side.repeat(500)));
        assert_eq!((found.len(), found[50].contains("more faults")), (51, true), "{side}");
    }
}
