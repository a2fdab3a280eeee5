//! The compiled file. docs/design.md describes its layout.

use super::trie::Trie;
use super::{Alphabet, Dictionary, Spellings};
use crate::{Error, Language, Result, memory};

/// The first bytes of the file. As in PNG, they are not text, and converting line ends breaks them.
pub const MAGIC: &[u8; 8] = b"\x89WGD\r\n\x1a\n";

/// The format version. Versions 1 and 2 always kept learners' marks, and end after the spellings.
const VERSION: u32 = 3;

/// Follows the code of a language whose learners' marks are kept.
const MARKS: &str = "+";

impl Dictionary {
    /// The compiled form, which is the same on every CPU.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let chars = self.alphabet.chars();
        let nodes = self.trie.nodes();
        let spellings = &self.spellings;
        let code = self.language.code().unwrap_or_default();
        let marks = if self.language.keeps_marks() { MARKS } else { "" };
        let mut bytes = MAGIC.to_vec();
        memory::grow(
            &mut bytes,
            40 + 4 * chars.len()
                + 5 * nodes.len()
                + 8 * spellings.words.len()
                + spellings.text.len()
                + self.unsuggested.len(),
        )?;
        put(&mut bytes, [VERSION]);
        bytes.extend(format!("{:\0<4}", code.to_owned() + marks).bytes());
        let sizes = [chars.len(), nodes.len(), spellings.words.len(), spellings.text.len()];
        put(&mut bytes, sizes.map(|size| size as u32));
        put(&mut bytes, chars.iter().map(|&c| c.into()));
        put(&mut bytes, nodes.iter().map(|node| node.mask));
        put(&mut bytes, spellings.words.iter().copied());
        put(&mut bytes, spellings.ends.iter().copied());
        bytes.extend(&self.lengths);
        bytes.extend(spellings.text.bytes());
        put(&mut bytes, [self.unsuggested.len() as u32]);
        bytes.extend(self.unsuggested.bytes());
        let checksum = crc32fast::hash(&bytes);
        put(&mut bytes, [checksum]);
        Ok(bytes)
    }

    /// Reads the compiled form, and checks everything that the search relies on for memory safety.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let damaged =
            |cause| Error::WordList(format!("the compiled dictionary is damaged: {cause}"));
        let (content, checksum) = bytes.split_last_chunk().ok_or(damaged("it is cut short"))?;
        let mut reader = Reader(content.strip_prefix(MAGIC).ok_or(damaged("it starts wrongly"))?);
        let version = reader.number().ok_or(damaged("it is cut short"))?;
        if version > VERSION {
            return Err(Error::WordList(format!(
                "the compiled dictionary has format version {version}, which is newer than this \
                 wordgrid reads ({VERSION}); upgrade wordgrid"
            )));
        }
        if crc32fast::hash(content) != u32::from_le_bytes(*checksum) {
            return Err(damaged("its checksum is wrong"));
        }
        let dictionary = reader.dictionary(version)?.filter(|_| version > 0);
        dictionary.ok_or(damaged("its parts do not fit together"))
    }
}

fn put(bytes: &mut Vec<u8>, numbers: impl IntoIterator<Item = u32>) {
    bytes.extend(numbers.into_iter().flat_map(u32::to_le_bytes));
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: u32) -> Option<&'a [u8]> {
        self.0.split_off(..count as usize)
    }

    fn numbers(&mut self, count: u32) -> Option<impl ExactSizeIterator<Item = u32> + use<'a>> {
        let (numbers, _) = self.bytes(count.checked_mul(4)?)?.as_chunks();
        Some(numbers.iter().map(|&number| u32::from_le_bytes(number)))
    }

    fn number(&mut self) -> Option<u32> {
        self.numbers(1)?.next()
    }

    fn text(&mut self, bytes: u32) -> Option<&'a str> {
        str::from_utf8(self.bytes(bytes)?).ok()
    }

    fn language(&mut self) -> Option<Language> {
        let field = self.text(4)?.trim_end_matches('\0');
        match field.strip_suffix(MARKS) {
            Some(code) => Language::from_tag(Some(code)).ok().map(Language::with_marks),
            None => Language::from_tag(Some(field).filter(|code| !code.is_empty())).ok(),
        }
    }

    /// Gives `None` if the parts do not fit together.
    fn dictionary(mut self, version: u32) -> Result<Option<Dictionary>> {
        let mut parts = || {
            let mut language = self.language()?;
            let chars = self.number()?;
            let nodes = self.number()?;
            let spellings = self.number()?;
            let text_bytes = self.number()?;
            let chars: Option<_> = self.numbers(chars)?.map(char::from_u32).collect();
            let lists = [self.numbers(nodes)?, self.numbers(spellings)?, self.numbers(spellings)?];
            let alphabet = Alphabet::from_ranked(chars?)?;
            let lengths = self.bytes(nodes)?;
            let text = self.text(text_bytes)?;
            let mut unsuggested = "";
            if version < 3 {
                language = language.keeping_marks_of(&String::from_iter(alphabet.chars()));
            } else {
                let bytes = self.number()?;
                unsuggested = self.text(bytes)?;
            }
            Some((language, alphabet, lists, lengths, [text, unsuggested]))
        };
        let Some((language, alphabet, [masks, words, ends], lengths, texts)) = parts() else {
            return Ok(None);
        };
        let [text, unsuggested] = texts;
        let mut spellings = Spellings {
            words: memory::list(words)?,
            ends: memory::list(ends)?,
            text: String::new(),
        };
        memory::grow_text(&mut spellings.text, text.len())?;
        spellings.text.push_str(text);
        let lengths = memory::list(lengths.iter().copied())?;
        let trie =
            Trie::from_masks(masks)?.filter(|_| self.0.is_empty() && spellings.is_well_formed());
        trie.map(|trie| {
            Dictionary::new(language, alphabet, trie, lengths, spellings).discouraging(unsuggested)
        })
        .transpose()
    }
}
