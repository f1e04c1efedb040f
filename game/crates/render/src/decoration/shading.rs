//! Computes decorated texels in full colour, and turns them back into palette indices.
//!
//! The work is done in many short passes over the texels, and not in one long one. In a long pass each step waits for the
//! step before, and table lookups keep the compiler from using SIMD.

use raster::{BLOCK_WIDTH, Lanes, Texture, each_lane, lanes_where, one_at_a_time};

use super::decal_shapes::SIDE;
use super::patch::{PENUMBRA, SurfaceShadow, TexelPatch};
use super::surface::{DecoratedSurface, SurfaceDecal, SurfaceLight};
use crate::colour_cube::{CHOICES, ColourCube};
use crate::context::DrawContext;
use crate::lighting::UNLIT;
use crate::rounding::{at_least, at_most, limit, round_to_i32};
use crate::texel_colours::{TexelColour, TexelColours};

/// A texel keeps its usual colour unless the sum of its light and its decals' opacities is above this.
const FAINTEST_CHANGE: f32 = 1.0 / 128.0;

/// Texels that are shaded together.
pub struct TexelGroup<'a> {
    /// The texels' columns and rows, counted through a texture that repeats without end.
    pub columns: Lanes<i32>,
    pub rows: Lanes<i32>,
    /// The texels as the texture stores them.
    pub texels: &'a Lanes<u8>,
    /// The light table that each texel would be drawn with if it were not decorated.
    pub lights: &'a Lanes<u8>,
}

/// Red, green and blue for each texel of a group.
type GroupColours = [Lanes<f32>; 3];

/// This many groups go through the passes together. Their values fit in the CPU's fastest cache.
pub const GROUPS_AT_ONCE: usize = 16;

/// One byte for each texel of the groups that go through the passes together.
type GroupBytes = [Lanes<u8>; GROUPS_AT_ONCE];

/// The values that the passes keep for one group.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct GroupState {
    s: Lanes<f32>,
    t: Lanes<f32>,
    /// Which of a colour cube cell's choices each texel takes.
    choices: Lanes<u32>,
    /// The sum of the lights.
    light: GroupColours,
    /// The two parts of `colours`, with any decals blended in.
    full: Lanes<u32>,
    dimmed: Lanes<u32>,
    /// The sum of the decals' opacities.
    coverage: Lanes<f32>,
    colours: Lanes<TexelColour>,
    /// Where each texel's result is in the colour cube.
    cube_keys: Lanes<u32>,
}

/// The surface, the patch of it, and the texels that are being decorated. One strip reuses it for every surface.
pub struct TexelShader {
    pub surface: DecoratedSurface,
    pub patch: TexelPatch,
    /// The first `group_count` entries of these three arrays are the groups that are waiting to be shaded.
    states: Box<[GroupState; GROUPS_AT_ONCE]>,
    texels: GroupBytes,
    lights: GroupBytes,
    group_count: usize,
}

impl TexelShader {
    pub fn new() -> Self {
        Self {
            surface: DecoratedSurface::new(),
            patch: TexelPatch::new(),
            states: Box::default(),
            texels: Default::default(),
            lights: Default::default(),
            group_count: 0,
        }
    }

    /// Adds texels, which must be within the patch. There is room for [`GROUPS_AT_ONCE`] groups.
    #[inline(always)]
    pub fn push(&mut self, group: TexelGroup<'_>) {
        let [width, height] = self.surface.grid.texel_size;
        let state = &mut self.states[self.group_count];
        state.s = each_lane(|lane| group.columns[lane] as f32 * width);
        state.t = each_lane(|lane| group.rows[lane] as f32 * height);
        state.choices = each_lane(|lane| dither_choice(group.columns[lane], group.rows[lane]));
        self.texels[self.group_count] = *group.texels;
        self.lights[self.group_count] = *group.lights;
        self.group_count += 1;
    }

    /// Shades and removes the groups that were added, and returns the palette indices of each. A texel that nothing
    /// changes gets `hole` if there is one, and otherwise its usual index.
    pub fn shade(&mut self, context: &DrawContext<'_>, texture: &Texture, hole: Option<u8>) -> &[Lanes<u8>] {
        let DrawContext { kernels, materials, .. } = context;
        let Self { surface, patch, .. } = self;
        let states = &mut self.states[..std::mem::take(&mut self.group_count)];
        kernels.look_up(self.texels.as_flattened_mut(), texture.light(UNLIT));
        look_up_colours(&materials.texel_colours, &self.texels, &self.lights, states);
        kernels.run(
            #[inline(always)]
            || find_cube_keys(surface, patch, states, hole),
        );
        look_up_results(&materials.cube, states, &mut self.texels);
        &self.texels[..states.len()]
    }
}

#[inline(never)]
fn look_up_colours(table: &TexelColours, indices: &GroupBytes, lights: &GroupBytes, states: &mut [GroupState]) {
    let mut keys = [Lanes::default(); GROUPS_AT_ONCE];
    let texels = indices.as_flattened().iter().zip(lights.as_flattened());
    for (key, (&index, &light)) in keys[..states.len()].as_flattened_mut().iter_mut().zip(texels) {
        *key = TexelColours::key(light, index);
    }
    for (state, keys) in states.iter_mut().zip(&keys) {
        for (colour, &key) in state.colours.iter_mut().zip(keys) {
            *colour = table.get(key);
        }
    }
}

#[inline(never)]
fn look_up_results(cube: &ColourCube, states: &[GroupState], results: &mut [Lanes<u8>]) {
    for (state, result) in states.iter().zip(results) {
        for (index, &key) in result.iter_mut().zip(&state.cube_keys) {
            *index = cube.look_up(key);
        }
    }
}

#[inline(always)]
fn find_cube_keys(surface: &DecoratedSurface, patch: &TexelPatch, states: &mut [GroupState], hole: Option<u8>) {
    for state in one_at_a_time(states) {
        state.start();
    }
    for light in &patch.lights {
        add_light(states, &surface.lights[light.index], &patch.shadows[light.shadows.clone()]);
    }
    if let Some(glow) = patch.glow {
        for state in one_at_a_time(states) {
            state.add_colour(glow.colour, &glow.strengths(&state.s, &state.t));
        }
    }
    for &index in &patch.decals {
        for state in one_at_a_time(states) {
            state.add_decal(&surface.decals[index]);
        }
    }
    for state in one_at_a_time(states) {
        state.finish(hole);
    }
}

#[inline(always)]
fn add_light(states: &mut [GroupState], light: &SurfaceLight, shadows: &[SurfaceShadow]) {
    let SurfaceLight { centre, peak, decay, colour, .. } = *light;
    let falloff_at = |s: f32, t: f32| {
        let root = at_least(peak - (s * s + t * t) * decay, 0.0);
        root * root
    };
    let Some((first_shadow, other_shadows)) = shadows.split_first() else {
        for state in one_at_a_time(states) {
            let shares = each_lane(|lane| falloff_at(state.s[lane] - centre[0], state.t[lane] - centre[1]));
            state.add_colour(colour, &shares);
        }
        return;
    };
    for state in one_at_a_time(states) {
        let s = each_lane(|lane| state.s[lane] - centre[0]);
        let t = each_lane(|lane| state.t[lane] - centre[1]);
        let mut unshadowed = light_past(first_shadow, &s, &t);
        for shadow in other_shadows {
            let shares = light_past(shadow, &s, &t);
            unshadowed = each_lane(|lane| at_most(shares[lane], unshadowed[lane]));
        }
        state.add_colour(colour, &each_lane(|lane| falloff_at(s[lane], t[lane]) * unshadowed[lane]));
    }
}

impl GroupState {
    #[inline(always)]
    fn start(&mut self) {
        self.full = each_lane(|lane| self.colours[lane].full());
        self.dimmed = each_lane(|lane| self.colours[lane].dimmed());
        self.light = GroupColours::default();
        self.coverage = Lanes::default();
    }

    #[inline(always)]
    fn add_colour(&mut self, colour: [f32; 3], shares: &Lanes<f32>) {
        for (sum, strength) in self.light.iter_mut().zip(colour) {
            *sum = each_lane(|lane| sum[lane] + strength * shares[lane]);
        }
    }

    #[inline(always)]
    fn add_decal(&mut self, decal: &SurfaceDecal) {
        let Some(opacity) = decal_opacity(decal, &self.s, &self.t) else { return };
        self.coverage = each_lane(|lane| self.coverage[lane] + opacity[lane]);
        #[expect(clippy::needless_range_loop, reason = "the compiler turns this loop over the lanes into SIMD")]
        for lane in 0..BLOCK_WIDTH {
            let brightness = byte(self.full[lane], 3) * (1.0 / 255.0);
            self.full[lane] = blend(self.full[lane], decal.colour, 1.0, opacity[lane]);
            self.dimmed[lane] = blend(self.dimmed[lane], decal.colour, brightness, opacity[lane]);
        }
    }

    /// Finds where each texel's result is in the colour cube.
    #[inline(always)]
    fn finish(&mut self, hole: Option<u8>) {
        let usual_index_mask = if hole.is_some() { 0 } else { u32::MAX };
        let hole = u32::from(hole.unwrap_or(0));
        self.cube_keys = each_lane(
            #[inline(always)]
            |lane| {
                let change = (self.light[0][lane] + self.light[1][lane]) + (self.light[2][lane] + self.coverage[lane]);
                let channel = |channel: usize| {
                    let added = byte(self.full[lane], channel) * self.light[channel][lane];
                    round_to_i32(limit(byte(self.dimmed[lane], channel) + added, 0.0, 255.0)) as u32
                };
                let changed = ColourCube::key_of_colour([channel(0), channel(1), channel(2)], self.choices[lane]);
                let unchanged = ColourCube::key_of_index(self.dimmed[lane] >> 24 & usual_index_mask | hole);
                if change > FAINTEST_CHANGE { changed } else { unchanged }
            },
        );
    }
}

/// Returns one byte of a word, counted from the lowest.
#[inline(always)]
fn byte(word: u32, index: usize) -> f32 {
    (word >> (8 * index) & 0xff) as i32 as f32
}

/// Moves the red, green and blue in the three low bytes of `word` towards `colour * brightness`.
#[inline(always)]
fn blend(word: u32, colour: [f32; 3], brightness: f32, opacity: f32) -> u32 {
    let channel = |index: usize| {
        let old = byte(word, index);
        (round_to_i32(old + (colour[index] * brightness - old) * opacity) as u32) << (8 * index)
    };
    word & 0xff00_0000 | channel(0) | channel(1) | channel(2)
}

/// Returns a number below [`CHOICES`] that is fixed for each texel, and is 0 for the first. Neighbours get different
/// numbers, and no pattern stands out. The two factors are those of Martin Roberts's R2 sequence, in 32-bit fixed point.
#[inline(always)]
fn dither_choice(column: i32, row: i32) -> u32 {
    let phase = (column as u32).wrapping_mul(0xc13f_a9a9).wrapping_add((row as u32).wrapping_mul(0x91e1_0da5));
    phase >> (u32::BITS - CHOICES.ilog2())
}

/// Returns the share of a light that passes one shadow, from 0 to 1.
#[inline(always)]
fn light_past(shadow: &SurfaceShadow, s: &Lanes<f32>, t: &Lanes<f32>) -> Lanes<f32> {
    let [start, end, edge] = shadow.inside;
    each_lane(
        #[inline(always)]
        |lane| {
            let [s, t] = [s[lane], t[lane]];
            let behind = shadow.behind_wall.at(s, t);
            let inside = at_most(at_most(start.at(s, t), end.at(s, t)), edge.at(s, t));
            let share = limit(inside / (behind * -PENUMBRA), 0.0, 1.0);
            if behind > 0.0 { share } else { 1.0 }
        },
    )
}

/// Returns how much a decal covers each texel, from 0 to 1. Returns `None` if all are outside the decal.
#[inline(always)]
fn decal_opacity(decal: &SurfaceDecal, s: &Lanes<f32>, t: &Lanes<f32>) -> Option<Lanes<f32>> {
    let scale = 1.0 / decal.radius;
    let x = each_lane(|lane| (s[lane] - decal.centre[0]) * scale);
    let y = each_lane(|lane| (t[lane] - decal.centre[1]) * scale);
    let strength = decal.opacity / 255.0;
    let strengths = each_lane(|lane| if x[lane] * x[lane] + y[lane] * y[lane] < 1.0 { strength } else { 0.0 });
    if lanes_where(|lane| strengths[lane] > 0.0) == 0 {
        return None;
    }
    let last_pixel = SIDE as f32 - 1.0;
    let pixel = |position: f32| round_to_i32(limit((position + 1.0) * (last_pixel / 2.0), 0.0, last_pixel)) as u32;
    let offsets = each_lane(|lane| pixel(y[lane]) * SIDE as u32 + pixel(x[lane]));
    let shape = each_lane(|lane| decal.picture[offsets[lane] as usize % (SIDE * SIDE)]);
    Some(each_lane(|lane| f32::from(shape[lane]) * strengths[lane]))
}
