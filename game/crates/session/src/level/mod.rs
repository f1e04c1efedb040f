//! One loaded map: its simulation, its pictures, and the view of them that everyone else reads.

mod event_finder;
mod events;
mod hud_layout;
mod inventory;
mod looks;
mod scene_changes;
mod still;
mod world_source;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::Result;
use event_finder::EventFinder;
use events::LevelEvent;
use formats::{LoadedMap, fold_name};
pub use inventory::showing_powers;
use looks::Looks;
use pilaster_api::host::Lens;
use pilaster_api::world::hud::HudLayout;
use pilaster_api::world::{Event, EventKind, Phase};
use pilaster_api::{Palette, World};
use scene_changes::ActorLists;
use sim::{Command, InterpolatedScene, LightOptions, Sim, SimEvent, Snapshot};
pub use still::StillLevel;
use world::{Animation, Art, Camera, Map, Picture, Point, Pose, Rules, SavedBspNode, TICKS_PER_SECOND};

use crate::campaign::Campaign;
use crate::effects::{EffectOptions, Effects, FrameState, Marks};

/// Room for this many events is made at the start, so that a steady frame allocates nothing.
const USUAL_MOST_EVENTS: usize = 1024;

/// Whether a map's pictures are loaded. A replay or a bot never draws, and is quicker without them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pictures {
    Load,
    Skip,
}

/// From where, and at what moment, a level is seen.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    pub camera: Camera,
    /// The player's eye and aim. The camera differs from this when there is a status bar, or a plugin has moved it.
    pub player_camera: Camera,
    pub lens: Lens,
    /// How far the picture is between the last two ticks, from 0 to 1.
    pub fraction: f64,
    /// Game time since the map began.
    pub seconds: f64,
    /// Game time since the previous frame.
    pub elapsed: Duration,
}

impl Viewpoint {
    /// The player's own view, exactly at the last tick.
    pub(crate) fn at_last_tick(sim: &Sim, elapsed: Duration) -> Self {
        let seconds = sim.ticks() as f64 / f64::from(TICKS_PER_SECOND);
        Self { camera: sim.camera(), player_camera: sim.camera(), lens: Lens::PLAIN, fraction: 1.0, seconds, elapsed }
    }
}

pub struct ActiveLevel {
    pub(crate) sim: Sim,
    /// What the player is looking at. Change it through `Session::set_phase`.
    pub(crate) phase: Phase,
    art: Art,
    /// The name of each of the map's textures, in lower case.
    texture_names: Vec<String>,
    hud_layout: HudLayout,
    /// One bit for each part of the HUD that plugins have hidden.
    hidden_hud_parts: u32,
    saved_tree: Vec<SavedBspNode>,
    /// The warnings from loading the map. They have already been logged.
    pub warnings: Vec<String>,
    id: u64,
    /// The sectors and sprites as they are drawn, between two ticks.
    scene: InterpolatedScene,
    looks: Looks,
    actor_lists: ActorLists,
    /// Goes up whenever the scene's sectors or the map's switches may have changed.
    revision: u64,
    /// The lights that the scene was last made with. `None` if the simulation has changed since then.
    scene_lights: Option<LightOptions>,
    effects: Effects,
    viewpoint: Viewpoint,
    /// The player's camera one tick ago.
    pub(crate) previous_camera: Camera,
    /// What has happened since the events were last cleared.
    events: Vec<LevelEvent>,
    event_finder: EventFinder,
    /// How many of the gameplay plugins' faults the player has been told of.
    pub(crate) reported_faults: usize,
}

impl ActiveLevel {
    /// Loads the named map, or else the campaign's first.
    pub(crate) fn load(campaign: &Campaign, map: Option<&str>, pictures: Pictures) -> Result<Self> {
        let LoadedMap { map, saved_tree, rules, art, warnings } = match pictures {
            Pictures::Load => campaign.library.load(map)?,
            Pictures::Skip => without_pictures(campaign.library.load_without_art(map)?),
        };
        for warning in &warnings {
            log::warn!("{warning}");
        }
        let level = Self::new(campaign.start(map, rules)?, art, pictures);
        Ok(Self { saved_tree: saved_tree.unwrap_or_default(), warnings, ..level })
    }

    fn new(sim: Sim, art: Art, pictures: Pictures) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let mut events = Vec::with_capacity(USUAL_MOST_EVENTS);
        events.push(LevelEvent::Plain(EventKind::MapStart));
        let effect_options = EffectOptions { shows_marks: pictures == Pictures::Load, ..EffectOptions::default() };
        Self {
            phase: Phase::Playing,
            art,
            texture_names: sim.map().textures.iter().map(|texture| fold_name(&texture.name)).collect(),
            hidden_hud_parts: 0,
            hud_layout: hud_layout::from_rules(&sim.rules().hud),
            saved_tree: Vec::new(),
            warnings: Vec::new(),
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            scene: InterpolatedScene::default(),
            looks: Looks::new(&sim),
            actor_lists: ActorLists::default(),
            revision: 0,
            scene_lights: None,
            effects: Effects::new(&sim, effect_options),
            viewpoint: Viewpoint::at_last_tick(&sim, Duration::ZERO),
            previous_camera: sim.camera(),
            events,
            event_finder: EventFinder::new(&sim),
            reported_faults: 0,
            sim,
        }
    }

    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    pub fn into_sim(self) -> Sim {
        self.sim
    }

    pub fn art(&self) -> &Art {
        &self.art
    }

    pub(crate) fn marks(&self) -> &Marks {
        self.effects.marks()
    }

    pub fn world(&self) -> World<'_> {
        World::new(self)
    }

    /// The player's camera one tick ago. Frames are drawn between that camera and the present one.
    pub fn previous_camera(&self) -> Camera {
        self.previous_camera
    }

    /// Sets the world's camera and clock. This is cheap, and does not move the sprites or the sectors.
    pub fn set_viewpoint(&mut self, viewpoint: Viewpoint) {
        self.viewpoint = viewpoint;
        self.find_view_zone();
    }

    /// Brings the world's sprites, sectors, lights and shadows to the viewpoint's moment.
    pub fn update_scene(&mut self, lights: LightOptions, effects: EffectOptions) {
        let switches_glow = effects.shows_lights != self.effects.options().shows_lights;
        if self.scene_lights != Some(lights) || switches_glow || !self.sim.movers().is_empty() {
            self.revision += 1;
        }
        self.scene_lights = Some(lights);
        let Viewpoint { camera, fraction, seconds, .. } = self.viewpoint;
        self.scene.update(&self.sim, fraction, lights);
        self.looks.update(&self.sim, fraction, lights.extra_light);
        self.find_view_zone();
        self.actor_lists.reset(&self.scene);
        let frame = FrameState { sectors: &self.scene.sectors, camera: camera.at, fraction, seconds };
        self.effects.update(&self.sim, &self.art, &frame, effects);
    }

    /// The light that the player's powers add to every sector.
    pub fn power_up_light(&self) -> u8 {
        if showing_powers(&self.sim).any(|power| power.amplifies_light) { u8::MAX } else { 0 }
    }

    /// Forgets the world's events. Call it when a frame has been drawn.
    pub fn clear_events(&mut self) {
        self.events.clear();
    }

    /// Adds an event that asks the HUD to show a message.
    pub fn post_message(&mut self, text: String, lasts: Duration) {
        self.events.push(LevelEvent::Message { text, lasts });
    }

    /// Adds an event that plays one of the player's own sounds.
    pub fn post_sound(&mut self, sound: world::rules::SoundId) {
        self.events.push(LevelEvent::Sim(SimEvent::Sound(sound, None)));
    }

    /// Adds an event that comes from outside the simulation and has no details, such as a pause.
    pub fn post_event(&mut self, kind: EventKind) {
        self.events.push(LevelEvent::Plain(kind));
    }

    /// How many units the player moved over the ground in the last tick.
    fn player_speed(&self) -> f64 {
        self.previous_camera.at.distance(self.sim.camera().at)
    }

    pub fn place_player(&mut self, pose: Pose) {
        self.sim.place_player(pose);
        self.stop_camera();
    }

    pub(crate) fn tick(&mut self, command: &Command) {
        self.previous_camera = self.sim.camera();
        self.sim.tick(command);
        if self.sim.events().iter().any(SimEvent::is_player_teleport) {
            self.stop_camera();
        }
        self.events.extend(self.sim.events().iter().copied().map(LevelEvent::Sim));
        for text in self.sim.messages() {
            self.events.push(LevelEvent::Message { text: text.clone(), lasts: Event::USUAL_MESSAGE_TIME });
        }
        self.event_finder.after_tick(&self.sim, self.player_speed(), &mut self.events);
        self.effects.after_tick(&self.sim, &self.art);
        self.scene_lights = None;
    }

    /// Puts the simulation back as a snapshot has it. Gives false if the snapshot does not fit this map.
    pub(crate) fn restore(&mut self, snapshot: &Snapshot, marks: &Marks) -> bool {
        let fits = self.sim.restore(snapshot);
        if fits {
            self.effects.restore(&self.sim, marks);
            self.reported_faults = 0;
        }
        self.scene = InterpolatedScene::default();
        self.actor_lists.reset(&self.scene);
        self.event_finder = EventFinder::new(&self.sim);
        self.scene_lights = None;
        self.events.clear();
        self.events.push(LevelEvent::Plain(EventKind::MapStart));
        self.stop_camera();
        fits
    }

    /// Makes the next frames show the present camera, with no glide from an earlier place.
    pub(crate) fn stop_camera(&mut self) {
        self.previous_camera = self.sim.camera();
    }
}

fn position(point: Point, height: f64) -> [f64; 3] {
    let [x, y] = point.units();
    [x, y, height]
}

/// A map whose art is all black, and has no textures or sprites.
fn without_pictures((map, rules): (Map, Arc<Rules>)) -> LoadedMap {
    let art = Art {
        palette: Palette::new([[0; 3]; 256]),
        light: Box::new([[0; 256]; _]),
        palettes: Vec::new(),
        colormaps: Vec::new(),
        textures: Vec::new(),
        sky: Arc::new(Animation::still(Picture::empty(1, 1, 0))),
        skies: Vec::new(),
        other_lights: Vec::new(),
        blend_tables: Vec::new(),
        sprites: Vec::new(),
        frames: Vec::new(),
        logo: None,
    };
    LoadedMap { map, saved_tree: None, rules, art, warnings: Vec::new() }
}
