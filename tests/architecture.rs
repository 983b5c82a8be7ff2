//! Holds the modules to their order in src/lib.rs, and keeps the parts that judge apart from the
//! parts that they judge. Test code may import anything.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};
use syn::{Attribute, ImplItem, Item, UseTree};

/// The first of each pair may not import the second, wherever the two stand in the order.
const APART: &[(&str, &str)] = &[
    ("check", "compile"),
    ("device", "compile"),
    ("compile", "check"),
    ("compile", "device"),
    ("device", "reference"),
    ("compile", "reference"),
    ("check", "reference"),
    ("onnx", "plan"),
    ("onnx", "compile"),
    ("report", "compile"),
    ("report", "device"),
    ("report", "session"),
];

/// The text of each file, by its path under `src/`.
type Sources = BTreeMap<PathBuf, String>;

fn is_test(attributes: &[Attribute]) -> bool {
    attributes
        .iter()
        .filter_map(|attribute| attribute.meta.require_list().ok())
        .any(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}

/// The paths that a `use` names, with `*` for a glob.
fn used_paths(tree: &UseTree) -> Vec<Vec<String>> {
    match tree {
        UseTree::Path(path) => {
            let prefixed = |rest| [vec![path.ident.to_string()], rest].concat();
            used_paths(&path.tree).into_iter().map(prefixed).collect()
        }
        UseTree::Name(name) => vec![vec![name.ident.to_string()]],
        UseTree::Rename(rename) => vec![vec![rename.ident.to_string()]],
        UseTree::Glob(_) => vec![vec!["*".into()]],
        UseTree::Group(group) => group.items.iter().flat_map(used_paths).collect(),
    }
}

/// Walks the module tree from lib.rs.
struct Walk<'a> {
    sources: &'a Sources,
    /// The path of the module being walked.
    module: Vec<String>,
    /// The top-level modules, in order.
    order: Vec<String>,
    /// The module that each re-export of lib.rs comes from.
    exports: BTreeMap<String, String>,
    /// A module's path, and a name that it takes from the crate's root.
    imports: Vec<(Vec<String>, String)>,
}

impl Walk<'_> {
    fn file(&mut self, path: &Path) {
        self.visit_file(&syn::parse_file(&self.sources[path]).unwrap());
    }

    fn note(&mut self, path: &[impl AsRef<str>]) {
        let supers = path.iter().take_while(|name| name.as_ref() == "super").count();
        let root_name = match path.first().map(AsRef::as_ref) {
            Some("crate" | "$crate") => path.get(1),
            _ if supers == self.module.len() => path.get(supers),
            _ => None,
        };
        if let Some(name) = root_name.filter(|_| !self.module.is_empty()) {
            self.imports.push((self.module.clone(), name.as_ref().into()));
        }
    }
}

impl Visit<'_> for Walk<'_> {
    fn visit_item(&mut self, item: &Item) {
        let attributes = match item {
            Item::Fn(item) => &item.attrs[..],
            Item::Impl(item) => &item.attrs,
            Item::Mod(item) => &item.attrs,
            Item::Use(item) => &item.attrs,
            _ => &[],
        };
        if !is_test(attributes) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        if !matches!(item, ImplItem::Fn(function) if is_test(&function.attrs)) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if self.module.is_empty() {
            self.order.push(item.ident.to_string());
        }
        self.module.push(item.ident.to_string().trim_start_matches("r#").into());
        if item.content.is_some() {
            visit::visit_item_mod(self, item);
        } else {
            let stem: PathBuf = self.module.iter().collect();
            let flat = stem.with_extension("rs");
            self.file(&if self.sources.contains_key(&flat) { flat } else { stem.join("mod.rs") });
        }
        self.module.pop();
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        for path in used_paths(&item.tree) {
            self.note(&path);
            if let ([], [module, .., name]) = (&self.module[..], &path[..]) {
                self.exports.insert(name.clone(), module.clone());
            }
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.note(&path.segments.iter().map(|part| part.ident.to_string()).collect::<Vec<_>>());
        visit::visit_path(self, path);
    }

    /// A macro's arguments are not parsed, so paths are picked out of their text.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let text = call.tokens.to_string().replace(" :: ", "::");
        for word in text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':') {
            self.note(&word.split("::").collect::<Vec<_>>());
        }
        visit::visit_macro(self, call);
    }
}

fn violations(sources: &Sources) -> Vec<String> {
    let (module, order, exports, imports) = Default::default();
    let mut walk = Walk { sources, module, order, exports, imports };
    walk.file(Path::new("lib.rs"));
    assert!(!walk.imports.is_empty(), "the walk found no imports at all");
    let rank = |module: &str| walk.order.iter().position(|name| name == module);
    let mut found = Vec::new();
    for (module, name) in &walk.imports {
        let (from, to) = (module[0].as_str(), walk.exports.get(name).unwrap_or(name).as_str());
        if to == "*" || rank(to) > rank(from) || APART.contains(&(from, to)) {
            found.push(format!("{} imports {to}", module.join("::")));
        }
    }
    found.dedup();
    found
}

fn read_sources(root: &Path, directory: &Path, sources: &mut Sources) {
    for entry in fs::read_dir(directory).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            read_sources(root, &path, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            sources.insert(path.strip_prefix(root).unwrap().into(), text);
        }
    }
}

#[test]
fn modules_import_only_what_they_may() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Sources::new();
    read_sources(&root, &root, &mut sources);
    let found = violations(&sources);
    assert!(found.is_empty(), "against the order in src/lib.rs:\n{}", found.join("\n"));
}

#[test]
fn each_kind_of_forbidden_import_is_found() {
    const LIB: &str = "mod ir {} mod reference {} mod check {} mod compile; mod device; \
                       mod run { use crate::ir; } pub use run::Runner;";
    for (module, code, forbidden) in [
        ("compile", "use crate::{ir::{A, B}, run::C};", Some("run")),
        ("compile", "use crate::Runner;", Some("run")),
        ("compile", "use crate::*;", Some("*")),
        ("compile", "fn f() { super::check::g() }", Some("check")),
        ("compile", "fn f() { assert!(crate::device::g()) }", Some("device")),
        ("device", "use crate::compile as c;", Some("compile")),
        ("device", "#[cfg(test)] mod tests {} use crate::reference::f;", Some("reference")),
        ("device", "#[cfg(test)] mod tests { use crate::reference::f; }", None),
        ("device", "use crate::ir::A; // crate::compile", None),
    ] {
        let files = [("lib", LIB), ("compile", ""), ("device", ""), (module, code)];
        let sources = files.map(|(name, text)| (format!("{name}.rs").into(), text.into()));
        let want = Vec::from_iter(forbidden.map(|to| format!("{module} imports {to}")));
        assert_eq!(violations(&sources.into()), want, "{code}");
    }
}
