// What every chapter's demo shares: `demo-CHAPTER OUT_FOLDER [IMAGE]`.
#pragma once

#include <img/image.hpp>
#include <img/samples.hpp>
#include <string>

namespace demo {

// Gives `work` the user's picture, or `scene` when there is none, as packed RGB. Returns main()'s
// exit status, having printed any exception.
//
// When WORKBOOK_FIGURES names a lesson's figures, the saved pictures must match those of the same
// name there. That proves the demo on each device, and keeps the lesson's pictures true.
int run(int argc, char** argv, img::Scene scene, void (*work)(const img::Image8& picture));

// Writes OUT_FOLDER/NAME.png, and says so.
void save(const std::string& name, const img::Image8& picture);

}  // namespace demo
