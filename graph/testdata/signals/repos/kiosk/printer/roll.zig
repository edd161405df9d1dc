pub fn cut(paper: []u8, at: usize) u8 {
    return paper[at];
}

pub fn feed(paper: []u8) void {
    _ = cut(paper, paper.len);
}
