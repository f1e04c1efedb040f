//! Takes one map's entry out of a UMAPINFO lump, so that it can be written again.

use super::blocks;
use super::tokens::{self, Token, TokenKind};
use super::warnings::Warnings;

/// The lower-case key and the value of each property in a map's last entry. `quote` writes a value that was in quotes.
pub fn properties_of_map(lump: &[u8], map: &str, quote: fn(&str) -> String) -> Vec<(String, String)> {
    let mut warnings = Warnings::new(String::new());
    let tokens = tokens::read(lump, &mut warnings);
    let blocks = blocks::read(&tokens, &mut warnings);
    let Some(block) = blocks.iter().rfind(|block| block.name.text.eq_ignore_ascii_case(map)) else { return Vec::new() };
    let written =
        |token: &&Token| if token.kind == TokenKind::Quoted { quote(&token.text) } else { token.text.clone() };
    let mut properties = Vec::new();
    for property in &block.properties {
        let values = Vec::from_iter(property.values.iter().map(written));
        properties.push((property.key.text.to_ascii_lowercase(), values.join(", ")));
    }
    properties
}
