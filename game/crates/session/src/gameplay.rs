//! The gameplay plugins of one run: their files, the check of the rules that name them, and their start in each map.
//!
//! A run keeps the plugins that it began with. A new game takes all that are loaded, and a save or a demo takes just
//! those that it names. This crate is given plugins, and never loads one.

use anyhow::{Result, anyhow, bail, ensure};
use formats::{File, FolderFile, Library, fold_name, unknown_name_message};
use pilaster_api::gameplay::GameplayPlugin;
use sim::{GameplayStates, Sim};
use world::rules::{BehaviourCall, StepId, ThingRule};
use world::{Rules, TypeRef};

const RULES_PATH: &str = "game.toml";
const SOUNDS_FOLDER: &str = "sounds/";
const SPRITES_FOLDER: &str = "sprites/";
const WAD_SPRITE_NAME_LENGTH: usize = 4;

#[derive(Clone, Default)]
pub struct RunGameplay {
    /// The names of the plugins that the run needs. A map cannot start until `plugins` has them all.
    pub names: Vec<String>,
    pub plugins: Vec<GameplayPlugin>,
    /// The plugins' states at the end of the map before this one.
    pub last_map: GameplayStates,
}

impl RunGameplay {
    /// The plugins of a new game.
    pub fn of(plugins: &[GameplayPlugin]) -> Self {
        let plugins = in_running_order(plugins.to_vec());
        Self { names: plugins.iter().map(|plugin| plugin.name.clone()).collect(), plugins, ..Self::default() }
    }

    /// Finds the plugins that a save or a demo names, and adds their sprites and sounds to its library. `owner` is the
    /// file's name.
    pub fn find(&mut self, available: &[GameplayPlugin], library: &mut Library, owner: &str) -> Result<()> {
        let find = |name: &String| available.iter().find(|plugin| plugin.is_named(name)).cloned();
        let missing = Vec::from_iter(self.names.iter().filter(|name| find(name).is_none()).map(String::as_str));
        let flags = Vec::from_iter(missing.iter().map(|name| format!("--plugin {name}"))).join(" ");
        let noun = if missing.len() == 1 { "plugin" } else { "plugins" };
        ensure!(missing.is_empty(), "{owner}: it needs the gameplay {noun} {}; add `{flags}`", missing.join(", "));

        self.plugins = in_running_order(self.names.iter().filter_map(find).collect());
        self.names = self.plugins.iter().map(|plugin| plugin.name.clone()).collect();
        if !self.plugins.is_empty() {
            let own_rules = library.rules().to_vec();
            *library = with_plugins_files(library, &self.plugins)?;
            library.replace_rules(own_rules)?;
        }
        Ok(())
    }

    pub fn start(&self, sim: &mut Sim, library: &Library) -> Result<()> {
        ensure!(self.plugins.len() == self.names.len(), "this game needs the plugins {}", self.names.join(", "));
        check_behaviours(sim.rules(), &self.plugins)?;
        if self.plugins.is_empty() {
            return Ok(());
        }
        let has_picture = things_with_pictures(sim.rules(), library);
        let warn = |warning: &str| log::warn!("{warning}; correct the name in the plugin's code or in its game.toml");
        sim.start_gameplay(&self.plugins, &self.last_map, has_picture, warn).map_err(anyhow::Error::msg)
    }
}

/// Sorts plugins by name, so that no order of flags or tables changes a game. Of two with one name, the first is kept.
pub fn in_running_order(mut plugins: Vec<GameplayPlugin>) -> Vec<GameplayPlugin> {
    plugins.sort_by_key(|plugin| plugin.name.replace('-', "_"));
    plugins.dedup_by(|later, earlier| later.is_named(&earlier.name));
    plugins
}

/// A game's files, with each plugin's rules, sprites and sounds. The rules go after the base game's, and before those of
/// the user's game folders, which can thus tune a plugin.
pub fn with_plugins_files(library: &Library, plugins: &[GameplayPlugin]) -> Result<Library> {
    let mut library = library.clone();
    if plugins.is_empty() {
        return Ok(library);
    }
    let first_plugin_rules = library.rules().len();
    for plugin in plugins {
        let file_name = |path: &str| format!("plugin {}: {path}", plugin.name);
        let mut files = Vec::new();
        let mut sounds = Vec::new();
        for (path, bytes) in &plugin.manifest.files {
            let folded = fold_name(path);
            let is_art = folded.starts_with(SPRITES_FOLDER) || folded.starts_with(SOUNDS_FOLDER);
            ensure!(
                folded == RULES_PATH || (is_art && Library::reads_path(path)),
                "{}: a plugin can bring only game.toml, pictures in sprites/ and sounds in sounds/",
                file_name(path)
            );
            let sound = folded.strip_prefix(SOUNDS_FOLDER).and_then(|path| path.rsplit('/').next()?.rsplit_once('.'));
            sounds.extend(sound.map(|(stem, _)| stem.to_owned()));
            files.push(FolderFile { relative_path: path.clone(), file: File::new(file_name(path), bytes.clone()) });
        }
        library.add_folder(files)?;
        // The game loads only the sounds that rules name.
        if !sounds.is_empty() {
            let rule = format!("behaviour_sounds = {}\n", serde_json::to_string(&sounds)?);
            library.add_rules(&File::new(file_name("sounds"), rule.into()))?;
        }
    }
    library.put_under_users_rules(first_plugin_rules)?;
    Ok(library)
}

/// Fails if the rules name a behaviour that none of the plugins has, or give one a parameter that it does not take.
pub fn check_behaviours(rules: &Rules, plugins: &[GameplayPlugin]) -> Result<()> {
    rules.behaviours.iter().try_for_each(|call| check_call(call, plugins))
}

fn check_call(call: &BehaviourCall, plugins: &[GameplayPlugin]) -> Result<()> {
    let BehaviourCall { plugin: name, behaviour, place, .. } = call;
    let Some(plugin) = plugins.iter().find(|plugin| plugin.is_named(name)) else {
        let hint = formats::did_you_mean(name, plugins.iter().map(|plugin| plugin.name.as_str()));
        let fix = if hint.is_empty() { format!("; add `--plugin {name}`") } else { hint };
        bail!("{place}: \"{name}.{behaviour}\" needs the gameplay plugin {name}{fix}");
    };
    let behaviours = &plugin.manifest.behaviours;
    let Some(declared) = behaviours.iter().find(|own| own.name == *behaviour) else {
        let known = behaviours.iter().map(|own| own.name.as_str());
        bail!("{place}: in the plugin {name}, {}", unknown_name_message("behaviour", behaviour, known));
    };
    for ((key, value), own_place) in call.parameters.iter().zip(&call.parameter_places) {
        match (declared.parameters.iter().find(|(own, _)| own == key), own_place) {
            (Some((_, kind)), _) => {
                let place = own_place.as_ref().unwrap_or(place);
                kind.check(value)
                    .map_err(|wanted| anyhow!("{place}: for {name}.{behaviour}, `{key}` must be {wanted}"))?;
            }
            (None, Some(place)) => {
                let known = declared.parameters.iter().map(|(own, _)| own.as_str());
                bail!("{place}: for {name}.{behaviour}, {}", unknown_name_message("parameter", key, known));
            }
            (None, None) => {}
        }
    }
    Ok(())
}

/// For each kind of thing, whether it has a sprite that the WADs do not lack. A WAD's sprite is one with a name of four
/// letters, on a thing that has a number.
///
/// A demo carries its rules and needs the same WADs, but it plays without its game folder. So no picture file counts.
fn things_with_pictures(rules: &Rules, library: &Library) -> Vec<bool> {
    let first_frame = |thing: &ThingRule| {
        let mut steps = thing.idle.into_iter().chain(thing.steps.clone().map(StepId));
        steps.find_map(|step| rules[step].frame).map(|frame| rules[frame].clone())
    };
    let frames = Vec::from_iter(rules.things.iter().map(first_frame));
    let mut has_picture = Vec::from_iter(frames.iter().map(Option::is_some));
    let Some(palette) = library.palette().filter(|_| !library.wads().is_empty()) else { return has_picture };
    let in_wads = library.without_sprite_files().load_pictures(palette, frames.iter().flatten().cloned()).pictures;
    for (kind, thing) in &rules.thing_kinds {
        if let (TypeRef::Number(_), Some(frame)) = (kind, &frames[thing.0 as usize])
            && frame.sprite.len() == WAD_SPRITE_NAME_LENGTH
        {
            has_picture[thing.0 as usize] = in_wads.contains_key(frame);
        }
    }
    has_picture
}
