//! Decodes accessors into numbers, with every range checked.

use super::container::Container;
use super::{buffers, lookup};
use crate::problems::{corrupt, within};
use gltf::json::accessor::sparse::Sparse;
use gltf::json::accessor::{ComponentType, Type};
use gltf::json::buffer::View;
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index};
use poseplan_compiler::{Code, Problem};
use std::path::Path;
use std::rc::Rc;

pub struct Accessors<'a> {
    file: &'a Container<'a>,
    buffers: Vec<Rc<[u8]>>,
}

impl<'a> Accessors<'a> {
    pub fn new(file: &'a Container, folder: Option<&Path>) -> Result<Self, Problem> {
        Ok(Self { file, buffers: buffers::load(file, folder)? })
    }

    /// The number of elements that an accessor claims to have.
    pub fn count(&self, index: Index<Accessor>) -> Result<u64, Problem> {
        Ok(lookup(&self.file.root.accessors, index, "accessor")?.count.0)
    }

    /// The components of `count` elements of type `shape`. The caller has held `count` to the limits.
    pub fn read(&self, index: Index<Accessor>, shape: Type, count: usize) -> Result<Vec<f32>, Problem> {
        let accessor = lookup(&self.file.root.accessors, index, "accessor")?;
        // Integers in a rotation have no other meaning, and some exporters omit the flag.
        self.decode(accessor, shape, count, accessor.normalized || shape == Type::Vec4)
            .map_err(|problem| within(format_args!("accessor {index}"), problem))
    }

    /// As [`Self::read`], for numbers that each pick one of `end` things.
    pub fn read_below(
        &self,
        index: Index<Accessor>,
        shape: Type,
        count: usize,
        end: usize,
    ) -> Result<Vec<u32>, Problem> {
        let accessor = lookup(&self.file.root.accessors, index, "accessor")?;
        let pick = |number: f32| match (0.0..end as f32).contains(&number) {
            true => Ok(number as u32),
            false => Err(corrupt(format!("it refers to item {number}, but there are only {end}"))),
        };
        self.decode(accessor, shape, count, false)
            .and_then(|numbers| numbers.into_iter().map(pick).collect())
            .map_err(|problem| within(format_args!("accessor {index}"), problem))
    }

    fn decode(
        &self,
        accessor: &Accessor,
        shape: Type,
        count: usize,
        is_normalised: bool,
    ) -> Result<Vec<f32>, Problem> {
        if accessor.type_ != Valid(shape) {
            return Err(corrupt(format!("its type should be {}", format!("{shape:?}").to_uppercase())));
        }
        if accessor.count.0 != count as u64 {
            return Err(corrupt(format!("it has {} values where the keys need {count}", accessor.count.0)));
        }
        let Valid(component) = accessor.component_type else {
            return Err(corrupt("its component type is unknown"));
        };
        let layout = Layout { component: component.0, width: shape.multiplicity() };
        let to_float = |bytes: &[u8]| layout.float(bytes, is_normalised);
        let mut numbers = match accessor.buffer_view {
            Some(view) => {
                let offset = accessor.byte_offset.unwrap_or_default().0;
                self.components(view, offset, count, layout)?.map(to_float).collect()
            }
            None => vec![0.0; count * layout.width],
        };
        if let Some(sparse) = &accessor.sparse {
            let targets = self.sparse_targets(sparse, count)?;
            let values = &sparse.values;
            let mut values =
                self.components(values.buffer_view, values.byte_offset.0, targets.len(), layout)?;
            for target in targets {
                let element = &mut numbers[target * layout.width..][..layout.width];
                element.iter_mut().zip(&mut values).for_each(|(number, bytes)| *number = to_float(bytes));
            }
        }
        Ok(numbers)
    }

    /// The elements that a sparse accessor replaces, each below `count`.
    fn sparse_targets(&self, sparse: &Sparse, count: usize) -> Result<Vec<usize>, Problem> {
        if sparse.count.0 > count as u64 {
            return Err(corrupt(format!("it replaces {} of its {count} values", sparse.count.0)));
        }
        let Valid(component) = sparse.indices.component_type else {
            return Err(corrupt("the type of its sparse indices is unknown"));
        };
        let (view, offset) = (sparse.indices.buffer_view, sparse.indices.byte_offset.0);
        let layout = Layout { component: component.0, width: 1 };
        let target = |bytes| match unsigned(bytes) as usize {
            target if target < count => Ok(target),
            target => Err(corrupt(format!("it replaces value {target}, but has only {count}"))),
        };
        self.components(view, offset, sparse.count.0 as usize, layout)?.map(target).collect()
    }

    /// The bytes of each component of `count` elements.
    fn components(
        &self,
        index: Index<View>,
        offset: u64,
        count: usize,
        layout: Layout,
    ) -> Result<impl Iterator<Item = &[u8]>, Problem> {
        let view = lookup(&self.file.root.buffer_views, index, "buffer view")?;
        if let Some(Some(extension)) = self.file.view_compression.get(index.value()) {
            return Err(Problem::error(
                Code::UnsupportedFeature,
                format!("it is compressed with {extension}"),
            ));
        }
        lookup(&self.file.root.buffers, view.buffer, "buffer")?;
        let buffer = &self.buffers[view.buffer.value()];
        if buffer.is_empty() {
            return Err(Problem::error(Code::MissingBuffer, format!("buffer {} has no data", view.buffer)));
        }
        let bytes = range(buffer, view.byte_offset.unwrap_or_default().0, view.byte_length.0)
            .ok_or_else(|| corrupt(format!("buffer view {index} runs past the end of its buffer")))?;
        let size = layout.component.size() * layout.width;
        let stride = view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0).unwrap_or(size);
        if stride < size {
            return Err(corrupt(format!("its elements take {size} bytes, but are {stride} apart")));
        }
        let span = (count as u64)
            .checked_sub(1)
            .map_or(0, |last| last.saturating_mul(stride as u64).saturating_add(size as u64));
        let bytes = range(bytes, offset, span)
            .ok_or_else(|| corrupt(format!("it runs past the end of buffer view {index}")))?;
        Ok(bytes
            .chunks(stride)
            .flat_map(move |element| element[..size].chunks_exact(layout.component.size())))
    }
}

#[derive(Clone, Copy)]
struct Layout {
    component: ComponentType,
    /// Components in an element.
    width: usize,
}

impl Layout {
    fn float(self, bytes: &[u8], is_normalised: bool) -> f32 {
        let bits = unsigned(bytes);
        let (value, largest) = match self.component {
            ComponentType::F32 => return f32::from_bits(bits),
            ComponentType::I8 => (f32::from(bits as i8), f32::from(i8::MAX)),
            ComponentType::U8 => (bits as f32, f32::from(u8::MAX)),
            ComponentType::I16 => (f32::from(bits as i16), f32::from(i16::MAX)),
            ComponentType::U16 => (bits as f32, f32::from(u16::MAX)),
            ComponentType::U32 => (bits as f32, u32::MAX as f32),
        };
        if is_normalised { (value / largest).max(-1.0) } else { value }
    }
}

/// Up to four little-endian bytes.
fn unsigned(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |high, &byte| high << 8 | u32::from(byte))
}

fn range(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?)
}
