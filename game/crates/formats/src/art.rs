//! Loads the pictures that one map uses, and converts them to the game's palette.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pilaster_api::Palette;
use world::appearance::SkySource;
use world::rules::{FrameId, FrameName, StepId};
use world::{
    Animation, Art, Map, Picture, Rules, SKY_HORIZON_ROW, Surface, TextureId, TextureName, TextureUse, ThingFrame,
};

use crate::appearance::cycles::{Cycle, CycleFrame, Cycles};
use crate::appearance::tables;
use crate::library::TextureSource;
use crate::name::sprite_name;
use crate::placeholder::{self, PlaceholderStyle};
use crate::rules::LocatedRules;
use crate::used_frames::{self, FrameUse};
use crate::wad::WadPictures;
use crate::{
    File, FormatError, Library, PaletteMapper, Result, art_limit, decode_picture, did_you_mean, fold_name, sky,
    toml_map,
};

/// The most missing textures that get a "did you mean" hint. Each hint needs a comparison with every known name.
const MAX_HINTS: usize = 64;

/// The pictures that were replaced by placeholders, each with the text that reports it.
#[derive(Default)]
pub struct MissingArt {
    /// The id is `None` for a texture that has no `TextureId`, such as the sky.
    pub textures: Vec<(Option<TextureId>, String)>,
    pub sprites: BTreeSet<String>,
    /// The warnings about animations that were left still.
    pub warnings: Vec<FormatError>,
}

/// What the art is loaded for, which decides what becomes of missing and damaged pictures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ArtPurpose {
    Play,
    /// The map's base game is not loaded, so missing pictures are expected and get plain placeholders.
    PlayWithoutBaseGame,
    /// Pictures that no map uses are loaded too, so a damaged file gets a placeholder.
    Catalogue,
}

struct ArtLoader<'a> {
    library: &'a Library,
    mapper: PaletteMapper,
    wad: WadPictures<'a>,
    /// A cache, keyed by file name.
    decoded: BTreeMap<String, Arc<Animation>>,
    cycles: Cycles<'a>,
    /// A cache, keyed by index in `cycles`.
    decoded_cycles: BTreeMap<usize, Animation>,
    /// The total number of pixels in the files decoded so far.
    file_pixels: usize,
    placeholder: Arc<Animation>,
    sprites: Vec<Arc<Animation>>,
    missing: MissingArt,
    purpose: ArtPurpose,
}

pub fn load(
    library: &Library,
    map: &Map,
    located: &LocatedRules<'_>,
    purpose: ArtPurpose,
) -> Result<(Art, MissingArt)> {
    art_limit::check(library, map, &located.rules)?;
    let no_palette = || FormatError::new(&map.name, "no file has a palette; add an IWAD or a game folder");
    let palette = library.palette.clone().ok_or_else(no_palette)?;
    let mut loader = ArtLoader::new(library, palette.clone(), purpose);
    loader.cycles = Cycles::new(library, &located.rules);
    loader.missing.warnings = std::mem::take(&mut loader.cycles.warnings);
    let own_colours = library.wad_colours.as_ref().filter(|wad| wad.palette == palette);
    let (palettes, colormaps) = own_colours.map(|wad| (wad.palettes.clone(), wad.tables.clone())).unwrap_or_default();
    let light = library.given_light_tables().copied();
    let light = Box::new(light.unwrap_or_else(|| tables::fade_to_black(palette.colours(), &mut loader.mapper)));
    let other_lights = tables::colormaps(library, &map.appearance, &mut loader.mapper);
    let blend_tables = tables::blend_tables(library, &map.appearance, &palette);

    let in_openings = map.faces().filter(|(face, _)| map[face.line()].back.is_some());
    let seen_through = BTreeSet::from_iter(in_openings.filter_map(|(_, side)| side.middle));
    let mut textures = Vec::new();
    for (id, texture) in (0..).map(TextureId).zip(&map.textures) {
        let style = match texture.used_as {
            TextureUse::Flat => PlaceholderStyle::Tiles,
            TextureUse::Wall if seen_through.contains(&id) => PlaceholderStyle::Lattice,
            TextureUse::Wall => PlaceholderStyle::Bricks,
        };
        let names_table = map.appearance.table_names.contains(&id);
        textures.push(match names_table && library.texture(&texture.name, texture.used_as).is_none() {
            true => Arc::new(Animation::still(Picture::empty(1, 1, loader.mapper.index([0; 3])))),
            false => loader.animated(texture, style, Some(id))?,
        });
    }
    let sky = Arc::new(loader.sky(map)?);
    let skies = loader.sector_skies(&map.appearance.skies)?;

    let font = BTreeSet::from_iter(located.rules.hud.font.values());
    let mut frames = vec![None; located.rules.frames.len()];
    for (id @ FrameId(index), frame_use) in frames_to_load(map, &located.rules) {
        let is_wanted = frame_use == FrameUse::FirstIdleFrame || !located.is_frame_optional(id);
        let name = &located.rules[id];
        let first = loader.sprites.len();
        let rotations = match is_wanted && !font.contains(&id) {
            true => Some(loader.frame(name, || located.frame_locations(id))?),
            // Without the base game, a monster needs a placeholder, or it would attack while invisible.
            false => loader.find_frame(name)?.or_else(|| {
                (frame_use == FrameUse::Thing && loader.lacks_base_game())
                    .then(|| vec![loader.placeholder(&name.sprite, PlaceholderStyle::Marker)])
            }),
        };
        let Some(rotations) = rotations else { continue };
        loader.sprites.extend(rotations);
        frames[index as usize] = Some(ThingFrame((first..loader.sprites.len()).collect()));
    }
    let logo = library.episode().logo.as_ref().map(|logo| FrameName { sprite: fold_name(logo), letter: 'a' });
    let logo = logo.map(|logo| loader.frame(&logo, || ["`logo` in game.toml"; 2].map(String::from))).transpose()?;
    let logo = logo.map(|rotations| Arc::clone(&rotations[0]));
    let sprites = loader.sprites;
    let art = Art {
        palette,
        light,
        palettes,
        colormaps,
        textures,
        sky,
        skies,
        other_lights,
        blend_tables,
        sprites,
        frames,
        logo,
    };
    Ok((art, loader.missing))
}

/// A behaviour can spawn any thing, so rules that name one need the frames of every thing.
pub fn frames_to_load(map: &Map, rules: &Rules) -> BTreeMap<FrameId, FrameUse> {
    let mut frames = used_frames::frames_in_use(map, rules);
    if !rules.behaviours.is_empty() {
        let steps = rules.things.iter().flat_map(|thing| thing.steps.clone());
        for frame in steps.filter_map(|step| rules[StepId(step)].frame) {
            frames.entry(frame).or_insert(FrameUse::Thing);
        }
    }
    frames
}

/// The pictures that were asked for by name. A picture that does not exist is left out.
#[derive(Default)]
pub struct NamedPictures {
    pub pictures: BTreeMap<FrameName, Arc<Animation>>,
    /// An error for each picture that is damaged.
    pub errors: Vec<FormatError>,
}

impl Library {
    /// Loads the fronts of some sprite frames, for the menus and the screens between maps.
    pub fn load_pictures(&self, palette: &Palette, names: impl IntoIterator<Item = FrameName>) -> NamedPictures {
        let mut loader = ArtLoader::new(self, palette.clone(), ArtPurpose::Play);
        let mut loaded = NamedPictures::default();
        for name in BTreeSet::from_iter(names) {
            match loader.find_frame(&name) {
                Ok(Some(rotations)) => drop(loaded.pictures.insert(name, Arc::clone(&rotations[0]))),
                Ok(None) => {}
                Err(error) => loaded.errors.push(error),
            }
        }
        loaded
    }

    /// Loads some textures, with their names. A texture that is missing or damaged is left out.
    pub(crate) fn load_textures(&self, palette: &Palette, textures: &[TextureName]) -> Vec<(String, Arc<Animation>)> {
        let mut loader = ArtLoader::new(self, palette.clone(), ArtPurpose::Play);
        let mut loaded = Vec::new();
        for TextureName { name, used_as } in textures {
            let style = if *used_as == TextureUse::Flat { PlaceholderStyle::Tiles } else { PlaceholderStyle::Bricks };
            let animation = loader.texture(name, style, None).ok();
            let animation = animation.filter(|animation| !Arc::ptr_eq(animation, &loader.placeholder));
            loaded.extend(animation.map(|animation| (name.clone(), animation)));
        }
        loaded
    }
}

impl<'a> ArtLoader<'a> {
    fn new(library: &'a Library, palette: Palette, purpose: ArtPurpose) -> Self {
        let mut mapper = PaletteMapper::new(palette);
        let placeholder = Arc::new(Animation::still(placeholder::chequered(&mut mapper)));
        let wad = WadPictures::new(&library.lumps, library.wad_colours.as_ref(), &mut mapper);
        Self {
            library,
            mapper,
            wad,
            decoded: BTreeMap::new(),
            cycles: Cycles::default(),
            decoded_cycles: BTreeMap::new(),
            file_pixels: 0,
            placeholder,
            sprites: Vec::new(),
            missing: MissingArt::default(),
            purpose,
        }
    }

    fn lacks_base_game(&self) -> bool {
        self.purpose == ArtPurpose::PlayWithoutBaseGame
    }

    fn texture(&mut self, name: &str, style: PlaceholderStyle, id: Option<TextureId>) -> Result<Arc<Animation>> {
        let (used_as, known) = match style {
            PlaceholderStyle::Tiles => (TextureUse::Flat, &self.library.flats),
            _ => (TextureUse::Wall, &self.library.walls),
        };
        let scale = self.library.texture_scale(name);
        let picture = match self.library.texture(name, used_as) {
            Some(TextureSource::File(file)) => return self.file(file, scale),
            Some(TextureSource::Flat(lump)) => Some(self.wad.flat(lump, &mut self.mapper)),
            Some(TextureSource::Patch(lump)) => Some(self.wad.patch(lump, &mut self.mapper)),
            Some(TextureSource::Composite(texture)) => Some(self.wad.composite(texture, &mut self.mapper)),
            None => None,
        };
        // Other ports keep playing after a bad lump, so a WAD's errors here are only warnings.
        let remark = match picture {
            Some(Ok(picture)) => return Ok(Arc::new(Animation::still(Picture { scale, ..picture }))),
            Some(Err(error)) => format!(" ({error})"),
            None if self.lacks_base_game() || self.missing.textures.len() >= MAX_HINTS => String::new(),
            None => did_you_mean(name, known.keys().map(String::as_str)),
        };
        self.missing.textures.push((id, format!("{name:?}{remark}")));
        Ok(self.placeholder(name, style))
    }

    /// Loads a texture, with its animation if it is a frame of one.
    fn animated(
        &mut self,
        texture: &TextureName,
        style: PlaceholderStyle,
        id: Option<TextureId>,
    ) -> Result<Arc<Animation>> {
        match self.cycle(texture, style) {
            Some(animation) => Ok(animation),
            None => self.texture(&texture.name, style, id),
        }
    }

    /// Loads a WAD texture that is part of an animation cycle, or returns `None` if it is in no cycle. The textures of
    /// a cycle share its pictures, and each begins at its own.
    fn cycle(&mut self, texture: &TextureName, style: PlaceholderStyle) -> Option<Arc<Animation>> {
        let CycleFrame { cycle, frame } = self.cycles.find(texture)?;
        if !self.decoded_cycles.contains_key(&cycle) {
            let Cycle { names, ticks } = self.cycles.list[cycle];
            let frames =
                names.iter().map(|name| Some((self.texture(name, style, None).ok()?.at(0).clone(), ticks.into())));
            let animation = Animation::in_ticks(frames.collect::<Option<Vec<_>>>()?)?;
            self.decoded_cycles.insert(cycle, animation);
        }
        Some(Arc::new(self.decoded_cycles[&cycle].starting_at(frame)))
    }

    /// Loads the two pictures of each of the sectors' own skies, in the order of their ids.
    fn sector_skies(&mut self, sources: &[SkySource]) -> Result<Vec<Arc<Animation>>> {
        let mut by_name = BTreeMap::new();
        let mut upright_frames_left = sky::MAX_FRAMES;
        let mut skies = Vec::new();
        for SkySource { texture: name, horizon_row } in sources {
            if !by_name.contains_key(name) {
                let texture = TextureName { name: name.clone(), used_as: TextureUse::Wall };
                let mut animation = self.animated(&texture, PlaceholderStyle::Bricks, None)?;
                if !matches!(self.library.walls.get(name), Some(TextureSource::File(_))) {
                    animation = Arc::new(animation.map(sky::cropped_to_turn));
                }
                by_name.insert(name, animation);
            }
            let repeating = Arc::clone(&by_name[name]);
            let upright = match upright_frames_left.checked_sub(repeating.frame_count()) {
                Some(left) => {
                    upright_frames_left = left;
                    let rows = SkySource::UPRIGHT_HORIZON_ROW;
                    Arc::new(repeating.map(|picture| sky::extended(picture, *horizon_row, rows, &mut self.mapper)))
                }
                None => Arc::clone(&repeating),
            };
            skies.extend([repeating, upright]);
        }
        Ok(skies)
    }

    fn sky(&mut self, map: &Map) -> Result<Animation> {
        let has_sky =
            map.sectors.iter().any(|sector| [sector.floor_surface, sector.ceiling_surface].contains(&Surface::Sky));
        if !has_sky {
            return Ok(Animation::still(Picture::empty(1, 1, 0)));
        }
        let is_absent = self.lacks_base_game() && !self.library.walls.contains_key(&fold_name(&map.sky));
        let name = if is_absent { toml_map::SKY } else { &map.sky };
        let sky = self.texture(name, PlaceholderStyle::Bricks, None)?;
        if sky.frames().count() > sky::MAX_FRAMES {
            let message = format!("its sky {:?} passes the limit of {} frames; shorten it", map.sky, sky::MAX_FRAMES);
            return Err(FormatError::new(&map.name, message));
        }
        // The renderer wraps the sky anticlockwise. WAD art expects that, but a picture file would look mirrored.
        let from_file = matches!(self.library.walls.get(&fold_name(name)), Some(TextureSource::File(_)));
        Ok(sky.map(|picture| {
            let tall = sky::extended(picture, sky::HORIZON as i32, SKY_HORIZON_ROW, &mut self.mapper);
            if from_file { tall.mirrored() } else { tall }
        }))
    }

    fn placeholder(&mut self, name: &str, style: PlaceholderStyle) -> Arc<Animation> {
        match self.lacks_base_game() {
            true => Arc::new(Animation::still(placeholder::plain(name, style, &mut self.mapper))),
            false => Arc::clone(&self.placeholder),
        }
    }

    fn missing_sprite(&mut self, sprite: &str, report: String) -> Arc<Animation> {
        self.missing.sprites.insert(report);
        self.placeholder(sprite, PlaceholderStyle::Marker)
    }

    fn file(&mut self, file: &File, scale: [f64; 2]) -> Result<Arc<Animation>> {
        if !self.decoded.contains_key(&file.name) {
            let mut animation = match decode_picture(&file.name, &file.bytes, &mut self.mapper) {
                Err(_) if self.purpose == ArtPurpose::Catalogue => return Ok(Arc::clone(&self.placeholder)),
                decoded => decoded?,
            };
            animation.change_frames(|picture| picture.scale = scale);
            // No header gives an animation's number of frames, so its pixel count is known only after decoding.
            self.file_pixels += animation.frames().map(|picture| picture.indices.len()).sum::<usize>();
            if self.file_pixels > art_limit::MAX_PIXELS {
                let limit = art_limit::MAX_PIXELS >> 20;
                let message =
                    format!("with it, the map's pictures pass the limit of {limit} Mi pixels; use fewer frames");
                return Err(FormatError::new(&file.name, message));
            }
            self.decoded.insert(file.name.clone(), Arc::new(animation));
        }
        Ok(Arc::clone(&self.decoded[&file.name]))
    }

    /// Returns the rotations of a sprite frame, or a placeholder if the frame is missing.
    fn frame(&mut self, name: &FrameName, places: impl Fn() -> [String; 2]) -> Result<Vec<Arc<Animation>>> {
        if let Some(rotations) = self.find_frame(name)? {
            return Ok(rotations);
        }
        let FrameName { sprite, letter } = name;
        let stems = BTreeSet::from_iter(self.library.sprite_files.keys().map(|name| sprite_name(name)));
        let has_sprite = stems.contains(sprite.as_str());
        let missing = match (has_sprite, self.library.wad_sprites.alias(sprite)) {
            (true, _) => format!("frame {} of sprite {sprite:?}", letter.to_ascii_uppercase()),
            (false, Some(alias)) => format!("sprite {alias:?}, which is a patch's name for {sprite:?}"),
            (false, None) => format!("sprite {sprite:?}{}", did_you_mean(sprite, stems)),
        };
        let reported = self.missing.sprites.iter().find(|reported| reported.starts_with(&missing)).cloned();
        let report = reported.unwrap_or_else(|| format!("{missing}, named at {}", places()[usize::from(has_sprite)]));
        Ok(vec![self.missing_sprite(sprite, report)])
    }

    /// Looks for a sprite frame's rotations in this order: the files `NAME-LETTER`; the files `NAME`, which serve for
    /// every letter; a WAD's sprite; a WAD's other picture or flat.
    fn find_frame(&mut self, FrameName { sprite, letter }: &FrameName) -> Result<Option<Vec<Arc<Animation>>>> {
        for name in [format!("{sprite}-{letter}"), sprite.clone()] {
            if let Some(rotations) = self.sprite_files(&name)? {
                return Ok(Some(rotations));
            }
        }
        let scale = self.library.scales.of_wad_sprite(sprite, *letter);
        let Some(rotations) = self.library.wad_sprites.rotations(sprite, *letter) else {
            let picture = match (self.library.flats.get(sprite), self.library.lumps.get(sprite)) {
                (_, Some(lump)) => self.wad.patch(lump, &mut self.mapper).ok(),
                (Some(TextureSource::Flat(lump)), _) => self.wad.flat(lump, &mut self.mapper).ok(),
                _ => None,
            };
            return Ok(picture.map(|picture| vec![Arc::new(Animation::still(Picture { scale, ..picture }))]));
        };
        let facing = |(lump, mirrored): &(_, bool)| {
            let picture = self
                .wad
                .patch(lump, &mut self.mapper)
                .map(|picture| if *mirrored { picture.mirrored() } else { picture });
            match picture {
                Ok(picture) => Arc::new(Animation::still(Picture { scale, ..picture })),
                Err(error) => self.missing_sprite(sprite, format!("sprite {sprite:?} ({error})")),
            }
        };
        Ok(Some(rotations.into_iter().map(facing).collect()))
    }

    /// Loads the files `NAME-1` to `NAME-8` if any of them exists, and otherwise the file `NAME`.
    fn sprite_files(&mut self, sprite: &str) -> Result<Option<Vec<Arc<Animation>>>> {
        let Library { sprite_files: files, scales, .. } = self.library;
        let rotations = Vec::from_iter((1..=8).map(|rotation| format!("{sprite}-{rotation}")));
        if !rotations.iter().any(|name| files.contains_key(name)) {
            return files.get(sprite).map(|file| Ok(vec![self.file(file, scales.of_sprite_file(sprite))?])).transpose();
        }
        let load = |name: String| match files.get(&name) {
            Some(file) => self.file(file, scales.of_sprite_file(&name)),
            None => Ok(self.missing_sprite(sprite, format!("sprite {name:?}"))),
        };
        rotations.into_iter().map(load).collect::<Result<_>>().map(Some)
    }
}
