//! A demo's text: a line with its version, a line of JSON, and a line for each run of equal commands, with a hash of
//! the game every few seconds. It is written from front to back, so one that was cut short is good as far as it goes.
//!
//! Version 1 is version 2 without the hashes on the way, and without the simulation's revision.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use sim::{Command, Revision, WeaponChoice};
use world::{Angle, TICKS_PER_SECOND};

use crate::luggage::Luggage;

pub const SIGNATURE: &str = "pilaster demo ";
const VERSION: u32 = 2;
/// A day.
pub const MAX_TICKS: u64 = 24 * 60 * 60 * TICKS_PER_SECOND as u64;

/// The bits of a command's last number. The choice of weapon is what is left over, divided by `WEAPON`.
const FLAGS: [u8; 4] = [1, 2, 4, 8];
const WEAPON: u8 = 16;
const NEXT_WEAPON: u8 = 10;
const PREVIOUS_WEAPON: u8 = 11;

pub struct Demo {
    pub luggage: Luggage,
    /// Each with how many ticks it lasts.
    pub runs: Vec<(u64, Command)>,
    pub revision: Revision,
    /// The game's hash after so many ticks.
    pub checks: BTreeMap<u64, u64>,
    /// Of the game after the last tick. `None` if the recording was cut short.
    pub hash: Option<u64>,
}

pub fn head(luggage: &Luggage) -> Result<String> {
    Ok(format!("{SIGNATURE}{VERSION}\n{}\n", serde_json::to_string(luggage)?))
}

pub fn run(ticks: u64, command: Command) -> String {
    let Command { forward, right, turn, look, no_clip, fire, operate, aim_assist, weapon } = command;
    let flags: u8 =
        FLAGS.iter().zip([no_clip, fire, operate, aim_assist]).map(|(bit, is_set)| bit * u8::from(is_set)).sum();
    let weapon = match weapon {
        None => 0,
        Some(WeaponChoice::Slot(slot)) => slot,
        Some(WeaponChoice::Next) => NEXT_WEAPON,
        Some(WeaponChoice::Previous) => PREVIOUS_WEAPON,
    };
    format!("{ticks} {forward} {right} {} {look} {}\n", turn.0 as i32, flags + WEAPON * weapon)
}

pub fn check(tick: u64, hash: u64) -> String {
    format!("hash {tick} {hash:016x}\n")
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
        (1..=VERSION).contains(&version),
        "{name}: this demo is version {version}, and this Pilaster reads up to version {VERSION}; update Pilaster"
    );
    let damaged =
        |number: usize| format!("{name}:{number}: this demo is damaged here; copy it again, or record another");
    let (number, header) = lines.next().unwrap_or((2, ""));
    let luggage: Luggage = serde_json::from_str(header).ok().with_context(|| damaged(number))?;
    let revision = luggage.revision.map_or(Some(Revision::FIRST), Revision::from_number).with_context(|| {
        format!("{name}: this demo needs a revision of the simulation that this Pilaster lacks; update Pilaster")
    })?;
    let mut demo = Demo { luggage, revision, runs: Vec::new(), checks: BTreeMap::new(), hash: None };
    let mut total: u64 = 0;
    while let Some((number, line)) = lines.next() {
        let is_last = lines.peek().is_none();
        if let Some(run) = parse_run(line) {
            total = total.saturating_add(run.0);
            demo.runs.push(run);
        } else if let Some((tick, hash)) = parse_check(line) {
            demo.checks.insert(tick, hash);
        } else if let Some(hash) = line.trim().strip_prefix("end ").and_then(parse_hash).filter(|_| is_last) {
            demo.hash = Some(hash);
        } else if !is_last || text.ends_with('\n') {
            // Half of a last line is no damage: it is what a power cut leaves.
            bail!(damaged(number));
        }
        ensure!(total <= MAX_TICKS, "{name}:{number}: this demo passes the limit of 24 hours");
    }
    Ok(demo)
}

fn parse_hash(text: &str) -> Option<u64> {
    u64::from_str_radix(text, 16).ok().filter(|_| text.len() == 16)
}

fn parse_check(line: &str) -> Option<(u64, u64)> {
    let (tick, hash) = line.trim().strip_prefix("hash ")?.split_once(' ')?;
    Some((tick.parse().ok()?, parse_hash(hash)?))
}

fn parse_run(line: &str) -> Option<(u64, Command)> {
    let [ticks, forward, right, turn, look, flags] =
        <[&str; 6]>::try_from(Vec::from_iter(line.split_whitespace())).ok()?;
    let (turn, flags) = (Angle(turn.parse::<i32>().ok()? as u32), flags.parse::<u8>().ok()?);
    let [no_clip, fire, operate, aim_assist] = FLAGS.map(|bit| flags & bit != 0);
    let weapon = match flags / WEAPON {
        0 => None,
        slot @ 1..NEXT_WEAPON => Some(WeaponChoice::Slot(slot)),
        NEXT_WEAPON => Some(WeaponChoice::Next),
        PREVIOUS_WEAPON => Some(WeaponChoice::Previous),
        _ => return None,
    };
    let (forward, right, look) = (forward.parse().ok()?, right.parse().ok()?, look.parse().ok()?);
    Some((ticks.parse().ok()?, Command { forward, right, turn, look, no_clip, fire, operate, aim_assist, weapon }))
}
