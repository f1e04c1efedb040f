//! The colour table that shows the world's lights on the weapon.

use pilaster_api::World;
use pilaster_api::world::ColormapId;

/// The light is rounded to this many steps for each unit of strength, so that most frames reuse the last table.
const STEPS_PER_STRENGTH: f32 = 32.0;

/// Everything that a table depends on.
#[derive(Clone, Copy, PartialEq)]
struct TableInputs {
    map_id: u64,
    colormap: Option<ColormapId>,
    light_table: usize,
    /// The added red, green and blue, in steps.
    added_light: [u8; 3],
}

pub struct WeaponLight {
    inputs: Option<TableInputs>,
    table: [u8; 256],
}

impl Default for WeaponLight {
    fn default() -> Self {
        Self { inputs: None, table: [0; 256] }
    }
}

impl WeaponLight {
    /// One of the world's light tables, with the light that reaches the camera added to it.
    pub fn table<'a>(&'a mut self, world: World<'a>, light_table: usize) -> &'a [u8; 256] {
        let in_sector_light = &world.view_light_tables()[light_table];
        let strengths = world.light_at(world.camera().position);
        let added_light = strengths.map(|strength| (strength * STEPS_PER_STRENGTH).round() as u8);
        if added_light == [0; 3] {
            return in_sector_light;
        }
        let inputs =
            Some(TableInputs { map_id: world.map_id(), colormap: world.view_colormap(), light_table, added_light });
        if self.inputs != inputs {
            self.inputs = inputs;
            let colours = world.palette().colours();
            self.table = std::array::from_fn(|index| {
                let dim = colours[usize::from(in_sector_light[index])];
                world.palette().nearest([0, 1, 2].map(|channel| {
                    let added = f32::from(colours[index][channel]) * f32::from(added_light[channel]);
                    dim[channel].saturating_add((added / STEPS_PER_STRENGTH).round() as u8)
                }))
            });
        }
        &self.table
    }
}
