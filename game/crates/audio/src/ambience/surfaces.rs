//! Finds the floors, ceilings, walls and sky that each ambient sound comes from.

use pilaster_api::World;
use pilaster_api::world::{Line, LineId, Sector, SectorId, Side, TextureId};
use world::rules::AmbienceRule;

use super::segment_tree::{Segment, SegmentTree};

/// How many sectors, and how many switches, one call of `has_changed` looks at.
const CHECKS_PER_CALL: usize = 256;

/// A set of rules, with one bit for each.
type RuleSet = u32;

/// Decides the heights that a sound comes from.
#[derive(Clone, Copy)]
enum Part {
    Floor,
    Ceiling,
    /// A wall, or the wind under an open sky.
    WholeHeight,
}

const PARTS: [Part; 3] = [Part::Floor, Part::Ceiling, Part::WholeHeight];

#[derive(Clone, Copy)]
struct Surface {
    sector: SectorId,
    part: Part,
}

/// The point of a source that is nearest to the listener.
#[derive(Clone, Copy)]
pub struct SourcePoint {
    pub position: [f64; 3],
    pub sector: SectorId,
}

/// Says which rules each surface belongs to.
struct Matcher {
    /// Indexed by `TextureId`.
    textures: Vec<RuleSet>,
    sky: RuleSet,
}

impl Matcher {
    fn new(rules: &[AmbienceRule], world: World<'_>) -> Self {
        let rule_set = |matches: &dyn Fn(&AmbienceRule) -> bool| {
            rules.iter().enumerate().map(|(index, rule)| RuleSet::from(matches(rule)) << index).sum()
        };
        let names = (0..).map_while(|index| world.texture_name(TextureId(index)));
        Self {
            textures: names.map(|name| rule_set(&|rule| rule.has_texture(name))).collect(),
            sky: rule_set(&|rule| rule.sky),
        }
    }

    fn texture(&self, texture: Option<TextureId>) -> RuleSet {
        texture.and_then(|id| self.textures.get(id.0 as usize)).copied().unwrap_or(0)
    }

    /// The rules of each of `PARTS`.
    fn sector(&self, sector: &Sector) -> [RuleSet; 3] {
        let is_open = sector.floor_texture.is_none() || sector.ceiling_texture.is_none();
        [self.texture(sector.floor_texture), self.texture(sector.ceiling_texture), if is_open { self.sky } else { 0 }]
    }

    /// The rules of the textures that show on one side of a line.
    fn wall(&self, world: World<'_>, side: &Side, other_side: Option<&Side>) -> RuleSet {
        let mut rules = self.texture(side.middle);
        let [lower, upper] = [side.lower, side.upper].map(|texture| self.texture(texture));
        if lower | upper != 0
            && let Some(front) = world.sector(side.sector)
            && let Some(back) = other_side.and_then(|other| world.sector(other.sector))
        {
            let is_sky_above = front.ceiling_texture.is_none() && back.ceiling_texture.is_none();
            rules |= if back.floor > front.floor { lower } else { 0 };
            rules |= if back.ceiling < front.ceiling && !is_sky_above { upper } else { 0 };
        }
        rules
    }

    /// The rules of all a line's textures, whether or not they show.
    fn line(&self, line: &Line) -> RuleSet {
        let textures = [line.front].into_iter().chain(line.back).flat_map(|side| [side.upper, side.middle, side.lower]);
        textures.fold(0, |rules, texture| rules | self.texture(texture))
    }
}

pub struct Surfaces {
    matcher: Matcher,
    /// For each rule, its walls and the outlines of its sectors.
    outlines: Vec<SegmentTree<Surface>>,
    /// The rules of each sector's `PARTS`.
    sectors: Vec<[RuleSet; 3]>,
    /// The lines whose textures can change, with their rules.
    switches: Vec<(LineId, RuleSet)>,
    /// How many checks `has_changed` has made.
    checks: usize,
}

impl Surfaces {
    pub fn new(rules: &[AmbienceRule], world: World<'_>) -> Self {
        let matcher = Matcher::new(rules, world);
        let sectors = Vec::from_iter(world.sectors().map(|sector| matcher.sector(&sector)));
        let mut segments = vec![Vec::new(); rules.len()];
        let mut switches = Vec::new();
        for (id, line) in (0..).map(LineId).zip(world.lines()) {
            if line.has_action {
                switches.push((id, matcher.line(&line)));
            }
            let back = line.back.as_ref().map(|back| (back, Some(&line.front)));
            for (side, other_side) in [(&line.front, line.back.as_ref())].into_iter().chain(back) {
                let [floor, ceiling, sky] = sectors[side.sector.0 as usize];
                let whole_height = sky | matcher.wall(world, side, other_side);
                for (part, mut rule_set) in PARTS.into_iter().zip([floor, ceiling, whole_height]) {
                    while rule_set != 0 {
                        let label = Surface { sector: side.sector, part };
                        let segment = Segment { start: line.start, end: line.end, label };
                        segments[rule_set.trailing_zeros() as usize].push(segment);
                        rule_set &= rule_set - 1;
                    }
                }
            }
        }
        Self { matcher, outlines: segments.into_iter().map(SegmentTree::new).collect(), sectors, switches, checks: 0 }
    }

    /// Whether the map has a texture that a rule names.
    pub fn has_texture_for(&self, rule: usize) -> bool {
        self.matcher.textures.iter().any(|rule_set| rule_set >> rule & 1 != 0)
    }

    /// Whether a floor or a switch has gained or lost a sound. Each call looks at the next few, to keep its cost low.
    pub fn has_changed(&mut self, world: World<'_>) -> bool {
        let checks = self.checks..self.checks + CHECKS_PER_CALL;
        self.checks = checks.end;
        let due = |count: usize| checks.clone().take(count).map(move |check| check % count);
        let has_sector_changed = |index: usize| {
            world
                .sector(SectorId(index as u32))
                .is_some_and(|sector| self.matcher.sector(&sector) != self.sectors[index])
        };
        let has_switch_changed = |index: usize| {
            let (id, rule_set) = self.switches[index];
            world.line(id).is_some_and(|line| self.matcher.line(&line) != rule_set)
        };
        due(self.sectors.len()).any(has_sector_changed) || due(self.switches.len()).any(has_switch_changed)
    }

    /// The points where a rule's sound may be nearest: on the nearest outline, and over or under the listener.
    pub fn near_points(
        &self,
        world: World<'_>,
        rule: usize,
        range: f64,
        ears: [f64; 3],
        own_sector: Option<SectorId>,
    ) -> impl Iterator<Item = SourcePoint> {
        let here = [ears[0], ears[1]];
        let on_outline = self.outlines[rule].nearest(here, range).map(|nearest| (nearest.point, nearest.label));
        let own_parts = own_sector.into_iter().flat_map(move |sector| {
            let parts = PARTS.into_iter().zip(self.sectors.get(sector.0 as usize).copied().unwrap_or_default());
            parts.filter(move |(_, rule_set)| rule_set >> rule & 1 != 0).map(move |(part, _)| Surface { sector, part })
        });
        own_parts.map(move |surface| (here, surface)).chain(on_outline).filter_map(move |([x, y], surface)| {
            let sector = world.sector(surface.sector)?;
            let z = match surface.part {
                Part::Floor => sector.floor,
                Part::Ceiling => sector.ceiling,
                Part::WholeHeight => ears[2].max(sector.floor).min(sector.ceiling),
            };
            Some(SourcePoint { position: [x, y, z], sector: surface.sector })
        })
    }
}
