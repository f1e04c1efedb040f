//! One of our own maps as UDMF text, with its lines, sectors and things in the same order.

use std::collections::HashMap;
use std::fmt::{Display, Write};

use world::{Kind, Line, Map, Middle, Point, Pose, Sector, Side, Surface, Tag, Target, TextureId, Thing, TriggerId};

use super::VERSION;
use crate::wad::customs::SKY_FLATS;
use crate::wad::draft::PLAYER_START;

struct Writer<'a> {
    map: &'a Map,
    text: String,
}

pub fn write(map: &Map) -> String {
    let mut writer = Writer { map, text: String::new() };
    writer.quoted("namespace", Some("zdoom"));
    writer.field("user_pilaster", VERSION);
    let header = [
        ("user_title", Some(&map.title)),
        ("user_sky", Some(&map.sky)),
        ("user_music", map.music.as_ref()),
        ("user_next", map.next.as_ref()),
    ];
    header.into_iter().for_each(|(key, text)| writer.quoted(key, text.map(String::as_str)));

    let (mut vertices, mut numbers, mut sides) = (Vec::new(), HashMap::new(), 0..);
    let start = Thing::plain(Kind::Number(PLAYER_START), map.start);
    writer.blocks("thing", map.things.iter().chain([&start]), Writer::thing);
    writer.blocks("linedef", &map.lines, |writer, line| {
        for (key, corner) in [("v1", line.edge.start), ("v2", line.edge.end)] {
            let number = numbers.entry(corner).or_insert_with(|| {
                vertices.push(corner);
                vertices.len() - 1
            });
            writer.field(key, number);
        }
        let keys = ["sidefront", "sideback"].into_iter().take(1 + usize::from(line.back.is_some()));
        keys.zip(&mut sides).for_each(|(key, number): (&str, usize)| writer.field(key, number));
        writer.line(line);
    });
    writer.blocks("vertex", vertices, Writer::point);
    writer.blocks("sidedef", map.faces().map(|(_, side)| side), Writer::side);
    writer.blocks("sector", &map.sectors, Writer::sector);
    writer.text
}

impl Writer<'_> {
    fn blocks<Item>(
        &mut self,
        name: &str,
        items: impl IntoIterator<Item = Item>,
        mut fill: impl FnMut(&mut Self, Item),
    ) {
        for (number, item) in items.into_iter().enumerate() {
            self.put(format_args!("\n{name} // {number}\n{{\n"));
            fill(self, item);
            self.put("}\n");
        }
    }

    fn thing(&mut self, thing: &Thing) {
        let Pose { at, angle } = thing.pose;
        self.point(at);
        self.exact("angle", angle.turns() * 360.0);
        self.field("type", if let Kind::Number(number) = thing.kind { number } else { 0 });
        self.kind("user_kind", Some(&thing.kind));
        let [easy, normal, hard] = thing.tiers;
        let skills = [("skill1", easy), ("skill2", easy), ("skill3", normal), ("skill4", hard), ("skill5", hard)];
        self.flags(skills.into_iter().chain([("single", true), ("ambush", thing.ambush), ("user_waits", thing.waits)]));
        self.tag("id", thing.tag);
        self.trigger(thing.trigger);
    }

    fn line(&mut self, line: &Line) {
        self.flags([
            ("twosided", line.back.is_some()),
            ("blocking", line.blocking),
            ("blocksight", line.opaque),
            ("wrapmidtex", line.middle == Middle::Tiled),
            ("dontpegtop", line.pegging.is_some_and(|pegging| pegging.upper_unpegged)),
            ("dontpegbottom", line.pegging.is_some_and(|pegging| pegging.lower_unpegged)),
            ("user_from_zero", line.pegging.is_none()),
        ]);
        self.speeds(["user_scrollx", "user_scrolly"], line.scroll);
    }

    fn side(&mut self, side: &Side) {
        self.field("sector", side.sector.0);
        for (key, texture) in
            [("texturetop", side.upper), ("texturemiddle", side.middle), ("texturebottom", side.lower)]
        {
            self.texture(key, texture);
        }
        self.exact("offsetx", side.offset[0]);
        self.exact("offsety", side.offset[1]);
        self.trigger(side.trigger);
    }

    fn sector(&mut self, sector: &Sector) {
        self.exact("heightfloor", sector.floor);
        self.exact("heightceiling", sector.ceiling);
        for (key, surface) in [("texturefloor", sector.floor_surface), ("textureceiling", sector.ceiling_surface)] {
            match surface {
                Surface::Sky => self.quoted(key, Some(SKY_FLATS[0])),
                Surface::Texture(texture) => self.texture(key, Some(texture)),
            }
        }
        self.field("lightlevel", sector.light);
        self.tag("id", sector.tag);
        self.kind("user_effect", sector.effect.as_ref());
        self.flags([("user_secret", sector.is_secret)]);
        self.speeds(["user_flowx", "user_flowy"], sector.flow);
        sector.moves_to.into_iter().for_each(|height| self.float("user_moves_to", height));
    }

    fn trigger(&mut self, trigger: Option<TriggerId>) {
        let Some(TriggerId(number)) = trigger else { return };
        let trigger = &self.map.triggers[number as usize];
        self.field("user_trigger", number);
        self.kind("user_action", Some(&trigger.action));
        match trigger.target {
            Target::Nothing | Target::Untagged => {}
            Target::Sector(sector) => self.field("user_target_sector", sector.0),
            Target::Tagged(tag) => self.tag("user_target", Some(tag)),
        }
    }

    /// Zero is no tag.
    fn tag(&mut self, key: &str, tag: Option<Tag>) {
        tag.into_iter().for_each(|Tag(number)| self.field(key, number + 1));
    }

    fn kind(&mut self, key: &str, kind: Option<&Kind>) {
        if let Some(Kind::Name(name)) = kind {
            self.quoted(key, Some(name));
        }
    }

    fn texture(&mut self, key: &str, texture: Option<TextureId>) {
        self.quoted(key, texture.map(|texture| self.map.textures[texture.0 as usize].name.as_str()));
    }

    fn point(&mut self, point: Point) {
        ["x", "y"].into_iter().zip(point.units()).for_each(|(key, value)| self.float(key, value));
    }

    fn speeds(&mut self, keys: [&str; 2], speeds: [f64; 2]) {
        keys.into_iter().zip(speeds).filter(|&(_, speed)| speed != 0.0).for_each(|(key, speed)| self.float(key, speed));
    }

    /// For a key that the standard has as an integer.
    fn exact(&mut self, key: &str, value: f64) {
        if value != 0.0 {
            self.field(key, value.round() as i64);
        }
        if value.fract() != 0.0 {
            self.float(&format!("user_{key}"), value);
        }
    }

    fn float(&mut self, key: &str, value: f64) {
        self.field(key, format_args!("{value}{}", if value.fract() == 0.0 { ".0" } else { "" }));
    }

    fn flags<'key>(&mut self, flags: impl IntoIterator<Item = (&'key str, bool)>) {
        flags.into_iter().filter(|&(_, is_set)| is_set).for_each(|(key, _)| self.field(key, true));
    }

    fn quoted(&mut self, key: &str, text: Option<&str>) {
        if let Some(text) = text {
            self.field(key, format_args!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")));
        }
    }

    fn field(&mut self, key: &str, value: impl Display) {
        self.put(format_args!("{key} = {value};\n"));
    }

    fn put(&mut self, text: impl Display) {
        write!(self.text, "{text}").expect("a String takes any text");
    }
}
