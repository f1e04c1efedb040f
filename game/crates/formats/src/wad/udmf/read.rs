//! From UDMF's blocks to a draft. Keys and blocks that are not known are passed over, as the format asks.

use std::collections::HashMap;

use world::{
    Angle, Kind, Marks, Middle, Pegging, Point, Pose, Sector, SectorId, Side, Tag, Target, TextureUse, Trigger,
    TriggerId,
};

use super::VERSION;
use super::syntax::{Block, Field, Parser, Slip};
use crate::wad::draft::{Draft, Linedef, Placement};
use crate::wad::map::check_count;
use crate::{Error, Origin, fold};

type Result<Value> = std::result::Result<Value, Slip>;

const USUAL_LIGHT: f64 = 160.0;
/// Keys by how they begin, each with the value that asks for nothing.
const UNSUPPORTED: [(&[&str], Option<f64>, &str); 7] = [
    (&["zfloor", "zceiling"], None, "slopes"),
    (&["floorplane_a", "floorplane_b", "ceilingplane_a", "ceilingplane_b"], Some(0.0), "slopes"),
    (&["scalex_", "scaley_", "xscale", "yscale"], Some(1.0), "scaled textures"),
    (&["rotation", "xpanning", "ypanning"], Some(0.0), "turned and shifted flats"),
    (&["lightcolor"], Some(0xff_ffff as f64), "coloured light"),
    (&["fadecolor"], Some(0.0), "coloured light"),
    (&["alpha"], Some(1.0), "translucency"),
];

pub fn is_our_own(text: &[u8]) -> bool {
    let mut globals = Block::default();
    Parser::new(text).next_block(&mut globals, &mut Block::default()).is_ok() && globals.get("user_pilaster").is_some()
}

pub fn read(text: &[u8], place: &str, draft: &mut Draft) -> crate::Result<()> {
    let mut reader = Reader { draft, triggers: HashMap::new() };
    reader.all(text).map_err(|(line, message)| Error::new(format!("{place}, TEXTMAP line {line}"), message))
}

struct Reader<'a> {
    draft: &'a mut Draft,
    /// By the number that the text gives each.
    triggers: HashMap<u32, TriggerId>,
}

impl Reader<'_> {
    fn all(&mut self, text: &[u8]) -> Result<()> {
        let (mut parser, mut globals, mut block) = (Parser::new(text), Block::default(), Block::default());
        let mut next = parser.next_block(&mut globals, &mut block)?;
        self.header(&globals)?;
        while let Some((name, line)) = next {
            let origin = |noun: &'static str, count: usize, per_line: usize| {
                check_count(&format!("{noun} blocks"), count + 1, per_line).map_err(|message| (line, message))?;
                Ok(Origin::Record { noun, number: count as u32, line: Some(line) })
            };
            let Draft { vertices, sides, lines, sectors, things, .. } = &*self.draft;
            match name.to_ascii_lowercase().as_slice() {
                b"vertex" => {
                    origin("vertex", vertices.len(), 2)?;
                    self.draft.vertices.push(point(&block)?);
                }
                b"sidedef" => self.side(&block, origin("sidedef", sides.len(), 2)?)?,
                b"linedef" => self.line(&block, origin("linedef", lines.len(), 1)?)?,
                b"sector" => self.sector(&block, origin("sector", sectors.len(), 1)?)?,
                b"thing" => self.thing(&block, origin("thing", things.len(), 1)?)?,
                _ => block.fields.clear(),
            }
            self.draft.unsupported.extend(block.fields.iter().filter_map(unsupported));
            next = parser.next_block(&mut globals, &mut block)?;
        }
        Ok(())
    }

    fn header(&mut self, globals: &Block<'_>) -> Result<()> {
        let draft = &mut *self.draft;
        draft.namespace = fold(&globals.text("namespace").unwrap_or_default());
        draft.has_foreign_numbers = !["doom", "heretic", "zdoomtranslated"].contains(&draft.namespace.as_str());
        if !["doom", "heretic", "zdoomtranslated", "hexen", "zdoom", "dsda"].contains(&draft.namespace.as_str()) {
            draft.unsupported.insert("UDMF namespace's own features");
        }
        let Some(version) = globals.get("user_pilaster") else { return Ok(()) };
        if version.number() != Some(VERSION.into()) {
            return Err(version.slip(&format!("{VERSION}, the version that this Pilaster reads; update Pilaster")));
        }
        let map = &mut draft.map;
        map.title = globals.text("user_title").unwrap_or_else(|| map.name.clone());
        map.sky = globals.text("user_sky").unwrap_or_else(|| crate::toml_map::SKY.into());
        (map.music, map.next, draft.is_our_own) = (globals.text("user_music"), globals.text("user_next"), true);
        Ok(())
    }

    /// A texture's. Another game's are in capitals, as its lumps are.
    fn name(&self, block: &Block<'_>, key: &str) -> String {
        let name = block.text(key).unwrap_or_default();
        if self.draft.is_our_own { name } else { name.to_ascii_uppercase() }
    }

    fn side(&mut self, block: &Block<'_>, origin: Origin) -> Result<()> {
        let [upper, middle, lower] = ["texturetop", "texturemiddle", "texturebottom"]
            .map(|key| self.draft.texture(&self.name(block, key), TextureUse::Wall));
        let nudge = |keys: [&str; 2]| Ok(pair(block, keys)?.map(|texels| texels as f32));
        let side = Side {
            sector: SectorId(index(block, "sector")?.unwrap_or(u32::MAX)),
            upper,
            middle,
            lower,
            offset: [exact(block, ["user_offsetx", "offsetx"])?, exact(block, ["user_offsety", "offsety"])?],
            nudges: [
                nudge(["offsetx_top", "offsety_top"])?,
                nudge(["offsetx_mid", "offsety_mid"])?,
                nudge(["offsetx_bottom", "offsety_bottom"])?,
            ],
            trigger: self.trigger(block, origin)?,
        };
        self.draft.sides.push((side, origin));
        Ok(())
    }

    fn line(&mut self, block: &Block<'_>, origin: Origin) -> Result<()> {
        let ends = [index(block, "v1")?, index(block, "v2")?].map(|vertex| vertex.unwrap_or(u32::MAX));
        let pegging = Pegging { upper_unpegged: block.flag("dontpegtop"), lower_unpegged: block.flag("dontpegbottom") };
        let line = Linedef {
            blocking: ["blocking", "blockplayers", "blockeverything"].iter().any(|key| block.flag(key)),
            pegging: Some(pegging).filter(|_| !block.flag("user_from_zero")),
            middle: if block.flag("wrapmidtex") { Middle::Tiled } else { Middle::Once },
            opaque: block.flag("blocksight"),
            scroll: distances(block, ["user_scrollx", "user_scrolly"])?,
            marks: Marks {
                stops_monsters: block.flag("blockmonsters"),
                muffles: block.flag("blocksound"),
                is_secret: block.flag("secret"),
                passes_use: block.flag("passuse"),
                is_charted: (block.flag("dontdraw") || block.flag("mapped")).then(|| !block.flag("dontdraw")),
            },
            action: self.draft.numbered(short(block, "special")?),
            tag: tag(block, "arg0")?.or(tag(block, "id")?),
            ..Linedef::new(
                ends,
                [index(block, "sidefront")?, index(block, "sideback")?],
                block.flag("twosided"),
                origin,
            )
        };
        self.draft.lines.push(line);
        Ok(())
    }

    fn sector(&mut self, block: &Block<'_>, origin: Origin) -> Result<()> {
        let surfaces = ["texturefloor", "textureceiling"].map(|key| self.draft.surface(&self.name(block, key)));
        let height = |keys: [&str; 2]| Ok(exact(block, keys)?.clamp(-Point::LIMIT, Point::LIMIT));
        let heights = [height(["user_heightfloor", "heightfloor"])?, height(["user_heightceiling", "heightceiling"])?];
        let sector = Sector {
            flow: distances(block, ["user_flowx", "user_flowy"])?,
            tag: tag(block, "id")?,
            effect: named(block, "user_effect").or(self.draft.numbered(short(block, "special")?)),
            is_secret: block.flag("user_secret"),
            moves_to: distance(block, "user_moves_to")?,
            ..Sector::plain(heights, surfaces, block.number("lightlevel")?.unwrap_or(USUAL_LIGHT) as u8)
        };
        self.draft.sectors.push((sector, origin));
        Ok(())
    }

    fn thing(&mut self, block: &Block<'_>, origin: Origin) -> Result<()> {
        let kind = named(block, "user_kind").unwrap_or(Kind::Number(short(block, "type")?));
        let pose = Pose { at: point(block)?, angle: Angle::from_degrees(exact(block, ["user_angle", "angle"])?) };
        let tiers = ["skill2", "skill3", "skill4"].map(|key| block.flag(key));
        let mut placed = Placement {
            is_in_single_player: block.flag("single"),
            is_side_entrance: index(block, "arg0")?.is_some_and(|entrance| entrance != 0),
            ..Placement::new(kind, pose, tiers, block.flag("ambush"), origin)
        };
        (placed.thing.waits, placed.thing.tag) = (block.flag("user_waits"), tag(block, "id")?);
        placed.thing.trigger = self.trigger(block, origin)?;
        self.draft.things.push(placed);
        Ok(())
    }

    fn trigger(&mut self, block: &Block<'_>, origin: Origin) -> Result<Option<TriggerId>> {
        let (Some(number), Some(action)) = (index(block, "user_trigger")?, named(block, "user_action")) else {
            return Ok(None);
        };
        let own =
            index(block, "user_target_sector")?.map_or(Target::Nothing, |sector| Target::Sector(SectorId(sector)));
        let target = tag(block, "user_target")?.map_or(own, Target::Tagged);
        Ok(Some(*self.triggers.entry(number).or_insert_with(|| {
            self.draft.triggers.push((Trigger { action, target }, origin));
            TriggerId(self.draft.triggers.len() as u32 - 1)
        })))
    }
}

fn unsupported(field: &Field<'_>) -> Option<&'static str> {
    let begins =
        |start: &&str| field.key.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start.as_bytes()));
    let (_, idle, feature) = UNSUPPORTED.iter().find(|(starts, ..)| starts.iter().any(begins))?;
    (field.number() != *idle).then_some(feature)
}

fn distance(block: &Block<'_>, key: &str) -> Result<Option<f64>> {
    let limit = Point::LIMIT;
    let checked = |field: &Field<'_>| {
        field
            .number()
            .filter(|value| value.abs() <= limit)
            .ok_or_else(|| field.slip(&format!("a number from -{limit} to {limit}")))
    };
    block.get(key).map(checked).transpose()
}

fn distances(block: &Block<'_>, [x, y]: [&str; 2]) -> Result<[f64; 2]> {
    Ok([distance(block, x)?, distance(block, y)?].map(Option::unwrap_or_default))
}

fn point(block: &Block<'_>) -> Result<Point> {
    distances(block, ["x", "y"]).map(Point::from_units)
}

/// Ours has the fraction that the standard key may not.
fn exact(block: &Block<'_>, [own, standard]: [&str; 2]) -> Result<f64> {
    let rounded = whole(block, standard)?;
    // An editor that changes the standard key knows nothing of ours.
    Ok(block.number(own)?.filter(|exact| exact.round() == rounded).unwrap_or(rounded))
}

/// Within what the format's integers hold.
fn whole(block: &Block<'_>, key: &str) -> Result<f64> {
    Ok(block.number(key)?.unwrap_or_default().clamp(i32::MIN.into(), i32::MAX.into()))
}

fn pair(block: &Block<'_>, [x, y]: [&str; 2]) -> Result<[f64; 2]> {
    Ok([whole(block, x)?, whole(block, y)?])
}

/// A negative one names nothing.
fn index(block: &Block<'_>, key: &str) -> Result<Option<u32>> {
    Ok(block.number(key)?.filter(|&number| number >= 0.0).map(|number| number as u32))
}

fn short(block: &Block<'_>, key: &str) -> Result<u16> {
    Ok(block.number(key)?.unwrap_or_default() as u16)
}

fn tag(block: &Block<'_>, key: &str) -> Result<Option<Tag>> {
    Ok(index(block, key)?.filter(|&number| number != 0).map(Tag))
}

fn named(block: &Block<'_>, key: &str) -> Option<Kind> {
    block.text(key).map(|name| Kind::Name(fold(&name)))
}
