//! One frame, from the camera to the flip.

use std::f64::consts::TAU;
use std::time::Duration;

use pilaster_api::host::{Lens, Target};
use pilaster_api::plugin::Layer;
use pilaster_api::{GraphicsBackend, Overlay, OverlayContext, Palette};
use sim::Lights;
use world::rules::Step;
use world::{Angle, Camera, Point, TICKS_PER_SECOND};

use super::Game;
use super::flow::Phase;
use crate::clock::LONGEST_FRAME;
use crate::display::powers_shown;
use crate::level::Level;
use crate::plugin_view::Moment;
use crate::{Error, screenshot};

/// At full strength, in map units. The eye keeps 4 from any ceiling.
const BOB_HEIGHT: f64 = 3.0;
/// In units a tick.
const FULL_BOB_SPEED: f64 = 12.0;
pub const BOBS_A_SECOND: f64 = 1.75;
/// The change of pitch that moves the picture by its whole height.
const SHEAR_OF_A_FRAME: f64 = 1.25;
/// How much brighter the world is while the weapon is.
const MUZZLE_GLARE: f64 = 20.0;

impl Game {
    /// The world, plugins under and over the HUD, the menu, notices, the flip.
    pub(crate) fn frame(&mut self, backend: &mut dyn GraphicsBackend, elapsed: Duration) -> Result<(), Error> {
        let moment = self.moment(backend, elapsed.min(LONGEST_FRAME));
        let colours = self.draw(backend, moment, elapsed);
        let palette = self.graded(colours);
        let mut frame = backend.back_buffer();
        let context = OverlayContext::new(self.level.palette()).with_frame_time(elapsed);
        let has_backdrop = self.has_hud && self.draw_backdrop(&mut frame, &context, moment);
        if self.menus.is_open() {
            self.menus.view.draw(&mut frame, &context);
        } else if self.has_hud {
            self.draw_card(&mut frame, &context, moment, has_backdrop);
        }
        self.speaker.iter().for_each(|speaker| speaker.listen_from(moment.camera, &self.config));
        let saved = std::mem::take(&mut self.wants_screenshot)
            .then(|| screenshot::save(self.config.data_folder.as_deref(), &frame, &palette));
        for notice in self.plugins.take_notices() {
            self.notices.add(notice.plugin, notice.text, notice.is_fault);
        }
        self.notices.draw(&mut frame, &context);
        match saved {
            Some(Ok(path)) => self.notices.add("screenshot".into(), format!("Saved {}", path.display()), false),
            Some(Err(error)) => self.report("screenshot", format!("{error:#}")),
            None => {}
        }
        if self.shown_palette.as_ref() != Some(&palette) {
            backend.set_palette(self.shown_palette.insert(palette))?;
        }
        backend.flip()
    }

    /// The world, the HUD and the plugins. Gives the colours as the plugins leave them.
    pub(crate) fn draw(
        &mut self,
        backend: &mut dyn GraphicsBackend,
        moment: Moment,
        elapsed: Duration,
    ) -> [[u8; 3]; 256] {
        self.show_level();
        let (level, plugins) = (&self.level, &mut self.plugins);
        let (stage, mut colours) = (level.stage(moment, backend), *level.palette().colours());
        let mut frame = backend.back_buffer();
        self.display.tint(&mut colours, &level.sim, &level.palettes);

        plugins.update(&stage, &mut self.extras);
        let (scene, visibility) = (level.scene(moment.camera, moment.seconds), level.visibility(self.config.renderer));
        self.renderer.draw(&scene, &self.extras, &level.materials, visibility, &mut frame, moment.lens);

        let target = &mut Target { frame: &mut frame, depth: self.renderer.depths(), colours: &mut colours };
        let context =
            OverlayContext::new(level.palette()).with_frame_time(elapsed).with_renderer(self.config.renderer.name());
        plugins.draw(Layer::UnderHud, &stage, target);
        if self.has_hud {
            self.draw_hud(target.frame, &context, moment);
        }
        let plugins = &mut self.plugins;
        for overlay in &mut self.overlays {
            overlay.draw(target.frame, &context);
        }
        plugins.set_timing(self.config.frame_counter);
        if self.config.frame_counter {
            self.frame_counter.add_plugin_times(plugins.take_times());
            self.frame_counter.draw(target.frame, &context);
        }
        // What lies over the HUD comes and goes with it.
        if self.phase == Phase::Playing {
            plugins.draw(Layer::OverHud, &stage, target);
        }
        colours
    }

    /// What the benchmarks time: the moment's frame from any camera, with no flip.
    pub(crate) fn draw_from(&mut self, backend: &mut dyn GraphicsBackend, camera: Camera) {
        let moment = Moment { camera, ..self.moment(backend, Duration::ZERO) };
        self.draw(backend, moment, Duration::ZERO);
    }

    /// Brings the things and sectors to this moment between two ticks.
    pub(super) fn show_level(&mut self) {
        let Level { sim, shown, .. } = &mut self.level;
        let is_bright = |step: &Step| step.is_bright || step.flash.is_some();
        let is_firing =
            sim.player().hand.step().is_some_and(|step| sim.player().hand.is_firing && is_bright(&sim.rules()[step]));
        let glare =
            if is_firing && self.config.blinking_lights { (MUZZLE_GLARE * self.config.flashes) as u8 } else { 0 };
        let glare = if powers_shown(sim).any(|power| power.lights) { u8::MAX } else { glare };
        shown.update(sim, self.ticker.fraction(), Lights { are_calm: !self.config.blinking_lights, glare });
    }

    /// From 0 at rest to 1 at a run.
    pub(super) fn stride(&self) -> f64 {
        (self.previous.at.distance(self.level.sim.camera().at) / FULL_BOB_SPEED).min(1.0)
    }

    /// With flashes as strong as the player allows, and then the gamma.
    fn graded(&self, mut colours: [[u8; 3]; 256]) -> Palette {
        let (flashes, gamma) = (self.config.flashes as f32, self.config.gamma as f32);
        if (flashes, gamma) != (1.0, 1.0) {
            for (channel, &plain) in
                colours.as_flattened_mut().iter_mut().zip(self.level.palette().colours().as_flattened())
            {
                let calmed = f32::from(plain) + (f32::from(*channel) - f32::from(plain)) * flashes;
                *channel = ((calmed / 255.0).powf(gamma.recip()) * 255.0 + 0.5) as u8;
            }
        }
        Palette::new(colours)
    }

    pub(crate) fn moment(&self, backend: &dyn GraphicsBackend, elapsed: Duration) -> Moment {
        let seconds = (self.level.sim.ticks() as f64 + self.ticker.fraction()) / f64::from(TICKS_PER_SECOND);
        let lens = Lens { pixel_aspect: backend.pixel_aspect(), zoom: self.config.zoom };
        // The middle of what a status bar leaves in view is where the player looks.
        let (camera, lift) = (self.camera(seconds), self.bar_share() / 2.0);
        Moment {
            camera: Camera { pitch: camera.pitch - lift * SHEAR_OF_A_FRAME / lens.zoom, ..camera },
            lens,
            seconds,
            played: if self.menus.is_open() { Duration::ZERO } else { elapsed },
        }
    }

    fn camera(&self, seconds: f64) -> Camera {
        let (before, now) = (self.previous, self.level.sim.camera());
        let between = |before: f64, now: f64| before + (now - before) * self.ticker.fraction();
        let (from, to) = (before.at.units(), now.at.units());
        let bob = self.config.head_bob * BOB_HEIGHT * self.stride() * (TAU * BOBS_A_SECOND * seconds).sin();
        let at = Point::from_units([0, 1].map(|axis| between(from[axis], to[axis])));
        let camera = Camera { at, height: between(before.height, now.height) + bob, ..now };
        if self.playback.is_none() {
            return self.controls.aim(camera);
        }
        let turn = between(0.0, ((now.angle - before.angle).0 as i32).into());
        Camera { angle: before.angle + Angle(turn as i32 as u32), pitch: between(before.pitch, now.pitch), ..camera }
    }
}
