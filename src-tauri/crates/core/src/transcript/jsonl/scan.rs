//! Finds where JSON values end, without decoding them.
//!
//! Most of a transcript is long strings full of `\n`, inside objects that are opened one level at a
//! time. serde_json stops at every escape on every level; this looks only for the closing quote,
//! which is much faster. It checks the structure, so a torn record is refused, and
//! leaves escapes and numbers to whoever decodes the value.

/// Gives `member` each key, with its quotes, and value of an object. None if `text` is not one.
pub(crate) fn members<'a>(text: &'a str, mut member: impl FnMut(&'a str, &'a str)) -> Option<()> {
    let bytes = text.as_bytes();
    sequence(bytes, *b"{}", |start| {
        let key_end = (bytes[start] == b'"').then(|| string_end(bytes, start))??;
        let colon = token(bytes, key_end).filter(|at| bytes[*at] == b':')?;
        let value = token(bytes, colon + 1)?;
        let end = value_end(bytes, value)?;
        member(&text[start..key_end], &text[value..end]);
        Some(end)
    })
}

/// Gives `element` each value of a list. None if `text` is not one.
pub(crate) fn elements<'a>(text: &'a str, mut element: impl FnMut(&'a str)) -> Option<()> {
    sequence(text.as_bytes(), *b"[]", |start| {
        value_end(text.as_bytes(), start).inspect(|end| element(&text[start..*end]))
    })
}

/// `entry` reads what starts at an offset, and gives its end.
fn sequence(
    bytes: &[u8],
    [open, close]: [u8; 2],
    mut entry: impl FnMut(usize) -> Option<usize>,
) -> Option<()> {
    let mut at = token(bytes, token(bytes, 0).filter(|at| bytes[*at] == open)? + 1)?;
    while bytes[at] != close {
        at = token(bytes, entry(at)?)?;
        if bytes[at] != close {
            at = token(bytes, at + 1).filter(|_| bytes[at] == b',')?;
        }
    }
    token(bytes, at + 1).is_none().then_some(())
}

fn token(bytes: &[u8], from: usize) -> Option<usize> {
    (from..bytes.len()).find(|at| !bytes[*at].is_ascii_whitespace())
}

fn value_end(bytes: &[u8], start: usize) -> Option<usize> {
    let is_bare = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'+' | b'.');
    let (mut at, mut depth) = (start, 0usize);
    loop {
        match bytes.get(at)? {
            b'"' => {
                at = string_end(bytes, at)?;
                // A word after a string means that the quotes are out of step.
                if bytes.get(at).is_some_and(is_bare) {
                    return None;
                }
            }
            b'{' | b'[' => (at, depth) = (at + 1, depth + 1),
            b'}' | b']' => (at, depth) = (at + 1, depth.checked_sub(1)?),
            b',' | b':' | b' ' | b'\t' | b'\r' | b'\n' if depth > 0 => at += 1,
            byte if is_bare(byte) => {
                at += bytes[at..].iter().take_while(|byte| is_bare(byte)).count()
            }
            _ => return None,
        }
        if depth == 0 {
            return Some(at);
        }
    }
}

#[inline(always)]
fn string_end(bytes: &[u8], start: usize) -> Option<usize> {
    let is_escaped = |quote: usize| {
        bytes[..quote].iter().rev().take_while(|byte| **byte == b'\\').count() % 2 == 1
    };
    let mut at = start + 1;
    loop {
        let quote = next_quote(bytes, at)?;
        if !is_escaped(quote) {
            return Some(quote + 1);
        }
        at = quote + 1;
    }
}

/// The next quote that may end a string. Most strings are short keys, for which testing sixteen
/// bytes as one number beats a call. The long ones are often code, full of escaped quotes, and
/// are passed over a block at a time, in a form that the compiler turns into vector instructions.
#[inline(always)]
fn next_quote(bytes: &[u8], from: usize) -> Option<usize> {
    const ONES: u128 = u128::MAX / 255;
    if let Some(first) = bytes[from..].first_chunk() {
        let differences = u128::from_le_bytes(*first) ^ (ONES * u128::from(b'"'));
        let zeros = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
        if zeros != 0 {
            return Some(from + zeros.trailing_zeros() as usize / 8);
        }
    }
    let at = from + memchr::memchr(b'"', &bytes[from..])?;
    if bytes[at - 1] == b'\\' { past_escaped_quotes(bytes, at) } else { Some(at) }
}

fn past_escaped_quotes(bytes: &[u8], mut at: usize) -> Option<usize> {
    const BLOCK: usize = 64;
    let may_end = |three: [u8; 3]| (three[2] == b'"') & ((three[1] != b'\\') | (three[0] == b'\\'));
    while let Some(block) = bytes[at - 2..].first_chunk::<{ BLOCK + 2 }>()
        && !(0..BLOCK).fold(false, |any, n| any | may_end([block[n], block[n + 1], block[n + 2]]))
    {
        at += BLOCK;
    }
    (at..bytes.len()).find(|at| may_end([bytes[at - 2], bytes[at - 1], bytes[*at]]))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::Value;

    use super::*;

    fn json() -> impl Strategy<Value = Value> {
        let text = r#"[a"\\{}\[\],: \né🙂]{0,24}|[ab"\\]{60,200}|[ab"]{60,200}"#;
        let leaf = prop_oneof![
            text.prop_map(Value::from),
            any::<i32>().prop_map(Value::from),
            Just(Value::Null),
            Just(Value::from(-1.5e-9))
        ];
        leaf.prop_recursive(3, 20, 4, move |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
                prop::collection::vec((text, inner), 0..4)
                    .prop_map(|fields| fields.into_iter().collect()),
            ]
        })
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]
        #[test]
        fn it_agrees_with_serde_and_refuses_a_torn_record(value in json(), cut in 0.0..1.0f64, pretty in any::<bool>()) {
            let whole = serde_json::json!({ "a\"": value, "z": [value, 1] });
            let text = if pretty { format!("{whole:#}") } else { whole.to_string() };
            let mut found = serde_json::Map::new();
            members(&text, |key, value| _ = found.insert(serde_json::from_str(key).unwrap(), serde_json::from_str(value).unwrap())).unwrap();
            prop_assert_eq!(Value::from(found), whole);
            let torn = crate::text::head(&text, ((text.len() - 1) as f64 * cut) as usize + 1);
            prop_assert_eq!(members(torn, |_, _| ()), None);
        }
    }
}
