//! Pins what later releases must keep: the library's public items, and the program's subcommands
//! and flags. Adding to either list is a promise, and so should be no accident.

use std::collections::BTreeSet;
use std::process::Command;

use quote::ToTokens;
use syn::{Attribute, ImplItem, Item, TraitItem, Type, Visibility};
use tensorcase::{CompileOptions, Error, Graph, GraphBuilder, Program, Reply, Request, Session};

/// Tokens, with about the spaces that rustfmt would leave.
fn text(tokens: &impl ToTokens) -> String {
    let mut text = tokens.to_token_stream().to_string();
    let tight = [" ::", ":: ", " :", " <", "< ", " >", "& ", " ,", " (", "# ", " !", " ;"];
    for gap in tight {
        text = text.replace(gap, gap.trim());
    }
    text.replace(",)", ")")
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

/// Attributes that users can rely on, which leaves out documentation and hints.
fn promises(attributes: &[Attribute]) -> String {
    let counts = |attribute: &&Attribute| {
        ["derive", "non_exhaustive", "cfg"].iter().any(|name| attribute.path().is_ident(name))
    };
    attributes.iter().filter(counts).map(|attribute| format!(" {}", text(attribute))).collect()
}

/// The name of a type or trait, and whether it is public.
fn definition(item: &Item) -> Option<(String, bool)> {
    match item {
        Item::Struct(item) => Some((item.ident.to_string(), is_public(&item.vis))),
        Item::Enum(item) => Some((item.ident.to_string(), is_public(&item.vis))),
        Item::Trait(item) => Some((item.ident.to_string(), is_public(&item.vis))),
        Item::Type(item) => Some((item.ident.to_string(), is_public(&item.vis))),
        _ => None,
    }
}

fn last_name(path: &syn::Path) -> String {
    path.segments.last().unwrap().ident.to_string()
}

fn library() -> BTreeSet<String> {
    let paths = walkdir::WalkDir::new("src").into_iter().map(|entry| entry.unwrap().into_path());
    // The fuzzer's entry points are in no ordinary build.
    let files: Vec<_> = paths
        .filter(|path| path.extension() == Some("rs".as_ref()) && !path.ends_with("src/readers.rs"))
        .map(|path| {
            let file = syn::parse_file(&std::fs::read_to_string(&path).unwrap()).unwrap();
            (path.ends_with("src/lib.rs"), file.items)
        })
        .collect();
    let defined: BTreeSet<_> = files.iter().flat_map(|file| &file.1).flat_map(definition).collect();
    let is = |name: &str, public| defined.contains(&(name.to_owned(), public));

    let mut lines = BTreeSet::new();
    for (is_root, items) in &files {
        let own: BTreeSet<_> = items.iter().flat_map(definition).collect();
        for item in items {
            match item {
                Item::Use(item) if *is_root && is_public(&item.vis) => {
                    // Which module an item comes from is no part of the promise.
                    let tree = text(&item.tree);
                    let names = tree.rsplit("::").next().unwrap().trim_matches(['{', '}', ' ']);
                    lines.extend(names.split(',').map(|name| format!("use {}", name.trim())));
                }
                Item::Mod(item) if *is_root && is_public(&item.vis) => {
                    lines.insert(format!("mod {}{}", item.ident, promises(&item.attrs)));
                }
                Item::Fn(item) if is_public(&item.vis) => {
                    lines.insert(text(&item.sig));
                }
                Item::Struct(item) if is_public(&item.vis) => {
                    let name = format!("{}{}", item.ident, text(&item.generics));
                    assert!(!item.fields.iter().any(|field| is_public(&field.vis)), "{name}");
                    lines.insert(format!("{name}: struct{}", promises(&item.attrs)));
                }
                Item::Enum(item) if is_public(&item.vis) => {
                    let name = format!("{}{}", item.ident, text(&item.generics));
                    lines.insert(format!("{name}: enum{}", promises(&item.attrs)));
                    for variant in &item.variants {
                        lines.insert(format!("{name}::{}{}", variant.ident, text(&variant.fields)));
                    }
                }
                Item::Trait(item) if is_public(&item.vis) => {
                    lines.insert(format!("{}: trait {}", item.ident, text(&item.supertraits)));
                    lines.extend(item.items.iter().map(|member| match member {
                        TraitItem::Fn(method) => format!("{}: {}", item.ident, text(&method.sig)),
                        TraitItem::Const(c) => {
                            format!("{}::{}: {}", item.ident, c.ident, text(&c.ty))
                        }
                        other => text(other),
                    }));
                }
                Item::Impl(item) => {
                    let Type::Path(ty) = &*item.self_ty else { continue };
                    let name = last_name(&ty.path);
                    if !is(&name, true) || own.contains(&(name.clone(), false)) {
                        continue;
                    }
                    if let Some((path, ..)) = &item.trait_ {
                        let hidden = |word: &str| is(word, false) && !is(word, true);
                        let last = text(path.segments.last().unwrap());
                        if !last.split(|c: char| !c.is_alphanumeric()).any(hidden) {
                            lines.insert(format!("{name}: impl {last}"));
                        }
                    }
                    lines.extend(item.items.iter().filter_map(|member| match member {
                        ImplItem::Fn(method) if is_public(&method.vis) => Some(format!(
                            "{name}: {}",
                            text(&method.sig).replace("(mut self", "(self")
                        )),
                        ImplItem::Const(c) if is_public(&c.vis) => {
                            Some(format!("{name}::{}: {}", c.ident, text(&c.ty)))
                        }
                        _ => None,
                    }));
                }
                _ => {}
            }
        }
    }
    lines
}

/// The first column of the part of a help text under each heading that `wanted` accepts.
fn help(command: &[&str], wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let output = Command::new(env!("CARGO_BIN_EXE_tensorcase")).args(command).arg("-h").output();
    let help = String::from_utf8(output.unwrap().stdout).unwrap();
    let parts = help.split("\n\n").filter_map(|part| part.split_once(":\n"));
    let rows = parts.filter(|(heading, _)| wanted(heading)).flat_map(|(_, rows)| rows.lines());
    // A deeper indent goes on with a description.
    let rows = rows.filter(|row| !row.starts_with("       "));
    rows.map(|row| row.trim().split("  ").next().unwrap().to_owned()).collect()
}

fn program() -> BTreeSet<String> {
    let mut lines: BTreeSet<_> = help(&[], |heading| heading != "Commands").into_iter().collect();
    let global = lines.clone();
    for command in help(&[], |heading| heading == "Commands").iter().filter(|&c| c != "help") {
        let own = help(&[command], |_| true).into_iter().filter(|word| !global.contains(word));
        lines.extend(own.map(|word| format!("{command} {word}")));
        lines.insert(command.clone());
    }
    lines
}

#[track_caller]
fn is_pinned(found: &BTreeSet<String>, file: &str) {
    let pinned = std::fs::read_to_string(file).unwrap();
    let pinned: BTreeSet<_> = pinned.lines().map(str::to_owned).collect();
    let list = |a: &BTreeSet<String>, b| a.difference(b).map(|line| format!("{line}\n")).collect();
    let (gone, new): (String, String) = (list(&pinned, found), list(found, &pinned));
    assert!(
        gone.is_empty() && new.is_empty(),
        "gone or changed, which breaks users:\n{gone}\nnew; add to {file} if meant for good:\n{new}"
    );
}

#[test]
fn the_library_exposes_what_is_pinned() {
    is_pinned(&library(), "tests/data/api/library.txt");
}

#[test]
fn the_program_has_the_pinned_subcommands_and_flags() {
    is_pinned(&program(), "tests/data/api/program.txt");
}

/// What no signature shows: auto traits, and the impls that macros write.
const _: () = {
    use tensorcase::half::{bf16, f16};
    use tensorcase::{Attribute, DType, Element, Subgraph, Tensor};

    const fn shared<T: Send + Sync>() {}
    const fn sent<T: Send>() {}
    const fn element<T: Element>() {}
    const fn attribute<T: Into<Attribute>>() {}
    macro_rules! each {
        ($check:ident: $($ty:ty),*) => {$($check::<$ty>();)*};
    }
    each!(shared: Tensor, Graph, GraphBuilder, CompileOptions, Program, Error, Request<'_>, Reply);
    each!(sent: Session);
    each!(element: bool, i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64);
    each!(attribute: i64, f64, &str, Vec<i64>, Vec<f64>, Vec<&str>, DType, Tensor, Subgraph);
};
