//! What `pilaster plugin check` puts a plugin through, in a process of its own.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use pilaster_api::host::{ActionState, EVENT_KINDS};
use pilaster_api::plugin::Event;
use pilaster_api::{GraphicsBackend, HeadlessBackend, InputDevice, InputEvent};
use plugin_host::Folders;
use raster::Kernels;

use super::child::Report;
use super::guarded::Guarded;
use crate::Game;
use crate::cli::arguments::Subject;
use crate::config::{self, Store, Written};
use crate::game::Opening;
use crate::plugins::Choice;

const SIZES: [[usize; 2]; 9] =
    [[640, 480], [1, 1], [2, 3], [1, 200], [200, 1], [63, 17], [320, 200], [1001, 333], [1920, 1080]];
const FRAMES_A_SIZE: usize = 12;
const FRAME_TIME: Duration = Duration::from_millis(50);
const TIMED_SIZE: [usize; 2] = [1920, 1080];
const TIMED_FRAMES: usize = 120;
/// A slow plugin is timed on fewer frames.
const TIMING_LIMIT: Duration = Duration::from_secs(3);
const PRESSED: &str = " in the trial";

/// Holds all its controls, when told to.
struct Presser(Vec<String>, Rc<Cell<bool>>);

impl InputDevice for Presser {
    fn controls(&self) -> Vec<String> {
        self.0.clone()
    }

    fn poll(&mut self, report: &mut dyn FnMut(InputEvent)) {
        (0..self.0.len()).for_each(|control| report(InputEvent::Level { control, level: self.1.get().into() }));
    }
}

struct Trial {
    game: Game,
    pressing: Rc<Cell<bool>>,
}

pub fn run(subject: Subject) -> Result<()> {
    Report::Done(put_through(subject).map_err(|error| format!("{error:#}"))).send();
    Ok(())
}

fn put_through(Subject { library, config }: Subject) -> Result<()> {
    let own = Store::open(config::find(config))?.config();
    Report::Doing("loading".into()).send();
    let mut trial = Trial::new()?;
    trial.game.plugins.add_named(&Folders::new(own.folder.as_deref()).resolve(&library)?, &own.plugins)?;
    ensure!(trial.game.rebind() == 0, "one of its actions has a default input that no device has");
    trial.check_for_faults()?;
    trial.bind_and_describe();
    trial.draw_every_size("")?;
    trial.time(Trial::new()?)?;

    let mut backend = Guarded::new(SIZES[0]);
    for kind in EVENT_KINDS {
        Report::Doing(format!("hearing of a {kind:?} event")).send();
        let stage = trial.game.level.stage(trial.game.moment(&backend, Duration::ZERO), &mut backend);
        let [x, y, z] = stage.eye();
        trial.game.plugins.send(&stage, &Event::new(kind, stage.map_name(), [x, y + 100.0, z]));
        trial.step(&mut backend)?;
    }
    for round in [", after a press of each action", ", after a reload and another press"] {
        for is_pressing in [true, false] {
            Report::Doing("having each action pressed".into()).send();
            trial.pressing.set(is_pressing);
            trial.step(&mut backend)?;
        }
        trial.draw_every_size(round)?;
        Report::Doing("reloading".into()).send();
        trial
            .game
            .plugins
            .reload_all(&trial.game.level.stage(trial.game.moment(&backend, Duration::ZERO), &mut backend));
        trial.step(&mut backend)?;
    }
    Report::Doing("stopping".into()).send();
    trial.game.plugins.stop();
    trial.check_for_faults()?;
    Report::Found(format!("tried     {} frame sizes from 1x1 up, every event and action, and 2 reloads", SIZES.len()))
        .send();
    Ok(())
}

impl Trial {
    /// With no config file, which a game would follow and write to.
    fn new() -> Result<Self> {
        let mut store = Store::new(None);
        store.override_with("video", "threads", 1.into());
        store.override_with("video", "frame_counter", false.into());
        let mut game = Game::new(Opening::in_peace()?, store, Kernels::best(), &Choice::default())?;
        // It walks in a circle.
        game.add_device(Presser(vec!["W".into(), "Left".into()], Rc::new(true.into())));
        Ok(Self { game, pressing: Rc::default() })
    }

    fn bind_and_describe(&mut self) {
        let Some((name, declared)) = self.game.plugins.declared().next() else { return };
        // Each has an input of its own name, so that none clash.
        let bound = |action: &ActionState| Written {
            action: format!("{name}.{}", action.name),
            inputs: vec![action.name.clone() + PRESSED],
            place: String::new(),
        };
        self.game.config.bindings = declared.actions.iter().map(bound).collect();
        let inputs = Vec::from_iter(self.game.config.bindings.iter().flat_map(|written| written.inputs.clone()));
        let actions =
            declared.actions.iter().map(|action| format!("{name}.{} = {:?}", action.name, action.default_inputs));
        let lists = [
            ("name", &vec![name.to_owned()]),
            ("settings", &declared.settings.asked),
            ("actions", &actions.collect()),
            ("controls", &declared.controls),
        ];
        for (heading, items) in lists.into_iter().filter(|(_, items)| !items.is_empty()) {
            Report::Found(format!("{heading:10}{}", items.join(", "))).send();
        }
        self.game.add_device(Presser(inputs, Rc::clone(&self.pressing)));
    }

    fn draw_every_size(&mut self, when: &str) -> Result<()> {
        for size @ [width, height] in SIZES {
            let mut backend = Guarded::new(size);
            for _ in 0..FRAMES_A_SIZE {
                Report::Doing(format!("running at {width}x{height}{when}")).send();
                self.step(&mut backend)?;
            }
        }
        Ok(())
    }

    /// Beside a game with no plugin, so as to count the sprites and depth that the game draws for it.
    fn time(&mut self, mut bare: Self) -> Result<()> {
        let [width, height] = TIMED_SIZE;
        let (mut backend, began, mut added) = (HeadlessBackend::new(width, height), Instant::now(), Vec::new());
        let start = self.game.level.sim.map().start;
        self.game.place_player(start);
        while added.len() < TIMED_FRAMES && (added.is_empty() || began.elapsed() < TIMING_LIMIT) {
            Report::Doing(format!("being timed at {width}x{height}")).send();
            let mut milliseconds = |trial: &mut Self| {
                let began = Instant::now();
                trial.step(&mut backend).map(|()| began.elapsed().as_secs_f64() * 1000.0)
            };
            added.push(milliseconds(self)? - milliseconds(&mut bare)?);
        }
        added.sort_by(f64::total_cmp);
        let median = added[added.len() / 2].max(0.0);
        Report::Found(format!(
            "time      adds {median:.2} ms to a {width}x{height} frame, the median of {}",
            added.len()
        ))
        .send();
        Ok(())
    }

    fn step(&mut self, backend: &mut dyn GraphicsBackend) -> Result<()> {
        let flow = self.game.step(backend, FRAME_TIME).map_err(anyhow::Error::from_boxed)?;
        ensure!(flow.is_continue(), "one of its controls quit the game");
        self.check_for_faults()
    }

    fn check_for_faults(&self) -> Result<()> {
        self.game.plugins.first_fault().map_or(Ok(()), |fault| Err(anyhow!("{fault}")))
    }
}
