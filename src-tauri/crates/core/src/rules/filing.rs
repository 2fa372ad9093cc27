//! Adds a rule to a memory file, and takes it out again.

use std::path::{Path, PathBuf};

use super::store::{Filed, Kept};
use crate::edit::Edit;
use crate::language::flat;
use crate::{Error, Places, Result, facts};

/// Of the file's end, this many lines are shown before the new one.
const SHOWN: usize = 2;

pub struct Filing {
    edit: Edit,
    filed: Filed,
}

fn text_of(edit: &Edit) -> Result<&str> {
    let text = std::str::from_utf8(edit.before.as_deref().unwrap_or_default())
        .ok()
        .filter(|text| !text.contains('\0'));
    text.ok_or_else(|| Error::file(&edit.path, facts::rules_not_utf8()))
}

impl Filing {
    /// `words` are those that the file gets, on one line at its end.
    pub fn plan(path: &Path, rule: &str, words: &str) -> Result<Self> {
        let mut edit = Edit::of(path)?;
        let (before, line) =
            (text_of(&edit)?, words.split_whitespace().collect::<Vec<_>>().join(" "));
        if line.is_empty() {
            return Err(Error::Unusable(facts::rules_empty()));
        }
        let ending = if before.contains("\r\n") { "\r\n" } else { "\n" };
        let is_in_list =
            before.lines().last().is_none_or(|last| last.is_empty() || last.starts_with("- "));
        let gap =
            usize::from(!before.is_empty() && !before.ends_with('\n')) + usize::from(!is_in_list);
        let appended = format!("{}- {line}{ending}", ending.repeat(gap));
        edit.after = Some(format!("{before}{appended}"));
        let filed = Filed {
            rule: rule.into(),
            path: path.into(),
            line,
            appended,
            made_file: edit.before.is_none(),
        };
        Ok(Self { edit, filed })
    }

    /// The end of the file, each line after its sign.
    pub fn lines(&self) -> Vec<String> {
        let before: Vec<&str> = text_of(&self.edit).unwrap_or_default().lines().collect();
        let context = before[before.len().saturating_sub(SHOWN)..]
            .iter()
            .map(|line| format!("  {}", &*crate::mask::alone(line)));
        context.chain([format!("+ - {}", self.filed.line)]).collect()
    }

    /// Returns where the backup is.
    pub fn apply(self, places: &Places, project: &str) -> Result<Option<PathBuf>> {
        Kept::change(places, project, |kept| {
            kept.filed.retain(|filed| flat(&filed.rule) != flat(&self.filed.rule));
            kept.filed.push(self.filed);
        })?;
        self.edit.apply(places)
    }

    /// Takes out only that line, so that later edits stay.
    pub fn undo(places: &Places, project: &str, rule: &str) -> Result<()> {
        let is_its = |filed: &Filed| flat(&filed.rule) == flat(rule);
        let Some(filed) = Kept::of(places, project)?.filed.into_iter().find(is_its) else {
            return Ok(());
        };
        let mut edit = Edit::of(&filed.path)?;
        let before = text_of(&edit)?;
        let line = filed.appended.trim_start();
        let after = match (before.strip_suffix(&filed.appended), before.rfind(line)) {
            (Some(start), _) => start.to_owned(),
            (None, Some(at)) => format!("{}{}", &before[..at], &before[at + line.len()..]),
            (None, None) => {
                return Err(Error::file(&filed.path, facts::rules_line_changed()));
            }
        };
        edit.after = Some(after).filter(|after| !after.is_empty() || !filed.made_file);
        edit.apply(places)?;
        Kept::change(places, project, |kept| kept.filed.retain(|filed| !is_its(filed)))
    }
}
