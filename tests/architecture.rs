//! Holds the modules to their order in src/lib.rs, keeps the parts that judge apart from the parts
//! that they judge, and finds import circles inside a module. Test code may import anything.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};
use syn::{Attribute, ImplItem, Item, UseTree, Visibility};

/// The first of each pair may not import the second, wherever the two stand in the order.
const APART: &[(&str, &str)] = &[
    ("checker", "compile"),
    ("device", "compile"),
    ("compile", "checker"),
    ("compile", "device"),
    ("device", "reference"),
    ("compile", "reference"),
    ("checker", "reference"),
    ("numeric", "gradient"),
    ("numeric", "reference"),
    ("onnx", "plan"),
    ("onnx", "compile"),
    ("backend", "case"),
    ("backend", "trial"),
    ("case", "backend"),
    ("judge", "compile"),
    ("judge", "session"),
    ("judge", "reference"),
    ("report", "judge"),
    ("report", "run"),
    ("report", "compile"),
    ("report", "device"),
    ("report", "session"),
];

/// Among the files and folders of each of these modules, no imports go round in a circle.
const WITHOUT_CIRCLES: &[&str] =
    &["ops", "case", "case::from_yaml", "trial", "judge", "run", "fuzz"];

/// A path from the crate's root.
type ItemPath = Vec<String>;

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
    /// The module being walked.
    module: ItemPath,
    /// Every module, in the order of declaration.
    modules: Vec<ItemPath>,
    /// What each re-exported name stands for.
    aliases: BTreeMap<ItemPath, ItemPath>,
    /// A module, and something of the crate that it names.
    imports: Vec<(ItemPath, ItemPath)>,
}

impl Walk<'_> {
    fn file(&mut self, path: &Path) {
        self.visit_file(&syn::parse_file(&self.sources[path]).unwrap());
    }

    /// A path that starts with neither `crate` nor `super` is taken to start in this module.
    fn absolute(&self, path: &[String]) -> ItemPath {
        if matches!(path.first().map(String::as_str), Some("crate" | "$crate")) {
            return path[1..].to_vec();
        }
        let supers = path.iter().take_while(|name| *name == "super").count();
        [&self.module[..self.module.len() - supers], &path[supers..]].concat()
    }

    fn note(&mut self, path: &[String]) {
        self.imports.push((self.module.clone(), self.absolute(path)));
    }

    /// Follows re-exports to where an item is defined.
    fn resolve(&self, path: &ItemPath) -> ItemPath {
        let step = |path: &ItemPath| {
            let is_new = |target: &&ItemPath| !target.starts_with(path);
            (1..=path.len()).find_map(|end| self.aliases.get(&path[..end]).filter(is_new)).cloned()
        };
        // The bound ends a chain that a `use` of another crate would make endless.
        std::iter::successors(Some(path.clone()), step).take(8).last().unwrap()
    }

    /// Each pair of modules with one parent in which the first imports from the second.
    fn edges(&self) -> BTreeSet<(ItemPath, ItemPath, String)> {
        let edge = |(from, to): &(ItemPath, ItemPath)| {
            let to = self.resolve(to);
            let fork = from.iter().zip(&to).position(|(a, b)| a != b)?;
            let is_module = to[fork] == "*" || self.modules.iter().any(|it| *it == to[..=fork]);
            is_module.then(|| (from[..=fork].to_vec(), to[..=fork].to_vec(), from.join("::")))
        };
        let outside = |(from, to): &&(ItemPath, ItemPath)| !to.starts_with(from);
        self.imports.iter().filter(outside).filter_map(edge).collect()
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
        self.module.push(item.ident.to_string().trim_start_matches("r#").into());
        self.modules.push(self.module.clone());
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
            if !matches!(item.vis, Visibility::Inherited) {
                let alias = [&self.module[..], &path[path.len() - 1..]].concat();
                self.aliases.insert(alias, self.absolute(&path));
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
            self.note(&word.split("::").map(str::to_owned).collect::<Vec<_>>());
        }
        visit::visit_macro(self, call);
    }
}

fn violations(sources: &Sources) -> BTreeSet<String> {
    let (module, modules, aliases, imports) = Default::default();
    let mut walk = Walk { sources, module, modules, aliases, imports };
    walk.file(Path::new("lib.rs"));
    let edges = walk.edges();
    assert!(!edges.is_empty(), "the walk found no imports at all");
    let rank = |module: &ItemPath| walk.modules.iter().position(|it| it == module);
    let reaches = |start: &ItemPath, goal: &ItemPath| {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some(module) = pending.pop() {
            let next = edges.iter().filter(|(from, ..)| from == module);
            pending.extend(next.map(|(_, to, _)| to).filter(|to| seen.insert(*to)));
        }
        seen.contains(goal)
    };
    let is_forbidden = |(from, to, _): &&(ItemPath, ItemPath, String)| match (&from[..], &to[..]) {
        ([a], [b]) => b == "*" || rank(to) > rank(from) || APART.contains(&(a, b)),
        ([parent @ .., _], _) => {
            WITHOUT_CIRCLES.contains(&&*parent.join("::")) && reaches(to, from)
        }
        _ => false,
    };
    let describe =
        |(_, to, file): &(_, ItemPath, String)| format!("{file} imports {}", to.join("::"));
    edges.iter().filter(is_forbidden).map(describe).collect()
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
    let found = Vec::from_iter(violations(&sources));
    assert!(
        found.is_empty(),
        "against the order in src/lib.rs, or in a circle:\n{}",
        found.join("\n")
    );
}

#[test]
fn each_kind_of_forbidden_import_is_found() {
    const LIB: &str = "mod ir {} mod reference {} mod checker {} mod compile; mod device; \
                       mod run { use crate::ir; } pub use run::Runner;";
    for (module, code, forbidden) in [
        ("compile", "use crate::{ir::{A, B}, run::C};", Some("run")),
        ("compile", "use crate::Runner;", Some("run")),
        ("compile", "use crate::*;", Some("*")),
        ("compile", "fn f() { super::checker::g() }", Some("checker")),
        ("compile", "fn f() { assert!(crate::device::g()) }", Some("device")),
        ("device", "use crate::compile as c;", Some("compile")),
        ("device", "#[cfg(test)] mod tests {} use crate::reference::f;", Some("reference")),
        ("device", "#[cfg(test)] mod tests { use crate::reference::f; }", None),
        ("device", "use crate::ir::A; // crate::compile", None),
    ] {
        let files = [("lib", LIB), ("compile", ""), ("device", ""), (module, code)];
        let sources = files.map(|(name, text)| (format!("{name}.rs").into(), text.into()));
        let want = BTreeSet::from_iter(forbidden.map(|to| format!("{module} imports {to}")));
        assert_eq!(violations(&sources.into()), want, "{code}");
    }
}

#[test]
fn a_circle_is_found_through_a_re_export() {
    let circles = |second: &str| {
        let ops = format!("mod a {{ use super::B; }} mod b {{ {second} }} pub(crate) use b::B;");
        violations(&[("lib.rs".into(), "mod ops;".into()), ("ops.rs".into(), ops)].into())
    };
    assert_eq!(circles(""), BTreeSet::new());
    let both = ["ops::a imports ops::b", "ops::b imports ops::a"].map(String::from);
    assert_eq!(circles("fn f() { crate::ops::a::g() }"), both.into());
}
