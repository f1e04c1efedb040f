//! UDMF's grammar: assignments, and named blocks of them. Keys and keywords ignore letter case.

/// A line of the text, and what is wrong there.
pub type Slip = (u32, String);

#[derive(Clone, Copy)]
enum Value<'a> {
    /// Between the quotes, with its escapes.
    Quoted(&'a [u8]),
    Word(&'a [u8]),
}

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub key: &'a [u8],
    value: Value<'a>,
    line: u32,
}

/// Of two fields with one key, the last counts.
#[derive(Default)]
pub struct Block<'a> {
    pub fields: Vec<Field<'a>>,
}

pub struct Parser<'a> {
    rest: &'a [u8],
    line: u32,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text), line: 1 }
    }

    /// Fills `block`, and gives its name and first line; `None` at the end. Assignments before it go to `globals`.
    pub fn next_block(
        &mut self,
        globals: &mut Block<'a>,
        block: &mut Block<'a>,
    ) -> Result<Option<(&'a [u8], u32)>, Slip> {
        block.fields.clear();
        while self.skip_space()?.is_some() {
            let (line, name) = (self.line, self.word("a name")?);
            if !self.takes(b'{')? {
                globals.push(self.field(name)?)?;
                continue;
            }
            while !self.takes(b'}')? {
                // The grammar allows an empty assignment.
                if !self.takes(b';')? {
                    let key = self.word("a key or `}`")?;
                    block.push(self.field(key)?)?;
                }
            }
            return Ok(Some((name, line)));
        }
        Ok(None)
    }

    fn field(&mut self, key: &'a [u8]) -> Result<Field<'a>, Slip> {
        self.expect(b'=')?;
        let value = if self.takes(b'"')? { Value::Quoted(self.quoted()?) } else { Value::Word(self.word("a value")?) };
        let line = self.line;
        self.expect(b';').map_err(|(_, message)| (line, message))?;
        Ok(Field { key, value, line })
    }

    fn quoted(&mut self) -> Result<&'a [u8], Slip> {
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
            .ok_or_else(|| (self.line, "this string has no closing quote; add one".into()))?;
        Ok(&self.advance(length + 1)[..length])
    }

    fn word(&mut self, wanted: &str) -> Result<&'a [u8], Slip> {
        self.skip_space()?;
        let length = self.rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"_+-.".contains(byte)).count();
        if length == 0 { Err(self.unexpected(wanted)) } else { Ok(self.rest.split_off(..length).unwrap_or_default()) }
    }

    fn takes(&mut self, mark: u8) -> Result<bool, Slip> {
        Ok(self.skip_space()? == Some(mark) && self.rest.split_off_first().is_some())
    }

    fn expect(&mut self, mark: u8) -> Result<(), Slip> {
        if self.takes(mark)? { Ok(()) } else { Err(self.unexpected(&format!("`{}`", char::from(mark)))) }
    }

    fn unexpected(&self, wanted: &str) -> Slip {
        let found = match self.rest {
            [] => "the text ends".into(),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => return (self.line, "this is UTF-16 text; save it as UTF-8".into()),
            rest => format!(
                "there is {:?}",
                String::from_utf8_lossy(&rest[..rest.len().min(24)]).lines().next().unwrap_or_default()
            ),
        };
        (self.line, format!("expected {wanted}, but {found}; mend the text, or save the map again from an editor"))
    }

    /// Passes space and comments, and gives the byte after them. Some tools end the lump with a NUL.
    fn skip_space(&mut self) -> Result<Option<u8>, Slip> {
        loop {
            let length = match self.rest {
                [byte @ ..=b' ', rest @ ..] => {
                    (self.line, self.rest) = (self.line + u32::from(*byte == b'\n'), rest);
                    continue;
                }
                [b'/', b'/', ..] => self.rest.iter().take_while(|byte| !b"\r\n".contains(byte)).count(),
                [b'/', b'*', rest @ ..] => {
                    let end = rest.windows(2).position(|pair| pair == b"*/");
                    end.ok_or_else(|| (self.line, "this comment has no end; add `*/`".into()))? + 4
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

impl Field<'_> {
    pub fn slip(&self, wanted: &str) -> Slip {
        (self.line, format!("`{}` must be {wanted}", String::from_utf8_lossy(self.key)))
    }

    pub fn number(&self) -> Option<f64> {
        let Value::Word(word) = self.value else { return None };
        let word = str::from_utf8(word).ok()?;
        match word.strip_prefix("0x").or_else(|| word.strip_prefix("0X")) {
            Some(digits) => u32::from_str_radix(digits, 16).ok().map(f64::from),
            None => word.parse().ok().filter(|number: &f64| number.is_finite()),
        }
    }
}

impl<'a> Block<'a> {
    const MOST_FIELDS: usize = 4096;

    fn push(&mut self, field: Field<'a>) -> Result<(), Slip> {
        self.fields.push(field);
        let too_many = || (field.line, format!("this passes the limit of {} keys in one place", Self::MOST_FIELDS));
        if self.fields.len() > Self::MOST_FIELDS { Err(too_many()) } else { Ok(()) }
    }

    pub fn get(&self, key: &str) -> Option<&Field<'a>> {
        self.fields.iter().rfind(|field| field.key.eq_ignore_ascii_case(key.as_bytes()))
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>, Slip> {
        self.get(key).map(|field| field.number().ok_or_else(|| field.slip("a number"))).transpose()
    }

    /// False unless it is given.
    pub fn flag(&self, key: &str) -> bool {
        let is_true =
            |field: &Field<'_>| matches!(field.value, Value::Word(word) if word.eq_ignore_ascii_case(b"true"));
        self.get(key).is_some_and(|field| is_true(field) || field.number().is_some_and(|number| number != 0.0))
    }

    pub fn text(&self, key: &str) -> Option<String> {
        let (Value::Quoted(bytes) | Value::Word(bytes)) = self.get(key)?.value;
        let mut is_escaped = false;
        let mut text = String::from_utf8_lossy(bytes).into_owned();
        text.retain(|letter| {
            is_escaped = !is_escaped && letter == '\\';
            !is_escaped
        });
        Some(text)
    }
}
