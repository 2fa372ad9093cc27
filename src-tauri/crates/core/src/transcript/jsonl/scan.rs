//! Finds where JSON values end, without decoding them.
//!
//! Most of a transcript is long strings full of `\n`, inside objects that are opened one level at a
//! time. serde_json stops at every escape on every level; this looks only for the end, which is
//! much faster. It refuses a torn record, and leaves escapes and numbers to whoever decodes the value.

use super::blocks::{container_end, string_end};

/// Gives `member` each key, with its quotes, and value of the object that comes next from `from`,
/// and then the object's end. None if no whole object does.
pub(crate) fn members<'a>(
    text: &'a str,
    from: usize,
    mut member: impl FnMut(&'a str, &'a str),
) -> Option<usize> {
    let bytes = text.as_bytes();
    sequence(bytes, from, *b"{}", |start| {
        let key_end = (bytes[start] == b'"').then(|| string_end(bytes, start))??;
        let colon = token(bytes, key_end).filter(|at| bytes[*at] == b':')?;
        let value = token(bytes, colon + 1)?;
        let end = value_end(bytes, value)?;
        member(&text[start..key_end], &text[value..end]);
        Some(end)
    })
}

/// `element` reads the value of a list that starts at an offset, and gives its end.
pub(crate) fn elements(text: &str, element: impl FnMut(usize) -> Option<usize>) {
    sequence(text.as_bytes(), 0, *b"[]", element);
}

/// `entry` reads what starts at an offset, and gives its end.
fn sequence(
    bytes: &[u8],
    from: usize,
    [open, close]: [u8; 2],
    mut entry: impl FnMut(usize) -> Option<usize>,
) -> Option<usize> {
    let mut at = token(bytes, token(bytes, from).filter(|at| bytes[*at] == open)? + 1)?;
    while bytes[at] != close {
        at = token(bytes, entry(at)?)?;
        if bytes[at] != close {
            at = token(bytes, at + 1).filter(|_| bytes[at] == b',')?;
        }
    }
    Some(at + 1)
}

#[inline(always)]
fn token(bytes: &[u8], from: usize) -> Option<usize> {
    (from..bytes.len()).find(|at| !bytes[*at].is_ascii_whitespace())
}

#[inline(always)]
pub(super) fn value_end(bytes: &[u8], start: usize) -> Option<usize> {
    let is_bare = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'+' | b'.');
    match bytes[start] {
        b'"' => string_end(bytes, start),
        b'{' | b'[' => container_end(bytes, start),
        _ => Some(start + bytes[start..].iter().take_while(is_bare).count())
            .filter(|end| *end > start),
    }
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
            members(&text, 0, |key, value| _ = found.insert(serde_json::from_str(key).unwrap(), serde_json::from_str(value).unwrap())).unwrap();
            prop_assert_eq!(Value::from(found), whole);
            let torn = crate::text::head(&text, ((text.len() - 1) as f64 * cut) as usize + 1);
            prop_assert_eq!(members(torn, 0, |_, _| ()), None);
            let joined = format!("{torn}{text}");
            prop_assert!(super::super::Object::parse(&joined).is_none());
        }
    }

    #[test]
    fn damage_between_nested_values_is_refused_at_every_place_in_a_block() {
        for (inner, is_whole) in [
            (r#""a\\", "\"}", true"#, true),
            (r#""a"b"#, false),
            ("1,\0\0 2", false),
            (r"1,\n2", false),
            ("1, é", false),
        ] {
            for indent in 0..130 {
                let text = format!(r#"{{"a":[{}{inner}],"b":1}}"#, " ".repeat(indent));
                assert_eq!(members(&text, 0, |_, _| ()).is_some(), is_whole, "{text}");
            }
        }
    }
}
