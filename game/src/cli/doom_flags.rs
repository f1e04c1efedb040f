//! Translates the flags that Doom launchers pass into Pilaster's own flags.

use std::ffi::{OsStr, OsString};
use std::iter::Peekable;

const DOOM_FLAGS: [&str; 5] = ["-iwad", "-file", "-warp", "-skill", "-nomonsters"];

/// `-iwad` and `-file` become FILES, with the IWAD first. `-warp` becomes `--map`, `-skill` becomes `--skill`, and
/// `-nomonsters` becomes `--no-monsters`. `command` describes Pilaster's own flags, whose values are never translated.
pub fn translate(arguments: impl Iterator<Item = OsString>, command: &clap::Command) -> Result<Vec<OsString>, String> {
    let mut arguments = arguments.peekable();
    let mut output = Vec::new();
    let mut iwad = None;
    let mut files = Vec::new();
    while let Some(argument) = arguments.next() {
        let flag = argument.to_string_lossy().to_ascii_lowercase();
        let mut values = std::iter::from_fn(|| arguments.next_if(|value| !value.as_encoded_bytes().starts_with(b"-")));
        match flag.as_str() {
            "-iwad" => iwad = Some(values.next().ok_or("-iwad needs a file, as in -iwad freedoom2.wad")?),
            "-file" => files.extend(values),
            "-skill" => output.extend(["--skill".into(), values.next().ok_or("-skill needs a number from 1 to 5")?]),
            "-nomonsters" => output.push("--no-monsters".into()),
            "-warp" => output.extend(["--map".into(), warp_map(&mut arguments)?.into()]),
            "--" => output.extend([argument].into_iter().chain(&mut arguments)),
            _ if takes_value(command, &argument) => {
                let mut argument = argument;
                // clap accepts a value that begins with a hyphen only in the form `--out=-ab.png`.
                if let Some(value) = arguments.next_if(|value| is_hyphenated_value(value)) {
                    argument.push("=");
                    argument.push(value);
                }
                output.push(argument);
            }
            _ if matches!(flag.as_bytes(), [b'-', b'a'..=b'z', b'a'..=b'z', ..]) => {
                return Err(format!(
                    "{flag} is not supported; Doom's flags here are -iwad, -file, -warp, -skill and -nomonsters, and ours begin with --"
                ));
            }
            _ => output.push(argument),
        }
    }
    // The files go after the program's name, the command's name, and any file that the command takes first.
    let first = match output.get(1).and_then(|word| word.to_str()) {
        Some("play" | "shot" | "bench" | "check" | "compile") => 2,
        Some("replay" | "edit") => 3,
        _ => 1,
    };
    let first = first.min(output.len());
    output.splice(first..first, iwad.into_iter().chain(files));
    Ok(output)
}

/// Takes the numbers that follow `-warp`, and returns the name of their map.
fn warp_map(arguments: &mut Peekable<impl Iterator<Item = OsString>>) -> Result<String, &'static str> {
    let number = |value: &OsString| value.to_str()?.parse::<u8>().ok();
    let mut numbers = std::iter::from_fn(|| number(&arguments.next_if(|value| number(value).is_some())?));
    match (numbers.next(), numbers.next()) {
        (Some(episode), Some(map)) => Ok(format!("E{episode}M{map}")),
        (Some(map), None) => Ok(format!("MAP{map:02}")),
        _ => Err("-warp needs a map's number, as in -warp 7; or an episode's and a map's, as in -warp 1 3"),
    }
}

/// Whether `argument` is a long flag, of this command or a subcommand, that a value must follow.
fn takes_value(command: &clap::Command, argument: &OsStr) -> bool {
    let Some(name) = argument.to_str().and_then(|argument| argument.strip_prefix("--")) else { return false };
    command.get_arguments().any(|flag| flag.get_long() == Some(name) && flag.get_action().takes_values())
        || command.get_subcommands().any(|subcommand| takes_value(subcommand, argument))
}

/// Whether `argument` looks like one of Doom's flags, as `-ab.png` does, but is not one that is supported.
fn is_hyphenated_value(argument: &OsStr) -> bool {
    let word = argument.to_string_lossy().to_ascii_lowercase();
    matches!(word.as_bytes(), [b'-', b'a'..=b'z', _, ..]) && !DOOM_FLAGS.contains(&word.as_str())
}
