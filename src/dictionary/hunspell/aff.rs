//! Reading an `.aff` file: its flags, its affixes and its conversions.

use std::collections::BTreeMap;

use unicode_normalization::char::is_combining_mark;

use super::affix::{Affix, Condition, Conversion, Flag, Flags};
use super::{Encoding, lines};
use crate::error::quoted;
use crate::{Deadline, Error, Result};

type Parsed<T> = std::result::Result<T, String>;

/// How flags are written.
#[derive(Clone, Copy, Default)]
enum Notation {
    #[default]
    Byte,
    TwoBytes,
    Number,
    Char,
}

/// What an `.aff` file says about single words. All that is about compounds, or about how to
/// suggest, is passed over.
#[derive(Default)]
pub struct Aff<'a> {
    encoding: Encoding<'a>,
    notation: Notation,
    aliases: Vec<Flags>,
    ignored: String,
    /// `COMPLEXPREFIXES`: two prefixes and one suffix. All text is then kept backwards, and
    /// prefixes change places with suffixes.
    pub is_mirrored: bool,
    pub may_strip_all: bool,
    pub needs_affix: Option<Flag>,
    pub circumfix: Option<Flag>,
    pub forbidden: Option<Flag>,
    pub only_in_compound: Option<Flag>,
    /// Marks rare words that are often mistakes. They are rejected if `forbids_rare` is set.
    pub rare: Option<Flag>,
    pub forbids_rare: bool,
    pub no_suggest: Option<Flag>,
    pub keep_case: Option<Flag>,
    pub input: Conversion,
    pub output: Conversion,
    pub prefixes: BTreeMap<Flag, Vec<Affix>>,
    pub suffixes: BTreeMap<Flag, Vec<Affix>>,
}

/// A header such as `SFX A Y 3`, whose lines are still to come.
struct Table<'a> {
    line: usize,
    header: Vec<&'a [u8]>,
    left: usize,
}

fn fields(line: &[u8]) -> Vec<&[u8]> {
    line.split(|byte| b" \t".contains(byte)).filter(|field| !field.is_empty()).take(8).collect()
}

fn is_blank_or_comment(line: &[u8]) -> bool {
    line.starts_with(b"#") || fields(line).is_empty()
}

fn shown(field: &[u8]) -> String {
    quoted(&String::from_utf8_lossy(field))
}

fn number(field: &[u8]) -> Parsed<u32> {
    // Like Hunspell, this passes over what follows the digits.
    let digits = &field[..field.iter().take_while(|byte| byte.is_ascii_digit()).count()];
    let number = str::from_utf8(digits).ok().and_then(|text| text.parse().ok());
    number.ok_or_else(|| format!("{} is not a number", shown(field)))
}

impl<'a> Aff<'a> {
    pub fn parse(content: &[u8], encoding: Encoding<'a>, deadline: &Deadline) -> Result<Self> {
        let mut aff = Self { encoding, ..Self::default() };
        let mut filled = lines(content).filter(|(_, line)| !is_blank_or_comment(line)).peekable();
        let is_setting = |(_, line): (usize, &[u8])| {
            fields(line)[0].iter().all(|&byte| byte.is_ascii_uppercase() || b"_2".contains(&byte))
        };
        if filled.peek().is_some() && !filled.any(is_setting) {
            return Err(Error::WordList("its .aff has no line of Hunspell's".into()));
        }
        let at =
            |line: usize| move |cause| Error::WordList(format!("line {line} of its .aff: {cause}"));
        // These settings hold for the lines above them too.
        for (number, line) in lines(content) {
            deadline.poll(line.len() + 32)?;
            aff.read_notation(&fields(line)).map_err(at(number))?;
        }
        let mut table: Option<Table> = None;
        for (number, line) in lines(content).filter(|(_, line)| !is_blank_or_comment(line)) {
            deadline.poll(8 * line.len() + 32)?;
            match (&mut table, fields(line)) {
                (Some(Table { header, left: left @ 1.., .. }), fields) => {
                    aff.read_row(header, &fields).map_err(at(number))?;
                    *left -= 1;
                }
                (_, header) => {
                    let left = aff.read_setting(&header).map_err(at(number))?;
                    table = Some(Table { line: number, header, left });
                }
            }
        }
        match table {
            Some(Table { line, left: left @ 1.., .. }) => {
                Err(at(line)(format!("the file ends, but this table lacks {left} of its lines")))
            }
            _ => Ok(aff),
        }
    }

    fn read_notation(&mut self, fields: &[&[u8]]) -> Parsed<()> {
        match *fields {
            [b"FLAG", name, ..] => {
                self.notation = match &name.to_ascii_lowercase()[..] {
                    b"long" => Notation::TwoBytes,
                    b"num" => Notation::Number,
                    b"utf-8" => Notation::Char,
                    _ => Notation::Byte,
                }
            }
            [b"IGNORE", characters, ..] => self.ignored = self.encoding.decode(characters)?,
            [b"COMPLEXPREFIXES", ..] => self.is_mirrored = true,
            _ => {}
        }
        Ok(())
    }

    /// Reads a line that is in no table, and gives the number of lines in the table that it heads.
    fn read_setting(&mut self, fields: &[&[u8]]) -> Parsed<usize> {
        match *fields {
            [b"PFX" | b"SFX", _, b"Y" | b"N" | b"y" | b"n", count, ..]
            | [b"AF" | b"ICONV" | b"OCONV", count, ..] => {
                return Ok(number(count)? as usize);
            }
            // A rule past its table's count, which Hunspell does not use either.
            [b"PFX" | b"SFX", _, _, _, ..] => {}
            [b"PFX" | b"SFX", ..] => return Err("it should be a header, like SFX A Y 2".into()),
            // PSEUDOROOT is the older name.
            [b"NEEDAFFIX" | b"PSEUDOROOT", flag, ..] => self.needs_affix = Some(self.flag(flag)?),
            [b"CIRCUMFIX", flag, ..] => self.circumfix = Some(self.flag(flag)?),
            [b"FORBIDDENWORD", flag, ..] => self.forbidden = Some(self.flag(flag)?),
            [b"ONLYINCOMPOUND", flag, ..] => self.only_in_compound = Some(self.flag(flag)?),
            [b"WARN", flag, ..] => self.rare = Some(self.flag(flag)?),
            [b"NOSUGGEST", flag, ..] => self.no_suggest = Some(self.flag(flag)?),
            [b"KEEPCASE", flag, ..] => self.keep_case = Some(self.flag(flag)?),
            [b"FORBIDWARN", ..] => self.forbids_rare = true,
            [b"FULLSTRIP", ..] => self.may_strip_all = true,
            _ => {}
        }
        Ok(0)
    }

    fn read_row(&mut self, header: &[&[u8]], fields: &[&[u8]]) -> Parsed<()> {
        let misfit =
            || Err(format!("it should be one more line of {}", shown(&header[..2].join(&b' '))));
        // Hunspell does not look at the keyword of an affix's line, so published files have typos.
        let is_affix = matches!(header[0], b"PFX" | b"SFX");
        match *fields {
            [_, flag, strip, add, ref rest @ ..]
                if is_affix && self.flag(flag) == self.flag(header[1]) =>
            {
                self.add_affix(header, strip, add, rest.first().copied().unwrap_or(b"."))?;
            }
            _ if fields[0] != header[0] => return misfit(),
            [b"AF", flags, ..] => self.aliases.push(self.written_flags(flags)),
            [kind @ (b"ICONV" | b"OCONV"), from, to, ..] => {
                let table = if kind == b"ICONV" { &mut self.input } else { &mut self.output };
                table.add(&self.encoding.decode(from)?, self.encoding.decode(to)?);
            }
            _ => return misfit(),
        }
        Ok(())
    }

    /// Adds a rule of the table with this header, unless it can make no word.
    fn add_affix(
        &mut self,
        header: &[&[u8]],
        strip: &[u8],
        add: &[u8],
        condition: &[u8],
    ) -> Parsed<()> {
        let mut parts = add.splitn(2, |&byte| byte == b'/');
        let text = |field: &[u8]| if field == b"0" { Ok(String::new()) } else { self.text(field) };
        let strip = text(strip)?;
        let add = text(parts.next().unwrap_or_default())?;
        let flags = self.flags(parts.next().unwrap_or_default()).unwrap_or_default();
        let is_letter = |c: char| c.is_alphabetic() || is_combining_mark(c) || c == '\u{200c}';
        let condition = Condition::parse(&self.encoding.decode(condition)?);
        let Some(mut condition) = condition.filter(|_| add.chars().all(is_letter)) else {
            return Ok(());
        };
        if self.is_mirrored {
            condition.reverse();
        }
        let class = self.flag(header[1])?;
        let is_prefix = (header[0] == b"PFX") != self.is_mirrored;
        let affixes = if is_prefix { &mut self.prefixes } else { &mut self.suffixes };
        let crosses = header[2] == b"Y";
        affixes.entry(class).or_default().push(Affix { strip, add, condition, crosses, flags });
        Ok(())
    }

    /// A stem or an affix, as the rules see it.
    pub fn text(&self, field: &[u8]) -> Parsed<String> {
        let mut text = self.encoding.decode(field)?;
        if !self.ignored.is_empty() {
            text.retain(|c| !self.ignored.contains(c));
        }
        Ok(if self.is_mirrored { text.chars().rev().collect() } else { text })
    }

    /// The flags after a slash, unless they are an alias that does not exist.
    pub fn flags(&self, field: &[u8]) -> Option<Flags> {
        if self.aliases.is_empty() || field.is_empty() {
            return Some(self.written_flags(field));
        }
        self.aliases.get((number(field).ok()? as usize).checked_sub(1)?).cloned()
    }

    fn flag(&self, field: &[u8]) -> Parsed<Flag> {
        self.each_flag(field)
            .first()
            .copied()
            .ok_or_else(|| format!("{} is not a flag", shown(field)))
    }

    fn written_flags(&self, field: &[u8]) -> Flags {
        Flags::new(self.each_flag(field))
    }

    /// Like Hunspell, this passes over what is no flag, since published files have some.
    fn each_flag(&self, field: &[u8]) -> Vec<Flag> {
        match self.notation {
            Notation::Byte => field.iter().map(|&byte| byte.into()).collect(),
            Notation::TwoBytes => {
                field.as_chunks().0.iter().map(|&two| u16::from_be_bytes(two).into()).collect()
            }
            Notation::Number => field.split(|&byte| byte == b',').flat_map(number).collect(),
            Notation::Char => String::from_utf8_lossy(field).chars().map(Flag::from).collect(),
        }
    }
}
