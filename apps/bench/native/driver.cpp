// driver coal|fcl|coal-hull PASSES PASS_MICROSECONDS
// Reads a mesh and its cases from standard input (see src/peers/native.ts), and prints times and answers as JSON.
#include <cmath>
#include <cstdio>
#include <ctime>
#include <iostream>

#include "libraries.h"

static int passes;
static double passMicroseconds;
static volatile double sink;

static double cpuMicroseconds() {
  timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

// The method of src/timing.ts. The caller has warmed the work up.
template <class Work> double bestTime(Work work) {
  double best = INFINITY;
  for (int pass = 0; pass < passes; pass++) {
    double start = cpuMicroseconds(), elapsed;
    long calls = 0;
    do {
      for (long round = 1 + calls / 4; round > 0; round--, calls++) work();
      elapsed = cpuMicroseconds() - start;
    } while (elapsed < passMicroseconds);
    best = std::min(best, elapsed / calls);
  }
  return best;
}

static size_t readCount() {
  size_t count = 0;
  std::cin >> count;
  return count;
}

static Mesh readMesh() {
  Mesh mesh;
  mesh.vertices.resize(readCount());
  for (auto& vertex : mesh.vertices) std::cin >> vertex.x() >> vertex.y() >> vertex.z();
  mesh.triangles.resize(readCount());
  for (auto& corners : mesh.triangles) std::cin >> corners[0] >> corners[1] >> corners[2];
  return mesh;
}

static std::vector<Pose> readPoses() {
  std::vector<Pose> poses(readCount());
  for (auto& [p, q] : poses) std::cin >> p.x() >> p.y() >> p.z() >> q.x() >> q.y() >> q.z() >> q.w();
  return poses;
}

template <class Body> int run() {
  const Mesh mesh = readMesh();
  const Body body(mesh);
  printf(R"({"build":%g,"cases":[)", bestTime([&] { Body another(mesh); }));
  const char* separator = "";
  for (std::string name; std::cin >> name; separator = ",") {
    const auto poses = readPoses();
    const Query query = body.query(name);
    printf(R"(%s{"answers":[)", separator);
    for (size_t i = 0; i < poses.size(); i++) {
      const double answer = query(poses[i]);
      // No true answer is negative, and JSON has no NaN.
      printf("%s%.17g", i > 0 ? "," : "", std::isfinite(answer) ? answer : -1);
    }
    const double time = bestTime([&] {
      for (auto& pose : poses) sink = query(pose);
    });
    printf(R"(],"microseconds":%g})", time / poses.size());
  }
  puts("]}");
  return 0;
}

int main(int argc, char** argv) {
  if (argc == 4) {
    const std::string library = argv[1];
    passes = atoi(argv[2]);
    passMicroseconds = atof(argv[3]);
    if (library == "coal") return run<CoalMesh>();
    if (library == "fcl") return run<FclMesh>();
    if (library == "coal-hull") return run<CoalHull>();
  }
  fputs("usage: driver coal|fcl|coal-hull PASSES PASS_MICROSECONDS\n", stderr);
  return 2;
}
