//! What patterns bind.

use std::sync::LazyLock;

use tree_sitter::{Node, Query, QueryCursor, StreamingIterator};

use crate::tree::{self, Tree};

/// Compiling a query takes tens of milliseconds, so only modules that need it pay.
static BINDERS: LazyLock<Query> = LazyLock::new(|| {
    Query::new(&tree::language(), samewise_grammars::BINDERS).expect("the query suits the grammar")
});

#[derive(Default)]
pub struct Binders<'tree> {
    pub variables: Vec<Node<'tree>>,
    /// The constructor of each `C {..}`.
    pub wildcards: Vec<Node<'tree>>,
}

pub fn binders<'tree>(tree: &'tree Tree, pattern: Node) -> Binders<'tree> {
    let mut binders = Binders::default();
    let mut cursor = QueryCursor::new();
    // Only a search from above can tell that the outermost node is a pattern.
    cursor.set_byte_range(pattern.byte_range());
    let no_text: &[u8] = &[];
    let mut matches = cursor.matches(&BINDERS, tree.root(), no_text);
    while let Some(found) = matches.next() {
        for capture in found.captures() {
            match BINDERS.capture_names()[capture.index as usize] {
                "binder" => binders.variables.push(capture.node),
                _ => binders.wildcards.push(capture.node),
            }
        }
    }
    binders
}

/// The variables that stand for the whole of the matched value: `xs` in `!xs@(x : _)`.
pub fn aliases(pattern: Node) -> Vec<Node> {
    let mut aliases = Vec::new();
    let mut next = Some(pattern);
    while let Some(pattern) = next {
        match pattern.kind() {
            "variable" => aliases.push(pattern),
            "as" => aliases.extend(pattern.child_by_field_name("bind")),
            "parens" | "strict" | "irrefutable" | "signature" => {}
            _ => break,
        }
        next = pattern.child_by_field_name("pattern");
    }
    aliases
}

/// The patterns of the lambdas that make up an equation's whole right-hand side.
pub fn lambda_arguments(equation: Node) -> Vec<Node> {
    let mut arguments = Vec::new();
    let mut next = (equation.child_by_field_name("match"))
        .filter(|body| body.child_by_field_name("guards").is_none());
    while let Some(node) = next {
        if let Some(patterns) = node.child_by_field_name("patterns") {
            arguments.extend(tree::children(patterns));
        }
        next = (node.child_by_field_name("expression"))
            .filter(|inner| matches!(inner.kind(), "lambda" | "parens"));
    }
    arguments
}
