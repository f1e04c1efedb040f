//! The steps of `pilaster plugin check`. They run in a child process.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use pilaster_api::host::{ActionState, EVENT_KINDS, SavedPluginData};
use pilaster_api::{GraphicsBackend, HeadlessBackend, InputDevice, InputEvent};
use plugin_host::PluginFolders;
use raster::Kernels;

use super::child::ChildMessage;
use super::gameplay_check::{Arena, runs};
use super::guarded_backend::GuardedBackend;
use crate::app::{Game, watch_game_files};
use crate::cli::arguments::PluginCheckArgs;
use crate::plugins::PluginChoice;
use crate::settings::{self, Config, ConfigBinding, ConfigStore};
use session::content::{BaseGameSearch, ContentOptions};
use session::{GameOptions, Session};

const SIZES: [[usize; 2]; 9] =
    [[640, 480], [1, 1], [2, 3], [1, 200], [200, 1], [63, 17], [320, 200], [1001, 333], [1920, 1080]];
const FRAMES_PER_SIZE: usize = 12;
const FRAME_TIME: Duration = Duration::from_millis(50);
const TIMED_SIZE: [usize; 2] = [1920, 1080];
const TIMED_FRAMES: usize = 120;
/// A slow plugin is timed on fewer frames.
const TIMING_LIMIT: Duration = Duration::from_secs(3);
const INPUT_SUFFIX: &str = " in the check";

/// An input device that holds down all of its controls while `is_pressed` is true.
struct FakeInputDevice {
    controls: Vec<String>,
    is_pressed: Rc<Cell<bool>>,
}

impl InputDevice for FakeInputDevice {
    fn controls(&self) -> Vec<String> {
        self.controls.clone()
    }

    fn poll(&mut self, report: &mut dyn FnMut(InputEvent)) {
        for control in 0..self.controls.len() {
            report(InputEvent::Level { control, level: self.is_pressed.get().into() });
        }
    }
}

pub struct PluginCheck {
    pub game: Game,
    pressing: Rc<Cell<bool>>,
}

pub fn run(arguments: PluginCheckArgs) -> Result<()> {
    ChildMessage::Done(run_steps(arguments).map_err(|error| format!("{error:#}"))).send();
    Ok(())
}

fn run_steps(PluginCheckArgs { library, files, demo, config, .. }: PluginCheckArgs) -> Result<()> {
    let config = ConfigStore::open(settings::find(config))?.config();
    ChildMessage::Doing("loading".into()).send();
    let library = PluginFolders::new(config.folder.as_deref()).resolve(&library)?;
    let gameplay = runs::load_gameplay(&library, &config)?;
    // A gameplay plugin's rules may need the user's files. An effect needs them only for the demo.
    let content = ContentOptions::new(if gameplay.is_empty() { &[] } else { &files }, BaseGameSearch::Off);
    let empty_map =
        || Session::begin_with(&gameplay, &content, None, GameOptions { no_monsters: true, ..GameOptions::default() });
    let mut check = PluginCheck::new(empty_map()?)?;
    check.add_plugin(&library, &config)?;
    ensure!(check.game.rebind() == 0, "one of its actions has a default input that no device has");
    check.check_for_faults()?;
    check.bind_and_describe();
    check.draw_every_size("")?;
    check.time(PluginCheck::new(empty_map()?)?)?;

    let mut backend = GuardedBackend::new(SIZES[0]);
    for kind in EVENT_KINDS {
        ChildMessage::Doing(format!("handling a {kind:?} event")).send();
        check.game.call_plugins(&mut backend, Duration::ZERO, |plugins, context| {
            plugins.send(context, &context.sample_event(kind));
        });
        check.step(&mut backend)?;
    }
    for round in [", after a press of each action", ", after a reload and another press"] {
        for is_pressing in [true, false] {
            ChildMessage::Doing("handling a press of each action".into()).send();
            check.pressing.set(is_pressing);
            check.step(&mut backend)?;
        }
        check.draw_every_size(round)?;
        ChildMessage::Doing("reloading".into()).send();
        check.game.call_plugins(&mut backend, Duration::ZERO, |plugins, context| plugins.reload_all(context));
        check.step(&mut backend)?;
    }
    check.save_and_load(&mut backend)?;
    check.stop()?;
    let sizes = SIZES.len();
    let tried = format!("{sizes} frame sizes from 1x1 up, every event and action, 2 reloads, and a save and a load");
    ChildMessage::Found(format!("tried     {tried}")).send();

    let mut fight = PluginCheck::new(Session::in_map(&[], None, GameOptions::default())?)?;
    fight.add_plugin(&library, &config)?;
    fight.show_every_screen()?;
    fight.play_until_death()?;
    fight.stop()?;
    ChildMessage::Found("showed    the automap, the menu, every screen between maps, and the player's death".into())
        .send();

    if !gameplay.is_empty() {
        let folder = tempfile::tempdir()?;
        let arena = Arena::write(&gameplay, &files, folder.path())?;
        let mut check = PluginCheck::new(arena.begin(&gameplay)?)?;
        check.add_plugin(&library, &config)?;
        check.draw_arena(&arena)?;
        check.stop()?;
    }

    let title_demos = fight.game.session.library().episode().demos.iter().map(|demo| PathBuf::from(&demo.name));
    let is_title_demo = demo.is_none();
    let demos = demo.map_or_else(|| title_demos.collect(), |demo| vec![demo]);
    let mut ticks = 0;
    for demo in &demos {
        ChildMessage::Doing(format!("loading the demo {}", demo.display())).send();
        let session = if is_title_demo {
            Session::watch_title_demo(demo)?
        } else {
            Session::watch_demo_with(&gameplay, demo, &files)?
        };
        let mut check = PluginCheck::new(session)?;
        check.add_plugin(&library, &config)?;
        ticks += check.play_demo(demo)?;
        check.stop()?;
    }
    ChildMessage::Found(format!("played    {} demo(s), {ticks} ticks in all", demos.len())).send();
    Ok(())
}

impl PluginCheck {
    /// Starts a game without a settings file, because a game would watch that file and write to it.
    fn new(session: Session) -> Result<Self> {
        let mut store = ConfigStore::new(None);
        store.override_with("video", "threads", 1.into());
        store.override_with("video", "frame_counter", false.into());
        let mut game = Game::new(session, store, watch_game_files(&[]), Kernels::best(), &PluginChoice::default())?;
        // Hold the keys for forward and turn left, so that the player walks in a circle.
        game.add_device(FakeInputDevice {
            controls: vec!["W".into(), "Left".into()],
            is_pressed: Rc::new(true.into()),
        });
        Ok(Self { game, pressing: Rc::default() })
    }

    /// A plugin that is a renderer draws the world from now on.
    fn add_plugin(&mut self, library: &Path, config: &Config) -> Result<()> {
        self.game.plugins.set_config_folder(config.folder.clone());
        self.game.plugins.add_named(library, &config.plugins)?;
        // Each step's session already has the gameplay that it needs, so there is no change to announce.
        self.game.plugins.take_changed_gameplay();
        if let Some(name) = self.game.plugins.renderers().next() {
            self.game.settings.config.renderer = name.to_owned();
        }
        Ok(())
    }

    /// Gives the plugin the data that it would save, and then none, as a new game does.
    fn save_and_load(&mut self, backend: &mut dyn GraphicsBackend) -> Result<()> {
        ChildMessage::Doing("saving a game".into()).send();
        let saved = self.game.plugins.data_to_save();
        self.check_for_faults()?;
        for (step, data) in [("loading a game", saved), ("beginning a new game", SavedPluginData::new())] {
            ChildMessage::Doing(step.into()).send();
            self.game.call_plugins(backend, Duration::ZERO, |plugins, context| {
                plugins.send(context, &context.map_start_event());
                plugins.load_game(data, context);
            });
            self.step(backend)?;
        }
        Ok(())
    }

    /// Adds a key, which is held down while the result is set to true.
    pub fn add_key(&mut self, name: &str) -> Rc<Cell<bool>> {
        let is_pressed = Rc::default();
        self.game.add_device(FakeInputDevice { controls: vec![name.into()], is_pressed: Rc::clone(&is_pressed) });
        is_pressed
    }

    fn stop(&mut self) -> Result<()> {
        ChildMessage::Doing("stopping".into()).send();
        self.game.plugins.stop();
        self.check_for_faults()
    }

    fn bind_and_describe(&mut self) {
        let Some((name, declared)) = self.game.plugins.declared().next() else { return };
        // Bind each action to an input that is named after the action, so that no bindings clash.
        let bound = |action: &ActionState| ConfigBinding {
            action: format!("{name}.{}", action.name),
            inputs: vec![action.name.clone() + INPUT_SUFFIX],
            place: String::new(),
        };
        self.game.settings.config.bindings = declared.actions.iter().map(bound).collect();
        let inputs =
            Vec::from_iter(self.game.settings.config.bindings.iter().flat_map(|written| written.inputs.clone()));
        let actions =
            declared.actions.iter().map(|action| format!("{name}.{} = {:?}", action.name, action.default_inputs));
        let lists = [
            ("name", &vec![name.to_owned()]),
            ("settings", &declared.settings.requested_keys),
            ("actions", &actions.collect()),
            ("controls", &declared.controls),
            ("renderer", &self.game.plugins.renderers().map(str::to_owned).collect()),
        ];
        for (heading, items) in lists.into_iter().filter(|(_, items)| !items.is_empty()) {
            ChildMessage::Found(format!("{heading:10}{}", items.join(", "))).send();
        }
        self.game.add_device(FakeInputDevice { controls: inputs, is_pressed: Rc::clone(&self.pressing) });
    }

    fn draw_every_size(&mut self, when: &str) -> Result<()> {
        for size @ [width, height] in SIZES {
            let mut backend = GuardedBackend::new(size);
            for _ in 0..FRAMES_PER_SIZE {
                ChildMessage::Doing(format!("running at {width}x{height}{when}")).send();
                self.step(&mut backend)?;
            }
        }
        Ok(())
    }

    /// Measures the time that the plugin adds to a frame. The comparison is with `bare`, a game with no plugin, so
    /// the time includes the sprites and depth that the game draws for the plugin.
    fn time(&mut self, mut bare: Self) -> Result<()> {
        let [width, height] = TIMED_SIZE;
        let mut backend = HeadlessBackend::new(width, height);
        let began = Instant::now();
        let mut added = Vec::new();
        let start = self.game.session.sim().map().start;
        self.game.session.level_mut().place_player(start);
        while added.len() < TIMED_FRAMES && (added.is_empty() || began.elapsed() < TIMING_LIMIT) {
            ChildMessage::Doing(format!("being timed at {width}x{height}")).send();
            let mut milliseconds = |check: &mut Self| {
                let began = Instant::now();
                check.step(&mut backend).map(|()| began.elapsed().as_secs_f64() * 1000.0)
            };
            added.push(milliseconds(self)? - milliseconds(&mut bare)?);
        }
        added.sort_by(f64::total_cmp);
        let median = added[added.len() / 2].max(0.0);
        ChildMessage::Found(format!(
            "time      adds {median:.2} ms to a {width}x{height} frame, the median of {}",
            added.len()
        ))
        .send();
        Ok(())
    }

    pub fn step(&mut self, backend: &mut dyn GraphicsBackend) -> Result<()> {
        let flow = self.game.step(backend, FRAME_TIME).map_err(anyhow::Error::from_boxed)?;
        ensure!(flow.is_continue(), "one of its controls quit the game");
        self.check_for_faults()
    }

    pub fn check_for_faults(&self) -> Result<()> {
        self.game.plugins.first_fault().map_or(Ok(()), |fault| Err(anyhow!("{fault}")))
    }
}
