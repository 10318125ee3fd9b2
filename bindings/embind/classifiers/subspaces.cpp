// Binds PCA, LDA, SDA and the self-training loop over them.
#include <memory>

#include "classify/self_training.h"
#include "embind/classifiers/arguments.h"

namespace familiar::bindings {
namespace {

using emscripten::val;

/// A projection lives in JavaScript: copying it in costs about as much as projecting one vector.
struct ProjectionData {
  Rows mean;
  Rows directions;
  Rows eigenvalues;
};

ProjectionData data_of(const Projection& projection) {
  return {.mean = rows_of(projection.mean),
          .directions = rows_of(projection.directions),
          .eigenvalues = rows_of(projection.eigenvalues)};
}

SubspaceOptions subspace_options_of(const val& given) {
  SubspaceOptions options;
  read_option(given, "projection", options.method);
  read_option(given, "neighbors", options.neighbors);
  read_option(given, "alpha", options.fit.alpha);
  read_option(given, "beta", options.fit.beta);
  read_option(given, "dimensions", options.fit.dimensions);
  return options;
}

ProjectionData fit_principal(const Rows& samples, const val& given) {
  return data_of(fit_pca(matrix_of("samples", samples), subspace_options_of(given).fit.dimensions));
}

ProjectionData fit_discriminant(const Rows& samples, const Int32Array& labels, const Rows& unlabeled,
                                const val& given) {
  return data_of(fit_subspace(matrix_of("samples", samples), labels.to_vector(), matrix_of("unlabeled", unlabeled),
                              subspace_options_of(given)));
}

Rows project(const Rows& mean, const Rows& directions, const Rows& vectors) {
  const Projection projection{
      .mean = matrix_of("mean", mean), .directions = matrix_of("directions", directions), .eigenvalues = {}};
  return rows_of(projection.apply(matrix_of("vectors", vectors)));
}

std::unique_ptr<SelfTraining> start_training(const Rows& samples, const Int32Array& labels, const Rows& unlabeled,
                                             const val& given) {
  SelfTrainingOptions options{.subspace = subspace_options_of(given), .src = src_options_of(given)};
  read_option(given, "perRound", options.per_round);
  return std::make_unique<SelfTraining>(matrix_of("samples", samples), labels.to_vector(),
                                        matrix_of("unlabeled", unlabeled), options);
}

List<Promotion> advance(SelfTraining& training) { return List<Promotion>(training.advance()); }

ProjectionData projection_of(const SelfTraining& training) { return data_of(training.projection()); }

}  // namespace

EMSCRIPTEN_BINDINGS(subspaces) {
  emscripten::value_object<ProjectionData>("ProjectionData")
      .field("mean", &ProjectionData::mean)
      .field("directions", &ProjectionData::directions)
      .field("eigenvalues", &ProjectionData::eigenvalues);
  emscripten::function("fitPca", guarded<fit_principal>);
  emscripten::function("fitDiscriminant", guarded<fit_discriminant>);
  emscripten::function("project", guarded<project>);

  emscripten::value_object<Promotion>("Promotion")
      .field("index", &Promotion::index)
      .field("label", &Promotion::label)
      .field("residual", &Promotion::residual)
      .field("concentration", &Promotion::concentration);
  emscripten::register_type<List<Promotion>>("Promotion[]");
  emscripten::class_<SelfTraining>("SelfTraining")
      .function("advance", guarded<advance>)
      .function("projection", guarded<projection_of>);
  emscripten::function("startTraining", guarded<start_training>);
}

}  // namespace familiar::bindings
