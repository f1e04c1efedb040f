//! A demo's text: a line with its version, a line of JSON, and a line for each run of equal commands, with a hash of
//! the game every few seconds. Lines are only appended, so a demo that was cut short still plays up to the cut.
//!
//! Version 1 is version 2 without the periodic hashes, and without the simulation's revision.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use sim::{Command, Revision, WeaponChoice};
use world::{Angle, TICKS_PER_SECOND};

use crate::campaign::Campaign;
use crate::embedded::EmbeddedContent;
use crate::signatures::DEMO as SIGNATURE;

const VERSION: u32 = 2;
/// The longest demo allowed: 24 hours.
pub const MAX_TICKS: u64 = 24 * 60 * 60 * TICKS_PER_SECOND as u64;

/// The flag bits in a command's last number. That number divided by `WEAPON_MULTIPLIER` is the weapon choice.
const FLAGS: [u8; 4] = [1, 2, 4, 8];
const WEAPON_MULTIPLIER: u8 = 16;
const NEXT_WEAPON: u8 = 10;
const PREVIOUS_WEAPON: u8 = 11;

/// One command that is repeated for a number of ticks.
#[derive(Clone, Copy, Default)]
pub struct CommandRun {
    pub ticks: u64,
    pub command: Command,
}

/// The line of JSON.
#[derive(Serialize, Deserialize)]
pub struct DemoHeader {
    #[serde(flatten)]
    embedded: EmbeddedContent,
    /// The names of the gameplay plugins that the demo needs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    gameplay_plugins: Vec<String>,
}

impl DemoHeader {
    /// The header has at most `max_maps` maps, starting at `map`.
    pub fn new(campaign: &Campaign, map: &str, max_maps: usize) -> Result<Self> {
        let embedded = EmbeddedContent::new(campaign, map, max_maps)?;
        Ok(Self { embedded, gameplay_plugins: campaign.gameplay.names.clone() })
    }
}

pub struct Demo {
    pub embedded: EmbeddedContent,
    pub gameplay_plugins: Vec<String>,
    /// The recorded commands, run-length encoded.
    pub runs: Vec<CommandRun>,
    pub revision: Revision,
    /// The game's hash at some ticks, keyed by the number of ticks played.
    pub checks: BTreeMap<u64, u64>,
    /// The game's hash after the last tick. `None` if the recording was cut short.
    pub hash: Option<u64>,
}

pub fn header_lines(header: &DemoHeader) -> Result<String> {
    Ok(format!("{SIGNATURE}{VERSION}\n{}\n", serde_json::to_string(header)?))
}

pub fn run_line(CommandRun { ticks, command }: CommandRun) -> String {
    let Command { forward, right, turn, look, no_clip, fire, operate, aim_assist, weapon } = command;
    let flags: u8 =
        FLAGS.iter().zip([no_clip, fire, operate, aim_assist]).map(|(bit, is_set)| bit * u8::from(is_set)).sum();
    let weapon = match weapon {
        None => 0,
        Some(WeaponChoice::Slot(slot)) => slot,
        Some(WeaponChoice::Next) => NEXT_WEAPON,
        Some(WeaponChoice::Previous) => PREVIOUS_WEAPON,
    };
    format!("{ticks} {forward} {right} {} {look} {}\n", turn.0 as i32, flags + WEAPON_MULTIPLIER * weapon)
}

pub fn hash_line(tick: u64, hash: u64) -> String {
    format!("hash {tick} {hash:016x}\n")
}

pub fn end_line(hash: u64) -> String {
    format!("end {hash:016x}\n")
}

pub fn parse(name: &str, text: &str) -> Result<Demo> {
    let text = formats::text::strip_bom(text);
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
    let DemoHeader { embedded, gameplay_plugins } =
        serde_json::from_str(header).ok().with_context(|| damaged(number))?;
    let revision = embedded.revision.map_or(Some(Revision::FIRST), Revision::from_number).with_context(|| {
        format!("{name}: this demo needs a revision of the simulation that this Pilaster lacks; update Pilaster")
    })?;
    let mut demo = Demo { embedded, gameplay_plugins, revision, runs: Vec::new(), checks: BTreeMap::new(), hash: None };
    let mut total: u64 = 0;
    while let Some((number, line)) = lines.next() {
        let is_last = lines.peek().is_none();
        if let Some(run) = parse_run(line) {
            total = total.saturating_add(run.ticks);
            demo.runs.push(run);
        } else if let Some((tick, hash)) = parse_check(line) {
            demo.checks.insert(tick, hash);
        } else if let Some(hash) = line.trim().strip_prefix("end ").and_then(parse_hash).filter(|_| is_last) {
            demo.hash = Some(hash);
        } else if !is_last || text.ends_with('\n') {
            // An incomplete last line is accepted, because a power cut can leave one.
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

fn parse_run(line: &str) -> Option<CommandRun> {
    let [ticks, forward, right, turn, look, flags] =
        <[&str; 6]>::try_from(Vec::from_iter(line.split_whitespace())).ok()?;
    let (turn, flags) = (Angle(turn.parse::<i32>().ok()? as u32), flags.parse::<u8>().ok()?);
    let [no_clip, fire, operate, aim_assist] = FLAGS.map(|bit| flags & bit != 0);
    let weapon = match flags / WEAPON_MULTIPLIER {
        0 => None,
        slot @ 1..NEXT_WEAPON => Some(WeaponChoice::Slot(slot)),
        NEXT_WEAPON => Some(WeaponChoice::Next),
        PREVIOUS_WEAPON => Some(WeaponChoice::Previous),
        _ => return None,
    };
    let (forward, right, look) = (forward.parse().ok()?, right.parse().ok()?, look.parse().ok()?);
    let command = Command { forward, right, turn, look, no_clip, fire, operate, aim_assist, weapon };
    Some(CommandRun { ticks: ticks.parse().ok()?, command })
}
