//! Hunspell dictionaries: every form that a `.dic` and its `.aff` accept without compounding.
//!
//! Both are read as bytes, since a flag may be a byte that is no text in the file's encoding.

mod aff;
mod affix;
mod forms;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::Builder;
use crate::{Deadline, Error, Result, memory};
use aff::Aff;
use affix::Flags;
use forms::Inflector;

/// A dictionary with more forms is refused.
const MAX_FORMS: usize = 10_000_000;

/// How the bytes of both files are text.
#[derive(Clone, Copy, Default)]
pub enum Encoding<'a> {
    /// As UTF-8.
    #[default]
    Utf8,
    /// By the character of each byte, which is U+FFFD if it has none.
    Table(&'a [char; 256]),
}

impl Encoding<'_> {
    fn decode(self, bytes: &[u8]) -> std::result::Result<String, String> {
        let text = match self {
            Self::Utf8 => String::from_utf8_lossy(bytes).into_owned(),
            Self::Table(table) => bytes.iter().map(|&byte| table[usize::from(byte)]).collect(),
        };
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err("its text is not in the encoding that SET names, or UTF-8 if there is none; name the \
                 encoding, as in `encoding=\"latin-1\"`".into());
        }
        Ok(text)
    }
}

/// The lines of a file, numbered from 1.
fn lines(content: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let content = content.strip_prefix(b"\xef\xbb\xbf").unwrap_or(content);
    let end = if content.contains(&b'\n') { b'\n' } else { b'\r' };
    (1..).zip(
        content
            .split(move |&byte| byte == end)
            .map(|line| line.strip_suffix(b"\r").unwrap_or(line)),
    )
}

/// Which of a dictionary's forms are wanted.
#[derive(Clone, Copy)]
pub struct Selection {
    /// Whether to take all forms, or just the stems that are words.
    pub inflections: bool,
    /// Whether to take the entries that must keep their case. In some languages those are symbols.
    pub fixed_case: bool,
}

/// The two files of a Hunspell dictionary.
pub struct Hunspell<'a> {
    dic: &'a [u8],
    aff: Aff<'a>,
}

impl<'a> Hunspell<'a> {
    /// Reads the `.aff`. An error names its line.
    pub fn new(
        dic: &'a [u8],
        aff: &[u8],
        encoding: Encoding<'a>,
        deadline: &Deadline,
    ) -> Result<Self> {
        let first = lines(dic).map(|(_, line)| line.trim_ascii()).find(|line| !line.is_empty());
        if !first.is_some_and(|line| line[0].is_ascii_digit()) || dic.contains(&0) {
            let cause = "it is no .dic of Hunspell's, which starts with a count of its words";
            return Err(Error::WordList(cause.into()));
        }
        Ok(Self { dic, aff: Aff::parse(aff, encoding, deadline)? })
    }

    /// Counting the forms is quick, and takes no memory.
    fn refuse_too_many_forms(&self, deadline: &Deadline) -> Result<()> {
        let mut inflector = Inflector::new(&self.aff, false, deadline);
        let mut count = 0;
        let mut count_one = |_: &str| {
            count += 1;
            if count > MAX_FORMS {
                let cause = "it has over 10 million forms; `inflections=False` reads its stems";
                return Err(Error::WordList(cause.into()));
            }
            Ok(())
        };
        for entry in self.entries(deadline) {
            let (stem, flags) = entry?;
            inflector.affixed(&stem, &flags, &mut count_one)?;
        }
        Ok(())
    }

    /// Adds the selected forms to `builder`.
    pub fn add_to(
        &self,
        builder: &mut Builder,
        Selection { inflections, fixed_case }: Selection,
        deadline: &Deadline,
    ) -> Result<()> {
        if inflections {
            self.refuse_too_many_forms(deadline)?;
        }
        let aff = &self.aff;
        let mut inflector = Inflector::new(aff, !inflections, deadline);
        // A forbidden stem takes its forms with it, but for those that are entries themselves.
        // Of two entries with one spelling, the first decides.
        let mut forbidden = HashMap::new();
        let mut forbidden_forms = HashSet::new();
        for (index, entry) in
            self.entries(deadline).take_while(|_| aff.forbidden.is_some()).enumerate()
        {
            let (stem, flags) = entry?;
            if flags.has(aff.forbidden) {
                inflector.affixed(&stem, &flags, &mut |form| {
                    if forbidden_forms.len() == forbidden_forms.capacity() {
                        memory::grow_table(forbidden_forms.try_reserve(1))?;
                        memory::ensure_headroom(0)?;
                    }
                    forbidden_forms.insert(form.to_owned());
                    deadline.poll(32)
                })?;
                memory::grow_table(forbidden.try_reserve(1))?;
                forbidden.entry(stem).or_insert(index);
            }
        }
        for (index, entry) in self.entries(deadline).enumerate() {
            let (stem, flags) = entry?;
            let is_rejected = flags.has(aff.forbidden) || (aff.forbids_rare && flags.has(aff.rare));
            let is_unwanted = !fixed_case && flags.has(aff.keep_case);
            if is_rejected || is_unwanted || flags.has(aff.only_in_compound) {
                continue;
            }
            let is_unsuggested = flags.has(aff.no_suggest);
            let mut add = |form: &str, is_entry: bool| {
                let is_forbidden = match forbidden.get(form) {
                    Some(&first) => !is_entry || first < index,
                    None => !is_entry && forbidden_forms.contains(form),
                };
                deadline.poll(32)?;
                let Some(word) = self.spelling(form).filter(|_| !is_forbidden) else {
                    return Ok(());
                };
                if is_unsuggested { builder.add_unsuggested(&word) } else { builder.add(&word) }
            };
            if !flags.has(aff.needs_affix) {
                add(&stem, true)?;
            }
            inflector.affixed(&stem, &flags, &mut |form| add(form, false))?;
        }
        Ok(())
    }

    /// Each stem that has a letter and no space, with its flags. That leaves out their count.
    fn entries(&self, deadline: &Deadline) -> impl Iterator<Item = Result<(String, Flags)>> {
        let read = move |(number, line): (usize, &[u8])| {
            deadline.poll(4 * line.len() + 16)?;
            // A tab, or a field such as ` po:noun`, ends the entry. `\/` is a slash of the word.
            let ends = |&at: &usize| matches!(line[at..], [b'\t', ..] | [b' ', _, _, b':', ..]);
            let line = &line[..(0..line.len()).find(ends).unwrap_or(line.len())];
            let slash =
                (0..line.len()).find(|&at| line[at] == b'/' && !line[..at].ends_with(b"\\"));
            let (stem, flags) = slash.map_or((line, &[][..]), |at| (&line[..at], &line[at + 1..]));
            let flags =
                flags.split(|&byte| byte == b' ').next().and_then(|flags| self.aff.flags(flags));
            let wrong = |cause| Error::WordList(format!("line {number}: {cause}"));
            let stem = if line.starts_with(b"#") {
                String::new()
            } else {
                self.aff.text(stem.trim_ascii()).map_err(wrong)?
            };
            let is_word = stem.contains(char::is_alphabetic) && !stem.contains(char::is_whitespace);
            Ok(is_word.then(|| (stem.replace("\\/", "/"), flags.unwrap_or_default())))
        };
        let filled = lines(self.dic).skip_while(|(_, line)| line.trim_ascii().is_empty());
        filled.skip(1).map(read).filter_map(Result::transpose)
    }

    /// How a form is written, unless Hunspell would convert that into something else.
    fn spelling<'f>(&self, form: &'f str) -> Option<Cow<'f, str>> {
        let form: Cow<str> =
            if self.aff.is_mirrored { form.chars().rev().collect() } else { form.into() };
        let written = self.aff.output.apply(&form);
        let is_reached = |typed: &str| self.aff.input.apply(typed) == form;
        if written != form {
            return (is_reached(&written) || is_reached(&form))
                .then(|| written.into_owned().into());
        }
        is_reached(&form).then_some(form)
    }
}
