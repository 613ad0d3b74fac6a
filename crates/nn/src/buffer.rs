//! Memory for tables that are read all over. It starts on a cache line, so that no vector load straddles two, and
//! a large table asks for huge pages, which spares most lookups a walk through the page tables.

use std::{
    alloc::{self, Layout},
    ops::{Deref, DerefMut},
    ptr::NonNull,
};

const CACHE_LINE: usize = 64;
const HUGE_PAGE: usize = 2 << 20;

/// A boxed slice with a stricter alignment.
pub struct Buffer<T: Copy> {
    items: NonNull<[T]>,
    layout: Layout,
}

// SAFETY: a buffer owns its items, as a box does.
unsafe impl<T: Copy + Send> Send for Buffer<T> {}
// SAFETY: as above.
unsafe impl<T: Copy + Sync> Sync for Buffer<T> {}

impl<T: Copy> Buffer<T> {
    pub fn filled(item: T, length: usize) -> Self {
        Self::from_fn(length, |_| item)
    }

    pub fn from_fn(length: usize, mut item: impl FnMut(usize) -> T) -> Self {
        let size = size_of::<T>().saturating_mul(length).max(1);
        let alignment = if size >= HUGE_PAGE / 2 { HUGE_PAGE } else { CACHE_LINE.max(align_of::<T>()) };
        let layout = Layout::from_size_align(size, alignment).expect("the size fits memory").pad_to_align();
        // SAFETY: the size is not zero.
        let start = NonNull::new(unsafe { alloc::alloc(layout) })
            .unwrap_or_else(|| alloc::handle_alloc_error(layout));
        #[cfg(target_os = "linux")]
        if alignment == HUGE_PAGE {
            // SAFETY: the pages are ours, and this advice changes nothing in them. It may be declined.
            unsafe { libc::madvise(start.as_ptr().cast(), layout.size(), libc::MADV_HUGEPAGE) };
        }
        let start = start.cast::<T>();
        for index in 0..length {
            // SAFETY: the allocation is aligned for `T` and has room for `length` of them.
            unsafe { start.add(index).write(item(index)) };
        }
        Self { items: NonNull::slice_from_raw_parts(start, length), layout }
    }
}

impl<T: Copy> From<&[T]> for Buffer<T> {
    fn from(items: &[T]) -> Self {
        Self::from_fn(items.len(), |index| items[index])
    }
}

impl<T: Copy> Buffer<T> {
    /// Asks the processor to fetch an element that will soon be read.
    #[inline]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn prefetch(&self, index: usize) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: SSE is part of x86-64, and a prefetch reads nothing.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(self.as_ptr().wrapping_add(index).cast());
        }
    }
}

impl<T: Copy> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: every item has been written, and lives as long as the buffer.
        unsafe { self.items.as_ref() }
    }
}

impl<T: Copy> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and nothing else points to them.
        unsafe { self.items.as_mut() }
    }
}

impl<T: Copy> Drop for Buffer<T> {
    fn drop(&mut self) {
        // SAFETY: it was allocated with this layout, and `Copy` items need no dropping.
        unsafe { alloc::dealloc(self.items.as_ptr().cast(), self.layout) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buffers_of_any_size_are_aligned_and_hold_their_items() {
        for (length, alignment) in [(0, CACHE_LINE), (3, CACHE_LINE), (600_000, HUGE_PAGE)] {
            let buffer = Buffer::from_fn(length, |index| index as u32);
            assert!(buffer.as_ptr().addr().is_multiple_of(alignment));
            assert!(buffer.iter().copied().eq(0..length as u32));
        }
    }
}
