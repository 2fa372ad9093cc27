//! Holds the code to the layers that lib.rs lists.

#[test]
fn a_module_uses_only_the_layers_above_it() {
    let source = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let declared = regex::Regex::new(r"mod (\w+);").unwrap();
    let layers: Vec<Vec<&str>> = (include_str!("lib.rs").split("\n\n"))
        .map(|group| declared.captures_iter(group).map(|found| found.extract::<1>().1[0]).collect())
        .collect();
    let layer = |name: &str| {
        let name = name.to_lowercase();
        layers.iter().position(|layer| layer.contains(&&*name))
    };
    let used = regex::Regex::new(r"crate::(\{[^}]*\}|\w+)").unwrap();
    for file in walkdir::WalkDir::new(&source).into_iter().flatten() {
        let path = file.path().strip_prefix(&source).unwrap().to_string_lossy().into_owned();
        let module = path.split(['/', '\\', '.']).next().unwrap_or_default();
        let Some(own) = layer(module).filter(|_| path.ends_with(".rs") && !path.contains("test"))
        else {
            continue;
        };
        let text = std::fs::read_to_string(file.path()).unwrap();
        for found in used.captures_iter(text.split("#[cfg(test)]\nmod ").next().unwrap()) {
            for name in found[1]
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|name| name.to_lowercase() != module)
            {
                assert!(layer(name).is_none_or(|other| other < own), "{path} uses {name}");
            }
        }
    }
}
