#pragma once

#include <string>
#include <vector>

namespace svmrates::testing {

struct Outcome {
  int status = 0;  // 128 + the signal, if one ended the program
  std::string out;
  std::string err;
};

std::string program_path();

// Runs any program, found on PATH, to its end.
Outcome run_command(const std::vector<std::string>& words);

// Runs the built svmrates with these arguments.
Outcome run_program(std::vector<std::string> arguments);

}  // namespace svmrates::testing
