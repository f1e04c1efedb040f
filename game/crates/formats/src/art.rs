//! Gathers the pictures that one map uses, in the game's palette.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use world::{
    Animation, Art, LIGHT_ROWS, LightTables, Map, Picture, Surface, TICKS_PER_SECOND, TextureUse, ThingFrame,
    ThingKind, ThingType,
};

use crate::game_file::ThingRule;
use crate::library::{TextureSource, rotation_names};
use crate::wad::WadPictures;
use crate::{Error, File, Library, Mapper, Result, decode_picture, did_you_mean, fold, sky};

const DEFAULT_FRAME_TICKS: u16 = 8;

struct Gatherer<'a> {
    library: &'a Library,
    mapper: Mapper,
    wad: WadPictures<'a>,
    /// By file name.
    decoded: BTreeMap<String, Arc<Animation>>,
    stand_in: Arc<Animation>,
    sprites: Vec<Arc<Animation>>,
    /// Each as it is to be reported.
    missing: BTreeSet<String>,
}

pub fn gather(library: &Library, map: &Map, warnings: &mut Vec<String>) -> Result<Art> {
    let palette = library
        .palette
        .clone()
        .ok_or_else(|| Error::new(&map.name, "no file has a palette; add an IWAD or a game folder"))?;
    let mut mapper = Mapper::new(palette.clone());
    let own_tables =
        library.wad_colours.as_ref().filter(|wad| wad.palette == palette).and_then(|wad| wad.light.clone());
    let light = own_tables.unwrap_or_else(|| fade_to_black(&mut mapper));
    let squares = [[255, 0, 255], [0; 3]].map(|colour| mapper.index(colour));
    let stand_in = Arc::new(Animation::still(Picture::from_fn(32, 32, |x, y| squares[(x / 16 + y / 16) % 2])));
    let wad = WadPictures::new(&library.lumps, library.wad_colours.as_ref(), &mut mapper);
    let mut gatherer = Gatherer {
        library,
        mapper,
        wad,
        decoded: BTreeMap::new(),
        stand_in,
        sprites: Vec::new(),
        missing: BTreeSet::new(),
    };

    let textures =
        map.textures.iter().map(|texture| gatherer.texture(&texture.name, texture.used_as)).collect::<Result<_>>()?;
    let sky = gatherer.sky(map)?;

    let (mut things, mut unknown) = (BTreeMap::new(), Vec::new());
    for kind in map.things.iter().map(|thing| &thing.kind).collect::<BTreeSet<_>>() {
        match library.thing(kind) {
            Some((name, rule)) => things.extend(gatherer.thing(name, rule)?.map(|look| (kind.clone(), Arc::new(look)))),
            None => unknown.push(unknown_thing(library, kind)),
        }
    }
    if !gatherer.missing.is_empty() {
        let missing = Vec::from_iter(gatherer.missing).join(", ");
        warnings.push(format!("a chequered stand-in is drawn for each missing picture: {missing}"));
    }
    if !unknown.is_empty() {
        warnings.push(format!("things that no game.toml describes are left out: {}", unknown.join(", ")));
    }
    Ok(Art { palette, light, textures, sky, sprites: gatherer.sprites, things })
}

fn unknown_thing(library: &Library, kind: &ThingKind) -> String {
    let names = library.things.keys().map(String::as_str);
    match kind {
        ThingKind::Name(name) => format!("{name:?}{}", did_you_mean(name, names)),
        ThingKind::Number(number) => number.to_string(),
    }
}

fn fade_to_black(mapper: &mut Mapper) -> Box<LightTables> {
    let colours = *mapper.palette().colours();
    Box::new(std::array::from_fn(|row| {
        let dim = |channel: u8| ((usize::from(channel) * (LIGHT_ROWS - row) + LIGHT_ROWS / 2) / LIGHT_ROWS) as u8;
        colours.map(|colour| mapper.index(colour.map(dim)))
    }))
}

impl Gatherer<'_> {
    fn texture(&mut self, name: &str, used_as: TextureUse) -> Result<Arc<Animation>> {
        let Library { walls, flats, .. } = self.library;
        let shelves = if used_as == TextureUse::Wall { [walls, flats] } else { [flats, walls] };
        let picture = match shelves.iter().find_map(|shelf| shelf.get(&fold(name))) {
            Some(TextureSource::File(file)) => return self.file(file),
            Some(TextureSource::Flat(lump)) => self.wad.flat(lump, &mut self.mapper),
            Some(TextureSource::Composite(texture)) => self.wad.composite(texture, &mut self.mapper),
            None => {
                let hint = did_you_mean(name, shelves[0].keys().map(String::as_str));
                return Ok(self.stand_in_for(format!("texture {name:?}{hint}")));
            }
        };
        Ok(self.or_stand_in(picture, "texture", name))
    }

    fn sky(&mut self, map: &Map) -> Result<Animation> {
        let has_sky =
            map.sectors.iter().any(|sector| [sector.floor_surface, sector.ceiling_surface].contains(&Surface::Sky));
        let sky = if has_sky { self.texture(&map.sky, TextureUse::Wall)? } else { Arc::clone(&self.stand_in) };
        if sky.frames().count() > sky::MAX_FRAMES {
            let message = format!("its sky {:?} passes the limit of {} frames; shorten it", map.sky, sky::MAX_FRAMES);
            return Err(Error::new(&map.name, message));
        }
        // The renderer wraps a sky anticlockwise, which WADs' art expects and which would mirror a file's.
        let from_file = matches!(self.library.walls.get(&fold(&map.sky)), Some(TextureSource::File(_)));
        Ok(sky.map(|picture| {
            let tall = sky::extended(picture, &mut self.mapper);
            if from_file { tall.mirrored() } else { tall }
        }))
    }

    /// Other ports play on past a bad lump, so a WAD's faults here are only warnings.
    fn or_stand_in(&mut self, picture: Result<Picture>, what: &str, name: &str) -> Arc<Animation> {
        match picture {
            Ok(picture) => Arc::new(Animation::still(picture)),
            Err(error) => self.stand_in_for(format!("{what} {name:?} ({error})")),
        }
    }

    fn stand_in_for(&mut self, missing: String) -> Arc<Animation> {
        self.missing.insert(missing);
        Arc::clone(&self.stand_in)
    }

    fn file(&mut self, file: &File) -> Result<Arc<Animation>> {
        if !self.decoded.contains_key(&file.name) {
            self.decoded
                .insert(file.name.clone(), Arc::new(decode_picture(&file.name, &file.bytes, &mut self.mapper)?));
        }
        Ok(Arc::clone(&self.decoded[&file.name]))
    }

    fn thing(&mut self, name: &str, rule: &ThingRule) -> Result<Option<ThingType>> {
        let frames = match &rule.sprite {
            Some(sprite) => self.sprite_frames(sprite, rule.frames.as_deref().unwrap_or("A"))?,
            None if rule.radius.0 > 0.0 => vec![vec![Arc::new(Animation::still(Picture::empty(1, 1, 0)))]],
            None => return Ok(None),
        };
        let height = frames.iter().flatten().next().map_or(0.0, |first| first.at(0).anchor[1].into());
        let lasts = u32::from(rule.ticks.unwrap_or(DEFAULT_FRAME_TICKS)) * 1000 / TICKS_PER_SECOND;
        let frames = Animation::new(frames.into_iter().map(|rotations| {
            let first = self.sprites.len();
            self.sprites.extend(rotations);
            (ThingFrame((first..self.sprites.len()).collect()), lasts)
        }));
        let (radius, hangs) = (rule.radius.0, rule.hangs.map(|units| units.0));
        Ok(frames.map(|frames| ThingType { name: name.to_owned(), height, frames, bright: rule.bright, radius, hangs }))
    }

    /// Each frame's rotations. Only a WAD's sprite has frames by letter.
    fn sprite_frames(&mut self, sprite: &str, letters: &str) -> Result<Vec<Vec<Arc<Animation>>>> {
        Ok(match self.sprite_files(sprite)? {
            Some(rotations) => vec![rotations],
            None => letters.chars().map(|letter| self.wad_sprite(sprite, letter)).collect(),
        })
    }

    /// `NAME-1` to `NAME-8` if there are any, or else `NAME`.
    fn sprite_files(&mut self, sprite: &str) -> Result<Option<Vec<Arc<Animation>>>> {
        let files = &self.library.sprite_files;
        let rotations = rotation_names(&fold(sprite));
        if !rotations.iter().any(|name| files.contains_key(name)) {
            return files.get(&fold(sprite)).map(|file| Ok(vec![self.file(file)?])).transpose();
        }
        let load = |name: String| match files.get(&name) {
            Some(file) => self.file(file),
            None => Ok(self.stand_in_for(format!("sprite {name:?}"))),
        };
        rotations.into_iter().map(load).collect::<Result<_>>().map(Some)
    }

    fn wad_sprite(&mut self, sprite: &str, letter: char) -> Vec<Arc<Animation>> {
        let Some(rotations) = self.library.wad_sprites.rotations(sprite, letter) else {
            let hint = did_you_mean(sprite, self.library.sprite_files.keys().map(String::as_str));
            return vec![self.stand_in_for(format!("sprite {sprite:?}{hint}"))];
        };
        (rotations.into_iter())
            .map(|(lump, mirrored)| {
                let picture = self.wad.patch(lump, &mut self.mapper);
                self.or_stand_in(
                    picture.map(|picture| if *mirrored { picture.mirrored() } else { picture }),
                    "sprite",
                    sprite,
                )
            })
            .collect()
    }
}
