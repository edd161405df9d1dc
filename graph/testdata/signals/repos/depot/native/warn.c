int first(void) {
    int unused;
    return 0;
}

int second(void) {
    return absent;
}
