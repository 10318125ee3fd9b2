// Binds LRC, ELRC and SRC as one kind of model, and the variant dictionary.
#include <malloc.h>

#include <functional>
#include <memory>
#include <utility>

#include "classify/elrc.h"
#include "classify/occlusion.h"
#include "classify/variant_dictionary.h"
#include "embind/classifiers/arguments.h"

namespace familiar::bindings {
namespace {

using emscripten::val;

/// Only SRC fills the fields after `residuals`.
struct Results {
  Int32Array labels;
  Rows residuals;
  Float32Array concentrations;
  /// Where each probe's terms end in the next two.
  Int32Array code_ends;
  Int32Array code_samples;
  Float32Array code_coefficients;
  Rows occlusions;
};

struct Model {
  std::function<Results(const Matrix&)> classify;
};

Results results_of(const Classification& classification) {
  Results results;
  results.labels = Int32Array(classification.labels);
  results.residuals = rows_of(classification.residuals);
  return results;
}

Results results_of(const std::vector<SparseFit>& fits, int classes) {
  std::vector<float> concentrations;
  std::vector<int> ends;
  std::vector<int> samples;
  std::vector<float> coefficients;
  for (const SparseFit& fit : fits) {
    for (const Term& term : fit.code) {
      samples.push_back(term.atom);
      coefficients.push_back(static_cast<float>(term.coefficient));
    }
    ends.push_back(static_cast<int>(samples.size()));
    concentrations.push_back(fit.concentration);
  }
  Results results = results_of(tabulate(fits, classes));
  results.concentrations = Float32Array(concentrations);
  results.code_ends = Int32Array(ends);
  results.code_samples = Int32Array(samples);
  results.code_coefficients = Float32Array(coefficients);
  return results;
}

std::unique_ptr<Model> fit_elrc(const Rows& samples, const Int32Array& labels, const Rows& variants, const val& given) {
  ElrcOptions options;
  read_option(given, "solver", options.solver);
  read_option(given, "ridge", options.ridge);
  read_option(given, "rank", options.rank);
  Elrc elrc(matrix_of("samples", samples), labels.to_vector(), matrix_of("variants", variants), options);
  return std::make_unique<Model>(
      [model = std::move(elrc)](const Matrix& probes) { return results_of(model.classify(probes)); });
}

std::unique_ptr<Model> fit_src(const Rows& samples, const Int32Array& labels, const val& given) {
  Src src(matrix_of("samples", samples), labels.to_vector(), src_options_of(given));
  return std::make_unique<Model>([model = std::move(src)](const Matrix& probes) mutable {
    return results_of(model.classify(probes), model.classes());
  });
}

std::unique_ptr<Model> fit_occluded_src(const Rows& samples, const Int32Array& labels, const val& given) {
  OcclusionOptions options;
  read_option(given, "penalty", options.penalty);
  read_option(given, "precision", options.precision);
  read_option(given, "iterations", options.iterations);
  OccludedSrc src(matrix_of("samples", samples), labels.to_vector(), options);
  return std::make_unique<Model>([model = std::move(src)](const Matrix& probes) {
    const auto [fits, occlusions] = model.classify(probes);
    Results results = results_of(fits, model.classes());
    results.occlusions = rows_of(occlusions);
    return results;
  });
}

Results classify(Model& model, const Rows& probes) { return model.classify(matrix_of("probes", probes)); }

Rows variants_of(const Rows& samples, const Int32Array& labels, const val& given) {
  Differences differences = Differences::kFromMean;
  read_option(given, "differences", differences);
  return rows_of(variant_dictionary(matrix_of("samples", samples), labels.to_vector(), differences));
}

std::size_t bytes_in_use() { return mallinfo().uordblks; }

}  // namespace

EMSCRIPTEN_BINDINGS(models) {
  emscripten::value_object<Results>("Results")
      .field("labels", &Results::labels)
      .field("residuals", &Results::residuals)
      .field("concentrations", &Results::concentrations)
      .field("codeEnds", &Results::code_ends)
      .field("codeSamples", &Results::code_samples)
      .field("codeCoefficients", &Results::code_coefficients)
      .field("occlusions", &Results::occlusions);
  emscripten::class_<Model>("Model").function("classify", guarded<classify>);
  emscripten::function("fitElrc", guarded<fit_elrc>);
  emscripten::function("fitSrc", guarded<fit_src>);
  emscripten::function("fitOccludedSrc", guarded<fit_occluded_src>);
  emscripten::function("variantDictionary", guarded<variants_of>);
  emscripten::function("bytesInUse", &bytes_in_use);
}

}  // namespace familiar::bindings
