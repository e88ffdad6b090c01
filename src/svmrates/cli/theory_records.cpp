// The output of `svmrates theory` that programs read: one record for each theorem and point.
#include <fmt/ranges.h>

#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

#include "svmrates/cli/json_number.hpp"
#include "svmrates/cli/theory_output.hpp"

namespace svmrates::cli {
namespace {

// Every record has the same keys; those of a rate are null where the theorem does not apply.
nlohmann::ordered_json theory_record(const Theorem& theorem, const TheoryPoint& point, const Claim& claim) {
  const Rate rate = claim.rate.value_or(Rate{});
  const ScheduleExponents schedule = rate.schedule.value_or(ScheduleExponents{kNaN, kNaN});
  nlohmann::ordered_json record{{"theorem", theorem.name()},         {"alpha", json_number(point.alpha)},
                                {"kappa", json_number(point.kappa)}, {"dimension", point.dimension},
                                {"p", json_number(point.p)},         {"s", json_number(point.s)},
                                {"r", json_number(point.r)},         {"zeta", json_number(point.zeta)}};
  const nlohmann::ordered_json of_rate{{"beta", rate.beta},
                                       {"lambda_exponent", schedule.lambda_exponent},
                                       {"gamma_exponent", schedule.gamma_exponent},
                                       {"risk", to_string(rate.risk)},
                                       {"log_power", rate.log_power},
                                       {"schedule_inferred", rate.schedule_inferred},
                                       {"source_schedule", rate.source_schedule},
                                       {"errata", rate.errata},
                                       {"notes", rate.notes}};
  for (const auto& [key, value] : of_rate.items()) record[key] = claim.rate ? value : nullptr;
  record["not_applicable"] = claim.rate ? nlohmann::ordered_json() : nlohmann::ordered_json(claim.obstacle);
  record["citation"] = theorem.citation();
  return record;
}

nlohmann::ordered_json theory_records(const TheoryAnswer& answer) {
  nlohmann::ordered_json records;
  for (const auto& [theorem, claims] : answer.theorems) {
    for (std::size_t i = 0; i < claims.size(); ++i)
      records.push_back(theory_record(*theorem, answer.points[i], claims[i]));
  }
  return records;
}

std::string theory_csv_field(const nlohmann::ordered_json& value) {
  if (value.is_primitive() && !value.is_string()) return value.dump() == "null" ? "" : value.dump();
  auto text = fmt::format(
      "{}",
      fmt::join(value.is_array() ? value.get<std::vector<std::string>>() : std::vector{value.get<std::string>()}, " "));
  if (text.find_first_of(",\"") == std::string::npos) return text;
  std::ostringstream field;
  field << std::quoted(text, '"', '"');
  return field.str();
}

}  // namespace

void print_theory_json(const TheoryAnswer& answer) {
  const nlohmann::ordered_json records = theory_records(answer);
  fmt::print("{}\n", (records.size() == 1 ? records.front() : nlohmann::ordered_json{{"rates", records}}).dump(2));
}

void print_theory_csv(const TheoryAnswer& answer) {
  const nlohmann::ordered_json records = theory_records(answer);
  std::vector<std::string> fields;
  for (const auto& [key, value] : records.front().items()) fields.push_back(key);
  fmt::print("{}\n", fmt::join(fields, ","));
  for (const auto& record : records) {
    std::transform(record.begin(), record.end(), fields.begin(), theory_csv_field);
    fmt::print("{}\n", fmt::join(fields, ","));
  }
}

}  // namespace svmrates::cli
