//! Parses UDMF's grammar, which has assignments and named blocks of assignments. Keys and keywords ignore letter case.

use crate::text::strip_bom_bytes;

/// An error on one line of a TEXTMAP lump.
pub struct UdmfError {
    pub line: u32,
    pub message: String,
}

impl UdmfError {
    pub fn new(line: u32, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }
}

#[derive(Clone, Copy)]
enum UdmfValue<'a> {
    /// The text between the quotes, with its escapes unresolved.
    Quoted(&'a [u8]),
    Word(&'a [u8]),
}

#[derive(Clone, Copy)]
pub struct UdmfField<'a> {
    pub key: &'a [u8],
    value: UdmfValue<'a>,
    line: u32,
}

/// The fields of one block. If two fields have the same key, the last one wins.
#[derive(Default)]
pub struct UdmfBlock<'a> {
    pub fields: Vec<UdmfField<'a>>,
}

pub struct Parser<'a> {
    rest: &'a [u8],
    line: u32,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: strip_bom_bytes(text), line: 1 }
    }

    /// Parses the next block into `block`. Returns the block's name and first line number, or `None` at the end of the
    /// text. Assignments before the block go to `globals`.
    pub fn next_block(
        &mut self,
        globals: &mut UdmfBlock<'a>,
        block: &mut UdmfBlock<'a>,
    ) -> Result<Option<(&'a [u8], u32)>, UdmfError> {
        block.fields.clear();
        while self.skip_space()?.is_some() {
            let line = self.line;
            let name = self.word("a name")?;
            if !self.accept(b'{')? {
                globals.push(self.field(name)?)?;
                continue;
            }
            while !self.accept(b'}')? {
                // The grammar allows an empty assignment.
                if !self.accept(b';')? {
                    let key = self.word("a key or `}`")?;
                    block.push(self.field(key)?)?;
                }
            }
            return Ok(Some((name, line)));
        }
        Ok(None)
    }

    fn field(&mut self, key: &'a [u8]) -> Result<UdmfField<'a>, UdmfError> {
        self.expect(b'=')?;
        let value =
            if self.accept(b'"')? { UdmfValue::Quoted(self.quoted()?) } else { UdmfValue::Word(self.word("a value")?) };
        let line = self.line;
        self.expect(b';').map_err(|error| UdmfError { line, ..error })?;
        Ok(UdmfField { key, value, line })
    }

    fn quoted(&mut self) -> Result<&'a [u8], UdmfError> {
        let mut is_escaped = false;
        let closes = |&byte: &u8| {
            let is_plain = !is_escaped;
            is_escaped = is_plain && byte == b'\\';
            is_plain && byte == b'"'
        };
        let length = self
            .rest
            .iter()
            .position(closes)
            .ok_or_else(|| UdmfError::new(self.line, "this string has no closing quote; add one"))?;
        Ok(&self.advance(length + 1)[..length])
    }

    fn word(&mut self, wanted: &str) -> Result<&'a [u8], UdmfError> {
        self.skip_space()?;
        let length = self.rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"_+-.".contains(byte)).count();
        if length == 0 { Err(self.unexpected(wanted)) } else { Ok(self.rest.split_off(..length).unwrap_or_default()) }
    }

    fn accept(&mut self, mark: u8) -> Result<bool, UdmfError> {
        Ok(self.skip_space()? == Some(mark) && self.rest.split_off_first().is_some())
    }

    fn expect(&mut self, mark: u8) -> Result<(), UdmfError> {
        if self.accept(mark)? { Ok(()) } else { Err(self.unexpected(&format!("`{}`", char::from(mark)))) }
    }

    fn unexpected(&self, wanted: &str) -> UdmfError {
        let found = match self.rest {
            [] => "the text ends".into(),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                return UdmfError::new(self.line, "this is UTF-16 text; save it as UTF-8");
            }
            rest => format!(
                "there is {:?}",
                String::from_utf8_lossy(&rest[..rest.len().min(24)]).lines().next().unwrap_or_default()
            ),
        };
        let message = format!("expected {wanted}, but {found}; fix the text, or save the map again from an editor");
        UdmfError::new(self.line, message)
    }

    /// Skips white space and comments, and returns the next byte. NUL counts as white space, because some tools end the
    /// lump with one.
    fn skip_space(&mut self) -> Result<Option<u8>, UdmfError> {
        loop {
            let length = match self.rest {
                [byte @ ..=b' ', rest @ ..] => {
                    (self.line, self.rest) = (self.line + u32::from(*byte == b'\n'), rest);
                    continue;
                }
                [b'/', b'/', ..] => self.rest.iter().take_while(|byte| !b"\r\n".contains(byte)).count(),
                [b'/', b'*', rest @ ..] => {
                    let end = rest.windows(2).position(|pair| pair == b"*/");
                    end.ok_or_else(|| UdmfError::new(self.line, "this comment has no end; add `*/`"))? + 4
                }
                rest => return Ok(rest.first().copied()),
            };
            self.advance(length);
        }
    }

    fn advance(&mut self, length: usize) -> &'a [u8] {
        let passed = self.rest.split_off(..length).unwrap_or_default();
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count() as u32;
        passed
    }
}

impl UdmfField<'_> {
    pub fn error(&self, wanted: &str) -> UdmfError {
        UdmfError::new(self.line, format!("`{}` must be {wanted}", String::from_utf8_lossy(self.key)))
    }

    pub fn number(&self) -> Option<f64> {
        let UdmfValue::Word(word) = self.value else { return None };
        let word = str::from_utf8(word).ok()?;
        match word.strip_prefix("0x").or_else(|| word.strip_prefix("0X")) {
            Some(digits) => u32::from_str_radix(digits, 16).ok().map(f64::from),
            None => word.parse().ok().filter(|number: &f64| number.is_finite()),
        }
    }
}

impl<'a> UdmfBlock<'a> {
    const MAX_FIELDS: usize = 4096;

    fn push(&mut self, field: UdmfField<'a>) -> Result<(), UdmfError> {
        self.fields.push(field);
        if self.fields.len() > Self::MAX_FIELDS {
            let message = format!("this passes the limit of {} keys in one place", Self::MAX_FIELDS);
            return Err(UdmfError::new(field.line, message));
        }
        Ok(())
    }

    pub fn get(&self, key: &str) -> Option<&UdmfField<'a>> {
        self.fields.iter().rfind(|field| field.key.eq_ignore_ascii_case(key.as_bytes()))
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>, UdmfError> {
        self.get(key).map(|field| field.number().ok_or_else(|| field.error("a number"))).transpose()
    }

    /// Reads a boolean. A missing key is false.
    pub fn flag(&self, key: &str) -> bool {
        let is_true =
            |field: &UdmfField<'_>| matches!(field.value, UdmfValue::Word(word) if word.eq_ignore_ascii_case(b"true"));
        self.get(key).is_some_and(|field| is_true(field) || field.number().is_some_and(|number| number != 0.0))
    }

    pub fn text(&self, key: &str) -> Option<String> {
        let (UdmfValue::Quoted(bytes) | UdmfValue::Word(bytes)) = self.get(key)?.value;
        let mut is_escaped = false;
        let mut text = String::from_utf8_lossy(bytes).into_owned();
        text.retain(|letter| {
            is_escaped = !is_escaped && letter == '\\';
            !is_escaped
        });
        Some(text)
    }
}
