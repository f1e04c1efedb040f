//! From the flags that the commands which draw share, to a game.

use anyhow::{Result, anyhow};
use pilaster_api::{HeadlessBackend, Presentation};
use raster::{Kernels, Simd};

use super::arguments::Drawing;
use super::plugin;
use crate::Game;
use crate::config::Store;
use crate::course::Terms;
use crate::game::Opening;
use crate::plugins::Choice;

/// What "native" means where there is no window.
const HEADLESS_SIZE: [usize; 2] = [1280, 720];

impl Drawing {
    pub fn kernels(&self) -> Result<Kernels> {
        let Some(simd) = self.simd else { return Ok(Kernels::best()) };
        Kernels::new(simd).ok_or_else(|| {
            let available: Vec<&str> = Simd::available().map(Simd::name).collect();
            anyhow!("--simd {}: this CPU does not have it; use one of: {}", simd.name(), available.join(", "))
        })
    }

    /// A bare game has no overlays, and no plugins but those named on the command line.
    pub fn game(&self, opening: Opening, mut store: Store, is_bare: bool) -> Result<Game> {
        let flags = [
            ("renderer", self.renderer.map(|renderer| renderer.name().into())),
            ("size", self.size.map(|size| size.to_string().as_str().into())),
            ("threads", self.threads.map(|threads| (threads.count() as i32).into())),
            ("frame_counter", is_bare.then_some(false.into())),
        ];
        for (name, value) in flags {
            value.into_iter().for_each(|value| store.override_with("video", name, value));
        }
        let choice = Choice { named: self.plugins.clone(), leave_out_configured: is_bare, vet: Some(plugin::vet) };
        let mut game = Game::new(opening, store, self.kernels()?, &choice)?;
        log::info!("{} kernels on {} thread(s)", self.kernels()?.simd().name(), game.config.threads.count());
        if is_bare {
            (game.notices, game.has_hud) = (ui::Notices::default(), false);
        }
        Ok(game)
    }

    pub fn terms(&self) -> Terms {
        Terms { skill: self.skill.clone(), no_monsters: self.no_monsters }
    }

    pub fn opening(&self) -> Result<Opening> {
        Opening::in_map(&self.files, self.map.as_deref(), self.terms())
    }

    /// With no window.
    pub fn open(&self, is_bare: bool) -> Result<Game> {
        let store = Store::open(crate::config::find(self.config.clone()))?;
        self.game(self.opening()?, store, is_bare)
    }
}

pub fn headless(presentation: &Presentation) -> (HeadlessBackend, [usize; 2]) {
    let size = presentation.size.unwrap_or(HEADLESS_SIZE);
    (HeadlessBackend::new(size[0], size[1]).with_pixel_aspect(presentation.pixel_aspect()), size)
}
