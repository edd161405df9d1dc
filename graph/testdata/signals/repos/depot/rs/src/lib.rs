pub trait Count {
    fn count(&self) -> u8;
}

impl Count for Vec<u8> {
    fn count(&self) -> u8 {
        self.iter().sum()
    }
}

/// ```
/// assert_eq!(bin_count::spare(), 2);
/// ```
pub fn spare() -> u8 {
    let unused = 3;
    1
}

#[test]
fn counts_a_full_bin() {
    vec![200, 100].count();
}
