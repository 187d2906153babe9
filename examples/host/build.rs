fn main() {
    rcfe::Build::new().file("kernels/particles.cl").run();
}
