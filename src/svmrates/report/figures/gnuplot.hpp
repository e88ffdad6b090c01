#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "svmrates/process/command_process.hpp"
#include "svmrates/report/figures/figure.hpp"

// The files of figures: NAME.gp, NAME.dat, NAME.svg and NAME.pdf.
namespace svmrates {

// Throws InputError if one of the four files is there, and is not of a figure that this function saved.
void save_figure(const Figure& figure, const std::filesystem::path& folder);

// Removes the figures that save_figure() put in the folder. A script that was edited since is kept under another
// name, and the messages returned say which.
std::vector<std::string> remove_figures(const std::filesystem::path& folder);

// One gnuplot process, which draws figure after figure.
class Gnuplot {
 public:
  Gnuplot(std::filesystem::path program, std::filesystem::path folder)
      : program_(std::move(program)), folder_(std::move(folder)) {}

  // Runs a saved script, and returns its SVG. If gnuplot complains or a drawing is broken, removes both
  // drawings and throws std::runtime_error.
  std::string draw(const std::string& name);

 private:
  void run(const std::string& commands);

  std::filesystem::path program_;
  std::filesystem::path folder_;
  std::unique_ptr<CommandProcess> process_;
};

}  // namespace svmrates
