//! Writes a Pilaster map as UDMF text. Lines, sectors and things keep their order.

use std::collections::{BTreeSet, HashMap};
use std::fmt::{Display, Write};

use world::{
    Line, Map, MiddleFill, Point, Pose, Sector, Side, Surface, Tag, TextureId, Thing, TriggerId, TriggerTarget, TypeRef,
};

use super::VERSION;
use crate::wad::conventions::SKY_FLATS;
use crate::wad::raw_map::PLAYER_START;

struct UdmfWriter<'a> {
    map: &'a Map,
    text: String,
}

pub fn write(map: &Map) -> String {
    let mut writer = UdmfWriter { map, text: String::new() };
    writer.quoted("namespace", Some("zdoom"));
    writer.field("user_pilaster", VERSION);
    let header = [
        ("user_title", Some(&map.title)),
        ("user_sky", Some(&map.sky)),
        ("user_music", map.music.as_ref()),
        ("user_next", map.next.as_ref()),
    ];
    for (key, text) in header {
        writer.quoted(key, text.map(String::as_str));
    }

    let mut vertices = Vec::new();
    let mut numbers = HashMap::new();
    let mut sides = 0_usize..;
    let start = Thing::plain(TypeRef::Number(PLAYER_START), map.start);
    writer.blocks("thing", map.things.iter().chain([&start]), UdmfWriter::thing);
    writer.blocks("linedef", &map.lines, |writer, line| {
        for (key, corner) in [("v1", line.edge.start), ("v2", line.edge.end)] {
            let number = numbers.entry(corner).or_insert_with(|| {
                vertices.push(corner);
                vertices.len() - 1
            });
            writer.field(key, number);
        }
        let keys = ["sidefront", "sideback"].into_iter().take(1 + usize::from(line.back.is_some()));
        for (key, number) in keys.zip(&mut sides) {
            writer.field(key, number);
        }
        writer.line(line);
    });
    writer.blocks("vertex", vertices, UdmfWriter::point);
    writer.blocks("sidedef", map.faces(), |writer, (face, side)| {
        writer.side(side);
        if let Some([upper, lower]) = map.appearance.unseen_names.get(&face.line()) {
            writer.quoted("texturetop", upper.as_deref());
            writer.quoted("texturebottom", lower.as_deref());
        }
    });
    writer.blocks("sector", &map.sectors, UdmfWriter::sector);
    // A sector that no opening leads into can still have an action, such as a conveyor.
    let placed = map.faces().map(|(_, side)| side.trigger).chain(map.things.iter().map(|thing| thing.trigger));
    let placed = BTreeSet::from_iter(placed.flatten());
    let unplaced = (0..map.triggers.len() as u32).map(TriggerId).filter(|trigger| !placed.contains(trigger));
    writer.blocks("user_unplaced_action", unplaced.map(Some), UdmfWriter::trigger);
    writer.text
}

impl UdmfWriter<'_> {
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
        self.field("type", if let TypeRef::Number(number) = thing.kind { number } else { 0 });
        self.kind("user_kind", Some(&thing.kind));
        let [easy, normal, hard] = thing.tiers;
        let skills = [("skill1", easy), ("skill2", easy), ("skill3", normal), ("skill4", hard), ("skill5", hard)];
        self.flags(skills.into_iter().chain([
            ("single", true),
            ("ambush", thing.ambush),
            ("friend", thing.is_friendly),
            ("user_waits", thing.waits_for_summon),
        ]));
        self.tag("id", thing.tag);
        self.trigger(thing.trigger);
    }

    fn line(&mut self, line: &Line) {
        self.flags([
            ("twosided", line.back.is_some()),
            ("blocking", line.blocking),
            ("blocksight", line.opaque),
            ("wrapmidtex", line.middle == MiddleFill::Tiled),
            ("dontpegtop", line.pegging.is_some_and(|pegging| pegging.upper_unpegged)),
            ("dontpegbottom", line.pegging.is_some_and(|pegging| pegging.lower_unpegged)),
            ("user_from_zero", line.pegging.is_none()),
            ("blockmonsters", line.flags.blocks_monsters),
            ("blocklandmonsters", line.flags.blocks_land_monsters),
            ("blockplayers", line.flags.blocks_players),
            ("blocksound", line.flags.blocks_sound),
            ("passuse", line.flags.passes_use),
            ("secret", line.flags.is_secret),
            ("mapped", line.flags.shows_on_automap == Some(true)),
            ("dontdraw", line.flags.shows_on_automap == Some(false)),
        ]);
        self.tag("id", line.tag);
        self.pair(["user_scrollx", "user_scrolly"], line.scroll);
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
        for (key, scale) in ["user_scalex", "user_scaley"].into_iter().zip(side.scale) {
            if scale != 1.0 {
                self.float(key, scale.into());
            }
        }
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
        self.pair(["user_flowx", "user_flowy"], sector.floor_scroll);
        self.pair(["user_floor_offsetx", "user_floor_offsety"], sector.floor_offset);
        self.pair(["user_ceiling_offsetx", "user_ceiling_offsety"], sector.ceiling_offset);
        if let Some(height) = sector.moves_to {
            self.float("user_moves_to", height);
        }
    }

    fn trigger(&mut self, trigger: Option<TriggerId>) {
        let Some(TriggerId(number)) = trigger else { return };
        let trigger = &self.map.triggers[number as usize];
        self.field("user_trigger", number);
        self.kind("user_action", Some(&trigger.action));
        match trigger.target {
            TriggerTarget::Nothing | TriggerTarget::Untagged => {}
            TriggerTarget::Sector(sector) => self.field("user_target_sector", sector.0),
            TriggerTarget::Tagged(tag) => self.tag("user_target", Some(tag)),
        }
    }

    /// Writes a tag's number plus one, because zero means no tag in UDMF.
    fn tag(&mut self, key: &str, tag: Option<Tag>) {
        if let Some(Tag(number)) = tag {
            self.field(key, number + 1);
        }
    }

    fn kind(&mut self, key: &str, kind: Option<&TypeRef>) {
        if let Some(TypeRef::Name(name)) = kind {
            self.quoted(key, Some(name));
        }
    }

    fn texture(&mut self, key: &str, texture: Option<TextureId>) {
        self.quoted(key, texture.map(|texture| self.map.textures[texture.0 as usize].name.as_str()));
    }

    fn point(&mut self, point: Point) {
        let [x, y] = point.units();
        self.float("x", x);
        self.float("y", y);
    }

    fn pair(&mut self, keys: [&str; 2], values: [f64; 2]) {
        for (key, value) in keys.into_iter().zip(values) {
            if value != 0.0 {
                self.float(key, value);
            }
        }
    }

    /// Writes a number to a key that UDMF defines as an integer. A number with a fraction is also written exactly to
    /// `user_KEY`.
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
        for (key, is_set) in flags {
            if is_set {
                self.field(key, true);
            }
        }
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
