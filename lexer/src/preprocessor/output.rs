//! Hands tokens on by the run. Most need no preprocessing, and pass through a tight loop.

use rcfe_base::Symbols;

use super::Preprocessor;
use crate::{Token, TokenKind, TokenSource};

impl TokenSource for Preprocessor<'_, '_> {
    /// The next token, and then some that need no preprocessing. Reading those early reports nothing
    /// and changes no state, so nobody can tell.
    fn next_tokens(&mut self) -> &[Token] {
        /// Enough to spread the cost of a call, and few enough to stay in cache.
        const MOST: usize = 128;
        let (first, mut run) = (self.next_token(), std::mem::take(&mut self.run));
        run.resize(MOST, first);
        run[0] = first;
        let (count, name) = self.read_final_tokens(&mut run[1..]);
        name.into_iter().for_each(|name| self.pending.push(name));
        if let Some(log) = &mut self.log {
            log.tokens.extend_from_slice(&run[..=count]);
        }
        self.run = run;
        &self.run[..=count]
    }
}

impl<'a> Preprocessor<'_, 'a> {
    /// Fills `room` from its start, and returns how far. Stops early after `End`, and after a token
    /// whose reading has added to the journal of the diagnostics.
    pub fn read_into(&mut self, room: &mut [Token]) -> usize {
        let mut count = 0;
        loop {
            let (more, name) = self.read_final_tokens(&mut room[count..]);
            count += more;
            let Some(place) = room.get_mut(count) else { return count };
            *place = match name {
                Some(name) => self.finish_token(name),
                None => self.next_token(),
            };
            count += 1;
            if place.kind() == TokenKind::End || self.session.diagnostics.borrow().has_journaled() {
                return count;
            }
        }
    }

    /// Reads the tokens that go on as they are, and counts them. If a name that may be a macro ends
    /// them, that is read too, and there is room left for it.
    #[inline(always)]
    fn read_final_tokens(&mut self, room: &mut [Token]) -> (usize, Option<Token>) {
        let (count, name) = self.read_final_pending(room);
        if name.is_some() || self.pending.peek().is_some() {
            return (count, name);
        }
        let (more, name) =
            match self.file.header.and_then(|it| self.search.headers[it].replay.as_ref()) {
                Some(_) => self.read_final_replayed(&mut room[count..]),
                None => self.read_final_scanned(&mut room[count..]),
            };
        (count + more, name)
    }

    #[inline(always)]
    fn read_final_pending(&mut self, room: &mut [Token]) -> (usize, Option<Token>) {
        let (macros, pending) = (&mut self.macros, &mut self.pending);
        let mut count = 0;
        loop {
            let (room, waiting) = (&mut room[count..], pending.tokens());
            let most = room.len().min(waiting.len());
            let mut more = 0;
            while more < most && macros.passes_on(&waiting[more]) {
                room[more] = waiting[more];
                more += 1;
            }
            count += more;
            let stop = waiting[..most].get(more).copied();
            pending.skip(more);
            match stop {
                Some(mark) if macros.end_expansion_at(mark) => pending.skip(1),
                Some(name) if name.kind() == TokenKind::Identifier => {
                    return (count, pending.pop());
                }
                _ => return (count, None),
            }
        }
    }

    #[inline(never)]
    fn read_final_scanned(&mut self, room: &mut [Token]) -> (usize, Option<Token>) {
        self.read_quietly(room, |this, symbols, room| {
            this.scanner.scan_quietly(symbols, room, |it| this.macros.passes_on(it))
        })
    }

    #[inline(never)]
    fn read_final_replayed(&mut self, room: &mut [Token]) -> (usize, Option<Token>) {
        self.read_quietly(room, |this, symbols, room| {
            let replay = this.file.header.and_then(|it| this.search.headers[it].replay.as_mut());
            replay.map_or((0, false), |replay| {
                this.scanner.replay_quietly(replay, symbols, room, |it| this.macros.passes_on(it))
            })
        })
    }

    /// Lets `read` fill as much of `room` as the budget allows.
    #[inline(always)]
    fn read_quietly(
        &mut self,
        room: &mut [Token],
        read: impl FnOnce(&mut Self, &mut Symbols<'a>, &mut [Token]) -> (usize, bool),
    ) -> (usize, Option<Token>) {
        let (most, session) = (self.tokens_left.min(room.len() as u64) as usize, self.session);
        let (count, is_stopped) = read(self, &mut session.symbols.borrow_mut(), &mut room[..most]);
        self.tokens_left -= count as u64 + u64::from(is_stopped);
        (count, is_stopped.then(|| room[count]))
    }
}
