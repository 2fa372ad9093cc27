//! Keeps the UI's TypeScript equal to the requests, faults and events here.
//!
//! `UPDATE=1 cargo test --workspace --lib` writes it anew.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::{Event, Fault, requests};

/// A request's arguments, each with its type, and its reply's type.
pub type Signature = (Vec<(&'static str, String)>, String);

pub struct Declarations(BTreeMap<String, String>, Config);

impl Declarations {
    /// Also declares what the name needs.
    pub fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::visit_generics(self);
        T::name(&self.1)
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() {
            return;
        }
        let (name, declared) = (T::ident(&self.1), format!("export {}\n", T::decl(&self.1)));
        match self.0.insert(name.clone(), declared.clone()) {
            Some(earlier) => assert_eq!(earlier, declared, "two types are called {name}"),
            None => T::visit_dependencies(self),
        }
    }
}

#[test]
fn the_ui_has_the_current_types() {
    let mut all = Declarations(BTreeMap::new(), Config::new().with_large_int("number"));
    all.visit::<Event>();
    all.visit::<Fault>();
    let lines = requests::all().map(|request| {
        let (arguments, reply) = (request.types)(&mut all);
        let fields: Vec<_> =
            arguments.iter().map(|(name, kind)| format!("{name}: {kind}")).collect();
        let arguments = if fields.is_empty() {
            "Record<string, never>".into()
        } else {
            format!("{{ {} }}", fields.join(", "))
        };
        format!("  {}: [{arguments}, {reply}];\n", request.name)
    });
    let head = format!(
        "// Generated; see bindings.rs in the service crate.\n\n\
         /** Each request's arguments and reply. */\nexport interface Requests {{\n{}}}\n",
        lines.collect::<String>()
    );
    let wanted = [head].into_iter().chain(all.0.into_values()).collect::<Vec<_>>().join("\n");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../ui/src/lib/types.ts");
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path, &wanted).unwrap();
    }
    let present = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(present == wanted, "ui/src/lib/types.ts is stale; run this test with UPDATE=1");
}
