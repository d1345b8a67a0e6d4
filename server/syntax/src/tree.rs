//! The syntax tree of one item.

use std::cell::RefCell;
use std::ops::Range;

use tree_sitter::{Language, Node, Parser};

use crate::lexer;

pub fn language() -> Language {
    tree_sitter_haskell::LANGUAGE.into()
}

thread_local! {
    static PARSER: RefCell<Parser> = {
        let mut parser = Parser::new();
        parser.set_language(&language()).expect("the grammar suits this tree-sitter");
        RefCell::new(parser)
    };
}

pub struct Tree<'a> {
    source: &'a str,
    /// The offsets, in the text that was parsed, of the spaces that the source lacks.
    added_spaces: Vec<usize>,
    tree: tree_sitter::Tree,
}

impl<'a> Tree<'a> {
    pub fn parse(source: &'a str, column: usize) -> Tree<'a> {
        // The first line must line up with the others.
        let mut padded = " ".repeat(column) + source + "\n";
        let mut added_spaces: Vec<_> = (0..column).collect();
        for offset in false_quoters(source) {
            let offset = offset + added_spaces.len();
            padded.insert(offset, ' ');
            added_spaces.push(offset);
        }
        let tree = PARSER.with_borrow_mut(|parser| parser.parse(padded, None));
        Tree {
            source,
            added_spaces,
            tree: tree.expect("nothing cancels the parser"),
        }
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    /// Where the node is in the source.
    pub fn range(&self, node: Node) -> Range<usize> {
        let offset = |byte: usize| {
            let added = self.added_spaces.partition_point(|&space| space < byte);
            (byte - added).min(self.source.len())
        };
        offset(node.start_byte())..offset(node.end_byte())
    }

    pub fn text(&self, node: Node) -> &'a str {
        self.source.get(self.range(node)).unwrap_or_default()
    }

    /// The top-level declarations, and any semicolons between them.
    pub fn top_level(&self) -> Vec<Node<'_>> {
        let mut nodes = Vec::new();
        for child in children(self.root()) {
            match child.kind() {
                "declarations" | "imports" => nodes.extend(children(child)),
                _ => nodes.push(child),
            }
        }
        nodes
    }

    pub fn has_template_haskell(&self) -> bool {
        let mut cursor = self.tree.walk();
        loop {
            if ["splice", "quote"]
                .iter()
                .any(|it| cursor.node().kind().contains(it))
            {
                return true;
            }
            if !cursor.goto_first_child() {
                while !cursor.goto_next_sibling() {
                    if !cursor.goto_parent() {
                        return false;
                    }
                }
            }
        }
    }
}

/// The grammar takes `[x|x <- xs]` for an unclosed quasi-quotation, unless a space is added at
/// these offsets.
fn false_quoters(source: &str) -> Vec<usize> {
    if source.contains("|]") {
        return Vec::new();
    }
    (lexer::code_tokens(source).windows(2))
        .filter(|run| run[0].text(source) == "[" && source[run[1].end..].starts_with('|'))
        .map(|run| run[1].start)
        .collect()
}

/// The node's children, less comments.
pub fn children(node: Node) -> Vec<Node> {
    (node.children(&mut node.walk()))
        .filter(|child| !matches!(child.kind(), "comment" | "haddock" | "cpp"))
        .collect()
}

/// The name and argument patterns of an equation. `None` for any other declaration.
pub fn equation_head(equation: Node) -> Option<(Node, Vec<Node>)> {
    if !matches!(equation.kind(), "function" | "bind") {
        return None;
    }
    let mut head = equation;
    let mut arguments = Vec::new();
    // In `(f . g) x`, the first arguments are the innermost.
    loop {
        if let Some(patterns) = head.child_by_field_name("patterns") {
            arguments.splice(..0, children(patterns));
        }
        match head.child_by_field_name("parens") {
            Some(inner) => head = inner,
            None => break,
        }
    }
    if let Some(name) = head.child_by_field_name("name") {
        return Some((bare_name(name), arguments));
    }
    let infix = (children(head).into_iter())
        .find(|child| child.kind() == "infix" && equation.kind() == "function")?;
    let field = |name| infix.child_by_field_name(name);
    arguments.splice(..0, [field("left_operand")?, field("right_operand")?]);
    Some((bare_name(field("operator")?), arguments))
}

/// A name without its parentheses or backticks.
fn bare_name(name: Node) -> Node {
    match name.kind() {
        "prefix_id" | "infix_id" => name.named_child(0).unwrap_or(name),
        _ => name,
    }
}
