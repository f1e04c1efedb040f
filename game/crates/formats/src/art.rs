//! Gathers the pictures that one map uses, in the game's palette.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use world::rules::{Cycle, FrameId, FrameName};
use world::{
    Animation, Art, LIGHT_ROWS, LightTables, Map, Picture, Surface, TICKS_PER_SECOND, TextureId, TextureName,
    TextureUse, ThingFrame,
};

use crate::cast::{self, Part};
use crate::library::TextureSource;
use crate::rules::Placed;
use crate::stand_in::{self, Look};
use crate::wad::WadPictures;
use crate::{Error, File, Library, Mapper, Result, art_limit, decode_picture, did_you_mean, fold, sky, toml_map};

/// Finding the nearest name takes a look at every other.
const MOST_HINTS: usize = 64;
const LONGEST_CYCLE: usize = 64;

/// What was stood in for, each as it is to be reported.
#[derive(Default)]
pub struct Missing {
    /// The sky has no number.
    pub textures: Vec<(Option<TextureId>, String)>,
    pub sprites: BTreeSet<String>,
}

struct Gatherer<'a> {
    library: &'a Library,
    mapper: Mapper,
    wad: WadPictures<'a>,
    /// By file name, or by the first of a cycle.
    decoded: BTreeMap<String, Arc<Animation>>,
    /// The pixels in all the files that have been decoded.
    file_pixels: usize,
    stand_in: Arc<Animation>,
    sprites: Vec<Arc<Animation>>,
    missing: Missing,
    /// The map's whole game is absent, so a missing picture is no mistake to be marked.
    lacks_game: bool,
}

pub fn gather(library: &Library, map: &Map, placed: &Placed<'_>, lacks_game: bool) -> Result<(Art, Missing)> {
    art_limit::check(library, map, &placed.rules)?;
    let palette = library
        .palette
        .clone()
        .ok_or_else(|| Error::new(&map.name, "no file has a palette; add an IWAD or a game folder"))?;
    let mut mapper = Mapper::new(palette.clone());
    let own_colours = library.wad_colours.as_ref().filter(|wad| wad.palette == palette);
    let (palettes, tables) = own_colours.map(|wad| (wad.palettes.clone(), wad.tables.clone())).unwrap_or_default();
    let light = tables.first_chunk().map_or_else(|| fade_to_black(&mut mapper), |light| Box::new(*light));
    let stand_in = Arc::new(Animation::still(stand_in::chequered(&mut mapper)));
    let wad = WadPictures::new(&library.lumps, library.wad_colours.as_ref(), &mut mapper);
    let mut gatherer = Gatherer {
        library,
        mapper,
        wad,
        decoded: BTreeMap::new(),
        file_pixels: 0,
        stand_in,
        sprites: Vec::new(),
        missing: Missing::default(),
        lacks_game,
    };

    let in_openings = map.faces().filter(|(face, _)| map[face.line()].back.is_some());
    let seen_through = BTreeSet::from_iter(in_openings.filter_map(|(_, side)| side.middle));
    let mut textures = Vec::new();
    for (id, texture) in (0..).map(TextureId).zip(&map.textures) {
        let look = match texture.used_as {
            TextureUse::Flat => Look::Tiles,
            TextureUse::Wall if seen_through.contains(&id) => Look::Lattice,
            TextureUse::Wall => Look::Bricks,
        };
        let cycle = gatherer.cycle(texture, look, &placed.rules.cycles);
        textures.push(cycle.map_or_else(|| gatherer.texture(&texture.name, look, Some(id)), Ok)?);
    }
    let sky = gatherer.sky(map)?;

    let font = BTreeSet::from_iter(placed.rules.hud.font.values());
    let mut frames = vec![None; placed.rules.frames.len()];
    for (id @ FrameId(index), part) in cast::frames_in_use(map, &placed.rules) {
        let is_wanted = part == Part::FirstLook || !placed.is_frame_optional(id);
        let (name, first) = (&placed.rules[id], gatherer.sprites.len());
        let rotations = match is_wanted && !font.contains(&id) {
            true => Some(gatherer.frame(name, || placed.frame_places(id))?),
            // A monster whose whole game is absent must not attack unseen.
            false => gatherer.found_frame(name)?.or_else(|| {
                (part == Part::Thing && lacks_game).then(|| vec![gatherer.stand_in(&name.sprite, Look::Marker)])
            }),
        };
        let Some(rotations) = rotations else { continue };
        gatherer.sprites.extend(rotations);
        frames[index as usize] = Some(ThingFrame((first..gatherer.sprites.len()).collect()));
    }
    let logo = library.episode().logo.as_ref().map(|logo| FrameName { sprite: fold(logo), letter: 'a' });
    let logo = logo.map(|logo| gatherer.frame(&logo, || ["`logo` in game.toml"; 2].map(String::from))).transpose()?;
    let logo = logo.map(|rotations| Arc::clone(&rotations[0]));
    Ok((
        Art { palette, light, palettes, tables, textures, sky, sprites: gatherer.sprites, frames, logo },
        gatherer.missing,
    ))
}

fn fade_to_black(mapper: &mut Mapper) -> Box<LightTables> {
    let colours = *mapper.palette().colours();
    Box::new(std::array::from_fn(|row| {
        let dim = |channel: u8| ((usize::from(channel) * (LIGHT_ROWS - row) + LIGHT_ROWS / 2) / LIGHT_ROWS) as u8;
        colours.map(|colour| mapper.index(colour.map(dim)))
    }))
}

impl Gatherer<'_> {
    fn texture(&mut self, name: &str, look: Look, id: Option<TextureId>) -> Result<Arc<Animation>> {
        let (used_as, known) = match look {
            Look::Tiles => (TextureUse::Flat, &self.library.flats),
            _ => (TextureUse::Wall, &self.library.walls),
        };
        let picture = match self.library.texture(name, used_as) {
            Some(TextureSource::File(file)) => return self.file(file),
            Some(TextureSource::Flat(lump)) => Some(self.wad.flat(lump, &mut self.mapper)),
            Some(TextureSource::Patch(lump)) => Some(self.wad.patch(lump, &mut self.mapper)),
            Some(TextureSource::Composite(texture)) => Some(self.wad.composite(texture, &mut self.mapper)),
            None => None,
        };
        // Other ports play on past a bad lump, so a WAD's faults here are only warnings.
        let remark = match picture {
            Some(Ok(picture)) => return Ok(Arc::new(Animation::still(picture))),
            Some(Err(error)) => format!(" ({error})"),
            None if self.lacks_game || self.missing.textures.len() >= MOST_HINTS => String::new(),
            None => did_you_mean(name, known.keys().map(String::as_str)),
        };
        self.missing.textures.push((id, format!("{name:?}{remark}")));
        Ok(self.stand_in(name, look))
    }

    /// One of a WAD's that takes turns with others. All of a cycle show the same picture at one time.
    fn cycle(&mut self, texture: &TextureName, look: Look, cycles: &[Cycle]) -> Option<Arc<Animation>> {
        let (order, name) = (self.library.order(texture.used_as), fold(&texture.name));
        let place = order.iter().rposition(|own| *own == name)?;
        let (names, ticks) = cycles.iter().find_map(|Cycle { ends: [first, last], ticks }| {
            let start = place - order[..=place].iter().rev().take(LONGEST_CYCLE).position(|own| own == first)?;
            let end = start + order[start..].iter().take(LONGEST_CYCLE).position(|own| own == last)?;
            (end >= place).then_some((&order[start..=end], *ticks))
        })?;
        let key = format!("{:?} {}", texture.used_as, names[0]);
        if !self.decoded.contains_key(&key) {
            let lasts = (u32::from(ticks) * 1000).div_ceil(TICKS_PER_SECOND);
            let frames = names.iter().map(|name| Some((self.texture(name, look, None).ok()?.at(0).clone(), lasts)));
            let animation = Animation::new(frames.collect::<Option<Vec<_>>>()?)?;
            self.decoded.insert(key.clone(), Arc::new(animation));
        }
        self.decoded.get(&key).cloned()
    }

    fn sky(&mut self, map: &Map) -> Result<Animation> {
        let has_sky =
            map.sectors.iter().any(|sector| [sector.floor_surface, sector.ceiling_surface].contains(&Surface::Sky));
        if !has_sky {
            return Ok(Animation::still(Picture::empty(1, 1, 0)));
        }
        let is_absent = self.lacks_game && !self.library.walls.contains_key(&fold(&map.sky));
        let name = if is_absent { toml_map::SKY } else { &map.sky };
        let sky = self.texture(name, Look::Bricks, None)?;
        if sky.frames().count() > sky::MAX_FRAMES {
            let message = format!("its sky {:?} passes the limit of {} frames; shorten it", map.sky, sky::MAX_FRAMES);
            return Err(Error::new(&map.name, message));
        }
        // The renderer wraps a sky anticlockwise, which WADs' art expects and which would mirror a file's.
        let from_file = matches!(self.library.walls.get(&fold(name)), Some(TextureSource::File(_)));
        Ok(sky.map(|picture| {
            let tall = sky::extended(picture, &mut self.mapper);
            if from_file { tall.mirrored() } else { tall }
        }))
    }

    fn stand_in(&mut self, name: &str, look: Look) -> Arc<Animation> {
        match self.lacks_game {
            true => Arc::new(Animation::still(stand_in::plain(name, look, &mut self.mapper))),
            false => Arc::clone(&self.stand_in),
        }
    }

    fn missing_sprite(&mut self, sprite: &str, report: String) -> Arc<Animation> {
        self.missing.sprites.insert(report);
        self.stand_in(sprite, Look::Marker)
    }

    fn file(&mut self, file: &File) -> Result<Arc<Animation>> {
        if !self.decoded.contains_key(&file.name) {
            let animation = decode_picture(&file.name, &file.bytes, &mut self.mapper)?;
            // No header says how many frames an animation has, so only now are its pixels known.
            self.file_pixels += animation.frames().map(|picture| picture.indices.len()).sum::<usize>();
            if self.file_pixels > art_limit::MAX_PIXELS {
                let limit = art_limit::MAX_PIXELS >> 20;
                let message =
                    format!("with it, the map's pictures pass the limit of {limit} Mi pixels; use fewer frames");
                return Err(Error::new(&file.name, message));
            }
            self.decoded.insert(file.name.clone(), Arc::new(animation));
        }
        Ok(Arc::clone(&self.decoded[&file.name]))
    }

    /// Its rotations, or a stand-in.
    fn frame(&mut self, name: &FrameName, places: impl Fn() -> [String; 2]) -> Result<Vec<Arc<Animation>>> {
        if let Some(rotations) = self.found_frame(name)? {
            return Ok(rotations);
        }
        let FrameName { sprite, letter } = name;
        let stems = BTreeSet::from_iter(self.library.sprite_files.keys().map(|name| sprite_name(name)));
        let has_sprite = stems.contains(sprite.as_str());
        let missing = match has_sprite {
            true => format!("frame {} of sprite {sprite:?}", letter.to_ascii_uppercase()),
            false => format!("sprite {sprite:?}{}", did_you_mean(sprite, stems)),
        };
        let told = self.missing.sprites.iter().find(|told| told.starts_with(&missing)).cloned();
        let report = told.unwrap_or_else(|| format!("{missing}, named at {}", places()[usize::from(has_sprite)]));
        Ok(vec![self.missing_sprite(sprite, report)])
    }

    /// From the files `NAME-LETTER`; or else `NAME`, which serves for every letter; or else a WAD's sprite, flat or
    /// other picture.
    fn found_frame(&mut self, FrameName { sprite, letter }: &FrameName) -> Result<Option<Vec<Arc<Animation>>>> {
        for name in [format!("{sprite}-{letter}"), sprite.clone()] {
            if let Some(rotations) = self.sprite_files(&name)? {
                return Ok(Some(rotations));
            }
        }
        let Some(rotations) = self.library.wad_sprites.rotations(sprite, *letter) else {
            let picture = match (self.library.flats.get(sprite), self.library.lumps.get(sprite)) {
                (_, Some(lump)) => self.wad.patch(lump, &mut self.mapper).ok(),
                (Some(TextureSource::Flat(lump)), _) => self.wad.flat(lump, &mut self.mapper).ok(),
                _ => None,
            };
            return Ok(picture.map(|picture| vec![Arc::new(Animation::still(picture))]));
        };
        let facing = |(lump, mirrored): &(_, bool)| {
            let picture = self
                .wad
                .patch(lump, &mut self.mapper)
                .map(|picture| if *mirrored { picture.mirrored() } else { picture });
            match picture {
                Ok(picture) => Arc::new(Animation::still(picture)),
                Err(error) => self.missing_sprite(sprite, format!("sprite {sprite:?} ({error})")),
            }
        };
        Ok(Some(rotations.into_iter().map(facing).collect()))
    }

    /// `NAME-1` to `NAME-8` if there are any, or else `NAME`.
    fn sprite_files(&mut self, sprite: &str) -> Result<Option<Vec<Arc<Animation>>>> {
        let files = &self.library.sprite_files;
        let rotations = Vec::from_iter((1..=8).map(|rotation| format!("{sprite}-{rotation}")));
        if !rotations.iter().any(|name| files.contains_key(name)) {
            return files.get(sprite).map(|file| Ok(vec![self.file(file)?])).transpose();
        }
        let load = |name: String| match files.get(&name) {
            Some(file) => self.file(file),
            None => Ok(self.missing_sprite(sprite, format!("sprite {name:?}"))),
        };
        rotations.into_iter().map(load).collect::<Result<_>>().map(Some)
    }
}

/// A sprite file's name without its frame's letter and its rotation.
pub fn sprite_name(file_name: &str) -> &str {
    stem(stem(file_name))
}

/// A sprite file's name without its last letter or rotation.
fn stem(name: &str) -> &str {
    name.rsplit_once('-').filter(|(_, part)| part.len() == 1).map_or(name, |(stem, _)| stem)
}
