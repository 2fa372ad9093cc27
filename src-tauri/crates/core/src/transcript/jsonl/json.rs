//! Lenient JSON: a field of an unexpected type costs that field, and a torn line what is torn.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserializer, Visitor};
use serde_json::value::RawValue;

use super::{blocks, scan};
use crate::transcript::Millis;

/// One JSON object with its values still unparsed. Looking up a key never fails.
#[derive(Clone, Default)]
pub(crate) struct Object<'a>(Vec<(&'a str, Json<'a>)>);

/// An unparsed value; empty where a key was missing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Json<'a>(&'a str);

impl<'a> Object<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (object, end) = Self::at(text, 0)?;
        text[end..].trim_ascii().is_empty().then_some(object)
    }

    /// The object that comes next from `start`, and its end.
    fn at(text: &'a str, start: usize) -> Option<(Self, usize)> {
        let mut fields = Vec::with_capacity(if text.len() < 200 { 6 } else { 20 });
        let end = scan::members(text, start, |key, value| {
            fields.push((&key[1..key.len() - 1], Json(value)))
        })?;
        Some((Self(fields), end))
    }

    /// As much as is whole of a document that may be cut off: its members, the elements of its
    /// list `key`, and whether that was all.
    pub fn with_list(text: &'a str, key: &str) -> (Self, Vec<Json<'a>>, bool) {
        let mut fields = Vec::new();
        let end =
            scan::members(text, 0, |key, value| fields.push((&key[1..key.len() - 1], Json(value))));
        let read = fields.last().map_or(0, |(_, last): &(_, Json)| {
            last.0.as_ptr() as usize - text.as_ptr() as usize + last.0.len()
        });
        let object = Self(fields);
        let torn =
            || Some(Json(text[read..].split_once(&format!("\"{key}\""))?.1.split_once(':')?.1));
        let list = Some(object.get(key)).filter(|list| list.exists()).or_else(torn);
        (
            object,
            list.unwrap_or_default().list(),
            end.is_some_and(|end| text[end..].trim_ascii().is_empty()),
        )
    }

    pub fn get(&self, key: &str) -> Json<'a> {
        let field = self.0.iter().find(|(name, _)| *name == key);
        field.map(|(_, value)| *value).unwrap_or_default()
    }

    /// The string under `key`, or an empty one.
    pub fn text(&self, key: &str) -> Cow<'a, str> {
        self.get(key).string().unwrap_or_default()
    }

    /// The string under `key`, unless it is empty.
    pub fn filled(&self, key: &str) -> Option<Cow<'a, str>> {
        Some(self.text(key)).filter(|text| !text.is_empty())
    }

    pub fn object(&self, key: &str) -> Self {
        self.get(key).object()
    }

    pub fn flag(&self, key: &str) -> bool {
        self.get(key).0 == "true"
    }

    /// A token count, or 0.
    pub fn count(&self, key: &str) -> u32 {
        let text = self.get(key).0;
        let loosely = |_| text.trim_matches('"').parse::<f64>().unwrap_or(0.0) as u64;
        text.parse().unwrap_or_else(loosely).min(crate::transcript::Usage::MOST) as u32
    }

    /// A short stand-in for the id under `key`.
    pub fn key(&self, key: &str) -> Option<u64> {
        self.get(key).key()
    }

    pub fn time(&self, key: &str) -> Option<Millis> {
        let time: jiff::Timestamp = self.text(key).parse().ok()?;
        Some(time.as_millisecond())
    }

    /// A time that is written as milliseconds since 1970.
    pub fn millis(&self, key: &str) -> Option<Millis> {
        self.get(key).0.parse().ok().filter(|millis| (0..1 << 46).contains(millis))
    }

    /// Each key, decoded, with its value.
    pub fn entries(&self) -> impl Iterator<Item = (String, Json<'a>)> {
        let decoded = |key: &str| serde_json::from_str(&format!("\"{key}\"")).unwrap_or(key.into());
        self.0.iter().map(move |(key, value)| (decoded(key), *value))
    }

    /// Each field on a line of its own, with strings as they would be read.
    pub fn readable(&self) -> String {
        let room = self.0.iter().map(|(name, value)| name.len() + value.0.len() + 3).sum();
        let mut out = String::with_capacity(room);
        for (name, value) in &self.0 {
            let value = value.string().unwrap_or(value.0.into());
            let gap = if value.contains('\n') { ":\n" } else { ": " };
            out.extend([*name, gap, &value, "\n"]);
        }
        out.pop();
        out
    }
}

/// In one pass and one allocation, since most of a transcript is such text. None for any other escape.
fn with_simple_escapes(inner: &str) -> Option<String> {
    let (mut out, mut done) = (String::with_capacity(inner.len()), 0);
    blocks::each_backslash(inner.as_bytes(), |at| {
        if at >= done {
            out.push_str(&inner[done..at]);
            out.push(match inner.as_bytes().get(at + 1)? {
                b'n' => '\n',
                b'r' => '\r',
                b't' => '\t',
                b'"' => '"',
                b'\\' => '\\',
                _ => return None,
            });
            done = at + 2;
        }
        Some(())
    })?;
    Some(out + &inner[done..])
}

impl<'a> Json<'a> {
    pub fn raw(self) -> &'a str {
        self.0
    }

    pub fn exists(self) -> bool {
        !matches!(self.0, "" | "null")
    }

    pub fn string(self) -> Option<Cow<'a, str>> {
        let inner = self.0.strip_prefix('"')?.strip_suffix('"')?;
        if memchr::memchr(b'\\', inner.as_bytes()).is_none() {
            return Some(inner.into());
        }
        let strict =
            with_simple_escapes(inner).or_else(|| serde_json::from_str::<String>(self.0).ok());
        Some(strict.or_else(|| with_lone_surrogates(self.0)).map_or(inner.into(), Cow::Owned))
    }

    pub fn key(self) -> Option<u64> {
        self.string().map(|id| crate::text::key(&*id))
    }

    pub fn object(self) -> Object<'a> {
        let object = self.0.starts_with('{').then(|| Object::parse(self.0));
        object.flatten().unwrap_or_default()
    }

    pub fn list(self) -> Vec<Self> {
        let mut values = Vec::new();
        scan::elements(self.0, |start| {
            scan::value_end(self.0.as_bytes(), start)
                .inspect(|end| values.push(Self(&self.0[start..*end])))
        });
        values
    }

    /// The objects of a list, each read in one pass. Any other value gives an empty one.
    pub fn objects(self) -> Vec<Object<'a>> {
        let mut objects = Vec::new();
        scan::elements(self.0, |start| {
            let other = || Some((Object::default(), scan::value_end(self.0.as_bytes(), start)?));
            let (object, end) = Object::at(self.0, start).or_else(other)?;
            objects.push(object);
            Some(end)
        });
        objects
    }

    /// A string, or the `text` of each block of a list.
    pub fn texts(self) -> String {
        let blocks = || {
            self.objects()
                .iter()
                .filter_map(|block| block.filled("text"))
                .collect::<Vec<_>>()
                .join("\n")
        };
        self.string().map_or_else(blocks, Cow::into_owned)
    }

    /// A string, or the strings of a list, one on each line.
    pub fn lines(self) -> String {
        let list =
            || self.list().into_iter().filter_map(Self::string).collect::<Vec<_>>().join("\n");
        self.string().map_or_else(list, Cow::into_owned)
    }
}

/// JavaScript cuts strings between the halves of an emoji, and writes the half as an escape.
fn with_lone_surrogates(literal: &str) -> Option<String> {
    struct Lossy;
    impl Visitor<'_> for Lossy {
        type Value = String;
        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a string")
        }
        fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
            Ok(String::from_utf8_lossy(bytes).replace("\u{fffd}\u{fffd}\u{fffd}", "\u{fffd}"))
        }
    }
    serde_json::Deserializer::from_str(literal).deserialize_bytes(Lossy).ok()
}

/// The whole objects that a damaged line starts and ends with, in order.
///
/// A crash leaves a cut record or a run of NUL bytes, and the next record follows on the same
/// line. Matching braces backwards from the end finds that record in one pass.
pub(crate) fn salvage(line: &[u8]) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut end = line.len();
    while let Some(close) = line[..end].iter().rposition(|byte| *byte > b' ') {
        let Some(open) = opening_brace(&line[..=close]) else {
            break;
        };
        found.push(open..close + 1);
        end = open;
    }
    let mut leading = serde_json::Deserializer::from_slice(&line[..end]).into_iter::<&RawValue>();
    if let Some(Ok(_)) = leading.next() {
        found.push(0..leading.byte_offset());
    }
    found.reverse();
    found
}

fn opening_brace(text: &[u8]) -> Option<usize> {
    if text.last() != Some(&b'}') {
        return None;
    }
    let (mut depth, mut in_string) = (0usize, false);
    for (at, byte) in text.iter().enumerate().rev() {
        match byte {
            b'"' => {
                let slashes = text[..at].iter().rev().take_while(|byte| **byte == b'\\').count();
                in_string ^= slashes % 2 == 0;
            }
            b'}' if !in_string => depth += 1,
            b'{' if !in_string && depth == 1 => return Some(at),
            b'{' if !in_string => depth -= 1,
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn salvaged(line: &str) -> Vec<&str> {
        salvage(line.as_bytes()).into_iter().map(|range| &line[range]).collect()
    }

    #[test]
    fn whole_records_are_found_beside_damage() {
        assert_eq!(salvaged(r#"{"a":"cut{"b":"\"}"}"#), [r#"{"b":"\"}"}"#]);
        assert_eq!(salvaged("\0\0{\"a\":1}{\"b\":2}\r"), [r#"{"a":1}"#, r#"{"b":2}"#]);
        assert_eq!(salvaged(r#"{"a":1}{"b":"cu"#), [r#"{"a":1}"#]);
        assert!(salvaged("no json").is_empty());
    }

    #[test]
    fn an_escape_is_decoded_at_every_place_in_a_block() {
        for indent in 0..130 {
            let text = " ".repeat(indent) + "\\\\n\r\n\"é\"\t\\";
            let record = serde_json::json!({ "a": text }).to_string();
            assert_eq!(Object::parse(&record).unwrap().text("a"), text);
        }
    }

    #[test]
    fn a_field_of_the_wrong_type_costs_only_that_field() {
        let object = Object::parse(r#"{"a":7,"b":"x \ud83d y","c":[1,{"d":"e"}],"n":-3}"#).unwrap();
        assert_eq!(object.text("a"), "");
        assert_eq!(object.text("b"), "x \u{fffd} y");
        assert_eq!(object.get("c").objects()[1].text("d"), "e");
        assert_eq!((object.count("a"), object.count("n")), (7, 0));
    }
}
