//! The methods with which a plugin reads the map, traces rays through it, and leaves marks on it.

use super::{Decal, Hit, Light, Line, LineAction, Sector, SectorLook, Side, Surface, World};
use crate::abi;
use crate::world::BlendTable;

/// The map.
impl World<'_> {
    /// Every line of the map: solid walls, and openings between sectors. They keep their places until the map ends.
    pub fn lines(&self) -> impl Iterator<Item = Line> {
        (0..self.view.line_count).map_while(|index| self.line(index))
    }

    /// The line that has this index.
    pub fn line(&self, index: u32) -> Option<Line> {
        fetch!(self.link, line(index))
    }

    /// The sectors on a line's right and left, in that order. A solid wall has only the right one.
    pub fn sides(&self, line: &Line) -> [Option<Sector>; 2] {
        [line.front, line.back].map(|index| self.sector(index))
    }

    /// The textures on a line's right and left, in that order. A solid wall has only the right ones.
    pub fn side_textures(&self, line: &Line) -> [Option<Side>; 2] {
        [false, true].map(|is_back| fetch!(self.link, side(line.index, is_back)))
    }

    /// Whether the automap shows a line. Mostly, that is whether the player has seen it.
    pub fn has_seen(&self, line: &Line) -> bool {
        call!(self.link, line_is_seen(line.index))
    }

    /// What a line does when it is set off. Gives `None` if the line has no action, or its action is used up.
    pub fn line_action(&self, line: &Line) -> Option<LineAction> {
        let mut key_colour = 0;
        let action = call!(self.link, line_action(line.index, &mut key_colour));
        let [_, key_colour @ ..] = key_colour.to_be_bytes();
        match action {
            abi::PILASTER_LINE_NO_ACTION => None,
            abi::PILASTER_LINE_LOCKED => Some(LineAction::Locked(key_colour)),
            abi::PILASTER_LINE_EXIT => Some(LineAction::Exit),
            abi::PILASTER_LINE_TELEPORTER => Some(LineAction::Teleporter),
            _ => Some(LineAction::Other),
        }
    }

    /// Every sector of the map, as it is in this frame.
    pub fn sectors(&self) -> impl Iterator<Item = Sector> {
        (0..self.view.sector_count).map_while(|index| self.sector(index))
    }

    /// The sector that has this index.
    pub fn sector(&self, index: u32) -> Option<Sector> {
        fetch!(self.link, sector(index))
    }

    /// How to draw a sector that has water, scrolling planes, or its own sky or plane lights.
    pub fn sector_look(&self, sector: &Sector) -> Option<SectorLook> {
        fetch!(self.link, sector_look(sector.index))
    }

    /// The table that blends a translucent line's middle textures with what is behind them.
    pub fn blend_table(&self, line: &Line) -> Option<&BlendTable> {
        let first = call!(self.link, line_blend_table(line.index));
        // SAFETY: the pointer is null, or points to 256 tables until the callback returns.
        unsafe { first.cast::<BlendTable>().as_ref() }
    }

    /// The sector at a point, with its floor, ceiling, textures and light. Gives `None` outside the map.
    pub fn sector_at(&self, [x, y]: [f32; 2]) -> Option<Sector> {
        self.sector(call!(self.link, sector_at(x, y)))
    }

    /// The floor at a point, or `None` outside the map.
    pub fn floor_at(&self, [x, y]: [f32; 2]) -> Option<Surface> {
        let floor = call!(self.link, floor_at(x, y));
        // SAFETY: the pointer is null or valid until the next call, and a `Surface` never grows.
        unsafe { floor.as_ref() }.copied()
    }

    /// The first wall, floor, ceiling or sky on the straight path between two points.
    ///
    /// Actors and see-through walls do not stop the ray. Start it inside the map, between the floor and the ceiling.
    ///
    /// ```
    /// use pilaster_api::plugin::{Harness, Plugin, Result, Scene, Setup, World};
    ///
    /// struct Rangefinder(Option<f32>);
    ///
    /// impl Plugin for Rangefinder {
    ///     fn new(_setup: &mut Setup<'_>) -> Result<Self> {
    ///         Ok(Self(None))
    ///     }
    ///
    ///     fn update(&mut self, world: &World<'_>, _scene: &mut Scene<'_>) {
    ///         let aim = world.player().camera();
    ///         self.0 = world.trace(aim.position, aim.point([2000.0, 0.0, 0.0])).map(|hit| hit.distance.round());
    ///     }
    /// }
    ///
    /// let mut harness = Harness::<Rangefinder>::new(&[])?;
    /// harness.frame(320, 200, 0.0);
    /// assert_eq!(harness.plugin().0, Some(512.0));
    /// # Ok::<(), pilaster_api::plugin::Error>(())
    /// ```
    pub fn trace(&self, from: [f32; 3], to: [f32; 3]) -> Option<Hit> {
        fetch!(self.link, trace(from.as_ptr(), to.as_ptr(), false))
    }

    /// Like [`trace`](Self::trace), but actors that are solid or can be hurt also stop the ray.
    ///
    /// The ray passes through the player, and through an actor that it starts in. The cost grows with the number of
    /// actors in the map.
    pub fn trace_with_actors(&self, from: [f32; 3], to: [f32; 3]) -> Option<Hit> {
        fetch!(self.link, trace(from.as_ptr(), to.as_ptr(), true))
    }
}

/// Lights and decals. Those that plugins add to a frame are included after `update`.
impl World<'_> {
    /// The red, green and blue that coloured lights add at a point, on top of its sector's light.
    pub fn light_at(&self, position: [f32; 3]) -> [f32; 3] {
        let mut colour = [0.0; 3];
        call!(self.link, light_at(position.as_ptr(), colour.as_mut_ptr()));
        colour
    }

    /// Every light in the map, whether or not it is in sight.
    pub fn lights(&self) -> impl Iterator<Item = Light> {
        (0..).map_while(|index| fetch!(self.link, light(index)))
    }

    /// Every decal in the map, and the shadows of the actors near the camera.
    pub fn decals(&self) -> impl Iterator<Item = Decal> {
        (0..).map_while(|index| fetch!(self.link, decal(index)))
    }

    /// Adds a decal to the game's own marks. It moves with doors and lifts, is saved with the game, and stays until
    /// newer marks replace it. Like those marks, it does not stick to liquids or scrolling walls.
    pub fn leave_decal(&self, decal: Decal) {
        call!(self.link, leave_decal(&decal));
    }
}
