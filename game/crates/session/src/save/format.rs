//! A save's text, in version 2. It has four lines:
//!
//! 1. `pilaster save 2`
//! 2. The [`Header`], as JSON. The header is short, and the menus read nothing more.
//! 3. The [`SaveBody`], as JSON.
//! 4. `end`, and the SHA-256 of the lines between the first and the last.
//!
//! The types in this module, in [`marks`] and in [`sim::snapshot`] define the stored format.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use formats::{File, Library, fold_name};
use serde::{Deserialize, Serialize};
use sim::{Carry, Progress, Sim, Snapshot};

use super::envelope::{VERSION, VerifiedSave, parse_version};
use super::marks::{self, SavedMark};
use super::{
    MAX_BYTES, OpenedSave, SavePicture, Summary, WadCheck, damaged_message, format_play_time, read_file, version_1,
    wrong_wads_message,
};
use crate::campaign::{Campaign, GameOptions};
use crate::content::LaunchRules;
use crate::effects::Marks;
use crate::embedded::{EmbeddedFile, PatchMatch, RecordedPatches, WadIdentity, base_name};
use crate::files::sha256;
use crate::signatures::SAVE as SIGNATURE;
use crate::{files, fingerprint};

/// Titles are cut to this many characters, which keeps the first two lines within `MAX_HEADER_BYTES`.
const MAX_TITLE_CHARS: usize = 200;
const MAX_HEADER_BYTES: u64 = 32 << 10;

#[derive(Serialize, Deserialize)]
struct Header {
    map_title: String,
    skill_title: String,
    /// The ticks played in this map.
    ticks: u64,
    /// The ticks played before this map began.
    #[serde(default)]
    earlier_ticks: u64,
    health: i32,
    kills: u32,
    monsters: u32,
    is_test_run: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_after_fault: bool,
    /// The names of the gameplay plugins that the save needs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    gameplay_plugins: Vec<String>,
    /// A [`SavePicture`], as text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct SaveBody {
    map: SavedMap,
    /// The rules files, in the format of game.toml. Each file overrides the earlier ones.
    rules: Vec<EmbeddedFile>,
    wads: Vec<SavedWad>,
    #[serde(default)]
    patches: RecordedPatches,
    /// The skill as it was chosen, for the maps that follow.
    skill: Option<String>,
    no_monsters: bool,
    /// The health and inventory that the player entered the map with.
    entry: Option<Carry>,
    /// The game's hash, as 16 hex digits.
    hash: String,
    snapshot: Snapshot,
    /// The marks on walls and floors, oldest first. Older saves lack this field.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    marks: Vec<SavedMark>,
    /// The x and y of each mark on the automap, by its number. Older saves lack this field.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    automap_marks: BTreeMap<usize, [f64; 2]>,
    /// The bytes that each plugin keeps in the save, in Base64, by the plugin's name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    plugins: BTreeMap<String, String>,
    /// The gameplay plugins' states at the end of the map before. A restart of this map needs them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    gameplay_of_last_map: BTreeMap<String, Vec<u8>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedMap {
    Toml(EmbeddedFile),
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

/// All that a save is made from.
#[derive(Clone, Copy)]
pub struct SaveContents<'a> {
    pub campaign: &'a Campaign,
    pub sim: &'a Sim,
    pub marks: &'a Marks,
    pub picture: Option<&'a SavePicture>,
}

/// Returns the full text of a save of the game's current state.
pub fn to_text(SaveContents { campaign, sim, marks, picture }: SaveContents<'_>) -> Result<String> {
    let library = &campaign.library;
    let Progress { count: kills, total: monsters } = sim.tally().kills;
    let header = Header {
        map_title: sim.map().title.chars().take(MAX_TITLE_CHARS).collect(),
        skill_title: sim.rules()[sim.skill()].title.chars().take(MAX_TITLE_CHARS).collect(),
        ticks: sim.ticks(),
        earlier_ticks: campaign.earlier_ticks,
        health: sim.player_actor().health,
        kills,
        monsters,
        is_test_run: campaign.is_test_run,
        is_after_fault: campaign.is_after_fault,
        gameplay_plugins: campaign.gameplay.names.clone(),
        picture: picture.map(SavePicture::to_text).transpose()?,
    };
    let wads =
        library.wads().iter().map(|wad| SavedWad { name: base_name(wad), fingerprint: fingerprint::of_wad(wad) });
    let body = SaveBody {
        map: SavedMap::new(library, &sim.map().name)?,
        rules: EmbeddedFile::rules_of(library)?,
        wads: wads.collect(),
        patches: RecordedPatches::of(library),
        skill: campaign.options.skill.clone(),
        no_monsters: campaign.options.no_monsters,
        entry: campaign.entry.clone(),
        hash: format!("{:016x}", sim.hash()),
        snapshot: sim.snapshot(),
        marks: marks::to_saved(marks),
        gameplay_of_last_map: campaign.gameplay.last_map.clone(),
        automap_marks: (1..).zip(campaign.automap_marks).filter_map(|(number, mark)| Some((number, mark?))).collect(),
        plugins: campaign.plugin_data.iter().map(|(name, data)| (name.clone(), BASE64_STANDARD.encode(data))).collect(),
    };
    let content = format!("{}\n{}", serde_json::to_string(&header)?, serde_json::to_string(&body)?);
    let text = format!("{SIGNATURE}{VERSION}\n{content}\nend {}\n", sha256(content.as_bytes()));
    ensure!(text.len() as u64 <= MAX_BYTES, "the save would pass the limit of {} MiB", MAX_BYTES >> 20);
    Ok(text)
}

pub fn open(file: &File, library: &Library, check: WadCheck) -> Result<OpenedSave> {
    let name = &file.name;
    let VerifiedSave { version, content } = VerifiedSave::new(file)?;
    if version == version_1::VERSION {
        return version_1::open(name, &content, library, check);
    }
    let (header, body) = content.split_once('\n').with_context(|| damaged_message(name))?;
    let header: Header = serde_json::from_str(header).ok().with_context(|| damaged_message(name))?;
    let body: SaveBody = serde_json::from_str(body).ok().with_context(|| damaged_message(name))?;

    let options = GameOptions { skill: body.skill, no_monsters: body.no_monsters };
    let mut campaign = Campaign {
        entry: body.entry,
        is_test_run: header.is_test_run,
        is_after_fault: header.is_after_fault,
        earlier_ticks: header.earlier_ticks,
        ..Campaign::new(library.clone(), options)
    };
    campaign.gameplay.names = header.gameplay_plugins;
    campaign.gameplay.last_map = body.gameplay_of_last_map;
    for (plugin, data) in body.plugins {
        let data = BASE64_STANDARD.decode(data).ok().with_context(|| damaged_message(name))?;
        campaign.plugin_data.insert(plugin, data);
    }
    campaign.automap_marks = std::array::from_fn(|index| body.automap_marks.get(&(index + 1)).copied());
    campaign.library.replace_rules(body.rules.iter().map(|rules| rules.file(name)).collect())?;
    campaign.launch_rules = LaunchRules::of(&campaign.library);
    let map = match body.map {
        SavedMap::Toml(map) => {
            campaign.library.replace_map(&map.name, map.file(name));
            map.name
        }
        SavedMap::Wad { name: map, data } => {
            let wad = File::new(name.clone(), decompress_from_base64(&data).with_context(|| damaged_message(name))?);
            campaign.library.replace_wad_map(&wad)?;
            map
        }
    };
    let given = library.wads();
    let is_same = |(saved, given): (&SavedWad, &File)| {
        fold_name(&saved.name) == fold_name(&base_name(given)) || saved.fingerprint == fingerprint::of_wad(given)
    };
    let has_same_wads = || body.wads.len() == given.len() && body.wads.iter().zip(given).all(is_same);
    if check == WadCheck::SameWads && !has_same_wads() {
        bail!(wrong_wads_message(name, &Vec::from_iter(body.wads.iter().map(|wad| wad.name.as_str())), given));
    }
    if check == WadCheck::SameWads {
        body.patches.check(name, library, PatchMatch::NameOrContent)?;
    }
    let hash = u64::from_str_radix(&body.hash, 16).ok();
    let marks = marks::from_saved(&body.marks);
    Ok(OpenedSave { name: name.clone(), campaign, map, snapshot: body.snapshot, marks, hash })
}

/// The WADs that a save was made on.
pub fn recorded_wads(file: &File) -> Result<Vec<WadIdentity>> {
    #[derive(Deserialize)]
    struct OnlyWads {
        wads: Vec<WadIdentity>,
    }
    let VerifiedSave { version, content } = VerifiedSave::new(file)?;
    if version == version_1::VERSION {
        return version_1::recorded_wads(&file.name, &content);
    }
    let body = content.split_once('\n').and_then(|(_, body)| serde_json::from_str::<OnlyWads>(body).ok());
    Ok(body.with_context(|| damaged_message(&file.name))?.wads)
}

/// Reads a save's summary. For the current version, only the start of the file is read.
pub fn read_summary(path: &Path) -> Result<Summary> {
    let name = path.display().to_string();
    let start = BufReader::new(files::open(path)?.take(MAX_HEADER_BYTES));
    let mut lines = start.lines().map_while(Result::ok).filter(|line| !line.trim().is_empty());
    if parse_version(&name, lines.next().as_deref())? == version_1::VERSION {
        return version_1::summary(&name, &VerifiedSave::new(&read_file(path)?)?.content);
    }
    let header = lines.next().and_then(|line| serde_json::from_str::<Header>(&line).ok());
    let Header {
        map_title,
        skill_title,
        ticks,
        earlier_ticks,
        health,
        kills,
        monsters,
        is_test_run,
        is_after_fault: _,
        gameplay_plugins,
        picture,
    } = header.with_context(|| damaged_message(&name))?;
    let played = format_play_time(earlier_ticks.saturating_add(ticks));
    let mut details = format!("{skill_title}. {played} played, health {health}, {kills} of {monsters} killed.");
    if !gameplay_plugins.is_empty() {
        details += &format!(" Needs {}.", gameplay_plugins.join(", "));
    }
    Ok(Summary {
        title: map_title,
        details,
        is_test_run,
        gameplay_plugins,
        picture: picture.as_deref().and_then(SavePicture::from_text),
    })
}

impl SavedMap {
    fn new(library: &Library, name: &str) -> Result<Self> {
        match library.map_file(name) {
            Some(file) => Ok(Self::Toml(EmbeddedFile::new(name, file)?)),
            None => Ok(Self::Wad { name: name.to_owned(), data: compress_to_base64(&library.map_as_wad(name)?)? }),
        }
    }
}

fn compress_to_base64(bytes: &[u8]) -> Result<String> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes)?;
    Ok(BASE64_STANDARD.encode(encoder.finish()?))
}

/// Gives `None` for data that is damaged, or that would unpack to more than a save may hold.
fn decompress_from_base64(data: &str) -> Option<Vec<u8>> {
    let packed = BASE64_STANDARD.decode(data).ok()?;
    let mut bytes = Vec::new();
    ZlibDecoder::new(packed.as_slice()).take(MAX_BYTES + 1).read_to_end(&mut bytes).ok()?;
    (bytes.len() as u64 <= MAX_BYTES).then_some(bytes)
}
