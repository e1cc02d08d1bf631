//! What the macro calls in a node define, read from the macros' unexpanded rules.

use super::header::{Header, Path, paths_in};
use super::index::Index;
use super::mentions::has_open_cfg;
use super::node::{NodeId, NodeKind};
use crate::syntax::{Item, ItemKind, Kind, Token, leaves, occurs, path_at};
use crate::syntax::{is_call, is_std_macro, transcribers, visit};
use itertools::Itertools;
use std::collections::HashSet;
use std::mem::replace;

/// Attributes that make the linker use an item, though no code names it.
const LINKER_MARKS: [&str; 5] = [
    "export_name",
    "global_allocator",
    "link_section",
    "no_mangle",
    "used",
];

/// The types and traits that need no import, so that as a macro's argument they are no new name.
const PRELUDE: &str = "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize \
    Box Option Result String Vec AsMut AsRef Clone Copy Default DoubleEndedIterator Drop Eq \
    ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Into IntoIterator Iterator Ord \
    PartialEq PartialOrd Send Sized Sync ToOwned ToString TryFrom TryInto Unpin";

#[derive(Default)]
pub struct Outline<'a> {
    /// The items that it may define.
    pub defines: Vec<(ItemKind, &'a str)>,
    /// The members that its traits may have.
    pub methods: Vec<&'a str>,
    /// Its impls, but for those on what it declares itself, which are needed only along with that.
    pub impls: Vec<Header<'a>>,
    /// The paths that macros are given, any of which may fill a gap in an impl's header.
    pub arguments: Vec<Path<'a>>,
    pub has_imports: bool,
    pub is_linked: bool,
    /// Whether it may do more than the above says.
    pub is_opaque: bool,
}

impl<'a> Outline<'a> {
    pub fn of(index: &Index<'a>, id: NodeId) -> Self {
        let node = &index.nodes[id];
        let mut reader = Reader {
            index,
            node: id,
            outline: Self::default(),
            macros_read: HashSet::new(),
            declared: Vec::new(),
            local_names: Vec::new(),
            is_in_block: false,
            is_in_maker: false,
        };
        reader.outline.is_linked = has_linker_mark(node.attributes)
            || (node.kind != NodeKind::Macro && has_linker_mark(node.code));
        match node.kind {
            NodeKind::Invocation => reader.read(node.code),
            NodeKind::Other => match node.code.last().filter(|it| it.is("{")) {
                Some(foreign_items) => reader.read(&foreign_items.inner),
                None => reader.outline.is_opaque = true,
            },
            NodeKind::Macro => {}
            _ if !occurs(node.code, &may_make_impl) => {}
            // An impl holds everywhere, even if it stands in a function that nothing calls.
            _ => reader.read_blocks(node.code),
        }
        reader.fill_in_names()
    }
}

struct Reader<'i, 'a> {
    index: &'i Index<'a>,
    node: NodeId,
    outline: Outline<'a>,
    macros_read: HashSet<(NodeId, bool)>,
    /// The types and traits that the rule or the block being read declares.
    declared: Vec<&'a str>,
    /// The names that the blocks being read give to something that is declared elsewhere. `*`
    /// stands for any name.
    local_names: Vec<&'a str>,
    /// Whether this is a function's body or the like, whose names stay inside it.
    is_in_block: bool,
    /// Whether this is the call that made the macro which the node calls, read for its rules.
    is_in_maker: bool,
}

impl<'a> Reader<'_, 'a> {
    /// Reads one rule or block.
    fn read(&mut self, tokens: &'a [Token]) {
        let (outer, first_impl) = (self.declared.len(), self.outline.impls.len());
        self.find_items(tokens);
        let mut declared = self.declared.split_off(outer);
        declared.retain(|name| !self.local_names.contains(name));
        let is_about_own = |header: &mut Header| {
            let subjects = header.trait_path.iter().chain(&header.outer_type);
            subjects.into_iter().any(|path| declared.contains(&path[0]))
        };
        let impls = &mut self.outline.impls;
        impls.extract_if(first_impl.., is_about_own).for_each(drop);
    }

    fn read_blocks(&mut self, tokens: &'a [Token]) {
        let outer = replace(&mut self.is_in_block, true);
        for token in tokens {
            if token.is("{") {
                self.read_block(&token.inner);
            } else {
                self.read_blocks(&token.inner);
            }
        }
        self.is_in_block = outer;
    }

    /// Forgets the subjects of the block's impls that need not mean what they do in the module.
    fn read_block(&mut self, tokens: &'a [Token]) {
        let (outer, first_impl) = (self.local_names.len(), self.outline.impls.len());
        self.read(tokens);
        let names = self.local_names.split_off(outer);
        let is_hidden = |path: &Path| names.contains(&path[0]) || names.contains(&"*");
        for header in &mut self.outline.impls[first_impl..] {
            if header.paths.is_empty() || header.paths.iter().any(is_hidden) {
                *header = Header::default();
            }
        }
    }

    /// Looks for items anywhere in `tokens`, as `$visibility` or a repetition may come first.
    fn find_items(&mut self, mut tokens: &'a [Token]) {
        while let Some(first) = tokens.first() {
            let item = Item::first_of(tokens);
            // A macro may have a syntax of its own, such as `impl Iterator for struct Name`.
            let is_no_impl =
                item.kind == ItemKind::Impl && item.rest.iter().any(|it| it.is("struct"));
            if item.kind == ItemKind::Other || is_no_impl {
                self.find_items(&first.inner);
                tokens = &tokens[1..];
            } else {
                self.item(item);
                tokens = &tokens[item.tokens.len()..];
            }
        }
    }

    fn item(&mut self, item: Item<'a>) {
        if item
            .attribute("cfg")
            .is_some_and(|it| !has_open_cfg(&it.inner) && it.mentions("any"))
        {
            return;
        }
        if self.is_in_block {
            self.local_names.extend(names_given_by(item));
        }
        let is_visible = !self.is_in_block && !self.is_in_maker;
        match (item.kind, item.body()) {
            (ItemKind::Impl, Some(_)) => {
                self.outline.impls.push(Header::of_impl(item.rest));
                self.read_blocks(item.rest);
            }
            // A variable may hold the body of this impl. With no variable, it is the type `impl Trait`.
            (ItemKind::Impl, None) => {
                self.outline.is_opaque |= !self.is_in_block && has_variable(item.rest)
            }
            (ItemKind::InnerAttribute, _) => {}
            (ItemKind::Invocation, _) => self.invocation(item.rest),
            (ItemKind::Use | ItemKind::ExternCrate, _) => self.outline.has_imports |= is_visible,
            (ItemKind::MacroRules, Some(rules)) if self.is_in_maker => self.read_rules(rules),
            (kind, body) => {
                if matches!(kind, ItemKind::Type | ItemKind::Trait) && !self.is_in_maker {
                    self.declared.push(item.name());
                }
                if kind != ItemKind::MacroRules {
                    self.read_blocks(item.rest);
                }
                if is_visible {
                    self.define(item, body.map_or(&[], |it| &it.inner));
                }
            }
        }
    }

    fn define(&mut self, item: Item<'a>, body: &'a [Token]) {
        let outline = &mut self.outline;
        outline.defines.push((item.kind, item.name()));
        outline.is_opaque |= item.name() == "_" || item.attribute("macro_export").is_some();
        match item.kind {
            ItemKind::Trait => visit(body, &mut |tokens, at| match &tokens[at..] {
                [keyword, name, ..] if keyword.is("fn") || keyword.is("const") => {
                    outline.methods.push(name.name())
                }
                [token, ..] if token.kind == Kind::Variable || token.is("!") => {
                    outline.methods.push("$")
                }
                _ => {}
            }),
            // What is inside would have to be resolved in a module that the index does not have.
            ItemKind::Module => {
                outline.is_opaque |= has_variable(body)
                    || occurs(body, &|it| ["impl", "trait", "!"].contains(&it[0].name()));
            }
            _ => {}
        }
    }

    fn invocation(&mut self, call: &'a [Token]) {
        let (Some((path, _)), Some(arguments)) = (
            path_at(call, 0),
            call.iter().find(|it| it.kind == Kind::Group),
        ) else {
            return;
        };
        // The arguments may be items themselves, as `thread_local!`'s are.
        self.find_items(&arguments.inner);
        // A rule may put any of the arguments in an attribute.
        self.outline.is_linked |=
            !self.is_in_block && LINKER_MARKS.iter().any(|it| arguments.mentions(it));
        let given = paths_in(&arguments.inner).into_iter();
        let known = given.filter(|path| !path[0].starts_with('$'));
        self.outline.arguments.extend(known);

        let name = path[path.len() - 1];
        let (definitions, makers) = self.meanings(name, path.len() == 1);
        let is_known = is_plain_std_macro(name) || !definitions.is_empty() || !makers.is_empty();
        self.outline.is_opaque |= !is_known && !self.is_in_block;
        for id in definitions.into_iter().chain(makers) {
            let node = &self.index.nodes[id];
            match (self.macros_read.insert((id, self.is_in_maker)), node.code) {
                (false, _) => {}
                (_, [_, rules, ..]) if node.kind == NodeKind::Macro => self.read_rules(rules),
                (_, call) => {
                    let outer = replace(&mut self.is_in_maker, true);
                    self.read(call);
                    self.is_in_maker = outer;
                }
            }
        }
    }

    /// The `macro_rules` that `name!` may mean, or else the calls that may have made one.
    fn meanings(&self, name: &'a str, is_bare: bool) -> (Vec<NodeId>, Vec<NodeId>) {
        let nodes = &self.index.nodes;
        let caller = &nodes[self.node];
        if name.starts_with('$') {
            let arguments = self.outline.arguments.iter();
            let words = arguments.map(|path| path[path.len() - 1]);
            let given = words.flat_map(|it| self.index.macros(caller.module, it));
            return (given.collect(), Vec::new());
        }
        let mut definitions = self.index.macros(caller.module, name);
        let is_own = |&id: &NodeId| nodes[id].module == caller.module;
        // A definition in the caller's module hides those before it, but not one that a
        // `#[macro_use]` module brings in between it and the call.
        let earlier = definitions
            .iter()
            .copied()
            .filter(|id| is_own(id) && *id < self.node);
        if let Some(own) = earlier.min().filter(|_| is_bare) {
            definitions.retain(|id| is_own(id) || (own..self.node).contains(id));
        }
        let may_be_maker = |&id: &NodeId| {
            let (node, is_given_name) = (&nodes[id], |it: &Token| it.mentions(name));
            node.kind == NodeKind::Invocation
                && node.root == caller.root
                && node.code.iter().any(is_given_name)
        };
        let is_made = definitions.is_empty() && !self.is_in_block && !is_plain_std_macro(name);
        let makers = (0..self.node).filter(|id| is_made && may_be_maker(id));
        (definitions, makers.collect())
    }

    fn read_rules(&mut self, rules: &'a Token) {
        self.outline.is_linked |= has_linker_mark(&rules.inner);
        transcribers(rules).for_each(|body| self.read(&body.inner));
    }

    /// Replaces each `$name` that is defined by the arguments that are spelled like such a name.
    fn fill_in_names(mut self) -> Outline<'a> {
        let (index, module) = (self.index, self.index.nodes[self.node].module);
        let is_taken = |word: &str| {
            let is_here = |&id: &NodeId| index.nodes[id].parent == module;
            PRELUDE.split(' ').contains(&word)
                || (word.starts_with(char::is_uppercase) && index.named(word).iter().any(is_here))
        };
        let arguments = self.outline.arguments.iter();
        let words = arguments.filter_map(|path| path.iter().exactly_one().ok());
        let words = words.copied().unique().collect_vec();
        let fill_in = |&(kind, name): &(ItemKind, &'a str)| {
            let is_likely = |word: &&str| {
                let is_capitalised = word.starts_with(char::is_uppercase);
                match kind {
                    ItemKind::Type | ItemKind::Trait => is_capitalised && !is_taken(word),
                    ItemKind::Module => !is_capitalised,
                    ItemKind::Alias => !is_taken(word) || *word == words[0],
                    _ => true,
                }
            };
            let likely = words.iter().copied().filter(is_likely).collect_vec();
            let names = if !name.starts_with('$') {
                vec![name]
            } else if likely.is_empty() {
                words.clone()
            } else {
                likely
            };
            names.into_iter().map(move |name| (kind, name))
        };
        self.outline.defines = self.outline.defines.iter().flat_map(fill_in).collect();
        if self.outline.methods.iter().any(|it| it.starts_with('$')) {
            self.outline.methods.extend(words);
        }
        self.outline
    }
}

/// The names that `item` makes stand for something that is declared elsewhere.
fn names_given_by(item: Item<'_>) -> Vec<&str> {
    let names = match item.kind {
        ItemKind::Alias => vec![item.name()],
        ItemKind::Use => leaves(item.rest).iter().map(|it| it.name).collect(),
        // Inside a module, every name has another meaning.
        ItemKind::Module | ItemKind::ExternCrate => vec!["*"],
        _ => Vec::new(),
    };
    let or_any = |name| {
        if str::starts_with(name, '$') {
            "*"
        } else {
            name
        }
    };
    names.into_iter().map(or_any).collect()
}

/// Whether `name!` is one of std's that makes no item but those in its arguments.
fn is_plain_std_macro(name: &str) -> bool {
    is_std_macro(name) && !["compile_error", "include"].contains(&name)
}

fn may_make_impl(tokens: &[Token]) -> bool {
    tokens[0].is("impl") || is_call(tokens, 1)
}

fn has_variable(code: &[Token]) -> bool {
    occurs(code, &|it| it[0].kind == Kind::Variable)
}

fn has_linker_mark(code: &[Token]) -> bool {
    occurs(code, &|tokens| match tokens {
        [hash, attribute, ..] if hash.is("#") => {
            LINKER_MARKS.iter().any(|it| attribute.mentions(it))
        }
        _ => false,
    })
}
