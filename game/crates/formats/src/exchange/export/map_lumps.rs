//! Writes the lumps of the map itself.

use super::NamedLump;
use crate::wad::{self, RawMap, WadMap, binary_writer};
use crate::{FormatError, Library, Result};

const LINEDEF_BYTES: usize = 14;

pub struct MapLumps {
    /// The lumps that follow the map's marker.
    pub lumps: Vec<NamedLump>,
    pub has_nodes: bool,
}

/// If one of the library's WADs has a map with the very same lines and sectors, its nodes, BLOCKMAP and REJECT are
/// still valid, and are kept. Tricks and demos may depend on them.
pub fn write(records: &mut RawMap, library: &Library, place: &str) -> Result<MapLumps> {
    let original = find_original(records, library)?;
    if let Some((_, own)) = &original {
        // The nodes refer to the vertices by number, and have added some of their own.
        records.vertices.clone_from(&own.vertices);
        for (linedef, own) in records.lines.iter_mut().zip(&own.lines) {
            linedef.ends = own.ends;
        }
    }
    let written = binary_writer::write(records).map_err(|message| FormatError::new(place, message))?;
    let kept = |name: &'static str| {
        let bytes = original.as_ref().and_then(|(map, _)| map.lump(name));
        (name, bytes.unwrap_or_default().to_vec())
    };
    let lumps = [
        ("THINGS", written.things),
        ("LINEDEFS", written.linedefs),
        ("SIDEDEFS", written.sidedefs),
        ("VERTEXES", written.vertexes),
        kept("SEGS"),
        kept("SSECTORS"),
        kept("NODES"),
        ("SECTORS", written.sectors),
        kept("REJECT"),
        kept("BLOCKMAP"),
    ];
    Ok(MapLumps { lumps: lumps.map(|(name, bytes)| (name.to_owned(), bytes)).into(), has_nodes: original.is_some() })
}

fn find_original(records: &RawMap, library: &Library) -> Result<Option<(WadMap, RawMap)>> {
    let has_as_many_lines =
        |map: &WadMap| map.lump("LINEDEFS").is_some_and(|lump| lump.len() / LINEDEF_BYTES == records.lines.len());
    for file in library.wads().iter().rev() {
        for map in wad::read(file, None)?.maps.into_iter().filter(has_as_many_lines) {
            let Ok(own) = map.records() else { continue };
            if has_same_geometry(records, &own) && map.has_current_nodes() {
                return Ok(Some((map, own)));
            }
        }
    }
    Ok(None)
}

fn has_same_geometry(records: &RawMap, other: &RawMap) -> bool {
    let geometry = |map: &RawMap| {
        Vec::from_iter(
            map.lines.iter().map(|linedef| (map.edge_of(linedef), map.sectors_of(linedef), linedef.is_two_sided)),
        )
    };
    let fits_format = other.vertices.len() <= usize::from(u16::MAX);
    fits_format && records.sectors.len() == other.sectors.len() && geometry(records) == geometry(other)
}
