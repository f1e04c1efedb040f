//! A demo's text: a line with its version, a line of JSON, and a line for each run of equal commands.
//! It is written from front to back, so one that was cut short is good as far as it goes.

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use sim::Command;
use world::{Angle, TICKS_PER_SECOND};

pub const SIGNATURE: &str = "pilaster demo ";
const VERSION: u32 = 1;
/// A day.
pub const MAX_TICKS: u64 = 24 * 60 * 60 * TICKS_PER_SECOND as u64;

#[derive(Serialize, Deserialize)]
pub struct Header {
    /// Where it begins.
    pub map: String,
    /// Those that are not in WADs.
    pub maps: Vec<Carried>,
    /// In the format of game.toml, each over those before.
    pub rules: Vec<Carried>,
    pub wads: Vec<Wad>,
}

#[derive(Serialize, Deserialize)]
pub struct Carried {
    pub name: String,
    pub text: String,
}

#[derive(Serialize, Deserialize)]
pub struct Wad {
    pub name: String,
    pub sha256: String,
}

pub struct Demo {
    pub header: Header,
    /// Each with how many ticks it lasts.
    pub runs: Vec<(u64, Command)>,
    /// Of the game after the last tick. `None` if the recording was cut short.
    pub hash: Option<u64>,
}

pub fn head(header: &Header) -> Result<String> {
    Ok(format!("{SIGNATURE}{VERSION}\n{}\n", serde_json::to_string(header)?))
}

pub fn run(ticks: u64, Command { forward, right, turn, look, no_clip }: Command) -> String {
    format!("{ticks} {forward} {right} {} {look} {}\n", turn.0 as i32, u8::from(no_clip))
}

pub fn end(hash: u64) -> String {
    format!("end {hash:016x}\n")
}

pub fn parse(name: &str, text: &str) -> Result<Demo> {
    let text = text.trim_start_matches('\u{feff}');
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).peekable();
    let version = lines.next().and_then(|(_, line)| line.strip_prefix(SIGNATURE)?.trim().parse::<u32>().ok());
    let version = version.with_context(|| format!("{name}: this is not a Pilaster demo; make one with --record"))?;
    ensure!(
        version == VERSION,
        "{name}: this demo is version {version}, and this Pilaster reads version {VERSION}; update Pilaster"
    );
    let damaged =
        |number: usize| format!("{name}:{number}: this demo is damaged here; copy it again, or record another");
    let (number, header) = lines.next().unwrap_or((2, ""));
    let mut demo = Demo {
        header: serde_json::from_str(header).ok().with_context(|| damaged(number))?,
        runs: Vec::new(),
        hash: None,
    };
    let mut total: u64 = 0;
    while let Some((number, line)) = lines.next() {
        let is_last = lines.peek().is_none();
        let end = line.trim().strip_prefix("end ").filter(|hash| is_last && hash.len() == 16);
        match (end.and_then(|hash| u64::from_str_radix(hash, 16).ok()), parse_run(line)) {
            (Some(hash), _) => demo.hash = Some(hash),
            (_, Some(run)) => total = total.saturating_add(demo.runs.push_mut(run).0),
            // Half of a line is what a power cut leaves.
            _ if is_last && !text.ends_with('\n') => {}
            _ => bail!(damaged(number)),
        }
        ensure!(total <= MAX_TICKS, "{name}:{number}: this demo passes the limit of 24 hours");
    }
    Ok(demo)
}

fn parse_run(line: &str) -> Option<(u64, Command)> {
    let [ticks, forward, right, turn, look, flags] =
        <[&str; 6]>::try_from(Vec::from_iter(line.split_whitespace())).ok()?;
    let (turn, no_clip) =
        (Angle(turn.parse::<i32>().ok()? as u32), ["0", "1"].iter().position(|&known| known == flags)? == 1);
    Some((
        ticks.parse().ok()?,
        Command { forward: forward.parse().ok()?, right: right.parse().ok()?, turn, look: look.parse().ok()?, no_clip },
    ))
}
