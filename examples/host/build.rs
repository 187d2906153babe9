fn main() {
    rcfe::Build::new()
        .files(["kernels/particles.cl", "kernels/survey.cl"])
        .shared("program")
        .opencl3(true)
        .run();
}
