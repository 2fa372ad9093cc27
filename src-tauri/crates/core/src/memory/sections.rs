//! A memory file's size by section, so that one which has outgrown the rest stands out.

use crate::first_words;

/// Each heading with its share of `tokens`, in the file's order. Text before the first has an empty
/// one. Sections are those of the highest level that has more than one.
pub(super) fn of(text: &str, tokens: u32, count: impl Fn(&str) -> u32) -> Vec<(String, u32)> {
    let (mut headings, mut at, mut is_code) = (Vec::new(), 0, false);
    for line in text.split_inclusive('\n') {
        is_code ^= line.trim_start().starts_with("```");
        let title = line.trim_start_matches('#');
        if !is_code && title.len() < line.len() && title.starts_with(' ') {
            headings.push((line.len() - title.len(), at, first_words(title, 80)));
        }
        at += line.len();
    }
    let Some(level) = (1..=6)
        .find(|level| headings.iter().filter(|(own, ..)| own == level).count() > 1)
        .or((headings.len() > 1).then_some(6))
    else {
        return Vec::new();
    };
    let mut starts: Vec<(usize, String)> = headings
        .into_iter()
        .filter(|(own, ..)| *own <= level)
        .map(|(_, at, title)| (at, title))
        .collect();
    if !text[..starts[0].0].trim().is_empty() {
        starts.insert(0, (0, String::new()));
    }
    let end = |at: usize| starts.get(at + 1).map_or(text.len(), |(next, _)| *next);
    let sizes: Vec<u64> = starts
        .iter()
        .enumerate()
        .map(|(at, (start, _))| count(&text[*start..end(at)]).into())
        .collect();
    let (all, mut before) = (sizes.iter().sum::<u64>().max(1), 0);
    let up_to = |sum: u64| (sum * u64::from(tokens) / all) as u32;
    let share = |((_, title), size): ((usize, String), u64)| {
        before += size;
        (title, up_to(before) - up_to(before - size))
    };
    starts.into_iter().zip(sizes).map(share).collect()
}

#[test]
fn a_changelog_is_one_section_and_the_sizes_add_up() {
    let text = format!(
        "# Shop\n## Rules\n```\n## Not one\n```\n## Changelog\n{}",
        "### 1.0\nFixed.\n".repeat(99)
    );
    let sections = of(&text, 1000, |text| text.len() as u32);
    assert_eq!(
        sections.iter().map(|(title, _)| &**title).collect::<Vec<_>>(),
        ["Shop", "Rules", "Changelog"]
    );
    assert!(sections[2].1 > 950 && sections.iter().map(|(_, size)| size).sum::<u32>() == 1000);
}
