//! The ways in which a session can begin.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use formats::{File, Library, fold_name};
use pilaster_api::gameplay::GameplayPlugin;

use super::{Demos, GameFiles, SaveState, SavedState, Session, ShownCards};
use crate::campaign::{Campaign, GameOptions};
use crate::content::{self, BaseGameSearch, ContentOptions, LaunchOptions, LoadedFiles, StartMap};
use crate::demo::{OpenedDemo, Playback, Prefer};
use crate::effects::EffectOptions;
use crate::embedded::{WadIdentity, search_for_recorded};
use crate::gameplay::with_plugins_files;
use crate::level::{ActiveLevel, Pictures};
use crate::save::{self, OpenedSave, WadCheck};

/// Loads the files for play. Warns of the lumps in them that are not read, and of missing art for the screens.
fn load_for_play(options: &ContentOptions, gameplay: &[GameplayPlugin]) -> Result<LoadedFiles> {
    let mut files = content::load_with(options)?;
    // The game's rules may name a plugin's things, and so can be read only together with the plugin's.
    let with_plugins = with_plugins_files(&files.library, gameplay)?;
    let own_library = std::mem::replace(&mut files.library, with_plugins);
    for warning in files.unread_warnings().chain(files.interface_warnings()?) {
        log::warn!("{warning}");
    }
    files.library = own_library;
    Ok(files)
}

/// The files for a demo or a save that was made on `wads`. A base game is looked for only if it was made on one.
fn files_for_recording(paths: &[PathBuf], wads: &[WadIdentity]) -> ContentOptions {
    ContentOptions::new(paths, search_for_recorded(wads))
}

fn title_demo(library: &Library, name: &Path) -> Option<File> {
    let name = fold_name(&name.to_string_lossy());
    library.episode().demos.iter().find(|demo| demo.name == name).map(|demo| demo.file.clone())
}

fn title_demo_hint(library: &Library) -> String {
    let names = Vec::from_iter(library.episode().demos.iter().map(|demo| demo.name.as_str()));
    if names.is_empty() {
        "this game has no title demos, so name a file from --record".into()
    } else {
        format!("name a file from --record, or a title demo: {}", names.join(", "))
    }
}

#[doc(hidden)]
impl Session {
    fn new(files: GameFiles, campaign: Campaign, level: ActiveLevel) -> Self {
        Self {
            files: GameFiles { no_monsters: campaign.options.no_monsters, ..files },
            start: SavedState::new(&campaign, &level),
            campaign,
            level,
            phase_age: Duration::ZERO,
            cards: ShownCards::default(),
            demos: Demos::default(),
            saves: SaveState::default(),
            effect_options: EffectOptions::default(),
            pending_events: Vec::new(),
        }
    }

    /// Begins in the chosen map, or else in the first.
    pub fn begin(content: &ContentOptions, map: Option<&StartMap>, options: GameOptions) -> Result<Self> {
        Self::begin_with(&[], content, map, options)
    }

    /// Like [`begin`](Self::begin), with gameplay plugins.
    pub fn begin_with(
        gameplay: &[GameplayPlugin],
        content: &ContentOptions,
        map: Option<&StartMap>,
        options: GameOptions,
    ) -> Result<Self> {
        let files = load_for_play(content, gameplay)?;
        let map = map.map(|map| map.name_in(&files.library)).transpose()?;
        let mut campaign = Campaign::with_gameplay(&files.library, options, gameplay)?;
        campaign.is_test_run |= map.is_some();
        let level = ActiveLevel::load(&campaign, map.as_deref(), Pictures::Load)?;
        campaign.options.check(level.sim.rules())?;
        Ok(Self::new(GameFiles::new(&files, gameplay, Pictures::Load), campaign, level))
    }

    /// Begins in the named map of just these files, or else in the first.
    pub fn in_map(paths: &[PathBuf], map: Option<&str>, options: GameOptions) -> Result<Self> {
        let map = map.map(|name| StartMap::Named(name.to_owned()));
        Self::begin(&ContentOptions::new(paths, BaseGameSearch::Off), map.as_ref(), options)
    }

    /// Begins in the built-in game's first map with no monsters, for trying plugins and settings.
    pub fn for_checks() -> Result<Self> {
        Self::in_map(&[], None, GameOptions { no_monsters: true, ..GameOptions::default() })
    }

    /// Begins one map of a campaign, with no pictures.
    pub fn without_pictures(campaign: &Campaign, map: &str) -> Result<Self> {
        let level = ActiveLevel::load(campaign, Some(map), Pictures::Skip)?;
        let files = LoadedFiles::without_user_files(campaign.library.clone());
        Ok(Self::new(GameFiles::new(&files, &campaign.gameplay.plugins, Pictures::Skip), campaign.clone(), level))
    }

    /// Begins the library's first map, for the editor. Nothing is saved.
    pub fn for_playtest(gameplay: &[GameplayPlugin], library: Library, options: GameOptions) -> Result<Self> {
        let campaign = Campaign::with_gameplay(&library, options, gameplay)?;
        let level = ActiveLevel::load(&campaign, None, Pictures::Load)?;
        let files = GameFiles::new(&LoadedFiles::without_user_files(library), gameplay, Pictures::Load);
        Ok(Self::new(GameFiles { is_playtest: true, ..files }, campaign, level))
    }

    /// Goes to the title screen, if the game has one.
    #[must_use]
    pub fn at_title(mut self) -> Self {
        self.set_phase(self.first_phase());
        self
    }

    /// Begins a demo, to be watched. The demo's own maps and rules win over those in the files.
    ///
    /// `demo` is a file, or else the name of one of the game's title demos.
    pub fn watch_demo(demo: &Path, paths: &[PathBuf]) -> Result<Self> {
        Self::watch_demo_with(&[], demo, paths)
    }

    /// Like [`watch_demo`](Self::watch_demo). The demo takes those of the gameplay plugins that it was made with.
    pub fn watch_demo_with(gameplay: &[GameplayPlugin], demo: &Path, paths: &[PathBuf]) -> Result<Self> {
        if demo.is_file() {
            let file = Playback::read(demo)?;
            let files = load_for_play(&files_for_recording(paths, &Playback::recorded_wads(&file)?), gameplay)?;
            return Self::with_demo(gameplay, &file, files, Prefer::Demo, Pictures::Load);
        }
        let files = load_for_play(&ContentOptions::new(paths, BaseGameSearch::Off), gameplay)?;
        let file = match title_demo(&files.library, demo) {
            Some(file) => file,
            None if demo.exists() => Playback::read(demo)?,
            None => Playback::read(demo).map_err(|error| anyhow!("{error:#}; {}", title_demo_hint(&files.library)))?,
        };
        Self::with_demo(gameplay, &file, files, Prefer::Demo, Pictures::Load)
    }

    /// Begins one of the built-in game's title demos, whatever files there are in the working folder.
    pub fn watch_title_demo(name: &Path) -> Result<Self> {
        let files = load_for_play(&ContentOptions::default(), &[])?;
        let file = title_demo(&files.library, name).context("the built-in game has no such demo")?;
        Self::with_demo(&[], &file, files, Prefer::Demo, Pictures::Load)
    }

    /// Begins a demo with no pictures. The maps and rules in the files win over the demo's own.
    pub fn replay_demo(gameplay: &[GameplayPlugin], demo: &File, paths: &[PathBuf]) -> Result<Self> {
        let files = content::load_with(&files_for_recording(paths, &Playback::recorded_wads(demo)?))?;
        Self::with_demo(gameplay, demo, files, Prefer::Files, Pictures::Skip)
    }

    fn with_demo(
        gameplay: &[GameplayPlugin],
        demo: &File,
        files: LoadedFiles,
        prefer: Prefer,
        pictures: Pictures,
    ) -> Result<Self> {
        let game_files = GameFiles::new(&files, gameplay, pictures);
        let OpenedDemo { playback, mut campaign, first_map } = Playback::open(demo, files, prefer)?;
        campaign.find_gameplay(gameplay, &demo.name)?;
        let level = ActiveLevel::load(&campaign, Some(&first_map), pictures)?;
        let mut session = Self::new(game_files, campaign, level);
        session.demos.playback = Some(playback);
        Ok(session)
    }

    /// Goes on from a save that the user has named.
    pub fn from_save(path: &Path, paths: &[PathBuf]) -> Result<Self> {
        Self::from_save_with(&[], path, paths)
    }

    /// Like [`from_save`](Self::from_save). The save takes those of the gameplay plugins that it was made with.
    pub fn from_save_with(gameplay: &[GameplayPlugin], path: &Path, paths: &[PathBuf]) -> Result<Self> {
        let file = save::read_file(path)?;
        let files = load_for_play(&files_for_recording(paths, &save::recorded_wads(&file)?), gameplay)?;
        let save = OpenedSave::open(&file, &files.library, WadCheck::SameWads)?.with_gameplay(gameplay)?;
        let level = save.resume(Pictures::Load)?;
        let mut session = Self::new(GameFiles::new(&files, gameplay, Pictures::Load), save.campaign, level);
        session.saves.note_save(path.to_owned());
        session.announce_unused_gameplay();
        Ok(session)
    }

    /// Opens a save with no pictures. Also gives the hash that the save has recorded, if it has one.
    pub fn replay_save(gameplay: &[GameplayPlugin], file: &File, paths: &[PathBuf]) -> Result<(Self, Option<u64>)> {
        let files = content::load_with(&files_for_recording(paths, &save::recorded_wads(file)?))?;
        let save = OpenedSave::open(file, &files.library, WadCheck::SameWads)?.with_gameplay(gameplay)?;
        let level = save.resume(Pictures::Skip)?;
        Ok((Self::new(GameFiles::new(&files, gameplay, Pictures::Skip), save.campaign, level), save.hash))
    }

    /// Leaves this game for another game's files. If those cannot be opened, nothing changes.
    ///
    /// Add-ons go over the base game in use, if that fits them.
    pub fn switch_to(&mut self, paths: &[PathBuf], data_folder: Option<&Path>) -> Result<()> {
        let preferred = self.files.paths.iter().filter(|path| content::is_base_game(path)).cloned().collect();
        let content = ContentOptions {
            // The compatibility level was chosen for the files that are being left.
            launch: LaunchOptions { compatibility: None, ..self.files.launch.clone() },
            ..ContentOptions::new(paths, BaseGameSearch::BestFit { preferred })
        };
        let options = GameOptions { no_monsters: self.files.no_monsters, ..GameOptions::default() };
        let other = Self::begin_with(&self.files.gameplay, &content, None, options)?.at_title();
        let saved = self.save_before_leaving();
        self.end_demos("another game has been opened");
        self.files = other.files;
        self.start = other.start;
        self.demos.next_title_demo = 0;
        let phase = other.level.phase;
        self.enter_campaign(other.campaign, other.level, phase);
        self.keep_saves_in(data_folder);
        self.announce_files();
        self.report(saved);
        Ok(())
    }

    /// Tells the player what they should know about the files that have just been opened.
    pub fn announce_files(&mut self) {
        self.note_game_files();
        for warning in self.files.library.ignored_lumps().iter().map(ToString::to_string) {
            self.notify("files", warning);
        }
        for (topic, notice) in self.files.notices.clone() {
            self.notify(topic, notice);
        }
        let missing = self.level.sim.map().next.as_ref().filter(|next| !self.campaign.library.has_map(next));
        if let Some(next) = missing
            && self.saves.retry_save.is_some()
        {
            let notice = format!("The next map, {next}, is missing. To reach it, give the game's folder after --load");
            self.notify("files", notice);
        }
    }
}
