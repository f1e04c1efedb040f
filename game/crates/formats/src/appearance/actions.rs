//! Runs the actions that change only how a map looks, and keeps their results in the map's `appearance`.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use world::appearance::{
    BlendSource, BlendTableId, ColormapId, ColormapSource, FalsePlanes, FixedPlanes, MapAppearance, PlaneLight,
    SectorAppearance, SectorSky, SkySource, ViewZone,
};
use world::rules::appearance::{AppearanceRule, SkyRule, Tint, WaterLevel, WaterRule};
use world::rules::{ActionBehaviour, Plane};
use world::{FaceId, LineId, Map, Rules, Side, Tag, TextureId, TextureName, TextureUse, TriggerTarget};

use super::tables;
use crate::wad::{Lump, colormap_lumps};
use crate::{Finding, FindingKind, Library, Origin, ParsedMap, fold_name, sky};

/// The row of a line's upper texture that lies on the horizon when that texture is a sky.
const LINE_SKY_HORIZON_ROW: i32 = -28;
/// The opacity of a translucent line if no WAD has a TRANMAP.
const DEFAULT_OPACITY: f32 = 0.66;
/// The colormap that Boom provides if no WAD has one of this name.
const WATER_COLORMAP: (&str, Tint) = ("watermap", Tint { colour: [80, 255, 100], strength: 0.7 });

/// One use of an action in the map.
struct PlacedAction {
    rule: AppearanceRule,
    target: TriggerTarget,
    /// The sides that have the action.
    faces: Vec<FaceId>,
    origin: Origin,
}

struct AppearanceBuilder<'a> {
    library: &'a Library,
    map: &'a Map,
    appearance: MapAppearance,
    /// The textures that rules name. Their ids follow those of the map's own.
    added_textures: Vec<TextureName>,
    sectors_by_tag: BTreeMap<Option<Tag>, Vec<u32>>,
    lines_by_tag: BTreeMap<Tag, Vec<LineId>>,
    colormap_lumps: OnceCell<BTreeMap<String, Lump>>,
    findings: Vec<Finding>,
}

impl Library {
    /// Runs the actions that change only how a map looks.
    pub(crate) fn apply_appearance(&self, reading: &mut ParsedMap, rules: &Rules) {
        let actions = placed_actions(reading, rules);
        if actions.is_empty() {
            return;
        }
        let mut builder = AppearanceBuilder::new(self, &reading.map);
        for action in &actions {
            builder.run(action);
        }
        let AppearanceBuilder { appearance, added_textures, findings, .. } = builder;
        reading.map.appearance = appearance;
        reading.map.textures.extend(added_textures);
        reading.findings.extend(findings);
    }
}

fn placed_actions(ParsedMap { map, origins, .. }: &ParsedMap, rules: &Rules) -> Vec<PlacedAction> {
    let mut faces = vec![Vec::new(); map.triggers.len()];
    for (face, side) in map.faces() {
        if let Some(trigger) = side.trigger {
            faces[trigger.0 as usize].push(face);
        }
    }
    let mut actions = Vec::new();
    for ((trigger, faces), &origin) in map.triggers.iter().zip(faces).zip(&origins.triggers) {
        let first = rules.action_kinds.get(&trigger.action).copied();
        for id in std::iter::successors(first, |&id| rules[id].chained_action) {
            if let ActionBehaviour::Appearance(rule) = rules[id].behaviour {
                actions.push(PlacedAction { rule, target: trigger.target, faces: faces.clone(), origin });
            }
        }
    }
    actions
}

/// Returns the index of an item in a list, and adds the item if it is new. Returns `None` if the list is full.
fn intern<Item: PartialEq>(list: &mut Vec<Item>, item: Item) -> Option<u32> {
    let index = list.iter().position(|own| *own == item).unwrap_or(list.len());
    if index == MapAppearance::MAX_TABLES {
        return None;
    }
    if index == list.len() {
        list.push(item);
    }
    Some(index as u32)
}

fn fixed_planes(sector: &SectorAppearance) -> FixedPlanes {
    if let Some(FalsePlanes::Fixed(planes)) = sector.false_planes { planes } else { FixedPlanes::default() }
}

impl<'a> AppearanceBuilder<'a> {
    fn new(library: &'a Library, map: &'a Map) -> Self {
        let mut sectors_by_tag = BTreeMap::<_, Vec<_>>::new();
        for (number, sector) in (0..).zip(&map.sectors) {
            sectors_by_tag.entry(sector.tag).or_default().push(number);
        }
        let mut lines_by_tag = BTreeMap::<_, Vec<_>>::new();
        for (id, line) in (0..).map(LineId).zip(&map.lines) {
            if let Some(tag) = line.tag {
                lines_by_tag.entry(tag).or_default().push(id);
            }
        }
        Self {
            library,
            map,
            appearance: map.appearance.clone(),
            added_textures: Vec::new(),
            sectors_by_tag,
            lines_by_tag,
            colormap_lumps: OnceCell::new(),
            findings: Vec::new(),
        }
    }

    fn run(&mut self, action: &PlacedAction) {
        match action.rule {
            AppearanceRule::Water(water) => self.add_water(action, &water),
            AppearanceRule::FalseCeiling(height) => self.change_sectors(action, |sector, _| {
                let planes = FixedPlanes { ceiling: Some(height), ..fixed_planes(sector) };
                sector.false_planes = Some(FalsePlanes::Fixed(planes));
            }),
            AppearanceRule::CopyHeights => self.copy_heights(action),
            AppearanceRule::Tint(tint) => {
                let colormap = self.colormap(action, ColormapSource::Tint(tint));
                self.change_sectors(action, |sector, _| {
                    sector.colormaps = sector.colormaps.map(|own| own.or(colormap))
                });
            }
            AppearanceRule::PlaneLight(plane, level) => self.light_plane(action, plane, level),
            AppearanceRule::Translucent(opacity) => self.make_translucent(action, opacity),
            AppearanceRule::Sky(sky) => self.add_sky(action, &sky),
        }
    }

    /// Calls `change` with the appearance and the floor height of each sector that the action works on.
    fn change_sectors(&mut self, action: &PlacedAction, change: impl Fn(&mut SectorAppearance, f64)) {
        let tagged = |tag: Option<Tag>| self.sectors_by_tag.get(&tag).map_or(&[][..], Vec::as_slice);
        let sectors = match &action.target {
            TriggerTarget::Sector(sector) => std::slice::from_ref(&sector.0),
            TriggerTarget::Tagged(tag) => tagged(Some(*tag)),
            TriggerTarget::Untagged => tagged(None),
            TriggerTarget::Nothing => {
                return self.warn(action, FindingKind::BrokenReference, "this action has no `target`; give it one");
            }
        };
        for &number in sectors {
            let floor = self.map.sectors[number as usize].floor;
            change(self.appearance.sectors.get_or_insert(number, SectorAppearance::default()), floor);
        }
    }

    fn warn(&mut self, action: &PlacedAction, kind: FindingKind, message: impl Into<String>) {
        let at = action.faces.first().map(|&face| self.map.edge(face).middle());
        self.findings.push(Finding::warning(kind, action.origin, at, message));
    }

    /// Reports, once, that a list is full.
    fn within_limit(&mut self, action: &PlacedAction, index: Option<u32>, what: &str) -> Option<u32> {
        if index.is_none() {
            let limit = MapAppearance::MAX_TABLES;
            let message = format!("the map passes the limit of {limit} {what}, so the rest are left out; use fewer");
            if !self.findings.iter().any(|finding| finding.message == message) {
                self.warn(action, FindingKind::Unsupported, message);
            }
        }
        index
    }

    /// The side whose sector, textures and offsets the action reads.
    fn control_side(&mut self, action: &PlacedAction) -> Option<(FaceId, &'a Side)> {
        let map = self.map;
        let side = action.faces.first().and_then(|&face| Some((face, map.sides(face)?.0)));
        if side.is_none() {
            self.warn(action, FindingKind::BrokenReference, "this action reads the wall that it is on; put it on one");
        }
        side
    }

    /// The folded names of a side's upper, middle and lower textures.
    fn names(&self, face: FaceId, side: &Side) -> [Option<String>; 3] {
        let [upper, lower] = self.appearance.unseen_names.get(&face.line()).cloned().unwrap_or_default();
        let name = |texture: Option<TextureId>| texture.map(|id| self.map.textures[id.0 as usize].name.clone());
        [name(side.upper).or(upper), name(side.middle), name(side.lower).or(lower)]
            .map(|name| name.as_deref().map(fold_name))
    }

    fn colormap(&mut self, action: &PlacedAction, source: ColormapSource) -> Option<ColormapId> {
        let index = intern(&mut self.appearance.colormaps, source);
        self.within_limit(action, index, "colormaps and tints").map(ColormapId)
    }

    fn add_water(&mut self, action: &PlacedAction, water: &WaterRule) {
        let colormap = water.tint.and_then(|tint| self.colormap(action, ColormapSource::Tint(tint)));
        let bed = water.bed.map(|name| {
            let texture = TextureName { name: name.as_str().to_owned(), used_as: TextureUse::Flat };
            let index = self.added_textures.iter().position(|own| *own == texture).unwrap_or_else(|| {
                self.added_textures.push(texture);
                self.added_textures.len() - 1
            });
            TextureId((self.map.textures.len() + index) as u32)
        });
        self.change_sectors(action, |sector, floor| {
            let level = match water.level {
                WaterLevel::Height(height) => height,
                WaterLevel::Depth(depth) => floor + depth,
            };
            let planes = FixedPlanes { floor: Some(level), light_below: water.light, bed, ..fixed_planes(sector) };
            sector.false_planes = Some(FalsePlanes::Fixed(planes));
            let below = &mut sector.colormaps[ViewZone::Below as usize];
            *below = colormap.or(*below);
        });
    }

    fn copy_heights(&mut self, action: &PlacedAction) {
        let Some((face, side)) = self.control_side(action) else { return };
        let mut colormaps = [None; 3];
        let textures = [side.upper, side.middle, side.lower];
        for (zone, name) in self.names(face, side).into_iter().enumerate() {
            let Some(name) = name else { continue };
            if self.colormap_lumps.get_or_init(|| colormap_lumps(self.library.wads())).contains_key(&name) {
                colormaps[zone] = self.colormap(action, ColormapSource::Lump(name));
            } else if name == WATER_COLORMAP.0 {
                colormaps[zone] = self.colormap(action, ColormapSource::Tint(WATER_COLORMAP.1));
            } else if name != "colormap" {
                continue;
            }
            self.appearance.table_names.extend(textures[zone]);
        }
        self.change_sectors(action, |sector, _| {
            sector.false_planes = Some(FalsePlanes::Control(side.sector));
            sector.colormaps = colormaps;
        });
    }

    fn light_plane(&mut self, action: &PlacedAction, plane: Plane, level: Option<u8>) {
        let from_line = || self.control_side(action).map(|(_, side)| PlaneLight::Control(side.sector));
        let light = level.map(PlaneLight::Level).or_else(from_line);
        self.change_sectors(action, |sector, _| match plane {
            Plane::Floor => sector.floor_light = light,
            Plane::Ceiling => sector.ceiling_light = light,
        });
    }

    fn make_translucent(&mut self, action: &PlacedAction, opacity: Option<f32>) {
        let Some((face, side)) = self.control_side(action) else { return };
        let has_table = |name: &String| tables::blend_lump(self.library, name).is_some();
        let [_, middle, _] = self.names(face, side);
        let named = middle.filter(|name| has_table(name) || name == "tranmap");
        if named.is_some() {
            self.appearance.table_names.extend(side.middle);
        }
        let lump = Some(named.unwrap_or_else(|| "tranmap".into())).filter(has_table);
        let source = match (opacity, lump) {
            (None, Some(name)) => BlendSource::Lump(name),
            _ => BlendSource::Opacity(opacity.unwrap_or(DEFAULT_OPACITY)),
        };
        let index = intern(&mut self.appearance.blend_tables, source);
        let Some(table) = self.within_limit(action, index, "kinds of translucency").map(BlendTableId) else { return };
        let tagged = if let TriggerTarget::Tagged(tag) = action.target { self.lines_by_tag.get(&tag) } else { None };
        for line in action.faces.iter().map(|face| face.line()).chain(tagged.into_iter().flatten().copied()) {
            *self.appearance.translucent_lines.get_or_insert(line.0, table) = table;
        }
    }

    fn add_sky(&mut self, action: &PlacedAction, rule: &SkyRule) {
        let (source, line) = match rule.texture {
            Some(name) => (SkySource { texture: name.as_str().to_owned(), horizon_row: sky::HORIZON as i32 }, None),
            None => {
                let Some((face, side)) = self.control_side(action) else { return };
                let [Some(texture), ..] = self.names(face, side) else {
                    let message = "this sky has no picture; give its line an upper texture";
                    return self.warn(action, FindingKind::BrokenReference, message);
                };
                let horizon_row = LINE_SKY_HORIZON_ROW.saturating_add(side.offset[1] as i32);
                (SkySource { texture, horizon_row }, Some(face.line()))
            }
        };
        let index = intern(&mut self.appearance.skies, source);
        let Some(source) = self.within_limit(action, index, "skies") else { return };
        let sky =
            SectorSky { source, line, is_mirrored: rule.is_mirrored, degrees_per_second: rule.degrees_per_second };
        self.change_sectors(action, |sector, _| sector.sky = Some(sky));
    }
}
