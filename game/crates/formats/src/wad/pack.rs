//! Writes lumps as a WAD file.

use std::collections::HashMap;

use super::{ENTRY_BYTES, HEADER_BYTES, MAX_WAD_BYTES};
use crate::{FormatError, Result};

/// Builds the bytes of a WAD. Lumps that shared their bytes in the input also share them in the output.
pub(super) fn pack(file: &str, signature: &[u8], lumps: Vec<([u8; 8], &[u8])>) -> Result<Vec<u8>> {
    let mut offsets = HashMap::new();
    let mut bodies = Vec::new();
    let mut length = HEADER_BYTES;
    let mut entries = Vec::with_capacity(lumps.len() * ENTRY_BYTES);
    for (name, bytes) in &lumps {
        let start = (!bytes.is_empty()).then_some(bytes.as_ptr());
        let offset = *offsets.entry((start, bytes.len())).or_insert_with(|| {
            bodies.push(*bytes);
            length += bytes.len();
            length - bytes.len()
        });
        entries.extend([offset, bytes.len()].into_iter().flat_map(|number| (number as u32).to_le_bytes()).chain(*name));
    }
    if (length + entries.len()) as u64 > MAX_WAD_BYTES {
        return Err(FormatError::new(
            file,
            format!("the new WAD would pass the limit of {} GiB; split it in two", MAX_WAD_BYTES >> 30),
        ));
    }
    let header = [lumps.len(), length].map(|number| (number as u32).to_le_bytes()).concat();
    Ok([&[signature, &header], &bodies[..], &[&entries]].concat().concat())
}

/// A name as a WAD stores it: eight bytes, one for each letter.
pub fn padded(name: &str) -> [u8; 8] {
    let mut letters = name.chars().map(|letter| u8::try_from(letter).unwrap_or(b'_'));
    std::array::from_fn(|_| letters.next().unwrap_or(0))
}
