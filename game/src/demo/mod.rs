//! Demos: the commands of a game, with the maps and rules that give them their meaning.

mod format;
mod recorder;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use format::{Carried, Wad};
pub use format::{Demo, Header};
use formats::{File, Library, LoadedMap, fold};
pub use recorder::Recorder;
use sha2::{Digest, Sha256};
use sim::{Command, Sim};

use crate::files::{self, Stack};

const MAX_BYTES: u64 = 512 << 20;

/// Whose maps and rules count where a demo and the files given both have some.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prefer {
    Demo,
    Files,
}

impl Header {
    pub fn of(library: &Library, map: &str) -> Result<Self> {
        let carried =
            |name: &str, file: &File| Ok(Carried { name: name.to_owned(), text: file.text()?.as_str().to_owned() });
        Ok(Self {
            map: map.to_owned(),
            maps: library.map_file(map).map(|file| carried(map, file)).into_iter().collect::<Result<_>>()?,
            rules: library.rules().iter().map(|file| carried(&base_name(file), file)).collect::<Result<_>>()?,
            wads: library.wads().iter().map(Wad::of).collect(),
        })
    }
}

/// A demo is shared, and its maker's folders are nobody's business.
fn base_name(file: &File) -> String {
    Path::new(&file.name).file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Wad {
    fn of(file: &File) -> Self {
        Self {
            name: base_name(file),
            sha256: Sha256::digest(file.bytes.as_slice()).iter().map(|byte| format!("{byte:02x}")).collect(),
        }
    }
}

/// A demo, ready to be played.
pub struct Playback {
    name: String,
    demo: Demo,
    /// With other maps or rules, it may well end elsewhere.
    has_other_files: bool,
    /// The run in hand, and how many of its ticks have been played.
    place: (usize, u64),
}

impl Playback {
    pub fn open(path: &Path, paths: &[PathBuf], prefer: Prefer) -> Result<(Self, LoadedMap)> {
        let file = files::read(path, MAX_BYTES, "a demo")?;
        ensure!(!formats::is_wad(&file.bytes), "{}: this is a WAD; give the demo first, and then its WADs", file.name);
        let demo = format::parse(&file.name, &String::from_utf8_lossy(&file.bytes))?;
        if demo.hash.is_none() {
            log::warn!("{}: this recording was cut short, and is played as far as it goes", file.name);
        }
        let Stack { mut library, own_rules, has_toml_maps } = files::stack(paths)?;
        check_wads(&file.name, &demo.header.wads, library.wads())?;

        let carried =
            |carried: &Carried| File::new(format!("{} in {}", carried.name, file.name), carried.text.clone().into());
        let own_rules = if prefer == Prefer::Files { own_rules } else { Vec::new() };
        library
            .replace_rules(&Vec::from_iter(demo.header.rules.iter().map(carried).chain(own_rules.iter().cloned())))?;
        let takes_own_maps = prefer == Prefer::Files && has_toml_maps;
        if !takes_own_maps {
            demo.header.maps.iter().for_each(|map| library.add_map(&map.name, carried(map)));
        }
        // One map alone stands in for the demo's, whatever it is called.
        let names = Vec::from_iter(library.map_names());
        let name = if takes_own_maps && names.len() == 1 { names[0] } else { &demo.header.map };
        ensure!(
            names.iter().any(|own| fold(own) == fold(name)),
            "{}: it was made on the map {name:?}, and the files given have only {}",
            file.name,
            names.join(", ")
        );
        let loaded = library.load(Some(name))?;
        let has_other_files = takes_own_maps || !own_rules.is_empty();
        Ok((Self { name: file.name, demo, has_other_files, place: (0, 0) }, loaded))
    }

    pub fn next_command(&mut self) -> Option<Command> {
        while self.place.1 == self.demo.runs.get(self.place.0)?.0 {
            self.place = (self.place.0 + 1, 0);
        }
        self.place.1 += 1;
        Some(self.demo.runs[self.place.0].1)
    }

    /// After the last command: whether it ended as it was recorded, where that is known.
    pub fn check_ending(&self, sim: &Sim) -> Option<bool> {
        let is_same = self.demo.hash? == sim.hash();
        if !is_same && !self.has_other_files {
            log::warn!(
                "{}: it did not end as it was recorded; it may have been edited, or made by another release",
                self.name
            );
        }
        Some(is_same)
    }
}

fn check_wads(demo: &str, wanted: &[Wad], given: &[File]) -> Result<()> {
    let names = Vec::from_iter(wanted.iter().map(|wad| wad.name.as_str())).join(" ");
    let hashes = Vec::from_iter(given.iter().map(|file| Wad::of(file).sha256));
    let stranger = given.iter().zip(&hashes).find(|(_, hash)| !wanted.iter().any(|wad| wad.sha256 == **hash));
    match stranger {
        _ if wanted.iter().map(|wad| &wad.sha256).eq(&hashes) => Ok(()),
        Some((file, _)) if wanted.is_empty() => bail!("{demo}: it was made with no WAD; leave out {}", file.name),
        Some((file, _)) => bail!(
            "{demo}: it was made on {names}, and {} is another WAD or another version; give the same files",
            file.name
        ),
        None => bail!("{demo}: it was made on {names}; give just those WADs, in that order"),
    }
}
