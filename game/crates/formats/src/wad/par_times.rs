//! Reads the `[PARS]` section of a DEHACKED lump.
//!
//! `par 1 2 75` gives E1M2 a par time of 75 seconds, and `par 7 120` gives MAP07 one of 120.

use crate::fold_name;
use crate::text::strip_bom;

/// Returns each folded map name with its par time in seconds. A line that cannot be read is left out.
pub fn read(bytes: &[u8]) -> Vec<(String, u32)> {
    let text = String::from_utf8_lossy(bytes);
    let mut times = Vec::new();
    let mut is_inside = false;
    for line in strip_bom(&text).lines().map(fold_name) {
        if line.starts_with('[') {
            is_inside = line.starts_with("[pars]");
        }
        let Some(rest) = line.strip_prefix("par").filter(|_| is_inside) else { continue };
        let without_comment = rest.split('#').next().unwrap_or_default();
        let numbers = Vec::from_iter(without_comment.split_whitespace().map_while(|word| word.parse::<u32>().ok()));
        match numbers[..] {
            [episode, map, seconds] => times.push((format!("e{episode}m{map}"), seconds)),
            [map, seconds] => times.push((format!("map{map:02}"), seconds)),
            _ => {}
        }
    }
    times
}
