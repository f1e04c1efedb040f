//! Writes `engine-api/include/pilaster.h` from the ABI's source.

use std::path::{Path, PathBuf};

use anyhow::Result;

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..").join(path)
}

fn header() -> Result<String> {
    let config =
        cbindgen::Config::from_file(in_repository("game/tools/header/cbindgen.toml")).map_err(anyhow::Error::msg)?;
    let mut text = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(in_repository("engine-api/src/abi/mod.rs"))
        .generate()?
        .write(&mut text);
    Ok(String::from_utf8(text)?)
}

fn main() -> Result<()> {
    Ok(std::fs::write(in_repository("engine-api/include/pilaster.h"), header()?)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(path: &str) -> String {
        std::fs::read_to_string(in_repository(path)).unwrap()
    }

    /// Each constant, and each struct up to its closing brace, with no comments or white space.
    fn declarations(header: &str) -> Vec<String> {
        let code = Vec::from_iter(header.lines().map(str::trim).filter(|line| !line.starts_with("//")));
        let constants = code.iter().filter(|line| line.starts_with("#define"));
        // A macro that initialises a struct may grow at its end, as the struct does.
        let constants =
            constants.map(|line| line.strip_suffix('}').map_or(format!("{line};"), |open| format!("{open},")));
        let code = code.concat();
        let structs = code.split("typedef struct").skip(1).map(|rest| rest.split('}').next().unwrap().to_owned());
        constants.chain(structs).map(|text| text.replace(' ', "")).collect()
    }

    #[test]
    fn the_header_is_current() {
        assert!(read("engine-api/include/pilaster.h") == header().unwrap(), "run `cargo run -p pilaster-header`");
    }

    #[test]
    fn the_abi_has_only_grown_since_version_1() {
        let (frozen, current) =
            (declarations(&read("game/tests/fixtures/v1/plugin/pilaster.h")), declarations(&header().unwrap()));
        assert!(frozen.iter().any(|declaration| declaration.starts_with("PilasterHost{")));
        for old in frozen {
            assert!(current.iter().any(|new| new.starts_with(&old)), "this has changed: {old}");
        }
    }
}
