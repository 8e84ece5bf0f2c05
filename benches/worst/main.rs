//! The worst legal input of each rule set, and what it costs another guild.

mod cases;

fn main() -> std::io::Result<()> {
    let Some(folder) = std::env::var_os("WORST_CASES").map(std::path::PathBuf::from) else {
        return Ok(());
    };
    for case in cases::all() {
        let name = case.name;
        std::fs::write(folder.join(format!("{name}.toml")), &case.scenario)?;
        let script = format!("gm: /campaign create file:{name}.toml turn:1h\n{}", case.script);
        std::fs::write(folder.join(format!("{name}.play")), script)?;
    }
    Ok(())
}
