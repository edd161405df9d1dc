package shop;

class Broken {
    int count() {
        return "three";
    }
}
