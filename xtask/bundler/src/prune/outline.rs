//! What the macro calls in a node define, read from the macros' unexpanded rules.

use super::impl_header::{Header, Path, paths_in};
use super::index::Index;
use super::made_names::fill_in;
use super::node::NodeId;
use crate::syntax::{Item, ItemKind, Kind, Token, has_open_cfg, occurs, path_at};
use crate::syntax::{is_call, is_std_macro, transcribers, visit};
use std::collections::HashSet;
use std::mem::{replace, take};

/// Attributes that make the linker use an item, though no code names it.
const LINKER_MARKS: [&str; 5] = [
    "export_name",
    "global_allocator",
    "link_section",
    "no_mangle",
    "used",
];

#[derive(Default)]
pub struct Outline<'a> {
    /// The items that it may define.
    pub defines: Vec<(ItemKind, &'a str)>,
    /// The members that its traits may have.
    pub methods: Vec<&'a str>,
    /// Its impls, except those of a type or trait that it declares itself. No other code can need
    /// those without naming the type or trait.
    pub impls: Vec<Header<'a>>,
    /// The paths that macros are given, any of which may fill a gap in an impl's header.
    pub arguments: Vec<Path<'a>>,
    pub has_imports: bool,
    /// Whether it has one of the [`LINKER_MARKS`].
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
            is_in_block: false,
            is_in_maker: false,
        };
        reader.outline.is_linked = has_linker_mark(node.attributes)
            || (node.kind != ItemKind::MacroRules && has_linker_mark(node.code));
        match node.kind {
            ItemKind::Invocation => reader.read(node.code),
            ItemKind::Other | ItemKind::ExternCrate => {
                match node.code.last().filter(|it| it.is("{")) {
                    Some(foreign_items) => reader.read(&foreign_items.inner),
                    None => reader.outline.is_opaque = true,
                }
            }
            ItemKind::MacroRules => {}
            _ if !occurs(node.code, &may_make_impl) => {}
            // An impl holds everywhere, even if it stands in a function that nothing calls.
            _ => reader.read_blocks(node.code),
        }
        fill_in(&mut reader.outline, index, node.module);
        reader.outline
    }
}

struct Reader<'i, 'a> {
    index: &'i Index<'a>,
    node: NodeId,
    outline: Outline<'a>,
    macros_read: HashSet<(NodeId, bool)>,
    /// The types and traits that the rule or the block being read declares.
    declared: Vec<&'a str>,
    /// Whether this is a function's body or the like, whose names stay inside it.
    is_in_block: bool,
    /// Whether this is another call, which is read because it defines the macro that the node
    /// calls.
    is_in_maker: bool,
}

impl<'a> Reader<'_, 'a> {
    /// Reads one rule or block.
    fn read(&mut self, tokens: &'a [Token]) {
        let outer = take(&mut self.declared);
        let first_impl = self.outline.impls.len();
        self.find_items(tokens);
        let declared = replace(&mut self.declared, outer);
        let is_about_own =
            |header: &mut Header| header.subjects().any(|path| declared.contains(&path[0]));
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

    /// A block can give any name another meaning, so the headers of its impls tell nothing, unless
    /// they name what the block itself declares.
    fn read_block(&mut self, tokens: &'a [Token]) {
        let first_impl = self.outline.impls.len();
        self.read(tokens);
        self.outline.impls[first_impl..].fill_with(Header::default);
    }

    /// Looks for items anywhere in `tokens`, as `$visibility` or a repetition may come first.
    fn find_items(&mut self, mut tokens: &'a [Token]) {
        while let Some(first) = tokens.first() {
            let item = Item::first_of(tokens);
            // A macro may have a syntax of its own, such as `impl Iterator for struct Name`.
            let is_no_impl =
                item.kind == ItemKind::Impl && item.rest.iter().any(|it| it.is("struct"));
            if item.kind != ItemKind::Other && !is_no_impl {
                self.item(item);
                tokens = &tokens[item.tokens.len()..];
                continue;
            }
            if self.is_in_block && first.is("{") {
                self.read_block(&first.inner);
            } else {
                self.find_items(&first.inner);
            }
            tokens = &tokens[1..];
        }
    }

    fn item(&mut self, item: Item<'a>) {
        // Loading has turned each `cfg` that is off into `cfg(any())`.
        let is_off = |cfg: &Token| !has_open_cfg(&cfg.inner) && cfg.mentions("any");
        if item.attribute("cfg").is_some_and(is_off) {
            return;
        }
        let is_visible = !self.is_in_block && !self.is_in_maker;
        match (item.kind, item.body()) {
            (ItemKind::Impl, Some(_)) => {
                self.outline.impls.push(Header::of_impl(item.rest));
                self.read_blocks(item.rest);
            }
            // A variable may hold the body of this impl. With no variable, it is the type `impl
            // Trait`.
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
                    self.define(item, body.map_or(&[], |body| &body.inner));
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
                [keyword, name, ..] if keyword.is_any(&["fn", "const"]) => {
                    outline.methods.push(name.name())
                }
                [token, ..] if token.kind == Kind::Variable || token.is("!") => {
                    outline.methods.push("$")
                }
                _ => {}
            }),
            // What is inside would have to be resolved in a module that the index does not have.
            ItemKind::Module => {
                let may_add_impl =
                    occurs(body, &|tokens| tokens[0].is_any(&["impl", "trait", "!"]));
                outline.is_opaque |= may_add_impl || has_variable(body);
            }
            _ => {}
        }
    }

    fn invocation(&mut self, call: &'a [Token]) {
        let arguments = call.iter().find(|token| token.kind == Kind::Group);
        let Some(((path, _), arguments)) = path_at(call, 0).zip(arguments) else {
            return;
        };
        // The arguments may be items themselves, as `thread_local!`'s are.
        self.find_items(&arguments.inner);
        // A rule may put any of the arguments in an attribute.
        self.outline.is_linked |=
            !self.is_in_block && LINKER_MARKS.iter().any(|mark| arguments.mentions(mark));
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
                (_, [_, rules, ..]) if node.kind == ItemKind::MacroRules => self.read_rules(rules),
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
        // The macro's name is then one of the arguments.
        if name.starts_with('$') {
            let arguments = self.outline.arguments.iter();
            let words = arguments.map(|path| path[path.len() - 1]);
            let given = words.flat_map(|word| self.index.macros(caller.module, word));
            return (given.collect(), Vec::new());
        }
        let mut definitions = self.index.macros(caller.module, name);
        let is_own = |&id: &NodeId| nodes[id].module == caller.module;
        // A definition in the caller's module hides those before it, but not one that a
        // `#[macro_use]` module brings in between it and the call.
        let first_own = definitions.iter().copied().filter(is_own).min();
        if let Some(own) = first_own.filter(|&own| is_bare && own < self.node) {
            definitions.retain(|id| is_own(id) || (own..self.node).contains(id));
        }
        let may_be_maker = |&id: &NodeId| {
            let node = &nodes[id];
            node.kind == ItemKind::Invocation
                && node.root == caller.root
                && node.code.iter().any(|part| part.mentions(name))
        };
        let is_made = definitions.is_empty() && !self.is_in_block && !is_plain_std_macro(name);
        let makers = (0..self.node).filter(|id| is_made && may_be_maker(id));
        (definitions, makers.collect())
    }

    fn read_rules(&mut self, rules: &'a Token) {
        self.outline.is_linked |= has_linker_mark(&rules.inner);
        transcribers(rules).for_each(|body| self.read(&body.inner));
    }
}

/// Whether `name!` is one of std's that makes no item but those in its arguments.
fn is_plain_std_macro(name: &str) -> bool {
    is_std_macro(name) && !["compile_error", "include"].contains(&name)
}

fn may_make_impl(tokens: &[Token]) -> bool {
    tokens[0].is("impl") || is_call(tokens, 1)
}

fn has_variable(code: &[Token]) -> bool {
    occurs(code, &|tokens| tokens[0].kind == Kind::Variable)
}

fn has_linker_mark(code: &[Token]) -> bool {
    occurs(code, &|tokens| match tokens {
        [hash, attribute, ..] if hash.is("#") => {
            LINKER_MARKS.iter().any(|mark| attribute.mentions(mark))
        }
        _ => false,
    })
}
