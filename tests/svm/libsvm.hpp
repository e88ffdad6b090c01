#pragma once

#if __has_include(<libsvm/svm.h>)
#include <libsvm/svm.h>  // Debian
#else
#include <svm.h>  // conda-forge
#endif

#include <cstdlib>
#include <cstring>
#include <vector>

#include "svmrates/core/sample.hpp"

namespace svmrates::testing {

// A C-SVM trained by LIBSVM, which always has an offset. Not for several threads at once.
class Libsvm {
 public:
  // LIBSVM's defaults, but for a 2 GB cache.
  static svm_parameter settings(double cost, double gamma) {
    svm_parameter parameter{};
    parameter.svm_type = C_SVC;
    parameter.kernel_type = RBF;
    parameter.degree = 3;
    parameter.gamma = gamma;
    parameter.cache_size = 2048;
    parameter.eps = 1e-3;
    parameter.C = cost;
    parameter.shrinking = 1;
    return parameter;
  }

  Libsvm(const Sample& sample, const svm_parameter& parameter) : labels_(sample.y.begin(), sample.y.end()) {
    nodes_.reserve(sample.size() * (sample.dimension() + 1));
    for (std::size_t i = 0; i < sample.size(); ++i) {
      rows_.push_back(nodes_.data() + nodes_.size());
      append(sample.x[i], nodes_);
    }
    const svm_problem problem{static_cast<int>(sample.size()), labels_.data(), rows_.data()};
    // The library gives its objective only in a message.
    static double printed = 0;
    svm_set_print_string_function([](const char* message) {
      if (const char* found = std::strstr(message, "obj = ")) printed = std::strtod(found + 6, nullptr);
    });
    model_ = svm_train(&problem, &parameter);
    objective_ = -printed / (parameter.C * static_cast<double>(sample.size()));
  }
  Libsvm(const Libsvm&) = delete;
  Libsvm& operator=(const Libsvm&) = delete;
  ~Libsvm() { svm_free_and_destroy_model(&model_); }

  // Its dual objective, in our scaling.
  [[nodiscard]] double objective() const { return objective_; }
  [[nodiscard]] int support_vectors() const { return model_->l; }

  [[nodiscard]] double operator()(Point x) const {
    std::vector<svm_node> nodes;
    append(x, nodes);
    double value = 0;
    svm_predict_values(model_, nodes.data(), &value);
    return model_->label[0] * value;
  }

 private:
  static void append(Point x, std::vector<svm_node>& nodes) {
    for (std::size_t j = 0; j < x.size(); ++j) {
      if (x[j] != 0) nodes.push_back({static_cast<int>(j) + 1, x[j]});
    }
    nodes.push_back({-1, 0});
  }

  std::vector<double> labels_;
  std::vector<svm_node> nodes_;
  std::vector<svm_node*> rows_;
  svm_model* model_ = nullptr;
  double objective_ = 0;
};

}  // namespace svmrates::testing
