//! Reads UDMF blocks into a `RawMap`. Unknown keys and blocks are ignored, as the format requires.

use std::collections::HashMap;

use world::{
    Angle, LineFlags, MiddleFill, Pegging, Point, Pose, Sector, SectorId, Side, Tag, TextureUse, Trigger, TriggerId,
    TriggerTarget, TypeRef,
};

use super::VERSION;
use super::syntax::{Parser, UdmfBlock, UdmfError, UdmfField};
use crate::wad::raw_map::{Linedef, RawMap, RawThing, check_count};
use crate::{FormatError, Origin, fold_name};

type Result<Value> = std::result::Result<Value, UdmfError>;

const DEFAULT_LIGHT: f64 = 160.0;
/// Each entry has key prefixes, the value that means the feature is unused, and the name of the unsupported feature.
const UNSUPPORTED: [(&[&str], Option<f64>, &str); 7] = [
    (&["zfloor", "zceiling"], None, "slopes"),
    (&["floorplane_a", "floorplane_b", "ceilingplane_a", "ceilingplane_b"], Some(0.0), "slopes"),
    (&["scalex_", "scaley_", "xscale", "yscale"], Some(1.0), "scaled textures"),
    (&["rotation", "xpanning", "ypanning"], Some(0.0), "turned and shifted flats"),
    (&["lightcolor"], Some(0xff_ffff as f64), "coloured light"),
    (&["fadecolor"], Some(0.0), "coloured light"),
    (&["alpha"], Some(1.0), "translucency"),
];

pub fn is_compiled_from_toml(text: &[u8]) -> bool {
    let mut globals = UdmfBlock::default();
    Parser::new(text).next_block(&mut globals, &mut UdmfBlock::default()).is_ok()
        && globals.get("user_pilaster").is_some()
}

pub fn read(text: &[u8], place: &str, raw_map: &mut RawMap) -> crate::Result<()> {
    let mut reader = UdmfReader { raw_map, triggers: HashMap::new() };
    reader
        .read_blocks(text)
        .map_err(|UdmfError { line, message }| FormatError::new(format!("{place}, TEXTMAP line {line}"), message))
}

struct UdmfReader<'a> {
    raw_map: &'a mut RawMap,
    /// The triggers read so far, keyed by their `user_trigger` number.
    triggers: HashMap<u32, TriggerId>,
}

impl UdmfReader<'_> {
    fn read_blocks(&mut self, text: &[u8]) -> Result<()> {
        let mut parser = Parser::new(text);
        let mut globals = UdmfBlock::default();
        let mut block = UdmfBlock::default();
        let mut next = parser.next_block(&mut globals, &mut block)?;
        self.header(&globals)?;
        while let Some((name, line)) = next {
            let origin = |noun: &'static str, count: usize, per_line: usize| {
                check_count(&format!("{noun} blocks"), count + 1, per_line)
                    .map_err(|message| UdmfError { line, message })?;
                Ok(Origin::Record { noun, number: count as u32, line: Some(line) })
            };
            let RawMap { vertices, sides, lines, sectors, things, .. } = &*self.raw_map;
            match name.to_ascii_lowercase().as_slice() {
                b"user_unplaced_action" => {
                    self.trigger(&block, origin("action", self.triggers.len(), 4)?)?;
                }
                b"vertex" => {
                    origin("vertex", vertices.len(), 2)?;
                    self.raw_map.vertices.push(point(&block)?);
                }
                b"sidedef" => self.side(&block, origin("sidedef", sides.len(), 2)?)?,
                b"linedef" => self.line(&block, origin("linedef", lines.len(), 1)?)?,
                b"sector" => self.sector(&block, origin("sector", sectors.len(), 1)?)?,
                b"thing" => self.thing(&block, origin("thing", things.len(), 1)?)?,
                _ => block.fields.clear(),
            }
            self.raw_map.unsupported.extend(block.fields.iter().filter_map(unsupported));
            next = parser.next_block(&mut globals, &mut block)?;
        }
        Ok(())
    }

    fn header(&mut self, globals: &UdmfBlock<'_>) -> Result<()> {
        let raw_map = &mut *self.raw_map;
        raw_map.namespace = fold_name(&globals.text("namespace").unwrap_or_default());
        raw_map.uses_hexen_numbers = !["doom", "heretic", "zdoomtranslated"].contains(&raw_map.namespace.as_str());
        if !["doom", "heretic", "zdoomtranslated", "hexen", "zdoom", "dsda"].contains(&raw_map.namespace.as_str()) {
            raw_map.unsupported.insert("UDMF namespace's own features");
        }
        let Some(version) = globals.get("user_pilaster") else { return Ok(()) };
        if version.number() != Some(VERSION.into()) {
            return Err(version.error(&format!("{VERSION}, the version that this Pilaster reads; update Pilaster")));
        }
        let map = &mut raw_map.map;
        map.title = globals.text("user_title").unwrap_or_else(|| map.name.clone());
        map.sky = globals.text("user_sky").unwrap_or_else(|| crate::texture_names::SKY.into());
        (map.music, map.next, raw_map.is_compiled_from_toml) =
            (globals.text("user_music"), globals.text("user_next"), true);
        Ok(())
    }

    /// Reads a texture name. Names in other games' maps are converted to upper case, like their lump names.
    fn name(&self, block: &UdmfBlock<'_>, key: &str) -> String {
        let name = block.text(key).unwrap_or_default();
        if self.raw_map.is_compiled_from_toml { name } else { name.to_ascii_uppercase() }
    }

    fn side(&mut self, block: &UdmfBlock<'_>, origin: Origin) -> Result<()> {
        let [upper, middle, lower] = ["texturetop", "texturemiddle", "texturebottom"]
            .map(|key| self.raw_map.texture(&self.name(block, key), TextureUse::Wall));
        let nudge = |keys: [&str; 2]| Ok(pair(block, keys)?.map(|texels| texels as f32));
        let side = Side {
            sector: SectorId(index(block, "sector")?.unwrap_or(u32::MAX)),
            upper,
            middle,
            lower,
            offset: [exact(block, ["user_offsetx", "offsetx"])?, exact(block, ["user_offsety", "offsety"])?],
            part_offsets: [
                nudge(["offsetx_top", "offsety_top"])?,
                nudge(["offsetx_mid", "offsety_mid"])?,
                nudge(["offsetx_bottom", "offsety_bottom"])?,
            ],
            scale: [scale(block, "user_scalex")?, scale(block, "user_scaley")?],
            trigger: self.trigger(block, origin)?,
        };
        self.raw_map.sides.push((side, origin));
        Ok(())
    }

    fn line(&mut self, block: &UdmfBlock<'_>, origin: Origin) -> Result<()> {
        let ends = [index(block, "v1")?, index(block, "v2")?].map(|vertex| vertex.unwrap_or(u32::MAX));
        let pegging = Pegging { upper_unpegged: block.flag("dontpegtop"), lower_unpegged: block.flag("dontpegbottom") };
        let line = Linedef {
            blocking: ["blocking", "blockeverything"].iter().any(|key| block.flag(key)),
            pegging: Some(pegging).filter(|_| !block.flag("user_from_zero")),
            middle: if block.flag("wrapmidtex") { MiddleFill::Tiled } else { MiddleFill::Once },
            opaque: block.flag("blocksight"),
            scroll: distances(block, ["user_scrollx", "user_scrolly"])?,
            marks: LineFlags {
                blocks_monsters: block.flag("blockmonsters"),
                blocks_land_monsters: block.flag("blocklandmonsters"),
                blocks_players: block.flag("blockplayers"),
                blocks_sound: block.flag("blocksound"),
                is_secret: block.flag("secret"),
                passes_use: block.flag("passuse"),
                once_passed_use: false,
                shows_on_automap: (block.flag("dontdraw") || block.flag("mapped")).then(|| !block.flag("dontdraw")),
            },
            action: self.raw_map.numbered(short(block, "special")?),
            tag: tag(block, "arg0")?.or(tag(block, "id")?),
            ..Linedef::new(
                ends,
                [index(block, "sidefront")?, index(block, "sideback")?],
                block.flag("twosided"),
                origin,
            )
        };
        self.raw_map.lines.push(line);
        Ok(())
    }

    fn sector(&mut self, block: &UdmfBlock<'_>, origin: Origin) -> Result<()> {
        let surfaces = ["texturefloor", "textureceiling"].map(|key| self.raw_map.surface(&self.name(block, key)));
        let height = |keys: [&str; 2]| Ok(exact(block, keys)?.clamp(-Point::LIMIT, Point::LIMIT));
        let heights = [height(["user_heightfloor", "heightfloor"])?, height(["user_heightceiling", "heightceiling"])?];
        let sector = Sector {
            floor_scroll: distances(block, ["user_flowx", "user_flowy"])?,
            floor_offset: distances(block, ["user_floor_offsetx", "user_floor_offsety"])?,
            ceiling_offset: distances(block, ["user_ceiling_offsetx", "user_ceiling_offsety"])?,
            tag: tag(block, "id")?,
            effect: named_kind(block, "user_effect").or(self.raw_map.numbered(short(block, "special")?)),
            is_secret: block.flag("user_secret"),
            moves_to: distance(block, "user_moves_to")?,
            ..Sector::plain(heights, surfaces, block.number("lightlevel")?.unwrap_or(DEFAULT_LIGHT) as u8)
        };
        self.raw_map.sectors.push((sector, origin));
        Ok(())
    }

    fn thing(&mut self, block: &UdmfBlock<'_>, origin: Origin) -> Result<()> {
        let kind = named_kind(block, "user_kind").unwrap_or(TypeRef::Number(short(block, "type")?));
        let pose = Pose { at: point(block)?, angle: Angle::from_degrees(exact(block, ["user_angle", "angle"])?) };
        let tiers = ["skill2", "skill3", "skill4"].map(|key| block.flag(key));
        let mut placed = RawThing {
            is_in_single_player: block.flag("single"),
            is_in_coop: block.flag("coop"),
            is_in_deathmatch: block.flag("dm"),
            is_side_entrance: index(block, "arg0")?.is_some_and(|entrance| entrance != 0),
            ..RawThing::new(kind, pose, tiers, block.flag("ambush"), origin)
        };
        (placed.thing.waits_for_summon, placed.thing.tag) = (block.flag("user_waits"), tag(block, "id")?);
        placed.thing.is_friendly = block.flag("friend");
        placed.thing.trigger = self.trigger(block, origin)?;
        self.raw_map.things.push(placed);
        Ok(())
    }

    fn trigger(&mut self, block: &UdmfBlock<'_>, origin: Origin) -> Result<Option<TriggerId>> {
        let (Some(number), Some(action)) = (index(block, "user_trigger")?, named_kind(block, "user_action")) else {
            return Ok(None);
        };
        let own = index(block, "user_target_sector")?
            .map_or(TriggerTarget::Nothing, |sector| TriggerTarget::Sector(SectorId(sector)));
        let target = tag(block, "user_target")?.map_or(own, TriggerTarget::Tagged);
        Ok(Some(*self.triggers.entry(number).or_insert_with(|| {
            self.raw_map.triggers.push((Trigger { action, target }, origin));
            TriggerId(self.raw_map.triggers.len() as u32 - 1)
        })))
    }
}

fn unsupported(field: &UdmfField<'_>) -> Option<&'static str> {
    let begins =
        |start: &&str| field.key.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start.as_bytes()));
    let (_, unused_value, feature) = UNSUPPORTED.iter().find(|(starts, ..)| starts.iter().any(begins))?;
    (field.number() != *unused_value).then_some(feature)
}

fn distance(block: &UdmfBlock<'_>, key: &str) -> Result<Option<f64>> {
    let limit = Point::LIMIT;
    let checked = |field: &UdmfField<'_>| {
        field
            .number()
            .filter(|value| value.abs() <= limit)
            .ok_or_else(|| field.error(&format!("a number from -{limit} to {limit}")))
    };
    block.get(key).map(checked).transpose()
}

fn distances(block: &UdmfBlock<'_>, [x, y]: [&str; 2]) -> Result<[f64; 2]> {
    Ok([distance(block, x)?, distance(block, y)?].map(Option::unwrap_or_default))
}

fn scale(block: &UdmfBlock<'_>, key: &str) -> Result<f32> {
    let Some(field) = block.get(key) else { return Ok(1.0) };
    match field.number() {
        Some(scale) if Side::SCALES.contains(&scale) => Ok(scale as f32),
        _ => Err(field.error("a number from 0.015625 (1/64) to 64")),
    }
}

fn point(block: &UdmfBlock<'_>) -> Result<Point> {
    distances(block, ["x", "y"]).map(Point::from_units)
}

/// Reads a number from a standard integer key, or from Pilaster's `user_` key, which keeps the fraction.
fn exact(block: &UdmfBlock<'_>, [own, standard]: [&str; 2]) -> Result<f64> {
    let rounded = clamped_number(block, standard)?;
    // Another editor may change the standard key and not the `user_` key, so use the `user_` key only if the two agree.
    Ok(block.number(own)?.filter(|exact| exact.round() == rounded).unwrap_or(rounded))
}

/// Reads a number, clamped to the range of UDMF's 32-bit integers.
fn clamped_number(block: &UdmfBlock<'_>, key: &str) -> Result<f64> {
    Ok(block.number(key)?.unwrap_or_default().clamp(i32::MIN.into(), i32::MAX.into()))
}

fn pair(block: &UdmfBlock<'_>, [x, y]: [&str; 2]) -> Result<[f64; 2]> {
    Ok([clamped_number(block, x)?, clamped_number(block, y)?])
}

/// Reads an index. A negative number means none.
fn index(block: &UdmfBlock<'_>, key: &str) -> Result<Option<u32>> {
    Ok(block.number(key)?.filter(|&number| number >= 0.0).map(|number| number as u32))
}

fn short(block: &UdmfBlock<'_>, key: &str) -> Result<u16> {
    Ok(block.number(key)?.unwrap_or_default() as u16)
}

fn tag(block: &UdmfBlock<'_>, key: &str) -> Result<Option<Tag>> {
    Ok(index(block, key)?.filter(|&number| number != 0).map(Tag))
}

fn named_kind(block: &UdmfBlock<'_>, key: &str) -> Option<TypeRef> {
    block.text(key).map(|name| TypeRef::Name(fold_name(&name)))
}
