//! The read-only view of the game's state that plugins receive.

use std::time::Duration;

use super::to_abi::{self, narrow};
use crate::abi::{self, Event, Projection, Text, View, own_size};
use crate::plugin_types::EventKind;
use crate::world::Phase;
use crate::{EffectSprite, World};

/// What plugins may know about a frame, besides its world.
#[derive(Clone, Copy, Default)]
pub struct FrameInfo {
    /// The frame's width and height.
    pub size: [usize; 2],
    /// Real time since the previous frame.
    pub real_elapsed: Duration,
    /// How far the player's controls ask to turn left and to look up, in radians.
    pub look_input: [f32; 2],
    pub flash_strength: f32,
    pub is_paused: bool,
    pub is_automap_open: bool,
}

/// All that a plugin's callbacks can read during one frame.
pub struct PluginContext<'a> {
    pub(super) view: View<'a>,
    pub(super) world: World<'a>,
    /// The sprites that plugins have added or changed. The list is empty until the scene has been built.
    pub(super) effect_sprites: &'a [EffectSprite],
    /// The unit vector of the camera's direction: east and north.
    forward: [f32; 2],
    /// The horizontal and vertical focal lengths, in pixels.
    focal: [f32; 2],
    horizon: f32,
}

impl<'a> PluginContext<'a> {
    pub fn new(world: World<'a>, frame: &FrameInfo) -> Self {
        let [width, height] = frame.size;
        let camera = world.camera();
        let overview = world.source().overview();
        let view = View {
            size: own_size::<View<'_>>(),
            width: width as u32,
            height: height as u32,
            pixel_aspect: camera.pixel_aspect as f32,
            seconds: overview.seconds,
            delta_seconds: overview.elapsed.as_secs_f32(),
            eye: narrow(camera.position),
            angle: camera.angle as f32,
            pitch: camera.pitch as f32,
            map_name: Text::new(overview.map_name),
            line_count: overview.line_count,
            actor_count: overview.actor_count,
            map_title: Text::new(overview.map_title),
            sector_count: overview.sector_count,
            phase: phase_number(overview.phase),
            zoom: camera.zoom as f32,
            real_delta_seconds: frame.real_elapsed.as_secs_f32(),
            look_input: frame.look_input,
            flash_strength: frame.flash_strength,
            is_paused: frame.is_paused,
            is_automap_open: frame.is_automap_open,
        };
        let (sine, cosine) = view.angle.sin_cos();
        Self {
            view,
            world,
            effect_sprites: &[],
            forward: [cosine, sine],
            focal: narrow(camera.focal_lengths(height)),
            horizon: camera.horizon(height) as f32,
        }
    }

    #[must_use]
    pub fn with_effect_sprites(self, effect_sprites: &'a [EffectSprite]) -> Self {
        Self { effect_sprites, ..self }
    }

    pub fn world(&self) -> World<'a> {
        self.world
    }

    /// The event that tells a plugin of the present map.
    pub fn map_start_event(&self) -> Event<'a> {
        Event::new(EventKind::MapStart, self.view.map_name.as_str(), self.view.eye)
    }

    /// A made-up event for `plugin check`. It has every detail, so a plugin may rely on those that its kind promises.
    pub fn sample_event(&self, kind: EventKind) -> Event<'a> {
        let [x, y, z] = self.view.eye;
        let mut event = Event::new(kind, self.view.map_name.as_str(), [x, y + 100.0, z]).with_origin(self.view.eye);
        if let Some(player) = self.world.player() {
            event = event.with_source(player.id.0, "player").with_target(player.id.0);
        }
        let floor = to_abi::floor_at(self.world, [x.into(), y.into()]).unwrap_or_default();
        event.with_surface(floor).with_direction([0.0, 1.0, 0.0]).with_amount(10.0).with_message("A message")
    }

    /// Those of the world's events that plugins receive.
    pub fn events(&self) -> impl Iterator<Item = Event<'a>> {
        self.world.events().filter_map(|event| to_abi::event(&event, self.view.eye))
    }

    pub(crate) fn project(&self, point: [f32; 3]) -> Option<Projection> {
        let [east, north, up] = [0, 1, 2].map(|axis| point[axis] - self.view.eye[axis]);
        let [cosine, sine] = self.forward;
        let depth = east * cosine + north * sine;
        let right = east * sine - north * cosine;
        let scale = self.focal.map(|focal| focal / depth);
        let x = self.view.width as f32 / 2.0 + right * scale[0];
        let y = self.horizon - up * scale[1];
        let is_in_front = depth >= 1.0 && (x + y).is_finite();
        is_in_front.then_some(Projection { size: own_size::<Projection>(), x, y, depth, scale })
    }

    /// The direction from a point to the camera, in radians.
    pub(super) fn angle_to_camera(&self, [x, y, _]: [f64; 3]) -> f64 {
        (f64::from(self.view.eye[1]) - y).atan2(f64::from(self.view.eye[0]) - x)
    }
}

fn phase_number(phase: Phase) -> u32 {
    match phase {
        Phase::Playing => abi::PILASTER_PHASE_PLAYING,
        Phase::Title => abi::PILASTER_PHASE_TITLE,
        Phase::Tally => abi::PILASTER_PHASE_TALLY,
        Phase::Story => abi::PILASTER_PHASE_STORY,
        Phase::Ending => abi::PILASTER_PHASE_ENDING,
    }
}
