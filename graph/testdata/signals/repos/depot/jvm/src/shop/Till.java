package shop;

public class Till implements AutoCloseable {
    Till(int drawer) {
        if (drawer < 0) throw new IllegalArgumentException("no such drawer:\n" + drawer);
    }

    public void close() {
        throw new IllegalStateException("drawer stuck");
    }

    static int ring(int n) { return ring(n + 1) + 1; }

    public static void main(String[] args) {
        if (args.length > 0) ring(0);
        try (Till till = new Till(1)) {
            new Till(-1);
        }
    }
}
