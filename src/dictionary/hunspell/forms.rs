//! The forms of one stem: up to two suffixes, and then a prefix.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::aff::Aff;
use super::affix::{Affix, Flag, Flags};
use crate::{Deadline, Result};

/// Takes one form.
pub type Visit<'a> = dyn FnMut(&str) -> Result<()> + 'a;

/// Makes forms by the rules of one `.aff`.
pub struct Inflector<'a> {
    aff: &'a Aff<'a>,
    /// Whether to use only the affixes that change nothing.
    keeps_stems: bool,
    deadline: &'a Deadline<'a>,
    /// A class may have thousands of suffixes, of which the last character of a word leaves few.
    suffixes_by_ending: BTreeMap<(Flag, Option<char>), Rc<[&'a Affix]>>,
    scratch: String,
}

/// A suffix on a word, with the flag of its class.
type Suffix<'a> = (Flag, &'a Affix);

impl<'a> Inflector<'a> {
    pub fn new(aff: &'a Aff, keeps_stems: bool, deadline: &'a Deadline) -> Self {
        Self {
            aff,
            keeps_stems,
            deadline,
            suffixes_by_ending: BTreeMap::new(),
            scratch: String::new(),
        }
    }

    /// Visits each form of `stem` that has an affix. One may come more than once.
    pub fn affixed(&mut self, stem: &str, flags: &Flags, visit: &mut Visit) -> Result<()> {
        self.add_prefixes(stem, flags, &[], visit)?;
        // A prefix can allow suffixes that the stem does not.
        let of_prefixes = flags.iter().flat_map(|flag| self.prefixes(flag));
        let classes = flags.iter().chain(of_prefixes.flat_map(|prefix| prefix.flags.iter()));
        let classes = Flags::new(classes.collect());
        self.each_suffixed(stem, &classes, &mut |this, word, inner| {
            this.finish(word, flags, &[inner], visit)?;
            this.each_suffixed(word, &inner.1.flags, &mut |this, word, outer| {
                this.finish(word, flags, &[inner, outer], visit)
            })
        })
    }

    fn is_usable(&self, affix: &Affix) -> bool {
        !affix.flags.has(self.aff.only_in_compound)
            && (!self.keeps_stems || affix.add == affix.strip)
    }

    fn prefixes(&self, class: Flag) -> &'a [Affix] {
        self.aff.prefixes.get(&class).map_or(&[], Vec::as_slice)
    }

    fn each_suffixed(
        &mut self,
        word: &str,
        classes: &Flags,
        visit: &mut dyn FnMut(&mut Self, &str, Suffix<'a>) -> Result<()>,
    ) -> Result<()> {
        let aff = self.aff;
        let last = word.chars().next_back();
        let mut form = String::new();
        for class in classes.iter() {
            self.deadline.poll(16)?;
            let Some(all) = aff.suffixes.get(&class) else { continue };
            if !self.suffixes_by_ending.contains_key(&(class, last)) {
                self.deadline.poll(4 * all.len())?;
                let fitting =
                    all.iter().filter(|suffix| suffix.may_follow(last) && self.is_usable(suffix));
                self.suffixes_by_ending.insert((class, last), fitting.collect());
            }
            for &suffix in self.suffixes_by_ending[&(class, last)].clone().iter() {
                self.deadline.poll(4)?;
                if let Some(kept) =
                    suffix.before(word).filter(|kept| aff.may_strip_all || !kept.is_empty())
                {
                    form.clear();
                    form.extend([kept, &suffix.add]);
                    visit(self, &form, (class, suffix))?;
                }
            }
        }
        Ok(())
    }

    /// Visits a word with its `suffixes` if it can stand so, and then with each prefix.
    fn finish(
        &mut self,
        word: &str,
        stem: &Flags,
        suffixes: &[Suffix],
        visit: &mut Visit,
    ) -> Result<()> {
        let has = |flag| suffixes.iter().filter(|(_, suffix)| suffix.flags.has(flag)).count();
        if stem.has(suffixes[0].0)
            && has(self.aff.circumfix) == 0
            && has(self.aff.needs_affix) < suffixes.len()
        {
            visit(word)?;
        }
        if suffixes.iter().all(|(_, suffix)| suffix.crosses) {
            self.add_prefixes(word, stem, suffixes, visit)?;
        }
        Ok(())
    }

    /// Whether a prefix of this `class` may stand with the `suffixes` on a stem with these flags.
    fn suits(&self, prefix: &Affix, class: Flag, stem: &Flags, suffixes: &[Suffix]) -> bool {
        let Aff { circumfix, needs_affix, .. } = *self.aff;
        let with = |flag| suffixes.iter().filter(|(_, suffix)| suffix.flags.has(flag)).count();
        let is_whole = !prefix.flags.has(needs_affix) || with(needs_affix) < suffixes.len();
        let is_paired = prefix.flags.has(circumfix) == (with(circumfix) > 0);
        let Some(&(inner_class, inner)) = suffixes.first() else { return is_whole && is_paired };
        // If the outer suffix allows the prefix, Hunspell checks the inner one as if it stood alone.
        let suits_inner = if suffixes.get(1).is_some_and(|(_, outer)| outer.flags.has(class)) {
            stem.has(inner_class) && !inner.flags.has(circumfix)
        } else {
            (stem.has(inner_class) || prefix.flags.has(inner_class))
                && prefix.flags.has(circumfix) == inner.flags.has(circumfix)
        };
        is_whole && is_paired && prefix.crosses && suits_inner
    }

    fn add_prefixes(
        &mut self,
        word: &str,
        stem: &Flags,
        suffixes: &[Suffix],
        visit: &mut Visit,
    ) -> Result<()> {
        let aff = self.aff;
        let of_suffixes = suffixes.iter().flat_map(|(_, suffix)| suffix.flags.iter());
        for class in stem.iter().chain(of_suffixes.filter(|&class| !stem.has(class))) {
            self.deadline.poll(8 + 4 * self.prefixes(class).len())?;
            for prefix in self.prefixes(class) {
                if let Some(kept) =
                    prefix.after(word).filter(|kept| aff.may_strip_all || !kept.is_empty())
                    && self.suits(prefix, class, stem, suffixes)
                    && self.is_usable(prefix)
                {
                    self.scratch.clear();
                    self.scratch.extend([&prefix.add, kept]);
                    visit(&self.scratch)?;
                }
            }
        }
        Ok(())
    }
}
