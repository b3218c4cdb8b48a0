// Coal and FCL behind one interface: a body is made from a mesh, and queries it, posed, against itself at the origin.
#pragma once
#include <coal/BVH/BVH_model.h>
#include <coal/collision.h>
#include <coal/distance.h>
#include <coal/shape/convex.h>
#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/narrowphase/collision.h>
#include <fcl/narrowphase/distance.h>

#include <array>
#include <functional>
#include <string>
#include <vector>

struct Mesh {
  std::vector<Eigen::Vector3d> vertices;
  std::vector<std::array<int, 3>> triangles;
};

struct Pose {
  Eigen::Vector3d position;
  Eigen::Quaterniond rotation;
};

using Query = std::function<double(const Pose&)>;

constexpr size_t ALL_PAIRS = 1 << 30;

template <class Triangle, class Model> void fill(Model& model, const Mesh& mesh) {
  std::vector<Triangle> triangles;
  for (auto& corners : mesh.triangles) triangles.emplace_back(corners[0], corners[1], corners[2]);
  model.beginModel(mesh.triangles.size(), mesh.vertices.size());
  model.addSubModel(mesh.vertices, triangles);
  model.endModel();
}

// Coal's solvers are kept between calls, with no warm start.
inline Query coalQuery(const coal::CollisionGeometry* body, const std::string& name) {
  if (name == "intersects" || name == "pairs") {
    coal::CollisionRequest request;
    request.num_max_contacts = name == "pairs" ? ALL_PAIRS : 1;
    request.enable_contact = false;
    request.break_distance = request.distance_upper_bound = 0;  // Faster than the defaults.
    auto collide = std::make_shared<coal::ComputeCollision>(body, body);
    return [=, result = coal::CollisionResult()](const Pose& pose) mutable -> double {
      result.clear();
      (*collide)(coal::Transform3s(pose.rotation, pose.position), coal::Transform3s(), request, result);
      return result.numContacts();
    };
  }
  const bool isDepth = name == "penetration";
  coal::DistanceRequest request;
  request.enable_signed_distance = isDepth;
  auto measure = std::make_shared<coal::ComputeDistance>(body, body);
  return [=](const Pose& pose) -> double {
    coal::DistanceResult result;
    double distance = (*measure)(coal::Transform3s(pose.rotation, pose.position), coal::Transform3s(), request, result);
    return std::max(0.0, isDepth ? -distance : distance);
  };
}

struct CoalMesh {
  coal::BVHModel<coal::OBBRSS> model;
  explicit CoalMesh(const Mesh& mesh) { fill<coal::Triangle>(model, mesh); }
  Query query(const std::string& name) const { return coalQuery(&model, name); }
};

struct CoalHull {
  std::unique_ptr<coal::ConvexBase> hull;
  explicit CoalHull(const Mesh& mesh) {
    auto points = std::make_shared<std::vector<Eigen::Vector3d>>(mesh.vertices);
    hull.reset(coal::ConvexBase::convexHull(points, points->size(), false));
  }
  Query query(const std::string& name) const { return coalQuery(hull.get(), name); }
};

struct FclMesh {
  fcl::BVHModel<fcl::OBBRSSd> model;
  explicit FclMesh(const Mesh& mesh) { fill<fcl::Triangle>(model, mesh); }
  static fcl::Transform3d at(const Pose& pose) { return Eigen::Translation3d(pose.position) * pose.rotation; }

  Query query(const std::string& name) const {
    if (name == "distance") {
      return [this](const Pose& pose) -> double {
        fcl::DistanceResultd result;
        return fcl::distance(&model, at(pose), &model, fcl::Transform3d::Identity(), fcl::DistanceRequestd(), result);
      };
    }
    fcl::CollisionRequestd request(name == "pairs" ? ALL_PAIRS : 1, false);
    return [this, request, result = fcl::CollisionResultd()](const Pose& pose) mutable -> double {
      result.clear();
      fcl::collide(&model, at(pose), &model, fcl::Transform3d::Identity(), request, result);
      return result.numContacts();
    };
  }
};
