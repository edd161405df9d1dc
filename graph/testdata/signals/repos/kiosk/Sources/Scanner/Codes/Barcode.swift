struct Barcode {
    func checkDigit(_ digits: [Int]) -> Int {
        precondition(digits.count == 12, "twelve digits")
        return digits.reduce(0, +) % 10
    }
}
