//! The properties that `\p{…}` can name, in the layout that `src/properties.rs` describes.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use icu_properties::props::{self, BinaryProperty, GeneralCategory, GeneralCategoryGroup, Script};
use icu_properties::script::ScriptWithExtensions;
use icu_properties::{
    CodePointMapData, CodePointSetData, EmojiSetData, PropertyNamesLong, PropertyNamesShort,
    PropertyParser,
};

use crate::numbers::{Codes, Field, Numbers, to_bytes};

const CATEGORY: u8 = 0;
const SCRIPT: u8 = 1;
const SCRIPT_EXTENSIONS: u8 = 2;
const BINARY: u8 = 3;
const STRINGS: u8 = 4;

const FIRST_STRING: u32 = 0x20_0000;

/// Beside the general categories, these fit in a chip's table.
const COMMON: &str = "Any ASCII Assigned Alphabetic ASCII_Hex_Digit Hex_Digit ID_Start ID_Continue
    Lowercase Uppercase White_Space Ideographic Emoji Emoji_Component Emoji_Modifier
    Emoji_Modifier_Base Emoji_Presentation Extended_Pictographic Regional_Indicator
    Default_Ignorable_Code_Point Arabic Cyrillic Devanagari Greek Han Hangul Hebrew Hiragana
    Katakana Latin Thai";

const CATEGORY_NAMES: &str = "Other C, Control Cc cntrl, Format Cf, Unassigned Cn, Private_Use Co,
    Surrogate Cs, Letter L, Cased_Letter LC, Lowercase_Letter Ll, Modifier_Letter Lm,
    Other_Letter Lo, Titlecase_Letter Lt, Uppercase_Letter Lu, Mark M Combining_Mark,
    Spacing_Mark Mc, Enclosing_Mark Me, Nonspacing_Mark Mn, Number N, Decimal_Number Nd digit,
    Letter_Number Nl, Other_Number No, Punctuation P punct, Connector_Punctuation Pc,
    Dash_Punctuation Pd, Close_Punctuation Pe, Final_Punctuation Pf, Initial_Punctuation Pi,
    Other_Punctuation Po, Open_Punctuation Ps, Symbol S, Currency_Symbol Sc, Modifier_Symbol Sk,
    Math_Symbol Sm, Other_Symbol So, Separator Z, Line_Separator Zl, Paragraph_Separator Zp,
    Space_Separator Zs";

type Ranges = Vec<RangeInclusive<u32>>;

struct Property {
    kind: u8,
    /// The long name, then the others, with spaces between.
    names: String,
    /// Sorted and disjoint.
    ranges: Ranges,
}

fn property(
    kind: u8,
    names: &str,
    ranges: impl IntoIterator<Item = RangeInclusive<u32>>,
) -> Property {
    let mut names: Vec<_> = names.split_whitespace().collect();
    names.dedup();
    Property { kind, names: names.join(" "), ranges: ranges.into_iter().collect() }
}

fn categories() -> impl Iterator<Item = Property> {
    CATEGORY_NAMES.split(',').map(|names| {
        let parse = |name| PropertyParser::<GeneralCategoryGroup>::new().get_strict(name).unwrap();
        let groups: Vec<_> = names.split_whitespace().map(parse).collect();
        assert!(groups.iter().all(|&group| group == groups[0]));
        property(CATEGORY, names, CodePointMapData::new().iter_ranges_for_group(groups[0]))
    })
}

fn scripts() -> impl Iterator<Item = Property> {
    let map = CodePointMapData::<Script>::new();
    let in_use: BTreeSet<_> = map.iter_ranges().map(|range| range.value).collect();
    in_use.into_iter().flat_map(move |script| {
        let long = PropertyNamesLong::new().get(script).unwrap();
        let short = PropertyNamesShort::new().get(script).unwrap();
        let former = match script {
            Script::Coptic => "Qaac",
            Script::Inherited => "Qaai",
            _ => "",
        };
        let names = format!("{long} {short} {former}");
        let extended = ScriptWithExtensions::new().get_script_extensions_set(script);
        [
            property(SCRIPT, &names, map.iter_ranges_for_value(script)),
            property(SCRIPT_EXTENSIONS, &names, extended.iter_ranges()),
        ]
    })
}

fn binary<P: BinaryProperty>() -> Property {
    let other: &[u8] = if P::NAME == b"White_Space" { b"space" } else { b"" };
    let names = String::from_utf8([P::NAME, P::SHORT_NAME, other].join(&b' ')).unwrap();
    assert!(CodePointSetData::new_for_ecma262(P::NAME).is_some());
    property(BINARY, &names, CodePointSetData::new::<P>().iter_ranges())
}

fn binaries() -> impl Iterator<Item = Property> {
    macro_rules! each {
        ($($name:ident)+) => { [$(binary::<props::$name>()),+] };
    }
    let assigned =
        CodePointMapData::new().iter_ranges_for_value_complemented(GeneralCategory::Unassigned);
    let from_unicode = each!(
        AsciiHexDigit Alphabetic BidiControl BidiMirrored CaseIgnorable Cased ChangesWhenCasefolded
        ChangesWhenCasemapped ChangesWhenLowercased ChangesWhenNfkcCasefolded ChangesWhenTitlecased
        ChangesWhenUppercased Dash DefaultIgnorableCodePoint Deprecated Diacritic Emoji
        EmojiComponent EmojiModifier EmojiModifierBase EmojiPresentation ExtendedPictographic
        Extender GraphemeBase GraphemeExtend HexDigit IdsBinaryOperator IdsTrinaryOperator
        IdContinue IdStart Ideographic JoinControl LogicalOrderException Lowercase Math
        NoncharacterCodePoint PatternSyntax PatternWhiteSpace QuotationMark Radical
        RegionalIndicator SentenceTerminal SoftDotted TerminalPunctuation UnifiedIdeograph Uppercase
        VariationSelector WhiteSpace XidContinue XidStart
    );
    from_unicode.into_iter().chain([
        property(BINARY, "Any", [0..=0x10ffff]),
        property(BINARY, "ASCII", [0..=0x7f]),
        property(BINARY, "Assigned", assigned),
    ])
}

/// The property that an emoji of several characters has, beside `RGI_Emoji`.
fn sequence_kind(emoji: &str) -> &'static str {
    match emoji.chars().last().unwrap() {
        _ if emoji.contains('\u{200d}') => "RGI_Emoji_ZWJ_Sequence",
        '\u{20e3}' => "Emoji_Keycap_Sequence",
        '\u{e007f}' => "RGI_Emoji_Tag_Sequence",
        '\u{1f1e6}'..='\u{1f1ff}' => "RGI_Emoji_Flag_Sequence",
        '\u{1f3fb}'..='\u{1f3ff}' => "RGI_Emoji_Modifier_Sequence",
        _ => "Basic_Emoji",
    }
}

/// The properties of strings, and the text that their members point into.
fn emoji() -> (Vec<Property>, Vec<u16>) {
    let basic = EmojiSetData::new::<props::BasicEmoji>();
    let singles = ('\0'..=char::MAX).filter(|&char| basic.contains(char)).map(u32::from);
    let mut members: Vec<_> = singles.map(|point| ("Basic_Emoji", point)).collect();
    let tones =
        |emoji: &'static emojis::Emoji| emoji.skin_tones().into_iter().flatten().chain([emoji]);
    let sequences: BTreeSet<_> =
        emojis::iter().flat_map(tones).map(|emoji| emoji.as_str()).collect();
    let mut text = Vec::new();
    for sequence in sequences.into_iter().filter(|sequence| sequence.chars().count() > 1) {
        assert_eq!(basic.contains_str(sequence), sequence_kind(sequence) == "Basic_Emoji");
        members.push((sequence_kind(sequence), FIRST_STRING + 4 * text.len() as u32));
        text.extend(sequence.encode_utf16().chain(['|' as u16]));
    }
    let names: BTreeSet<_> = members.iter().map(|&(name, _)| name).chain(["RGI_Emoji"]).collect();
    let properties = names.into_iter().map(|name| {
        let own = members.iter().filter(|&&(kind, _)| kind == name || name == "RGI_Emoji");
        property(STRINGS, name, own.map(|&(_, member)| member..=member))
    });
    (properties.collect(), text)
}

fn category_runs() -> Vec<(RangeInclusive<u32>, u32)> {
    let runs = CodePointMapData::<GeneralCategory>::new().iter_ranges();
    runs.map(|run| (run.range, run.value as u32)).collect()
}

/// A property as whole categories, and the lengths of the other ranges and the gaps before them.
struct Entry {
    property: Property,
    mask: u32,
    lengths: Numbers,
}

fn entry(property: Property, runs: &[(RangeInclusive<u32>, u32)]) -> Entry {
    let mut is_member =
        vec![false; property.ranges.last().map_or(0, |last| *last.end() as usize + 1)];
    is_member.resize(is_member.len().max(0x110000), false);
    let span = |range: &RangeInclusive<u32>| *range.start() as usize..=*range.end() as usize;
    property.ranges.iter().for_each(|range| is_member[span(range)].fill(true));

    let mut mask = 0;
    if matches!(property.kind, CATEGORY | BINARY) && property.ranges.len() > 16
        || property.kind == CATEGORY
    {
        mask = (1 << GeneralCategory::ALL_VALUES.len()) - 1;
        for (_, category) in runs.iter().filter(|(run, _)| is_member[span(run)].contains(&false)) {
            mask &= !(1 << category);
        }
    }
    for (run, _) in runs.iter().filter(|(_, category)| mask >> category & 1 != 0) {
        is_member[span(run)].fill(false);
    }
    let (mut lengths, mut inside) = (Vec::new(), false);
    if let Some(last) = is_member.iter().rposition(|&is_member| is_member) {
        let mut rest = &is_member[..=last];
        while !rest.is_empty() {
            let length =
                rest.iter().position(|&is_member| is_member != inside).unwrap_or(rest.len());
            lengths.push((Field::Span, length as u32));
            (rest, inside) = (&rest[length..], !inside);
        }
    }
    Entry { property, mask, lengths }
}

impl Entry {
    fn is_common(&self) -> bool {
        let name = self.property.names.split(' ').next();
        self.property.kind == CATEGORY || COMMON.split_whitespace().any(|it| Some(it) == name)
    }

    fn to_bytes(&self, codes: &Codes) -> Vec<u8> {
        let (Property { kind, names, .. }, bits) = (&self.property, codes.bits(&self.lengths));
        let mut bytes = vec![*kind, names.len() as u8];
        bytes.extend(u16::try_from(bits.len()).unwrap().to_le_bytes());
        if !matches!(*kind, SCRIPT | SCRIPT_EXTENSIONS) {
            bytes.extend(self.mask.to_le_bytes());
        }
        bytes.extend(names.bytes().chain(to_bytes(&bits)));
        bytes
    }
}

pub struct Properties {
    runs: Numbers,
    entries: Vec<Entry>,
    text: Vec<u16>,
}

impl Properties {
    pub fn gather() -> Properties {
        let (runs, (of_strings, text)) = (category_runs(), emoji());
        let all = categories().chain(binaries()).chain(scripts()).chain(of_strings);
        let entries = all.map(|property| entry(property, &runs)).collect();
        let runs = runs.into_iter().flat_map(|(run, category)| {
            [(Field::RunLength, run.end() - run.start()), (Field::Category, category)]
        });
        Properties { runs: runs.collect(), entries, text }
    }

    /// What a chip has counts many times over, since only its size matters.
    pub fn numbers(&self) -> impl Iterator<Item = (Field, u32)> {
        let weighted = |it: &Entry| it.lengths.repeat(if it.is_common() { 8 } else { 1 });
        self.entries.iter().flat_map(weighted).chain(self.runs.iter().copied())
    }

    pub fn files(&self, codes: &Codes) -> [(&'static str, Vec<u8>); 4] {
        let table = |is_kept: fn(&&Entry) -> bool| {
            self.entries.iter().filter(is_kept).flat_map(|it| it.to_bytes(codes)).collect()
        };
        [
            ("categories.bin", to_bytes(&codes.bits(&self.runs))),
            ("common-properties.bin", table(|it| it.is_common())),
            ("all-properties.bin", table(|_| true)),
            ("emoji.bin", self.text.iter().copied().flat_map(u16::to_le_bytes).collect()),
        ]
    }
}
