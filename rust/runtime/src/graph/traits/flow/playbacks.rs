//! The bounded stack of playbacks that every trait with transitions keeps. Each fades in over all the older ones.
//!
//! Those beneath an inertial or dead transition are *echoes*: they have no bones, and play on for their curves alone.

use super::empty;
use super::inertia::{Inertia, Request};
use super::transition::{Kind, Passage, Transition};
use crate::Ticks;
use crate::graph::{Builder, Combine, Evaluate, Hierarchy, NodeId, Query, Table, TaskId, Timeline, Update};
use bytemuck::{Pod, Zeroable};

const DEFAULT_MAX: i32 = 4;
const LARGEST_MAX: usize = 16;

/// One child in one place.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Playback {
    /// Over, for the oldest.
    fade: Passage,
    pub age: Ticks,
    pub child: u32,
    pub place: u16,
    /// 1 until it has been visited.
    is_new: u16,
}

impl Playback {
    pub fn is_new(&self) -> bool {
        self.is_new != 0
    }
}

/// The state begins with this. The playbacks follow, newest first.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Head {
    request: Request,
    count: u64,
}

#[derive(Debug)]
pub(super) struct Playbacks {
    children: Vec<NodeId>,
    places: usize,
    pub default: Transition,
    inertia: Option<TaskId>,
}

impl Playbacks {
    /// Reads the table's `transition` and `max`. `others` are all that may be used in place of that transition.
    pub fn read<'t>(
        table: &Table<'_>,
        children: Vec<NodeId>,
        others: impl IntoIterator<Item = &'t Transition>,
        builder: &mut Builder<'_>,
    ) -> Self {
        let default = Transition::of(table, builder).unwrap_or_default();
        let max = table.read("max", |max| max.whole(1..=LARGEST_MAX as i32)).unwrap_or(DEFAULT_MAX);
        let kinds: Vec<Kind> =
            others.into_iter().filter_map(Transition::lasting_kind).chain(default.lasting_kind()).collect();
        let can_overlap = !kinds.is_empty() || children.iter().any(|&child| empty::is(&builder.graph, child));
        let inertia = kinds.iter().any(|&kind| kind != Kind::Fade).then(|| builder.task(Inertia));
        Self { children, places: if can_overlap { max as usize } else { 1 }, default, inertia }
    }

    pub fn state_bytes(&self) -> usize {
        size_of::<Head>() + self.places * size_of::<Playback>()
    }

    pub fn hierarchy(&self) -> Hierarchy {
        Hierarchy::Places { children: self.children.clone(), places: self.places }
    }

    #[inline]
    pub fn is_valid(&self, state: &[u8], plan: &crate::Plan) -> bool {
        let (head, playbacks) = state.split_at(size_of::<Head>());
        let (head, masks, mut taken): (&Head, _, _) =
            (bytemuck::from_bytes(head), plan.def.masks.len(), 0u32);
        let is_valid = |playback: &Playback| {
            let place =
                1u32.checked_shl(playback.place.into()).filter(|_| usize::from(playback.place) < self.places);
            let is_own = place.is_some_and(|place| taken & place == 0);
            taken |= place.unwrap_or(0);
            is_own && (playback.child as usize) < self.children.len() && playback.fade.is_valid(masks)
        };
        let live = bytemuck::cast_slice::<_, Playback>(playbacks).get(..head.count as usize);
        head.request.is_valid(masks)
            && live.is_some_and(|live| {
                live.iter().all(is_valid) && live.last().is_none_or(|oldest| oldest.fade.is_over())
            })
    }

    pub fn newest(state: &[u8]) -> Option<Playback> {
        view(state).1.first().copied()
    }

    /// The given transition, or else the default one.
    pub fn begin(&self, transition: Option<&Transition>, update: &mut Update<'_>) -> Passage {
        transition.unwrap_or(&self.default).begin(update)
    }

    /// Starts a child, unless it is the newest already.
    pub fn switch(
        &self,
        state: &mut [u8],
        child: usize,
        transition: Option<&Transition>,
        update: &mut Update<'_>,
    ) {
        if Self::newest(state).is_none_or(|newest| newest.child as usize != child) {
            self.push(state, child, self.begin(transition, update), update);
        }
    }

    /// Starts a new playback of a child. The first of all has nothing to come in over, and takes no time.
    pub fn push(&self, state: &mut [u8], child: usize, passage: Passage, update: &mut Update<'_>) {
        let (head, playbacks) = view_mut(state);
        let (mut count, mut fade) = (head.count as usize, Passage::default());
        let is_empty = |child: usize| empty::is(&update.plan.graph, self.children[child]);
        if count == 0 || passage.length == Ticks::ZERO {
            head.request.cut();
            count = 0;
        } else if passage.kind() == Kind::Fade
            // Only a fade can change how much of the layer is covered.
            || is_empty(child)
            || playbacks[..count].iter().any(|old| is_empty(old.child as usize))
        {
            fade = passage.as_fade();
        } else {
            head.request.begin(passage);
            fade = passage;
        }
        if count == self.places {
            let first_echo = if fade.kind() == Kind::Fade { first_echo(playbacks) } else { 0 };
            let is_seen = first_echo == count;
            let weakest = if is_seen { weakest(playbacks, update) } else { faintest(playbacks, first_echo) };
            playbacks.copy_within(weakest + 1.., weakest);
            count -= 1;
            *count.checked_sub(1).map_or(&mut fade, |oldest| &mut playbacks[oldest].fade) =
                Passage::default();
            if is_seen {
                head.request.note_snap();
                update.frame.has_full_stack |= !update.flow().is_echo;
            }
        }
        let taken = playbacks[..count].iter().fold(0u32, |taken, old| taken | 1 << old.place);
        playbacks.copy_within(..count, 1);
        let place = taken.trailing_ones() as u16;
        playbacks[0] = Playback { fade, age: Ticks::ZERO, child: child as u32, place, is_new: 1 };
        head.count = count as u64 + 1;
    }

    /// Moves every transition on by the step, and visits what is left.
    pub fn play(state: &mut [u8], update: &mut Update<'_>) {
        Self::play_with(state, update, |_, update| update.flow().state_clock);
    }

    /// The same, with each playback's own `state_time` and `time_left`. `clock` sees it as it was before the step.
    pub fn play_with(
        state: &mut [u8],
        update: &mut Update<'_>,
        mut clock: impl FnMut(&Playback, &mut Update<'_>) -> [f32; 2],
    ) {
        let ((head, playbacks), step) = (view_mut(state), update.step().ticks());
        head.request.advance(step);
        update.combine(Combine::Over);
        let first_echo = first_echo(&playbacks[..head.count as usize]);
        for (index, playback) in playbacks[..head.count as usize].iter_mut().enumerate() {
            let clock = clock(playback, update);
            (playback.age, playback.fade.elapsed) = (playback.age + step, playback.fade.elapsed + step);
            let is_whole = playback.fade.is_over();
            update
                .visit_in(playback.child as usize, playback.place.into())
                .share(playback.fade.share_in_stack())
                .echo(index >= first_echo)
                .restart(std::mem::take(&mut playback.is_new) != 0)
                .state_clock(clock);
            if is_whole {
                head.count = index as u64 + 1;
                break;
            }
        }
    }

    pub fn evaluate(&self, state: &[u8], evaluate: &mut Evaluate<'_>) {
        if let Some(task) = self.inertia {
            evaluate.push(task, view(state).0.request);
        }
    }

    /// The newest playback's. Before there is one, that of the child that would be `first`.
    pub fn timeline(
        state: &[u8],
        query: &Query<'_>,
        first: impl FnOnce() -> Option<usize>,
    ) -> Option<Timeline> {
        match Self::newest(state) {
            Some(newest) => query.child(newest.child as usize, newest.place.into()),
            None => query.child(first()?, 0),
        }
    }

    /// Such as `run, fading 0.100 of 0.200 s over walk`.
    pub fn describe(state: &[u8], name: impl Fn(usize) -> String) -> String {
        let (head, playbacks) = view(state);
        let one = |playback: &Playback| {
            let name = name(playback.child as usize);
            if playback.fade.is_over() || playback.fade.kind() != Kind::Fade {
                name
            } else {
                format!("{name}, fading {} over ", playback.fade.describe())
            }
        };
        playbacks[..first_echo(playbacks)]
            .iter()
            .map(one)
            .chain(head.request.describe().map(|words| format!(", {words}")))
            .collect()
    }
}

fn view(state: &[u8]) -> (&Head, &[Playback]) {
    let (head, playbacks) = state.split_at(size_of::<Head>());
    let head: &Head = bytemuck::from_bytes(head);
    (head, &bytemuck::cast_slice(playbacks)[..head.count as usize])
}

/// With every place, taken or not.
fn view_mut(state: &mut [u8]) -> (&mut Head, &mut [Playback]) {
    let (head, playbacks) = state.split_at_mut(size_of::<Head>());
    (bytemuck::from_bytes_mut(head), bytemuck::cast_slice_mut(playbacks))
}

fn first_echo(playbacks: &[Playback]) -> usize {
    playbacks.iter().position(|it| it.fade.kind() != Kind::Fade).map_or(playbacks.len(), |last| last + 1)
}

/// The echo that has least of the curves, and the oldest of equals.
#[cold]
fn faintest(playbacks: &[Playback], first_echo: usize) -> usize {
    let (mut remaining, mut least) = (1.0, (first_echo, f32::INFINITY));
    for (index, playback) in playbacks.iter().enumerate().skip(first_echo) {
        let weight = playback.fade.share_in_stack().on_curves() * remaining;
        remaining -= weight;
        if weight <= least.1 {
            least = (index, weight);
        }
    }
    least.0
}

/// The one whose greatest weight on any bone is least, since that is how far a bone snaps. The oldest of equals.
#[cold]
fn weakest(playbacks: &[Playback], update: &Update<'_>) -> usize {
    let (masks, mut greatest) = (&update.plan.masks, [0.0f32; LARGEST_MAX]);
    for class in 0..masks.classes() {
        let mut remaining = 1.0;
        for (playback, greatest) in playbacks.iter().zip(&mut greatest) {
            let haste = playback.fade.profile().map_or(0.0, |mask| masks.class_weight(Some(mask), class));
            let weight = playback.fade.share().at(haste) * remaining;
            (*greatest, remaining) = (greatest.max(weight), remaining - weight);
        }
    }
    (0..playbacks.len()).rev().min_by(|&a, &b| greatest[a].total_cmp(&greatest[b])).unwrap_or(0)
}
