//! Functions that call themselves on every path.

use rcfe_analysis::Cfg;
use rcfe_analysis::cfg::{BlockId, Element, End};
use rcfe_ast::{DeclId, ExprKind};
use rcfe_base::{Span, messages};

use crate::Unit;

messages! {
    ENDLESS: Off("infinite-recursion") "every path through `{}` calls it again, so it never returns";
}

pub(super) fn check<'a>(unit: Unit<'_, 'a>, function: DeclId, cfg: &Cfg<'a>) {
    let own_call = |block: BlockId| -> Option<Span> {
        cfg.elements_of(block).iter().find_map(|element| match element {
            Element::Expr(expr) if let ExprKind::Call(call) = &expr.kind => {
                (call.direct_callee()? == function).then_some(expr.span)
            }
            _ => None,
        })
    };
    let Some(first_call) = cfg.ids().filter(|&it| cfg.is_reachable(it)).find_map(own_call) else {
        return;
    };
    let is_calling: Vec<_> = cfg.ids().map(|block| own_call(block).is_some()).collect();
    let mut is_seen = is_calling.clone();
    cfg.live.mark_from(Cfg::ENTRY, &mut is_seen);
    let ends = |&block: &BlockId| block == Cfg::EXIT || matches!(cfg[block].end, End::NoReturn);
    let can_escape =
        cfg.ids().filter(ends).any(|it| is_seen[it as usize] && !is_calling[it as usize]);
    if let (false, Some(body)) = (can_escape, unit.function(function).and_then(|it| it.body)) {
        unit.warn_at(&ENDLESS, body.span.first, |message| {
            let warning =
                message.with(body.span.first, &[&unit.name(function)]).also(first_call, "as here");
            warning.help("add a case that returns without the call")
        });
    }
}
