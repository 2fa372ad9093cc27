//! One Markdown file as the client reads it: its front matter, comments, imports and cuts.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::Path;

use pulldown_cmark::{Event, Parser, Tag};
use yaml_rust2::parser::Event as Yaml;

use crate::error::io_cause;
use crate::text::decode;
use crate::{Text, facts};

/// The client skips a larger file.
const LARGEST: u64 = 4 << 20;
const LONGEST_FRONT_MATTER: usize = 64 << 10;

#[derive(Debug, Clone, Default)]
pub(crate) struct Source {
    pub raw: String,
    /// The parts that the model does not get, in order.
    hidden: Vec<Range<usize>>,
    /// Code and comments, in which `@` imports nothing.
    literal: Vec<Range<usize>>,
    front: BTreeMap<String, Field>,
    /// Its front matter is there, but is not YAML.
    pub bad_front: bool,
    /// Where a cut starts.
    pub cut: Option<usize>,
    pub problems: Vec<Text>,
    /// Why it cannot be loaded at all.
    pub refusal: Option<Text>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Field {
    pub values: Vec<String>,
    pub is_list: bool,
}

impl Source {
    /// None if nothing is there.
    pub fn read(path: &Path, strip_comments: bool) -> Option<Self> {
        let bytes = match path.metadata() {
            Err(_) if path.is_symlink() => Err(facts::memory_broken_link()),
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::NotFound
                        | ErrorKind::NotADirectory
                        | ErrorKind::InvalidFilename
                        | ErrorKind::InvalidInput
                ) =>
            {
                return None;
            }
            Err(error) => Err(facts::memory_unreadable(io_cause(&error))),
            Ok(_) if path.is_symlink() && path.is_dir() => Err(facts::memory_broken_link()),
            Ok(metadata) if !metadata.is_file() => Err(facts::memory_not_a_file()),
            Ok(metadata) if metadata.len() > LARGEST => Err(facts::memory_too_large()),
            Ok(_) => {
                std::fs::read(path).map_err(|error| facts::memory_unreadable(io_cause(&error)))
            }
        };
        Some(bytes.map_or_else(Self::refused, |bytes| Self::parse(&bytes, strip_comments)))
    }

    pub fn refused(cause: Text) -> Self {
        Self { refusal: Some(cause), ..Self::default() }
    }

    /// Text in which nothing has a meaning.
    pub fn plain(raw: String) -> Self {
        Self { raw, ..Self::default() }
    }

    pub fn parse(bytes: &[u8], strip_comments: bool) -> Self {
        let mut source = Self::plain(decode(bytes));
        source.problems.extend(encoding_problem(bytes));
        let body = source.read_front_matter();
        for (event, range) in Parser::new(&source.raw[body..]).into_offset_iter() {
            let range = body + range.start..body + range.end;
            #[expect(clippy::wildcard_enum_match_arm, reason = "the enum is a library's")]
            match event {
                Event::Code(_) | Event::Start(Tag::CodeBlock(_)) | Event::InlineHtml(_) => {
                    source.literal.push(range)
                }
                Event::Start(Tag::HtmlBlock)
                    if source.raw[range.clone()].trim_start().starts_with("<!--") =>
                {
                    let end = source.raw[range.clone()].rfind("-->").map(|at| range.start + at + 3);
                    // With a comment on lines of its own go the blank lines after it.
                    let end = end.map(|end| {
                        let blank = source.raw[end..]
                            .split_inclusive('\n')
                            .take_while(|line| line.trim().is_empty());
                        end + blank.map(str::len).sum::<usize>()
                    });
                    source
                        .hidden
                        .extend(end.filter(|_| strip_comments).map(|end| range.start..end));
                    source.literal.push(range);
                }
                _ => {}
            }
        }
        source
    }

    /// Returns where the body starts.
    fn read_front_matter(&mut self) -> usize {
        let Some((opening, rest)) =
            self.raw.split_once('\n').filter(|(first, _)| first.trim_end() == "---")
        else {
            return 0;
        };
        let start = opening.len() + 1;
        let mut length = 0;
        let closing = rest.split_inclusive('\n').find(|line| {
            length += line.len();
            line.trim_end() == "---"
        });
        let Some(closing) = closing else { return 0 };
        let yaml = &rest[..length - closing.len()];
        self.front = fields(yaml).unwrap_or_else(|cause| {
            self.bad_front = true;
            self.problems.push(facts::memory_bad_header(cause));
            let lines = yaml.lines().filter_map(|line| line.split_once(": "));
            lines
                .map(|(key, value)| {
                    (key.into(), Field { values: vec![value.into()], is_list: false })
                })
                .collect()
        });
        self.hidden.push(0..start + length);
        self.literal.push(0..start + length);
        start + length
    }

    pub fn field(&self, key: &str) -> Option<&Field> {
        self.front.get(key).filter(|field| !field.values.is_empty())
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        self.field(key).map(|field| field.values[0].trim())
    }

    /// Hides all after this many lines or bytes of what the model would get.
    pub fn cut_after(&mut self, lines: usize, bytes: usize) {
        let loaded = self.loaded();
        let mut kept = 0;
        for line in loaded.split_inclusive('\n').take(lines) {
            if kept + line.trim_end_matches('\n').len() > bytes {
                kept = if kept == 0 { line.floor_char_boundary(bytes) } else { kept };
                break;
            }
            kept += line.len();
        }
        if kept < loaded.len() {
            let sent: String =
                self.parts().into_iter().filter(|(sent, _)| *sent).map(|(_, text)| text).collect();
            let mut at = kept + sent.len() - sent.trim_start().len();
            for hidden in &self.hidden {
                at += if hidden.start < at { hidden.len() } else { 0 };
            }
            self.hidden.retain(|hidden| hidden.start < at);
            self.hidden.push(at..self.raw.len());
            self.cut = Some(at);
        }
    }

    pub fn parts(&self) -> Vec<(bool, &str)> {
        let mut parts = Vec::new();
        let mut at = 0;
        for hidden in &self.hidden {
            parts.extend([(true, &self.raw[at..hidden.start]), (false, &self.raw[hidden.clone()])]);
            at = hidden.end;
        }
        parts.push((true, &self.raw[at..]));
        parts
    }

    pub fn loaded(&self) -> String {
        self.parts()
            .into_iter()
            .filter(|(sent, _)| *sent)
            .map(|(_, text)| text)
            .collect::<String>()
            .trim()
            .to_owned()
    }

    /// What follows each `@` that starts a word. A backslash keeps a space in the path.
    pub fn imports(&self) -> impl Iterator<Item = String> {
        let starts_word = |at: &usize| *at == 0 || self.raw[..*at].ends_with(char::is_whitespace);
        let is_literal = |at: &usize| {
            self.literal
                .get(self.literal.partition_point(|range| range.end <= *at))
                .is_some_and(|range| range.contains(at))
        };
        let signs = self.raw.match_indices('@').map(|(at, _)| at);
        signs.filter(move |at| starts_word(at) && !is_literal(at)).filter_map(|at| {
            let rest = crate::text::head(&self.raw[at + 1..], 4096);
            let end = rest
                .char_indices()
                .find(|(at, c)| c.is_whitespace() && !(*c == ' ' && rest[..*at].ends_with('\\')));
            let path =
                rest[..end.map_or(rest.len(), |(at, _)| at)].split('#').next()?.replace("\\ ", " ");
            path.starts_with(|c: char| c.is_alphanumeric() || "./~_".contains(c)).then_some(path)
        })
    }
}

fn encoding_problem(bytes: &[u8]) -> Option<Text> {
    Some(match bytes {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => facts::memory_utf16(),
        _ if std::str::from_utf8(bytes).is_err() => facts::memory_not_utf8(),
        [0xef, 0xbb, 0xbf, ..] => facts::memory_byte_order_mark(),
        _ if bytes.contains(&b'\r') => facts::memory_windows_endings(),
        _ => return None,
    })
}

/// The top-level keys with their scalars. It reads events, so aliases and nesting cost nothing.
fn fields(yaml: &str) -> Result<BTreeMap<String, Field>, Text> {
    if yaml.len() > LONGEST_FRONT_MATTER {
        return Err(facts::memory_long_header());
    }
    let mut parser = yaml_rust2::parser::Parser::new_from_str(yaml);
    let mut fields: BTreeMap<String, Field> = BTreeMap::new();
    let (mut depth, mut key): (usize, Option<String>) = (0, None);
    loop {
        let (event, _) = parser.next_token().map_err(|error| error.to_string())?;
        let opens = matches!(event, Yaml::MappingStart(..) | Yaml::SequenceStart(..));
        match (event, &key) {
            (Yaml::StreamEnd, _) => return Ok(fields),
            (Yaml::Scalar(name, ..), None) if depth == 1 => {
                key = Some(name);
                continue;
            }
            (Yaml::Scalar(value, ..), Some(key)) if !value.is_empty() => {
                let field = fields.entry(key.clone()).or_default();
                field.values.push(value);
                field.is_list = depth > 1;
            }
            (Yaml::MappingEnd | Yaml::SequenceEnd, _) => depth = depth.saturating_sub(1),
            _ => depth += usize::from(opens),
        }
        if depth <= 1 {
            key = None;
        }
    }
}
