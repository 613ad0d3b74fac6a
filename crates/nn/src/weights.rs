//! The weights file: a signature, then tensors in a fixed order. Each has a line of text with its name, element
//! type and length, and then its elements, little-endian. A file for another shape of model is refused.

const SIGNATURE: &[u8] = b"hindsight weights 1\n";

pub trait Element: Copy {
    const NAME: &str;
    fn write(self, bytes: &mut Vec<u8>);
    fn read_all(bytes: &[u8]) -> Vec<Self>;
}

macro_rules! elements {
    ($($element:ty),*) => {$(
        impl Element for $element {
            const NAME: &str = stringify!($element);

            fn write(self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }

            fn read_all(bytes: &[u8]) -> Vec<Self> {
                bytes.as_chunks().0.iter().map(|&element| Self::from_le_bytes(element)).collect()
            }
        }
    )*};
}

elements!(u8, i8, i16, i32, f32);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    #[error("not a weights file")]
    Signature,
    #[error("the weights are for another model: expected the tensor `{0}`")]
    Tensor(String),
    #[error("the weights are cut short in the tensor `{0}`")]
    CutShort(String),
}

pub struct Writer(Vec<u8>);

impl Default for Writer {
    fn default() -> Self {
        Self(SIGNATURE.to_vec())
    }
}

impl Writer {
    pub fn tensor<T: Element>(mut self, name: &str, values: &[T]) -> Self {
        self.0.extend(heading::<T>(name, values.len()).bytes().chain(*b"\n"));
        values.iter().for_each(|value| value.write(&mut self.0));
        self
    }

    pub fn finish(self) -> Vec<u8> {
        self.0
    }
}

pub struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub fn new(file: &'a [u8]) -> Result<Self, WeightsError> {
        file.strip_prefix(SIGNATURE).map(Self).ok_or(WeightsError::Signature)
    }

    pub fn tensor<T: Element>(&mut self, name: &str, length: usize) -> Result<Vec<T>, WeightsError> {
        let heading = heading::<T>(name, length);
        let Some([b'\n', rest @ ..]) = self.0.strip_prefix(heading.as_bytes()) else {
            return Err(WeightsError::Tensor(heading));
        };
        let (elements, rest) =
            rest.split_at_checked(length * size_of::<T>()).ok_or(WeightsError::CutShort(heading))?;
        self.0 = rest;
        Ok(T::read_all(elements))
    }

    pub fn is_done(&self) -> bool {
        self.0.is_empty()
    }
}

fn heading<T: Element>(name: &str, length: usize) -> String {
    format!("{name} {} {length}", T::NAME)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file() -> Vec<u8> {
        Writer::default().tensor("first", &[-300_i16, 10]).tensor("second", &[0.5_f32]).finish()
    }

    #[test]
    fn tensors_come_back() {
        let file = file();
        let mut reader = Reader::new(&file).unwrap();
        assert_eq!(reader.tensor("first", 2), Ok(vec![-300_i16, 10]));
        assert_eq!(reader.tensor("second", 1), Ok(vec![0.5_f32]));
    }

    #[test]
    fn another_shape_or_a_cut_file_is_refused() {
        let file = file();
        let first = |file: &[u8], length| Reader::new(file)?.tensor::<i16>("first", length);
        assert_eq!(first(&file, 3), Err(WeightsError::Tensor("first i16 3".to_owned())));
        assert_eq!(first(&file[..34], 2), Err(WeightsError::CutShort("first i16 2".to_owned())));
        assert_eq!(first(&file[1..], 2), Err(WeightsError::Signature));
    }
}
