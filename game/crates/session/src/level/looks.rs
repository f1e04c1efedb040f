//! Works out how sectors and walls are drawn in a frame: their water, their own lights and skies, and their scrolling.

use std::sync::Arc;

use pilaster_api::world::{ColormapId, PlaneLook, SectorLook, SkyId, SkyLook};
use sim::Sim;
use world::appearance::{FalsePlanes, PlaneLight, SectorSky, SkySource, SparseTable, ViewZone};
use world::{FaceId, LineId, SKY_COLUMNS_PER_TURN, ScrolledSurface, SectorId};

use super::ActiveLevel;

/// A false plane is kept this far from the eye, because a plane through the eye cannot be drawn.
const EYE_CLEARANCE: f64 = 1.0 / 16.0;
/// A sky turns by one column when its line's texture slides by this many texels.
const TEXELS_PER_SKY_COLUMN: f64 = 64.0;

/// Two offsets in texels: of a sector's floor and ceiling, or of a line's front and back.
type Offsets = [[f64; 2]; 2];
const UNMOVED: Offsets = [[0.0; 2]; 2];

#[derive(Default)]
pub struct Looks {
    /// Every sector that has a look, with how far its planes have scrolled.
    pub sectors: SparseTable<Offsets>,
    /// Every line that scrolls, with how far its sides have scrolled.
    pub lines: SparseTable<Offsets>,
    /// The light that a muzzle flash or a power adds to every sector.
    extra_light: u8,
    zone: ViewZone,
    pub colormap: Option<ColormapId>,
}

impl Looks {
    pub fn new(sim: &Sim) -> Self {
        let mut looks = Self::default();
        for &(sector, _) in sim.map().appearance.sectors.entries() {
            looks.sectors.get_or_insert(sector, UNMOVED);
        }
        for (number, sector) in (0..).zip(&sim.map().sectors) {
            if [sector.floor_offset, sector.ceiling_offset] != UNMOVED {
                looks.sectors.get_or_insert(number, UNMOVED);
            }
        }
        looks.update(sim, 1.0, 0);
        looks
    }

    pub fn update(&mut self, sim: &Sim, fraction: f64, extra_light: u8) {
        self.extra_light = extra_light;
        for offsets in self.sectors.values_mut().chain(self.lines.values_mut()) {
            *offsets = UNMOVED;
        }
        for (surface, moved) in sim.scroll_offsets(fraction) {
            let offset = match surface {
                ScrolledSurface::Floor(sector) => &mut self.sectors.get_or_insert(sector.0, UNMOVED)[0],
                ScrolledSurface::Ceiling(sector) => &mut self.sectors.get_or_insert(sector.0, UNMOVED)[1],
                ScrolledSurface::Side(face) => {
                    &mut self.lines.get_or_insert(face.line().0, UNMOVED)[usize::from(face.is_back())]
                }
            };
            *offset = [offset[0] + moved[0], offset[1] + moved[1]];
        }
    }

    /// How far a side's textures have scrolled left and up.
    pub fn side_offset(&self, face: FaceId) -> [f64; 2] {
        self.lines.get(face.line().0).unwrap_or(&UNMOVED)[usize::from(face.is_back())]
    }
}

/// A sector's planes, and the light between them.
#[derive(Clone, Copy)]
struct DrawnSpace {
    floor: PlaneLook,
    ceiling: PlaneLook,
    light: u8,
}

/// A sector that has false planes, as it is drawn for each [`ViewZone`].
struct LayeredSector {
    between: DrawnSpace,
    below: Option<DrawnSpace>,
    above: Option<DrawnSpace>,
}

fn at_height(plane: PlaneLook, height: f64) -> PlaneLook {
    PlaneLook { height, ..plane }
}

/// A space with no room in it, whose one plane fills the view above the horizon and below it.
fn enveloping(plane: PlaneLook, height: f64, light: u8) -> DrawnSpace {
    DrawnSpace { floor: at_height(plane, height.next_up()), ceiling: at_height(plane, height), light }
}

impl ActiveLevel {
    /// Finds which side of its sector's false planes the camera is on. All other sectors are drawn from that side too.
    pub(super) fn find_view_zone(&mut self) {
        let map = self.sim.map();
        if map.appearance.sectors.entries().is_empty() {
            return;
        }
        let camera = self.viewpoint.camera;
        let sector = map.sector_at(self.sim.grid(), camera.at);
        let appearance = sector.and_then(|sector| map.appearance.sectors.get(sector.0));
        let [floor, ceiling] = match appearance.and_then(|appearance| appearance.false_planes) {
            Some(FalsePlanes::Control(control)) => {
                let control = &self.drawn_sectors()[control.0 as usize];
                [Some(control.floor), Some(control.ceiling)]
            }
            Some(FalsePlanes::Fixed(planes)) => [planes.floor, planes.ceiling],
            None => [None; 2],
        };
        self.looks.zone = if floor.is_some_and(|floor| camera.height <= floor) {
            ViewZone::Below
        } else if ceiling.is_some_and(|ceiling| camera.height >= ceiling) {
            ViewZone::Above
        } else {
            ViewZone::Between
        };
        self.looks.colormap = appearance.and_then(|appearance| appearance.colormaps[self.looks.zone as usize]);
    }

    pub(super) fn look_of(&self, id: SectorId) -> Option<SectorLook> {
        self.looks.sectors.get(id.0)?;
        let (space, sprite_heights) = self.drawn_space(id);
        let sky = self.sim.map().appearance.sectors.get(id.0).and_then(|appearance| appearance.sky);
        Some(SectorLook {
            floor: space.floor,
            ceiling: space.ceiling,
            wall_light: space.light,
            sprite_heights,
            sky: sky.map(|sky| self.sky_look(sky)),
            floor_glow: self.effects.floor_glow(space.floor.texture),
            _more: (),
        })
    }

    /// The light on the sprites in a sector, if its look changes that: halfway between the floor's and the ceiling's.
    #[inline]
    pub(super) fn sprite_light(&self, id: SectorId) -> Option<u8> {
        self.sim.map().appearance.sectors.get(id.0)?;
        let (space, _) = self.drawn_space(id);
        Some(space.floor.light.midpoint(space.ceiling.light))
    }

    /// Returns a sector as the camera sees it, and the heights between which its sprites show.
    fn drawn_space(&self, id: SectorId) -> (DrawnSpace, [f64; 2]) {
        const EVERYWHERE: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];
        let real = self.real_space(id);
        let planes = self.sim.map().appearance.sectors.get(id.0).and_then(|appearance| appearance.false_planes);
        let Some(planes) = planes else { return (real, EVERYWHERE) };
        let layers = self.layers(real, planes);
        let eye = self.viewpoint.camera.height;
        match (self.looks.zone, layers.below, layers.above) {
            (ViewZone::Below, Some(mut space), _) => {
                if (space.ceiling.height - eye).abs() < EYE_CLEARANCE {
                    space.ceiling.height = eye + EYE_CLEARANCE;
                }
                (space, [f64::NEG_INFINITY, space.ceiling.height])
            }
            (ViewZone::Above, _, Some(mut space)) => {
                if (space.floor.height - eye).abs() < EYE_CLEARANCE {
                    space.floor.height = eye - EYE_CLEARANCE;
                }
                (space, [space.floor.height, f64::INFINITY])
            }
            _ => {
                // Sprites reach a little way into a real floor, and must not be cut off there.
                let [floor, ceiling] = [layers.between.floor.height, layers.between.ceiling.height];
                let lowest = if floor > real.floor.height { floor } else { f64::NEG_INFINITY };
                let highest = if ceiling < real.ceiling.height { ceiling } else { f64::INFINITY };
                (layers.between, [lowest, highest])
            }
        }
    }

    fn layers(&self, real: DrawnSpace, planes: FalsePlanes) -> LayeredSector {
        let between = |floor: f64, ceiling: f64| DrawnSpace {
            floor: at_height(real.floor, floor),
            ceiling: at_height(real.ceiling, ceiling),
            ..real
        };
        match planes {
            FalsePlanes::Control(control) => {
                let DrawnSpace { floor, ceiling, light } = self.real_space(control);
                let below = match ceiling.texture {
                    Some(_) => DrawnSpace {
                        floor: at_height(floor, real.floor.height),
                        ceiling: at_height(ceiling, floor.height),
                        light,
                    },
                    None => enveloping(floor, floor.height, light),
                };
                let above = match floor.texture {
                    Some(_) => DrawnSpace {
                        floor: at_height(floor, ceiling.height),
                        ceiling: PlaneLook { light: ceiling.light, offset: ceiling.offset, ..real.ceiling },
                        light,
                    },
                    None => enveloping(ceiling, ceiling.height, light),
                };
                let above = (real.ceiling.height > ceiling.height).then_some(above);
                LayeredSector { between: between(floor.height, ceiling.height), below: Some(below), above }
            }
            FalsePlanes::Fixed(planes) => {
                let below = planes.floor.map(|level| {
                    let light = planes.light_below.map_or(real.light, |light| self.with_extra_light(light));
                    let bed = PlaneLook { texture: planes.bed, offset: [0.0; 2], ..real.floor };
                    let floor = PlaneLook { light, ..if planes.bed.is_some() { bed } else { real.floor } };
                    DrawnSpace { floor, ceiling: at_height(real.floor, level), light }
                });
                let above = planes.ceiling.map(|level| DrawnSpace { floor: at_height(real.ceiling, level), ..real });
                let floor = planes.floor.unwrap_or(real.floor.height);
                LayeredSector { between: between(floor, planes.ceiling.unwrap_or(real.ceiling.height)), below, above }
            }
        }
    }

    /// A sector at its real heights, with its planes' lights and scrolling.
    fn real_space(&self, id: SectorId) -> DrawnSpace {
        let sectors = self.drawn_sectors();
        let sector = &sectors[id.0 as usize];
        let appearance = self.sim.map().appearance.sectors.get(id.0);
        let light = |source: Option<PlaneLight>| match source {
            Some(PlaneLight::Level(level)) => self.with_extra_light(level),
            Some(PlaneLight::Control(control)) => sectors[control.0 as usize].light,
            None => sector.light,
        };
        let [floor_scrolled, ceiling_scrolled] = *self.looks.sectors.get(id.0).unwrap_or(&UNMOVED);
        let flowed = sector.floor_scroll.map(|speed| speed * self.viewpoint.seconds);
        let floor = PlaneLook {
            height: sector.floor,
            texture: sector.floor_surface.texture(),
            light: light(appearance.and_then(|appearance| appearance.floor_light)),
            offset: [0, 1].map(|axis| sector.floor_offset[axis] + floor_scrolled[axis] + flowed[axis]),
            _more: (),
        };
        let ceiling = PlaneLook {
            height: sector.ceiling,
            texture: sector.ceiling_surface.texture(),
            light: light(appearance.and_then(|appearance| appearance.ceiling_light)),
            offset: [0, 1].map(|axis| sector.ceiling_offset[axis] + ceiling_scrolled[axis]),
            _more: (),
        };
        DrawnSpace { floor, ceiling, light: sector.light }
    }

    fn with_extra_light(&self, level: u8) -> u8 {
        level.saturating_add(self.looks.extra_light)
    }

    fn sky_look(&self, sky: SectorSky) -> SkyLook {
        let map = self.sim.map();
        let seconds = self.viewpoint.seconds;
        let scrolled = |id: LineId| {
            let offset = self.looks.side_offset(FaceId::new(id, false));
            [0, 1].map(|axis| offset[axis] + map[id].scroll[axis] * seconds)
        };
        let [across, up] = sky.line.map(scrolled).unwrap_or_default();
        let across = across + sky.line.map_or(0.0, |id| map[id].front.offset[0]);
        let turn = SKY_COLUMNS_PER_TURN as f64;
        let [repeating, upright] = [SkySource::repeating_id(sky.source), SkySource::upright_id(sky.source)];
        let picture = |id: SkyId| self.art.skies.get(id.0 as usize).map(Arc::as_ptr);
        let (id, horizon_row) = match up == 0.0 && picture(upright) != picture(repeating) {
            true => (upright, SkySource::UPRIGHT_HORIZON_ROW as f64),
            false => (repeating, f64::from(map.appearance.skies[sky.source as usize].horizon_row) + up),
        };
        SkyLook {
            id,
            turn: (across / TEXELS_PER_SKY_COLUMN - sky.degrees_per_second / 360.0 * turn * seconds).rem_euclid(turn),
            horizon_row,
            is_mirrored: sky.is_mirrored,
            _more: (),
        }
    }
}
