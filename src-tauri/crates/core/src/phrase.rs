//! Sentences shown to the user, with their blanks and plurals.
//!
//! `{name}` is a blank. `{name|one|many}` picks a word by the number in that blank.

/// Fills in a sentence: `say!("{n} {n|rule|rules} lost", n = 2)`.
#[macro_export]
macro_rules! say {
    ($template:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::phrase::fill($template, &[$((stringify!($name), $value.to_string())),*])
    };
}

#[doc(hidden)]
pub fn fill(template: &str, values: &[(&str, String)]) -> String {
    let mut out = String::new();
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('{') {
        let Some((blank, tail)) = after.split_once('}') else {
            break;
        };
        out.push_str(before);
        let mut parts = blank.split('|');
        let name = parts.next().unwrap_or_default();
        let forms: Vec<&str> = parts.collect();
        let value = values.iter().find(|(key, _)| *key == name);
        let value = value.map_or("", |(_, value)| value);
        out.push_str(match forms[..] {
            [] => value,
            [one, ..] if value == "1" => one,
            [.., many] => many,
        });
        rest = tail;
    }
    out + rest
}

/// A token count as people say it: `950`, `14.1k`, `167k`, `1.2M`.
pub fn short_count(count: impl Into<u64>) -> String {
    let count = count.into();
    match count {
        0..1000 => count.to_string(),
        1000..99_950 => format!("{:.1}k", count as f64 / 1e3),
        99_950..999_500 => format!("{:.0}k", count as f64 / 1e3),
        _ => format!("{:.1}M", count as f64 / 1e6),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fills_blanks_and_plurals() {
        assert_eq!(say!("{n} {n|cat|cats}", n = 1), "1 cat");
        assert_eq!(say!("{n} {n|cat|cats}", n = 21), "21 cats");
    }

    #[test]
    fn a_value_is_never_read_as_a_template() {
        assert_eq!(say!("{a} {b}", a = "{b}", b = "x"), "{b} x");
    }

    #[test]
    fn counts_round_across_units() {
        let shown = [999u32, 14_120, 99_960, 999_700].map(short_count);
        assert_eq!(shown, ["999", "14.1k", "100k", "1.0M"]);
    }
}
