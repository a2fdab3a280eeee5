//! What each language's word games treat as the same letter.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use crate::error::quoted;
use crate::{Error, Result};

/// The language of a game: its code, and how it folds letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Language {
    code: Option<&'static str>,
    pub(crate) folding: Folding,
}

/// The folding that applies on top of case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Folding {
    /// Case alone: every accent is kept.
    #[default]
    Case,
    /// Accents dropped and ligatures spelled out.
    Latin,
    /// As Latin, but `ç` is kept.
    Portuguese,
    /// Accents dropped, but `ñ` is kept.
    Spanish,
    /// Umlauts spelled out, and other accents dropped.
    German,
    /// Dotted and dotless `i` are different letters, in upper and lower case.
    Turkish,
    /// Accents dropped.
    Greek,
    /// `ё` is `е`, and stress marks are dropped.
    Russian,
    /// `ё` is `е`.
    RussianWithMarks,
    /// Final forms are the plain forms, and vowel points are dropped.
    Hebrew,
    /// Final forms are the plain forms.
    HebrewWithMarks,
    /// Vowel points dropped.
    Arabic,
    /// Case alone.
    ArabicWithMarks,
    /// Katakana, small kana and voiced kana are the base hiragana.
    Japanese,
    /// The zero-width non-joiner dropped; Arabic yeh and kaf are the Persian ones.
    Persian,
    /// Every apostrophe, as in `c'h`, is the ASCII one.
    Breton,
}

/// The rest of ISO 639-1.
const OTHER_CODES: &str = "\
    aa ab ae af ak am an as av ay az ba be bg bh bi bm bn bo bs ca ce ch co cr cs cu cv cy da \
    dv dz ee eo et eu ff fi fj fo fy ga gd gl gn gu gv ha hi ho hr ht hu hy hz ia id ie ig ii ik \
    io is iu jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi \
    mk ml mn mr ms mt my na nb nd ne ng nn no nr nv ny oc oj om or os pa pi pl ps qu rm rn ro rw \
    sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th ti tk tl tn to ts tt tw ty \
    ug uk ur uz ve vi vo wa wo xh yi yo za zh zu";

const GRAVE: char = '\u{300}';
const ACUTE: char = '\u{301}';
const TILDE: char = '\u{303}';
const DIAERESIS: char = '\u{308}';
const CEDILLA: char = '\u{327}';
const ARABIC_KAF: char = '\u{643}';
const ARABIC_YEH: char = '\u{64a}';
const PERSIAN_KAF: char = '\u{6a9}';
const PERSIAN_YEH: char = '\u{6cc}';
const NON_JOINER: char = '\u{200c}';

/// Ends the tag of a language whose learners' marks are kept, as in `ru-marks`.
const WITH_MARKS: &str = "-marks";

impl Language {
    /// No language: only case is folded.
    pub const ANY: Self = Self { code: None, folding: Folding::Case };

    /// [`Self::ANY`], and every language that has a folding of its own, in the foldings' order.
    pub const ALL: [Self; 19] = [
        Self::ANY,
        Self::new("en", Folding::Latin),
        Self::new("fr", Folding::Latin),
        Self::new("it", Folding::Latin),
        Self::new("nl", Folding::Latin),
        Self::new("pt", Folding::Portuguese),
        Self::new("es", Folding::Spanish),
        Self::new("de", Folding::German),
        Self::new("tr", Folding::Turkish),
        Self::new("el", Folding::Greek),
        Self::new("ru", Folding::Russian),
        Self::new("ru", Folding::RussianWithMarks),
        Self::new("he", Folding::Hebrew),
        Self::new("he", Folding::HebrewWithMarks),
        Self::new("ar", Folding::Arabic),
        Self::new("ar", Folding::ArabicWithMarks),
        Self::new("ja", Folding::Japanese),
        Self::new("fa", Folding::Persian),
        Self::new("br", Folding::Breton),
    ];

    const fn new(code: &'static str, folding: Folding) -> Self {
        Self { code: Some(code), folding }
    }

    /// The language of an ISO 639-1 code, in any case and with any region, as `pt-BR`.
    pub fn from_tag(tag: Option<&str>) -> Result<Self> {
        let Some(tag) = tag else { return Ok(Self::ANY) };
        let mut parts = tag.split(['-', '_']);
        let code = parts.next().unwrap_or_default();
        let is_code = |known: &&str| known.eq_ignore_ascii_case(code);
        let is_region = |part: &str| {
            (2..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        let own = Self::ALL.into_iter().find(|own| own.code.as_ref().is_some_and(is_code));
        let other = || Some(Self::new(OTHER_CODES.split(' ').find(is_code)?, Folding::Case));
        let Some(language) = own.or_else(other).filter(|_| parts.all(is_region)) else {
            return Err(Error::Invalid(format!(
                "unknown language {}: give a two-letter ISO 639-1 code, such as en, sv or pt-BR",
                quoted(tag)
            )));
        };
        Ok(if tag.ends_with(WITH_MARKS) { language.with_marks() } else { language })
    }

    /// The two-letter code.
    pub fn code(self) -> Option<&'static str> {
        self.code
    }

    /// The shortest text for which [`Self::from_tag`] gives this language.
    pub fn tag(self) -> Option<String> {
        let ending = if self.keeps_marks() { WITH_MARKS } else { "" };
        self.code.map(|code| format!("{code}{ending}"))
    }

    /// Whether it keeps the learners' marks that its code alone would drop.
    pub(crate) fn keeps_marks(self) -> bool {
        use Folding::*;
        matches!(self.folding, RussianWithMarks | HebrewWithMarks | ArabicWithMarks)
    }

    /// The same language, with its learners' marks kept.
    pub(crate) fn with_marks(self) -> Self {
        match self.folding {
            Folding::Russian => Self { folding: Folding::RussianWithMarks, ..self },
            Folding::Hebrew => Self { folding: Folding::HebrewWithMarks, ..self },
            Folding::Arabic => Self { folding: Folding::ArabicWithMarks, ..self },
            _ => self,
        }
    }

    /// The language in which to open `text` from a format that always kept learners' marks.
    /// Dropping them could make two words one, so a text that has any goes on keeping them.
    pub fn keeping_marks_of(self, text: &str) -> Self {
        let with_marks = self.with_marks();
        if with_marks == self || with_marks.fold(text) == self.fold(text) {
            return self;
        }
        with_marks
    }

    /// The capital of a folded letter, if it has one that folds back to it.
    pub(crate) fn capital(self, letter: &str) -> String {
        let capital: String = match (self.folding, letter) {
            (Folding::Turkish, "i") => "İ".into(),
            _ => letter.to_uppercase().nfc().collect(),
        };
        if self.fold(&capital) == letter { capital } else { letter.into() }
    }

    /// The definition of folding. [`Self::fold`] gives the same text faster.
    pub(super) fn fold_in_full(self, text: &str, folded: &mut String) {
        // These are replaced while composed, so that `ئ`, which decomposes to an Arabic yeh, stays.
        let replaced = text.nfc().map(|c| match (self.folding, c) {
            (Folding::Turkish, 'I') => 'ı',
            (Folding::Turkish, 'İ') => 'i',
            (Folding::Persian, ARABIC_YEH) => PERSIAN_YEH,
            (Folding::Persian, ARABIC_KAF) => PERSIAN_KAF,
            _ => c,
        });
        let mut plain = String::with_capacity(text.len());
        for c in replaced.nfd().default_case_fold().nfd() {
            self.folding.simplify(c, &mut plain);
        }
        folded.extend(plain.nfc());
    }
}

impl Folding {
    /// How many foldings there are.
    pub(crate) const COUNT: usize = Self::Breton as usize + 1;

    /// Appends what stands for `c`, a character of decomposed, case-folded text.
    fn simplify(self, c: char, plain: &mut String) {
        use Folding::*;
        let spells_out_ligatures = matches!(self, Latin | Portuguese);
        let drops_accents = spells_out_ligatures || matches!(self, Spanish | German | Greek);
        match (self, c) {
            (Portuguese, CEDILLA) if plain.ends_with('c') => plain.push(c),
            (Spanish, TILDE) if plain.ends_with('n') => plain.push(c),
            (German, DIAERESIS) if plain.ends_with(['a', 'o', 'u']) => plain.push('e'),
            (Russian | RussianWithMarks, DIAERESIS) if plain.ends_with('е') => {}
            (Russian, GRAVE | ACUTE) => {}
            // Between the points stand a hyphen and three other marks of punctuation.
            (Hebrew, '\u{591}'..='\u{5c7}') if is_combining_mark(c) => {}
            (Arabic, '\u{64b}'..='\u{652}' | '\u{670}') => {}
            (_, '\u{300}'..='\u{36f}') if drops_accents => {}
            (_, 'œ') if spells_out_ligatures => plain.push_str("oe"),
            (_, 'æ') if spells_out_ligatures => plain.push_str("ae"),
            (_, 'ĳ') if spells_out_ligatures => plain.push_str("ij"),
            (Hebrew | HebrewWithMarks, _) => plain.push(translate(c, "ךםןףץ", "כמנפצ")),
            // Half-width katakana.
            (Japanese, '\u{ff66}'..='\u{ff9f}') => {
                decompose_compatible(c, |wide| plain.extend(base_kana(wide)));
            }
            (Japanese, _) => plain.extend(base_kana(c)),
            (Persian, NON_JOINER) => {}
            (Breton, '’' | 'ʼ') => plain.push('\''),
            _ => plain.push(c),
        }
    }
}

/// The full-size hiragana for `c`, or nothing for a voicing mark.
fn base_kana(c: char) -> Option<char> {
    let hiragana = match c {
        '\u{3099}' | '\u{309a}' => return None,
        'ァ'..='ヶ' | 'ヽ' => char::from_u32(c as u32 - ('ァ' as u32 - 'ぁ' as u32))?,
        _ => c,
    };
    Some(translate(
        hiragana,
        "ぁぃぅぇぉっゃゅょゎゕゖㇰㇱㇲㇳㇴㇵㇶㇷㇸㇹㇺㇻㇼㇽㇾㇿ",
        "あいうえおつやゆよわかけくしすとぬはひふへほむらりるれろ",
    ))
}

fn translate(c: char, from: &str, to: &str) -> char {
    let mut pairs = from.chars().zip(to.chars());
    pairs.find(|&(old, _)| old == c).map_or(c, |(_, new)| new)
}
