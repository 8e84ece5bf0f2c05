//! Reading and setting the values of a TOML document by their paths, whichever way it is laid out.

use toml_edit::{Item, TableLike, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
enum Step {
    Key(&'static str),
    Index(usize),
}

/// Where one value is, or would be.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Path(Vec<Step>);

fn keys(path: &'static str) -> impl Iterator<Item = &'static str> {
    path.split('.').filter(|key| !key.is_empty())
}

impl Path {
    pub fn new(path: &'static str) -> Self {
        Self::default().join(path)
    }

    pub fn join(&self, path: &'static str) -> Self {
        Self(self.0.iter().cloned().chain(keys(path).map(Step::Key)).collect())
    }

    /// Every value that fits a path with `*` in it.
    pub fn all(root: &Item, pattern: &'static str) -> Vec<Self> {
        let mut found = vec![(Self::default(), root)];
        for key in keys(pattern) {
            let mut next = Vec::new();
            for (path, item) in found {
                let items = (0..).map_while(|at| Some((Step::Index(at), item.get(at)?)));
                let named = item.get(key).map(|item| (Step::Key(key), item));
                let inner: Vec<_> =
                    if key == "*" { items.collect() } else { Vec::from_iter(named) };
                let longer = |step| Self(path.0.iter().cloned().chain([step]).collect());
                next.extend(inner.into_iter().map(|(step, item)| (longer(step), item)));
            }
            found = next;
        }
        found.into_iter().map(|(path, _)| path).collect()
    }

    pub fn get<'a>(&self, root: &'a Item) -> Option<&'a Item> {
        self.0.iter().try_fold(root, |item, step| match step {
            Step::Key(key) => item.get(key),
            Step::Index(at) => item.get(at),
        })
    }

    pub fn text<'a>(&self, root: &'a Item) -> Option<&'a str> {
        self.get(root)?.as_str()
    }

    /// Makes the tables on the way that are missing.
    fn reach<'a>(&self, root: &'a mut Item) -> Option<&'a mut Item> {
        if let [Step::Key(key), _, ..] = self.0[..] {
            root.as_table_mut()?.entry(key).or_insert_with(toml_edit::table);
        }
        self.0.iter().try_fold(root, |item, step| match step {
            Step::Key(key) => item.get_mut(key),
            Step::Index(at) => item.get_mut(at),
        })
    }

    /// Keeps the spaces and the comment around the old value.
    pub fn set(&self, root: &mut Item, value: impl Into<Value>) {
        let (mut value, Some(item)) = (value.into(), self.reach(root)) else { return };
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(value);
    }

    pub fn table<'a>(&self, root: &'a mut Item) -> Option<&'a mut dyn TableLike> {
        self.get(root)?;
        self.reach(root)?.as_table_like_mut()
    }

    pub fn remove(&self, root: &mut Item) {
        if let Some((Step::Key(key), parent)) = self.0.split_last()
            && let Some(table) = Self(parent.to_vec()).table(root)
        {
            table.remove(key);
        }
    }
}
