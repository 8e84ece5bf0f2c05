//! Reading the crate's own source, for the tests of its architecture.

use std::collections::BTreeMap;

use petgraph::graph::DiGraph;
use syn::visit::Visit;

use crate::support::{files, root};

/// Each file's path and code, without comments and without unit tests.
pub fn code_in(folder: &str) -> Vec<(String, String)> {
    let mut all = Vec::new();
    for file in files(folder, "rs") {
        let path = file.strip_prefix(root()).unwrap().display().to_string().replace('\\', "/");
        if path.contains("/tests/") || path.ends_with("/tests.rs") {
            continue;
        }
        let text = std::fs::read_to_string(&file).unwrap().replace("\r\n", "\n");
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
        all.push((path, lines.collect::<Vec<_>>().join("\n")));
    }
    assert!(!all.is_empty(), "{folder} has no code");
    all
}

/// Every string literal, those inside macros included.
pub fn strings_in(code: &str) -> Vec<String> {
    fn walk(tokens: proc_macro2::TokenStream, found: &mut Vec<String>) {
        for token in tokens {
            match token {
                proc_macro2::TokenTree::Group(group) => walk(group.stream(), found),
                proc_macro2::TokenTree::Literal(literal) => {
                    if let syn::Lit::Str(text) = syn::Lit::new(literal) {
                        found.push(text.value());
                    }
                }
                _ => {}
            }
        }
    }
    let mut found = Vec::new();
    walk(code.parse().unwrap(), &mut found);
    found
}

/// The types that have an inherent `impl` in this code.
pub fn types_with_methods(code: &str) -> Vec<String> {
    let name = |item| match item {
        syn::Item::Impl(syn::ItemImpl { trait_: None, self_ty, .. }) => match *self_ty {
            syn::Type::Path(named) => Some(named.path.segments.last()?.ident.to_string()),
            _ => None,
        },
        _ => None,
    };
    syn::parse_file(code).unwrap().items.into_iter().filter_map(name).collect()
}

/// The paths that a file names, in `use` lines and elsewhere.
#[derive(Default)]
struct Paths {
    used: Vec<Vec<String>>,
    /// Those in a `pub use`, which the file only passes on.
    exported: Vec<Vec<String>>,
}

fn flatten(tree: &syn::UseTree, mut path: Vec<String>, into: &mut Vec<Vec<String>>) {
    match tree {
        syn::UseTree::Path(next) => {
            path.push(next.ident.to_string());
            flatten(&next.tree, path, into);
        }
        syn::UseTree::Name(syn::UseName { ident })
        | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
            path.push(ident.to_string());
            into.push(path);
        }
        syn::UseTree::Glob(_) => into.push(path),
        syn::UseTree::Group(group) => {
            group.items.iter().for_each(|tree| flatten(tree, path.clone(), into))
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let is_private = matches!(item.vis, syn::Visibility::Inherited);
        flatten(
            &item.tree,
            Vec::new(),
            if is_private { &mut self.used } else { &mut self.exported },
        );
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.used.push(path.segments.iter().map(|part| part.ident.to_string()).collect());
        }
        syn::visit::visit_path(self, path);
    }
}

type Modules = BTreeMap<Vec<String>, Paths>;

/// The module in which a path, written in `from`, is defined. It follows re-exports.
fn resolve(modules: &Modules, from: &[String], path: &[String]) -> Option<Vec<String>> {
    let mut here = from.to_vec();
    for (index, part) in path.iter().enumerate() {
        let child = [&here[..], std::slice::from_ref(part)].concat();
        match part.as_str() {
            "crate" => here.clear(),
            "super" => drop(here.pop()),
            "self" => {}
            _ if modules.contains_key(&child) => here = child,
            // Another crate's, or a name that this file has imported already.
            _ if index == 0 => return None,
            _ => {
                let paths = modules.get(&here)?;
                let mut imports = paths.exported.iter().chain(&paths.used);
                return match imports.find(|known| known.last() == Some(part) && known[..] != *path)
                {
                    Some(source) => resolve(modules, &here, source),
                    None => Some(here),
                };
            }
        }
    }
    modules.contains_key(&here).then_some(here)
}

/// Which file of a top-level module uses which.
pub fn imports_in(module: &str) -> DiGraph<String, ()> {
    let mut modules = Modules::new();
    for (path, code) in code_in(&format!("src/{module}")) {
        let parts = path.trim_end_matches(".rs").trim_end_matches("/mod").split('/').skip(1);
        let paths = modules.entry(parts.map(str::to_owned).collect()).or_default();
        paths.visit_file(&syn::parse_file(&code).unwrap());
    }
    let mut graph = DiGraph::new();
    let nodes: BTreeMap<_, _> =
        modules.keys().map(|name| (name, graph.add_node(name.join("::")))).collect();
    for (name, paths) in &modules {
        for used in paths.used.iter().filter_map(|path| resolve(&modules, name, path)) {
            graph.update_edge(nodes[name], nodes[&used], ());
        }
    }
    graph
}
