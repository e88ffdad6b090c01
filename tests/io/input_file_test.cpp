#include "svmrates/io/data/input_file.hpp"

#include <gmock/gmock.h>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "svmrates/core/files.hpp"

namespace svmrates {
namespace {

// The file "rows" of a folder, as a shell command packs it.
std::string packed_by(const testing::Scratch& folder, const std::string& rows, const std::string& command) {
  const std::filesystem::path plain = folder.write("rows", rows);
  const auto outcome = testing::run_command({"sh", "-c", "cd \"$0\" && " + command + " >packed", plain.parent_path()});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return plain.parent_path() / "packed";
}

TEST(InputFile, DecompressesUpToTheLimitAndNoticesACut) {
  const testing::Scratch folder;
  const std::string rows = read_file(testing::source_path("tests/data/heart_scale"));
  for (const char* command :
       {"gzip <rows", "bzip2 <rows", "xz <rows", "tar cz rows", "(head -9 rows | gzip; tail -n +10 rows | gzip)"}) {
    SCOPED_TRACE(command);
    const std::string path = packed_by(folder, rows, command);
    EXPECT_EQ(InputFile(path, rows.size()).text().text, rows);
    EXPECT_THAT(testing::refusal([&] { InputFile(path, rows.size() - 1); }), ::testing::HasSubstr("once decompressed"));
    const std::string bytes = read_file(path);
    const std::string cut = folder.write("cut", bytes.substr(0, bytes.size() / 2));
    EXPECT_THAT(testing::refusal([&] { InputFile{cut}; }), ::testing::HasSubstr("cannot be decompressed"));
  }
}

TEST(InputFile, RefusesAWrongChecksumAndSeveralFiles) {
  const testing::Scratch folder;
  std::string bytes = read_file(packed_by(folder, "1,0\n2,1\n", "gzip <rows"));
  bytes[bytes.size() - 8] ^= 1;
  EXPECT_THAT(testing::refusal([&] { InputFile{folder.write("bad", bytes)}; }),
              ::testing::HasSubstr("cannot be decompressed"));
  const std::string two = packed_by(folder, "1,0\n", "tar c rows bad");
  EXPECT_THAT(testing::refusal([&] { InputFile{two}; }), ::testing::HasSubstr("several files"));
}

}  // namespace
}  // namespace svmrates
