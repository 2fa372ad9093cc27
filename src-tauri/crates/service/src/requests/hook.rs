//! Installing the hook from the settings.

use std::path::PathBuf;

use ctxscope_core::hook::{Change, Wish};
use ctxscope_core::say;

use crate::{Answer, Code, Fault, Service};

requests!(
    impl Service {
pub fn plan_hook(&self, wish: Wish) -> Answer<Change> {
wish.project.iter().try_for_each(|project| self.may_enter(project))?;
let name = format!("ctxscope{}", std::env::consts::EXE_SUFFIX);
let program = std::env::current_exe().map_err(Fault::bug)?.with_file_name(name);
Ok(Change::plan(&self.places, &wish, &program)?)
}

/// Makes the change only if it is still the one that was `shown`. Answers with the backup's path.
pub fn change_hook(&self, wish: Wish, shown: Vec<String>) -> Answer<Option<PathBuf>> {
let change = self.plan_hook(wish)?;
if change.lines != shown {
let cause = say!("the file has changed since it was shown; try again");
return Err(Fault::new(Code::Stale, format!("{}: {cause}", change.path.display())));
}
Ok(change.apply(&self.places)?)
}
    }
);
