//! Works out the camera between two ticks, and hands the world to the sound, the plugins and the presenter.

use std::f64::consts::TAU;
use std::time::Duration;

use pilaster_api::GraphicsBackend;
use pilaster_api::host::{FrameInfo, Lens, PluginContext};
use session::{EffectOptions, Viewpoint};
use sim::{LightOptions, Sim};
use ui::{Strike, WeaponOverlay};
use world::rules::StepId;
use world::{Angle, Camera, Point, TICKS_PER_SECOND};

use super::clock::MAX_FRAME_TIME;
use super::{Error, Game};
use crate::menus::MenuBackground;
use crate::presentation::{OverlayInputs, graded};
use crate::sound::Muting;

/// How far the head bobs at full strength, in map units. The eye always keeps 4 units from the ceiling.
const BOB_HEIGHT: f64 = 3.0;
/// The change of pitch that moves the picture by its whole height.
const PITCH_PER_FRAME_HEIGHT: f64 = 1.25;
/// How much brighter every sector is while the muzzle flashes, if the weapon gives no light of its own.
const MUZZLE_LIGHT: f64 = 20.0;

fn is_muzzle_flashing(sim: &Sim) -> bool {
    let weapon = sim.player().weapon_state;
    let step = weapon.step().map(|step| &sim.rules()[step]);
    let has_flash = weapon.flash_step().is_some_and(|step| sim.rules()[step].is_bright);
    weapon.is_firing && (has_flash || step.is_some_and(|step| step.is_bright || step.flash.is_some()))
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
        self.frame_at(backend, elapsed, self.ticker.fraction())
    }

    /// `fraction` is how far the picture is between the last two ticks, from 0 to 1.
    pub(super) fn frame_at(
        &mut self,
        backend: &mut dyn GraphicsBackend,
        elapsed: Duration,
        fraction: f64,
    ) -> Result<(), Error> {
        let frame_info = self.frame_info(backend, elapsed);
        let pixel_aspect = backend.pixel_aspect();
        let viewpoint = |game: &Self| game.viewpoint_at(fraction, pixel_aspect, elapsed.min(MAX_FRAME_TIME));
        self.show_moment(viewpoint(self));
        self.plugins.send_world_events(&PluginContext::new(self.session.world(), &frame_info));
        self.stage_scene(&frame_info, viewpoint);
        self.add_hit_sound();
        self.play_sounds_and_rumble(elapsed);
        let colours = self.draw(backend, &frame_info, elapsed);
        let palette = graded(colours, self.session.world().palette(), &self.settings.config);
        self.presenter.flip(backend, palette)
    }

    /// Draws the present moment from any camera, with no flip. The benchmarks time this.
    pub(crate) fn draw_from(&mut self, backend: &mut dyn GraphicsBackend, camera: Camera) {
        let frame_info = self.frame_info(backend, Duration::ZERO);
        let viewpoint = Viewpoint { camera, ..self.viewpoint(backend, Duration::ZERO) };
        self.show_moment(viewpoint);
        self.stage_scene(&frame_info, |_| viewpoint);
        self.draw(backend, &frame_info, Duration::ZERO);
    }

    pub(super) fn show_moment(&mut self, viewpoint: Viewpoint) {
        self.session.level_mut().set_viewpoint(viewpoint);
        self.update_scene();
    }

    /// Adds one sound to the frame's events if the player has hit or killed a monster. The plugins do not hear of it.
    fn add_hit_sound(&mut self) {
        let hud = &self.session.sim().rules().hud;
        let sound = match Strike::in_frame(self.session.world()) {
            Some(Strike::Kill) => hud.kill_sound.or(hud.hit_sound),
            Some(Strike::Hit) => hud.hit_sound,
            None => None,
        };
        if let Some(sound) = sound.filter(|_| self.settings.config.hit_sounds) {
            self.session.level_mut().post_sound(sound);
        }
    }

    fn play_sounds_and_rumble(&mut self, elapsed: Duration) {
        let world = self.session.world();
        let config = &self.settings.config;
        // The demos behind the title are neither heard nor felt.
        let muting = if self.session.is_at_title() {
            Muting::AllEffects
        } else if self.menus.is_open() || !self.session.is_ticking() {
            Muting::Loops
        } else {
            Muting::Nothing
        };
        if muting != Muting::AllEffects {
            self.input.rumble(world, config.rumble);
        }
        if let Some(audio) = &mut self.audio {
            audio.update(world, &self.presenter.scene.sounds, config, muting, elapsed);
            self.settings.warn(audio.take_warnings(), &mut self.notices);
        }
    }

    fn draw(&mut self, backend: &mut dyn GraphicsBackend, frame_info: &FrameInfo, elapsed: Duration) -> [[u8; 3]; 256] {
        self.load_screen_art();
        let mut inputs = OverlayInputs {
            session: &self.session,
            config: &self.settings.config,
            devices: &self.input.devices,
            plugins: &mut self.plugins,
            menus: &mut self.menus,
            notices: &mut self.notices,
        };
        let colours = self.presenter.draw(backend, &mut inputs, frame_info, elapsed);
        self.session.level_mut().clear_events();
        colours
    }

    /// The art of the menus and cards is loaded when it is first shown, so that it does not delay a map.
    fn load_screen_art(&mut self) {
        if self.menus.is_open() || self.menu_background() != MenuBackground::Play {
            let errors = self.presenter.overlays.screen_art.load(&self.session);
            self.settings.warn(errors, &mut self.notices);
        }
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

    /// The player's own view at the present moment.
    pub(crate) fn viewpoint(&self, backend: &dyn GraphicsBackend, elapsed: Duration) -> Viewpoint {
        self.viewpoint_at(self.ticker.fraction(), backend.pixel_aspect(), elapsed)
    }

    pub(super) fn viewpoint_at(&self, fraction: f64, pixel_aspect: f64, elapsed: Duration) -> Viewpoint {
        let seconds = (self.session.sim().ticks() as f64 + fraction) / f64::from(TICKS_PER_SECOND);
        let lens = Lens { pixel_aspect, zoom: self.settings.config.zoom };
        let player_camera = self.camera(fraction, seconds);
        // The player looks at the middle of what the status bar leaves in view.
        let lift = self.presenter.overlays.status_bar_share(self.session.world()) / 2.0;
        let pitch = player_camera.pitch - lift * PITCH_PER_FRAME_HEIGHT / lens.zoom;
        let elapsed = if self.menus.is_open() || self.is_paused { Duration::ZERO } else { elapsed };
        Viewpoint { camera: Camera { pitch, ..player_camera }, player_camera, lens, fraction, seconds, elapsed }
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
