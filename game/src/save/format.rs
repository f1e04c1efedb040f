//! A save's text, in version 2. It has four lines:
//!
//! 1. `pilaster save 2`
//! 2. The [`Header`], as JSON. It is short, and is all that the menus read.
//! 3. The [`Body`], as JSON.
//! 4. `end`, and the SHA-256 of the lines between the first and the last.
//!
//! These types and [`sim::snapshot`] are the format.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use formats::{File, Library, fold};
use serde::{Deserialize, Serialize};
use sim::{Carry, Sim, Snapshot};

use super::{MAX_BYTES, OpenedSave, Summary, WadCheck, clock, damaged, other_wads, read_file, version_1};
use crate::course::{Course, Terms};
use crate::luggage::{Carried, base_name, sha256};
use crate::{files, fingerprint};

const SIGNATURE: &str = "pilaster save ";
const VERSION: u32 = 2;
/// Titles are cut to this many characters, which keeps the first two lines within `MAX_HEADER_BYTES`.
const LONGEST_TITLE: usize = 200;
const MAX_HEADER_BYTES: u64 = 4096;

#[derive(Serialize, Deserialize)]
struct Header {
    map_title: String,
    skill_title: String,
    ticks: u64,
    health: i32,
    kills: u32,
    monsters: u32,
    is_test_run: bool,
}

#[derive(Serialize, Deserialize)]
struct Body {
    map: SavedMap,
    /// In the format of game.toml, each over those before.
    rules: Vec<Carried>,
    wads: Vec<SavedWad>,
    /// The skill as it was chosen, for the maps that follow.
    skill: Option<String>,
    no_monsters: bool,
    /// What the player came into the map with.
    entry: Option<Carry>,
    /// The game's hash, as 16 hex digits.
    hash: String,
    snapshot: Snapshot,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedMap {
    Toml(Carried),
    /// A WAD that holds only this map, compressed with zlib and written in Base64.
    Wad {
        name: String,
        data: String,
    },
}

#[derive(Serialize, Deserialize)]
struct SavedWad {
    name: String,
    fingerprint: String,
}

/// Whether a file that begins with these bytes is a save.
pub fn is_save(start: &[u8]) -> bool {
    start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).starts_with(SIGNATURE.as_bytes())
}

/// The whole text of a save of the game as it stands.
pub fn to_text(course: &Course, sim: &Sim) -> Result<String> {
    let library = &course.library;
    let [kills, monsters] = sim.tally().kills;
    let header = Header {
        map_title: sim.map().title.chars().take(LONGEST_TITLE).collect(),
        skill_title: sim.rules()[sim.skill()].title.chars().take(LONGEST_TITLE).collect(),
        ticks: sim.ticks(),
        health: sim.avatar().health,
        kills,
        monsters,
        is_test_run: course.is_test_run,
    };
    let wads =
        library.wads().iter().map(|wad| SavedWad { name: base_name(wad), fingerprint: fingerprint::of_wad(wad) });
    let body = Body {
        map: SavedMap::new(library, &sim.map().name)?,
        rules: Carried::rules_of(library)?,
        wads: wads.collect(),
        skill: course.terms.skill.clone(),
        no_monsters: course.terms.no_monsters,
        entry: course.entry.clone(),
        hash: format!("{:016x}", sim.hash()),
        snapshot: sim.snapshot(),
    };
    let content = format!("{}\n{}", serde_json::to_string(&header)?, serde_json::to_string(&body)?);
    let text = format!("{SIGNATURE}{VERSION}\n{content}\nend {}\n", sha256(content.as_bytes()));
    ensure!(text.len() as u64 <= MAX_BYTES, "the save would pass the limit of {} MiB", MAX_BYTES >> 20);
    Ok(text)
}

pub fn open(file: &File, library: &Library, check: WadCheck) -> Result<OpenedSave> {
    let name = &file.name;
    let Checked { version, content } = Checked::new(file)?;
    if version == version_1::VERSION {
        return version_1::open(name, &content, library, check);
    }
    let (header, body) = content.split_once('\n').with_context(|| damaged(name))?;
    let header: Header = serde_json::from_str(header).ok().with_context(|| damaged(name))?;
    let body: Body = serde_json::from_str(body).ok().with_context(|| damaged(name))?;

    let terms = Terms { skill: body.skill, no_monsters: body.no_monsters };
    let mut course =
        Course { entry: body.entry, is_test_run: header.is_test_run, ..Course::new(library.clone(), terms) };
    course.library.replace_rules(body.rules.iter().map(|rules| rules.file(name)).collect())?;
    let map = match body.map {
        SavedMap::Toml(map) => {
            course.library.replace_map(&map.name, map.file(name));
            map.name
        }
        SavedMap::Wad { name: map, data } => {
            let wad = File::new(name.clone(), unpack_bytes(&data).with_context(|| damaged(name))?);
            course.library.replace_wad_map(&wad)?;
            map
        }
    };
    let given = library.wads();
    let is_same = |(saved, given): (&SavedWad, &File)| {
        fold(&saved.name) == fold(&base_name(given)) || saved.fingerprint == fingerprint::of_wad(given)
    };
    let has_same_wads = || body.wads.len() == given.len() && body.wads.iter().zip(given).all(is_same);
    if check == WadCheck::SameWads && !has_same_wads() {
        bail!(other_wads(name, &Vec::from_iter(body.wads.iter().map(|wad| wad.name.as_str())), given));
    }
    let hash = u64::from_str_radix(&body.hash, 16).ok();
    Ok(OpenedSave { name: name.clone(), course, map, snapshot: body.snapshot, hash })
}

/// Reads only the start of the file, unless the save is of version 1, which has no header.
pub fn read_summary(path: &Path) -> Result<Summary> {
    let name = path.display().to_string();
    let start = BufReader::new(files::open(path)?.take(MAX_HEADER_BYTES));
    let mut lines = start.lines().map_while(Result::ok).filter(|line| !line.trim().is_empty());
    if parse_version(&name, lines.next().as_deref())? == version_1::VERSION {
        return version_1::summary(&name, &Checked::new(&read_file(path)?)?.content);
    }
    let header = lines.next().and_then(|line| serde_json::from_str::<Header>(&line).ok());
    let Header { map_title, skill_title, ticks, health, kills, monsters, is_test_run } =
        header.with_context(|| damaged(&name))?;
    let details = format!("{skill_title}. {} played, health {health}, {kills} of {monsters} killed.", clock(ticks));
    Ok(Summary { title: map_title, details, is_test_run })
}

/// A save whose version is known and whose checksum is right. Every version has the same first and last line.
pub struct Checked {
    pub version: u32,
    /// The lines between the first and the last.
    pub content: String,
}

impl Checked {
    pub fn new(file: &File) -> Result<Self> {
        let text = String::from_utf8_lossy(&file.bytes);
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let version = parse_version(&file.name, lines.next())?;
        let sum = lines.next_back().and_then(|line| line.strip_prefix("end "));
        let content = Vec::from_iter(lines).join("\n");
        ensure!(sum == Some(&sha256(content.as_bytes())), damaged(&file.name));
        Ok(Self { version, content })
    }
}

fn parse_version(name: &str, first_line: Option<&str>) -> Result<u32> {
    let number = first_line.and_then(|line| line.trim_start_matches('\u{feff}').trim().strip_prefix(SIGNATURE));
    let version = number.and_then(|number| number.parse::<u32>().ok());
    let version = version
        .with_context(|| format!("{name}: this is not a Pilaster save, or its start is damaged; load another"))?;
    ensure!(
        (1..=VERSION).contains(&version),
        "{name}: this save is version {version}, and this Pilaster reads up to version {VERSION}; update Pilaster"
    );
    Ok(version)
}

impl SavedMap {
    fn new(library: &Library, name: &str) -> Result<Self> {
        match library.map_file(name) {
            Some(file) => Ok(Self::Toml(Carried::new(name, file)?)),
            None => Ok(Self::Wad { name: name.to_owned(), data: pack_bytes(&library.map_as_wad(name)?)? }),
        }
    }
}

fn pack_bytes(bytes: &[u8]) -> Result<String> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes)?;
    Ok(BASE64_STANDARD.encode(encoder.finish()?))
}

/// Gives `None` for data that is damaged, or that would unpack to more than a save may hold.
fn unpack_bytes(data: &str) -> Option<Vec<u8>> {
    let packed = BASE64_STANDARD.decode(data).ok()?;
    let mut bytes = Vec::new();
    ZlibDecoder::new(packed.as_slice()).take(MAX_BYTES + 1).read_to_end(&mut bytes).ok()?;
    (bytes.len() as u64 <= MAX_BYTES).then_some(bytes)
}
