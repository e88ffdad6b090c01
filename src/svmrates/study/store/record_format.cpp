#include "svmrates/study/store/record_format.hpp"

#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "svmrates/config/spec_json.hpp"
#include "svmrates/core/digest.hpp"
#include "svmrates/core/error.hpp"
#include "svmrates/core/text.hpp"

namespace svmrates {

static void to_json(nlohmann::json& object, const PlannedCell& cell) {
  object = {{"config", cell_to_json(cell.spec)},
            {"control", cell.spec.control},
            {"lineage", cell.keys.lineage},
            {"calibration_key", cell.keys.calibration},
            {"key", cell.keys.fits}};
}

static void from_json(const nlohmann::json& object, PlannedCell& cell) {
  cell.spec = cell_from_json(object.at("config"));
  cell.spec.control = object.at("control");
  cell.keys = {object.at("lineage"), object.at("calibration_key"), object.at("key")};
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Withdrawal, key, n, replicate)

static void to_json(nlohmann::json& object, const WorstLaw& worst) {
  object = {{"law", worst.law}, {"risk", worst.risk}, {"at_edge", worst.at_edge}};
}

static void from_json(const nlohmann::json& object, WorstLaw& worst) {
  worst = {object.at("law"), object.at("risk").is_null() ? kNaN : object.at("risk").get<double>(),
           object.at("at_edge")};
}

namespace {

using nlohmann::json;

// In the order of StoredRecord's alternatives.
constexpr std::array<std::string_view, 6> kKinds{"plan", "probe", "calibration", "audit", "population", "fit"};

// Calls field(name, member) for each member of a record, so that one list serves both writing and reading.
// An optional field is left out where it is empty, false or 0.
template <class Kind, class Field, class Optional>
void for_each_field(Kind& record, Field field, Optional optional) {
  using Plain = std::remove_const_t<Kind>;
  if constexpr (requires { record.key; }) field("key", record.key);
  if constexpr (requires { record.n; }) field("n", record.n);
  if constexpr (requires { record.status; }) field("status", record.status);
  if constexpr (requires { record.not_started; }) optional("not_started", record.not_started);
  if constexpr (requires { record.risk; }) field("risk", record.risk);
  if constexpr (requires { record.seconds; }) optional("seconds", record.seconds);
  if constexpr (requires { record.at; }) {
    for_each_column(record.at, field);
    optional("hyperparameters", record.at.others);
  }
  if constexpr (std::is_same_v<Plain, PlanRecord>) {
    field("name", record.name);
    field("cells", record.cells);
    field("provenance", record.provenance);
    optional("withdrawn", record.withdrawn);
    optional("stale", record.stale);
  } else if constexpr (std::is_same_v<Plain, ProbeRecord>) {
    field("replicates", record.replicates);
    optional("worst", record.worst);
  } else if constexpr (std::is_same_v<Plain, CalibrationRecord>) {
    field("interior", record.interior);
  } else if constexpr (std::is_same_v<Plain, AuditRecord>) {
    field("level", record.level);
    field("change", record.change);
    field("passed", record.passed);
  } else if constexpr (std::is_same_v<Plain, PopulationRecord>) {
    field("excess", record.excess);
    field("regularised", record.regularised);
    field("error", record.error);
  } else {
    field("replicate", record.replicate);
    field("detail", record.detail);
    field("excess_zero_one", record.excess_zero_one);
    field("excess_surrogate", record.excess_surrogate);
    field("excess_clipped", record.excess_clipped);
    field("risk_error", record.risk_error);
    field("resolution", record.resolution);
    field("gap", record.gap);
    field("norm", record.norm);
    field("train_seconds", record.train_seconds);
    field("snapshot", record.snapshot);
    optional("revision", record.revision);
  }
}

template <std::size_t kIndex = 0>
StoredRecord empty_record(const std::string& kind) {
  if constexpr (kIndex == kKinds.size()) {
    throw InputError("the kind of record must be one of {}, got {}", fmt::join(kKinds, ", "), quote(kind));
  } else {
    return kind == kKinds[kIndex] ? StoredRecord(std::in_place_index<kIndex>) : empty_record<kIndex + 1>(kind);
  }
}

std::string checksum_field(std::string_view body) { return fmt::format(R"(,"check":"{:.8}"}})", digest(body)); }

}  // namespace

std::string encode_record(const StoredRecord& record) {
  json object{{"format", kStoreFormat}, {"kind", kKinds[record.index()]}};
  const auto write = [&](const char* name, const auto& member) { object[name] = member; };
  const auto write_unless_empty = [&](const char* name, const auto& member) {
    if (const json value = member; !value.empty() && value != false && value != 0) object[name] = value;
  };
  std::visit([&](const auto& held) { for_each_field(held, write, write_unless_empty); }, record);
  std::string body = object.dump(-1, ' ', /*ensure_ascii=*/false, json::error_handler_t::replace);
  body.pop_back();
  return body + checksum_field(body);
}

bool is_intact(std::string_view line) {
  static const std::size_t length = checksum_field("").size();
  return line.size() > length && line.ends_with(checksum_field(line.substr(0, line.size() - length)));
}

StoredRecord decode_record(std::string_view line) {
  try {
    const json object = json::parse(line);
    if (object.at("format") != 1 && object.at("format") != kStoreFormat) {
      throw InputError("this version of svmrates reads store formats 1 to {}, got {}", kStoreFormat,
                       excerpt(object["format"]));
    }
    if (!is_intact(line)) throw InputError("the record is damaged: it does not match its checksum");
    StoredRecord record = empty_record(object.at("kind"));
    const auto read = [&]<class Member>(const char* name, Member& member) {
      // JSON has only null for a number that is not finite.
      if constexpr (std::is_same_v<Member, double>) {
        member = object.at(name).is_null() ? kNaN : object.at(name).get<double>();
      } else if constexpr (std::is_same_v<Member, Status>) {
        member = object.at(name).get<std::string>();
      } else {
        object.at(name).get_to(member);
      }
    };
    const auto read_if_present = [&](const char* name, auto& member) {
      if (object.contains(name)) read(name, member);
    };
    std::visit([&](auto& held) { for_each_field(held, read, read_if_present); }, record);
    return record;
  } catch (const json::exception&) {
    throw InputError("the record is damaged: it must be one JSON object with all its fields, got {}", quote(line));
  }
}

}  // namespace svmrates
