// args: --target=x86_64-linux-gnu -fopenmp
#define THREADS 4
struct range { int low, high; };
struct buffer { float *data; int size; };
static int calls;
#pragma omp threadprivate(calls)
#pragma omp declare reduction(widen : struct range : omp_out.low = omp_in.low) initializer(omp_priv = {0, 0})
#pragma omp declare reduction(either : int, long : omp_out |= omp_in)
#pragma omp declare mapper(whole : struct buffer b) map(b, b.data[0 : b.size])

#pragma omp declare target
float gain = 2;
#pragma omp end declare target
int limit;
#pragma omp declare target link(limit)

#pragma omp declare simd uniform(v, by) aligned(v : 16) linear(i : by) simdlen(8) notinbranch
float pick(float *v, int i, int by);
float fast_pick(float *, int, int);
#pragma omp declare variant(fast_pick) match(construct = {parallel}, implementation = {vendor(score(5) : llvm)})
float slow_pick(float *, int, int);

float sums(int n, float grid[n][8], float *v, struct buffer buffer) {
    float sum = 0, largest = 0;
    long flags = 0;
    int i, j, histogram[16];
    struct range seen;
#pragma omp parallel for default(none) shared(grid, n) reduction(+ : sum) reduction(max : largest) \
    collapse(2) schedule(monotonic : dynamic, n / 2) num_threads(THREADS) if (parallel : n > 1 ? 1 : 0)
    for (i = 0; i < n; i++)
        for (j = 7; j >= 0; j -= 1) {
            float cell = grid[i][j];
            if (cell < 0) continue;
            for (;;) break;
            sum += cell + calls + sizeof(flags);
        }
#pragma omp parallel copyin(calls), reduction(either : flags) reduction(widen : seen) reduction(+ : histogram[0 : 8]) proc_bind(spread)
    {
#pragma omp for nowait firstprivate(j) lastprivate(j)
        for (float *p = v; p != v + n; ++p) *p = j;
#pragma omp single copyprivate(calls)
        calls++;
#pragma omp critical(totals)
        { again: if (flags++ < 0) goto again; }
#pragma omp atomic capture seq_cst
        { i = histogram[j + 1]; histogram[j + 1] = histogram[j + 1] * 2; }
#pragma omp atomic read
        i = *histogram;
#pragma omp masked filter(1)
#pragma omp taskloop grainsize(strict : 4) nogroup
        for (int k = n; 0 < k; k = k - 2) v[k] = 0;
#pragma omp flush(sum, largest)
    }
#pragma omp for ordered(1)
    for (int k = 1; k < n; k++) {
#pragma omp ordered depend(sink : k - 1)
        v[k] += v[k - 1];
#pragma omp ordered depend(source)
    }
#pragma omp task depend(iterator(long k = 0 : n : 2), inout : v[k]) depend(in : grid[1][:]) priority(0) untied
    v[0] = 1;
#pragma omp target teams distribute parallel for simd map(always, tofrom : v[:n]) map(mapper(whole), to : buffer) \
    defaultmap(tofrom : scalar) safelen(8) simdlen(4) dist_schedule(static, 64) nowait
    for (unsigned k = 0; k <= 9; k += 3) v[k] *= gain;
#pragma omp for
#pragma omp unroll partial(2)
    for (int k = 0; k < n; k++) v[k] = 0;
#pragma omp metadirective when(device = {kind(gpu)} : teams loop) default(parallel for)
    for (int k = 0; k < n; k++) v[k] = 0;
    return sum;
}
