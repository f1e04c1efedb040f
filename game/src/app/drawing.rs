//! Works out the camera between two ticks, and hands the world to the sound, the plugins and the presenter.

use std::f64::consts::TAU;
use std::time::Duration;

use pilaster_api::GraphicsBackend;
use pilaster_api::host::{Lens, PluginContext};
use plugin_host::Plugins;
use session::{EffectOptions, Viewpoint};
use sim::{LightOptions, Sim};
use ui::WeaponOverlay;
use world::rules::StepId;
use world::{Angle, Camera, Point, TICKS_PER_SECOND};

use super::clock::MAX_FRAME_TIME;
use super::{Error, Game};
use crate::plugins;
use crate::presentation::{OverlayInputs, graded};

/// How far the head bobs at full strength, in map units. The eye always keeps 4 units from the ceiling.
const BOB_HEIGHT: f64 = 3.0;
/// The change of pitch that moves the picture by its whole height.
const PITCH_PER_FRAME_HEIGHT: f64 = 1.25;
/// How much brighter every sector is while the muzzle flashes, if the weapon gives no light of its own.
const MUZZLE_LIGHT: f64 = 20.0;

fn frame_size(backend: &mut dyn GraphicsBackend) -> [usize; 2] {
    let frame = backend.back_buffer();
    [frame.width(), frame.height()]
}

fn is_muzzle_flashing(sim: &Sim) -> bool {
    let weapon = sim.player().weapon_state;
    let step = weapon.step().map(|step| &sim.rules()[step]);
    weapon.is_firing && step.is_some_and(|step| step.is_bright || step.flash.is_some())
}

/// Whether any step of the player's weapon has a light.
fn weapon_gives_light(sim: &Sim) -> bool {
    let rules = sim.rules();
    let Some(weapon) = sim.player().weapon_state.weapon else { return false };
    rules[weapon].steps.clone().any(|step| rules[StepId(step)].light.is_some())
}

impl Game {
    /// Passes on the frame's events, draws the frame and shows it.
    pub(crate) fn frame(&mut self, backend: &mut dyn GraphicsBackend, elapsed: Duration) -> Result<(), Error> {
        let viewpoint = self.viewpoint(backend, elapsed.min(MAX_FRAME_TIME));
        self.session.level_mut().set_viewpoint(viewpoint);
        self.update_scene();
        self.send_events(backend, elapsed);
        let colours = self.draw(backend, elapsed);
        let palette = graded(colours, self.session.world().palette(), &self.settings.config);
        self.presenter.flip(backend, palette)
    }

    /// Draws the present moment from any camera, with no flip. The benchmarks time this.
    pub(crate) fn draw_from(&mut self, backend: &mut dyn GraphicsBackend, camera: Camera) {
        let viewpoint = Viewpoint { camera, ..self.viewpoint(backend, Duration::ZERO) };
        self.session.level_mut().set_viewpoint(viewpoint);
        self.update_scene();
        self.draw(backend, Duration::ZERO);
    }

    /// Calls the plugins outside a frame's drawing, with the world as it stands.
    pub(crate) fn call_plugins(
        &mut self,
        backend: &mut dyn GraphicsBackend,
        elapsed: Duration,
        call: impl FnOnce(&mut Plugins, &PluginContext<'_>),
    ) {
        let viewpoint = self.viewpoint(backend, elapsed);
        self.session.level_mut().set_viewpoint(viewpoint);
        call(&mut self.plugins, &PluginContext::of_world(&self.session.world(), frame_size(backend)));
    }

    fn send_events(&mut self, backend: &mut dyn GraphicsBackend, elapsed: Duration) {
        let world = self.session.world();
        let config = &self.settings.config;
        // The demos behind the title are neither heard nor felt.
        let is_muted = self.session.is_at_title();
        if let Some(audio) = &mut self.audio {
            audio.update(world, config, is_muted, elapsed);
        }
        if !is_muted {
            self.input.rumble(world, config.rumble);
        }
        plugins::send_events(&mut self.plugins, world, &PluginContext::of_world(&world, frame_size(backend)));
    }

    fn draw(&mut self, backend: &mut dyn GraphicsBackend, elapsed: Duration) -> [[u8; 3]; 256] {
        let mut inputs = OverlayInputs {
            session: &self.session,
            config: &self.settings.config,
            devices: &self.input.devices,
            plugins: &mut self.plugins,
            menus: &mut self.menus,
            notices: &mut self.notices,
        };
        let colours = self.presenter.draw(backend, &mut inputs, elapsed);
        self.session.level_mut().clear_events();
        colours
    }

    /// Brings the world's sprites, sectors and lights to the viewpoint's moment.
    pub(super) fn update_scene(&mut self) {
        let config = &self.settings.config;
        let effects = EffectOptions {
            shows_lights: config.lights,
            shows_marks: config.decals,
            lights_flicker: config.blinking_lights,
            muzzle_flash_strength: if config.blinking_lights { config.flashes } else { 0.0 },
        };
        let sim = self.session.sim();
        let brightens_level = is_muzzle_flashing(sim) && !(config.lights && weapon_gives_light(sim));
        let muzzle_light = if brightens_level { MUZZLE_LIGHT * effects.muzzle_flash_strength } else { 0.0 };
        let level = self.session.level_mut();
        let extra_light = level.power_up_light().max(muzzle_light as u8);
        level.update_scene(LightOptions { are_calm: !config.blinking_lights, extra_light }, effects);
    }

    pub(crate) fn viewpoint(&self, backend: &dyn GraphicsBackend, elapsed: Duration) -> Viewpoint {
        let fraction = self.ticker.fraction();
        let seconds = (self.session.sim().ticks() as f64 + fraction) / f64::from(TICKS_PER_SECOND);
        let lens = Lens { pixel_aspect: backend.pixel_aspect(), zoom: self.settings.config.zoom };
        let mut camera = self.camera(fraction, seconds);
        // The player looks at the middle of what the status bar leaves in view.
        let lift = self.presenter.overlays.status_bar_share(self.session.world()) / 2.0;
        camera.pitch -= lift * PITCH_PER_FRAME_HEIGHT / lens.zoom;
        let elapsed = if self.menus.is_open() { Duration::ZERO } else { elapsed };
        Viewpoint { camera, lens, fraction, seconds, elapsed }
    }

    /// The player's camera, `fraction` of the way from the last tick but one to the last, with the head's bob.
    fn camera(&self, fraction: f64, seconds: f64) -> Camera {
        let before = self.session.level().previous_camera();
        let now = self.session.sim().camera();
        let between = |before: f64, now: f64| before + (now - before) * fraction;
        let at = Point::from_units([0, 1].map(|axis| between(before.at.units()[axis], now.at.units()[axis])));
        let strength = WeaponOverlay::bob_strength(before.at.distance(now.at));
        let phase = TAU * WeaponOverlay::BOBS_PER_SECOND * seconds;
        let bob = self.settings.config.head_bob * BOB_HEIGHT * strength * phase.sin();
        let camera = Camera { at, height: between(before.height, now.height) + bob, ..now };
        if self.session.playback().is_none() {
            // The player's turning is shown at once, ahead of the tick that takes it in.
            return self.input.controls.aim(camera);
        }
        let turn = between(0.0, ((now.angle - before.angle).0 as i32).into());
        Camera { angle: before.angle + Angle(turn as i32 as u32), pitch: between(before.pitch, now.pitch), ..camera }
    }
}
