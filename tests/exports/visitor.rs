//! The order of a walk, and its use of the stack.

use rcfe::ast::{Expr, Flow, Node, Stmt, Visitor};
use rcfe::{Arena, Options};

/// Writes each node as `Name(children)`, and answers `flow` to those called `name`.
struct Recorder {
    trace: String,
    name: &'static str,
    flow: Flow,
}

impl Recorder {
    fn enter(&mut self, name: &str) -> Flow {
        let flow = if name == self.name { self.flow } else { Flow::Descend };
        self.trace.extend([name, if flow == Flow::Descend { "(" } else { ";" }]);
        flow
    }
}

impl<'a> Visitor<'a> for Recorder {
    fn enter_stmt(&mut self, stmt: &'a Stmt<'a>) -> Flow {
        self.enter(stmt.kind.schema_name())
    }

    fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
        self.enter(expr.kind.schema_name())
    }

    fn leave(&mut self, node: Node<'a>) {
        self.trace += if let Node::Decl(_) = node { "" } else { ")" };
    }
}

fn trace(source: &str, name: &'static str, flow: Flow) -> String {
    let arena = Arena::new();
    let unit = rcfe::analyze(&arena, "a.c", source, &Options::new());
    assert!(!unit.report().has_errors(), "{}", unit.report());
    let mut recorder = Recorder { trace: String::new(), name, flow };
    unit.walk(&mut recorder);
    recorder.trace
}

#[test]
fn a_visitor_steers_the_walk() {
    let source = "void f(void) { do -1; while (0); return; }";
    let whole = "CompoundStmt(DoStmt(UnaryOperator(IntegerLiteral())IntegerLiteral())ReturnStmt())";
    assert_eq!(trace(source, "", Flow::Descend), whole);
    assert_eq!(trace(source, "DoStmt", Flow::Skip), "CompoundStmt(DoStmt;ReturnStmt())");
    assert_eq!(trace(source, "UnaryOperator", Flow::Stop), "CompoundStmt(DoStmt(UnaryOperator;");
}

#[test]
fn shared_nodes_and_array_sizes_are_visited_once() {
    let count = |source| trace(source, "", Flow::Descend).matches("DeclRefExpr").count();
    assert_eq!(count("int f(int n) { return n ?: 0; }"), 1);
    assert_eq!(count("void f(int n) { int t[9] = {[0 ... 8] = n}; }"), 1);
    assert_eq!(count("void f(int n) { int (*rows)[n]; }"), 1);
}

#[test]
fn a_deep_tree_fits_a_small_stack() {
    let source = format!("int f(int a) {{ return a{}; }}", " + a".repeat(30_000));
    let walk = move || trace(&source, "", Flow::Descend).matches("BinaryOperator").count();
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(walk).unwrap();
    assert_eq!(thread.join().unwrap(), 30_000);
}
