//! Keeps the UI's TypeScript types equal to the Rust ones.
//!
//! `UPDATE=1 cargo test -p ctxscope-core bindings` writes them anew.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::{checkup, export, hook, library, memory, phrase, settings, survival, window};

struct Declarations(BTreeMap<String, String>, Config);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && !self.0.contains_key(&T::ident(&self.1)) {
            self.0.insert(T::ident(&self.1), format!("export {}\n", T::decl(&self.1)));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_ui_has_the_current_types() {
    let mut all = Declarations(BTreeMap::new(), Config::new().with_large_int("number"));
    all.visit::<checkup::Advice>();
    all.visit::<checkup::Costs>();
    all.visit::<memory::Memory>();
    all.visit::<memory::Drift>();
    all.visit::<hook::Change>();
    all.visit::<hook::Wish>();
    all.visit::<library::Hit>();
    all.visit::<library::Overview>();
    all.visit::<export::Format>();
    all.visit::<export::Privacy>();
    all.visit::<phrase::Phrases>();
    all.visit::<library::Listing>();
    all.visit::<library::Project>();
    all.visit::<settings::Settings>();
    all.visit::<survival::Diff>();
    all.visit::<survival::Words>();
    all.visit::<survival::Knowledge>();
    all.visit::<survival::Stage>();
    all.visit::<survival::Note>();
    all.visit::<survival::NoteWish>();
    all.visit::<window::ItemDetail>();
    all.visit::<window::Message>();
    all.visit::<window::Moment>();
    all.visit::<library::Opened>();
    all.visit::<window::Outline>();
    all.visit::<window::Timeline>();
    all.visit::<window::Window>();
    let header =
        "// Generated from the Rust types; see bindings.rs in the core crate.\n".to_owned();
    let wanted = [header].into_iter().chain(all.0.into_values()).collect::<Vec<_>>().join("\n");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../ui/src/lib/types.ts");
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path, &wanted).unwrap();
    }
    let present = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(present == wanted, "ui/src/lib/types.ts is stale; run this test with UPDATE=1");
}
