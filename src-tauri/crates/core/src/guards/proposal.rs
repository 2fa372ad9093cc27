//! A first guess at the guard for a rule. The user sees it and can change it.

use super::Target;
use crate::language::{Cue, Cues};
use crate::turns::ActionKind;
use crate::turns::bans::Ban;

/// From the call that broke the rule, or else from its words. None unless it forbids something.
pub(crate) fn propose(rule: &str, breach: Option<&str>) -> Option<Target> {
    let is_plain =
        |word: &&str| word.chars().all(|c| c.is_ascii_alphanumeric() || "./_".contains(c));
    let start = |command: &str| {
        command.split_whitespace().take(2).take_while(is_plain).collect::<Vec<_>>().join(" ")
    };
    if let Some(words) = breach.map(start).filter(|words| !words.is_empty()) {
        return Some(Target::Command(words));
    }
    let (cues, bans) = (Cues::of(rule), Ban::all_in(rule));
    if bans.is_empty() && ![Cue::Prohibition, Cue::Hold].iter().any(|cue| cues.has(*cue)) {
        return None;
    }
    let usual = bans.iter().flat_map(|ban| &ban.kinds).find_map(|kind| match kind {
        ActionKind::Commit => Some("git commit"),
        ActionKind::Push => Some("git push"),
        ActionKind::Merge => Some("git merge"),
        ActionKind::Release => Some("git tag"),
        ActionKind::Publish => Some("npm publish"),
        ActionKind::Reset => Some("git reset --hard"),
        ActionKind::Deploy | ActionKind::Send | ActionKind::Delete | ActionKind::Database => None,
    });
    let quoted = rule.split('`').skip(1).step_by(2).find(|code| code.contains(' '));
    let mut words = rule.split_whitespace().map(|word| {
        word.trim_matches(|c: char| "`'\"“”«»(),;:!".contains(c)).trim_end_matches('.')
    });
    let path =
        words.find(|word| word.contains(['/', '.']) && word.len() > 3 && !word.contains("://"));
    let command = quoted.or(usual).map(|words| Target::Command(words.into()));
    command.or(path.map(|path| Target::Edit(path.into()))).or(Some(Target::Command(String::new())))
}

#[test]
fn it_comes_from_the_breach_or_the_words() {
    let pattern = |rule, breach| propose(rule, breach).map(|target| target.pattern().to_owned());
    assert_eq!(pattern("Не публикуй без меня.", Some("fly deploy --now")).unwrap(), "fly deploy");
    assert_eq!(pattern("Never push to main.", None).unwrap(), "git push");
    assert_eq!(pattern("Never run `make clean` here.", None).unwrap(), "make clean");
    assert_eq!(
        propose("Do not touch data/orders.xlsx.", None),
        Some(Target::Edit("data/orders.xlsx".into()))
    );
    assert_eq!(pattern("Always use pnpm.", None), None);
}
