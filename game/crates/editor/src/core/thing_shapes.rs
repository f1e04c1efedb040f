//! Where things appear in the 3D view, and the markers that stand for invisible things such as lights.

use std::collections::HashMap;
use std::sync::Arc;

use pilaster_api::{EffectSprite, Palette};
use world::rules::{ActorFlags, LightRule, ThingRule};
use world::{Animation, Art, Grid, Map, Picture, Point, Rules, SectorId, Thing};

/// The width and height of a marker, in map units.
const MARKER_SIZE: f64 = 14.0;
const MARKER_PIXELS: usize = 32;
const PLAIN_MARKER_COLOUR: [u8; 3] = [110, 220, 130];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Marker {
    /// A sun of this colour.
    Light([u8; 3]),
    /// A diamond.
    Plain,
}

/// The upright rectangle that a thing's picture or marker fills.
pub struct ThingShape {
    /// The thing's index in the map.
    pub index: usize,
    pub at: Point,
    pub sector: SectorId,
    pub width: f64,
    /// The heights of the bottom and the top.
    pub heights: [f64; 2],
    /// `None` for a thing that has a picture.
    pub marker: Option<Marker>,
}

/// The light that a thing gives when the map begins.
pub fn light_of(rules: &Rules, thing: &ThingRule) -> Option<LightRule> {
    Some(rules[rules[thing.idle?].light?.rule])
}

/// A light's colour at its full brightness.
fn hue_of(light: LightRule) -> [u8; 3] {
    let peak = light.colour.into_iter().fold(f32::MIN_POSITIVE, f32::max);
    light.colour.map(|channel| (channel / peak * 255.0) as u8)
}

/// The front of a thing as it is when the map begins. An invisible thing has none.
pub fn picture_of<'a>(rules: &Rules, art: &'a Art, thing: &ThingRule) -> Option<&'a Picture> {
    let frame = rules[thing.idle?].frame.filter(|_| !thing.flags.has(ActorFlags::INVISIBLE))?;
    Some(art.front_sprite(frame)?.at(0))
}

/// The shapes of the things that the rules know and that are inside the map.
pub fn thing_shapes(map: &Map, grid: &Grid, rules: &Rules, art: &Art) -> Vec<ThingShape> {
    let shape = |(index, thing): (usize, &Thing)| {
        let rule = &rules[*rules.thing_kinds.get(&thing.kind)?];
        let at = thing.pose.at;
        let sector = map.sector_at(grid, at)?;
        let [floor, ceiling] = [map[sector].floor, map[sector].ceiling];
        let feet = match rule.ceiling_offset {
            Some(drop) => ceiling - drop,
            None if rule.starts_at_ceiling => (ceiling - rule.effective_height()).max(floor),
            None => floor,
        };
        if let Some(picture) = picture_of(rules, art, rule) {
            let heights = [feet, feet + picture.anchor_in_units()[1]];
            return Some(ThingShape { index, at, sector, width: picture.size_in_units()[0], heights, marker: None });
        }
        let light = light_of(rules, rule);
        let middle = feet + light.and_then(|light| light.height).unwrap_or(rule.effective_height() / 2.0);
        let bottom = (middle - MARKER_SIZE / 2.0).min(ceiling - MARKER_SIZE).max(floor);
        let marker = Some(Marker::of(rules, rule));
        Some(ThingShape { index, at, sector, width: MARKER_SIZE, heights: [bottom, bottom + MARKER_SIZE], marker })
    };
    map.things.iter().enumerate().filter_map(shape).collect()
}

/// The pictures of the markers, each painted when it is first needed.
#[derive(Default)]
pub struct MarkerPictures(HashMap<Marker, Arc<Animation>>);

impl MarkerPictures {
    /// The sprite that marks an invisible thing. Other things need none.
    pub fn sprite(&mut self, shape: &ThingShape, palette: &Palette) -> Option<EffectSprite> {
        let marker = shape.marker?;
        let animation = self.0.entry(marker).or_insert_with(|| Arc::new(Animation::still(marker.picture(palette))));
        let [x, y] = shape.at.units();
        Some(EffectSprite {
            position: [x, y, shape.heights[0]],
            animation: Arc::clone(animation),
            frame: 0,
            scale: [MARKER_SIZE as f32 / MARKER_PIXELS as f32; 2],
            anchor: [MARKER_PIXELS as f32 / 2.0, MARKER_PIXELS as f32],
            light: u8::MAX,
            opacity: 16,
            is_shadow: false,
            actor: None,
            _more: (),
        })
    }
}

impl Marker {
    pub fn of(rules: &Rules, thing: &ThingRule) -> Self {
        light_of(rules, thing).map_or(Self::Plain, |light| Self::Light(hue_of(light)))
    }

    /// Paints the marker with a black outline, so that it shows against any wall.
    pub fn picture(self, palette: &Palette) -> Picture {
        const OUTLINE: f64 = 1.5;
        let colour = palette.nearest(if let Self::Light(colour) = self { colour } else { PLAIN_MARKER_COLOUR });
        let mut picture = Picture::empty(MARKER_PIXELS, MARKER_PIXELS, palette.nearest([0; 3]));
        for (pixel, (index, is_opaque)) in picture.indices.iter_mut().zip(&mut picture.opaque).enumerate() {
            let from_middle = |along: usize| (along as f64 + 0.5 - MARKER_PIXELS as f64 / 2.0).abs();
            let distance = self.distance_to(from_middle(pixel % MARKER_PIXELS), from_middle(pixel / MARKER_PIXELS));
            *is_opaque = distance < OUTLINE;
            if distance < 0.0 {
                *index = colour;
            }
        }
        picture
    }

    /// How far a point is outside the marker's figure, in pixels. `x` and `y` are distances from the middle.
    fn distance_to(self, x: f64, y: f64) -> f64 {
        match self {
            Self::Light(_) => {
                let radius = x.hypot(y);
                let off_nearest_ray = x.min(y).min((x - y).abs() / 2_f64.sqrt());
                let to_rays = (off_nearest_ray - 1.0).max((radius - 12.0).abs() - 2.5);
                (radius - 7.0).min(to_rays)
            }
            Self::Plain => (x + y - 11.0).abs() - 2.5,
        }
    }
}
