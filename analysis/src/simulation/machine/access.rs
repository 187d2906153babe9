//! Takes each access to its object, checks that it fits there, and gives a read its value.

use rcfe_ast::{AddressSpace, DeclKind};

use super::path::{Doubt, Path, Trust};
use super::races::{Item, Record};
use super::{Machine, Mode, Stop};
use crate::simulation::finding::{Hazard, Use};
use crate::simulation::layout::initial_integer;
use crate::simulation::mask::Mask;
use crate::simulation::program::{ObjectId, Site, SiteId};
use crate::simulation::value::{Kind, Numbers, Origins, Value, combine};
use crate::simulation::{address, setting::Knowledge};

/// One access by the lanes of a path, all in one object.
#[derive(Clone, Copy)]
pub(super) struct Request<'r> {
    pub id: SiteId,
    pub site: &'r Site,
    pub object: ObjectId,
    pub address: &'r Value,
    /// What a store writes.
    pub value: &'r Value,
    pub path: &'r Path,
}

impl Request<'_> {
    pub fn offset(&self, lane: usize) -> i64 {
        address::offset_in(self.address.at(lane))
    }

    /// The offset that all the lanes use, if it is known.
    pub fn known_offset(&self) -> Option<i64> {
        self.address.known(&self.path.mask).map(address::offset_in)
    }

    /// Whether the offsets are known, and rest on no guess.
    pub fn is_sure(&self, knowledge: &Knowledge) -> bool {
        self.address.is_exact() && !knowledge.is_guessed(self.address.origins)
    }

    /// The first lane whose offset passes `test`, with that offset.
    pub fn find(&self, mut test: impl FnMut(i64) -> bool) -> Option<(usize, i64)> {
        let mask = &self.path.mask;
        match &self.address.numbers {
            Numbers::Each(numbers) => mask
                .lanes()
                .map(|lane| (lane, address::offset_in(numbers[lane])))
                .find(|it| test(it.1)),
            _ => Some((mask.first(), self.offset(mask.first()))).filter(|it| test(it.1)),
        }
    }
}

impl Machine<'_, '_> {
    pub(super) fn access(
        &mut self,
        id: SiteId,
        address: &Value,
        value: &Value,
        is_needed: bool,
        path: &Path,
    ) -> Result<Value, Stop> {
        let (site, first) = (self.program.site(id), address.at(path.mask.first()));
        self.knowledge.decisive |= address.origins;
        self.spend(2 * self.cost_of(address))?;
        let object_at = |number| self.program.locate(number).map(|it| it.0);
        if let Numbers::Each(numbers) = &address.numbers
            && !path.mask.lanes().all(|lane| address::is_same_object(numbers[lane], first))
        {
            let mut rest = Path {
                registers: Vec::new(),
                mask: path.mask.clone(),
                doubts: path.doubts.clone(),
            };
            while !rest.mask.is_empty() {
                self.spend(self.cost_of(address))?;
                let object = object_at(numbers[rest.mask.first()]);
                let mask = rest.mask.take(|lane| object_at(numbers[lane]) == object);
                self.access_in(object, id, address, value, false, &Path { mask, ..rest.clone() })?;
            }
            return Ok(Value::opaque(Origins::TIED));
        }
        let result = self.access_in(object_at(first), id, address, value, is_needed, path)?;
        Ok(if site.is_signal { result.with(Origins::SIGNAL) } else { result })
    }

    fn access_in(
        &mut self,
        object: Option<ObjectId>,
        id: SiteId,
        address: &Value,
        value: &Value,
        is_needed: bool,
        path: &Path,
    ) -> Result<Value, Stop> {
        let site = self.program.site(id);
        if site.stores() {
            self.note_escape(value, &path.mask);
        }
        let Some(object) = object else {
            if site.stores() && !address.is_exact() {
                self.clobber_space(site.space)?;
            }
            return Ok(Value::opaque(Origins::TIED));
        };
        let request = Request { id, site, object, address, value, path };
        let space = self.program.object(object).space;
        if self.mode == Mode::Judging && path.trust() < Trust::Doubtful {
            if space != AddressSpace::Private
                || !address.is_uniform()
                || self.knowledge.is_guessed(self.knowledge.decisive)
            {
                self.cover(id, &path.mask);
            }
            self.check_fit(&request)?;
        } else if space == AddressSpace::Local {
            self.outcome.coverage.entry(id).or_default().is_sampled |= self.mode == Mode::Blurring;
        }
        if site.stores() {
            self.note_written(object)?;
        }
        match space {
            AddressSpace::Private => self.access_private(&request, is_needed),
            AddressSpace::Local => self.access_shared(&request, is_needed),
            _ if self.knowledge.written.contains(&object) => {
                self.access_shared(&request, is_needed)
            }
            _ => {
                self.shared.unrecorded.insert(object);
                if is_needed { self.read_unchanging(&request) } else { Ok(Value::UNSET) }
            }
        }
    }

    /// Whether a lane that is out of place on this path is a witness. In a later round of a loop,
    /// data may be what keeps an index in range, unless the lane's own id puts it there.
    pub(super) fn can_misfit(&self, index: &Value, path: &Path) -> bool {
        let is_trusted = |doubt: &Doubt| match doubt.is_repeated {
            true => doubt.trust == Trust::Free && !index.is_uniform(),
            false => doubt.trust <= Trust::Plausible,
        };
        self.mode == Mode::Judging
            && index.is_exact()
            && path.doubts.iter().all(is_trusted)
            && !self.knowledge.is_guessed(index.origins | self.rounds.origins)
    }

    /// The address of an element whose index is unknown, and may differ between work-items.
    pub(super) fn choose_element(
        &mut self,
        array: &Value,
        index: &Value,
        size: u32,
        mask: &Mask,
    ) -> Value {
        let address = self.math.offset(array, index, size.into(), mask);
        let start = array.known(mask);
        match start.and_then(|it| Some((it, self.program.locate(it)?.0))) {
            Some((start, object)) if self.program.object(object).space == AddressSpace::Local => {
                self.group.tables.insert(object, (start, size));
                address
            }
            _ => address.with(Origins::SHIFTED),
        }
    }

    fn check_fit(&mut self, request: &Request<'_>) -> Result<(), Stop> {
        let (Request { id, site, path, .. }, object) =
            (*request, self.program.object(request.object));
        let needed = site.alignment;
        let cast = || self.group.casts.get(&request.object).map(|&it| self.program.site(it).span);
        let misaligned =
            |cast| Hazard::Misaligned { needed, object_alignment: object.alignment, cast };
        let last = object.size.map_or(i64::MAX, |size| i64::from(size) - i64::from(site.size));
        let found = if needed > object.alignment
            && let cast @ Some(_) = cast()
        {
            Some((misaligned(cast), (path.mask.first(), request.offset(path.mask.first()))))
        } else if !self.can_misfit(request.address, path) {
            self.note_underrun(request);
            None
        } else if let Some(outside) = request.find(|offset| !(0..=last).contains(&offset)) {
            (!site.has_constant_index).then_some((Hazard::Outside, outside))
        } else if needed > 1 && needed <= object.alignment {
            request
                .find(|offset| offset & (i64::from(needed) - 1) != 0)
                .map(|it| (misaligned(cast()), it))
        } else {
            None
        };
        match found {
            Some((hazard, (lane, offset))) => {
                self.sight_lane(hazard, id, (request.object, offset), lane, path)
            }
            None => Ok(()),
        }
    }

    fn note_underrun(&mut self, request: &Request<'_>) {
        let Request { id, object, address, path, .. } = *request;
        let lane = path.mask.first();
        if address.is_exact()
            && request.offset(lane) < 0
            && self.outcome.underrun.is_none()
            && path.is_certain()
            && !self.rounds.is_later
            && let Some(input) = address.origins.guesses(self.knowledge.stated).only_input()
        {
            let record =
                Record { item: Item::new(self.group.index, Some(lane)), ..self.record(id, path) };
            let sighting =
                self.sighting(Hazard::Outside, &record, id, object, Some(request.offset(lane)));
            self.outcome.underrun = Some((input, sighting));
        }
    }

    pub(super) fn check_index(
        &mut self,
        site: SiteId,
        index: &Value,
        length: i64,
        path: &Path,
    ) -> Result<(), Stop> {
        self.spend(self.cost_of(index))?;
        let Some((_, address)) = self.arguments.pop() else { return Ok(()) };
        if self.can_misfit(index, path)
            && let Some(lane) = path
                .mask
                .lanes()
                .take(if index.is_uniform() { 1 } else { usize::MAX })
                .find(|&lane| !(0..length).contains(&index.at(lane)))
            && let Some((object, offset)) = self.program.locate(address.at(lane))
        {
            self.cover(site, &path.mask);
            let start = offset - index.at(lane).saturating_mul(self.program.site(site).size.into());
            let hazard = Hazard::OutsidePart { index: index.at(lane), length };
            return self.sight_lane(hazard, site, (object, start), lane, path);
        } else if self.mode == Mode::Judging {
            self.cover(site, &path.mask);
        }
        Ok(())
    }

    /// Reads memory that the kernel never stores in: a table, or what the host has passed.
    pub(super) fn read_unchanging(&mut self, request: &Request<'_>) -> Result<Value, Stop> {
        let (Request { site, address, path, .. }, object) =
            (*request, self.program.object(request.object));
        let kind = object.decl.map(|decl| self.view.decls[decl].kind);
        let integer = site
            .integer
            .filter(|_| !site.is_pointer && address.is_exact() && site.usage == Use::Read);
        match (kind, integer) {
            (Some(DeclKind::Parameter(_)), Some(ty)) => {
                if let Some(offset) = request.known_offset()
                    && site.fixed_offset.is_some()
                    && (object.size.is_some() || site.fixed_offset.map(i64::from) == Some(offset))
                    && let Some(input) = self.knowledge.input_at(request.object, offset, ty)
                {
                    let value = ty.wrap(self.knowledge.value(input, self.setting));
                    return Ok(Value::number(value).with(Origins::input(input)));
                }
            }
            (Some(DeclKind::Variable(variable)), Some(ty))
                if object.space == AddressSpace::Constant =>
            {
                let entry = |lane| {
                    let offset = request.offset(lane).try_into().ok()?;
                    initial_integer(self.view, variable.initializer?, offset, site.size)
                        .map(|it| ty.wrap(it))
                };
                let numbers = match address.common_number(&path.mask) {
                    Some(_) => entry(path.mask.first()).map(Numbers::Same),
                    None => (0..self.math.lanes)
                        .map(|lane| if path.mask.contains(lane) { entry(lane) } else { Some(0) })
                        .collect::<Option<_>>()
                        .map(Numbers::Each),
                };
                self.spend(if address.is_uniform() { 4 } else { 2 * self.math.lanes })?;
                if let Some(numbers) = numbers {
                    return Ok(Value::exact(numbers, address.origins));
                }
            }
            _ => {}
        }
        let is_data = matches!(kind, Some(DeclKind::Parameter(_)));
        Ok(self.unknown_at(
            address,
            site.size.into(),
            if is_data { Origins::DATA } else { Origins::TIED },
            &path.mask,
        ))
    }

    /// The unknown that memory holds at `address`. `state` tells the times at which it may differ.
    pub(super) fn unknown_at(
        &self,
        address: &Value,
        state: u64,
        origins: Origins,
        mask: &Mask,
    ) -> Value {
        let print = |lane| combine(address.print(lane), state);
        match address.kind {
            Kind::Exact | Kind::Shared if address.common_number(mask).is_some() => {
                Value::shared(print(mask.first()), origins)
            }
            Kind::Exact | Kind::Shared if origins == Origins::DATA => {
                self.math.prints(origins | Origins::OWN_DATA, print)
            }
            Kind::Exact | Kind::Shared | Kind::Prints => self.math.prints(origins, print),
            Kind::Opaque | Kind::Unset => Value::opaque(origins),
        }
    }

    /// The value of a whole record, for comparing the stores of it.
    pub(super) fn content(
        &mut self,
        address: &Value,
        size: u32,
        path: &Path,
    ) -> Result<Value, Stop> {
        let Some((object, offset)) = self.program.locate(address.at(path.mask.first())) else {
            return Ok(Value::opaque(Origins::TIED));
        };
        Ok(match self.program.object(object).space {
            AddressSpace::Private if address.known(&path.mask).is_some() => {
                let (value, steps) = self.group.private.read(self.math, object, offset, size);
                self.spend(steps)?;
                self.math.mix(0, &value, &Value::number(0))
            }
            AddressSpace::Constant | AddressSpace::Global
                if !self.knowledge.written.contains(&object) =>
            {
                self.unknown_at(address, size.into(), Origins::DATA, &path.mask)
            }
            _ => Value::opaque(Origins::TIED),
        })
    }

    /// Reads of a buffer have gone unrecorded until now, so its first store starts the run again.
    pub(super) fn note_written(&mut self, object: ObjectId) -> Result<(), Stop> {
        let is_new = self.program.object(object).space == AddressSpace::Global
            && self.knowledge.written.insert(object);
        if is_new && self.shared.unrecorded.contains(&object) { Err(Stop::Restart) } else { Ok(()) }
    }

    /// A pointer that is put in memory may be taken out where it isn't followed.
    fn note_escape(&mut self, value: &Value, mask: &Mask) {
        if let Some((object, _)) = self.program.locate(value.at(mask.first()))
            && !self.group.private.escaped.contains(&object)
        {
            self.group.private.escaped.push(object);
        }
    }

    pub(super) fn clobber_escaped(&mut self) -> Result<(), Stop> {
        (0..self.group.private.escaped.len())
            .try_for_each(|index| self.clobber_object(self.group.private.escaped[index]))
    }

    /// Anything may have been stored in the objects that `pointer` points into.
    pub(super) fn clobber(&mut self, pointer: &Value, mask: &Mask) -> Result<(), Stop> {
        let distinct = if matches!(pointer.numbers, Numbers::Each(_)) { usize::MAX } else { 1 };
        let mut last = None;
        for lane in mask.lanes().take(distinct) {
            match self.program.locate(pointer.at(lane)) {
                Some((object, _)) if last.replace(object) != Some(object) => {
                    self.clobber_object(object)?
                }
                None if !pointer.is_exact() => return self.clobber_space(AddressSpace::Generic),
                _ => {}
            }
        }
        self.spend(self.cost_of(pointer))
    }

    fn clobber_object(&mut self, object: ObjectId) -> Result<(), Stop> {
        match self.program.object(object).space {
            AddressSpace::Private => self.group.private.clobber(object),
            AddressSpace::Constant => {}
            _ => self.shared.blur(object),
        }
        self.spend(1)?;
        self.note_written(object)
    }

    /// A store through an unknown pointer may have gone to any object in its address space.
    fn clobber_space(&mut self, space: AddressSpace) -> Result<(), Stop> {
        self.shared.is_local_blurred |=
            matches!(space, AddressSpace::Local | AddressSpace::Generic);
        match space {
            AddressSpace::Private | AddressSpace::Generic => {
                let steps = self.group.private.clobber_all();
                self.spend(steps)
            }
            _ => Ok(()),
        }
    }
}
