//! Groups a UMAPINFO lump's tokens into `map NAME { key = value, value }`. After a fault, it goes on at the next key.

use super::tokens::{Token, TokenKind};
use super::warnings::Warnings;

pub struct MapBlock<'a> {
    pub name: &'a Token,
    pub properties: Vec<Property<'a>>,
}

pub struct Property<'a> {
    pub key: &'a Token,
    /// There is always at least one value.
    pub values: Vec<&'a Token>,
}

pub fn read<'a>(tokens: &'a [Token], warnings: &mut Warnings) -> Vec<MapBlock<'a>> {
    let mut reader = BlockReader { rest: tokens, warnings };
    let mut blocks = Vec::new();
    while let Some(token) = reader.rest.first() {
        if reader.is_at_map() {
            blocks.push(reader.block());
        } else {
            let message = format!("{} is outside any map; begin one with `map MAP01 {{`", token.excerpt());
            reader.warnings.add(token.line, message);
            reader.skip_until(BlockReader::is_at_map);
        }
    }
    blocks
}

struct BlockReader<'a, 'w> {
    rest: &'a [Token],
    warnings: &'w mut Warnings,
}

impl<'a> BlockReader<'a, '_> {
    fn is_at_map(&self) -> bool {
        matches!(self.rest, [word, name, ..] if word.is_word("map") && name.kind != TokenKind::Symbol)
    }

    fn is_at_key(&self) -> bool {
        matches!(self.rest, [key, sign, ..] if key.kind == TokenKind::Word && sign.is_symbol("="))
    }

    fn is_past_property(&self) -> bool {
        self.is_at_key() || self.is_at_map() || self.rest.first().is_none_or(|token| token.is_symbol("}"))
    }

    fn skip_until(&mut self, is_there: fn(&Self) -> bool) {
        while !self.rest.is_empty() && !is_there(self) {
            self.rest = &self.rest[1..];
        }
    }

    fn take_symbol(&mut self, symbol: &str) -> bool {
        let is_there = self.rest.first().is_some_and(|token| token.is_symbol(symbol));
        self.rest = &self.rest[usize::from(is_there)..];
        is_there
    }

    fn take_value(&mut self) -> Option<&'a Token> {
        let value = self.rest.first().filter(|token| token.kind != TokenKind::Symbol && !self.is_past_property())?;
        self.rest = &self.rest[1..];
        Some(value)
    }

    fn block(&mut self) -> MapBlock<'a> {
        let name = &self.rest[1];
        self.rest = &self.rest[2..];
        if !self.take_symbol("{") {
            self.warnings.add(name.line, format!("the map {} has no opening brace; add {{", name.excerpt()));
        }
        let mut properties = Vec::new();
        while !self.take_symbol("}") {
            if self.is_at_key() {
                properties.extend(self.property());
            } else if self.rest.is_empty() || self.is_at_map() {
                self.warnings.add(name.line, format!("the map {} has no closing brace; add }}", name.excerpt()));
                break;
            } else {
                let token = &self.rest[0];
                self.warnings.add(token.line, format!("{} is out of place; write `key = value`", token.excerpt()));
                self.skip_until(Self::is_past_property);
            }
        }
        MapBlock { name, properties }
    }

    fn property(&mut self) -> Option<Property<'a>> {
        let key = &self.rest[0];
        self.rest = &self.rest[2..];
        let Some(first) = self.take_value() else {
            self.warnings.add(key.line, format!("{} has no value; give it one, or remove it", key.excerpt()));
            self.skip_until(Self::is_past_property);
            return None;
        };
        let mut values = vec![first];
        loop {
            if !self.take_symbol(",") {
                let Some(next) = self.rest.first().filter(|next| next.kind == TokenKind::Quoted) else { break };
                self.warnings.add(next.line, format!("there is no comma before {}; add one", next.excerpt()));
            }
            let Some(value) = self.take_value() else { break };
            values.push(value);
        }
        Some(Property { key, values })
    }
}
