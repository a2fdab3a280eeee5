//! What each language's word games treat as the same letter.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::decompose_compatible;

use crate::error::quoted;
use crate::{Error, Result};

/// The folding that applies on top of case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Language {
    /// Case alone: every accent is kept.
    #[default]
    Any,
    /// Accents dropped and ligatures spelled out.
    English,
    /// As English.
    French,
    /// As English.
    Italian,
    /// As English.
    Dutch,
    /// As English, but `ç` is kept.
    Portuguese,
    /// Accents dropped, but `ñ` is kept.
    Spanish,
    /// Umlauts spelled out, and other accents dropped.
    German,
    /// Dotted and dotless `i` are different letters, in upper and lower case.
    Turkish,
    /// Accents dropped.
    Greek,
    /// `ё` is `е`.
    Russian,
    /// Final forms are the plain forms.
    Hebrew,
    /// Katakana, small kana and voiced kana are the base hiragana.
    Japanese,
    /// The zero-width non-joiner dropped; Arabic yeh and kaf are the Persian ones.
    Persian,
    /// Every apostrophe, as in `c'h`, is the ASCII one.
    Breton,
}

/// The rest of ISO 639-1.
const OTHER_CODES: &str = "\
    aa ab ae af ak am an ar as av ay az ba be bg bh bi bm bn bo bs ca ce ch co cr cs cu cv cy da \
    dv dz ee eo et eu ff fi fj fo fy ga gd gl gn gu gv ha hi ho hr ht hu hy hz ia id ie ig ii ik \
    io is iu jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi \
    mk ml mn mr ms mt my na nb nd ne ng nn no nr nv ny oc oj om or os pa pi pl ps qu rm rn ro rw \
    sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th ti tk tl tn to ts tt tw ty \
    ug uk ur uz ve vi vo wa wo xh yi yo za zh zu";

const TILDE: char = '\u{303}';
const DIAERESIS: char = '\u{308}';
const CEDILLA: char = '\u{327}';
const ARABIC_KAF: char = '\u{643}';
const ARABIC_YEH: char = '\u{64a}';
const PERSIAN_KAF: char = '\u{6a9}';
const PERSIAN_YEH: char = '\u{6cc}';
const NON_JOINER: char = '\u{200c}';

impl Language {
    /// Every language with its code, in the order of the variants. [`Self::Any`] has no code.
    pub const ALL: [(Self, Option<&'static str>); 15] = [
        (Self::Any, None),
        (Self::English, Some("en")),
        (Self::French, Some("fr")),
        (Self::Italian, Some("it")),
        (Self::Dutch, Some("nl")),
        (Self::Portuguese, Some("pt")),
        (Self::Spanish, Some("es")),
        (Self::German, Some("de")),
        (Self::Turkish, Some("tr")),
        (Self::Greek, Some("el")),
        (Self::Russian, Some("ru")),
        (Self::Hebrew, Some("he")),
        (Self::Japanese, Some("ja")),
        (Self::Persian, Some("fa")),
        (Self::Breton, Some("br")),
    ];

    /// The language of an ISO 639-1 code, in any case and with any region, as `pt-BR`. One with no
    /// folding of its own is [`Self::Any`].
    pub fn from_code(code: Option<&str>) -> Result<Self> {
        let Some(tag) = code else { return Ok(Self::Any) };
        let mut parts = tag.split(['-', '_']);
        let code = parts.next().unwrap_or_default();
        let is_region = |part: &str| {
            (2..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        let is_code = |known: &str| known.eq_ignore_ascii_case(code);
        let own =
            Self::ALL.iter().find(|(_, known)| known.is_some_and(is_code)).map(|&(own, _)| own);
        let language = own.or_else(|| OTHER_CODES.split(' ').any(is_code).then_some(Self::Any));
        language.filter(|_| parts.all(is_region)).ok_or_else(|| {
            Error::Invalid(format!(
                "unknown language {}: give a two-letter ISO 639-1 code, such as en, sv or pt-BR",
                quoted(tag)
            ))
        })
    }

    /// The two-letter code.
    pub fn code(self) -> Option<&'static str> {
        Self::ALL[self as usize].1
    }

    /// The capital of a folded letter, if it has one that folds back to it.
    pub(crate) fn capital(self, letter: &str) -> String {
        let capital: String = match (self, letter) {
            (Self::Turkish, "i") => "İ".into(),
            _ => letter.to_uppercase().nfc().collect(),
        };
        if self.fold(&capital) == letter { capital } else { letter.into() }
    }

    /// The definition of folding. [`Self::fold`] gives the same text faster.
    pub(super) fn fold_in_full(self, text: &str, folded: &mut String) {
        // These are replaced while composed, so that `ئ`, which decomposes to an Arabic yeh, stays.
        let replaced = text.nfc().map(|c| match (self, c) {
            (Self::Turkish, 'I') => 'ı',
            (Self::Turkish, 'İ') => 'i',
            (Self::Persian, ARABIC_YEH) => PERSIAN_YEH,
            (Self::Persian, ARABIC_KAF) => PERSIAN_KAF,
            _ => c,
        });
        let mut plain = String::with_capacity(text.len());
        for c in replaced.nfd().default_case_fold().nfd() {
            self.simplify(c, &mut plain);
        }
        folded.extend(plain.nfc());
    }

    /// Appends what stands for `c`, a character of decomposed, case-folded text.
    fn simplify(self, c: char, plain: &mut String) {
        use Language::*;
        let spells_out_ligatures = matches!(self, English | French | Italian | Dutch | Portuguese);
        let drops_accents = spells_out_ligatures || matches!(self, Spanish | German | Greek);
        match (self, c) {
            (Portuguese, CEDILLA) if plain.ends_with('c') => plain.push(c),
            (Spanish, TILDE) if plain.ends_with('n') => plain.push(c),
            (German, DIAERESIS) if plain.ends_with(['a', 'o', 'u']) => plain.push('e'),
            (Russian, DIAERESIS) if plain.ends_with('е') => {}
            (_, '\u{300}'..='\u{36f}') if drops_accents => {}
            (_, 'œ') if spells_out_ligatures => plain.push_str("oe"),
            (_, 'æ') if spells_out_ligatures => plain.push_str("ae"),
            (_, 'ĳ') if spells_out_ligatures => plain.push_str("ij"),
            (Hebrew, _) => plain.push(translate(c, "ךםןףץ", "כמנפצ")),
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
