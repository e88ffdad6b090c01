#include <cmath>

#include "svmrates/analysis/certificate.hpp"
#include "svmrates/cli/command.hpp"
#include "svmrates/cli/subjects.hpp"
#include "svmrates/core/error.hpp"

namespace svmrates::cli {
namespace {

nlohmann::ordered_json certificate_record(const Cell& cell, const Certificate& certificate) {
  nlohmann::ordered_json record = subject_record(cell);
  for (const Finding& finding : certificate.findings) {
    const Estimate measured = finding.measured.value_or(Estimate{kNaN, kNaN});
    record[finding.name] = {{"measured", json_number(measured.value)},
                            {"error", measured.error},
                            {"stated", json_number(finding.stated)},
                            {"verdict", finding.verdict()}};
  }
  for (const auto& theorem : built_in_theorems()) {
    const Claim claim = theorem->at(certificate.point);
    record["theorems"][theorem->name()] = claim.rate ? nlohmann::ordered_json{{"beta", claim.rate->beta}}
                                                     : nlohmann::ordered_json{{"not_applicable", claim.obstacle}};
  }
  return record;
}

std::string measured_text(const std::optional<Estimate>& measured) {
  if (!measured) return "none";
  if (std::isinf(measured->value) || std::isnan(measured->error)) return fmt::format("{:.3f}", measured->value);
  return fmt::format("{:.3f} ± {:.3f}", measured->value, measured->error);
}

void print_certificate(const Cell& cell, const Certificate& certificate) {
  constexpr std::string_view kRow = "  {:<14} {:<30} {:>16}  {:>9}  {}\n";
  fmt::print("{}\n", describe_subject(cell));
  fmt::print(kRow, "exponent", "of", "measured", "stated", "verdict");
  for (const Finding& finding : certificate.findings) {
    const std::string stated =
        finding.stated ? fmt::format("{}{:.4g}", finding.stated_is_upper_bound ? "<= " : "", *finding.stated) : "-";
    fmt::print(kRow, finding.name, finding.meaning, measured_text(finding.measured), stated,
               finding.verdict().empty() ? "-" : finding.verdict());
  }
  const TheoryPoint& point = certificate.point;
  const auto shown = [](std::optional<double> value) { return value ? fmt::format("{:.4g}", *value) : "none"; };
  fmt::print("  Theorems at d = {}, alpha = {}, kappa = {}, s = {}:\n", point.dimension, shown(point.alpha),
             shown(point.kappa), shown(point.s));
  for (const auto& theorem : built_in_theorems()) {
    const Claim claim = theorem->at(point);
    fmt::print("    {:<17} {}\n", theorem->name(),
               claim.rate ? fmt::format("beta = {:.3f}", claim.rate->beta) : "n/a: " + claim.obstacle);
  }
}

ExitStatus run_certify(const std::string& path, const std::string& format) {
  nlohmann::ordered_json records;
  bool failed = false;
  for (const Cell& cell : load_subjects(path, /*by_loss=*/true)) {
    Certificate certificate = certify(*cell.distribution, *cell.model.loss);
    certificate.point.p = cell.point.p;
    certificate.point.zeta = cell.point.zeta;
    failed |= certificate.failed();
    if (format != "json") {
      if (!records.empty()) fmt::print("\n");
      print_certificate(cell, certificate);
    }
    records.push_back(certificate_record(cell, certificate));
  }
  if (format == "json") fmt::print("{}\n", nlohmann::ordered_json{{"cells", records}}.dump(2));
  if (failed) fmt::print(stderr, "A stated exponent fails: the distribution does not have it.\n");
  return failed ? kFailed : kDone;
}

Action declare_certify(CLI::App& app) {
  const auto path = std::make_shared<std::string>();
  const auto format = std::make_shared<std::string>();
  app.add_option("CONFIG", *path, "A study; each of its distributions is measured, for each of its losses")->required();
  add_format_option(app, *format);
  return [path, format] { return run_certify(*path, *format); };
}

const Command kCertifyCommand{"certify",
                              "Measure the exponents that a distribution really has, and list the theorems that apply",
                              "svmrates certify configs/formula.json", declare_certify};

}  // namespace
}  // namespace svmrates::cli
