int missing(void);

int main(void) {
    int unused;
    return missing();
}
